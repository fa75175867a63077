//! A link: one behaviour in a chain, with its weight and the other keys that every behaviour has.

use super::quantity::Quantity;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script;
use crate::behaviours::support::target::Target;
use crate::error::Error;
use crate::params::{Colour, Kind, ParamType, Params, Spec, Value, params};

const SMOOTHING: &str = "smoothing";
const STATES: &str = "states";

params! {
    /// The keys that every behaviour has, beside `kind`.
    pub struct LinkSettings {
        /// What addresses and labels call it; its kind if left out.
        name: String = String::new();
        /// What its force is multiplied by, once that is limited to the max force.
        weight: f32 = 1.0, slider 0.0..=1.0, valid 0.0..=100.0;
        /// The time in which its force follows a change, so that it cannot flicker. Some kinds have their own default.
        smoothing: f32 = 0.0, "s", slider 0.0..=0.5, valid 0.0..=10.0;
        /// Whether it is switched off.
        muted: bool = false;
        /// While any link of a chain is solo, the others are switched off.
        solo: bool = false;
        /// The arrow's colour, as `"#rrggbb"`; its kind's own if left out.
        colour: Option<Colour> = None;
        /// The states of its group in which it acts; all of them if left out.
        states: Vec<String> = Vec::new();
    }
}

/// Stays with a link while it is moved or renamed. It is not saved, and has no part in the motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u32);

/// One behaviour in a chain.
#[derive(Clone, Debug)]
pub struct Link {
    pub id: LinkId,
    pub settings: LinkSettings,
    pub behaviour: Behaviour,
}

/// Two links that a file could not tell apart are equal, whatever their ids.
impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings && self.behaviour == other.behaviour
    }
}

impl Link {
    pub fn of_kind(kind: &str) -> Result<Self, Error> {
        let behaviour = Behaviour::of_kind(kind)?;
        let settings = LinkSettings { smoothing: behaviour.smoothing(), ..LinkSettings::default() };
        Ok(Self { id: LinkId::default(), settings, behaviour })
    }

    /// Its file and text, if it is a script.
    pub fn script(&self) -> Option<&script::Settings> {
        match &self.behaviour {
            Behaviour::Script(script) => Some(&script.settings),
            _ => None,
        }
    }

    /// The names of the numbers that its script notes, in the order in which they are kept.
    pub fn noted_names(&self) -> impl Iterator<Item = String> {
        let labels = self.behaviour.script_traits().into_iter().flat_map(|traits| &traits.noted_labels);
        labels.map(|label| Quantity::name_for(label))
    }

    pub fn name(&self) -> &str {
        if self.settings.name.is_empty() { self.behaviour.kind() } else { &self.settings.name }
    }

    pub fn answers_to(&self, name_or_kind: &str) -> bool {
        self.name() == name_or_kind || self.behaviour.kind() == name_or_kind
    }

    pub fn label(&self) -> String {
        self.name().replace('_', " ")
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        let mut specs = self.behaviour.params().specs();
        specs.retain(|spec| spec.kind == Kind::Target);
        // Every script has a target, but not every script looks at it.
        if let Behaviour::Script(script) = &self.behaviour
            && !script.may_use_target()
        {
            specs.clear();
        }
        specs.into_iter().filter_map(|spec| self.target_under(&spec.key))
    }

    /// Nothing, if it has no such key or the key holds something else.
    pub(super) fn target_under(&self, key: &str) -> Option<Target> {
        Target::from_value(&self.get(key)?).ok()
    }

    /// A script may have a slider of that name, which then has the key to itself.
    fn is_setting(&self, key: &str) -> bool {
        match &self.behaviour {
            Behaviour::Script(script) if key == SMOOTHING || key == STATES => !script.has_slider(key),
            _ => self.settings.get(key).is_some(),
        }
    }
}

impl Params for Link {
    fn specs(&self) -> Vec<Spec> {
        let mut specs = self.settings.specs();
        specs.retain(|spec| self.is_setting(&spec.key));
        for spec in &mut specs {
            if spec.key == SMOOTHING {
                spec.default = self.behaviour.smoothing().to_value();
            }
        }
        specs.extend(self.behaviour.params().specs());
        specs
    }

    fn get(&self, key: &str) -> Option<Value> {
        if self.is_setting(key) { self.settings.get(key) } else { self.behaviour.params().get(key) }
    }

    fn store(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        if self.is_setting(key) {
            return self.settings.store(key, value);
        }
        self.behaviour.params_mut().store(key, value)?;
        if !self.is_setting(SMOOTHING) {
            self.settings.smoothing = 0.0;
        }
        if !self.is_setting(STATES) {
            self.settings.states.clear();
        }
        Ok(())
    }
}
