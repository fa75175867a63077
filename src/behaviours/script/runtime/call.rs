//! One call of a script's `steer`: what it can sense, and what it changes on the way.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use rhai::{Dynamic, Map};

use super::values::{
    Outcome, distance, finite, from_remembered, parameter, quoted, record, runtime_error, to_remembered,
    weigh,
};
use super::{budget, console};
use crate::behaviours::alignment::Alignment;
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::cohesion::Cohesion;
use crate::behaviours::evade::Evade;
use crate::behaviours::flee::Flee;
use crate::behaviours::hide::Hide;
use crate::behaviours::script::memory::{Remembered, ScriptState, Shown};
use crate::behaviours::script::traits::Traits;
use crate::behaviours::support::output::{Output, ScriptError, Weighting};
use crate::behaviours::support::perception::{Perception, SensedGroup};
use crate::behaviours::support::senses::Senses;
use crate::behaviours::support::target::{Quarry, Target};
use crate::behaviours::support::threats::Threats;
use crate::explain::{Explain, MAX_NOTES, Note};
use crate::math::random::{Rng, Seed};
use crate::model::neighbours::index::EVERYWHERE;
use crate::model::neighbours::view::Member;
use crate::model::vehicle::Vehicle;
use crate::params::{FieldName, Kind, PathName, Value, spelling};

/// Setting up and running a built-in behaviour takes about as long as this many of Rhai's operations.
const BUILT_IN_COST: u64 = 200;
/// In items: for a search among the solids or along a path.
const SEARCH_COST: u64 = 100;
/// Closing a cell of a search takes about as long as trying this many neighbours.
const TRIES_A_CELL: usize = 100;
/// Of one call's notes and marks, beside those of its neighbours.
const MAX_MARKS: usize = 5000;
/// A warning at every step would be a flood.
const STEPS_A_WARNING: u64 = 60;
/// As for a link's own slider.
const MAX_WEIGHT: f32 = 100.0;

/// Rhai can hold no references, so this owns or shares all that it needs.
pub struct Call {
    pub vehicle: Vehicle,
    pub target: Quarry,
    pub world: Arc<Perception>,
    /// Whether a built-in behaviour starts with its textbook rule, and the maths is the system's.
    pub textbook: bool,
    is_listening: bool,
    group: usize,
    pub member: Member,
    seed: Seed,
    traits: Arc<Traits>,
    effects: Mutex<Effects>,
}

/// The part of a call that the script changes.
pub struct Effects {
    pub state: ScriptState,
    pub rng: Rng,
    /// What it hands on to the chain.
    pub output: Output,
    pub listener: Listener,
}

/// One engine serves stepping and explaining, so whether anyone listens is known only at run time.
pub struct Listener {
    is_listening: bool,
    notes: Vec<Note>,
    /// Both are counted even when nobody listens.
    marks: usize,
    neighbours: usize,
}

impl Explain for Listener {
    const LISTENING: bool = true;

    fn note(&mut self, note: impl FnOnce() -> Note) {
        self.marks += 1;
        if self.is_listening && self.marks <= MAX_MARKS {
            self.notes.push(note());
        }
    }
}

impl Call {
    pub fn begin(
        vehicle: &Vehicle,
        target: Quarry,
        textbook: bool,
        traits: &Arc<Traits>,
        senses: &mut Senses<ScriptState>,
        is_listening: bool,
    ) -> Self {
        let listener = Listener { is_listening, notes: Vec::new(), marks: 0, neighbours: 0 };
        let mut state = std::mem::take(&mut senses.state);
        state.shown = Shown { has_run: true, ..Shown::default() };
        Self {
            vehicle: *vehicle,
            target,
            world: Arc::clone(senses.world),
            textbook,
            is_listening,
            group: senses.group,
            member: *senses.member,
            seed: senses.seed,
            traits: Arc::clone(traits),
            effects: Mutex::new(Effects { state, rng: senses.rng(), output: Output::default(), listener }),
        }
    }

    /// Hands back what the script remembered and noted.
    pub fn finish(&self, senses: &mut Senses<ScriptState>, why: &mut impl Explain) {
        let mut effects = self.effects();
        senses.state = std::mem::take(&mut effects.state);
        senses.output.weights.append(&mut effects.output.weights);
        senses.output.new_states.append(&mut effects.output.new_states);
        senses.output.turns.append(&mut effects.output.turns);
        for note in effects.listener.notes.drain(..) {
            why.note(|| note);
        }
        if effects.listener.marks > MAX_MARKS {
            let words =
                format!("only the first {MAX_MARKS} of {} notes and marks are shown", effects.listener.marks);
            console::print(&words);
            why.note(|| Note::Remark(words.into()));
        }
    }

