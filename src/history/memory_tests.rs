//! History keeps to its budget in real bytes. A counting allocator measures them, since the code's own
//! estimate cannot show what it forgets to count.

use std::sync::Arc;

use glam::Vec2;

use super::log::Gesture;
use super::run::Run;
use super::session::Session;
use super::timeline::HISTORY_BYTES;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::sim::cancel::NEVER;
use crate::sim::target::Pointer;

const STEPS_A_MINUTE: u32 = 3600;

/// The most bytes that `work` has on the heap at once. The allocator counts thread by thread, so the
/// work gets a pool of one thread, and other tests do not disturb it.
fn peak_bytes(work: impl FnOnce() + Send) -> usize {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| allocation_counter::measure(work).bytes_max as usize)
}

fn bundled(name: &str) -> Arc<Scene> {
    Document::open(name.as_ref()).unwrap().playable(1).unwrap().scene
}

fn parsed(text: &str) -> Arc<Scene> {
    Document::parse(&Origin::Nowhere, text).unwrap().playable(1).unwrap().scene
}

/// What it takes to run a scene with no history at all.
fn bytes_without_history(scene: &Arc<Scene>) -> usize {
    peak_bytes(|| Run::new(scene.clone()).play_to(60).unwrap())
}

/// A flock, with the mouse moving at every step.
fn bytes_of_a_lecture(minutes: u32) -> usize {
    let scene = bundled("flocking");
    peak_bytes(|| {
        let mut session = Session::new(scene);
        for step in 0..minutes * STEPS_A_MINUTE {
            let mouse = Vec2::new(540.0, 360.0) + Vec2::from_angle(step as f32 / 50.0) * 250.0;
            session.point(Pointer::Move(mouse));
            session.step(&NEVER).unwrap();
        }
    })
}

#[test]
fn the_allocator_sees_what_a_parallel_loop_allocates() {
    use rayon::prelude::*;
    let bytes = peak_bytes(|| {
        let blocks: Vec<Vec<u8>> = (0..10).into_par_iter().map(|_| vec![1; 100_000]).collect();
        std::hint::black_box(blocks);
    });
    assert!((1_000_000..1_010_000).contains(&bytes), "{bytes}");
}

#[test]
fn a_minute_with_a_moving_mouse_takes_under_its_share_of_two_hours_budget() {
    let bytes = bytes_of_a_lecture(1);
    assert!(bytes < HISTORY_BYTES / 120, "{bytes}");
}

#[test]
#[ignore = "takes minutes"]
fn two_hours_with_a_moving_mouse_keep_within_the_history_budget() {
    let bytes = bytes_of_a_lecture(120);
    println!("the heap reached {} MB", bytes / 1_000_000);
    assert!(bytes <= HISTORY_BYTES);
}

#[test]
fn a_large_group_keeps_to_a_tight_budget() {
    let scene = parsed("[[group]]\ncount = 2500\nbehaviour = [{ kind = 'wander' }]");
    let bytes_with_budget = |budget| {
        peak_bytes(|| {
            let mut session = Session::new(scene.clone());
            session.main.budget = budget;
            session.seek(u64::from(STEPS_A_MINUTE) / 2, &NEVER).unwrap();
        })
    };
    let budget = 500_000;
    // A new keyframe is made before an old one is let go. Each vehicle has a body and a little memory.
    let one_keyframe = 2500 * 40;
    let allowed = bytes_without_history(&scene) + budget + one_keyframe;
    let bytes = bytes_with_budget(budget);
    assert!(bytes <= allowed, "{bytes} is over {allowed}");
    assert!(bytes_with_budget(HISTORY_BYTES) > 2 * allowed, "the budget was not what held it down");
}

/// A path of many points, of which the first has been dragged some way.
fn long_path(dragged: u32) -> Value {
    let point = |x: u32, y: u32| Value::List(vec![Value::Number(x.into()), Value::Number(y.into())]);
    Value::List((0..1000).map(|x| if x == 0 { point(0, dragged) } else { point(x, 300) }).collect())
}

#[test]
fn dragging_a_long_path_keeps_to_the_budget() {
    let scene =
        parsed("[[path]]\npoints = [[0, 0], [9, 9]]\n[[group]]\nbehaviour = [{ kind = 'follow_path' }]");
    let bytes_of_drag = |steps: u32, budget| {
        peak_bytes(|| {
            let mut session = Session::new(scene.clone());
            session.main.budget = budget;
            for step in 0..steps {
                let change =
                    Change::Set { part: Part::Path(0), key: "points".into(), value: long_path(step) };
                session.change(change, Gesture::FIRST).unwrap();
                session.step(&NEVER).unwrap();
            }
        })
    };
    let budget = 4_000_000;
    // One move shows what it takes to hold the path and to change it, with next to no history.
    let allowed = bytes_of_drag(1, budget) + budget;
    let bytes = bytes_of_drag(600, budget);
    assert!(bytes <= allowed, "{bytes} is over {allowed}");
    assert!(bytes_of_drag(600, HISTORY_BYTES) > 2 * allowed, "the budget was not what held it down");
}

/// The README gives 74 bytes, from the program's resident memory.
#[test]
fn a_boid_takes_under_eighty_bytes() {
    let benchmark = parsed(include_str!("../../assets/benchmark.toml"));
    let bytes_of_flock = |count: usize| {
        let mut scene = (*benchmark).clone();
        let growth = count as f32 / scene.groups[0].count as f32;
        scene.world.size *= growth.sqrt();
        scene.groups[0].count = count;
        peak_bytes(|| Run::new(Arc::new(scene)).play_to(3).unwrap())
    };
    let bytes_each = (bytes_of_flock(60_000) - bytes_of_flock(10_000)) / 50_000;
    assert!((65..80).contains(&bytes_each), "{bytes_each}");
}
