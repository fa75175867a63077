//! The `me` and `world` that a script is handed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use rhai::{Array, Dynamic, Engine, Map};

use super::sandbox::spend;
use super::vectors::{Outcome, number};
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::support::senses::{Output, Perception, Seen, Senses};
use crate::behaviours::support::target::Quarry;
use crate::behaviours::{arrive, flee, seek};
use crate::explain::{Explain, Note};
use crate::math::random::{Rng, Seed};
use crate::model::neighbours::index::{FieldOfView, Member};
use crate::model::vehicle::Vehicle;
use crate::params::{FieldName, Kind, ParamType, PathName, Value, spelling};
use crate::text::shorten;

/// A remembered value is four numbers: its name's hash, whether it is a vector, x and y.
const REMEMBERED: usize = 6 * 4;
/// A built-in behaviour that the script calls keeps its own memory: its kind, then four numbers.
const BLOCK: usize = 5;
pub const MEMORY: usize = REMEMBERED + 3 * BLOCK;

/// One call of `steer`. Rhai can hold no references, so this owns or shares all that it needs.
struct Call {
    vehicle: Vehicle,
    target: Quarry,
    world: Arc<Perception>,
    group: usize,
    member: Member,
    key: Seed,
    changing: Mutex<Changing>,
}

struct Changing {
    memory: [f32; MEMORY],
    rng: Rng,
    notes: Listener,
}

/// Whether anyone listens is known here only at run time.
struct Listener(Option<Vec<Note>>);

impl Explain for Listener {
    const LISTENING: bool = true;

    fn note(&mut self, note: impl FnOnce() -> Note) {
        if let Some(notes) = self.0.as_mut().filter(|notes| notes.len() < 400) {
            notes.push(note());
        }
    }
}

#[derive(Clone)]
pub struct Me(Arc<Call>);

#[derive(Clone)]
pub struct World(Arc<Call>);

/// Lends a vehicle's senses to a script, and takes back what it remembered and noted.
pub fn lend<E: Explain, T>(
    vehicle: &Vehicle,
    target: Quarry,
    senses: &mut Senses,
    why: &mut E,
    script: impl FnOnce(Me, World) -> T,
) -> T {
    let mut memory = [0.0; MEMORY];
    memory.copy_from_slice(senses.memory);
    let call = Arc::new(Call {
        vehicle: *vehicle,
        target,
        world: senses.world.clone(),
        group: senses.group,
        member: *senses.member,
        key: senses.key,
        changing: Mutex::new(Changing {
            memory,
            rng: senses.rng(),
            notes: Listener(E::LISTENING.then(Vec::new)),
        }),
    });
    let outcome = script(Me(call.clone()), World(call.clone()));
    let mut changed = call.changing();
    senses.memory.copy_from_slice(&changed.memory);
    changed.notes.0.take().into_iter().flatten().for_each(|note| why.note(|| note));
    outcome
}

