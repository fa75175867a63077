//! What a world's numbers are in: pixels, or metres and kilograms.
//!
//! The solver does not care. The unit chooses the defaults, the sliders' ranges and the labels, so that
//! the usual vehicle of 10 px and mass 1 becomes a person of 0.2 m and 80 kg.

use glam::Vec2;

use super::choices::choice;
use super::declaration::{Params, check_and_store};
use super::param_type::ParamType;
use super::ranges::DISTANCE;
use super::spec::{Dimension, Spec};
use super::value::Value;
use crate::error::Error;

const PIXELS_A_METRE: f64 = 50.0;
const KILOGRAMS_A_MASS: f64 = 80.0;
/// In a world in metres, places are rounded to centimetres.
const STOPS_A_METRE: f32 = 100.0;

choice! {
    #[derive(Default)]
    pub enum Unit {
        #[default]
        Pixels = "px",
        Metres = "m",
    }
}

pub const MASS: Dimension = Dimension { mass: 1, length: 0, in_metres: "kg" };
pub const FORCE: Dimension = Dimension { mass: 1, length: 1, in_metres: "N" };
/// It turns a mass, and no length, through degrees.
pub const TORQUE: Dimension = Dimension { mass: 1, length: 0, in_metres: "" };
pub const STIFFNESS: Dimension = Dimension { mass: 1, length: 0, in_metres: "N/m" };
pub const FRICTION: Dimension = Dimension { mass: 1, length: -1, in_metres: "kg/(m s)" };

impl Dimension {
    /// For a unit that has pixels in it.
    fn of_label(label: &str) -> Option<Self> {
        let (length, in_metres) = match label {
            "px" => (1, "m"),
            "px/s" => (1, "m/s"),
            "px/s²" => (1, "m/s²"),
            "px²" => (2, "m²"),
            "/(100 px)²" => (-2, "/m²"),
            _ => return None,
        };
        Some(Self { mass: 0, length, in_metres })
    }

    /// Rounded as a parameter is, so that 10 px comes to 0.2 m, and not to 0.20000000298.
    fn convert(self, number: f64) -> f64 {
        let converted = number * libm::pow(KILOGRAMS_A_MASS, self.mass.into())
            / libm::pow(PIXELS_A_METRE, self.length.into());
        match (converted as f32).to_value() {
            Value::Number(rounded) => rounded,
            _ => converted,
        }
    }
}

impl Unit {
    /// A length that is given in pixels, such as a tolerance, in this unit.
    #[inline]
    pub fn of_pixels(self, pixels: f32) -> f32 {
        match self {
            Self::Pixels => pixels,
            Self::Metres => pixels / PIXELS_A_METRE as f32,
        }
    }

    /// The same, but no less than a file may give for a radius.
    pub fn least_length(self, pixels: f32) -> f32 {
        self.of_pixels(pixels).max(*DISTANCE.start() as f32)
    }

    /// To whole pixels or centimetres, which make for a readable file.
    pub fn round(self, length: f32) -> f32 {
        match self {
            Self::Pixels => length.round(),
            Self::Metres => (length * STOPS_A_METRE).round() / STOPS_A_METRE,
        }
    }

    pub fn round_point(self, point: Vec2) -> Vec2 {
        Vec2::new(self.round(point.x), self.round(point.y))
    }

    /// What is written in place of a label such as "px/s".
    pub fn label(self, in_pixels: &'static str) -> &'static str {
        match (self, Dimension::of_label(in_pixels)) {
            (Self::Metres, Some(dimension)) => dimension.in_metres,
            (Self::Metres, None) | (Self::Pixels, _) => in_pixels,
        }
    }

    /// A parameter as it is declared for pixels, with the default, slider and label that suit this unit.
    pub fn suit(self, spec: Spec) -> Spec {
        let Some(dimension) = spec.dimension.or(Dimension::of_label(spec.unit)) else { return spec };
        if self == Self::Pixels {
            return spec;
        }
        let convert = |number: f64| dimension.convert(number).clamp(*spec.valid.start(), *spec.valid.end());
        let slider = spec.slider.as_ref().map(|range| convert(*range.start())..=convert(*range.end()));
        let default = map_numbers(&spec.default, &convert);
        Spec { unit: dimension.in_metres, default, slider, ..spec }
    }

    /// Does what [`Params::set`] does, but an error gives the range in this unit.
    pub(crate) fn set(self, params: &mut dyn Params, key: &str, value: &Value) -> Result<(), Error> {
        let spec = self.suit(params.spec(key)?);
        check_and_store(params, &spec, value)
    }

    /// Gives parameters that are still at their defaults the ones of this unit.
    pub fn set_defaults(self, params: &mut dyn Params) {
        if self == Self::Pixels {
            return;
        }
        for declared in params.specs() {
            let spec = self.suit(declared.clone());
            if spec.default != declared.default {
                params.store(&spec.key, &spec.default).expect("a default has its parameter's type");
            }
        }
    }

    pub fn defaults<P: Params + Default>(self) -> P {
        let mut params = P::default();
        self.set_defaults(&mut params);
        params
    }
}

fn map_numbers(value: &Value, convert: &impl Fn(f64) -> f64) -> Value {
    match value {
        Value::Number(number) => Value::Number(convert(*number)),
        Value::List(items) => Value::List(items.iter().map(|item| map_numbers(item, convert)).collect()),
        Value::Switch(_) | Value::Text(_) => value.clone(),
    }
}
