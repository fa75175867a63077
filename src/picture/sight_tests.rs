//! Watches the selected vehicle at the stage's edge: does every arrow keep its head, and the view its calm?

use glam::{Vec2, vec2};

use super::calm_tests::film;
use super::continuity::Continuity;
use super::legibility_tests::{CRAMPED, NARROW, WIDE, parsed, scene, scenes, snapshot_at};
use super::primitives::camera::Projection;
use super::primitives::shape::{Picture, Shape};
use super::primitives::theme::{ColourRole, Theme};
use super::request::Request;
use crate::explain::Note;
use crate::files::bundled;
use crate::files::document::{Content, Document};
use crate::math::rect::Region;
use crate::math::vector::direction;
use crate::scene::data::Scene;
use crate::scene::measure::Measure;

/// A shorter arrow, in points, is hidden by the vehicle's body.
const SHORTEST: f32 = 10.0;
/// What a slide's words leave for the stage at 1280 × 720.
const SLIDE: Region = Region { min: Vec2::ZERO, max: vec2(1232.0, 440.0) };

/// Each shape, with the region outside which it is cut off.
fn with_clips(picture: &Picture) -> impl Iterator<Item = (&Shape, Region)> {
    picture.iter().scan(WIDE, |clip, shape| {
        if let Shape::Clip(region) = shape {
            *clip = *region;
        }
        Some((shape, *clip))
    })
}

/// The tips of the heads that can be seen, solid or open.
fn tips_in(picture: &Picture) -> Vec<Vec2> {
    let tips = with_clips(picture).filter_map(|(shape, clip)| match shape {
        Shape::Fan { points, .. } if points.len() == 3 => Some((points[0], clip)),
        Shape::Line { points, closed: false, .. } if points.len() == 3 => Some((points[1], clip)),
        _ => None,
    });
    tips.filter(|(tip, clip)| clip.contains(*tip)).map(|(tip, _)| tip).collect()
}

/// The selected vehicle's velocity and forces, in points.
fn arrows_of(request: &Request) -> Vec<Vec2> {
    let selected = request.snapshot.selected.as_ref().unwrap();
    let scales = request.scales();
    let mut arrows = Vec::new();
    if request.view.shows_velocity() {
        arrows.push(selected.body.velocity * scales.velocity);
    }
    if request.view.arrows && !request.view.totals && selected.direction.is_none() {
        arrows.push(selected.force * scales.force);
        arrows.extend(selected.links.iter().map(|(contribution, _)| contribution.applied * scales.force));
    }
    arrows.retain(|arrow| arrow.length() >= SHORTEST);
    arrows
}

/// In points, and the short way round a world that wraps.
fn gap(request: &Request, projection: Projection, a: Vec2, b: Vec2) -> f32 {
    let bounds = request.snapshot.world.environment.bounds;
    bounds.offset(projection.to_world(a), projection.to_world(b)).length() * projection.scale
}

/// How many arrows are shorter than the scale says. Those too must have a head, at the stage's edge.
#[track_caller]
fn count_broken(request: &Request, projection: Projection, picture: &Picture) -> usize {
    let world = &request.snapshot.world;
    let vehicle = projection.to_picture(request.snapshot.selected.as_ref().unwrap().body.position);
    let tips = tips_in(picture);
    let mut broken = 0;
    for arrow in arrows_of(request) {
        if !tips.iter().any(|&tip| gap(request, projection, tip, vehicle + arrow) < 0.1) {
            let is_its_head = |&tip: &Vec2| {
                (tip - vehicle).normalize().distance(arrow.normalize()) < 0.01
                    && !projection.frame.grown(-7.0).contains(tip)
            };
            assert!(tips.iter().any(is_its_head), "{} at step {}: no head", world.scene.title, world.step);
            broken += 1;
        }
    }
    broken
}

struct Viewing {
    /// The share of frames in which an arrow was broken.
    broken: f32,
    /// The furthest that the view moved in a frame, in points, unless a vehicle started again.
    fastest_slide: f32,
}

