//! Properties of the whole simulation, over seeded random scenes and edits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::{Vec2, vec2};

use super::log::Gesture;
use super::run::Run;
use super::session::Session;
use super::snapshot::Snapshot;
use super::timeline::{Moment, Timeline};
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::theory::predictions;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::Script;
use crate::math::random::{Rng, Seed};
use crate::params::{Kind, ParamType, Params, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::group::{Group, Link};
use crate::sim::cancel::NEVER;
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::target::Pointer;

fn link(kind: &str) -> Link {
    let mut link = Link::of_kind(kind).unwrap();
    link.set("source", &Value::Text(Script::TEMPLATE.into())).ok();
    link
}

/// A small world with one of everything, and a group with these behaviours.
fn scene(kinds: &[&str], count: usize) -> Scene {
    let mut scene = Scene::default();
    scene.world.size = vec2(400.0, 300.0);
    scene.target.motion = crate::scene::target::Motion::Eight;
    scene.groups.push(Group { count, ..Group::default() });
    let points = vec![vec2(50.0, 50.0), vec2(350.0, 80.0), vec2(200.0, 250.0)];
    let parts = [
        Change::add(Part::Obstacle(0), [("position", vec2(120.0, 160.0).to_value())]),
        Change::add(Part::Wall(0), [("points", points[1..].to_vec().to_value())]),
        Change::add(Part::Path(0), [("points", points.to_value())]),
        Change::add(Part::Field(0), []),
    ];
    let mut scene = parts.iter().fold(scene, |scene, change| scene.changed(change).unwrap());
    scene.groups[0].chain = kinds.iter().map(|kind| link(kind)).collect();
    scene
}

pub fn random_scene(rng: &mut Rng) -> Scene {
    let kinds: Vec<&str> = (0..4).map(|_| rng.pick(Behaviour::KINDS)).collect();
    (0..12).fold(scene(&kinds, 6), |scene, _| scene.changed(&random_change(&scene, rng)).unwrap_or(scene))
}

fn random_point(rng: &mut Rng) -> Vec2 {
    vec2(rng.between(0.0, 400.0), rng.between(0.0, 300.0))
}

/// It may be one that the scene refuses.
fn random_change(scene: &Scene, rng: &mut Rng) -> Change {
    let (part, group) =
        (rng.pick(&scene.parts().collect::<Vec<_>>()), rng.pick(&[0, scene.groups.len() - 1]));
    let (position, place) = (random_point(rng), rng.pick(&[0, 1, 2]));
    match rng.between(0.0, 20.0) as u32 {
        0 => Change::Remove(part),
        1 => {
            Change::add(Part::Link(group, place), [("kind", Value::Text(rng.pick(Behaviour::KINDS).into()))])
        }
        2 => Change::add(Part::Obstacle(0), [("position", position.to_value())]),
        3 => Change::add(Part::Group(group), [("name", position.x.to_bits().to_string().to_value())]),
        4 => Change::MoveLink { group, from: place, to: 0 },
        5 => Change::AddVehicle { group, position },
        6 => Change::RemoveVehicle { group, place },
        7 => Change::PlaceVehicle { group, place, position, velocity: random_point(rng) },
        8 => Change::DragTarget(position),
        9 => Change::Append {
            part: Part::Field(0),
            key: "painted".into(),
            item: [position.x, position.y, 1.0, 2.0].to_value(),
        },
        _ => {
            let spec = rng.pick(&scene.part(part).unwrap().specs());
            let value = match (spec.kind, spec.slider) {
                (Kind::Whole, _) => Value::Number(rng.between(0.0, 12.0).floor().into()),
                (_, Some(range)) => rng.between(*range.start() as f32, *range.end() as f32).to_value(),
                (Kind::Choice(words), _) => Value::Text(rng.pick(words).into()),
                (Kind::Switch, _) => Value::Switch(rng.pick(&[true, false])),
                (Kind::Point | Kind::Target, _) => (position + 400.0).to_value(),
                _ => vec![position, random_point(rng)].to_value(),
            };
            Change::Set { part, key: spec.key.into(), value }
        }
    }
}

/// Lives through some steps with the mouse moving and random changes being made.
pub fn live(session: &mut Session, steps: u64, rng: &mut Rng) {
    let mut gesture = Gesture::FIRST;
    for _ in 0..steps {
        gesture = gesture.next();
        match rng.between(0.0, 30.0) as u32 {
            0..6 => session.point(Pointer::Move(random_point(rng))),
            6 => session.point(rng.pick(&[Pointer::Release, Pointer::Jump(Vec2::ONE)])),
            7 | 8 => drop(session.change(random_change(&session.main.world().scene, rng), gesture)),
            _ => {}
        }
        session.step(&NEVER).unwrap();
    }
}

fn lived(seed: u64) -> (Session, Rng) {
    let mut rng = Seed(seed).rng();
    let mut session = Session::new(Arc::new(random_scene(&mut rng)));
    live(&mut session, 200, &mut rng);
    (session, rng)
}

fn state(timeline: &Timeline) -> (u64, u32, Arc<Scene>) {
    (timeline.world().step, timeline.world().hash(), timeline.world().scene.clone())
}

#[test]
fn every_behaviour_stays_finite_at_both_ends_of_every_range() {
    let shared = scene(&["seek", "separation", "wander", "follow_path", "follow_flow", "avoid_obstacles"], 3);
    let shared_parts =
        shared.parts().filter(|part| !matches!(part, Part::Link(..))).map(|part| (shared.clone(), part));
    let links = Behaviour::KINDS.iter().map(|kind| (scene(&[kind], 3), Part::Link(0, 0)));
    for (scene, part) in links.chain(shared_parts) {
        for spec in scene
            .part(part)
            .unwrap()
            .specs()
            .iter()
            .filter(|it| matches!(it.kind, Kind::Number | Kind::Whole) && it.key != "count")
        {
            for end in
                spec.slider.iter().chain([&spec.valid]).flat_map(|range| [*range.start(), *range.end()])
            {
                match scene.changed(&Change::Set {
                    part,
                    key: spec.key.to_string(),
                    value: Value::Number(end),
                }) {
                    Err(refusal) => assert!(refusal.to_string().contains("`cell`"), "{refusal}"),
                    Ok(extreme) => {
                        let mut run = Run::new(Arc::new(extreme));
                        run.play_to(600).unwrap();
                        let finite = run.world.bodies().all(|it| {
                            it.position.is_finite() && it.velocity.is_finite() && it.heading.is_normalized()
                        });
                        assert!(finite, "{}.{} = {end}", scene.name_of(part), spec.key);
                    }
                }
            }
        }
    }
}

#[test]
fn random_mixtures_of_extremes_stay_finite() {
    for seed in 0..150 {
        let mut rng = Seed(seed).rng();
        let mut scene = random_scene(&mut rng);
        for part in scene.parts().collect::<Vec<_>>() {
            for spec in scene
                .part(part)
                .unwrap()
                .specs()
                .into_iter()
                .filter(|it| it.kind == Kind::Number && it.key != "cell")
            {
                let value = rng.pick(&[
                    spec.default,
                    Value::Number(*spec.valid.start()),
                    Value::Number(*spec.valid.end()),
                ]);
                scene = scene.changed(&Change::Set { part, key: spec.key.into(), value }).unwrap_or(scene);
            }
        }
        let mut run = Run::new(Arc::new(scene));
        run.play_to(40).unwrap();
        assert!(
            run.world.bodies().all(|body| body.position.is_finite() && body.velocity.is_finite()),
            "seed {seed}"
        );
    }
}

#[test]
fn explaining_every_behaviour_gives_the_bits_of_stepping() {
    for kind in Behaviour::KINDS {
        let (mut run, mut acted) = (Run::new(Arc::new(scene(&[kind], 20))), false);
        run.world.apply(&Edit::Pointer(Pointer::Jump(vec2(200.0, 100.0)))).unwrap();
        for _ in 0..30 {
            run.solver.compute_forces(&run.world, &NEVER).unwrap();
            for id in 0..20 {
                let breakdown = ForceBreakdown::of(&run.world, &run.solver, id).unwrap();
                assert_eq!(breakdown.force, run.solver.force(0, id), "{kind}");
                assert!(!breakdown.links[0].1.is_empty(), "{kind} does not explain itself");
                acted |= breakdown.force != Vec2::ZERO;
            }
            run.integrate(&NEVER).unwrap();
        }
        assert!(acted, "{kind} never asked for anything");
    }
}

#[test]
fn the_number_of_threads_does_not_show_in_the_bits() {
    let mut big = scene(&["separation", "cohesion", "alignment", "wander", "avoid_obstacles"], 17_000);
    big.world.size = vec2(3000.0, 2000.0);
    let chain = vec![link("separation"), link("seek")];
    big.groups.push(Group { name: "solid".into(), count: 2100, solid: true, chain, ..Group::default() });
    big.groups[1].chain[0].set("group", &Value::Text("vehicles".into())).unwrap();
    let hashes = [1, 2, 5].map(|threads| {
        let mut run = Run::new(Arc::new(big.clone()));
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| run.play_to(3))
            .unwrap();
        run.world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn another_group_or_a_reordered_chain_leaves_the_noise_alone() {
    let last_body = |scene: Scene| {
        let mut run = Run::new(Arc::new(scene));
        run.play_to(60).unwrap();
        *run.world.bodies().last().unwrap()
    };
    let plain = scene(&["wander", "cruise"], 3);
    let other = Change::add(Part::Group(0), [("name", Value::Text("other".into()))]);
    assert_eq!(last_body(plain.changed(&other).unwrap()), last_body(plain.clone()));
    assert_eq!(last_body(scene(&["cruise", "wander"], 3)), last_body(plain));
}

#[test]
fn rewinding_and_replaying_gives_the_bits_of_the_straight_run() {
    for seed in 0..40 {
        let (mut session, mut rng) = lived(seed);
        let (end, recording) = (state(&session.main), session.main.run.recording());
        for _ in 0..4 {
            let (step, mut straight) = (rng.between(0.0, 200.0) as u64, Run::new(recording.clone()));
            straight.play_to(step).unwrap();
            session.seek(step, &NEVER).unwrap();
            assert_eq!(session.main.world().hash(), straight.world.hash(), "seed {seed}");
            // Neither the mouse nor looking may touch the recorded future.
            session.point(Pointer::Move(Vec2::ZERO));
            Snapshot::of(&mut session.main, 1);
        }
        session.seek(200, &NEVER).unwrap();
        assert!(state(&session.main) == end && session.main.run.diverged.is_none(), "seed {seed}");
    }
}

#[test]
fn inspecting_at_every_step_changes_nothing() {
    for seed in 0..10 {
        let (session, _) = lived(seed);
        let mut watched = Timeline::new(session.main.run.recording());
        for step in 0..200 {
            Snapshot::of(&mut watched, step % 5);
            watched.step(&NEVER).unwrap();
        }
        assert!(state(&watched) == state(&session.main), "seed {seed}");
    }
}

#[test]
fn undo_restores_the_run_and_its_future_and_redo_the_change() {
    for seed in 0..60 {
        let (mut session, mut rng) = lived(seed);
        let (end, step) = (state(&session.main), rng.pick(&[0, 60, 137, 200]));
        session.seek(step, &NEVER).unwrap();
        let before = state(&session.main);
        let made = (0..3)
            .filter(|_| {
                session.change(random_change(&session.main.world().scene, &mut rng), Gesture::FIRST).is_ok()
            })
            .count();
        if made == 0 {
            continue;
        }
        assert_eq!(session.main.run.log.end, step, "an edit in the past begins a new future");
        let after = state(&session.main);
        session.undo(&NEVER);
        assert!(state(&session.main) == before, "seed {seed}");
        session.redo(&NEVER);
        assert!(state(&session.main) == after, "seed {seed}");
        session.undo(&NEVER);
        session.seek(200, &NEVER).unwrap();
        assert!(state(&session.main) == end, "seed {seed}");
    }
}

#[test]
fn b_without_changes_equals_a_through_the_replay_and_beyond() {
    for seed in 0..20 {
        let (mut session, mut rng) = lived(seed);
        session.seek(150, &NEVER).unwrap();
        session.fork(&NEVER);
        // A change that the live run happened to make at this very step would go to B alone.
        let untouched = session.main.run.log.at(150).len() == session.other().unwrap().run.log.at(150).len();
        for _ in 0..if untouched { 100 } else { 0 } {
            session.point(Pointer::Move(random_point(&mut rng)));
            session.step(&NEVER).unwrap();
            assert!(state(&session.main) == state(session.other().unwrap()), "seed {seed}");
        }
    }
}

#[test]
fn changing_a_number_before_or_after_forking_keeps_the_recorded_mouse_for_both() {
    let ends = [true, false].map(|fork_first| {
        let mut session = Session::new(Arc::new(scene(&["seek"], 1)));
        for step in 0..100 {
            session.point(Pointer::Move(vec2(step as f32, 20.0)));
            session.step(&NEVER).unwrap();
        }
        let straight = state(&session.main);
        session.seek(40, &NEVER).unwrap();
        fork_first.then(|| session.fork(&NEVER));
        session.change(Change::set(Part::Group(0), "mass", &3.0), Gesture::FIRST).unwrap();
        session.seek(70, &NEVER).unwrap();
        (!fork_first).then(|| session.fork(&NEVER));
        session.seek(100, &NEVER).unwrap();
        assert!(state(session.other().unwrap()) == straight);
        assert_eq!(session.main.world().target.body.position, vec2(99.0, 20.0));
        assert_ne!(session.main.world().hash(), straight.1);
        state(&session.main)
    });
    assert!(ends[0] == ends[1]);
}

#[test]
fn history_keeps_to_its_budget_and_every_step_can_still_be_reached() {
    let mut timeline = Timeline::new(Arc::new(scene(&["wander"], 1100)));
    timeline.budget = 200_000;
    for _ in 0..900 {
        timeline.step(&NEVER).unwrap();
        assert!(timeline.bytes() < 205_000, "{}", timeline.bytes());
    }
    let mut straight = Run::new(timeline.run.start.clone());
    straight.play_to(130).unwrap();
    timeline.seek(Moment::Step(130), &NEVER).unwrap();
    assert_eq!(timeline.world().hash(), straight.world.hash());
}

#[test]
fn a_cancelled_step_leaves_the_world_as_it_was() {
    let mut run = Run::new(Arc::new(scene(&["separation"], 50)));
    let before = run.world.hash();
    assert_eq!(run.step(&AtomicBool::new(true)), Err(StepError::Cancelled));
    assert_eq!((run.world.step, run.world.hash()), (0, before));
}

#[test]
fn a_chase_that_is_cancelled_after_its_forces_were_found_leaves_the_world_as_it_was() {
    let mut scene = scene(&["seek"], 50);
    scene.groups[0].chain[0].set("target", &Value::Text("next".into())).unwrap();
    let mut run = Run::new(Arc::new(scene));
    let before = run.world.hash();
    run.compute_forces().unwrap();
    assert_eq!(run.integrate(&AtomicBool::new(true)), Err(StepError::Cancelled));
    assert_eq!((run.world.step, run.world.hash()), (0, before));
}

#[test]
fn a_steadily_moving_mouse_gives_the_target_its_velocity_and_a_jump_gives_it_none() {
    let mut session = Session::new(Arc::new(scene(&[], 1)));
    for step in 0..60 {
        session.point(Pointer::Move(vec2(2.0 * step as f32, 0.0)));
        session.step(&NEVER).unwrap();
    }
    assert!(session.main.world().target.body.velocity.distance(vec2(120.0, 0.0)) < 0.5);
    session.point(Pointer::Jump(vec2(0.0, 200.0)));
    session.step(&NEVER).unwrap();
    assert_eq!(session.main.world().target.body.velocity, Vec2::ZERO);
}

#[test]
fn a_result_on_paper_is_offered_only_while_its_assumptions_hold() {
    let start = crate::scene::change::checked_start(vec2(0.0, 360.0), vec2(200.0, 0.0)).unwrap();
    let groups = vec![Group {
        max_force: 100.0,
        vehicles: vec![start].into(),
        chain: vec![link("seek")],
        ..Group::default()
    }];
    let offered = |changes: &[Change]| {
        let scene = changes.iter().fold(Scene { groups: groups.clone(), ..Scene::default() }, |scene, it| {
            scene.changed(it).unwrap()
        });
        let mut run = Run::new(Arc::new(scene));
        run.play_to(2).unwrap();
        predictions(&run.world, 0).iter().map(|prediction| prediction.value).collect::<Vec<_>>()
    };
    assert_eq!(offered(&[]), [200.0]);
    assert_eq!(
        offered(&[Change::set(Part::Group(0), "response_time", &5.0)]),
        [0f32; 0],
        "the force is not saturated"
    );
    assert_eq!(
        offered(&[Change::set(Part::Target, "position", &vec2(300.0, 0.0))]),
        [0f32; 0],
        "the run is not straight"
    );
}
