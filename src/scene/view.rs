//! What a scene or a lesson's page asks to have on show. None of it affects the motion.

use super::measure::Measure;
use crate::params::{choice, params};

choice! {
    pub enum Paint {
        Group = "group",
        Heading = "heading",
    }
}

params! {
    /// What is on show when the scene opens.
    pub struct View {
        /// The addresses of the few sliders that matter. The rest unfold.
        sliders: Vec<String> = Vec::new();
        /// Draw the forces.
        arrows: bool = true;
        /// Draw the selected vehicle's construction geometry.
        geometry: bool = true;
        /// Draw where the vehicles have been.
        trails: bool = true;
        /// How far back trails reach.
        trail_time: f32 = 3.0, "s", slider 0.2..=20.0, valid 0.1..=60.0;
        /// Dot the trails every quarter of a second.
        strobe: bool = false, called "Strobe dots";
        /// Draw the forces tip to tail, with the running total after each link.
        totals: bool = false, called "Running totals";
        /// Draw the results on paper whose assumptions hold.
        paper: bool = false, called "Results on paper";
        /// Colour the bodies by group or by heading.
        paint: Paint = Paint::Group, called "Colour by";
        /// The measure in the small plot.
        plot: Measure = Measure::Speed;
        /// The id of the vehicle that is selected at first.
        select: usize = 0;
    }
}
