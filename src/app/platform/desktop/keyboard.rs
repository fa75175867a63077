//! The keys, read straight from miniquad. Its bridge to egui gets them wrong: on X11 it types the V of
//! Ctrl+V, and leaves Ctrl stuck.

use egui::{Event, Key, Modifiers};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods};

use crate::app::platform::keyboard::Keyboard;

/// The same keys, on a Russian layout and on an English one.
const CYRILLIC_KEYS: &str = "йцукенгшщзхъфывапролдячсмить";
const LATIN_KEYS: &str = "qwertyuiop[]asdfghjklzxcvbnm";

pub struct MiniquadKeyboard {
    subscriber: usize,
}

impl MiniquadKeyboard {
    /// The window must be open.
    pub fn subscribe() -> Self {
        Self { subscriber: register_input_subscriber() }
    }
}

impl Keyboard for MiniquadKeyboard {
    fn read_into(&mut self, input: &mut egui::InputState, typing: bool) {
        let mut translator = Translator { typing, events: Vec::new() };
        repeat_all_miniquad_input(&mut translator, self.subscriber);
        macroquad::input::clear_input_queue();

        input
            .events
            .retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut));
        input.events.append(&mut translator.events);
        input.modifiers = Modifiers::NONE;
    }
}

/// Turns miniquad's events into egui's.
struct Translator {
    typing: bool,
    events: Vec<Event>,
}

impl Translator {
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

    fn press_command(&mut self, typed: char, mods: KeyMods) {
        // macOS sends these as keys.
        if cfg!(target_os = "macos") {
            return;
        }
        // Windows sends Ctrl+A as the control code 1, and so on.
        let is_control_code = cfg!(windows) && typed < ' ';
        let letter = if is_control_code { char::from(typed as u8 + b'a' - 1) } else { latin_letter(typed) };
        if letter.is_ascii_alphabetic()
            && let Some(key) = Key::from_name(&letter.to_string())
        {
            self.press(key, mods);
        }
    }
}

impl EventHandler for Translator {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        if is_command(mods) {
            self.press_command(typed, mods);
            return;
        }
        // Tab, the arrows and their like also come as keys.
        if typed.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&typed) {
            return;
        }
        if self.typing {
            self.events.push(Event::Text(typed.into()));
        } else if !repeat {
            // By Shift and not by case, so that Caps Lock does not turn R into Shift+R.
            let letter = latin_letter(typed);
            let letter = if mods.shift { letter.to_ascii_uppercase() } else { letter };
            self.events.push(Event::Text(letter.into()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let name = if code == KeyCode::KpEnter { "Enter".to_owned() } else { format!("{code:?}") };
        let Some(key) = Key::from_name(&name) else { return };
        let comes_as_character = name.len() == 1 && !(cfg!(target_os = "macos") && is_command(mods));
        let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
        let may_repeat = self.typing || is_arrow;
        if !comes_as_character && (may_repeat || !repeat) {
            self.press(key, mods);
        }
    }
}

/// AltGr arrives as Ctrl with Alt, and types characters.
fn is_command(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

/// In lower case. A Cyrillic letter gives the Latin one on the same key.
fn latin_letter(typed: char) -> char {
    let lower_case = typed.to_lowercase().next().unwrap_or(typed);
    let mut keys = CYRILLIC_KEYS.chars().zip(LATIN_KEYS.chars());
    match keys.find(|(cyrillic, _)| *cyrillic == lower_case) {
        Some((_, latin)) => latin,
        None => lower_case,
    }
}
