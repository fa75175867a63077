//! Terrain fields that lead where no body can go.

use glam::{Vec2, vec2};
use steerlab::Simulation;

use crate::common::*;

const GOAL: Vec2 = vec2(900.0, 150.0);
const FOLLOWER: &str = "vehicles = [{ position = [300, 150] }]\nbehaviour = [{ kind = 'follow_flow' }]";

/// A wall down x = 610, in pieces that each run between two heights.
fn divided(pieces: &[[f32; 2]], field: &str, groups: &str) -> Simulation {
    let mut stage =
        format!("edges = 'bounce'\n[target]\nposition = {GOAL}\n[[field]]\nkind = 'terrain'\n{field}\n");
    for [top, bottom] in pieces {
        stage.push_str(&format!("[[wall]]\npoints = [[610, {top}], [610, {bottom}]]\n"));
    }
    scene(&stage, groups)
}

/// The height at which each vehicle passes the wall within half a minute, if it does.
fn crossings(run: &mut Simulation) -> Vec<Option<f32>> {
    let track = track(run, 1800);
    let crossing = |id: usize| track.iter().find(|all| all[id].x > 610.0).map(|all| all[id].y);
    (0..track[0].len()).map(crossing).collect()
}

#[test]
fn a_field_leads_past_a_crack_that_the_textbook_one_leads_into() {
    let cracked = [[0.0, 135.0], [145.0, 550.0]];
    let follower = group("a", FOLLOWER);
    assert!(crossings(&mut divided(&cracked, "", &follower))[0].unwrap() > 550.0);
    assert_eq!(crossings(&mut divided(&cracked, "textbook = true", &follower)), [None]);
}

#[test]
fn a_vehicle_wedged_in_a_crack_that_it_all_but_fits_backs_out() {
    for shift in 0..10 {
        let middle = 150.0 + shift as f32 * 0.7;
        let keys = FOLLOWER.replace("[300, 150]", &format!("[608.5, {middle}]"));
        let mut run = divided(&[[0.0, middle - 9.9], [middle + 9.9, 550.0]], "", &group("a", &keys));
        assert!(crossings(&mut run)[0].unwrap() > 550.0);
    }
}

#[test]
fn a_field_does_not_lead_round_a_wall_by_a_cell_that_overhangs_the_world() {
    // The last row of cells runs from 700 to 750, in a world of 720.
    let keys = FOLLOWER.replace("[300, 150]", "[500, 690]");
    let mut run = divided(&[[100.0, 720.0]], "cell = 50", &group("a", &keys));
    run.set("target.position", "[700, 690]").unwrap();
    assert!(crossings(&mut run)[0].unwrap() < 100.0);
}

#[test]
fn a_door_of_1_4_bodies_is_found_at_any_cell_size() {
    for cell in [5, 15, 40, 77, 120, 400] {
        let mut run =
            divided(&[[0.0, 401.0], [429.0, 720.0]], &format!("cell = {cell}"), &group("a", FOLLOWER));
        assert!(crossings(&mut run)[0].is_some(), "at cells of {cell}");
    }
}

const NARROW_AND_WIDE: [[f32; 2]; 2] = [[0.0, 130.0], [170.0, 550.0]];

#[test]
fn each_size_of_body_takes_the_nearest_door_that_it_fits() {
    let groups = [group("small", FOLLOWER), group("large", &format!("radius = 25\n{FOLLOWER}"))].concat();
    let heights = crossings(&mut divided(&NARROW_AND_WIDE, "", &groups));
    assert!(heights[0].unwrap() < 170.0 && heights[1].unwrap() > 550.0, "{heights:?}");
}

#[test]
fn a_body_that_grows_is_led_another_way() {
    let mut run = divided(&NARROW_AND_WIDE, "", &group("a", FOLLOWER));
    run.step(10).unwrap();
    run.set("a.radius", "25").unwrap();
    assert!(crossings(&mut run)[0].unwrap() > 550.0);
}

#[test]
fn a_target_that_steps_over_a_wall_within_its_cell_is_followed() {
    // The cell runs from 560 to 640.
    let mut run = divided(&[[0.0, 400.0]], "cell = 80", &group("a", FOLLOWER));
    for (x, side) in [(605.0, -1.0), (615.0, 1.0)] {
        run.set("target.position", &format!("[{x}, 120]")).unwrap();
        let end = positions_after(&mut run, 1200)[0];
        assert!(end.distance(vec2(x, 120.0)) < 70.0 && (end.x - 610.0) * side > 0.0, "{end}");
    }
}

#[test]
fn looking_ahead_does_not_read_the_far_side_of_a_wall() {
    let keys = "vehicles = [{ position = [560, 150], velocity = [100, 0] }]
        behaviour = [{ kind = 'follow_flow', look_ahead = 1 }]";
    let mut run = divided(&[[0.0, 550.0]], "", &group("a", keys));
    run.step(1).unwrap();
    // Beyond the wall the way is straight on, which would leave the velocity as it was.
    assert!(velocities(&run)[0].x < 99.0);
}

#[test]
fn a_target_inside_an_obstacle_draws_a_vehicle_to_its_rim() {
    for shape in ["radius = 100", "points = [[-100, -100], [100, -100], [100, 100], [-100, 100]]"] {
        let rock = format!("[[obstacle]]\nposition = [900, 200]\n{shape}");
        let end = positions_after(&mut divided(&[], &rock, &group("a", FOLLOWER)), 1200)[0];
        // The rim is 50 above the target.
        assert!(end.distance(GOAL) < 110.0, "{end}");
    }
}
