//! A world in metres is a world in pixels at 50 px to the metre, with a mass of 1 as 80 kg.

use glam::Vec2;
use steerlab::Simulation;

use crate::common::*;

const PIXELS_A_METRE: f32 = 50.0;

/// Every length that the scene gives is scaled, and all else is left at its default.
fn three_and_a_rock(unit: &str, scale: f32, behaviour: &str) -> Simulation {
    let at = |x: f32, y: f32| Vec2::new(x, y) * scale;
    let starts = [at(300.0, 300.0), at(330.0, 315.0), at(310.0, 345.0)];
    let vehicles = starts.map(|position| start(position, at(60.0, position.y / scale - 310.0))).join(", ");
    let text = format!(
        "[world]\nunit = '{unit}'\n[target]\nposition = {}\nmotion = 'still'
        [[obstacle]]\nposition = {}
        [[group]]\nvehicles = [{vehicles}]\nbehaviour = [{{ kind = '{behaviour}' }}]",
        at(420.0, 240.0),
        at(440.0, 360.0)
    );
    Simulation::from_toml(&text).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn each_behaviour_at_its_defaults_goes_the_same_way_in_metres_as_in_pixels() {
    let behaviours = "seek flee pursue evade arrive wander separation cohesion alignment avoid_obstacles \
        avoid_collisions contain cruise thrust hide follow_wall context queue navigate orca social_force";
    let mut complaints = Vec::new();
    for behaviour in behaviours.split_whitespace() {
        let in_pixels = positions_after(&mut three_and_a_rock("px", 1.0, behaviour), 60);
        let in_metres = positions_after(&mut three_and_a_rock("m", 1.0 / PIXELS_A_METRE, behaviour), 60);
        let gaps = in_pixels.iter().zip(in_metres).map(|(px, m)| px.distance(m * PIXELS_A_METRE));
        let widest = gaps.fold(0.0, f32::max);
        if widest > 0.5 {
            complaints.push(format!("{behaviour} is {widest} px off"));
        }
    }
    assert!(complaints.is_empty(), "{complaints:#?}");
}

#[test]
fn the_social_force_in_metres_has_helbings_numbers() {
    // Bodies of 0.2 m with a gap of B = 0.08 m push with A / e = 2000 / 2.71828 = 735.76 N.
    let people = "[[group]]\nvehicles = [{ position = [5, 5] }, { position = [5.48, 5] }]
        max_force = 1e5\nbehaviour = [{ kind = 'social_force' }]";
    let mut run = scene("unit = 'm'\nrate = 100", people);
    let first = run.vehicles()[0].id;
    assert_near(run.forces(first).unwrap()[0].force[0], -735.76, 0.05);

    // On 80 kg, for 0.01 s.
    run.step(1).unwrap();
    assert_near(velocities(&run)[0].x, -0.09197, 1e-4);
}

#[test]
fn a_number_out_of_range_is_refused_in_metres() {
    let metres = "[world]\nunit = 'm'\n[[group]]\nname = 'people'\n";
    let in_a_file = Simulation::from_toml(&format!("{metres}radius = -1")).err().unwrap();
    let when_set = Simulation::from_toml(metres).unwrap().set("people.radius", "-1").unwrap_err();
    for error in [in_a_file, when_set] {
        assert!(error.to_string().ends_with("use 0.1 to 100000 m"), "{error}");
    }
}
