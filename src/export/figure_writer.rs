//! Writes a [`Figure`] in phases, so that a browser can draw its window between them.

use std::io::{self, Write};
use std::mem;
use std::path::Path;

use resvg::tiny_skia::Pixmap;

use super::figure::{Figure, Format};
use super::gif::{FRAME_DELAY, GifWriter};
use super::raster::Rasteriser;
use crate::error::{Error, ErrorKind};
use crate::files::writers::atomic;
use crate::history::session::Session;
use crate::picture::continuity::Continuity;
use crate::sim::cancel::{Cancel, Progress};
use crate::sim::solver::StepError;

impl Figure {
    /// Writes the file whole or not at all, in the format that its name gives.
    pub fn save(
        &self,
        session: &mut Session,
        path: &Path,
        cancel: &Cancel,
        progress: impl Fn(f32),
    ) -> Result<(), Error> {
        let format = Format::of(path)?;
        atomic::write_with(path, |out| self.write(session, format, out, cancel, progress))
    }

    /// Touches no disk. `progress` is told the fraction that is done. If the run fails or is
    /// cancelled, the error holds an [`Error`], which `downcast` gives back.
    pub fn write(
        &self,
        session: &mut Session,
        format: Format,
        out: &mut dyn Write,
        cancel: &Cancel,
        progress: impl Fn(f32),
    ) -> io::Result<()> {
        let mut writer = FigureWriter::new(self.clone(), format);
        let mut outcome = Progress::OutOfTime;
        while outcome == Progress::OutOfTime {
            outcome = writer.write_on(session, out, cancel, &progress)?;
        }
        Ok(())
    }
}

pub struct FigureWriter {
    figure: Figure,
    format: Format,
    phase: Phase,
    continuity: Continuity,
    /// Nothing, until a GIF's first frame is ready.
    animation: Option<Animation>,
}

/// What a still, or the present frame of a GIF, is waiting for.
enum Phase {
    Seek(u64),
    Rasterise(Box<Rasteriser>),
    Encode(Pixmap),
    Done,
}

struct Animation {
    gif: GifWriter,
    steps_a_frame: f64,
    frames: u32,
}

impl FigureWriter {
    pub fn new(figure: Figure, format: Format) -> Self {
        let [first_step, _] = figure.steps;
        Self {
            figure,
            format,
            phase: Phase::Seek(first_step),
            continuity: Continuity::default(),
            animation: None,
        }
    }

    /// Goes on until it is done or the time is up. It must be given the same session each time.
    pub fn write_on(
        &mut self,
        session: &mut Session,
        out: &mut dyn Write,
        cancel: &Cancel,
        progress: impl Fn(f32),
    ) -> io::Result<Progress> {
        loop {
            if cancel.is_set() {
                return Err(Error::new(ErrorKind::Cancelled, "cancelled").into());
            }
            self.phase = match mem::replace(&mut self.phase, Phase::Done) {
                Phase::Seek(step) => self.draw(session, step, out, cancel)?,
                Phase::Rasterise(mut rasteriser) => match rasteriser.paint_a_band() {
                    Some(pixmap) => Phase::Encode(pixmap),
                    None => Phase::Rasterise(rasteriser),
                },
                Phase::Encode(pixmap) if self.format == Format::Gif => {
                    self.add_frame(session, pixmap, out, &progress)?
                }
                Phase::Encode(pixmap) => {
                    out.write_all(&pixmap.encode_png().map_err(io::Error::other)?)?;
                    Phase::Done
                }
                Phase::Done => Phase::Done,
            };
            if matches!(self.phase, Phase::Done) {
                return Ok(Progress::Done);
            }
            if cancel.is_time_up() {
                return Ok(Progress::OutOfTime);
            }
        }
    }

    fn draw(
        &mut self,
        session: &mut Session,
        step: u64,
        out: &mut dyn Write,
        cancel: &Cancel,
    ) -> io::Result<Phase> {
        match reach(session, step, cancel) {
            Ok(()) => {}
            Err(StepError::OutOfTime) => return Ok(Phase::Seek(step)),
            Err(error) => return Err(error.to_error(session.main.world()).into()),
        }
        let svg = self.figure.svg_of(session, &mut self.continuity);
        if self.format == Format::Svg {
            out.write_all(svg.as_bytes())?;
            return Ok(Phase::Done);
        }
        Ok(Phase::Rasterise(Box::new(Rasteriser::new(&svg, self.figure.pixels)?)))
    }

    fn add_frame(
        &mut self,
        session: &Session,
        pixmap: Pixmap,
        out: &mut dyn Write,
        progress: impl Fn(f32),
    ) -> io::Result<Phase> {
        let world = session.main.world();
        let mut animation = match self.animation.take() {
            Some(animation) => animation,
            // The step rate may have been changed on the way to the first frame.
            None => Animation {
                gif: GifWriter::new(self.figure.pixels)?,
                steps_a_frame: f64::from(world.scene.world.rate) * f64::from(FRAME_DELAY) / 100.0,
                frames: 0,
            },
        };
        animation.gif.add_frame(pixmap.take(), out)?;
        animation.frames += 1;

        let [first, last] = self.figure.steps;
        progress((world.step - first + 1) as f32 / (last - first + 1) as f32);
        let next = first + (f64::from(animation.frames) * animation.steps_a_frame) as u64;
        if next > last {
            animation.gif.finish(out)?;
            return Ok(Phase::Done);
        }
        self.animation = Some(animation);
        Ok(Phase::Seek(next))
    }
}

fn reach(session: &mut Session, step: u64, cancel: &Cancel) -> Result<(), StepError> {
    session.seek(step, cancel)?;
    // A cancelled A says nothing, and would be drawn at the wrong step.
    if cancel.is_set() {
        return Err(StepError::Cancelled);
    }
    if session.is_unfinished() {
        return Err(StepError::OutOfTime);
    }
    let run = &mut session.main.run;
    if run.world.scene.is_scripted() {
        // A script that fails at this very step must give an error, not a picture with no arrow.
        run.solver.compute_forces(&run.world, cancel)?;
    }
    Ok(())
}
