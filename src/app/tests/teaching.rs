//! The target, the sliders, time and the tools.

use egui::{Event, Key};
use glam::{Vec2, vec2};

use crate::app::engine::protocol::Command;
use crate::app::headless::Headless;
use crate::app::state::target::TargetMode;
use crate::files::document::Document;
use crate::history::run::Run;
use crate::scene::data::Scene;
use crate::text::brief;

#[track_caller]
fn assert_target(window: &Headless, x: f32, y: f32) {
    let target = window.world().target.body;
    assert!(target.position.distance(vec2(x, y)) < 0.6, "{target:?}");
}

fn flocking() -> Scene {
    Scene::clone(&Document::open("flocking".as_ref()).unwrap().playable(1).unwrap().scene)
}

#[test]
fn the_mouse_takes_the_target_only_after_ten_points_and_it_returns_to_its_last_rest() {
    let mut window = Headless::open("seek");
    window.hover(300.0, 300.0);
    window.hover(305.0, 300.0);
    assert_eq!(window.state().target.mode(), TargetMode::Auto);
    window.hover(400.0, 300.0);
    window.wait(20);
    window.hover(700.0, 300.0);
    window.hover(1000.0, 300.0);
    assert_target(&window, 1000.0, 300.0);
    window.send(Event::PointerMoved(window.place_of("car.max_speed")));
    assert_target(&window, 400.0, 300.0);
    assert_eq!(window.world().target.body.velocity, Vec2::ZERO);
}

#[test]
fn pursue_resumes_its_own_motion_when_the_pointer_leaves_for_a_slider() {
    let mut window = Headless::open("pursue");
    window.hover(300.0, 300.0);
    window.hover(400.0, 300.0);
    assert!(window.world().target.held);
    window.send(Event::PointerMoved(window.place_of("pursuer.max_speed")));
    assert!(!window.world().target.held && window.state().target.mode() == TargetMode::Auto);
}

#[test]
fn in_a_flock_the_mouse_acts_only_when_switched_on() {
    let mut window = Headless::open("flocking");
    window.hover(300.0, 300.0);
    window.hover(400.0, 300.0);
    assert!(!window.world().target.held);
    window.write("m");
    assert_target(&window, 400.0, 300.0);
    window.write("p");
    window.hover(700.0, 500.0);
    assert_target(&window, 400.0, 300.0);
}

#[test]
fn while_paused_pointing_moves_nothing_but_the_arrows_follow_a_dragged_target_and_a_slider() {
    let mut window = Headless::open("seek");
    window.write(" ");
    let step = window.world().step;
    window.hover(300.0, 300.0);
    window.hover(400.0, 200.0);
    assert_target(&window, 680.0, 380.0);
    assert!(window.force().x > 0.0);
    window.drag(&[[680.0, 380.0], [300.0, 400.0], [20.0, 560.0]]);
    assert!(window.force().x < 0.0);
    window.click("car.max_force");
    assert!((window.force().length() - 750.0).abs() < 0.01 && window.world().step == step);
}

#[test]
fn a_scene_keeps_its_sliders_over_a_switch_and_a_restart_until_it_is_restored() {
    let mut window = Headless::open("seek");
    window.click("car.mass:value");
    window.write("2,5");
    window.press(Key::Enter);
    window.write("21r");
    assert_eq!(window.world().scene.groups[0].mass, 2.5);
    window.write("R");
    assert_eq!(window.world().scene.groups[0].mass, 1.0);
}

#[test]
fn tab_goes_round_the_nine_and_the_keyboard_alone_moves_a_slider() {
    let mut window = Headless::open("seek");
    window.shift(Key::Tab);
    window.press(Key::ArrowDown);
    window.shift(Key::ArrowLeft);
    assert_eq!(window.world().scene.title, "Flocking");
    assert!(window.world().scene.groups[0].chain[0].settings.weight < 1.0);
    window.press(Key::Tab);
    assert_eq!(window.world().scene.title, "Seek");
}

#[test]
fn at_any_frame_rate_every_live_frame_has_the_bits_of_a_run_with_no_window() {
    for frames_a_second in [24.0, 61.3, 144.0] {
        let mut window = Headless::of_scene(flocking());
        window.frame_time = 1.0 / frames_a_second;
        let mut straight = Run::new(std::sync::Arc::new(flocking()));
        while window.world().step < 90 {
            window.wait(1);
            straight.play_to(window.world().step).unwrap();
            assert_eq!(window.world().hash(), straight.world.hash(), "at {frames_a_second} frames a second");
        }
    }
}

#[test]
fn while_playing_the_panels_show_the_step_that_is_on_the_stage() {
    let mut window = Headless::open("wander");
    for _ in 0..30 {
        let texts = window.texts_of_next_frame();
        // The frame that the stage drew is the one that the state still holds.
        let force = window.force();
        let clock = format!("{:>6.2} s", window.world().time);
        let size = brief(if force.length() >= 10.0 { force.length().round() } else { force.length() });
        assert!(texts.contains(&clock), "no {clock} in {texts:?}");
        assert!(texts.windows(2).any(|pair| pair == ["▸ result", &size]), "no {force} in {texts:?}");
    }
}

