//! Avoidance before another behaviour: in rooms, beside walls and among rocks.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

const CENTRE: Vec2 = vec2(640.0, 360.0);

family!(wanderers_in_a_room_never_come_to_a_standstill, quick 100, long 2000);
family!(it_stops_on_a_goal_beside_a_wall_from_any_slant, quick 200, long 3000);
family!(it_crosses_scattered_rocks_untouched, quick 200, long 3000);
family!(it_goes_round_two_rocks_whose_gap_is_too_narrow, quick 100, long 1000);
family!(context_steering_crosses_scattered_rocks_untouched, quick 100, long 1000);
family!(from_rest_in_any_corner_it_backs_out_and_reaches_a_goal_in_the_open, quick 200, long 3000);
family!(it_ends_a_path_beside_a_wall_and_goes_round_a_rock_that_lies_on_it, quick 100, long 2000);
family!(contained_wanderers_stay_in_the_world_and_keep_moving, quick 100, long 1000);
family!(by_priority_wanderers_among_rocks_touch_none, quick 100, long 1000);

/// From 3 to 6 corners round the centre: regular, or skewed so that some corners are sharp or point inward.
fn room(draw: &mut Draw) -> Vec<Vec2> {
    let sides = draw.whole(3, 6);
    let size = draw.between(200.0, 400.0);
    let skew = draw.pick(&[0.0, 0.2, 0.4]);
    let any_angle = draw.between(0.0, TAU);
    let first_angle = draw.pick(&[TAU / 8.0, any_angle]);
    let mut corners = Vec::new();
    for corner in 0..sides {
        let angle = first_angle + TAU * (corner as f32 + draw.between(-skew, skew) / 3.0) / sides as f32;
        let reach = size * (1.0 + draw.between(-skew, skew));
        corners.push((CENTRE + Vec2::from_angle(angle) * reach).round());
    }
    corners
}

fn wanderers_in_a_room_never_come_to_a_standstill(draw: &mut Draw) -> Outcome {
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        seed = {seed}
        [[wall]]
        points = {corners}
        closed = true
        [[group]]
        count = 5
        spawn = [[630, 350], [650, 370]]
        combine = '{combine}'
        behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = 'wander' }}]",
        seed = draw.whole(1, 1_000_000),
        corners = list_of(&room(draw)),
        combine = draw.pick(&["sum", "priority"]),
    ));

    // To stand still is to stay within a body's radius of one spot for two seconds.
    for second in (0..62).step_by(2) {
        let track = track(&mut trial.run, 2 * STEPS_A_SECOND as usize);
        for id in 0..5 {
            let spot = track[0][id];
            let moves = track.iter().any(|positions| positions[id].distance(spot) > 10.0);
            trial.require(moves, format!("vehicle {id} stands at {spot} after {second} s"))?;
        }
    }
    Ok(())
}

fn it_stops_on_a_goal_beside_a_wall_from_any_slant(draw: &mut Draw) -> Outcome {
    let slanted = draw.direction();
    let outward = draw.pick(&[slanted, -Vec2::X, Vec2::Y]);
    let some_gap = draw.between(20.0, 80.0);
    let foot = CENTRE - outward * draw.pick(&[20.0, some_gap]);
    let along = outward.perp() * 2000.0;
    let (solid, widest_slant) = match draw.pick(&["wall", "wall", "corner", "rock"]) {
        "wall" => (format!("[[wall]]\npoints = {}", list_of(&[foot - along, foot + along])), [-88.0, 88.0]),
        "corner" => {
            let corner = foot - outward.perp() * draw.between(20.0, 80.0);
            let points = [corner + along, corner, corner + outward * 2000.0];
            (format!("[[wall]]\npoints = {}", list_of(&points)), [0.0, 88.0])
        }
        _ => (format!("[[obstacle]]\nposition = {}\nradius = 60", foot - outward * 60.0), [-88.0, 88.0]),
    };
    let some_slant = draw.between(widest_slant[0], widest_slant[1]);
    let slant: f32 = draw.pick(&[0.0, some_slant, some_slant, some_slant]);
    let position = CENTRE + outward.rotate(Vec2::from_angle(slant.to_radians())) * draw.between(40.0, 700.0);
    let moving = draw.direction() * draw.between(0.0, 200.0);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {CENTRE}
        {solid}
        [[group]]
        vehicles = [{start}]
        combine = '{combine}'
        behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = 'arrive' }}]",
        start = start(position, draw.pick(&[Vec2::ZERO, moving])),
        combine = draw.pick(&["sum", "priority"]),
    ));

    trial.play(15);
    let distance = measure(&mut trial.run, "distance");
    let speed = measure(&mut trial.run, "speed");
    trial.require(distance < 1.0 && speed < 1.0, format!("it is {distance} px off, at {speed} px/s"))
}

