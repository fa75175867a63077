//! What follows the `#` of the page's web address: a bundled name or whole files, and a lesson's page.
//!
//! Files are `data=` and then URL-safe Base64 of zlib of JSON. Anyone can have written that.

use std::collections::BTreeMap;
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::format::{FORMAT, check_format};
use super::origin::Origin;
use super::packet::{Files, PackedFile};
use crate::error::{Error, ErrorKind};
use crate::params::spelling::{self, Nearest};
use crate::text::shorten;

const DATA: &str = "data=";
/// Once unpacked. A lesson's pictures may have 64 MB, which Base64 makes a third larger.
const MAX_MEGABYTES: usize = 100;
const MAX_FILES: usize = 1000;
const MAX_NAME_BYTES: usize = 255;
/// zlib's usual level.
const COMPRESSION: u8 = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    pub destination: Destination,
    /// Counted from 1.
    pub page: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Bundled(&'static str),
    Packed(PackedFile),
}

/// Read first, since the rest may differ in a later format.
#[derive(Deserialize)]
struct Version {
    format: f64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u64,
    open: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    texts: BTreeMap<String, String>,
    /// In Base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    binaries: BTreeMap<String, String>,
}

impl Fragment {
    pub fn parse(text: &str) -> Result<Self, Error> {
        // Mail breaks a long address into lines, and a sentence's last mark may cling to it.
        let text: String = text.split_whitespace().collect();
        let text = text.trim_end_matches(['.', ',', ')', '>', '/']).trim_start_matches('/');
        let (name, page) = match text.split_once('/') {
            Some((name, page)) => (name, Some(parse_page(page)?)),
            None => (text, None),
        };
        let destination = match name.strip_prefix(DATA) {
            Some(data) => Destination::Packed(unpack(data)?),
            None => Destination::Bundled(bundled_name(name)?),
        };
        Ok(Self { destination, page })
    }
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.page {
            Some(page) => write!(f, "{}/{page}", self.destination),
            None => write!(f, "{}", self.destination),
        }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bundled(name) => f.write_str(name),
            Self::Packed(file) => write!(f, "{DATA}{}", pack(file)),
        }
    }
}

fn parse_page(text: &str) -> Result<usize, Error> {
    text.parse().map_err(|_| Error::invalid(format!("`{}` is not the number of a page", shorten(text))))
}

fn bundled_name(word: &str) -> Result<&'static str, Error> {
    if let Some(Origin::Bundled(name)) = Origin::bundled(word) {
        return Ok(name);
    }
    let advice = match spelling::nearest(word, &super::bundled::names()) {
        Nearest::Likely(nearest) => format!(": did you mean `{nearest}`?"),
        Nearest::Unlikely(_) | Nearest::NoNames => String::new(),
    };
    Err(Error::new(
        ErrorKind::UnknownName,
        format!("there is no scene or lesson `{}`{advice}", shorten(word)),
    ))
}

fn pack(file: &PackedFile) -> String {
    let mut contents = Contents {
        format: FORMAT,
        open: file.name().into(),
        texts: BTreeMap::new(),
        binaries: BTreeMap::new(),
    };
    for (name, bytes) in file.files() {
        match std::str::from_utf8(bytes) {
            Ok(text) => contents.texts.insert(name.clone(), text.into()),
            Err(_) => contents.binaries.insert(name.clone(), STANDARD.encode(bytes)),
        };
    }
    let json = serde_json::to_vec(&contents).expect("texts by name are always JSON");
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, COMPRESSION))
}

fn unpack(data: &str) -> Result<PackedFile, Error> {
    let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let json = decompress_to_vec_zlib_with_limit(&compressed, MAX_MEGABYTES << 20).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput {
            over_limit(format!("{MAX_MEGABYTES} MB"))
        } else {
            damaged()
        }
    })?;
    let Version { format } = serde_json::from_slice(&json).map_err(|_| damaged())?;
    check_format(format)?;
    let Contents { open, texts, binaries, .. } = serde_json::from_slice(&json).map_err(|_| damaged())?;
    if texts.len() + binaries.len() > MAX_FILES {
        return Err(over_limit(format!("{MAX_FILES} files")));
    }

    let mut files = Files::new();
    for (name, text) in texts {
        files.insert(name, text.into_bytes().into());
    }
    for (name, base64) in binaries {
        files.insert(name, STANDARD.decode(base64).map_err(|_| damaged())?.into());
    }
    if files.keys().any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(over_limit(format!("{MAX_NAME_BYTES} bytes in a file's name")));
    }
    PackedFile::among(files, &open).map_err(|_| damaged())
}

fn damaged() -> Error {
    Error::new(ErrorKind::Syntax, "it is cut short or damaged: copy it again, all the way to its end")
}

fn over_limit(limit: String) -> Error {
    Error::new(ErrorKind::OverLimit, format!("what it carries is over the limit of {limit}"))
}
