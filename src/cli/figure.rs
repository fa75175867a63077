//! `steerlab figure`

use std::io;
use std::path::PathBuf;

use super::options::{Subject, relay_prints, warn_if_diverged};
use super::{progress_bar, refuse};
use crate::export::figure::{Figure, Format, SIDES};
use crate::history::session::Session;
use crate::params::Choice;
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::theme::Theme;
use crate::sim::cancel::NEVER;

#[derive(clap::Args)]
pub struct FigureCommand {
    #[command(flatten)]
    subject: Subject,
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
    #[arg(long, value_name = "WxH", default_value = "1080x720", value_parser = size)]
    size: [u32; 2],
    /// light, dark, or safe for colour-blind viewers
    #[arg(long, default_value = "light", value_parser = Theme::from_word)]
    theme: Theme,
    /// The vehicle whose arrows are bold [default: the scene's choice]
    #[arg(long, value_name = "ID")]
    vehicle: Option<usize>,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!("write a size like 1080x720, each side from {} to {}", SIDES.start(), SIDES.end()))
}

impl FigureCommand {
    pub fn run(&self) -> io::Result<()> {
        match (Format::of(&self.output)?, self.to) {
            (Format::Gif, None) => return refuse("a GIF needs --to, the step to end at"),
            (Format::Gif, Some(to)) if to < self.step => return refuse("--to must not be before --step"),
            (Format::Svg | Format::Png, Some(_)) => {
                return refuse("--to makes an animation: name a .gif file");
            }
            _ => {}
        }
        let mut session = Session::new(self.subject.load()?);
        let mut view = session.main.run.start.view.clone();
        view.select = self.vehicle.unwrap_or(view.select);
        if self.vehicle.is_some()
            && session.main.run.log.end == 0
            && session.main.world().body(view.select).is_none()
        {
            return refuse(format!("there is no vehicle {}", view.select));
        }
        let steps = [self.step, self.to.unwrap_or(self.step)];
        let figure = Figure {
            pixels: self.size,
            theme: self.theme,
            view,
            camera: Camera::default(),
            overlay: false,
            steps,
        };
        let bar = progress_bar(1000);
        let saved =
            figure.save(&mut session, &self.output, &NEVER, |done| bar.set_position((done * 1000.0) as u64));
        relay_prints(&mut session.main.run);
        warn_if_diverged(&session.main.run);
        Ok(saved?)
    }
}
