//! Making a lesson with nothing but the window.

use std::sync::Arc;

use egui::{Event, Key};

use super::driver::{HALF_A_SECOND, Sandbox};
use crate::app::action::{Action, LessonAction};
use crate::app::headless::Headless;
use crate::files::document::{Content, Document};
use crate::params::Value;
use crate::scene::address::Part;
use crate::teaching::lesson::{Ask, Lesson};

const BY_HAND: &str = "# Week 3
[[page]]
title = 'One' # keep me
scene = 'arrive'
view = { sliders = ['car.mass'], teaches = ['arrive'] }
compare = { 'car.arrive.slowing_radius' = 50 }
[[page.claim]]
measure = 'speed'
group = 'car'
min = 0
control = { 'car.arrive.weight' = 0 }
[[page]]
title = 'Two'
";

impl Headless {
    pub fn choose_from_lessons(&mut self, entry: &str) {
        self.show_bars();
        self.click("Lessons");
        self.click(entry);
    }

    /// Replaces what a field holds, and leaves it.
    pub fn fill(&mut self, field: &str, text: &str) {
        self.click(field);
        self.ctrl(Key::A);
        self.send(Event::Paste(text.to_owned()));
        self.press(if field.ends_with(":value") { Key::Enter } else { Key::Escape });
    }

    /// In the file dialog.
    pub fn confirm(&mut self, path: &std::path::Path) {
        self.send(Event::Paste(path.display().to_string()));
        self.click("Confirm");
    }

    fn headings(&self) -> Vec<&str> {
        self.state().lesson.as_ref().unwrap().pages().iter().map(|page| page.heading()).collect()
    }
}

fn lesson_in(sandbox: &Sandbox, name: &str) -> Arc<Lesson> {
    let Content::Lesson(lesson) = Document::open(&sandbox.path(name)).unwrap().content else {
        panic!("no lesson")
    };
    lesson
}

#[test]
fn a_page_has_the_scene_its_changes_the_framing_and_the_comparison() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("arrive");
    window.write(" ");
    window.place_rock(400.0, 200.0);
    window.press(Key::ArrowRight);
    window.write("cz");
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.choose_from_lessons("Add this view as a page");
    window.click("Ask for a choice");
    window.fill("page heading", "Which stops first?");
    window.fill("choice field 1", "The light one");
    window.fill("choice field 2", "The heavy one");
    window.click("right 1");
    window.click("No question");
    window.click("Ask for a choice");
    window.fill("page answer", "F = m a");
    window.ctrl(Key::S);
    window.confirm(&sandbox.path("mine.toml"));

    let lesson = lesson_in(&sandbox, "mine.toml");
    let page = &lesson.pages[0];
    assert_eq!((page.ask, page.heading(), page.correct), (Ask::Choice, "Which stops first?", 1));
    assert_eq!(page.choices, ["The light one", "The heavy one"]);
    assert_eq!(page.answer, "F = m a");
    assert_eq!((page.prepared.obstacles.len(), page.prepared.groups[0].mass), (1, 1.0));
    assert_eq!(page.compare, [("car.mass".to_owned(), Value::Number(3.0))]);
    // One press of Z shows two thirds of the 1080 × 720 world, round the selected vehicle.
    assert_eq!(page.prepared.view.frame.unwrap().size(), glam::vec2(720.0, 480.0));
    assert!(page.prepared.view.follow);
}

#[test]
fn pages_are_added_moved_and_removed_and_undo_takes_each_back() {
    let mut window = Headless::open("seek");
    window.choose_from_lessons("Add this view as a page");
    window.write("2");
    window.click("Add the view");
    window.click("Add a page");
    window.click("Add a page of words");
    assert_eq!(window.headings(), ["Seek", "Flee", "A new page"]);
    window.write("j");
    window.click("up page 3");
    window.click("remove page 1");
    assert_eq!(window.headings(), ["A new page", "Flee"]);
    window.press(Key::Escape);
    window.press(Key::Escape);
    window.ctrl(Key::Z);
    window.click("Undo in the lesson");
    assert_eq!(window.headings(), ["Seek", "Flee", "A new page"]);
}

#[test]
fn a_change_on_the_stage_stays_in_its_page_unless_it_becomes_a_new_one() {
    let mut window = Headless::open("seek");
    window.choose_from_lessons("Add this view as a page");
    window.set(Part::Group(0), "mass", Value::Number(2.0));
    window.click("Add as a new page");
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.click("Page before");
    assert!(!window.state().has_stage_left_its_page());
    let pages = window.state().lesson.as_ref().unwrap().pages();
    assert_eq!(pages.iter().map(|page| page.prepared.groups[0].mass).collect::<Vec<_>>(), [1.0, 3.0]);
}

