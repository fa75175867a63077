//! One call of a script's `steer`: what it can sense, and what it changes on the way.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use rhai::{Array, Dynamic, Map};

use super::budget;
use super::values::{
    MAX_ITEMS, Outcome, as_vector, distance, finite, number, parameter, record, runtime_error,
};
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::script::memory::{Remembered, ScriptState};
use crate::behaviours::support::output::Output;
use crate::behaviours::support::perception::Perception;
use crate::behaviours::support::senses::{Seen, Senses};
use crate::behaviours::support::target::{Quarry, Target};
use crate::explain::{Explain, MAX_NOTES, Note};
use crate::math::random::{Rng, Seed};
use crate::model::neighbours::view::{FieldOfView, Member};
use crate::model::vehicle::Vehicle;
use crate::params::{FieldName, Kind, PathName, Value, spelling};

/// Setting up and running a built-in behaviour takes about as long as this many of Rhai's operations.
const BUILT_IN_COST: u64 = 200;

/// Rhai can hold no references, so this owns or shares all that it needs.
pub struct Call {
    pub vehicle: Vehicle,
    pub target: Quarry,
    pub world: Arc<Perception>,
    /// Whether a built-in behaviour starts with its textbook rule, and the maths is the system's.
    pub textbook: bool,
    group: usize,
    member: Member,
    seed: Seed,
    effects: Mutex<Effects>,
}

/// The part of a call that the script changes.
pub struct Effects {
    state: ScriptState,
    pub rng: Rng,
    pub listener: Listener,
}

/// One engine serves stepping and explaining, so whether anyone listens is known only at run time.
pub struct Listener {
    is_listening: bool,
    notes: Vec<Note>,
}

impl Explain for Listener {
    const LISTENING: bool = true;

    fn note(&mut self, note: impl FnOnce() -> Note) {
        if self.is_listening && self.notes.len() < MAX_NOTES {
            self.notes.push(note());
        }
    }
}

impl Call {
    pub fn begin(
        vehicle: &Vehicle,
        target: Quarry,
        textbook: bool,
        senses: &Senses<ScriptState>,
        is_listening: bool,
    ) -> Self {
        let listener = Listener { is_listening, notes: Vec::new() };
        Self {
            vehicle: *vehicle,
            target,
            world: Arc::clone(senses.world),
            textbook,
            group: senses.group,
            member: *senses.member,
            seed: senses.seed,
            effects: Mutex::new(Effects { state: senses.state, rng: senses.rng(), listener }),
        }
    }

    /// Hands back what the script remembered and noted.
    pub fn finish(&self, senses: &mut Senses<ScriptState>, why: &mut impl Explain) {
        let mut effects = self.effects();
        senses.state = effects.state;
        for note in effects.listener.notes.drain(..) {
            why.note(|| note);
        }
    }

