//! Vehicles among others.

use std::f32::consts::TAU;
use std::fmt::Write;

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

/// The defaults.
const WORLD: Vec2 = vec2(1280.0, 720.0);
const TOP_SPEED: f32 = 200.0;
const TOUCHING: f32 = 20.0;

family!(two_on_a_collision_course_pass_untouched, quick 200, long 3000);
family!(a_small_crowd_that_meets_at_one_place_passes_untouched, quick 100, long 1000);
family!(a_queue_gets_everyone_through_a_door, quick 20, long 1000);
family!(cohesion_gathers_those_who_see_each_other, quick 100, long 1000);
family!(alignment_brings_neighbours_to_one_heading, quick 100, long 1000);

/// One who would reach `place` at `velocity`, if nobody dodged.
struct Traveller {
    place: Vec2,
    velocity: Vec2,
}

/// Each dodges first, and otherwise seeks a goal far beyond the meeting.
fn all_pass(draw: &mut Draw, travellers: &[Traveller]) -> Outcome {
    let combine = draw.pick(&["sum", "priority"]);
    let mut seconds_to_meet = draw.between(1.5, 3.0);
    let start_of = |one: &Traveller, seconds: f32| one.place - one.velocity * seconds;
    // Nobody can dodge one whom it starts on top of.
    while least_gap(&travellers.iter().map(|one| start_of(one, seconds_to_meet)).collect::<Vec<_>>())
        < 2.0 * TOUCHING
    {
        seconds_to_meet += 0.5;
        if seconds_to_meet > 20.0 {
            return Ok(());
        }
    }
    let mut scene = "[world]\nedges = 'open'\n".to_owned();
    for (index, one) in travellers.iter().enumerate() {
        writeln!(
            scene,
            "[[group]]
            name = 'g{index}'
            max_speed = {speed}
            combine = '{combine}'
            vehicles = [{start}]
            behaviour = [{{ kind = 'avoid_collisions' }}, {{ kind = 'seek', target = {goal} }}]",
            speed = one.velocity.length(),
            start = start(start_of(one, seconds_to_meet), one.velocity),
            goal = one.place + one.velocity * 15.0,
        )
        .unwrap();
    }
    let mut trial = Trial::of(scene);
    let steps = (seconds_to_meet + 8.0) * STEPS_A_SECOND as f32;
    let gap = least_gap_along(&track(&mut trial.run, steps as usize));
    let count = travellers.len();
    trial.require(gap >= TOUCHING, format!("{count} by {combine}: two come within {gap}"))?;
    for (one, end) in travellers.iter().zip(positions(&trial.run)) {
        let seconds_past = (end - one.place).dot(one.velocity) / one.velocity.length_squared();
        trial.require(seconds_past >= 3.0, format!("{count} by {combine}: one is {seconds_past} s past"))?;
    }
    Ok(())
}

fn two_on_a_collision_course_pass_untouched(draw: &mut Draw) -> Outcome {
    let slant = draw.direction();
    let heading = draw.pick(&[slant, Vec2::X, Vec2::Y]);
    let any_angle = draw.direction();
    let narrow = Vec2::from_angle(draw.between(-0.4, 0.4));
    // Head on, at right angles, overtaking, merging, or anyhow.
    let turn = draw.pick(&[-Vec2::X, Vec2::Y, Vec2::X, narrow, any_angle, any_angle]);
    let speed = draw.between(60.0, TOP_SPEED);
    let slower = speed * draw.between(0.2, 0.9);
    let its_speed = if turn == Vec2::X { slower } else { draw.pick(&[speed, slower]) };
    let miss = draw.direction() * draw.pick(&[0.0, 0.0, 1.0, 15.0]);
    let one = Traveller { place: WORLD / 2.0, velocity: heading * speed };
    let other = Traveller { place: WORLD / 2.0 + miss, velocity: turn.rotate(heading) * its_speed };
    all_pass(draw, &[one, other])
}

fn a_small_crowd_that_meets_at_one_place_passes_untouched(draw: &mut Draw) -> Outcome {
    let count = draw.whole(3, 8);
    let is_symmetric = draw.pick(&[true, false, false]);
    let slant = draw.direction();
    let first = draw.pick(&[slant, Vec2::X]) * draw.between(60.0, TOP_SPEED);
    let scatter = Vec2::splat(draw.pick(&[0.0, 20.0, 60.0]));
    let mut travellers = Vec::new();
    for index in 0..count {
        travellers.push(if is_symmetric {
            let velocity = Vec2::from_angle(TAU * index as f32 / count as f32).rotate(first);
            Traveller { place: WORLD / 2.0, velocity }
        } else {
            let place = WORLD / 2.0 + draw.point(-scatter, scatter);
            Traveller { place, velocity: draw.direction() * draw.between(60.0, TOP_SPEED) }
        });
    }
    all_pass(draw, &travellers)
}

