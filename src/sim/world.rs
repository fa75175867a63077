//! The state of a run at one step. A copy shares the large parts, so it makes a cheap keyframe.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::contact;
use super::field_script::FieldScript;
use super::followers;
use super::group_state::GroupState;
use super::stats::{Collisions, ZoneStats};
use super::target::TargetState;
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::environment::field::{Field, Pattern};
use crate::model::environment::flow::{Flow, Setting};
use crate::model::environment::path::Spine;
use crate::model::environment::solids::Solids;
use crate::model::vehicle::Vehicle;
use crate::scene::address::Part;
use crate::scene::data::Scene;

#[derive(Clone)]
pub struct World {
    pub scene: Arc<Scene>,
    pub environment: Environment,
    pub step: u64,
    pub time: f64,
    /// The time at which it last started over, or else 0.
    pub began: f64,
    pub target: TargetState,
    /// One for each of the scene's groups.
    pub groups: Vec<GroupState>,
    /// How many vehicles the sources have added.
    pub added: usize,
    pub(super) collisions: Collisions,
    /// For each source, how many vehicles it is due to add, with any fraction of one.
    pub(super) dues: Vec<f64>,
    /// One for each of the scene's fields; nothing, for one that is not scripted.
    pub(super) field_scripts: Vec<Option<FieldScript>>,
}

impl World {
    pub fn new(scene: Arc<Scene>) -> Self {
        let mut world = Self {
            environment: Environment { bounds: scene.bounds(), ..Environment::default() },
            step: 0,
            time: 0.0,
            began: 0.0,
            target: TargetState::default(),
            groups: vec![GroupState::default(); scene.groups.len()],
            added: 0,
            collisions: Collisions::default(),
            dues: vec![0.0; scene.sources.len()],
            field_scripts: Vec::new(),
            scene,
        };
        world.target.follow_track(&world.scene);
        world.rebuild_environment(Part::World);
        world.fit_groups();
        contact::spread_out(&mut world.groups, &world.scene, &world.environment);
        world
    }

    /// The seconds since the run last began.
    pub fn age(&self) -> f64 {
        self.time - self.began
    }

    /// A vehicle as behaviours know it.
    pub fn vehicle(&self, group: usize, place: usize) -> Vehicle {
        let settings = &self.scene.groups[group];
        let state = &self.groups[group];
        let id = self.first_id(group) + place;
        settings.vehicle(state.bodies[place], state.builds.of(settings, place), id as u32, self.scene.dt())
    }

    /// In id order.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.groups.iter().flat_map(|group| group.bodies.iter())
    }

    /// Differs if any state does, or any number of any body or of the target. The sign of a zero does not count,
    /// since `min` and `max` give either, as the processor likes.
    pub fn hash(&self) -> u32 {
        // Adding zero turns −0 into 0, and leaves any other number as it is.
        self.hash_of(|number| number + 0.0)
    }

    /// A hash from a recording of format 1 was made from the bits as they stood, and still counts.
    pub fn has_hash(&self, recorded: u32) -> bool {
        self.hash() == recorded || self.hash_of(|number| number) == recorded
    }

    fn hash_of(&self, read: impl Fn(f32) -> f32) -> u32 {
        let mut hasher = Xxh3Default::new();
        for Body { position, velocity, heading } in self.bodies().chain([&self.target.body]) {
            let numbers = [position.x, position.y, velocity.x, velocity.y, heading.x, heading.y];
            hasher.update(numbers.map(&read).map(f32::to_le_bytes).as_flattened());
        }
        for mind in self.groups.iter().flat_map(|group| group.minds.iter()) {
            hasher.update(&[mind.state as u8]);
        }
        hasher.digest() as u32
    }

    /// Ends a step, once the vehicles have moved.
    pub(super) fn advance_clock(&mut self) {
        self.step += 1;
        self.time += 1.0 / f64::from(self.scene.world.rate);
        self.target.advance(&self.scene, self.groups.iter().flat_map(|group| group.bodies.iter()));
        self.reroute_terrain();
        self.move_scripted_fields_on();
    }

    pub(super) fn move_scripted_fields_on(&mut self) {
        for field in 0..self.field_scripts.len() {
            if self.field_scripts[field].as_ref().is_some_and(FieldScript::changes_with_time) {
                self.environment.flows[field] = self.build_flow(field);
            }
        }
    }

    pub(super) fn fit_groups(&mut self) {
        let age = self.age();
        for (state, group) in self.groups.iter_mut().zip(&self.scene.groups) {
            state.fit_to(group, self.scene.world.seed, &self.environment, age);
            state.stats.by_zone.resize_with(self.scene.zones.len(), ZoneStats::default);
        }
    }

    /// Works out again the parts of the environment that depend on `changed`.
    pub(super) fn rebuild_environment(&mut self, changed: Part) {
        let scene = &Arc::clone(&self.scene);
        if matches!(changed, Part::World | Part::Field(_)) {
            let script_of = |field: &Field| (field.kind == Pattern::Script).then(|| FieldScript::new(field));
            self.field_scripts = scene.fields.iter().map(script_of).collect();
        }
        if matches!(changed, Part::World | Part::Path(_)) {
            self.environment.paths = Arc::new(scene.paths.iter().map(Spine::new).collect());
        }
        let solids_changed = matches!(changed, Part::World | Part::Obstacle(_) | Part::Wall(_) | Part::Map);
        if solids_changed {
            self.environment.solids = Arc::new(
                Solids::new(&scene.obstacles, &scene.walls, self.environment.bounds).with_map(&scene.map),
            );
        }
        if solids_changed || matches!(changed, Part::Field(_)) {
            self.environment.flows = (0..scene.fields.len()).map(|field| self.build_flow(field)).collect();
        }
        for field in 0..scene.fields.len() {
            if self.environment.flows[field].radii != followers::radii(scene, field) {
                self.environment.flows[field] = self.build_flow(field);
            }
        }
    }

    /// A terrain field leads to where the target was, so it is redone when the target has left there.
    pub(super) fn reroute_terrain(&mut self) {
        for field in 0..self.environment.flows.len() {
            let flow = &self.environment.flows[field];
            if flow.has_lost(self.target.body.position, &self.environment.solids) {
                self.environment.flows[field] = self.build_flow(field);
            }
        }
    }

    /// A very large terrain field is worked out bit by bit, and a step waits for it.
    pub fn unfinished_field(&self) -> Option<&Flow> {
        self.environment.flows.iter().map(Arc::as_ref).find(|flow| !flow.is_finished())
    }

    fn build_flow(&mut self, field: usize) -> Arc<Flow> {
        let size = self.environment.bounds.size;
        let scripted = match &mut self.field_scripts[field] {
            Some(script) => script.directions(&self.scene.fields[field], size, self.step, self.time as f32),
            None => Vec::new(),
        };
        let setting = Setting {
            bounds: self.environment.bounds,
            world_seed: self.scene.world.seed,
            solids: &self.environment.solids,
            target: self.target.body.position,
            radii: &followers::radii(&self.scene, field),
            scripted: &scripted,
        };
        Arc::new(Flow::new(&self.scene.fields[field], setting))
    }
}
