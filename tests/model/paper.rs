//! Results that can be worked out on paper, with top speed V, greatest acceleration a and response time τ.

use glam::vec2;

use crate::common::*;

/// Steers at once and without limit, at a fine step.
const IDEAL: &str = "max_force = 1e9\nresponse_time = 0.001";

#[test]
fn seek_overshoots_by_v_squared_over_2a_less_half_a_step() {
    let car = "max_speed = 240\nmax_force = 360\nvehicles = [{ velocity = [240, 0] }]\nbehaviour = [{ kind = 'seek' }]";
    let mut run = scene("[target]\nposition = [399.99, 0]", &group("car", car));
    run.step(240).unwrap();
    assert_near(measure(&mut run, "overshoot"), 80.0 - 2.0, 0.1);
}

#[test]
fn arrive_inside_its_radius_is_a_damped_spring() {
    // ζ = ½ √(R / Vτ), and Vτ is 100.
    for (radius, percent) in [(100, 16.30), (200, 4.32), (400, 0.0)] {
        let car = format!(
            "response_time = 1\nvehicles = [{{}}]\nbehaviour = [{{ kind = 'arrive', slowing_radius = {radius} }}]"
        );
        let mut run = scene("rate = 1000\n[target]\nposition = [100, 0]", &group("car", &car));
        run.step(15_000).unwrap();
        assert_near(measure(&mut run, "overshoot"), percent, 0.05);
    }
}

#[test]
fn the_offset_of_a_damped_spring_swings_from_short_to_past_and_back() {
    // With ζ = ½ and ω = 1, a half swing takes 2π / √3 s, and each is 16.3% of the last.
    let car = "response_time = 1\nvehicles = [{}]\nbehaviour = [{ kind = 'arrive', slowing_radius = 100 }]";
    let mut run = scene("rate = 1000\n[target]\nposition = [60, 80]", &group("car", car));
    for (steps, offset) in [(1, 100.0), (3627, -16.30), (3628, 2.66)] {
        run.step(steps).unwrap();
        assert_near(measure(&mut run, "offset"), offset, 0.05);
    }
}

#[test]
fn a_sideways_force_turns_on_a_radius_of_v_squared_over_a() {
    let car =
        "max_force = 50\nvehicles = [{ velocity = [100, 0] }]\nbehaviour = [{ kind = 'thrust', angle = 90 }]";
    let mut run = scene("", &group("car", car));
    let diameter = track(&mut run, 800).iter().map(|positions| positions[0].length()).fold(0.0, f32::max);
    assert_near(diameter / 2.0, 200.0, 0.1);
    assert_near(measure(&mut run, "turning_radius"), 200.0, 0.1);
}

fn time_to_catch(behaviour: &str) -> f32 {
    let hunter =
        format!("{IDEAL}\nmax_speed = 20\nreach = 0.01\nvehicles = [{{}}]\nbehaviour = [{{ {behaviour} }}]");
    let mut run = scene(
        "rate = 1000\n[target]\nposition = [100, 0]\nmotion = 'line'\nvelocity = [0, 10]",
        &group("hunter", &hunter),
    );
    run.step(8000).unwrap();
    measure(&mut run, "arrival")
}

#[test]
fn pure_pursuit_of_a_crossing_quarry_takes_d_v_over_the_difference_of_squares() {
    assert_near(time_to_catch("kind = 'seek'"), 6.667, 0.01);
}

#[test]
fn aiming_at_the_intercept_takes_d_over_the_root_of_that_difference() {
    assert_near(
        time_to_catch("kind = 'pursue', prediction = 'intercept', max_prediction = 100"),
        5.774,
        0.01,
    );
}

#[test]
fn each_of_four_bugs_travels_one_side() {
    let corners = "[{}, { position = [100, 0] }, { position = [100, 100] }, { position = [0, 100] }]";
    let bugs = format!(
        "{IDEAL}\nmax_speed = 10\nreach = 1\nvehicles = {corners}\nbehaviour = [{{ kind = 'seek', target = 'next' }}]"
    );
    let mut run = scene("rate = 1000", &group("bugs", &bugs));
    run.step(10_000).unwrap();
    assert_near(measure(&mut run, "arrival"), 9.9, 0.01);
}

#[test]
fn a_slower_pursuer_of_a_circling_quarry_settles_on_an_inner_circle() {
    let hunter = format!("{IDEAL}\nmax_speed = 80\nvehicles = [{{}}]\nbehaviour = [{{ kind = 'seek' }}]");
    let mut run = scene(
        "rate = 1000\n[target]\nposition = [0, 0]\nmotion = 'circle'\nradius = 100\nspeed = 100",
        &group("hunter", &hunter),
    );
    run.step(30_000).unwrap();
    assert_near(positions(&run)[0].length(), 80.0, 0.1);
    assert_near(measure(&mut run, "distance"), 60.0, 0.2);
}

#[test]
fn the_three_ways_of_combining_give_the_hand_worked_forces() {
    // Shares of (120, 0) and (0, 160), or with the second at full weight, (0, 200).
    for (combine, second, force) in [
        ("sum", 0.8, vec2(120.0, 160.0)),
        ("sum", 1.0, vec2(120.0, 200.0).normalize() * 200.0),
        ("priority", 0.8, vec2(120.0, 80.0)),
        ("normalised", 0.25, vec2(12.0, 5.0) / 13.0 * 200.0),
    ] {
        let chain = format!(
            "[{{ kind = 'thrust', weight = 0.6 }}, {{ kind = 'thrust', angle = 90, weight = {second} }}]"
        );
        let car = format!("mass = 2\ncombine = '{combine}'\nvehicles = [{{}}]\nbehaviour = {chain}");
        let mut run = scene("rate = 10", &group("car", &car));
        run.step(1).unwrap();
        // From rest, the force is mass × velocity × step rate.
        let found = 2.0 * velocities(&run)[0] * 10.0;
        assert_near(found.distance(force), 0.0, 0.01);
    }
}

#[test]
fn measures_of_a_ring_of_four_are_the_hand_worked_ones() {
    let ring = "vehicles = [
        { position = [30, 0], velocity = [0, 10] }, { position = [0, 30], velocity = [-20, 0] },
        { position = [-30, 0], velocity = [0, -30] }, { position = [0, -30], velocity = [40, 0] }]\nradius = 25";
    let mut run =
        scene("[target]\nposition = [0, 0]\n[[path]]\npoints = [[-99, 0], [99, 0]]", &group("ring", ring));
    let side = 30.0 * 2f32.sqrt();
    let expected = [
        ("speed", 25.0),
        ("order", 0.0),
        ("rotation", 1.0),
        ("distance", 30.0),
        ("nearest", side),
        ("overlaps", 4.0),
        ("overlap_depth", (50.0 - side) / 25.0),
        ("off_path", 15.0),
        ("outside", 2.0),
    ];
    for (name, value) in expected {
        assert_near(measure(&mut run, name), value, 1e-3);
    }
}
