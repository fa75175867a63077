//! `steerlab figure`

use std::io;
use std::path::PathBuf;

use glam::vec2;

use super::options::{Input, Looks, parse_seconds};
use super::terminal::{progress_bar, relay_prints, warn_if_diverged};
use crate::error::{Error, ErrorKind};
use crate::export::figure::{Figure, Format};
use crate::history::run::Run;
use crate::history::session::Session;
use crate::math::rect::Region;
use crate::params::COORDINATE;
use crate::picture::primitives::camera::Camera;
use crate::scene::view::{SMALLEST_FRAME, View};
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
    #[command(flatten)]
    looks: Looks,
    /// The vehicle whose arrows are bold [default: the scene's choice]
    #[arg(long, value_name = "ID")]
    vehicle: Option<usize>,
    /// Show the region between these two corners, in the world's unit
    #[arg(long, value_name = "X,Y,X,Y", value_parser = parse_frame, allow_hyphen_values = true)]
    frame: Option<Region>,
    /// Keep this vehicle in the middle, with as much round it as --frame holds [default: the selected one]
    #[arg(long, value_name = "ID", num_args = 0..=1)]
    follow: Option<Option<usize>>,
    /// Draw every vehicle's trail, this many seconds back [default: to the start]
    #[arg(long, value_name = "S", num_args = 0..=1, value_parser = parse_seconds)]
    trails: Option<Option<f64>>,
}

fn parse_frame(text: &str) -> Result<Region, &'static str> {
    let bare = text.replace(['[', ']'], "");
    let numbers: Result<Vec<f32>, _> = bare.split(',').map(|number| number.trim().parse()).collect();
    if let Ok(&[left, top, right, bottom]) = numbers.as_deref()
        && [left, top, right, bottom].iter().all(|&number| COORDINATE.contains(&number.into()))
        && let frame = Region::between(vec2(left, top), vec2(right, bottom))
        && frame.size().min_element() >= SMALLEST_FRAME
    {
        return Ok(frame);
    }
    Err(
        "write two opposite corners as X,Y,X,Y, at least 1 px or m apart each way, and within 10,000,000 of 0",
    )
}

impl FigureCommand {
    pub fn run(&self) -> io::Result<()> {
        let last_step = self.last_step()?;
        let mut session = Session::new(self.input.load()?);
        let figure = Figure {
            pixels: self.looks.size,
            theme: self.looks.theme,
            view: self.view(&session.main.run)?,
            camera: Camera { follows: self.follow.is_some(), ..Camera::default() },
            heading: true,
            revealed: None,
            overlay: false,
            steps: [self.step, last_step],
        };

        if let Some(seconds) = self.trails {
            let whole_run = last_step as f64 * f64::from(session.main.world().scene.dt()) + 1.0;
            session.main.keep_every_trail(seconds.unwrap_or(whole_run).min(whole_run) as f32)?;
        }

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
        if let Some(frame) = self.frame {
            view.frame = Some(frame);
            view.follow = false;
            view.fixed = self.follow.is_none();
        }
        if self.trails.is_some() {
            view.trails = true;
            view.all_trails = true;
        }
        let followed = self.follow.flatten();
        if followed.is_some() && self.vehicle.is_some() && followed != self.vehicle {
            return Err(Error::invalid("--follow and --vehicle name different vehicles: give one"));
        }
        if let Some(vehicle) = followed.or(self.vehicle) {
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
