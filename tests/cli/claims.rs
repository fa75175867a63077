//! `check`: claims, controls and marking.

use std::fs;

use crate::folder::{CART, Outcome, WorkFolder, assert_contains, in_project, run_in};
use crate::marking::TASKS;

/// Like a task's, its claim fails until a student has solved it.
const EXERCISE: &str = "exercise-pursuit";

const FAST_ENOUGH: &str = "[[claim]]\nmeasure = 'speed'\nseconds = 1\nmin = 60\n";

const TWICE_THE_CONTROL: &str = "[[claim]]
says = 'mass matters'
measure = 'speed'
seconds = 1
control = { 'cart.mass' = 5 }
comparison = 'ratio'
min = 2
";

#[test]
fn every_bundled_scene_and_lesson_is_listed_and_its_claims_hold() {
    let folder = WorkFolder::new();
    let list = folder.succeeds("list");
    let mut names: Vec<&str> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let entries = in_project("scenes").read_dir().unwrap();
    let file_count = entries.filter(|entry| entry.as_ref().unwrap().path().is_file()).count();
    assert_eq!(names.len(), file_count);

    names.retain(|name| *name != EXERCISE && !TASKS.contains(name));
    let verdicts = folder.succeeds(&format!("check {}", names.join(" ")));
    assert!(verdicts.matches("  holds ").count() > names.len());
}

#[test]
fn the_exercise_s_starter_fails_and_says_so_and_a_real_pursuit_passes() {
    let folder = WorkFolder::new();
    folder.succeeds(&format!("copy {EXERCISE} starter"));
    let verdict = folder.fails("check starter");
    // The starter is the control's equal, so the ratio is exactly 1.
    assert_contains(&verdict, "fails       1.000  your goal, which the starter fails");

    folder.succeeds(&format!("copy {EXERCISE} solved"));
    let solution = fs::read(in_project("tests/fixtures/solutions/pursuer.rhai")).unwrap();
    folder.write("solved/scripts/pursuer.rhai", solution);
    let marks = folder.succeeds(&format!("check solved --task {EXERCISE}"));
    assert_contains(&marks, ".toml,1,holds,");
}

#[test]
fn a_claim_with_a_control_prints_both_figures() {
    let folder = WorkFolder::new();
    folder.write("a.toml", format!("{CART}{FAST_ENOUGH}{TWICE_THE_CONTROL}"));
    let expected = "a.toml: valid
  fails      50.000  speed at least 60
  holds       2.500  mass matters (speed at least 2 times the control's): 50.000, against 20.000 in the control
";
    assert_eq!(folder.fails("check a.toml"), expected);
}

#[test]
fn a_claim_with_a_control_has_two_more_columns_of_marks() {
    let folder = WorkFolder::new();
    folder.write("task.toml", format!("{CART}{TWICE_THE_CONTROL}{FAST_ENOUGH}"));
    folder.write("a.toml", CART);
    folder.write("b.toml", "[[");
    let table = folder.fails("check a.toml b.toml --task task.toml");
    let rows: Vec<&str> = table.lines().collect();
    assert_contains(rows[0], "control's),figure 1,own 1,control 1,speed at least 60,figure 2,changes,error");
    assert_eq!(rows[1], "a.toml,1,holds,2.500,50.000,20.000,fails,50.000,,");
    assert_contains(rows[2], "b.toml,0,,,,,,,,");
}

#[test]
fn a_wrong_control_is_named_with_its_file_and_line() {
    let folder = WorkFolder::new();
    folder.write("a.toml", format!("{CART}{}", TWICE_THE_CONTROL.replace("cart.mass", "cart.mas")));
    folder.refuses("check a.toml", "a.toml:9: `control`: cart.mas: unknown key `mas`");
}

#[test]
fn a_folder_is_marked_against_a_task_s_claims_and_not_its_own() {
    let folder = WorkFolder::new();
    folder.write("task.toml", format!("{CART}{FAST_ENOUGH}"));
    folder.write("in/a.toml", CART.replace("mass = 2", "mass = 1"));
    folder.write("in/b.toml", format!("{CART}[[claim]]\nmeasure = 'speed'\nmin = 0\n"));
    folder.write("in/c.toml", "[[");
    let table = folder.fails("check in --task task.toml");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[0], "file,held,speed at least 60,figure 1,changes,error");
    assert!(rows[1].ends_with("a.toml,1,holds,100.000,cart.mass: 2 → 1,"), "{table}");
    assert!(rows[2].ends_with("b.toml,0,fails,50.000,,"), "{table}");
    assert_contains(rows[3], "c.toml:1");
}

#[test]
fn the_files_of_format_1_still_open_whole() {
    let files = "scene.toml lesson.toml run.steerlab flock-edits.steerlab pursue-mouse.steerlab script-flock.steerlab";
    let Outcome { status, out, err } =
        run_in(&in_project("tests/fixtures/format-1"), &format!("check {files}"));
    assert_eq!(status, 0, "{out}{err}");
    assert_eq!(out.matches("holds").count(), 7, "{out}");
    assert_eq!(out.matches("the replay matches").count(), 4, "{out}");
}

#[test]
fn a_misspelt_measure_gets_a_warning_with_the_nearest() {
    let folder = WorkFolder::new();
    folder.write("a.toml", format!("view.plot = 'ordr'\n{CART}{}", FAST_ENOUGH.replace("speed", "sped")));
    let Outcome { out, err, .. } = folder.run("check a.toml");
    for words in ["claim 1, `measure`", "`speed`", "view, `plot`", "`order`"] {
        assert_contains(&format!("{out}{err}"), words);
    }
}

#[test]
fn off_path_goes_by_the_link_that_acts_and_not_by_a_muted_one() {
    let folder = WorkFolder::new();
    let scene = "
        path = [{ name = 'top', points = [[0, 100], [900, 100]] }, { name = 'low', points = [[0, 600], [900, 600]] }]
        claim = [{ measure = 'off_path', seconds = 0, max = 1 }]
        [[group]]
        vehicles = [{ position = [300, 600] }]
        behaviour = [{ kind = 'follow_path', path = 'top', muted = true }, { kind = 'follow_path', path = 'low' }]";
    folder.write("a.toml", scene);
    assert_contains(&folder.succeeds("check a.toml"), "holds");
}

#[test]
fn renaming_a_state_leaves_the_claim_on_another_group_s_namesake_alone() {
    let folder = WorkFolder::new();
    let scene = "
        group = [{ name = 'cats', state = [{ name = 'rest' }] }, { name = 'mice', state = [{ name = 'rest' }] }]
        claim = [{ measure = 'in_state_rest', group = 'mice', seconds = 0, min = 1 }]";
    folder.write("a.toml", scene);
    assert_contains(&folder.succeeds("check a.toml --set cats.state.rest.name=nap"), "holds");
}

#[test]
fn a_check_whose_reader_has_gone_does_not_pass() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_steerlab"));
    assert_eq!(check.args(["check", "seek", "task-park"]).stdout(writer).status().unwrap().code(), Some(1));
}
