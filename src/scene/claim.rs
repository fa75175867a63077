//! A claim says what must come out of a run, so that no caption or lesson tells a lie.

use super::measure::Measure;
use crate::params::{Choice, GroupName, Value, choice, params};

choice! {
    pub enum Take {
        Last = "last",
        Mean = "mean",
        Least = "least",
        Most = "most",
    }
}

params! {
    /// A measure, and the bounds that it must keep to.
    pub struct Claim {
        /// The claim in words.
        says: String = String::new();
        /// What to measure.
        measure: Measure = Measure::Speed;
        /// Whom to measure; everyone if left out.
        group: GroupName = GroupName::default();
        /// How long to run.
        seconds: f32 = 10.0, "s", valid 0.0..=600.0;
        /// The value at the end, or the mean, least or most of all steps since `from`.
        take: Take = Take::Last;
        /// When to begin taking values.
        from: f32 = 0.0, "s", valid 0.0..=600.0;
        /// The figure must be at least this.
        min: Option<f32> = None;
        /// The figure must be at most this.
        max: Option<f32> = None;
        /// It must hold for this many seeds, counting up from the scene's.
        seeds: usize = 1, valid 1.0..=100.0;
    }
    with {
        /// Values to set first, by address.
        set: Vec<(String, Value)>,
        /// What the control run has otherwise, by address.
        control: Vec<(String, Value)>,
    }
}

impl Claim {
    pub fn describe(&self) -> String {
        let bounds = match (self.min, self.max) {
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or_default()),
        };
        let formal = format!("{} {bounds}", self.measure.word());
        if self.says.is_empty() { formal } else { format!("{} ({formal})", self.says) }
    }
}
