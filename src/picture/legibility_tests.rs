//! Looks at pictures as the back row would: is everything large, in sight, apart and calm?

use std::path::Path;

use glam::{Vec2, vec2};

use super::continuity::Continuity;
use super::primitives::camera::Projection;
use super::primitives::font::extent;
use super::primitives::shape::{Picture, Shape};
use super::primitives::theme::ColourRole;
use super::request::Request;
use crate::files::bundled;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::history::snapshot::Snapshot;
use crate::history::timeline::Timeline;
use crate::math::rect::Region;
use crate::params::Value;
use crate::scene::contrast::Contrast;
use crate::scene::data::Scene;
use crate::scene::measure::Measure;
use crate::scene::view::View;
use crate::sim::cancel::NEVER;

/// What the window leaves for the stage at 1280 × 720, and at 1024 × 768.
pub const WIDE: Region = Region { min: Vec2::ZERO, max: vec2(980.0, 622.0) };
pub const NARROW: Region = Region { min: Vec2::ZERO, max: vec2(724.0, 670.0) };
/// The same, in points, with the largest text.
pub const CRAMPED: Region = Region { min: Vec2::ZERO, max: vec2(420.0, 382.0) };
/// A large flock is slow to step, and has the same labels as a small one.
const MAX_VEHICLES: usize = 500;

pub struct Words {
    pub text: String,
    pub size: f32,
    pub room: Region,
    /// Whether it lies on the world.
    pub is_label: bool,
}

pub fn words_in(picture: &Picture) -> Vec<Words> {
    let mut words = Vec::new();
    for shape in picture {
        if let Shape::Text { at, text, size, bold, halo, .. } = shape
            && !text.is_empty()
        {
            let room = Region { min: *at, max: *at + extent(text, *size, *bold) };
            words.push(Words { text: text.clone(), size: *size, room, is_label: *halo });
        }
    }
    words
}

fn texts_in(request: Request) -> Vec<String> {
    words_in(&request.compose(WIDE)).into_iter().map(|words| words.text).collect()
}

pub fn scene(name: &str) -> Scene {
    Scene::clone(&Document::open(Path::new(name)).unwrap().playable(1).unwrap().scene)
}

pub fn parsed(text: &str) -> Scene {
    Scene::clone(&Document::parse(&Origin::Nowhere, text).unwrap().playable(1).unwrap().scene)
}

fn changed(scene: &Scene, address: &str, value: Value) -> Scene {
    scene.with(&[(address.to_owned(), value)]).unwrap()
}

pub fn timeline_of(scene: &Scene) -> Timeline {
    Timeline::new(std::sync::Arc::new(scene.clone()))
}

pub fn snapshot_at(scene: &Scene, step: u64, measure: Measure) -> Snapshot {
    let mut timeline = timeline_of(scene);
    for _ in 0..step {
        timeline.step(&NEVER).unwrap();
    }
    Snapshot::measured(&mut timeline, scene.view.select, &measure.into())
}

pub fn scenes() -> impl Iterator<Item = Scene> {
    let topics = [&bundled::MODES].into_iter().chain(&bundled::TOPICS);
    let names = topics.flat_map(|topic| topic.files).map(|(name, _)| *name);
    names.map(scene).filter(|scene| scene.vehicle_count() <= MAX_VEHICLES)
}

#[track_caller]
pub fn assert_tidy(request: &Request, frame: Region, picture: &Picture, context: &str) {
    let (main, beside) = request.projections(frame);
    let worlds: Vec<Region> = [Some(main), beside].iter().flatten().map(|world| world.frame).collect();
    let words = words_in(picture);
    for (index, one) in words.iter().enumerate() {
        let text = &one.text;
        let room = one.room.grown(-0.1);
        assert!(frame.clip(room) == room, "{context}: `{text}` is cut off");
        if one.is_label {
            assert!(
                worlds.iter().any(|world| world.clip(room) == room),
                "{context}: `{text}` left its world"
            );
        } else {
            assert!(!worlds.iter().any(|world| world.overlaps(&room)), "{context}: `{text}` is on the world");
        }
        for other in &words[..index] {
            assert!(!other.room.overlaps(&room), "{context}: `{text}` covers `{}`", other.text);
        }
    }
}

#[track_caller]
pub fn assert_clear_round_the_vehicle(
    request: &Request,
    projection: Projection,
    picture: &Picture,
    context: &str,
) {
    let selected = request.snapshot.selected.as_ref().unwrap();
    let vehicle = projection.to_picture(selected.body.position);
    assert!(projection.frame.contains(vehicle), "{context}: the vehicle is out of sight");

    let scales = request.scales();
    let mut arrows = Vec::new();
    if request.view.velocity {
        arrows.push(selected.body.velocity * scales.velocity);
    }
    if request.view.arrows && !request.view.totals {
        arrows.extend(selected.links.iter().map(|(contribution, _)| contribution.applied * scales.force));
    }
    let is_number = |label: &Words| label.text.replace('−', "-").parse::<f32>().is_ok() || label.text == "px";
    let mut round_it = 0;
    for label in words_in(picture).iter().filter(|words| words.is_label && !is_number(words)) {
        round_it += usize::from(label.room.distance(vehicle) < 100.0);
        for &arrow in &arrows {
            let covered = label.room.part_of_segment(vehicle, vehicle + arrow);
            assert!(covered.is_none(), "{context}: `{}` covers an arrow", label.text);
        }
    }
    assert!(round_it <= 5, "{context}: {round_it} labels stand round the vehicle");
}

