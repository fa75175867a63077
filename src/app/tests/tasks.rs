//! Setting a task, doing it and marking it, in the window.

use egui::Key;

use super::browser::FakePage;
use super::driver::Sandbox;
use crate::app::action::{Action, BrowserAction};
use crate::app::headless::Headless;
use crate::files::bundled;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;

const RADIUS: &str = "car.arrive.slowing_radius";
const SOLUTION: &str = include_str!("../../../tests/fixtures/solutions/task-script.rhai");

impl Headless {
    /// How many claims hold, once they have been judged; nothing if they cannot be.
    pub fn held(&mut self) -> Option<usize> {
        loop {
            self.wait(1);
            let verdicts = self.state().verdicts.as_ref().expect("it is a task");
            if verdicts.held().is_some() || verdicts.error().is_some() {
                return verdicts.held();
            }
        }
    }

    fn marks(&mut self) -> Vec<usize> {
        loop {
            self.wait(1);
            let job = self.state().marks.as_ref().unwrap().job.as_ref().unwrap();
            let Some(found) = job.found() else { continue };
            let rows = found.as_ref().unwrap().class.rows();
            if let Some(marks) = rows.map(|(_, mark)| Some(mark?.held())).collect() {
                return marks;
            }
        }
    }
}

#[test]
fn a_task_is_judged_again_after_each_change_with_threads_or_without() {
    for mut window in [Headless::open("seek"), Headless::in_browser(FakePage::default(), None)] {
        window.choose_from_lessons("task-park");
        assert_eq!(window.held(), Some(1));
        window.fill(&format!("{RADIUS}:value"), "220");
        assert_eq!(window.held(), Some(2));
        assert!(window.texts_of_next_frame().contains(&"✓ Passed: 2 of 2 hold".to_owned()));
        window.ctrl(Key::Z);
        assert_eq!(window.held(), Some(1));
    }
}

#[test]
fn nothing_but_what_the_task_allows_can_be_changed_and_the_goal_stays_put() {
    let mut window = Headless::open("task-park");
    let before = window.state().scene().clone();
    assert!(window.spot(RADIUS).is_some());
    assert!(window.spot("car.max_force").is_none() && window.spot("all settings").is_none());
    window.write("mpe");
    window.hover(300.0, 200.0);
    window.drag(&[[800.0, 380.0], [700.0, 300.0], [600.0, 200.0]]);
    window.set(Part::Group(0), "max_force", Value::Number(900.0));
    window.act(Action::Change(Change::Remove(Part::Claim(0))));
    assert!(*window.state().scene() == before && !window.state().tools.is_editing());
    assert_eq!(window.world().target.body.position, glam::vec2(800.0, 380.0));
}

#[test]
fn a_hand_in_is_one_file_that_opens_as_the_task_with_the_work_in_it() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("task-script");
    window.click("script docking");
    window.type_script(SOLUTION);
    window.click("Hand in");
    window.confirm(&sandbox.path("al.toml"));
    assert_eq!(Headless::open(sandbox.path("al.toml")).held(), Some(3));
    assert!(sandbox.offered().is_empty());
}

#[test]
fn a_script_that_fails_says_why_and_can_be_mended() {
    let mut window = Headless::open("task-script");
    window.click("script docking");
    // On the stage the mass is 1, so only the third claim meets the mistake.
    window.type_script("fn steer(me, world) { if me.mass > 2 { me.nonsense } else { vec(0, 0) } }");
    window.click("Apply");
    assert_eq!(window.held(), None);
    window.type_script(SOLUTION);
    window.click("Apply");
    assert_eq!(window.held(), Some(3));
}

#[test]
fn homework_that_was_not_saved_is_offered_with_its_claims() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("task-park");
    window.fill(&format!("{RADIUS}:value"), "220");
    window.kill();
    assert_eq!(sandbox.recover("task-park").held(), Some(2));
}

