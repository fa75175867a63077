//! Vehicles that pass through what is solid, or cannot get round it.

use glam::{Vec2, vec2};

use crate::common::*;

#[test]
fn no_speed_takes_a_vehicle_through_a_wall_or_into_a_corner_s_crack() {
    let triangle = "[[wall]]\npoints = [[0, 0], [500, 0], [0, 300]]\nclosed = true";
    let is_inside = |point: &Vec2| point.x > 0.0 && point.y > 0.0 && point.x / 500.0 + point.y / 300.0 < 1.0;
    for (speed, seed) in [(600, 1), (20_000, 2), (100_000, 3)] {
        let stage = format!("seed = {seed}\n[target]\nposition = [900, 40]\n{triangle}");
        let keys = format!(
            "count = 20
            radius = 2
            solid = true
            spawn = [[20, 20], [100, 100]]
            max_speed = {speed}
            max_force = 1e7
            behaviour = [{{ kind = 'seek' }}, {{ kind = 'wander' }}, {{ kind = 'avoid_obstacles', weight = 0 }}]"
        );
        let visited = track(&mut scene(&stage, &group("a", &keys)), 200).concat();
        assert!(visited.iter().all(is_inside), "one got out at {speed} px/s");
        assert!(visited.iter().any(|point| point.x > 450.0), "nobody reached the sharp corner");
    }
}

#[test]
fn a_wall_beyond_a_wrapping_edge_stops_even_a_very_long_step() {
    let stage = "edges = 'wrap'\nrate = 10\n[[wall]]\npoints = [[420, 0], [420, 720]]";
    let keys = "max_speed = 9000\nvehicles = [{ position = [1270, 300], velocity = [9000, 0] }]";
    let mut run = scene(stage, &group("a", keys));
    assert_near(positions_after(&mut run, 2)[0].x, 410.0, 0.1);
}

#[test]
fn solid_bodies_in_a_rock_that_fills_the_world_do_not_jostle() {
    let stage = "edges = 'wrap'\n[[obstacle]]\nposition = [640, 360]\nradius = 2000";
    let keys = "solid = true\nvehicles = [{ position = [300, 300] }, { position = [305, 300] }]";
    let mut run = scene(stage, &group("a", keys));
    assert_eq!(positions_after(&mut run, 3), [vec2(300.0, 300.0), vec2(305.0, 300.0)]);
}

#[test]
fn a_vehicle_that_starts_inside_an_obstacle_is_moved_out() {
    let disc = "radius = 50";
    let square = "points = [[-50, -50], [50, -50], [50, 50], [-50, 50]]";
    let two_discs = "position = [-30, 0]\nradius = 60\n[[obstacle]]\nposition = [30, 0]\nradius = 60";
    for obstacle in [disc, square, two_discs] {
        let mut run = scene(&format!("[[obstacle]]\n{obstacle}"), &group("a", "vehicles = [{}]"));
        assert!(positions_after(&mut run, 2)[0].length() >= 59.9, "{obstacle}");
    }
}

#[test]
fn it_picks_a_side_of_the_rocks_once_never_touches_and_gets_past() {
    let car = "combine = 'priority'
        vehicles = [{ velocity = [100, 0] }]
        behaviour = [{ kind = 'avoid_obstacles' }, { kind = 'seek' }]";
    let dead_ahead = vec![vec2(200.0, 0.0)];
    let too_narrow_a_gap = vec![vec2(200.0, -27.0), vec2(200.0, 27.0)];
    for rocks in [dead_ahead, too_narrow_a_gap] {
        let mut stage = "[target]\nposition = [500, 0]\n".to_owned();
        for rock in &rocks {
            stage.push_str(&format!("[[obstacle]]\nposition = {rock}\nradius = 20\n"));
        }
        let track = track(&mut scene(&stage, &group("car", car)), 360).concat();

        for rock in &rocks {
            assert!(track.iter().all(|point| point.distance(*rock) > 30.1), "it touched");
        }
        let swerving = track.iter().filter(|point| point.x < 200.0 && point.y.abs() > 0.01);
        let sides: Vec<f32> = swerving.map(|point| point.y.signum()).collect();
        assert!(sides.iter().all(|&side| side == sides[0]), "it dithered");
        assert!(track.iter().any(|point| point.x > 450.0), "it did not get past");
    }
}

