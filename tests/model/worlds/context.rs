//! Context steering to a target that stands still, at any response time.

use glam::{Vec2, vec2};

use super::family::*;
use super::shapes::*;
use crate::common::*;

family!(in_the_open_it_comes_to_rest_on_the_target, quick 200, long 3000);
family!(among_rocks_it_comes_to_rest_on_the_target, quick 200, long 2000);
family!(beside_a_wall_or_in_a_corner_it_comes_to_rest_on_the_target, quick 200, long 2000);

const SIZE: Vec2 = vec2(1280.0, 720.0);
const RADIUS: f32 = 10.0;

fn comes_to_rest(draw: &mut Draw, position: Vec2, target: Vec2, shapes: &[Shape]) -> Outcome {
    // The slider's whole range, with as many short times as long ones.
    let any_time = 0.02 * 75_f32.powf(draw.between(0.0, 1.0));
    let response_time = draw.pick(&[0.02, 0.25, any_time, any_time]);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {target}
        [[group]]
        response_time = {response_time}
        vehicles = [{start}]
        behaviour = [{{ kind = 'context' }}]
        {tables}",
        start = start(position, (draw.direction() * draw.between(0.0, 200.0)).round()),
        tables = tables_of(shapes),
    ));
    // The last stretch is an exponential approach, whose pace the response time sets.
    trial.play(20 + (40.0 * response_time) as u64);
    let end = positions(&trial.run)[0];
    let speed = velocities(&trial.run)[0].length();
    trial.require(end.distance(target) < 1.0 && speed < 1.0, format!("it ends at {end}, at {speed} px/s"))
}

fn in_the_open_it_comes_to_rest_on_the_target(draw: &mut Draw) -> Outcome {
    let target = SIZE / 2.0;
    let position = target + draw.direction() * draw.between(0.0, 25.0).powi(2);
    comes_to_rest(draw, position, target, &[])
}

fn among_rocks_it_comes_to_rest_on_the_target(draw: &mut Draw) -> Outcome {
    let mut shapes = Vec::new();
    for _ in 0..draw.whole(3, 25) {
        let centre = draw.point(Vec2::ZERO, SIZE).round();
        let size = draw.between(10.0, 80.0).round();
        // Rocks with less than two bodies between them make a cup, which it cannot see its way out of.
        if clearance(&shapes, centre) > size + 4.0 * RADIUS {
            let corner = draw.direction() * size;
            let square = [corner, corner.perp(), -corner, -corner.perp()].map(|corner| centre + corner);
            let is_round = draw.whole(0, 2) > 0;
            shapes.push(if is_round { Shape::rock(centre, size) } else { Shape::polygon(square.to_vec()) });
        }
    }
    let mut point_with_room = |nearest_rock: f32| loop {
        let point = draw.point(Vec2::ZERO, SIZE).round();
        if (RADIUS..nearest_rock).contains(&clearance(&shapes, point)) {
            break point;
        }
    };
    let position = point_with_room(f32::INFINITY);
    let target = point_with_room(80.0);
    comes_to_rest(draw, position, target, &shapes)
}

fn beside_a_wall_or_in_a_corner_it_comes_to_rest_on_the_target(draw: &mut Draw) -> Outcome {
    let sides = draw.whole(3, 6);
    let corners = star(draw, SIZE / 2.0, sides, [330.0, 350.0]);
    let room = Shape::wall(corners, true);
    let mut point_in_room = |nearest_wall: f32| loop {
        let point = draw.point(Vec2::ZERO, SIZE).round();
        if (RADIUS..nearest_wall).contains(&-room.distance_to(point)) {
            break point;
        }
    };
    let position = point_in_room(f32::INFINITY);
    let target = point_in_room(30.0);
    comes_to_rest(draw, position, target, &[room])
}
