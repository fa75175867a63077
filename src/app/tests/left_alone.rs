//! When the target hops and when a run starts over, and that neither costs the user anything.

use egui::{Event, Key};
use glam::{Vec2, vec2};

use super::driver::Sandbox;
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::state::target::TargetMode;
use crate::files::document::{Content, Document};
use crate::history::run::Run;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::view::LeftAlone;
use crate::sim::edit::Edit;

const SEEK_S_TARGET: Vec2 = vec2(680.0, 380.0);

impl Headless {
    /// In long frames, which are quicker to draw.
    fn leave_alone(&mut self, seconds: usize) {
        self.frame_time = 0.1;
        self.wait(seconds * 10);
        self.frame_time = 1.0 / 60.0;
    }

    fn target(&self) -> Vec2 {
        self.world().target.body.position
    }

    fn saved_run(&mut self, sandbox: &Sandbox) -> Run {
        let path = sandbox.path("run.steerlab");
        self.choose_file("Save a recording…", &path);
        Run::new(Document::open(&path).unwrap().playable(1).unwrap())
    }
}

fn hops(run: &Run) -> Vec<(u64, Vec2)> {
    let mut hops = Vec::new();
    for entry in run.log.entries() {
        if let Edit::Hop(to) = entry.edit {
            hops.push((entry.step, to));
        }
    }
    hops
}

fn run_of(name: &str, frame_time: f64, seconds: f64) -> Run {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(name);
    window.frame_time = frame_time;
    while window.world().time < seconds {
        window.wait(1);
    }
    window.saved_run(&sandbox)
}

#[test]
fn hops_are_the_same_at_any_frame_rate_and_replay_exactly() {
    let mut run = run_of("seek", 0.1, 15.0);
    assert_eq!(hops(&run)[..2], hops(&run_of("seek", 1.0 / 37.0, 15.0))[..2]);
    run.play_to(run.log.end).unwrap();
    assert_eq!(run.diverged, None);
}

#[test]
fn seek_s_target_hops_to_one_side_once_it_has_overshot_and_turned() {
    let mut run = run_of("seek", 0.1, 30.0);
    assert!(hops(&run).len() >= 5);
    for (step, to) in hops(&run) {
        run.play_to(step - 1).unwrap();
        let approach = run.world.groups[0].stats.approach.unwrap();
        // It goes 220² / (2 × 220) = 110 px past, which is measured along a line up to 60° off its course.
        assert!(approach.turned_back && approach.overshoot > 55.0, "{approach:?}");
        let car = run.world.body(0).unwrap();
        let degrees = car.velocity.angle_between(to - car.position).to_degrees().abs();
        assert!((29.0..151.0).contains(&degrees), "{degrees}° at step {step}");
    }
}

#[test]
fn arrive_s_target_hops_only_once_it_has_come_to_rest() {
    let mut run = run_of("arrive", 0.1, 20.0);
    assert!(hops(&run).len() >= 3);
    for (step, _) in hops(&run) {
        run.play_to(step - 1).unwrap();
        assert!(run.world.body(0).unwrap().position.distance(run.world.target.body.position) < 2.0);
    }
}

#[test]
fn a_hop_lands_clear_of_a_rock_even_if_nobody_ever_arrives() {
    let sandbox = Sandbox::new();
    let text = "format = 1
        view = { left_alone = 'hop', left_alone_after = 1 }
        obstacle = [{ position = [640, 360], radius = 250 }]
        [[group]]
        max_force = 0
        behaviour = [{ kind = 'seek' }]";
    let mut window = sandbox.open(sandbox.write("rock.toml", text));
    window.leave_alone(20);
    let hops = hops(&window.saved_run(&sandbox));
    assert!(hops.len() >= 19);
    assert!(hops.iter().all(|(_, to)| to.distance(vec2(640.0, 360.0)) >= 290.0));
}

#[test]
fn a_hop_is_not_the_mouse_and_is_no_work_to_save_or_undo() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("seek");
    window.leave_alone(9);
    assert_ne!(window.target(), SEEK_S_TARGET);
    assert_eq!(window.state().target.mode(), TargetMode::Auto);
    assert!(!window.world().target.held && !window.state().frame.can_undo);
    window.kill();
    assert!(sandbox.offered().is_empty());
}

