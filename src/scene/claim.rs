//! A claim says what must come out of a run, so that no caption or lesson tells a lie.

use std::fmt::Display;

use super::measure::Measure;
use super::quantity::Quantity;
use crate::params::{GroupName, Unit, Value, choice, params};
use crate::text::shorten;

choice! {
    /// Which of a run's values make its figure.
    pub enum Take {
        Last = "last",
        Mean = "mean",
        Least = "least",
        Most = "most",
    }
}

choice! {
    /// How a run's figure is held against its control's.
    pub enum Comparison {
        Difference = "difference",
        Ratio = "ratio",
    }
}

params! {
    /// A measure, and the bounds that it must keep to. A `set` table of addresses changes the scene first.
    /// A `control` table makes a second run, with the same `set` and seed and those changes too.
    /// With a `control` or a `control_group`, the bounds are on the `comparison` of the two figures,
    /// and the claim fails if either is missing.
    pub struct Claim {
        /// The claim in words.
        says: String = String::new();
        /// What to measure: a measure, a number that a script notes, `in_zone_NAME` or `in_state_NAME`.
        measure: Quantity = Measure::Speed.into();
        /// Whom to measure; everyone if left out.
        group: GroupName = GroupName::default();
        /// How long to run.
        seconds: f32 = 10.0, "s", slider 1.0..=60.0, valid 0.0..=600.0;
        /// The value at the end, or the mean, least or most of all steps since `from`.
        take: Take = Take::Last;
        /// When to begin taking values.
        from: f32 = 0.0, "s", slider 0.0..=60.0, valid 0.0..=600.0;
        /// Whom to measure in the control; the same as `group` if left out. By itself, it compares two groups of one run.
        control_group: GroupName = GroupName::default();
        /// The figure minus the control's, or divided by it. A ratio to 0 is infinite, and 0 has none to 0.
        comparison: Comparison = Comparison::Difference;
        /// The figure must be at least this.
        min: Option<f32> = None, called "At least";
        /// The figure must be at most this.
        max: Option<f32> = None, called "At most";
        /// It must hold for this many seeds, counting up from the scene's.
        seeds: usize = 1, slider 1.0..=10.0, valid 1.0..=100.0;
    }
    with {
        /// Values to set first, by address.
        set: Vec<(String, Value)>,
        /// What the control run has otherwise, by address.
        control: Vec<(String, Value)>,
    }
}

impl Claim {
    pub fn has_control(&self) -> bool {
        !self.control.is_empty() || !self.control_group.0.is_empty()
    }

    /// What it says, and then what that means in figures.
    pub fn describe(&self) -> String {
        let measure = self.measure.word();
        let bounds = match (self.min, self.max) {
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, Some(max)) => format!("at most {max}"),
            (None, None) => "without bounds".to_owned(),
        };
        let formal = match self.comparison {
            _ if !self.has_control() => format!("{measure} {bounds}"),
            Comparison::Difference => format!("{measure} minus the control's {bounds}"),
            Comparison::Ratio => format!("{measure} {bounds} times the control's"),
        };
        if self.says.is_empty() { formal } else { format!("{} ({formal})", self.says) }
    }

    /// What it asks, for a reader who has not met the keys: "Overshoot at most 1 px, after 10 s".
    pub fn in_plain_words(&self, unit: Unit) -> String {
        let mut words = self.measure.title();
        if !self.group.0.is_empty() {
            words += &format!(" ({})", self.group.0);
        }
        words += &match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => format!(" exactly {}", self.with_unit(min, unit)),
            (Some(min), Some(max)) => format!(" from {min} to {}", self.with_unit(max, unit)),
            (Some(min), None) => format!(" at least {}", self.with_unit(min, unit)),
            (None, Some(max)) => format!(" at most {}", self.with_unit(max, unit)),
            (None, None) => String::new(),
        };
        if self.has_control() {
            let is_ratio = self.comparison == Comparison::Ratio;
            words += if is_ratio { " the control run's" } else { " more than the control run's" };
        }
        let Self { from, seconds, .. } = self;
        words += &match self.take {
            Take::Last => format!(", after {seconds} s"),
            Take::Mean => format!(", on average from {from} to {seconds} s"),
            Take::Least => format!(", at its least from {from} to {seconds} s"),
            Take::Most => format!(", at its most from {from} to {seconds} s"),
        };
        for (address, value) in self.set.iter().filter(|(address, _)| !address.ends_with(".source")) {
            words +=
                &format!(", with {} = {}", address.replace(['.', '_'], " "), shorten(&value.to_string()));
        }
        if self.seeds > 1 {
            words += &format!(", in each of {} runs", self.seeds);
        }
        words
    }

    /// One of its bounds, or a figure that is held against them.
    pub fn with_unit(&self, figure: impl Display, world: Unit) -> String {
        let is_ratio = self.has_control() && self.comparison == Comparison::Ratio;
        let unit = if is_ratio { "times" } else { self.measure.unit(world) };
        format!("{figure} {unit}").trim_end().to_owned()
    }
}

impl Comparison {
    /// A ratio to 0 is infinite, but 0 has no ratio to 0.
    pub fn of(self, own: f32, control: f32) -> Option<f32> {
        match self {
            Self::Difference => Some(own - control),
            Self::Ratio if own == 0.0 && control == 0.0 => None,
            Self::Ratio => Some(own / control),
        }
    }
}
