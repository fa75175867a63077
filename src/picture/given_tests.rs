//! Is everything drawn that a student needs, to see why a vehicle goes where it does?

use glam::{Vec2, vec2};

use super::legibility_tests::{WIDE, parsed, snapshot_at, words_in};
use super::primitives::shape::Shape;
use super::request::Request;
use crate::scene::data::Scene;
use crate::scene::measure::Measure;

/// The corners of every line in the picture of a step, as points of the world.
fn corners_at(scene: &Scene, step: u64) -> Vec<Vec2> {
    let snapshot = snapshot_at(scene, step, Measure::Speed);
    let request = Request::of(&snapshot, &scene.view);
    let (projection, _) = request.projections(WIDE);
    let mut corners = Vec::new();
    for shape in request.compose(WIDE) {
        if let Shape::Line { points, .. } = shape {
            corners.extend(points.iter().map(|&point| projection.to_world(point)));
        }
    }
    corners
}

fn has_one_near(corners: &[Vec2], point: Vec2, distance: f32) -> bool {
    corners.iter().any(|corner| corner.distance(point) < distance)
}

#[test]
fn the_targets_route_is_drawn_if_the_view_asks() {
    for asks in [true, false] {
        let scene = parsed(&format!(
            "target = {{ position = [500, 400], motion = 'eight', radius = 200 }}
            view = {{ target_route = {asks}, arrows = false, geometry = false }}
            group = [{{ vehicles = [{{ position = [50, 50] }}], behaviour = [{{ kind = 'seek' }}] }}]"
        ));
        let corners = corners_at(&scene, 0);
        // An eight is (sin t, ½ sin 2t) times its radius. These are at 45°, 90° and 315°.
        for point in [vec2(641.4, 500.0), vec2(700.0, 400.0), vec2(358.6, 300.0)] {
            assert_eq!(has_one_near(&corners, point, 10.0), asks, "{point}");
        }
    }
}

#[test]
fn a_behaviours_own_target_is_marked_unless_it_is_muted() {
    for muted in [true, false] {
        let scene = parsed(&format!(
            "view = {{ arrows = false, geometry = false }}
            [[group]]
            vehicles = [{{ position = [50, 50] }}]
            behaviour = [{{ kind = 'seek', target = [700, 300], muted = {muted} }}]"
        ));
        assert_eq!(has_one_near(&corners_at(&scene, 0), vec2(700.0, 300.0), 30.0), !muted);
    }
}

#[test]
fn a_trail_shows_both_ends_of_a_rattle() {
    // Steps of 30 px take it to and fro over its target, between 485 and 515.
    let scene = parsed(
        "world = { rate = 10 }
        target = { position = [500, 300] }
        view = { arrows = false, geometry = false, trail_time = 1, frame = [[450, 270], [550, 330]] }
        [[group]]
        vehicles = [{ position = [395, 300], velocity = [300, 0] }]
        max_speed = 300
        max_force = 6000
        response_time = 0.02
        radius = 1
        behaviour = [{ kind = 'seek' }]",
    );
    for step in [30, 31] {
        let corners = corners_at(&scene, step);
        for end in [485.0, 515.0] {
            assert!(has_one_near(&corners, vec2(end, 300.0), 0.1), "{end} at step {step}");
        }
    }
}

#[test]
fn nobody_is_called_stuck_in_a_scene_that_is_only_watched_unless_it_counts_them() {
    for (view, is_said) in [
        ("", true),
        ("arrows = false, geometry = false", false),
        ("arrows = false, geometry = false, plot = 'stuck'", true),
    ] {
        let scene = parsed(&format!(
            "target = {{ position = [800, 300] }}
            view = {{ {view} }}
            wall = [{{ points = [[500, 0], [500, 700]] }}]
            group = [{{ vehicles = [{{ position = [470, 300] }}], behaviour = [{{ kind = 'seek' }}] }}]"
        ));
        let snapshot = snapshot_at(&scene, 600, Measure::Speed);
        let picture = Request::of(&snapshot, &scene.view).compose(WIDE);
        let says_stuck = words_in(&picture).iter().any(|words| words.is_label && words.text == "stuck");
        assert_eq!(says_stuck, is_said, "{view}");
    }
}