#[test]
fn in_every_scene_the_words_are_large_apart_and_off_the_arrows() {
    for scene in scenes() {
        let mut timeline = timeline_of(&scene);
        let mut continuities = [Continuity::default(), Continuity::default(), Continuity::default()];
        for step in 0..600 {
            timeline.step(&NEVER).unwrap();
            if step % 20 != 0 {
                continue;
            }
            let snapshot = Snapshot::of(&mut timeline, scene.view.select);
            let request = Request { status_line: true, ..Request::of(&snapshot, &scene.view) };
            for (frame, continuity) in [WIDE, NARROW, CRAMPED].into_iter().zip(&mut continuities) {
                let context = format!("{} at step {step} in {}", scene.title, frame.size());
                let picture = request.compose_next(frame, continuity, 1.0 / 3.0);
                assert_tidy(&request, frame, &picture, &context);
                let (projection, _) = continuity.projections(&request, frame);
                assert_clear_round_the_vehicle(&request, projection, &picture, &context);
                for words in words_in(&picture).iter().filter(|_| frame != CRAMPED) {
                    assert!(words.size >= 18.0, "{context}: `{}` is too small", words.text);
                    assert!(!words.text.ends_with('…'), "{context}: `{}` is cut short", words.text);
                }
            }
        }
    }
}

#[test]
fn long_names_and_many_behaviours_stay_in_their_bands() {
    let long = "Donaudampfschifffahrtsgesellschaft";
    let mut text =
        format!("title = '{long} {long}'\nabout = '{}'\n", format!("{long} and so on. ").repeat(30));
    text += &format!("[[group]]\nname = '{long}'\n[[group]]\nname = 'other'\n");
    for number in 0..20 {
        text += &format!(
            "[[group.behaviour]]\nkind = 'thrust'\nname = '{long}{number}'\nangle = {}\n",
            number * 9
        );
    }
    let a = parsed(&text);
    let b = changed(&a, &format!("other.{long}3.weight"), Value::Number(0.5));
    let contrast = Contrast::between(&a, &b);
    let [a, b] = [&a, &b].map(|scene| snapshot_at(scene, 30, Measure::TurningRadius));
    let view = View { plot: Measure::TurningRadius.into(), ..View::default() };
    for frame in [WIDE, NARROW, CRAMPED] {
        for overlay in [false, true] {
            let request = Request {
                other: Some(&a),
                contrast: Some(&contrast),
                overlay,
                status_line: true,
                ..Request::of(&b, &view)
            };
            assert_tidy(&request, frame, &request.compose(frame), "long names");
            assert!(
                request.projections(frame).0.frame.size().y > frame.size().y / 4.0,
                "no room for the world"
            );
        }
    }
}

#[test]
fn a_vehicle_that_leaves_an_open_world_is_kept_in_sight() {
    let scene = parsed("[world]\nedges = 'open'\n[[group]]\nvehicles = [{ position = [9000, -4000] }]");
    let snapshot = snapshot_at(&scene, 0, Measure::Speed);
    let request = Request::of(&snapshot, &scene.view);
    let (projection, _) = request.projections(WIDE);
    assert_clear_round_the_vehicle(&request, projection, &request.compose(WIDE), "far away");
}

#[test]
fn the_status_line_has_a_band_of_its_own_with_or_without_a_legend() {
    let scene = scene("flocking");
    let snapshot = snapshot_at(&scene, 0, Measure::Speed);
    for heading in [true, false] {
        for frame in [WIDE, NARROW, CRAMPED] {
            let request = Request { heading, status_line: true, ..Request::of(&snapshot, &scene.view) };
            let layout = request.layout(frame);
            let line = layout.status_line().unwrap();
            assert!(!line.overlaps(&layout.main.whole) && frame.clip(line) == line);
            assert!(words_in(&request.compose(frame)).iter().all(|words| !words.room.overlaps(&line)));
        }
    }
}

#[test]
fn a_frame_fills_the_stage() {
    let scene =
        parsed("[view]\nframe = [[400, 300], [600, 350]]\n[[group]]\nvehicles = [{ position = [500, 320] }]");
    let snapshot = snapshot_at(&scene, 0, Measure::Speed);
    let (projection, _) = Request::of(&snapshot, &scene.view).projections(WIDE);
    let visible = projection.visible_world();
    assert!(visible.centre().distance(vec2(500.0, 325.0)) < 0.1);
    assert!((200.0..205.0).contains(&visible.size().x), "{visible:?}");
}

