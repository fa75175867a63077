//! Changes that are lost, since the variable that they are made to is only a copy.

use super::mistakes::{LIST_CHANGERS, Mistake};
use super::outline::declared_by;
use super::statements::statements;
use super::tree::{Node, anywhere, variable_at};

const LIST_TAKERS: [&str; 3] = ["pop", "shift", "remove"];

/// The variable that a statement assigns to, or whose list it changes.
pub fn changed_by<'a>(statement: &[Node<'a>]) -> Option<&'a str> {
    let variable = variable_at(statement, 0)?;
    let assigns = statement.iter().any(Node::is_assignment);
    let changes_list = matches!(statement, [.., dot, name, _] if dot.is_dot() && name.is_any(&LIST_CHANGERS));
    (assigns || changes_list).then_some(variable)
}

/// Whether the variable at `index` has an item taken out of it, as by `list.pop()`.
pub fn is_taken_from(nodes: &[Node], index: usize) -> bool {
    matches!(&nodes[index..], [_, dot, name, brackets, ..] if dot.is_dot() && name.is_any(&LIST_TAKERS) && brackets.is("("))
}

/// Whether a block uses a variable in any statement that does not change it.
pub fn is_read_in(block: &[Node], variable: &str) -> bool {
    let is_variable = |nodes: &[Node], index| variable_at(nodes, index) == Some(variable);
    statements(block).into_iter().any(|statement| {
        if changed_by(statement) == Some(variable) && declared_by(statement).is_none() {
            return false;
        }
        (0..statement.len()).any(|index| {
            let node = &statement[index];
            if node.is("{") {
                is_read_in(&node.inside, variable)
            } else {
                is_variable(statement, index) || anywhere(&node.inside, &is_variable)
            }
        })
    })
}

/// Whether changing a variable could be meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Own,
    /// A parameter or a loop's item that nothing reads, so a change was meant for the original.
    UnreadCopy,
    /// From outside a closure.
    Captured,
}

/// Why a change to a variable would be lost, if it would. It has no holding if it is not the function's own.
pub fn lost_change(name: &str, holding: Option<Holding>, top_names: &[&str]) -> Option<Mistake> {
    match holding {
        Some(Holding::Own) => None,
        Some(Holding::UnreadCopy) => Some(Mistake::Likely(format!(
            "`{name}` is a copy here, so changing it has no effect: give the new value back, or change `list[i]`"
        ))),
        // A vehicle's colour and label are set through any copy of `me`.
        Some(Holding::Captured) if name == "me" => None,
        Some(Holding::Captured) => Some(Mistake::Certain(format!(
            "a closure has only a copy of `{name}`, and cannot change it: use a `for` loop"
        ))),
        None if top_names.contains(&name) => Some(Mistake::Certain(format!(
            "`{name}` stands outside the functions, so it cannot change: keep what changes with \
             `me.remember(\"{name}\", value)` and `me.recall(\"{name}\", otherwise)`"
        ))),
        None => None,
    }
}
