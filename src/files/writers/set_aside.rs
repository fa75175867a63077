//! A claim or an experiment that no longer fits its scene would make the file invalid, and is too much work to lose.
//! It is kept at the end of the file as a block of comment, from which it can come back.

use toml_edit::{DocumentMut, Table};

use super::comments;
use super::table_editing::take_tables;
use crate::error::Error;
use crate::files::readers::set_aside_claims::HEADING;
use crate::files::readers::{set_aside_claims, toml_precheck};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Claim,
    Experiment,
}

impl Kind {
    pub fn key(self) -> &'static str {
        match self {
            Self::Claim => "claim",
            Self::Experiment => "experiment",
        }
    }
}

pub struct Block(pub String);

impl Block {
    pub fn new(kind: Kind, table: Table, reason: &Error) -> Self {
        Self::under(&format!("{HEADING}{reason}"), kind, table)
    }

    pub fn kind(&self) -> Kind {
        let is_an_experiment = self.0.lines().any(|line| line.starts_with("# [[experiment]]"));
        if is_an_experiment { Kind::Experiment } else { Kind::Claim }
    }

    /// The same heading over another table.
    pub fn with_table(&self, table: Table) -> Self {
        let heading = self.0.lines().next().unwrap_or(HEADING);
        Self::under(heading, self.kind(), table)
    }

    fn under(heading: &str, kind: Kind, table: Table) -> Self {
        let mut text = format!("{heading}\n");
        for line in comments::text_of(kind.key(), &table).trim().lines() {
            text += if line.is_empty() { "#" } else { "# " };
            text += line;
            text += "\n";
        }
        Self(text)
    }

    /// The table with its comments; nothing if the block has been edited into something else.
    pub fn table(&self) -> Option<Table> {
        // The blank line is the one that stands before any table.
        let mut text = String::from("\n");
        for line in self.0.lines().skip(1) {
            let uncommented = line.strip_prefix("# ").or(line.strip_prefix('#'))?;
            text += uncommented;
            text += "\n";
        }
        let prepared = toml_precheck::prepare(&text).ok()?;
        let mut document: DocumentMut = prepared.parse().ok()?;
        let is_only_one_table = document.len() == 1 && document.trailing().as_str().is_none_or(str::is_empty);
        let mut tables = take_tables(&mut document, self.kind().key());
        if is_only_one_table && tables.len() == 1 { tables.pop() } else { None }
    }
}

/// A file's text without its blocks, and the blocks.
pub fn split_off(text: &str) -> (String, Vec<Block>) {
    let (rest, blocks) = set_aside_claims::split_off(text);
    (rest, blocks.into_iter().map(Block).collect())
}

pub fn append(text: &mut String, blocks: &[Block]) {
    for Block(block) in blocks {
        text.push('\n');
        text.push_str(block);
    }
}
