//! Whose working the side panel shows, and which part of it.

use crate::app::state::State;
use crate::app::state::commentary::{Commentary, Subject};
use crate::app::state::panels::Switch;
use crate::picture::request::Highlight;

/// After the engine's turn, so that the commentary is about the frame that is drawn next.
pub fn update_commentary(state: &mut State) {
    let earlier = state.commentary.take();
    let snapshot = state.inspected();
    let Some(breakdown) = &snapshot.selected else { return };
    let world = &snapshot.world;
    let subject = Subject::of(breakdown, world, state.inspected_side());

    let commentary = match earlier {
        Some(mut earlier) if earlier.leads_up_to(&subject, world) && !state.playback.is_paused() => {
            earlier.follow(breakdown, world, state.now);
            earlier
        }
        Some(_) | None => Commentary::new(subject, breakdown, world, state.now),
    };
    state.commentary = Some(commentary);
    // The next comparison begins with B, which the sliders change.
    if !state.frame.is_comparing() {
        state.panels.forget_side();
    }
}

/// Opens the working at the largest force, or closes it.
pub fn toggle_working(state: &mut State) {
    state.panels.toggle(Switch::Inspector);
    state.panels.choose_working(None);
}

pub fn unfold_working(state: &mut State, force: Highlight) {
    state.panels.set(Switch::Inspector, true);
    state.panels.choose_working(Some(force));
}
