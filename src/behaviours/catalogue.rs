//! The one type that can hold any behaviour: a built-in one, a script, or one from another crate.

use super::built_in::BuiltIn;
use super::custom::Custom;
use super::script::Script;
use super::script::traits::Traits;
use super::shared_rule::SharedRule;
use super::support::state::LinkStates;
use super::support::steer::{BehaviourVisitor, Pseudocode, Steer};
use crate::error::Error;
use crate::params::{Described, Params, spelling};

/// Any behaviour, with its parameters.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    BuiltIn(BuiltIn),
    Script(Script),
    Custom(Custom),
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
        (0..Self::KINDS.len()).map(Self::at_index).chain(Custom::registered().into_iter().map(Self::Custom))
    }

    pub fn of_kind(kind: &str) -> Result<Self, Error> {
        let mut registered = Custom::registered();
        let kinds: Vec<&str> =
            Self::KINDS.iter().copied().chain(registered.iter().map(|custom| custom.kind)).collect();
        let index = spelling::choose("behaviour", kind, &kinds)?;
        match index.checked_sub(Self::KINDS.len()) {
            Some(place) => Ok(Self::Custom(registered.swap_remove(place))),
            None => Ok(Self::at_index(index)),
        }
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
            Self::Custom(custom) => custom.kind,
        }
    }

    pub fn about(&self) -> &'static str {
        match self {
            Self::BuiltIn(built_in) => built_in.about().trim(),
            Self::Script(_) => Script::ABOUT.trim(),
            Self::Custom(custom) => custom.about.trim(),
        }
    }

    /// See [`Steer::pseudocode`].
    pub fn pseudocode(&self) -> Pseudocode {
        self.accept(ReadPseudocode)
    }

    /// The text of its own Rust file, for the inspector. Another crate's is not known.
    pub fn source(&self) -> Option<&'static str> {
        match self {
            Self::BuiltIn(built_in) => Some(built_in.source()),
            Self::Script(_) => Some(include_str!("script.rs")),
            Self::Custom(_) => None,
        }
    }

    pub fn params(&self) -> &dyn Params {
        match self {
            Self::BuiltIn(built_in) => built_in.params(),
            Self::Script(script) => script,
            Self::Custom(custom) => custom.params(),
        }
    }

    pub fn params_mut(&mut self) -> &mut dyn Params {
        match self {
            Self::BuiltIn(built_in) => built_in.params_mut(),
            Self::Script(script) => script,
            Self::Custom(custom) => custom.params_mut(),
        }
    }

    /// See [`Steer::APPROACHES`].
    pub fn approaches(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.approaches(),
            Self::Script(_) => Script::APPROACHES,
            Self::Custom(custom) => custom.approaches,
        }
    }

    /// Whether it has somewhere to go: a target, a route or a mark. A script may, if it reads its target.
    pub fn is_going_somewhere(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.approaches() || built_in.travels() || built_in.marks(),
            Self::Script(script) => script.may_use_target(),
            Self::Custom(custom) => custom.approaches || custom.travels || custom.marks,
        }
    }

    /// See [`Steer::STOPS`].
    pub fn stops(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.stops(),
            Self::Script(_) => Script::STOPS,
            Self::Custom(custom) => custom.stops,
        }
    }

    /// See [`Steer::MARKS`].
    pub fn marks(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.marks(),
            Self::Script(_) => Script::MARKS,
            Self::Custom(custom) => custom.marks,
        }
    }

    /// See [`Steer::TURNS`].
    pub fn turns(&self) -> bool {
        matches!(self, Self::BuiltIn(built_in) if built_in.turns())
    }

    /// See [`Steer::CORRECTS`].
    pub fn corrects(&self) -> bool {
        matches!(self, Self::BuiltIn(built_in) if built_in.corrects())
    }

    /// Whether it is there to keep clear of the vehicles of every group.
    pub fn avoids_vehicles(&self) -> bool {
        matches!(
            self,
            Self::BuiltIn(BuiltIn::AvoidCollisions(_) | BuiltIn::Orca(_) | BuiltIn::SocialForce(_))
        )
    }

    pub fn makes_bodies_soft(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::SocialForce(_)))
    }

    /// See [`Steer::SMOOTHING`].
    pub fn smoothing(&self) -> f32 {
        match self {
            Self::BuiltIn(built_in) => built_in.smoothing(),
            Self::Script(_) => Script::SMOOTHING,
            Self::Custom(custom) => custom.smoothing,
        }
    }

    pub fn shared_rule(&self) -> Option<SharedRule<'_>> {
        match self {
            Self::BuiltIn(built_in) => built_in.shared_rule(),
            Self::Script(_) | Self::Custom(_) => None,
        }
    }

    pub fn is_script(&self) -> bool {
        matches!(self, Self::Script(_))
    }

    /// The keys of the sliders that a script's text declares.
    pub fn script_sliders(&self) -> Vec<String> {
        match self {
            Self::BuiltIn(_) | Self::Custom(_) => Vec::new(),
            Self::Script(script) => script.slider_keys(),
        }
    }

    /// What a script's text says that it may do.
    pub fn script_traits(&self) -> Option<&Traits> {
        match self {
            Self::BuiltIn(_) | Self::Custom(_) => None,
            Self::Script(script) => script.traits(),
        }
    }

    pub fn is_mouse(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Mouse(_)))
    }

    /// Whether it is mostly there to keep a scene going, while another behaviour is taught.
    pub fn is_helper(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Contain(_) | BuiltIn::Cruise(_)))
    }

    /// Whether the way to its target may lead away from that for long.
    pub fn takes_detours(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Navigate(_)))
    }

    pub(crate) fn reads_a_field(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::FollowFlow(_)))
    }

    pub fn is_context(&self) -> bool {
        matches!(self, Self::BuiltIn(BuiltIn::Context(_)))
    }

    /// See [`Steer::STATE_OUTLIVES_RESPAWN`].
    pub fn state_outlives_respawn(&self) -> bool {
        match self {
            Self::BuiltIn(built_in) => built_in.state_outlives_respawn(),
            Self::Script(_) => Script::STATE_OUTLIVES_RESPAWN,
            Self::Custom(custom) => custom.state_outlives_respawn,
        }
    }

    /// Hands the visitor the behaviour as its own type.
    pub fn accept<V: BehaviourVisitor>(&self, visitor: V) -> V::Output {
        match self {
            Self::BuiltIn(built_in) => built_in.accept(visitor),
            Self::Script(script) => visitor.visit(script),
            Self::Custom(custom) => visitor.visit(custom),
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
