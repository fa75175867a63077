//! Tokens, nested by their brackets.

use std::ops::Range;

use crate::behaviours::script::lexer::{Token, TokenKind};

const ASSIGNMENTS: [&str; 12] = ["=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^="];

/// One token, or a pair of brackets with all that is between them.
pub struct Node<'a> {
    /// For brackets, the opening one.
    pub token: Token<'a>,
    pub inside: Vec<Node<'a>>,
    /// The byte after its last.
    pub end: usize,
}

/// The brackets must match, as they do in a text that Rhai has accepted.
pub fn nest<'a>(tokens: &[Token<'a>]) -> Vec<Node<'a>> {
    let mut open: Vec<Node> = Vec::new();
    let mut top = Vec::new();
    for &token in tokens {
        let mut node = Node { token, inside: Vec::new(), end: token.end() };
        if token.opens_bracket() {
            open.push(node);
            continue;
        }
        if token.closes_bracket()
            && let Some(brackets) = open.pop()
        {
            node = Node { end: token.end(), ..brackets };
        }
        match open.last_mut() {
            Some(brackets) => brackets.inside.push(node),
            None => top.push(node),
        }
    }
    top
}

impl<'a> Node<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.token.text == text && self.token.kind != TokenKind::Text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn start(&self) -> usize {
        self.token.start
    }

    pub fn name(&self) -> Option<&'a str> {
        (self.token.kind == TokenKind::Name).then_some(self.token.text)
    }

    pub fn number(&self) -> Option<f64> {
        if self.token.kind == TokenKind::Number {
            self.token.text.replace('_', "").parse().ok()
        } else {
            None
        }
    }

    /// What is between its quotes, if they are plain ones with no escape between them.
    pub fn plain_text(&self) -> Option<&'a str> {
        let text = self.token.text.strip_prefix('"')?.strip_suffix('"')?;
        (!text.contains('\\')).then_some(text)
    }

    /// A call's first argument, if that is a plain text.
    pub fn first_text(&self) -> Option<&'a str> {
        let is_alone = self.inside.get(1).is_none_or(|next| next.is(","));
        self.inside.first()?.plain_text().filter(|_| is_alone)
    }

    pub fn is_dot(&self) -> bool {
        self.is_any(&[".", "?."])
    }

    pub fn is_assignment(&self) -> bool {
        self.is_any(&ASSIGNMENTS)
    }

    /// After a value, `[` is an index and `|` is an operator. Elsewhere they begin a list and a closure.
    pub fn ends_value(&self) -> bool {
        match self.token.kind {
            TokenKind::Name | TokenKind::Number | TokenKind::Text => true,
            TokenKind::Keyword => self.is_any(&["true", "false", "this"]),
            TokenKind::Symbol => self.token.opens_bracket(),
            TokenKind::Comment => false,
        }
    }
}

/// Where some nodes stand in the text; nowhere, if there are none.
pub fn bytes_of(nodes: &[Node]) -> Option<Range<usize>> {
    Some(nodes.first()?.start()..nodes.last()?.end)
}

/// Whether the node at `index` follows a dot, as a property or a method does.
pub fn follows_dot(nodes: &[Node], index: usize) -> bool {
    index > 0 && nodes[index - 1].is_dot()
}

/// The name of the function that is called at `index`, and its brackets.
pub fn call_at<'n, 'a>(nodes: &'n [Node<'a>], index: usize) -> Option<(&'a str, &'n Node<'a>)> {
    let brackets = nodes.get(index + 1).filter(|next| next.is("("))?;
    Some((nodes[index].name()?, brackets))
}

/// The name at `index`, if it stands for a variable.
pub fn variable_at<'a>(nodes: &[Node<'a>], index: usize) -> Option<&'a str> {
    let is_called_or_a_key = nodes.get(index + 1).is_some_and(|next| next.is_any(&["(", ":"]));
    if is_called_or_a_key || follows_dot(nodes, index) { None } else { nodes[index].name() }
}

/// Whether `test` holds anywhere, at any depth. It is given a list of nodes and a place in that.
pub fn anywhere<'a>(nodes: &[Node<'a>], test: &impl Fn(&[Node<'a>], usize) -> bool) -> bool {
    (0..nodes.len()).any(|index| test(nodes, index) || anywhere(&nodes[index].inside, test))
}

/// Gives `look` every place, at any depth, as a list of nodes and an index in that.
pub fn visit<'a>(nodes: &[Node<'a>], look: &mut impl FnMut(&[Node<'a>], usize)) {
    for (index, node) in nodes.iter().enumerate() {
        look(nodes, index);
        visit(&node.inside, look);
    }
}

pub fn mentions(nodes: &[Node], texts: &[&str]) -> bool {
    anywhere(nodes, &|nodes, index| nodes[index].is_any(texts))
}

pub fn count(nodes: &[Node]) -> usize {
    nodes.iter().map(|node| 1 + count(&node.inside)).sum()
}

/// The names among some nodes, such as a function's parameters.
pub fn names_in<'a>(nodes: &[Node<'a>]) -> Vec<&'a str> {
    nodes.iter().filter_map(Node::name).collect()
}
