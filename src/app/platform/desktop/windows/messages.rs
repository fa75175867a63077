//! Sees the window's messages before miniquad does.

use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::SC_SCREENSAVE;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, GWLP_WNDPROC, PostMessageW, SC_MONITORPOWER, SetTimer, SetWindowLongPtrW, WA_INACTIVE,
    WM_ACTIVATE, WM_APP, WM_CAPTURECHANGED, WM_DROPFILES, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_PAINT,
    WM_SYSCOMMAND, WM_TIMER, WNDPROC,
};

use super::placement::{self, Windowed};
use crate::app::platform::desktop::window_system::MILLISECONDS_A_BEAT;

/// Our own message. Its `WPARAM` is 1 for on.
const SET_FULL_SCREEN: u32 = WM_APP;
/// The number of our timer.
const HEARTBEAT: usize = 1;
/// The rest of a system command's bits are Windows' own.
const COMMAND_BITS: u32 = 0xfff0;

// Windows calls a plain function, which has nowhere else to keep anything.
thread_local! {
    static MINIQUADS_HANDLER: Cell<WNDPROC> = const { Cell::new(None) };
    static IS_DRAGGING: Cell<bool> = const { Cell::new(false) };
    static BEFORE_FULL_SCREEN: Cell<Option<Windowed>> = const { Cell::new(None) };
    static WAS_EXPOSED: Cell<bool> = const { Cell::new(false) };
    static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) };
}

pub fn intercept(window: HWND) {
    let earlier = unsafe { SetWindowLongPtrW(window, GWLP_WNDPROC, handle as *const () as isize) };
    // SAFETY: what stood at that index is a window procedure, or null.
    MINIQUADS_HANDLER.set(unsafe { std::mem::transmute::<isize, WNDPROC>(earlier) });
}

pub fn start_heartbeat(window: HWND) {
    unsafe { SetTimer(window, HEARTBEAT, MILLISECONDS_A_BEAT, None) };
}

pub fn take_exposure() -> bool {
    WAS_EXPOSED.take()
}

pub fn take_dropped() -> Option<PathBuf> {
    DROPPED.take()
}

/// It happens after this frame, since a change of size calls on miniquad, which is in the middle of one.
pub fn ask_for_full_screen(window: HWND, is_on: bool) {
    unsafe { PostMessageW(window, SET_FULL_SCREEN, is_on.into(), 0) };
}

extern "system" fn handle(window: HWND, message: u32, word: WPARAM, long: LPARAM) -> LRESULT {
    let pass_on = |message| unsafe { CallWindowProcW(MINIQUADS_HANDLER.get(), window, message, word, long) };
    match message {
        // Without the capture, nothing is heard of a drag once it is outside the window.
        WM_LBUTTONDOWN => {
            unsafe { SetCapture(window) };
            IS_DRAGGING.set(true);
        }
        WM_LBUTTONUP => {
            IS_DRAGGING.set(false);
            unsafe { ReleaseCapture() };
        }
        // As by Alt+Tab. The real release will go to another window.
        WM_CAPTURECHANGED if IS_DRAGGING.get() => {
            IS_DRAGGING.set(false);
            return pass_on(WM_LBUTTONUP);
        }
        // miniquad would tell nobody, and abort on a folder.
        WM_DROPFILES => {
            DROPPED.set(first_path(word as HDROP));
            return 0;
        }
        SET_FULL_SCREEN => {
            set_full_screen(window, word != 0);
            return 0;
        }
        WM_TIMER if word == HEARTBEAT => {
            let inactive = WA_INACTIVE as WPARAM;
            return unsafe { CallWindowProcW(MINIQUADS_HANDLER.get(), window, WM_ACTIVATE, inactive, 0) };
        }
        WM_PAINT => WAS_EXPOSED.set(true),
        WM_SYSCOMMAND if would_blank_a_slide(word) => return 0,
        _ => {}
    }
    pass_on(message)
}

fn first_path(dropped: HDROP) -> Option<PathBuf> {
    let length = unsafe { DragQueryFileW(dropped, 0, null_mut(), 0) };
    // SAFETY: the buffer has the length that Windows is told, which is one more for the closing zero.
    let mut letters = vec![0; length as usize + 1];
    unsafe { DragQueryFileW(dropped, 0, letters.as_mut_ptr(), length + 1) };
    unsafe { DragFinish(dropped) };
    (length > 0).then(|| OsString::from_wide(&letters[..length as usize]).into())
}

fn set_full_screen(window: HWND, is_on: bool) {
    if let Some(before) = BEFORE_FULL_SCREEN.take() {
        placement::restore(window, before);
    }
    if is_on {
        BEFORE_FULL_SCREEN.set(Some(placement::fill_monitor(window)));
    }
}

fn would_blank_a_slide(command: WPARAM) -> bool {
    BEFORE_FULL_SCREEN.get().is_some()
        && matches!(command as u32 & COMMAND_BITS, SC_SCREENSAVE | SC_MONITORPOWER)
}
