//! Stands in for `runtime/` in a build without the `script` feature.

use super::memory::ScriptState;
use super::slider::Slider;
use super::traits::Traits;
use crate::behaviours::support::output::ScriptError;
use crate::behaviours::support::prelude::*;
use crate::behaviours::support::target::Quarry;

/// It has no variants, so there can never be one to run.
#[derive(Debug)]
pub enum Program {}

impl Program {
    pub fn compile(_source: &str) -> Result<Self, ScriptError> {
        Err(no_feature())
    }

    pub fn sliders(&self) -> &[Slider] {
        match *self {}
    }

    pub fn traits(&self) -> &Traits {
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

#[derive(Debug)]
pub enum FieldProgram {}

impl FieldProgram {
    pub fn compile(_source: &str) -> Result<Self, ScriptError> {
        Err(no_feature())
    }

    pub fn changes_with_time(&self) -> bool {
        match *self {}
    }

    #[allow(clippy::ptr_arg, reason = "the real one adds to it")]
    pub fn directions(
        &self,
        _points: impl Iterator<Item = Vec2>,
        _time: f32,
        _printed: &mut Vec<String>,
    ) -> Result<Vec<Vec2>, ScriptError> {
        match *self {}
    }
}

pub fn warnings(_source: &str, _groups: &[&str]) -> Vec<ScriptError> {
    Vec::new()
}

pub fn work_so_far() -> u64 {
    0
}

fn no_feature() -> ScriptError {
    ScriptError::new("this build has no `script` feature, so it cannot run scripts")
}
