//! Two runs on one clock.

use std::sync::Arc;

use glam::vec2;

use super::scenes::{assert_replays, lived, random_point, scene, session, state, try_random_change};
use crate::history::log::Gesture;
use crate::history::session::Session;
use crate::history::timeline::Timeline;
use crate::params::ParamType;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::sim::cancel::NEVER;
use crate::sim::target::Pointer;

#[test]
fn b_without_changes_equals_a_through_the_replay_and_beyond() {
    for seed in 0..20 {
        let (mut session, mut rng) = lived(seed);
        session.seek(150, &NEVER).unwrap();
        session.fork(&NEVER);
        // A change that the live run happened to make at this very step would go to B alone.
        if session.main.run.log.at(150).len() != session.other().unwrap().run.log.at(150).len() {
            continue;
        }
        for _ in 0..100 {
            session.point(Pointer::Move(random_point(&mut rng)));
            session.step(&NEVER).unwrap();
            assert!(state(&session.main) == state(session.other().unwrap()), "seed {seed}");
        }
    }
}

#[test]
fn changing_a_number_before_or_after_forking_keeps_the_recorded_mouse_for_both() {
    let ends = [true, false].map(|fork_first| {
        let mut session = session(&["seek"], 1);
        for step in 0..100 {
            session.point(Pointer::Move(vec2(step as f32, 20.0)));
            session.step(&NEVER).unwrap();
        }
        let straight = state(&session.main);
        session.seek(40, &NEVER).unwrap();
        if fork_first {
            session.fork(&NEVER);
        }
        session.change(Change::set(Part::Group(0), "mass", &3.0), Gesture::FIRST).unwrap();
        session.seek(70, &NEVER).unwrap();
        if !fork_first {
            session.fork(&NEVER);
        }
        session.seek(100, &NEVER).unwrap();
        assert!(state(session.other().unwrap()) == straight);
        assert_eq!(session.main.world().target.body.position, vec2(99.0, 20.0));
        assert_ne!(session.main.world().hash(), straight.hash);
        state(&session.main)
    });
    assert!(ends[0] == ends[1]);
}

/// Two seconds at 60 steps a second, in which the mouse goes along x at 60 px/s.
fn with_recorded_mouse() -> Session {
    let mut session = session(&["seek"], 1);
    for step in 0..120 {
        session.point(Pointer::Move(vec2(step as f32, 20.0)));
        session.step(&NEVER).unwrap();
    }
    session
}

fn set_rate(session: &mut Session, rate: f32) {
    session.change(Change::set(Part::World, "rate", &rate), Gesture::FIRST).unwrap();
}

fn target_x(timeline: &Timeline) -> f32 {
    timeline.world().target.body.position.x
}

#[test]
fn at_another_step_rate_b_meets_the_recorded_mouse_at_the_same_times() {
    for fork_first in [true, false] {
        let mut session = with_recorded_mouse();
        session.seek(30, &NEVER).unwrap();
        if fork_first {
            session.fork(&NEVER);
        }
        // On its way the slider passes a low rate, which must not coarsen the mouse.
        set_rate(&mut session, 10.0);
        set_rate(&mut session, 120.0);
        if !fork_first {
            session.fork(&NEVER);
        }
        // Half a second at 60, and a second and a half at 120.
        assert_eq!(session.main.run.log.end, 30 + 180);
        for (step, x) in [(32, 31.0), (90, 60.0), (150, 90.0)] {
            session.seek(step, &NEVER).unwrap();
            assert_eq!([target_x(&session.main), target_x(session.other().unwrap())], [x, x]);
        }
        assert_replays(&session);
    }
}

