//! States, zones, sources, maps and searches, with nothing but the window.

use egui::Key;

use super::driver::{Sandbox, button_event};
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::state::target::TargetMode;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;

impl Headless {
    fn says(&mut self, words: &str) -> bool {
        self.texts_of_next_frame().iter().any(|text| text.contains(words))
    }

    fn click_stage(&mut self, point: [f32; 2]) {
        let place = self.on_stage(point);
        self.send(egui::Event::PointerMoved(place));
        self.send(button_event(place, true));
        self.send(button_event(place, false));
        self.wait_for_engine();
    }

    fn selected_id(&self) -> usize {
        self.state().frame.main.selected.as_ref().unwrap().lasting_id
    }
}

#[test]
fn a_state_machine_that_is_built_by_clicks_runs_and_opens_again_as_it_was_saved() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("a.toml", "[[group]]\nvehicles = [{ position = [300, 360] }]\nbehaviour = [{ kind = 'seek' }, { kind = 'flee' }]");
    let mut window = sandbox.open(&file);
    window.resize(1600.0, 1100.0);
    window.press(Key::Space);
    for name in ["Edit", "Add states", "Add a state", "Add a state", "flee in state", "seek in state 2"] {
        window.click(name);
    }
    window.click("Add a transition");
    window.click("Add a transition");
    window.ctrl(Key::S);
    let group = sandbox.scene("a.toml").groups.remove(0);
    assert_eq!(group, window.state().scene().groups[0]);
    assert_eq!(
        [&group.chain[0].settings.states, &group.chain[1].settings.states],
        [&["state"], &["state 2"]]
    );

    window.press(Key::Space);
    window.wait(300);
    assert!(window.world().groups[0].stats.state_changes >= 2);
    assert!(window.says("because it"));

    window.click("vehicles.transition.0.when");
    window.click("vehicles.transition.0.when=after");
    let transitions = &window.state().scene().groups[0].transitions;
    assert_eq!([transitions[0].seconds, transitions[1].distance], [2.0, 150.0]);

    window.click("remove vehicles.state.state 2");
    let group = &window.state().scene().groups[0];
    assert!(group.transitions.is_empty() && group.chain[1].settings.muted);
}

#[test]
fn erasing_a_zone_takes_only_the_transitions_that_go_by_it_and_undo_brings_them_back() {
    let mut window = Headless::open("guard");
    let before = window.state().scene().groups.clone();
    window.app.apply(Action::Change(Change::Remove(Part::Zone(0))));
    window.wait_for_engine();
    assert!(window.state().scene().zones.is_empty());
    assert_eq!(window.state().scene().groups[0].transitions, before[0].transitions[..2]);
    window.ctrl(Key::Z);
    window.wait_for_engine();
    assert_eq!(window.state().scene().groups, before);
}

#[test]
fn a_zone_that_is_drawn_shows_its_count_and_the_selection_stays_on_its_vehicle_as_others_go() {
    let sandbox = Sandbox::new();
    let starts = "[{ position = [200, 200] }, { position = [600, 500] }, { position = [900, 500] }]";
    let mut window = sandbox.open(sandbox.write("a.toml", &format!("[[group]]\nvehicles = {starts}")));
    window.click_stage([600.0, 500.0]);
    window.click("Edit");
    window.click("Zone");
    window.drag(&[[100.0, 100.0], [200.0, 250.0], [300.0, 300.0]]);
    window.wait(2);
    assert!(window.says("Zone 1 / 3"));

    window.set(Part::Zone(0), "removes", Value::Switch(true));
    window.wait(10);
    assert_eq!(window.world().vehicle_count(), 2);
    assert_eq!(window.selected_id(), 1);
    assert!(window.says("Zone 1 / 3"));
}

#[test]
fn a_click_adds_vehicles_there_and_rewinding_takes_them_away_and_brings_them_back() {
    let sandbox = Sandbox::new();
    let mut window = sandbox
        .open(sandbox.write("a.toml", "[[source]]\nper_click = 4\n[[group]]\ncount = 0\nmax_speed = 0"));
    window.wait(20);
    window.click_stage([400.0, 300.0]);
    window.wait(20);
    let end = window.world().step;
    let hash = window.world().hash();
    assert!(window.world().bodies().all(|body| body.position.distance([400.0, 300.0].into()) < 22.0));
    assert_eq!(window.world().vehicle_count(), 4);

    window.act(Action::Seek(5));
    window.wait_for_engine();
    assert_eq!(window.world().vehicle_count(), 0);
    window.act(Action::Seek(end));
    window.wait_for_engine();
    assert_eq!(window.world().hash(), hash);
}

#[test]
fn a_map_opens_as_a_scene_says_when_there_is_no_way_and_is_never_saved_over() {
    let sandbox = Sandbox::new();
    let map = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n";
    let mut window = sandbox.open("seek");
    window.choose_file("menu Open", &sandbox.write("yard.map", map));
    assert!(window.notice().contains("5 × 3 tiles"), "{}", window.notice());
    window.act(Action::SetTargetMode(TargetMode::Auto));
    window.set(Part::Target, "position", Value::List(vec![Value::Number(72.0), Value::Number(8.0)]));
    window.wait(60);
    assert!(window.says("no way"));

    window.ctrl(Key::S);
    assert!(window.state().file_dialog.is_some());
    assert_eq!(sandbox.read("yard.map"), map);
}

#[test]
fn the_neighbour_grid_counts_the_pairs_that_it_tests_among_all_pairs() {
    let mut window = Headless::open("flocking");
    assert!(!window.says("Pairs tested"));
    window.click("View");
    window.click("The neighbour grid");
    let texts = window.texts_of_next_frame();
    let line = texts.iter().find(|text| text.starts_with("Pairs tested")).unwrap();
    let numbers: Vec<usize> = line
        .split('/')
        .map(|part| part.replace(|letter: char| !letter.is_ascii_digit(), "").parse().unwrap())
        .collect();
    let bodies: Vec<_> = window.world().bodies().collect();
    assert_eq!(numbers[1], bodies.len() * (bodies.len() - 1));
    assert!(numbers[0] > 0 && numbers[0] < numbers[1] / 2, "{line}");
}
