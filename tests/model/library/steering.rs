//! The behaviours as plain functions.

use steerlab::steering::{self, Memory, Shape, Slot};
use steerlab::{Vec2, Vehicle, VehicleId};

use crate::common::*;

const DT: f32 = 1.0 / 60.0;

/// With the usual build of these tests.
fn vehicle(position: [f32; 2], velocity: [f32; 2]) -> Vehicle {
    let mut vehicle = Vehicle::new(position.into(), velocity.into());
    vehicle.max_speed = 100.0;
    vehicle.max_force = 200.0;
    vehicle.response_time = 0.1;
    vehicle
}

#[test]
fn each_function_gives_the_force_of_its_behaviour_in_a_scene() {
    let all = [
        vehicle([20.0, 300.0], [-30.0, 80.0]),
        vehicle([25.0, 325.0], [0.0, 5.0]),
        vehicle([60.0, 280.0], [9.0, 0.0]),
    ];
    let me = &all[0];
    let other = vehicle([90.0, 400.0], [-40.0, 10.0]);
    let point = Vec2::new(30.0, 390.0);
    let cases = [
        ("'seek', target = [30, 390]", steering::seek(me, point)),
        ("'flee', target = [30, 390], panic_radius = 95", steering::flee(me, point, 95.0)),
        ("'arrive', target = [30, 390], slowing_radius = 110", steering::arrive(me, point, 110.0)),
        ("'pursue', target = 'other'", steering::pursue(me, &other)),
        ("'evade', target = 'other', panic_radius = 300", steering::evade(me, &other, 300.0)),
        ("'match_velocity', target = 'other'", steering::match_velocity(me, &other)),
        ("'cruise', fraction = 0.9", steering::cruise(me, 0.9)),
        ("'thrust', angle = 40", steering::thrust(me, 40.0)),
        ("'interpose', target = 'other', other = 'next'", steering::interpose(me, &other, &all[1])),
        ("'contain', margin = 30", steering::contain(me, Vec2::new(800.0, 600.0), 30.0)),
        ("'separation', radius = 50", steering::separation(me, &all, 50.0)),
        ("'cohesion', radius = 30", steering::cohesion(me, &all, 30.0)),
        ("'alignment', radius = 50", steering::alignment(me, &all[1..], 50.0)),
        ("'avoid_collisions', look_ahead = 0.3", steering::avoid_collisions(&me.clone(), &all, 0.3)),
        ("'queue', target = [30, 390], radius = 40", steering::queue(me, &all, point, 40.0)),
        (
            "'follow_leader', target = 'other', distance = 50",
            steering::follow_leader(me, &other, 50.0, &mut Memory::new(0), DT),
        ),
        (
            "'formation', target = 'other', spacing = 40",
            steering::formation(
                me,
                &other,
                Slot { shape: Shape::V, number: 0, count: 3, spacing: 40.0 },
                &mut Memory::new(0),
                DT,
            ),
        ),
    ];
    let starts = all.map(|one| start(one.position, one.velocity)).join(", ");
    for (link, force) in cases {
        let own =
            group("own", &format!("vehicles = [{starts}]\nbehaviour = [{{ kind = {link}, smoothing = 0 }}]"));
        let others = group("other", &format!("vehicles = [{}]", start(other.position, other.velocity)));
        let in_scene =
            scene("size = [800, 600]", &[own, others].concat()).forces(VehicleId(0)).unwrap()[0].applied;
        assert!(
            force.length() > 1.0 && force.distance(in_scene.into()) < 0.01,
            "{link}: {force}, not {in_scene:?}"
        );
    }
}

#[test]
fn a_steady_force_from_rest_covers_half_a_t_squared() {
    let mut ball = vehicle([0.0, 0.0], [0.0, 0.0]);
    ball.mass = 2.0;
    for _ in 0..1000 {
        ball.advance(Vec2::new(0.0, 100.0), 0.001);
    }
    assert_near(ball.position.y, 25.0, 0.03);
    assert_eq!(ball.heading, Vec2::Y);
}

#[test]
fn two_on_one_point_part_and_odd_numbers_give_a_finite_force() {
    let twins = [vehicle([5.0, 5.0], [0.0, 0.0]); 2];
    assert_ne!(steering::separation(&twins[0], &twins, 30.0), steering::separation(&twins[1], &twins, 30.0));
    for odd in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e30] {
        let lost = [vehicle([odd, 0.0], [0.0, odd]), twins[0]];
        for me in &lost {
            let forces = [
                steering::arrive(me, Vec2::splat(odd), odd),
                steering::cohesion(me, &lost, odd),
                steering::avoid_collisions(me, &lost, odd),
                steering::contain(me, Vec2::splat(odd), odd),
                steering::wander(me, odd, &mut Memory::new(0), odd),
            ];
            assert!(forces.iter().all(|force| force.is_finite()), "{odd}: {forces:?}");
        }
    }
}

#[test]
fn a_changed_copy_of_a_vehicle_does_not_flee_its_own_place_in_the_flock() {
    let flock = [0.0, 30.0].map(|x| Vehicle::new(Vec2::new(x, 0.0), Vec2::ZERO));
    let mut copy = flock[0];
    copy.mass = 2.0;
    assert!(steering::separation(&copy, &flock, 50.0).x < 0.0);
}

#[test]
fn a_vehicle_whose_numbers_allow_no_step_stays_as_it_is() {
    for [mass, max_speed, dt] in
        [[0.0, 9.0, 0.1], [1.0, -5.0, 0.1], [1.0, 9.0, f32::NAN], [1.0, 9.0, f32::INFINITY]]
    {
        let mut car = Vehicle::new(Vec2::ZERO, Vec2::X);
        car.mass = mass;
        car.max_speed = max_speed;
        let before = car;
        car.advance(Vec2::Y, dt);
        assert_eq!(car, before);
    }
}
