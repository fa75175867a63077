//! A parameter that a script declares for itself.

use crate::params::Spec;

#[derive(Debug)]
pub struct Slider {
    pub spec: Spec,
    pub default: f32,
}