#[test]
fn at_another_step_rate_both_get_the_live_mouse_at_the_same_time() {
    let mut session = with_recorded_mouse();
    session.seek(0, &NEVER).unwrap();
    session.fork(&NEVER);
    set_rate(&mut session, 20.0);
    // Three seconds: the two recorded ones, and one more.
    session.seek(60, &NEVER).unwrap();
    session.point(Pointer::Move(vec2(333.0, 20.0)));
    let a = session.other().unwrap();
    assert_eq!(a.world().step, 180);
    assert_eq!([target_x(&session.main), target_x(a)], [333.0, 333.0]);
    assert_replays(&session);
}

#[test]
fn undoing_a_change_of_rate_makes_b_equal_a_again_and_redoing_it_gives_the_same_b() {
    let mut session = with_recorded_mouse();
    session.seek(30, &NEVER).unwrap();
    session.fork(&NEVER);
    set_rate(&mut session, 20.0);
    // Half a second at 60, and one second at 20.
    session.seek(50, &NEVER).unwrap();
    let changed = state(&session.main);
    session.undo(&NEVER);
    assert_eq!([session.main.world().step, session.main.run.log.end], [90, 120]);
    assert!(state(&session.main) == state(session.other().unwrap()));
    session.redo(&NEVER);
    assert!(state(&session.main) == changed);
}

#[test]
fn a_comparison_that_begins_with_a_recording_gives_b_its_mouse_by_time() {
    let mut fast = scene(&["seek"], 1);
    fast.world.rate = 240.0;
    let mut session = Session::comparing(with_recorded_mouse().main.run.recording(), Arc::new(fast));
    session.seek(240, &NEVER).unwrap();
    assert_eq!([target_x(&session.main), target_x(session.other().unwrap())], [60.0, 60.0]);
    assert_replays(&session);
}

#[test]
fn a_rock_added_in_the_past_goes_to_b_even_though_a_change_lay_ahead() {
    let mut session = with_recorded_mouse();
    session.change(Change::set(Part::Group(0), "mass", &2.0), Gesture::FIRST).unwrap();
    session.seek(30, &NEVER).unwrap();
    let rock = Change::add(Part::Obstacle(1), [("position", vec2(300.0, 30.0).to_value())]);
    session.change(rock, Gesture::FIRST.next()).unwrap();
    session.fork(&NEVER);
    assert_eq!(session.latest_scene().obstacles.len(), 2);
    assert_eq!(session.other().unwrap().world().scene.obstacles.len(), 1);
}

#[test]
fn whatever_is_done_in_a_comparison_b_is_what_its_recording_replays() {
    for seed in 0..40 {
        let (mut session, mut rng) = lived(seed);
        // The gestures of `lived` are not to be continued.
        let mut gesture = (0..1000).fold(Gesture::FIRST, |gesture, _| gesture.next());
        for _ in 0..25 {
            gesture = gesture.next();
            match rng.between(0.0, 11.0) as u32 {
                0 => session.fork(&NEVER),
                1 | 2 => session.undo(&NEVER),
                3 => session.redo(&NEVER),
                4 => session.point(Pointer::Move(random_point(&mut rng))),
                5 | 6 => {
                    let rate = rng.pick(&[10.0, 37.0, 60.0, 144.0]);
                    session.change(Change::set(Part::World, "rate", &rate), gesture).unwrap();
                }
                7 => {
                    try_random_change(&mut session, gesture, &mut rng);
                }
                _ => session.seek(rng.between(0.0, 260.0) as u64, &NEVER).unwrap(),
            }
            let recording = session.main.run.recording();
            assert!(recording.edits.is_sorted_by_key(|(step, _)| *step), "seed {seed}");
            assert!(recording.edits.iter().all(|(step, _)| *step <= recording.end), "seed {seed}");
            assert_eq!(*session.latest_scene(), recording.last_scene(), "seed {seed}");
            let mut replay = Timeline::new(recording);
            replay.run.play_to(session.main.world().step).unwrap();
            assert!(state(&replay) == state(&session.main) && replay.run.diverged.is_none(), "seed {seed}");
        }
    }
}
