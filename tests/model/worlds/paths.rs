//! Paths that meet themselves. The judge knows only the path's corners and the vehicle's track.

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

const WORLD: Vec2 = vec2(1280.0, 720.0);
/// The defaults.
const TOP_SPEED: f32 = 200.0;
const PATH_RADIUS: f32 = 20.0;
/// How near it must pass each place: less than half of its turning radius, V² / a = 133 px.
const NEAR: f32 = 60.0;
/// A start at top speed in the wrong direction carries it V² / 2a = 67 px away, whatever it does.
const NEAR_AFTER_A_FLYING_START: f32 = 75.0;
/// The distance between the places that it must pass.
const CHECKPOINT_SPACING: f32 = 10.0;

family!(on_an_open_path_that_meets_itself_it_drives_every_leg_in_order, quick 300, long 5000);
family!(round_a_closed_path_that_crosses_itself_it_keeps_to_its_branch, quick 100, long 1000);
family!(a_driver_who_keeps_lane_goes_straight_over_a_crossing, quick 100, long 1000);
family!(a_driver_who_seeks_the_end_of_a_winding_lane_stays_in_it, quick 100, long 1000);

/// Corners in order round a centre, as of a race track.
fn ring(draw: &mut Draw) -> Vec<Vec2> {
    let count = draw.whole(3, 8);
    let size = vec2(draw.between(80.0, 600.0), draw.between(80.0, 330.0));
    let first = draw.between(0.0, 1.0);
    let sense = draw.pick(&[1.0, -1.0]);
    let mut corners = Vec::new();
    for corner in 0..count {
        let turns = first + sense * (corner as f32 + draw.between(-0.3, 0.3)) / count as f32;
        corners.push(Vec2::from_angle(turns * std::f32::consts::TAU) * size * draw.between(0.6, 1.0));
    }
    corners
}

fn eight(draw: &mut Draw) -> Vec<Vec2> {
    let size = vec2(draw.between(100.0, 600.0), draw.between(60.0, 330.0));
    let mut corners = vec![vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)];
    if draw.pick(&[true, false]) {
        corners.insert(1, Vec2::ZERO);
    }
    corners.rotate_left(draw.whole(0, 3));
    corners.iter().map(|&corner| corner * size).collect()
}

/// Short and long legs, at any angle to each other.
fn scribble(draw: &mut Draw, legs: usize) -> Vec<Vec2> {
    let mut corners = vec![Vec2::ZERO];
    for leg in 0..legs {
        let longest = draw.pick(&[120.0, 500.0, 500.0]);
        corners.push(corners[leg] + draw.direction() * draw.between(40.0, longest));
    }
    corners
}

fn open_path(draw: &mut Draw) -> (&'static str, Vec<Vec2>) {
    let shape = draw.pick(&["lap", "eight", "out and back", "hairpins", "twice", "scribble"]);
    let miss = draw.direction() * draw.pick(&[0.0, 0.0, 2.0, 10.0, 30.0]);
    let legs = draw.whole(1, 4);
    let mut corners = match shape {
        "lap" => ring(draw),
        "eight" => eight(draw),
        "out and back" => scribble(draw, legs),
        "hairpins" => scribble(draw, 1),
        _ => scribble(draw, legs + 2),
    };
    let earlier = draw.whole(0, corners.len() - 2);
    match shape {
        "lap" | "eight" => corners.push(corners[0] + miss),
        "out and back" => {
            let way_back: Vec<Vec2> = corners.iter().rev().skip(1).map(|&corner| corner + miss).collect();
            corners.extend(way_back);
        }
        "hairpins" => {
            for leg in 0..legs {
                corners.push(corners[leg] + miss);
            }
        }
        "twice" => corners.extend([corners[earlier], corners[earlier] + draw.direction() * 300.0]),
        _ => corners.push(corners[earlier].lerp(corners[earlier + 1], draw.between(0.0, 1.0)) + miss),
    }
    (shape, placed(draw, &corners))
}

/// Anywhere in the world, on whole pixels, and shrunk if it would not fit.
fn placed(draw: &mut Draw, corners: &[Vec2]) -> Vec<Vec2> {
    let min = corners.iter().fold(Vec2::MAX, |min, &corner| min.min(corner));
    let max = corners.iter().fold(Vec2::MIN, |max, &corner| max.max(corner));
    let border = Vec2::splat(PATH_RADIUS);
    let scale = ((WORLD - 2.0 * border) / (max - min)).min_element().min(1.0);
    let origin = draw.point(border, WORLD - border - (max - min) * scale);
    corners.iter().map(|&corner| (origin + (corner - min) * scale).round()).collect()
}

/// Places from the middle of one leg to the middle of the next, for each corner but the first and last.
/// A smooth path tends to the quadratic B-spline on its corners.
fn places_round(corners: &[Vec2], smooth: bool) -> Vec<Vec2> {
    let mut places = Vec::new();
    for three in corners.windows(3) {
        let corner = three[1];
        let from = corner.midpoint(three[0]);
        let to = corner.midpoint(three[2]);
        let count = ((from.distance(corner) + corner.distance(to)) / CHECKPOINT_SPACING) as usize + 2;
        for place in 0..=count {
            let share = place as f32 / count as f32;
            places.push(match (smooth, share < 0.5) {
                (true, _) => from.lerp(corner, share).lerp(corner.lerp(to, share), share),
                (false, true) => from.lerp(corner, 2.0 * share),
                (false, false) => corner.lerp(to, 2.0 * share - 1.0),
            });
        }
    }
    places
}

/// Places along the whole of an open path.
fn checkpoints(corners: &[Vec2], smooth: bool) -> Vec<Vec2> {
    places_round(&[&corners[..1], corners, &corners[corners.len() - 1..]].concat(), smooth)
}

