//! Takes dropped files, by the XDND protocol. miniquad takes only bare paths, and file managers send URIs.

use std::path::PathBuf;

use url::Url;
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SelectionNotifyEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const XDND_VERSION: u32 = 5;
/// In words of four bytes: room for the longest path, with every byte escaped.
const MAX_LIST_LENGTH: u32 = 4096;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection, XdndStatus,
        URI_LIST: b"text/uri-list",
    }
}

pub struct Drops {
    atoms: Atoms,
    window: Window,
    /// An unseen window of this connection's, to which the messages for `window` are sent instead.
    proxy: Window,
    /// The window that the last drop came from.
    source: Window,
}

impl Drops {
    pub fn take_over(server: &RustConnection, root: Window, window: Window) -> Result<Self, ReplyOrIdError> {
        let atoms = Atoms::new(server)?.reply()?;
        let proxy = server.generate_id()?;
        server.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )?;
        server.change_property32(
            PropMode::REPLACE,
            proxy,
            atoms.XdndAware,
            AtomEnum::ATOM,
            &[XDND_VERSION],
        )?;
        for holder in [proxy, window] {
            server.change_property32(
                PropMode::REPLACE,
                holder,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
        }
        Ok(Self { atoms, window, proxy, source: x11rb::NONE })
    }

    /// Says yes to whatever is held over the window, and asks for its files when it is let go.
    pub fn answer(
        &mut self,
        server: &RustConnection,
        message: &ClientMessageEvent,
    ) -> Result<(), ReplyError> {
        let atoms = self.atoms;
        let [source, _, time, ..] = message.data.as_data32();
        if message.type_ == atoms.XdndPosition {
            send(server, source, atoms.XdndStatus, [self.window, true.into(), 0, 0, atoms.XdndActionCopy])?;
        } else if message.type_ == atoms.XdndDrop {
            self.source = source;
            server.convert_selection(
                self.proxy,
                atoms.XdndSelection,
                atoms.URI_LIST,
                atoms.URI_LIST,
                time,
            )?;
        }
        Ok(())
    }

    /// Nothing, if what was dropped is not a file on this machine.
    pub fn receive(
        &self,
        server: &RustConnection,
        delivery: &SelectionNotifyEvent,
    ) -> Result<Option<PathBuf>, ReplyError> {
        let mut path = None;
        if delivery.property != x11rb::NONE {
            let list = server.get_property(
                true,
                self.proxy,
                delivery.property,
                AtomEnum::ANY,
                0,
                MAX_LIST_LENGTH,
            )?;
            path = String::from_utf8_lossy(&list.reply()?.value).lines().find_map(local_path);
        }
        let verdict = [self.window, path.is_some().into(), self.atoms.XdndActionCopy, 0, 0];
        send(server, self.source, self.atoms.XdndFinished, verdict)?;
        Ok(path)
    }
}

fn send(server: &RustConnection, to: Window, kind: Atom, data: [u32; 5]) -> Result<(), ReplyError> {
    server.send_event(false, to, EventMask::NO_EVENT, ClientMessageEvent::new(32, to, kind, data))?;
    Ok(())
}

fn local_path(uri: &str) -> Option<PathBuf> {
    let uri = Url::parse(uri).ok()?;
    if uri.scheme() == "file" { uri.to_file_path().ok() } else { None }
}
