//! What miniquad leaves undone, or does wrong, on one system or another.

use std::path::PathBuf;

use super::accents::Accent;

/// Whether miniquad sleeps until it is asked for a frame. On macOS nothing could wake it to look at the files.
pub const DRAWS_ON_REQUEST: bool = cfg!(any(windows, target_os = "linux"));
#[cfg(any(windows, target_os = "linux"))]
pub const MILLISECONDS_A_BEAT: u32 = 50;

/// Each method does what miniquad would, unless the system has a better answer.
pub trait WindowSystem {
    /// `has_signalled` is whether miniquad's last word on the pointer was that it left the window.
    fn has_pointer_left(&self, has_signalled: bool) -> bool {
        has_signalled
    }

    /// To be called once for each key that goes down. It gives the accent, if that was a dead key.
    fn note_key_down(&mut self) -> Option<Accent> {
        None
    }

    /// A file or folder that was dropped on the window without miniquad's knowing. Of several, the first.
    fn take_dropped(&mut self) -> Option<PathBuf> {
        None
    }

    /// Whether it wakes miniquad every [`MILLISECONDS_A_BEAT`], which has no timer of its own. A beat arrives
    /// as a `window_minimized_event`, which in truth means only that the focus has gone, and does no harm.
    fn has_heartbeat(&self) -> bool {
        false
    }

    fn is_minimised(&self) -> bool {
        false
    }

    /// Whether some of the window has come into view since this was last asked.
    fn take_exposure(&mut self) -> bool {
        false
    }

    fn set_full_screen(&mut self, is_on: bool) {
        miniquad::window::set_fullscreen(is_on);
    }
}

/// For macOS, and for a system that could not be reached.
pub struct MiniquadAlone;

impl WindowSystem for MiniquadAlone {}

/// miniquad takes the window's size for pixels, which are small on a dense screen. This is the size that
/// was meant, as far as it fits the `room`.
#[cfg(any(windows, target_os = "linux"))]
pub fn intended_size(room: glam::Vec2) -> glam::Vec2 {
    /// The rest is for the window's frame.
    const SHARE_OF_THE_ROOM: f32 = 0.92;

    let in_points = glam::Vec2::from(miniquad::window::screen_size());
    (in_points * miniquad::window::dpi_scale()).min(room * SHARE_OF_THE_ROOM).round()
}
