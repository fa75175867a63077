//! The sentence that says why a vehicle turns, held against paper and against the step that follows it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::scenes::random_scene;
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::reason::{Balance, Cause, Outcome, Reason, Turn};
use crate::analysis::sentence::Sentence;
use crate::files::bundled;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::history::run::Run;
use crate::math::random::Seed;
use crate::scene::data::Scene;
use crate::sim::cancel::NEVER;

/// With y down, this is up the screen, and the vehicle's right is the screen's.
const CRUISING: [f32; 2] = [0.0, -50.0];
const TOP_SPEED: [f32; 2] = [0.0, -100.0];
const AT_REST: [f32; 2] = [0.0, 0.0];

fn breakdown_of(run: &mut Run, id: usize) -> Option<ForceBreakdown> {
    run.solver.update_perception(&run.world);
    ForceBreakdown::of(&run.world, &run.solver, id)
}

/// A car with a top speed of 100 and a max force of 200. A thrust is a name, an angle and a weight.
fn run_of(velocity: [f32; 2], keys: &str, thrusts: &[(&str, i32, f32)]) -> Run {
    let mut text = format!(
        "[[group]]\nmax_speed = 100\nmax_force = 200\n\
         vehicles = [{{ position = [300, 300], velocity = {velocity:?} }}]\n{keys}\n"
    );
    for (name, angle, weight) in thrusts {
        text += &format!(
            "[[group.behaviour]]\nkind = 'thrust'\nname = '{name}'\nangle = {angle}\nweight = {weight}\n"
        );
    }
    Run::new(Document::parse(&Origin::Nowhere, &text).unwrap().playable(1).unwrap())
}

fn sentence(velocity: [f32; 2], keys: &str, thrusts: &[(&str, i32, f32)]) -> String {
    sentence_after(run_of(velocity, keys, thrusts), 0)
}

fn sentence_after(mut run: Run, steps: u64) -> String {
    run.play_to(steps).unwrap();
    let breakdown = breakdown_of(&mut run, 0).unwrap();
    let Sentence { opening, link, ending } = Sentence::of(Reason::of(&breakdown, &run.world));
    let name = link.map_or("", |place| run.world.scene.groups[0].chain[place].name());
    format!("{opening}{name}{ending}")
}

#[test]
fn left_is_the_vehicles_own_left_whichever_way_it_goes() {
    let seek_the_north_west = "behaviour = [{ kind = 'seek', target = [200, 0] }]";
    assert_eq!(sentence(TOP_SPEED, seek_the_north_west, &[]), "It is turning left because of seek.");
    let seek_the_south_west = "behaviour = [{ kind = 'seek', target = [200, 600] }]";
    assert_eq!(sentence([0.0, 100.0], seek_the_south_west, &[]), "It is turning right because of seek.");
}

#[test]
fn the_cause_is_the_hardest_push_that_way_and_not_the_largest_force() {
    // Along: 200 − 180. Across: 60 + 20.
    let thrusts = [("engine", 0, 1.0), ("brake", 180, 0.9), ("rudder", 90, 0.3), ("wind", 90, 0.1)];
    assert_eq!(sentence(CRUISING, "", &thrusts), "It is turning right, mostly because of rudder.");
    assert_eq!(sentence(CRUISING, "", &thrusts[1..]), "It is slowing down because of brake.");
}

#[test]
fn a_narrow_win_is_said_to_be_one() {
    // Of the engine's 200, the first brake leaves 10 and the second 30.
    let against = |weight| sentence(CRUISING, "", &[("engine", 0, 1.0), ("brake", 180, weight)]);
    assert_eq!(against(0.95), "It is speeding up; others nearly cancel engine.");
    assert_eq!(against(0.85), "It is speeding up because of engine.");
}

#[test]
fn speeding_up_no_longer_holds_in_a_hard_turn() {
    let with_rudder = |weight| run_of(CRUISING, "", &[("engine", 0, 0.1), ("rudder", 90, weight)]);
    let mut straight = with_rudder(0.0);
    let reason = Reason::of(&breakdown_of(&mut straight, 0).unwrap(), &straight.world);
    for (weight, holds) in [(0.15, true), (0.9, false)] {
        let mut run = with_rudder(weight);
        assert_eq!(reason.still_holds(&breakdown_of(&mut run, 0).unwrap(), &run.world), holds, "{weight}");
    }
}

