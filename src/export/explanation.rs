//! One vehicle's worked arithmetic as text or JSON: the lines that the inspector shows.

use glam::Vec2;
use serde_json::{Value as Json, json};

use crate::analysis::breakdown::{Figure, ForceBreakdown, Line};
use crate::params::{Choice, ParamType};
use crate::sim::world::World;
use crate::text::printable;

pub fn as_text(breakdown: &ForceBreakdown, world: &World) -> String {
    let group = &world.scene.groups[breakdown.group];
    let position = Figure::Vector(breakdown.body.position);
    let mut text = format!(
        "Vehicle {} of {} at step {}, at {position}\n",
        breakdown.id,
        printable(&group.name),
        world.step
    );
    let mut section = |title: &str, lines: Vec<Line>| {
        text += &format!("\n{}\n", printable(title));
        for Line { label, figure } in lines {
            text += format!("  {:<52} {figure}", printable(&label)).trim_end();
            text.push('\n');
        }
    };
    for (index, (contribution, _)) in breakdown.links.iter().enumerate() {
        section(group.chain[contribution.link].name(), breakdown.lines_of(index, world));
    }
    section(&format!("result, by {}", group.combine.word()), breakdown.closing_lines(world));
    text
}

pub fn as_json(breakdown: &ForceBreakdown, world: &World) -> String {
    let group = &world.scene.groups[breakdown.group];
    let vector = |v: Vec2| json!(v.to_value());
    let line = |Line { label, figure }| match figure {
        Figure::None => json!({ "label": label }),
        Figure::Number(number) => json!({ "label": label, "value": number.to_value() }),
        Figure::Vector(v) => json!({ "label": label, "value": vector(v) }),
    };
    let behaviours = breakdown.links.iter().enumerate().map(|(index, (contribution, _))| {
        let link = &group.chain[contribution.link];
        json!({
            "name": link.name(),
            "kind": link.behaviour.kind(),
            "weight": link.settings.weight.to_value(),
            "ask": vector(contribution.force),
            "share": vector(contribution.weighted),
            "granted": vector(contribution.applied),
            "total": vector(contribution.total),
            "working": breakdown.lines_of(index, world).into_iter().map(line).collect::<Json>(),
        })
    });
    let whole = json!({
        "step": world.step,
        "vehicle": breakdown.id,
        "group": group.name,
        "position": vector(breakdown.body.position),
        "velocity": vector(breakdown.body.velocity),
        "combine": group.combine.word(),
        "behaviours": behaviours.collect::<Json>(),
        "force": vector(breakdown.force),
        "acceleration": vector(breakdown.acceleration),
        "new_velocity": vector(breakdown.new_velocity),
    });
    // JSON escapes only the first 32 control codes, and a terminal obeys some others.
    let escape =
        |letter: char| if letter.is_control() { format!("\\u{:04x}", letter as u32) } else { letter.into() };
    whole.to_string().chars().map(escape).chain(["\n".into()]).collect()
}
