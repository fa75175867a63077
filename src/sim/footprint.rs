//! How much memory a world holds, so that history can keep to a budget. Every estimate errs high.

use std::sync::Arc;

use glam::Vec2;

use super::group_state::GroupState;
use super::link_memory::LinkMemory;
use super::world::World;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::custom::CustomState;
use crate::behaviours::navigate::NavigateState;
use crate::behaviours::script::Script;
use crate::behaviours::script::memory::ScriptState;
use crate::model::environment::field::Pattern;
use crate::model::environment::flow::{Arrows, Flow};
use crate::model::environment::path::Spine;
use crate::params::{Params, Value};
use crate::scene::data::Scene;
use crate::scene::link::Link;

/// What one allocation costs beyond its contents: the allocator's header, and an `Arc`'s counts and `Vec`.
const ALLOCATION: usize = 64;
/// One shape in the tree of solids, with its share of the branches and of their spare room.
const TREE_ITEM: usize = 192;
/// In a world that wraps, a solid may be felt across each edge and each corner too.
const COPIES_IF_WRAPPING: usize = 9;
/// One item of a `BTreeSet<usize>`, whose nodes may be half empty.
const SET_ITEM: usize = 32;
/// The words for a change of state. Those who change in one step share them.
const REASON: usize = 96;
/// A compiled script for each byte of its text. The densest, such as `!!!a`, has a call in every one,
/// and it is compiled twice.
const PROGRAM_PER_BYTE: usize = 2 * 160;

impl World {
    /// At least the memory that this world holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        // Vehicles change at every step, so two keyframes never share them.
        let mut bytes = size_of::<Self>() + list_bytes(&self.groups) + list_bytes(&self.environment.flows);
        bytes += self.groups.iter().map(group_state_bytes).sum::<usize>();

        bytes += list_bytes(&self.field_scripts) + list_bytes(&self.dues);
        bytes += ALLOCATION + list_bytes(&self.collisions.ongoing);

        let environment = &self.environment;
        if !other.is_some_and(|other| Arc::ptr_eq(&other.scene, &self.scene)) {
            bytes += scene_bytes(&self.scene, other.map(|other| &*other.scene));
        }
        if !other.is_some_and(|other| Arc::ptr_eq(&other.environment.solids, &environment.solids)) {
            bytes += solid_bytes(&self.scene);
        }
        if !other.is_some_and(|other| Arc::ptr_eq(&other.environment.paths, &environment.paths)) {
            bytes += ALLOCATION
                + list_bytes(&environment.paths)
                + environment.paths.iter().map(spine_bytes).sum::<usize>();
        }
        let other_flows = other.map_or(&[][..], |other| &other.environment.flows);
        for flow in &environment.flows {
            if !other_flows.iter().any(|other| Arc::ptr_eq(flow, other)) {
                bytes += flow_bytes(flow);
            }
        }
        bytes
    }
}

/// A vector's own allocation, without whatever its items point to.
fn list_bytes<T>(items: &Vec<T>) -> usize {
    if items.capacity() == 0 { 0 } else { ALLOCATION + items.capacity() * size_of::<T>() }
}

fn text_bytes(text: &str) -> usize {
    // A string that has been appended to may be half empty.
    if text.is_empty() { 0 } else { ALLOCATION + 2 * text.len() }
}

fn group_state_bytes(group: &GroupState) -> usize {
    let bodies = ALLOCATION + list_bytes(&group.bodies);
    let lists = group.link_memories.iter().flat_map(LinkMemory::lists);
    let states: usize = lists.map(|states| 2 * ALLOCATION + states.bytes()).sum();
    let builds = 3 * ALLOCATION + group.builds.bytes() + list_bytes(&group.controls);
    let held_by_states: usize = group.link_memories.iter().map(heap_bytes).sum();
    let minds = ALLOCATION + list_bytes(&group.minds) + group.minds.len() * REASON;
    bodies
        + builds
        + minds
        + 2 * ALLOCATION
        + group.roll.bytes()
        + list_bytes(&group.link_memories)
        + states
        + held_by_states
        + (4 + 2 * group.stats.by_zone.len()) * ALLOCATION
        + group.stats.bytes()
}

/// No other built-in behaviour's state holds anything outside itself.
fn heap_bytes(memory: &LinkMemory) -> usize {
    let scripts = memory.states.of_type::<ScriptState>().iter().map(ScriptState::heap_bytes);
    let customs = memory.states.of_type::<CustomState>().iter().map(CustomState::heap_bytes);
    let searches = memory.states.of_type::<NavigateState>().iter().map(NavigateState::heap_bytes);
    scripts.chain(customs).chain(searches).sum()
}

fn spine_bytes(spine: &Spine) -> usize {
    // Neither its list of distances, even half empty, nor its tree is larger than its list of points.
    text_bytes(&spine.name) + ALLOCATION + 3 * list_bytes(&spine.points)
}

