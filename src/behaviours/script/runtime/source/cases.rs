//! The cases of a `switch`, where Rhai takes only literals, and tells 2 from 2.0.

use std::collections::BTreeMap;

use super::edits::Edits;
use super::tree::Node;
use crate::behaviours::script::lexer::{Token, TokenKind, code_tokens};

/// A long text, written out for each of many cases, would fill the memory.
const MAX_LITERAL_BYTES: usize = 100;

/// Writes each 2.0 as 2.
pub(super) fn make_whole(values: &[Node], edits: &mut Edits) {
    for node in values {
        if let Some(number) = node.number()
            && number.fract() == 0.0
            && node.token.text.contains(['.', 'e'])
            && number < i64::MAX as f64
        {
            edits.replace(node.start()..node.end, (number as f32 as i64).to_string());
        }
        make_whole(&node.inside, edits);
    }
}

/// Writes its value for each constant that is a case, as in `HUNTING => …`. It takes any text.
pub fn with_constants_written_out(source: &str) -> String {
    let tokens = code_tokens(source);
    let constants = plain_constants(&tokens, source);
    let mut edits = Edits::default();
    for before_arrow in tokens.split_inclusive(|token| token.text == "=>") {
        let [before_arrow @ .., Token { text: "=>", .. }] = before_arrow else { continue };
        let values = head_of_arm(before_arrow).iter().take_while(|token| token.text != "if");
        for token in values {
            if let Some(Some(value)) = constants.get(token.text) {
                edits.replace(token.start..token.end(), (*value).to_owned());
            }
        }
    }
    edits.apply_to(source)
}

/// Each declared name, with its value if it is a constant that is declared once, as one literal.
fn plain_constants<'a>(tokens: &[Token<'a>], source: &'a str) -> BTreeMap<&'a str, Option<&'a str>> {
    let mut constants = BTreeMap::new();
    for start in 0..tokens.len() {
        let [word @ Token { text: "let" | "const", .. }, name, rest @ ..] = &tokens[start..] else {
            continue;
        };
        let value = match rest {
            [Token { text: "=", .. }, value @ ..] if word.text == "const" => lone_literal(value, source),
            _ => None,
        };
        constants.entry(name.text).and_modify(|known| *known = None).or_insert(value);
    }
    constants
}

/// The literal that the tokens begin with, if a `;` follows it and it keeps to one line.
fn lone_literal<'a>(tokens: &[Token], source: &'a str) -> Option<&'a str> {
    let unsigned = match tokens {
        [Token { text: "-", .. }, rest @ ..] => rest,
        _ => tokens,
    };
    let [literal, Token { text: ";", .. }, ..] = unsigned else { return None };
    let is_literal = matches!(literal.kind, TokenKind::Number | TokenKind::Text)
        || matches!(literal.text, "true" | "false");
    let text = &source[tokens[0].start..literal.end()];
    (is_literal && text.len() <= MAX_LITERAL_BYTES && !text.contains('\n')).then_some(text)
}

/// Of the tokens before a `=>`, those that belong to its arm.
fn head_of_arm<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.text {
            ")" | "]" => depth += 1,
            "(" | "[" => depth -= 1,
            "{" | "}" | "," if depth <= 0 => return &tokens[index + 1..],
            _ => {}
        }
    }
    tokens
}
