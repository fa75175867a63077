//! What can be plotted or claimed: a measure, a number that a script notes, the count in a zone or a state,
//! or the flow across a line.

use std::sync::Arc;

use super::measure::Measure;
use crate::error::Error;
use crate::params::{Choice, Kind, ParamType, Unit, Value, spelling};
use crate::text::{as_label, printable, shorten};

/// These stand beside the measures in a table.
const OTHER_COLUMNS: [&str; 3] = ["step", "time", "seed"];
const IN_ZONE: &str = "in_zone_";
const IN_STATE: &str = "in_state_";
const FLOW_ACROSS: &str = "flow_across_";

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Measure(Measure),
    /// By its [name](Quantity::name_for). Whether any script notes it is for the scene to say.
    Noted(Arc<str>),
    /// By its whole word, such as `in_zone_pen`.
    InZone(Arc<str>),
    InState(Arc<str>),
    FlowAcross(Arc<str>),
}

impl Quantity {
    pub fn named(name: &str) -> Self {
        let word = spelling::fold(name);
        match spelling::position(name, Measure::WORDS.iter().copied()) {
            Some(index) => Self::Measure(Measure::ALL[index]),
            None if word.starts_with(IN_ZONE) => Self::InZone(word.into()),
            None if word.starts_with(IN_STATE) => Self::InState(word.into()),
            None if word.starts_with(FLOW_ACROSS) => Self::FlowAcross(word.into()),
            None => Self::Noted(word.into()),
        }
    }

    pub fn in_zone(name: &str) -> Self {
        Self::named(&format!("{IN_ZONE}{}", name.trim()))
    }

    pub fn in_state(name: &str) -> Self {
        Self::named(&format!("{IN_STATE}{}", name.trim()))
    }

    pub fn flow_across(name: &str) -> Self {
        Self::named(&format!("{FLOW_ACROSS}{}", name.trim()))
    }

    /// What a number that is noted under this label is called. It never hides a measure.
    pub fn name_for(label: &str) -> String {
        let name = spelling::fold(label);
        let is_taken =
            !matches!(Self::named(&name), Self::Noted(_)) || OTHER_COLUMNS.contains(&name.as_str());
        if is_taken { format!("noted_{name}") } else { name }
    }

    pub fn word(&self) -> &str {
        match self {
            Self::Measure(measure) => measure.word(),
            Self::Noted(name) | Self::InZone(name) | Self::InState(name) | Self::FlowAcross(name) => name,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Measure(measure) => measure.title(),
            Self::Noted(name) | Self::InZone(name) | Self::InState(name) | Self::FlowAcross(name) => {
                as_label(&printable(&shorten(name)))
            }
        }
    }

    pub fn unit(&self, world: Unit) -> &'static str {
        match self {
            Self::Measure(measure) => world.label(measure.unit()),
            Self::Noted(_) | Self::InZone(_) | Self::InState(_) => "",
            Self::FlowAcross(_) => Measure::Flow.unit(),
        }
    }

    pub fn meaning(&self) -> &'static str {
        match self {
            Self::Measure(measure) => measure.meaning(),
            Self::Noted(_) => "The mean of what a script noted in the last step.",
            Self::InZone(_) => "How many are in the zone, with those that it has removed.",
            Self::InState(_) => "How many are in the state.",
            Self::FlowAcross(_) => "The flow across that line alone.",
        }
    }

    pub fn is_expensive(&self) -> bool {
        matches!(self, Self::Measure(measure) if measure.is_expensive())
    }
}

impl From<Measure> for Quantity {
    fn from(measure: Measure) -> Self {
        Self::Measure(measure)
    }
}

impl PartialEq<Measure> for Quantity {
    fn eq(&self, other: &Measure) -> bool {
        matches!(self, Self::Measure(measure) if measure == other)
    }
}

impl ParamType for Quantity {
    const KIND: Kind = Kind::Choice(Measure::WORDS);

    fn to_value(&self) -> Value {
        Value::Text(self.word().to_owned())
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        match value {
            Value::Text(name) => Ok(Self::named(name)),
            _ => Measure::from_value(value).map(Self::Measure),
        }
    }
}
