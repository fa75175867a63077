//! The [`params!`] macro, and the traits that it implements.

use super::spec::Spec;
use super::spelling;
use super::value::Value;
use crate::error::Error;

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
        let about_key = |error: Error| error.about(format_args!("`{}`", spec.key));
        spec.check_range(value).map_err(about_key)?;
        self.store(&spec.key, value).map_err(about_key)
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
                    _ => {
                        let kind = $crate::error::ErrorKind::UnknownName;
                        return Err($crate::error::Error::new(kind, format!("unknown key `{key}`")));
                    }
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
