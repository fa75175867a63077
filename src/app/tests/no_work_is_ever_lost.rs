//! After any sequence of editing, typing, rewinding, undoing, restoring, switching, saving, opening a
//! second window and being killed, the latest work is in its file or in a recovery copy.
//!
//! Each piece of work carries a *mark*: a number that stands nowhere else, as a rock's position or in a
//! script's comment. The test looks for the marks in the bytes on the disk. Only the user can let one
//! go, by undoing it, or by discarding the copy that a dead window left.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use glam::Vec2;

use super::driver::{HALF_A_SECOND, Sandbox};
use crate::app::action::{Action, FileDialogAction, RecoveryAction, ScriptAction, Shortcut, UiNote};
use crate::app::headless::Headless;
use crate::app::state::file_dialog::Purpose;
use crate::app::state::sliders::Parameter;
use crate::files::writers::scene_writer;
use crate::math::random::{Rng, Seed};
use crate::params::{ParamType, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;

const FIRST_MARK: u32 = 9_870_000;
const SCRIPT: &str = "fn steer(me, world) { vec(1, 0) }\n";
const SCENE: &str = "[[group]]\nname = 'car'\n\n[[group.behaviour]]\nkind = 'script'\nfile = 'mine.rhai'\n\n[[group.behaviour]]\nkind = 'seek'\n";
const LESSON: &str =
    "[[page]]\nscene = 'exercise-pursuit'\n[[page]]\nscene = 'seek'\ncompare = { 'car.mass' = 2 }\n";
/// Typed before a mark. The second does not compile, and the third fails as it runs.
const TYPING: [&str; 3] = [SCRIPT, "fn steer(me, world) { vec(\n", "fn steer(me, world) { 42 }\n"];

type Marks = BTreeSet<u32>;

struct User {
    sandbox: Sandbox,
    window: Headless,
    rng: Rng,
    next_mark: u32,
    /// The marks that must be on the disk.
    owed: Marks,
    /// Those that were made in this window, or recovered into it.
    live: Marks,
    files: Vec<String>,
    /// What has been done, for when the test fails.
    diary: Vec<&'static str>,
}

type Deed = (&'static str, fn(&mut User));

/// What is listed twice is done twice as often.
const DEEDS: &[Deed] = &[
    ("place a rock", User::place_rock),
    ("place a rock", User::place_rock),
    ("place a rock", User::place_rock),
    ("move a slider", User::move_slider),
    ("type", User::type_script),
    ("type", User::type_script),
    ("apply", User::apply_script),
    ("apply", User::apply_script),
    ("move a link", |user| user.act(Action::Change(Change::MoveLink { group: 0, from: 0, to: 1 }))),
    ("rename the group", User::rename_group),
    ("rewind", User::rewind),
    ("rewind", User::rewind),
    ("play", |user| user.press(Shortcut::Pause)),
    ("go live", |user| user.press(Shortcut::GoLive)),
    ("compare", |user| user.press(Shortcut::Compare)),
    ("undo", User::undo),
    ("undo", User::undo),
    ("redo", User::redo),
    ("restart", |user| user.press(Shortcut::Restart)),
    ("restore", |user| user.press(Shortcut::Restore)),
    ("open a bundled scene", User::open_bundled),
    ("open a file", User::open_file),
    ("open a file", User::open_file),
    ("turn a page", User::turn_page),
    ("save", User::save),
    ("save", User::save),
    ("save as", User::save_as),
    ("edit the file outside", User::edit_outside),
    ("edit the script outside", User::edit_script_outside),
    ("discard in a second window", User::discard_in_second_window),
    ("recover", User::recover),
    ("be killed", User::be_killed),
    ("quit", User::quit),
    ("look at the disk", User::wait_and_check),
];

impl User {
    fn new(seed: u64) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("mine.rhai", SCRIPT);
        sandbox.write("lesson.toml", LESSON);
        let window = sandbox.open(sandbox.write("scene.toml", SCENE));
        let files = vec!["scene.toml".to_owned(), "lesson.toml".to_owned()];
        let rng = Seed(seed).rng();
        Self {
            sandbox,
            window,
            rng,
            next_mark: FIRST_MARK,
            owed: Marks::new(),
            live: Marks::new(),
            files,
            diary: Vec::new(),
        }
    }

    fn do_something(&mut self) {
        let (name, deed) = self.rng.pick(DEEDS);
        self.diary.push(name);
        deed(self);
        // With no frame in between, the next deed comes before the engine has answered this one.
        self.window.wait(self.rng.pick(&[0, 0, 1, 5]));
    }

    fn act(&mut self, action: Action) {
        self.window.app.apply(Action::Note(UiNote::NewGesture));
        self.window.app.apply(action);
    }

    fn press(&mut self, shortcut: Shortcut) {
        self.act(Action::Shortcut(shortcut));
    }

    fn new_mark(&mut self) -> u32 {
        self.next_mark += 1;
        self.next_mark
    }

    fn owe(&mut self, marks: impl IntoIterator<Item = u32>) {
        for mark in marks {
            self.owed.insert(mark);
            self.live.insert(mark);
        }
    }

    /// In the scene at the end of the engine's own timeline.
    fn latest_marks(&mut self) -> Marks {
        self.window.wait_for_engine();
        marks_in(&scene_writer::to_toml(&self.window.state().frame.latest_scene))
    }

    fn place_rock(&mut self) {
        let mark = self.new_mark();
        // A comparison refuses a rock while recorded changes lie ahead, and says so.
        let may_be_refused =
            self.window.state().frame.is_comparing() || !self.window.app.engine().is_caught_up();
        self.act(Action::Change(Change::add(
            Part::Obstacle(0),
            [("position", Vec2::new(mark as f32, 0.0).to_value())],
        )));
        let is_refused = may_be_refused
            && !self.latest_marks().contains(&mark)
            && self.window.notice().contains("lies ahead");
        if !is_refused {
            self.owe([mark]);
        }
    }

    fn move_slider(&mut self) {
        let mass = self.rng.pick(&[1.0, 2.0, 3.0]);
        self.act(Action::Set(Parameter::new(Part::Group(0), "mass"), Value::Number(mass)));
    }

    fn rename_group(&mut self) {
        let name = self.rng.pick(&["car", "bus"]);
        self.act(Action::Set(Parameter::new(Part::Group(0), "name"), Value::Text(name.into())));
    }

    /// Writes new code, and keeps the comments that the editor showed.
    fn type_script(&mut self) {
        self.window.wait_for_engine();
        let state = self.window.state();
        let Some(link) = state.scene().links().find(|link| link.script().is_some()).map(|link| link.id)
        else {
            return;
        };
        let mut marks = marks_in(state.documents.open().script_text(link.into()).unwrap());
        let mark = self.new_mark();
        marks.insert(mark);
        let text = format!("{}// {marks:?}\n", self.rng.pick(&TYPING));
        self.act(Action::Script(ScriptAction::Open(link.into())));
        self.act(Action::Script(ScriptAction::Type(link.into(), text)));
        self.owe([mark]);
    }

    fn apply_script(&mut self) {
        self.act(Action::Script(ScriptAction::Apply));
    }

    fn rewind(&mut self) {
        let step = self.rng.between(0.0, self.window.world().step as f32);
        self.act(Action::Seek(step as u64));
    }

    fn undo(&mut self) {
        let before = self.latest_marks();
        self.press(Shortcut::Undo);
        let after = self.latest_marks();
        self.owed.retain(|mark| after.contains(mark) || !before.contains(mark));
    }

    fn redo(&mut self) {
        let before = self.latest_marks();
        self.press(Shortcut::Redo);
        let after = self.latest_marks();
        self.owe(&after - &before);
    }

    fn open_bundled(&mut self) {
        let name = self.rng.pick(&["seek", "exercise-pursuit"]);
        self.act(Action::OpenBundled(name));
    }

    fn turn_page(&mut self) {
        if self.window.state().lesson.is_some() {
            let shortcut = self.rng.pick(&[Shortcut::PageOn, Shortcut::PageBack]);
            self.press(shortcut);
        }
    }

    fn use_dialog(&mut self, purpose: Purpose, name: &str) {
        self.act(Action::FileDialog(FileDialogAction::Begin(purpose)));
        self.act(Action::FileDialog(FileDialogAction::SetName(
            self.sandbox.path(name).display().to_string(),
        )));
        self.act(Action::FileDialog(FileDialogAction::Confirm));
        self.act(Action::FileDialog(FileDialogAction::Cancel));
    }

    fn open_file(&mut self) {
        let name = self.rng.pick(&self.files);
        self.use_dialog(Purpose::Open, &name);
    }

    fn save(&mut self) {
        self.press(Shortcut::Save);
        self.act(Action::FileDialog(FileDialogAction::Cancel));
    }

    fn save_as(&mut self) {
        let name = format!("saved {}.toml", self.files.len());
        self.use_dialog(Purpose::SaveScene, &name);
        let saved = marks_in(&scene_writer::to_toml(&self.sandbox.scene(&name)));
        // A script that fails in its first step gives way to its last good text.
        assert!(saved.is_superset(&self.latest_marks()), "{:?}", self.diary);
        self.files.push(name);
    }

    fn edit_outside(&mut self) {
        let mark = self.new_mark();
        let text = self.sandbox.read("scene.toml");
        self.sandbox.write("scene.toml", &format!("{text}\n[[obstacle]]\nposition = [{mark}, 0]\n"));
        self.owed.insert(mark);
    }

    fn edit_script_outside(&mut self) {
        let mark = self.new_mark();
        let text = self.sandbox.read("mine.rhai");
        self.sandbox.write("mine.rhai", &format!("{text}// {mark}\n"));
        self.owed.insert(mark);
    }

    fn discard_in_second_window(&mut self) {
        let mut second = self.sandbox.open("flee");
        if !second.state().offered_copies.is_empty() {
            second.click("Discard");
            self.owed = &self.owed & &self.live;
        }
    }

    fn recover(&mut self) {
        self.act(Action::Recovery(RecoveryAction::ShowList));
        let copies = self.window.state().listed_copies.clone();
        if !copies.is_empty() {
            let copy = self.rng.pick(&copies);
            self.owe(marks_in(&fs::read_to_string(&copy.path).unwrap()));
            self.act(Action::Recovery(RecoveryAction::Open(copy)));
            assert!(self.window.state().documents.open().own_file().is_none(), "{}", self.window.notice());
        }
    }

    fn be_killed(&mut self) {
        self.wait_and_check();
        self.start_again();
    }

    fn quit(&mut self) {
        self.act(Action::Close);
        assert!(self.window.app.has_closed());
        self.check();
        self.start_again();
    }

    fn start_again(&mut self) {
        self.window = self.sandbox.open("exercise-pursuit");
        self.live.clear();
    }

    fn wait_and_check(&mut self) {
        self.window.wait(HALF_A_SECOND / 2);
        self.check();
    }

    fn check(&self) {
        let lost = &self.owed - &marks_under(&self.sandbox.path(""));
        assert!(lost.is_empty(), "{lost:?} lost after {:?}", self.diary);
    }
}

fn marks_in(text: &str) -> Marks {
    let numbers =
        text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    numbers.filter(|number| (FIRST_MARK..FIRST_MARK + 10_000).contains(number)).collect()
}

/// The copies that are only tuning do not count, since nobody is offered them.
fn marks_under(path: &Path) -> Marks {
    if path.is_file() {
        return marks_in(&fs::read_to_string(path).unwrap());
    }
    let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|entry| !entry.ends_with("home/tuned")).flat_map(|entry| marks_under(&entry)).collect()
}

fn try_seeds(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        println!("seed {seed}");
        let mut user = User::new(seed);
        // A window too small to draw in does all the rest, many times faster.
        for _ in 0..60 {
            user.window.size = egui::Vec2::splat(1.0);
            user.do_something();
        }
        user.wait_and_check();
    }
}

#[test]
fn whatever_the_user_does_the_latest_work_is_in_its_file_or_in_a_recovery_copy() {
    try_seeds(0..150);
}

#[test]
#[ignore = "takes minutes"]
fn nor_is_any_lost_in_two_thousand_more_sequences() {
    try_seeds(150..2150);
}
