//! The state of a run at one step. A copy shares the large parts, so it makes a cheap keyframe.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::Vec2;
use xxhash_rust::xxh3::Xxh3Default;

use super::edit::Edit;
use super::stats::GroupStats;
use super::target::TargetState;
use super::{contact, spawn};
use crate::error::Error;
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::environment::field::Flow;
use crate::model::environment::path::Spine;
use crate::model::environment::solids::Solids;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

/// The changing part of one group.
#[derive(Clone, Default)]
pub struct GroupState {
    pub bodies: Arc<Vec<Body>>,
    /// For each link of the chain, its memory of each vehicle in turn.
    pub memory: Vec<Arc<Vec<f32>>>,
    pub stats: GroupStats,
}

#[derive(Clone)]
pub struct World {
    pub scene: Arc<Scene>,
    pub environment: Environment,
    pub step: u64,
    pub time: f64,
    pub target: TargetState,
    pub groups: Vec<GroupState>,
}

impl World {
    pub fn new(scene: Arc<Scene>) -> Self {
        let groups = vec![GroupState::default(); scene.groups.len()];
        let environment = Environment { bounds: scene.bounds(), ..Environment::default() };
        let mut world =
            Self { scene, environment, step: 0, time: 0.0, target: TargetState::default(), groups };
        world.target.follow_track(&world.scene);
        world.build_stage(Part::World);
        world.fit_crowds();
        // Solid bodies dropped at random would begin inside each other.
        let dropped =
            world.scene.groups.iter().any(|group| group.solid && group.count > group.vehicles.len());
        if dropped && world.scene.vehicle_count() <= 500 {
            for _ in 0..4 {
                contact::push_apart(&mut world, None, &AtomicBool::new(false));
            }
        }
        world
    }

    pub fn body(&self, id: usize) -> Option<&Body> {
        self.scene.find(id).map(|(group, place)| &self.groups[group].bodies[place])
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.groups.iter().flat_map(|crowd| crowd.bodies.iter())
    }

