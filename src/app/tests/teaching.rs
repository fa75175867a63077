//! The target, the sliders, time and the tools.

use std::time::Duration;

use glam::vec2;

use super::*;
use crate::app::grip::Grip;

#[track_caller]
fn assert_target(window: &Headless, x: f32, y: f32) {
    let target = window.world().target.body;
    assert!(target.position.distance(vec2(x, y)) < 0.6, "{target:?}");
}

#[test]
fn the_mouse_takes_the_target_only_after_ten_points_and_it_returns_to_its_last_rest() {
    let mut window = Headless::open("seek", None);
    window.hover(300.0, 300.0);
    window.hover(305.0, 300.0);
    assert_eq!(window.app.grip.grip, Grip::Auto);
    window.hover(400.0, 300.0);
    window.wait(20);
    window.hover(700.0, 300.0);
    window.hover(1000.0, 300.0);
    assert_target(&window, 1000.0, 300.0);
    window.send(Event::PointerMoved(window.spot("car.max_speed")));
    assert_target(&window, 400.0, 300.0);
    assert_eq!(window.world().target.body.velocity, Vec2::ZERO);
}

#[test]
fn pursue_resumes_its_own_motion_when_the_pointer_leaves_for_a_slider() {
    let mut window = Headless::open("pursue", None);
    window.hover(300.0, 300.0);
    window.hover(400.0, 300.0);
    assert!(window.world().target.held);
    window.send(Event::PointerMoved(window.spot("pursuer.max_speed")));
    assert!(!window.world().target.held && window.app.grip.grip == Grip::Auto);
}

#[test]
fn in_a_flock_the_mouse_acts_only_when_switched_on() {
    let mut window = Headless::open("flocking", None);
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
    let mut window = Headless::open("seek", None);
    window.write(" ");
    let (step, force) = (window.world().step, |window: &Headless| {
        window.app.engine.frame.main.selected.as_ref().unwrap().force
    });
    window.hover(300.0, 300.0);
    window.hover(400.0, 200.0);
    assert_target(&window, 680.0, 380.0);
    assert!(force(&window).x > 0.0);
    window.drag(&[[680.0, 380.0], [300.0, 400.0], [20.0, 560.0]]);
    assert!(force(&window).x < 0.0);
    window.click("car.max_force");
    assert!((force(&window).length() - 750.0).abs() < 0.01 && window.world().step == step);
}

#[test]
fn a_scene_keeps_its_sliders_over_a_switch_and_a_restart_until_it_is_restored() {
    let mut window = Headless::open("seek", None);
    window.click("car.mass:value");
    window.write("2,5");
    window.press(Key::Enter, Modifiers::NONE);
    window.write("21r");
    assert_eq!(window.world().scene.groups[0].mass, 2.5);
    window.write("R");
    assert_eq!(window.world().scene.groups[0].mass, 1.0);
}

#[test]
fn tab_goes_round_the_nine_and_the_keyboard_alone_moves_a_slider() {
    let mut window = Headless::open("seek", None);
    window.press(Key::Tab, Modifiers::SHIFT);
    window.press(Key::ArrowDown, Modifiers::NONE);
    window.press(Key::ArrowLeft, Modifiers::SHIFT);
    assert!(
        window.world().scene.title == "Flocking"
            && window.world().scene.groups[0].chain[0].settings.weight < 1.0
    );
    window.press(Key::Tab, Modifiers::NONE);
    assert_eq!(window.world().scene.title, "Seek");
}

#[test]
fn the_frame_rate_does_not_show_in_the_bits() {
    let hashes = [1.0 / 24.0, 1.0 / 144.0].map(|frame_time| {
        let mut window = Headless::open("flocking", None);
        window.frame_time = frame_time;
        window.wait((1.5 / frame_time) as usize);
        window.write(" ");
        window.app.engine.send(crate::app::worker::Command::Seek(80));
        window.wait(2);
        (window.world().step, window.world().hash())
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn each_tool_changes_the_scene_and_each_drag_is_one_undo() {
    let mut window = Headless::open("sandbox", None);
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
    let mut scenes = vec![window.world().scene.clone()];
    for (tool, points) in strokes {
        window.click(tool);
        window.drag(points);
        assert!(window.world().scene != scenes[scenes.len() - 1], "{tool} did nothing");
        scenes.push(window.world().scene.clone());
    }
    let built = scenes.pop().unwrap();
    assert_eq!((built.obstacles[0].position, built.obstacles[0].radius), (vec2(600.0, 250.0), 60.0));
    assert!(
        built.walls.is_empty()
            && built.paths[0].points.len() == 2
            && built.groups[0].vehicles[1].velocity.x > 0.0
    );
    for earlier in scenes.iter().rev() {
        window.press(Key::Z, Modifiers::COMMAND);
        assert!(window.world().scene == *earlier);
    }
}

#[test]
fn a_step_that_would_take_hours_leaves_the_window_alive_and_is_cancelled_by_a_new_scene() {
    let mut scene = (*Document::open("flocking".as_ref()).unwrap().playable(1).unwrap().scene).clone();
    (scene.groups[0].count, scene.world.size, scene.obstacles) = (1_000_000, vec2(40.0, 40.0), Vec::new());
    let content = crate::files::document::Content::Scene(scene.into());
    let mut window = Headless::new(Document { origin: crate::files::origin::Origin::Nowhere, content }, None);
    window.app.engine.patience = Duration::from_millis(5);
    while window.world().scene.vehicle_count() < 1_000_000 || window.app.engine.busy_for().as_millis() < 500 {
        window.wait(1);
    }
    window.write("1");
    while !window.app.engine.is_caught_up() {
        window.wait(1);
    }
    assert_eq!(window.world().scene.title, "Seek");
}

#[test]
fn a_new_scene_does_not_wait_for_a_long_seek_that_was_asked_for_just_before_it() {
    let mut window = Headless::open("flocking", None);
    window.app.engine.send(crate::app::worker::Command::StepBy(i64::MAX));
    window.write("1");
    assert_eq!(window.world().scene.title, "Seek");
}

#[test]
fn a_window_too_small_to_draw_in_still_runs() {
    let mut window = Headless::open("seek", None);
    window.size = egui::vec2(1.0, 1.0);
    window.wait(60);
    assert!(window.world().step >= 60);
}

#[test]
fn a_question_hides_the_forces_takes_guesses_and_survives_a_detour() {
    let mut window = Headless::open("one-arrow-to-a-flock", None);
    (0..2).for_each(|_| window.press(Key::PageDown, Modifiers::NONE));
    window.drag(&[[400.0, 400.0]]);
    window.drag(&[[300.0, 600.0]]);
    assert_eq!(
        (window.app.request().revealed, window.app.presenting().unwrap().guesses.len(), window.world().step),
        (Some(0), 2, 0)
    );
    window.write("7");
    window.press(Key::PageDown, Modifiers::NONE);
    assert_eq!(window.app.presenting().unwrap().index, 1);
    (0..3).for_each(|_| window.press(Key::PageDown, Modifiers::NONE));
    window.wait(300);
    let truth = window.app.presenting().unwrap().truth.expect("the run paused itself at the turn");
    assert!(window.app.clock.paused && (truth.distance(vec2(680.0, 380.0)) - 105.0).abs() < 10.0);
}
