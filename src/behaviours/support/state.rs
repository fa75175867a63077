//! Where behaviours' states are kept between steps.
//!
//! Each link has a plain `Vec` of its behaviour's own `State`, with an item for each vehicle. The links
//! of a chain differ in type, so the vector sits behind a trait object. Nothing here lists the types,
//! and so a new behaviour needs no change to this file.

use std::any::Any;
use std::sync::Arc;

use crate::model::roll::remove_places;

/// Any data that derives `Clone` and `Default`. A vehicle starts with the default.
pub trait State: Clone + Default + Send + Sync + 'static {
    /// True of `()`, which need be neither read nor written.
    const IS_EMPTY: bool = size_of::<Self>() == 0;
}

impl<S: Clone + Default + Send + Sync + 'static> State for S {}

/// One link's state for each vehicle of its group, by place. A copy shares the vector until it changes.
pub struct LinkStates(Box<dyn AnyStates>);

impl LinkStates {
    pub fn new<S: State>() -> Self {
        Self(Box::new(Arc::new(Vec::<S>::new())))
    }

    /// Drops the last states, or adds default ones.
    pub fn resize(&mut self, count: usize) {
        self.0.resize(count);
    }

    /// Puts `count` default states in at a place.
    pub fn insert(&mut self, place: usize, count: usize) {
        self.0.insert(place, count);
    }

    /// `places` are in order.
    pub fn remove(&mut self, places: &[usize]) {
        self.0.remove(places);
    }

    pub fn reset(&mut self, place: usize) {
        self.0.reset(place);
    }

    /// The size of the vector's own allocation.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// By place; none, if they are of another type.
    pub fn of_type<S: State>(&self) -> &[S] {
        let states: &dyn Any = &*self.0;
        states.downcast_ref::<Arc<Vec<S>>>().map_or(&[], |states| states)
    }

    /// Begins a step for `count` of the vehicles. `S` must be the type that this was made with.
    pub fn draft<S: State>(&self, count: usize) -> Draft<'_, S> {
        let states: &dyn Any = &*self.0;
        let old: &Arc<Vec<S>> = states.downcast_ref().expect(WRONG_TYPE);
        let capacity = if S::IS_EMPTY { 0 } else { count };
        Draft { old, new: Vec::with_capacity(capacity) }
    }

    pub fn apply(&mut self, update: &StateUpdate) {
        update.0.write_into(&mut *self.0);
    }
}

impl Clone for LinkStates {
    fn clone(&self) -> Self {
        Self(self.0.share())
    }
}

const WRONG_TYPE: &str = "a link's states are made by its own behaviour";

/// New states, held apart from the old. So a step that fails, or a chain that is run only to be
/// explained, leaves the world as it was.
pub struct Draft<'a, S> {
    old: &'a [S],
    /// Each with its vehicle's place.
    new: Vec<(u32, S)>,
}

impl<S: State> Draft<'_, S> {
    #[inline]
    pub fn get(&self, place: u32) -> S {
        if S::IS_EMPTY { S::default() } else { self.old[place as usize].clone() }
    }

    #[inline]
    pub fn set(&mut self, place: u32, state: S) {
        if !S::IS_EMPTY {
            self.new.push((place, state));
        }
    }

    /// There is no update if nothing was written.
    pub fn finish(self) -> Option<StateUpdate> {
        if self.new.is_empty() { None } else { Some(StateUpdate(Arc::new(self.new))) }
    }
}

/// A finished [`Draft`], for [`LinkStates::apply`].
#[derive(Clone)]
pub struct StateUpdate(Arc<dyn AnyUpdate>);

/// What can be done to a vector of states without knowing their type.
trait AnyStates: Any + Send + Sync {
    fn share(&self) -> Box<dyn AnyStates>;
    fn resize(&mut self, count: usize);
    fn insert(&mut self, place: usize, count: usize);
    fn remove(&mut self, places: &[usize]);
    fn reset(&mut self, place: usize);
    fn bytes(&self) -> usize;
}

impl<S: State> AnyStates for Arc<Vec<S>> {
    fn share(&self) -> Box<dyn AnyStates> {
        Box::new(Arc::clone(self))
    }

    fn resize(&mut self, count: usize) {
        // Even a change of nothing would copy a vector that is shared.
        if self.len() != count {
            let states = Arc::make_mut(self);
            states.resize(count, S::default());
            states.shrink_to_fit();
        }
    }

    fn insert(&mut self, place: usize, count: usize) {
        Arc::make_mut(self).splice(place..place, std::iter::repeat_n(S::default(), count));
    }

    fn remove(&mut self, places: &[usize]) {
        remove_places(Arc::make_mut(self), places);
    }

    fn reset(&mut self, place: usize) {
        Arc::make_mut(self)[place] = S::default();
    }

    fn bytes(&self) -> usize {
        self.capacity() * size_of::<S>()
    }
}

trait AnyUpdate: Send + Sync {
    fn write_into(&self, states: &mut dyn Any);
}

impl<S: State> AnyUpdate for Vec<(u32, S)> {
    fn write_into(&self, states: &mut dyn Any) {
        let states: &mut Arc<Vec<S>> = states.downcast_mut().expect(WRONG_TYPE);
        let states = Arc::make_mut(states);
        for (place, state) in self {
            states[*place as usize] = state.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(states: &LinkStates) -> Vec<u8> {
        states.draft::<u8>(0).old.to_vec()
    }

    #[test]
    fn an_update_changes_only_its_own_places_and_no_earlier_copy() {
        let mut states = LinkStates::new::<u8>();
        states.resize(3);
        let keyframe = states.clone();
        let mut draft = states.draft::<u8>(1);
        draft.set(1, 7);
        let update = draft.finish().unwrap();
        assert_eq!(values(&states), [0, 0, 0]);

        states.apply(&update);
        assert_eq!(values(&states), [0, 7, 0]);
        assert_eq!(values(&keyframe), [0, 0, 0]);

        states.insert(0, 1);
        states.remove(&[3]);
        assert_eq!(values(&states), [0, 0, 7]);
    }
}
