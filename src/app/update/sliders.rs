//! Moving the chosen slider from the keyboard.

use super::edit;
use super::services::Services;
use crate::app::state::State;
use crate::app::state::slider_scale::{Direction, SliderScale};
use crate::params::{Kind, Spec, Value};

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
