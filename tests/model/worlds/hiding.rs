//! Hiding among rocks, polygons and walls, which may overlap each other and the world's edge.

use glam::{Vec2, vec2};

use super::family::*;
use super::shapes::*;
use crate::common::*;

family!(from_a_still_hunter_it_ends_hidden, quick 300, long 3000);
family!(from_a_slow_hunter_it_keeps_hidden, quick 200, long 2000);

const SIZE: Vec2 = vec2(1280.0, 720.0);
/// Well within the default `range`, which has to reach the far side of the cover.
const NEAREST_COVER: f32 = 300.0;

fn cover(draw: &mut Draw) -> Shape {
    // Cover on the very edge of the world may have no room behind it.
    let centre = draw.point(Vec2::splat(150.0), SIZE - 150.0).round();
    let size = draw.between(20.0, 90.0).round();
    let corners = draw.whole(3, 7);
    match draw.whole(0, 3) {
        0 => Shape::rock(centre, size),
        1 => Shape::polygon(star(draw, centre, corners, [size / 2.0, size])),
        2 => Shape::wall(star(draw, centre, corners, [size, 1.3 * size]), true),
        _ => Shape::wall(crooked_line(draw, centre, [60.0, 250.0]), false),
    }
}

/// The hunter goes round a circle of this radius, which crosses nothing.
fn hunt(draw: &mut Draw, beat: f32, speed: f32) -> Trial {
    let mut shapes: Vec<Shape> = (0..draw.whole(1, 6)).map(|_| cover(draw)).collect();
    let mut point_where = |is_good: &dyn Fn(f32) -> bool| loop {
        let point = draw.point(Vec2::splat(40.0), SIZE - 40.0).round();
        if is_good(clearance(&shapes, point)) {
            break point;
        }
    };
    let hunter = point_where(&|room| room > beat + 10.0);
    let position = point_where(&|room| (10.0..NEAREST_COVER).contains(&room));
    // A room's own walls hide nobody who is in it.
    if draw.whole(0, 3) == 0 {
        let corners = [Vec2::ZERO, SIZE * Vec2::X, SIZE, SIZE * Vec2::Y];
        shapes.push(Shape::wall(corners.to_vec(), true));
    }
    let motion = if speed > 0.0 {
        format!("motion = 'circle'\nradius = {beat}\nspeed = {speed}")
    } else {
        String::new()
    };
    Trial::of(format!(
        "[world]
        edges = '{edges}'
        [target]
        position = {hunter}
        {motion}
        [[group]]
        vehicles = [{start}]
        behaviour = [{{ kind = 'hide' }}]
        {tables}",
        edges = draw.pick(&["open", "bounce", "wrap"]),
        start = start(position, (draw.direction() * draw.pick(&[0.0, 200.0])).round()),
        tables = tables_of(&shapes),
    ))
}

/// For how much of the next ten seconds it is hidden, in tenths of a second.
fn tenths_hidden(trial: &mut Trial) -> f32 {
    let mut tenths = 0.0;
    for _ in 0..100 {
        trial.run.step(STEPS_A_SECOND / 10).unwrap();
        tenths += measure(&mut trial.run, "hidden");
    }
    tenths
}

fn from_a_still_hunter_it_ends_hidden(draw: &mut Draw) -> Outcome {
    let mut trial = hunt(draw, 0.0, 0.0);
    trial.play(20);
    let hidden = tenths_hidden(&mut trial);
    trial.require(hidden == 100.0, format!("hidden {hidden}% of the time, at {}", positions(&trial.run)[0]))
}

fn from_a_slow_hunter_it_keeps_hidden(draw: &mut Draw) -> Outcome {
    let beat = draw.between(20.0, 100.0).round();
    let speed = draw.between(5.0, 30.0).round();
    let mut trial = hunt(draw, beat, speed);
    trial.play(20);
    let hidden = tenths_hidden(&mut trial);
    // When the hunter comes round the end of its wall, it must cross open ground to another place.
    trial.require(hidden >= 60.0, format!("hidden {hidden}% of the time, at {}", positions(&trial.run)[0]))
}
