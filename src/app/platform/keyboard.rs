//! The keyboard, with the clipboard that its Paste reads.

pub trait Keyboard {
    /// Leaves this frame's keys in `input`, in order, each with its own modifiers. While the user is
    /// `typing`, letters come as they are and repeat; otherwise they are shortcuts.
    fn read_into(&mut self, input: &mut egui::InputState, typing: bool);
}
