//! Writing scripts, in the window's editor and outside it.

use egui::Key;
use glam::Vec2;

use super::driver::{HALF_A_SECOND, Sandbox};
use crate::app::action::{Action, Shortcut};
use crate::app::headless::Headless;
use crate::behaviours::script::Script;
use crate::params::Value;
use crate::scene::additions::Addition;
use crate::scene::address::Part;
use crate::scene::change::Change;

const SCENE: &str = "[[group]]\nname = 'car'\nbehaviour = [{ kind = 'script', file = 'mine.rhai' }, { kind = 'cruise', weight = 0 }]\n";

fn script(body: &str) -> String {
    format!("fn steer(me, world) {{\n{body}\n}}")
}

/// A window on a scene of the user's, whose script is in a file of its own.
fn open_scripted(sandbox: &Sandbox, body: &str) -> Headless {
    sandbox.write("mine.rhai", &script(body));
    sandbox.open(sandbox.write("scene.toml", SCENE))
}

fn open_exercise(sandbox: &Sandbox) -> Headless {
    let mut window = sandbox.open("exercise-pursuit");
    open_editor(&mut window);
    window
}

fn open_editor(window: &mut Headless) {
    let name = window.world().scene.links().find(|link| link.script().is_some()).unwrap().name().to_owned();
    window.click(&format!("script {name}"));
}

#[test]
fn a_saved_script_takes_effect_and_a_faulty_one_gives_way_to_the_last_good_text() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    sandbox.write("mine.rhai", &script("print(\"hello\"); vec(0, 22)"));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.force(), Vec2::new(0.0, 22.0));
    assert!(window.state().script_editor.console().contains(&"hello".into()));

    for faulty in ["vec(0, ;", "loop {  }"] {
        sandbox.write("mine.rhai", &script(faulty));
        let step = window.world().step;
        window.wait(HALF_A_SECOND);
        assert!(window.force() == Vec2::new(0.0, 22.0) && window.world().step > step + 30);
        assert!(window.state().script_editor.error().unwrap().contains("line 2"));
    }

    window.ctrl(Key::S);
    assert!(!sandbox.read("scene.toml").contains("source"), "the scene still names its file");
    assert_eq!(sandbox.read("mine.rhai"), script("loop {  }"), "the newer typing stays");

    window.choose_file("Save a recording…", &sandbox.path("run"));
    std::fs::remove_file(sandbox.path("mine.rhai")).unwrap();
    let mut replay = Headless::open(sandbox.path("run.steerlab"));
    assert_eq!(replay.force(), Vec2::X);
    replay.wait(130);
    assert_eq!((replay.force(), replay.state().frame.diverged), (Vec2::new(0.0, 22.0), None));
}

#[test]
fn a_script_that_was_wrong_from_the_start_runs_once_it_is_mended() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "42");
    assert!(window.state().script_editor.error().is_some());
    sandbox.write("mine.rhai", &script("vec(42, 0)"));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.force(), Vec2::new(42.0, 0.0));
}

#[test]
fn a_scene_that_a_missing_script_broke_loads_once_the_script_is_there() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    sandbox.write("scene.toml", &SCENE.replace("mine.rhai", "next.txt"));
    window.wait(HALF_A_SECOND);
    assert!(window.state().upkeep.load_error().is_some());
    sandbox.write("next.txt", &script("vec(7, 0)"));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.force(), Vec2::new(7.0, 0.0));
}

#[test]
fn an_applied_script_is_in_its_file_and_leaves_nothing_unsaved() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    open_editor(&mut window);
    window.type_script(&script("vec(5, 0)"));
    window.ctrl(Key::S);
    assert_eq!(window.force(), Vec2::new(5.0, 0.0));
    window.quit();
    assert_eq!(sandbox.read("mine.rhai"), script("vec(5, 0)"));
    assert!(sandbox.offered().is_empty());
}

#[test]
fn saving_over_an_earlier_save_saves_the_new_script() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.open("exercise-pursuit");
    first.choose_file("Save the scene as…", &sandbox.path("mine.toml"));
    first.quit();

    let mut window = open_exercise(&sandbox);
    window.type_script(&script("vec(5, 0)"));
    window.click("Apply");
    window.choose_file("Save the scene as…", &sandbox.path("mine.toml"));
    window.click("Confirm");
    assert!(window.notice().starts_with("Saved"));
    assert_eq!(Headless::open(sandbox.path("mine.toml")).force(), Vec2::new(5.0, 0.0));
}

