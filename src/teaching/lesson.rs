//! A lesson: pages that each say a few sentences, and may set up a scene and ask for a prediction.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::formula::Row;
use super::illustration::Illustration;
use super::sweep::Axis;
use crate::error::Error;
use crate::params::{Value, choice, params};
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::sim::world::World;
use crate::text::{printable, shorten};

/// A choice needs two answers, and each is numbered by one digit.
pub const CHOICE_COUNTS: RangeInclusive<usize> = 2..=9;

/// What a slide has room for at full size. More is shown all the same, smaller and then by scrolling.
const MAX_TEXT_LETTERS: usize = 600;
const MAX_TEXT_LINES: usize = 8;
const MAX_HEADING_LETTERS: usize = 120;
const MAX_CHOICE_LETTERS: usize = 60;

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
        /// Of its file, for whoever changes it and must keep the comments.
        text: Arc<str>,
        /// The bytes of each scene, picture and script that it names, but for the bundled scenes.
        files: BTreeMap<String, Arc<[u8]>>,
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
        /// The page's heading, unless it has a question. Up to 120 characters fit.
        title: String = String::new();
        /// A few sentences for the class, with line breaks, lists and `**bold**`. Up to 600 characters and 8
        /// lines fit; more gets a warning, and is shown smaller or by scrolling.
        text: String = String::new();
        /// A bundled scene's name, or a file in or beside the lesson. Without one, the page has no stage.
        scene: String = String::new();
        /// The scene of B in a comparison, where that has other parts than A, and so `compare` will not do.
        compare_scene: String = String::new();
        /// A PNG or JPEG file of up to 8 MB and 25 million pixels, or an SVG of up to 1 MB, beside the lesson.
        picture: String = String::new();
        /// What the picture shows, in words. It is the caption.
        picture_text: String = String::new();
        /// A [formula](authoring.md#formulas) in single quotes, shown from the start.
        formula: String = String::new();
        /// For the teacher's run sheet. N puts them on the screen, where the room sees them too.
        notes: String = String::new();
        /// Whether the page waits for Space or PageDown before it runs.
        paused: bool = false;
        /// Run this far before showing anything.
        start_at: f32 = 0.0, "s", valid 0.0..=120.0;
        /// Pause when a vehicle reaches its target, makes a catch, or turns round after overshooting.
        pause_on: Event = Event::Never;
        /// Pause at this time.
        pause_at: Option<f32> = None, "s", valid 0.0..=3600.0;
        /// Whether the mouse leads even though the page has a cue, a comparison or a question.
        mouse: bool = false;
        /// Whether to open the large plot, of the measure in `view.plot`.
        plot: bool = false;
        /// The address of a slider to [sweep](science.md#sweeps-in-the-window) beside the stage. The plot waits for any answer.
        sweep: String = String::new();
        /// Whether a comparison is drawn as a ghost over one stage, and not side by side.
        overlay: bool = false;
        /// Hold the run and ask for a choice, the force's direction, or a spot on the stage.
        ask: Ask = Ask::Nothing;
        /// Whether the scene runs while the class chooses, for a question about what it is doing.
        moving: bool = false;
        /// The question, which is the heading. Up to 120 characters fit.
        question: String = String::new();
        /// The answers to choose from. Up to 60 characters each fit.
        choices: Vec<String> = Vec::new();
        /// The number of the right choice, from 1.
        correct: usize = 0, valid 0.0..=9.0;
        /// Takes the place of `text` once the truth is out, with the same markup and limits.
        answer: String = String::new();
        /// A formula that is shown with the answer.
        answer_formula: String = String::new();
    }
    with {
        /// The named scene, with the page's `set` and `view` applied. An empty one, if none is named.
        prepared: Arc<Scene>,
        /// The addresses of the sliders that the page itself names.
        sliders: Vec<String>,
        illustration: Option<Illustration>,
        parsed_formula: Row,
        parsed_answer_formula: Row,
        /// What B has otherwise, if the page opens a comparison.
        compare: Vec<(String, Value)>,
        /// What `compare_scene` names, with the page's view.
        other_scene: Option<Arc<Scene>>,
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

impl Lesson {
    /// A warning for each page that says more than a slide has room for.
    pub fn overlong_pages(&self) -> impl Iterator<Item = String> {
        self.pages.iter().zip(1..).filter_map(|(page, number)| {
            let excess = page.excess()?;
            // By its heading, since the window shows this too, and a title may give an answer away.
            let name = printable(&shorten(page.heading()));
            Some(format!("page {number}, “{name}”: {excess}. All is shown, but it may be small, or scroll."))
        })
    }
}

impl Page {
    pub fn has_scene(&self) -> bool {
        !self.scene.is_empty()
    }

    pub fn compares(&self) -> bool {
        self.other_scene.is_some() || !self.compare.is_empty()
    }

    /// Outside a comparison, the same as A's.
    pub fn scene_of_b(&self) -> Result<Scene, Error> {
        self.other_scene.as_ref().unwrap_or(&self.prepared).with(&self.compare)
    }

    /// Whether the page holds its run for a prediction.
    pub fn asks(&self) -> bool {
        self.ask != Ask::Nothing
    }

    /// B's heading or its trail could give the answer away. Neither can if the page heads the two runs in its
    /// own words, and they have not begun.
    pub fn hides_b_while_asking(&self) -> bool {
        self.asks() && (self.prepared.view.sides.is_empty() || self.start_at > 0.0)
    }

    pub fn has_answer(&self) -> bool {
        !self.answer.is_empty() || !self.answer_formula.is_empty() || self.correct > 0
    }

    /// A title may give the answer away, so a question takes its place.
    pub fn heading(&self) -> &str {
        if self.question.is_empty() { &self.title } else { &self.question }
    }

    /// Where something is being shown to come out so, a stray mouse must not spoil it.
    pub fn lets_the_mouse_lead(&self) -> bool {
        let is_staged = self.asks() || self.cue().is_some() || self.compares();
        self.mouse || (self.prepared.uses_target() && !is_staged)
    }

    /// What is too long, in words.
    pub fn excess(&self) -> Option<String> {
        let heading_key = if self.question.is_empty() { "title" } else { "question" };
        let mut texts = vec![(heading_key, self.heading(), MAX_HEADING_LETTERS)];
        let longest_choice = self.choices.iter().max_by_key(|choice| choice.chars().count());
        texts.extend(longest_choice.map(|choice| ("choices", choice.as_str(), MAX_CHOICE_LETTERS)));
        texts.extend([("text", &*self.text, MAX_TEXT_LETTERS), ("answer", &*self.answer, MAX_TEXT_LETTERS)]);
        let mut faults = Vec::new();
        for (key, text, limit) in texts {
            let letters = text.trim().chars().count();
            let lines = text.trim().lines().count();
            if letters > limit {
                faults.push(format!("`{key}` has {letters} characters, over the limit of {limit}"));
            } else if lines > MAX_TEXT_LINES {
                faults.push(format!("`{key}` has {lines} lines, over the limit of {MAX_TEXT_LINES}"));
            }
        }
        (!faults.is_empty()).then(|| faults.join("; "))
    }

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
        if self.picture.is_empty() && !self.picture_text.is_empty() {
            return Err(Error::invalid("`picture_text` describes a `picture`, and this page has none"));
        }
        if !self.has_scene() {
            return self.validate_without_scene();
        }
        if self.mouse
            && !self.prepared.uses_target()
            && !self.prepared.links().any(|link| link.behaviour.is_mouse())
        {
            return Err(Error::invalid(
                "`mouse = true` needs a scene in which something heeds the target or the mouse",
            ));
        }
        if self.ask == Ask::Spot && self.cue().is_none() {
            return Err(Error::invalid(
                "`ask = \"spot\"` needs `pause_on` or `pause_at`, to say when the truth is out",
            ));
        }
        if self.moving && (self.ask != Ask::Choice || self.cue().is_some() || self.compares()) {
            return Err(Error::invalid(
                "`moving = true` goes with `ask = \"choice\"`, and with no `pause_on`, `pause_at` or `compare`",
            ));
        }
        if self.other_scene.is_some() && !self.compare.is_empty() {
            return Err(Error::invalid("a page has `compare` or `compare_scene`, and not both"));
        }
        if !self.sweep.is_empty() && self.prepared.experiments_on(&self.sweep).next().is_none() {
            Axis::across(&self.sweep, &self.prepared).map_err(|error| error.about("`sweep`"))?;
        }
        self.scene_of_b()?;
        Ok(())
    }

    fn validate_without_scene(&self) -> Result<(), Error> {
        if matches!(self.ask, Ask::Arrow | Ask::Spot) {
            return Err(Error::invalid("to `ask` for an arrow or a spot, a page needs a `scene`"));
        }
        if [self.heading(), &self.text, &self.picture, &self.formula].iter().all(|part| part.is_empty()) {
            return Err(Error::invalid(
                "this page is empty: give it a `scene`, `title`, `text`, `picture` or `formula`",
            ));
        }
        Ok(())
    }
}