    pub fn effects(&self) -> MutexGuard<'_, Effects> {
        // Only one thread ever takes the lock. It is there because Rhai demands `Sync`.
        self.effects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, note: impl FnOnce() -> Note) {
        self.effects().listener.note(note);
    }

    /// It is no error, since a script that was saved with this slip must go on as it did.
    pub fn warn_if_lost(&self, point: Vec2, line: Option<usize>) {
        if point.is_finite() {
            return;
        }
        let message =
            "the point to steer by is not a number, which brakes: was a sum divided by a count of 0?";
        let warning = ScriptError { line, message: message.into() }.to_string();
        if self.world.step.is_multiple_of(STEPS_A_WARNING) {
            console::print(&warning);
        }
        self.note(|| Note::Remark(warning.into()));
    }

    /// Past the first few hundred, a neighbour is counted but not picked out.
    pub fn note_neighbour(&self, id: u32, offset: Vec2) {
        if !self.is_listening {
            return;
        }
        let listener = &mut self.effects().listener;
        listener.neighbours += 1;
        if listener.neighbours <= MAX_NOTES {
            listener.notes.push(Note::Neighbour { id, offset });
        }
    }

    /// Keeps a noted number, if its label is one of the script's measures.
    pub fn measure(&self, label: &str, number: Option<f32>) {
        let Some(place) = self.traits.noted_labels.iter().position(|known| known == label) else { return };
        let noted = &mut self.effects().state.shown.noted;
        noted.resize(self.traits.noted_labels.len(), None);
        noted[place] = number;
    }

    pub fn own_group(&self) -> &SensedGroup {
        &self.world.groups[self.group]
    }

    pub fn goal(&self) -> Option<Vec2> {
        self.own_group().build_of(&self.member)?.goal
    }

    pub fn remember(&self, name: &str, value: &Dynamic) -> Outcome<()> {
        let state = &mut self.effects().state;
        budget::handle(weigh(value)?.items + state.size() as u64);
        state
            .remember(name, to_remembered(value)?, self.own_group().index.members.len())
            .map_err(runtime_error)
    }

    pub fn recall(&self, name: &str, otherwise: Dynamic) -> Dynamic {
        let state = &self.effects().state;
        budget::handle(state.size() as u64);
        match state.recall(name) {
            // A recording of format 1 was made with a decimal's rounding, and needs it to replay.
            Some(&Remembered::Whole(whole)) if self.textbook => Dynamic::from(whole as f32),
            Some(value) => from_remembered(value),
            None => otherwise,
        }
    }

    /// A link's place in the chain, by its name or else its kind.
    fn link_called(&self, name: &str) -> Outcome<usize> {
        let links = &self.own_group().links;
        if let Some(place) = spelling::position(name, links.iter().map(|link| &*link.name)) {
            return Ok(place);
        }
        let names: Vec<&str> = links.iter().map(|link| &*link.name).collect();
        let by_kind = spelling::position(name, links.iter().map(|link| link.kind));
        by_kind.ok_or_else(|| {
            runtime_error(format!("unknown link {}: this chain has {}", quoted(name), names.join(", ")))
        })
    }

    pub fn weight(&self, link: &str) -> Outcome<f32> {
        Ok(self.own_group().links[self.link_called(link)?].weight)
    }

    pub fn set_weight(&self, link: &str, weight: f32) -> Outcome<()> {
        if !(0.0..=MAX_WEIGHT).contains(&weight) {
            return Err(runtime_error(format!("{weight} is no weight: use 0 to {MAX_WEIGHT}")));
        }
        if !self.traits.sets_weights {
            return Err(runtime_error("call `me.set_weight` by its name"));
        }
        let link = self.link_called(link)?;
        let weights = &mut self.effects().output.weights;
        weights.retain(|earlier| earlier.link != link);
        weights.push(Weighting { vehicle: self.vehicle.id, link, weight });
        Ok(())
    }

    /// The index of the group of that name; with no name, the vehicle's own.
    pub fn group_called(&self, name: &str) -> Outcome<usize> {
        if name.is_empty() {
            return Ok(self.group);
        }
        let names: Vec<&str> = self.world.groups.iter().map(|group| &*group.name).collect();
        spelling::choose("group", name, &names).map_err(runtime_error)
    }

    /// What the body would touch first if it slid by `offset`, or `()`.
    pub fn trace(&self, offset: Vec2) -> Outcome<Dynamic> {
        budget::handle(SEARCH_COST);
        let Vehicle { position, radius, .. } = self.vehicle;
        let solids = &self.world.environment.solids;
        let Some(hit) = solids.sweep_circle(position, finite(offset)?, radius) else {
            return Ok(Dynamic::UNIT);
        };
        let point = position + offset * hit.fraction - hit.normal * radius;
        Ok(surface(point, hit.normal, offset.length() * hit.fraction))
    }

    pub fn solid_near(&self, point: Vec2, range: &Dynamic) -> Outcome<Dynamic> {
        budget::handle(SEARCH_COST);
        match self.world.environment.solids.nearest(finite(point)?, distance(range)?) {
            Some(nearest) => Ok(surface(nearest.point, nearest.normal, nearest.distance)),
            None => Ok(Dynamic::UNIT),
        }
    }

    pub fn flow_at(&self, point: Vec2, name: &str) -> Outcome<Vec2> {
        let Some(flow) = self.world.environment.flow(&FieldName(name.into())) else {
            let names = self.world.environment.flows.iter().map(|flow| &*flow.name);
            return Err(runtime_error(no_such("field", names)));
        };
        Ok(flow.read(finite(point)?, self.vehicle.radius, &self.world.environment.solids).direction)
    }

    pub fn path_near(&self, point: Vec2, name: &str) -> Outcome<Dynamic> {
        let Some(path) = self.world.environment.path(&PathName(name.into())) else {
            let names = self.world.environment.paths.iter().map(|path| &*path.name);
            return Err(runtime_error(no_such("path", names)));
        };
        budget::handle(SEARCH_COST);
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
        self.world.environment.bounds.unit.set_defaults(behaviour.params_mut());
        if self.textbook && behaviour.params().get("textbook").is_some() {
            self.set_parameter(&mut behaviour, "textbook", &Value::Switch(true))?;
        }
        for (key, value) in &settings {
            self.set_parameter(&mut behaviour, key, &parameter(value)?)?;
        }
        self.check_path_and_field(&behaviour)?;
        budget::look_through(self.neighbours_searched_by(&behaviour));

        let effects = &mut *self.effects();
        let state = effects.state.state_of(&behaviour).map_err(runtime_error)?;
        let senses = Senses {
            world: &self.world,
            group: self.group,
            member: &self.member,
            state: (),
            seed: self.seed,
            shared_sum: None,
            running_total: Vec2::ZERO,
            output: &mut effects.output,
        };
        Ok(behaviour.steer(&self.vehicle, senses, state, &mut effects.listener))
    }

    /// About how many others a behaviour will try, so that a search of a whole crowd is paid for.
    fn neighbours_searched_by(&self, behaviour: &BuiltIn) -> usize {
        let groups = self.world.groups.iter();
        let radius = match (behaviour, behaviour.params().get("radius")) {
            (BuiltIn::AvoidCollisions(_) | BuiltIn::Orca(_) | BuiltIn::SocialForce(_), _) => EVERYWHERE,
            (
                BuiltIn::Cohesion(Cohesion { nearest: 1.., .. })
                | BuiltIn::Alignment(Alignment { nearest: 1.., .. }),
                _,
            ) => EVERYWHERE,
            (BuiltIn::Wander(_), _) => return 0,
            (BuiltIn::Navigate(navigate), _) => return navigate.budget * TRIES_A_CELL,
            (
                BuiltIn::Flee(Flee { threats: Threats::All, panic_radius: radius, .. })
                | BuiltIn::Evade(Evade { threats: Threats::All, panic_radius: radius, .. })
                | BuiltIn::Hide(Hide { threats: Threats::All, range: radius, .. }),
                _,
            ) => *radius,
            (_, Some(Value::Number(radius))) => radius as f32,
            (_, Some(_) | None) => return 0,
        };
        if radius == EVERYWHERE {
            return groups.map(|group| group.index.members.len()).sum();
        }
        groups.map(|group| group.index.search_cost(self.vehicle.position, radius)).sum()
    }

    /// A scene's names are checked when it is loaded, but a script's can be checked only now.
    fn set_parameter(&self, behaviour: &mut BuiltIn, key: &str, value: &Value) -> Outcome<()> {
        let kind = behaviour.params().spec(key).map_err(runtime_error)?.kind;
        if let Value::Text(name) = value {
            let names_a_group =
                kind == Kind::Group || (kind == Kind::Target && !Target::WORDS.contains(&name.as_str()));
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

fn no_such<'a>(what: &str, names: impl Iterator<Item = &'a str>) -> String {
    match names.collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => format!("the scene has no such {what}: add a [[{what}]] to it"),
        names => format!("the scene has no such {what}, only {names}"),
    }
}

fn surface(point: Vec2, normal: Vec2, distance: f32) -> Dynamic {
    record([
        ("point", Dynamic::from(point)),
        ("normal", Dynamic::from(normal)),
        ("distance", Dynamic::from(distance)),
    ])
}
