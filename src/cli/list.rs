//! `steerlab list`

use std::io::{self, Write};

use crate::files::bundled;

pub fn list(out: &mut dyn Write) -> io::Result<()> {
    let mut files = bundled::topics().flat_map(|topic| topic.files);
    files.try_for_each(|(name, text)| writeln!(out, "{name:<22}{}", bundled::title(text)))
}
