//! What Rhai would run without a word, though it can hardly be what was meant.

use super::angles::{Angles, Unit};
use super::outline::{Outline, has_effects};
use super::statements::arguments;
use super::tree::{Node, bytes_of, call_at, follows_dot, mentions};
use crate::behaviours::script::vocabulary::{self, BY_FORCE, Owner};
use crate::params::spelling::{self, Nearest};
use crate::text::shorten;

/// For each name that is recalled, so that a script with thousands still compiles at once.
const MAX_NAMES_COMPARED: usize = 20;
const FORCES: [&str; 5] = ["steer_to", "seek", "flee", "arrive", "ask"];
/// Beside those of the vocabulary, these only give a value.
const OTHER_PURE_FUNCTIONS: [&str; 12] = [
    "normalise",
    "length",
    "ceiling",
    "to_int",
    "to_float",
    "extract",
    "order",
    "order_by",
    "recall",
    "sum",
    "mean",
    "len",
];
/// These change a list where it is, and give nothing.
pub const LIST_CHANGERS: [&str; 9] =
    ["push", "insert", "append", "clear", "sort", "sort_by", "reverse", "truncate", "pad"];
/// These do the same to a text.
const TEXT_CHANGERS: [&str; 5] = ["replace", "trim", "crop", "make_upper", "make_lower"];
/// In p5.js these change a vector where it is, and whoever calls one alone expects that here.
const CHANGERS_ELSEWHERE: [&str; 6] = ["limit", "normalize", "normalise", "unit", "rotate", "lerp"];
const OPERATORS: [&str; 12] = ["+", "-", "*", "/", "%", "**", "==", "!=", "<", "<=", ">", ">="];
const MOTION_PROPERTIES: [&str; 4] = ["position", "velocity", "heading", "speed"];
const VECTOR_PROPERTIES: [&str; 3] = ["position", "velocity", "offset"];

/// Each is warned of before the script runs.
pub enum Lint {
    /// It also stops the script, once it is reached.
    Certain(String),
    /// A script that works could have it, and must go on working.
    Likely(String),
}