#[test]
fn an_applied_script_comes_back_from_a_restore_by_undo_or_from_a_copy() {
    let sandbox = Sandbox::new();
    let mut window = open_exercise(&sandbox);
    window.type_script(&script("vec(5, 0)"));
    window.click("Apply");
    window.write("R");
    assert_ne!(window.force(), Vec2::new(5.0, 0.0));
    window.ctrl(Key::Z);
    assert_eq!(window.force(), Vec2::new(5.0, 0.0));
    window.write("R");
    window.kill();
    assert_eq!(sandbox.recover("exercise-pursuit").force(), Vec2::new(5.0, 0.0));
}

#[test]
fn typing_that_was_never_applied_comes_back_after_quitting_whatever_it_holds() {
    let typing = "fn steer( \"\"\" ''' é \\ \t\u{7f} “\n#draft [0, \"\"]\n";
    let sandbox = Sandbox::new();
    let mut window = open_exercise(&sandbox);
    window.type_script(typing);
    window.quit();
    assert_eq!(sandbox.recover("exercise-pursuit").script_text(), typing);
}

#[test]
fn typing_that_fails_to_compile_or_to_run_is_there_when_the_editor_is_opened_again() {
    for faulty in ["vec(0, ;", "if world.time > 0.0 { 42 } else { vec(0, 0) }"] {
        let mut window = open_exercise(&Sandbox::new());
        window.type_script(&script(faulty));
        window.click("Apply");
        assert!(window.state().script_editor.error().is_some());
        window.click("Close script");
        open_editor(&mut window);
        assert_eq!(window.script_text(), script(faulty));
    }
}

#[test]
fn typing_follows_its_link_through_a_move_a_rename_a_removal_and_a_detour() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    open_editor(&mut window);
    window.type_script("half an idea");
    window.act(Action::Change(Change::MoveLink { group: 0, from: 0, to: 1 }));
    window.set(Part::Group(0), "name", Value::Text("bus".into()));
    assert_eq!(window.script_text(), "half an idea");

    window.click("Edit");
    window.click("remove script");
    window.ctrl(Key::Z);
    assert_eq!(window.script_text(), "half an idea");

    window.write("1");
    window.choose_file("menu Open", &sandbox.path("scene.toml"));
    open_editor(&mut window);
    assert_eq!(window.script_text(), "half an idea");
}

#[test]
fn a_recording_shows_its_own_script_and_leaves_a_file_of_the_same_name_alone() {
    let sandbox = Sandbox::new();
    open_scripted(&sandbox, "vec(1, 0) // the student's")
        .choose_file("Save a recording…", &sandbox.path("run"));
    sandbox.write("mine.rhai", "the teacher's");

    let mut window = sandbox.open(sandbox.path("run.steerlab"));
    open_editor(&mut window);
    assert!(window.script_text().contains("the student's"));
    window.type_script(&script("vec(2, 0)"));
    window.click("Apply");
    assert_eq!(sandbox.read("mine.rhai"), "the teacher's");
}

#[test]
fn apply_does_not_write_over_a_script_that_was_changed_outside_a_moment_ago() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    open_editor(&mut window);
    window.type_script(&script("vec(2, 0)"));
    // No time passes, so the window does not look by itself.
    window.frame_time = 0.0;
    sandbox.write("mine.rhai", &script("vec(3, 0)"));
    window.ctrl(Key::S);
    assert_eq!(sandbox.read("mine.rhai"), script("vec(3, 0)"));
    assert_eq!(window.script_text(), script("vec(2, 0)"));
    assert!(window.notice().starts_with("Not applied"));
}

