//! The [`params!`] macro, and the traits that it implements.

use super::spec::Spec;
use super::spelling;
use super::value::Value;
use crate::error::{Error, ErrorKind};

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
        check_and_store(self, &self.spec(key)?, value)
    }
}

pub(super) fn check_and_store(
    params: &mut (impl Params + ?Sized),
    spec: &Spec,
    value: &Value,
) -> Result<(), Error> {
    let about_key = |error: Error| error.about(format_args!("`{}`", spec.key));
    spec.check_range(value).map_err(about_key)?;
    params.store(&spec.key, value).map_err(about_key)
}

/// For the macro, which in another crate can make no error itself.
pub fn unknown_key(key: &str, value: &Value) -> Error {
    Error::new(ErrorKind::UnknownName, format!("unknown key `{key}`, for {value}"))
}

/// Declares a struct of parameters, from which its file keys, sliders and tooltips are made.
///
/// Each has a doc comment, which is its tooltip, and then reads
/// `key: Type = default, "unit", slider RANGE, valid RANGE, called "Label";`, all optional after the
/// default. A type is `f32`, `usize`, `bool`, `String`, [`Vec2`](crate::Vec2) or [`Target`](crate::Target).
///
/// ```
/// use steerlab::{Target, params};
///
/// params! {
///     /// Go round a target.
///     pub struct Orbit {
///         /// What to go round.
///         target: Target = Target::Main;
///         /// How far from it to keep.
///         radius: f32 = 150.0, "px", slider 20.0..=400.0, valid 1.0..=10_000.0;
///     }
/// }
/// assert_eq!(Orbit::default().radius, 150.0);
/// ```
// Fields in a `with { }` block are plain data that files and sliders do not reach by key.
#[macro_export]
macro_rules! params {
    (
        $(#[doc = $about:literal])*
        $visibility:vis struct $name:ident {
            $(
                $(#[doc = $meaning:literal])*
                $key:ident: $type:ty = $default:expr
                $(, $unit:literal)? $(, slider $slider:expr)? $(, valid $valid:expr)? $(, called $called:literal)?
                $(, dimension $dimension:expr)?;
            )*
        }
        $(with { $($(#[$extra_doc:meta])* $extra:ident: $extra_type:ty,)* })?
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[doc = $meaning])* pub $key: $type,)*
            $($($(#[$extra_doc])* pub $extra: $extra_type,)*)?
        }

        impl $crate::for_macros::Described for $name {
            const ABOUT: &str = concat!($($about),*);
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* $($($extra: Default::default(),)*)? }
            }
        }

        impl $crate::for_macros::Params for $name {
            fn specs(&self) -> Vec<$crate::for_macros::Spec> {
                vec![$({
                    let spec = $crate::for_macros::Spec::new::<$type>(stringify!($key), concat!($($meaning),*), &$default);
                    $(let spec = $crate::for_macros::Spec { unit: $unit, ..spec };)?
                    $(let spec = $crate::for_macros::Spec { slider: Some($slider), ..spec };)?
                    $(let spec = $crate::for_macros::Spec { valid: $valid, ..spec };)?
                    $(let spec = $crate::for_macros::Spec { called: Some($called), ..spec };)?
                    $(let spec = $crate::for_macros::Spec { dimension: Some($dimension), ..spec };)?
                    spec
                }),*]
            }

            fn get(&self, key: &str) -> Option<$crate::for_macros::Value> {
                match key {
                    $(stringify!($key) => Some($crate::for_macros::ParamType::to_value(&self.$key)),)*
                    _ => None,
                }
            }

            fn store(&mut self, key: &str, value: &$crate::for_macros::Value) -> Result<(), $crate::Error> {
                $(if key == stringify!($key) {
                    self.$key = $crate::for_macros::ParamType::from_value(value)?;
                    return Ok(());
                })*
                Err($crate::for_macros::unknown_key(key, value))
            }
        }
    };
}
pub(crate) use params;

/// The doc comment of a declaration, for tooltips and the reference page.
pub trait Described {
    const ABOUT: &str;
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
        let error = kettle.set("Top-Heat", &Value::Number(101.0)).unwrap_err();
        assert_eq!(error.to_string(), "`top_heat`: 101 is out of range: use 0 to 100 °");
        assert!(kettle.set("top_heat", &Value::Number(f64::NAN)).is_err());
        assert_eq!(kettle, Kettle::default());
    }

    #[test]
    fn a_tenth_reads_back_as_a_tenth() {
        assert_eq!(Kettle::default().get("top_heat"), Some(Value::Number(0.1)));
    }
}
