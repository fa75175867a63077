//! Drops a file on a window as a file manager does: by XDND, offering only a list of URIs.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::driver::{Window, wait_for};

pub fn drop_on(window: &Window, path: &Path) {
    let (server, screen) = x11rb::connect(Some(&window.desktop.display)).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let source = server.generate_id().unwrap();
    let root = server.setup().roots[screen].root;
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();

    let proxy = server.get_property(false, window.id(), atom("XdndProxy"), AtomEnum::WINDOW, 0, 1).unwrap();
    let receiver = proxy.reply().unwrap().value32().map_or(window.id(), |mut ids| ids.next().unwrap());
    let send = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, window.id(), atom(kind), data);
        server.send_event(false, receiver, EventMask::NO_EVENT, message).unwrap();
    };
    let [left, top, ..] = window.outline();
    let position = ((left + 300) << 16 | (top + 300)) as u32;
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, position, x11rb::CURRENT_TIME, atom("XdndActionCopy")]);

    let list = format!("{}\r\n", url::Url::from_file_path(path).unwrap());
    wait_for("the drop is finished", || {
        server.flush().unwrap();
        match server.poll_for_event().unwrap()? {
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return Some(()),
            Event::ClientMessage(status) => {
                assert_eq!(status.data.as_data32()[1] & 1, 1, "the window refuses it");
                send("XdndDrop", [source, 0, x11rb::CURRENT_TIME, 0, 0]);
            }
            Event::SelectionRequest(request) => {
                let requestor = request.requestor;
                server
                    .change_property8(
                        PropMode::REPLACE,
                        requestor,
                        request.property,
                        request.target,
                        list.as_bytes(),
                    )
                    .unwrap();
                let delivery = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    sequence: 0,
                    time: request.time,
                    requestor,
                    selection: request.selection,
                    target: request.target,
                    property: request.property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, delivery).unwrap();
            }
            _ => {}
        }
        None
    });
}
