//! Wakes miniquad now and then, by telling its window that the focus has gone.

use std::error::Error;
use std::time::Duration;

use x11rb::protocol::xproto::{
    ConnectionExt as _, EventMask, FOCUS_OUT_EVENT, FocusOutEvent, NotifyDetail, NotifyMode, Window,
};

use crate::app::platform::desktop::window_system::MILLISECONDS_A_BEAT;

/// It beats until the window is closed.
pub fn start(window: Window) -> Result<(), Box<dyn Error>> {
    let (server, _) = x11rb::connect(None)?;
    let beat = FocusOutEvent {
        response_type: FOCUS_OUT_EVENT,
        detail: NotifyDetail::NONE,
        sequence: 0,
        event: window,
        mode: NotifyMode::NORMAL,
    };
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(MILLISECONDS_A_BEAT.into()));
            // With no mask, it goes only to whoever made the window.
            let Ok(sent) = server.send_event(false, window, EventMask::NO_EVENT, beat) else { break };
            let Ok(()) = sent.check() else { break };
        }
    });
    Ok(())
}
