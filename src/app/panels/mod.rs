//! The panels round the stage, one file each, and which of them are open.

mod bars;
mod chain;
pub mod chooser;
mod controls;
mod inspector;
mod lesson_card;
mod menus;
mod overlays;
mod plots;
mod script_editor;
mod side;
mod transport;

use std::collections::HashMap;
use std::fmt::Display;

use super::App;
use super::actions::Action;
use super::keys::binding;
use crate::files::origin::Origin;
use crate::picture::primitives::theme::{ColourRole, Theme};
use crate::scene::address::Part;

pub struct Notice {
    pub text: String,
    is_error: bool,
    since: f64,
}

#[derive(Default)]
pub struct Panels {
    pub hidden: bool,
    pub full_screen: bool,
    pub inspector: bool,
    pub plot: bool,
    pub editing: bool,
    pub notes: bool,
    pub keys: bool,
    pub readout: bool,
    /// Whether a comparison is a ghost on one stage.
    pub overlay: bool,
    pub keep_ghost: bool,
    pub chooser: Option<chooser::Chooser>,
    /// Enter was pressed for the chooser, outside its name field.
    pub enter_pressed: bool,
    pub script: Option<script_editor::Editor>,
    /// Script typing that was closed without being applied, by scene and link.
    drafts: HashMap<(Origin, String), String>,
    /// A behaviour's name and source.
    pub source: Option<(&'static str, &'static str)>,
    pub notice: Option<Notice>,
    pub script_mistake: Option<String>,
    pub console: Vec<String>,
    pub last_key: Option<(String, f64)>,
    /// The group on show, if it is not the selected vehicle's.
    pub group: Option<usize>,
    /// The link whose line the pointer is on.
    pub highlight: Option<crate::picture::context::Highlight>,
    pub stage: Option<egui::Rect>,
    pub worn: Option<Theme>,
    /// The last step that a gesture has asked for.
    sought: Option<(crate::history::log::Gesture, u64)>,
    all_settings: bool,
    unfolded: Vec<Part>,
    controls: controls::Controls,
}

impl Panels {
    /// Closes whatever refers to parts of the scene that was open.
    pub fn forget_scene(&mut self) {
        (self.group, self.script, self.script_mistake, self.editing) = (None, None, None, false);
        self.unfolded.clear();
        self.controls = controls::Controls::default();
    }

    pub fn wants_keyboard(&self) -> bool {
        self.controls.is_typing() || self.chooser.as_ref().is_some_and(|chooser| chooser.age < 3)
    }
}

impl App {
    pub(super) fn show_panels(&mut self, ctx: &egui::Context) {
        self.panels.highlight = None;
        self.panels.controls.begin_frame();
        if self.panels.hidden {
            self.presenter_sliders(ctx);
        } else {
            self.top_bar(ctx);
            self.transport(ctx);
            self.side_panel(ctx);
            self.script_editor(ctx);
        }
        self.lesson_card(ctx);
        self.bars(ctx);
        self.large_plot(ctx);
        self.panels.controls.end_frame();
    }

    pub(super) fn tell(&mut self, text: impl Display) {
        self.panels.notice = Some(Notice { text: text.to_string(), is_error: false, since: self.now });
    }

    pub(super) fn complain(&mut self, text: impl Display) {
        self.panels.notice = Some(Notice { text: text.to_string(), is_error: true, since: self.now });
    }

    fn panel_frame(&self, x: i8, y: i8) -> egui::Frame {
        egui::Frame::NONE.fill(self.colour(ColourRole::CARD)).inner_margin(egui::Margin::symmetric(x, y))
    }

    /// A button that stays lit while `on`. Its name is how tests find it.
    fn button(
        &mut self,
        ui: &mut egui::Ui,
        name: impl ToString,
        text: impl Into<egui::WidgetText>,
        on: bool,
    ) -> egui::Response {
        let response = ui.add(egui::Button::new(text).selected(on));
        self.spots.note(name, response.rect);
        response
    }

    /// A word to click, with no frame until it is `on`.
    fn link(&mut self, ui: &mut egui::Ui, name: impl ToString, text: &str, on: bool) -> egui::Response {
        let text = if on {
            super::style::bold(text, 13.0).color(self.colour(ColourRole::ACCENT))
        } else {
            self.muted(text)
        };
        let response =
            ui.add(egui::Button::new(text).frame(false)).on_hover_cursor(egui::CursorIcon::PointingHand);
        self.spots.note(name, response.rect);
        response
    }

    /// Gives a widget its action's tooltip and key, and performs the action on a click.
    fn bind(&mut self, response: egui::Response, action: Action) {
        let tip =
            binding(action).map(|it| format!("{}  ({})", it.does, it.presses[0].name())).unwrap_or_default();
        if response.clicked() {
            self.perform(action, &response.ctx);
        }
        response.on_hover_text(tip);
    }

    fn action_button(
        &mut self,
        ui: &mut egui::Ui,
        text: impl Into<egui::WidgetText>,
        action: Action,
        on: bool,
    ) {
        let response = self.button(ui, format_args!("{action:?}"), text, on);
        self.bind(response, action);
    }
}

/// Lays widgets out from the right-hand end of a row.
fn from_right(ui: &mut egui::Ui, add: impl FnOnce(&mut egui::Ui)) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add);
}

/// Lays widgets out from the left again, in what [`from_right`] has left over.
fn from_left(ui: &mut egui::Ui, add: impl FnOnce(&mut egui::Ui)) {
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), add);
}
