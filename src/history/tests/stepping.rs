//! What holds of any step.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::scenes::{link, scene, text};
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::theory::predictions;
use crate::behaviours::catalogue::Behaviour;
use crate::history::run::Run;
use crate::history::session::Session;
use crate::params::Params;
use crate::scene::address::Part;
use crate::scene::change::{Change, checked_start};
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::sim::cancel::{Cancel, NEVER};
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::target::Pointer;

#[test]
fn explaining_every_behaviour_gives_the_bits_of_stepping() {
    for kind in Behaviour::KINDS {
        let mut run = Run::new(Arc::new(scene(&[kind], 20)));
        let mut acted = false;
        run.world.apply(&Edit::Pointer(Pointer::Jump(vec2(200.0, 100.0)))).unwrap();
        for _ in 0..30 {
            run.solver.compute_forces(&run.world, &NEVER).unwrap();
            for id in 0..20 {
                let breakdown = ForceBreakdown::of(&run.world, &run.solver, id).unwrap();
                assert_eq!(breakdown.force, run.solver.force(0, id), "{kind}");
                assert!(!breakdown.links[0].1.is_empty(), "{kind} does not explain itself");
                acted |= breakdown.force != Vec2::ZERO || !breakdown.turns.is_empty();
            }
            run.integrate(&NEVER).unwrap();
        }
        assert!(acted, "{kind} never gave a force or a turn");
    }
}

#[test]
fn the_number_of_threads_does_not_show_in_the_bits() {
    let mut big = scene(&["separation", "cohesion", "alignment", "wander", "avoid_obstacles"], 17_000);
    big.world.size = vec2(3000.0, 2000.0);
    let chain = vec![link("separation"), link("seek")];
    big.groups.push(Group { name: "solid".into(), count: 2100, solid: true, chain, ..Group::default() });
    big.groups[1].chain[0].set("group", &text("vehicles")).unwrap();
    let hashes = [1, 2, 5].map(|threads| {
        let mut run = Run::new(Arc::new(big.clone()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run.play_to(3)).unwrap();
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
    let other = Change::add(Part::Group(0), [("name", text("other"))]);
    assert_eq!(last_body(plain.changed(&other).unwrap()), last_body(plain.clone()));
    assert_eq!(last_body(scene(&["cruise", "wander"], 3)), last_body(plain));
}

#[test]
fn a_cancelled_step_leaves_the_world_as_it_was() {
    let mut run = Run::new(Arc::new(scene(&["separation"], 50)));
    let before = run.world.hash();
    assert_eq!(run.step(&Cancel::already_set()), Err(StepError::Cancelled));
    assert_eq!((run.world.step, run.world.hash()), (0, before));
}

#[test]
fn a_chase_that_is_cancelled_after_its_forces_were_found_leaves_the_world_as_it_was() {
    let mut scene = scene(&["seek"], 50);
    scene.groups[0].chain[0].set("target", &text("next")).unwrap();
    let mut run = Run::new(Arc::new(scene));
    let before = run.world.hash();
    run.compute_forces().unwrap();
    assert_eq!(run.integrate(&Cancel::already_set()), Err(StepError::Cancelled));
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
    let start = checked_start(vec2(0.0, 360.0), vec2(200.0, 0.0)).unwrap();
    let groups = vec![Group {
        max_force: 100.0,
        vehicles: vec![start].into(),
        chain: vec![link("seek")],
        ..Group::default()
    }];
    let offered = |changes: &[Change]| {
        let mut scene = Scene { groups: groups.clone(), ..Scene::default() };
        for change in changes {
            scene = scene.changed(change).unwrap();
        }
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
