//! Sweeping a slider, with nothing but the window.

use egui::{Event, Key};

use super::driver::Sandbox;
use crate::app::action::{Action, SweepAction, SweepSetting};
use crate::app::headless::Headless;
use crate::app::state::sweep::OpenSweep;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;

/// After a second, a force of 100 has given it a speed of 100 / mass.
const CART: &str = "[view]
sliders = ['cart.mass', 'cart.max_force']
[[group]]
name = 'cart'
max_force = 100
vehicles = [{ position = [100, 300] }]
behaviour = [{ kind = 'thrust' }]
[[experiment]]
vary = 'cart.mass'
values = [1, 2, 4]
measure = 'speed'
seconds = 1
seeds = 2
";

impl Headless {
    fn sweep(&self) -> &OpenSweep {
        self.state().sweep.as_ref().expect("a sweep is open")
    }

    fn sweep_this(&mut self, address: &str) {
        self.send(Event::PointerMoved(self.place_of(address)));
        self.click(&format!("{address}:sweep"));
    }

    fn finish_sweep(&mut self) {
        while self.sweep().is_running() {
            self.wait(1);
        }
        self.wait(1);
    }

    fn swept_means(&self) -> Vec<f32> {
        self.sweep().graph().curves[0].points.iter().map(|point| point.mean().unwrap().y.round()).collect()
    }
}

fn swept_cart(sandbox: &Sandbox) -> Headless {
    let mut window = sandbox.open(sandbox.write("cart.toml", CART));
    window.sweep_this("cart.mass");
    window.finish_sweep();
    window
}

#[test]
fn sweep_this_plots_the_scenes_experiment_and_leaves_the_scene_alone() {
    let sandbox = Sandbox::new();
    let window = swept_cart(&sandbox);
    assert_eq!(window.swept_means(), [100.0, 50.0, 25.0]);
    assert_eq!(*window.state().scene().as_ref(), sandbox.scene("cart.toml"));
}

#[test]
fn a_slider_with_no_experiment_is_swept_from_end_to_end() {
    let sandbox = Sandbox::new();
    let mut window = swept_cart(&sandbox);
    window.sweep_this("cart.max_force");
    window.finish_sweep();
    let slider = window.state().scene().spec_at("cart.max_force").unwrap().slider.unwrap();
    let planned = &window.sweep().graph().planned;
    assert_eq!([planned[0], planned[planned.len() - 1]], [*slider.start() as f32, *slider.end() as f32]);
}

#[test]
fn a_click_on_a_point_opens_that_run_and_undo_takes_it_back() {
    let sandbox = Sandbox::new();
    let mut window = swept_cart(&sandbox);
    window.click("sweep run 4");
    assert_eq!(window.world().scene.groups[0].mass, 4.0);
    assert_eq!(window.swept_means(), [100.0, 50.0, 25.0]);
    window.ctrl(Key::Z);
    assert_eq!(window.state().scene().groups[0].mass, 1.0);
}

#[test]
fn a_run_opens_as_it_was_swept_even_if_the_scene_has_since_been_changed() {
    let sandbox = Sandbox::new();
    let mut window = swept_cart(&sandbox);
    window.set(Part::Group(0), "max_force", Value::Number(300.0));
    window.click("sweep run 2");
    let cart = &window.world().scene.groups[0];
    assert_eq!([cart.mass, cart.max_force], [2.0, 100.0]);
    window.kill();
    assert_eq!(sandbox.recover("cart").state().scene().groups[0].max_force, 300.0);
}

#[test]
fn running_again_sweeps_the_scene_as_it_now_is() {
    let sandbox = Sandbox::new();
    let mut window = swept_cart(&sandbox);
    window.set(Part::Group(0), "max_force", Value::Number(40.0));
    window.click("sweep Run again");
    window.finish_sweep();
    assert_eq!(window.swept_means(), [40.0, 20.0, 10.0]);
}

#[test]
fn a_cancelled_sweep_runs_no_more_and_escape_closes_it() {
    let mut window = Headless::open("flocking");
    window.act(Action::Sweep(SweepAction::Begin(None)));
    window.act(Action::Sweep(SweepAction::Again(SweepSetting::Seconds(3600.0))));
    window.click("sweep Cancel");
    let done = window.sweep().results().done;
    window.wait(30);
    assert!(!window.sweep().is_running());
    assert_eq!(window.sweep().results().done, done);
    window.press(Key::Escape);
    assert!(window.state().sweep.is_none());
}

#[test]
fn a_sweep_outlives_the_removal_of_what_it_varies() {
    let mut window = Headless::open("arrive");
    window.sweep_this("car.arrive.slowing_radius");
    window.finish_sweep();
    window.act(Action::Change(Change::Remove(Part::Link(0, 0))));
    window.click("sweep Run again");
    assert!(window.notice().contains("arrive"), "{}", window.notice());
    window.click("sweep run 0");
    assert_eq!(window.world().scene.groups[0].chain[0].name(), "arrive");
}

#[test]
fn a_pages_sweep_is_hidden_until_its_question_is_answered() {
    let sandbox = Sandbox::new();
    sandbox.write("cart.toml", CART);
    let lesson = "[[page]]\nscene = 'cart.toml'\nsweep = 'cart.mass'\nquestion = 'Which?'
        answer = 'The light one.'\nask = 'choice'\nchoices = ['Light', 'Heavy']\ncorrect = 1";
    let mut window = sandbox.open(sandbox.write("lesson.toml", lesson));
    window.finish_sweep();
    assert!(window.spot("sweep run 0").is_none());
    window.press(Key::PageDown);
    window.wait(2);
    assert!(window.spot("sweep run 0").is_some());
}

#[test]
fn a_count_is_swept_near_its_value_and_not_up_to_a_hundred_thousand() {
    let mut window = Headless::open("evacuation");
    window.sweep_this("people.count");
    let planned = &window.sweep().graph().planned;
    assert!(planned.iter().all(|count| (10.0..1000.0).contains(count)), "{planned:?}");
}

#[test]
fn a_groups_slider_is_swept_for_what_it_does_to_that_group() {
    let mut window = Headless::open("starlings");
    window.sweep_this("measurers.cohesion.radius");
    assert_eq!(window.sweep().graph().y_label, "Measurers: Flocks");
}

#[test]
fn a_plot_is_stale_once_anything_but_its_own_slider_has_changed() {
    let sandbox = Sandbox::new();
    let mut window = swept_cart(&sandbox);
    window.click("sweep run 5");
    window.set(Part::Group(0), "mass", Value::Number(3.0));
    window.wait(2);
    assert!(!window.sweep().is_stale());
    window.set(Part::Group(0), "max_force", Value::Number(40.0));
    window.wait(2);
    assert!(window.sweep().is_stale());
}
