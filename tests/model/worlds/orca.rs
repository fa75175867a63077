//! ORCA's promise, in worlds that nobody chose: one who can take any velocity at once touches nothing.

use glam::{Vec2, vec2};

use super::family::{Draw, Outcome, STEPS_A_SECOND, Trial, family};
use crate::common::*;

const MIN: Vec2 = vec2(100.0, 100.0);
const MAX: Vec2 = vec2(900.0, 600.0);

/// Points that are at least `gap` apart.
fn spread_out(draw: &mut Draw, count: usize, gap: f32) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = Vec::new();
    while points.len() < count {
        let point = draw.point(MIN, MAX);
        if points.iter().all(|other| other.distance(point) > gap) {
            points.push(point);
        }
    }
    points
}

fn planners(draw: &mut Draw, name: &str, starts: &[Vec2], goals: &[Vec2]) -> String {
    let listed = starts.iter().zip(goals).map(|(at, goal)| format!("{{ position = {at}, goal = {goal} }}"));
    let keys = format!(
        "vehicles = [{}]\nbody = 'kinematic'\nradius = {}\nmax_speed = {}\nmax_force = 1e6
        behaviour = [{{ kind = 'arrive', target = 'goal' }}, {{ kind = 'orca', horizon = {}, margin = 1 }}]",
        listed.collect::<Vec<_>>().join(", "),
        draw.between(5.0, 18.0),
        draw.between(80.0, 160.0),
        draw.between(0.5, 2.0)
    );
    group(name, &keys)
}

fn two_groups_cross_without_a_collision(draw: &mut Draw) -> Outcome {
    let count = draw.whole(2, 12);
    let starts = spread_out(draw, 2 * count, 45.0);
    let goals = spread_out(draw, 2 * count, 80.0);
    let first = planners(draw, "first", &starts[..count], &goals[..count]);
    let second = planners(draw, "second", &starts[count..], &goals[count..]);
    let mut trial = Trial::of(format!("[world]\nedges = 'open'\n{first}{second}"));
    trial.play(30);
    let collisions = measure(&mut trial.run, "collisions");
    trial.require(collisions == 0.0, format!("{collisions} collisions"))?;
    let arrivals = measure(&mut trial.run, "arrivals");
    trial.require(arrivals == starts.len() as f32, format!("only {arrivals} arrived"))
}
family!(two_groups_cross_without_a_collision, quick 20, long 1000);

fn nobody_touches_a_wall_or_a_rock(draw: &mut Draw) -> Outcome {
    let count = draw.whole(1, 10);
    let starts: Vec<Vec2> = (0..count).map(|row| vec2(20.0, 100.0 + 50.0 * row as f32)).collect();
    let goals = spread_out(draw, count, 40.0);
    let mut stage = String::new();
    for _ in 0..3 {
        stage += &format!("[[wall]]\npoints = [{}, {}]\n", draw.point(MIN, MAX), draw.point(MIN, MAX));
        stage += &format!("[[obstacle]]\nposition = {}\nradius = 50\n", draw.point(MIN, MAX));
    }
    let walkers = planners(draw, "walkers", &starts, &goals);
    let mut trial = Trial::of(format!("[world]\nedges = 'open'\n{stage}{walkers}"));
    for step in 0..10 * STEPS_A_SECOND {
        trial.run.step(1).unwrap();
        let contacts = measure(&mut trial.run, "contacts");
        trial.require(contacts == 0.0, format!("{contacts} touch a solid at step {step}"))?;
    }
    Ok(())
}
family!(nobody_touches_a_wall_or_a_rock, quick 20, long 1000);

#[test]
fn it_stops_short_of_each_bouncing_edge_and_does_not_bounce() {
    // A body of radius 10, with a margin of 5, comes to rest 15 px inside.
    let cases = [
        ([-900, 200], [15, 200]),
        ([900, 200], [385, 200]),
        ([200, -900], [200, 15]),
        ([200, 900], [200, 385]),
    ];
    for (target, [x, y]) in cases {
        let keys = format!(
            "vehicles = [{{ position = [200, 200] }}]\nradius = 10\nmax_force = 1e6
            behaviour = [{{ kind = 'seek', target = {target:?} }}, {{ kind = 'orca', margin = 5 }}]"
        );
        let mut trial =
            Trial::of(format!("[world]\nsize = [400, 400]\nedges = 'bounce'\n{}", group("a", &keys)));
        trial.play(10);
        let position = positions(&trial.run)[0];
        assert!(position.distance(vec2(x as f32, y as f32)) < 0.1, "{position}");
    }
}
