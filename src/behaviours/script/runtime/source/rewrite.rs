//! Walks through a script, and writes the calls of [`helper`] into it.

use super::cases::make_whole;
use super::copies::{
    Holding, changed_by, is_copy, is_read_in, is_taken_from, lost_change, only_changes_fields,
};
use super::costs::{BULK_FUNCTIONS, TAKE_WHOLE_NUMBERS, is_large_literal};
use super::edits::Edits;
use super::helper;
use super::mistakes::{Checker, Lint};
use super::outline::{Function, Outline, declared_by};
use super::statements::{Closure, arguments, arms, body_index, construct_length, statements};
use super::tree::{Node, anywhere, bytes_of, call_at, follows_dot, names_in, variable_at};
use crate::behaviours::support::output::ScriptError;

/// In statements. Looking further from every `let` would make a long script slow to compile.
const MAX_LOOK_AHEAD: usize = 100;

pub struct Rewritten {
    pub text: String,
    /// Whether any function uses a variable or constant from outside every function.
    pub uses_top_names: bool,
    pub mistakes: Vec<ScriptError>,
}

pub fn rewrite(outline: &Outline) -> Rewritten {
    let mut rewriter = Rewriter {
        checker: Checker::new(outline),
        edits: Edits::default(),
        variables: Vec::new(),
        top_names: Vec::new(),
        closure_names: Vec::new(),
        uses_top_names: false,
        is_in_function: false,
        mistakes: Vec::new(),
        tells_numbers_apart: outline.has_text("i64") || outline.has_text("f32"),
        watches_this: outline.mentions(&["this"]),
    };
    let top_names = outline.top_names();
    for statement in statements(&outline.nodes) {
        match Function::of(statement) {
            Some(function) => rewriter.function(&function, top_names.clone()),
            // Nothing outside a function has a value that anyone waits for, and so none is thrown away.
            None => {
                rewriter.share_constants_with(statement);
                rewriter.statement(statement, Value::Used);
            }
        }
    }
    let Rewriter { edits, uses_top_names, mistakes, .. } = rewriter;
    Rewritten { text: edits.apply_to(outline.source), uses_top_names, mistakes }
}

/// What becomes of a block's or a statement's value.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    Used,
    ThrownAway,
}

struct Rewriter<'a> {
    checker: Checker<'a>,
    edits: Edits,
    /// Those in sight, innermost last.
    variables: Vec<(&'a str, Holding)>,
    /// Empty outside a function, where they are ordinary variables.
    top_names: Vec<&'a str>,
    /// Variables that were given a closure, and so can be called as a function is.
    closure_names: Vec<&'a str>,
    uses_top_names: bool,
    mistakes: Vec<ScriptError>,
    /// Whether it asks for Rhai's two kinds of number by name. `type_of` then gives those names.
    tells_numbers_apart: bool,
    watches_this: bool,
    /// Or in a closure.
    is_in_function: bool,
}

