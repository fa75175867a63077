//! `steerlab import`

use std::io::{self, Write};
use std::path::PathBuf;

use super::terminal::warn;
use crate::error::Error;
use crate::files::document::Document;
use crate::files::encoding;
use crate::files::origin::Origin;
use crate::files::writers::{atomic, scene_writer};

#[derive(clap::Args)]
pub struct ImportCommand {
    /// A Moving AI .map, or a table with an x and a y on each line
    file: PathBuf,
    /// The pixels to a tile of a map, or to a unit of a track; a size that suits if left out
    #[arg(long, value_name = "PX", value_parser = parse_scale, allow_negative_numbers = true)]
    scale: Option<f32>,
    /// The scene to write; standard output if left out
    #[arg(short, long, value_name = "SCENE")]
    output: Option<PathBuf>,
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale: &f32| scale.is_finite() && *scale > 0.0)
        .ok_or("write a number above 0, such as 16")
}

impl ImportCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let text = encoding::read(&self.file)?;
        let document = Document::import(&Origin::File(self.file.clone()), &text, self.scale)?;
        let toml = scene_writer::to_toml(&document.playable(1)?.scene);
        match &self.output {
            Some(path)
                if path
                    .canonicalize()
                    .is_ok_and(|path| self.file.canonicalize().is_ok_and(|own| own == path)) =>
            {
                return Err(Error::invalid("is the file to import: give the scene another name")
                    .about(path.display())
                    .into());
            }
            Some(path) => atomic::write(path, toml.as_bytes())?,
            None => out.write_all(toml.as_bytes())?,
        }
        warn(format_args!("{}", document.import_summary.unwrap_or_default()));
        Ok(())
    }
}
