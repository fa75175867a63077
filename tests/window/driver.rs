//! Opens the window on a display of its own, and reads its state from the file that `--report` writes.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Long enough that only a hang runs into it.
const PATIENCE: Duration = Duration::from_secs(90);

/// Software rendering takes every core, so the windows take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Ended when it is dropped.
pub struct Process(Child);

impl Process {
    /// The processor time that it has had, in hundredths of a second.
    pub fn processor_ticks(&self) -> u64 {
        let facts = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let in_user_and_kernel = facts.split(' ').skip(13).take(2);
        in_user_and_kernel.map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn wait_for_status(&mut self) -> Option<i32> {
        wait_for("it has exited", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn start(command: &mut Command) -> Process {
    Process(
        command
            .spawn()
            .unwrap_or_else(|error| panic!("the window tests need {:?}: {error}", command.get_program())),
    )
}

/// A display and a window manager, and a folder to work in.
pub struct Desktop {
    _processes: [Process; 2],
    pub display: String,
    pub home: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
}

pub struct Window {
    app: Process,
    id: String,
    pub desktop: Desktop,
}

pub fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|index| value[index].as_f64().unwrap_or(f64::NAN))
}

pub fn distance(value: &Value, [x, y]: [f64; 2]) -> f64 {
    (pair(value)[0] - x).hypot(pair(value)[1] - y)
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn tool(display: &str, program: &str, arguments: &str) -> Option<String> {
    let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", display).output();
    let output = output.unwrap_or_else(|error| panic!("the window tests need {program}: {error}"));
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

impl Desktop {
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let arguments = ["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"];
        let mut server =
            start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
        );
        let home = tempfile::tempdir().unwrap();
        // With no menus or keys of its own, a stray click on the desktop does nothing.
        let config = home.path().join("rc.xml");
        std::fs::write(&config, "<openbox_config xmlns='http://openbox.org/3.4/rc'/>").unwrap();
        let manager = start(
            Command::new("openbox")
                .arg("--config-file")
                .arg(config)
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        wait_for("the window manager is up", || tool(&display, "wmctrl", "-m"));
        tool(&display, "xdotool", "mousemove 1399 899");

        Self { _processes: [manager, server], display, home, _turn: turn }
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Option<String> {
        tool(&self.display, program, arguments)
    }

    pub fn launch(&self, command: &mut Command) -> Process {
        let home = self.home.path();
        start(command.current_dir(home).env("DISPLAY", &self.display).env("STEERLAB_HOME", home))
    }

    /// Waits for a window with the program's name, and gives its id.
    pub fn find_window(&self) -> String {
        wait_for("the window is open", || self.tool("xdotool", "search --onlyvisible --name ^Steerlab$"))
    }
}

impl Window {
    pub fn open(command_line: &str) -> Self {
        Self::open_on(Desktop::start(), crate::program(), command_line)
    }

    pub fn open_on(desktop: Desktop, mut program: Command, command_line: &str) -> Self {
        let report = desktop.home.path().join("state.json");
        let app = desktop.launch(program.args(command_line.split(' ')).arg("--report").arg(report));
        let window = Self { app, id: desktop.find_window(), desktop };
        window.activate();
        window
    }

    pub fn activate(&self) {
        self.xdotool(&format!("windowactivate --sync {}", self.id));
        self.settle();
    }

    pub fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let state = || {
            serde_json::from_slice::<Value>(&std::fs::read(self.desktop.home.path().join("state.json")).ok()?)
                .ok()
        };
        wait_for(what, || state().filter(|state| state["caught_up"] == true && holds(state)))
    }

    /// Lets a few frames pass, as egui needs between a move, a press and a release.
    pub fn settle(&self) -> Value {
        let frame = self.until("it reports", |_| true)["frame"].as_u64().unwrap();
        self.until("frames pass", |state| state["frame"].as_u64() > Some(frame + 3))
    }

    pub fn xdotool(&self, arguments: &str) {
        self.desktop.tool("xdotool", arguments).unwrap_or_else(|| panic!("xdotool {arguments} failed"));
    }

    pub fn use_layout(&self, layout: &str) {
        // xdotool's own keyboard comes into use with its first key, and must do so before the change.
        self.xdotool("key Shift_L");
        self.desktop.tool("setxkbmap", layout).unwrap();
        self.settle();
    }

    pub fn resize(&self, [width, height]: [u32; 2]) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.id));
    }

    /// Its left, top, width and height on the screen, without its frame.
    pub fn outline(&self) -> [i32; 4] {
        let facts = self.desktop.tool("xwininfo", &format!("-id {}", self.id)).unwrap();
        ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(|name| {
            let value = facts.lines().find_map(|line| line.trim().strip_prefix(name));
            value.unwrap().trim().parse().unwrap()
        })
    }

    pub fn id(&self) -> u32 {
        self.id.parse().unwrap()
    }

    pub fn point_at(&self, x: f64, y: f64) {
        self.xdotool(&format!("mousemove --window {} {x:.0} {y:.0}", self.id));
    }

    /// A view that has slid eases home once the mouse leads, so it aims again until the view stands still.
    pub fn point_at_world(&self, x: f64, y: f64) {
        wait_for("the view stands still", || {
            let state = self.settle();
            let [left, top] = pair(&state["origin"]);
            let scale = state["scale"].as_f64().unwrap();
            self.point_at(left + x * scale, top + y * scale);
            (distance(&self.settle()["origin"], [left, top]) < 0.05).then_some(())
        });
    }

    pub fn point_at_control(&self, name: &str, share: f64) {
        let state = self.until(&format!("{name} is on show"), |state| state["spots"][name].is_array());
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| state["spots"][name][side].as_f64().unwrap());
        self.point_at(left + (right - left) * share, (top + bottom) / 2.0);
        self.settle();
    }

    pub fn button(&self, action: &str) {
        self.xdotool(&format!("{action} 1"));
        self.settle();
    }

    pub fn click_here(&self) {
        self.button("click");
    }

    pub fn click(&self, name: &str) {
        self.point_at_control(name, 0.5);
        self.click_here();
    }

    pub fn drag(&self, name: &str, from: f64, to: f64) {
        self.point_at_control(name, from);
        self.button("mousedown");
        self.point_at_control(name, to);
        self.button("mouseup");
    }

    /// Closes it as a window manager does, and gives the exit status.
    pub fn close(mut self) -> Option<i32> {
        self.close_in_place()
    }

    /// The same, but the desktop stays, and so no other test takes its turn yet.
    pub fn close_in_place(&mut self) -> Option<i32> {
        self.desktop.tool("wmctrl", &format!("-i -c {}", self.id)).unwrap();
        self.app.wait_for_status()
    }
}
