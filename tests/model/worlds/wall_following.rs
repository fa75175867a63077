//! Following the walls of rooms from inside, and of islands from outside.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::family::*;
use super::shapes::*;
use crate::common::*;

family!(it_goes_all_the_way_round_a_room, quick 150, long 2000);
family!(it_goes_all_the_way_round_an_island, quick 150, long 2000);
family!(it_goes_up_one_side_of_a_thin_wall_and_down_the_other, quick 150, long 2000);

const MIDDLE: Vec2 = vec2(640.0, 360.0);
/// The default `distance`, and the room that a default vehicle needs to turn in at top speed.
const BESIDE: f32 = 40.0 + 200.0 * 200.0 / 300.0;

/// Clockwise turns round `hub` are wanted of a right hand outside a shape, and of a left hand inside.
fn goes_round(draw: &mut Draw, shape: &Shape, hub: Vec2, is_inside: bool) -> Outcome {
    let position = loop {
        let point = draw.point(MIDDLE - 500.0, MIDDLE + 500.0).round();
        let room = if is_inside { -shape.distance_to(point) } else { shape.distance_to(point) };
        // From further off, it may fly out of its `range` before it has turned.
        if (10.0..200.0).contains(&room) {
            break point;
        }
    };
    let hand = draw.pick(&["left", "right"]);
    let any_speed = draw.between(60.0, 200.0).round();
    let max_speed = draw.pick(&[200.0, any_speed]);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [[group]]
        max_speed = {max_speed}
        vehicles = [{start}]
        behaviour = [{{ kind = 'follow_wall', hand = '{hand}' }}]
        {table}",
        start = start(position, (draw.direction() * draw.pick(&[0.0, max_speed])).round()),
        table = shape.table,
    ));
    trial.play(10);

    // Time for two laps at half speed, with a wide turn at every corner.
    let sides = shape.sides();
    let length: f32 = sides.iter().map(|[a, b]| 2.0 * a.distance(*b)).sum();
    let seconds = 2.0 * (length + TAU * (2.0 * shape.rounding + BESIDE)) / max_speed;
    let track = track(&mut trial.run, seconds as usize * STEPS_A_SECOND as usize).concat();

    let turned: f32 = track.windows(2).map(|pair| angle_between(pair[0] - hub, pair[1] - hub)).sum();
    let laps = if (hand == "right") == is_inside { -turned / TAU } else { turned / TAU };
    trial.require(laps > 1.0, format!("it goes round {laps} times"))?;
    for side in sides {
        let to_side = |&point: &Vec2| distance_to_side(side, point) - shape.rounding;
        let nearest = track.iter().map(to_side).fold(f32::MAX, f32::min);
        trial.require(nearest < BESIDE, format!("it keeps {nearest} px from the side {side:?}"))?;
    }
    for seconds in track.chunks_exact(3 * STEPS_A_SECOND as usize) {
        let has_moved = seconds.iter().any(|point| point.distance(seconds[0]) > 20.0);
        trial.require(has_moved, format!("it stalls at {}", seconds[0]))?;
    }
    Ok(())
}

/// A rectangle, an L, a convex polygon or a star, round the middle.
fn outline(draw: &mut Draw, size: f32) -> Vec<Vec2> {
    let corners = draw.whole(3, 12);
    let half = vec2(size, size * draw.between(0.4, 1.0)).round();
    let mut points = vec![-half, half * vec2(1.0, -1.0), half, half * vec2(-1.0, 1.0)];
    match draw.whole(0, 3) {
        0 => {}
        1 => {
            // It cannot turn into an arm that is narrower than this, which is a limit of the rule.
            let depth = (half.y * 2.0 - BESIDE).min(half.y * draw.between(0.3, 1.0)).max(0.0);
            let bite = vec2(half.x * draw.between(0.3, 0.8), depth - half.y).round();
            points.splice(1..2, [vec2(bite.x, -half.y), bite, vec2(half.x, bite.y)]);
        }
        2 => points = star(draw, Vec2::ZERO, corners, [0.9 * size, size]),
        _ => points = star(draw, Vec2::ZERO, corners, [0.45 * size, size]),
    }
    points.iter().map(|&point| MIDDLE + point).collect()
}

fn it_goes_all_the_way_round_a_room(draw: &mut Draw) -> Outcome {
    // A room with no space at twice the `distance` from its walls has no lap to run.
    let room = loop {
        let size = draw.between(200.0, 450.0);
        let room = Shape::wall(outline(draw, size), true);
        if room.distance_to(MIDDLE) < -80.0 {
            break room;
        }
    };
    goes_round(draw, &room, MIDDLE, true)
}

fn it_goes_all_the_way_round_an_island(draw: &mut Draw) -> Outcome {
    let size = draw.between(20.0, 300.0);
    let is_round = draw.whole(0, 4) == 0;
    let island = if is_round { Shape::rock(MIDDLE, size) } else { Shape::polygon(outline(draw, size)) };
    goes_round(draw, &island, MIDDLE, false)
}

fn it_goes_up_one_side_of_a_thin_wall_and_down_the_other(draw: &mut Draw) -> Outcome {
    let wall = Shape::wall(crooked_line(draw, MIDDLE, [60.0, 300.0]), false);
    goes_round(draw, &wall, MIDDLE, false)
}
