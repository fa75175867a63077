//! A script that fails is reverted or muted, and nothing else is.

use super::scenes::{assert_replays, session, text};
use crate::behaviours::script::Script;
use crate::history::log::Gesture;
use crate::history::session::Session;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::link::LinkId;
use crate::sim::cancel::NEVER;

const FAILS: &str = "fn steer(me, world) { throw \"oops\"; }";
const WORKS: &str = "fn steer(me, world) { me.velocity }";

fn set_text(session: &mut Session, source: &str, gesture: Gesture) {
    session.change(Change::set(Part::Link(0, 0), "source", &source.to_owned()), gesture).unwrap();
}

fn add_failing_script(session: &mut Session, gesture: Gesture) {
    let add = Change::add(Part::Link(0, 0), [("kind", text("script")), ("source", text(FAILS))]);
    session.change(add, gesture).unwrap();
}

fn muted_links(session: &mut Session) -> Vec<String> {
    let scene = session.latest_scene();
    scene.links().filter(|link| link.settings.muted).map(|link| link.name().to_owned()).collect()
}

fn latest_text(session: &mut Session) -> String {
    session.latest_scene().script_text(LinkId(1)).unwrap().to_owned()
}

#[test]
fn a_script_goes_back_to_its_last_text_though_it_was_moved_and_its_group_renamed() {
    let mut session = session(&["script", "seek"], 1);
    set_text(&mut session, FAILS, Gesture::FIRST);
    session.change(Change::MoveLink { group: 0, from: 0, to: 1 }, Gesture::FIRST).unwrap();
    session.change(Change::set(Part::Group(0), "name", &"cars".to_owned()), Gesture::FIRST).unwrap();
    assert!(session.step(&NEVER).is_err());

    let failures = session.revert_failed_scripts();
    let [failure] = &failures[..] else { panic!("{failures:?}") };
    assert_eq!((failure.link, failure.source.as_str(), failure.muted), (LinkId(1), FAILS, false));
    assert!(failure.message.contains("oops"), "{}", failure.message);
    assert_eq!(latest_text(&mut session), Script::TEMPLATE);
    assert_eq!(session.revert_failed_scripts(), []);
    session.step(&NEVER).unwrap();
}

#[test]
fn undoing_the_adding_of_a_muted_script_mutes_no_other_link() {
    let mut session = session(&["seek"], 1);
    session.seek(5, &NEVER).unwrap();
    add_failing_script(&mut session, Gesture::FIRST);
    assert!(session.step(&NEVER).is_err());
    assert!(session.revert_failed_scripts()[0].muted);
    session.seek(10, &NEVER).unwrap();
    assert_eq!(muted_links(&mut session), ["script"]);

    session.undo(&NEVER);
    assert_eq!(muted_links(&mut session), [""; 0]);
    assert_replays(&session);

    session.redo(&NEVER);
    assert!(session.revert_failed_scripts()[0].muted);
    assert_eq!(muted_links(&mut session), ["script"]);
}

#[test]
fn undoing_the_move_of_a_muted_script_leaves_that_script_muted() {
    let mut session = session(&["seek"], 1);
    add_failing_script(&mut session, Gesture::FIRST);
    session.change(Change::MoveLink { group: 0, from: 0, to: 1 }, Gesture::FIRST.next()).unwrap();
    assert!(session.step(&NEVER).is_err());
    session.revert_failed_scripts();
    session.undo(&NEVER);
    assert_eq!(muted_links(&mut session), ["script"]);
    assert_replays(&session);
}

#[test]
fn undo_reaches_back_past_a_revert() {
    let mut session = session(&["script"], 1);
    set_text(&mut session, WORKS, Gesture::FIRST);
    set_text(&mut session, FAILS, Gesture::FIRST.next());
    assert!(session.step(&NEVER).is_err());
    session.revert_failed_scripts();
    assert_eq!(latest_text(&mut session), WORKS);
    session.undo(&NEVER);
    session.undo(&NEVER);
    assert_eq!(latest_text(&mut session), Script::TEMPLATE);
}

#[test]
fn a_failure_in_a_alone_is_reported_and_a_runs_on() {
    let mut session = session(&["seek"], 1);
    add_failing_script(&mut session, Gesture::FIRST);
    session.restart(false, &NEVER);
    session.fork(&NEVER);
    set_text(&mut session, WORKS, Gesture::FIRST);

    session.step(&NEVER).unwrap();
    let failures = session.revert_failed_scripts();
    assert!(failures.len() == 1 && failures[0].muted && failures[0].source == FAILS, "{failures:?}");
    session.step(&NEVER).unwrap();
    assert_eq!(session.other().unwrap().world().step, 2);
    assert_eq!(muted_links(&mut session), [""; 0]);
}
