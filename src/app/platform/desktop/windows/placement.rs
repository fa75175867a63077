//! Where the window is, on the monitor that it is on. miniquad knows only the primary one.

use std::ptr::null_mut;

use glam::{IVec2, ivec2};
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetClientRect, GetWindowLongW, GetWindowRect, SWP_FRAMECHANGED, SWP_NOZORDER, SetWindowLongW,
    SetWindowPos, WS_MAXIMIZE, WS_OVERLAPPEDWINDOW,
};

use crate::app::platform::desktop::window_system::intended_size;

/// What to go back to from full screen.
#[derive(Clone, Copy)]
pub struct Windowed {
    style: i32,
    outline: RECT,
}

pub fn fit_to_monitor(window: HWND) {
    let room = monitor_of(window).rcWork;
    let mut inside = RECT::default();
    unsafe { GetClientRect(window, &mut inside) };
    let frame = size_of_rect(outline_of(window)) - size_of_rect(inside);
    let size = intended_size(size_of_rect(room).as_vec2()).as_ivec2() + frame;
    let corner = ivec2(room.left, room.top) + (size_of_rect(room) - size).max(IVec2::ZERO) / 2;
    place(
        window,
        RECT { left: corner.x, top: corner.y, right: corner.x + size.x, bottom: corner.y + size.y },
    );
}

pub fn fill_monitor(window: HWND) -> Windowed {
    let before =
        Windowed { style: unsafe { GetWindowLongW(window, GWL_STYLE) }, outline: outline_of(window) };
    let monitor = monitor_of(window).rcMonitor;
    // A window that counts as maximised stays under the taskbar.
    unsafe {
        SetWindowLongW(window, GWL_STYLE, before.style & !((WS_OVERLAPPEDWINDOW | WS_MAXIMIZE) as i32))
    };
    place(window, monitor);
    before
}

pub fn restore(window: HWND, before: Windowed) {
    unsafe { SetWindowLongW(window, GWL_STYLE, before.style) };
    place(window, before.outline);
}

fn monitor_of(window: HWND) -> MONITORINFO {
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut monitor) };
    monitor
}

fn outline_of(window: HWND) -> RECT {
    let mut outline = RECT::default();
    unsafe { GetWindowRect(window, &mut outline) };
    outline
}

fn size_of_rect(rect: RECT) -> IVec2 {
    ivec2(rect.right - rect.left, rect.bottom - rect.top)
}

fn place(window: HWND, outline: RECT) {
    let size = size_of_rect(outline);
    let flags = SWP_NOZORDER | SWP_FRAMECHANGED;
    unsafe { SetWindowPos(window, null_mut(), outline.left, outline.top, size.x, size.y, flags) };
}
