//! The measures of flocks and crowds, on scenes that are small enough to work out by hand.

use glam::{Vec2, vec2};
use steerlab::Simulation;

use crate::common::*;

/// They keep the velocities that they start with.
fn drifters(name: &str, starts: &[(Vec2, Vec2)], keys: &str) -> String {
    let listed: Vec<String> = starts.iter().map(|&(position, velocity)| start(position, velocity)).collect();
    group(name, &format!("vehicles = [{}]\n{keys}", listed.join(", ")))
}

fn standing_at(places: &[f32]) -> Vec<(Vec2, Vec2)> {
    places.iter().map(|&x| (vec2(x, 100.0), Vec2::ZERO)).collect()
}

/// In single file, 50 px apart, at 100 px/s. The first is at x = 480.
fn file_of(count: usize) -> String {
    let starts: Vec<_> =
        (0..count).map(|n| (vec2(480.0 - 50.0 * n as f32, 100.0), vec2(100.0, 0.0))).collect();
    drifters("file", &starts, "")
}

fn measure_after(run: &mut Simulation, steps: u64, name: &str) -> f32 {
    run.step(steps).unwrap();
    measure(run, name)
}

#[test]
fn a_flock_is_all_who_are_joined_by_short_steps() {
    let birds =
        drifters("birds", &standing_at(&[10.0, 50.0, 90.0, 130.0, 300.0, 340.0, 990.0]), "flock_gap = 45");
    let mut run = scene("size = [1000, 500]", &birds);
    assert_eq!(measure(&mut run, "flocks"), 3.0);
    assert_near(measure(&mut run, "largest_flock"), 4.0 / 7.0, 1e-6);

    // The last is 20 px from the first, across the edge.
    let mut wrapped = scene("size = [1000, 500]\nedges = 'wrap'", &birds);
    assert_eq!(measure(&mut wrapped, "flocks"), 2.0);
}

#[test]
fn two_that_pass_through_each_other_collide_once_however_long_they_overlap() {
    let pair = [(vec2(100.0, 100.0), vec2(10.0, 0.0)), (vec2(140.0, 100.0), vec2(-10.0, 0.0))];
    let mut run = scene("", &drifters("pair", &pair, ""));
    assert_eq!(measure_after(&mut run, 54, "collisions"), 0.0);
    assert_eq!(measure_after(&mut run, 12, "collisions"), 1.0);
    assert_eq!(measure_after(&mut run, 300, "collisions"), 1.0);
}

#[test]
fn each_meeting_of_the_same_two_is_another_collision() {
    // They first meet after 1 s, and then every 2 s.
    let east = drifters("east", &[(vec2(100.0, 100.0), vec2(100.0, 0.0))], "");
    let west = drifters("west", &[(vec2(300.0, 100.0), vec2(-100.0, 0.0))], "");
    let mut run = scene("size = [400, 200]\nedges = 'wrap'", &[east, west].concat());
    assert_eq!(measure_after(&mut run, 600, "collisions"), 5.0);
}

#[test]
fn two_that_start_on_top_of_each_other_have_not_collided() {
    let mut run = scene("", &drifters("pair", &standing_at(&[100.0, 105.0]), ""));
    assert_eq!(measure_after(&mut run, 60, "collisions"), 0.0);
}

#[test]
fn one_that_swings_over_its_target_arrives_only_once() {
    let keys = "behaviour = [{ kind = 'seek', target = [500, 100] }]";
    let mut run = scene("", &drifters("cars", &standing_at(&[400.0, -600.0]), keys));
    assert_eq!(measure_after(&mut run, 480, "arrivals"), 1.0);
    assert_eq!(measure_after(&mut run, 480, "arrivals"), 2.0);
}

#[test]
fn density_is_the_count_in_a_zone_over_its_area() {
    let stage = "[[zone]]\narea = [[0, 0], [200, 200]]";
    let mut run = scene(stage, &drifters("people", &standing_at(&[20.0, 80.0, 140.0, 260.0]), ""));
    assert_near(measure(&mut run, "density"), 3.0 / 4.0, 1e-6);

    let mut in_metres = scene("unit = 'm'\nsize = [5, 4]", "[[group]]\ncount = 30");
    assert_near(measure(&mut in_metres, "density"), 1.5, 1e-6);
}

#[test]
fn the_flow_of_a_file_is_its_speed_over_its_spacing() {
    let mut run = scene("[[zone]]\nname = 'gate'\nline = [[500, 0], [500, 200]]", &file_of(20));
    assert_eq!(run.measure("flow").unwrap(), None);
    assert_eq!(measure_after(&mut run, 720, "in_zone_gate"), 20.0);
    assert_near(measure(&mut run, "flow"), 2.0, 0.01);
    assert_near(measure(&mut run, "flow_across_gate"), 2.0, 0.01);
}

#[test]
fn a_line_counts_nobody_who_passes_beyond_its_end() {
    let mut run = scene("[[zone]]\nname = 'gate'\nline = [[500, 120], [500, 200]]", &file_of(3));
    assert_eq!(measure_after(&mut run, 240, "in_zone_gate"), 0.0);
}

#[test]
fn one_who_comes_back_over_a_line_is_taken_off_its_count() {
    let stage = "size = [600, 200]\nedges = 'bounce'\n[[zone]]\nname = 'gate'\nline = [[500, 0], [500, 200]]";
    let mut run = scene(stage, &file_of(1));
    assert_eq!(measure_after(&mut run, 30, "in_zone_gate"), 1.0);
    assert_eq!(measure_after(&mut run, 180, "in_zone_gate"), 0.0);
}

#[test]
fn lane_order_is_one_in_lanes_and_minus_one_head_on() {
    let lane_order = |count: usize, y_of_the_westbound| {
        let east = [100.0, 140.0].map(|x| (vec2(x, 100.0), vec2(50.0, 0.0)));
        let west = [180.0, 220.0].map(|x| (vec2(x, y_of_the_westbound), vec2(-50.0, 0.0)));
        let groups = [drifters("east", &east[..count], ""), drifters("west", &west[..count], "")];
        measure(&mut scene("", &groups.concat()), "lane_order")
    };
    assert_eq!(lane_order(2, 140.0), 1.0);
    assert_eq!(lane_order(1, 100.0), -1.0);
}

#[test]
fn a_door_lets_through_one_who_fits_it_and_nobody_else() {
    let gets_through = |door: f32, y: f32| {
        let stage = format!("[[wall]]\npoints = [[500, 0], [500, 200]]\ndoor = {door}");
        let mut run = scene(&stage, &drifters("one", &[(vec2(400.0, y), vec2(100.0, 0.0))], ""));
        positions_after(&mut run, 180)[0].x > 510.0
    };
    assert!(gets_through(22.0, 100.0));
    assert!(!gets_through(18.0, 100.0));
    assert!(!gets_through(22.0, 50.0));
    assert!(gets_through(1000.0, 50.0));
}

#[test]
fn those_who_walk_on_round_a_wrapping_world_are_not_stuck() {
    let walkers = group("walkers", "count = 5\nbehaviour = [{ kind = 'seek', target = [90000, 100] }]");
    let mut run = scene("size = [400, 200]\nedges = 'wrap'", &walkers);
    for _ in 0..20 {
        assert_eq!(measure_after(&mut run, 60, "stuck"), 0.0);
    }
}
