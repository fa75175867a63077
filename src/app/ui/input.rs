//! Turns a frame's keys, and the pointer on the stage, into actions.

use egui::Key;

use super::keys::Press;
use super::viewport;
use crate::app::action::{Action, FileDialogAction, Shortcut, UiNote};
use crate::app::state::State;

#[derive(Default)]
pub struct Input {
    pub actions: Vec<Action>,
    /// These wait until the text fields have been drawn, and have taken the letters that came before.
    pub after_typing: Vec<Action>,
}

pub fn read_input(ctx: &egui::Context, state: &State) -> Input {
    let mut input = Input::default();
    let presses: Vec<Press> = ctx.input(|input| input.events.iter().filter_map(Press::of).collect());
    if ctx.input(|input| input.pointer.any_pressed()) {
        input.actions.push(Action::Note(UiNote::NewGesture));
    }
    if ctx.input(|input| !input.events.is_empty() || input.pointer.any_down()) {
        input.actions.push(Action::Note(UiNote::Input));
    }
    // The pointer comes first, since it was over the scene that a key may be about to close.
    if let Some(pointer) = viewport::read_pointer(ctx, state) {
        input.actions.push(Action::Pointer(pointer));
    }

    if state.keys_are_text() {
        read_while_typing(&presses, state, &mut input);
        return input;
    }
    // No widget is to see a key that is a shortcut.
    ctx.input_mut(|input| input.events.retain(|event| Press::of(event).is_none()));
    for press in presses {
        if state.file_dialog.is_some() {
            input.actions.extend(read_in_dialog(press));
        } else {
            read_shortcut(ctx, press, &mut input.actions);
        }
    }
    input
}

fn read_while_typing(presses: &[Press], state: &State, input: &mut Input) {
    if !presses.is_empty() {
        input.actions.push(Action::Note(UiNote::NewGesture));
    }
    if presses.contains(&Press::Plain(Key::Escape)) {
        input.actions.push(Action::FileDialog(FileDialogAction::Cancel));
    } else if presses.contains(&Press::Command(Key::S)) && state.file_dialog.is_none() {
        input.after_typing.push(Action::Shortcut(Shortcut::Save));
    }
}

/// Someone who begins to type a file's name outside its field must not switch the scene that is being saved.
fn read_in_dialog(press: Press) -> Option<Action> {
    match press {
        Press::Plain(Key::Enter) => Some(Action::FileDialog(FileDialogAction::Confirm)),
        Press::Plain(Key::Escape) => Some(Action::FileDialog(FileDialogAction::Cancel)),
        _ => None,
    }
}

fn read_shortcut(ctx: &egui::Context, press: Press, actions: &mut Vec<Action>) {
    let Some(shortcut) = press.shortcut() else { return };
    actions.push(Action::Note(UiNote::NewGesture));
    actions.push(Action::Note(UiNote::KeyPressed(press.name())));
    // Only egui knows that a menu is open.
    if shortcut == Shortcut::Escape && ctx.memory(|memory| memory.any_popup_open()) {
        ctx.memory_mut(|memory| memory.close_popup());
    } else {
        actions.push(Action::Shortcut(shortcut));
    }
}
