//! A field whose directions come from a script.

use std::sync::Arc;

use glam::Vec2;

use crate::behaviours::script::FieldProgram;
use crate::behaviours::support::output::ScriptError;
use crate::model::environment::field::Field;

/// The script, and what came of running it last.
#[derive(Clone)]
pub struct FieldScript {
    program: Result<Arc<FieldProgram>, ScriptError>,
    /// It keeps the world from stepping, and the field is blank meanwhile.
    pub failure: Option<ScriptError>,
    pub printed: Vec<String>,
    /// The step at which it ran.
    pub step: u64,
}

impl FieldScript {
    pub fn new(field: &Field) -> Self {
        let program = FieldProgram::compile(&field.source).map(Arc::new);
        Self { program, failure: None, printed: Vec::new(), step: 0 }
    }

    pub fn changes_with_time(&self) -> bool {
        self.program.as_ref().is_ok_and(|program| program.changes_with_time())
    }

    /// One for each cell, row by row.
    pub fn directions(&mut self, field: &Field, world_size: Vec2, step: u64, time: f32) -> Vec<Vec2> {
        let grid = field.grid(world_size);
        let centres = grid.cells().map(|cell| grid.centre(cell));
        self.printed.clear();
        self.step = step;
        let program = self.program.clone();
        let outcome = program.and_then(|program| program.directions(centres, time, &mut self.printed));
        self.failure = outcome.as_ref().err().cloned();
        outcome.unwrap_or_else(|_| vec![Vec2::ZERO; grid.cells().len()])
    }
}