#[test]
fn a_new_script_inherits_neither_the_typing_nor_the_file_of_one_that_was_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.rhai", &script("vec(1, 0)"));
    let only_a_script = "[[group]]\nbehaviour = [{ kind = 'script', file = 'mine.rhai' }]\n";
    let mut window = sandbox.open(sandbox.write("scene.toml", only_a_script));
    open_editor(&mut window);
    window.type_script("half an idea");
    window.act(Action::Change(Change::Remove(Part::Link(0, 0))));
    window.act(Action::AddLink { group: 0, addition: Addition::Kind("script") });
    assert_eq!(window.script_text(), Script::TEMPLATE);
    window.click("Apply");
    assert_eq!(sandbox.read("mine.rhai"), script("vec(1, 0)"));
}

#[test]
fn an_outside_edit_that_typing_hid_is_kept_in_a_copy_when_apply_replaces_it() {
    for outside in ["vec(3, 0)", "vec(3, ;"] {
        let sandbox = Sandbox::new();
        let mut window = open_scripted(&sandbox, "vec(1, 0)");
        open_editor(&mut window);
        window.type_script(&script("vec(2, 0)"));
        sandbox.write("mine.rhai", &script(outside));
        window.wait(HALF_A_SECOND);
        assert!(window.notice().contains("mine.rhai"));
        window.ctrl(Key::S);
        window.quit();
        assert_eq!(sandbox.read("mine.rhai"), script("vec(2, 0)"));
        let mut recovered = sandbox.recover("scene");
        open_editor(&mut recovered);
        assert_eq!(recovered.script_text(), script(outside));
    }
}

#[test]
fn an_outside_edit_while_the_run_is_rewound_drops_nothing_that_was_built() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    window.place_rock(300.0, 300.0);
    window.act(Action::Seek(0));
    sandbox.write("mine.rhai", &script("vec(3, 0)"));
    window.wait(HALF_A_SECOND);
    assert_eq!((window.rock_count(), window.force()), (1, Vec2::new(3.0, 0.0)));
}

#[test]
fn applying_a_text_that_does_not_compile_leaves_a_scene_that_opens_and_the_typing_in_a_copy() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    open_editor(&mut window);
    window.type_script("fn x(");
    window.ctrl(Key::S);
    window.quit();
    assert_eq!(Headless::open(sandbox.path("scene.toml")).force(), Vec2::X);
    assert_eq!(sandbox.recover("scene").script_text(), "fn x(");
}

#[test]
fn applying_a_text_without_a_slider_that_the_file_names_leaves_a_scene_that_opens() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine.rhai", &format!("fn sliders() {{ #{{ lead: [0, 0, 2] }} }}\n{}", script("vec(1, 0)")));
    let scene = format!(
        "view.sliders = ['car.script.lead']\n{}",
        SCENE.replace("'mine.rhai'", "'mine.rhai', lead = 1")
    );
    let mut window = sandbox.open(sandbox.write("scene.toml", &scene));
    open_editor(&mut window);
    window.type_script(&script("vec(2, 0)"));
    window.ctrl(Key::S);
    window.kill();
    assert_eq!(Headless::open(sandbox.path("scene.toml")).force(), Vec2::new(2.0, 0.0));
}

#[test]
fn on_a_page_that_compares_two_scripts_an_outside_edit_goes_to_the_run_that_names_it() {
    let sandbox = Sandbox::new();
    sandbox.write("sub/scene.toml", SCENE);
    sandbox.write("sub/mine.rhai", &script("vec(10, 0)"));
    sandbox.write("other.rhai", &script("vec(20, 0)"));
    let page = "[[page]]\nscene = 'sub/scene.toml'\ncompare = { 'car.script.file' = 'other.rhai' }\n";
    let mut window = sandbox.open(sandbox.write("lesson.toml", page));
    for (file, force, expected) in [("sub/mine.rhai", 15, [15.0, 20.0]), ("other.rhai", 25, [15.0, 25.0])] {
        sandbox.write(file, &script(&format!("vec({force}, 0)")));
        window.wait(HALF_A_SECOND);
        let in_a = window.state().frame.other.as_ref().unwrap().snapshot.selected.as_ref().unwrap().force;
        assert_eq!([in_a.x, window.force().x], expected);
    }
}

#[test]
fn the_faulty_line_is_marked_until_it_is_changed_whether_it_failed_to_compile_or_to_run() {
    for faulty in ["vec(0, ;", "me.pos"] {
        let sandbox = Sandbox::new();
        let mut window = open_scripted(&sandbox, "vec(1, 0)");
        open_editor(&mut window);
        window.type_script(&script(faulty));
        window.click("Apply");
        window.wait(3);
        assert!(window.spot("faulty line 2").is_some(), "{faulty}");
        window.type_script(&script("me.position"));
        assert!(window.spot("faulty line 2").is_none());
    }
}

#[test]
fn a_fields_script_is_edited_in_the_window_and_one_that_fails_later_pauses_the_run() {
    let sandbox = Sandbox::new();
    let scene = "[[field]]\nkind = 'script'\n[[group]]\nbehaviour = [{ kind = 'follow_flow' }]";
    let mut window = sandbox.open(sandbox.write("scene.toml", scene));
    window.click("Edit the script of field");
    let text = "fn flow(p, time) {\nif time > 1 { p.z } else { vec(0, 1) } }";
    window.type_script(text);
    window.click("Apply");
    assert_eq!(window.world().scene.fields[0].source, text);
    window.wait(4 * HALF_A_SECOND);
    assert!(window.state().playback.is_paused() && window.spot("faulty line 2").is_some());

    window.type_script("fn flow(p) { vec(1, 0) }");
    window.click("Apply");
    window.act(Action::Shortcut(Shortcut::Pause));
    window.wait(HALF_A_SECOND);
    assert!(window.world().time > 1.3);
}

#[test]
fn a_scene_saves_and_opens_after_its_script_has_stopped_noting_what_was_plotted() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "vec(me.note(\"zest\", 4), 0)");
    window.act(Action::SetView("plot", Value::Text("zest".into())));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.state().frame.main.reading, Some(4.0));
    sandbox.write("mine.rhai", &script("vec(1, 0)"));
    window.wait(HALF_A_SECOND);
    window.ctrl(Key::S);
    assert_eq!(sandbox.scene("scene.toml").view.plot.word(), "speed");
}

