//! Whatever is changed in a hand-in, it is seen, and it counts only if the task allows it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::common::{bundled_scenes, parse};
use crate::behaviours::catalogue::Behaviour;
use crate::files::hand_ins::class::{Class, Worker};
use crate::files::hand_ins::hand_in::HandIn;
use crate::files::origin::Origin;
use crate::files::packet::PackedFile;
use crate::files::writers::scene_writer::to_toml;
use crate::math::random::{Rng, Seed};
use crate::params::{Kind, ParamType, Spec, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::task::Task;
use crate::sim::cancel::Progress;
use crate::teaching::marking::{Entry, Marker};

fn hand_in(text: &str) -> HandIn {
    HandIn {
        name: "work.toml".into(),
        origin: Ok(Origin::Packed(PackedFile::alone("work.toml", text.as_bytes()))),
    }
}

/// By way of its text, as a student's would come.
fn entered(marker: &Marker, work: &Scene) -> Entry {
    marker.enter(hand_in(&to_toml(work)).read(marker.is_restricted()).unwrap()).unwrap()
}

fn random_value(spec: &Spec, scene: &Scene, rng: &mut Rng) -> Value {
    let point = |rng: &mut Rng| [rng.between(1.0, 500.0).round(), rng.between(1.0, 500.0).round()].to_value();
    match spec.kind {
        Kind::Number => rng.between(0.0, 50.0).to_value(),
        Kind::Whole => rng.between(0.0, 50.0).round().to_value(),
        Kind::Switch => rng.pick(&[true, false]).to_value(),
        Kind::Choice(words) => Value::Text(rng.pick(words).into()),
        Kind::Text => {
            Value::Text(rng.pick(&["seek", "wander", "other", "fn steer(me, world) { vec(1, 2) }"]).into())
        }
        Kind::Colour => Value::Text("#123456".into()),
        Kind::Point => point(rng),
        Kind::List => Value::List(vec![point(rng), point(rng)]),
        Kind::Target | Kind::Group | Kind::Path | Kind::Field | Kind::Zone | Kind::State => {
            Value::Text(rng.pick(&[scene.names_for(spec.kind), vec![""]].concat()).into())
        }
    }
}

/// It may well be one that the scene refuses.
fn random_change(scene: &Scene, rng: &mut Rng) -> Change {
    let part = rng.pick(&scene.parts().collect::<Vec<_>>());
    let group = rng.pick(&(0..scene.groups.len()).collect::<Vec<_>>());
    let places: Vec<usize> = (0..=scene.groups[group].chain.len()).collect();
    let kinds: Vec<&str> = scene.links().map(|link| link.behaviour.kind()).chain(["seek"]).collect();
    let position = glam::Vec2::new(rng.between(1.0, 500.0), rng.between(1.0, 500.0));
    match rng.between(0.0, 14.0) as u32 {
        0 => Change::Remove(part),
        1 | 2 => {
            let name = rng.pick(&[&kinds[..], &[""; 3]].concat());
            let values = [("kind", Value::Text(rng.pick(&kinds).into())), ("name", Value::Text(name.into()))];
            Change::add(Part::Link(group, rng.pick(&places)), values)
        }
        3 => Change::MoveLink { group, from: rng.pick(&places), to: rng.pick(&places) },
        4 => Change::AddVehicle { group, position },
        5 => Change::PlaceVehicle { group, place: 0, position, velocity: position },
        6 => Change::add(Part::Obstacle(0), [("position", position.to_value())]),
        7 => Change::add(Part::Group(0), [("name", Value::Text("extra".into()))]),
        _ => {
            let spec = rng.pick(&scene.part(part).unwrap().specs());
            Change::Set { part, key: spec.key.to_string(), value: random_value(&spec, scene, rng) }
        }
    }
}

/// Without what has no part in its run.
fn bare(scene: &Scene) -> Scene {
    let mut bare =
        Scene { view: Default::default(), claims: Default::default(), task: None, ..scene.clone() };
    for link in bare.groups.iter_mut().flat_map(|group| &mut group.chain) {
        if let Behaviour::Script(script) = &mut link.behaviour {
            script.settings.file.clear();
        }
    }
    bare
}

fn as_task(scene: &Scene, may_change: &[&str]) -> Marker {
    let task = Task {
        may_change: may_change.iter().map(|address| address.to_string()).collect(),
        ..Task::default()
    };
    let claim = Claim { min: Some(0.0), ..Claim::default() };
    Marker::new(Arc::new(Scene { task: Some(task), claims: vec![claim].into(), ..bare(scene) }), Vec::new())
        .unwrap()
}

#[test]
fn any_random_change_is_listed_and_with_may_change_it_counts_for_nothing() {
    let mut rng = Seed(16).rng();
    let mut seen = 0;
    for scene in bundled_scenes() {
        let open = as_task(&scene, &[]);
        let restricted = as_task(&scene, &["world.room"]);
        for _ in 0..12 {
            let mut work = bare(&scene);
            for _ in 0..rng.pick(&[1, 1, 2, 4]) {
                work.change_if_possible(&random_change(&work, &mut rng));
            }
            work.world.room = scene.world.room;
            let differs = bare(&work) != bare(&scene);
            seen += usize::from(differs);

            assert_eq!(!entered(&open, &work).changes.is_empty(), differs, "{}", to_toml(&work));
            let entry = entered(&restricted, &work);
            assert_eq!(!entry.forbidden.is_empty(), differs, "{}", to_toml(&work));
            assert!(entry.scene == *restricted.task(), "{}", to_toml(&work));
        }
    }
    assert!(seen > 400, "only {seen} hand-ins differed");
}

#[test]
fn kinds_order_and_duplicates_are_each_named() {
    let scene = |chain: &str| parse(&format!("[[group]]\nname = 'hare'\nbehaviour = [{chain}]"));
    let task = scene("{ kind = 'flee' }, { kind = 'wander' }");
    for (chain, expected) in [
        ("{ kind = 'wander' }, { kind = 'flee' }", "hare.flee: moved; hare.wander: moved"),
        ("{ kind = 'flee' }, { kind = 'wander' }, { kind = 'flee' }", "hare.flee: added"),
        (
            "{ kind = 'flee' }, { kind = 'seek', name = 'wander' }",
            "hare.wander: removed; hare.wander: added, of kind seek",
        ),
        ("{ kind = 'wander' }", "hare.flee: removed"),
    ] {
        assert_eq!(task.differences(&scene(chain)).join("; "), expected);
    }
}

/// Its clock goes on a thousandth of a second whenever it is read, which is about once a step.
fn marked_with_a_slow_clock(seconds_of_claim: u32, rates: &[u32]) -> Vec<Option<String>> {
    let scene = |rate| {
        format!(
            "[world]\nrate = {rate}\n[[group]]\n[[claim]]\nmeasure = 'speed'\nmin = 0\nseconds = {seconds_of_claim}"
        )
    };
    let marker = Marker::new(Arc::new(parse(&scene(10))), Vec::new()).unwrap();
    let ticks = AtomicU32::new(0);
    let now = Arc::new(move || f64::from(ticks.fetch_add(1, Ordering::Relaxed)) / 1000.0);
    let class = Class::new(marker, rates.iter().map(|&rate| hand_in(&scene(rate))).collect(), None, now);
    let mut worker = Worker::new(class.clone());
    while worker.work_for(0.05) == Progress::OutOfTime {}
    class.rows().map(|(_, mark)| mark.unwrap().verdicts.as_ref().err().map(ToString::to_string)).collect()
}

#[test]
fn a_hand_in_that_outlasts_its_budget_is_stopped_and_the_next_is_marked() {
    let errors = marked_with_a_slow_clock(10, &[1000, 10]);
    assert_eq!(errors, [Some("over budget: it was stopped after 5 s".to_owned()), None]);
}

#[test]
fn a_slow_task_has_a_budget_to_match() {
    // The task takes 1,000 steps, and so a hand-in may take about 20,000.
    let errors = marked_with_a_slow_clock(100, &[150, 300]);
    assert_eq!(errors.iter().map(Option::is_some).collect::<Vec<_>>(), [false, true]);
}