impl Call {
    fn changing(&self) -> MutexGuard<'_, Changing> {
        self.changing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, note: impl FnOnce() -> Note) {
        self.changing().notes.note(note);
    }

    fn group(&self, name: &str) -> Outcome<usize> {
        let names: Vec<&str> = self.world.groups.iter().map(|group| &*group.name).collect();
        Ok(if name.is_empty() {
            self.group
        } else {
            spelling::choose("group", name, &names).map_err(|error| error.to_string())?
        })
    }

    fn neighbours(&self, radius: &Dynamic, angle: &Dynamic, group: &str) -> Outcome<Array> {
        let view = FieldOfView::new(distance(radius)?, number(angle)?);
        self.note(|| Note::View { radius: view.radius, angle: view.angle });
        let seen = self.world.groups[self.group(group)?].index.seen_by(&self.member, view).map(
            |(other, relative)| {
                let seen = Seen {
                    id: other.id as u32,
                    offset: relative.offset.into(),
                    velocity: other.body.velocity,
                };
                self.note(|| Note::Neighbour { id: seen.id, offset: seen.offset });
                Dynamic::from(seen)
            },
        );
        // One more than a script's arrays may hold, so that too many is a mistake and not a silent cut.
        Ok(seen.take(2001).inspect(|_| _ = spend(1)).collect())
    }

    /// Any built-in behaviour, as a building block.
    fn ask(&self, kind: &str, settings: Map) -> Outcome<Vec2> {
        spend(200);
        let mut behaviour = Behaviour::of_kind(kind).map_err(|error| error.to_string())?;
        if matches!(behaviour, Behaviour::Script(_)) {
            return Err("a script cannot ask another script".into());
        }
        for (key, value) in settings {
            let value = to_value(value)?;
            if let (Kind::Group | Kind::Target, Value::Text(name)) =
                (behaviour.params().spec(&key).map_err(|error| error.to_string())?.kind, &value)
                && name != crate::behaviours::support::target::Target::NEXT
            {
                self.group(name)?;
            }
            behaviour.params_mut().set(&key, &value).map_err(|error| error.to_string())?;
        }
        let (environment, named) = (&self.world.environment, |key| {
            behaviour.params().get(key).and_then(|it| String::from_value(&it).ok())
        });
        if named("path").is_some_and(|name| environment.path(&PathName(name)).is_none())
            || named("field").is_some_and(|name| environment.flow(&FieldName(name)).is_none())
        {
            return Err("the scene has no such path or field".into());
        }
        let Changing { memory, notes, .. } = &mut *self.changing();
        let memory = match behaviour.memory() {
            0 => &mut [],
            length => {
                &mut slot(&mut memory[REMEMBERED..], BLOCK, behaviour.kind(), "behaviours with a memory")?
                    [..length]
            }
        };
        let (world, member, output) = (&self.world, &self.member, &mut Output::default());
        let mut senses =
            Senses { world, group: self.group, member, memory, key: self.key, tallied: None, output };
        Ok(behaviour.steer(&self.vehicle, &mut senses, notes))
    }

    fn remember(&self, name: &str, value: Dynamic) -> Outcome<()> {
        let stored = match value.clone().try_cast::<Vec2>() {
            Some(vector) => [1.0, finite(vector)?.x, vector.y],
            None => [0.0, finite(Vec2::splat(number(&value)?))?.x, 0.0],
        };
        slot(&mut self.changing().memory[..REMEMBERED], 4, name, "remembered values")?
            .copy_from_slice(&stored);
        Ok(())
    }

    fn recall(&self, name: &str, otherwise: Dynamic) -> Dynamic {
        match self.changing().memory[..REMEMBERED].chunks(4).find(|slot| slot[0] == tag(name)) {
            Some(&[_, 1.0, x, y]) => Dynamic::from(Vec2::new(x, y)),
            Some(slot) => slot[2].into(),
            None => otherwise,
        }
    }

    fn flow_at(&self, point: Vec2, name: &str) -> Outcome<Vec2> {
        let flow =
            self.world.environment.flow(&FieldName(name.into())).ok_or("the scene has no such field")?;
        Ok(flow.directions[flow.cell_at(point)])
    }

    fn path_near(&self, point: Vec2, name: &str) -> Outcome<Map> {
        let path = self.world.environment.path(&PathName(name.into())).ok_or("the scene has no such path")?;
        let foot = path.nearest(finite(point)?);
        Ok(record(
            [("point", foot.point), ("direction", foot.tangent)],
            [("radius", path.radius), ("along", foot.along)],
        ))
    }
}

/// Never zero, which marks a free slot, and exact in an `f32`.
fn tag(name: &str) -> f32 {
    (Seed(0).named(name).0 % 16_000_000 + 1) as f32
}

