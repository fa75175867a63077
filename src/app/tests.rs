//! The app driven through its own input handling, without a display.

mod files;
mod monkey;
mod teaching;

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::Vec2;

use super::headless::Headless;
use super::painter::pos;
use super::settings::Home;
use crate::files::document::Document;
use crate::sim::world::World;

impl Headless {
    fn open(name: impl AsRef<Path>, home: Option<&Path>) -> Self {
        let mut window =
            Self::new(Document::open(name.as_ref()).unwrap(), home.map(|home| Home(home.into())));
        window.app.spots.wanted = true;
        window.wait(4);
        window
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn send(&mut self, event: Event) {
        self.frame(vec![event]);
        self.wait(2);
    }

    fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.send(Event::Text(letter.into())));
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.send(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
    }

    fn spot(&self, name: &str) -> Pos2 {
        self.app
            .spots
            .rects
            .get(name)
            .unwrap_or_else(|| panic!("no {name} among {:?}", self.app.spots.rects.keys()))
            .center()
    }

    fn on_stage(&self, x: f32, y: f32) -> Pos2 {
        pos(self.app.spots.projection.unwrap().to_picture(Vec2::new(x, y)))
    }

    /// Presses at the first place, moves through the rest, and lets go.
    fn stroke(&mut self, places: &[Pos2]) {
        self.send(Event::PointerMoved(places[0]));
        self.send(button(places[0], true));
        places[1..].iter().for_each(|&place| self.send(Event::PointerMoved(place)));
        self.send(button(places[places.len() - 1], false));
    }

    fn click(&mut self, name: &str) {
        self.stroke(&[self.spot(name)]);
    }

    fn drag(&mut self, points: &[[f32; 2]]) {
        self.stroke(&points.iter().map(|&[x, y]| self.on_stage(x, y)).collect::<Vec<_>>());
    }

    fn hover(&mut self, x: f32, y: f32) {
        self.send(Event::PointerMoved(self.on_stage(x, y)));
    }

    fn world(&self) -> &World {
        &self.app.engine.frame.main.world
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}
