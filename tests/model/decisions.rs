//! States and transitions.

use steerlab::{Simulation, VehicleId};

use crate::common::{assert_near, group, measure, positions, scene};

/// One that coasts along +x at a pixel a step, with the states a, b and c.
fn coaster(stage: &str, keys: &str) -> Simulation {
    let states = "state = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]";
    scene(stage, &group("it", &format!("vehicles = [{{ velocity = [60, 0] }}]\n{states}\n{keys}")))
}

fn state(run: &Simulation, id: u32) -> String {
    run.state_of(VehicleId(id)).unwrap().unwrap().to_owned()
}

/// The steps taken when each change of state shows, with the new state.
fn changes(run: &mut Simulation, steps: usize) -> Vec<(usize, String)> {
    let mut changes = Vec::new();
    for step in 1..=steps {
        let before = state(run, 0);
        run.step(1).unwrap();
        if state(run, 0) != before {
            changes.push((step, state(run, 0)));
        }
    }
    changes
}

#[test]
fn near_and_far_change_the_state_in_the_step_that_begins_over_the_line() {
    let transitions = "transition = [
        { from = 'a', to = 'b', when = 'near', target = [100, 0], distance = 30.5 },
        { from = 'b', to = 'c', when = 'far', target = [100, 0], distance = 50.5 },
    ]";
    assert_eq!(changes(&mut coaster("", transitions), 200), [(71, "b".into()), (152, "c".into())]);
}

#[test]
fn a_time_counts_from_the_last_change_and_the_first_transition_that_holds_wins() {
    let transitions = "transition = [
        { from = 'a', to = 'b', when = 'after', seconds = 0.5 },
        { from = 'a', to = 'c', when = 'after', seconds = 0.5 },
        { to = 'a', when = 'after', seconds = 1 },
    ]";
    let expected = [(30, "b".into()), (90, "a".into()), (120, "b".into())];
    assert_eq!(changes(&mut coaster("", transitions), 170), expected);
}

#[test]
fn a_zone_that_is_crossed_within_one_step_still_counts_as_entered() {
    let zone = "[[zone]]\narea = [[40.2, -5], [40.4, 5]]";
    let transitions = "transition = [{ from = 'a', to = 'b', when = 'in_zone' }, { from = 'b', to = 'c', when = 'out_of_zone' }]";
    assert_eq!(changes(&mut coaster(zone, transitions), 100), [(42, "b".into()), (43, "c".into())]);
}

#[test]
fn a_link_acts_only_in_its_states_and_its_smoothed_force_does_not_linger() {
    let keys = "behaviour = [{ kind = 'thrust', angle = 90, states = ['b'], smoothing = 0.5 }]
        transition = [{ from = 'a', to = 'b', when = 'after', seconds = 1 }, { from = 'b', to = 'c', when = 'after', seconds = 0.1 }]";
    let mut run = coaster("", keys);
    let mut pushed = Vec::new();
    for step in 0..100 {
        let velocity = run.vehicles()[0].velocity;
        let is_listed = !run.forces(VehicleId(0)).unwrap().is_empty();
        run.step(1).unwrap();
        assert_eq!(is_listed, velocity != run.vehicles()[0].velocity);
        pushed.extend(is_listed.then_some(step));
    }
    assert_eq!(pushed, [60, 61, 62, 63, 64, 65]);
}

#[test]
fn a_state_s_pace_is_the_share_of_its_top_speed_that_it_goes_at() {
    let mut run = coaster("", "behaviour = [{ kind = 'seek', target = [9000, 0] }]");
    run.set("it.state.a.pace", "0.25").unwrap();
    run.step(120).unwrap();
    assert_near(measure(&mut run, "speed"), 25.0, 0.01);
}

#[test]
fn a_catch_changes_both_states_and_one_that_cannot_catch_passes_through() {
    let hunter = "catches = 'prey'\nvehicles = [{ velocity = [60, 0] }]
        state = [{ name = 'hungry' }, { name = 'full', can_catch = false }]
        transition = [{ to = 'full', when = 'catch' }]";
    let prey = "vehicles = [{ position = [50, 0] }, { position = [100, 0] }]\nspawn = [[0, 500], [9, 509]]
        state = [{ name = 'bold' }, { name = 'wary' }]
        transition = [{ to = 'wary', when = 'caught' }]";
    let mut run = scene("", &format!("{}{}", group("hunter", hunter), group("prey", prey)));
    run.step(200).unwrap();
    assert_eq!([0, 1, 2].map(|id| state(&run, id)), ["full", "wary", "bold"]);
    assert_eq!(measure(&mut run, "catches"), 1.0);
    assert_eq!(measure(&mut run, "in_state_wary"), 1.0);
}

