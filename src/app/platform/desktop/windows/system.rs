//! miniquad's window, as Windows knows it.

use std::path::PathBuf;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{PtInRect, ScreenToClient};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    FindWindowExW, GetClientRect, GetCursorPos, GetWindowThreadProcessId, IsIconic, WindowFromPoint,
};
use windows_sys::w;

use super::{messages, placement};
use crate::app::platform::desktop::window_system::WindowSystem;

pub struct Windows {
    window: HWND,
}

impl Windows {
    pub fn attach() -> Result<Self, &'static str> {
        let window = own_window().ok_or("the window was not found")?;
        messages::intercept(window);
        messages::start_heartbeat(window);
        placement::fit_to_monitor(window);
        Ok(Self { window })
    }
}

/// miniquad gives no handle to it.
fn own_window() -> Option<HWND> {
    let mut window = null_mut();
    loop {
        window = unsafe { FindWindowExW(null_mut(), window, w!("MINIQUADAPP"), null()) };
        if window.is_null() {
            return None;
        }
        let mut process = 0;
        unsafe { GetWindowThreadProcessId(window, &mut process) };
        if process == std::process::id() {
            return Some(window);
        }
    }
}

impl WindowSystem for Windows {
    /// miniquad never signals it here.
    fn has_pointer_left(&self, _: bool) -> bool {
        let mut pointer = POINT::default();
        let mut inside = RECT::default();
        unsafe {
            GetCursorPos(&mut pointer);
            let is_over_another = WindowFromPoint(pointer) != self.window;
            ScreenToClient(self.window, &mut pointer);
            GetClientRect(self.window, &mut inside);
            is_over_another || PtInRect(&inside, pointer) == 0
        }
    }

    fn take_dropped(&mut self) -> Option<PathBuf> {
        messages::take_dropped()
    }

    fn has_heartbeat(&self) -> bool {
        true
    }

    fn is_minimised(&self) -> bool {
        unsafe { IsIconic(self.window) != 0 }
    }

    fn take_exposure(&mut self) -> bool {
        messages::take_exposure()
    }

    fn set_full_screen(&mut self, is_on: bool) {
        messages::ask_for_full_screen(self.window, is_on);
    }
}
