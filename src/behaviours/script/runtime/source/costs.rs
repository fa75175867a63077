//! The calls and literals that need a written call round them.

use super::tree::{Node, count};
use crate::behaviours::script::lexer::TokenKind;

/// Rhai's functions on lists and texts that take only whole numbers, and how many of those come first.
pub const TAKE_WHOLE_NUMBERS: [(&str, usize); 14] = [
    ("get", 1),
    ("set", 1),
    ("insert", 1),
    ("remove", 1),
    ("pad", 1),
    ("truncate", 1),
    ("chop", 1),
    ("split", 1),
    ("extract", 2),
    ("splice", 2),
    ("drain", 2),
    ("retain", 2),
    ("sub_string", 2),
    ("crop", 2),
];

/// Rhai's functions that can make a long list or text in one operation.
pub const BULK_FUNCTIONS: [&str; 16] = [
    "pad",
    "extract",
    "split",
    "split_rev",
    "to_chars",
    "chars",
    "keys",
    "values",
    "blob",
    "to_blob",
    "to_array",
    "to_json",
    "parse_json",
    "replace",
    "to_upper",
    "to_lower",
];

/// A list or a text that is written out is charged for if it has more nodes or bytes than this.
const SMALL_LITERAL: usize = 64;

pub fn is_large_literal(nodes: &[Node], index: usize) -> bool {
    let node = &nodes[index];
    if node.token.kind == TokenKind::Text {
        let is_key = nodes.get(index + 1).is_some_and(|next| next.is(":"));
        let is_piece = |other: Option<&Node>| other.is_some_and(|other| other.is("${"));
        let is_whole = !is_piece(nodes.get(index + 1)) && !is_piece(nodes[..index].last());
        return is_whole && !is_key && node.token.text.len() > SMALL_LITERAL;
    }
    node.is_any(&["[", "#{"]) && count(&node.inside) > SMALL_LITERAL
}
