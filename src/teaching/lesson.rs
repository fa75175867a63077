//! A lesson: pages that each set up a scene, say a few sentences, and may ask for a prediction.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::error::Error;
use crate::params::{Value, choice, params};
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::sim::world::World;

/// A choice needs two answers, and each is numbered by one digit.
const CHOICE_COUNTS: RangeInclusive<usize> = 2..=9;

/// In seconds. The clock is a sum of rounded steps, and can fall just short of a round time.
const CLOCK_SLACK: f64 = 1e-6;

params! {
    /// The keys at the top of a lesson file.
    pub struct Lesson {
        /// Its name in the menu.
        title: String = String::new();
        /// What it covers, and for whom.
        about: String = String::new();
    }
    with {
        pages: Vec<Page>,
    }
}

choice! {
    /// Something that happens in a run, and that a page can pause on.
    pub enum Event {
        Never = "never",
        Arrival = "arrival",
        Capture = "capture",
        Turn = "turn",
    }
}

choice! {
    /// The kind of prediction that a page asks the class for.
    pub enum Ask {
        Nothing = "nothing",
        Choice = "choice",
        Arrow = "arrow",
        Spot = "spot",
    }
}

params! {
    /// One page of a lesson.
    pub struct Page {
        /// The page's heading.
        title: String = String::new();
        /// A few sentences for the class.
        text: String = String::new();
        /// A bundled scene's name, or a file beside the lesson.
        scene: String = String::new();
        /// For the teacher alone; N shows them.
        notes: String = String::new();
        /// Whether the page waits for PageDown before it runs.
        paused: bool = false;
        /// Run this far before showing anything.
        start_at: f32 = 0.0, "s", valid 0.0..=120.0;
        /// Pause when a vehicle reaches its target, makes a catch, or turns round after overshooting.
        pause_on: Event = Event::Never;
        /// Pause at this time.
        pause_at: Option<f32> = None, "s", valid 0.0..=3600.0;
        /// Whether to open the large plot, of the measure in `view.plot`.
        plot: bool = false;
        /// Whether a comparison is drawn as a ghost over one stage, and not side by side.
        overlay: bool = false;
        /// Hold the run and ask for a choice, the force's direction, or a spot on the stage.
        ask: Ask = Ask::Nothing;
        /// The question.
        question: String = String::new();
        /// The answers to choose from.
        choices: Vec<String> = Vec::new();
        /// The number of the right choice, from 1.
        correct: usize = 0, valid 0.0..=9.0;
        /// Shown once the truth is out.
        answer: String = String::new();
    }
    with {
        /// The named scene, with the page's `set` and `view` applied.
        prepared: Arc<Scene>,
        /// What B has otherwise, if the page opens a comparison.
        compare: Vec<(String, Value)>,
        claims: Vec<Claim>,
    }
}

/// When a run should pause itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub event: Event,
    pub time: Option<f32>,
}

impl Cue {
    pub fn has_come(&self, world: &World) -> bool {
        let time_is_up = self.time.is_some_and(|time| world.time + CLOCK_SLACK >= f64::from(time));
        time_is_up || self.event.has_happened(world)
    }
}

impl Event {
    fn has_happened(self, world: &World) -> bool {
        let mut stats = world.groups.iter().map(|group| &group.stats);
        match self {
            Self::Never => false,
            Self::Arrival => stats.any(|stats| stats.arrival.is_some()),
            Self::Capture => has_captured(world),
            Self::Turn => stats.any(|stats| stats.approach.is_some_and(|approach| approach.turned_back)),
        }
    }
}

/// Where no group catches another, to reach the target is to capture it.
fn has_captured(world: &World) -> bool {
    let mut has_hunters = false;
    for (group, state) in world.scene.groups.iter().zip(&world.groups) {
        if group.catches.0.is_empty() {
            continue;
        }
        if state.stats.catches > 0 {
            return true;
        }
        has_hunters = true;
    }
    !has_hunters && Event::Arrival.has_happened(world)
}

impl Page {
    pub fn cue(&self) -> Option<Cue> {
        if self.pause_on == Event::Never && self.pause_at.is_none() {
            return None;
        }
        Some(Cue { event: self.pause_on, time: self.pause_at })
    }

    pub fn validate(&self) -> Result<(), Error> {
        let asks_for_a_choice = self.ask == Ask::Choice;
        let has_choices = CHOICE_COUNTS.contains(&self.choices.len());
        if asks_for_a_choice != has_choices {
            return Err(Error::invalid("`ask = \"choice\"` goes with 2 to 9 `choices`"));
        }
        if self.correct > self.choices.len() {
            return Err(Error::invalid("`correct` must be the number of one of the `choices`"));
        }
        if self.ask == Ask::Spot && self.cue().is_none() {
            return Err(Error::invalid(
                "`ask = \"spot\"` needs `pause_on` or `pause_at`, to say when the truth is out",
            ));
        }
        self.prepared.with(&self.compare)?;
        Ok(())
    }
}