/// Round rocks and polygons between x = 250 and 1050, which leave 40 px or more: twice a body's width.
fn rocks(draw: &mut Draw) -> String {
    let gap = draw.between(40.0, 100.0);
    let mut placed: Vec<(Vec2, f32)> = Vec::new();
    let mut text = String::new();
    for _ in 0..draw.whole(5, 60) {
        let centre = draw.point(vec2(300.0, 40.0), vec2(1000.0, 680.0)).round();
        let radius = draw.between(10.0, 70.0).round();
        if placed.iter().any(|(other, its_radius)| centre.distance(*other) < radius + its_radius + gap) {
            continue;
        }
        placed.push((centre, radius));
        let sides = draw.pick(&[0, 0, 0, 3, 4, 6]);
        let first = draw.direction() * radius;
        let corner = |index| first.rotate(Vec2::from_angle(TAU * index as f32 / sides as f32)).round();
        let corners: Vec<Vec2> = (0..sides).map(corner).collect();
        text += &format!(
            "[[obstacle]]\nposition = {centre}\nradius = {radius}\npoints = {}\n",
            list_of(&corners)
        );
    }
    text
}

fn it_crosses_scattered_rocks_untouched(draw: &mut Draw) -> Outcome {
    crosses_rocks(draw, "{ kind = 'avoid_obstacles' }, { kind = 'seek' }")
}

fn context_steering_crosses_scattered_rocks_untouched(draw: &mut Draw) -> Outcome {
    crosses_rocks(draw, "{ kind = 'context' }")
}

fn crosses_rocks(draw: &mut Draw, links: &str) -> Outcome {
    let max_speed = draw.pick(&[200.0, 200.0, 120.0, 70.0]);
    let position = vec2(0.0, draw.between(100.0, 620.0));
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {goal}
        {rocks}
        [[group]]
        vehicles = [{start}]
        max_speed = {max_speed}
        combine = 'priority'
        behaviour = [{links}]",
        goal = vec2(1280.0, draw.between(100.0, 620.0)),
        rocks = rocks(draw),
        start = start(position, vec2(draw.pick(&[0.0, max_speed]), 0.0)),
    ));

    arrives_untouched(&mut trial, 1280.0 / max_speed)
}

fn it_goes_round_two_rocks_whose_gap_is_too_narrow(draw: &mut Draw) -> Outcome {
    let max_speed = draw.pick(&[200.0, 120.0, 70.0]);
    let radius = draw.between(15.0, 45.0).round();
    let apart = radius + draw.between(0.0, 10.0).round();
    let some_way_off = draw.between(-apart, apart);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = [800, 0]
        [[obstacle]]
        position = [400, {apart}]
        radius = {radius}
        [[obstacle]]
        position = [400, -{apart}]
        radius = {radius}
        [[group]]
        vehicles = [{start}]
        max_speed = {max_speed}
        combine = 'priority'
        behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = 'seek' }}]",
        start = start(vec2(0.0, draw.pick(&[0.0, some_way_off])), vec2(max_speed, 0.0)),
    ));
    arrives_untouched(&mut trial, 800.0 / max_speed)
}

/// It may take three times as long as the straight way would.
fn arrives_untouched(trial: &mut Trial, straight_seconds: f32) -> Outcome {
    let seconds = 3.0 * f64::from(straight_seconds);
    while trial.run.measure("arrival").unwrap().is_none() {
        trial.run.step(1).unwrap();
        let position = positions(&trial.run)[0];
        let contacts = measure(&mut trial.run, "contacts");
        trial.require(contacts == 0.0, format!("it touches a rock at {position}"))?;
        trial.require(trial.run.time() < seconds, format!("it gets only to {position}"))?;
    }
    Ok(())
}

