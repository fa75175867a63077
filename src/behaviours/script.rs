//! # Script
//!
//! A behaviour written in Rhai, and changed while the scene runs. Like any other, it reads the world
//! and returns a force. `script/` holds what a script can say (`vectors.rs`), what it can sense
//! (`senses.rs`), and the limits that make it safe to run a stranger's (`sandbox.rs`).

mod sandbox;
mod senses;
mod vectors;

use std::sync::Arc;

use super::support::prelude::*;
use crate::error::Error;
use crate::params::{Described, ParamType, Params, Spec, Value};
use sandbox::Program;

params! {
    /// Run a behaviour written in Rhai.
    pub struct Settings {
        /// The script's file, in or below the scene's folder.
        file: String = String::new();
        /// The script's own text, in place of a file.
        source: String = String::new();
        /// What the script sees as `world.target`.
        target: Target = Target::Main;
    }
}

/// Its parameters are the [`Settings`], and then the sliders that its text declares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub settings: Settings,
    program: Option<Arc<Program>>,
    values: Vec<f32>,
}

impl Script {
    /// What a new script link starts as.
    pub const TEMPLATE: &str =
        "fn steer(me, world) {\n    me.steer_to(unit(world.target - me.position) * me.max_speed)\n}\n";

    pub fn may_use_target(&self) -> bool {
        ["target", "ask"].iter().any(|word| self.settings.source.contains(word))
    }

    fn sliders(&self) -> &[Spec] {
        self.program.as_ref().map_or(&[], |program| &program.sliders)
    }

    /// A slider that the teacher has moved keeps its value when the text changes.
    fn compile(&mut self, source: &str) -> Result<(), Error> {
        let program = Program::compile(source)?;
        let value = |new: &Spec| {
            let old = self.sliders().iter().zip(&self.values).find(|(old, _)| old.key == new.key);
            let moved = old.filter(|(old, value)| old.default != value.to_value()).map(|(_, value)| *value);
            moved.or(f32::from_value(&new.default).ok()).unwrap_or_default()
        };
        self.values = program.sliders.iter().map(value).collect();
        self.program = Some(Arc::new(program));
        Ok(())
    }
}

impl Described for Script {
    const ABOUT: &str = Settings::ABOUT;
}

impl Params for Script {
    fn specs(&self) -> Vec<Spec> {
        self.settings.specs().into_iter().chain(self.sliders().iter().cloned()).collect()
    }

    fn get(&self, key: &str) -> Option<Value> {
        let slider = self.sliders().iter().position(|spec| spec.key == key);
        slider.map(|index| self.values[index].to_value()).or_else(|| self.settings.get(key))
    }

    fn store(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        if let Some(index) = self.sliders().iter().position(|spec| spec.key == key) {
            self.values[index] = f32::from_value(value)?;
            return Ok(());
        }
        if key == "source" {
            self.compile(&String::from_value(value)?)?;
        }
        self.settings.store(key, value)
    }
}

impl Steer for Script {
    const MEMORY: usize = senses::MEMORY;

    #[inline(never)]
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(program) = &self.program else { return why.nothing("the script is empty") };
        let Some(target) = senses.locate(&self.settings.target) else {
            return why.nothing("its target is gone");
        };
        let outcome =
            senses::lend(me, target, senses, why, |me, world| program.steer(me, world, &self.values));
        senses.output.printed.extend(sandbox::take_printed());
        outcome.unwrap_or_else(|mistake| {
            why.note(|| Note::Remark(mistake.clone().into()));
            senses.output.mistake.get_or_insert(mistake);
            Vec2::ZERO
        })
    }
}
