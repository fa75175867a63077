//! The real window on a desktop: opening it, and its loop of frames.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use macroquad::miniquad::{self, conf};

use super::action::Action;
use super::app::App;
use super::engine::client::Engine;
use super::engine::runner::Threading;
use super::platform::clock::Clock;
use super::platform::desktop::clock::SystemClock;
use super::platform::desktop::config_dir::ConfigDir;
use super::platform::desktop::disk::{Disk, replace_quickly};
use super::platform::desktop::keyboard::MiniquadKeyboard;
use super::platform::storage::UserData;
use super::state::panels::Switch;
use super::ui::style;
use super::ui::widgets::rects;
use super::update::{self, Loaded, Services};
use crate::error::{Error, ErrorKind};
use crate::export::figure::icon;
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;

/// In seconds. Where the display does not pace the frames, this does.
const SHORTEST_FRAME: f64 = 0.006;

static HAS_OPENED: AtomicBool = AtomicBool::new(false);
static START_UP_PANIC: OnceLock<String> = OnceLock::new();

/// Runs until the window is closed. With a `report` file, the state is written to that in every frame.
pub fn open(name: &Path, overrides: Overrides, report: Option<PathBuf>) -> Result<(), Error> {
    let first = update::load(&Disk, &Origin::of(name)?, &overrides)?;
    catch_start_up_panics();
    let run = AssertUnwindSafe(|| macroquad::Window::from_config(config(), frames(first, overrides, report)));
    panic::catch_unwind(run).map_err(|_| Error::new(ErrorKind::Window, why_it_ended()))
}

fn config() -> conf::Conf {
    conf::Conf {
        window_title: "Steerlab".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: icons(),
        platform: conf::Platform { linux_wm_class: "steerlab", ..Default::default() },
        ..Default::default()
    }
}

fn icons() -> Option<conf::Icon> {
    Some(conf::Icon { small: icon()?, medium: icon()?, big: icon()? })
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
        format!(
            "cannot open a window: OpenGL did not start; on Linux it needs libGL.so.1 and a driver ({cause})"
        )
    }
}

async fn frames(first: Loaded, overrides: Overrides, mut report: Option<PathBuf>) {
    HAS_OPENED.store(true, Ordering::Relaxed);
    let clock = Arc::new(SystemClock::start());
    let mut app = desktop_app(clock.clone(), first, overrides);
    macroquad::input::prevent_quit();
    egui_macroquad::cfg(|ctx| set_up_egui(ctx, report.is_some()));

    let mut is_full_screen = false;
    while !app.has_closed() {
        let began = clock.now();
        if macroquad::input::is_quit_requested() {
            app.apply(Action::Close);
        }
        egui_macroquad::ui(|ctx| {
            let pixels = miniquad::window::screen_size().into();
            let text_size = app.state().settings.text_size;
            ctx.set_pixels_per_point(style::pixels_a_point(pixels, miniquad::window::dpi_scale(), text_size));
            app.frame(ctx);
            if let Some(path) = &report
                && let Err(error) = replace_quickly(path, &app.report(ctx).to_string())
            {
                eprintln!("warning: no more reports to {}: {error}", path.display());
                report = None;
            }
        });
        if app.state().panels.is_on(Switch::FullScreen) != is_full_screen {
            is_full_screen = !is_full_screen;
            macroquad::window::set_fullscreen(is_full_screen);
        }
        egui_macroquad::draw();
        clock.sleep_until(began + SHORTEST_FRAME);
        macroquad::window::next_frame().await;
    }
}

fn desktop_app(clock: Arc<SystemClock>, first: Loaded, overrides: Overrides) -> App {
    let (engine, empty_frame) = Engine::start(clock.clone(), Threading::OwnThread);
    let user_data = ConfigDir::find().map(|folder| Box::new(folder) as Box<dyn UserData>);
    let services = Services { engine, clock, storage: Arc::new(Disk), user_data, browser: None };
    App::new(services, Box::new(MiniquadKeyboard::subscribe()), empty_frame, first, overrides)
}

fn set_up_egui(ctx: &egui::Context, is_reporting: bool) {
    if cfg!(target_os = "linux") {
        // The bridge divides a notch by 90, which X11 has not multiplied it by. egui's own speed is 40.
        ctx.options_mut(|options| options.line_scroll_speed = 90.0 * 40.0);
    }
    if is_reporting {
        rects::keep(ctx);
    }
}