#[test]
fn each_tool_changes_the_scene_and_each_drag_is_one_undo() {
    let mut window = Headless::open("sandbox");
    window.write(" e");
    let strokes: [(&str, &[[f32; 2]]); 9] = [
        ("Rock", &[[500.0, 200.0], [520.0, 200.0], [560.0, 200.0]]),
        ("Move", &[[500.0, 200.0], [520.0, 220.0], [600.0, 250.0]]),
        ("Wall", &[[800.0, 200.0], [800.0, 300.0], [800.0, 400.0]]),
        ("Path", &[[300.0, 600.0]]),
        ("Vehicle", &[[100.0, 200.0], [140.0, 200.0], [180.0, 200.0]]),
        ("Flow", &[[900.0, 500.0], [900.0, 550.0], [900.0, 620.0]]),
        ("Hill", &[[700.0, 550.0]]),
        ("Erase", &[[800.0, 300.0]]),
        ("Path", &[[500.0, 600.0]]),
    ];
    let mut earlier_scenes = Vec::new();
    for (tool, points) in strokes {
        let before = window.world().scene.clone();
        window.click(tool);
        window.drag(points);
        assert!(window.world().scene != before, "{tool} did nothing");
        earlier_scenes.push(before);
    }
    let built = window.world().scene.clone();
    assert_eq!((built.obstacles[0].position, built.obstacles[0].radius), (vec2(600.0, 250.0), 60.0));
    assert!(built.walls.is_empty() && built.paths[0].points.len() == 2);
    assert!(built.groups[0].vehicles[1].velocity.x > 0.0);
    for earlier in earlier_scenes.iter().rev() {
        window.ctrl(Key::Z);
        assert!(window.world().scene == *earlier);
    }
}

#[test]
fn a_step_that_would_take_hours_leaves_the_window_alive_and_is_cancelled_by_a_new_scene() {
    let mut scene = flocking();
    scene.groups[0].count = 1_000_000;
    scene.world.size = vec2(40.0, 40.0);
    scene.obstacles.clear();
    let mut window = Headless::of_scene(scene);
    window.app.engine().set_patience(0.005);
    while window.world().scene.vehicle_count() < 1_000_000 || window.state().engine_busy_seconds < 0.5 {
        window.wait(1);
    }
    window.write("1");
    window.wait_for_engine();
    assert_eq!(window.world().scene.title, "Seek");
}

#[test]
fn a_new_scene_does_not_wait_for_a_long_seek_that_was_asked_for_just_before_it() {
    let mut window = Headless::open("flocking");
    window.app.engine().send(Command::StepBy(i64::MAX));
    window.write("1");
    assert_eq!(window.world().scene.title, "Seek");
}

#[test]
fn a_window_too_small_to_draw_in_still_runs() {
    let mut window = Headless::open("seek");
    window.size = egui::vec2(1.0, 1.0);
    window.wait(60);
    assert!(window.world().step >= 60);
}

#[test]
fn a_question_hides_the_forces_takes_guesses_and_survives_a_detour() {
    let mut window = Headless::open("one-arrow-to-a-flock");
    window.press(Key::PageDown);
    window.press(Key::PageDown);
    window.drag(&[[400.0, 400.0]]);
    window.drag(&[[300.0, 600.0]]);
    assert_eq!(window.state().picture_request().revealed, Some(0));
    assert_eq!(window.state().presenting().unwrap().guesses().len(), 2);
    assert_eq!(window.world().step, 0);

    window.write("7");
    window.press(Key::PageDown);
    assert_eq!(window.state().presenting().unwrap().index(), 1);

    for _ in 0..3 {
        window.press(Key::PageDown);
    }
    window.wait(300);
    let truth = window.state().presenting().unwrap().truth().expect("the run paused itself at the turn");
    assert!(window.state().playback.is_paused());
    assert!((truth.distance(vec2(680.0, 380.0)) - 105.0).abs() < 10.0);
}

#[test]
fn the_status_line_says_whether_the_mouse_leads_and_how_to_make_it() {
    let says = |window: &mut Headless, words: &str| {
        let texts = window.texts_of_next_frame();
        assert!(texts.iter().any(|text| text.contains(words)), "no `{words}` in {texts:?}");
    };
    let mut window = Headless::open("seek");
    says(&mut window, "Move the mouse in here to lead");
    window.hover(300.0, 300.0);
    window.hover(400.0, 300.0);
    says(&mut window, "The mouse leads");
    window.write("p");
    says(&mut window, "Pinned");

    window.write("6");
    says(&mut window, "Press M to lead");
    window.click("status");
    window.hover(300.0, 300.0);
    window.hover(400.0, 300.0);
    says(&mut window, "The mouse leads");
    assert!(window.world().target.held);

    window.send(Event::PointerMoved(window.place_of("status")));
    says(&mut window, "M lets go");
    window.click("status");
    says(&mut window, "Press M to lead");
}

#[test]
fn a_pointer_that_rests_at_the_stages_edge_does_not_run_away_with_the_view() {
    let mut window = Headless::open("seek");
    let middle = window.place_of("stage");
    window.hover(300.0, 300.0);
    window.send(Event::PointerMoved(egui::pos2(20.0, middle.y)));
    let target = window.world().target.body.position;
    window.wait(600);
    assert!(window.world().target.held);
    assert_target(&window, target.x, target.y);
}
