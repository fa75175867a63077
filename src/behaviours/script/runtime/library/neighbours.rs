//! The other vehicles: one by one, the nearest few, or added up without a loop in the script.

use std::any::TypeId;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::bindings::{Me, read_only};
use super::lists::mean;
use crate::behaviours::script::runtime::budget;
use crate::behaviours::script::runtime::call::Call;
use crate::behaviours::script::runtime::values::{
    MAX_ITEMS, Outcome, distance, number, runtime_error, sort_of, whole_number,
};
use crate::behaviours::support::prelude::FULL_TURN;
use crate::explain::Note;
use crate::math::vector::unit;
use crate::model::neighbours::view::{FieldOfView, Member};
use crate::params::spelling;

/// As a group's name, unless a group is called that.
const EVERYONE: &str = "all";
const WHY_UNCHANGED: &str = "a script steers only its own vehicle";

#[derive(Clone)]
pub struct Neighbour {
    pub id: u32,
    offset: Vec2,
    position: Vec2,
    velocity: Vec2,
    heading: Vec2,
    radius: f32,
    group: usize,
    call: Arc<Call>,
}

#[derive(Clone, Copy)]
enum Property {
    Number(fn(&Neighbour) -> f32),
    Vector(fn(&Neighbour) -> Vec2),
}

/// Those that can be added up.
const PROPERTIES: [(&str, Property); 9] = [
    ("offset", Property::Vector(|other| other.offset)),
    ("distance", Property::Number(|other| other.offset.length())),
    ("direction", Property::Vector(|other| unit(other.offset))),
    ("away", Property::Vector(|other| -other.offset / other.offset.length_squared())),
    ("position", Property::Vector(|other| other.position)),
    ("velocity", Property::Vector(|other| other.velocity)),
    ("speed", Property::Number(|other| other.velocity.length())),
    ("heading", Property::Vector(|other| other.heading)),
    ("radius", Property::Number(|other| other.radius)),
];

type Method = fn(&Arc<Call>, &[&mut Dynamic]) -> Outcome<Dynamic>;

/// Each with the most arguments that it takes.
const METHODS: [(&str, Method, usize); 6] = [
    ("neighbours", neighbours, 3),
    ("neighbors", neighbours, 3),
    ("nearest", nearest, 3),
    ("count", count, 3),
    ("sum", |call, arguments| Ok(sum_seen(call, arguments)?.0), 4),
    ("mean", mean_seen, 4),
];

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Neighbour>("neighbour");
    for (name, property) in PROPERTIES {
        match property {
            Property::Number(read) => read_only(engine, name, WHY_UNCHANGED, read),
            Property::Vector(read) => read_only(engine, name, WHY_UNCHANGED, read),
        }
    }
    read_only(engine, "id", WHY_UNCHANGED, |other: &Neighbour| {
        i64::from(other.call.world.lasting_id(other.id))
    });
    read_only(engine, "group", WHY_UNCHANGED, |other: &Neighbour| {
        ImmutableString::from(&other.call.world.groups[other.group].name)
    });
    read_only(engine, "state", WHY_UNCHANGED, |other: &Neighbour| {
        let group = &other.call.world.groups[other.group];
        let member = group.index.at_place((other.id - group.first_id) as usize);
        ImmutableString::from(member.map_or("", |member| group.state_name_of(member)))
    });
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |other: &mut Neighbour| {
            format!("neighbour {}", other.call.world.lasting_id(other.id))
        });
    }

    for (name, method, most_arguments) in METHODS {
        for count in 0..=most_arguments {
            let types = [vec![TypeId::of::<Me>()], vec![TypeId::of::<Dynamic>(); count]].concat();
            engine.register_raw_fn(name, types, move |_, values| {
                method(&values[0].clone_cast::<Me>().call, &values[1..])
            });
        }
    }
    engine
        .register_fn("sum", |list: &mut Array, what: &str| sum_listed(list, what))
        .register_fn("mean", |list: &mut Array, what: &str| mean(sum_listed(list, what)?, list.len()));
}

/// The arguments before any last one that names a group, and the groups that are meant.
fn split_off_group<'a, 'b>(
    call: &Call,
    arguments: &'a [&'b mut Dynamic],
) -> Outcome<(&'a [&'b mut Dynamic], Range<usize>)> {
    let (name, rest) = match arguments {
        [rest @ .., last] if last.is_string() => (last.to_string(), rest),
        _ => (String::new(), arguments),
    };
    match call.group_called(&name) {
        Ok(group) => Ok((rest, group..group + 1)),
        Err(_) if name == EVERYONE => Ok((rest, 0..call.world.groups.len())),
        Err(error) => Err(error),
    }
}

fn describe(call: &Arc<Call>, group: usize, other: &Member, offset: Vec2) -> Neighbour {
    let id = other.id;
    call.note_neighbour(id, offset);
    Neighbour {
        id,
        offset,
        position: call.vehicle.position + offset,
        velocity: other.body.velocity,
        heading: other.body.heading,
        radius: call.world.groups[group].radius_of(other),
        group,
        call: Arc::clone(call),
    }
}

