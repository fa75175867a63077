//! The console on Windows, which a double click should not open.
//!
//! The program is a console program all the same, since a prompt waits only for those, and learns only
//! their status. Its manifest asks for no console to be made for it, which older versions of Windows ignore.

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};
use windows_sys::w;

/// Closes a console that was made for this program alone.
pub fn close_if_unshared() {
    if !is_unshared() {
        return;
    }
    // SAFETY: these take no pointers but null. Rust drops what is written to a null handle.
    unsafe {
        FreeConsole();
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(stream, null_mut());
        }
    }
}

/// Shows an error in a box, if standard error goes nowhere, or to a console that is about to close.
pub fn show_if_unread(message: &str) {
    if !is_unshared() && !io::stderr().as_raw_handle().is_null() {
        return;
    }
    let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("Steerlab"), MB_ICONERROR | MB_SETFOREGROUND) };
}

fn is_unshared() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has the length that Windows is told.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    count == 1 && io::stderr().is_terminal() && io::stdout().is_terminal()
}
