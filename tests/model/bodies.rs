//! Kinematic movers, cars and ships, against paper and over random builds and goals.

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use steerlab::Simulation;

use crate::common::{assert_near, group, measure, positions, scene, track, velocities};

const DT: f32 = 1.0 / 60.0;

fn lone(stage: &str, keys: &str, chain: &str) -> Simulation {
    scene(stage, &group("it", &format!("{keys}\nbehaviour = [{chain}]")))
}

fn facing(run: &Simulation) -> Vec2 {
    run.vehicles()[0].heading.into()
}

fn degrees_from(from: Vec2, to: Vec2) -> f32 {
    from.perp_dot(to).atan2(from.dot(to)).to_degrees()
}

/// Half the width of the track over the next steps.
fn radius_of_track(run: &mut Simulation, steps: usize) -> f32 {
    let mut least = f32::MAX;
    let mut most = f32::MIN;
    for _ in 0..steps {
        run.step(1).unwrap();
        least = least.min(positions(run)[0].x);
        most = most.max(positions(run)[0].x);
    }
    (most - least) / 2.0
}

#[test]
fn a_kinematic_body_has_its_desired_velocity_after_one_step_whatever_its_force_and_mass() {
    let keys = "body = 'kinematic'\nmax_force = 1\nmass = 40\nvehicles = [{ velocity = [-100, 0] }]";
    let mut run = lone("", keys, "{ kind = 'seek', target = [300, 400] }");
    run.step(1).unwrap();
    assert!(velocities(&run)[0].distance(Vec2::new(60.0, 80.0)) < 0.01, "{:?}", velocities(&run));
}

#[test]
fn a_car_at_full_lock_drives_a_circle_of_its_wheelbase_over_the_tangent_of_its_steer() {
    for (wheelbase, steer, radius) in [(40.0, 45.0, 40.0), (50.0, 30.0, 86.603), (90.0, 60.0, 51.962)] {
        let keys = format!(
            "body = 'car'\nwheelbase = {wheelbase}\nmax_steer = {steer}\nmax_force = 2000\nvehicles = [{{}}]"
        );
        let mut run = lone("", &keys, "{ kind = 'thrust', angle = 80 }");
        run.step(120).unwrap();
        assert_near(radius_of_track(&mut run, 400), radius, 0.05);
        assert_near(measure(&mut run, "turning_radius"), radius, 0.05);
    }
}

#[test]
fn with_a_max_turn_rate_any_body_circles_at_its_speed_over_that_rate() {
    // 100 px/s at π / 2 radians a second.
    for body in ["point", "kinematic", "car"] {
        let keys = format!("body = '{body}'\nmax_turn_rate = 90\nmax_force = 2000\nvehicles = [{{}}]");
        let mut run = lone("", &keys, "{ kind = 'thrust', angle = 80 }");
        run.step(120).unwrap();
        assert_near(radius_of_track(&mut run, 300), 63.662, 0.05);
    }
}

/// A car of a random build, and its least turning radius.
fn random_car(rng: &mut Xoshiro256PlusPlus) -> (String, f32) {
    let wheelbase: f32 = rng.random_range(10.0..80.0);
    let steer: f32 = rng.random_range(15.0..55.0);
    let keys = format!(
        "body = 'car'\nwheelbase = {wheelbase}\nmax_steer = {steer}\nmax_speed = {}\nmax_force = {}\n\
         response_time = {}\nvehicles = [{{ velocity = [{}, 0] }}]",
        rng.random_range(80.0..200.0),
        rng.random_range(200.0..600.0),
        rng.random_range(0.05..0.3),
        if rng.random_bool(0.5) { 0.0 } else { 80.0 },
    );
    (keys, wheelbase / steer.to_radians().tan())
}

#[test]
fn a_car_parks_on_any_goal_in_or_round_its_turning_circles_and_never_slips_or_turns_too_tightly() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..150 {
        let (keys, radius) = random_car(&mut rng);
        let goal = Vec2::from_angle(rng.random_range(0.0..6.3)) * radius * rng.random_range(0.02..2.5);
        let mut run = lone("", &keys, &format!("{{ kind = 'arrive', target = {goal} }}"));
        for _ in 0..3000 {
            let from = positions(&run)[0];
            let faced = facing(&run);
            run.step(1).unwrap();
            let moved = positions(&run)[0] - from;
            assert!(moved.perp_dot(facing(&run)).abs() < 1e-3, "it slipped: {keys}");
            let turn = degrees_from(faced, facing(&run)).to_radians().abs();
            assert!(turn <= moved.length() / radius + 1e-4, "it turned too tightly: {keys}");
        }
        assert!(positions(&run)[0].distance(goal) < 1.0, "{goal} from {:?}: {keys}", positions(&run));
        assert!(velocities(&run)[0].length() < 1.0, "it is not at rest at {goal}: {keys}");
    }
}

