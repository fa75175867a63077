//! Paths of awkward shapes.

use glam::{Vec2, vec2};

use crate::common::*;

#[test]
fn a_path_of_one_point_or_with_a_repeated_one_is_followed_to_its_end() {
    for (points, closed) in
        [("[[90, 0]]", true), ("[[90, 0], [90, 0]]", true), ("[[0, 0], [40, 0], [40, 0], [90, 0]]", false)]
    {
        let stage = format!("[[path]]\npoints = {points}\nclosed = {closed}\nsmooth = true");
        let mut run = scene(&stage, &group("a", "vehicles = [{}]\nbehaviour = [{ kind = 'follow_path' }]"));
        let end = positions_after(&mut run, 600)[0];
        assert_near(end.distance(vec2(90.0, 0.0)), 0.0, 1.0);
    }
}

/// The track of a vehicle that starts almost at rest on a path's first point, facing along it.
fn track_along(points: &[Vec2]) -> Vec<Vec2> {
    let listed: Vec<String> = points.iter().map(Vec2::to_string).collect();
    let stage = format!("[[path]]\npoints = [{}]\nradius = 10", listed.join(", "));
    let vehicle = start(points[0], (points[1] - points[0]).normalize());
    let keys = format!("vehicles = [{vehicle}]\nbehaviour = [{{ kind = 'follow_path' }}]");
    track(&mut scene(&stage, &group("a", &keys)), 900).concat()
}

/// The first step, from `first_step` on, at which a track is within `reach` of a point.
#[track_caller]
fn step_near(track: &[Vec2], first_step: usize, point: Vec2, reach: f32) -> usize {
    let found = (first_step..track.len()).find(|&step| track[step].distance(point) < reach);
    found.unwrap_or_else(|| panic!("it missed {point}"))
}

fn steps_to_round([first, corner, last]: [Vec2; 3]) -> usize {
    let track = track_along(&[first, corner, last]);
    let at_the_corner = step_near(&track, 0, corner, 50.0);
    step_near(&track, at_the_corner, last, 5.0)
}

#[test]
fn a_corner_or_a_hairpin_is_rounded_in_the_same_time_however_it_lies() {
    let corner = [vec2(400.0, 0.0), vec2(200.0, 100.0), Vec2::ZERO];
    let hairpin = [Vec2::ZERO, vec2(300.0, 8.0), vec2(0.0, 16.0)];
    for path in [corner, hairpin] {
        let plain = steps_to_round(path);
        let mirrored = steps_to_round(path.map(|point| vec2(400.0 - point.x, point.y)));
        let transposed = steps_to_round(path.map(|point| vec2(point.y, point.x)));
        assert!(mirrored.abs_diff(plain) <= 1, "{mirrored} steps and not {plain}");
        assert!(transposed.abs_diff(plain) <= 1, "{transposed} steps and not {plain}");
    }
}

#[test]
fn the_legs_of_a_path_that_crosses_itself_are_taken_in_order() {
    let track = track_along(&[Vec2::ZERO, vec2(200.0, 200.0), vec2(200.0, 0.0), vec2(0.0, 200.0)]);
    let mut step = 0;
    for place in [(60.0, 60.0), (150.0, 150.0), (200.0, 100.0), (150.0, 50.0), (50.0, 150.0), (0.0, 200.0)] {
        step = step_near(&track, step, place.into(), 25.0);
    }
}

const SQUARE_LAP: &str = "[[path]]\npoints = [[20, 20], [420, 20], [420, 320], [20, 320], [20, 20]]";

#[test]
fn a_lap_that_ends_on_its_start_is_driven_once() {
    // The second start is on the last leg, and so nearer the finish than the start.
    for position in ["[20, 20]", "[20, 28]"] {
        let keys =
            format!("vehicles = [{{ position = {position} }}]\nbehaviour = [{{ kind = 'follow_path' }}]");
        let track = track(&mut scene(SQUARE_LAP, &group("a", &keys)), 1800).concat();
        let mut step = 0;
        for place in [(220.0, 20.0), (420.0, 170.0), (220.0, 320.0), (20.0, 170.0), (20.0, 20.0)] {
            step = step_near(&track, step, place.into(), 25.0);
        }
        assert!(track[step..].iter().all(|place| place.distance(vec2(20.0, 20.0)) < 25.0));
        assert_near(track[1799].distance(vec2(20.0, 20.0)), 0.0, 0.1);
    }
}

#[test]
fn a_road_that_leaves_a_wrapping_world_is_joined_again_on_the_other_side() {
    let stage = "size = [400, 400]\nedges = 'wrap'\n[[path]]\npoints = [[-200, 50], [600, 50]]";
    let keys =
        "vehicles = [{ position = [10, 50], velocity = [100, 0] }]\nbehaviour = [{ kind = 'follow_path' }]";
    // 1,000 px is two laps and a half.
    let end = positions_after(&mut scene(stage, &group("a", keys)), 600)[0];
    assert_near(end.distance(vec2(210.0, 50.0)), 0.0, 1.0);
}
