//! What a script can sense and set beyond its force, and the groups and fields that go with scripts.

use glam::{Vec2, vec2};
use steerlab::{Simulation, VehicleId};

use super::bench::{assert_all_give, scripted, whole_script};
use crate::common::*;

fn script_link(source: &str) -> String {
    format!("{{ kind = 'script', source = '''{}''' }}", whole_script(source))
}

#[test]
fn neighbours_are_read_picked_and_added_up_as_on_paper() {
    assert_all_give(&[
        ("let o = me.nearest(2, \"food\")[1]; o.position + o.heading * o.radius", [30.0, 43.0]),
        (
            "vec(if me.nearest(\"all\").group == \"food\" && me.group == \"car\" { 1 } else { 0 }, 0)",
            [1.0, 0.0],
        ),
        ("vec(me.nearest(9, \"food\").len, me.nearest(9, 50, \"food\").len)", [3.0, 2.0]),
        ("vec(me.count(500, \"all\"), me.count(500, 120, \"food\"))", [3.0, 2.0]),
        ("me.sum(\"offset\", 60, \"food\")", [30.0, 20.0]),
        ("me.sum(\"away\", 60, \"food\") * 1000", [-12.0, 34.0]),
        ("me.mean(\"velocity\", 60, \"food\")", [0.0, 5.0]),
        (
            "vec(me.mean(\"distance\", 60, \"food\"), me.nearest(2, \"food\").mean(\"distance\"))",
            [35.0, 35.0],
        ),
        ("me.mean(\"offset\", 5) + me.mean(\"position\", 5)", [0.0, 0.0]),
    ]);
}

