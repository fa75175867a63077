//! The values that parameters take.

use std::fmt;

use serde::Serialize;

use super::slips;
use crate::error::Error;
use crate::text::shorten;

/// A number larger than this is written with an exponent, and not as a long row of zeros.
const MAX_WRITTEN_OUT: f64 = 1e16;

/// A value on its way between a file or a widget and a typed field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
}

/// What sort of value a parameter takes, which decides its widget and its checks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Whole,
    Switch,
    Choice(&'static [&'static str]),
    Text,
    Colour,
    Point,
    List,
    Target,
    Group,
    Path,
    Field,
    Zone,
    /// One of the states of the group that the parameter belongs to.
    State,
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The error for this value standing where `what` should.
    pub fn expected(&self, what: &str) -> Error {
        let found = shorten(&self.to_string());
        if let Self::Text(text) = self
            && text.contains(',')
        {
            let with_point = text.replace(',', ".");
            if with_point.parse::<f64>().is_ok() {
                return Error::invalid(format!("{found} has a decimal comma: write {with_point}"));
            }
        }
        Error::invalid(format!("expected {what}, found {found}"))
    }

    /// Like [`Self::expected`], with what to write instead if `advise` sees a slip in the value's text.
    pub fn expected_or_slip(&self, what: &str, advise: fn(&str) -> Option<String>) -> Error {
        let advice = match self {
            Self::Text(text) => advise(text),
            Self::Number(number) => advise(&number.to_string()),
            Self::Switch(_) | Self::List(_) => None,
        };
        match advice {
            Some(advice) => {
                Error::invalid(format!("expected {what}, found {}; {advice}", shorten(&self.to_string())))
            }
            None => self.expected(what),
        }
    }

    /// The error for this value standing where a number should.
    pub fn expected_number(&self, what: &str) -> Error {
        match self {
            Self::Text(text) if text.trim().parse::<f64>().is_ok() => {
                self.expected_or_slip(what, |_| Some("a number takes no quotes".into()))
            }
            Self::Text(_) => self.expected_or_slip(what, slips::in_number),
            Self::Number(_) | Self::Switch(_) | Self::List(_) => self.expected(what),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => write!(f, "{on}"),
            Self::Number(number) if number.is_nan() => write!(f, "nan"),
            Self::Number(number) if number.abs() > MAX_WRITTEN_OUT => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}
