//! Saving, checking and replaying recordings.

use std::sync::Arc;

use glam::Vec2;

use super::common::{parse, random_session, reopen};
use crate::history::log::Gesture;
use crate::history::run::{Recording, Run};
use crate::history::session::Session;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::sim::cancel::NEVER;
use crate::sim::edit::Edit;

#[test]
fn a_recording_replays_to_the_same_bits() {
    for seed in 0..40 {
        let session = random_session(seed);
        let mut replay = Run::new(reopen(&session.main.run.recording()).unwrap());
        replay.play_to(100).unwrap();
        assert_eq!(replay.world.hash(), session.main.world().hash(), "seed {seed}");
        assert_eq!(replay.diverged, None, "seed {seed}");
    }
}

#[test]
fn a_replay_that_diverges_says_at_which_step() {
    let mut recording = random_session(1).main.run.recording();
    recording.hashes[41].1 ^= 1;
    let mut replay = Run::new(recording);
    replay.play_to(100).unwrap();
    assert_eq!(replay.diverged, Some(42));
}

fn five_seekers() -> Session {
    Session::new(Arc::new(parse("[[group]]\ncount = 5\n[[group.behaviour]]\nkind = 'seek'")))
}

/// A hundred steps, with a good change at step 70, and this one slipped in at step 80.
fn with_edit(change: Change) -> Recording {
    let mut session = five_seekers();
    session.seek(70, &NEVER).unwrap();
    session.change(Change::set(Part::Group(0), "mass", &2.0), Gesture::FIRST).unwrap();
    session.seek(100, &NEVER).unwrap();
    let mut recording = session.main.run.recording();
    recording.edits.push((80, Edit::Change(Box::new(change))));
    recording
}

#[test]
fn an_impossible_edit_is_refused_with_its_step_and_cause_with_or_without_hashes() {
    let cases = [
        (Change::set(Part::Group(0), "mass", &-1.0), "`mass`: -1 is out of range"),
        (Change::set(Part::Group(0), "wings", &2.0), "unknown key `wings`"),
        (Change::set(Part::Group(7), "mass", &2.0), "that part of the scene is not there"),
        (Change::Remove(Part::World), "a scene cannot do without that"),
    ];
    for (change, cause) in cases {
        let hashed = with_edit(change);
        let unhashed = Recording { hashes: Vec::new(), ..hashed.clone() };
        for recording in [hashed, unhashed] {
            let message = reopen(&recording).unwrap_err().to_string();
            assert!(message.starts_with(&format!("test: the edit at step 80: {cause}")), "{message}");
        }
    }
}

#[test]
fn an_edit_that_a_comparison_outlived_opens_and_is_reported_but_not_without_the_windows_hashes() {
    let mut session = five_seekers();
    session.seek(80, &NEVER).unwrap();
    let place_last = Change::PlaceVehicle { group: 0, place: 4, position: Vec2::ONE, velocity: Vec2::ZERO };
    session.change(place_last, Gesture::FIRST).unwrap();
    session.seek(70, &NEVER).unwrap();
    session.fork(&NEVER);
    session.change(Change::set(Part::Group(0), "count", &2_usize), Gesture::FIRST.next()).unwrap();

    let recording = reopen(&session.main.run.recording()).unwrap();
    assert_eq!(recording.edits.len(), 2);
    let mut replay = Run::new(recording.clone());
    replay.play_to(80).unwrap();
    let (step, cause) = replay.skipped_edit.unwrap();
    assert_eq!((step, cause.to_string().as_str()), (80, "that part of the scene is not there"));
    assert_eq!(recording.skipped_edit(), Some((step, cause)));

    assert!(reopen(&Recording { hashes: Vec::new(), ..recording }).is_err());
}

#[test]
fn the_muting_of_a_script_that_was_then_undone_opens_and_is_reported() {
    let recording = reopen(&with_edit(Change::set(Part::Link(0, 1), "muted", &true))).unwrap();
    assert_eq!(recording.skipped_edit().unwrap().0, 80);
}
