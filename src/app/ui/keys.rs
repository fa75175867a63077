//! The one table that binds the keys and lists them.
//!
//! Printable keys are bound by the character that they type, so they work on any layout.

use egui::{Event, Key};

use crate::app::action::Shortcut::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Press {
    Char(char),
    Plain(Key),
    Shift(Key),
    Command(Key),
    CommandShift(Key),
}
use Press::*;

pub struct Binding {
    pub presses: &'static [Press],
    pub shortcut: Shortcut,
    pub does: &'static str,
}

const fn bind(presses: &'static [Press], shortcut: Shortcut, does: &'static str) -> Binding {
    Binding { presses, shortcut, does }
}

/// The digits, which open the nine modes, go by their value and are not listed. Nor is Enter.
pub const BINDINGS: &[Binding] = &[
    bind(&[Plain(Key::Tab)], NextScene, "Next scene"),
    bind(&[Shift(Key::Tab)], PreviousScene, "Previous scene"),
    bind(&[Plain(Key::PageDown)], PageOn, "Reveal, run, or next page"),
    bind(&[Plain(Key::PageUp)], PageBack, "Previous page"),
    bind(&[Char('j')], PageList, "List the pages, to jump to one"),
    bind(&[Plain(Key::Home)], FirstPage, "First page"),
    bind(&[Plain(Key::End)], LastPage, "Last page"),
    bind(&[Char(' '), Char('b'), Char('.')], Pause, "Pause or play"),
    bind(&[Plain(Key::ArrowRight)], StepOn, "One step on"),
    bind(&[Plain(Key::ArrowLeft)], StepBack, "One step back"),
    bind(&[Char('[')], Slower, "Slower"),
    bind(&[Char(']')], Faster, "Faster"),
    bind(&[Char('r')], Restart, "Restart, keeping the sliders"),
    bind(&[Char('R')], Restore, "Restore as written"),
    bind(&[Char('l')], GoLive, "Go live from here"),
    bind(&[Plain(Key::ArrowUp)], SliderBefore, "Choose the slider above"),
    bind(&[Plain(Key::ArrowDown)], SliderAfter, "Choose the slider below"),
    bind(&[Shift(Key::ArrowLeft)], SliderDown, "Move the slider down"),
    bind(&[Shift(Key::ArrowRight)], SliderUp, "Move the slider up"),
    bind(&[Char('m')], Mouse, "Target on the mouse, or Auto"),
    bind(&[Char('p')], Pin, "Pin the target"),
    bind(&[Char('v')], NextVehicle, "Select the next vehicle"),
    bind(&[Char('a')], Arrows, "Arrows"),
    bind(&[Char('g')], Geometry, "Construction geometry"),
    bind(&[Char('t')], Trails, "Trails"),
    bind(&[Char('i')], Inspect, "Show the working"),
    bind(&[Char('o')], Plot, "Large plot"),
    bind(&[Char('c')], Compare, "Compare A and B"),
    bind(&[Char('e')], Edit, "Editing tools"),
    bind(&[Char('n')], Notes, "Show the notes to the room"),
    bind(&[Char('h'), Plain(Key::F5)], HidePanels, "Hide or show the panels"),
    bind(&[Char('f'), Plain(Key::F11)], FullScreen, "Full screen"),
    bind(&[Char('+'), Char('=')], LargerText, "Larger text"),
    bind(&[Char('-')], SmallerText, "Smaller text"),
    bind(&[Char('z')], ZoomIn, "Zoom in"),
    bind(&[Char('x')], ZoomOut, "Zoom out"),
    bind(&[Char('0')], Fit, "Fit the world to the window"),
    bind(&[Command(Key::Z)], Undo, "Undo"),
    bind(&[CommandShift(Key::Z)], Redo, "Redo"),
    bind(&[Command(Key::S)], Save, "Save"),
    bind(&[Command(Key::O)], Open, "Open…"),
    bind(&[Char('?')], Keys, "List the keys"),
    bind(&[Plain(Key::Escape)], Escape, "Drop the tool, close what is open"),
];

impl Press {
    pub fn name(self) -> String {
        let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        let name_of = |key: Key| match key {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            Key::Escape => "Esc",
            _ => key.name(),
        };
        match self {
            Char(' ') => "Space".into(),
            Char(letter) if letter.is_uppercase() => format!("Shift+{letter}"),
            Char(letter) => letter.to_uppercase().collect(),
            Plain(key) => name_of(key).into(),
            Shift(key) => format!("Shift+{}", name_of(key)),
            Command(key) => format!("{command}+{}", name_of(key)),
            CommandShift(key) => format!("{command}+Shift+{}", name_of(key)),
        }
    }

    pub fn is_kept_by_browsers(self) -> bool {
        matches!(self, Plain(Key::F5 | Key::F11))
    }

    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Text(ref text) => text.chars().next().map(Char),
            Event::Key { key, pressed: true, modifiers, .. } => {
                Some(match (modifiers.command, modifiers.shift) {
                    (false, false) => Plain(key),
                    (false, true) => Shift(key),
                    (true, false) => Command(key),
                    (true, true) => CommandShift(key),
                })
            }
            _ => None,
        }
    }

    pub fn shortcut(self) -> Option<Shortcut> {
        let bound = |press: Self| {
            BINDINGS.iter().find(|binding| binding.presses.contains(&press)).map(|binding| binding.shortcut)
        };
        match self {
            Char(digit @ '1'..='9') => Some(Mode(digit as usize - '1' as usize)),
            Plain(Key::Enter) => Some(Confirm),
            // A remote sends Shift+F5 to start its show, and a held Shift should not silence a letter.
            Char(letter) => bound(self).or(bound(Char(letter.to_ascii_lowercase()))),
            Shift(key) => bound(self).or(bound(Plain(key))),
            _ => bound(self),
        }
    }
}

pub fn binding(shortcut: Shortcut) -> Option<&'static Binding> {
    BINDINGS.iter().find(|binding| binding.shortcut == shortcut)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for binding in BINDINGS {
            for press in binding.presses {
                assert_eq!(press.shortcut(), Some(binding.shortcut), "{} is taken", press.name());
            }
        }
    }
}
