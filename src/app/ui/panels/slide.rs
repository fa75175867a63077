//! A lesson's page as a slide: the heading and the choices above the stage, the words and controls below.
//!
//! Every band is as tall before the reveal as after it, so that the stage does not move.

mod buttons;
mod choices;
mod controls;
mod edge;
mod heading;
mod illustration;
mod notes;
mod room;
mod sliders;
mod words;

use egui::Context;

use self::room::Room;
use super::messages::Places;
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{colour_in, panel_frame, theme};
use crate::app::ui::widgets::buttons::{lit_button, shortcut_button};
use crate::app::ui::widgets::labels::from_right;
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
    Some(Places { line: foot.hint.unwrap_or(top_line), band: foot.band })
}

fn way_back(ctx: &Context, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    egui::TopBottomPanel::top("way back").frame(panel_frame(ctx, 18, 8)).show(ctx, |ui| {
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                if lit_button(ui, "Leave", "Leave the lesson", false).clicked() {
                    actions.push(Action::LeaveLesson);
                }
                shortcut_button(
                    ui,
                    format!("Back to page {}", lesson.index() + 1),
                    Shortcut::PageOn,
                    false,
                    actions,
                );
            })
        });
    });
}
