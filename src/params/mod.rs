//! A parameter is declared once, with [`params!`]. The scene file, validation, `--set`, the slider,
//! its tooltip and the reference page are all made from that declaration.

use crate::error::Error;
use crate::text::as_label;
pub mod spelling;
mod value;

use std::borrow::Cow;
use std::ops::RangeInclusive;

pub use value::{Colour, FieldName, GroupName, Kind, ParamType, PathName, Value};

pub type Range = RangeInclusive<f64>;

// What the solver can run. A slider covers only the useful part of these.
pub const DISTANCE: Range = 0.1..=100_000.0;
pub const MARGIN: Range = 0.0..=100_000.0;
pub const SPEED: Range = 0.0..=100_000.0;
pub const TIME: Range = 0.001..=1000.0;
pub const LOOK_AHEAD: Range = 0.0..=1000.0;
pub const COORDINATE: Range = -1e7..=1e7;
pub const ANGLE: Range = -360.0..=360.0;
pub const FULL_ANGLE: Range = 0.0..=360.0;
pub const SEED: Range = 0.0..=9e15;

/// Everything that is known about one parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub key: Cow<'static, str>,
    /// The slider's label, where the key would not do.
    pub called: Option<&'static str>,
    pub meaning: &'static str,
    pub unit: &'static str,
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
            kind: T::KIND,
            default: default.to_value(),
            slider: None,
            valid: COORDINATE,
        }
    }

    pub fn label(&self) -> String {
        self.called.map_or_else(|| as_label(&self.key), String::from)
    }

    fn check_range(&self, value: &Value) -> Result<(), Error> {
        match value {
            Value::Number(number) if !self.valid.contains(number) => {
                let (low, high) = (self.valid.start(), self.valid.end());
                let fault = if number.is_finite() { "is out of range" } else { "is not a usable number" };
                Err(Error::from(
                    format!("{value} {fault}: use {low} to {high} {}", self.unit).trim_end().to_owned(),
                ))
            }
            Value::List(items) => items.iter().try_for_each(|item| self.check_range(item)),
            _ => Ok(()),
        }
    }
}

/// A set of parameters that can be listed, read and written by name.
pub trait Params {
    fn specs(&self) -> Vec<Spec>;

    fn get(&self, key: &str) -> Option<Value>;

    /// Stores a value under an exact key. Callers want [`Params::set`], which checks both first.
    fn store(&mut self, key: &str, value: &Value) -> Result<(), Error>;

    /// Finds a parameter however its key is spelt, or names the nearest valid key.
    fn spec(&self, key: &str) -> Result<Spec, Error> {
        let mut specs = self.specs();
        let keys: Vec<&str> = specs.iter().map(|spec| &*spec.key).collect();
        let index = spelling::choose("key", key, &keys)?;
        Ok(specs.swap_remove(index))
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        let spec = self.spec(key)?;
        spec.check_range(value)
            .and_then(|()| self.store(&spec.key, value))
            .map_err(|fault| format!("`{}`: {fault}", spec.key))
            .map_err(Error::from)
    }
}

/// Declares a struct of parameters. Each line reads
/// `key: Type = default, "unit", slider RANGE, valid RANGE, called "Label";`, optional after the default.
/// Fields in a `with { }` block are plain data that files and sliders do not reach by key.
macro_rules! params {
    (
        $(#[doc = $about:literal])*
        pub struct $name:ident {
            $(
                $(#[doc = $meaning:literal])+
                $key:ident: $type:ty = $default:expr
                $(, $unit:literal)? $(, slider $slider:expr)? $(, valid $valid:expr)? $(, called $called:literal)?;
            )*
        }
        $(with { $($(#[$extra_doc:meta])* $extra:ident: $extra_type:ty,)* })?
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $meaning])+ pub $key: $type,)*
            $($($(#[$extra_doc])* pub $extra: $extra_type,)*)?
        }

        impl $crate::params::Described for $name {
            const ABOUT: &str = concat!($($about),*);
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* $($($extra: Default::default(),)*)? }
            }
        }

        impl $crate::params::Params for $name {
            fn specs(&self) -> Vec<$crate::params::Spec> {
                vec![$({
                    let spec = $crate::params::Spec::new::<$type>(stringify!($key), concat!($($meaning),+), &$default);
                    $(let spec = $crate::params::Spec { unit: $unit, ..spec };)?
                    $(let spec = $crate::params::Spec { slider: Some($slider), ..spec };)?
                    $(let spec = $crate::params::Spec { valid: $valid, ..spec };)?
                    $(let spec = $crate::params::Spec { called: Some($called), ..spec };)?
                    spec
                }),*]
            }

            fn get(&self, key: &str) -> Option<$crate::params::Value> {
                match key {
                    $(stringify!($key) => Some($crate::params::ParamType::to_value(&self.$key)),)*
                    _ => None,
                }
            }

            fn store(&mut self, key: &str, value: &$crate::params::Value) -> Result<(), $crate::error::Error> {
                match key {
                    $(stringify!($key) => self.$key = $crate::params::ParamType::from_value(value)?,)*
                    _ => return Err($crate::error::Error::invalid(format!("unknown key `{key}`"))),
                }
                Ok(())
            }
        }
    };
}
pub(crate) use params;

/// The doc comment of a declaration, for tooltips and the reference page.
pub trait Described {
    const ABOUT: &str;
}

/// Declares an enum that files and menus know by the given words.
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl $crate::params::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}
pub(crate) use choice;

/// One of a few named alternatives; see [`choice!`].
pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    const WORDS: &[&str];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Result<Self, Error> {
        spelling::choose("choice", word, Self::WORDS).map(|index| Self::ALL[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    params! {
        /// A kettle.
        pub struct Kettle {
            /// How hot.
            top_heat: f32 = 0.1, "°", slider 0.0..=1.0, valid 0.0..=100.0;
        }
    }

    #[test]
    fn a_refused_value_names_the_key_and_range_and_changes_nothing() {
        let mut kettle = Kettle::default();
        let fault = kettle.set("Top-Heat", &Value::Number(101.0)).unwrap_err();
        assert_eq!(fault.to_string(), "`top_heat`: 101 is out of range: use 0 to 100 °");
        assert!(kettle.set("top_heat", &Value::Number(f64::NAN)).is_err());
        assert_eq!(kettle, Kettle::default());
    }

    #[test]
    fn a_tenth_reads_back_as_a_tenth() {
        assert_eq!(Kettle::default().get("top_heat"), Some(Value::Number(0.1)));
    }
}