fn flow_bytes(flow: &Flow) -> usize {
    let painted = 2 * ALLOCATION + flow.painted.len() * SET_ITEM;
    ALLOCATION
        + size_of::<Flow>()
        + text_bytes(&flow.name)
        + list_bytes(&flow.hills)
        + arrow_bytes(flow.arrows())
        + painted
}

fn arrow_bytes(arrows: &Arrows) -> usize {
    match arrows {
        Arrows::ByCell(directions) => list_bytes(directions),
        Arrows::BySize(sizes) => {
            let mut bytes = list_bytes(sizes);
            for routes in sizes {
                bytes += list_bytes(&routes.directions) + list_bytes(&routes.cramped);
                bytes += 2 * ALLOCATION + routes.grid.bytes();
            }
            bytes
        }
    }
}

fn solid_bytes(scene: &Scene) -> usize {
    let mut one_copy = 0;
    for obstacle in &scene.obstacles {
        // The obstacle itself, and its edges; a round one has one.
        let items = 1 + obstacle.points.len().max(1);
        one_copy += items * TREE_ITEM + obstacle.points.len() * size_of::<Vec2>();
    }
    for wall in &scene.walls {
        let cut_by_door = if wall.door > 0.0 { 3 } else { 0 };
        let items = 1 + wall.points.len() + cut_by_door;
        one_copy += items * TREE_ITEM + wall.points.len() * size_of::<Vec2>();
    }
    let copies = if scene.bounds().period().is_some() { COPIES_IF_WRAPPING } else { 1 };
    // Even three empty trees have their roots.
    12 * TREE_ITEM + copies * one_copy
}

/// A changed scene is a whole new copy, but for its listed vehicles and compiled scripts.
fn scene_bytes(scene: &Scene, other: Option<&Scene>) -> usize {
    let mut bytes = ALLOCATION + size_of::<Scene>() + parameter_bytes(scene) + parameter_bytes(&scene.view);
    bytes += list_bytes(&scene.obstacles)
        + list_bytes(&scene.walls)
        + list_bytes(&scene.paths)
        + list_bytes(&scene.fields);
    bytes += list_bytes(&scene.groups) + list_bytes(&scene.claims);
    if !other.is_some_and(|other| other.map.tiles.is_shared_with(&scene.map.tiles)) {
        // The list may be half empty.
        bytes += ALLOCATION + 2 * scene.map.tiles.solid_cells().len();
    }
    for obstacle in &scene.obstacles {
        bytes += list_bytes(&obstacle.points);
    }
    for wall in &scene.walls {
        bytes += list_bytes(&wall.points);
    }
    for path in &scene.paths {
        bytes += text_bytes(&path.name) + list_bytes(&path.points);
    }
    for field in &scene.fields {
        if field.kind == Pattern::Script {
            bytes += field.source.len() * PROGRAM_PER_BYTE;
        }
        bytes += text_bytes(&field.source)
            + text_bytes(&field.name)
            + list_bytes(&field.hills)
            + list_bytes(&field.painted);
    }
    bytes += list_bytes(&scene.zones) + scene.zones.iter().map(parameter_bytes).sum::<usize>();
    bytes += list_bytes(&scene.sources) + scene.sources.iter().map(parameter_bytes).sum::<usize>();
    bytes += list_bytes(&scene.experiments) + scene.experiments.iter().map(parameter_bytes).sum::<usize>();
    for claim in &scene.claims {
        bytes += parameter_bytes(claim) + setting_bytes(&claim.set) + setting_bytes(&claim.control);
    }
    let other_groups = other.map_or(&[][..], |other| &other.groups);
    for group in &scene.groups {
        bytes += text_bytes(&group.name) + text_bytes(&group.catches.0) + list_bytes(&group.chain);
        bytes += list_bytes(&group.states) + group.states.iter().map(parameter_bytes).sum::<usize>();
        bytes +=
            list_bytes(&group.transitions) + group.transitions.iter().map(parameter_bytes).sum::<usize>();
        if !other_groups.iter().any(|other| Arc::ptr_eq(&other.vehicles, &group.vehicles)) {
            bytes += ALLOCATION + list_bytes(&group.vehicles);
        }
    }
    bytes + scene.links().map(|link| link_bytes(link, other)).sum::<usize>()
}

fn link_bytes(link: &Link, other: Option<&Scene>) -> usize {
    let mut bytes = parameter_bytes(link);
    if let Behaviour::Script(script) = &link.behaviour {
        bytes += ALLOCATION + link.specs().len() * size_of::<f32>();
        if !other.is_some_and(|other| holds_program_of(other, script)) {
            bytes += script.settings.source.len() * PROGRAM_PER_BYTE;
        }
    }
    bytes
}

fn holds_program_of(scene: &Scene, script: &Script) -> bool {
    scene
        .links()
        .any(|link| matches!(&link.behaviour, Behaviour::Script(own) if own.shares_program_with(script)))
}

