//! Notices, the status and the key just pressed keep off the world, and do not move it.

use egui::{Key, Rect};

use super::driver::Sandbox;
use crate::app::action::{Action, FileDialogAction};
use crate::app::headless::Headless;
use crate::app::ui::widgets::painter::to_rect;
use crate::app::ui::widgets::rects;
use crate::params::Value;
use crate::scene::address::Part;

const SCREENS: [[f32; 2]; 5] =
    [[1280.0, 720.0], [1024.0, 768.0], [720.0, 480.0], [375.0, 667.0], [812.0, 360.0]];

fn world(window: &Headless) -> Rect {
    to_rect(rects::of_last_frame(&window.ctx).stage_projection.unwrap().frame)
}

#[track_caller]
fn assert_off_the_world(window: &Headless, name: &str) {
    let rect = window.spot(name).unwrap_or_else(|| panic!("no {name} at {}", window.size));
    assert!(!rect.intersects(world(window).shrink(0.5)), "{name} at {}", window.size);
    assert!(window.ctx.screen_rect().contains_rect(rect), "{name} at {}", window.size);
}

#[test]
fn no_message_covers_or_moves_the_world_of_a_scene_or_a_slide() {
    let sandbox = Sandbox::new();
    let page = "[[page]]\ntitle = 'T'\nscene = 'stopping'\ntext = 'Words'\n";
    let plain = sandbox.write("plain.toml", page);
    let with_slider = sandbox.write("slider.toml", &format!("{page}view.sliders = ['car.mass']"));
    for path in ["wander".into(), plain, with_slider] {
        for [width, height] in SCREENS {
            let mut window = Headless::open(&path);
            window.act(Action::SetSetting("show_keys", Value::Switch(true)));
            window.resize(width, height);
            let before = world(&window);

            window.set(Part::Group(0), "mass", Value::Number(-1.0));
            assert_off_the_world(&window, "notice");
            assert_eq!(world(&window), before);
            window.press(Key::Escape);
            assert_off_the_world(&window, "key");

            window.press(Key::ArrowLeft);
            assert!(window.state().frame.is_replaying());
            assert_off_the_world(&window, "status");
            assert_eq!(world(&window), before);
            window.tap("status");
            assert!(!window.state().frame.is_replaying());
        }
    }
}

#[test]
fn a_tap_puts_a_notice_away_or_opens_one_that_was_cut_short() {
    let mut window = Headless::open("seek");
    window.write("j");
    window.tap("notice");
    assert_eq!((window.notice(), window.spot("dialog")), ("", None));

    let sandbox = Sandbox::new();
    let page = format!("[[page]]\ntitle = 'Long'\nscene = 'seek'\ntext = '{}'\n", "word ".repeat(130));
    let mut window = Headless::open(sandbox.write("lesson.toml", &page.repeat(8)));
    let whole = window.notice().to_owned();
    assert_off_the_world(&window, "notice");
    window.tap("notice");
    window.frame_time = 1.0;
    window.wait(15);
    assert!(window.spot("dialog").is_some() && window.texts_of_next_frame().contains(&whole));
    window.press(Key::Escape);
    assert_eq!(window.spot("dialog"), None);
}

#[test]
fn hidden_panels_come_back_at_a_button_that_is_always_there() {
    for [width, height] in SCREENS {
        let mut window = Headless::open("arrive");
        window.resize(width, height);
        window.write(" h");
        window.frame_time = 1.0;
        window.wait(5);
        window.frame_time = 0.01;
        assert!(window.spot("HidePanels").unwrap().center().y > world(&window).bottom());
        window.tap("HidePanels");
        assert!(window.spot("side panel").is_some());
    }
}

#[test]
fn an_error_does_not_follow_into_the_next_scene() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("seek");
    window.act(Action::FileDialog(FileDialogAction::Drop(sandbox.write("broken.toml", "[["))));
    assert!(window.notice().contains("broken.toml"), "{}", window.notice());
    window.write("2");
    assert!(window.state().notices.current().is_none());
}
