//! The `me` and `world` that a script is handed: each name that it can use, and what that does.

use std::sync::Arc;

use glam::Vec2;
use rhai::{Dynamic, Engine, Map};

use super::call::Call;
use super::values::{Outcome, as_vector, distance, finite, number};
use crate::behaviours::arrive::settle;
use crate::behaviours::flee::flee;
use crate::behaviours::seek::seek;
use crate::behaviours::support::prelude::FULL_TURN;
use crate::behaviours::support::senses::Seen;
use crate::explain::{Label, Note};
use crate::text::shorten;

/// Both are the same call. They are two types so that each has its own names.
#[derive(Clone)]
pub struct Me {
    pub call: Arc<Call>,
}

#[derive(Clone)]
pub struct World {
    pub call: Arc<Call>,
}

/// As a name: the vehicle's own group, or the scene's first path or field.
const UNNAMED: &str = "";

pub fn register(engine: &mut Engine) {
    register_vehicle(engine);
    register_building_blocks(engine);
    register_senses(engine);
    register_memory_and_chance(engine);
    register_world(engine);
    register_notes(engine);
}

fn register_vehicle(engine: &mut Engine) {
    engine
        .register_type_with_name::<Me>("me")
        .register_get("id", |me: &mut Me| i64::from(me.call.vehicle.id))
        .register_get("position", |me: &mut Me| me.call.vehicle.position)
        .register_get("velocity", |me: &mut Me| me.call.vehicle.velocity)
        .register_get("heading", |me: &mut Me| me.call.vehicle.heading)
        .register_get("speed", |me: &mut Me| me.call.vehicle.speed())
        .register_get("mass", |me: &mut Me| me.call.vehicle.mass)
        .register_get("max_speed", |me: &mut Me| me.call.vehicle.max_speed)
        .register_get("max_force", |me: &mut Me| me.call.vehicle.max_force)
        .register_get("radius", |me: &mut Me| me.call.vehicle.radius)
        .register_get("response_time", |me: &mut Me| me.call.vehicle.response_time);
}

fn register_building_blocks(engine: &mut Engine) {
    engine
        .register_fn("steer_to", |me: &mut Me, desired: Vec2| {
            me.call.vehicle.steer_to(desired, &mut me.call.effects().listener)
        })
        .register_fn("seek", |me: &mut Me, point: Vec2| {
            seek(&me.call.vehicle, point, &mut me.call.effects().listener)
        })
        .register_fn("flee", |me: &mut Me, point: Vec2| {
            flee(&me.call.vehicle, point, &mut me.call.effects().listener)
        })
        .register_fn("arrive", |me: &mut Me, point: Vec2| {
            settle(&me.call.vehicle, point, Vec2::ZERO, &mut me.call.effects().listener)
        })
        .register_fn("ask", |me: &mut Me, kind: &str| me.call.run_built_in(kind, Map::new()))
        .register_fn("ask", |me: &mut Me, kind: &str, settings: Map| me.call.run_built_in(kind, settings));
}

fn register_senses(engine: &mut Engine) {
    engine
        .register_fn("trace", |me: &mut Me, offset: Vec2| me.call.trace(offset))
        .register_fn("neighbours", |me: &mut Me, radius: Dynamic| {
            me.call.neighbours(&radius, &Dynamic::from(FULL_TURN), UNNAMED)
        })
        .register_fn("neighbours", |me: &mut Me, radius: Dynamic, angle: Dynamic| {
            me.call.neighbours(&radius, &angle, UNNAMED)
        })
        .register_fn("neighbours", |me: &mut Me, radius: Dynamic, angle: Dynamic, group: &str| {
            me.call.neighbours(&radius, &angle, group)
        });
    engine
        .register_type_with_name::<Seen>("neighbour")
        .register_get("id", |seen: &mut Seen| i64::from(seen.id))
        .register_get("offset", |seen: &mut Seen| seen.offset)
        .register_get("distance", |seen: &mut Seen| seen.offset.length())
        .register_get("velocity", |seen: &mut Seen| seen.velocity);
}

fn register_memory_and_chance(engine: &mut Engine) {
    engine
        .register_fn("remember", |me: &mut Me, name: &str, value: Dynamic| me.call.remember(name, &value))
        .register_fn("recall", |me: &mut Me, name: &str, otherwise: Dynamic| me.call.recall(name, otherwise))
        .register_fn("random", |me: &mut Me, low: Dynamic, high: Dynamic| -> Outcome<f32> {
            Ok(me.call.effects().rng.between(number(&low)?, number(&high)?))
        });
}

fn register_world(engine: &mut Engine) {
    engine
        .register_type_with_name::<World>("world")
        .register_get("target", |world: &mut World| world.call.target.position)
        .register_get("target_velocity", |world: &mut World| world.call.target.velocity)
        .register_get("size", |world: &mut World| world.call.world.environment.bounds.size)
        .register_get("time", |world: &mut World| world.call.world.time)
        .register_get("dt", |world: &mut World| world.call.world.dt)
        .register_fn("flow_at", |world: &mut World, point: Vec2| world.call.flow_at(point, UNNAMED))
        .register_fn("flow_at", |world: &mut World, point: Vec2, name: &str| world.call.flow_at(point, name))
        .register_fn("path_near", |world: &mut World, point: Vec2| world.call.path_near(point, UNNAMED))
        .register_fn("path_near", |world: &mut World, point: Vec2, name: &str| {
            world.call.path_near(point, name)
        })
        .register_fn("solid_near", |world: &mut World, point: Vec2, range: Dynamic| {
            world.call.solid_near(point, &range)
        });
}

fn register_notes(engine: &mut Engine) {
    engine
        .register_fn("note", note_value)
        .register_fn("point", note_point)
        .register_fn("line", note_line)
        .register_fn("circle", note_circle);
}

/// Gives the value back, so that it can be wrapped round part of a formula.
fn note_value(me: &mut Me, text: &str, value: Dynamic) -> Outcome<Dynamic> {
    if let Some(vector) = as_vector(&value) {
        me.call.note(|| Note::Vector(label(text), vector));
    } else {
        let number = number(&value)?;
        me.call.note(|| Note::Number(label(text), number));
    }
    Ok(value)
}

fn note_point(me: &mut Me, text: &str, point: Vec2) -> Outcome<Vec2> {
    let point = finite(point)?;
    me.call.note(|| Note::Point(label(text), point));
    Ok(point)
}

fn note_line(me: &mut Me, from: Vec2, to: Vec2) -> Outcome<()> {
    let from = finite(from)?;
    let to = finite(to)?;
    me.call.note(|| Note::Line(from, to));
    Ok(())
}

fn note_circle(me: &mut Me, text: &str, centre: Vec2, radius: Dynamic) -> Outcome<()> {
    let centre = finite(centre)?;
    let radius = distance(&radius)?;
    me.call.note(|| Note::Zone(label(text), centre, radius));
    Ok(())
}

fn label(text: &str) -> Label {
    shorten(text).into()
}
