//! The window of `target/dist/steerlab.exe` under Wine. `.ci/wine` sets Wine up and runs these.

#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, reason = "a check needs no exact bits")]

#[path = "../window/drag_source.rs"]
mod drag_source;
#[path = "../window/driver.rs"]
#[allow(dead_code, reason = "these tests need only a part of it")]
mod driver;
#[path = "../window/input.rs"]
mod input;

use std::fs;
use std::process::Command;

use driver::{Desktop, Window, distance, wait_for};

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/dist/steerlab.exe");

fn wine(arguments: &[&str]) -> Command {
    assert!(std::env::var_os("WINEPREFIX").is_some(), "run these by `.ci/wine`");
    // Wine keeps to the first display that it meets, and each test has its own.
    Command::new("wineserver").arg("--wait").status().unwrap();
    let mut command = Command::new("wine");
    command.args(arguments);
    command
}

fn program() -> Command {
    wine(&[PROGRAM])
}

/// As by a double click, it gets a console of its own.
fn from_explorer() -> Command {
    wine(&["start", "/wait", "/unix", PROGRAM])
}

fn run(desktop: &Desktop, arguments: &[&str]) {
    assert_eq!(desktop.launch(&mut wine(arguments)).wait_for_status(), Some(0), "{arguments:?}");
}

fn window_count(desktop: &Desktop) -> usize {
    desktop.tool("wmctrl", "-l").unwrap().lines().count()
}

#[test]
#[ignore = "needs Wine"]
fn a_double_click_leaves_no_console_and_the_keys_and_the_mouse_work() {
    let window = Window::open_on(Desktop::start(), from_explorer(), "seek");
    wait_for("the console has closed", || (window_count(&window.desktop) == 1).then_some(()));
    window.xdotool("key 5");
    window.until("arrive is open", |state| state["scene"] == "arrive");
    window.point_at_world(200.0, 200.0);
    window.point_at_world(400.0, 300.0);
    window.until("the car has come", |state| distance(&state["selected"]["position"], [400.0, 300.0]) < 5.0);

    let radius = |state: &serde_json::Value| state["values"]["car.arrive.slowing_radius"].as_f64().unwrap();
    let as_written = radius(&window.settle());
    window.drag("car.arrive.slowing_radius", 0.3, 1.0);
    window.until("the slider is at its end", |state| radius(state) == 600.0);
    window.xdotool("key ctrl+z");
    window.until("that is undone", |state| radius(state) == as_written);
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Wine"]
fn after_a_double_click_an_error_waits_in_a_box() {
    let desktop = Desktop::start();
    let mut program = desktop.launch(from_explorer().arg("missing.toml"));
    let message_box = desktop.find_window();
    desktop.tool("xdotool", &format!("windowactivate --sync {message_box} key Return")).unwrap();
    assert_eq!(program.wait_for_status(), Some(1));
}

#[test]
#[ignore = "needs Wine"]
fn full_screen_takes_the_monitor_that_the_window_is_on_and_gives_it_back() {
    let desktop = Desktop::start();
    desktop.tool("xrandr", "--setmonitor *laptop 600/160x900/240+0+0 screen").unwrap();
    desktop.tool("xrandr", "--setmonitor projector 800/200x600/150+600+0 none").unwrap();
    let window = Window::open_on(desktop, program(), "seek");
    window.resize([500, 400]);
    window.xdotool(&format!("windowmove {} 700 100", window.id()));
    window.settle();
    let before = window.outline();
    assert!(before[0] >= 700);
    window.xdotool("key f");
    wait_for("it fills the projector", || (window.outline() == [600, 0, 800, 600]).then_some(()));
    window.settle();
    window.xdotool("key f");
    wait_for("it is as it was", || (window.outline() == before).then_some(()));
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Wine"]
fn at_150_per_cent_the_window_opens_larger_and_plus_makes_its_text_larger_still() {
    let set_density = |desktop: &Desktop, dots: &str| {
        run(
            desktop,
            &[
                "reg",
                "add",
                r"HKCU\Control Panel\Desktop",
                "/v",
                "LogPixels",
                "/t",
                "REG_DWORD",
                "/d",
                dots,
                "/f",
            ],
        );
    };
    let desktop = Desktop::start();
    set_density(&desktop, "144");
    let mut window = Window::open_on(desktop, program(), "seek");
    let menu_width = || {
        let menu = &window.settle()["spots"]["File"];
        menu[2].as_f64().unwrap() - menu[0].as_f64().unwrap()
    };
    let size = window.outline();
    let before = menu_width();
    window.xdotool("key plus");
    window.settle();
    let after = menu_width();
    window.close_in_place();
    // Every test shares Wine's registry, so the density goes back within this test's turn.
    set_density(&window.desktop, "96");

    // 1920 by 1080 would not fit, so it takes 92% of a screen of 1400 by 900.
    assert_eq!(size[2..], [1288, 828]);
    assert!(after > before, "{before} became {after}");
}

#[test]
#[ignore = "needs Wine"]
fn the_file_dialog_reaches_another_drive_and_leaves_out_a_hidden_folder() {
    let desktop = Desktop::start();
    let drive = std::path::PathBuf::from(std::env::var_os("WINEPREFIX").unwrap()).join("drive_c");
    fs::create_dir_all(drive.join("Secret")).unwrap();
    run(&desktop, &["attrib", "+h", r"C:\Secret"]);
    let window = Window::open_on(desktop, program(), "seek");
    window.xdotool("key ctrl+o");
    while window.settle()["spots"][r"file Drive C:\"].is_null() {
        window.click("Up");
    }
    window.click(r"file Drive C:\");
    let state = window.until("it lists that drive", |state| state["spots"]["file windows/"].is_array());
    assert!(state["spots"]["file Secret/"].is_null());
    window.xdotool("key Escape");
    assert_eq!(window.close(), Some(0));
}