fn in_a_cup(kind: &str) -> steerlab::Simulation {
    let stage = "[target]
        position = [800, 300]
        [[wall]]
        points = [[300, 200], [450, 200], [450, 400], [300, 400]]
        [[field]]
        kind = 'terrain'";
    let keys = format!(
        "combine = 'priority'
        vehicles = [{{ position = [350, 300] }}]
        behaviour = [{{ kind = '{kind}' }}]"
    );
    scene(stage, &group("unit", &keys))
}

#[test]
fn a_cup_traps_steering_but_not_a_terrain_field() {
    let mut trapped = in_a_cup("seek");
    assert!(track(&mut trapped, 600).concat().iter().all(|point| point.x <= 440.1));
    assert_eq!(measure(&mut trapped, "stuck"), 1.0);

    let mut led = in_a_cup("follow_flow");
    led.step(900).unwrap();
    assert!(measure(&mut led, "distance") < 50.0);
    assert_eq!(measure(&mut led, "stuck"), 0.0);
}

#[test]
fn a_hider_goes_round_the_end_of_a_wall_and_stands_its_distance_behind_it() {
    let stage = "[target]\nposition = [100, 300]\n[[wall]]\npoints = [[400, 100], [400, 500]]";
    for position in [[360, 60], [380, 300], [150, 480]] {
        let keys = format!("vehicles = [{{ position = {position:?} }}]\nbehaviour = [{{ kind = 'hide' }}]");
        let mut run = scene(stage, &group("a", &keys));
        assert_near(positions_after(&mut run, 900)[0].x, 430.0, 0.5);
        assert_eq!(measure(&mut run, "hidden"), 1.0);
    }
}

#[test]
fn a_hider_in_line_between_the_hunter_and_a_rock_goes_round_it() {
    let stage = "[target]\nposition = [0, 0]\n[[obstacle]]\nposition = [200, 0]\nradius = 50";
    let keys = "vehicles = [{ position = [100, 0] }]\nbehaviour = [{ kind = 'hide' }]";
    let end = positions_after(&mut scene(stage, &group("a", keys)), 600)[0];
    assert!(end.distance(vec2(280.0, 0.0)) < 0.5, "{end}");
}

#[test]
fn a_hider_in_a_room_takes_a_far_rock_and_not_the_other_side_of_the_near_wall() {
    let stage = "[target]
        position = [100, 200]
        [[wall]]
        points = [[0, 0], [800, 0], [800, 400], [0, 400]]
        closed = true
        [[obstacle]]
        position = [500, 200]";
    let keys = "vehicles = [{ position = [200, 20] }]\nbehaviour = [{ kind = 'hide' }]";
    let end = positions_after(&mut scene(stage, &group("a", keys)), 900)[0];
    assert!(end.distance(vec2(570.0, 200.0)) < 0.5, "{end}");
}

#[test]
fn context_steering_stops_on_a_target_that_the_textbook_rule_orbits() {
    let distance_with = |textbook: bool| {
        let keys = format!(
            "max_speed = 200
            max_force = 300
            response_time = 0.02
            vehicles = [{{ position = [0, -80], velocity = [170, 0] }}]
            behaviour = [{{ kind = 'context', target = [0, 0], textbook = {textbook} }}]"
        );
        positions_after(&mut scene("", &group("a", &keys)), 1200)[0].length()
    };
    assert!(distance_with(false) < 0.1);
    assert!(distance_with(true) > 10.0);
}