/// `arguments` are a radius, perhaps a view angle, and perhaps a group.
fn seen<'a>(
    call: &'a Arc<Call>,
    arguments: &[&mut Dynamic],
) -> Outcome<impl Iterator<Item = Neighbour> + use<'a>> {
    let (numbers, groups) = split_off_group(call, arguments)?;
    let view = match numbers {
        [radius] => FieldOfView::new(distance(radius)?, FULL_TURN),
        [radius, angle] if !radius.is_string() => FieldOfView::new(distance(radius)?, number(angle)?),
        _ => {
            return Err(runtime_error(
                "give a radius, then any view angle, then any group, as in `(50, \"food\")`",
            ));
        }
    };
    // One that takes in the whole world would only tint the stage.
    if view.radius < call.world.environment.bounds.size.length() {
        call.note(|| Note::View { radius: view.radius, angle: view.angle });
    }
    Ok(groups.flat_map(move |group| {
        let index = &call.world.groups[group].index;
        budget::look_through(index.search_cost(call.member.body.position, view.radius));
        let others = index.seen_by(&call.member, view);
        others.map(move |(other, relative)| describe(call, group, other, relative.offset.into()))
    }))
}

fn neighbours(call: &Arc<Call>, arguments: &[&mut Dynamic]) -> Outcome<Dynamic> {
    let list: Array = seen(call, arguments)?.take(MAX_ITEMS + 1).map(Dynamic::from).collect();
    if list.len() > MAX_ITEMS {
        return Err(runtime_error(format!(
            "over {MAX_ITEMS} neighbours make too large a list: use `me.nearest(k)`, `me.sum` or `me.mean`"
        )));
    }
    budget::spend(list.len() as u64);
    Ok(list.into())
}

fn count(call: &Arc<Call>, arguments: &[&mut Dynamic]) -> Outcome<Dynamic> {
    let count = seen(call, arguments)?.count();
    budget::handle(count as u64);
    Ok(Dynamic::from(count as i64))
}

fn nearest(call: &Arc<Call>, arguments: &[&mut Dynamic]) -> Outcome<Dynamic> {
    let (numbers, groups) = split_off_group(call, arguments)?;
    let wanted = numbers.first().map_or(Ok(1), |k| whole_number(k))?;
    let radius = numbers.get(1).map_or(Ok(f32::INFINITY), |radius| distance(radius))?;
    if !(0..=MAX_ITEMS as i64).contains(&wanted) || numbers.len() > 2 {
        return Err(runtime_error(format!(
            "write `me.nearest(k, radius, group)`, with k from 0 to {MAX_ITEMS}"
        )));
    }
    let mut found = Vec::new();
    for group in groups {
        let few = call.world.groups[group].index.nearest_few(
            &call.member,
            wanted as usize,
            FieldOfView::all_round(radius),
        );
        budget::handle(few.tried as u64);
        found.extend(
            few.found.into_iter().map(|(other, relative)| (group, other, Vec2::from(relative.offset))),
        );
    }
    // The sort is stable, so of two who are as near the lower id stays first.
    found.sort_by(|(_, _, a), (_, _, b)| a.length_squared().total_cmp(&b.length_squared()));
    found.truncate(wanted as usize);
    let mut list =
        found.into_iter().map(|(group, other, offset)| Dynamic::from(describe(call, group, other, offset)));
    Ok(if numbers.is_empty() { list.next().unwrap_or_default() } else { Dynamic::from_array(list.collect()) })
}

fn property_called(name: &str) -> Outcome<Property> {
    let index =
        spelling::choose("property", name, &PROPERTIES.map(|(known, _)| known)).map_err(runtime_error)?;
    Ok(PROPERTIES[index].1)
}

/// The sum, and how many it is over.
fn add_up(others: impl Iterator<Item = Neighbour>, property: Property) -> (Dynamic, usize) {
    let mut sum = Vec2::ZERO;
    let mut count = 0;
    for other in others {
        sum += match property {
            Property::Number(read) => Vec2::splat(read(&other)),
            Property::Vector(read) => read(&other),
        };
        count += 1;
    }
    budget::handle(count as u64);
    match property {
        Property::Number(_) => (Dynamic::from(sum.x), count),
        Property::Vector(_) => (Dynamic::from(sum), count),
    }
}

fn sum_seen(call: &Arc<Call>, arguments: &[&mut Dynamic]) -> Outcome<(Dynamic, usize)> {
    match arguments {
        [what, view @ ..] if what.is_string() => {
            Ok(add_up(seen(call, view)?, property_called(&what.to_string())?))
        }
        _ => Err(runtime_error("first say what to add up, as in `me.mean(\"velocity\", 50)`")),
    }
}

fn mean_seen(call: &Arc<Call>, arguments: &[&mut Dynamic]) -> Outcome<Dynamic> {
    match sum_seen(call, arguments)? {
        // The corner of the world would be a strange middle for a flock of one.
        (_, 0) if spelling::fold(&arguments[0].to_string()) == "position" => {
            Ok(Dynamic::from(call.vehicle.position))
        }
        (zero, 0) => Ok(zero),
        (sum, count) => mean(sum, count),
    }
}

fn sum_listed(list: &[Dynamic], what: &str) -> Outcome<Dynamic> {
    if let Some(stranger) = list.iter().find(|item| !item.is::<Neighbour>()) {
        return Err(runtime_error(format!("the list holds {}, and not only neighbours", sort_of(stranger))));
    }
    let (sum, _) = add_up(list.iter().map(Dynamic::clone_cast), property_called(what)?);
    Ok(sum)
}
