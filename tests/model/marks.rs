//! `off_mark` takes a behaviour's own word for where its mark is. Here the vehicles are left to settle,
//! and where they end up is held against geometry on paper.

use glam::{Vec2, vec2};

use crate::common::*;

/// In pixels.
const TOLERANCE: f32 = 0.5;

/// Where each follower settles, seen from a leader that flies down the screen: x is ahead of the leader,
/// and y to its right.
fn stations(count: usize, link: &str) -> Vec<Vec2> {
    let leader = group("leader", "vehicles = [{ velocity = [0, 30] }]");
    let keys = format!(
        "count = {count}
        radius = 2
        spawn = [[-100, -200], [100, -100]]
        behaviour = [{{ target = 'leader', {link} }}]"
    );
    let mut run = scene("", &[leader, group("followers", &keys)].concat());
    run.step(1200).unwrap();
    assert_near(measure(&mut run, "off_mark"), 0.0, TOLERANCE);

    // With y down, the right hand of one who flies down points to −x.
    let all = positions(&run);
    let offsets = all[1..].iter().map(|follower| *follower - all[0]);
    offsets.map(|offset| vec2(offset.y, -offset.x)).collect()
}

#[track_caller]
fn assert_at(found: &[Vec2], expected: &[[f32; 2]]) {
    assert_eq!(found.len(), expected.len());
    for (found, &expected) in found.iter().zip(expected) {
        assert!(found.distance(expected.into()) <= TOLERANCE, "{found} is not at {expected:?}");
    }
}

#[test]
fn a_line_flies_abreast_of_its_leader() {
    let line = stations(4, "kind = 'formation', shape = 'line', spacing = 40");
    assert_at(&line, &[[0.0, 40.0], [0.0, -40.0], [0.0, 80.0], [0.0, -80.0]]);
}

#[test]
fn a_v_trails_back_along_the_sides_of_a_3_4_5_triangle() {
    let v = stations(4, "kind = 'formation', shape = 'v', spacing = 50");
    assert_at(&v, &[[-40.0, 30.0], [-40.0, -30.0], [-80.0, 60.0], [-80.0, -60.0]]);
}

#[test]
fn a_small_ring_stands_one_spacing_out_all_round() {
    let ring = stations(4, "kind = 'formation', shape = 'ring', spacing = 50");
    assert_at(&ring, &[[50.0, 0.0], [0.0, 50.0], [-50.0, 0.0], [0.0, -50.0]]);
}

#[test]
fn a_large_ring_grows_to_keep_its_spacing_round_the_rim() {
    // A rim of 12 × 50 has a radius of 95.49, and a chord of 30° on that is 49.43.
    let ring = stations(12, "kind = 'formation', shape = 'ring', spacing = 50");
    for pair in ring.windows(2) {
        assert_near(pair[0].length(), 95.49, TOLERANCE);
        assert_near(pair[0].distance(pair[1]), 49.43, TOLERANCE);
    }
}

#[test]
fn a_follower_keeps_its_distance_straight_behind() {
    assert_at(&stations(1, "kind = 'follow_leader', distance = 70"), &[[-70.0, 0.0]]);
}

/// Where one vehicle is after ten seconds. It must agree that it is on its mark.
fn settled(stage: &str, link: &str) -> Vec2 {
    let keys = format!("vehicles = [{{ position = [200, 100] }}]\nbehaviour = [{{ {link} }}]");
    let mut run = scene(stage, &group("a", &keys));
    run.step(600).unwrap();
    assert_near(measure(&mut run, "off_mark"), 0.0, TOLERANCE);
    positions(&run)[0]
}

#[test]
fn a_guard_stands_its_fraction_of_the_way_from_one_to_the_other() {
    let guard = settled("", "kind = 'interpose', target = [0, 40], other = [400, 240], fraction = 0.25");
    assert_at(&[guard], &[[100.0, 90.0]]);
}

#[test]
fn a_hider_stands_its_distance_behind_the_rock_in_line_with_the_hunter() {
    // The rock is 100 from the hunter, and the spot 20 + 30 beyond its centre.
    let stage = "[target]\nposition = [0, 0]\n[[obstacle]]\nposition = [80, 60]\nradius = 20";
    assert_at(&[settled(stage, "kind = 'hide', distance = 30")], &[[120.0, 90.0]]);
}

#[test]
fn a_wall_follower_runs_its_distance_from_the_wall_on_the_chosen_hand() {
    let stage = "[[wall]]\npoints = [[-2000, 200], [2000, 200]]";
    let right_handed = settled(stage, "kind = 'follow_wall', distance = 45, hand = 'right'");
    let left_handed = settled(stage, "kind = 'follow_wall', distance = 45, hand = 'left'");
    assert_near(right_handed.y, 155.0, TOLERANCE);
    assert_near(left_handed.y, 155.0, TOLERANCE);
    assert!(right_handed.x > 800.0 && left_handed.x < -400.0, "{right_handed}, {left_handed}");
}

#[test]
fn off_mark_is_the_distance_from_the_mark() {
    let keys = "vehicles = [{ position = [130, 40] }]
        behaviour = [{ kind = 'interpose', target = [0, 0], other = [200, 0] }]";
    assert_near(measure(&mut scene("", &group("guard", keys)), "off_mark"), 50.0, 1e-3);
}
