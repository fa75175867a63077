//! Why a script did not compile.

use rhai::{ParseError, ParseErrorType};

use super::{habits, names};
use crate::behaviours::script::lexer::{Token, TokenKind, code_tokens, tokens};
use crate::behaviours::support::output::ScriptError;
use crate::text::shorten;

const FUNCTION: &str = "a function is written `fn steer(me, world) { … }`";
const FOR_LOOP: &str = "a loop is written `for item in list { … }`, or `for i in 0..10 { … }`";
const VARIABLE: &str = "a variable is made with `let x = 1;`";
const CLOSURE: &str = "a closure is written `|x| x * 2`, or `|a, b| a - b`";
const CHOICE: &str = "write `if test { a } else { b }`, which has a value";
const SWITCH: &str = "write `switch x { 1 => …, 2 => …, _ => … }`";
const SLICE: &str = "for a part of a list, write `list.extract(first, count)`";
const RECORD: &str = "a record is written `#{ key: value }`";

/// Tokens in a row, with spaces between them, and what to write instead. `N` is any name, and `0` any number.
const HABITS: &[(&str, &str)] = &[
    ("#", "a comment begins with `//`"),
    ("global ::", "a constant needs no `global::` before it"),
    ("def N", FUNCTION),
    ("function", FUNCTION),
    ("void N", FUNCTION),
    ("import", "a script can `import` nothing, and maths needs no prefix: write `sqrt(x)`"),
    (
        "class N",
        "there are no classes: write `fn steer(me, world) { … }`, and keep values with `me.remember`",
    ),
    ("for ( let", FOR_LOOP),
    ("for ( var", FOR_LOOP),
    ("for ( const", FOR_LOOP),
    ("for ( int", FOR_LOOP),
    ("for ( N =", FOR_LOOP),
    ("for ( N in", FOR_LOOP),
    ("for _ in", "a loop's item needs a name, as in `for i in 0..10 { … }`"),
    ("N of N", FOR_LOOP),
    ("for N , N in", "write `for (item, i) in list { … }`"),
    ("var N", VARIABLE),
    ("float N", VARIABLE),
    ("int N", VARIABLE),
    ("PVector N", VARIABLE),
    ("let mut", "any variable can change, so write `let x = 1;`"),
    ("let N :", "a variable has no type, so write `let x = 1;`"),
    ("->", "a function has no types: write `fn name(a, b) { … }`"),
    ("new N", "there is no `new`: make a vector with `vec(x, y)`, and a list with `[]`"),
    ("elif", "write `else if`"),
    ("and", "write `&&` for `and`"),
    ("or", "write `||` for `or`"),
    ("is None", "write `== ()`"),
    ("is not", "write `!= ()`"),
    ("not", "write `!` for `not`"),
    ("null", "nothing is written `()`"),
    ("nil", "nothing is written `()`"),
    ("lambda", CLOSURE),
    ("case", SWITCH),
    ("match N", SWITCH),
    ("default :", SWITCH),
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("++", "write `x += 1`"),
    ("--", "write `x -= 1`"),
    ("?", CHOICE),
    ("N if", CHOICE),
    ("0 if", CHOICE),
    ("( N =>", CLOSURE),
    (") =>", CLOSURE),
    ("N for N in", "write `list.map(|item| value)`, or `list.filter(|item| test)`"),
    ("0 for N in", "write `list.map(|item| value)`, or `list.filter(|item| test)`"),
    (", { N :", RECORD),
    ("= { N :", RECORD),
    ("{ { N :", RECORD),
    ("return { N :", RECORD),
    ("sliders ( ) { N :", RECORD),
    ("if N =", "write `==` to compare"),
    ("if ( N =", "write `==` to compare"),
    (", N =", "arguments have no names: give them in order, or to `ask` as `#{ key: value }`"),
    (": ]", SLICE),
    ("[ :", SLICE),
    ("[ 0 :", SLICE),
    ("[ N :", SLICE),
    ("N , N =", "set one variable at a time, each with its `let`"),
];

/// The search for a habit goes through the rest of the line from every bracket.
const MAX_TOKENS_A_LINE: usize = 500;