#[test]
fn nothing_hops_while_pinned_edited_or_led() {
    for key in ["p", "e"] {
        let mut window = Headless::open("seek");
        window.write(key);
        window.leave_alone(10);
        assert_eq!(window.target(), SEEK_S_TARGET, "after {key}");
    }
    let mut window = Headless::open("seek");
    window.hover(300.0, 300.0);
    window.hover(400.0, 300.0);
    window.leave_alone(10);
    assert!(window.target().distance(vec2(400.0, 300.0)) < 1.0);
}

#[test]
fn a_dragged_target_stays_for_the_whole_wait() {
    let mut window = Headless::open("seek");
    window.write(" ");
    window.drag(&[SEEK_S_TARGET.into(), [600.0, 380.0], [400.0, 380.0]]);
    window.send(Event::PointerGone);
    window.write(" ");
    window.leave_alone(7);
    assert!(window.target().distance(vec2(400.0, 380.0)) < 1.0);
    window.leave_alone(2);
    assert!(window.target().distance(vec2(400.0, 380.0)) > 1.0);
}

#[test]
fn starting_over_waits_for_idle_hands_and_keeps_the_sliders_the_past_and_undo() {
    let mut window = Headless::open("stopping");
    window.set(Part::Group(0), "mass", Value::Number(2.0));
    window.leave_alone(5);
    let (earlier_step, earlier_hash) = (window.world().step, window.world().hash());
    window.write("t");
    window.leave_alone(2);
    assert_eq!(window.world().began, 0.0);
    window.leave_alone(2);
    let world = window.world();
    // It has been cruising from x = 100 at 240 px/s.
    let cruised = 100.0 + 240.0 * (world.time - world.began) as f32;
    assert!(world.began > 8.0 && (world.body(0).unwrap().position.x - cruised).abs() < 0.1);
    assert_eq!(world.scene.groups[0].mass, 2.0);
    assert!(window.state().frame.main.trail.iter().all(|footprint| footprint.time >= world.began));

    window.act(Action::Seek(earlier_step));
    assert_eq!(window.world().hash(), earlier_hash);
    window.ctrl(Key::Z);
    assert_eq!(window.world().scene.groups[0].mass, 1.0);
}

#[test]
fn both_runs_of_a_comparison_hop_and_start_over_together() {
    for name in ["seek", "stopping"] {
        let mut window = Headless::open(name);
        window.write("c");
        window.leave_alone(9);
        let other = &window.state().frame.other.as_ref().unwrap().snapshot.world;
        assert!(other.began > 0.0 || other.target.shift != Vec2::ZERO);
        assert_eq!(other.hash(), window.world().hash());
    }
}

#[test]
fn arrival_counts_from_the_fresh_start() {
    let mut run = run_of("intercept", 0.1, 11.0);
    run.play_to(660).unwrap();
    assert!(run.world.began > 5.0);
    // 420 / √(120² − 72²)
    assert!((run.world.groups[0].stats.arrival.unwrap() - 4.38).abs() < 0.1);
}

#[test]
fn a_page_runs_on_unless_it_says_otherwise() {
    let text =
        "format = 1\n[[page]]\nscene = 'seek'\n[[page]]\nscene = 'seek'\nview = { left_alone = 'hop' }";
    let sandbox = Sandbox::new();
    let Content::Lesson(lesson) = Document::open(&sandbox.write("lesson.toml", text)).unwrap().content else {
        panic!("it is a lesson")
    };
    let actions: Vec<_> = lesson.pages.iter().map(|page| page.prepared.view.left_alone).collect();
    assert_eq!(actions, [LeftAlone::RunOn, LeftAlone::Hop]);
}

#[test]
fn a_fleer_that_the_mouse_corners_stays_on_the_stage() {
    for name in ["flee", "evade"] {
        let mut window = Headless::open(name);
        window.frame_time = 1.0 / 30.0;
        for _ in 0..150 {
            let stage = window.world().environment.bounds.region();
            let vehicle = window.world().body(0).unwrap().position;
            assert!(stage.grown(-10.0).contains(vehicle), "{name}: {vehicle}");
            let behind = vehicle + (stage.centre() - vehicle).clamp_length(100.0, 100.0);
            window.hover(behind.x, behind.y);
        }
        assert!(window.world().target.held);
    }
}
