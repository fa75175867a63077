//! Tracks that two other programs gave for the same scenes: the examples of Daniel Shiffman's The
//! Nature of Code (second edition, on p5.js 1.11.3), and Yuka 0.7.8. Each is checked at every
//! whole second.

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
