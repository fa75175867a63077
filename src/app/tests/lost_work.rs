//! Ways in which work could be lost, one at a time. `no_work_is_ever_lost.rs` mixes them at random.

use egui::{Event, Key, Modifiers};
use glam::Vec2;

use super::driver::{HALF_A_SECOND, Sandbox, key_event};
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::params::Value;
use crate::scene::address::Part;

const SCENE: &str = "[[group]]\nname = 'car'\nbehaviour = [{ kind = 'seek' }, { kind = 'wander' }]\n";

/// A window on the user's own file, with one rock that is not saved.
fn open_and_build(sandbox: &Sandbox) -> Headless {
    let mut window = sandbox.open(sandbox.write("scene.toml", SCENE));
    window.place_rock(300.0, 300.0);
    window
}

#[test]
fn saving_while_rewound_saves_the_latest_scene() {
    let sandbox = Sandbox::new();
    let mut window = open_and_build(&sandbox);
    window.act(Action::Seek(0));
    assert_eq!(window.rock_count(), 0);
    window.ctrl(Key::S);
    window.quit();
    assert_eq!(sandbox.scene("scene.toml").obstacles.len(), 1);
    assert!(sandbox.offered().is_empty());
}

#[test]
fn a_save_in_the_same_frame_as_an_undo_saves_what_the_undo_leaves() {
    let sandbox = Sandbox::new();
    let mut window = open_and_build(&sandbox);
    window.place_rock(500.0, 300.0);
    window.frame(vec![key_event(Key::Z, Modifiers::COMMAND), key_event(Key::S, Modifiers::COMMAND)]);
    assert_eq!(sandbox.scene("scene.toml").obstacles.len(), 1);
}

#[test]
fn a_restart_while_rewound_keeps_what_was_built() {
    let sandbox = Sandbox::new();
    let mut window = open_and_build(&sandbox);
    window.act(Action::Seek(0));
    window.write("r");
    assert_eq!(window.rock_count(), 1);
}

#[test]
fn a_change_in_the_past_says_what_it_drops_and_keeps_a_copy_even_of_what_was_saved() {
    let sandbox = Sandbox::new();
    let mut window = open_and_build(&sandbox);
    window.ctrl(Key::S);
    window.act(Action::Seek(0));
    window.set(Part::Group(0), "mass", Value::Number(2.0));
    assert!(window.notice().contains("without what was built later"));
    window.ctrl(Key::S);
    window.quit();
    assert_eq!(sandbox.recover("scene").rock_count(), 1);
}

#[test]
fn a_restore_can_be_undone_and_redone_with_the_run_where_it_was() {
    let mut window = Headless::open("sandbox");
    window.write(" e");
    window.click("Vehicle");
    window.drag(&[[100.0, 200.0]]);
    window.press(Key::ArrowRight);
    let before = (window.world().step, window.world().hash());

    window.write("R");
    assert_eq!(window.world().scene.vehicle_count(), 1);
    window.write(" ");
    window.ctrl(Key::Z);
    assert_eq!((window.world().step, window.world().hash()), before);
    window.send(key_event(Key::Z, Modifiers::COMMAND | Modifiers::SHIFT));
    assert_eq!(window.world().scene.vehicle_count(), 1);
}

#[test]
fn vehicles_points_and_paint_outlive_a_restore_and_a_crash() {
    let strokes: [(&str, &str, &[[f32; 2]]); 3] = [
        ("sandbox", "Vehicle", &[[100.0, 200.0]]),
        ("path", "Path", &[[500.0, 400.0]]),
        ("flowfield", "Flow", &[[500.0, 300.0], [550.0, 300.0], [620.0, 300.0]]),
    ];
    for (name, tool, points) in strokes {
        let sandbox = Sandbox::new();
        let mut window = sandbox.open(name);
        window.write(" e");
        window.click(tool);
        window.drag(points);
        let built = window.world().scene.clone();
        window.write("R");
        assert_ne!(window.world().scene, built);
        window.kill();

        let recovered = sandbox.recover(name).world().scene.clone();
        assert!(
            recovered.groups == built.groups
                && recovered.paths == built.paths
                && recovered.fields == built.fields
        );
    }
}