/// Names that Rhai keeps for later, and that a student may well choose.
const RESERVED: [&str; 12] =
    ["new", "match", "default", "go", "goto", "use", "with", "static", "exit", "case", "is", "shared"];

pub fn compile_error(error: &ParseError, source: &str) -> ScriptError {
    let tokens = code_tokens(source);
    let last_line = tokens.last().map_or(1, |token| token.line);
    let line = error.position().line().unwrap_or(1).min(last_line);
    if let ParseErrorType::VariableUndefined(name) = error.err_type() {
        return ScriptError::on_line(line, unknown_variable(name, &tokens, line));
    }
    // The `if` and `=>` of a case would pass for another language's.
    if matches!(
        error.err_type(),
        ParseErrorType::WrongSwitchIntegerCase | ParseErrorType::WrongSwitchDefaultCase
    ) {
        return ScriptError::on_line(line, error.err_type().to_string());
    }
    let on_line: Vec<Token> =
        tokens.iter().copied().filter(|token| token.line == line).take(MAX_TOKENS_A_LINE).collect();
    let earlier = tokens.iter().rfind(|token| token.line < line);
    if let Some(advice) = habit_among(&on_line, source) {
        return ScriptError::on_line(line, advice);
    }
    if let Some(line) = floor_division(source, earlier.map_or(line, |token| token.line)..=line) {
        return ScriptError::on_line(
            line,
            "`//` begins a comment: to divide and round down, write `floor(a / b)`",
        );
    }
    match error.err_type() {
        ParseErrorType::MissingToken(token, _) => missing_token(token, error, &tokens, source, line),
        ParseErrorType::Reserved(word) => ScriptError::on_line(line, reserved(word)),
        ParseErrorType::AssignmentToConstant(name) => ScriptError::on_line(
            line,
            format!("`{name}` is a constant, and cannot change: make it with `let`"),
        ),
        ParseErrorType::MalformedIndexExpr(_) => {
            ScriptError::on_line(line, "square brackets take a list's index, such as `0` or `floor(x)`")
        }
        ParseErrorType::ExprExpected(what) if what == "a literal" => ScriptError::on_line(
            line,
            "a case of `switch` is a number or a text, or a `const` that is just one. For anything else, use `if`",
        ),
        ParseErrorType::WrongFnDefinition => {
            ScriptError::on_line(line, "a function cannot stand inside another: is a `}` missing above it?")
        }
        other => ScriptError::on_line(line, other.to_string()),
    }
}

fn reserved(word: &str) -> String {
    let advice = habits::for_name(word).unwrap_or("choose another name");
    format!("`{}` is kept by the language: {advice}", shorten(word))
}

fn unknown_variable(name: &str, tokens: &[Token], line: usize) -> String {
    let mut declared = Vec::new();
    let mut is_in_head = false;
    for [before, token] in tokens.array_windows() {
        is_in_head = (is_in_head || before.text == "fn") && token.text != "{";
        let is_parameter = is_in_head && before.text != "fn";
        let is_declared = is_parameter || ["let", "const", "for"].contains(&before.text);
        if is_declared && token.kind == TokenKind::Name && !declared.contains(&token.text) {
            declared.push(token.text);
        }
    }
    let is_assigned = tokens.array_windows().any(|[before, token, after]| {
        token.line == line && token.text == name && after.text == "=" && before.text != "let"
    });
    names::unknown_variable(name, &declared, is_assigned)
}

fn matches_word(token: &Token, word: &str) -> bool {
    match word {
        "N" => token.kind == TokenKind::Name,
        "0" => token.kind == TokenKind::Number,
        _ => token.text == word,
    }
}

fn has_run(tokens: &[Token], pattern: &str) -> bool {
    let words: Vec<&str> = pattern.split(' ').collect();
    tokens
        .windows(words.len())
        .any(|run| run.iter().zip(&words).all(|(token, word)| matches_word(token, word)))
}

