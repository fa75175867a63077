//! Between a [`Value`] and the Rust type of a parameter.

use glam::Vec2;

use super::choices::Choice;
use super::slips;
use super::value::{Kind, Value};
use crate::error::Error;
use crate::math::rect::Region;

/// A type that a field in `params!` can have.
pub trait ParamType: Sized {
    const KIND: Kind;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Result<Self, Error>;
}

impl ParamType for f32 {
    const KIND: Kind = Kind::Number;

    fn to_value(&self) -> Value {
        // By way of the shortest decimal, or 0.1 would widen to 0.10000000149.
        let decimal = self.to_string();
        Value::Number(decimal.parse().expect("Rust reads every number that it writes"))
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        let Some(number) = value.number() else { return Err(value.expected_number("a number")) };
        // Adding zero turns -0 into 0, which a saved file could not tell apart.
        Ok(number as f32 + 0.0)
    }
}

impl ParamType for usize {
    const KIND: Kind = Kind::Whole;

    fn to_value(&self) -> Value {
        Value::Number(*self as f64)
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        Ok(whole_number(value)? as Self)
    }
}

impl ParamType for u64 {
    const KIND: Kind = Kind::Whole;

    fn to_value(&self) -> Value {
        Value::Number(*self as f64)
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        Ok(whole_number(value)? as Self)
    }
}

fn whole_number(value: &Value) -> Result<f64, Error> {
    match value.number() {
        Some(number) if number.fract() == 0.0 && number >= 0.0 => Ok(number),
        Some(_) | None => Err(value.expected_number("a whole number")),
    }
}

impl ParamType for bool {
    const KIND: Kind = Kind::Switch;

    fn to_value(&self) -> Value {
        Value::Switch(*self)
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        if let Value::Switch(on) = value {
            Ok(*on)
        } else {
            Err(value.expected_or_slip("true or false", slips::in_switch))
        }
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
        let wrong_shape = || value.expected_or_slip(&format!("a list of {N} numbers"), slips::in_point);
        let Value::List(items) = value else { return Err(wrong_shape()) };
        let numbers = Vec::<f32>::from_value(value)?;
        let hint = if items.len() > N { " (for a decimal comma, write a point)" } else { "" };
        numbers.try_into().map_err(|_| Error::invalid(format!("{}{hint}", wrong_shape())))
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
        match self {
            Some(given) => given.to_value(),
            None => Value::List(Vec::new()),
        }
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
            Ok(&[corner, opposite]) => Ok(Self::between(corner, opposite)),
            Ok(_) | Err(_) => Err(value.expected("two corners, [[x, y], [x, y]]")),
        }
    }
}

impl ParamType for [Vec2; 2] {
    const KIND: Kind = Kind::List;

    fn to_value(&self) -> Value {
        self.to_vec().to_value()
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        match Vec::<Vec2>::from_value(value).as_deref() {
            Ok(&[one, other]) if one != other => Ok([one, other]),
            Ok(_) | Err(_) => Err(value.expected("two different ends, [[x, y], [x, y]]")),
        }
    }
}
