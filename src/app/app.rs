//! One frame of the window, in order: input, update, engine, draw.

use super::action::Action;
use super::engine::protocol::Frame;
use super::platform::keyboard::Keyboard;
use super::state::{Closing, State};
use super::update::{self, Loaded, Services};
use super::{report, ui};
use crate::files::overrides::Overrides;

pub struct App {
    state: State,
    services: Services,
    keyboard: Box<dyn Keyboard>,
}

impl App {
    pub fn new(
        mut services: Services,
        keyboard: Box<dyn Keyboard>,
        empty_frame: Frame,
        first: Loaded,
        overrides: Overrides,
    ) -> Self {
        let mut state = State::new(empty_frame);
        update::start(&mut state, &mut services, first, overrides);
        Self { state, services, keyboard }
    }

    pub fn frame(&mut self, ctx: &egui::Context) {
        // Input: the keys, and the pointer on the stage.
        ctx.input_mut(|input| self.keyboard.read_into(input, self.state.is_typing));
        let input = ui::read_input(ctx, &self.state);

        // Update.
        update::begin_frame(&mut self.state, &mut self.services);
        self.apply_all(input.actions);

        // Engine. It runs before anything is drawn, so that the stage and the panels show the same step.
        update::run_engine(&mut self.state, &mut self.services);

        // Draw. What was clicked or dragged in a panel comes back as actions, for the next frame to show.
        let actions = ui::draw(ctx, &self.state);
        self.apply_all(actions);
        self.apply_all(input.after_typing);
        update::end_frame(&mut self.state, &mut self.services);
    }

    /// In place of a frame, while none is drawn.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn tend(&mut self) {
        update::tend(&mut self.state, &mut self.services);
    }

    pub fn apply(&mut self, action: Action) {
        update::apply(&mut self.state, &mut self.services, action);
    }

    fn apply_all(&mut self, actions: Vec<Action>) {
        for action in actions {
            self.apply(action);
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// An export that is under way is finished first, unless it is cancelled.
    pub fn has_closed(&self) -> bool {
        self.state.closing == Closing::Yes && self.state.export.is_none()
    }

    pub fn report(&self, ctx: &egui::Context) -> serde_json::Value {
        report::describe(ctx, &self.state, self.services.engine.is_caught_up())
    }

    #[cfg(test)]
    pub fn engine(&mut self) -> &mut super::engine::client::Engine {
        &mut self.services.engine
    }
}