/// The numbers kept under a name, taking a free slot if the name is new.
fn slot<'a>(memory: &'a mut [f32], size: usize, name: &str, what: &str) -> Outcome<&'a mut [f32]> {
    let most = memory.len() / size;
    let slot = memory.chunks_mut(size).find(|slot| slot[0] == tag(name) || slot[0] == 0.0);
    let slot = slot.ok_or_else(|| format!("a script may have at most {most} {what}"))?;
    slot[0] = tag(name);
    Ok(&mut slot[1..])
}

fn finite(vector: Vec2) -> Outcome<Vec2> {
    if vector.abs().cmple(Vec2::splat(1e15)).all() {
        Ok(vector)
    } else {
        Err(format!("{vector} is not a usable value").into())
    }
}

fn distance(value: &Dynamic) -> Outcome<f32> {
    let distance = number(value)?;
    if (0.0..=1e6).contains(&distance) {
        Ok(distance)
    } else {
        Err(format!("{distance} is not a distance").into())
    }
}

fn to_value(value: Dynamic) -> Outcome<Value> {
    Ok(match value.clone().try_cast::<Vec2>() {
        Some(vector) => vector.to_value(),
        None if value.is_string() => Value::Text(value.to_string()),
        None => number(&value)?.to_value(),
    })
}

fn record<const V: usize, const N: usize>(vectors: [(&str, Vec2); V], numbers: [(&str, f32); N]) -> Map {
    let vectors = vectors.into_iter().map(|(key, vector)| (key.into(), Dynamic::from(vector)));
    vectors.chain(numbers.into_iter().map(|(key, number)| (key.into(), number.into()))).collect()
}

pub fn register(engine: &mut Engine) {
    register_vehicle(engine);
    register_world(engine);
    register_notes(engine);
    engine
        .register_type_with_name::<Seen>("neighbour")
        .register_get("id", |seen: &mut Seen| i64::from(seen.id))
        .register_get("offset", |seen: &mut Seen| seen.offset)
        .register_get("distance", |seen: &mut Seen| seen.offset.length())
        .register_get("velocity", |seen: &mut Seen| seen.velocity);
}

fn register_vehicle(engine: &mut Engine) {
    let all_round = || Dynamic::from_float(360.0);
    engine
        .register_type_with_name::<Me>("me")
        .register_get("id", |me: &mut Me| i64::from(me.0.vehicle.id))
        .register_get("position", |me: &mut Me| me.0.vehicle.position)
        .register_get("velocity", |me: &mut Me| me.0.vehicle.velocity)
        .register_get("heading", |me: &mut Me| me.0.vehicle.heading)
        .register_get("speed", |me: &mut Me| me.0.vehicle.speed())
        .register_get("mass", |me: &mut Me| me.0.vehicle.mass)
        .register_get("max_speed", |me: &mut Me| me.0.vehicle.max_speed)
        .register_get("max_force", |me: &mut Me| me.0.vehicle.max_force)
        .register_get("radius", |me: &mut Me| me.0.vehicle.radius)
        .register_get("response_time", |me: &mut Me| me.0.vehicle.response_time)
        .register_fn("steer_to", |me: &mut Me, desired: Vec2| {
            me.0.vehicle.steer_to(desired, &mut me.0.changing().notes)
        })
        .register_fn("seek", |me: &mut Me, point: Vec2| {
            seek::seek(&me.0.vehicle, point, &mut me.0.changing().notes)
        })
        .register_fn("flee", |me: &mut Me, point: Vec2| {
            flee::flee(&me.0.vehicle, point, &mut me.0.changing().notes)
        })
        .register_fn("arrive", |me: &mut Me, point: Vec2| {
            arrive::settle(&me.0.vehicle, point, Vec2::ZERO, &mut me.0.changing().notes)
        })
        .register_fn("ask", |me: &mut Me, kind: &str| me.0.ask(kind, Map::new()))
        .register_fn("ask", |me: &mut Me, kind: &str, settings: Map| me.0.ask(kind, settings))
        .register_fn("neighbours", move |me: &mut Me, radius: Dynamic| {
            me.0.neighbours(&radius, &all_round(), "")
        })
        .register_fn("neighbours", |me: &mut Me, radius: Dynamic, angle: Dynamic| {
            me.0.neighbours(&radius, &angle, "")
        })
        .register_fn("neighbours", |me: &mut Me, radius: Dynamic, angle: Dynamic, group: &str| {
            me.0.neighbours(&radius, &angle, group)
        })
        .register_fn("remember", |me: &mut Me, name: &str, value: Dynamic| me.0.remember(name, value))
        .register_fn("recall", |me: &mut Me, name: &str, otherwise: Dynamic| me.0.recall(name, otherwise))
        .register_fn("random", |me: &mut Me, low: Dynamic, high: Dynamic| -> Outcome<f32> {
            Ok(me.0.changing().rng.between(number(&low)?, number(&high)?))
        })
        .register_fn("trace", |me: &mut Me, way: Vec2| -> Outcome<Dynamic> {
            let Vehicle { position, radius, .. } = me.0.vehicle;
            let hit = me.0.world.environment.solids.sweep_circle(position, finite(way)?, radius);
            Ok(hit.map_or(Dynamic::UNIT, |hit| {
                let point = position + way * hit.fraction - hit.normal * radius;
                record(
                    [("point", point), ("normal", hit.normal)],
                    [("distance", way.length() * hit.fraction)],
                )
                .into()
            }))
        });
}

