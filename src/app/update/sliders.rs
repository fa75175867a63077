//! Working the sliders from the keyboard: nudging the chosen one, and typing a value.

use super::edit;
use super::services::Services;
use crate::app::action::EntryAction;
use crate::app::state::State;
use crate::app::state::sliders::{ValueEntry, typed_as};
use crate::error::Error;
use crate::params::slider_scale::{Direction, SliderScale};
use crate::params::{Kind, Spec, Value};

pub fn apply(state: &mut State, services: &mut Services, action: EntryAction) {
    match action {
        EntryAction::Begin(parameter, text) => {
            accept_or_report(state, services);
            state.sliders.begin_entry(parameter, text);
        }
        EntryAction::Continue(parameter, text) => state.sliders.continue_entry(parameter, text),
        EntryAction::Accept(parameter) => {
            // A click on another value may have begun the next entry already, and that one stays.
            if state.sliders.is_entering(&parameter) {
                accept_or_report(state, services);
            }
        }
        EntryAction::Cancel => {
            state.sliders.take_entry();
        }
    }
}

pub fn accept_or_report(state: &mut State, services: &mut Services) {
    let outcome = accept_entry(state, services);
    state.notices.report(outcome);
}

/// Sets the value that is being typed, if one is. Saving and closing do this first, since it is on show.
pub fn accept_entry(state: &mut State, services: &mut Services) -> Result<(), Error> {
    let Some(ValueEntry { parameter, text, .. }) = state.sliders.take_entry() else { return Ok(()) };
    let Some((spec, _)) = parameter.look_up(state.scene()) else { return Ok(()) };
    edit::try_set(state, services, parameter.part, &parameter.key, typed_as(&text, &spec))
}

pub fn nudge(state: &mut State, services: &mut Services, direction: Direction) {
    state.sliders.choose_one_if_none_is();
    let Some(parameter) = state.sliders.chosen().cloned() else { return };
    let Some((spec, value)) = parameter.look_up(state.scene()) else { return };
    edit::set(state, services, parameter.part, &parameter.key, nudged(&spec, value, direction));
}

fn nudged(spec: &Spec, value: Value, direction: Direction) -> Value {
    match (value, spec.kind) {
        (Value::Number(number), _) => Value::Number(match SliderScale::of(spec) {
            Some(scale) => scale.nudged(number, direction),
            None => (number + direction.sign()).max(0.0),
        }),
        (Value::Switch(_), _) => Value::Switch(direction == Direction::Up),
        (Value::Text(word), Kind::Choice(words)) => match words.iter().position(|other| *other == word) {
            Some(index) => Value::Text(words[direction.step_round(index, words.len())].to_owned()),
            None => Value::Text(word),
        },
        (other @ (Value::Text(_) | Value::List(_)), _) => other,
    }
}
