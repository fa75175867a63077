//! Finds where statements, blocks, closures and the arms of a `switch` begin and end.

use super::tree::{Node, names_in};

/// Each of these words is followed, sooner or later, by a block of its own.
const BLOCK_WORDS: [&str; 9] = ["if", "switch", "while", "loop", "for", "try", "catch", "fn", "do"];

/// The statements of a block, without their semicolons.
pub fn statements<'n, 'a>(mut nodes: &'n [Node<'a>]) -> Vec<&'n [Node<'a>]> {
    let mut statements = Vec::new();
    while let Some(first) = nodes.first() {
        if first.is_any(&[";", "private"]) {
            nodes = &nodes[1..];
            continue;
        }
        let (statement, rest) = nodes.split_at(statement_length(nodes, &[";"]));
        statements.push(statement);
        nodes = rest;
    }
    statements
}

/// A statement that ends in a block needs none of the `separators`.
fn statement_length(nodes: &[Node], separators: &[&str]) -> usize {
    if nodes[0].is("{") {
        return 1;
    }
    if nodes[0].is_any(&BLOCK_WORDS) && !nodes[0].is("do") {
        return construct_length(nodes);
    }
    length_until(nodes, separators)
}

/// A comma among a closure's parameters separates nothing here.
fn length_until(nodes: &[Node], separators: &[&str]) -> usize {
    let mut index = 0;
    while index < nodes.len() && !nodes[index].is_any(separators) {
        index += closure_head_length(nodes, index).unwrap_or(1);
    }
    index
}

/// Of an `if` with all its `else`, a `try` with its `catch`, a loop, a `switch` or a function.
pub fn construct_length(nodes: &[Node]) -> usize {
    let mut end = 0;
    loop {
        let Some(body) = body_index(&nodes[end..]) else { return nodes.len() };
        end += body + 1;
        match &nodes[end..] {
            [next, after, ..] if next.is("else") && after.is("if") => end += 1,
            [next, ..] if next.is_any(&["else", "catch"]) => {}
            _ => return end,
        }
    }
}

/// Where the block is that belongs to the word which `nodes` begin with.
pub fn body_index(nodes: &[Node]) -> Option<usize> {
    let has_head = !nodes.first()?.is_any(&["else", "loop", "try", "catch", "do"]);
    let mut index = 1;
    while let Some(node) = nodes.get(index) {
        if node.is("{") && (!has_head || nodes[index - 1].ends_value()) {
            return Some(index);
        }
        index += if node.is_any(&["if", "switch"]) { construct_length(&nodes[index..]) } else { 1 };
    }
    None
}

/// A function's arguments, or a list's items.
pub fn arguments<'n, 'a>(brackets: &'n Node<'a>) -> Vec<&'n [Node<'a>]> {
    let mut arguments = Vec::new();
    let mut nodes = &brackets.inside[..];
    while !nodes.is_empty() {
        let length = length_until(nodes, &[","]);
        arguments.push(&nodes[..length]);
        nodes = nodes.get(length + 1..).unwrap_or_default();
    }
    arguments
}

pub struct Closure<'n, 'a> {
    /// From bar to bar.
    pub head: &'n [Node<'a>],
    pub body: &'n [Node<'a>],
}

impl<'n, 'a> Closure<'n, 'a> {
    pub fn at(nodes: &'n [Node<'a>], index: usize) -> Option<Self> {
        let (head, rest) = nodes[index..].split_at(closure_head_length(nodes, index)?);
        if rest.is_empty() {
            return None;
        }
        Some(Self { head, body: &rest[..statement_length(rest, &[",", ";"])] })
    }

    pub fn parameters(&self) -> Vec<&'a str> {
        names_in(self.head)
    }
}

fn closure_head_length(nodes: &[Node], index: usize) -> Option<usize> {
    let follows_value = index > 0 && nodes[index - 1].ends_value();
    if follows_value || !nodes[index].is_any(&["|", "||"]) {
        return None;
    }
    if nodes[index].is("||") {
        return Some(1);
    }
    let parameters = nodes[index + 1..].iter().position(|node| node.is("|"))?;
    Some(parameters + 2)
}

/// `values if condition => body`
pub struct Arm<'n, 'a> {
    pub values: &'n [Node<'a>],
    pub condition: &'n [Node<'a>],
    pub body: &'n [Node<'a>],
}

pub fn arms<'n, 'a>(mut nodes: &'n [Node<'a>]) -> Vec<Arm<'n, 'a>> {
    let mut arms = Vec::new();
    while let Some(arrow) = nodes.iter().position(|node| node.is("=>"))
        && arrow + 1 < nodes.len()
    {
        let head = &nodes[..arrow];
        let (values, condition) = match head.iter().position(|node| node.is("if")) {
            Some(word) => (&head[..word], &head[word + 1..]),
            None => (head, &head[arrow..]),
        };
        let rest = &nodes[arrow + 1..];
        let (body, rest) = rest.split_at(statement_length(rest, &[","]));
        arms.push(Arm { values, condition, body });
        nodes = rest;
    }
    arms
}
