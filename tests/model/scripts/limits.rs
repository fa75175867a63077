//! No script can crash the process, or do much in few operations.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::bench::{assert_all_give, assert_all_say, force_of};

#[test]
fn nothing_nests_deeply_enough_to_overflow_the_stack() {
    assert_all_say(&[
        ("let a = []; for i in 0..1900 { a = [a]; } print(a); vec(0, 0)", "nest only"),
        ("let a = []; for i in 0..1900 { let b = []; b.push(a); a = b; } vec(0, 0)", "nest only"),
        ("let a = #{}; for i in 0..190 { a = #{ b: a }; } print(a == a); vec(0, 0)", "nest only"),
        ("let f = || 1; for i in 0..9000 { let g = f; f = || g; } vec(0, 0)", "nest only"),
        (
            "fn steer(me, world) { let a = []; a.wrap(); vec(0, 0) }\nfn wrap() { for i in 0..1900 { this = [this]; } print(this) }",
            "nest only",
        ),
    ]);
}

#[test]
fn the_deepest_script_that_compiles_runs_within_a_threads_stack() {
    let deepest = |depth: usize| {
        let index = format!("{}down(n - 1){}", "a[".repeat(depth), "]".repeat(depth));
        format!(
            "fn down(n) {{ let a = [0]; if n == 0 {{ return 0; }} {index} }}\nfn steer(me, world) {{ vec(down(14), 0) }}"
        )
    };
    let outcomes: Vec<bool> = (1..50).map(|depth| force_of(&deepest(depth)).is_ok()).collect();
    assert!(outcomes[0] && !outcomes[48], "{outcomes:?}");
}

#[test]
fn much_work_in_few_operations_is_stopped_at_its_loop() {
    let long_list = format!("[{}]", "0, ".repeat(1900));
    let works = [
        "let b = a;",
        "let b = nested[0];",
        "let b = a.extract(0);",
        "let b = a == ();",
        "a.sort();",
        "let b = []; b.pad(1900, 0);",
        "let b = text.to_upper();",
        "let b = [1].map(|x| if x == 0 { a } else { 0 });",
        &format!("let b = {long_list};"),
    ];
    let setup = "fn steer(me, world) { let a = []; a.pad(1900, 1.5); let nested = [a]; let text = \"\"; text.pad(1900, 'a');";
    let scripts = works.map(|work| format!("{setup}\nfor i in 0..5000 {{ {work} }}\nvec(0, 0) }}"));
    assert_all_say(&scripts.each_ref().map(|script| (script.as_str(), "too much work")));
}

#[test]
fn a_runaway_is_blamed_on_the_loop_that_ran_away() {
    let script = "fn steer(me, world) { let n = 0; while n < 3 { n += 1; }\nwhile n > 0 {\nfor i in 0..9 { n += 1; } } }";
    assert_all_say(&[(script, "never ends")]);
}

#[test]
fn a_long_list_can_be_filled_and_read_by_index() {
    let fill_and_add = "let a = []; for i in 0..2000 { a.push(1); }
        let s = 0; let i = 0; while i < a.len() { s += a[i]; i += 1; } vec(s, 0)";
    assert_all_give(&[(fill_and_add, [2000.0, 0.0])]);
}

#[test]
fn a_comparison_that_contradicts_itself_still_sorts_and_loses_nothing() {
    let shuffle =
        "let a = []; for i in 0..200 { a.push(i); } a.sort(|x, y| random(-1, 1)); vec(a.sum(), a.len)";
    assert_all_give(&[(shuffle, [19_900.0, 200.0])]);
}

#[test]
fn any_jumble_of_the_language_gives_a_force_or_an_error_in_its_own_words() {
    const PIECES: [&str; 40] = [
        "a",
        "a",
        "1",
        "2.0",
        "me",
        "vec(1, 2)",
        "[a, 1]",
        "a[0]",
        "#{ k: a }",
        "`${a}`",
        "\"é\"",
        "+",
        "-",
        "/",
        "^",
        "==",
        "<",
        "..",
        "=",
        "+=",
        ";",
        ";",
        ",",
        "|x|",
        "||",
        "if a",
        "if true { a }",
        "else { 1 }",
        "{ a }",
        "for i in a { }",
        "switch a { 1.0 => a, _ => 0 }",
        "while false { }",
        "do { } until true",
        ".len",
        ".pad(3, 0)",
        ".map(|y| a)",
        "let b =",
        "return",
        "this",
        "\n",
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut ran = 0;
    for _ in 0..4000 {
        let length = rng.random_range(1..6);
        let pieces: Vec<&str> = (0..length).map(|_| PIECES[rng.random_range(0..PIECES.len())]).collect();
        let body = format!("let a = [1]; {}; vec(0, 0)", pieces.join(" "));
        match force_of(&body) {
            Ok(_) => ran += 1,
            Err(error) => assert!(!error.to_string().contains("__steerlab"), "{body}: {error}"),
        }
    }
    assert!(ran > 100, "only {ran} ran");
}
