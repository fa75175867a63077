//! The one way from Rust to the page: a request in JSON, and its reply. `web/messages.d.ts` has the same types.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::platform::clock::Clock;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request<'a> {
    Start,
    /// What has happened since the last frame.
    Input,
    /// The bytes of a file that an upload listed.
    TakeFile {
        number: u32,
    },
    ChooseFiles,
    /// With the bytes attached.
    Download {
        name: &'a str,
    },
    DownloadPage {
        name: &'a str,
        fragment: &'a str,
    },
    CopyAddress {
        fragment: &'a str,
        remark: &'a str,
    },
    CopyText {
        text: &'a str,
    },
    /// What leads to the document on the stage. A destination can be large, and is sent only if it is new.
    ShowAddress {
        destination: Option<String>,
        page: Option<usize>,
    },
    ShowStatus(&'a Status),
    /// With its JSON attached.
    Report,
    Crash {
        message: &'a str,
    },
    Read {
        key: &'a str,
    },
    Write {
        key: &'a str,
        text: &'a str,
    },
    Remove {
        key: &'a str,
    },
    List {
        prefix: &'a str,
    },
}

/// What the page must know of the app between frames.
#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub title: String,
    pub is_typing: bool,
    pub is_full_screen: bool,
    pub would_lose_work: bool,
    /// If so, a frame would show nothing new.
    pub is_at_rest: bool,
    /// If so, whatever is chosen or dropped is a hand-in.
    pub is_marking: bool,
    /// The key of the recovery copy of the work on the stage.
    pub copy: Option<String>,
}

// SAFETY: `web/bridge.js` gives these three, with these signatures.
#[link(wasm_import_module = "steerlab")]
unsafe extern "C" {
    safe fn seconds_now() -> f64;
    /// Reads the two slices, and gives the length of its reply.
    fn request(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize) -> usize;
    /// Writes that reply.
    fn read_reply(into: *mut u8);
}

/// Sends a request with some bytes attached, and gives those of the reply.
pub fn exchange(message: &Request, attached: &[u8]) -> Vec<u8> {
    let json = serde_json::to_vec(message).expect("a request is always JSON");
    // SAFETY: both slices outlive the call.
    let length = unsafe { request(json.as_ptr(), json.len(), attached.as_ptr(), attached.len()) };
    let mut reply = vec![0; length];
    // SAFETY: the page writes exactly the length that it has just given.
    unsafe { read_reply(reply.as_mut_ptr()) };
    reply
}

pub fn tell(message: &Request) {
    exchange(message, &[]);
}

pub fn ask<Reply: DeserializeOwned>(message: &Request) -> Reply {
    serde_json::from_slice(&exchange(message, &[])).expect("the page and the app are built together")
}

pub struct PageClock;

impl Clock for PageClock {
    fn now(&self) -> f64 {
        seconds_now()
    }
}
