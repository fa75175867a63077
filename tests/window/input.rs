//! Input that miniquad or its bridge to egui gets wrong. `tests/wine` runs these too.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::drag_source::drop_on;
use crate::driver::{Window, distance, wait_for};

const SLIDER: &str = "car.arrive.slowing_radius";
const SCRIPTED: &str =
    "[[group]]\nname = 'car'\nvehicles = [{}]\nbehaviour = [{ kind = 'script', file = 'own.rhai' }]";

#[test]
#[ignore = "needs Xvfb"]
fn the_wheel_zooms_straight_after_a_key_with_shift_or_ctrl() {
    let window = Window::open("flocking --set boids.count=5");
    window.point_at(400.0, 350.0);
    for (modifier, key) in [("shift", "r"), ("ctrl", "z"), ("shift", "Tab")] {
        // As a hand does it: the modifier goes up last.
        window.xdotool(&format!("keydown {modifier} key {key} keyup {modifier}"));
        window.settle();
        let scale = window.settle()["scale"].as_f64().unwrap();
        window.xdotool("click 4");
        // A notch is 40 points, and 200 points zoom by a factor of e.
        let zoom = window.settle()["scale"].as_f64().unwrap() / scale;
        assert!((zoom - 1.221).abs() < 0.01, "after {modifier}+{key} a notch zooms by {zoom}");
    }
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn when_the_pointer_jumps_out_of_the_window_the_quarry_runs_on() {
    let window = Window::open("pursue");
    window.point_at_world(200.0, 200.0);
    window.point_at_world(400.0, 300.0);
    window.until("the mouse leads", |state| state["grip"] == "Mouse");
    window.click_here();
    assert_eq!(window.settle()["grip"], "Mouse", "a click is not a leaving");

    window.xdotool("mousemove 1399 899");
    window.until("the target has moved on", |state| {
        state["grip"] == "Auto" && distance(&state["target"], [400.0, 300.0]) > 20.0
    });
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drag_goes_on_outside_the_window_and_ends_where_the_button_is_let_go() {
    let window = Window::open("arrive");
    let radius = || window.settle()["values"][SLIDER].as_f64().unwrap();
    window.point_at_control(SLIDER, 0.5);
    window.button("mousedown");
    let middle = radius();
    window.xdotool("mousemove 1399 899");
    assert_eq!(radius(), 600.0, "it follows the pointer outside");
    window.point_at_control(SLIDER, 0.5);
    assert_eq!(radius(), middle, "it goes on when the pointer is back");

    window.xdotool("mousemove 1399 899");
    window.button("mouseup");
    window.point_at_control(SLIDER, 0.2);
    assert_eq!(radius(), 600.0, "it does not follow the bare pointer");
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn dead_keys_put_their_accents_on_the_next_letter() {
    let window = Window::open("seek");
    window.use_layout("de");
    window.xdotool("key ctrl+s");
    window.until("it asks for a name", |state| state["spots"]["file name"].is_array());
    window.settle();
    window.xdotool("key --delay 60 c a f dead_acute e dead_grave shift+a dead_circumflex space");
    window.settle();
    window.xdotool("key Return");
    window.until("it is saved", |state| state["spots"]["file name"].is_null());
    let names: Vec<_> =
        window.desktop.home.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert!(names.contains(&"caféÀ^.toml".into()), "{names:?}");
    assert_eq!(window.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dropped_file_opens_and_a_dropped_folder_is_listed() {
    let window = Window::open("seek");
    let folder = window.desktop.home.path().join("7b, été");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("my 100% scene.toml"), "[world]\nrate = 33\n[[group]]\nname = 'car'").unwrap();
    fs::write(folder.join("broken.toml"), "[world").unwrap();

    drop_on(&window, &folder);
    window.until("the folder is listed", |state| state["spots"]["file my 100% scene.toml"].is_array());
    drop_on(&window, &folder.join("my 100% scene.toml"));
    window.until("the scene is open", |state| {
        state["values"]["world.rate"] == 33.0 && state["spots"]["file name"].is_null()
    });
    drop_on(&window, &folder.join("broken.toml"));
    window.until("it says what is wrong", |state| state["notice"].to_string().contains("broken.toml"));
    assert_eq!(window.close(), Some(0));
}

fn put_on_clipboard(window: &Window, text: &str) {
    let mut xclip = Command::new("xclip");
    xclip.args(["-selection", "clipboard"]).env("DISPLAY", &window.desktop.display);
    // It leaves a process behind, which ends with the display.
    let mut xclip = xclip.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    xclip.wait().unwrap();
    window.settle();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_path_may_be_pasted_in_quotes_and_a_script_with_the_line_ends_of_windows() {
    let window = Window::open("seek");
    let script = window.desktop.home.path().join("own.rhai");
    fs::write(&script, "fn steer(me, world) { vec(0, 0) }").unwrap();
    fs::write(window.desktop.home.path().join("my scene.toml"), SCRIPTED).unwrap();
    put_on_clipboard(&window, "\"my scene.toml\"");
    window.xdotool("key ctrl+o");
    window.click("file name");
    window.xdotool("key ctrl+v");
    window.click("Confirm");
    window.until("the scene is open", |state| state["values"]["car.script.file"] == "own.rhai");

    put_on_clipboard(&window, "fn steer(me, world) {\r\n    vec(1, 0)\r\n}\r\n");
    window.click("script script");
    window.click("script text");
    window.xdotool("key ctrl+a ctrl+v");
    window.settle();
    window.xdotool("key ctrl+s");
    let saved =
        wait_for("it is saved", || fs::read_to_string(&script).ok().filter(|text| text.contains("vec(1")));
    assert_eq!(saved, "fn steer(me, world) {\n    vec(1, 0)\n}\n");
    assert_eq!(window.close(), Some(0));
}
