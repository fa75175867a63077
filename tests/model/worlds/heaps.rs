//! Vehicles that start on one point.

use glam::{Vec2, vec2};

use super::family::*;
use crate::common::*;

/// Two default bodies touch at this distance, less the 1% of a radius that `overlaps` forgives.
const TOUCHING: f32 = 19.9;

family!(separation_parts_a_heap_with_any_view_of_200_degrees_or_more, quick 200, long 3000);
family!(solid_bodies_on_one_point_spread_out, quick 100, long 1000);
family!(avoiding_collisions_parts_a_heap, quick 100, long 1000);

/// Its edges are open: those who coast round a small world would meet again by chance.
fn heap(draw: &mut Draw, keys: &str) -> Trial {
    let slant = draw.direction();
    let velocity = draw.pick(&[slant, Vec2::X, Vec2::Y, -Vec2::Y]) * draw.pick(&[0.0, 0.0, 30.0, 200.0]);
    let vehicle = start(draw.point(Vec2::ZERO, vec2(1280.0, 720.0)).round(), velocity);
    let vehicles = vec![vehicle; draw.whole(3, 20)].join(", ");
    // An earlier group, far away, so that the ids in the heap begin anywhere.
    Trial::of(format!(
        "[world]
        edges = 'open'
        [[group]]
        name = 'bystanders'
        count = {bystanders}
        spawn = [[9000, 9000], [19000, 19000]]
        max_speed = 0
        [[group]]
        vehicles = [{vehicles}]
        {keys}",
        bystanders = draw.whole(0, 12),
    ))
}

fn heap_positions(trial: &Trial) -> Vec<Vec2> {
    positions(&trial.run).into_iter().filter(|position| position.x < 8000.0).collect()
}

/// The spread across the points' longest axis, over the spread along it: 0 on a line, and 1 on a ring.
fn roundness(points: &[Vec2]) -> f32 {
    let centre = points.iter().sum::<Vec2>() / points.len() as f32;
    let mut spread = 0.0;
    // Doubling each angle makes opposite offsets add up, and those at right angles cancel.
    let mut lean = Vec2::ZERO;
    for &point in points {
        let offset = point - centre;
        spread += offset.length_squared();
        lean += offset.rotate(offset);
    }
    ((spread - lean.length()).max(0.0) / (spread + lean.length())).sqrt()
}

/// Its shape is judged after `steps_to_spread`, and its overlaps after 8 s.
fn parts(mut trial: Trial, steps_to_spread: u64) -> Outcome {
    trial.run.step(steps_to_spread).unwrap();
    let roundness = roundness(&heap_positions(&trial));
    trial.run.step(8 * STEPS_A_SECOND - steps_to_spread).unwrap();
    let gap = least_gap(&heap_positions(&trial));
    trial.require(gap >= TOUCHING, format!("two are {gap} apart"))?;
    trial.require(roundness > 0.1, format!("they part along a line, with a roundness of {roundness}"))
}

fn separation_parts_a_heap_with_any_view_of_200_degrees_or_more(draw: &mut Draw) -> Outcome {
    let any_angle = draw.between(200.0, 360.0).round();
    let view_angle = draw.pick(&[200.0, 270.0, 360.0, any_angle, any_angle]);
    let radius = draw.pick(&[30, 30, 25, 40, 80]);
    let others = draw.pick(&["", "", "{ kind = 'cruise' }", "{ kind = 'cruise', fraction = 0 }"]);
    let chain = format!("{{ kind = 'separation', radius = {radius}, view_angle = {view_angle} }}, {others}");
    parts(heap(draw, &format!("behaviour = [{chain}]")), STEPS_A_SECOND)
}

fn solid_bodies_on_one_point_spread_out(draw: &mut Draw) -> Outcome {
    parts(heap(draw, "solid = true"), 1)
}

fn avoiding_collisions_parts_a_heap(draw: &mut Draw) -> Outcome {
    let others = draw.pick(&["", "{ kind = 'cruise' }"]);
    parts(heap(draw, &format!("behaviour = [{{ kind = 'avoid_collisions' }}, {others}]")), STEPS_A_SECOND)
}

#[test]
fn a_boid_that_is_hemmed_in_with_nowhere_to_go_is_not_stuck() {
    let mut run = steerlab::Simulation::load("separation").unwrap();
    for second in 0..60 {
        run.step(STEPS_A_SECOND).unwrap();
        assert_eq!(measure(&mut run, "stuck"), 0.0, "after {second} s");
    }
}

#[test]
fn pushing_at_a_wall_is_being_stuck_only_for_one_who_is_going_somewhere() {
    let stage = "[target]
        position = [900, 0]
        [[wall]]
        points = [[50, -900], [50, 900]]
        [[path]]
        points = [[0, 0], [900, 0]]";
    for (kind, stuck) in [("follow_path", 1.0), ("seek", 1.0), ("cruise", 0.0)] {
        let mut run =
            scene(stage, &group("a", &format!("vehicles = [{{}}]\nbehaviour = [{{ kind = '{kind}' }}]")));
        run.step(10 * STEPS_A_SECOND).unwrap();
        assert_eq!(measure(&mut run, "stuck"), stuck, "{kind}");
    }
}