fn from_rest_in_any_corner_it_backs_out_and_reaches_a_goal_in_the_open(draw: &mut Draw) -> Outcome {
    let outward = draw.direction();
    let half_angle = draw.between(10.0, 80.0).to_radians();
    let wall = |side: f32| CENTRE + outward.rotate(Vec2::from_angle(side * half_angle)) * 1500.0;
    // It touches both walls.
    let position = CENTRE + outward * 10.0 / half_angle.sin();
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {goal}
        [[wall]]
        points = {points}
        [[group]]
        vehicles = [{start}]
        combine = '{combine}'
        behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = '{kind}' }}]",
        goal = CENTRE + outward * 600.0,
        points = list_of(&[wall(-1.0), CENTRE, wall(1.0)]),
        start = start(position, draw.direction()),
        combine = draw.pick(&["sum", "priority"]),
        kind = draw.pick(&["seek", "arrive"]),
    ));

    trial.play(8);
    let has_arrived = trial.run.measure("arrival").unwrap().is_some();
    trial.require(has_arrived, format!("it is at {}", positions(&trial.run)[0]))
}

fn by_priority_wanderers_among_rocks_touch_none(draw: &mut Draw) -> Outcome {
    let mut trial = Trial::of(format!(
        "[world]
        seed = {seed}
        {rocks}
        [[group]]
        spawn = [[0, 0], [50, 720]]
        combine = 'priority'
        behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = 'wander' }}]",
        seed = draw.whole(1, 1_000_000),
        rocks = rocks(draw),
    ));

    for _ in 0..20 * STEPS_A_SECOND {
        trial.run.step(1).unwrap();
        let contacts = measure(&mut trial.run, "contacts");
        trial.require(contacts == 0.0, format!("it touches a rock at {}", positions(&trial.run)[0]))?;
    }
    Ok(())
}

fn it_ends_a_path_beside_a_wall_and_goes_round_a_rock_that_lies_on_it(draw: &mut Draw) -> Outcome {
    let along = draw.direction();
    let first = CENTRE - along * 450.0;
    let last = CENTRE + along * 450.0;
    let outward = (-along).rotate(Vec2::from_angle(draw.between(-1.0, 1.0)));
    let foot = last - outward * draw.between(20.0, 60.0);
    let radius = draw.between(10.0, 80.0);
    let off_the_spine = draw.between(-radius, radius);
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {last}
        [[path]]
        points = {spine}
        [[wall]]
        points = {wall}
        [[obstacle]]
        position = {rock}
        radius = {radius}
        [[group]]
        vehicles = [{start}]
        max_speed = {max_speed}
        combine = 'priority'
        behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = 'follow_path' }}]",
        spine = list_of(&[first, last]),
        wall = list_of(&[foot - outward.perp() * 150.0, foot + outward.perp() * 150.0]),
        rock = CENTRE + along.perp() * draw.pick(&[0.0, off_the_spine]),
        start = start(first, Vec2::ZERO),
        max_speed = draw.pick(&[200.0, 120.0, 60.0]),
    ));

    trial.play(40);
    let distance = measure(&mut trial.run, "distance");
    trial.require(distance < 1.0, format!("it is {distance} px from the end"))
}

fn contained_wanderers_stay_in_the_world_and_keep_moving(draw: &mut Draw) -> Outcome {
    let size = draw.point(vec2(500.0, 500.0), vec2(1500.0, 1000.0)).round();
    let mut trial = Trial::of(format!(
        "[world]
        size = {size}
        edges = 'open'
        seed = {seed}
        [[group]]
        spawn = {spawn}
        min_speed = {min_speed}
        combine = 'priority'
        behaviour = [{{ kind = 'contain' }}, {{ kind = 'wander' }}]",
        spawn = list_of(&[Vec2::splat(200.0), size - 200.0]),
        seed = draw.whole(1, 1_000_000),
        min_speed = draw.pick(&[0.0, 80.0]),
    ));

    // Square to an edge it may pause, until it wanders aside. Four seconds of that count as being stuck.
    for _ in 0..8 {
        let track = track(&mut trial.run, 4 * STEPS_A_SECOND as usize).concat();
        let is_inside = |point: &Vec2| point.cmpge(Vec2::ZERO).all() && point.cmple(size).all();
        trial.require(track.iter().all(is_inside), "it leaves the world")?;
        let moves = track.iter().any(|point| point.distance(track[0]) > 10.0);
        trial.require(moves, format!("it stands at {}", track[0]))?;
    }
    Ok(())
}