fn length_of(line: &[Vec2]) -> f32 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Drives until it has passed every place in order. It has time for one slow trip, and not for two.
fn pass_in_order(trial: &mut Trial, places: &[Vec2], near: f32, what: &str) -> Outcome {
    let seconds = 5.0 + 1.8 * length_of(places) / TOP_SPEED;
    let mut passed = 0;
    for _ in 0..(seconds * STEPS_A_SECOND as f32) as u64 {
        let position = positions_after(&mut trial.run, 1)[0];
        while places[passed].distance(position) <= near {
            passed += 1;
            if passed == places.len() {
                return Ok(());
            }
        }
    }
    trial.require(false, format!("{what}: missed {:.0}, place {passed} of {}", places[passed], places.len()))
}

fn on_an_open_path_that_meets_itself_it_drives_every_leg_in_order(draw: &mut Draw) -> Outcome {
    let (shape, corners) = open_path(draw);
    let smooth = draw.pick(&[true, false]);
    let travel = draw.pick(&["forward", "forward", "backward", "back_and_forth"]);
    let mut places = checkpoints(&corners, smooth);
    if travel == "backward" {
        places.reverse();
    }
    let position = places[0] + draw.direction() * draw.pick(&[0.0, 0.0, 1.0, 5.0, 18.0, 50.0]);
    let position = position.clamp(Vec2::ONE, WORLD - 1.0);
    let heading = draw.direction();
    let speed = draw.pick(&[0.0, 0.0, 60.0, TOP_SPEED]);
    let near = if speed == TOP_SPEED { NEAR_AFTER_A_FLYING_START } else { NEAR };
    let mut trial = Trial::of(format!(
        "[world]
        edges = '{edges}'
        [[path]]
        points = {points}
        smooth = {smooth}
        [[group]]
        vehicles = [{start}]
        behaviour = [{{ kind = 'follow_path', travel = '{travel}' }}]",
        edges = draw.pick(&["wrap", "bounce", "open"]),
        points = list_of(&corners),
        start = start(position, heading * speed),
    ));

    if travel == "back_and_forth" {
        let way_back: Vec<Vec2> = places.iter().rev().copied().collect();
        return pass_in_order(&mut trial, &[&places[..], &way_back, &places].concat(), near, shape);
    }
    pass_in_order(&mut trial, &places, near, shape)?;
    trial.play(8);
    let short_by = positions(&trial.run)[0].distance(places[places.len() - 1]);
    let speed = velocities(&trial.run)[0].length();
    trial.require(short_by < 1.0 && speed < 1.0, format!("{shape}: {short_by} from the end at {speed}"))
}

/// Two laps of a closed path, from the middle of its first leg.
fn two_laps(corners: &[Vec2], smooth: bool) -> Vec<Vec2> {
    places_round(&[corners, corners, &corners[..2]].concat(), smooth)
}

fn round_a_closed_path_that_crosses_itself_it_keeps_to_its_branch(draw: &mut Draw) -> Outcome {
    let legs = draw.whole(3, 6);
    let corners = if draw.pick(&[true, false]) { eight(draw) } else { scribble(draw, legs) };
    let corners = placed(draw, &corners);
    let smooth = draw.pick(&[true, false]);
    let places = two_laps(&corners, smooth);
    let mut trial = Trial::of(format!(
        "[[path]]
        points = {points}
        closed = true
        smooth = {smooth}
        [[group]]
        vehicles = [{start}]
        behaviour = [{{ kind = 'follow_path' }}]",
        points = list_of(&corners),
        start = start(places[0], (corners[1] - corners[0]).normalize() * draw.between(1.0, TOP_SPEED)),
    ));
    pass_in_order(&mut trial, &places, NEAR, "closed")
}

fn a_driver_who_keeps_lane_goes_straight_over_a_crossing(draw: &mut Draw) -> Outcome {
    let size = vec2(draw.between(400.0, 900.0), draw.between(200.0, 500.0));
    let turn = draw.direction();
    let bow = [vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)];
    let corners = bow.map(|corner| turn.rotate(corner * size));
    let places = two_laps(&corners, true);
    let forward = (corners[1] - corners[0]).normalize();
    let position = places[0] - forward * 100.0 + forward.perp() * draw.between(-PATH_RADIUS, PATH_RADIUS);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [[path]]
        points = {points}
        closed = true
        smooth = true
        [[group]]
        vehicles = [{start}]
        behaviour = [{{ kind = 'cruise' }}, {{ kind = 'keep_lane' }}]",
        points = list_of(&corners),
        start = start(position, forward * draw.between(10.0, TOP_SPEED)),
    ));
    pass_in_order(&mut trial, &places, NEAR, "lane")
}

fn a_driver_who_seeks_the_end_of_a_winding_lane_stays_in_it(draw: &mut Draw) -> Outcome {
    let turn = draw.direction();
    let mut corners = Vec::new();
    let mut x = 0.0;
    for _ in 0..draw.whole(2, 6) {
        corners.push(turn.rotate(vec2(x, draw.between(-100.0, 100.0))));
        x += draw.between(200.0, 400.0);
    }
    let smooth = draw.pick(&[true, false]);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [[path]]
        points = {points}
        smooth = {smooth}
        [[group]]
        vehicles = [{start}]
        behaviour = [{{ kind = 'seek', target = {end} }}, {{ kind = 'keep_lane' }}]",
        points = list_of(&corners),
        start = start(corners[0], Vec2::ZERO),
        end = corners[corners.len() - 1],
    ));
    pass_in_order(&mut trial, &checkpoints(&corners, smooth), NEAR, "lane")
}
