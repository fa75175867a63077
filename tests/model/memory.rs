//! What a link keeps for each vehicle: when its state is forgotten, and whose random numbers it gets.

use steerlab::Simulation;

/// One vehicle that starts, and starts again, at (100, 100), heading right at its top speed of 100.
fn car_scene(keys: &str, links: &str) -> String {
    format!(
        "[world]\nedges = 'open'\n[[group]]\nname = 'car'\nmax_speed = 100\nmax_force = 1000
        spawn = [[100, 100], [100, 100]]\nheading = 0\n{keys}\nbehaviour = [{links}]"
    )
}

fn one_car(keys: &str, links: &str) -> Simulation {
    Simulation::from_toml(&car_scene(keys, links)).unwrap()
}

#[cfg(feature = "script")]
mod scripts {
    use super::*;

    const AT_REST: &str = "vehicles = [{ position = [0, 0] }]";
    /// At its nth call it adds n px/s to the velocity.
    const COUNTER: &str =
        r#"fn steer(me, world) { let n = me.recall("n", 0) + 1; me.remember("n", n); vec(0, 60 * n) }"#;

    fn scripted(keys: &str, source: &str) -> Simulation {
        one_car(keys, &format!("{{ kind = 'script', source = '{source}' }}"))
    }

    #[track_caller]
    fn assert_falls_at(run: &Simulation, expected: f32) {
        let speed = run.vehicles()[0].velocity[1];
        assert!((speed - expected).abs() < 1e-3, "{speed} is not {expected}");
    }

    #[test]
    fn a_new_text_starts_with_an_empty_memory() {
        let mut run = scripted(AT_REST, COUNTER);
        run.step(3).unwrap();
        run.set("car.script.source", &format!("{COUNTER} // edited")).unwrap();
        run.step(1).unwrap();
        assert_falls_at(&run, 1.0 + 2.0 + 3.0 + 1.0);
    }

    #[test]
    fn the_same_text_and_a_new_weight_leave_the_memory_alone() {
        let mut run = scripted(AT_REST, COUNTER);
        run.step(3).unwrap();
        run.set("car.script.source", COUNTER).unwrap();
        run.set("car.script.weight", "0.5").unwrap();
        run.step(1).unwrap();
        assert_falls_at(&run, 1.0 + 2.0 + 3.0 + 4.0 / 2.0);
    }

    #[test]
    fn the_names_of_an_old_text_take_up_no_slots() {
        let six = "fn steer(me, world) { for i in 0..6 { me.remember(`old ${i}`, i); } vec(0, 0) }";
        let mut run = scripted(AT_REST, six);
        run.step(1).unwrap();
        run.set("car.script.source", COUNTER).unwrap();
        run.step(1).unwrap();
        assert_falls_at(&run, 1.0);
    }

    #[test]
    fn a_script_forgets_a_vehicle_that_starts_again() {
        // The second step takes it to x = 103.3, so the third finds it in the exit.
        let mut run = scripted("exit = [[103, 0], [200, 200]]", COUNTER);
        run.step(3).unwrap();
        assert_eq!(run.vehicles()[0].position, [100.0, 100.0]);
        run.step(1).unwrap();
        assert_falls_at(&run, 1.0);
    }
}

#[test]
fn a_vehicle_that_starts_again_chooses_its_side_of_a_rock_afresh() {
    // Heading right from y = 100, it passes above a rock whose middle is lower, and the other way round.
    let rock = "obstacle = [{ position = [170, 110], radius = 30 }]";
    let mut run =
        Simulation::from_toml(&format!("{rock}\n{}", car_scene("", "{ kind = 'avoid_obstacles' }"))).unwrap();
    run.step(2).unwrap();
    assert!(run.vehicles()[0].velocity[1] < 0.0);

    run.set("obstacle.0.position", "[170, 90]").unwrap();
    run.set("car.exit", "[[0, 0], [1000, 1000]]").unwrap();
    run.step(1).unwrap();
    run.set("car.exit", "[[900, 900], [1000, 1000]]").unwrap();
    run.step(2).unwrap();
    assert!(run.vehicles()[0].velocity[1] > 0.0);
}

#[test]
fn two_links_of_one_name_have_random_numbers_of_their_own() {
    let position_after = |links: &str| {
        let mut run = one_car("", links);
        run.step(120).unwrap();
        run.vehicles()[0].position
    };
    let alone = position_after("{ kind = 'wander' }");
    let first = position_after("{ kind = 'wander' }, { kind = 'wander', weight = 0 }");
    let second = position_after("{ kind = 'wander', weight = 0 }, { kind = 'wander' }");
    let second_with_first_muted = position_after("{ kind = 'wander', muted = true }, { kind = 'wander' }");
    assert_eq!(first, alone);
    assert_ne!(second, first);
    assert_eq!(second_with_first_muted, second);
}
