//! Small scenes for tests. Unless one says otherwise: rate 60, mass 1, top speed 100, max force 200,
//! radius 10, response time 0.1 s, open edges.

use glam::Vec2;
use steerlab::Simulation;

const USUAL_BUILD: [(&str, &str); 3] = [("max_speed", "100"), ("max_force", "200"), ("response_time", "0.1")];

/// A group with the usual build. `keys` holds its other keys, which may replace those.
pub fn group(name: &str, keys: &str) -> String {
    let mut text = format!("[[group]]\nname = '{name}'\n");
    for (key, value) in USUAL_BUILD {
        let is_replaced = keys.lines().any(|line| line.split_whitespace().next() == Some(key));
        if !is_replaced {
            text.push_str(&format!("{key} = {value}\n"));
        }
    }
    format!("{text}{keys}\n")
}

/// `stage` follows the `[world]` header.
pub fn scene(stage: &str, groups: &str) -> Simulation {
    let edges = if stage.contains("edges") { "" } else { "edges = 'open'" };
    let text = format!("[world]\n{edges}\n{stage}\n{groups}");
    Simulation::from_toml(&text).unwrap_or_else(|error| panic!("{error}"))
}

pub fn positions(run: &Simulation) -> Vec<Vec2> {
    run.vehicles().iter().map(|vehicle| vehicle.position.into()).collect()
}

pub fn velocities(run: &Simulation) -> Vec<Vec2> {
    run.vehicles().iter().map(|vehicle| vehicle.velocity.into()).collect()
}

/// Everyone's positions after this many more steps.
pub fn positions_after(run: &mut Simulation, steps: u64) -> Vec<Vec2> {
    run.step(steps).unwrap();
    positions(run)
}

/// Everyone's positions after each of the next steps.
pub fn track(run: &mut Simulation, steps: usize) -> Vec<Vec<Vec2>> {
    let mut track = Vec::new();
    for _ in 0..steps {
        track.push(positions_after(run, 1));
    }
    track
}

/// The least distance between any two of these positions.
pub fn least_gap(positions: &[Vec2]) -> f32 {
    let mut least = f32::MAX;
    for (index, position) in positions.iter().enumerate() {
        for other in &positions[..index] {
            least = least.min(position.distance(*other));
        }
    }
    least
}

/// The least distance between any two vehicles at any one step.
pub fn least_gap_along(track: &[Vec<Vec2>]) -> f32 {
    track.iter().map(|positions| least_gap(positions)).fold(f32::MAX, f32::min)
}

/// A vehicle for a group's `vehicles`.
pub fn start(position: Vec2, velocity: Vec2) -> String {
    format!("{{ position = {position}, velocity = {velocity} }}")
}

pub fn measure(run: &mut Simulation, name: &str) -> f32 {
    run.measure(name).unwrap().unwrap_or_else(|| panic!("no {name} yet"))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
