//! The values that parameters take, and the Rust types behind them.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Choice;
use crate::error::Error;
use crate::math::rect::Region;
use crate::text::shorten;

/// A value on its way between a file or a widget and a typed field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    Point,
    List,
    Target,
    Group,
    Path,
    Field,
}

pub trait ParamType: Sized {
    const KIND: Kind;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Result<Self, Error>;
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = shorten(&self.to_string());
        Error::invalid(match self {
            Self::Text(text) if text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok() => {
                format!("{found} has a decimal comma: write {}", text.replace(',', "."))
            }
            _ => format!("expected {what}, found {found}"),
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => write!(f, "{on}"),
            Self::Number(number) if number.is_nan() => write!(f, "nan"),
            Self::Number(number) if number.abs() > 1e16 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl ParamType for f32 {
    const KIND: Kind = Kind::Number;

    fn to_value(&self) -> Value {
        // By way of the shortest decimal, or 0.1 would widen to 0.10000000149.
        Value::Number(self.to_string().parse().unwrap_or(f64::NAN))
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        // Adding zero turns -0 into 0, which a saved file could not tell apart.
        value.number().map(|number| number as f32 + 0.0).ok_or_else(|| value.expected("a number"))
    }
}

macro_rules! whole_number {
    ($($type:ty),*) => {$(
        impl ParamType for $type {
            const KIND: Kind = Kind::Whole;

            fn to_value(&self) -> Value {
                Value::Number(*self as f64)
            }

            fn from_value(value: &Value) -> Result<Self, Error> {
                let whole = value.number().filter(|number| number.fract() == 0.0 && *number >= 0.0);
                whole.map(|number| number as Self).ok_or_else(|| value.expected("a whole number"))
            }
        }
    )*};
}
whole_number!(usize, u64);

impl ParamType for bool {
    const KIND: Kind = Kind::Switch;

    fn to_value(&self) -> Value {
        Value::Switch(*self)
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        if let Value::Switch(on) = value { Ok(*on) } else { Err(value.expected("true or false")) }
    }
}

impl ParamType for String {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        if let Value::Text(text) = value { Ok(text.clone()) } else { Err(value.expected("text in quotes")) }
    }
}

impl<C: Choice> ParamType for C {
    const KIND: Kind = Kind::Choice(C::WORDS);

    fn to_value(&self) -> Value {
        Value::Text(self.word().to_owned())
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        C::from_word(&String::from_value(value)?)
    }
}

impl<const N: usize> ParamType for [f32; N] {
    const KIND: Kind = Kind::List;

    fn to_value(&self) -> Value {
        self.to_vec().to_value()
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        let wanted = || value.expected(&format!("a list of {N} numbers"));
        let Value::List(items) = value else { return Err(wanted()) };
        let hint = if items.len() > N { " (for a decimal comma, write a point)" } else { "" };
        Vec::<f32>::from_value(value)?.try_into().map_err(|_| Error::invalid(format!("{}{hint}", wanted())))
    }
}

impl ParamType for Vec2 {
    const KIND: Kind = Kind::Point;

    fn to_value(&self) -> Value {
        self.to_array().to_value()
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        <[f32; 2]>::from_value(value).map(Vec2::from)
    }
}

impl<T: ParamType> ParamType for Vec<T> {
    const KIND: Kind = Kind::List;

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        let Value::List(items) = value else { return Err(value.expected("a list in [ ]")) };
        items.iter().map(T::from_value).collect()
    }
}

/// TOML has no null, so the empty list stands for "not given".
impl<T: ParamType> ParamType for Option<T> {
    const KIND: Kind = T::KIND;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::List(Vec::new()), T::to_value)
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        if *value == Value::List(Vec::new()) { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

impl ParamType for Region {
    const KIND: Kind = Kind::List;

    fn to_value(&self) -> Value {
        vec![self.min, self.max].to_value()
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        match Vec::<Vec2>::from_value(value).as_deref() {
            Ok(&[a, b]) => Ok(Self::between(a, b)),
            _ => Err(value.expected("two corners, [[x, y], [x, y]]")),
        }
    }
}

/// Red, green and blue, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 3]);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl ParamType for Colour {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        let text = String::from_value(value)?;
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] = number.ok_or_else(|| value.expected("a colour like \"#d7301f\""))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

macro_rules! name_of {
    ($(#[$doc:meta])* $name:ident, $kind:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name(pub String);

        impl ParamType for $name {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                self.0.to_value()
            }

            fn from_value(value: &Value) -> Result<Self, Error> {
                String::from_value(value).map(Self)
            }
        }
    };
}
name_of!(
    /// Refers to a group; may be empty.
    GroupName, Group
);
name_of!(
    /// Refers to a path; empty means the scene's first.
    PathName, Path
);
name_of!(
    /// Refers to a field; empty means the scene's first.
    FieldName, Field
);
