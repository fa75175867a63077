//! What the page has gathered since the last frame. The pointer alone goes by way of miniquad.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use egui::{Event, Key, Modifiers};
use serde::Deserialize;

use crate::app::platform::keyboard::Keyboard;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    /// What a saved page was saved with.
    pub opens_on: Option<String>,
    /// What to open: from before a reload, from the address, or from the saved page.
    pub fragment: Option<String>,
    /// The recovery copy of what was on the stage before a reload.
    pub copy: Option<PathBuf>,
    /// Tells this tab's recovery copies from those of others. Nothing, where storage is refused.
    pub tab: Option<String>,
    pub is_touchscreen: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    /// It changes with the browser's zoom, which miniquad reads only once.
    pub pixel_ratio: f32,
    pub wants_report: bool,
    pub gestures: Vec<Gesture>,
    pub news: Vec<News>,
}

/// What egui is to see.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Gesture {
    /// By egui's name for it. A letter comes this way only with Ctrl or Cmd.
    Key {
        name: String,
        shift: bool,
        alt: bool,
        ctrl: bool,
        cmd: bool,
    },
    Text {
        text: String,
    },
    Paste {
        text: String,
    },
    Copy,
    Cut,
    /// The pointer is a finger in this frame.
    Finger,
    /// Its movement is in pixels.
    Pinch {
        spread: f32,
        x: f32,
        y: f32,
    },
}

/// What the app is to act on.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News {
    Address { fragment: String },
    Upload { files: Vec<UploadedFile> },
    FullScreen { is_on: bool },
    Leaving,
    Notice { text: String },
    Trouble { text: String },
}

#[derive(Deserialize)]
pub struct UploadedFile {
    pub name: String,
    pub number: u32,
}

/// The loop of frames leaves the gestures here, for the app to read. The page knows whether the user is
/// typing, and has translated the keys to suit.
#[derive(Clone, Default)]
pub struct PageKeyboard(Rc<RefCell<Vec<Gesture>>>);

impl PageKeyboard {
    pub fn add(&self, gestures: Vec<Gesture>) {
        self.0.borrow_mut().extend(gestures);
    }
}

impl Keyboard for PageKeyboard {
    fn read_into(&mut self, input: &mut egui::InputState, _: bool) {
        // These went by way of miniquad only so that egui would move its focus, and come as gestures too.
        input.events.retain(|event| !matches!(event, Event::Key { .. }));
        for gesture in self.0.take() {
            add_events(gesture, input);
        }
    }
}

fn add_events(gesture: Gesture, input: &mut egui::InputState) {
    let events = &mut input.events;
    match gesture {
        Gesture::Key { name, shift, alt, ctrl, cmd } => {
            let Some(key) = Key::from_name(&name) else { return };
            let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: cmd, command: ctrl || cmd };
            events.push(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
        }
        Gesture::Text { text } => events.push(Event::Text(text)),
        Gesture::Paste { text } => events.push(Event::Paste(text)),
        Gesture::Copy => events.push(Event::Copy),
        Gesture::Cut => events.push(Event::Cut),
        Gesture::Finger => events.push(Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(0),
            phase: egui::TouchPhase::Move,
            pos: input.pointer.latest_pos().unwrap_or_default(),
            force: None,
        }),
        Gesture::Pinch { spread, x, y } => {
            events.push(Event::Zoom(spread));
            events.push(Event::MouseMoved(egui::vec2(x, y) / input.pixels_per_point));
        }
    }
}
