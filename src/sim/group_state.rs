//! The changing part of one group. Its lists are all in the order of the vehicles' places.

use std::sync::Arc;

use super::builds::Builds;
use super::link_memory::LinkMemory;
use super::spawn;
use super::stats::GroupStats;
use crate::behaviours::navigate::NavigateState;
use crate::behaviours::script::memory::{ScriptState, Shown};
use crate::math::random::Seed;
use crate::model::body::Body;
use crate::model::chassis::{BodyKind, Controls};
use crate::model::environment::Environment;
use crate::model::mind::Mind;
use crate::model::roll::{Roll, Ticket, remove_places};
use crate::scene::group::Group;

#[derive(Clone, Default)]
pub struct GroupState {
    pub roll: Roll,
    pub bodies: Arc<Vec<Body>>,
    pub builds: Builds,
    /// None for plain points. A newcomer may have none until its first step.
    pub controls: Arc<Vec<Controls>>,
    /// None, if the group has no states.
    pub minds: Arc<Vec<Mind>>,
    /// One for each link of the chain, muted or not.
    pub link_memories: Vec<LinkMemory>,
    pub stats: GroupStats,
}

impl GroupState {
    /// What the scripts that take part showed of a vehicle in the last step, in the order of the chain.
    pub fn shown<'a>(&'a self, group: &'a Group, place: usize) -> impl Iterator<Item = &'a Shown> {
        let links = group.links_in(self.state_of(place));
        let scripts = links.map(|(link, _)| self.link_memories[link].states.of_type::<ScriptState>());
        scripts.filter_map(move |states| Some(&states.get(place)?.shown))
    }

    /// Of the first link that navigates for a vehicle in its present state, with that link's place.
    pub fn navigation_of(&self, group: &Group, place: usize) -> Option<(usize, &NavigateState)> {
        group.links_in(self.state_of(place)).find_map(|(link, _)| {
            let states = &self.link_memories[link].states;
            let by_script = || states.of_type::<ScriptState>().get(place)?.navigation();
            Some((link, states.of_type::<NavigateState>().get(place).or_else(by_script)?))
        })
    }

    pub fn controls_of(&self, place: usize) -> Controls {
        self.controls.get(place).copied().unwrap_or_default()
    }

    /// The place of a vehicle's state, which in a group with no states is 0.
    #[inline]
    pub fn state_of(&self, place: usize) -> usize {
        self.minds.get(place).map_or(0, |mind| mind.state)
    }

    /// Copies the bodies first, if a keyframe shares them.
    pub(super) fn bodies_mut(&mut self) -> &mut Vec<Body> {
        Arc::make_mut(&mut self.bodies)
    }

    /// Adds or drops the last of its own until they come to the group's count, and gives everyone a memory
    /// for every link. `age` is the seconds since the run began.
    pub(super) fn fit_to(&mut self, group: &Group, world_seed: u64, environment: &Environment, age: f64) {
        let had = self.roll.own_count();
        let first_place = self.roll.count_before(Ticket::Own(had.min(group.count)));
        if group.count < had {
            let places: Vec<usize> = (first_place..self.roll.count_before(Ticket::Own(had))).collect();
            self.remove_from_lists(&places);
            self.roll.splice_own(group.count, had - group.count, 0);
        } else if group.count > had {
            self.roll.splice_own(had, 0, group.count - had);
        }
        self.builds.fit_to(group, &self.roll, world_seed);
        if group.count > had {
            let seed = Seed(world_seed).named(&group.name);
            let body_of = |(number, place)| {
                spawn::first_body(group, number, self.builds.of(group, place), seed, environment)
            };
            let bodies = (had..group.count).zip(first_place..).map(body_of).collect();
            self.insert_into_lists(first_place, bodies, age);
        }
        self.fit_minds(group, age);
        self.fit_memories(group);
    }

    /// Whoever has no mind yet begins in the state that the scene gives it.
    pub(super) fn fit_minds(&mut self, group: &Group, age: f64) {
        if group.states.is_empty() {
            self.minds = Arc::default();
            return;
        }
        for place in self.minds.len()..self.bodies.len() {
            let mind = self.first_mind(group, place, age);
            Arc::make_mut(&mut self.minds).push(mind);
        }
    }

    fn first_mind(&self, group: &Group, place: usize, age: f64) -> Mind {
        let listed = match self.roll.ticket_at(place) {
            Ticket::Own(number) => group.vehicles.get(number),
            Ticket::Added(_) => None,
        };
        let state = listed.and_then(|start| group.state_called(&start.state.0)).unwrap_or(0);
        Mind { state, since: age, ..Mind::default() }
    }

