//! Worlds with an exact symmetry, which rounding does not always break.

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

family!(with_a_least_speed_and_its_wish_exactly_behind_it_turns_round, quick 200, long 5000);

fn with_a_least_speed_and_its_wish_exactly_behind_it_turns_round(draw: &mut Draw) -> Outcome {
    let slant = draw.direction();
    let along_an_axis = draw.pick(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]);
    let kind = draw.pick(&["seek", "arrive", "pursue", "flee", "evade", "contain", "follow_flow"]);
    let heading = match kind {
        "contain" | "follow_flow" => along_an_axis,
        _ => draw.pick(&[along_an_axis, slant, vec2(0.6, 0.8)]),
    };
    let position = vec2(640.0, 360.0);
    let distance = draw.between(160.0, 400.0).round();
    let (target, keys) = match kind {
        "flee" | "evade" => (position + heading * (distance + 500.0), ", panic_radius = 2000"),
        _ => (position - heading * distance, ""),
    };
    let min_speed = draw.between(20.0, 200.0).round();
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {target}
        [[field]]
        kind = 'uniform'
        angle = {wind}
        [[group]]
        min_speed = {min_speed}
        vehicles = [{start}]
        behaviour = [{{ kind = '{kind}'{keys} }}]",
        wind = (-heading).to_angle().to_degrees().round(),
        start = start(position, heading * draw.between(min_speed, 200.0).round()),
    ));

    // Contain is content to turn along the edge, and so may come round only at the next one.
    let seconds = if kind == "contain" { 90.0 } else { 10.0 };
    while velocities(&trial.run)[0].dot(heading) >= 0.0 {
        trial.run.step(1).unwrap();
        trial.require(trial.run.time() < seconds, format!("{kind} flies on"))?;
    }
    Ok(())
}
