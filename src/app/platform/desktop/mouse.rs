//! The mouse, on its way to egui. The bridge never says that it has left the window.

use egui_miniquad::EguiMq;
use miniquad::MouseButton;

use super::window_system::WindowSystem;

/// What the system counts for one line of scrolling. macOS counts points, and egui's line has 40.
const WHEEL_UNITS_A_LINE: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    1.0
};

#[derive(Default)]
pub struct Mouse {
    held: Vec<MouseButton>,
    has_signalled_leaving: bool,
    was_released_in_this_frame: bool,
}

impl Mouse {
    pub fn scroll(egui: &mut EguiMq, x: f32, y: f32) {
        egui.mouse_wheel_event(x / WHEEL_UNITS_A_LINE, y / WHEEL_UNITS_A_LINE);
    }

    pub fn press(&mut self, egui: &mut EguiMq, button: MouseButton, x: f32, y: f32) {
        self.held.push(button);
        egui.mouse_button_down_event(button, x, y);
    }

    pub fn release(&mut self, egui: &mut EguiMq, button: MouseButton, x: f32, y: f32) {
        self.held.retain(|held| *held != button);
        self.was_released_in_this_frame = true;
        egui.mouse_button_up_event(button, x, y);
    }

    pub fn leave(&mut self) {
        self.has_signalled_leaving = true;
    }

    /// It may come back with no button down, if another program took the pointer in the middle of a drag.
    pub fn enter(&mut self, egui: &mut EguiMq, has_a_button_down: bool, x: f32, y: f32) {
        self.has_signalled_leaving = false;
        if !has_a_button_down {
            while let Some(&button) = self.held.last() {
                self.release(egui, button, x, y);
            }
        }
        egui.mouse_motion_event(x, y);
    }

    /// A drag goes on outside the window, and must be seen to end before the pointer is forgotten.
    pub fn begin_frame(&mut self, ctx: &egui::Context, system: &dyn WindowSystem) {
        let is_dragging = !self.held.is_empty() || self.was_released_in_this_frame;
        self.was_released_in_this_frame = false;
        if !is_dragging && system.has_pointer_left(self.has_signalled_leaving) {
            ctx.input_mut(|input| input.pointer = egui::PointerState::default());
        }
    }
}
