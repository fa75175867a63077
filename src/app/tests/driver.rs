//! Keys, clicks and questions for a [`Headless`] window.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::Vec2;

use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::platform::browser::{Browser, Page};
use crate::app::platform::desktop::config_dir::ConfigDir;
use crate::app::platform::desktop::disk::Disk;
use crate::app::platform::storage::UserData;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::sliders::Parameter;
use crate::app::ui::widgets::painter::to_pos;
use crate::app::ui::widgets::rects;
use crate::app::update::load;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::sim::world::World;

/// Enough frames for the window to look at its files, and to write its copies.
pub const HALF_A_SECOND: usize = 40;

/// A folder of the user's, with the app's own folder inside it.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What a new start of the program would find in that file.
    pub fn scene(&self, name: &str) -> Scene {
        Scene::clone(&Document::open(&self.path(name)).unwrap().playable(1).unwrap().scene)
    }

    /// A bundled name, or a whole path.
    pub fn open(&self, name: impl AsRef<Path>) -> Headless {
        self.open_with(name, Overrides::default())
    }

    pub fn open_with(&self, name: impl AsRef<Path>, overrides: Overrides) -> Headless {
        Headless::start(name.as_ref(), overrides, Some(Box::new(ConfigDir::at(self.path("home")))))
    }

    /// The names that a new window offers.
    pub fn offered(&self) -> Vec<String> {
        self.open("flee").state().offered_copies.iter().map(|copy| copy.name.clone()).collect()
    }

    /// A new window, after a click on its offer of that name.
    pub fn recover(&self, name: &str) -> Headless {
        let mut window = self.open("flee");
        window.click(&format!("recover {name}"));
        window
    }
}

impl Headless {
    /// With nowhere to keep settings or copies.
    pub fn open(name: impl AsRef<Path>) -> Self {
        Self::start(name.as_ref(), Overrides::default(), None)
    }

    pub fn in_browser(page: impl Page + 'static, user_data: Option<Box<dyn UserData>>) -> Self {
        let first = load(&Disk, &Origin::Bundled("seek"), &Overrides::default()).unwrap();
        Self::on_platform(first, Overrides::default(), user_data, Some(Browser::new(Box::new(page))))
            .settled()
    }

    fn start(name: &Path, overrides: Overrides, user_data: Option<Box<dyn UserData>>) -> Self {
        let first = load(&Disk, &Origin::of(name).unwrap(), &overrides).unwrap();
        Self::new(first, overrides, user_data).settled()
    }

    fn settled(mut self) -> Self {
        rects::keep(&self.ctx);
        self.wait(4);
        self
    }

    /// The window has no chance to tidy up, but has been left alone for a moment.
    pub fn kill(mut self) {
        self.wait(HALF_A_SECOND);
    }

    /// As by its close button, with no frame since the last input.
    pub fn quit(mut self) {
        self.app.apply(Action::Close);
        assert!(self.app.has_closed());
    }

