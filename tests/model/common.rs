//! Small scenes for tests. Unless one says otherwise: rate 60, mass 1, top speed 100, max force 200,
//! radius 10, response time 0.1 s, open edges.

use glam::Vec2;
use steerlab::Simulation;

/// A group with the usual build. `rest` holds its other keys, which may replace those.
pub fn group(name: &str, rest: &str) -> String {
    let usual = ["max_speed = 100", "max_force = 200", "response_time = 0.1"];
    let kept = usual
        .into_iter()
        .filter(|line| !rest.lines().any(|own| own.trim().split(' ').next() == line.split(' ').next()));
    format!("[[group]]\nname = '{name}'\n{}\n{rest}\n", kept.collect::<Vec<_>>().join("\n"))
}

/// `stage` follows the `[world]` header.
pub fn scene(stage: &str, groups: &str) -> Simulation {
    let edges = if stage.contains("edges") { "" } else { "edges = 'open'" };
    Simulation::from_toml(&format!("[world]\n{edges}\n{stage}\n{groups}"))
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn positions(run: &Simulation) -> Vec<Vec2> {
    run.vehicles().iter().map(|vehicle| vehicle.position.into()).collect()
}

/// Everyone's positions after each of the next steps.
pub fn track(run: &mut Simulation, steps: usize) -> Vec<Vec<Vec2>> {
    (0..steps).map(|_| run.step(1).map(|()| positions(run)).unwrap()).collect()
}

pub fn measure(run: &mut Simulation, name: &str) -> f32 {
    run.measure(name).unwrap().unwrap_or_else(|| panic!("no {name} yet"))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
