//! A comment belongs to a key, and would go when the key does. This moves it above its table instead.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::table_editing::number_tables;

/// The text of a file that has only this table, as `[[key]]`.
pub fn text_of(key: &str, table: &Table) -> String {
    let mut table = table.clone();
    number_tables(&mut table, &mut 1);
    let mut document = DocumentMut::new();
    document.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter([table])));
    document.to_string()
}

pub fn comments_in(table: &Table) -> Vec<String> {
    let text = text_of("table", table);
    let comments = Source::new(&text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| text[token.span().start()..token.span().end()].to_owned()).collect()
}

pub fn keep_those_of(old: &Table, new: &mut Table) {
    let kept = comments_in(new);
    let mut lost = comments_in(old);
    // A claim that was set aside has its comments within comments.
    lost.retain(|comment| !kept.iter().any(|other| other.ends_with(comment)));
    put_above(new, lost.iter().map(String::as_str));
}

pub fn put_above<'a>(table: &mut Table, comments: impl IntoIterator<Item = &'a str>) {
    for comment in comments {
        let above = table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("\n");
        let prefix = format!("{above}{comment}\n");
        table.decor_mut().set_prefix(prefix);
    }
}
