//! Stands in for `runtime/` in a build without the `script` feature.

use super::memory::ScriptState;
use super::slider::Slider;
use crate::behaviours::support::output::ScriptError;
use crate::behaviours::support::prelude::*;
use crate::behaviours::support::target::Quarry;

/// It has no variants, so there can never be one to run.
#[derive(Debug)]
pub enum Program {}

impl Program {
    pub fn compile(_source: &str) -> Result<Self, ScriptError> {
        Err(ScriptError::new("this build has no `script` feature, so it cannot run scripts"))
    }

    pub fn sliders(&self) -> &[Slider] {
        match *self {}
    }

    pub fn steer(
        &self,
        _me: &Vehicle,
        _target: Quarry,
        _textbook: bool,
        _slider_values: &[f32],
        _senses: &mut Senses<ScriptState>,
        _why: &mut impl Explain,
    ) -> Result<Vec2, ScriptError> {
        match *self {}
    }
}
