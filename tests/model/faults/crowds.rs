//! Vehicles that get in each other's way.

use glam::{Vec2, vec2};

use crate::common::*;

/// Two bodies touch at this distance.
const TWO_RADII: f32 = 20.0;

fn gap_of_a_fused_pair_after_two_seconds(velocity: Vec2, view_angle: u32) -> f32 {
    let vehicle = start(Vec2::ZERO, velocity);
    let pair = format!(
        "vehicles = [{vehicle}, {vehicle}]
        behaviour = [{{ kind = 'separation', radius = 25, view_angle = {view_angle} }}]"
    );
    least_gap(&positions_after(&mut scene("", &group("pair", &pair)), 120))
}

#[test]
fn a_fused_pair_comes_apart_whichever_way_it_flies() {
    for velocity in [Vec2::ZERO, vec2(100.0, 0.0), vec2(0.0, 100.0), vec2(0.0, -100.0), vec2(60.0, 60.0)] {
        for view_angle in [360, 270] {
            let gap = gap_of_a_fused_pair_after_two_seconds(velocity, view_angle);
            assert!(gap >= TWO_RADII, "{velocity}, {view_angle}");
        }
    }
}

/// A vehicle that flies through the origin in this direction, to stop 200 px beyond it.
fn crossing_group(name: &str, direction: Vec2) -> String {
    let vehicle = start(direction * -200.0, direction * 100.0);
    let goal = direction * 200.0;
    let keys = format!(
        "combine = 'priority'
        vehicles = [{vehicle}]
        behaviour = [{{ kind = 'avoid_collisions' }}, {{ kind = 'arrive', slowing_radius = 50, target = {goal} }}]"
    );
    group(name, &keys)
}

#[test]
fn vehicles_on_a_collision_course_all_pass() {
    for count in [2, 4] {
        for first_angle in [0, 17, 45, 90, 133] {
            let mut directions = Vec::new();
            let mut groups = String::new();
            for index in 0..count {
                let degrees = first_angle + index * 360 / count;
                let direction = Vec2::from_angle((degrees as f32).to_radians());
                groups.push_str(&crossing_group(&format!("g{index}"), direction));
                directions.push(direction);
            }
            let mut run = scene("", &groups);
            let gap = least_gap_along(&track(&mut run, 480));
            assert!(gap >= TWO_RADII, "{count} at {first_angle}°: {gap}");
            for (end, direction) in positions(&run).into_iter().zip(directions) {
                assert!(end.dot(direction) > 180.0, "{count} at {first_angle}° did not pass");
            }
        }
    }
}

#[test]
fn two_abreast_do_not_block_a_door_and_nor_does_a_crowd_behind_them() {
    let stage = "[target]
        position = [30, 0]
        [[wall]]
        points = [[0, 15], [0, 900]]
        [[wall]]
        points = [[0, -15], [0, -900]]";
    for rows in [1, 10] {
        let mut starts = Vec::new();
        for row in 0..rows {
            let x = -60.0 - 30.0 * row as f32;
            starts.push(start(vec2(x, 20.0), Vec2::ZERO));
            starts.push(start(vec2(x, -20.0), Vec2::ZERO));
        }
        // Those who leave start again far away, and so are counted once.
        let keys = format!(
            "solid = true
            combine = 'priority'
            exit = [[15, -99], [99, 99]]
            spawn = [[9e4, 0], [9e4, 9e3]]
            vehicles = [{}]
            behaviour = [{{ kind = 'queue' }}, {{ kind = 'seek' }}]",
            starts.join(", ")
        );
        let mut run = scene(stage, &group("crowd", &keys));
        assert!(least_gap_along(&track(&mut run, 1800)) > 19.0);
        assert_eq!(measure(&mut run, "exits"), starts.len() as f32);
    }
}

fn assert_followers_keep_clear(chain: &str, new_goal: &str) {
    let leader = "max_speed = 60
        vehicles = [{ velocity = [60, 0] }]
        behaviour = [{ kind = 'arrive', slowing_radius = 30, target = [900, 0] }]";
    let followers =
        format!("count = 4\nspawn = [[-150, -60], [-80, 60]]\nheading = 0\nbehaviour = [{chain}]");
    let mut run = scene("", &[group("leader", leader), group("followers", &followers)].concat());
    run.step(300).unwrap();
    run.set("leader.arrive.target", new_goal).unwrap();

    let mut off_mark = measure(&mut run, "off_mark");
    for _ in 0..900 {
        let all = positions_after(&mut run, 1);
        assert!(
            all[1..].iter().all(|follower| follower.distance(all[0]) >= TWO_RADII),
            "{chain} to {new_goal}"
        );
        // A slot that jumped would change the distance to it by more than anyone can fly in a step.
        let now_off_mark = measure(&mut run, "off_mark");
        assert_near(now_off_mark, off_mark, 5.0);
        off_mark = now_off_mark;
    }
    assert!(off_mark < 25.0, "{chain} to {new_goal}: {off_mark} off");
}

#[test]
fn followers_keep_clear_of_a_leader_that_stops_or_reverses() {
    let train = "{ kind = 'follow_leader', target = 'leader' }, { kind = 'separation' }";
    let formation = "{ kind = 'formation', target = 'leader' }";
    for chain in [train, formation] {
        assert_followers_keep_clear(chain, "[330, 0]");
        assert_followers_keep_clear(chain, "[-900, 0]");
    }
}

#[test]
fn nearest_and_overlaps_among_groups_of_mixed_sizes_agree_with_a_look_at_every_pair() {
    let builds: [(usize, f32); 5] = [(150, 4.0), (0, 9.0), (1, 120.0), (60, 15.0), (40, 4.0)];
    let mut groups = String::new();
    let mut radii = Vec::new();
    for (number, (count, radius)) in builds.into_iter().enumerate() {
        groups += &group(&format!("g{number}"), &format!("count = {count}\nradius = {radius}"));
        radii.resize(radii.len() + count, radius);
    }
    for seed in 0..10 {
        let mut run = scene(&format!("seed = {seed}"), &groups);
        let positions = positions(&run);
        let mut nearest = vec![f32::MAX; radii.len()];
        let mut depths = Vec::new();
        for a in 0..radii.len() {
            for b in 0..a {
                let distance = positions[a].distance(positions[b]);
                nearest[a] = nearest[a].min(distance);
                nearest[b] = nearest[b].min(distance);
                depths.push((radii[a] + radii[b] - distance) / radii[a].min(radii[b]));
            }
        }
        assert_near(measure(&mut run, "nearest"), nearest.iter().sum::<f32>() / radii.len() as f32, 1e-3);
        assert_eq!(
            measure(&mut run, "overlaps"),
            depths.iter().filter(|&&depth| depth > 0.01).count() as f32
        );
        assert_near(measure(&mut run, "overlap_depth"), depths.into_iter().fold(0.0, f32::max), 1e-3);
    }
}