pub struct Checker<'a> {
    source: &'a str,
    own_functions: Vec<&'a str>,
    pure_functions: Vec<&'a str>,
    works_with_bits: bool,
    remembered_names: Option<Vec<&'a str>>,
    remembered_variables: Vec<&'a str>,
    top_angles: Angles<'a>,
    /// In the function that is being read.
    angles: Angles<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(outline: &Outline<'a>) -> Self {
        let own_functions: Vec<&str> = outline.functions().iter().map(|function| function.name).collect();
        let mut top_angles = Angles::new(own_functions.iter().copied().collect());
        top_angles.read(&outline.nodes);
        Self {
            source: outline.source,
            own_functions,
            angles: top_angles.clone(),
            top_angles,
            remembered_variables: outline.remembered_variables(),
            pure_functions: outline.pure_functions(),
            works_with_bits: outline.works_with_bits(),
            remembered_names: outline.remembered_names(),
        }
    }

    pub fn enter_function(&mut self, body: &Node<'a>) {
        self.angles = self.top_angles.clone();
        self.angles.read(&body.inside);
    }

    pub fn is_own_function(&self, name: &str) -> bool {
        self.own_functions.contains(&name)
    }

    pub fn is_remembered(&self, variable: &str) -> bool {
        self.remembered_variables.contains(&variable)
    }

    fn quote(&self, nodes: &[Node]) -> String {
        let Some(bytes) = bytes_of(nodes) else { return String::new() };
        let words: Vec<&str> = self.source[bytes].split_whitespace().collect();
        shorten(&words.join(" "))
    }

    /// For a statement whose value nothing receives.
    pub fn thrown_away(&self, statement: &[Node]) -> Option<Lint> {
        let acts =
            |node: &Node| node.is_assignment() || node.is_any(&["&&", "||", "??", "if", "switch", "{"]);
        let first = &statement[0];
        let begins_value = first.ends_value() || first.is_any(&OPERATORS);
        if !begins_value || statement.iter().any(acts) {
            return None;
        }
        let text = self.quote(statement);
        if statement.iter().any(|node| node.is("==")) {
            return Some(Lint::Likely(format!("`{text}` only compares: to set a value, write one `=`")));
        }
        let is_formula = statement.iter().any(|node| node.is_any(&OPERATORS));
        let last_call = statement.len().checked_sub(2).and_then(|index| call_at(statement, index));
        match last_call {
            Some((name, brackets)) if !is_formula => self.call_thrown_away(statement, name, brackets),
            _ if first.is("(") && first.inside.is_empty() => None,
            _ if has_effects(statement) && !is_formula => None,
            _ => Some(Lint::Likely(format!(
                "`{text}` is worked out and thrown away: keep it with `let`, add it with `+=`, or put `return` before it"
            ))),
        }
    }

    fn call_thrown_away(&self, statement: &[Node], name: &str, brackets: &Node) -> Option<Lint> {
        let text = self.quote(statement);
        if self.is_own_function(name) {
            return self.pure_functions.contains(&name).then(|| {
                Lint::Likely(format!(
                    "`{text}` has no effect: a function gets copies, and only gives a value. Keep that with `let`, \
                     add it with `+=`, or put `return` before it"
                ))
            });
        }
        if FORCES.contains(&name) {
            return Some(Lint::Likely(format!(
                "the force of `{text}` is thrown away: only what `steer` ends on moves the vehicle. Put `return` \
                 before it, or add the forces up with `+`"
            )));
        }
        let is_pure = match name {
            "map" | "filter" => {
                !has_effects(&brackets.inside) && !mentions(&brackets.inside, &self.own_functions)
            }
            _ => is_pure_function(name),
        };
        if !is_pure {
            return None;
        }
        let subject =
            if statement.len() == 2 { arguments(brackets).first().copied() } else { Some(&statement[..1]) };
        let advice =
            |keep: &str| format!("`{name}` gives a new value and changes nothing: write `{keep} = {text};`");
        Some(match subject {
            Some([variable]) if variable.name().is_some() && CHANGERS_ELSEWHERE.contains(&name) => {
                Lint::Certain(advice(variable.token.text))
            }
            Some([variable]) if variable.name().is_some() && !variable.is_any(&["me", "world"]) => {
                Lint::Likely(advice(variable.token.text))
            }
            Some(_) | None => Lint::Likely(advice("let result")),
        })
    }

    /// For whatever begins at `index` of an expression.
    pub fn at(&self, nodes: &[Node<'a>], index: usize) -> Option<Lint> {
        if nodes[index].is_any(&["^", "^="]) {
            return self.power_by_caret(nodes, index);
        }
        // As it runs, assigning the value that a property has already cannot be told from reading it.
        if let [owner, dot, property, operator, ..] = &nodes[index..]
            && owner.is("me")
            && !follows_dot(nodes, index)
            && dot.is_dot()
            && property.is_any(&MOTION_PROPERTIES)
            && operator.is_assignment()
        {
            return Some(Lint::Certain(format!("`{}` cannot be changed: {BY_FORCE}", property.token.text)));
        }
        if nodes[index].is("**") {
            return minus_before_power(nodes, index).map(Lint::Likely);
        }
        if nodes[index].token.text.starts_with('"') && nodes[index].token.text.contains("${") {
            let message = "`${…}` works only between backticks, and not between double quotes";
            return Some(Lint::Likely(message.to_owned()));
        }
        if let Some((name, brackets)) = call_at(nodes, index)
            && !self.is_own_function(name)
        {
            let uses_a_change =
                arguments(brackets).into_iter().find_map(|argument| self.change_as_value(argument));
            let uses_a_change = uses_a_change.or_else(|| self.change_in_formula(nodes, index));
            let mistake = uses_a_change.or_else(|| self.angle_in_wrong_unit(name, brackets));
            return mistake.or_else(|| self.lost_memory(&nodes[index..])).map(Lint::Likely);
        }
        if let [property, operator, number, ..] = &nodes[index..]
            && follows_dot(nodes, index)
            && property.is_any(&VECTOR_PROPERTIES)
            && nodes[..index - 1].last().is_some_and(|owner| owner.is_any(&["me", "other"]))
            && operator.is_any(&["==", "!="])
            && number.number().is_some()
        {
            let name = property.token.text;
            return Some(Lint::Certain(format!(
                "`{name}` is a vector, and never a number: compare `{name}.length`"
            )));
        }
        None
    }

    /// For an expression whose value is kept or passed on.
    pub fn change_as_value(&self, value: &[Node]) -> Option<String> {
        let [first, .., dot, name, brackets] = value else { return None };
        let is_method = first.ends_value() && dot.is_dot() && brackets.is("(");
        if !is_method || self.is_own_function(name.token.text) {
            return None;
        }
        let sort = match name.token.text {
            known if LIST_CHANGERS.contains(&known) => "list",
            known if TEXT_CHANGERS.contains(&known) => "text",
            _ => return None,
        };
        let name = name.token.text;
        Some(format!(
            "`{name}` changes a {sort} where it is, and gives nothing: write `{sort}.{name}(…);` on its own line"
        ))
    }

    /// For the call at `index`, if it is assigned, or an operator or a dot follows it.
    fn change_in_formula(&self, nodes: &[Node], index: usize) -> Option<String> {
        let goes_on =
            nodes.get(index + 2).is_some_and(|next| next.is_dot() || next.is("[") || next.is_any(&OPERATORS));
        let is_assigned = index + 2 == nodes.len() && nodes.iter().any(Node::is_assignment);
        let call = nodes.get(index.checked_sub(2)?..index + 2)?;
        self.change_as_value(call).filter(|_| goes_on || is_assigned)
    }

    /// For nodes that begin with a call.
    fn lost_memory(&self, nodes: &[Node]) -> Option<String> {
        let [word, brackets, rest @ ..] = nodes else { return None };
        if !word.is("recall") {
            return None;
        }
        if matches!(rest, [dot, name, ..] if dot.is_dot() && name.is_any(&LIST_CHANGERS)) {
            return Some(
                "`recall` gives a copy: keep it with `let`, change that, and `remember` it again".to_owned(),
            );
        }
        let name = brackets.first_text()?;
        let remembered = self.remembered_names.as_ref().filter(|names| !names.contains(&name))?;
        let advice = match spelling::nearest(name, &remembered[..remembered.len().min(MAX_NAMES_COMPARED)]) {
            Nearest::Likely(meant) => format!("did you mean \"{}\"?", shorten(meant)),
            Nearest::Unlikely(_) | Nearest::NoNames => "keep its new value with `me.remember`".to_owned(),
        };
        Some(format!("nothing remembers \"{}\": {advice}", shorten(name)))
    }

    fn power_by_caret(&self, nodes: &[Node], index: usize) -> Option<Lint> {
        let before = nodes[..index].last()?;
        let after = nodes.get(index + 1)?;
        let is_test =
            |node: &Node| node.is_any(&["true", "false"]) || mentions(&node.inside, &["<", ">", "==", "!="]);
        let is_square_or_cube = matches!(after.number(), Some(2.0 | 3.0));
        let flips_a_bit = after.number() == Some(1.0);
        let is_for_bits = self.works_with_bits || flips_a_bit || is_test(before) || is_test(after);
        let message =
            "`^` is not a power: write `x ** 2` or `pow(x, 2)`. For bits there is `xor(a, b)`".to_owned();
        match (is_square_or_cube, is_for_bits) {
            (true, false) => Some(Lint::Certain(message)),
            (true, true) | (false, false) => Some(Lint::Likely(message)),
            (false, true) => None,
        }
    }

    fn angle_in_wrong_unit(&self, name: &str, brackets: &Node<'a>) -> Option<String> {
        let (angle, unit) = self.angles.misfit(name, brackets)?;
        let text = self.quote(angle);
        let [wanted, given] =
            if unit == Unit::Radians { ["degrees", "radians"] } else { ["radians", "degrees"] };
        Some(format!("`{name}` takes {wanted}, and `{text}` is in {given}: write `{wanted}({text})`"))
    }
}

/// Rhai takes `-x ** 2` for `(-x) ** 2`, and Python and paper for `-(x ** 2)`.
fn minus_before_power(nodes: &[Node], power: usize) -> Option<String> {
    let minus = nodes[..power].iter().rposition(|node| !node.ends_value() && !node.is_dot())?;
    let is_sign = nodes[minus].is("-") && nodes[..minus].last().is_none_or(|before| !before.ends_value());
    let is_odd = nodes.get(power + 1)?.number().is_some_and(|number| number % 2.0 == 1.0);
    (is_sign && !is_odd)
        .then(|| "here a minus is taken before `**`: write `-(x ** 2)`, or `(-x) ** 2`".to_owned())
}

fn is_pure_function(name: &str) -> bool {
    let is_free = |entry: &vocabulary::Entry| entry.owner() == Owner::Nobody && entry.name() == name;
    OTHER_PURE_FUNCTIONS.contains(&name) || (name != "print" && vocabulary::entries().any(is_free))
}
