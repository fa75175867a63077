//! Watches pictures follow one another: do the labels hold still?

use std::collections::BTreeMap;

use glam::Vec2;

use super::continuity::Continuity;
use super::legibility_tests::{
    WIDE, assert_clear_round_the_vehicle, assert_tidy, parsed, scene, timeline_of, words_in,
};
use super::primitives::camera::Projection;
use super::primitives::labels::LEADER_WIDTH;
use super::primitives::shape::{Picture, Shape};
use super::request::Request;
use crate::explain::Note;
use crate::files::bundled;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::math::vector::direction;
use crate::scene::data::Scene;
use crate::sim::cancel::NEVER;

pub const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// Shows `watch` each frame of so many seconds, with the projection that it was drawn in.
pub fn film(
    scene: &Scene,
    frame: Region,
    seconds: usize,
    mut watch: impl FnMut(&Request, Projection, &Picture),
) {
    let mut timeline = timeline_of(scene);
    // Trails are slow to draw, and nothing heeds them.
    timeline.trail_time = 0.0;
    let mut continuity = Continuity::default();
    for _ in 0..seconds * 60 {
        timeline.step(&NEVER).unwrap();
        let snapshot = Snapshot::of(&mut timeline, scene.view.select);
        let request = Request { status_line: true, ..Request::of(&snapshot, &scene.view) };
        let picture = request.compose_next(frame, &mut continuity, FRAME_SECONDS);
        watch(&request, continuity.projections(&request, frame).0, &picture);
    }
}

/// Longer than three lines of text.
fn is_long_leader(shape: &Shape) -> bool {
    matches!(shape, Shape::Line { points, width, .. }
        if *width == LEADER_WIDTH && points.len() == 2 && points[0].distance(points[1]) > 60.0)
}

#[test]
fn in_the_nine_modes_a_label_seldom_jumps() {
    // A reader's eye follows a drift, but loses a word that moves by more than its height in a frame.
    const JUMP: f32 = 24.0;
    // No vehicle goes this many points in a frame, unless it wraps.
    const WRAP: f32 = 100.0;
    for (name, _) in bundled::MODES.files {
        let mut last: Vec<(String, Vec2)> = Vec::new();
        let mut last_vehicle = Vec2::INFINITY;
        let mut seconds_shown = 0.0;
        let mut drift = 0.0;
        let mut seconds_far = 0.0;
        let mut jumps: BTreeMap<String, usize> = BTreeMap::new();
        film(&scene(name), WIDE, 60, |request, projection, picture| {
            assert_tidy(request, WIDE, picture, name);
            assert_clear_round_the_vehicle(request, projection, picture, name);
            let vehicle = projection.to_picture(request.snapshot.selected.as_ref().unwrap().body.position);
            let ride = vehicle - last_vehicle;
            let labels = words_in(picture).into_iter().filter(|words| words.is_label);
            let now: Vec<(String, Vec2)> = labels.map(|label| (label.text, label.room.centre())).collect();
            for (text, place) in now.iter().filter(|_| ride.length() < WRAP) {
                // It may stand still on the stage, or travel with the vehicle.
                let namesake = last.iter().find(|(old_text, _)| old_text == text);
                let moved = namesake.map(|(_, old)| place.distance(*old).min(place.distance(*old + ride)));
                seconds_shown += FRAME_SECONDS;
                match moved {
                    Some(points) if points < JUMP => drift += points,
                    Some(_) => *jumps.entry(format!("{text} jumps")).or_default() += 1,
                    None => *jumps.entry(format!("{text} appears")).or_default() += 1,
                }
            }
            seconds_far +=
                FRAME_SECONDS * picture.iter().filter(|shape| is_long_leader(shape)).count() as f32;
            last = now;
            last_vehicle = vehicle;
        });
        let lasts = seconds_shown / jumps.values().sum::<usize>() as f32;
        let speed = drift / seconds_shown;
        let far = seconds_far / seconds_shown;
        assert!(lasts > 5.0, "in {name} a label lasts only {lasts} s: {jumps:?}");
        // Nor may it trade jumps for racing about.
        assert!(speed < 120.0, "in {name} a label drifts at {speed} points a second");
        // Or for standing aloof.
        assert!(far < 0.33, "in {name} a label is far from what it names for {far} of the time");
    }
}

