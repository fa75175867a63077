//! Tracks that other programs gave for the same scenes: the examples of Daniel Shiffman's The Nature of
//! Code (second edition, on p5.js 1.11.3), Yuka 0.7.8, and RVO2 (through pyrvo 0.4.3). Each is checked
//! at whole seconds.

use glam::Vec2;
use steerlab::Simulation;

use crate::common::*;

#[track_caller]
fn assert_follows(target: &str, car: &str, expected: [[f32; 2]; 5]) {
    let mut run = scene(&format!("[target]\n{target}"), &group("car", car));
    for position in expected {
        let found = positions_after(&mut run, 60)[0];
        assert_near(found.distance(position.into()), 0.0, 0.1);
    }
}

#[test]
fn seek_follows_the_nature_of_code() {
    let car = "vehicles = [{ position = [100, 600], velocity = [0, -120] }]
        mass = 1\nmax_speed = 480\nmax_force = 720\nresponse_time = 0.016666667
        behaviour = [{ kind = 'seek' }]";
    let track = [[405.68, 423.57], [843.03, 225.77], [1029.27, 141.54], [757.02, 264.67], [974.60, 166.26]];
    assert_follows("position = [900, 200]\nmotion = 'still'", car, track);
}

#[test]
fn arrive_follows_the_nature_of_code() {
    let car = "vehicles = [{ position = [100, 600], velocity = [0, -120] }]
        mass = 1\nmax_speed = 240\nmax_force = 360\nresponse_time = 0.016666667
        behaviour = [{ kind = 'arrive', slowing_radius = 100 }]";
    let track = [[251.53, 485.11], [464.09, 373.68], [662.06, 269.89], [697.03, 251.56], [699.74, 250.13]];
    assert_follows("position = [700, 250]\nmotion = 'still'", car, track);
}

#[test]
fn seek_follows_yuka() {
    let car = "vehicles = [{ position = [100, 600], velocity = [0, -150] }]
        mass = 1\nmax_speed = 200\nmax_force = 120\nresponse_time = 1
        behaviour = [{ kind = 'seek' }]";
    let track = [[154.49, 477.26], [294.17, 404.36], [470.82, 359.40], [661.52, 329.05], [857.68, 307.45]];
    assert_follows("position = [1000, 300]\nmotion = 'still'", car, track);
}

#[test]
fn flee_follows_yuka() {
    let car = "vehicles = [{ position = [200, 340], velocity = [140, 0] }]
        mass = 0.5\nmax_speed = 180\nmax_force = 150\nresponse_time = 0.5
        behaviour = [{ kind = 'flee', panic_radius = 250 }]";
    let track = [[340.00, 340.00], [360.31, 327.09], [251.87, 298.14], [143.31, 269.18], [34.76, 240.21]];
    assert_follows("position = [600, 380]\nmotion = 'still'", car, track);
}

#[test]
fn arrive_follows_yuka() {
    let car = "vehicles = [{ position = [100, 600], velocity = [100, 80] }]
        mass = 0.25\nmax_speed = 200\nmax_force = 150\nresponse_time = 0.25
        behaviour = [{ kind = 'arrive', slowing_radius = 300 }]";
    let track = [[258.54, 547.66], [434.09, 453.03], [609.84, 357.59], [762.51, 274.67], [839.93, 232.62]];
    assert_follows("position = [900, 200]\nmotion = 'still'", car, track);
}

#[test]
fn pursue_follows_yuka() {
    let car = "vehicles = [{ position = [100, 650], velocity = [0, -40] }]
        mass = 0.5\nmax_speed = 160\nmax_force = 200\nresponse_time = 0.5
        behaviour = [{ kind = 'pursue', max_prediction = 10 }]";
    let track = [[174.73, 578.24], [300.81, 492.68], [438.06, 412.60], [581.13, 341.53], [729.40, 281.90]];
    assert_follows("position = [500, 100]\nmotion = 'line'\nvelocity = [90, 15]", car, track);
}

/// Each is a position, a velocity and a goal. Like RVO2's agents, they can take any velocity at once.
fn planners(starts: &[[[f32; 2]; 3]]) -> Simulation {
    let mut groups = String::new();
    for (index, [position, velocity, goal]) in starts.iter().enumerate() {
        let keys = format!(
            "vehicles = [{}]\nmax_force = 1e6\nresponse_time = 0.001
            behaviour = [{{ kind = 'seek', target = {goal:?} }}, {{ kind = 'orca', horizon = 1.5, range = 300 }}]",
            start(Vec2::from(*position), Vec2::from(*velocity))
        );
        groups += &group(&format!("planner {index}"), &keys);
    }
    scene("", &groups)
}

#[track_caller]
fn assert_all_at(run: &mut Simulation, steps: u64, expected: &[[f32; 2]]) {
    for (found, &position) in positions_after(run, steps).iter().zip(expected) {
        assert_near(found.distance(position.into()), 0.0, 0.1);
    }
}

#[test]
fn orca_follows_rvo2_for_two_who_meet_nearly_head_on() {
    let mut run = planners(&[
        [[540.0, 360.0], [100.0, 0.0], [1500.0, 360.0]],
        [[740.0, 365.0], [-100.0, 0.0], [-200.0, 365.0]],
    ]);
    assert_all_at(&mut run, 60, &[[639.40, 352.52], [640.60, 372.48]]);
    assert_all_at(&mut run, 60, &[[739.40, 353.31], [540.60, 371.67]]);
}

#[test]
fn orca_follows_rvo2_for_five_who_cross() {
    let mut run = planners(&[
        [[845.0, 323.0], [-89.0, 16.0], [-234.0, 458.0]],
        [[714.0, 507.0], [-40.0, -80.0], [223.0, -414.0]],
        [[497.0, 419.0], [83.0, -34.0], [1458.0, 41.0]],
        [[477.0, 306.0], [85.0, 28.0], [1578.0, 677.0]],
        [[717.0, 173.0], [-34.0, 83.0], [279.0, 1136.0]],
    ]);
    let in_the_thick_of_it =
        [[657.31, 335.40], [614.85, 345.70], [683.70, 349.27], [636.08, 316.10], [635.12, 355.00]];
    assert_all_at(&mut run, 120, &in_the_thick_of_it);
    let well_past = [[360.11, 376.28], [477.33, 79.08], [962.43, 238.31], [915.79, 420.79], [510.66, 627.97]];
    assert_all_at(&mut run, 180, &well_past);
}
