//! One vehicle and its target.

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

/// The defaults.
const WORLD: Vec2 = vec2(1280.0, 720.0);
const TOP_SPEED: f32 = 200.0;
const RADIUS: f32 = 10.0;
const PANIC_RADIUS: f32 = 200.0;
/// V² / 2a.
const STOPPING_DISTANCE: f32 = 66.7;
const PREDICTIONS: [&str; 3] = ["estimate", "fixed", "intercept"];

family!(seek_touches_a_still_target, quick 200, long 2000);
family!(arrive_stops_on_its_target, quick 200, long 2000);
family!(pursue_catches_a_slower_quarry, quick 200, long 2000);
family!(a_pursuer_goes_the_short_way_across_a_wrapping_edge, quick 100, long 1000);
family!(flee_and_evade_get_away_from_a_slower_threat, quick 200, long 2000);
family!(wanderers_keep_moving_and_favour_no_direction, quick 10, long 1000);
family!(match_velocity_takes_on_its_target_s_velocity, quick 100, long 1000);

fn any_velocity(draw: &mut Draw, top_speed: f32) -> Vec2 {
    let speed = draw.between(0.0, top_speed);
    let slant = draw.direction();
    draw.pick(&[slant, slant, Vec2::X, -Vec2::Y]) * draw.pick(&[0.0, speed, speed, top_speed])
}

/// Near the point or far from it, and often exactly in line with an axis.
fn somewhere_round(draw: &mut Draw, point: Vec2) -> Vec2 {
    let slant = draw.direction();
    let furthest = draw.pick(&[100.0, 700.0]);
    point + draw.pick(&[slant, slant, Vec2::X, Vec2::Y]) * draw.between(0.0, furthest)
}

/// A vehicle with this link, and then one called `other` that coasts unless it has a `chain`.
fn pair(edges: &str, vehicle: &str, link: &str, other: &str, chain: &str) -> Trial {
    Trial::of(format!(
        "[world]
        edges = '{edges}'
        [[group]]
        vehicles = [{vehicle}]
        behaviour = [{{ target = 'other', {link} }}]
        [[group]]
        name = 'other'
        max_speed = 150
        vehicles = [{other}]
        behaviour = [{chain}]"
    ))
}

/// The distance between the two after each step, the short way round if the world wraps.
fn gaps(trial: &mut Trial, edges: &str, seconds: u64) -> Vec<f32> {
    let track = track(&mut trial.run, (seconds * STEPS_A_SECOND) as usize);
    let gap = |both: &Vec<Vec2>| {
        let offset = (both[1] - both[0]).abs();
        if edges == "wrap" { offset.min(WORLD - offset).length() } else { offset.length() }
    };
    track.iter().map(gap).collect()
}

fn least(numbers: &[f32]) -> f32 {
    numbers.iter().copied().fold(f32::MAX, f32::min)
}

fn seek_touches_a_still_target(draw: &mut Draw) -> Outcome {
    let target = draw.point(Vec2::ZERO, WORLD);
    let vehicle = start(somewhere_round(draw, target), any_velocity(draw, TOP_SPEED));
    let mut trial = pair("open", &vehicle, "kind = 'seek'", &start(target, Vec2::ZERO), "");
    let gap = least(&gaps(&mut trial, "open", 10));
    trial.require(gap <= RADIUS, format!("it comes no nearer than {gap}"))
}

fn arrive_stops_on_its_target(draw: &mut Draw) -> Outcome {
    let edges = draw.pick(&["wrap", "bounce", "open"]);
    let profile = draw.pick(&["ramp", "braking"]);
    let inset = Vec2::splat(RADIUS);
    let target = draw.point(inset, WORLD - inset);
    let position = somewhere_round(draw, target).clamp(inset, WORLD - inset);
    let mut trial = Trial::of(format!(
        "[world]
        edges = '{edges}'
        [target]
        position = {target}
        [[group]]
        vehicles = [{start}]
        behaviour = [{{ kind = 'arrive', profile = '{profile}' }}]",
        start = start(position, any_velocity(draw, TOP_SPEED)),
    ));
    trial.play(20);
    let gap = positions(&trial.run)[0].distance(target);
    let speed = velocities(&trial.run)[0].length();
    trial.require(gap < 1.0 && speed < 1.0, format!("{profile}, {edges}: {gap} away at {speed}"))
}

fn pursue_catches_a_slower_quarry(draw: &mut Draw) -> Outcome {
    let edges = draw.pick(&["wrap", "bounce", "open"]);
    let prediction = draw.pick(&PREDICTIONS);
    let quarry = draw.point(Vec2::ZERO, WORLD);
    let vehicle = start(somewhere_round(draw, quarry).rem_euclid(WORLD), any_velocity(draw, TOP_SPEED));
    // A fixed prediction aims ahead of a quarry that is within reach, so it is sure only of a still one.
    let moves = prediction != "fixed";
    let velocity = if moves { any_velocity(draw, 150.0) } else { Vec2::ZERO };
    let chain = if moves { draw.pick(&["", "{ kind = 'wander' }"]) } else { "" };
    let link = format!("kind = 'pursue', prediction = '{prediction}'");
    let mut trial = pair(edges, &vehicle, &link, &start(quarry, velocity), chain);
    let gap = least(&gaps(&mut trial, edges, 40));
    trial.require(gap <= 2.0 * RADIUS, format!("{prediction}, {edges}: no nearer than {gap}"))
}