#[test]
fn a_car_that_seeks_or_cannot_reverse_or_is_scripted_also_reaches_a_goal_inside_its_turning_circle() {
    let script = "kind = 'script', source = 'fn steer(me, world) { me.seek(world.target) }'";
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (more, link) in [("", "kind = 'seek'"), ("min_speed = 40", "kind = 'seek'"), ("", script)] {
        for _ in 0..20 {
            let (keys, radius) = random_car(&mut rng);
            let goal = (Vec2::Y + Vec2::from_angle(rng.random_range(0.0..6.3)) * 0.6) * radius;
            let mut run = lone("", &format!("{keys}\n{more}"), &format!("{{ {link}, target = {goal} }}"));
            let mut nearest = f32::MAX;
            for _ in 0..2400 {
                run.step(1).unwrap();
                nearest = nearest.min(positions(&run)[0].distance(goal));
            }
            assert!(nearest < 10.0, "{nearest} from {goal}: {keys} {more} {link}");
        }
    }
}

#[test]
fn a_car_turns_round_in_a_street_that_is_narrower_than_its_circle() {
    let street = "[[wall]]\npoints = [[-900, -45], [900, -45]]\n[[wall]]\npoints = [[-900, 45], [900, 45]]";
    let keys = "body = 'car'\nwheelbase = 40\nvehicles = [{}]";
    let mut run = lone(street, keys, "{ kind = 'arrive', target = [-500, 5] }");
    run.step(1800).unwrap();
    assert!(measure(&mut run, "distance") < 1.0);
    assert!(facing(&run).x < 0.0);
}

#[test]
fn a_ship_turns_the_short_way_in_the_least_time_that_its_torque_allows_and_never_overshoots() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..100 {
        let from: f32 = rng.random_range(-180.0..180.0);
        let angle: f32 = rng.random_range(-179.0..179.0);
        let torque = 10.0_f32.powf(rng.random_range(1.5..5.0));
        let mass: f32 = rng.random_range(0.5..3.0);
        let wanted = Vec2::from_angle((from + angle).to_radians());
        let keys = format!(
            "body = 'ship'\nmax_torque = {torque}\nmass = {mass}\nvehicles = [{{ heading = {from} }}]"
        );
        let link = if rng.random_bool(0.5) {
            format!("{{ kind = 'face', weight = 0.3, target = {} }}", wanted * 500.0)
        } else {
            format!("{{ kind = 'match_facing', target = [9, 9], angle = {} }}", from + angle)
        };
        let mut run = lone("", &keys, &link);

        // Half of the way speeding up, and half slowing down.
        let on_paper = 2.0 * (angle.abs() * mass / torque).sqrt();
        let mut last_gap = angle.abs();
        while (run.time() as f32) < on_paper + 1.0 {
            run.step(1).unwrap();
            let time = run.time() as f32;
            let gap = degrees_from(facing(&run), wanted) * angle.signum();
            assert!((-0.01..=last_gap + 0.01).contains(&gap), "{gap} after {last_gap}: {keys} {link}");
            assert!(time < on_paper + 3.0 * DT || gap < 0.01, "{gap} is left: {keys} {link}");
            assert!(time > 0.9 * on_paper - 2.0 * DT || gap > 0.01 * angle.abs(), "too soon: {keys} {link}");
            last_gap = gap;
        }
        assert_eq!(positions(&run), [Vec2::ZERO]);
    }
}

#[test]
fn a_ship_goes_where_a_point_does_and_keeps_its_facing_unless_a_link_turns_it() {
    let rock = "[[obstacle]]\nposition = [5, 200]";
    let start = "combine = 'priority'\nvehicles = [{ velocity = [0, 50], heading = 180 }]";
    let chain = "{ kind = 'avoid_obstacles' }, { kind = 'seek', target = [0, 900] }";
    let mut point = lone(rock, &start.replace("180", "90"), chain);
    let mut ship = lone(rock, &format!("body = 'ship'\n{start}"), chain);
    let mut turned =
        lone(rock, &format!("body = 'ship'\n{start}"), &format!("{chain}, {{ kind = 'face_forward' }}"));
    for run in [&mut point, &mut ship, &mut turned] {
        run.step(400).unwrap();
    }
    assert!(positions(&ship)[0].distance(positions(&point)[0]) < 0.01);
    assert!(facing(&ship).distance(Vec2::NEG_X) < 1e-5);
    assert!(degrees_from(facing(&turned), velocities(&turned)[0]).abs() < 0.5);
}

