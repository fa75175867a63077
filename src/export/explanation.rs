//! One vehicle's worked arithmetic as text, which is what the inspector shows, or as JSON.

use glam::Vec2;
use serde_json::{Value as Json, json};

use crate::analysis::breakdown::{Figure, ForceBreakdown, Line};
use crate::params::{Choice, ParamType};
use crate::sim::world::World;
use crate::text::printable;

/// Labels are padded to this many letters, so that the figures line up.
const LABEL_WIDTH: usize = 52;

pub fn as_text(breakdown: &ForceBreakdown, world: &World) -> String {
    let group = &world.scene.groups[breakdown.group];
    let name = printable(&group.name);
    let position = Figure::Vector(breakdown.body.position);
    let mut text =
        format!("Vehicle {} of {name} at step {}, at {position}\n", breakdown.lasting_id, world.step);
    if let Some(mind) = world.groups[breakdown.group].minds.get(breakdown.place) {
        let because = mind.reason.as_ref().map_or(String::new(), |reason| format!(", because {reason}"));
        text += &printable(&format!("In the state {}{because}", group.states[mind.state].name));
        text.push('\n');
    }
    for (index, (contribution, _)) in breakdown.links.iter().enumerate() {
        text += &section(group.chain[contribution.link].name(), &breakdown.lines_of(index, world));
    }
    text += &section(&format!("result, by {}", group.combine.word()), &breakdown.closing_lines(world));
    text
}

fn section(title: &str, lines: &[Line]) -> String {
    let mut text = format!("\n{}\n", printable(title));
    for line in lines {
        let row = format!("  {:<LABEL_WIDTH$} {}", printable(&line.label), line.figure);
        text += row.trim_end();
        text.push('\n');
    }
    text
}

pub fn as_json(breakdown: &ForceBreakdown, world: &World) -> String {
    let group = &world.scene.groups[breakdown.group];
    let behaviours: Json =
        (0..breakdown.links.len()).map(|index| link_json(breakdown, index, world)).collect();
    let mut whole = json!({
        "step": world.step,
        "vehicle": breakdown.lasting_id,
        "group": group.name,
        "position": vector_json(breakdown.body.position),
        "velocity": vector_json(breakdown.body.velocity),
        "combine": group.combine.word(),
        "behaviours": behaviours,
        "force": vector_json(breakdown.force),
        "acceleration": vector_json(breakdown.acceleration),
        "new_velocity": vector_json(breakdown.new_velocity),
    });
    if let Some(mind) = world.groups[breakdown.group].minds.get(breakdown.place) {
        whole["state"] = json!(group.states[mind.state].name);
    }
    if let Some(direction) = breakdown.direction {
        whole["direction"] = vector_json(direction);
    }
    escape_control_codes(&whole.to_string()) + "\n"
}

fn link_json(breakdown: &ForceBreakdown, index: usize, world: &World) -> Json {
    let (contribution, _) = breakdown.links[index];
    let link = &world.scene.groups[breakdown.group].chain[contribution.link];
    let weight = contribution.weight.to_value();
    // Programs read this, so the keys keep their names, and the working always ends on the same five lines.
    let mut working = breakdown.behaviour_lines(index);
    working.extend([
        Line::vector("asked for", contribution.force),
        Line::vector(&format!("share = {weight} × limit(ask, max force)"), contribution.weighted),
        Line::vector("granted", contribution.applied),
        Line::vector("cut off = share − granted", contribution.weighted - contribution.applied),
        Line::vector("running total", contribution.total),
    ]);
    json!({
        "name": link.name(),
        "kind": link.behaviour.kind(),
        "weight": weight,
        "ask": vector_json(contribution.force),
        "share": vector_json(contribution.weighted),
        "granted": vector_json(contribution.applied),
        "total": vector_json(contribution.total),
        "working": working.iter().map(line_json).collect::<Json>(),
    })
}

fn line_json(line: &Line) -> Json {
    match line.figure {
        Figure::None => json!({ "label": line.label }),
        Figure::Number(number) => json!({ "label": line.label, "value": number.to_value() }),
        Figure::Vector(vector) => json!({ "label": line.label, "value": vector_json(vector) }),
    }
}

fn vector_json(vector: Vec2) -> Json {
    json!(vector.to_value())
}

/// JSON escapes only the first 32 control codes, and a terminal obeys some others.
fn escape_control_codes(json: &str) -> String {
    let mut escaped = String::new();
    for letter in json.chars() {
        if letter.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}
