//! Rewinding, replaying and undoing.

use glam::Vec2;

use super::scenes::{lived, state, try_random_change};
use crate::history::log::Gesture;
use crate::history::run::Run;
use crate::history::snapshot::Snapshot;
use crate::history::timeline::Timeline;
use crate::sim::cancel::NEVER;
use crate::sim::target::Pointer;

#[test]
fn rewinding_and_replaying_gives_the_bits_of_the_straight_run() {
    for seed in 0..40 {
        let (mut session, mut rng) = lived(seed);
        let end = state(&session.main);
        let recording = session.main.run.recording();
        for _ in 0..4 {
            let step = rng.between(0.0, 200.0) as u64;
            let mut straight = Run::new(recording.clone());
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
        let end = state(&session.main);
        let step = rng.pick(&[0, 60, 137, 200]);
        session.seek(step, &NEVER).unwrap();
        let before = state(&session.main);
        let mut any_made = false;
        for _ in 0..3 {
            any_made |= try_random_change(&mut session, Gesture::FIRST, &mut rng);
        }
        if !any_made {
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
fn a_session_that_has_forgotten_its_keyframes_is_smaller_and_reaches_the_same_steps() {
    let (mut session, _) = lived(3);
    session.seek(130, &NEVER).unwrap();
    let expected = state(&session.main);
    session.seek(200, &NEVER).unwrap();
    let bytes = session.main.bytes();
    session.forget_keyframes();
    assert!(session.main.bytes() < bytes && session.main.trail.is_empty());
    session.seek(130, &NEVER).unwrap();
    assert!(state(&session.main) == expected);
}
