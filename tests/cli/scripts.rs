//! What scripts add to the commands, and a scene that comes from a pipe.

use assert_cmd::Command;

use crate::folder::{WorkFolder, assert_contains};

fn scene(body: &str) -> String {
    let source =
        format!("fn sliders() {{ #{{ k: [1, 0, 9] }} }} fn steer(me, world, s) {{ {body}; vec(0, 0) }}");
    format!(
        "[[group]]\nname = 'car'\nvehicles = [{{ position = [300, 300] }}]\nbehaviour = [{{ kind = 'script', source = '{source}' }}]"
    )
}

#[test]
fn a_scene_on_standard_input_runs_as_its_file_does() {
    let folder = WorkFolder::new();
    let text = "[[group]]\nbehaviour = [{ kind = 'script', file = 'a.rhai' }]";
    folder.write("a.rhai", "fn steer(me, world) { me.seek(world.target) }");
    folder.write("a.toml", text);
    let mut command = Command::new(env!("CARGO_BIN_EXE_steerlab"));
    command.current_dir(folder.path_of("")).args(["run", "-", "--steps", "9"]).write_stdin(text);
    command.assert().success().stdout(folder.succeeds("run a.toml --steps 9"));
}

#[test]
fn a_noted_number_is_a_column_of_a_sweep_and_its_name_is_no_formula() {
    let folder = WorkFolder::new();
    folder.write("a.toml", scene("me.note(\"=twice\", 2 * s.k)"));
    let table = folder.succeeds("sweep a.toml --vary car.script.k=1:3:3 --steps 1");
    let place = table.split(',').position(|name| name == "no_way").unwrap() + 1;
    let cells: Vec<&str> = table.lines().filter_map(|line| line.split(',').nth(place)).collect();
    assert_eq!(cells, ["'=twice", "2", "4", "6"]);
}

#[test]
fn a_figure_has_the_scripts_colour_and_label_even_before_the_first_step() {
    let folder = WorkFolder::new();
    folder.write("a.toml", scene("me.set_colour(18, 52, 86); me.set_label(\"<hungry>\")"));
    folder.succeeds("figure a.toml --step 0 -o a.svg");
    assert_contains(&folder.read_text("a.svg"), "#123456");
    assert_contains(&folder.read_text("a.svg"), "&lt;hungry&gt;");
}

#[test]
fn marks_are_cut_off_only_in_their_thousands_and_with_a_word() {
    let folder = WorkFolder::new();
    for (count, words) in [(900, "n899"), (5100, "only the first 5000 of 5100")] {
        folder.write("a.toml", scene(&format!("for i in 0..{count} {{ me.note(`n${{i}}`, i); }}")));
        assert_contains(&folder.succeeds("explain a.toml"), words);
    }
}

#[test]
fn a_closure_may_call_another() {
    let folder = WorkFolder::new();
    folder.write("a.toml", scene("let twice = |x| x * 2; print([1, 21].map(|y| twice(y))[1] + 1000)"));
    let outcome = folder.run("run a.toml --steps 0");
    assert_contains(&outcome.err, "1042");
}

#[test]
fn an_empty_group_with_a_flocking_rule_and_a_script_that_colours_can_be_drawn() {
    let folder = WorkFolder::new();
    let script = r#"{ kind = 'script', source = 'fn steer(me, world) { me.set_colour("red"); vec(0, 0) }' }"#;
    let one = format!("[[group]]\nname = 'a'\nbehaviour = [{script}]\n");
    let none =
        format!("[[group]]\nname = 'b'\ncount = 0\nbehaviour = [{{ kind = 'separation' }}, {script}]\n");
    folder.write("a.toml", [one, none].concat());
    folder.succeeds("figure a.toml -o a.svg");
}
