//! The latest scene is the work to keep, whichever step is on show.

use std::sync::Arc;

use super::scenes::session;
use crate::history::log::Gesture;
use crate::history::session::Session;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::sim::cancel::NEVER;

/// The mass becomes 2 at step 50, and step 10 is on show.
fn rewound() -> Session {
    let mut session = session(&["seek"], 1);
    session.seek(50, &NEVER).unwrap();
    session.change(Change::set(Part::Group(0), "mass", &2.0), Gesture::FIRST).unwrap();
    session.seek(10, &NEVER).unwrap();
    session
}

fn latest_mass(session: &mut Session) -> f32 {
    session.latest_scene().groups[0].mass
}

#[test]
fn it_has_the_changes_that_lie_ahead_and_follows_undo_redo_and_going_live() {
    let mut session = rewound();
    assert_eq!(session.main.world().scene.groups[0].mass, 1.0);
    assert_eq!(latest_mass(&mut session), 2.0);
    session.undo(&NEVER);
    assert_eq!(latest_mass(&mut session), 1.0);
    session.redo(&NEVER);
    assert_eq!(latest_mass(&mut session), 2.0);
    session.go_live(Gesture::FIRST.next());
    assert_eq!(latest_mass(&mut session), 1.0);
    session.undo(&NEVER);
    assert_eq!(latest_mass(&mut session), 2.0);
}

#[test]
fn it_is_the_same_allocation_until_something_changes() {
    let mut session = rewound();
    let first = session.latest_scene();
    session.seek(30, &NEVER).unwrap();
    assert!(Arc::ptr_eq(&first, &session.latest_scene()));
    session.seek(60, &NEVER).unwrap();
    assert!(Arc::ptr_eq(&session.latest_scene(), &session.main.world().scene));
}

#[test]
fn a_restart_while_the_past_is_on_show_keeps_the_later_changes() {
    let mut session = rewound();
    session.restart(true, &NEVER);
    assert_eq!(session.main.world().step, 0);
    assert_eq!(session.main.world().scene.groups[0].mass, 2.0);
    assert!(session.other_is_ghost());
}
