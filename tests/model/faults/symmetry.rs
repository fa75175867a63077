//! Motion that depends on what should not matter: the step rate, the axes, or the world's seam.

use glam::{Vec2, vec2};

use crate::common::*;

/// A rotation or a mirroring.
type Turn = fn(Vec2) -> Vec2;

const UNTURNED: Turn = |vector| vector;
const MIRRORED: Turn = |vector| vec2(-vector.x, vector.y);

/// The root mean square of many wanderers' headings after a second, in radians.
fn spread_of_wander(rate: u64) -> f32 {
    let keys = "count = 1500\nheading = 0\nbehaviour = [{ kind = 'wander', jitter = 60 }]";
    let mut run = scene(&format!("rate = {rate}"), &group("a", keys));
    run.step(rate).unwrap();
    let vehicles = run.vehicles();
    let angles = vehicles.iter().map(|vehicle| Vec2::from(vehicle.heading).to_angle());
    let sum_of_squares: f32 = angles.map(|angle| angle * angle).sum();
    (sum_of_squares / vehicles.len() as f32).sqrt()
}

#[test]
fn wander_spreads_alike_at_any_step_rate() {
    let usual = spread_of_wander(60);
    assert!(usual > 0.1, "{usual}");
    for rate in [30, 120] {
        assert_near(spread_of_wander(rate) / usual, 1.0, 0.07);
    }
}

/// The first forces of one behaviour, in a scene with a little of everything, turned and then shifted.
fn first_forces(kind: &str, turn: Turn, shift: Vec2) -> Vec<Vec2> {
    let point = |x, y| turn(vec2(x, y)) + shift;
    let vector = |x, y| turn(vec2(x, y));
    let target =
        format!("position = {}\nmotion = 'line'\nvelocity = {}", point(120.0, 45.0), vector(-20.0, 35.0));
    let obstacle = format!("position = {}\nradius = 20", point(75.0, 12.0));
    let path = format!("points = [{}, {}, {}]", point(-50.0, 70.0), point(90.0, 95.0), point(400.0, -30.0));
    let stage = format!("[target]\n{target}\n[[obstacle]]\n{obstacle}\n[[path]]\n{path}");
    let starts = [
        start(point(0.0, 0.0), vector(80.0, 5.0)),
        start(point(17.0, -13.0), vector(10.0, 30.0)),
        start(point(9.0, 21.0), vector(40.0, -55.0)),
    ];
    let keys = format!("vehicles = [{}]\nbehaviour = [{{ kind = '{kind}' }}]", starts.join(", "));

    let mut run = scene(&stage, &group("a", &keys));
    let before = velocities(&run);
    run.step(1).unwrap();
    velocities(&run).into_iter().zip(before).map(|(after, before)| (after - before) * 60.0).collect()
}

#[test]
fn no_behaviour_has_a_favourite_direction() {
    // All that have no handedness by design.
    let kinds = "seek flee pursue evade arrive cruise match_velocity follow_path keep_lane separation cohesion \
        alignment queue avoid_obstacles avoid_collisions context follow_leader interpose hide";
    let changes = [(UNTURNED, vec2(-700.0, 333.0)), (MIRRORED, Vec2::ZERO), (Vec2::perp, Vec2::ZERO)];
    for kind in kinds.split_whitespace() {
        let plain_forces = first_forces(kind, UNTURNED, Vec2::ZERO);
        assert!(plain_forces.iter().any(|force| force.length() > 1.0), "{kind} did nothing");
        for (turn, shift) in changes {
            for (found, &plain) in first_forces(kind, turn, shift).iter().zip(&plain_forces) {
                let expected = turn(plain);
                assert!(found.distance(expected) < 0.1, "{kind}: {found} and not {expected}");
            }
        }
    }
}

/// The velocities of a small flock in a wrapping world, a few steps after it starts from this corner.
fn flock_velocities(corner: Vec2) -> Vec<Vec2> {
    let size = vec2(800.0, 600.0);
    let mut starts = Vec::new();
    for index in 0..12 {
        let scatter = vec2((index * 37 % 60) as f32, (index * 23 % 50) as f32);
        starts.push(start((corner + scatter).rem_euclid(size), vec2(index as f32 * 7.0, 40.0)));
    }
    let chain = "[{ kind = 'separation' }, { kind = 'cohesion', view_angle = 270 }, { kind = 'alignment' }]";
    let flock = format!("vehicles = [{}]\nbehaviour = {chain}", starts.join(", "));
    let mut run = scene(&format!("size = {size}\nedges = 'wrap'"), &group("flock", &flock));
    run.step(5).unwrap();
    velocities(&run)
}

#[test]
fn a_flock_on_the_seam_feels_what_it_feels_in_the_middle() {
    let in_the_middle = flock_velocities(vec2(300.0, 300.0));
    let on_the_seam = flock_velocities(vec2(770.0, 575.0));
    for (middle, seam) in in_the_middle.into_iter().zip(on_the_seam) {
        assert!(middle.distance(seam) < 0.01, "{seam} and not {middle}");
    }
}