    /// Makes an edit, or refuses it and changes nothing.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::Pointer(pointer) => self.target.point(*pointer, &self.scene),
            Edit::Change(change) => {
                let scene = Arc::new(self.scene.changed(change)?);
                let before = std::mem::replace(&mut self.scene, scene);
                self.rearrange(change, &before);
                self.follow_scene(change.part(), &before);
            }
        }
        self.route_terrain();
        Ok(())
    }

    /// Does to the state what the change did to the scene's lists.
    fn rearrange(&mut self, change: &Change, before: &Scene) {
        match *change {
            Change::Add { part: Part::Group(i), .. } => self.groups.insert(i, GroupState::default()),
            Change::Remove(Part::Group(i)) => drop(self.groups.remove(i)),
            Change::Add { part: Part::Link(group, i), .. } => {
                self.groups[group].memory.insert(i, Arc::default())
            }
            Change::Remove(Part::Link(group, i)) => drop(self.groups[group].memory.remove(i)),
            Change::MoveLink { group, from, to } => {
                let memory = self.groups[group].memory.remove(from);
                self.groups[group].memory.insert(to, memory);
            }
            Change::AddVehicle { group, position } => {
                let place = before.groups[group].vehicles.len();
                self.splice(group, place..place, Some(Body::new(position, Vec2::ZERO)));
            }
            Change::RemoveVehicle { group, place } => self.splice(group, place..place + 1, None),
            Change::PlaceVehicle { group, place, position, velocity } => {
                let body = &mut Arc::make_mut(&mut self.groups[group].bodies)[place];
                let position = self.environment.bounds.confine(position, 0.0);
                *body =
                    Body { position, velocity, heading: velocity.try_normalize().unwrap_or(body.heading) };
            }
            Change::DragTarget(to) => self.target.drag(to),
            Change::Set { part: Part::Target, ref key, .. } if key == "position" => {
                self.target.shift = Vec2::ZERO
            }
            _ => {}
        }
    }

    fn splice(&mut self, group: usize, places: std::ops::Range<usize>, body: Option<Body>) {
        let crowd = &mut self.groups[group];
        Arc::make_mut(&mut crowd.bodies).splice(places.clone(), body);
        for (memory, link) in crowd.memory.iter_mut().zip(&self.scene.groups[group].chain) {
            let size = link.behaviour.memory();
            let fresh = vec![0.0; size * usize::from(body.is_some())];
            Arc::make_mut(memory).splice(places.start * size..places.end * size, fresh);
        }
    }

    /// Brings whatever depends on the changed part up to date.
    fn follow_scene(&mut self, part: Part, before: &Scene) {
        let (old, new) = (before.bounds(), self.scene.bounds());
        self.environment.bounds = new;
        self.target.follow_track(&self.scene);
        if old != new {
            // Stretching everyone with the world keeps the flock's shape as the count is dragged.
            for body in self.groups.iter_mut().flat_map(|crowd| Arc::make_mut(&mut crowd.bodies)) {
                body.position = new.confine(body.position * (new.size / old.size), 0.0);
            }
        }
        self.build_stage(if old == new { part } else { Part::World });
        self.fit_crowds();
        for (index, (crowd, group)) in self.groups.iter_mut().zip(&self.scene.groups).enumerate() {
            if matches!(part, Part::Group(i) | Part::Link(i, _) if i == index) {
                crowd.stats.begin_afresh();
            }
            if !self.environment.solids.is_empty() && !matches!(part, Part::Link(..) | Part::Target) {
                let bodies = Arc::make_mut(&mut crowd.bodies).iter_mut();
                bodies.for_each(|body| self.environment.solids.depenetrate(body, group.radius, new));
            }
        }
    }

    /// Works out again the parts of the stage that depend on `changed`.
    fn build_stage(&mut self, changed: Part) {
        let scene = self.scene.clone();
        if matches!(changed, Part::World | Part::Path(_)) {
            self.environment.paths = Arc::new(scene.paths.iter().map(Spine::new).collect());
        }
        if matches!(changed, Part::World | Part::Obstacle(_) | Part::Wall(_)) {
            self.environment.solids =
                Arc::new(Solids::new(&scene.obstacles, &scene.walls, self.environment.bounds));
        }
        if matches!(changed, Part::World | Part::Obstacle(_) | Part::Wall(_) | Part::Field(_)) {
            self.environment.flows = (0..scene.fields.len()).map(|field| self.flow(field)).collect();
        }
    }

    fn flow(&self, field: usize) -> Arc<Flow> {
        let Self { scene, environment, target, .. } = self;
        Arc::new(Flow::new(
            &scene.fields[field],
            environment.bounds.size,
            scene.world.seed,
            &environment.solids,
            target.body.position,
        ))
    }

    /// A terrain field leads to the target's cell, so it is redone when the target leaves that.
    pub(super) fn route_terrain(&mut self) {
        for field in 0..self.environment.flows.len() {
            let flow = &self.environment.flows[field];
            if flow.goal.is_some_and(|goal| goal != flow.cell_at(self.target.body.position)) {
                self.environment.flows[field] = self.flow(field);
            }
        }
    }

    /// Gives every group as many bodies and memories as its count.
    fn fit_crowds(&mut self) {
        for (crowd, group) in self.groups.iter_mut().zip(&self.scene.groups) {
            if crowd.bodies.len() != group.count {
                let bodies = Arc::make_mut(&mut crowd.bodies);
                bodies.truncate(group.count);
                bodies.reserve_exact(group.count - bodies.len());
                bodies.extend(spawn::bodies(&self.scene, group, bodies.len(), &self.environment));
            }
            crowd.memory.resize(group.chain.len(), Arc::default());
            for (memory, link) in crowd.memory.iter_mut().zip(&group.chain) {
                if memory.len() != group.count * link.behaviour.memory() {
                    Arc::make_mut(memory).resize(group.count * link.behaviour.memory(), 0.0);
                }
            }
        }
    }

    /// Differs if any bit of any body or of the target does.
    pub fn hash(&self) -> u32 {
        let mut hasher = Xxh3Default::new();
        for Body { position, velocity, heading } in self.bodies().chain([&self.target.body]) {
            let numbers = [position.x, position.y, velocity.x, velocity.y, heading.x, heading.y];
            hasher.update(numbers.map(f32::to_le_bytes).as_flattened());
        }
        hasher.digest() as u32
    }

    /// Roughly the memory that this world holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let groups = self.groups.iter().map(|crowd| {
            let memory: usize = crowd.memory.iter().map(|memory| 64 + size_of_val(&memory[..])).sum();
            size_of::<GroupState>() + size_of_val(&crowd.bodies[..]) + memory + crowd.stats.bytes()
        });
        let shared =
            |flow| other.is_some_and(|other| other.environment.flows.iter().any(|it| Arc::ptr_eq(it, flow)));
        let flows = self
            .environment
            .flows
            .iter()
            .filter(|flow| !shared(flow))
            .map(|flow| size_of_val(&flow.directions[..]) + flow.painted.len() * 16);
        let scene = if other.is_some_and(|other| Arc::ptr_eq(&other.scene, &self.scene)) {
            0
        } else {
            let Scene { walls, paths, fields, obstacles, groups, .. } = &*self.scene;
            let points = walls.iter().map(|it| &it.points).chain(paths.iter().map(|it| &it.points));
            let points: usize = points.chain(obstacles.iter().map(|it| &it.points)).map(Vec::len).sum();
            let listed: usize = groups
                .iter()
                .map(|it| it.vehicles.len())
                .chain(fields.iter().map(|it| it.painted.len()))
                .sum();
            2048 + self.scene.parts().count() * 400 + points * 150 + listed * 16
        };
        size_of::<Self>() + 256 + groups.sum::<usize>() + flows.sum::<usize>() + scene
    }
}
