//! The `me` and `world` that a script is handed: their properties, forces, memory and senses.

use std::sync::Arc;

use glam::Vec2;
use rhai::{Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use crate::behaviours::arrive::settle;
use crate::behaviours::flee::flee;
use crate::behaviours::script::runtime::call::Call;
use crate::behaviours::script::runtime::values::{Outcome, number, runtime_error};
use crate::behaviours::script::vocabulary::BY_FORCE;
use crate::behaviours::seek::seek;
use crate::model::vehicle::Vehicle;

/// Both are the same call. They are two types so that each has its own names.
#[derive(Clone)]
pub struct Me {
    pub call: Arc<Call>,
}

#[derive(Clone)]
pub struct World {
    pub call: Arc<Call>,
}

/// As a name: the scene's first path or field.
const UNNAMED: &str = "";
const BY_SCENE: &str = "the scene sets it. To try another value, copy it first with `let`";

pub fn register(engine: &mut Engine) {
    register_vehicle(engine);
    register_forces(engine);
    register_world(engine);
    engine
        .register_fn("trace", |me: &mut Me, offset: Vec2| me.call.trace(offset))
        .register_fn("remember", |me: &mut Me, name: &str, value: Dynamic| me.call.remember(name, &value))
        .register_fn("recall", |me: &mut Me, name: &str, otherwise: Dynamic| me.call.recall(name, otherwise))
        .register_fn("recall", |me: &mut Me, name: &str| me.call.recall(name, Dynamic::UNIT));
}

/// A property that says why it cannot be changed. With no setter at all, Rhai would let
/// `me.velocity.x = 3` pass, and do nothing.
pub fn read_only<Owner, Value>(
    engine: &mut Engine,
    name: &'static str,
    why: &'static str,
    read: fn(&Owner) -> Value,
) where
    Owner: Clone + Send + Sync + 'static,
    Value: Clone + PartialEq + Send + Sync + 'static,
{
    engine.register_get(name, move |owner: &mut Owner| read(owner));
    engine.register_set(name, move |owner: &mut Owner, new: Dynamic| -> Outcome<()> {
        // Rhai writes a value back after any method that might have changed it.
        let is_unchanged = new.try_cast::<Value>() == Some(read(owner));
        if is_unchanged { Ok(()) } else { Err(runtime_error(format!("`{name}` cannot be changed: {why}"))) }
    });
}

fn vehicle(me: &Me) -> &Vehicle {
    &me.call.vehicle
}

fn register_vehicle(engine: &mut Engine) {
    engine.register_type_with_name::<Me>("me");
    read_only(engine, "position", BY_FORCE, |me| vehicle(me).position);
    read_only(engine, "velocity", BY_FORCE, |me| vehicle(me).velocity);
    read_only(engine, "heading", BY_FORCE, |me| vehicle(me).heading);
    read_only(engine, "speed", BY_FORCE, |me| vehicle(me).speed());
    read_only(engine, "id", BY_SCENE, |me: &Me| i64::from(me.call.world.lasting_id(vehicle(me).id)));
    read_only(engine, "mass", BY_SCENE, |me| vehicle(me).mass);
    read_only(engine, "max_speed", BY_SCENE, |me| vehicle(me).max_speed);
    read_only(engine, "max_force", BY_SCENE, |me| vehicle(me).max_force);
    read_only(engine, "radius", BY_SCENE, |me| vehicle(me).radius);
    read_only(engine, "response_time", BY_SCENE, |me| vehicle(me).response_time);
    read_only(engine, "group", BY_SCENE, |me: &Me| ImmutableString::from(&me.call.own_group().name));
    engine.register_get("goal", |me: &mut Me| me.call.goal().map_or(Dynamic::UNIT, Dynamic::from));
    engine.register_set("goal", |me: &mut Me, new: Vec2| -> Outcome<()> {
        let advice = "`goal` cannot be changed: keep a goal of your own with `me.remember(\"goal\", point)`";
        if me.call.goal() == Some(new) { Ok(()) } else { Err(runtime_error(advice)) }
    });
}

fn register_forces(engine: &mut Engine) {
    engine
        .register_fn("steer_to", |me: &mut Me, desired: Vec2| {
            me.call.vehicle.steer_to(desired, &mut me.call.effects().listener)
        })
        .register_fn("seek", |context: NativeCallContext, me: &mut Me, point: Vec2| {
            me.call.warn_if_lost(point, context.call_position().line());
            seek(&me.call.vehicle, point, &mut me.call.effects().listener)
        })
        .register_fn("flee", |context: NativeCallContext, me: &mut Me, point: Vec2| {
            me.call.warn_if_lost(point, context.call_position().line());
            flee(&me.call.vehicle, point, &mut me.call.effects().listener)
        })
        .register_fn("arrive", |context: NativeCallContext, me: &mut Me, point: Vec2| {
            me.call.warn_if_lost(point, context.call_position().line());
            settle(&me.call.vehicle, point, Vec2::ZERO, &mut me.call.effects().listener)
        })
        .register_fn("ask", |me: &mut Me, kind: &str| me.call.run_built_in(kind, Map::new()))
        .register_fn("ask", |me: &mut Me, kind: &str, settings: Map| me.call.run_built_in(kind, settings))
        .register_fn("weight", |me: &mut Me, link: &str| me.call.weight(link))
        .register_fn("set_weight", |me: &mut Me, link: &str, weight: Dynamic| {
            me.call.set_weight(link, number(&weight)?)
        });
}

fn register_world(engine: &mut Engine) {
    engine.register_type_with_name::<World>("world");
    read_only(engine, "target", BY_SCENE, |world: &World| world.call.target.position);
    read_only(engine, "target_velocity", BY_SCENE, |world: &World| world.call.target.velocity);
    read_only(engine, "size", BY_SCENE, |world: &World| world.call.world.environment.bounds.size);
    read_only(engine, "time", BY_SCENE, |world: &World| world.call.world.time);
    read_only(engine, "dt", BY_SCENE, |world: &World| world.call.world.dt);
    read_only(engine, "step", BY_SCENE, |world: &World| world.call.world.step as i64);
    engine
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
