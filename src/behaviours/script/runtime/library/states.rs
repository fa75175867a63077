//! A vehicle's state, and the zones.

use rhai::{Engine, ImmutableString};

use super::bindings::{Me, World, read_only};
use crate::behaviours::script::runtime::call::Call;
use crate::behaviours::script::runtime::values::{Outcome, runtime_error};
use crate::behaviours::support::perception::SensedZone;
use crate::params::spelling;

pub fn register(engine: &mut Engine) {
    read_only(engine, "state_time", "it counts by itself", seconds_in_state);
    engine
        .register_get("state", |me: &mut Me| name_of_state(&me.call))
        .register_set("state", |me: &mut Me, name: ImmutableString| {
            // Rhai writes a value back after any method that might have changed it.
            if name == name_of_state(&me.call) { Ok(()) } else { set_state(me, &name) }
        })
        .register_fn("set_state", set_state)
        .register_fn("is_in", |me: &mut Me, zone: &str| -> Outcome<bool> {
            Ok(zone_called(&me.call, zone)?.area.contains(me.call.vehicle.position))
        })
        .register_fn("count_in", |world: &mut World, zone: &str| -> Outcome<i64> {
            Ok(zone_called(&world.call, zone)?.count as i64)
        });
}

fn name_of_state(call: &Call) -> ImmutableString {
    call.own_group().state_name_of(&call.member).into()
}

fn seconds_in_state(me: &Me) -> f32 {
    let since = me.call.own_group().mind_of(&me.call.member).map_or(0.0, |mind| mind.since);
    (me.call.world.age - since).max(0.0) as f32
}

fn set_state(me: &mut Me, name: &str) -> Outcome<()> {
    let group = me.call.own_group();
    if group.minds.is_empty() {
        return Err(runtime_error("its group has no states: add a [[group.state]] to the scene for each"));
    }
    let names: Vec<&str> = group.states.iter().map(|state| state.name.as_str()).collect();
    let state = spelling::choose("state", name, &names).map_err(runtime_error)?;
    me.call.effects().output.new_states = vec![(me.call.vehicle.id, state)];
    Ok(())
}

fn zone_called<'a>(call: &'a Call, name: &str) -> Outcome<&'a SensedZone> {
    let zones = &call.world.zones;
    if zones.is_empty() {
        return Err(runtime_error("the scene has no zones: add a [[zone]] to it"));
    }
    let names: Vec<&str> = zones.iter().map(|zone| zone.name.as_str()).collect();
    Ok(&zones[spelling::choose("zone", name, &names).map_err(runtime_error)?])
}