#[test]
fn what_is_built_on_a_page_is_there_after_a_detour_another_page_and_a_crash() {
    let sandbox = Sandbox::new();
    let pages = "[[page]]\nscene = 'seek'\ncompare = { 'car.mass' = 2 }\n[[page]]\nscene = 'arrive'\n";
    let mut window = sandbox.open(sandbox.write("lesson.toml", pages));
    window.write("e");
    window.click("Rock");
    window.drag(&[[300.0, 300.0]]);
    window.write("7");
    window.press(Key::PageDown);
    assert_eq!(window.rock_count(), 1);
    window.press(Key::PageDown);
    assert_eq!(window.rock_count(), 0);
    window.press(Key::PageUp);
    assert_eq!(window.rock_count(), 1);
    assert_eq!(window.state().frame.other.as_ref().unwrap().differences, ["car.mass: 1 → 2"]);
    window.kill();
    assert_eq!(sandbox.recover("lesson page 1").rock_count(), 1);
}

#[test]
fn a_page_keeps_its_sliders_over_a_detour_but_not_when_it_is_turned_to_again() {
    let sandbox = Sandbox::new();
    let mut window =
        sandbox.open(sandbox.write("lesson.toml", "[[page]]\nscene = 'seek'\n[[page]]\nscene = 'arrive'\n"));
    window.set(Part::Group(0), "mass", Value::Number(2.0));
    window.write("7");
    window.press(Key::PageDown);
    assert_eq!(window.world().scene.groups[0].mass, 2.0);
    window.press(Key::PageDown);
    window.press(Key::PageUp);
    assert_eq!(window.world().scene.groups[0].mass, 1.0);
}

#[test]
fn a_second_window_is_not_offered_the_first_ones_work_until_that_has_ended() {
    let sandbox = Sandbox::new();
    let mut first = open_and_build(&sandbox);
    first.wait(HALF_A_SECOND);
    assert!(sandbox.offered().is_empty());
    first.kill();
    assert_eq!(sandbox.offered(), ["scene"]);
}

#[test]
fn recovered_work_cannot_be_discarded_by_another_window_that_was_offered_it_too() {
    let sandbox = Sandbox::new();
    open_and_build(&sandbox).kill();
    let mut other = sandbox.open("seek");
    let recovering = sandbox.recover("scene");
    other.click("Discard");
    drop(recovering);
    assert_eq!(sandbox.recover("scene").rock_count(), 1);
}

#[test]
fn a_file_that_was_changed_outside_a_moment_ago_is_not_saved_over() {
    let sandbox = Sandbox::new();
    let mut window = open_and_build(&sandbox);
    let changed = SCENE.replace("car", "bus");
    sandbox.write("scene.toml", &changed);
    // No time passes, so the window does not look by itself.
    window.frame_time = 0.0;
    window.ctrl(Key::S);
    assert_eq!(sandbox.read("scene.toml"), changed);
    assert!(window.notice().starts_with("Not saved"));

    window.ctrl(Key::Z);
    assert_eq!(window.rock_count(), 1);
}

#[test]
fn a_file_that_changed_during_a_detour_wins_and_the_work_on_it_is_listed() {
    let sandbox = Sandbox::new();
    let mut window = open_and_build(&sandbox);
    window.act(Action::Seek(0));
    window.write("1");
    window.choose_file("menu Open", &sandbox.path("scene.toml"));
    assert_eq!(window.rock_count(), 1);

    window.write("1");
    sandbox.write("scene.toml", "target.position = [7, 7]\n[[group]]");
    window.choose_file("menu Open", &sandbox.path("scene.toml"));
    assert_eq!(window.world().target.body.position, Vec2::splat(7.0));
    assert_eq!(window.rock_count(), 0);
    window.click("File");
    window.click("Unsaved work…");
    window.click("open copy 0");
    assert_eq!(window.rock_count(), 1);
}

