//! What one picture hands on to the next, so that the labels and the view hold still.

use super::primitives::camera::Projection;
use super::primitives::label_memory::{LabelMemory, Pace};
use super::request::Request;
use super::sliding::Sliding;
use crate::math::rect::Region;

/// A run that has moved on by more seconds than this has been sought in, and not played.
const LONGEST_GAP: f64 = 1.0;

#[derive(Clone, Default)]
pub struct Continuity {
    pub(super) main: CardMemory,
    pub(super) beside: CardMemory,
    last: Option<Moment>,
}

#[derive(Clone, Default)]
pub(super) struct CardMemory {
    pub labels: LabelMemory,
    pub slide: Sliding,
}

/// What a picture was of.
#[derive(Clone, PartialEq)]
struct Moment {
    title: String,
    frame: Option<Region>,
    selected: Option<usize>,
    began: f64,
    time: f64,
    is_paused: bool,
}

impl Continuity {
    /// The projection of the main world, and that of A's if it stands beside it, as they were last drawn.
    pub fn projections(&self, request: &Request, frame: Region) -> (Projection, Option<Projection>) {
        let (main, beside) = request.projections(frame);
        (main.slid(self.main.slide.shift), beside.map(|beside| beside.slid(self.beside.slide.shift)))
    }

    /// Forgets what has no bearing on the next picture, which comes so many `seconds` after the last.
    pub(super) fn turn_to(&mut self, request: &Request, seconds: f32) -> Pace {
        let world = &request.snapshot.world;
        let now = Moment {
            title: world.scene.title.clone(),
            frame: request.view.frame,
            selected: request.snapshot.selected.as_ref().map(|selected| selected.lasting_id),
            began: world.began,
            time: world.time,
            is_paused: seconds == 0.0,
        };
        let Some(last) = self.last.replace(now.clone()) else { return Pace::Still };
        let has_played_on = (0.0..LONGEST_GAP).contains(&(now.time - last.time)) && now.began == last.began;
        if now.title != last.title || now.frame != last.frame || !has_played_on {
            self.main = CardMemory::default();
            self.beside = CardMemory::default();
            return Pace::Still;
        }
        // A step that is paused on will be studied, so its labels take their best spots, as in a figure.
        if now.selected != last.selected || (now.is_paused && now != last) {
            self.main.labels = LabelMemory::default();
            self.beside.labels = LabelMemory::default();
            return Pace::Still;
        }
        if now.is_paused { Pace::Still } else { Pace::Moving(seconds) }
    }
}
