//! The real window under Xvfb, driven with xdotool: `cargo test --test window -- --ignored`.
//!
//! Needs Xvfb, openbox, xdotool, wmctrl, setxkbmap, xwininfo and xclip, and fails if one is missing.

#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, reason = "a check needs no exact bits")]

mod drag_source;
mod driver;
mod input;
mod resting;
mod swarms;

use std::process::Command;

use driver::{Desktop, Window};
use rand::{RngExt, SeedableRng};

fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_steerlab"))
}

#[test]
#[ignore = "needs Xvfb"]
fn a_teacher_switches_modes_leads_drags_a_slider_pauses_and_closes() {
    let window = Window::open("seek");
    // All in one burst, so that several land in one frame.
    window.xdotool("key --delay 0 9 Tab Tab Tab shift+Tab 4 Tab");
    window.until("arrive is open", |state| state["scene"] == "arrive");

    window.point_at_world(200.0, 200.0);
    window.point_at_world(400.0, 300.0);
    window.until("the car has come to the mouse", |state| {
        driver::distance(&state["selected"]["position"], [400.0, 300.0]) < 5.0
    });

    window.drag("car.arrive.slowing_radius", 0.3, 1.0);
    let state = window
        .until("the slider is at its end", |state| state["values"]["car.arrive.slowing_radius"] == 600.0);
    assert!(
        state["grip"] == "Mouse" && driver::distance(&state["target"], [400.0, 300.0]) < 2.0,
        "the target stays where it rested"
    );

    window.xdotool("key space");
    let step = window.until("it is paused", |state| state["paused"] == true)["step"].as_u64().unwrap();
    window.point_at_world(700.0, 500.0);
    window.xdotool("key Right Right Left");
    let state =
        window.until("it has stepped once", |state| state["step"] == step + 1 && state["end"] == step + 2);
    assert!(driver::distance(&state["target"], [400.0, 300.0]) < 2.0, "pointing while paused moves nothing");
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_teacher_rewinds_clicks_reads_changes_one_number_and_plays_both() {
    let window = Window::open("four-forces");
    window.until("a few seconds have passed", |state| state["step"].as_u64() > Some(150));
    window.drag("timeline", 0.9, 0.3);
    window.xdotool("key v");
    let state = window.until("it is rewound", |state| {
        state["step"].as_u64() < state["end"].as_u64() && state["selected"]["id"] == 1
    });
    let (end, [x, y]) = (state["end"].as_u64().unwrap(), driver::pair(&state["selected"]["position"]));

    window.xdotool("key v");
    window.point_at_world(x, y);
    window.click_here();
    window.xdotool("key i");
    window.until("that one's working is on show", |state| {
        let has_source = state["spots"].as_object().unwrap().keys().any(|name| name.starts_with("source "));
        state["selected"]["id"] == 1 && has_source
    });

    window.click("balls.cohesion.weight:value");
    window.xdotool("type 0,9");
    window.xdotool("key Return");
    window.until("the number is changed", |state| state["values"]["balls.cohesion.weight"] == 0.9);
    window.click("Compare");
    let state = window.until("there are two", |state| state["other"].is_object());
    assert_eq!(
        (state["differences"][0].as_str(), state["end"].as_u64()),
        (Some("balls.cohesion.weight: 0.2 → 0.9"), Some(end))
    );
    assert_eq!(state["other"]["position"], state["selected"]["position"]);

    window.xdotool("key space");
    let state = window.until("both have played past the old end", |state| state["step"].as_u64() > Some(end));
    assert_ne!(state["other"]["position"], state["selected"]["position"]);
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn page_down_alone_walks_every_page_of_every_lesson() {
    for lesson in ["one-arrow-to-a-flock", "when-steering-fails", "physics-of-a-chase"] {
        let window = Window::open(lesson);
        let (mut seen, mut state) = (Vec::new(), window.settle());
        while state["notice"] != "That was the last page" {
            assert!(seen.len() < 100 && state["notice"].is_null(), "{lesson} is stuck at {}", state["page"]);
            seen.push(state["page"].as_u64().unwrap());
            window.xdotool("key Next");
            state = window.settle();
        }
        seen.dedup();
        assert_eq!(seen, (1..=state["pages"].as_u64().unwrap()).collect::<Vec<_>>());
        assert_eq!(window.close(), Some(0));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_go_by_their_characters_on_azerty_and_qwertz_and_ctrl_does_not_stick() {
    let window = Window::open("seek");
    let cases = [
        ("fr", 3, "pursue", "pursuer.pursue.max_prediction"),
        ("de", 5, "arrive", "car.arrive.slowing_radius"),
    ];
    for (layout, digit, scene, first_slider) in cases {
        window.use_layout(layout);
        window.xdotool(&format!("key {digit} bracketright"));
        window.until("the mode is open", |state| state["scene"] == scene);
        let as_written = window.settle()["values"][first_slider].as_f64().unwrap();
        window.xdotool("key Down shift+Left");
        window.until("the slider has moved", |state| {
            state["values"][first_slider].as_f64().unwrap() < as_written
        });
        window.xdotool("key ctrl+z b");
        window.until("that is undone, and the next key heard", |state| {
            state["values"][first_slider] == as_written && state["paused"] == true
        });
    }
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_real_window_survives_a_monkey() {
    let (window, mut random) = (Window::open("sandbox"), rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1));
    let keys: Vec<&str> = "1 3 7 8 9 Tab space Left Right Down shift+Right r shift+r m p e e c i o h z x plus minus question Escape Next ctrl+z".split(' ').collect();
    for _ in 0..400 {
        let (x, y) = (random.random_range(0..1280), random.random_range(60..720));
        match random.random_range(0..20) {
            0 => window.resize(if random.random() { [1, 1] } else { [x + 1, y] }),
            1 | 2 => window.resize([1280, 720]),
            3..10 => window.xdotool(&format!("key {}", keys[random.random_range(0..keys.len())])),
            _ => {
                window.point_at(x.into(), y.into());
                window
                    .xdotool(["mousedown 1", "mouseup 1", "click 4", "mouseup 1"][random.random_range(0..4)]);
            }
        }
    }
    window.resize([1280, 720]);
    window.xdotool("mouseup 1");
    // Clicks that missed a small window gave the keyboard to the desktop.
    window.activate();
    window.xdotool("key Escape Escape Escape");
    window.settle();
    window.xdotool("key 2");
    window.until("it still answers", |state| state["scene"] == "flee" && state["step"].as_u64() > Some(5));
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_large_flock_flies_on_one_thread() {
    let window = Window::open("murmuration --threads 1 --set starlings.count=3000");
    window.until("it has taken some steps", |state| state["step"].as_u64() > Some(10));
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_dense_screen_the_window_opens_larger() {
    let desktop = Desktop::start();
    desktop.tool("xprop", "-root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:\t144").unwrap();
    let window = Window::open_on(desktop, program(), "seek");
    // 1920 by 1080 would not fit, so it takes 92% of a screen of 1400 by 900.
    assert_eq!(window.outline()[2..], [1288, 828]);
    assert_eq!(window.close(), Some(0));
}
