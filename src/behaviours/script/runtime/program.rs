//! A behaviour's script, compiled and ready to steer.

use std::sync::Arc;

use glam::Vec2;
use rhai::{Dynamic, Map};

use super::advice::run_errors::vector_from;
use super::call::Call;
use super::compiled::{Compiled, Maths, well_formed};
use super::library::bindings::{Me, World};
use super::source::outline::Outline;
use super::{console, sliders};
use crate::behaviours::script::memory::ScriptState;
use crate::behaviours::script::slider::Slider;
use crate::behaviours::script::traits::Traits;
use crate::behaviours::support::output::ScriptError;
use crate::behaviours::support::senses::Senses;
use crate::behaviours::support::target::Quarry;
use crate::explain::Explain;
use crate::model::vehicle::Vehicle;

#[derive(Debug)]
pub struct Program {
    portable: Compiled,
    /// Compiling works out sums of constants, so the system's maths needs its own.
    textbook: Compiled,
    /// Whether `steer` has a third parameter, for the sliders.
    takes_sliders: bool,
    sliders: Vec<Slider>,
    traits: Arc<Traits>,
}

impl Program {
    pub fn compile(source: &str) -> Result<Self, ScriptError> {
        let source = well_formed(source)?;
        let outline = Outline::of(&source);
        let portable = Compiled::new(&outline, Maths::Portable)?;
        let takes_sliders = portable.info.has_function("steer", 3);
        if !takes_sliders && !portable.info.has_function("steer", 2) {
            let message = "a script needs `fn steer(me, world) { … }`, which ends on the force";
            return Err(ScriptError::on_line(portable.info.line_of("steer"), message));
        }
        let mut sliders = Vec::new();
        if portable.info.has_function("sliders", 0) {
            let declared = portable.call("sliders", (), None);
            // Left there, what it printed would pass for the output of the next `steer`.
            console::take_lines();
            sliders = sliders::read(declared?, portable.info.line_of("sliders"))?;
        }
        let textbook = Compiled::new(&outline, Maths::System)?;
        let traits = Traits {
            noted_labels: outline.noted_labels(),
            sets_weights: outline.mentions(&["set_weight"]),
            sets_looks: outline.mentions(&[
                "set_colour",
                "set_color",
                "set_label",
                "colour",
                "color",
                "label",
            ]),
        };
        Ok(Self { portable, textbook, takes_sliders, sliders, traits: Arc::new(traits) })
    }

    pub fn sliders(&self) -> &[Slider] {
        &self.sliders
    }

    pub fn traits(&self) -> &Traits {
        &self.traits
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
        let compiled = if textbook { &self.textbook } else { &self.portable };
        if senses.world.step == 0 && senses.place() == 0 {
            senses.output.printed.extend_from_slice(&compiled.first_words);
        }
        let call = Arc::new(Call::begin(me, target, textbook, &self.traits, senses, E::LISTENING));
        let result = self.call_steer(compiled, &call, slider_values);
        call.finish(senses, why);
        senses.output.printed.extend(console::take_lines());
        vector_from("steer", &result?, &compiled.info)
    }

    fn call_steer(
        &self,
        compiled: &Compiled,
        call: &Arc<Call>,
        slider_values: &[f32],
    ) -> Result<Dynamic, ScriptError> {
        let me = Me { call: Arc::clone(call) };
        let world = World { call: Arc::clone(call) };
        if !self.takes_sliders {
            return compiled.call("steer", (me, world), Some(call));
        }
        let mut sliders = Map::new();
        for (slider, &value) in self.sliders.iter().zip(slider_values) {
            sliders.insert(slider.spec.key.as_ref().into(), Dynamic::from(value));
        }
        compiled.call("steer", (me, world, sliders), Some(call))
    }
}