#[test]
fn leafing_through_a_lesson_in_the_editor_changes_nothing() {
    let mut window = Headless::open("when-steering-fails");
    window.choose_from_lessons("Edit this lesson");
    for _ in 0..window.headings().len() {
        window.write(" ");
        window.click("Page after");
    }
    assert!(window.state().draft().unwrap().is_saved());
}

#[test]
fn a_rename_reaches_the_page_s_claims_sliders_and_comparison() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("week.toml", BY_HAND));
    window.choose_from_lessons("Edit this lesson");
    window.write("e");
    window.fill("car.name:value", "bus");
    window.click("unfold arrive");
    window.fill("bus.arrive.name:value", "park");
    window.ctrl(Key::S);

    let page = lesson_in(&sandbox, "week.toml").pages[0].clone();
    assert_eq!(page.sliders, ["bus.mass"]);
    assert_eq!(page.compare, [("bus.park.slowing_radius".to_owned(), Value::Number(50.0))]);
    assert_eq!(page.claims[0].group.0, "bus");
    assert!(page.claims[0].judge(&page.prepared).is_ok());
    assert!(sandbox.read("week.toml").contains("# Week 3"));
    assert!(sandbox.read("week.toml").contains("'One' # keep me"));
    assert!(sandbox.offered().is_empty());
}

#[test]
fn an_unsaved_lesson_outlives_a_crash_and_another_lesson() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("seek");
    window.choose_from_lessons("Add this view as a page");
    window.fill("page heading", "Mine");
    window.choose_from_lessons("physics-of-a-chase");
    window.choose_from_lessons("draft lesson");
    assert_eq!(window.headings(), ["Mine"]);
    window.kill();
    assert_eq!(sandbox.recover("lesson").headings(), ["Mine"]);
}

#[test]
fn a_file_that_changes_outside_wins_and_the_draft_is_kept() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("week.toml", BY_HAND));
    window.choose_from_lessons("Edit this lesson");
    window.fill("page heading", "From the window");
    sandbox.write("week.toml", &BY_HAND.replace("One", "From outside"));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.headings()[0], "From outside");
    window.choose_from_lessons("draft week");
    assert_eq!(window.headings()[0], "From the window");
    window.ctrl(Key::S);
    assert!(window.state().file_dialog.is_some() && sandbox.read("week.toml").contains("From outside"));
}

#[test]
fn half_a_formula_stays_in_its_field_and_out_of_the_page() {
    let mut window = Headless::open("seek");
    window.choose_from_lessons("Add this view as a page");
    for typed in ["v", r"v\frac{a"] {
        window.act(Action::Lesson(LessonAction::Type("formula", typed.to_owned())));
    }
    let lesson = window.state().lesson.as_ref().unwrap();
    assert_eq!(
        (&*lesson.page().formula, &*lesson.refused_typing("formula").unwrap().text),
        ("v", r"v\frac{a")
    );
}

#[test]
fn an_area_is_drawn_reshaped_and_erased_and_stays_in_the_world() {
    let mut window = Headless::open("sandbox");
    window.write(" e");
    window.click("Exit area");
    window.drag(&[[700.0, 100.0], [800.0, 200.0], [1150.0, 250.0]]);
    let exit = |window: &Headless| {
        window.state().scene().groups[0].exit.map(|exit| [exit.min, exit.max].map(|corner| corner.to_array()))
    };
    assert_eq!(exit(&window), Some([[700.0, 100.0], [1080.0, 250.0]]));
    window.click("Move");
    window.drag(&[[700.0, 250.0], [650.0, 280.0], [600.0, 300.0]]);
    assert_eq!(exit(&window), Some([[600.0, 100.0], [1080.0, 300.0]]));
    assert!(window.texts_of_next_frame().contains(&"600, 300".to_owned()));
    window.click("Erase");
    window.drag(&[[900.0, 200.0]]);
    assert_eq!(exit(&window), None);
}

#[test]
fn a_whole_flock_is_one_entry_and_one_undo() {
    let mut window = Headless::open("sandbox");
    let before = window.state().scene().clone();
    window.write(" e");
    window.click("Add behaviour");
    window.click("add whole_flock");
    assert_eq!((window.world().bodies().count(), window.world().scene.links().count()), (40, 4));
    window.ctrl(Key::Z);
    assert!(*window.state().scene() == before);
}
