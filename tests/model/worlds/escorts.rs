//! Vehicles whose place is fixed by others. The judge works each place out for itself.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

/// The defaults.
const WORLD: Vec2 = vec2(1280.0, 720.0);
const TOUCHING: f32 = 20.0;
const SPACING: f32 = 50.0;
const DISTANCE_BEHIND: f32 = 70.0;

family!(followers_gather_behind_their_leader_and_never_touch_it, quick 100, long 1000);
family!(a_formation_takes_its_shape_round_its_leader, quick 100, long 1000);
family!(a_guard_gets_between_two_and_stays_there, quick 100, long 1000);

/// The short way round, if the world wraps.
fn offset(from: Vec2, to: Vec2, edges: &str) -> Vec2 {
    let offset = to - from;
    if edges == "wrap" { offset - (offset / WORLD).round() * WORLD } else { offset }
}

fn inside(point: Vec2, edges: &str) -> Vec2 {
    if edges == "wrap" { point.rem_euclid(WORLD) } else { point }
}

/// A leader that stands or coasts, and then its escort, which starts anywhere that is not on top of it.
fn escort(draw: &mut Draw, edges: &str, count: usize, chain: &str) -> Trial {
    let leader = draw.point(Vec2::ZERO, WORLD);
    let slant = draw.direction();
    let heading = draw.pick(&[slant, slant, Vec2::X]);
    let speed = draw.between(10.0, 140.0);
    let mut starts = Vec::new();
    for _ in 0..count {
        let any_bearing = draw.direction();
        let bearing = draw.pick(&[any_bearing, any_bearing, any_bearing, heading]);
        let position = inside(leader + bearing * draw.between(120.0, 350.0), edges);
        starts.push(start(position, draw.direction() * draw.pick(&[0.0, 80.0])));
    }
    Trial::of(format!(
        "[world]
        edges = '{edges}'
        [[group]]
        name = 'leader'
        vehicles = [{leader}]
        [[group]]
        vehicles = [{vehicles}]
        behaviour = [{chain}]",
        leader = start(leader, heading * draw.pick(&[0.0, speed, speed, speed])),
        vehicles = starts.join(", "),
    ))
}

/// Where each of the escort is: x ahead of the leader, and y to its right.
fn stations(trial: &Trial, edges: &str) -> Vec<Vec2> {
    let all = positions(&trial.run);
    let heading = Vec2::from(trial.run.vehicles()[0].heading);
    let offsets = all[1..].iter().map(|&position| offset(all[0], position, edges));
    offsets.map(|offset| vec2(offset.dot(heading), offset.dot(heading.perp()))).collect()
}

fn never_touches_the_leader(trial: &mut Trial, edges: &str, seconds: u64) -> Outcome {
    let mut gap = f32::MAX;
    for _ in 0..seconds * STEPS_A_SECOND {
        trial.run.step(1).unwrap();
        gap = stations(trial, edges).iter().map(|station| station.length()).fold(gap, f32::min);
    }
    trial.require(gap >= TOUCHING, format!("one comes within {gap} of the leader"))
}

fn followers_gather_behind_their_leader_and_never_touch_it(draw: &mut Draw) -> Outcome {
    let edges = draw.pick(&["wrap", "open"]);
    let count = draw.whole(1, 8);
    let chain = "{ kind = 'follow_leader', target = 'leader' }, { kind = 'separation' }";
    let mut trial = escort(draw, edges, count, chain);
    never_touches_the_leader(&mut trial, edges, 20)?;
    for station in stations(&trial, edges) {
        let off = station.distance(vec2(-DISTANCE_BEHIND, 0.0));
        trial.require(off < if count == 1 { 1.0 } else { SPACING }, format!("one is at {station:.0}"))?;
    }
    Ok(())
}

fn slot(shape: &str, place: usize, count: usize) -> Vec2 {
    let reach = SPACING * (place / 2 + 1) as f32;
    let side = [1.0, -1.0][place % 2];
    match shape {
        "line" => vec2(0.0, side) * reach,
        "v" => vec2(-0.8, 0.6 * side) * reach,
        _ => Vec2::from_angle(TAU * place as f32 / count as f32) * SPACING * (count as f32 / TAU).max(1.0),
    }
}

fn a_formation_takes_its_shape_round_its_leader(draw: &mut Draw) -> Outcome {
    let edges = draw.pick(&["wrap", "open"]);
    let shape = draw.pick(&["line", "v", "ring"]);
    let count = draw.whole(1, 10);
    let chain = format!("{{ kind = 'formation', target = 'leader', shape = '{shape}' }}");
    let mut trial = escort(draw, edges, count, &chain);
    never_touches_the_leader(&mut trial, edges, 25)?;
    for (place, station) in stations(&trial, edges).into_iter().enumerate() {
        let slot = slot(shape, place, count);
        trial.require(station.distance(slot) < 1.0, format!("{shape}: at {station:.0}, not {slot:.0}"))?;
    }
    Ok(())
}

fn a_guard_gets_between_two_and_stays_there(draw: &mut Draw) -> Outcome {
    let edges = draw.pick(&["wrap", "open"]);
    let one = draw.point(Vec2::ZERO, WORLD);
    let other = inside(one + draw.direction() * draw.between(60.0, 280.0), edges);
    let velocity = draw.direction() * draw.pick(&[0.0, 40.0, 120.0]);
    // They stay within half a world of each other, or "between" would change sides.
    let its_velocity = velocity + draw.direction() * draw.pick(&[0.0, 3.0]);
    let fraction = draw.pick(&[0.5, 0.5, 0.2, 0.9]);
    let mut trial = Trial::of(format!(
        "[world]
        edges = '{edges}'
        [[group]]
        vehicles = [{guard}]
        behaviour = [{{ kind = 'interpose', target = 'one', other = 'other', fraction = {fraction} }}]
        [[group]]
        name = 'one'
        vehicles = [{one}]
        [[group]]
        name = 'other'
        vehicles = [{other}]",
        guard = start(draw.point(Vec2::ZERO, WORLD), draw.direction() * draw.pick(&[0.0, 200.0])),
        one = start(one, velocity),
        other = start(other, its_velocity),
    ));
    trial.play(25);
    let all = positions(&trial.run);
    let between = all[1] + offset(all[1], all[2], edges) * fraction;
    let off = offset(all[0], between, edges).length();
    trial.require(off < 2.0, format!("{edges}: it is {off} from between them"))
}
