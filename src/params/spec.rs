//! The description of one parameter.

use std::borrow::Cow;

use super::param_type::ParamType;
use super::ranges::{COORDINATE, Range};
use super::value::{Kind, Value};
use crate::error::Error;
use crate::text::as_label;

/// The powers of mass and length in a number whose label does not show them, as a force's does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimension {
    pub mass: i8,
    pub length: i8,
    /// Its label in a world in metres.
    pub in_metres: &'static str,
}

/// Everything that is known about one parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub key: Cow<'static, str>,
    /// The slider's label, where the key would not do.
    pub called: Option<&'static str>,
    pub meaning: &'static str,
    pub unit: &'static str,
    pub dimension: Option<Dimension>,
    pub kind: Kind,
    pub default: Value,
    pub slider: Option<Range>,
    /// Bounds every number in the value.
    pub valid: Range,
}

impl Spec {
    pub fn new<T: ParamType>(key: impl Into<Cow<'static, str>>, meaning: &'static str, default: &T) -> Self {
        Self {
            key: key.into(),
            called: None,
            meaning: meaning.trim(),
            unit: "",
            dimension: None,
            kind: T::KIND,
            default: default.to_value(),
            slider: None,
            valid: COORDINATE,
        }
    }

    pub fn label(&self) -> String {
        match self.called {
            Some(label) => label.to_owned(),
            None => as_label(&self.key),
        }
    }

    pub(super) fn check_range(&self, value: &Value) -> Result<(), Error> {
        if let Value::List(items) = value {
            for item in items {
                self.check_range(item)?;
            }
        }
        if let Value::Number(number) = value
            && !self.valid.contains(number)
        {
            let complaint = if number.is_finite() { "is out of range" } else { "is not a usable number" };
            let range = format!("{} to {} {}", self.valid.start(), self.valid.end(), self.unit);
            return Err(Error::invalid(format!("{value} {complaint}: use {}", range.trim_end())));
        }
        Ok(())
    }
}
