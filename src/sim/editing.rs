//! Making an [`Edit`] to a running world: its state follows whatever is done to its scene.

use std::sync::Arc;

use glam::Vec2;

use super::edit::Edit;
use super::group_state::GroupState;
use super::link_memory::LinkMemory;
use super::stats::ZoneStats;
use super::world::World;
use crate::error::Error;
use crate::model::body::Body;
use crate::model::chassis::BodyKind;
use crate::model::roll::Ticket;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

impl World {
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
            Edit::Click(at) => self.add_at_click(*at),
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
        let age = self.age();
        match *change {
            Change::Add { part: Part::State(group, state), .. } => self.groups[group].insert_state(state),
            Change::Remove(Part::State(group, state)) => self.groups[group].remove_state(state, age),
            Change::Add { part: Part::Source(source), .. } => self.dues.insert(source, 0.0),
            Change::Remove(Part::Source(source)) => {
                self.dues.remove(source);
            }
            Change::Add { part: Part::Zone(zone), .. } => {
                for group in &mut self.groups {
                    group.stats.by_zone.insert(zone, ZoneStats::default());
                }
            }
            Change::Remove(Part::Zone(zone)) => {
                for group in &mut self.groups {
                    group.stats.by_zone.remove(zone);
                }
            }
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
                let number = before.groups[group].vehicles.len();
                self.groups[group].insert_own(number, Body::new(position, Vec2::ZERO), age);
            }
            Change::RemoveVehicle { group, place } => self.groups[group].remove_own(place),
            Change::PlaceVehicle { group, place: number, position, velocity } => {
                if let Some(place) = self.groups[group].roll.place_of(Ticket::Own(number)) {
                    self.set_body(group, place, position, velocity);
                }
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
        let is_ship = self.scene.groups[group].body == BodyKind::Ship;
        let body = &mut self.groups[group].bodies_mut()[place];
        body.position = self.environment.bounds.confine(position, 0.0);
        body.velocity = velocity;
        // A ship that is shoved goes on facing as it did.
        if let Some(heading) = velocity.try_normalize().filter(|_| !is_ship) {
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
                    builds.of(group, place).radius * group.hard_core(),
                    self.environment.bounds,
                );
            }
        }
    }
}
