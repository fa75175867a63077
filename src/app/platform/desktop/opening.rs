//! Opening the window, and saying why if it would not open.

use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use miniquad::{EventHandler, conf};

use super::window_system::{DRAWS_ON_REQUEST, MiniquadAlone, WindowSystem};
use crate::error::{Error, ErrorKind};

/// What an X window manager knows the program by.
const CLASS: &str = "steerlab";

const OPENGL_ADVICE: &str = if cfg!(windows) {
    "install the graphics card's own driver, which a remote desktop may hide, or use the web page"
} else if cfg!(target_os = "linux") {
    "it needs libGL.so.1 and a driver"
} else {
    "use the web page"
};

static HAS_OPENED: AtomicBool = AtomicBool::new(false);
static START_UP_PANIC: OnceLock<String> = OnceLock::new();

/// Runs until the window is closed. `start` is called once it is open.
pub fn run(
    icon: Option<conf::Icon>,
    start: impl FnOnce(Box<dyn WindowSystem>) -> Box<dyn EventHandler> + 'static,
) -> Result<(), Error> {
    let config = conf::Conf {
        window_title: "Steerlab".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon,
        platform: conf::Platform {
            linux_wm_class: CLASS,
            blocking_event_loop: DRAWS_ON_REQUEST,
            ..Default::default()
        },
        ..Default::default()
    };
    let opened = || {
        HAS_OPENED.store(true, Ordering::Relaxed);
        start(window_system())
    };
    catch_start_up_panics();
    let run = AssertUnwindSafe(|| miniquad::start(config, opened));
    panic::catch_unwind(run).map_err(|_| Error::new(ErrorKind::Window, why_it_ended()))
}

fn window_system() -> Box<dyn WindowSystem> {
    #[cfg(target_os = "linux")]
    let attached = super::x11::X11::attach(CLASS);
    #[cfg(windows)]
    let attached = super::windows::Windows::attach();
    #[cfg(not(any(windows, target_os = "linux")))]
    let attached = Ok::<_, &str>(MiniquadAlone);
    match attached {
        Ok(system) => Box::new(system),
        Err(cause) => {
            eprintln!("warning: dropped files and dead keys may not work: {cause}");
            Box::new(MiniquadAlone)
        }
    }
}

/// miniquad reports a missing display or library only by panicking.
fn catch_start_up_panics() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(panic);
        } else {
            START_UP_PANIC.get_or_init(|| panic.payload_as_str().unwrap_or_default().to_owned());
        }
    }));
}

/// The text of miniquad's panic is all that there is to go by.
fn why_it_ended() -> String {
    let Some(cause) = START_UP_PANIC.get() else {
        return "Steerlab has crashed. Any unsaved work will be offered at the next start".to_owned();
    };
    if let Some(library) = cause.split('"').find(|part| part.starts_with("lib")) {
        format!("cannot open a window: the system library {library} is missing; install its package")
    } else if cause.contains("XOpenDisplay") {
        "cannot open a window: there is no display (is DISPLAY set?). The commands in `steerlab --help` need none".to_owned()
    } else {
        format!("cannot open a window: OpenGL did not start; {OPENGL_ADVICE} ({cause})")
    }
}
