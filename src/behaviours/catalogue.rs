//! The one type that can hold any behaviour: a built-in one, or a script.

use super::built_in::{BuiltIn, SharedRule};
use super::script::Script;
use super::support::state::LinkStates;
use super::support::steer::{BehaviourVisitor, Pseudocode, Steer};
use crate::error::Error;
use crate::params::{Described, Params, spelling};

/// Any behaviour, with its parameters.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    BuiltIn(BuiltIn),
    Script(Script),
}

impl Behaviour {
    /// The built-in kinds, and then `script`.
    pub const KINDS: &[&str] = &{
        let mut kinds = [Script::KIND; BuiltIn::KINDS.len() + 1];
        let (built_in, _) = kinds.split_at_mut(BuiltIn::KINDS.len());
        built_in.copy_from_slice(BuiltIn::KINDS);
        kinds
    };

    /// One of every kind, with its default parameters.
    pub fn catalogue() -> impl Iterator<Item = Self> {
        (0..Self::KINDS.len()).map(Self::at_index)
    }

    pub fn of_kind(kind: &str) -> Result<Self, Error> {
        let index = spelling::choose("behaviour", kind, Self::KINDS)?;
        Ok(Self::at_index(index))
    }

    fn at_index(index: usize) -> Self {
        match BuiltIn::CONSTRUCTORS.get(index) {
            Some(construct) => Self::BuiltIn(construct()),
            None => Self::Script(Script::default()),
        }
    }

    /// What scene files call it, which is the name of its source file.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BuiltIn(built_in) => built_in.kind(),
            Self::Script(_) => Script::KIND,
        }
    }

    pub fn about(&self) -> &'static str {
        match self {
            Self::BuiltIn(built_in) => built_in.about().trim(),
            Self::Script(_) => Script::ABOUT.trim(),
        }
    }

    /// See [`Steer::pseudocode`].
    pub fn pseudocode(&self) -> Pseudocode {
        self.accept(ReadPseudocode)
    }

    /// The text of its own Rust file, for the inspector.
    pub fn source(&self) -> &'static str {
        match self {
            Self::BuiltIn(built_in) => built_in.source(),
            Self::Script(_) => include_str!("script.rs"),
        }
    }

    pub fn params(&self) -> &dyn Params {
        match self {
            Self::BuiltIn(built_in) => built_in.params(),
            Self::Script(script) => script,
        }
    }

    pub fn params_mut(&mut self) -> &mut dyn Params {
        match self {
            Self::BuiltIn(built_in) => built_in.params_mut(),
            Self::Script(script) => script,
        }
    }

    /// See [`Steer::APPROACHES`].
    pub fn approaches(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.approaches(),
            Self::Script(_) => Script::APPROACHES,
        }
    }

    /// Whether it has somewhere to go: a target, a route or a mark. A script may, if it reads its target.
    pub fn is_going_somewhere(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.approaches() || built_in.travels() || built_in.marks(),
            Self::Script(script) => script.may_use_target(),
        }
    }

    /// See [`Steer::STOPS`].
    pub fn stops(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.stops(),
            Self::Script(_) => Script::STOPS,
        }
    }

    /// See [`Steer::MARKS`].
    pub fn marks(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.marks(),
            Self::Script(_) => Script::MARKS,
        }
    }

    /// See [`Steer::SMOOTHING`].
    pub fn smoothing(&self) -> f32 {
        match self {
            Self::BuiltIn(built_in) => built_in.smoothing(),
            Self::Script(_) => Script::SMOOTHING,
        }
    }

    pub fn shared_rule(&self) -> Option<SharedRule<'_>> {
        match self {
            Self::BuiltIn(built_in) => built_in.shared_rule(),
            Self::Script(_) => None,
        }
    }

    pub fn is_script(&self) -> bool {
        matches!(self, Self::Script(_))
    }

    /// The keys of the sliders that a script's text declares.
    pub fn script_sliders(&self) -> Vec<String> {
        match self {
            Self::BuiltIn(_) => Vec::new(),
            Self::Script(script) => script.slider_keys(),
        }
    }

    pub fn is_mouse(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Mouse(_)))
    }

    /// Whether it is mostly there to keep a scene going, while another behaviour is taught.
    pub fn is_helper(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Contain(_) | BuiltIn::Cruise(_)))
    }

    pub fn is_context(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Context(_)))
    }

    /// See [`Steer::STATE_OUTLIVES_RESPAWN`].
    pub fn state_outlives_respawn(&self) -> bool {
        matches!(self, Self::BuiltIn(behaviour) if behaviour.state_outlives_respawn())
    }

    /// Hands the visitor the behaviour as its own type.
    pub fn accept<V: BehaviourVisitor>(&self, visitor: V) -> V::Output {
        match self {
            Self::BuiltIn(built_in) => built_in.accept(visitor),
            Self::Script(script) => visitor.visit(script),
        }
    }

    /// An empty list of this behaviour's type of state.
    pub fn new_states(&self) -> LinkStates {
        self.accept(NewStates)
    }
}

struct NewStates;

impl BehaviourVisitor for NewStates {
    type Output = LinkStates;

    fn visit<B: Steer>(self, _: &B) -> LinkStates {
        LinkStates::new::<B::State>()
    }
}

struct ReadPseudocode;

impl BehaviourVisitor for ReadPseudocode {
    type Output = Pseudocode;

    fn visit<B: Steer>(self, behaviour: &B) -> Pseudocode {
        behaviour.pseudocode()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::{Kind, Value};

    /// As it is by default, and with each other setting of each switch and list.
    fn variants(behaviour: &Behaviour) -> Vec<Behaviour> {
        let mut variants = vec![behaviour.clone()];
        for spec in behaviour.params().specs() {
            let values = match spec.kind {
                Kind::Switch => vec![Value::Switch(true), Value::Switch(false)],
                Kind::Choice(words) => words.iter().map(|&word| Value::Text(word.into())).collect(),
                _ => Vec::new(),
            };
            for value in values {
                let mut variant = behaviour.clone();
                variant.params_mut().store(&spec.key, &value).unwrap();
                variants.push(variant);
            }
        }
        variants
    }

    #[test]
    fn every_behaviour_has_a_few_short_lines_of_pseudocode_in_plain_words() {
        for behaviour in Behaviour::catalogue().flat_map(|behaviour| variants(&behaviour)) {
            let lines = behaviour.pseudocode();
            assert!((1..=7).contains(&lines.len()), "{} has {lines:?}", behaviour.kind());
            for line in lines {
                assert!((1..=44).contains(&line.chars().count()) && !line.contains('_'), "{line}");
            }
        }
    }

    #[test]
    fn the_catalogue_has_one_of_every_kind_in_order() {
        let kinds: Vec<&str> = Behaviour::catalogue().map(|behaviour| behaviour.kind()).collect();
        assert_eq!(kinds, Behaviour::KINDS);
        assert_eq!(kinds.first(), Some(&"seek"));
        assert_eq!(kinds.last(), Some(&"script"));
    }
}
