//! A window that draws no frames. These go without `--report`, which keeps the frames coming.

use std::time::Duration;

use crate::driver::{Desktop, Process, wait_for};
use crate::program;

/// Of a second's processor time, in hundredths. Drawing under a software renderer takes over fifty.
const RESTING_TICKS: u64 = 2;

fn ticks_in_a_second(app: &Process) -> u64 {
    let before = app.processor_ticks();
    std::thread::sleep(Duration::from_secs(1));
    app.processor_ticks() - before
}

fn wait_for_rest(app: &Process) {
    wait_for("it rests", || (ticks_in_a_second(app) <= RESTING_TICKS).then_some(()));
}

fn wait_for_frames(app: &Process) {
    wait_for("it draws", || (ticks_in_a_second(app) > 5 * RESTING_TICKS).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn paused_or_minimised_it_rests_and_a_key_a_changed_file_or_closing_wakes_it() {
    let desktop = Desktop::start();
    let scene = desktop.home.path().join("scene.toml");
    std::fs::write(&scene, "[[group]]\nmass = 2\n").unwrap();
    let mut app = desktop.launch(program().arg(&scene));
    let id = desktop.find_window();
    let xdotool = |arguments: &str| desktop.tool("xdotool", arguments).unwrap();
    xdotool(&format!("windowactivate --sync {id}"));
    wait_for_frames(&app);

    xdotool("key space");
    wait_for_rest(&app);
    std::fs::write(&scene, "[[group]]\nmass = 3.5\n").unwrap();
    wait_for_frames(&app);
    wait_for_rest(&app);
    xdotool("key space");
    wait_for_frames(&app);

    xdotool(&format!("windowminimize {id}"));
    wait_for_rest(&app);
    xdotool(&format!("windowactivate --sync {id}"));
    wait_for_frames(&app);
    xdotool(&format!("windowminimize {id}"));
    wait_for_rest(&app);
    desktop.tool("wmctrl", &format!("-i -c {id}")).unwrap();
    assert_eq!(app.wait_for_status(), Some(0));
}