    fn fit_memories(&mut self, group: &Group) {
        for link in &group.chain[self.link_memories.len()..] {
            self.link_memories.push(LinkMemory::new(link));
        }
        let mut is_smoothed = vec![false; group.chain.len()];
        for (index, link) in group.active_links() {
            // A kinematic body answers at once, and would weave behind a force that lags.
            is_smoothed[index] = link.settings.smoothing > 0.0 && group.body != BodyKind::Kinematic;
        }
        for (memory, is_smoothed) in self.link_memories.iter_mut().zip(is_smoothed) {
            memory.fit_to(self.bodies.len(), is_smoothed);
        }
    }

    /// The scene has a new vehicle with this number. Call [`Self::fit_to`] afterward.
    pub(super) fn insert_own(&mut self, number: usize, body: Body, age: f64) {
        let place = self.roll.count_before(Ticket::Own(number));
        self.roll.splice_own(number, 0, 1);
        self.builds.insert_own(number);
        self.insert_into_lists(place, vec![body], age);
    }

    /// The scene has lost its vehicle with this number, which the run may have removed already.
    pub(super) fn remove_own(&mut self, number: usize) {
        if let Some(place) = self.roll.place_of(Ticket::Own(number)) {
            self.remove_from_lists(&[place]);
        }
        self.roll.splice_own(number, 1, 0);
        self.builds.remove_own(number);
    }

    /// For those who leave the run, and stay in the scene. `places` are in order.
    pub(super) fn remove(&mut self, places: &[usize]) {
        remove_places(self.roll.list_mut(), places);
        self.builds.remove_places(places);
        self.remove_from_lists(places);
    }

    /// Leaves the roll and the builds to the caller.
    pub(super) fn insert_into_lists(&mut self, place: usize, bodies: Vec<Body>, age: f64) {
        let count = bodies.len();
        if self.bodies.is_empty() {
            self.bodies = Arc::new(bodies);
        } else {
            self.bodies_mut().splice(place..place, bodies);
        }
        if place < self.controls.len() {
            Arc::make_mut(&mut self.controls).splice(place..place, vec![Controls::default(); count]);
        }
        if place < self.minds.len() {
            Arc::make_mut(&mut self.minds)
                .splice(place..place, vec![Mind { since: age, ..Mind::default() }; count]);
        }
        for memory in &mut self.link_memories {
            memory.insert(place, count);
        }
        self.stats.insert(place, count);
    }

    fn remove_from_lists(&mut self, places: &[usize]) {
        remove_places(self.bodies_mut(), places);
        remove_places(Arc::make_mut(&mut self.controls), places);
        remove_places(Arc::make_mut(&mut self.minds), places);
        for memory in &mut self.link_memories {
            memory.remove(places);
        }
        self.stats.remove(places);
    }

    /// Puts a new vehicle in the place of an old one.
    pub(super) fn replace_vehicle(&mut self, group: &Group, place: usize, body: Body, age: f64) {
        self.bodies_mut()[place] = body;
        if place < self.controls.len() {
            Arc::make_mut(&mut self.controls)[place] = Controls::default();
        }
        if place < self.minds.len() {
            Arc::make_mut(&mut self.minds)[place] = self.first_mind(group, place, age);
        }
        for (memory, link) in self.link_memories.iter_mut().zip(&group.chain) {
            memory.reset(place, link);
        }
        self.stats.forget(place);
    }

    /// Everyone stays in the state that they were in, wherever that now stands.
    pub(super) fn insert_state(&mut self, inserted: usize) {
        let shifted = |state: usize| if state >= inserted { state + 1 } else { state };
        for mind in Arc::make_mut(&mut self.minds) {
            mind.state = shifted(mind.state);
            mind.before = mind.before.map(shifted);
        }
    }

    /// Whoever was in it begins again in the first.
    pub(super) fn remove_state(&mut self, removed: usize, age: f64) {
        let shifted = |state: usize| if state > removed { state - 1 } else { state };
        for mind in Arc::make_mut(&mut self.minds) {
            if mind.state == removed {
                *mind = Mind { since: age, ..Mind::default() };
            } else {
                mind.state = shifted(mind.state);
                mind.before = mind.before.filter(|&before| before != removed).map(shifted);
            }
        }
    }
}
