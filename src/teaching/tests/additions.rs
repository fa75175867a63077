//! What comes from **Add behaviour** works at once.

use std::sync::Arc;

use glam::Vec2;

use crate::behaviours::catalogue::Behaviour;
use crate::history::run::Run;
use crate::math::random::Seed;
use crate::params::ParamType;
use crate::scene::additions::Addition::{self, Flock, Kind};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::claim::{Claim, Take};
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::measure::Measure;

fn with(mut scene: Scene, additions: &[Addition]) -> Scene {
    for &addition in additions {
        for change in scene.plan_to_add(addition, 0).unwrap().changes {
            scene = scene.changed(&change).unwrap();
        }
    }
    scene
}

fn of_group(group: Group, seed: u64) -> Scene {
    let mut scene = Scene { groups: vec![group], ..Scene::default() };
    scene.world.seed = seed;
    scene
}

fn figure(scene: &Scene, measure: Measure, take: Take, [from, seconds]: [f32; 2]) -> Option<f32> {
    Claim { measure: measure.into(), take, from, seconds, min: Some(0.0), ..Claim::default() }
        .judge(scene)
        .unwrap()
        .figure
}

#[test]
fn every_behaviour_can_be_added_to_a_bare_scene_and_then_steers() {
    // These wait for what only the teacher can bring, and the window says so.
    let waiting = ["mouse", "avoid_obstacles"];
    let mut idle = Vec::new();
    for behaviour in Behaviour::catalogue().filter(|one| !one.is_script() || cfg!(feature = "script")) {
        let kind = behaviour.kind();
        let scene = with(of_group(Group::default(), 1), &[Kind(kind)]);
        let mut without = scene.clone();
        without.groups[0].chain.clear();
        let [steered, coasting] = [scene, without].map(|scene| {
            let mut run = Run::new(Arc::new(scene));
            run.play_to(1800).unwrap();
            run.world.hash()
        });
        if steered == coasting {
            idle.push(kind);
        }
    }
    idle.retain(|kind| !waiting.contains(kind));
    // A point is at top speed already, and faces the way it goes.
    assert_eq!(idle, ["cruise", "face_forward"]);
}

#[test]
fn the_three_rules_fly_as_a_flock_in_any_order_and_for_any_build() {
    let orders: [&[Addition]; 3] = [
        &[Flock],
        &[Kind("cohesion"), Kind("alignment"), Kind("separation")],
        &[Kind("avoid_obstacles"), Flock],
    ];
    let mut rng = Seed(3).rng();
    for seed in 0..9 {
        let group = Group {
            radius: rng.between(4.0, 16.0),
            max_speed: rng.between(80.0, 250.0),
            max_force: rng.between(250.0, 600.0),
            ..Group::default()
        };
        let scene = with(of_group(group.clone(), seed), orders[seed as usize % 3]);
        let mean = |measure| figure(&scene, measure, Take::Mean, [20.0, 30.0]).unwrap();
        let figures = [Measure::Order, Measure::Overlaps, Measure::Speed].map(mean);
        let [order, overlaps, speed] = figures;
        // At random, 40 headings have an order of about 0.14. A ball of 40 has over a hundred overlaps.
        assert!(order > 0.6 && overlaps < 2.0 && speed > group.max_speed / 2.0, "{figures:?} for {group:?}");
    }
}

#[test]
fn avoidance_gets_round_a_wall_whether_it_is_added_before_the_goal_or_after() {
    let mut rng = Seed(4).rng();
    for seed in 0..12 {
        let mut scene =
            of_group(Group { count: 0, max_speed: rng.between(100.0, 200.0), ..Group::default() }, seed);
        let middle = Vec2::new(rng.between(450.0, 700.0), 360.0 + rng.between(-40.0, 40.0));
        let half = Vec2::new(rng.between(-40.0, 40.0), rng.between(60.0, 130.0));
        scene.target.position = Some(Vec2::new(800.0, 360.0) + Vec2::X * rng.between(50.0, 80.0));
        for change in [
            Change::AddVehicle { group: 0, position: Vec2::new(260.0, 360.0) },
            Change::add(Part::Wall(0), [("points", vec![middle - half, middle + half].to_value())]),
        ] {
            scene = scene.changed(&change).unwrap();
        }
        let mut additions = [Kind(rng.pick(&["seek", "arrive"])), Kind("avoid_obstacles")];
        additions.rotate_left(seed as usize % 2);
        let scene = with(scene, &additions);
        assert!(figure(&scene, Measure::Arrival, Take::Last, [0.0, 15.0]).is_some(), "seed {seed}");
    }
}