#[test]
fn a_number_on_the_grid_stands_at_that_distance_from_the_axes() {
    let scene = parsed("[view]\naxes = [130, 410]\n[[group]]\nvehicles = [{ position = [500, 320] }]");
    let snapshot = snapshot_at(&scene, 0, Measure::Speed);
    let request = Request::of(&snapshot, &scene.view);
    let (projection, _) = request.projections(WIDE);
    let words = words_in(&request.compose(WIDE));
    let three_hundreds = words.iter().filter(|words| words.text == "300");
    let places: Vec<Vec2> = three_hundreds.map(|words| projection.to_world(words.room.centre())).collect();
    assert!((places[0].x - 430.0).abs() < 0.5, "{places:?}");
    assert!((places[1].y - 110.0).abs() < 0.5, "{places:?}");
}

#[test]
fn seeks_triangle_names_all_three_sides() {
    let scene = scene("seek");
    let texts = texts_in(Request::of(&snapshot_at(&scene, 0, Measure::Speed), &scene.view));
    for side in ["velocity", "desired", "desired − velocity"] {
        assert!(texts.iter().any(|text| text == side), "no {side} in {texts:?}");
    }
}

/// Near the edge, where `contain` predicts a future position, and inside the panic radius.
const CORNERED: &str = "target = { position = [850, 360] }
    world = { size = [1080, 720], edges = 'open' }
    [[group]]
    vehicles = [{ position = [950, 360], velocity = [150, 40] }]
    behaviour = [{ kind = 'contain' }, { kind = 'flee', panic_radius = 280 }]";

#[test]
fn a_helper_gets_its_arrow_and_no_more_unless_the_view_teaches_it() {
    let scene = parsed(CORNERED);
    let snapshot = snapshot_at(&scene, 0, Measure::Speed);
    // Its future is a dart with a grey edge.
    let has_its_point = |view: &View| {
        let picture = Request::of(&snapshot, view).compose(WIDE);
        picture
            .iter()
            .any(|shape| matches!(shape, Shape::Line { closed: true, colour: ColourRole::VELOCITY, .. }))
    };
    assert!(!has_its_point(&View::default()));
    assert!(has_its_point(&View { teaches: vec!["contain".into()], ..View::default() }));
}

#[test]
fn an_open_question_shows_what_is_given_and_no_force_or_figure() {
    let scene = parsed(CORNERED);
    let snapshot = snapshot_at(&scene, 0, Measure::Distance);
    let view = View { figure: true, plot: Measure::Distance.into(), ..View::default() };
    let asking = Request { heading: false, revealed: Some(0), ..Request::of(&snapshot, &view) };
    let mut texts = texts_in(asking);
    texts.sort();
    assert_eq!(texts, ["panic radius", "target", "velocity"]);

    let answered = Request { revealed: None, ..asking };
    assert!(texts_in(answered).contains(&"100 px".to_owned()));
    assert_eq!(asking.projections(WIDE).0.frame, answered.projections(WIDE).0.frame);
}

#[test]
fn compared_runs_are_headed_in_words_and_each_has_its_figure() {
    let a = parsed(
        "[[group]]\nname = 'cart'\nmax_force = 60\nvehicles = [{ position = [9, 9], velocity = [0, 0] }]\nbehaviour = [{ kind = 'thrust' }]",
    );
    let b = changed(&a, "cart.mass", Value::Number(2.0));
    let contrast = Contrast::between(&a, &b);
    let [a, b] = [&a, &b].map(|scene| snapshot_at(scene, 60, Measure::Speed));
    let view = View::default();
    for overlay in [false, true] {
        let texts = texts_in(Request {
            other: Some(&a),
            contrast: Some(&contrast),
            overlay,
            ..Request::of(&b, &view)
        });
        let said = texts.join("|").replace(".0 ", " ");
        // v = F t / m, after one second.
        assert!(said.ends_with("speed|60 px/s|A: Mass 1|speed|30 px/s|B: Mass 2"), "{said}");
    }
}

#[test]
fn a_difference_is_said_without_file_syntax() {
    let cases = [
        ("arrive", "car.arrive.slowing_radius", Value::Number(50.0), "Slowing radius 50 px"),
        ("queuing", "crowd.queue.muted", Value::Switch(true), "Without queue"),
        ("flocking", "boids.cohesion.weight", Value::Number(0.125), "Cohesion weight 0.125"),
        ("flocking", "boids.alignment.radius", Value::Number(9.0), "Alignment radius 9 px"),
        ("pursue", "seeker.max_speed", Value::Number(77.0), "Seeker: top speed 77 px/s"),
        (
            "seek",
            "target.position",
            Value::List(vec![Value::Number(5.0), Value::Number(6.0)]),
            "Target position (5, 6)",
        ),
    ];
    for (name, address, value, expected) in cases {
        let a = scene(name);
        assert_eq!(Contrast::between(&a, &changed(&a, address, value)).b, [expected]);
    }
}