/// Advice on another language's syntax among the tokens of one line.
fn habit_among(tokens: &[Token], source: &str) -> Option<String> {
    if let Some(word) = RESERVED.iter().find(|word| has_run(tokens, &format!("let {word}"))) {
        return Some(reserved(word));
    }
    if let Some((_, advice)) = HABITS.iter().find(|(pattern, _)| has_run(tokens, pattern)) {
        return Some((*advice).to_owned());
    }
    if tokens.last()?.text == ":" {
        return Some("a block stands between `{` and `}`, with no colon".to_owned());
    }
    let is_word_in_single_quotes =
        |token: &Token| token.text.starts_with('\'') && token.text.chars().count() != 3;
    if tokens.iter().any(is_word_in_single_quotes) {
        return Some("a text stands between double quotes: \"like this\"".to_owned());
    }
    for (index, token) in tokens.iter().enumerate() {
        let before = tokens[..index].last();
        let follows_value =
            before.is_some_and(|before| before.kind == TokenKind::Name || before.closes_bracket());
        if token.text == "." && source[token.end()..].starts_with(|letter: char| letter.is_ascii_digit()) {
            return Some("a number begins with a digit: write 0.5".to_owned());
        }
        if token.text == "(" && !follows_value && has_comma_within(&tokens[index..]) {
            return Some("a vector is written `vec(x, y)`".to_owned());
        }
        if token.text == "f" && source[token.end()..].starts_with('"') {
            return Some("put a value in a text with `\"speed \" + value`".to_owned());
        }
    }
    None
}

/// Whether the brackets that `tokens` begin with hold a comma of their own.
fn has_comma_within(tokens: &[Token]) -> bool {
    let mut depth = 0;
    for token in tokens {
        depth += i32::from(token.opens_bracket()) - i32::from(token.closes_bracket());
        if depth == 0 {
            break;
        }
        if depth == 1 && token.text == "," {
            return true;
        }
    }
    false
}

/// The line of a comment that reads like the rest of a statement, as in `n // 2;`.
fn floor_division(source: &str, lines: std::ops::RangeInclusive<usize>) -> Option<usize> {
    let tokens = tokens(source);
    let found = tokens.array_windows().find(|[value, comment]| {
        let is_after_value = value.line == comment.line && ![";", "{", "}", ","].contains(&value.text);
        let reads_as_code = comment.text.trim_end().ends_with([';', ')', '{']);
        comment.kind == TokenKind::Comment && lines.contains(&comment.line) && is_after_value && reads_as_code
    });
    found.map(|[value, _]| value.line)
}

fn missing_token(
    missing: &str,
    error: &ParseError,
    tokens: &[Token],
    source: &str,
    line: usize,
) -> ScriptError {
    if let Some(open) = unclosed_bracket(tokens).filter(|open| open.line <= line && missing != ";") {
        let advice =
            format!("the `{}` on this line is never closed, or a bracket after it is not", open.text);
        return ScriptError::on_line(open.line, advice);
    }
    match missing {
        ";" => {
            // Rhai names where the next statement begins.
            let text = source.lines().nth(line - 1).unwrap_or_default();
            let indentation = text.chars().take_while(|letter| letter.is_whitespace()).count();
            let begins_line = error.position().position() == Some(indentation + 1);
            let earlier = tokens.iter().rfind(|token| token.line < line).filter(|_| begins_line);
            ScriptError::on_line(
                earlier.map_or(line, |token| token.line),
                "a `;` is missing after a statement",
            )
        }
        "{" => ScriptError::on_line(
            line,
            "a `{` is missing: even one statement after `if`, `else` or `for` needs braces",
        ),
        _ => ScriptError::on_line(line, error.err_type().to_string()),
    }
}

/// The first that is closed by the wrong sort of bracket, or else the last that is still open at the end.
fn unclosed_bracket<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let mut open: Vec<Token> = Vec::new();
    for &token in tokens {
        if token.opens_bracket() {
            open.push(token);
        } else if token.closes_bracket() {
            let opening = open.pop()?;
            let pair = [opening.text.chars().last(), token.text.chars().next()];
            if !matches!(pair, [Some('('), Some(')')] | [Some('['), Some(']')] | [Some('{'), Some('}')]) {
                return Some(opening);
            }
        }
    }
    open.pop()
}