#[test]
fn a_scene_is_made_a_task_and_a_rename_follows_into_it() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("sandbox");
    window.choose_from_lessons("Make this a task");
    window.fill("task text", "Be there in 3 s.");
    window.click("Let something change");
    window.click(&format!("choose {RADIUS}"));
    window.click("Add a claim");
    window.fill("claim.0.seconds:value", "3");
    window.write("e");
    window.fill("car.name:value", "bus");
    window.click("Save the task");
    window.confirm(&sandbox.path("task.toml"));

    let scene = sandbox.scene("task.toml");
    let task = scene.task.unwrap();
    assert_eq!(
        (&*task.text, &task.may_change[..]),
        ("Be there in 3 s.", &["bus.arrive.slowing_radius".to_owned()][..])
    );
    assert_eq!(
        scene.claims.iter().map(|claim| claim.in_plain_words(scene.world.unit)).collect::<Vec<_>>(),
        ["Distance to target at most 5 px, after 3 s"]
    );
}

pub fn hand_ins() -> [(&'static str, String); 3] {
    let task = bundled::text("task-park").unwrap();
    [
        ("in/al.toml", task.replace("slowing_radius = 60", "slowing_radius = 220")),
        ("in/bo/cheat.toml", task.replace("max_force = 150", "max_force = 5000")),
        ("in/cy.txt", "Sorry".to_owned()),
    ]
}

#[test]
fn a_folder_is_marked_and_a_row_opens_as_it_was_run() {
    let sandbox = Sandbox::new();
    for (name, text) in hand_ins() {
        sandbox.write(name, &text);
    }
    let mut window = sandbox.open("task-park");
    window.choose_from_lessons("Mark hand-ins…");
    window.click("Choose hand-ins");
    window.confirm(&sandbox.path("in"));
    assert_eq!(window.marks(), [2, 1, 0]);

    window.wait(2);
    window.click("row al.toml");
    assert_eq!(window.held(), Some(2));
    window.click("Row after");
    assert_eq!((window.held(), window.world().scene.groups[0].max_force), (Some(1), 150.0));
    window.click("All marks");
    window.click("Save the marks");
    window.confirm(&sandbox.path("marks.csv"));
    let table = sandbox.read("marks.csv");
    assert!(table.starts_with('\u{feff}') && table.contains(",car.max_force: 150 → 5000\n"), "{table}");

    window.click("row al.toml");
    window.click("All marks");
    window.click("Choose hand-ins");
    window.confirm(&sandbox.path("in/bo"));
    assert_eq!(window.marks(), [1]);
    assert_eq!(window.state().marked_row(), None);
    assert_eq!(window.held(), Some(1), "the task is back on the stage");
}

#[test]
fn a_browser_marks_what_is_uploaded_while_the_table_is_open() {
    let mut window = Headless::in_browser(FakePage::default(), None);
    window.choose_from_lessons("task-park");
    window.choose_from_lessons("Mark hand-ins…");
    let files = hand_ins().map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    window.act(Action::Browser(BrowserAction::Upload(files.into())));
    assert_eq!(window.marks(), [2, 1, 0]);
}

#[test]
fn neither_a_stray_digit_nor_a_script_that_does_not_run_loses_a_students_work() {
    let mut window = Headless::open("task-script");
    window.write("2");
    assert!(window.state().is_held_to_a_task());
    window.click("script docking");
    window.type_script("fn steer(me, world) { oops ( }");
    window.click("Hand in");
    assert!(window.notice().starts_with("Not saved"), "{}", window.notice());
}

#[test]
fn a_change_can_be_undone_after_a_restart() {
    let mut window = Headless::open("seek");
    let mass = window.state().scene().groups[0].mass;
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.write("r");
    window.ctrl(Key::Z);
    window.ctrl(Key::Z);
    assert_eq!(window.state().scene().groups[0].mass, mass);
}
