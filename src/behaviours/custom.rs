//! Behaviours from another crate. They are known only once the program runs, so their type is hidden
//! behind a trait object, and the rest of Steerlab sees one type: [`Custom`].

use std::any::Any;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, PoisonError, RwLock};

use super::support::output::ScriptError;
use super::support::prelude::*;
use super::support::steer::as_known_to;
use crate::explain::Silent;
use crate::params::{Described, Params};

static REGISTERED: RwLock<Vec<Custom>> = RwLock::new(Vec::new());

/// What `params!` and `impl Steer` give a struct between them.
pub trait Registrable:
    Steer + Params + Described + Default + Clone + Debug + PartialEq + Any + Send + Sync
{
}

impl<B> Registrable for B where
    B: Steer + Params + Described + Default + Clone + Debug + PartialEq + Any + Send + Sync
{
}

/// A registered behaviour, with its parameters.
#[derive(Debug)]
pub struct Custom {
    pub kind: &'static str,
    pub about: &'static str,
    pub approaches: bool,
    pub travels: bool,
    pub stops: bool,
    pub marks: bool,
    pub state_outlives_respawn: bool,
    pub smoothing: f32,
    behaviour: Box<dyn AnyBehaviour>,
}

impl Custom {
    pub fn new<B: Registrable>(kind: &'static str) -> Self {
        Self {
            kind,
            about: B::ABOUT,
            approaches: B::APPROACHES,
            travels: B::TRAVELS,
            stops: B::STOPS,
            marks: B::MARKS,
            state_outlives_respawn: B::STATE_OUTLIVES_RESPAWN,
            smoothing: B::SMOOTHING,
            behaviour: Box::new(B::default()),
        }
    }

    /// One of each kind, with its default parameters.
    pub fn registered() -> Vec<Self> {
        // The list is whole at every moment, so a panic elsewhere has not spoilt it.
        REGISTERED.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Gives false if another type has its kind already.
    pub fn register(self) -> bool {
        let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
        match registered.iter().find(|known| known.kind == self.kind) {
            Some(known) => *known == self,
            None => {
                registered.push(self);
                true
            }
        }
    }

    pub fn params(&self) -> &dyn Params {
        &*self.behaviour
    }

    pub fn params_mut(&mut self) -> &mut dyn Params {
        &mut *self.behaviour
    }
}

impl Clone for Custom {
    fn clone(&self) -> Self {
        Self { behaviour: self.behaviour.copy(), ..*self }
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.behaviour.is_same_as(&*other.behaviour)
    }
}

/// The behaviour's own state, once it has steered the vehicle.
#[derive(Clone, Default)]
pub struct CustomState(Option<Arc<dyn Any + Send + Sync>>);

impl CustomState {
    pub fn heap_bytes(&self) -> usize {
        self.0.as_deref().map_or(0, |state| size_of_val(state) + 4 * size_of::<usize>())
    }
}

impl Steer for Custom {
    type State = CustomState;
    // The behaviour inside decides.
    const USES_FACING: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<CustomState>, why: &mut impl Explain) -> Vec2 {
        // The step is lost already, and each further panic would be printed again.
        if senses.output.error.is_some() {
            return Vec2::ZERO;
        }
        let me = Vehicle { id: senses.world.lasting_id(me.id), ..*me };
        // A slip in a student's Rust is treated as one in a script, and does not close the window.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| steer_for(&*self.behaviour, &me, senses, why)));
        let force = match outcome {
            Ok(force) => force,
            Err(payload) => {
                senses.output.error = Some(ScriptError::new(format!(
                    "a registered behaviour, panicked: {}",
                    words_of(&*payload)
                )));
                return why.nothing("it panicked");
            }
        };
        // One such force would spoil every neighbour's numbers too.
        if force.is_finite() {
            force
        } else {
            why.nothing("its force is not finite: was something divided by zero?")
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        self.behaviour.lines()
    }
}

fn words_of(payload: &dyn Any) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("it gave no reason")
}

fn steer_for<E: Explain>(
    behaviour: &dyn AnyBehaviour,
    me: &Vehicle,
    senses: &mut Senses<CustomState>,
    why: &mut E,
) -> Vec2 {
    if !E::LISTENING {
        return behaviour.steer_noting(me, senses, None);
    }
    let mut notes = Vec::new();
    let force = behaviour.steer_noting(me, senses, Some(&mut notes));
    for note in notes {
        why.note(|| note);
    }
    force
}

/// What can be done to a behaviour without knowing its type.
trait AnyBehaviour: Params + Debug + Any + Send + Sync {
    fn steer_noting(
        &self,
        me: &Vehicle,
        senses: &mut Senses<CustomState>,
        notes: Option<&mut Vec<Note>>,
    ) -> Vec2;
    fn lines(&self) -> Pseudocode;
    fn copy(&self) -> Box<dyn AnyBehaviour>;
    fn is_same_as(&self, other: &dyn Any) -> bool;
}

impl<B: Registrable> AnyBehaviour for B {
    fn steer_noting(
        &self,
        me: &Vehicle,
        senses: &mut Senses<CustomState>,
        notes: Option<&mut Vec<Note>>,
    ) -> Vec2 {
        let last_state = senses.state.0.as_deref().and_then(|state| state.downcast_ref::<B::State>());
        let mut own_senses = senses.lend_with(last_state.cloned().unwrap_or_default());
        let me = &as_known_to::<B>(me);
        let force = match notes {
            Some(notes) => self.steer(me, &mut own_senses, notes),
            None => self.steer(me, &mut own_senses, &mut Silent),
        };
        if size_of::<B::State>() > 0 {
            let state = own_senses.state;
            senses.state = CustomState(Some(Arc::new(state)));
        }
        force
    }

    fn lines(&self) -> Pseudocode {
        self.pseudocode()
    }

    fn copy(&self) -> Box<dyn AnyBehaviour> {
        Box::new(self.clone())
    }

    fn is_same_as(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
