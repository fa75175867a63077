//! History keeps to its budget of memory.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::scenes::{assert_replays, scene, session};
use crate::history::log::Gesture;
use crate::history::run::Run;
use crate::history::session::Session;
use crate::history::timeline::{Moment, Timeline};
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::sim::cancel::NEVER;
use crate::sim::target::Pointer;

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

const POINTS: usize = 500;
/// Each point is a list of two numbers, which makes three values.
const BYTES_A_PATH: usize = POINTS * 3 * size_of::<Value>();

fn drag_path(session: &mut Session, y: f32) {
    let points: Vec<Vec2> = (0..POINTS).map(|index| vec2(index as f32 * 0.8, y)).collect();
    session.change(Change::set(Part::Path(0), "points", &points), Gesture::FIRST).unwrap();
}

#[test]
fn the_log_counts_what_a_change_holds_even_while_it_is_undone() {
    let mut session = session(&["follow_path"], 3);
    drag_path(&mut session, 10.0);
    assert!(session.main.run.log.bytes() > BYTES_A_PATH);
    session.undo(&NEVER);
    assert!(session.main.run.log.bytes() > BYTES_A_PATH);
}

#[test]
fn a_drag_while_paused_is_one_entry_and_replays_though_it_pushed_vehicles_on_its_way() {
    let mut session = session(&["seek"], 40);
    session.seek(10, &NEVER).unwrap();
    for x in 0..100 {
        let position = vec2(x as f32 * 4.0, 150.0);
        session.change(Change::set(Part::Obstacle(0), "position", &position), Gesture::FIRST).unwrap();
        session.point(Pointer::Move(position));
    }
    assert_eq!(session.main.run.recording().changes().count(), 1);
    session.seek(20, &NEVER).unwrap();
    assert_replays(&session);
}

#[test]
fn a_refused_step_of_a_drag_leaves_the_one_before_it() {
    let mut session = session(&["follow_path"], 3);
    drag_path(&mut session, 10.0);
    let no_points = Change::set(Part::Path(0), "points", &Vec::<Vec2>::new());
    assert!(session.change(no_points, Gesture::FIRST).is_err());
    assert_eq!(session.latest_scene().paths[0].points.len(), POINTS);
}

#[test]
fn dragging_a_long_path_while_playing_keeps_to_the_budget_and_replays() {
    let mut session = session(&["follow_path"], 3);
    session.main.budget = 20 * BYTES_A_PATH;
    for step in 0..200 {
        drag_path(&mut session, step as f32);
        session.point(Pointer::Move(vec2(step as f32, 5.0)));
        session.step(&NEVER).unwrap();
    }
    // Half the budget holds ten paths, and the last one is always kept.
    assert!(session.main.run.recording().changes().count() <= 11);
    assert!(session.main.bytes() <= session.main.budget, "{}", session.main.bytes());
    assert_eq!(session.latest_scene().paths[0].points[0], vec2(0.0, 199.0));
    assert_replays(&session);
    session.undo(&NEVER);
    assert_eq!(session.latest_scene().paths[0].points.len(), 3);
}
