//! What can be plotted or claimed: a measure, or a number that a script notes.

use std::sync::Arc;

use super::measure::Measure;
use crate::error::Error;
use crate::params::{Choice, Kind, ParamType, Value, spelling};
use crate::text::{as_label, printable, shorten};

/// These stand beside the measures in a table.
const OTHER_COLUMNS: [&str; 3] = ["step", "time", "seed"];

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Measure(Measure),
    /// By its [name](Quantity::name_for). Whether any script notes it is for the scene to say.
    Noted(Arc<str>),
}

impl Quantity {
    pub fn named(name: &str) -> Self {
        match spelling::position(name, Measure::WORDS.iter().copied()) {
            Some(index) => Self::Measure(Measure::ALL[index]),
            None => Self::Noted(spelling::fold(name).into()),
        }
    }

    /// What a number that is noted under this label is called. It never hides a measure.
    pub fn name_for(label: &str) -> String {
        let name = spelling::fold(label);
        let is_taken = Measure::WORDS.iter().chain(&OTHER_COLUMNS).any(|word| *word == name);
        if is_taken { format!("noted_{name}") } else { name }
    }

    pub fn word(&self) -> &str {
        match self {
            Self::Measure(measure) => measure.word(),
            Self::Noted(name) => name,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Measure(measure) => measure.title(),
            Self::Noted(name) => as_label(&printable(&shorten(name))),
        }
    }

    pub fn unit(&self) -> &'static str {
        match self {
            Self::Measure(measure) => measure.unit(),
            Self::Noted(_) => "",
        }
    }

    pub fn meaning(&self) -> &'static str {
        match self {
            Self::Measure(measure) => measure.meaning(),
            Self::Noted(_) => "The mean of what a script noted in the last step.",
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