    pub fn effects(&self) -> MutexGuard<'_, Effects> {
        // Only one thread ever takes the lock. It is there because Rhai demands `Sync`.
        self.effects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, note: impl FnOnce() -> Note) {
        self.effects().listener.note(note);
    }

    pub fn remember(&self, name: &str, value: &Dynamic) -> Outcome<()> {
        let value = match as_vector(value) {
            Some(vector) => Remembered::Vector(finite(vector)?),
            None => Remembered::Number(finite(Vec2::splat(number(value)?))?.x),
        };
        self.effects().state.remember(name, value).map_err(runtime_error)
    }

    pub fn recall(&self, name: &str, otherwise: Dynamic) -> Dynamic {
        match self.effects().state.recall(name) {
            Some(Remembered::Number(number)) => Dynamic::from(number),
            Some(Remembered::Vector(vector)) => Dynamic::from(vector),
            None => otherwise,
        }
    }

    /// The index of the group of that name; with no name, the vehicle's own.
    fn group_called(&self, name: &str) -> Outcome<usize> {
        if name.is_empty() {
            return Ok(self.group);
        }
        let names: Vec<&str> = self.world.groups.iter().map(|group| &*group.name).collect();
        spelling::choose("group", name, &names).map_err(runtime_error)
    }

    pub fn neighbours(&self, radius: &Dynamic, angle: &Dynamic, group: &str) -> Outcome<Array> {
        let view = FieldOfView::new(distance(radius)?, number(angle)?);
        self.note(|| Note::View { radius: view.radius, angle: view.angle });
        let group = &self.world.groups[self.group_called(group)?];

        let mut neighbours = Array::new();
        // One more than a script's arrays may hold, so that too many is an error and not a silent cut.
        for seen in Seen::all(&self.member, group, view).take(MAX_ITEMS + 1) {
            budget::spend(1);
            self.note(|| Note::Neighbour { id: seen.id, offset: seen.offset });
            neighbours.push(Dynamic::from(seen));
        }
        Ok(neighbours)
    }

    /// What the body would touch first if it slid by `offset`, or `()`.
    pub fn trace(&self, offset: Vec2) -> Outcome<Dynamic> {
        let Vehicle { position, radius, .. } = self.vehicle;
        let solids = &self.world.environment.solids;
        let Some(hit) = solids.sweep_circle(position, finite(offset)?, radius) else {
            return Ok(Dynamic::UNIT);
        };
        let point = position + offset * hit.fraction - hit.normal * radius;
        Ok(surface(point, hit.normal, offset.length() * hit.fraction))
    }

    pub fn solid_near(&self, point: Vec2, range: &Dynamic) -> Outcome<Dynamic> {
        match self.world.environment.solids.nearest(finite(point)?, distance(range)?) {
            Some(nearest) => Ok(surface(nearest.point, nearest.normal, nearest.distance)),
            None => Ok(Dynamic::UNIT),
        }
    }

    pub fn flow_at(&self, point: Vec2, name: &str) -> Outcome<Vec2> {
        let Some(flow) = self.world.environment.flow(&FieldName(name.into())) else {
            return Err(runtime_error("the scene has no such field"));
        };
        Ok(flow.read(point, self.vehicle.radius, &self.world.environment.solids).direction)
    }

    pub fn path_near(&self, point: Vec2, name: &str) -> Outcome<Dynamic> {
        let Some(path) = self.world.environment.path(&PathName(name.into())) else {
            return Err(runtime_error("the scene has no such path"));
        };
        let foot = path.nearest(finite(point)?);
        Ok(record([
            ("point", Dynamic::from(foot.point)),
            ("direction", Dynamic::from(foot.tangent)),
            ("radius", Dynamic::from(path.radius)),
            ("along", Dynamic::from(foot.along)),
        ]))
    }

    /// The force of any built-in behaviour, as a building block.
    pub fn run_built_in(&self, kind: &str, settings: Map) -> Outcome<Vec2> {
        budget::spend(BUILT_IN_COST);
        let mut behaviour = match BuiltIn::of_kind(kind) {
            Ok(behaviour) => behaviour,
            Err(_) if spelling::fold(kind) == "script" => {
                return Err(runtime_error("a script cannot ask another script"));
            }
            Err(error) => return Err(runtime_error(error)),
        };
        if self.textbook && behaviour.params().get("textbook").is_some() {
            self.set_parameter(&mut behaviour, "textbook", &Value::Switch(true))?;
        }
        for (key, value) in &settings {
            self.set_parameter(&mut behaviour, key, &parameter(value)?)?;
        }
        self.check_path_and_field(&behaviour)?;

        let effects = &mut *self.effects();
        let state = effects.state.state_of(&behaviour).map_err(runtime_error)?;
        let senses = Senses {
            world: &self.world,
            group: self.group,
            member: &self.member,
            state: (),
            seed: self.seed,
            shared_sum: None,
            output: &mut Output::default(),
        };
        Ok(behaviour.steer(&self.vehicle, senses, state, &mut effects.listener))
    }

    /// A scene's names are checked when it is loaded, but a script's can be checked only now.
    fn set_parameter(&self, behaviour: &mut BuiltIn, key: &str, value: &Value) -> Outcome<()> {
        let kind = behaviour.params().spec(key).map_err(runtime_error)?.kind;
        if let Value::Text(name) = value {
            let names_a_group = kind == Kind::Group || (kind == Kind::Target && name != Target::NEXT);
            if names_a_group {
                self.group_called(name)?;
            }
        }
        behaviour.params_mut().set(key, value).map_err(runtime_error)
    }

    fn check_path_and_field(&self, behaviour: &BuiltIn) -> Outcome<()> {
        let environment = &self.world.environment;
        let mut is_missing = false;
        if let Some(Value::Text(name)) = behaviour.params().get("path") {
            is_missing |= environment.path(&PathName(name)).is_none();
        }
        if let Some(Value::Text(name)) = behaviour.params().get("field") {
            is_missing |= environment.flow(&FieldName(name)).is_none();
        }
        if is_missing { Err(runtime_error("the scene has no such path or field")) } else { Ok(()) }
    }
}

fn surface(point: Vec2, normal: Vec2, distance: f32) -> Dynamic {
    record([
        ("point", Dynamic::from(point)),
        ("normal", Dynamic::from(normal)),
        ("distance", Dynamic::from(distance)),
    ])
}
