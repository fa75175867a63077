//! Reynolds' top layer, as data: a group's states, and the transitions between them.

use crate::behaviours::support::target::Target;
use crate::params::{Choice, Unit};
use crate::params::{Colour, DISTANCE, ParamType, StateName, ZoneName, choice, params};
use crate::text::{abridged, brief};

choice! {
    pub enum When {
        Near = "near",
        Far = "far",
        InZone = "in_zone",
        OutOfZone = "out_of_zone",
        After = "after",
        Catch = "catch",
        Caught = "caught",
    }
}

params! {
    /// One of a group's states. A vehicle begins in the first, and a behaviour's `states` say in which it acts.
    pub struct State {
        /// Any text without a dot. How many are in it is the measure `in_state_NAME`.
        name: String = "state".into();
        /// Its colour in the diagram, and of bodies that are coloured by state, as `"#rrggbb"`.
        colour: Option<Colour> = None;
        /// The share of its top speed that a vehicle wants in this state.
        pace: f32 = 1.0, slider 0.0..=1.0, valid 0.0..=1.0;
        /// Whether a vehicle in this state catches what its group `catches`.
        can_catch: bool = true;
    }
}

params! {
    /// When a vehicle changes its state. In each step, it takes the first transition whose condition held as the step began. Those on a catch come before the others.
    pub struct Transition {
        /// The state that it leaves; any other than `to`, if left out.
        from: StateName = StateName::default();
        /// The state that it goes into.
        to: StateName = StateName::default();
        /// The condition: near to or far from the `target`, in or out of the `zone`, after some `seconds` in the state, on catching another, or on being caught.
        when: When = When::Near;
        /// What it is near to or far from. From a group that has nobody in it, everyone is far.
        target: Target = Target::Main;
        /// Up to this, from centre to centre, is near. Beyond it is far.
        distance: f32 = 100.0, "px", slider 10.0..=600.0, valid DISTANCE;
        /// Which zone; the scene's first if left out.
        zone: ZoneName = ZoneName::default();
        /// How long it must have been in its state. Any condition waits for this, and `after` for nothing else.
        seconds: f32 = 0.0, "s", slider 0.0..=10.0, valid 0.0..=100_000.0;
    }
}

impl Transition {
    /// Whether a key means anything to its condition.
    pub fn has_use_for(&self, key: &str) -> bool {
        match key {
            "target" | "distance" => matches!(self.when, When::Near | When::Far),
            "zone" => matches!(self.when, When::InZone | When::OutOfZone),
            _ => true,
        }
    }

    /// Why a vehicle has taken it. `zone` is the name of its zone, and `target` what the stage calls the scene's.
    pub fn reason(&self, zone: &str, target: &str, unit: Unit) -> String {
        let distance = format!("{} {}", brief(self.distance), unit.word());
        let what = match &self.target {
            Target::Main if target.is_empty() => "the target".to_owned(),
            Target::Main => abridged(target),
            Target::Named(name) => abridged(name),
            Target::Point(point) => point.to_value().to_string(),
        };
        match self.when {
            When::Near => format!("it came within {distance} of {what}"),
            When::Far => format!("it was over {distance} from {what}"),
            When::InZone => format!("it was in {}", abridged(zone)),
            When::OutOfZone => format!("it was out of {}", abridged(zone)),
            When::After => format!("{} s had passed", brief(self.seconds)),
            When::Catch => "it made a catch".to_owned(),
            When::Caught => "it was caught".to_owned(),
        }
    }
}