fn a_pursuer_goes_the_short_way_across_a_wrapping_edge(draw: &mut Draw) -> Outcome {
    let prediction = draw.pick(&PREDICTIONS);
    let on_the_seam = draw.point(Vec2::ZERO, WORLD) * draw.pick(&[Vec2::X, Vec2::Y, Vec2::ZERO]);
    let half_way = draw.direction() * draw.between(20.0, 150.0);
    let vehicle = start((on_the_seam - half_way).rem_euclid(WORLD), Vec2::ZERO);
    let quarry = start((on_the_seam + half_way).rem_euclid(WORLD), Vec2::ZERO);
    let link = format!("kind = 'pursue', prediction = '{prediction}'");
    let mut trial = pair("wrap", &vehicle, &link, &quarry, "");
    // 300 px at the most, which takes under 2 s from rest.
    let gap = least(&gaps(&mut trial, "wrap", 2));
    trial.require(gap <= RADIUS, format!("{prediction}: no nearer than {gap}"))
}

fn flee_and_evade_get_away_from_a_slower_threat(draw: &mut Draw) -> Outcome {
    let edges = draw.pick(&["wrap", "open"]);
    let prediction = draw.pick(&["none", "estimate", "intercept"]);
    let link = match prediction {
        "none" => "kind = 'flee'".to_owned(),
        _ => format!("kind = 'evade', prediction = '{prediction}'"),
    };
    let position = draw.point(Vec2::ZERO, WORLD);
    let slant = draw.direction();
    let bearing = draw.pick(&[slant, Vec2::X]);
    // It starts at rest or slowly, and with room to get up to speed: nothing could save one that did not.
    let threat = position + bearing * draw.between(STOPPING_DISTANCE + 4.0 * RADIUS, 300.0);
    let any = any_velocity(draw, 150.0);
    let threat = start(threat.rem_euclid(WORLD), draw.pick(&[any, bearing * -150.0]));
    let chain = draw.pick(&["", "{ kind = 'seek', target = 'vehicles' }"]);
    let mut trial = pair(edges, &start(position, any_velocity(draw, 30.0)), &link, &threat, chain);
    let gaps = gaps(&mut trial, edges, 10);
    let gap = least(&gaps);
    trial.require(gap > 2.0 * RADIUS, format!("{link}, {edges}: it comes within {gap}"))?;
    trial.require(gaps.iter().any(|&gap| gap > 0.95 * PANIC_RADIUS), format!("{link}: it never gets clear"))
}

fn wanderers_keep_moving_and_favour_no_direction(draw: &mut Draw) -> Outcome {
    const COUNT: usize = 100;
    let vehicle = start(WORLD / 2.0, any_velocity(draw, TOP_SPEED));
    let mut trial = Trial::of(format!(
        "[world]
        seed = {seed}
        [[group]]
        vehicles = [{vehicles}]
        behaviour = [{{ kind = 'wander' }}]",
        seed = draw.seed,
        vehicles = vec![vehicle; COUNT].join(", "),
    ));
    trial.play(20);
    let before = velocities(&trial.run);
    trial.play(1);
    let after = velocities(&trial.run);

    let slowest = after.iter().map(|velocity| velocity.length()).fold(f32::MAX, f32::min);
    trial.require(slowest > TOP_SPEED / 2.0, format!("one has slowed to {slowest}"))?;
    // By chance alone, each of these is exceeded in fewer than 1 of 1,000 worlds.
    let drift = after.iter().map(|velocity| velocity.normalize()).sum::<Vec2>().length() / COUNT as f32;
    trial.require(drift < 0.28, format!("their mean heading has a length of {drift}"))?;
    let turning_right =
        before.iter().zip(&after).filter(|(before, after)| before.perp_dot(**after) > 0.0).count();
    trial.require(turning_right.abs_diff(COUNT / 2) < 18, format!("{turning_right} turn right"))
}

fn match_velocity_takes_on_its_target_s_velocity(draw: &mut Draw) -> Outcome {
    let velocity = any_velocity(draw, 150.0);
    let vehicle = start(draw.point(Vec2::ZERO, WORLD), any_velocity(draw, TOP_SPEED));
    let model = start(draw.point(Vec2::ZERO, WORLD), velocity);
    let mut trial = pair(draw.pick(&["wrap", "open"]), &vehicle, "kind = 'match_velocity'", &model, "");
    trial.play(3);
    let difference = velocities(&trial.run)[0].distance(velocity);
    trial.require(difference < 1.0, format!("they differ by {difference}"))
}
