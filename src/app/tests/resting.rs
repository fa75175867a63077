//! A window at rest draws no frames, and must know when to draw them again.

use egui::Key;

use super::driver::Sandbox;
use crate::app::action::{Action, BrowserAction};
use crate::app::headless::Headless;
use crate::files::bundled;

/// In frames: long enough for any notice to end.
const A_LONG_WHILE: usize = 15 * 60;

/// Lets time pass with no frames, and gives whether one was wanted.
fn wakes_within(window: &mut Headless, frames: usize) -> bool {
    (0..frames).any(|_| {
        window.tend();
        !window.state().is_at_rest()
    })
}

fn pause_and_settle(window: &mut Headless) {
    if !window.state().playback.is_paused() {
        window.write(" ");
    }
    for _ in 0..100_000 {
        window.tend();
        if window.state().is_at_rest() && window.state().notices.current().is_none() {
            return;
        }
        if window.state().has_work_under_way() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
    panic!("it never comes to rest");
}

#[test]
fn every_mode_comes_to_rest_when_paused_even_with_the_pointer_on_the_stage() {
    for &(name, _) in bundled::MODES.files {
        let mut window = Headless::open(name);
        window.hover(300.0, 300.0);
        window.wait(120);
        assert!(!window.state().is_at_rest(), "{name} is playing");
        window.write(" ");
        window.wait(120);
        assert!(window.state().is_at_rest(), "{name}");
        window.hover(310.0, 300.0);
        assert!(!window.state().is_at_rest(), "{name} was touched");
    }
}

#[test]
fn a_lesson_s_open_question_comes_to_rest() {
    let is_held = |window: &Headless| window.state().presenting().unwrap().is_held();
    let mut window = Headless::open("one-arrow-to-a-flock");
    for _ in 0..20 {
        if is_held(&window) {
            break;
        }
        window.press(Key::PageDown);
    }
    window.wait(120);
    assert!(is_held(&window) && window.state().is_at_rest());
}

#[test]
fn a_file_that_changes_or_breaks_wakes_it() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", "[[group]]\nmass = 2\n"));
    pause_and_settle(&mut window);
    assert!(!wakes_within(&mut window, A_LONG_WHILE));

    sandbox.write("scene.toml", "[[group]]\nmas = 30\n");
    assert!(wakes_within(&mut window, 60) && window.state().upkeep.load_error().is_some());
    pause_and_settle(&mut window);

    sandbox.write("scene.toml", "[[group]]\nmass = 4.125\n");
    assert!(wakes_within(&mut window, 60));
    assert_eq!(window.world().scene.groups[0].mass, 4.125);
}

#[test]
fn the_end_of_a_notice_wakes_it() {
    let mut window = Headless::open("seek");
    window.write(" ");
    window.act(Action::Browser(BrowserAction::Notify(Err("Trouble".into()))));
    window.wait(120);
    assert!(window.state().is_at_rest());
    assert!(wakes_within(&mut window, A_LONG_WHILE));
    assert!(window.state().notices.current().is_none());
}

#[test]
fn without_frames_the_run_stands_still_and_work_is_kept() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("sandbox");
    window.place_rock(200.0, 200.0);
    window.place_rock(400.0, 200.0);
    let step = window.world().step;
    let rocks = window.rock_count();
    for _ in 0..60 {
        window.tend();
    }
    assert!(!window.state().playback.is_paused());
    assert_eq!(window.world().step, step);
    drop(window);
    assert_eq!(sandbox.recover("sandbox").rock_count(), rocks);
}
