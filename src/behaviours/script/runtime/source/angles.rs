//! Tells degrees from radians, as far as a script's text shows which an angle is in.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::outline::declared_by;
use super::statements::{arguments, statements};
use super::tree::{Node, call_at, variable_at};

const GIVE_RADIANS: [&str; 10] =
    ["PI", "TAU", "TWO_PI", "HALF_PI", "atan2", "atan", "asin", "acos", "radians", "to_radians"];
const GIVE_DEGREES: [&str; 3] = ["angle", "degrees", "to_degrees"];
/// What these give is in the unit of what they are given.
const KEEP_THE_UNIT: [&str; 8] = ["random", "gaussian", "lerp", "clamp", "min", "max", "abs", "recall"];
/// Nobody means so many radians.
const ROUND_DEGREES: [f64; 7] = [30.0, 45.0, 60.0, 90.0, 180.0, 270.0, 360.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Radians,
    Degrees,
    /// There are signs of both, as where one is turned into the other.
    Unclear,
}

/// Nothing stands for a number with no sign of being an angle.
fn combined(one: Option<Unit>, other: Option<Unit>) -> Option<Unit> {
    match (one, other) {
        (Some(one), Some(other)) if one != other => Some(Unit::Unclear),
        _ => one.or(other),
    }
}

/// The units of the variables of one function, and of the constants outside it.
#[derive(Clone, Default)]
pub struct Angles<'a> {
    variables: BTreeMap<&'a str, Unit>,
    /// Shared, since each function begins with a copy of all this.
    own_functions: Rc<BTreeSet<&'a str>>,
}

impl<'a> Angles<'a> {
    pub fn new(own_functions: BTreeSet<&'a str>) -> Self {
        Self { variables: BTreeMap::new(), own_functions: Rc::new(own_functions) }
    }

    /// Takes note of every assignment in a block, short of any function there.
    pub fn read(&mut self, block: &[Node<'a>]) {
        for statement in statements(block).into_iter().filter(|statement| !statement[0].is("fn")) {
            match (declared_by(statement), statement) {
                (Some(name), [_let, _name, _equals, value @ ..]) => self.assign(name, self.unit_of(value)),
                (None, [variable, operator, value @ ..]) if operator.is_assignment() => {
                    let is_scaled = operator.is_any(&["*=", "/="]);
                    let unit = if is_scaled { Some(Unit::Unclear) } else { self.unit_of(value) };
                    self.assign(variable.token.text, unit);
                }
                _ => {}
            }
            for inner in statement.iter().filter(|node| node.is("{")) {
                self.read(&inner.inside);
            }
        }
    }

    fn assign(&mut self, name: &'a str, unit: Option<Unit>) {
        if let Some(unit) = combined(self.variables.get(name).copied(), unit) {
            self.variables.insert(name, unit);
        }
    }

    fn unit_of(&self, value: &[Node<'a>]) -> Option<Unit> {
        let mut unit = None;
        for index in 0..value.len() {
            let own = self.unit_at(value, index);
            let is_divisor = index > 0 && value[index - 1].is("/");
            unit = combined(unit, if is_divisor { own.and(Some(Unit::Unclear)) } else { own });
        }
        // Any factor may be the one that turns degrees into radians.
        let is_scaled = value.iter().any(|node| node.is_any(&["*", "/"]));
        if unit == Some(Unit::Degrees) && is_scaled { Some(Unit::Unclear) } else { unit }
    }

    fn unit_at(&self, nodes: &[Node<'a>], index: usize) -> Option<Unit> {
        let node = &nodes[index];
        let call = call_at(nodes, index);
        let is_known_variable =
            variable_at(nodes, index).is_some_and(|name| self.variables.contains_key(name));
        let follows_value = index > 0 && nodes[index - 1].ends_value();
        if let Some(number) = node.number() {
            let converts = [180.0, 360.0].contains(&number) || (57.0..58.0).contains(&number);
            return converts.then_some(Unit::Unclear);
        }
        match call {
            Some((name, _)) if self.own_functions.contains(&name) => Some(Unit::Unclear),
            Some((name, _)) if GIVE_DEGREES.contains(&name) => Some(Unit::Degrees),
            Some(("random", brackets)) if brackets.inside.last().and_then(Node::number) == Some(360.0) => {
                Some(Unit::Degrees)
            }
            Some((name, brackets)) if KEEP_THE_UNIT.contains(&name) => {
                arguments(brackets).into_iter().map(|argument| self.unit_of(argument)).fold(None, combined)
            }
            None if is_known_variable => Some(self.variables[node.token.text]),
            _ if node.is_any(&GIVE_RADIANS) => Some(Unit::Radians),
            _ if node.is("(") && !follows_value => self.unit_of(&node.inside),
            // As in `a.sin()`, which is no angle any more.
            Some(_) if index > 0 && nodes[index - 1].is_dot() && !node.is("noise") => Some(Unit::Unclear),
            _ => None,
        }
    }

    /// The angle that a call is given in the wrong unit, and the unit that it is in.
    pub fn misfit<'n>(&self, function: &str, brackets: &'n Node<'a>) -> Option<(&'n [Node<'a>], Unit)> {
        let arguments = arguments(brackets);
        let (angle, wrong_unit) = match function {
            "sin" | "cos" | "tan" => (arguments.last()?, Unit::Degrees),
            "rotate" | "direction" => (arguments.last()?, Unit::Radians),
            "neighbours" | "neighbors" | "count" => (arguments.get(1)?, Unit::Radians),
            "sum" | "mean" => (arguments.get(2)?, Unit::Radians),
            _ => return None,
        };
        let unit = match angle {
            [node] if node.number().is_some_and(|number| ROUND_DEGREES.contains(&number)) => Unit::Degrees,
            _ => self.unit_of(angle)?,
        };
        (unit == wrong_unit).then_some((angle, unit))
    }
}