/// The texts and lists among a part's parameters. A value is never smaller than what it was read from.
fn parameter_bytes(part: &impl Params) -> usize {
    part.specs().iter().filter_map(|spec| part.get(&spec.key)).map(|value| value_bytes(&value)).sum()
}

fn setting_bytes(settings: &Vec<(String, Value)>) -> usize {
    list_bytes(settings)
        + settings.iter().map(|(address, value)| text_bytes(address) + value_bytes(value)).sum::<usize>()
}

fn value_bytes(value: &Value) -> usize {
    match value {
        Value::Switch(_) | Value::Number(_) => 0,
        Value::Text(text) => text_bytes(text),
        Value::List(items) => list_bytes(items) + items.iter().map(value_bytes).sum::<usize>(),
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::params::ParamType;
    use crate::scene::address::Part;
    use crate::scene::change::Change;
    use crate::sim::edit::Edit;

    fn text(text: &str) -> Value {
        Value::Text(text.into())
    }

    fn zigzag(count: usize) -> Value {
        let points: Vec<Vec2> = (0..count).map(|i| vec2(i as f32 / 10.0, 20.0 * (i % 2) as f32)).collect();
        points.to_value()
    }

    fn group_of(count: usize, kind: &str) -> Vec<Change> {
        vec![
            Change::add(Part::Group(0), [("count", count.to_value())]),
            Change::add(Part::Link(0, 0), [("kind", text(kind))]),
        ]
    }

    fn scripted_group(count: usize, source: &str) -> Vec<Change> {
        let mut changes = group_of(count, "script");
        changes.push(Change::set(Part::Link(0, 0), "source", &source.to_owned()));
        changes
    }

    /// Scenes that each have a great deal of one thing.
    fn lopsided_scenes() -> Vec<(&'static str, Vec<Change>)> {
        let small_world = Change::set(Part::World, "size", &vec2(200.0, 200.0));
        let wall = Change::add(Part::Wall(0), [("points", zigzag(2000))]);
        let path = Change::add(Part::Path(0), [("points", zigzag(2000)), ("smooth", Value::Switch(true))]);
        let field = Change::add(Part::Field(0), [("cell", Value::Number(4.0))]);
        let rock = Change::add(Part::Obstacle(0), [("position", vec2(90.0, 90.0).to_value())]);
        let mut rocks = vec![rock; 300];
        rocks.push(small_world.clone());
        let mut scenes = vec![
            ("nothing", vec![]),
            ("wanderers", group_of(1000, "wander")),
            ("a wall that is felt across every edge", vec![small_world, wall]),
            ("rocks that are felt across every edge", rocks),
            ("a smooth path", vec![path]),
            ("a fine field", vec![field]),
        ];
        if cfg!(feature = "script") {
            scenes.push(("scripted vehicles", scripted_group(1000, Script::TEMPLATE)));
            for (name, statement) in
                [("sums", "a=a+a+a+a+a;"), ("negations", "a=-a;"), ("nots", "!!!!!!!!!!!!!!!a;")]
            {
                let source = format!("fn steer(a, world) {{{}}}", statement.repeat(500));
                scenes.push((name, scripted_group(1, &source)));
            }
        }
        scenes
    }

    fn world_with(changes: &[Change]) -> World {
        let mut scene = Scene::default();
        scene.apply(&Change::add(Part::Group(0), [("name", text("one"))])).unwrap();
        for change in changes {
            scene.apply(change).unwrap();
        }
        World::new(Arc::new(scene))
    }

    /// The world that `make` gives, and the bytes that the allocator has given out for it.
    fn measured(make: impl FnOnce() -> World) -> (World, usize) {
        let mut world = None;
        let counts = allocation_counter::measure(|| world = Some(make()));
        (world.unwrap(), counts.bytes_current as usize)
    }

    #[test]
    fn the_estimate_is_above_what_the_allocator_gave_out_and_not_far_above() {
        for (name, changes) in lopsided_scenes() {
            // The first script also sets up the engine, which belongs to no world.
            world_with(&changes);
            let (world, allocated) = measured(|| world_with(&changes));
            let estimate = world.bytes_beyond(None);
            assert!(allocated <= estimate, "{name}: {estimate} is less than {allocated}");
            assert!(estimate <= 4 * allocated + 8192, "{name}: {estimate} is far above {allocated}");
        }
    }

    #[test]
    fn an_edited_copy_is_charged_for_all_that_it_does_not_share() {
        let edit = Edit::Change(Box::new(Change::set(Part::Target, "speed", &50.0_f32)));
        for (name, changes) in lopsided_scenes() {
            let original = world_with(&changes);
            let (copy, allocated) = measured(|| {
                let mut copy = original.clone();
                copy.apply(&edit).unwrap();
                copy
            });
            let estimate = copy.bytes_beyond(Some(&original));
            assert!(allocated <= estimate, "{name}: {estimate} is less than {allocated}");
        }
    }
}
