//! Scenes and sessions for the tests to work on.

use std::sync::Arc;

use glam::{Vec2, vec2};

use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::Script;
use crate::history::log::Gesture;
use crate::history::run::Run;
use crate::history::session::Session;
use crate::history::timeline::Timeline;
use crate::math::random::{Rng, Seed};
use crate::model::chassis::BodyKind;
use crate::params::{Choice, Kind, ParamType, Params, Spec, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::link::Link;
use crate::scene::machine::When;
use crate::scene::target::Motion;
use crate::sim::cancel::NEVER;
use crate::sim::edit::Edit;
use crate::sim::target::Pointer;

pub fn text(text: &str) -> Value {
    Value::Text(text.into())
}

pub fn link(kind: &str) -> Link {
    let mut link = Link::of_kind(kind).unwrap();
    if link.script().is_some() {
        link.set("source", &text(Script::TEMPLATE)).unwrap();
    }
    link
}

/// A small world with one of everything, and a group with these behaviours.
pub fn scene(kinds: &[&str], count: usize) -> Scene {
    let mut scene = Scene::default();
    scene.world.size = vec2(400.0, 300.0);
    scene.target.motion = Motion::Eight;
    scene.groups.push(Group { count, ..Group::default() });
    let points = vec![vec2(50.0, 50.0), vec2(350.0, 80.0), vec2(200.0, 250.0)];
    let parts = [
        Change::add(Part::Obstacle(0), [("position", vec2(120.0, 160.0).to_value())]),
        Change::add(Part::Wall(0), [("points", points[1..].to_vec().to_value())]),
        Change::add(Part::Path(0), [("points", points.to_value())]),
        Change::add(Part::Field(0), []),
    ];
    for change in &parts {
        scene = scene.changed(change).unwrap();
    }
    scene.groups[0].chain = kinds.iter().map(|kind| link(kind)).collect();
    scene.number_links();
    scene
}

pub fn session(kinds: &[&str], count: usize) -> Session {
    Session::new(Arc::new(scene(kinds, count)))
}

pub fn random_scene(rng: &mut Rng) -> Scene {
    let kinds: Vec<&str> = (0..4).map(|_| rng.pick(Behaviour::KINDS)).collect();
    let mut scene = scene(&kinds, 6);
    for _ in 0..12 {
        let change = random_change(&scene, rng);
        scene.change_if_possible(&change);
    }
    scene
}

pub fn random_point(rng: &mut Rng) -> Vec2 {
    vec2(rng.between(0.0, 400.0), rng.between(0.0, 300.0))
}

/// It may be one that the scene refuses.
pub fn random_change(scene: &Scene, rng: &mut Rng) -> Change {
    let part = rng.pick(&scene.parts().collect::<Vec<_>>());
    let group = rng.pick(&[0, scene.groups.len() - 1]);
    let position = random_point(rng);
    let place = rng.pick(&[0, 1, 2]);
    let name = position.x.to_bits().to_string().to_value();
    let states = scene.names_at(Part::Group(group), Kind::State);
    let some_state = text(rng.pick(&[states, vec![""]].concat()));
    let a_group = text(&scene.groups[group].name);
    match rng.between(0.0, 28.0) as u32 {
        0 => Change::Remove(part),
        1 => Change::add(Part::Link(group, place), [("kind", text(rng.pick(Behaviour::KINDS)))]),
        2 => Change::add(Part::Obstacle(0), [("position", position.to_value())]),
        3 => Change::add(Part::Group(group), [("name", name)]),
        4 => Change::MoveLink { group, from: place, to: 0 },
        5 => Change::AddVehicle { group, position },
        6 => Change::RemoveVehicle { group, place },
        7 => Change::PlaceVehicle { group, place, position, velocity: random_point(rng) },
        8 => Change::DragTarget(position),
        9 => Change::Append {
            part: Part::Field(0),
            key: "painted".into(),
            item: [position.x, position.y, 1.0, 2.0].to_value(),
        },
        10 | 11 => Change::add(Part::State(group, rng.pick(&[0, 1])), [("name", name)]),
        12 => Change::add(
            Part::Transition(group, 0),
            [("to", some_state), ("when", rng.pick(When::ALL).to_value())],
        ),
        13 => {
            Change::set(Part::Link(group, place), "states", &vec![String::from_value(&some_state).unwrap()])
        }
        14 => {
            let removes = rng.pick(&[true, false]).to_value();
            Change::add(
                Part::Zone(0),
                [("name", name), ("position", position.to_value()), ("removes", removes)],
            )
        }
        15 => {
            let rate = ("rate", Value::Number(5.0));
            let per_click = ("per_click", Value::Number(2.0));
            Change::add(Part::Source(0), [("name", name), ("group", a_group), rate, per_click])
        }
        16 => Change::set(Part::Group(group), "body", &rng.pick(BodyKind::ALL)),
        17 => Change::Set { part: Part::Group(0), key: "catches".into(), value: a_group },
        _ => {
            let spec = rng.pick(&scene.part(part).unwrap().specs());
            let value = random_value(&spec, position, rng);
            Change::Set { part, key: spec.key.into(), value }
        }
    }
}

fn random_value(spec: &Spec, position: Vec2, rng: &mut Rng) -> Value {
    match (spec.kind, &spec.slider) {
        (Kind::Whole, _) => Value::Number(rng.between(0.0, 12.0).floor().into()),
        (_, Some(range)) => rng.between(*range.start() as f32, *range.end() as f32).to_value(),
        (Kind::Choice(words), _) => Value::Text(rng.pick(words).into()),
        (Kind::Switch, _) => Value::Switch(rng.pick(&[true, false])),
        (Kind::Point | Kind::Target, _) => (position + 400.0).to_value(),
        _ => vec![position, random_point(rng)].to_value(),
    }
}

/// Lives through some steps with the mouse moving and random changes being made.
pub fn live(session: &mut Session, steps: u64, rng: &mut Rng) {
    let mut gesture = Gesture::FIRST;
    for _ in 0..steps {
        gesture = gesture.next();
        match rng.between(0.0, 30.0) as u32 {
            0..6 => session.point(Pointer::Move(random_point(rng))),
            6 => session.point(rng.pick(&[Pointer::Release, Pointer::Jump(Vec2::ONE)])),
            9 => session.log_without_undo(Edit::Click(random_point(rng))),
            7 | 8 => {
                try_random_change(session, gesture, rng);
            }
            _ => {}
        }
        session.step(&NEVER).unwrap();
    }
}

/// Whether the change was accepted.
pub fn try_random_change(session: &mut Session, gesture: Gesture, rng: &mut Rng) -> bool {
    let change = random_change(&session.main.world().scene, rng);
    session.change(change, gesture).is_ok()
}

pub fn lived(seed: u64) -> (Session, Rng) {
    let mut rng = Seed(seed).rng();
    let mut session = Session::new(Arc::new(random_scene(&mut rng)));
    live(&mut session, 200, &mut rng);
    (session, rng)
}

/// Two timelines that agree in this are at the same point of the same run.
#[derive(Debug, PartialEq)]
pub struct State {
    step: u64,
    pub hash: u32,
    scene: Arc<Scene>,
    ids: Vec<usize>,
}

pub fn state(timeline: &Timeline) -> State {
    let world = timeline.world();
    State {
        step: world.step,
        hash: world.hash(),
        scene: world.scene.clone(),
        ids: world.lasting_ids().collect(),
    }
}

/// A recording of the session's main run, played from the start, must give its bits and its hashes.
pub fn assert_replays(session: &Session) {
    let mut replay = Run::new(session.main.run.recording());
    replay.play_to(session.main.world().step).unwrap();
    assert_eq!(replay.diverged, None);
    assert_eq!(replay.skipped_edit, None);
    assert_eq!(replay.world.hash(), session.main.world().hash());
    assert_eq!(replay.world.scene, session.main.world().scene);
}