fn register_world(engine: &mut Engine) {
    engine
        .register_type_with_name::<World>("world")
        .register_get("target", |world: &mut World| world.0.target.position)
        .register_get("target_velocity", |world: &mut World| world.0.target.velocity)
        .register_get("size", |world: &mut World| world.0.world.environment.bounds.size)
        .register_get("time", |world: &mut World| world.0.world.time)
        .register_get("dt", |world: &mut World| world.0.world.dt)
        .register_fn("flow_at", |world: &mut World, point: Vec2| world.0.flow_at(point, ""))
        .register_fn("flow_at", |world: &mut World, point: Vec2, name: &str| world.0.flow_at(point, name))
        .register_fn("path_near", |world: &mut World, point: Vec2| world.0.path_near(point, ""))
        .register_fn("path_near", |world: &mut World, point: Vec2, name: &str| world.0.path_near(point, name))
        .register_fn("solid_near", |world: &mut World, point: Vec2, range: Dynamic| -> Outcome<Dynamic> {
            let surface = world.0.world.environment.solids.nearest(finite(point)?, distance(&range)?);
            Ok(surface.map_or(Dynamic::UNIT, |it| {
                record([("point", it.point), ("normal", it.normal)], [("distance", it.distance)]).into()
            }))
        });
}

/// Each gives its value back, so that it can be wrapped round part of a formula.
fn register_notes(engine: &mut Engine) {
    let label = |text: &str| shorten(text).into();
    engine
        .register_fn("note", move |me: &mut Me, text: &str, value: Dynamic| -> Outcome<Dynamic> {
            let note = match value.clone().try_cast::<Vec2>() {
                Some(vector) => Note::Vector(label(text), vector),
                None => Note::Number(label(text), number(&value)?),
            };
            me.0.note(|| note);
            Ok(value)
        })
        .register_fn("point", move |me: &mut Me, text: &str, at: Vec2| {
            finite(at).inspect(|&at| me.0.note(|| Note::Point(label(text), at)))
        })
        .register_fn("line", |me: &mut Me, from: Vec2, to: Vec2| -> Outcome<()> {
            let line = Note::Line(finite(from)?, finite(to)?);
            me.0.note(|| line);
            Ok(())
        })
        .register_fn(
            "circle",
            move |me: &mut Me, text: &str, centre: Vec2, radius: Dynamic| -> Outcome<()> {
                let circle = Note::Zone(label(text), finite(centre)?, distance(&radius)?);
                me.0.note(|| circle);
                Ok(())
            },
        );
}
