//! # Script
//!
//! A behaviour written in Rhai, and changed while the scene runs. Like any other, it reads the world
//! and returns a force. `script/runtime/` holds what a script can say and sense, and the limits that
//! make it safe to run a stranger's.

pub mod lexer;
pub mod memory;
#[cfg(not(feature = "script"))]
mod no_runtime;
#[cfg(feature = "script")]
mod runtime;
mod slider;
pub mod traits;
pub mod vocabulary;

use std::sync::Arc;

use memory::ScriptState;
#[cfg(not(feature = "script"))]
use no_runtime as runtime;
use runtime::Program;
pub use runtime::{FieldProgram, warnings, work_so_far};
use slider::Slider;
use traits::Traits;

use super::support::output::ScriptError;
use super::support::prelude::*;
use crate::error::Error;
use crate::params::{Described, ParamType, Params, Spec, Value, spelling};

params! {
    /// Run a behaviour written in Rhai.
    pub struct Settings {
        /// The script's file, in or below the scene's folder.
        file: String = String::new();
        /// The script's own text, in place of a file.
        source: String = String::new();
        /// What the script sees as `world.target`.
        target: Target = Target::Main;
        /// Whether the behaviours that it calls by `ask` keep to their textbook rules, unless it says otherwise. Its maths is then the system's, whose last digits differ between machines.
        textbook: bool = false;
    }
}

/// Its parameters are the [`Settings`], and then the sliders that its text declares.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub settings: Settings,
    /// There is none until `source` is set.
    program: Option<Arc<Program>>,
    /// One for each of the program's sliders.
    slider_values: Vec<f32>,
}

impl Steer for Script {
    type State = ScriptState;
    const USES_FACING: bool = true;

    #[inline(never)]
    fn steer(&self, me: &Vehicle, senses: &mut Senses<ScriptState>, why: &mut impl Explain) -> Vec2 {
        let Some(program) = &self.program else { return why.nothing("the script is empty") };
        let Some(target) = senses.locate(&self.settings.target) else {
            return why.nothing("its target is gone");
        };
        match program.steer(me, target, self.settings.textbook, &self.slider_values, senses, why) {
            Ok(force) => force,
            Err(error) => {
                why.note(|| Note::Remark(error.to_string().into()));
                senses.output.error = Some(error);
                Vec2::ZERO
            }
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        &["force = whatever the script returns"]
    }
}

impl Script {
    pub const KIND: &str = "script";

    /// What a new script link starts as.
    pub const TEMPLATE: &str =
        "fn steer(me, world) {\n    me.steer_to(unit(world.target - me.position) * me.max_speed)\n}\n";

    /// A script reaches its target by `world.target`, or through a behaviour that it calls by `ask`.
    pub fn may_use_target(&self) -> bool {
        let source = &self.settings.source;
        source.contains("target") || source.contains("ask")
    }

    /// Whether the two are copies of one script, which hold one compiled program between them.
    pub fn shares_program_with(&self, other: &Self) -> bool {
        match (&self.program, &other.program) {
            (Some(own), Some(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    /// However the script spells it.
    pub fn has_slider(&self, key: &str) -> bool {
        self.sliders().iter().any(|slider| spelling::fold(&slider.spec.key) == key)
    }

    pub fn slider_keys(&self) -> Vec<String> {
        self.sliders().iter().map(|slider| slider.spec.key.to_string()).collect()
    }

    /// There are none until it has a text.
    pub fn traits(&self) -> Option<&Traits> {
        self.program.as_deref().map(Program::traits)
    }

    fn sliders(&self) -> &[Slider] {
        match &self.program {
            Some(program) => program.sliders(),
            None => &[],
        }
    }

    fn slider_index(&self, key: &str) -> Option<usize> {
        self.sliders().iter().position(|slider| slider.spec.key == key)
    }

    fn compile(&mut self, source: &str) -> Result<(), ScriptError> {
        let program = Program::compile(source)?;
        self.slider_values = program.sliders().iter().map(|slider| self.value_for(slider)).collect();
        self.program = Some(Arc::new(program));
        Ok(())
    }

    /// A slider that the teacher has moved keeps its value when the text changes.
    fn value_for(&self, new: &Slider) -> f32 {
        let Some(index) = self.slider_index(&new.spec.key) else { return new.default };
        let value = self.slider_values[index];
        let was_moved = value != self.sliders()[index].default;
        if was_moved { value } else { new.default }
    }
}

/// The program follows from the text, and so need not be compared.
impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings && self.slider_values == other.slider_values
    }
}

impl Described for Script {
    const ABOUT: &str = Settings::ABOUT;
}

impl Params for Script {
    fn specs(&self) -> Vec<Spec> {
        let mut specs = self.settings.specs();
        // A slider called `textbook` has that key to itself.
        specs.retain(|spec| !self.has_slider(&spec.key));
        specs.extend(self.sliders().iter().map(|slider| slider.spec.clone()));
        specs
    }

    fn get(&self, key: &str) -> Option<Value> {
        match self.slider_index(key) {
            Some(index) => Some(self.slider_values[index].to_value()),
            None => self.settings.get(key),
        }
    }

    fn store(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        if let Some(index) = self.slider_index(key) {
            self.slider_values[index] = f32::from_value(value)?;
            return Ok(());
        }
        if key == "source" {
            self.compile(&String::from_value(value)?)?;
        }
        self.settings.store(key, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    fn store_source(script: &mut Script, source: &str) -> Result<(), Error> {
        script.store("source", &Value::Text(source.into()))
    }

    #[cfg(feature = "script")]
    #[test]
    fn a_text_that_does_not_compile_is_a_script_error_with_its_line() {
        let error =
            store_source(&mut Script::default(), "fn steer(me, world) {\n    nonsense\n}").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Script);
        assert!(error.to_string().starts_with("line 2: "), "{error}");
    }

    #[cfg(feature = "script")]
    #[test]
    fn only_a_slider_that_was_moved_keeps_its_value_under_a_new_text() {
        let text = |default: u32| {
            format!(
                "fn sliders() {{ #{{ a: [{default}, 0, 9], b: [{default}, 0, 9] }} }}\n{}",
                Script::TEMPLATE
            )
        };
        let mut script = Script::default();
        store_source(&mut script, &text(1)).unwrap();
        script.set("a", &Value::Number(5.0)).unwrap();
        store_source(&mut script, &text(2)).unwrap();
        assert_eq!(script.slider_values, [5.0, 2.0]);
    }

    #[cfg(not(feature = "script"))]
    #[test]
    fn a_build_without_scripts_says_so() {
        let error = store_source(&mut Script::default(), Script::TEMPLATE).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Script);
        assert!(error.to_string().contains("no `script` feature"), "{error}");
    }
}
