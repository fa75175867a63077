//! The keys, read straight from miniquad. Its bridge to egui gets them wrong: on X11 it types the V of
//! Ctrl+V, and leaves Ctrl stuck.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Event, Key, Modifiers};
use miniquad::{KeyCode, KeyMods};

use super::accents::Accent;
use crate::app::platform::keyboard::Keyboard;

/// The same keys, on a Russian layout and on an English one.
const CYRILLIC_KEYS: &str = "йцукенгшщзхъфывапролдячсмить";
const LATIN_KEYS: &str = "qwertyuiop[]asdfghjklzxcvbnm";

pub enum Stroke {
    Character { typed: char, mods: KeyMods, repeat: bool },
    Key { code: KeyCode, mods: KeyMods, repeat: bool },
    DeadKey(Accent),
}

/// The window leaves the strokes here as they come. What they mean is known only in the next frame.
#[derive(Clone, Default)]
pub struct KeyQueue(Rc<RefCell<Vec<Stroke>>>);

impl KeyQueue {
    pub fn push(&self, stroke: Stroke) {
        self.0.borrow_mut().push(stroke);
    }
}

pub struct MiniquadKeyboard {
    queue: KeyQueue,
    /// From a dead key, and waiting for its letter.
    accent: Option<Accent>,
}

impl MiniquadKeyboard {
    pub fn new(queue: KeyQueue) -> Self {
        Self { queue, accent: None }
    }
}

impl Keyboard for MiniquadKeyboard {
    fn read_into(&mut self, input: &mut egui::InputState, typing: bool) {
        let mut translator = Translator { typing, accent: self.accent, events: Vec::new() };
        for stroke in self.queue.0.take() {
            match stroke {
                Stroke::Character { typed, mods, repeat } => translator.character(typed, mods, repeat),
                Stroke::Key { code, mods, repeat } => translator.key(code, mods, repeat),
                Stroke::DeadKey(accent) => translator.dead_key(accent),
            }
        }
        self.accent = translator.accent.filter(|_| typing);
        input.events.retain(|event| !matches!(event, Event::Key { .. }));
        input.events.append(&mut translator.events);
    }
}

/// Turns miniquad's events into egui's.
struct Translator {
    typing: bool,
    accent: Option<Accent>,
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
            Key::V if command => Event::Paste(with_plain_line_ends(&clipboard_text().unwrap_or_default())),
            _ => Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers },
        });
    }

    fn press_command(&mut self, typed: char, mods: KeyMods) {
        // Windows sends Ctrl+A as the control code 1, and so on.
        let is_control_code = cfg!(windows) && typed < ' ';
        let letter = if is_control_code { char::from(typed as u8 + b'a' - 1) } else { latin_letter(typed) };
        if letter.is_ascii_alphabetic()
            && let Some(key) = Key::from_name(&letter.to_string())
        {
            self.press(key, mods);
        }
    }

    /// A second one types the first, and the same one twice types it once.
    fn dead_key(&mut self, accent: Accent) {
        let earlier = self.accent.replace(accent);
        if let Some(earlier) = earlier
            && self.typing
        {
            self.events.push(Event::Text(earlier.alone.into()));
        }
        if earlier == Some(accent) {
            self.accent = None;
        }
    }

    fn character(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        let accent = self.accent.take();
        if is_command(mods) {
            self.press_command(typed, mods);
            return;
        }
        // Tab, the arrows and their like also come as keys.
        if typed.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&typed) {
            return;
        }
        if self.typing {
            self.events.push(Event::Text(match accent {
                Some(accent) => accent.followed_by(typed),
                None => typed.into(),
            }));
        } else if !repeat {
            // By Shift and not by case, so that Caps Lock does not turn R into Shift+R.
            let letter = latin_letter(typed);
            let letter = if mods.shift { letter.to_ascii_uppercase() } else { letter };
            self.events.push(Event::Text(letter.into()));
        }
    }

    fn key(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let name = if code == KeyCode::KpEnter { "Enter".to_owned() } else { format!("{code:?}") };
        let Some(key) = Key::from_name(&name) else { return };
        // A code is a position, and on a German keyboard the Y is where the Z would be.
        let comes_as_character = name.len() == 1;
        let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
        let may_repeat = self.typing || is_arrow;
        if !comes_as_character && (may_repeat || !repeat) {
            self.press(key, mods);
        }
    }
}

#[cfg(not(target_os = "macos"))]
fn clipboard_text() -> Option<String> {
    miniquad::window::clipboard_get()
}

/// miniquad's clipboard is always empty here. It is an error for the real one to hold no text.
#[cfg(target_os = "macos")]
fn clipboard_text() -> Option<String> {
    use copypasta::{ClipboardContext, ClipboardProvider};

    ClipboardContext::new().ok()?.get_contents().ok()
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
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

#[cfg(test)]
mod tests {
    use super::*;

    const CIRCUMFLEX: Accent = Accent { mark: '\u{302}', alone: '^' };

    fn letter(typed: char) -> Stroke {
        Stroke::Character { typed, mods: KeyMods::default(), repeat: false }
    }

    /// Each stroke comes in a frame of its own.
    fn events_of(strokes: impl IntoIterator<Item = Stroke>) -> Vec<Event> {
        let queue = KeyQueue::default();
        let mut keyboard = MiniquadKeyboard::new(queue.clone());
        let mut events = Vec::new();
        for stroke in strokes {
            let mut input = egui::InputState::default();
            queue.push(stroke);
            keyboard.read_into(&mut input, true);
            events.append(&mut input.events);
        }
        events
    }

    #[test]
    fn an_accent_that_fits_no_letter_is_typed_by_itself() {
        let dead_key = || Stroke::DeadKey(CIRCUMFLEX);
        let events = events_of([
            dead_key(),
            letter('o'),
            dead_key(),
            letter('2'),
            dead_key(),
            dead_key(),
            letter('o'),
        ]);
        assert_eq!(events, ["ô", "^2", "^", "o"].map(|text| Event::Text(text.into())));
    }

    #[test]
    fn cmd_and_z_on_a_german_keyboard_is_z_though_the_key_is_where_y_would_be() {
        let mods = KeyMods { logo: true, ..KeyMods::default() };
        let events = events_of([
            Stroke::Key { code: KeyCode::Y, mods, repeat: false },
            Stroke::Character { typed: 'z', mods, repeat: false },
        ]);
        assert!(matches!(events[..], [Event::Key { key: Key::Z, modifiers, .. }] if modifiers.command));
    }
}