#[test]
fn on_the_path_a_points_name_covers_neither_point_and_seldom_stands_nearer_to_the_other() {
    // Less than half a ring's width makes no difference to a reader.
    const CLEARLY: f32 = 7.0;
    let mut shown = 0;
    let mut misleading = 0;
    film(&scene("path"), WIDE, 60, |request, projection, picture| {
        let links = &request.snapshot.selected.as_ref().unwrap().links;
        let point = |name: &str| {
            links.iter().flat_map(|(_, notes)| notes).find_map(|note| match note {
                Note::Point(label, at) if *label == name => Some(projection.to_picture(*at)),
                Note::Future(at) if name == "future" => Some(projection.to_picture(*at)),
                _ => None,
            })
        };
        let Some((aim, future)) = point("aim").zip(point("future")) else { return };
        for label in words_in(picture) {
            let [own, other] = match label.text.as_str() {
                "aim" => [aim, future],
                "future" => [future, aim],
                _ => continue,
            };
            assert!(!label.room.contains(aim) && !label.room.contains(future), "`{}` covers one", label.text);
            shown += 1;
            misleading += usize::from(label.room.distance(other) + CLEARLY < label.room.distance(own));
        }
    });
    assert!(shown > 1000 && misleading * 10 < shown, "{misleading} of {shown}");
}

#[test]
fn a_label_outlasts_its_arrow_by_a_second_and_a_half_but_not_in_a_still() {
    // Too heavy to be moved by its force, it leaves the panic radius after 100 px, and so after 1 s.
    let scene = parsed(
        "target = { position = [300, 360] }
        [[group]]
        mass = 1000
        vehicles = [{ position = [400, 360], velocity = [100, 0] }]
        behaviour = [{ kind = 'flee', panic_radius = 200 }]",
    );
    let is_named = |picture: &Picture| words_in(picture).iter().any(|words| words.text == "force");
    let mut in_the_film = 0.0;
    let mut in_stills = 0.0;
    film(&scene, WIDE, 4, |request, _, picture| {
        in_the_film += FRAME_SECONDS * f32::from(is_named(picture));
        in_stills += FRAME_SECONDS * f32::from(is_named(&request.compose(WIDE)));
    });
    assert!((in_stills - 1.0).abs() < 0.05, "{in_stills}");
    assert!((in_the_film - 2.5).abs() < 0.05, "{in_the_film}");
}

#[test]
fn when_two_vehicles_set_off_from_one_spot_their_names_end_up_on_the_outer_sides() {
    for degrees in (0..360).step_by(45) {
        for parting in [-15.0, 15.0] {
            let [one, other] = [0.0, parting].map(|turn| direction(degrees as f32 + turn) * 50.0);
            let scene = parsed(&format!(
                "group = [
                    {{ name = 'one', vehicles = [{{ position = [640, 360], velocity = {one} }}] }},
                    {{ name = 'other', vehicles = [{{ position = [640, 360], velocity = {other} }}] }},
                ]"
            ));
            let mut last = Picture::new();
            film(&scene, WIDE, 3, |_, _, picture| last.clone_from(picture));
            let words = words_in(&last);
            let place = |name: &str| words.iter().find(|words| words.text == name).unwrap().room.centre();
            let is_in_order = (place("other") - place("one")).dot(other - one) > 0.0;
            assert!(is_in_order, "the names are swapped at {degrees}°, parting by {parting}°");
        }
    }
}

#[test]
fn a_label_follows_an_arrow_that_swings_right_round_within_a_second() {
    // Too heavy to be moved by its force, it passes the target after 2 s, and seek then points back.
    let scene = parsed(
        "target = { position = [640, 360] }
        view = { geometry = false }
        [[group]]
        mass = 1000
        vehicles = [{ position = [620, 360], velocity = [10, 0] }]
        behaviour = [{ kind = 'seek' }]",
    );
    for (seconds, is_ahead) in [(1, true), (3, false)] {
        let mut last = Picture::new();
        film(&scene, WIDE, seconds, |_, _, picture| last.clone_from(picture));
        let words = words_in(&last);
        let label = words.iter().find(|words| words.text == "force").unwrap();
        assert_eq!(label.room.centre().x > WIDE.centre().x, is_ahead, "after {seconds} s");
    }
}

#[test]
fn the_names_of_two_vehicles_that_have_crossed_soon_change_sides() {
    for name in ["pursue", "evade", "context"] {
        let scene = scene(name);
        let mut swapped_for = 0.0;
        film(&scene, WIDE, 20, |request, _, picture| {
            let words = words_in(picture);
            let label = |group: usize| {
                let found =
                    words.iter().find(|words| words.is_label && words.text == scene.groups[group].name);
                found.map(|words| words.room.centre())
            };
            let vehicle = |group: usize| request.snapshot.world.groups[group].bodies[0].position;
            let are_swapped = |(one, other): (Vec2, Vec2)| (other - one).dot(vehicle(1) - vehicle(0)) < 0.0;
            if label(0).zip(label(1)).is_some_and(are_swapped) {
                swapped_for += FRAME_SECONDS;
            } else {
                swapped_for = 0.0;
            }
            assert!(swapped_for < 2.0, "the names stay swapped in {name}");
        });
    }
}