    pub fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.frame(Vec::new());
        }
    }

    pub fn wait_for_engine(&mut self) {
        while !self.app.engine().is_caught_up() {
            self.wait(1);
        }
    }

    pub fn send(&mut self, event: Event) {
        self.frame(vec![event]);
        self.wait(2);
    }

    pub fn write(&mut self, text: &str) {
        for letter in text.chars() {
            self.send(Event::Text(letter.into()));
        }
    }

    pub fn press(&mut self, key: Key) {
        self.send(key_event(key, Modifiers::NONE));
    }

    pub fn shift(&mut self, key: Key) {
        self.send(key_event(key, Modifiers::SHIFT));
    }

    pub fn ctrl(&mut self, key: Key) {
        self.send(key_event(key, Modifiers::COMMAND));
    }

    pub fn act(&mut self, action: Action) {
        self.app.apply(action);
        self.wait(2);
    }

    pub fn set(&mut self, part: Part, key: &str, value: Value) {
        self.act(Action::Set(Parameter::new(part, key), value));
    }

    pub fn place_of(&self, name: &str) -> Pos2 {
        let rects = rects::of_last_frame(&self.ctx).by_name;
        rects.get(name).unwrap_or_else(|| panic!("no {name} among {:?}", rects.keys())).center()
    }

    pub fn on_stage(&self, [x, y]: [f32; 2]) -> Pos2 {
        to_pos(rects::of_last_frame(&self.ctx).stage_projection.unwrap().to_picture(Vec2::new(x, y)))
    }

    /// Presses at the first place, moves through the rest, and lets go.
    fn stroke(&mut self, places: &[Pos2]) {
        self.send(Event::PointerMoved(places[0]));
        self.send(button_event(places[0], true));
        for &place in &places[1..] {
            self.send(Event::PointerMoved(place));
        }
        self.send(button_event(places[places.len() - 1], false));
    }

    pub fn click(&mut self, name: &str) {
        self.stroke(&[self.place_of(name)]);
    }

    /// A finger comes from nowhere, and leaves as it lets go.
    pub fn swipe(&mut self, places: &[Pos2]) {
        self.stroke(places);
        self.send(Event::PointerMoved(Pos2::new(-10_000.0, -10_000.0)));
    }

    pub fn tap(&mut self, name: &str) {
        self.swipe(&[self.place_of(name)]);
    }

    /// Taps a list's sign until the widget is clear of it.
    pub fn scroll_to(&mut self, list: &str, name: &str) {
        let sign = format!("{list} ▾");
        while self.spot(&sign).is_some_and(|sign| self.place_of(name).y >= sign.top()) {
            self.tap(&sign);
        }
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.size = egui::vec2(width, height);
        self.wait(4);
    }

    pub fn spot(&self, name: &str) -> Option<egui::Rect> {
        rects::of_last_frame(&self.ctx).by_name.get(name).copied()
    }

    /// Through points of the world.
    pub fn drag(&mut self, points: &[[f32; 2]]) {
        let places: Vec<Pos2> = points.iter().map(|&point| self.on_stage(point)).collect();
        self.stroke(&places);
    }

    pub fn hover(&mut self, x: f32, y: f32) {
        self.send(Event::PointerMoved(self.on_stage([x, y])));
    }

    /// With the editing tools, which are put away again.
    pub fn place_rock(&mut self, x: f32, y: f32) {
        self.write("e");
        self.click("Rock");
        self.drag(&[[x, y]]);
        self.write("e");
    }

    /// Replaces the text in the open script editor, which keeps the keyboard.
    pub fn type_script(&mut self, text: &str) {
        self.click("script text");
        self.ctrl(Key::A);
        self.send(Event::Paste(text.to_owned()));
    }

    /// A slide has none until they are asked for.
    pub fn show_bars(&mut self) {
        if self.state().panels.is_on(Switch::HidePanels) {
            self.act(Action::Toggle(Switch::HidePanels));
        }
    }

    /// Goes through an entry of the File menu, and waits for any export.
    pub fn choose_file(&mut self, entry: &str, path: &Path) {
        self.show_bars();
        self.click("File");
        self.click(entry);
        self.send(Event::Paste(path.display().to_string()));
        self.click("Confirm");
        while self.state().export.is_some() {
            self.wait(1);
        }
    }

    pub fn texts_of_next_frame(&mut self) -> Vec<String> {
        let mut texts = Vec::new();
        for clipped in self.run(Vec::new()).shapes {
            if let egui::Shape::Text(text) = clipped.shape {
                texts.push(text.galley.text().to_owned());
            }
        }
        texts
    }

    pub fn state(&self) -> &State {
        self.app.state()
    }

    pub fn world(&self) -> &World {
        self.state().world()
    }

    pub fn rock_count(&self) -> usize {
        self.world().scene.obstacles.len()
    }

    /// On the selected vehicle.
    pub fn force(&self) -> Vec2 {
        self.state().frame.main.selected.as_ref().unwrap().force
    }

    pub fn notice(&self) -> &str {
        self.state().notices.current().map_or("", |notice| &notice.text)
    }

    /// What the script editor shows.
    pub fn script_text(&self) -> &str {
        let script = self.state().script_on_show().expect("the editor is open");
        self.state().documents.open().script_text(script).unwrap()
    }
}

pub fn key_event(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

pub fn button_event(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}
