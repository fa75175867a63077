//! The real window: opening it, its frame loop, and mending its keyboard events on their way to egui.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, conf};

use super::App;
use super::settings::Home;
use crate::error::Error;
use crate::export::figure::icon;
use crate::files::document::Document;

/// Where the display does not pace the frames, this does.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

static OPENED: AtomicBool = AtomicBool::new(false);

pub fn open(
    name: &std::path::Path,
    overrides: crate::files::overrides::Overrides,
    report: Option<PathBuf>,
) -> Result<(), Error> {
    let document = overrides.apply_to(Document::open(name)?)?;
    // miniquad reports a missing display or library by panicking.
    static CAUSE: Mutex<String> = Mutex::new(String::new());
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match (OPENED.load(Ordering::Relaxed), CAUSE.lock()) {
        (false, Ok(mut cause)) => *cause = panic.payload_as_str().unwrap_or_default().into(),
        _ => usual(panic),
    }));
    let config = conf::Conf {
        window_title: "Steerlab".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: (|| Some(conf::Icon { small: icon()?, medium: icon()?, big: icon()? }))(),
        platform: conf::Platform { linux_wm_class: "steerlab", ..Default::default() },
        ..Default::default()
    };
    let run = AssertUnwindSafe(|| macroquad::Window::from_config(config, frames(document, report)));
    panic::catch_unwind(run)
        .map_err(|_| why_not(&CAUSE.lock().map(|cause| cause.clone()).unwrap_or_default()).into())
}

fn why_not(cause: &str) -> String {
    let library = cause.split('"').find(|part| part.starts_with("lib"));
    match library {
        _ if OPENED.load(Ordering::Relaxed) => "Steerlab has crashed. Any unsaved work will be offered at the next start".into(),
        Some(library) => format!("cannot open a window: the system library {library} is missing; install its package"),
        None if cause.contains("XOpenDisplay") => {
            "cannot open a window: there is no display (is DISPLAY set?). The commands in `steerlab --help` need none".into()
        }
        None => format!("cannot open a window: OpenGL did not start; on Linux it needs libGL.so.1 and a driver ({cause})"),
    }
}

async fn frames(document: Document, report: Option<PathBuf>) {
    OPENED.store(true, Ordering::Relaxed);
    let mut app = App::new(document, Home::find());
    app.spots.wanted = report.is_some();
    let (subscriber, mut full_screen) = (register_input_subscriber(), false);
    macroquad::input::prevent_quit();
    if cfg!(target_os = "linux") {
        // The bridge divides a notch by 90, which X11 has not multiplied it by.
        egui_macroquad::cfg(|ctx| ctx.options_mut(|options| options.line_scroll_speed = 3600.0));
    }
    let mut closing = false;
    // An export that is under way is finished first, unless it is cancelled.
    while !closing || app.export.is_some() {
        closing |= macroquad::input::is_quit_requested();
        let began = Instant::now();
        let mut keyboard = Keyboard { typing: app.typing, events: Vec::new() };
        repeat_all_miniquad_input(&mut keyboard, subscriber);
        macroquad::input::clear_input_queue();

        egui_macroquad::ui(|ctx| {
            ctx.set_pixels_per_point(
                app.pixels_a_point(miniquad::window::screen_size().into(), miniquad::window::dpi_scale()),
            );
            ctx.input_mut(|input| {
                input.events.retain(|event| {
                    !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut)
                });
                input.events.append(&mut keyboard.events);
                input.modifiers = Modifiers::NONE;
            });
            app.frame(ctx);
            if let Some(path) = &report {
                let draft = path.with_extension("part");
                std::fs::write(&draft, app.report(ctx).to_string())
                    .and_then(|()| std::fs::rename(draft, path))
                    .ok();
            }
        });
        if std::mem::replace(&mut full_screen, app.panels.full_screen) != full_screen {
            macroquad::window::set_fullscreen(full_screen);
        }
        egui_macroquad::draw();
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(began.elapsed()));
        macroquad::window::next_frame().await;
    }
    app.keep_work();
}

/// Sees every key in order with its own modifiers, which the bridge to egui does not: on X11 it
/// types the V of Ctrl+V, and leaves Ctrl stuck.
struct Keyboard {
    typing: bool,
    events: Vec<Event>,
}

/// AltGr arrives as Ctrl with Alt, and types characters.
fn is_command(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

/// The Latin letter on the same key, for a Cyrillic layout.
fn latin(letter: char) -> char {
    let place = "йцукенгшщзхъфывапролдячсмить".chars().position(|cyrillic| cyrillic == letter);
    place.and_then(|place| "qwertyuiop[]asdfghjklzxcvbnm".chars().nth(place)).unwrap_or(letter)
}

impl Keyboard {
    fn press(&mut self, key: Key, mods: KeyMods) {
        let command = is_command(mods);
        let modifiers =
            Modifiers { alt: mods.alt, ctrl: mods.ctrl, shift: mods.shift, mac_cmd: mods.logo, command };
        self.events.push(match key {
            Key::C if command => Event::Copy,
            Key::X if command => Event::Cut,
            Key::V if command => Event::Paste(miniquad::window::clipboard_get().unwrap_or_default()),
            _ => Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers },
        });
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        let letter = latin(typed.to_lowercase().next().unwrap_or(typed));
        if is_command(mods) {
            // Windows sends Ctrl+A as the control code 1, and so on. macOS sends only the key.
            let letter = if typed < ' ' && cfg!(windows) { (typed as u8 + b'a' - 1) as char } else { letter };
            let key = Key::from_name(&letter.to_string())
                .filter(|_| letter.is_ascii_alphabetic() && !cfg!(target_os = "macos"));
            key.into_iter().for_each(|key| self.press(key, mods));
        } else if typed.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&typed) {
            // These are keys such as Tab and the arrows, which come again as keys.
        } else if self.typing {
            self.events.push(Event::Text(typed.into()));
        } else if !repeat {
            // By Shift and not by case, so that Caps Lock does not turn R into Shift+R.
            self.events
                .push(Event::Text(if mods.shift { letter.to_ascii_uppercase() } else { letter }.into()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let name = if code == KeyCode::KpEnter { "Enter".into() } else { format!("{code:?}") };
        let Some(key) = Key::from_name(&name) else { return };
        let wanted = name.len() > 1 || (cfg!(target_os = "macos") && is_command(mods));
        let repeats =
            self.typing || matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
        if wanted && (repeats || !repeat) {
            self.press(key, mods);
        }
    }
}