#[test]
fn a_limit_on_the_speed_undoes_a_push_along_the_track_but_not_one_across_it() {
    let engine = ("engine", 0, 0.9);
    let rudder = ("rudder", -90, 0.1);
    assert_eq!(sentence(CRUISING, "", &[engine, rudder]), "It is speeding up because of engine.");
    assert_eq!(sentence(TOP_SPEED, "", &[engine, rudder]), "It is turning left because of rudder.");
    assert_eq!(sentence(TOP_SPEED, "", &[engine]), "It is at top speed, so engine can add no more.");
    assert_eq!(
        sentence(CRUISING, "min_speed = 50", &[("brake", 180, 1.0)]),
        "It is at its least speed, so brake cannot slow it."
    );
    assert_eq!(
        sentence(CRUISING, "min_speed = 80", &[engine]),
        "It is speeding up: it is below its least speed."
    );
}

#[test]
fn no_force_is_blamed_where_none_acts_or_they_cancel() {
    let tug_of_war = [("port", -90, 0.5), ("starboard", 90, 0.501)];
    assert_eq!(sentence(AT_REST, "", &[]), "It is at rest: no force acts on it.");
    assert_eq!(sentence(CRUISING, "", &[("engine", 0, 0.0)]), "It is coasting: no force acts on it.");
    assert_eq!(sentence(CRUISING, "", &tug_of_war), "It holds its course: other forces cancel starboard.");
    assert_eq!(sentence(AT_REST, "", &tug_of_war), "It is at rest: other forces cancel starboard.");
    assert_eq!(sentence(AT_REST, "", &[("engine", 0, 1.0)]), "It is setting off because of engine.");
    assert_eq!(sentence([0.0, -1.0], "", &[("brake", 180, 1.0)]), "It is turning back because of brake.");
}

#[test]
fn each_way_of_combining_has_its_own_answer() {
    // By priority, the rudder leaves 200 − 120 for the brake.
    let thrusts = [("rudder", 90, 0.6), ("brake", 180, 1.0)];
    assert_eq!(sentence(CRUISING, "", &thrusts), "It is slowing down because of brake.");
    assert_eq!(
        sentence(CRUISING, "combine = 'priority'", &thrusts),
        "It is turning right because of rudder."
    );

    let feather = [("feather", 90, 0.001)];
    assert_eq!(sentence(CRUISING, "", &feather), "It holds its course: feather hardly changes it.");
    assert_eq!(
        sentence(CRUISING, "combine = 'normalised'", &feather),
        "It is turning right because of feather."
    );
    assert_eq!(
        sentence(CRUISING, "combine = 'direction'", &[("brake", 180, 0.5)]),
        "It is speeding up: it always makes for top speed."
    );
}

#[test]
fn against_a_wall_it_only_tries() {
    let wall = "behaviour = [{ kind = 'thrust' }]\n[[wall]]\npoints = [[0, 289.5], [600, 289.5]]";
    assert_eq!(sentence(CRUISING, wall, &[]), "Blocked, it tries to speed up because of thrust.");
}

#[test]
fn with_no_route_it_says_whether_it_still_searches_or_has_found_no_way() {
    let caged = "behaviour = [{ kind = 'navigate', budget = 2 }]\n\
                 [[wall]]\nclosed = true\npoints = [[250, 250], [350, 250], [350, 350], [250, 350]]";
    let after = |steps| sentence_after(run_of(AT_REST, caged, &[]), steps);
    assert_eq!(after(3), "It waits while navigate searches for a route.");
    assert_eq!(after(100), "It stays: navigate has found no way.");
}

#[test]
fn a_ship_is_said_to_turn_for_the_first_half_of_a_turn_and_to_brake_for_the_second() {
    // A quarter turn at 90°/s² takes 2 s.
    let ship = "body = 'ship'\nmax_torque = 90\nbehaviour = [{ kind = 'face', target = [300, 600] }]";
    let after = |steps| sentence_after(run_of(AT_REST, ship, &[]), steps);
    assert_eq!(after(30), "Its facing is turning right because of face.");
    assert_eq!(after(90), "It is braking its spin because of face.");
}

