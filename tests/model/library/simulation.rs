//! A scene, run and changed by a program.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use steerlab::{Error, ErrorKind, Event, Simulation, VehicleId};

use crate::common::*;

#[test]
fn a_simulation_can_be_stepped_on_another_thread_and_read_from_several() {
    let mut run = Simulation::load("wander").unwrap();
    let run = std::thread::spawn(move || run.step(60).map(|()| run)).join().unwrap().unwrap();
    let time = std::thread::scope(|scope| scope.spawn(|| run.time()).join().unwrap());
    assert!((time - 1.0).abs() < 1e-9);
}

#[test]
fn an_error_says_by_its_kind_what_went_wrong() {
    let kind_of = |text: &str| Simulation::from_toml(text).err().map(|error| error.kind());
    assert_eq!(kind_of("[[group"), Some(ErrorKind::Syntax));
    assert_eq!(kind_of("format = 2"), Some(ErrorKind::UnknownFormat));
    assert_eq!(kind_of("[[group]]\nmas = 2"), Some(ErrorKind::UnknownName));
    assert_eq!(kind_of("[[group]]\nmass = -2"), Some(ErrorKind::Invalid));
    assert_eq!(kind_of("[[group]]\ncount = 1e6\n[[group]]"), Some(ErrorKind::OverLimit));
    assert_eq!(
        kind_of("[[group]]\nbehaviour = [{ kind = 'script', source = 'fn' }]"),
        Some(ErrorKind::Script)
    );
    assert_eq!(Simulation::load("no/such.toml").err().unwrap().kind(), ErrorKind::Unreadable);
    assert_eq!(Error::from(String::from("mine")).kind(), ErrorKind::Other);
}

#[test]
fn ids_stay_with_their_vehicles_through_any_adding_and_removing() {
    let mut run =
        scene("", &[group("a", "count = 3"), group("b", "vehicles = [{ position = [7, 7] }]")].concat());
    let mut expected: Vec<_> = run.vehicles().iter().map(|one| (one.id, one.group, one.position)).collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for turn in 0..200 {
        if rng.random_bool(0.5) && !expected.is_empty() {
            let (id, ..) = expected.swap_remove(rng.random_range(0..expected.len()));
            run.remove_vehicle(id).unwrap();
            assert_eq!(run.vehicle(id).unwrap_err().kind(), ErrorKind::UnknownName);
        } else {
            let group = rng.random_range(0..2);
            let position = [turn as f32, 1.0];
            expected.push((
                run.add_vehicle(["a", "b"][group], position, [0.0, 0.0]).unwrap(),
                group,
                position,
            ));
        }
        let mut found: Vec<_> = run.vehicles().iter().map(|one| (one.id, one.group, one.position)).collect();
        found.sort_by_key(|(id, ..)| *id);
        expected.sort_by_key(|(id, ..)| *id);
        assert_eq!(found, expected);
    }
}

#[test]
fn a_push_changes_the_velocity_by_impulse_over_mass_and_a_bad_call_changes_nothing() {
    let mut run = scene("", &group("cars", "mass = 4\nvehicles = [{ velocity = [10, 0] }]"));
    run.push_vehicle(VehicleId(0), [0.0, 80.0]).unwrap();
    let pushed = run.vehicles();
    assert_eq!(pushed[0].velocity, [10.0, 20.0]);
    assert!(run.push_vehicle(VehicleId(0), [f32::NAN, 0.0]).is_err());
    assert!(run.place_vehicle(VehicleId(0), [1e30, 0.0], [0.0, 0.0]).is_err());
    assert!(run.add_vehicle("cars", [0.0, 0.0], [f32::INFINITY, 0.0]).is_err());
    assert!(run.add_vehicle("lorries", [0.0, 0.0], [0.0, 0.0]).is_err());
    assert!(run.add_obstacle([0.0, 0.0], -1.0).is_err());
    assert!(run.move_target([f32::NAN, 0.0]).is_err());
    assert_eq!(run.vehicles(), pushed);
}

#[test]
fn each_event_is_told_once_and_in_order() {
    let fox = group("fox", "catches = 'hen'\nvehicles = [{ velocity = [100, 0] }]");
    let hen = group("hen", "spawn = [[0, 500], [9, 509]]\nheading = 90\nvehicles = [{ position = [70, 0] }]");
    let leaver = "exit = [[200, 90], [300, 110]]\nspawn = [[0, 600], [9, 609]]\nheading = 90
        vehicles = [{ position = [0, 100], velocity = [100, 0] }]";
    let mut run = scene("", &[fox, hen, group("leaver", leaver)].concat());
    run.add_obstacle([150.0, 0.0], 20.0).unwrap();
    run.step(180).unwrap();
    let [fox, hen, leaver] = [0, 1, 2].map(VehicleId);
    assert_eq!(
        run.events(),
        [Event::Caught { hunter: fox, prey: hen }, Event::HitSolid(fox), Event::Exited(leaver)]
    );
    run.step(1).unwrap();
    assert_eq!(run.events(), []);
}

#[test]
fn arriving_is_told_once_however_vehicle_and_target_come_together() {
    let mut run = scene("", &group("cars", "vehicles = [{}]\nbehaviour = [{ kind = 'arrive' }]"));
    let arrived = [Event::Arrived(VehicleId(0))];
    let events_with_target_at = |run: &mut Simulation, target: [f32; 2]| {
        run.move_target(target).unwrap();
        run.step(5).unwrap();
        run.events().to_vec()
    };
    assert_eq!(events_with_target_at(&mut run, [0.0, 0.0]), arrived);
    assert_eq!(events_with_target_at(&mut run, [0.0, 0.0]), []);
    assert_eq!(events_with_target_at(&mut run, [500.0, 0.0]), []);
    run.place_vehicle(VehicleId(0), [500.0, 0.0], [0.0, 0.0]).unwrap();
    assert_eq!(events_with_target_at(&mut run, [500.0, 0.0]), arrived);
}

#[test]
fn two_solid_bodies_that_meet_bump_once_and_others_pass_through() {
    let heading_for = |name, solid, x: i32| {
        group(
            name,
            &format!("solid = {solid}\nvehicles = [{{ position = [{x}, 0], velocity = [{}, 0] }}]", -x),
        )
    };
    let groups = [heading_for("ghost", false, 50), heading_for("a", true, -50), heading_for("b", true, 50)];
    let mut run = scene("", &groups.concat());
    run.step(90).unwrap();
    assert_eq!(run.events(), [Event::Bumped(VehicleId(1), VehicleId(2))]);
}
