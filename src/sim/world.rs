//! The state of a run at one step. A copy shares the large parts, so it makes a cheap keyframe.

use std::sync::Arc;

use glam::Vec2;
use xxhash_rust::xxh3::Xxh3Default;

use super::contact;
use super::edit::Edit;
use super::field_script::FieldScript;
use super::followers;
use super::group_state::GroupState;
use super::link_memory::LinkMemory;
use super::target::TargetState;
use crate::error::Error;
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::environment::field::{Field, Pattern};
use crate::model::environment::flow::{Flow, Setting};
use crate::model::environment::path::Spine;
use crate::model::environment::solids::Solids;
use crate::model::vehicle::Vehicle;
use crate::scene::address::Part;
use crate::scene::change::Change;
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
            field_scripts: Vec::new(),
            scene,
        };
        world.target.follow_track(&world.scene);
        world.rebuild_environment(Part::World);
        world.fit_groups();
        contact::spread_out(&mut world.groups, &world.scene, &world.environment);
        world
    }

    pub fn body(&self, id: usize) -> Option<&Body> {
        let (group, place) = self.scene.find(id)?;
        Some(&self.groups[group].bodies[place])
    }

    /// A vehicle as behaviours know it.
    pub fn vehicle(&self, group: usize, place: usize) -> Vehicle {
        let settings = &self.scene.groups[group];
        let state = &self.groups[group];
        let id = self.scene.first_id(group) + place;
        settings.vehicle(state.bodies[place], state.builds.of(settings, place), id as u32, self.scene.dt())
    }

    /// In id order.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.groups.iter().flat_map(|group| group.bodies.iter())
    }

    /// Differs if any number of any body or of the target does. The sign of a zero does not count,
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

    fn move_scripted_fields_on(&mut self) {
        for field in 0..self.field_scripts.len() {
            if self.field_scripts[field].as_ref().is_some_and(FieldScript::changes_with_time) {
                self.environment.flows[field] = self.build_flow(field);
            }
        }
    }

    /// Makes an edit, or refuses it and changes nothing.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::Pointer(pointer) => self.target.point(*pointer, &self.scene),
            Edit::Change(change) => {
                let changed = Arc::new(self.scene.changed(change)?);
                let before = std::mem::replace(&mut self.scene, changed);
                self.mirror_change(change, &before);
                self.catch_up_with_scene(change.part());
            }
            Edit::Hop(to) => self.target.drag(*to),
            Edit::StartOver => self.start_over(),
        }
        self.reroute_terrain();
        Ok(())
    }

    /// A target that was dragged stays where it was put, as the sliders do.
    fn start_over(&mut self) {
        let mut fresh = Self::new(self.scene.clone());
        fresh.target.shift = self.target.shift;
        fresh.target.follow_track(&self.scene);
        *self = Self { step: self.step, time: self.time, began: self.time, ..fresh };
        self.move_scripted_fields_on();
    }

    /// Does to the state what the change did to the scene.
    fn mirror_change(&mut self, change: &Change, before: &Scene) {
        match *change {
            Change::Add { part: Part::Group(group), .. } => self.groups.insert(group, GroupState::default()),
            Change::Remove(Part::Group(group)) => {
                self.groups.remove(group);
            }
            Change::Add { part: Part::Link(group, link), .. } => {
                let memory = LinkMemory::new(&self.scene.groups[group].chain[link]);
                self.groups[group].link_memories.insert(link, memory);
            }
            Change::Remove(Part::Link(group, link)) => {
                self.groups[group].link_memories.remove(link);
            }
            Change::MoveLink { group, from, to } => {
                let memory = self.groups[group].link_memories.remove(from);
                self.groups[group].link_memories.insert(to, memory);
            }
            Change::Set { part: Part::Link(group, link), .. } => {
                self.forget_if_rewritten(group, link, before)
            }
            Change::AddVehicle { group, position } => {
                // After the listed vehicles, and before the random ones.
                let place = before.groups[group].vehicles.len();
                self.groups[group].insert_vehicle(place, Body::new(position, Vec2::ZERO));
            }
            Change::RemoveVehicle { group, place } => self.groups[group].remove_vehicle(place),
            Change::PlaceVehicle { group, place, position, velocity } => {
                self.set_body(group, place, position, velocity);
            }
            Change::DragTarget(to) => self.target.drag(to),
            Change::Set { part: Part::Target, ref key, .. } if key == "position" => {
                self.target.shift = Vec2::ZERO
            }
            // No state lines up with any other part.
            Change::Set { .. } | Change::Append { .. } | Change::Add { .. } | Change::Remove(_) => {}
        }
    }

    fn set_body(&mut self, group: usize, place: usize, position: Vec2, velocity: Vec2) {
        let body = &mut self.groups[group].bodies_mut()[place];
        body.position = self.environment.bounds.confine(position, 0.0);
        body.velocity = velocity;
        if let Some(heading) = velocity.try_normalize() {
            body.heading = heading;
        }
    }

    /// For a program, which keeps no history and may move every vehicle at every step. Unlike an edit, it
    /// leaves the scene alone, and so takes no time.
    pub fn put(&mut self, group: usize, place: usize, position: Vec2, velocity: Vec2) {
        self.set_body(group, place, position, velocity);
        let radius = self.groups[group].builds.of(&self.scene.groups[group], place).radius;
        let body = &mut self.groups[group].bodies_mut()[place];
        self.environment.solids.depenetrate(body, radius, self.environment.bounds);
    }

    /// What a script's old text remembered means nothing to a new one, and would take up its slots.
    fn forget_if_rewritten(&mut self, group: usize, index: usize, before: &Scene) {
        let link = &self.scene.groups[group].chain[index];
        let old_text = before.groups[group].chain[index].script().map(|script| &script.source);
        let new_text = link.script().map(|script| &script.source);
        if new_text != old_text {
            self.groups[group].link_memories[index] = LinkMemory::new(link);
        }
    }

    /// Brings whatever depends on the changed part up to date.
    fn catch_up_with_scene(&mut self, changed: Part) {
        self.target.follow_track(&self.scene);
        if self.scene.bounds() == self.environment.bounds {
            self.rebuild_environment(changed);
        } else {
            self.stretch_to_new_bounds();
            self.rebuild_environment(Part::World);
        }
        self.fit_groups();

        // After a removal there may be no group at that index.
        if let Part::Group(index) | Part::Link(index, _) = changed
            && let Some(group) = self.groups.get_mut(index)
        {
            group.stats.begin_afresh();
        }
        let may_have_buried_a_body =
            !matches!(changed, Part::Link(..) | Part::Target | Part::Task | Part::Claim(_));
        if may_have_buried_a_body && !self.environment.solids.is_empty() {
            self.depenetrate_all();
        }
    }

    /// Stretching everyone with the world keeps the flock's shape as the count is dragged.
    fn stretch_to_new_bounds(&mut self) {
        let bounds = self.scene.bounds();
        let stretch = bounds.size / self.environment.bounds.size;
        self.environment.bounds = bounds;
        for group in &mut self.groups {
            for body in group.bodies_mut() {
                body.position = bounds.confine(body.position * stretch, 0.0);
            }
        }
    }

    fn depenetrate_all(&mut self) {
        for (state, group) in self.groups.iter_mut().zip(&self.scene.groups) {
            let builds = state.builds.clone();
            for (place, body) in state.bodies_mut().iter_mut().enumerate() {
                self.environment.solids.depenetrate(
                    body,
                    builds.of(group, place).radius,
                    self.environment.bounds,
                );
            }
        }
    }

    fn fit_groups(&mut self) {
        for (state, group) in self.groups.iter_mut().zip(&self.scene.groups) {
            state.fit_to(group, self.scene.world.seed, &self.environment);
        }
    }

    /// Works out again the parts of the environment that depend on `changed`.
    fn rebuild_environment(&mut self, changed: Part) {
        let scene = &Arc::clone(&self.scene);
        if matches!(changed, Part::World | Part::Field(_)) {
            let script_of = |field: &Field| (field.kind == Pattern::Script).then(|| FieldScript::new(field));
            self.field_scripts = scene.fields.iter().map(script_of).collect();
        }
        if matches!(changed, Part::World | Part::Path(_)) {
            self.environment.paths = Arc::new(scene.paths.iter().map(Spine::new).collect());
        }
        let solids_changed = matches!(changed, Part::World | Part::Obstacle(_) | Part::Wall(_));
        if solids_changed {
            self.environment.solids =
                Arc::new(Solids::new(&scene.obstacles, &scene.walls, self.environment.bounds));
        }
        if solids_changed || matches!(changed, Part::Field(_)) {
            self.environment.flows = (0..scene.fields.len()).map(|field| self.build_flow(field)).collect();
        }
        for field in 0..scene.fields.len() {
            if self.environment.flows[field].radii() != followers::radii(scene, field) {
                self.environment.flows[field] = self.build_flow(field);
            }
        }
    }

    /// A terrain field leads to where the target was, so it is redone when the target has left there.
    fn reroute_terrain(&mut self) {
        for field in 0..self.environment.flows.len() {
            let flow = &self.environment.flows[field];
            if flow.has_lost(self.target.body.position, &self.environment.solids) {
                self.environment.flows[field] = self.build_flow(field);
            }
        }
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