/// Holds the reasons of a run's first and last vehicles to what then happens. Gives the turns that it saw.
fn check_run(name: &str, mut run: Run, steps: usize) -> HashSet<String> {
    let mut seen = HashSet::new();
    for step in 0..steps {
        let id = if step % 2 == 0 { 0 } else { run.world.vehicle_count().saturating_sub(1) };
        let Some(breakdown) = breakdown_of(&mut run, id) else { break };
        let reason = Reason::of(&breakdown, &run.world);
        let lasting_id = breakdown.lasting_id;
        let catches_before = catches_in(&run);
        if run.step(&NEVER).is_err() {
            break;
        }
        let dt = run.world.scene.dt();
        // It may have been removed in that step.
        let Some(after) = run.world.body(lasting_id) else { continue };
        let expected_position = breakdown.body.position + breakdown.new_velocity * dt;
        let jump = run.world.environment.bounds.offset(expected_position, after.position).length();
        // One who is caught may start again close by.
        let was_caught = catches_in(&run) > catches_before && jump > 0.01;
        let has_started_again = was_caught || jump > run.world.scene.groups[breakdown.group].radius;
        if reason.hindrance.is_none() && !has_started_again {
            let is_true = is_true(reason.outcome, &breakdown, after.velocity, dt);
            assert!(is_true, "{name}, step {step}: {reason:?}, but then {after:?} from {breakdown:?}");
            if let Outcome::Changes(turn, _) = reason.outcome {
                seen.insert(format!("{turn:?}"));
            }
        }
    }
    seen
}

fn catches_in(run: &Run) -> usize {
    run.world.groups.iter().map(|group| group.stats.catches).sum()
}

fn is_true(outcome: Outcome, breakdown: &ForceBreakdown, after: Vec2, dt: f32) -> bool {
    let before = breakdown.body.velocity;
    let forward = before.normalize_or_zero();
    // Going up the screen, (0, −1), the left hand points to (−1, 0).
    let left = vec2(forward.y, -forward.x);
    let gain = after.length() - before.length();
    let is_steady = before.distance(after) / dt <= (0.021 * before.length()).max(0.51);
    let (turn, cause) = match outcome {
        Outcome::Changes(turn, cause) => (turn, cause),
        Outcome::KeepsGoing(Balance::NoForce) => return is_steady && breakdown.total().length() < 0.2,
        Outcome::KeepsGoing(_) => return is_steady && before != Vec2::ZERO,
        Outcome::Rests(Balance::Slight(_)) => return is_steady && before.length() <= 2.0,
        Outcome::Rests(_) => return is_steady && before.length() <= 0.5,
        Outcome::Manoeuvres(_) => {
            return after.dot(breakdown.body.heading) < before.dot(breakdown.body.heading).max(0.0);
        }
        Outcome::Waits(_) | Outcome::HasNoWay(_) => return is_steady && before.length() <= 2.0,
        Outcome::Swivels(Turn::Slower, _) => {
            return is_steady && breakdown.controls.torque * breakdown.turned_by < 0.0;
        }
        Outcome::Swivels(turn, _) => {
            return is_steady && (turn == Turn::Right) == (breakdown.turned_by > 0.0);
        }
    };
    let (happens, way) = match turn {
        Turn::Left => (after.dot(left) > gain.abs(), left),
        Turn::Right => (-after.dot(left) > gain.abs(), -left),
        Turn::Slower => (-gain >= after.dot(left).abs(), -forward),
        Turn::Faster => (gain >= after.dot(left).abs(), before + after),
        Turn::SetsOff => (before.length() <= 0.5 && gain > 0.0, after - before),
        Turn::Reverses => (after.dot(before) < 0.0, -forward),
    };
    let (Cause::Only(link) | Cause::Mostly(link) | Cause::Narrowly(link)) = cause else {
        return happens && matches!(turn, Turn::Slower | Turn::Faster | Turn::SetsOff);
    };
    let pushes = || breakdown.links.iter().map(|(each, _)| (each.link, each.applied.dot(way)));
    let (_, own_push) = pushes().find(|&(place, _)| place == link).unwrap();
    happens && own_push > 0.0 && pushes().all(|(_, push)| push <= own_push * 1.001)
}

#[test]
fn in_every_bundled_scene_the_next_step_bears_the_sentence_out() {
    let mut seen = HashSet::new();
    for name in bundled::names() {
        let mut scene = Scene::clone(&Document::open(Path::new(name)).unwrap().playable(1).unwrap().scene);
        for group in &mut scene.groups {
            group.count = group.count.min(30).max(group.vehicles.len());
        }
        seen.extend(check_run(name, Run::new(Arc::new(scene)), 360));
    }
    assert_eq!(seen.len(), 6, "only {seen:?}");
}

#[test]
fn in_random_scenes_the_next_step_bears_the_sentence_out() {
    for seed in 0..60 {
        check_run(&format!("seed {seed}"), Run::new(Arc::new(random_scene(&mut Seed(seed).rng()))), 60);
    }
}
