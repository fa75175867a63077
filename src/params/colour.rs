//! A colour as a parameter.

use std::fmt;

use super::param_type::ParamType;
use super::value::{Kind, Value};
use crate::error::Error;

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
    const KIND: Kind = Kind::Colour;

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        let text = String::from_value(value)?;
        if let Some(digits) = text.strip_prefix('#')
            && digits.len() == 6
            && let Ok(number) = u32::from_str_radix(digits, 16)
        {
            let [_, red, green, blue] = number.to_be_bytes();
            return Ok(Self([red, green, blue]));
        }
        Err(value.expected("a colour like \"#d7301f\""))
    }
}