fn a_queue_gets_everyone_through_a_door(draw: &mut Draw) -> Outcome {
    let count = draw.whole(2, 30);
    let door = draw.point(vec2(500.0, 150.0), vec2(900.0, 570.0)).round();
    let half_width = draw.between(13.0, 40.0).round();
    let target = door + vec2(draw.between(30.0, 100.0).round(), 0.0);
    let mut starts: Vec<Vec2> = Vec::new();
    while starts.len() < count {
        let place = draw.point(vec2(40.0, 40.0), vec2(door.x - 40.0, 680.0)).round();
        if starts.iter().all(|other| other.distance(place) > TOUCHING) {
            starts.push(place);
        }
    }
    let starts: Vec<String> = starts.iter().map(|&place| start(place, Vec2::ZERO)).collect();
    // Those who leave start again far away, and so are counted once.
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        [target]
        position = {target}
        [[wall]]
        points = {upper}
        [[wall]]
        points = {lower}
        [[group]]
        solid = {solid}
        combine = 'priority'
        exit = {exit}
        spawn = [[9e4, 0], [9e4, 9e3]]
        vehicles = [{vehicles}]
        behaviour = [{{ kind = 'queue' }}, {{ kind = 'seek' }}]",
        upper = list_of(&[door - Vec2::Y * half_width, vec2(door.x, -2000.0)]),
        lower = list_of(&[door + Vec2::Y * half_width, vec2(door.x, 2000.0)]),
        solid = draw.pick(&[true, true, false]),
        exit = list_of(&[door + vec2(20.0, -200.0), door + vec2(200.0, 200.0)]),
        vehicles = starts.join(", "),
    ));
    for _ in 0..10 + 2 * count {
        trial.play(1);
        if measure(&mut trial.run, "exits") == count as f32 {
            return Ok(());
        }
    }
    let exits = measure(&mut trial.run, "exits");
    trial.require(false, format!("{exits} of {count} get through a door of {}", 2.0 * half_width))
}

/// A few vehicles within `reach` of a point, which may be on the seam of the wrapping world.
fn cluster(draw: &mut Draw, reach: f32, velocity: impl Fn(&mut Draw) -> Vec2, chain: &str) -> Trial {
    let centre = draw.point(Vec2::ZERO, WORLD) * draw.pick(&[Vec2::ONE, Vec2::X, Vec2::ZERO]);
    let mut starts = Vec::new();
    for _ in 0..draw.whole(2, 20) {
        let position = centre + draw.direction() * draw.between(reach / 4.0, reach);
        starts.push(start(position.rem_euclid(WORLD), velocity(draw)));
    }
    Trial::of(format!("[[group]]\nvehicles = [{}]\nbehaviour = [{chain}]", starts.join(", ")))
}

fn cohesion_gathers_those_who_see_each_other(draw: &mut Draw) -> Outcome {
    // Cohesion is a spring, and swings for ever without something to damp it.
    let damper = draw.pick(&["{ kind = 'alignment' }", "{ kind = 'cruise', fraction = 0 }"]);
    let chain = format!("{{ kind = 'cohesion' }}, {damper}");
    let mut trial = cluster(draw, 39.0, |draw| draw.direction() * draw.between(0.0, 50.0), &chain);
    trial.play(6);
    let all = positions(&trial.run);
    let offsets = all.iter().map(|&position| (position - all[0]).abs());
    let width = offsets.map(|offset| offset.min(WORLD - offset).length()).fold(0.0, f32::max);
    trial.require(width < 5.0, format!("they are still {width} apart"))
}

fn alignment_brings_neighbours_to_one_heading(draw: &mut Draw) -> Outcome {
    // Any faster, and two that fly apart are out of each other's sight before they can turn.
    let mut trial =
        cluster(draw, 15.0, |draw| draw.direction() * draw.between(10.0, 60.0), "{ kind = 'alignment' }");
    trial.play(4);
    let all = velocities(&trial.run);
    let difference = all.iter().map(|velocity| velocity.distance(all[0])).fold(0.0, f32::max);
    trial.require(difference < 0.1, format!("two differ by {difference}"))
}