#[test]
fn a_doubtful_line_is_told_and_marked_while_the_script_runs_on() {
    let doubtful = "if world.time > 99 { return me.pos; } vec(3, 0)";
    let sandbox = Sandbox::new();
    assert!(open_scripted(&sandbox, doubtful).notice().contains("mine.rhai, line 2: `me` has no `pos`"));

    let mut window = open_scripted(&sandbox, "vec(1, 0)");
    sandbox.write("mine.rhai", &script(doubtful));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.force(), Vec2::new(3.0, 0.0));
    assert!(window.notice().contains("line 2: `me` has no `pos`"));
    open_editor(&mut window);
    assert!(window.spot("faulty line 2").is_some());
}

#[test]
fn typing_in_a_fields_script_comes_back_after_a_crash() {
    let sandbox = Sandbox::new();
    let scene = "[[field]]\nkind = 'script'\n[[group]]\nbehaviour = [{ kind = 'follow_flow' }]";
    let mut window = sandbox.open(sandbox.write("scene.toml", scene));
    window.click("Edit the script of field");
    window.type_script("fn flow(half an idea");
    window.wait(HALF_A_SECOND);
    window.kill();
    assert_eq!(sandbox.recover("scene").script_text(), "fn flow(half an idea");
}

#[test]
fn ctrl_s_saves_the_scene_when_that_is_where_the_script_lives() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", "[[field]]\nkind = 'script'\n[[group]]"));
    window.click("Edit the script of field");
    window.type_script("fn flow(p) { vec(0, 1) }");
    window.ctrl(Key::S);
    assert_eq!(sandbox.scene("scene.toml").fields[0].source, "fn flow(p) { vec(0, 1) }");
}

#[test]
fn a_figure_that_is_not_a_number_shows_as_that_in_the_working_with_the_lines_before_it() {
    let sandbox = Sandbox::new();
    let mut window = open_scripted(&sandbox, "me.note(\"share\", 0 / me.note(\"seen\", 0)); vec(0, 0)");
    window.write("i");
    window.wait(3);
    let texts = window.texts_of_next_frame();
    assert!(["seen", "share", "NaN"].iter().all(|word| texts.iter().any(|text| text == word)), "{texts:?}");
}
