//! Flocking rules that count their neighbours, against a search of every pair.

use glam::{Vec2, vec2};

use super::family::{Draw, Outcome, Trial, family};
use crate::common::*;

const SIZE: Vec2 = vec2(640.0, 480.0);
/// On a grid, many are equally near.
const GRID: f32 = 40.0;

/// Each on a spot of its own, and either scattered, on a grid, or in two far huddles.
fn flock(draw: &mut Draw) -> Vec<Vec2> {
    let layout = draw.whole(0, 2);
    let mut places = Vec::new();
    for _ in 0..draw.whole(2, 90) {
        let anywhere = draw.point(Vec2::ZERO, SIZE - 1.0);
        let place = match layout {
            0 => anywhere.floor(),
            1 => (anywhere / GRID).floor() * GRID,
            _ => (anywhere / 16.0).floor() + draw.pick(&[Vec2::ZERO, SIZE * 0.5]),
        };
        if !places.contains(&place) {
            places.push(place);
        }
    }
    places
}

/// Ties go to the lower id.
fn nearest_by_brute_force(places: &[Vec2], me: usize, count: usize, wraps: bool) -> Vec<usize> {
    let distance_squared = |other: usize| {
        let gap = (places[other] - places[me]).abs();
        if wraps { gap.min(SIZE - gap) } else { gap }.length_squared()
    };
    let mut others: Vec<usize> = (0..places.len()).filter(|&other| other != me).collect();
    others.sort_by(|&a, &b| distance_squared(a).total_cmp(&distance_squared(b)));
    others.truncate(count);
    others
}

fn alignment_heeds_the_nearest_and_ties_go_by_id(draw: &mut Draw) -> Outcome {
    let places = flock(draw);
    let speeds: Vec<Vec2> = places.iter().map(|_| draw.direction() * 50.0).collect();
    let count = draw.whole(1, 12);
    let wraps = draw.pick(&[false, true]);
    let vehicles: Vec<String> =
        places.iter().zip(&speeds).map(|(&place, &speed)| start(place, speed)).collect();
    // In one step of a tenth of a second, each takes the mean velocity of those whom it heeds.
    let keys = format!(
        "vehicles = [{}]\nmax_force = 1e6
        behaviour = [{{ kind = 'alignment', nearest = {count}, view_angle = 360 }}]",
        vehicles.join(", ")
    );
    let edges = if wraps { "wrap" } else { "open" };
    let mut trial =
        Trial::of(format!("[world]\nsize = {SIZE}\nrate = 10\nedges = '{edges}'\n{}", group("birds", &keys)));
    trial.run.step(1).unwrap();

    for (me, found) in velocities(&trial.run).into_iter().enumerate() {
        let heeded = nearest_by_brute_force(&places, me, count, wraps);
        let mean = heeded.iter().map(|&other| speeds[other]).sum::<Vec2>() / heeded.len() as f32;
        let expected = if heeded.is_empty() { speeds[me] } else { mean };
        trial.require(found.distance(expected) < 0.01, format!("bird {me} did not heed {heeded:?}"))?;
    }
    Ok(())
}
family!(alignment_heeds_the_nearest_and_ties_go_by_id, quick 99, long 5000);

#[test]
fn cohesion_that_counts_is_pulled_from_beyond_its_radius_and_separation_is_not() {
    let pull = |kind: &str| {
        let keys = format!(
            "vehicles = [{{ position = [100, 100] }}, {{ position = [500, 100] }}, {{ position = [-400, 100] }}]
            behaviour = [{{ kind = '{kind}', nearest = 1, radius = 40, view_angle = 360 }}]"
        );
        let mut run = scene("", &group("birds", &keys));
        let first = run.vehicles()[0].id;
        run.forces(first).unwrap()[0].force
    };
    // Max force × offset / (radius / 4) = 200 × 400 / 10.
    assert_near(pull("cohesion")[0], 8000.0, 0.01);
    assert_eq!(pull("separation"), [0.0, 0.0]);
}