#[test]
fn the_nearest_k_are_those_that_trying_everyone_finds() {
    let check = "let all = me.neighbours(9000); all.sort(|o| o.distance);
        me.note(\"same\", me.nearest(7).map(|o| o.id) == all.extract(0, 7).map(|o| o.id)); vec(0, 0)";
    for edges in ["wrap", "open", "bounce"] {
        for spawn in ["", "spawn = [[0, 0], [30, 30]]"] {
            let boids = group("boids", &format!("count = 60\n{spawn}\nbehaviour = [{}]", script_link(check)));
            let mut run = scene(&format!("edges = '{edges}'"), &boids);
            run.step(3).unwrap();
            assert_eq!(measure(&mut run, "same"), 1.0, "{edges} {spawn}");
        }
    }
}

#[test]
fn a_script_weighs_a_link_before_or_after_it_and_that_keeps_its_own_force() {
    let script =
        script_link("if me.id == 1 { me.set_weight(\"thrust\", me.weight(\"thrust\") / 2); } vec(0, 0)");
    let thrust = "{ kind = 'thrust', weight = 0.5 }";
    for chain in [format!("{script}, {thrust}"), format!("{thrust}, {script}")] {
        let mut run =
            scene("", &group("cars", &format!("vehicles = [{{}}, {{}}, {{}}]\nbehaviour = [{chain}]")));
        let forces = run.forces(VehicleId(1)).unwrap();
        assert_eq!(forces.iter().find(|link| link.name == "thrust").unwrap().applied, [50.0, 0.0]);
        run.step(6).unwrap();
        for (velocity, expected) in velocities(&run).into_iter().zip([10.0, 5.0, 10.0]) {
            assert_near(velocity.x, expected, 1e-4);
        }
    }
}

#[test]
fn a_noted_number_is_a_measure_and_hides_none() {
    let notes = "me.note(\"Half id\", me.id / 2); me.note(\"speed\", 7); if me.id == 2 { me.note(\"last\", vec(3, 4)); } vec(0, 0)";
    let mut run = scene("", &group("cars", &format!("count = 3\nbehaviour = [{}]", script_link(notes))));
    assert_eq!(run.measure("half_id"), Ok(None));
    run.step(1).unwrap();
    assert_eq!(["half id", "noted_speed", "last"].map(|name| measure(&mut run, name)), [0.5, 7.0, 5.0]);
    assert_near(measure(&mut run, "speed"), 100.0, 1e-3);
    assert!(run.measure("half_di").unwrap_err().to_string().contains("did you mean `half_id`"));
}

#[test]
fn gaussian_chance_has_its_mean_and_deviation_and_noise_is_smooth_and_varied() {
    let notes = "let g = gaussian(5, 2); me.note(\"g\", g); me.note(\"within\", abs(g - 5) < 2);
        let n = noise(me.id); me.note(\"n\", n); me.note(\"spread\", abs(n - 0.5));
        me.note(\"smooth\", n >= 0 && n <= 1 && abs(noise(me.id + 0.01) - n) < 0.03); vec(0, 0)";
    let mut run = scene("", &group("dots", &format!("count = 4000\nbehaviour = [{}]", script_link(notes))));
    run.step(1).unwrap();
    assert_near(measure(&mut run, "g"), 5.0, 0.1);
    assert_near(measure(&mut run, "within"), 0.683, 0.025);
    assert_near(measure(&mut run, "n"), 0.5, 0.03);
    assert!(measure(&mut run, "spread") > 0.1);
    assert_eq!(measure(&mut run, "smooth"), 1.0);
}

fn in_scripted_field(source: &str) -> Result<Simulation, steerlab::Error> {
    let reader = script_link("world.flow_at(vec(50, 10))");
    let field = format!("[[field]]\nkind = 'script'\ncell = 100\nsource = '''{source}'''");
    Simulation::from_toml(&format!("{field}\n{}", group("leaf", &format!("behaviour = [{reader}]"))))
}

#[test]
fn a_field_is_its_script_at_the_middle_of_each_cell_at_the_present_time() {
    let mut run =
        in_scripted_field("fn flow(position, time) { vec(position.y * 3 / 50, 4 * time) }").unwrap();
    assert_eq!(run.forces(VehicleId(0)).unwrap()[0].force, [1.0, 0.0]);
    run.step(60).unwrap();
    assert!(Vec2::from(run.forces(VehicleId(0)).unwrap()[0].force).distance(vec2(0.6, 0.8)) < 1e-5);
}

#[test]
fn a_fields_error_names_its_line_whenever_it_comes() {
    let at_once = in_scripted_field("fn flow(position, time) {\nposition.z }").err().unwrap();
    assert!(at_once.to_string().contains("line 2: a vector has no `z`"), "{at_once}");
    let mut run = in_scripted_field("fn flow(p, time) {\nif time > 0.5 { loop {} } p }").unwrap();
    assert!(run.step(60).unwrap_err().to_string().starts_with("field, line 2: still running"));
}

#[test]
fn speed_and_size_vary_across_a_group_and_stay_with_their_vehicles() {
    let keys = "count = 300\nspeed_spread = 0.5\nradius_spread = 0.2\nbehaviour = [{ kind = 'thrust' }]";
    let mut run = scene("", &group("fish", keys));
    let before = run.vehicles();
    let speeds: Vec<f32> = velocities(&run).into_iter().map(Vec2::length).collect();
    assert_near(speeds.iter().copied().fold(f32::MAX, f32::min), 51.0, 1.0);
    assert_near(speeds.iter().copied().fold(0.0, f32::max), 149.0, 1.0);
    assert!(before.iter().all(|fish| (8.0..=12.0).contains(&fish.radius)));
    assert!(before.iter().any(|fish| fish.radius > 11.9));

    run.remove_vehicle(VehicleId(3)).unwrap();
    run.add_vehicle("fish", [0.0, 0.0], [0.0, 0.0]).unwrap();
    run.step(60).unwrap();
    for old in &before[4..] {
        let now = run.vehicle(old.id).unwrap();
        assert_eq!(now.radius, old.radius);
        assert_near(Vec2::from(now.velocity).length(), Vec2::from(old.velocity).length(), 0.01);
    }
}

#[test]
fn bodies_of_their_own_sizes_touch_at_the_sum_of_their_radii() {
    let keys = "solid = true\nvehicles = [{ radius = 30 }, { position = [20, 0], radius = 5 }, { position = [0, 41] }]";
    let mut run = scene("", &group("balls", keys));
    assert_eq!(measure(&mut run, "overlaps"), 1.0);
    let at = positions_after(&mut run, 1);
    assert_near(at[0].distance(at[1]), 35.0, 0.01);
}

#[test]
fn each_vehicle_arrives_at_its_own_goal() {
    let keys = "count = 20\ngoals = [[100, 100], [200, 300]]\nvehicles = [{ goal = [500, 40] }]";
    let mut run =
        scene("", &group("cars", &format!("{keys}\nbehaviour = [{{ kind = 'arrive', target = 'goal' }}]")));
    let ends = positions_after(&mut run, 2400);
    assert!(ends[0].distance(vec2(500.0, 40.0)) < 0.1);
    assert!(ends[1..].iter().all(|end| (99.0..201.0).contains(&end.x) && (99.0..301.0).contains(&end.y)));
    assert!(least_gap(&ends) > 0.5);
    assert!(measure(&mut run, "distance") < 0.1);
}

#[test]
fn a_script_with_a_slip_that_was_once_ignored_still_opens_and_runs_until_it_is_reached() {
    let mut run = scripted(&whole_script("if world.step == 5 { me.velocity.limit(3); } vec(0, 0)")).unwrap();
    run.step(5).unwrap();
    assert!(run.step(1).is_err());
}
