//! A script's text, compiled and ready to steer.

use std::sync::Arc;

use glam::Vec2;
use rhai::{AST, CallFnOptions, Dynamic, FuncArgs, Map, Scope};

use super::bindings::{Me, World};
use super::call::Call;
use super::messages::{Landmarks, compile_error, plain_types, run_error};
use super::sandbox::{ENGINE, TEXTBOOK_ENGINE};
use super::syntax::RHAI;
use super::values::as_vector;
use super::{budget, console, sliders};
use crate::behaviours::script::memory::ScriptState;
use crate::behaviours::script::slider::Slider;
use crate::behaviours::support::output::ScriptError;
use crate::behaviours::support::senses::Senses;
use crate::behaviours::support::target::Quarry;
use crate::explain::Explain;
use crate::model::vehicle::Vehicle;
use crate::pasted::{self, SecondBlock};

/// Compiling has no limit of its own, and a scene file carries its scripts with it.
const MAX_SOURCE_BYTES: usize = 64 * 1024;

#[derive(Debug)]
pub struct Program {
    ast: AST,
    /// Compiling works out sums of constants, so each engine has its own.
    textbook_ast: AST,
    /// Whether `steer` has a third parameter, for the sliders.
    takes_sliders: bool,
    sliders: Vec<Slider>,
    landmarks: Landmarks,
}

impl Program {
    pub fn compile(source: &str) -> Result<Self, ScriptError> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(ScriptError::new("a script is limited to 64 KB"));
        }
        let as_written = Self::compile_as_written(source);
        if as_written.is_ok() {
            return as_written;
        }
        match pasted::tidy(source, &RHAI) {
            Ok(tidied) if tidied == source => as_written,
            Ok(tidied) => Self::compile_as_written(&tidied),
            Err(SecondBlock { line }) => Err(ScriptError::on_line(line, SecondBlock::ADVICE)),
        }
    }

    fn compile_as_written(source: &str) -> Result<Self, ScriptError> {
        let ast = ENGINE.compile(source).map_err(|error| compile_error(&error))?;
        let textbook_ast = TEXTBOOK_ENGINE.compile(source).map_err(|error| compile_error(&error))?;
        let takes_sliders = has_function(&ast, "steer", 3);
        if !takes_sliders && !has_function(&ast, "steer", 2) {
            return Err(ScriptError::on_line(1, "a script needs `fn steer(me, world) { … }`"));
        }
        let landmarks = Landmarks::of(source);
        let mut program = Self { ast, textbook_ast, takes_sliders, sliders: Vec::new(), landmarks };
        if has_function(&program.ast, "sliders", 0) {
            let declared = program.call("sliders", (), false);
            // Left there, what it printed would pass for the output of the next `steer`.
            console::take_lines();
            program.sliders = sliders::read(declared?, program.landmarks.sliders)?;
        }
        Ok(program)
    }

    pub fn sliders(&self) -> &[Slider] {
        &self.sliders
    }

    pub fn steer<E: Explain>(
        &self,
        me: &Vehicle,
        target: Quarry,
        textbook: bool,
        slider_values: &[f32],
        senses: &mut Senses<ScriptState>,
        why: &mut E,
    ) -> Result<Vec2, ScriptError> {
        let call = Arc::new(Call::begin(me, target, textbook, senses, E::LISTENING));
        let result = self.call_steer(&call, slider_values);
        call.finish(senses, why);
        senses.output.printed.extend(console::take_lines());
        self.to_force(&result?)
    }

    fn call_steer(&self, call: &Arc<Call>, slider_values: &[f32]) -> Result<Dynamic, ScriptError> {
        let me = Me { call: Arc::clone(call) };
        let world = World { call: Arc::clone(call) };
        if !self.takes_sliders {
            return self.call("steer", (me, world), call.textbook);
        }
        let mut sliders = Map::new();
        for (slider, &value) in self.sliders.iter().zip(slider_values) {
            sliders.insert(slider.spec.key.as_ref().into(), Dynamic::from(value));
        }
        self.call("steer", (me, world, sliders), call.textbook)
    }

    fn call(&self, function: &str, arguments: impl FuncArgs, textbook: bool) -> Result<Dynamic, ScriptError> {
        budget::reset();
        // Statements outside the functions are not run.
        let options = CallFnOptions::new().eval_ast(false);
        let engine = if textbook { &TEXTBOOK_ENGINE } else { &ENGINE };
        let ast = if textbook { &self.textbook_ast } else { &self.ast };
        let result = engine.call_fn_with_options(options, &mut Scope::new(), ast, function, arguments);
        result.map_err(|error| run_error(*error, &self.landmarks))
    }

    fn to_force(&self, result: &Dynamic) -> Result<Vec2, ScriptError> {
        let message = match as_vector(result) {
            Some(force) if force.is_finite() => return Ok(force),
            Some(force) => {
                format!("`steer` gave {force}, which is not finite: was something divided by zero?")
            }
            None if result.is_unit() => {
                "`steer` gave nothing: end it with a vector, such as vec(0, 0)".into()
            }
            None => {
                let type_name = plain_types(ENGINE.map_type_name(result.type_name()));
                format!("`steer` must give a vector, not {type_name}")
            }
        };
        Err(ScriptError::on_line(self.landmarks.steer, message))
    }
}

fn has_function(ast: &AST, name: &str, parameters: usize) -> bool {
    ast.iter_functions().any(|function| function.name == name && function.params.len() == parameters)
}
