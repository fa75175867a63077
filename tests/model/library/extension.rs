//! A behaviour from another crate, as this one is.

use steerlab::{Explain, Senses, Steer, Vec2, Vehicle, params, register};

use crate::common::*;

params! {
    /// Push harder at every step, and harder still in company.
    struct Ramp {
        /// By how much.
        gain: f32 = 1.0, slider 0.0..=9.0, valid 0.0..=9.0;
    }
}

impl Steer for Ramp {
    type State = Vec<f32>;

    fn steer(&self, _: &Vehicle, senses: &mut Senses<Vec<f32>>, why: &mut impl Explain) -> Vec2 {
        senses.state.push(self.gain);
        let company = senses.neighbours(50.0).count() as f32;
        why.vector("force", Vec2::new(senses.state.iter().sum(), company))
    }
}

params! {
    /// It has a key that every link has.
    struct Heavy {
        /// How heavy.
        weight: f32 = 1.0;
    }
}

impl Steer for Heavy {
    type State = ();

    fn steer(&self, _: &Vehicle, _: &mut Senses, _: &mut impl Explain) -> Vec2 {
        Vec2::ZERO
    }
}

#[test]
fn a_registered_behaviour_has_keys_a_state_and_senses_and_reading_its_force_changes_nothing() {
    register::<Ramp>("ramp").unwrap();
    let vehicles = "vehicles = [{}, { position = [40, 0] }, { position = [400, 0] }]";
    let mut run =
        scene("", &group("cars", &format!("{vehicles}\nbehaviour = [{{ kind = 'ramp', gain = 2 }}]")));
    run.step(2).unwrap();
    run.set("cars.ramp.gain", "5").unwrap();
    for _ in 0..2 {
        let forces =
            run.vehicles().into_iter().map(|car| run.forces(car.id).unwrap()[0].force).collect::<Vec<_>>();
        assert_eq!(forces, [[9.0, 1.0], [9.0, 1.0], [9.0, 0.0]]);
    }
    assert!(run.set("cars.ramp.gain", "10").unwrap_err().to_string().contains("use 0 to 9"));
}

#[test]
fn a_kind_or_a_key_that_is_taken_is_refused() {
    assert_eq!(register::<Ramp>("ramp"), Ok(()));
    for (outcome, words) in [
        (register::<Ramp>("seek"), "built-in"),
        (register::<Ramp>("my.ramp"), "small letters"),
        (register::<Heavy>("heavy"), "`weight`"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(words));
    }
}

params! {
    /// Give its own id and its neighbour's, divided by a whole number.
    struct Tell {
        /// What to divide by.
        divisor: usize = 1;
    }
}

impl Steer for Tell {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, _: &mut impl Explain) -> Vec2 {
        let other = senses.neighbours(50.0).next().map_or(0, |other| other.id);
        Vec2::new(me.id as f32, (other as usize / self.divisor) as f32)
    }
}

#[test]
fn a_behaviour_and_a_script_know_vehicles_by_the_ids_that_the_program_has() {
    register::<Tell>("tell").unwrap();
    let script = "{ kind = 'script', source = 'fn steer(me, world) { vec(me.id, me.nearest().id) }' }";
    let mut run =
        scene("", &group("cars", &format!("count = 0\nbehaviour = [{{ kind = 'tell' }}, {script}]")));
    let [first, _, last] =
        [0.0, 200.0, 210.0].map(|x| run.add_vehicle("cars", [x, 0.0], [0.0, 0.0]).unwrap());
    run.remove_vehicle(first).unwrap();
    let forces: Vec<_> = run.forces(last).unwrap().iter().map(|link| link.force).collect();
    assert_eq!(forces, [[2.0, 1.0]; 2]);
}

#[test]
fn a_panic_in_a_behaviour_is_an_error_that_names_it_and_the_run_can_go_on() {
    register::<Tell>("tell").unwrap();
    let mut run = scene("", &group("cars", "vehicles = [{}]\nbehaviour = [{ kind = 'tell', divisor = 0 }]"));
    assert_eq!(
        run.step(1).unwrap_err().to_string(),
        "tell, a registered behaviour, panicked: attempt to divide by zero"
    );
    run.set("cars.tell.divisor", "1").unwrap();
    assert_eq!(run.step(1), Ok(()));
}
