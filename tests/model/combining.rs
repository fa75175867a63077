//! What the chain does to its links' forces: smoothing, the direction of movement, and the tie dead astern.

use glam::{Vec2, vec2};
use steerlab::Simulation;

use crate::common::*;

/// At 10 steps a second, with the usual max force of 200.
fn car(keys: &str) -> Simulation {
    scene("rate = 10\n[target]\nposition = [-900, 0]", &group("car", keys))
}

/// The force of the next step, from the change of velocity. It holds below the top speed, for a mass of 1.
fn next_force(run: &mut Simulation) -> Vec2 {
    let before = velocities(run)[0];
    run.step(1).unwrap();
    (velocities(run)[0] - before) * 10.0
}

#[track_caller]
fn assert_next_force(run: &mut Simulation, expected: Vec2) {
    let force = next_force(run);
    assert!(force.distance(expected) < 0.01, "the force is {force}, not {expected}");
}

/// It seeks to the left with its whole force, and each step goes a quarter of the way.
const SMOOTHED: &str = "max_speed = 9000\nvehicles = [{}]\nbehaviour = [{ kind = 'seek', smoothing = 0.4 }]";

#[test]
fn a_smoothed_force_follows_a_jump_a_share_at_a_time_and_its_weight_acts_at_once() {
    let mut run = car(SMOOTHED);
    assert_next_force(&mut run, vec2(-200.0, 0.0));
    run.set("target.position", "[900, 0]").unwrap();
    assert_next_force(&mut run, vec2(-100.0, 0.0));
    assert_next_force(&mut run, vec2(-25.0, 0.0));
    run.set("car.seek.weight", "0.5").unwrap();
    assert_next_force(&mut run, vec2(31.25 / 2.0, 0.0));
}

#[test]
fn a_force_from_before_a_link_was_muted_or_unsmoothed_does_not_come_back() {
    for (key, off, on) in [("muted", "true", "false"), ("smoothing", "0", "0.4")] {
        let mut run = car(SMOOTHED);
        run.step(1).unwrap();
        run.set(&format!("car.seek.{key}"), off).unwrap();
        run.set("target.position", "[900, 0]").unwrap();
        run.step(1).unwrap();
        run.set(&format!("car.seek.{key}"), on).unwrap();
        assert_next_force(&mut run, vec2(200.0, 0.0));
    }
}

#[test]
fn by_direction_it_steers_for_top_speed_along_the_way_that_the_total_leads() {
    // The total is 200 × 0.4 across. Over 0.5 s, a mass of 1 gains 40 beside its 30, so the direction is
    // (0.6, 0.8). It wants (60, 80), lacks (30, 80), and makes that up over 0.5 s.
    let mut run = car("combine = 'direction'
        response_time = 0.5
        vehicles = [{ velocity = [30, 0] }]
        behaviour = [{ kind = 'thrust', angle = 90, weight = 0.4 }]");
    assert_next_force(&mut run, vec2(60.0, 160.0));
}

#[test]
fn by_direction_with_no_total_and_no_speed_it_sets_off_along_its_heading() {
    let mut run = car("combine = 'direction'\nvehicles = [{}]");
    assert_next_force(&mut run, vec2(200.0, 0.0));
}

#[test]
fn by_direction_it_turns_round_for_a_target_dead_behind() {
    let mut run =
        car("combine = 'direction'\nvehicles = [{ velocity = [100, 0] }]\nbehaviour = [{ kind = 'seek' }]");
    run.step(50).unwrap();
    assert!(velocities(&run)[0].x < -90.0);
}

#[test]
fn a_mere_brake_or_a_vehicle_that_can_stop_keeps_its_straight_line() {
    for keys in
        ["min_speed = 50\nbehaviour = [{ kind = 'cruise', fraction = 0 }]", "behaviour = [{ kind = 'seek' }]"]
    {
        let mut run = car(&format!("vehicles = [{{ velocity = [100, 0] }}]\n{keys}"));
        assert_eq!(positions_after(&mut run, 50)[0].y, 0.0, "{keys}");
    }
}

#[test]
fn the_four_forces_keep_their_balls_rolling_with_no_least_speed() {
    let mut run = Simulation::load("four-forces").unwrap();
    run.set("balls.min_speed", "0").unwrap();
    run.step(1800).unwrap();
    assert!(measure(&mut run, "speed") > 95.0);
    assert_eq!(measure(&mut run, "reversals"), 0.0);
}
