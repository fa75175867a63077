//! What keeps frames coming, or makes them begin again.

use super::services::Services;
use crate::app::state::State;

/// The words that can change with no input and no frame from the engine.
#[cfg(not(target_arch = "wasm32"))]
#[derive(PartialEq)]
pub struct Messages {
    notice: Option<String>,
    load_error: Option<String>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Messages {
    pub fn of(state: &State) -> Self {
        Self {
            notice: state.notices.current().map(|notice| notice.text.clone()),
            load_error: state.upkeep.load_error().map(ToString::to_string),
        }
    }
}

pub fn disturb(state: &mut State) {
    state.last_disturbed = state.now;
}

pub fn disturb_if_working(state: &mut State, services: &Services) {
    if services.engine.is_busy() || !services.engine.is_caught_up() || state.has_work_under_way() {
        disturb(state);
    }
}