impl<'a> Rewriter<'a> {
    /// Puts `before` and `after` round some nodes, and round whatever `inside` does to them.
    fn surround(&mut self, nodes: &[Node<'a>], before: &str, after: &str, inside: impl FnOnce(&mut Self)) {
        let Some(bytes) = bytes_of(nodes) else { return };
        self.edits.insert(bytes.start, before);
        inside(self);
        self.edits.insert(bytes.end, after);
    }

    fn pass_through(&mut self, function: &str, nodes: &[Node<'a>]) {
        self.surround(nodes, &format!(" {function}("), ")", |rewriter| rewriter.expression(nodes));
    }

    fn holding_of(&self, name: &str) -> Option<Holding> {
        self.variables.iter().rfind(|(known, _)| *known == name).map(|(_, holding)| *holding)
    }

    fn declare_copies(&mut self, names: &[&'a str], body: &Node) {
        for name in names {
            // Their own properties have better words for it.
            let is_read = ["me", "world"].contains(name) || is_read_in(&statements(&body.inside), name);
            self.variables.push((name, if is_read { Holding::Own } else { Holding::UnreadCopy }));
        }
    }

    fn function(&mut self, function: &Function<'_, 'a>, top_names: Vec<&'a str>) {
        let outside = std::mem::take(&mut self.variables);
        self.top_names = top_names;
        self.closure_names.clear();
        self.checker.enter_function(function.body);
        self.declare_copies(&function.parameters, function.body);
        self.is_in_function = true;
        self.block(function.body, Value::Used);
        self.is_in_function = false;
        self.top_names.clear();
        self.variables = outside;
    }

    /// A function that is called to work out one constant may read those before it.
    fn share_constants_with(&mut self, statement: &[Node<'a>]) {
        let calls_own = |nodes: &[Node], index: usize| self.checker.is_own_function(nodes[index].token.text);
        if !self.is_in_function && anywhere(statement, &calls_own) {
            self.edits.insert(statement[0].start(), format!("{}({}); ", helper::TOUCH, helper::SHARE));
        }
    }

    fn block(&mut self, block: &Node<'a>, value: Value) {
        let in_sight = self.variables.len();
        let statements = statements(&block.inside);
        for (number, statement) in statements.iter().enumerate() {
            self.share_constants_with(statement);
            if self.watches_this {
                self.edits.insert(statement[0].start(), format!("{}({}); ", helper::TOUCH, helper::THIS));
            }
            if statement[0].is_any(&["for", "while", "loop", "do"]) {
                self.edits
                    .insert(statement[0].start(), format!("{}({}); ", helper::LOOP, statement[0].token.line));
            }
            let is_last = number + 1 == statements.len();
            self.statement(statement, if is_last { value } else { Value::ThrownAway });
            self.check_declaration(statement, &statements[number + 1..], in_sight);
        }
        self.variables.truncate(in_sight);
    }

    /// For a `let` that has just been read. The first `outer` variables are from outside its block.
    fn check_declaration(&mut self, statement: &[Node<'a>], rest: &[&[Node<'a>]], outer: usize) {
        let Some(name) = declared_by(statement) else { return };
        if rest.len() > MAX_LOOK_AHEAD || is_read_in(rest, name) {
            return;
        }
        if self.variables[..outer].iter().any(|(known, _)| *known == name) {
            let message =
                format!("`let` makes a second `{name}`, which is gone at the `}}`: leave out `let`");
            self.note(Some(Lint::Likely(message)), &statement[0]);
        }
        if is_copy(statement.get(3..).unwrap_or_default()) {
            self.variables.push((name, Holding::UnreadCopy));
        }
    }

    fn statement(&mut self, statement: &[Node<'a>], value: Value) {
        if let Some(name) = declared_by(statement) {
            let value = statement.get(3..).unwrap_or_default();
            self.note(self.checker.change_as_value(value).map(Lint::Likely), &statement[0]);
            self.checked_expression(value);
            if value.first().is_some_and(|first| first.is_any(&["|", "||"]))
                && !self.checker.is_own_function(name)
            {
                self.closure_names.push(name);
            }
            self.variables.push((name, Holding::Own));
        } else if statement[0].is_any(&["if", "switch", "try"]) {
            self.construct(statement, value);
        } else if statement[0].is("{") {
            self.block(&statement[0], value);
        } else {
            let thrown_away =
                if value == Value::ThrownAway { self.checker.thrown_away(statement) } else { None };
            let lost_change = changed_by(statement)
                .and_then(|name| lost_change(name, self.holding_of(name), &self.top_names));
            let refusal = self.note(lost_change.or(thrown_away), &statement[0]);
            match refusal {
                Some(message) => self.refuse(statement, &message),
                None => self.checked_expression(statement),
            }
        }
    }

    /// Gives its message, if it is to stop the script.
    fn note(&mut self, mistake: Option<Lint>, at: &Node) -> Option<String> {
        let mistake = mistake?;
        let (Lint::Certain(message) | Lint::Likely(message)) = &mistake;
        self.mistakes.push(ScriptError::on_line(at.token.line, message));
        matches!(mistake, Lint::Certain(_)).then(|| message.clone())
    }

    /// It stops only once it is reached, so a saved scene with such a line still opens.
    fn refuse(&mut self, nodes: &[Node<'a>], message: &str) {
        let message = message.replace('\\', "\\\\").replace('"', "\\\"");
        let before = format!("{{ {}(\"{message}\"); ", helper::REFUSE);
        self.surround(nodes, &before, " }", |rewriter| rewriter.expression(nodes));
    }

    /// Notes the mistakes in an expression, short of any block or closure. Gives the first that is certain.
    fn check(&mut self, nodes: &[Node<'a>]) -> Option<String> {
        let mut refusal = None;
        for (index, node) in nodes.iter().enumerate() {
            if Closure::at(nodes, index).is_some() {
                break;
            }
            let taken_from = variable_at(nodes, index).filter(|_| is_taken_from(nodes, index));
            let mistake = match taken_from {
                Some(name) if self.holding_of(name) != Some(Holding::UnreadCopy) => {
                    lost_change(name, self.holding_of(name), &self.top_names)
                }
                Some(_) | None => self.checker.at(nodes, index),
            };
            let here = self.note(mistake, node);
            let inside = if node.is("{") { None } else { self.check(&node.inside) };
            refusal = refusal.or(here).or(inside);
        }
        refusal
    }

    fn checked_expression(&mut self, nodes: &[Node<'a>]) {
        match self.check(nodes) {
            Some(message) => self.refuse(nodes, &message),
            None => self.expression(nodes),
        }
    }

    fn expression(&mut self, nodes: &[Node<'a>]) {
        let mut index = 0;
        while index < nodes.len() {
            index += self.part(nodes, index);
        }
    }

    /// Rewrites whatever begins at `index`, and gives its length.
    fn part(&mut self, nodes: &[Node<'a>], index: usize) -> usize {
        let node = &nodes[index];
        let follows_value = index > 0 && nodes[index - 1].ends_value();
        // After a block, `while` ends a `do`.
        if node.is_any(&["if", "switch", "for", "while", "loop", "do"]) && !follows_value {
            let length = if node.is("do") { 2 } else { construct_length(&nodes[index..]) };
            self.construct(&nodes[index..index + length], Value::Used);
            return length;
        }
        if let Some(closure) = Closure::at(nodes, index) {
            self.closure(&closure);
            return closure.head.len() + closure.body.len();
        }
        if let Some((name, brackets)) = call_at(nodes, index) {
            if self.closure_names.contains(&name)
                && self.holding_of(name).is_some()
                && !follows_dot(nodes, index)
            {
                self.edits.insert(node.end, ".call");
            }
            self.call(name, brackets, follows_dot(nodes, index));
            return 2;
        }
        if let Some(name) = variable_at(nodes, index) {
            self.uses_top_names |= self.holding_of(name).is_none() && self.top_names.contains(&name);
        } else if node.is_any(&["[", "?["]) && follows_value {
            self.index(node, variable_at(nodes, index - 1));
        } else if node.is_any(&["{", "${"]) {
            self.block(node, Value::Used);
        } else if is_large_literal(nodes, index) {
            let before = format!(" {}(", helper::WEIGH);
            self.surround(&nodes[index..=index], &before, ")", |rewriter| rewriter.expression(&node.inside));
        } else {
            self.expression(&node.inside);
        }
        1
    }

    fn index(&mut self, brackets: &Node<'a>, variable: Option<&str>) {
        let after = format!(", \"{}\")", variable.unwrap_or_default());
        let before = format!("{}(", helper::INDEX);
        self.surround(&brackets.inside, &before, &after, |rewriter| rewriter.expression(&brackets.inside));
    }

    fn call(&mut self, name: &str, brackets: &Node<'a>, is_method: bool) {
        let is_rhais = !self.checker.is_own_function(name);
        let takes_whole = TAKE_WHOLE_NUMBERS.iter().find(|(known, _)| is_rhais && *known == name);
        let first = if is_method { 0 } else { 1 };
        let whole_arguments = first..first + takes_whole.map_or(0, |(_, count)| *count);
        for (place, argument) in arguments(brackets).into_iter().enumerate() {
            if whole_arguments.contains(&place) {
                self.pass_through(helper::WHOLE, argument);
            } else {
                self.expression(argument);
            }
        }
        if is_rhais && BULK_FUNCTIONS.contains(&name) {
            self.edits.insert(brackets.end, format!(".{}()", helper::BULK));
        }
        if name == "type_of" && !self.tells_numbers_apart {
            self.edits.insert(brackets.end, format!(".{}()", helper::TYPE));
        }
    }

    /// `|x| x + a` becomes `(|a, x| x + a).curry(a)`.
    fn closure(&mut self, closure: &Closure<'_, 'a>) {
        let parameters = closure.parameters();
        let mut captured: Vec<&'a str> = Vec::new();
        for &(name, _) in &self.variables {
            let is_closure = self.closure_names.contains(&name);
            let is_used = anywhere(closure.body, &|nodes, index| {
                let is_called = is_closure && nodes[index].is(name) && !follows_dot(nodes, index);
                is_called || variable_at(nodes, index) == Some(name)
            });
            if is_used && !parameters.contains(&name) && !captured.contains(&name) {
                captured.push(name);
            }
        }
        let mut in_sight: Vec<_> = captured.iter().map(|&name| (name, Holding::Captured)).collect();
        in_sight.extend(parameters.iter().map(|&name| (name, Holding::Own)));
        let outside = std::mem::replace(&mut self.variables, in_sight);
        let was_in_function = std::mem::replace(&mut self.is_in_function, true);

        if captured.is_empty() {
            self.statement(closure.body, Value::Used);
        } else {
            let head = closure.head[0].start()..closure.head[closure.head.len() - 1].end;
            let line_breaks =
                "\n".repeat(closure.head[closure.head.len() - 1].token.line - closure.head[0].token.line);
            let all_parameters = [&captured[..], &parameters[..]].concat().join(", ");
            self.edits.replace(head, format!("(|{all_parameters}|{line_breaks}"));
            // Each call copies them, whether or not it goes on to read them.
            let touches: String =
                captured.iter().map(|name| format!("{}({name}); ", helper::TOUCH)).collect();
            let after = format!(" }}).curry({})", captured.join(", "));
            self.surround(closure.body, &format!(" {{ {touches}"), &after, |rewriter| {
                rewriter.statement(closure.body, Value::Used);
            });
        }
        self.is_in_function = was_in_function;
        self.variables = outside;
    }

    /// An `if`, a `switch`, a `try` or a loop, with all its blocks.
    fn construct(&mut self, mut nodes: &[Node<'a>], value: Value) {
        while let Some(body_index) = body_index(nodes) {
            let word = &nodes[0];
            let head = &nodes[1..body_index];
            let body = &nodes[body_index];
            let in_sight = self.variables.len();
            match word.token.text {
                "switch" => self.switch(head, body, value),
                "for" | "while" | "loop" | "do" => self.repetition(word, head, body),
                "catch" => {
                    let caught = head.first().map_or(Vec::new(), |brackets| names_in(&brackets.inside));
                    self.variables.extend(caught.into_iter().map(|name| (name, Holding::Own)));
                    self.block(body, value);
                }
                _ => {
                    self.condition(head);
                    self.block(body, value);
                }
            }
            self.variables.truncate(in_sight);
            nodes = &nodes[body_index + 1..];
            if let [word, next, ..] = nodes
                && word.is("else")
                && next.is("if")
            {
                nodes = &nodes[1..];
            }
        }
    }

    /// Rhai takes no bare block for a condition, so one that is refused stands in brackets.
    fn condition(&mut self, nodes: &[Node<'a>]) {
        match self.check(nodes) {
            Some(message) => self.surround(nodes, " (", ")", |rewriter| rewriter.refuse(nodes, &message)),
            None => self.expression(nodes),
        }
    }

    fn repetition(&mut self, word: &Node<'a>, head: &[Node<'a>], body: &Node<'a>) {
        if word.is("for")
            && let [items, _in, list @ ..] = head
        {
            self.condition(list);
            let names = items.name().map_or_else(|| names_in(&items.inside), |name| vec![name]);
            self.declare_copies(&names, body);
            let is_meant_to_last =
                matches!(list, [variable] if self.checker.is_remembered(variable.token.text));
            let changed =
                names.iter().filter(|name| is_meant_to_last && only_changes_fields(&body.inside, name));
            self.variables.extend(changed.map(|&name| (name, Holding::UnreadCopy)));
        } else {
            self.condition(head);
        }
        self.edits.insert(body.token.end(), format!("{}({}); ", helper::ROUND, word.token.line));
        self.block(body, Value::ThrownAway);
    }

    fn switch(&mut self, subject: &[Node<'a>], body: &Node<'a>, value: Value) {
        self.surround(subject, &format!(" {}(", helper::CASE), ")", |rewriter| rewriter.condition(subject));
        for arm in arms(&body.inside) {
            make_whole(arm.values, &mut self.edits);
            self.condition(arm.condition);
            self.statement(arm.body, value);
        }
    }
}