#[test]
fn a_claim_about_a_removed_behaviour_stays_in_the_file_and_the_save_says_so() {
    let claim = "# Why this matters\n[[claim]]\nsays = 'calm'\nmeasure = 'speed'\nmax = 500\nset = { 'car.wander.jitter' = 0 }\n";
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", &format!("{SCENE}{claim}")));
    window.write("e");
    window.click("remove wander");
    window.ctrl(Key::S);
    assert!(window.notice().contains("calm"), "{}", window.notice());
    assert!(sandbox.read("scene.toml").contains("Why this matters"));
    assert!(sandbox.read("scene.toml").contains("car.wander.jitter"));
}

#[test]
fn a_moved_slider_in_a_bundled_scene_is_kept_but_does_not_greet_the_next_start() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("four-bugs");
    window.set(Part::Group(0), "count", Value::Number(2.0));
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.quit();
    assert!(sandbox.offered().is_empty());

    let mut next = sandbox.open("seek");
    next.click("File");
    next.click("Unsaved work…");
    next.click("open copy 0");
    assert_eq!(next.world().scene.groups[0].mass, 3.0);
}

#[test]
fn giving_a_lesson_or_watching_a_recording_leaves_no_copy() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("when-steering-fails");
    while window.notice() != "That was the last page" {
        window.press(Key::PageDown);
    }
    let recording = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/flock-edits.steerlab");
    window.choose_file("menu Open", recording.as_ref());
    window.write("R");
    window.quit();
    assert!(!sandbox.path("home/unsaved").exists() && !sandbox.path("home/tuned").exists());
}

#[test]
fn a_moved_slider_in_the_users_own_file_is_offered_until_it_is_saved() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", SCENE));
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.kill();

    let mut window = sandbox.recover("scene");
    window.choose_file("Save the scene as…", &sandbox.path("no such folder/mine"));
    assert!(window.state().file_dialog.is_some(), "a failed save keeps the dialog open");
    window.click("Cancel");
    window.choose_file("Save the scene as…", &sandbox.path("mine"));
    window.quit();
    assert_eq!(sandbox.scene("mine.toml").groups[0].mass, 3.0);
    assert!(sandbox.offered().is_empty());
}

#[test]
fn a_copy_of_a_bundled_scene_leaves_its_claims_behind_at_every_save() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("arrive");
    window.choose_file("Save the scene as…", &sandbox.path("mine"));
    window.ctrl(Key::S);
    assert!(sandbox.scene("mine.toml").claims.is_empty());
}

#[test]
fn a_copy_that_the_first_release_left_is_offered() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "home/unsaved/my.scene.1798196000123-0a3f.toml",
        include_str!("../../../tests/fixtures/format-1/settings.toml"),
    );
    sandbox.write("home/unsaved/seek.1798196000123-0a3f.toml", "format = 1\n[[group]]\nmass = 3\n");
    let mut window = sandbox.recover("seek");
    assert_eq!(window.world().scene.groups[0].mass, 3.0);

    // One that cannot be opened says why, and stays.
    window.click("recover my.scene");
    assert!(window.notice().contains("unknown key"));
    assert_eq!(sandbox.offered(), ["my.scene"]);
}

#[test]
fn where_no_copy_can_be_written_the_window_says_so_keeps_trying_and_closes_only_when_asked_twice() {
    let sandbox = Sandbox::new();
    let obstruction = sandbox.write("home/unsaved", "a file, where the folder should be");
    let mut window = open_and_build(&sandbox);
    assert!(window.notice().starts_with("Unsaved work cannot be kept"));
    window.act(Action::Close);
    assert!(!window.app.has_closed());

    std::fs::remove_file(obstruction).unwrap();
    window.send(Event::PointerGone);
    window.kill();
    assert_eq!(sandbox.recover("scene").rock_count(), 1);
}

