//! Vehicles that should come to rest or hold a steady force, and do not.

use glam::Vec2;
use steerlab::Simulation;

use crate::common::*;

#[test]
fn at_rest_on_the_target_arrive_stays_and_flee_leaves() {
    let end_of = |kind| {
        let keys = format!("vehicles = [{{}}]\nbehaviour = [{{ kind = '{kind}' }}]");
        let mut run = scene("[target]\nposition = [0, 0]", &group("a", &keys));
        positions_after(&mut run, 120)[0]
    };
    assert_eq!(end_of("arrive"), Vec2::ZERO);
    assert!(end_of("flee").length() >= 50.0);
}

/// The x at each step of a car that is too weak to stop within its slowing radius. Its target is at 400.
fn weak_car_s_track(profile: &str) -> Vec<f32> {
    let car = format!(
        "max_speed = 200
        max_force = 100
        vehicles = [{{ velocity = [200, 0] }}]
        behaviour = [{{ kind = 'arrive', slowing_radius = 50, profile = '{profile}' }}]"
    );
    let mut run = scene("[target]\nposition = [400, 0]", &group("car", &car));
    track(&mut run, 600).iter().map(|positions| positions[0].x).collect()
}

#[test]
fn the_textbook_ramp_overshoots_and_the_braking_profile_does_not() {
    let furthest_on_the_ramp = weak_car_s_track("ramp").into_iter().fold(0.0, f32::max);
    assert_near(furthest_on_the_ramp, 550.0, 5.0);

    let braking = weak_car_s_track("braking");
    assert!(braking.iter().all(|&x| x <= 400.5), "it overshot");
    assert!(braking[359..].iter().all(|&x| x >= 399.5), "it was not there after six seconds");
}

#[test]
fn a_gathering_settles_and_stays_settled() {
    let mut run = Simulation::load("gathering").unwrap();
    run.step(1200).unwrap();
    for _ in 0..1200 {
        run.step(1).unwrap();
        assert!(velocities(&run).iter().all(|velocity| velocity.length() < 1.0));
    }
}

#[test]
fn the_force_does_not_flicker_along_a_margin_or_round_a_bend() {
    for name in ["flee", "path"] {
        let mut run = Simulation::load(name).unwrap();
        let places: Vec<Vec2> = track(&mut run, 3600).iter().map(|positions| positions[0]).collect();
        let acceleration = |three: &[Vec2]| (three[2] - 2.0 * three[1] + three[0]) * (60.0 * 60.0);
        let accelerations: Vec<Vec2> = places.windows(3).map(acceleration).collect();
        let jumps = accelerations.windows(2).filter(|pair| pair[0].distance(pair[1]) > 150.0).count();
        assert!(jumps < 60, "{name} has {jumps} jumps in a minute");
    }
}
