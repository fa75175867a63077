//! `steerlab figure`

use std::io;
use std::path::PathBuf;

use super::options::Input;
use super::terminal::{progress_bar, relay_prints, warn_if_diverged};
use crate::error::{Error, ErrorKind};
use crate::export::figure::{Figure, Format, SIDES};
use crate::history::run::Run;
use crate::history::session::Session;
use crate::params::Choice;
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::theme::Theme;
use crate::scene::view::View;
use crate::sim::cancel::NEVER;

/// A figure reports the share that is done, and a progress bar counts whole ticks.
const PROGRESS_TICKS: u64 = 1000;

#[derive(clap::Args)]
pub struct FigureCommand {
    #[command(flatten)]
    input: Input,
    /// The step to show, or to begin a GIF at
    #[arg(long, value_name = "N", default_value_t = 0)]
    step: u64,
    /// The step to end a GIF at
    #[arg(long, value_name = "M")]
    to: Option<u64>,
    /// A file ending in .svg, .png or .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1080x720", value_parser = parse_size)]
    size: [u32; 2],
    /// light, dark, or safe for colour-blind viewers
    #[arg(long, default_value = "light", value_parser = Theme::from_word)]
    theme: Theme,
    /// The vehicle whose arrows are bold [default: the scene's choice]
    #[arg(long, value_name = "ID")]
    vehicle: Option<usize>,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let parse_side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = parse_side(width)
        && let Some(height) = parse_side(height)
    {
        return Ok([width, height]);
    }
    Err(format!("write a size like 1080x720, each side from {} to {}", SIDES.start(), SIDES.end()))
}

impl FigureCommand {
    pub fn run(&self) -> io::Result<()> {
        let last_step = self.last_step()?;
        let mut session = Session::new(self.input.load()?);
        let figure = Figure {
            pixels: self.size,
            theme: self.theme,
            view: self.view(&session.main.run)?,
            camera: Camera::default(),
            heading: true,
            revealed: None,
            overlay: false,
            steps: [self.step, last_step],
        };

        let bar = progress_bar(PROGRESS_TICKS);
        let show_progress = |share: f32| bar.set_position((share * PROGRESS_TICKS as f32) as u64);
        let saved = figure.save(&mut session, &self.output, &NEVER, show_progress);
        // What a script printed before it failed helps to find out why.
        relay_prints(&mut session.main.run);
        warn_if_diverged(&session.main.run);
        Ok(saved?)
    }

    fn last_step(&self) -> Result<u64, Error> {
        match (Format::of(&self.output)?, self.to) {
            (Format::Gif, None) => Err(Error::invalid("a GIF needs --to, the step to end at")),
            (Format::Gif, Some(to)) if to < self.step => {
                Err(Error::invalid("--to must not be before --step"))
            }
            (Format::Gif, Some(to)) => Ok(to),
            (Format::Svg | Format::Png, None) => Ok(self.step),
            (Format::Svg | Format::Png, Some(_)) => {
                Err(Error::invalid("--to makes an animation: name a .gif file"))
            }
        }
    }

    fn view(&self, run: &Run) -> Result<View, Error> {
        let mut view = run.start.view.clone();
        if let Some(vehicle) = self.vehicle {
            // A recording or a source may add the vehicle later on.
            let may_come = run.log.end > 0 || !run.start.sources.is_empty();
            if !may_come && run.world.body(vehicle).is_none() {
                return Err(Error::new(ErrorKind::UnknownName, format!("there is no vehicle {vehicle}")));
            }
            view.select = vehicle;
        }
        Ok(view)
    }
}
