//! Finds miniquad's window, of which it gives no handle.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, Window};
use x11rb::rust_connection::RustConnection;

/// The window with this class that this process made. Other Steerlabs may be open.
pub fn find(server: &RustConnection, root: Window, class: &str) -> Result<Option<Window>, ReplyError> {
    // As the server sees it, which in a container is not as we do.
    let own_process = process_behind(server, server.setup().resource_id_base)?;
    let mut unseen = vec![root];
    while let Some(window) = unseen.pop() {
        match children_unless_ours(server, window, class, own_process) {
            Ok(Some(children)) => unseen.extend(children),
            Ok(None) => return Ok(Some(window)),
            // It has closed meanwhile.
            Err(ReplyError::X11Error(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

fn children_unless_ours(
    server: &RustConnection,
    window: Window,
    class: &str,
    own_process: Option<u32>,
) -> Result<Option<Vec<Window>>, ReplyError> {
    let names =
        server.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, u32::MAX)?.reply()?;
    let has_the_class = names.value.split(|&byte| byte == 0).any(|name| name == class.as_bytes());
    if has_the_class && own_process.is_some() && process_behind(server, window)? == own_process {
        return Ok(None);
    }
    Ok(Some(server.query_tree(window)?.reply()?.children))
}

/// Nothing, if it is on another machine than the server.
fn process_behind(server: &RustConnection, resource: u32) -> Result<Option<u32>, ReplyError> {
    let question = ClientIdSpec { client: resource, mask: ClientIdMask::LOCAL_CLIENT_PID };
    let answer = server.res_query_client_ids(&[question])?.reply()?;
    Ok(answer.ids.first().and_then(|id| id.value.first().copied()))
}
