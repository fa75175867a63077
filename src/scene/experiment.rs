//! A sweep that a scene suggests, with the published figures to hold it against.

use glam::Vec2;

use super::claim::Take;
use super::measure::Measure;
use super::quantity::Quantity;
use crate::params::{GroupName, params};

params! {
    /// A sweep of one slider. **Sweep this** begins with it, and so does `sweep --plot` with no `--vary`.
    pub struct Experiment {
        /// The address of the slider.
        vary: String = String::new();
        /// The numbers to try; the whole slider if left out.
        values: Vec<f32> = Vec::new(), valid -1e9..=1e9;
        /// What to plot.
        measure: Quantity = Measure::Speed.into();
        /// A measure to put along the bottom, in place of the slider.
        against: Option<Quantity> = None;
        /// Whom to measure; everyone if left out.
        group: GroupName = GroupName::default();
        /// How long each run is.
        seconds: f32 = 10.0, "s", valid 0.0..=3600.0;
        /// The value at the end, or the mean, least or most of all steps since `from`.
        take: Take = Take::Last;
        /// When to begin taking values.
        from: f32 = 0.0, "s", valid 0.0..=3600.0;
        /// How many runs of each value, with seeds that count up from the scene's.
        seeds: usize = 3, valid 1.0..=100.0;
        /// Points [x, y] to lay over any plot of this slider and measure.
        published: Vec<Vec2> = Vec::new();
        /// Whose points they are, for the plot's key.
        source: String = String::new();
    }
}
