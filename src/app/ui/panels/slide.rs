//! A lesson's page as a slide: the heading and the choices above the stage, the words and controls below.
//!
//! Every band is as tall before the reveal as after it, so that the stage does not move.

mod buttons;
mod choices;
mod controls;
mod edge;
pub mod editing_bar;
mod editor;
mod heading;
mod illustration;
mod notes;
pub mod page_settings;
mod room;
mod sliders;
mod words;

use egui::Context;

use self::room::Room;
use super::messages::Places;
use crate::app::action::{Action, LessonAction, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{colour_in, panel_frame, theme};
use crate::app::ui::widgets::buttons::{lit_button, shortcut_button};
use crate::picture::primitives::theme::ColourRole;

/// Takes its bands, and leaves the stage's room. A page with no scene takes that too. Gives the places that
/// it has for messages.
pub fn show(ctx: &Context, state: &State, actions: &mut Vec<Action>) -> Option<Places> {
    let lesson = state.lesson.as_ref()?;
    if lesson.is_on_detour() {
        if !state.panels.is_on(Switch::HidePanels) {
            way_back(ctx, lesson, actions);
        }
        return None;
    }
    if lesson.is_editing() {
        editing_bar::show(ctx, state, lesson, actions);
        let foot = (!state.has_stage()).then(|| empty_foot(ctx));
        editor::show(ctx, lesson, actions);
        return foot;
    }
    actions.extend(edge::watch(ctx, state, ctx.available_rect()));
    // At a fractional scale, the bands do not quite meet.
    let backdrop = ctx.layer_painter(egui::LayerId::background());
    backdrop.rect_filled(ctx.available_rect(), 0.0, colour_in(theme(ctx), ColourRole::CARD));
    if state.panels.is_on(Switch::Notes) {
        notes::show(ctx, lesson, actions);
    }
    let room = Room::of(ctx);
    let top_line = heading::show(ctx, room, lesson, actions);
    let foot = controls::show(ctx, room, state, lesson, actions);
    if lesson.page().has_scene() {
        words::show_by_the_stage(ctx, room, lesson);
        room.indent_the_stage(ctx);
        illustration::show_by_the_stage(ctx, room, lesson.page());
    } else {
        words::show_in_place_of_the_stage(ctx, room, lesson);
    }
    Some(Places {
        line: foot.hint.unwrap_or(top_line),
        band: foot.band,
        has_slider_in_band: foot.hint.is_none(),
    })
}

/// With no stage, messages have no band of that to borrow.
fn empty_foot(ctx: &Context) -> Places {
    const HEIGHT: f32 = 44.0;
    let panel = egui::TopBottomPanel::bottom("empty foot").exact_height(HEIGHT).show_separator_line(false);
    let band = panel.frame(panel_frame(ctx, 12, 4)).show(ctx, |ui| ui.max_rect()).inner;
    Places { line: band, band, has_slider_in_band: false }
}

fn way_back(ctx: &Context, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    egui::TopBottomPanel::top("way back").frame(panel_frame(ctx, 18, 8)).show(ctx, |ui| {
        let from_the_right = egui::Layout::right_to_left(egui::Align::Min).with_main_wrap(true);
        ui.with_layout(from_the_right, |ui| {
            if lit_button(ui, "Leave", "Leave the lesson", false).clicked() {
                actions.push(Action::LeaveLesson);
            }
            let back = format!("Back to page {}", lesson.index() + 1);
            shortcut_button(ui, back, Shortcut::PageOn, false, actions);
            if lesson.is_editing() && lit_button(ui, "Add the view", editing_bar::ADD_VIEW, true).clicked() {
                actions.push(Action::Lesson(LessonAction::AddView));
            }
        });
    });
}