#[test]
fn work_that_is_built_after_a_warning_and_a_save_gets_a_warning_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("home/unsaved", "a file, where the folder should be");
    let mut window = open_and_build(&sandbox);
    window.act(Action::Close);
    window.ctrl(Key::S);
    window.place_rock(500.0, 200.0);
    window.act(Action::Close);
    assert!(!window.app.has_closed());
}

#[test]
fn a_value_that_is_still_being_typed_is_taken_by_saving_and_by_closing() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", SCENE));
    window.click("car.max_force:value");
    window.frame(vec![Event::Text("777".into()), key_event(Key::S, Modifiers::COMMAND)]);
    assert_eq!(sandbox.scene("scene.toml").groups[0].max_force, 777.0);

    window.wait(2);
    window.click("car.max_force:value");
    window.write("lots");
    window.ctrl(Key::S);
    assert!(window.notice().starts_with("Not saved"), "{}", window.notice());

    window.click("car.max_force:value");
    window.write("8");
    window.click("car.max_speed:value");
    window.write("9");
    window.quit();
    let car = sandbox.recover("scene").world().scene.groups[0].clone();
    assert_eq!([car.max_force, car.max_speed], [8.0, 9.0]);
}

#[test]
fn saving_a_page_over_its_scene_keeps_the_claims_there_and_a_new_name_keeps_the_comments() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "scene.toml",
        &format!("{SCENE}# Why this matters\n[[claim]]\nmeasure = 'speed'\nmax = 500\n"),
    );
    let mut window = sandbox.open(sandbox.write("lesson.toml", "[[page]]\nscene = 'scene.toml'\n"));
    window.place_rock(300.0, 300.0);
    window.choose_file("Save the scene as…", &sandbox.path("scene"));
    window.click("Confirm");
    window.ctrl(Key::S);
    window.choose_file("Save the scene as…", &sandbox.path("another"));
    for name in ["scene.toml", "another.toml"] {
        let saved = sandbox.scene(name);
        assert_eq!([saved.obstacles.len(), saved.claims.len()], [1, 1]);
        assert!(sandbox.read(name).contains("# Why this matters\n[[claim]]"));
    }
}

#[test]
fn what_is_built_on_a_page_moves_with_it_and_is_listed_once_the_page_has_gone() {
    let sandbox = Sandbox::new();
    let write_pages = |scenes: &[&str]| {
        let pages: String = scenes.iter().map(|scene| format!("[[page]]\nscene = '{scene}'\n")).collect();
        sandbox.write("lesson.toml", &pages)
    };
    let mut window = sandbox.open(write_pages(&["seek", "arrive"]));
    window.place_rock(300.0, 300.0);
    window.press(Key::PageDown);
    write_pages(&["flee", "seek", "arrive"]);
    window.wait(HALF_A_SECOND);
    assert_eq!((window.world().scene.title.as_str(), window.rock_count()), ("Seek", 1));

    write_pages(&["flee", "arrive"]);
    window.wait(HALF_A_SECOND);
    assert!(window.notice().contains("Unsaved work"));
    window.show_bars();
    window.click("File");
    window.click("Unsaved work…");
    window.click("open copy 0");
    assert_eq!(window.rock_count(), 1);
}

#[test]
fn sliders_that_a_restore_reset_in_the_users_own_file_are_listed_after_a_detour() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", SCENE));
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.write("R1");
    window.click("File");
    window.click("Unsaved work…");
    window.click("open copy 0");
    assert_eq!(window.world().scene.groups[0].mass, 3.0);
}

#[test]
fn a_change_in_the_past_straight_after_a_comparison_ends_keeps_a_copy_of_what_it_drops() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("sandbox");
    window.write("c");
    window.place_rock(300.0, 300.0);
    window.act(Action::Seek(0));
    window.app.apply(Action::EndComparison);
    window.set(Part::Group(0), "mass", Value::Number(2.0));
    window.quit();
    assert_eq!(sandbox.recover("sandbox").rock_count(), 1);
}
