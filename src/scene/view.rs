//! What a scene or a lesson's page asks to have on show. None of it affects a run without a window.

use glam::Vec2;

use super::measure::Measure;
use super::quantity::Quantity;
use crate::math::rect::Region;
use crate::params::units::FORCE;
use crate::params::{choice, params};
use crate::text::abridged;

choice! {
    pub enum Paint {
        Group = "group",
        Heading = "heading",
        State = "state",
    }
}

choice! {
    pub enum LeftAlone {
        RunOn = "run_on",
        Hop = "hop",
        StartOver = "start_over",
    }
}

choice! {
    pub enum TargetLook {
        Crosshairs = "crosshairs",
        Bird = "bird",
    }
}

params! {
    /// What is on show when the scene opens.
    pub struct View {
        /// The addresses of the few sliders that matter. The rest unfold.
        sliders: Vec<String> = Vec::new();
        /// What the window does when nobody touches it: nothing, move the target, or put everyone back.
        left_alone: LeftAlone = LeftAlone::RunOn;
        /// How long a run lasts before it starts over, or the longest wait for a hop.
        left_alone_after: f32 = 10.0, "s", slider 1.0..=60.0, valid 1.0..=3600.0;
        /// Draw the forces.
        arrows: bool = true;
        /// Draw the selected vehicle's construction geometry.
        geometry: bool = true;
        /// Draw the selected vehicle's velocity and its triangle. An open question has the velocity all the same.
        velocity: bool = true;
        /// Draw squared paper. Without it, the squares show only while the view travels or `axes` numbers them.
        grid: bool = true;
        /// Draw where the vehicles have been.
        trails: bool = true;
        /// How far back trails reach.
        trail_time: f32 = 3.0, "s", slider 0.2..=20.0, valid 0.1..=60.0;
        /// Draw the whole trail of every vehicle alike, even of one that has left.
        all_trails: bool = false;
        /// Dot the trails every quarter of a second.
        strobe: bool = false, called "Strobe dots";
        /// Draw the forces tip to tail, with the running total after each link.
        totals: bool = false, called "Running totals";
        /// Draw the results on paper whose assumptions hold.
        paper: bool = false, called "Results on paper";
        /// Colour the bodies by group, by heading or by state.
        paint: Paint = Paint::Group, called "Colour by";
        /// The measure in the bottom bar, and in the plot.
        plot: Quantity = Measure::Speed.into();
        /// The id of the vehicle that is selected at first.
        select: usize = 0;
        /// The behaviours, by name or kind, that draw their construction. If none, all but helpers such as `contain`.
        teaches: Vec<String> = Vec::new();
        /// The part of the world that fills the stage, as two corners; all of it if left out.
        frame: Option<Region> = None, "px";
        /// A force that is to be drawn at a length that is easy to read; about the max force if left out.
        usual_force: Option<f32> = None, "", valid 0.001..=1e9, dimension FORCE;
        /// The same for velocities; about the top speed if left out.
        usual_speed: Option<f32> = None, "px/s", valid 0.001..=1e9;
        /// Keep the selected vehicle in the middle of the stage.
        follow: bool = false;
        /// With `follow`, keep the centre of its group there instead.
        follow_group: bool = false;
        /// Whether the frame stays where it is when the selected vehicle leaves it.
        fixed: bool = false;
        /// Draw the arrows and trails of every vehicle, even in a crowd.
        everyone: bool = false;
        /// Draw the other vehicles pale, and without arrows or trails however few they are, unless `everyone` is on.
        only_selected: bool = false;
        /// Draw, boldly, the lines and points that each of up to 16 vehicles steers by, unless a script runs.
        everyones_aims: bool = false;
        /// Also draw the result of the step before, if the selected vehicle is the first of its group.
        last_result: bool = false;
        /// What to write by the target, such as "threat".
        target_name: String = String::new();
        /// How the target is drawn.
        target_look: TargetLook = TargetLook::Crosshairs;
        /// Draw the circle or eight that the target flies, unless the mouse holds it.
        target_route: bool = false;
        /// Number the grid with the distances from this point.
        axes: Option<Vec2> = None, "px";
        /// Write the measure in `plot` large, above the world. A comparison always does.
        figure: bool = false;
        /// Write that figure for each of the first four groups of over one vehicle, side by side.
        figure_each: bool = false;
        /// What to call that figure; the measure's own name if left out.
        figure_name: String = String::new();
        /// The headings of A and B in a comparison, until something else is changed. If none, they say what differs.
        sides: Vec<String> = Vec::new();
        /// Draw the grid that finds the selected vehicle's neighbours, and count the pairs that it tests.
        neighbour_grid: bool = false;
    }
}

/// In the world's unit. A smaller frame would leave nothing to fit to the stage.
pub const SMALLEST_FRAME: f32 = 1.0;
/// A max force of this many times the usual force is there only to be out of the way.
const OUT_OF_THE_WAY: f32 = 100.0;

impl View {
    /// What counts as a large force: the max force, unless that is never reached.
    pub fn large_force(&self, max_force: f32) -> f32 {
        self.usual_force.filter(|usual| max_force >= OUT_OF_THE_WAY * usual).unwrap_or(max_force)
    }

    /// The title of what is plotted, which calls the target what the stage calls it.
    pub(crate) fn plot_title(&self) -> String {
        match self.target_name.as_str() {
            "" => self.plot.title(),
            name => self.plot.title().replace("target", &abridged(name)),
        }
    }

    /// With the sliders and the behaviours that another view names, as after a rename.
    pub fn with_names_from(&self, other: &Self) -> Self {
        Self { sliders: other.sliders.clone(), teaches: other.teaches.clone(), ..self.clone() }
    }

    /// With neither forces nor construction, the scene is there to be watched, and not to be read.
    pub fn explains(&self) -> bool {
        self.arrows || self.geometry
    }

    pub fn shows_velocity(&self) -> bool {
        self.velocity && self.explains()
    }

    /// Whether all but the selected vehicle go without arrows and trails.
    pub fn leaves_others_plain(&self) -> bool {
        self.only_selected && !self.everyone
    }

    /// What the stage shows of the `world` until the camera is moved.
    pub fn home(&self, world: Region) -> Region {
        match self.frame {
            Some(frame) => Region { max: frame.max.max(frame.min + SMALLEST_FRAME), ..frame },
            None => world,
        }
    }
}
