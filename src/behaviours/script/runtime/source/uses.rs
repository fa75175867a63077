//! The properties, functions and groups that a script names, whether or not it ever reaches them.

use std::collections::BTreeSet;

use super::outline::{Function, Outline};
use super::statements::{arms, statements};
use super::tree::{Node, anywhere, follows_dot, visit};

/// A name after a dot, or before brackets.
pub struct Use<'a> {
    pub name: &'a str,
    pub line: usize,
    pub is_call: bool,
    pub is_assigned: bool,
    /// If one of the parameters of `steer` stands before its dot: which, from 0.
    pub parameter: Option<usize>,
}

impl<'a> Outline<'a> {
    pub fn uses(&self) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        for statement in statements(&self.nodes) {
            match Function::of(statement) {
                Some(function) => add_uses(&function.body.inside, &sure_parameters(&function), &mut uses),
                None => add_uses(statement, &[], &mut uses),
            }
        }
        uses
    }

    pub fn record_keys(&self) -> BTreeSet<&'a str> {
        let mut keys = BTreeSet::new();
        visit(&self.nodes, &mut |nodes, index| {
            if let [key, colon, ..] = &nodes[index..]
                && colon.is(":")
            {
                keys.extend(key.name().or(key.plain_text()));
            }
        });
        keys
    }

    /// Each word that may name a field of the script's own records, or one of its closures.
    pub fn own_words(&self) -> BTreeSet<&'a str> {
        let mut words = self.record_keys();
        visit(&self.nodes, &mut |nodes, index| {
            let is_assigned = nodes.get(index + 1).is_some_and(|next| next.is("="));
            words.extend(nodes[index].name().filter(|_| is_assigned));
            words.extend(nodes[index].plain_text());
        });
        words
    }

    /// Each text that a `.group` is compared with, and its line.
    pub fn compared_groups(&self) -> Vec<(&'a str, usize)> {
        let mut groups = Vec::new();
        let mut add = |node: &Node<'a>| groups.extend(node.plain_text().map(|name| (name, node.token.line)));
        let compares = |node: &Node| node.is_any(&["==", "!="]);
        let is_group = |dot: &Node, word: &Node| dot.is_dot() && word.is("group");
        visit(&self.nodes, &mut |nodes, index| match &nodes[index..] {
            [dot, word, operator, text, rest @ ..] if is_group(dot, word) && compares(operator) => {
                let is_part_of_a_name = rest.first().is_some_and(|next| next.is("+"));
                if !is_part_of_a_name {
                    add(text);
                }
            }
            [text, operator, _, dot, word, ..] if compares(operator) && is_group(dot, word) => add(text),
            [switch, _, dot, word, body, ..] if switch.is("switch") && is_group(dot, word) => {
                for arm in arms(&body.inside) {
                    for value in arm.values {
                        add(value);
                    }
                }
            }
            _ => {}
        });
        groups
    }
}

/// Those of `steer`, with nothing in the place of one whose name may be given to something else.
fn sure_parameters<'a>(function: &Function<'_, 'a>) -> Vec<Option<&'a str>> {
    if function.name != "steer" {
        return Vec::new();
    }
    let is_rebound = |name: &str| {
        anywhere(&function.body.inside, &|nodes, index| {
            let is_declared = index > 0 && nodes[index - 1].is_any(&["let", "const", "for", "|"]);
            nodes[index].is(name) && is_declared && !nodes.get(index + 1).is_some_and(Node::is_dot)
        })
    };
    function.parameters.iter().map(|&name| (!is_rebound(name)).then_some(name)).collect()
}

fn add_uses<'a>(nodes: &[Node<'a>], parameters: &[Option<&str>], uses: &mut Vec<Use<'a>>) {
    visit(nodes, &mut |nodes, index| {
        let Some(name) = nodes[index].name() else { return };
        let next = nodes.get(index + 1);
        let is_call = next.is_some_and(|next| next.is("("));
        if !is_call && !follows_dot(nodes, index) {
            return;
        }
        let parameter = match &nodes[..index] {
            [.., owner, dot] if dot.is_dot() && !follows_dot(nodes, index - 2) => {
                parameters.iter().position(|&parameter| parameter.is_some() && parameter == owner.name())
            }
            _ => None,
        };
        let is_assigned = next.is_some_and(Node::is_assignment);
        uses.push(Use { name, line: nodes[index].token.line, is_call, is_assigned, parameter });
    });
}
