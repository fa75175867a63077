//! A recording of format 1 replays by the rules that it was made with.

use std::sync::Arc;

use glam::vec2;

use super::common::{parse, reopen};
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::Script;
use crate::error::ErrorKind;
use crate::files::readers::recording;
use crate::history::run::{Recording, Run};
use crate::params::{Params, Value};
use crate::sim::world::World;

/// Saved from the window of the release that wrote format 1. Every rule that has a `textbook` form acts
/// in it, and so does each kind of tie.
const OLD_RULES: &str = include_str!("../../../tests/fixtures/format-1/old-rules.steerlab");

fn of_format(format: u64, scene: &str, edits: serde_json::Value) -> String {
    serde_json::json!({ "format": format, "scene": scene, "end": 10, "edits": edits, "hashes": [] })
        .to_string()
}

fn divergence_of(recording: Recording) -> Option<u64> {
    let end = recording.end;
    let mut run = Run::new(recording);
    run.play_to(end).unwrap();
    run.diverged
}

#[test]
fn it_replays_exactly_and_still_does_once_it_is_saved_again() {
    let recording = recording::parse("test", OLD_RULES).unwrap();
    assert!(recording.hashes.len() > 300);
    assert_eq!(divergence_of(reopen(&recording).unwrap()), None);
    assert_eq!(divergence_of(recording), None);
}

#[test]
fn by_the_present_rules_it_would_differ_from_its_first_step_and_play_on() {
    let unmigrated = OLD_RULES.replacen("\"format\":1", "\"format\":2", 1);
    assert_eq!(divergence_of(recording::parse("test", &unmigrated).unwrap()), Some(1));
}

#[test]
fn whatever_an_edit_adds_gets_the_old_rules_too() {
    let add =
        |part, values| serde_json::json!([1, { "change": { "add": { "part": part, "values": values } } }]);
    let mut edits = vec![add(serde_json::json!({ "field": 0 }), serde_json::json!([]))];
    // One chain has no room for them all.
    for (index, kind) in BuiltIn::KINDS.iter().enumerate() {
        edits.push(add(serde_json::json!({ "link": [index % 2, 0] }), serde_json::json!([["kind", kind]])));
    }
    let script = serde_json::json!([["kind", "script"], ["source", Script::TEMPLATE]]);
    edits.push(add(serde_json::json!({ "link": [0, 0] }), script));
    let scene = "[[path]]\npoints = [[0, 0], [9, 9]]\n[[group]]\n[[group]]\nname = 'more'";
    let last_scene = |format| {
        recording::parse("test", &of_format(format, scene, edits.clone().into())).unwrap().last_scene()
    };

    let old = last_scene(1);
    assert_eq!(old.links().count(), Behaviour::KINDS.len());
    assert!(old.fields[0].textbook);
    for link in old.links() {
        assert_eq!(link.settings.smoothing, 0.0, "{}", link.name());
        assert_ne!(link.get("textbook"), Some(Value::Switch(false)), "{}", link.name());
    }
    let new = last_scene(2);
    assert!(new.links().any(|link| link.settings.smoothing > 0.0));
    assert!(new.links().all(|link| link.get("textbook") != Some(Value::Switch(true))));
}

#[test]
fn a_script_keeps_its_own_sliders_called_smoothing_and_textbook() {
    let scene = "[[group]]
        vehicles = [{}]
        [[group.behaviour]]
        kind = 'script'
        source = '''
            fn sliders() { #{ smoothing: [1, 0, 99], textbook: [2, 0, 99] } }
            fn steer(me, world, sliders) { vec(sliders.smoothing, sliders.textbook) * world.time * 60 }'''
        smoothing = 30
        textbook = 60";
    let old = recording::parse("test", &of_format(1, scene, serde_json::json!([]))).unwrap();
    for recording in [reopen(&old).unwrap(), old, Arc::new(parse(scene)).into()] {
        let mut run = Run::new(recording);
        // No force at the first step, and then the whole of it for a sixtieth of a second.
        run.play_to(2).unwrap();
        assert!(run.world.body(0).unwrap().velocity.distance(vec2(0.5, 1.0)) < 1e-5);
    }
}

#[test]
fn a_recording_of_a_newer_format_is_refused_by_name() {
    let error = recording::parse("test", &of_format(3, "", serde_json::json!([]))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownFormat);
    assert!(error.to_string().contains("`format` 3 is newer"), "{error}");
}

#[test]
fn the_hash_is_blind_to_the_sign_of_zero_and_to_nothing_else() {
    let hash_with = |vy: f32| {
        let mut world = World::new(Arc::new(parse("[[group]]")));
        Arc::make_mut(&mut world.groups[0].bodies)[0].velocity.y = vy;
        world.hash()
    };
    assert_eq!(hash_with(0.0), hash_with(-0.0));
    assert_ne!(hash_with(0.0), hash_with(1e-40));
}