#[test]
fn a_catch_is_not_lost_to_an_earlier_transition_that_holds_in_the_same_step() {
    // One of these times ends in the very step of the catch.
    for steps in 20..40 {
        let machine = |when: &str| {
            let seconds = steps as f32 / 60.0;
            format!(
                "state = [{{ name = 'a' }}, {{ name = 'b' }}, {{ name = 'c' }}]
                transition = [{{ from = 'a', to = 'b', when = 'after', seconds = {seconds} }}, {{ to = 'c', when = '{when}' }}]"
            )
        };
        let hunter = format!("catches = 'prey'\nvehicles = [{{ velocity = [60, 0] }}]\n{}", machine("catch"));
        let prey = format!(
            "vehicles = [{{ position = [50, 0] }}]\nspawn = [[0, 500], [9, 509]]\n{}",
            machine("caught")
        );
        let mut run = scene("", &format!("{}{}", group("hunter", &hunter), group("prey", &prey)));
        run.step(50).unwrap();
        assert_eq!([0, 1].map(|id| state(&run, id)), ["c", "c"], "{steps}");
    }
}

#[test]
fn a_script_reads_its_neighbours_states_so_an_infection_runs_down_a_row_a_vehicle_a_step() {
    let source = r#"fn steer(me, world) {
        for other in me.neighbours(35) { if other.state == "ill" && me.state == "well" { me.set_state("ill"); } }
        if me.state == "ill" && me.state_time > 0.99 { me.state = "immune"; }
        vec(0, 0)
    }"#;
    let keys = format!(
        "vehicles = [{{ state = 'ill' }}, {{ position = [30, 0] }}, {{ position = [60, 0] }}, {{ position = [200, 0] }}]
        state = [{{ name = 'well' }}, {{ name = 'ill' }}, {{ name = 'immune' }}]
        behaviour = [{{ kind = 'script', source = '''{source}''' }}]"
    );
    let mut run = scene("", &group("people", &keys));
    assert_eq!(run.warnings(), [""; 0]);
    for ill in [2.0, 3.0, 3.0] {
        run.step(1).unwrap();
        assert_eq!(measure(&mut run, "in_state_ill"), ill);
    }
    run.step(70).unwrap();
    assert_eq!([0, 1, 2, 3].map(|id| state(&run, id)), ["immune", "immune", "immune", "well"]);
}

#[test]
fn renaming_a_state_or_a_zone_changes_nothing_in_the_run() {
    let mut plain = Simulation::load("guard").unwrap();
    let mut renamed = Simulation::load("guard").unwrap();
    for (address, name) in
        [("guard.state.chase.name", "hunt"), ("guard.state.patrol.name", "chase"), ("zone.post.name", "hut")]
    {
        renamed.set(address, name).unwrap();
    }
    plain.step(1500).unwrap();
    renamed.step(1500).unwrap();
    assert!(measure(&mut plain, "state_changes") > 3.0);
    assert_eq!(positions(&plain), positions(&renamed));
}

#[test]
fn a_slip_in_a_state_machine_is_refused_with_its_cause() {
    let two = "state = [{ name = 'patrol' }, { name = 'chase' }]";
    for (keys, cause) in [
        (format!("{two}\ntransition = [{{ to = 'chse', when = 'near' }}]"), "did you mean `chase`"),
        (format!("{two}\ntransition = [{{ to = 'chase' }}]"), "needs a `when`"),
        (format!("{two}\ntransition = [{{ when = 'near' }}]"), "the state that it leads to"),
        (format!("{two}\ntransition = [{{ to = 'chase', when = 'after' }}]"), "`seconds`"),
        (format!("{two}\ntransition = [{{ to = 'chase', when = 'in_zone' }}]"), "no zone yet"),
        ("behaviour = [{ kind = 'seek', states = ['chase'] }]".to_owned(), "has no states"),
        ("state = [{ name = 'a b' }, { name = 'A-B' }]".to_owned(), "used twice"),
    ] {
        let error = Simulation::from_toml(&group("it", &keys)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
