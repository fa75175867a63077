//! The panel in which a script is written.

use egui::style::ScrollAnimation;
use egui::{Context, Ui};

use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::ui::screen::{self, Form};
use crate::app::ui::style::{SMALL_SIZE, colour, muted, panel_frame, warning};
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right, section};
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::group::LinkId;
use crate::text::printable;

/// Of the room that it shares with the stage.
const SHARE: f32 = 0.52;
/// In points.
const WIDEST: f32 = 560.0;
const CONSOLE_HEIGHT: f32 = 112.0;
/// Of a low panel.
const CONSOLE_SHARE: f32 = 0.3;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(link) = state.script_on_show() else { return Vec::new() };
    let mut typing = Vec::new();
    let mut buttons = Vec::new();
    beside_the_stage(ctx, "script", WIDEST, |ui| {
        ui.horizontal(|ui| from_right(ui, |ui| heading(ui, state, link, &mut buttons)));
        let height = CONSOLE_HEIGHT.min(ui.available_height() * CONSOLE_SHARE);
        let foot = egui::TopBottomPanel::bottom("console").exact_height(height).frame(panel_frame(ctx, 0, 6));
        foot.show_inside(ui, |ui| console(ui, state));
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| text_field(ui, state, link, &mut typing));
    });
    // A button acts on the text with this frame's letters in it.
    typing.extend(buttons);
    typing
}

/// A panel for an editor: to the left of the stage, or on an upright screen below it.
pub fn beside_the_stage(ctx: &Context, name: &str, widest: f32, contents: impl FnOnce(&mut Ui)) {
    let room = ctx.available_rect().size();
    let frame = panel_frame(ctx, 10, 8);
    if Form::of(ctx).has_panel_below() {
        let panel = egui::TopBottomPanel::bottom(format!("{name} below")).exact_height(room.y * SHARE);
        panel.frame(frame).show(ctx, contents);
    } else {
        let panel = egui::SidePanel::left(name.to_owned()).exact_width((room.x * SHARE).min(widest));
        panel.resizable(false).frame(frame).show(ctx, contents);
    }
}

fn heading(ui: &mut Ui, state: &State, link: LinkId, actions: &mut Vec<Action>) {
    if lit_button(ui, "Close script", "Close", false).clicked() {
        actions.push(Action::Script(ScriptAction::Close));
    }
    let document = state.documents.open();
    let has_file = document.script_files().contains_key(&link);
    let tooltip =
        if has_file { "Run this text, and save it to its file  (Ctrl+S)" } else { "Run this text  (Ctrl+S)" };
    if lit_button(ui, "Apply", "Apply", true).help_on_hold(tooltip).clicked() {
        actions.push(Action::Script(ScriptAction::Apply));
    }
    if document.unapplied_drafts().contains_key(&link) {
        ui.label(muted(ui, "not running"));
    }
    if let Some(part) = state.scene().part_of_link(link) {
        from_left(ui, |ui| section(ui, &printable(&state.scene().name_of(part))));
    }
}

fn console(ui: &mut Ui, state: &State) {
    if let Some(error) = state.script_editor.error() {
        ui.label(warning(ui, printable(error)));
    }
    let lines: Vec<String> = state.script_editor.console().iter().map(|line| printable(line)).collect();
    let text =
        if lines.is_empty() { "What the script prints appears here.".to_owned() } else { lines.join("\n") };
    egui::ScrollArea::vertical().stick_to_bottom(true).min_scrolled_height(0.0).auto_shrink(false).show(
        ui,
        |ui| {
            ui.label(muted(ui, text).monospace());
        },
    );
}

fn text_field(ui: &mut Ui, state: &State, link: LinkId, actions: &mut Vec<Action>) {
    let document = state.documents.open();
    let Some(mut text) = document.script_text(link).map(str::to_owned) else { return };
    let shown = egui::TextEdit::multiline(&mut text)
        // The field has an undo of its own, which must never bring in another script's text.
        .id(egui::Id::new(("script", document.origin(), document.name(), link)))
        .code_editor()
        .desired_width(f32::INFINITY)
        .desired_rows(22)
        .margin(egui::Margin { left: 32, right: 4, top: 4, bottom: 4 })
        .show(ui);
    rects::name(ui, "script text", shown.response.rect.intersect(ui.clip_rect()));
    // A finger has no wheel, so its drag scrolls.
    if screen::is_touch(ui.ctx()) && shown.response.dragged() {
        ui.scroll_with_delta_animation(shown.response.drag_delta(), ScrollAnimation::none());
    }

    // A wrapped line has several rows, and is numbered on its first.
    let lines = shown.galley.rows.split_inclusive(|row| row.ends_with_newline);
    for (index, rows) in lines.enumerate() {
        let corner = shown.galley_pos + egui::vec2(-8.0, rows[0].rect.top());
        let font = egui::FontId::monospace(SMALL_SIZE);
        ui.painter().text(corner, egui::Align2::RIGHT_TOP, index + 1, font, colour(ui, ColourRole::MUTED));
    }
    if shown.response.changed() {
        actions.push(Action::Script(ScriptAction::Type(link, text)));
    }
}
