//! What can be told of a script without running it.

use super::statements::statements;
use super::tree::{Node, anywhere, call_at, mentions, names_in, nest};
use crate::behaviours::script::lexer::{TokenKind, code_tokens};

/// Every one is kept for each vehicle, and is a column of a table.
const MAX_NOTED: usize = 16;
/// A whole number as large as this is a hash's, and no exponent.
const LEAST_HASH_FACTOR: f64 = 65_536.0;

/// Calls that do something besides giving a value, whatever they are called on.
const WITH_EFFECTS: [&str; 24] = [
    "remember",
    "random",
    "gaussian",
    "note",
    "point",
    "line",
    "circle",
    "print",
    "debug",
    "set_colour",
    "set_color",
    "set_label",
    "set_weight",
    "set_state",
    "state",
    "neighbours",
    "neighbors",
    "call",
    "for_each",
    "this",
    "throw",
    "colour",
    "color",
    "label",
];

pub struct Function<'n, 'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    pub(super) body: &'n Node<'a>,
    pub line: usize,
}

impl<'n, 'a> Function<'n, 'a> {
    pub(super) fn of(statement: &'n [Node<'a>]) -> Option<Self> {
        let [word, .., name, parameters, body] = statement else { return None };
        if !word.is("fn") {
            return None;
        }
        let parameters = names_in(&parameters.inside);
        Some(Self { name: name.name()?, parameters, body, line: word.token.line })
    }

    /// Where its last statement begins.
    pub fn last_line(&self) -> usize {
        statements(&self.body.inside).last().map_or(self.line, |statement| statement[0].token.line)
    }

    pub fn uses_parameter(&self, place: usize) -> bool {
        self.parameters.get(place).is_some_and(|name| mentions(&self.body.inside, &[name]))
    }
}

/// A script that Rhai has accepted.
pub struct Outline<'a> {
    pub source: &'a str,
    pub(super) nodes: Vec<Node<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str) -> Self {
        Self { source, nodes: nest(&code_tokens(source)) }
    }

    pub fn functions(&self) -> Vec<Function<'_, 'a>> {
        statements(&self.nodes).into_iter().filter_map(Function::of).collect()
    }

    /// The variables and constants that stand outside every function.
    pub fn top_names(&self) -> Vec<&'a str> {
        statements(&self.nodes).into_iter().filter_map(declared_by).collect()
    }

    /// The line of the first statement outside every function that declares nothing.
    pub fn stray_line(&self) -> Option<usize> {
        let is_stray = |statement: &&[Node]| !statement[0].is_any(&["fn", "let", "const"]);
        let stray = statements(&self.nodes).into_iter().find(is_stray)?;
        Some(stray[0].token.line)
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        mentions(&self.nodes, words)
    }

    pub(super) fn has_text(&self, text: &str) -> bool {
        anywhere(&self.nodes, &|nodes, index| nodes[index].plain_text() == Some(text))
    }

    /// Whether `^` is likely meant for bits here, and not for a power.
    pub(super) fn works_with_bits(&self) -> bool {
        anywhere(&self.nodes, &|nodes, index| {
            let node = &nodes[index];
            let is_in_another_base = node.token.kind == TokenKind::Number && node.number().is_none();
            let is_hash_factor =
                node.number().is_some_and(|number| number >= LEAST_HASH_FACTOR && number % 10.0 != 0.0);
            is_in_another_base || is_hash_factor || node.is_any(&["<<", ">>", "<<=", ">>=", "&", "&=", "|="])
        })
    }

    /// The script's own functions that do nothing but give a value.
    pub(super) fn pure_functions(&self) -> Vec<&'a str> {
        let functions = self.functions();
        let mut with_effects = Vec::from(WITH_EFFECTS);
        // One that calls a function with effects has effects too, so each round may find more.
        loop {
            let known = with_effects.len();
            for function in &functions {
                let body = &function.body.inside;
                let is_new = !with_effects.contains(&function.name);
                // An empty one is yet to be written, and throws nothing away.
                if is_new && (body.is_empty() || mentions(body, &with_effects)) {
                    with_effects.push(function.name);
                }
            }
            if with_effects.len() == known {
                break;
            }
        }
        functions.iter().map(|function| function.name).filter(|name| !with_effects.contains(name)).collect()
    }

    /// The labels that `note` is given in plain quotes, each once. A note of mere words measures nothing.
    pub fn noted_labels(&self) -> Vec<String> {
        let mut labels = Vec::new();
        for brackets in calls_of(&self.nodes, "note") {
            let is_words = brackets.inside.get(2).is_some_and(|value| value.token.kind == TokenKind::Text);
            let Some(label) = brackets.first_text().map(str::to_owned) else { continue };
            if !is_words && !label.trim().is_empty() && !labels.contains(&label) && labels.len() < MAX_NOTED {
                labels.push(label);
            }
        }
        labels
    }

    /// The variables that `remember` is given as they are.
    pub(super) fn remembered_variables(&self) -> Vec<&'a str> {
        calls_of(&self.nodes, "remember")
            .into_iter()
            .filter_map(|brackets| brackets.inside.get(2)?.name())
            .collect()
    }

    /// Nothing, if any is worked out as the script runs.
    pub(super) fn remembered_names(&self) -> Option<Vec<&'a str>> {
        calls_of(&self.nodes, "remember").into_iter().map(Node::first_text).collect()
    }
}

pub(super) fn has_effects(nodes: &[Node]) -> bool {
    mentions(nodes, &WITH_EFFECTS)
}

/// The name after `let` or `const`.
pub(super) fn declared_by<'a>(statement: &[Node<'a>]) -> Option<&'a str> {
    let [word, name, ..] = statement else { return None };
    if word.is_any(&["let", "const"]) { name.name() } else { None }
}

/// The brackets of each call of a function.
fn calls_of<'n, 'a>(nodes: &'n [Node<'a>], function: &str) -> Vec<&'n Node<'a>> {
    let mut calls = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if let Some((name, brackets)) = call_at(nodes, index)
            && name == function
        {
            calls.push(brackets);
        }
        calls.extend(calls_of(&node.inside, function));
    }
    calls
}
