//! The bars come onto a slide when the pointer goes to the screen's edge, and go when it is back.

use egui::{Context, Id, Rect};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::screen;

/// In points.
const EDGE: f32 = 4.0;
/// The pointer must stay at the edge for this many seconds, so that passing over it does nothing.
const STAY: f64 = 0.25;

#[derive(Clone, Copy, Default)]
enum Visit {
    #[default]
    Away,
    Since(f64),
    /// It has brought the bars once, so that H can put them away while the pointer is still there.
    Spent,
}

pub fn watch(ctx: &Context, state: &State, slide: Rect) -> Option<Action> {
    // A finger has ☰, and comes to the edge only by accident.
    if screen::is_touch(ctx) {
        return None;
    }
    let at = ctx.pointer_hover_pos()?;
    let is_at_the_edge = !ctx.screen_rect().shrink(EDGE).contains(at);
    let has_stayed = note_visit(ctx, is_at_the_edge, state.now);
    if ctx.input(|input| input.pointer.any_down()) || ctx.memory(|memory| memory.any_popup_open()) {
        return None;
    }
    if state.panels.is_on(Switch::Peeking) {
        let is_busy = state.tools.is_editing() || state.file_dialog.is_some() || state.keys_are_text();
        return (slide.contains(at) && !is_at_the_edge && !is_busy).then_some(Action::Peek(false));
    }
    // A volunteer who flees into a corner is not asking for the menus.
    let is_fleeing = state.presenting()?.page().mouse && !state.playback.is_paused();
    (has_stayed && !is_fleeing && state.panels.is_on(Switch::HidePanels)).then_some(Action::Peek(true))
}

/// Whether the pointer has just now stayed long enough.
fn note_visit(ctx: &Context, is_at_the_edge: bool, now: f64) -> bool {
    ctx.data_mut(|data| {
        let visit: &mut Visit = data.get_temp_mut_or_default(Id::NULL);
        let has_stayed = is_at_the_edge && matches!(*visit, Visit::Since(since) if now - since >= STAY);
        *visit = match *visit {
            _ if !is_at_the_edge => Visit::Away,
            _ if has_stayed => Visit::Spent,
            Visit::Away => Visit::Since(now),
            unchanged @ (Visit::Since(_) | Visit::Spent) => unchanged,
        };
        has_stayed
    })
}
