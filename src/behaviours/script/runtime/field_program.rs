//! A field's script, compiled and ready to say which way the flow goes.

use glam::Vec2;

use super::advice::run_errors::vector_from;
use super::compiled::{Compiled, Maths, well_formed};
use super::source::outline::Outline;
use super::{budget, console};
use crate::behaviours::support::output::ScriptError;
use crate::math::vector::unit;

const FUNCTION: &str = "flow";
/// For all the cells together, since a field is worked out in one piece. It is about a tenth of a second.
const MAX_OPERATIONS_A_FIELD: u64 = 2_000_000;

#[derive(Debug)]
pub struct FieldProgram {
    compiled: Compiled,
    takes_time: bool,
    uses_time: bool,
}

impl FieldProgram {
    pub fn compile(source: &str) -> Result<Self, ScriptError> {
        let source = well_formed(source)?;
        let outline = Outline::of(&source);
        let compiled = Compiled::new(&outline, Maths::Portable)?;
        let takes_time = compiled.info.has_function(FUNCTION, 2);
        if !takes_time && !compiled.info.has_function(FUNCTION, 1) {
            let message = "a field's script needs `fn flow(position, time) { … }`, which ends on a direction";
            return Err(ScriptError::on_line(compiled.info.line_of(FUNCTION), message));
        }
        let functions = outline.functions();
        let uses_time =
            functions.iter().any(|function| function.name == FUNCTION && function.uses_parameter(1));
        Ok(Self { compiled, takes_time, uses_time })
    }

    pub fn changes_with_time(&self) -> bool {
        self.uses_time
    }

    /// A unit vector, or zero, for each point. What the script prints is added to `printed`.
    pub fn directions(
        &self,
        points: impl Iterator<Item = Vec2>,
        time: f32,
        printed: &mut Vec<String>,
    ) -> Result<Vec<Vec2>, ScriptError> {
        let directions = self.directions_unheard(points, time);
        printed.extend(console::take_lines());
        directions
    }

    fn directions_unheard(
        &self,
        points: impl Iterator<Item = Vec2>,
        time: f32,
    ) -> Result<Vec<Vec2>, ScriptError> {
        let info = &self.compiled.info;
        let work_before = budget::work_so_far();
        let mut directions = Vec::new();
        for point in points {
            let result = if self.takes_time {
                self.compiled.call(FUNCTION, (point, time), None)?
            } else {
                self.compiled.call(FUNCTION, (point,), None)?
            };
            directions.push(unit(vector_from(FUNCTION, &result, info)?));
            if budget::work_so_far() - work_before > MAX_OPERATIONS_A_FIELD {
                let message = "the field takes too much work: give it a larger `cell`, or do less for each";
                return Err(ScriptError::on_line(info.line_of(FUNCTION), message));
            }
        }
        Ok(directions)
    }
}
