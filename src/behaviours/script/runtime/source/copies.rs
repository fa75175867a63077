//! Changes that are lost, since the variable that they are made to is only a copy.

use super::mistakes::{LIST_CHANGERS, Lint};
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

/// Whether a variable is used in any statement that does not change it.
pub fn is_read_in(block: &[&[Node]], variable: &str) -> bool {
    let is_variable = |nodes: &[Node], index| variable_at(nodes, index) == Some(variable);
    block.iter().any(|statement| {
        if changed_by(statement) == Some(variable) && declared_by(statement).is_none() {
            return false;
        }
        (0..statement.len()).any(|index| {
            let node = &statement[index];
            if node.is("{") {
                is_read_in(&statements(&node.inside), variable)
            } else {
                is_variable(statement, index) || anywhere(&node.inside, &is_variable)
            }
        })
    })
}

/// Whether a loop sets a field of its item and never passes the item on, as in `food.life -= 1`.
pub fn only_changes_fields(body: &[Node], item: &str) -> bool {
    let is_item = |nodes: &[Node], index| variable_at(nodes, index) == Some(item);
    let is_changed = anywhere(body, &|nodes, index| match &nodes[index..] {
        [_, dot, field, operator, ..] if is_item(nodes, index) && dot.is_dot() => {
            operator.is_assignment() && !field.is_any(&["x", "y"])
        }
        _ => false,
    });
    let is_used_whole = anywhere(body, &|nodes, index| {
        is_item(nodes, index) && !nodes.get(index + 1).is_some_and(Node::is_dot)
    });
    is_changed && !is_used_whole
}

/// Whether a value is another variable or a part of one, which in p5.js and Python would be shared.
pub fn is_copy(value: &[Node]) -> bool {
    let is_step = |node: &Node| node.is_dot() || node.is("[") || node.name().is_some();
    !value.is_empty() && variable_at(value, 0).is_some() && value.iter().all(is_step)
}

/// Whether changing a variable could be meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Own,
    /// A copy that nothing reads, so a change was meant for the original.
    UnreadCopy,
    /// From outside a closure.
    Captured,
}

/// Why a change to a variable would be lost, if it would. It has no holding if it is not the function's own.
pub fn lost_change(name: &str, holding: Option<Holding>, top_names: &[&str]) -> Option<Lint> {
    match holding {
        Some(Holding::Own) => None,
        Some(Holding::UnreadCopy) => Some(Lint::Likely(format!(
            "`{name}` is a copy here, so changing it has no effect: give the new value back, or change `list[i]`"
        ))),
        // A vehicle's colour and label are set through any copy of `me`.
        Some(Holding::Captured) if name == "me" => None,
        Some(Holding::Captured) => Some(Lint::Certain(format!(
            "a closure has only a copy of `{name}`, and cannot change it: use a `for` loop"
        ))),
        None if top_names.contains(&name) => Some(Lint::Certain(format!(
            "`{name}` stands outside the functions, so it cannot change: keep what changes with \
             `me.remember(\"{name}\", value)` and `me.recall(\"{name}\", otherwise)`"
        ))),
        None => None,
    }
}