#[test]
fn a_point_that_faces_a_target_turns_at_its_max_turn_rate_and_flies_on() {
    let keys = "max_turn_rate = 45\nvehicles = [{ velocity = [1, 0] }]";
    let mut run = lone("", keys, "{ kind = 'face', target = [0, -9000] }");
    run.step(60).unwrap();
    assert_near(degrees_from(Vec2::X, facing(&run)), -45.0, 0.01);
    assert_eq!(velocities(&run), [Vec2::X]);
}

#[test]
fn a_ship_keeps_a_circling_target_in_its_sights() {
    let target = "[target]\nposition = [60, 0]\nmotion = 'circle'\nspeed = 200";
    let mut run = lone(target, "body = 'ship'\nvehicles = [{}]", "{ kind = 'face' }");
    run.step(180).unwrap();
    for _ in 0..400 {
        run.step(1).unwrap();
        assert!(degrees_from(facing(&run), run.target().into()).abs() < 0.5);
    }
}

#[test]
fn with_cornering_a_ring_is_taken_at_the_root_of_acceleration_times_radius() {
    let ring: Vec<String> =
        (0..72).map(|i| (Vec2::from_angle((i as f32 * 5.0).to_radians()) * 200.0).to_string()).collect();
    let path = format!("[[path]]\nclosed = true\npoints = [{}]", ring.join(","));
    let keys = "max_speed = 400\nmax_force = 400\nvehicles = [{ position = [200, 0], velocity = [0, 50] }]";
    let mut run = lone(&path, keys, "{ kind = 'follow_path', cornering = 0.125, look_ahead = 0.2 }");
    run.step(600).unwrap();
    // √(0.125 × 400 × 200)
    assert_near(measure(&mut run, "speed"), 100.0, 5.0);
}

#[test]
fn with_cornering_a_fast_car_stays_on_a_hairpin_that_it_would_otherwise_run_wide_of() {
    let bend = (0..=12).map(|i| Vec2::from_angle((i as f32 * 15.0 - 90.0).to_radians()) * 80.0);
    let points = [Vec2::new(-1500.0, -80.0)].into_iter().chain(bend).chain([Vec2::new(-1500.0, 80.0)]);
    let points: Vec<String> = points.map(|point| point.to_string()).collect();
    let path = format!("[[path]]\nclosed = false\npoints = [{}]", points.join(","));
    let keys = "body = 'car'\nmax_speed = 400\nmax_force = 300\n\
                vehicles = [{ position = [-1400, -80], velocity = [400, 0] }]";
    let furthest_out = |cornering: f32| {
        let link = format!("{{ kind = 'follow_path', cornering = {cornering}, look_ahead = 0.25 }}");
        let steps = track(&mut lone(&path, keys, &link), 600);
        steps.iter().map(|positions| positions[0].x).fold(f32::MIN, f32::max)
    };
    // The bend's apex is at x = 80. At 400 px/s, the least radius is 533 px.
    assert_near(furthest_out(0.6), 80.0, 25.0);
    assert!(furthest_out(0.0) > 160.0);
}

#[test]
fn a_car_that_only_cruises_turns_away_from_walls_and_edges_and_keeps_going() {
    let edges = "edges = 'bounce'\nsize = [900, 700]";
    let room = "[[wall]]\nclosed = true\npoints = [[0, 0], [900, 60], [800, 700], [100, 600]]";
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for stage in [edges, room] {
        for more in ["", "min_speed = 40"] {
            for degrees in [0.0, 5.0, 45.0, 90.0, rng.random_range(0.0..360.0), rng.random_range(0.0..360.0)]
            {
                let start = format!("vehicles = [{{ position = [450, 250], heading = {degrees} }}]");
                let keys = format!("body = 'car'\n{more}\n{start}");
                let mut run = lone(stage, &keys, "{ kind = 'cruise', fraction = 1 }");
                let steps = track(&mut run, 3600);
                // In the second half-minute, and by whole seconds, so that shunting counts for little.
                let seconds: Vec<Vec2> = steps[1800..].iter().step_by(60).map(|all| all[0]).collect();
                let covered: f32 = seconds.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                assert!(covered > 0.55 * 2900.0, "only {covered} px: {keys} in {stage}");
            }
        }
    }
}
