//! The connection, and the events that come on it.

use std::collections::VecDeque;
use std::error::Error;
use std::path::PathBuf;

use glam::vec2;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::ConnectionExt as _;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyPressEvent, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::drops::Drops;
use super::{dead_keys, heartbeat, own_window};
use crate::app::platform::desktop::accents::Accent;
use crate::app::platform::desktop::window_system::{WindowSystem, intended_size};

pub struct X11 {
    server: RustConnection,
    root: Window,
    window: Window,
    drops: Drops,
    dropped: Option<PathBuf>,
    /// Those that miniquad has yet to report. It gets the same ones, in the same order.
    presses: VecDeque<KeyPressEvent>,
    is_minimised: bool,
    was_exposed: bool,
}

impl X11 {
    /// To the open window of that class.
    pub fn attach(class: &str) -> Result<Self, Box<dyn Error>> {
        let (server, screen) = x11rb::connect(None)?;
        let screen = server.setup().roots[screen].clone();
        let root = screen.root;
        if miniquad::window::dpi_scale() > 1.0 {
            let size = intended_size(vec2(screen.width_in_pixels.into(), screen.height_in_pixels.into()));
            miniquad::window::set_window_size(size.x as u32, size.y as u32);
        }
        let window =
            own_window::find(&server, root, class)?.ok_or("the X server does not say whose window it is")?;
        server.xkb_use_extension(1, 0)?.reply()?;
        server.change_window_attributes(
            window,
            &ChangeWindowAttributesAux::new()
                .event_mask(EventMask::KEY_PRESS | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY),
        )?;
        let drops = Drops::take_over(&server, root, window)?;
        server.sync()?;
        heartbeat::start(window)?;
        Ok(Self {
            server,
            root,
            window,
            drops,
            dropped: None,
            presses: VecDeque::new(),
            is_minimised: false,
            was_exposed: false,
        })
    }

    fn read_events(&mut self) -> Result<(), ReplyError> {
        while let Some(event) = self.server.poll_for_event()? {
            match event {
                Event::KeyPress(press) => self.presses.push_back(press),
                Event::ClientMessage(message) => self.drops.answer(&self.server, &message)?,
                Event::SelectionNotify(delivery) => {
                    self.dropped = self.drops.receive(&self.server, &delivery)?
                }
                Event::Expose(_) => self.was_exposed = true,
                Event::UnmapNotify(_) => self.is_minimised = true,
                Event::MapNotify(_) => self.is_minimised = false,
                // Such as a new layout, or an error because the source of a drop has closed.
                _ => {}
            }
        }
        Ok(self.server.flush()?)
    }

    fn accent_of_next_press(&mut self) -> Result<Option<Accent>, ReplyError> {
        self.server.sync()?;
        self.read_events()?;
        match self.presses.pop_front() {
            Some(press) => dead_keys::accent_of(&self.server, &press),
            // It came before this connection was made.
            None => Ok(None),
        }
    }

    fn is_under_pointer(&self) -> Result<bool, ReplyError> {
        let mut under = self.root;
        while under != self.window && under != x11rb::NONE {
            under = self.server.query_pointer(under)?.reply()?.child;
        }
        Ok(under == self.window)
    }
}

/// An error means that another program's window has just closed, or that the server has gone, and miniquad
/// will end the program. Either way there is nothing to report, and miniquad's own answer stands.
impl WindowSystem for X11 {
    fn has_pointer_left(&self, has_signalled: bool) -> bool {
        // The signal also comes when the window manager looks at a click.
        has_signalled && !matches!(self.is_under_pointer(), Ok(true))
    }

    fn note_key_down(&mut self) -> Option<Accent> {
        self.accent_of_next_press().ok()?
    }

    /// It reads every waiting event, and so also notes an exposure, and whether the window is minimised.
    fn take_dropped(&mut self) -> Option<PathBuf> {
        self.read_events().ok()?;
        self.dropped.take()
    }

    fn has_heartbeat(&self) -> bool {
        true
    }

    fn is_minimised(&self) -> bool {
        self.is_minimised
    }

    fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.was_exposed)
    }
}
