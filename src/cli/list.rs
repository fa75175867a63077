//! `steerlab list`

use std::io::{self, Write};

use crate::files::bundled;

pub fn list(out: &mut dyn Write) -> io::Result<()> {
    for topic in bundled::topics() {
        for (name, text) in topic.files {
            writeln!(out, "{name:<23} {}", bundled::title(text))?;
        }
    }
    Ok(())
}
