//! The window. Only `window.rs` knows macroquad; the rest is egui, and also runs without a display.
//!
//! Widgets never write to the world. They send commands to the [`Engine`], which owns the run on a
//! thread of its own, and they draw the last frame that it finished.

mod actions;
mod clock;
mod desk;
mod engine;
mod export;
mod grip;
mod headless;
mod keys;
mod painter;
mod panels;
mod presenter;
mod report;
mod settings;
mod stage;
mod style;
mod tools;
mod window;
mod worker;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::error::Error;
pub use headless::frame_cost;
pub use window::open;

use crate::app::settings::{Home, Settings};
use crate::files::document::Document;
use crate::history::log::Gesture;
use crate::picture::primitives::camera::Camera;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::view::View;
use engine::Engine;
use worker::{Command, Watch};

struct App {
    engine: Engine,
    /// The scene with every change made so far, which the engine may not have caught up with.
    scene: Arc<Scene>,
    view: View,
    camera: Camera,
    clock: clock::Clock,
    grip: grip::TargetGrip,
    desk: desk::Desk,
    lesson: Option<presenter::Presenter>,
    hand: tools::Hand,
    panels: panels::Panels,
    export: Option<export::Job>,
    settings: Settings,
    /// Every press of a key or button begins a new one.
    gesture: Gesture,
    typing: bool,
    painter: painter::Painter,
    spots: report::Spots,
    /// egui's clock, in seconds.
    now: f64,
}

impl App {
    fn new(document: Document, home: Option<Home>) -> Self {
        let settings = home.as_ref().map_or(Ok(Settings::default()), Home::settings);
        let mut app = Self {
            engine: Engine::start(),
            scene: Arc::default(),
            view: View::default(),
            camera: Camera::default(),
            clock: clock::Clock::default(),
            grip: grip::TargetGrip::default(),
            desk: desk::Desk::new(home, settings.as_ref().ok()),
            lesson: None,
            hand: tools::Hand::default(),
            panels: panels::Panels::default(),
            export: None,
            settings: settings.clone().unwrap_or_default(),
            gesture: Gesture::FIRST,
            typing: false,
            painter: painter::Painter::default(),
            spots: report::Spots::default(),
            now: 0.0,
        };
        app.open(document);
        if let Err(error) = settings {
            app.complain(error);
        }
        app
    }

    fn frame(&mut self, ctx: &egui::Context) {
        let (now, pressed) = ctx.input(|input| (input.time, input.pointer.any_pressed()));
        self.clock.pass(if self.now == 0.0 { 0.0 } else { now - self.now });
        self.now = now;
        if pressed {
            self.gesture = self.gesture.next();
        }
        self.spots.clear();
        if !self.dress(ctx) {
            // There is no room to draw, but an export must still finish, and work be kept.
            self.tend_desk();
            self.tend_export();
            return self.run_engine();
        }
        self.take_keys(ctx);
        self.tend_desk();
        self.tend_export();

        self.show_panels(ctx);
        egui::CentralPanel::default().frame(egui::Frame::NONE).show(ctx, |ui| self.show_stage(ui));
        self.show_overlays(ctx);

        // Tab would otherwise hand the keyboard to some widget, and the next key would go to it.
        self.typing = ctx.output(|output| output.ime.is_some());
        if !self.typing && !self.panels.wants_keyboard() {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
    }

    /// Hands the engine its commands and the steps that are due, and takes in what it has finished.
    fn run_engine(&mut self) {
        let watch = Watch {
            selected: self.view.select,
            measure: self.view.plot,
            trail_time: self.view.trail_time,
            whole_curve: self.panels.plot,
        };
        let (clock, dt) = (&mut self.clock, self.scene.dt());
        for news in self.engine.exchange(watch, || clock.take_steps(dt)) {
            self.clock.account(news.simulated);
            if news.cue_came {
                self.clock.paused = true;
                self.note_cue();
            }
            self.panels.console.extend(news.printed);
            self.panels.console.drain(..self.panels.console.len().saturating_sub(100));
            for mistake in news.mistakes {
                self.panels.script_mistake = Some(mistake.clone());
                self.complain(mistake);
            }
            if self.engine.is_caught_up() {
                let frame = &self.engine.frame;
                self.scene = frame.main.world.scene.clone();
                if frame.main.world.step >= frame.end {
                    self.desk.newest = self.scene.clone();
                }
            }
        }
    }

    /// Makes a change, or says why it cannot be made.
    fn change(&mut self, change: Change) {
        if let Err(fault) = self.try_change(change) {
            self.complain(fault);
        }
    }

    fn try_change(&mut self, change: Change) -> Result<(), Error> {
        self.scene = Arc::new(self.scene.changed(&change)?);
        self.desk.newest = self.scene.clone();
        self.engine.send(Command::Change(change, self.gesture));
        Ok(())
    }

    /// The group whose sliders are on show: the selected vehicle's, unless another was chosen.
    fn group(&self) -> usize {
        let last = self.scene.groups.len().saturating_sub(1);
        self.panels
            .group
            .or(self.scene.find(self.view.select).map(|(group, _)| group))
            .unwrap_or(last)
            .min(last)
    }

    fn select(&mut self, id: usize) {
        (self.view.select, self.panels.group) = (id, None);
    }
}