fn watch(scene: &Scene, frame: Region, seconds: usize) -> Viewing {
    let mut viewing = Viewing { broken: 0.0, fastest_slide: 0.0 };
    let mut last: Option<(Vec2, Vec2)> = None;
    film(scene, frame, seconds, |request, projection, picture| {
        viewing.broken += f32::from(count_broken(request, projection, picture) > 0) / (seconds * 60) as f32;
        let origin = projection.to_picture(Vec2::ZERO);
        let position = request.snapshot.selected.as_ref().unwrap().body.position;
        if let Some((last_origin, last_position)) = last
            && request.snapshot.world.environment.bounds.offset(last_position, position).length() < 20.0
        {
            viewing.fastest_slide = viewing.fastest_slide.max(origin.distance(last_origin));
        }
        last = Some((origin, position));
    });
    viewing
}

#[test]
fn for_a_minute_of_each_mode_the_arrows_are_mostly_whole_and_the_view_is_calm() {
    for (name, _) in bundled::MODES.files {
        let scene = scene(name);
        let viewing = watch(&scene, WIDE, 60);
        if ["wander", "flowfield", "flocking"].contains(name) {
            assert_eq!(viewing.fastest_slide, 0.0, "{name}");
            // They wrap, and so the vehicle is often at an edge.
            assert!(viewing.broken < 0.2, "{name}: {} of the frames have a broken arrow", viewing.broken);
        } else {
            assert!(viewing.broken < 0.01, "{name}: {} of the frames have a broken arrow", viewing.broken);
            assert!(viewing.fastest_slide < 6.0, "{name}: {} points in a frame", viewing.fastest_slide);
        }
    }
}

#[test]
fn in_every_scene_and_on_a_small_stage_every_arrow_has_a_head() {
    for (scene, frame) in scenes().zip([NARROW, CRAMPED].into_iter().cycle()) {
        let viewing = watch(&scene, frame, 5);
        assert!(viewing.fastest_slide < 12.0, "{}: {} points in a frame", scene.title, viewing.fastest_slide);
    }
}

#[test]
fn all_of_wanders_circle_is_on_the_stage_for_a_minute() {
    film(&scene("wander"), WIDE, 60, |request, projection, picture| {
        let body = request.snapshot.selected.as_ref().unwrap().body;
        // The scene's distance and radius.
        let middle = projection.to_picture(body.position + body.heading * 190.0);
        let radius = 75.0 * projection.scale;
        for degrees in (0..360).step_by(30) {
            let spoke = direction(degrees as f32) * radius;
            let is_seen = with_clips(picture).any(|(shape, clip)| {
                matches!(shape, Shape::Disc { centre, radius: drawn, .. }
                    if (drawn - radius).abs() < 0.1
                        && gap(request, projection, *centre, middle) < 0.1
                        && clip.contains(*centre + spoke))
            });
            assert!(is_seen, "{degrees}° at step {}", request.snapshot.world.step);
        }
    });
}

#[test]
fn the_arrow_of_the_cell_that_is_read_keeps_its_head_for_a_minute() {
    film(&scene("flowfield"), WIDE, 60, |request, projection, picture| {
        let has_its_head = picture.iter().any(|shape| {
            matches!(shape, Shape::Fan { points, colour: ColourRole::CELL_ARROW }
                if projection.frame.contains(points[0]))
        });
        assert!(has_its_head, "at step {}", request.snapshot.world.step);
    });
}

/// Fails if a point of the selected vehicle's construction is off the stage between two times, in seconds.
fn assert_points_are_seen(name: &str, scene: &Scene, frame: Region, start: f32, end: f32) {
    if !scene.view.geometry || !(1..=3).contains(&scene.vehicle_count()) {
        return;
    }
    film(scene, frame, end.ceil() as usize, |request, projection, _| {
        let time = request.snapshot.world.step as f32 * scene.dt();
        let Some(selected) = &request.snapshot.selected else { return };
        for note in selected.links.iter().flat_map(|(_, notes)| notes) {
            if let Note::Point(_, at) | Note::Future(at) | Note::Mark(_, at) = note
                && (start..=end).contains(&time)
            {
                let is_seen = projection.frame.contains(projection.to_picture(*at));
                assert!(is_seen, "{name}: {note:?} is off the stage at {time} s");
            }
        }
    });
}

#[test]
fn the_points_that_a_mode_names_stay_on_the_stage() {
    for (name, _) in bundled::MODES.files {
        assert_points_are_seen(name, &scene(name), NARROW, 0.0, 8.0);
    }
}

#[test]
fn so_do_those_of_a_page_in_its_first_five_seconds() {
    for (name, _) in bundled::LESSONS.files {
        let Content::Lesson(lesson) = Document::open(name.as_ref()).unwrap().content else {
            panic!("{name} is no lesson")
        };
        for page in &lesson.pages {
            let end = page.pause_at.unwrap_or(f32::MAX).min(page.start_at + 5.0);
            for frame in [SLIDE, NARROW] {
                assert_points_are_seen(&page.title, &page.prepared, frame, page.start_at, end);
            }
        }
    }
}

#[test]
fn no_slide_for_an_arrow_cuts_the_track() {
    let scene = scene("path");
    for frame in [WIDE, NARROW] {
        film(&scene, frame, 10, |request, projection, _| {
            let world = &request.snapshot.world;
            let track = &world.environment.paths[0].points;
            let is_seen = |&point: &Vec2| projection.frame.contains(projection.to_picture(point));
            assert!(track.iter().all(is_seen), "at step {}", world.step);
        });
    }
}

/// In the top right corner, and pushed further out.
fn cornered(edges: &str) -> Scene {
    parsed(&format!(
        "world = {{ size = [1200, 720], edges = '{edges}' }}
        [[group]]
        vehicles = [{{ position = [1180, 20], velocity = [150, -100] }}]
        behaviour = [{{ kind = 'thrust' }}]"
    ))
}

#[test]
fn in_a_corner_of_any_kind_of_world_a_still_has_whole_arrows() {
    for edges in ["wrap", "bounce", "open"] {
        let scene = cornered(edges);
        let snapshot = snapshot_at(&scene, 0, Measure::Speed);
        let request = Request::of(&snapshot, &scene.view);
        let mut continuity = Continuity::default();
        let picture = request.compose_next(WIDE, &mut continuity, 0.0);
        let (projection, _) = continuity.projections(&request, WIDE);
        assert_eq!(count_broken(&request, projection, &picture), 0, "{edges}");
    }
}

#[test]
fn where_the_world_wraps_an_arrow_is_broken_unless_there_is_no_room_even_for_that() {
    let thrust = ColourRole::named("thrust");
    // The thrust points up, and is too long for the room above either place.
    for (y, is_head_above) in [(90.0, true), (20.0, false)] {
        let scene = parsed(&format!(
            "world = {{ size = [1200, 720], edges = 'wrap' }}
            view = {{ usual_force = 10, velocity = false }}
            [[group]]
            vehicles = [{{ position = [600, {y}], velocity = [0, -10] }}]
            behaviour = [{{ kind = 'thrust' }}]"
        ));
        let snapshot = snapshot_at(&scene, 0, Measure::Speed);
        let request = Request { heading: false, ..Request::of(&snapshot, &scene.view) };
        let picture = request.compose(WIDE);
        let is_thrust =
            |colour: ColourRole| Theme::Light.colour(colour)[..3] == Theme::Light.colour(thrust)[..3];
        let heads = with_clips(&picture).filter_map(|(shape, clip)| match shape {
            Shape::Fan { points, colour } if is_thrust(*colour) && clip.contains(points[0]) => {
                Some(points[0])
            }
            _ => None,
        });
        let vehicle = request.projections(WIDE).0.to_picture(vec2(600.0, y));
        let are_above: Vec<bool> = heads.map(|head| head.y < vehicle.y).collect();
        assert_eq!(are_above, [is_head_above], "at {y}");
    }
}

#[test]
fn under_the_mouse_the_view_stays_and_an_arrow_too_long_for_it_is_broken() {
    let scene = cornered("bounce");
    let mut snapshot = snapshot_at(&scene, 0, Measure::Speed);
    snapshot.world.target.held = true;
    let request = Request::of(&snapshot, &scene.view);
    let mut continuity = Continuity::default();
    let picture = request.compose_next(WIDE, &mut continuity, 0.0);
    let (projection, _) = continuity.projections(&request, WIDE);
    assert!(projection.to_world(projection.frame.centre()).distance(vec2(600.0, 360.0)) < 0.01);
    // The velocity, the thrust and the result.
    assert_eq!(count_broken(&request, projection, &picture), 3);
}
