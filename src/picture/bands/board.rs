//! The strip above a world that has states or counts: the diagram, why the state changed, and "Penned 12 / 30".

use glam::vec2;

use super::state_diagram::StateDiagram;
use crate::analysis::neighbour_grid::NeighbourGrid;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::model::mind::Mind;
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::font::{LINE, extent, fit_line, wrap};
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Request;
use crate::scene::data::Scene;
use crate::text::{abridged, as_label, printable, wide_thousands};

/// In points, at full size.
const WITH_DIAGRAM: f32 = 78.0;
const WITH_COUNTS: f32 = 54.0;
const PADDING: f32 = 14.0;
const COUNT_SIZE: f32 = 34.0;
const REASON_SIZE: f32 = 20.0;
const REASON_WIDTH: f32 = 230.0;
const MAX_REASON_LINES: usize = 3;
/// More would be too small to read. The rest are still measures.
const MAX_COUNTS: usize = 4;

/// None is needed for a scene with nothing to put there. A and B get the same, so that their worlds line up.
pub fn height(request: &Request, scale: f32) -> f32 {
    let scenes =
        || [Some(request.snapshot), request.beside()].into_iter().flatten().map(|shown| &shown.world.scene);
    let has_counts = |scene: &Scene| scene.zones.iter().any(|zone| zone.shows_count);
    if scenes().any(|scene| scene.groups.iter().any(|group| !group.states.is_empty())) {
        WITH_DIAGRAM * scale
    } else if request.view.neighbour_grid || scenes().any(|scene| has_counts(scene)) {
        WITH_COUNTS * scale
    } else {
        0.0
    }
}

struct Count {
    text: String,
    /// At full size, with room for the most that it can come to.
    width: f32,
}

impl Count {
    fn new(label: &str, count: u64, of: u64) -> Self {
        let text = |count| format!("{label} {} / {}", wide_thousands(count), wide_thousands(of));
        Self { text: text(count), width: extent(&text(of), COUNT_SIZE, true).x }
    }

    fn words(text: &str) -> Self {
        Self { text: text.to_owned(), width: extent(text, COUNT_SIZE, true).x }
    }
}

pub fn draw(
    canvas: &mut Canvas,
    request: &Request,
    snapshot: &Snapshot,
    grid: Option<&NeighbourGrid>,
    strip: Region,
) {
    let world = &snapshot.world;
    let mut counts = zone_counts(snapshot);
    if request.view.neighbour_grid {
        counts.push(match grid {
            Some(grid) => Count::new("Pairs tested", grid.pairs_tested, grid.all_pairs),
            None => Count::words("No flocking rule, so no pairs"),
        });
    }
    // The selected vehicle's group, or else the first that has states.
    let has_states = |&group: &usize| !world.scene.groups[group].states.is_empty();
    let selected = snapshot.selected.as_ref().filter(|selected| has_states(&selected.group));
    let group = selected.map(|selected| selected.group).or_else(|| (0..world.groups.len()).find(has_states));
    let mind = selected.map(|selected| &world.groups[selected.group].minds[selected.place]);
    let diagram =
        group.map(|group| StateDiagram::new(&world.scene.groups[group], &world.groups[group].minds, mind));

    let for_counts: f32 = counts.iter().map(|count| count.width + 2.0 * PADDING).sum();
    let for_diagram = diagram.as_ref().map_or(0.0, |diagram| diagram.width() + REASON_WIDTH + 2.0 * PADDING);
    let scale =
        (strip.size().x / (for_counts + for_diagram + PADDING)).min(strip.size().y / height(request, 1.0));

    let mut right = strip.max.x - PADDING * scale;
    for count in counts.iter().rev() {
        let (text, size) = fit_line(&count.text, [COUNT_SIZE * scale; 2], true, strip.size().x);
        let style = TextStyle { bold: true, ..TextStyle::plain(size, ColourRole::TEXT) };
        let extent = style.extent(&text);
        canvas.text(vec2(right - extent.x, strip.centre().y - extent.y / 2.0), &text, style);
        right -= (count.width + 2.0 * PADDING) * scale;
    }
    let Some((group, diagram)) = group.zip(diagram) else { return };
    let left = strip.min.x + PADDING * scale;
    diagram.draw(canvas, vec2(left, strip.centre().y), scale);
    let room = Region {
        min: vec2(left + (diagram.width() + 1.5 * PADDING) * scale, strip.min.y),
        max: vec2(right, strip.max.y),
    };
    draw_reason(canvas, &reason(snapshot, group, mind), room, scale);
}

fn zone_counts(snapshot: &Snapshot) -> Vec<Count> {
    let world = &snapshot.world;
    let mut counts = Vec::new();
    for (index, zone) in
        world.scene.zones.iter().enumerate().filter(|(_, zone)| zone.shows_count).take(MAX_COUNTS)
    {
        let label = if zone.label.is_empty() { as_label(&zone.name) } else { zone.label.clone() };
        let count = world.count_in_zone(index, 0..world.groups.len());
        counts.push(Count::new(&abridged(&printable(&label)), count.inside as u64, count.of as u64));
    }
    counts
}

fn reason(snapshot: &Snapshot, group: usize, mind: Option<&Mind>) -> String {
    let group = &snapshot.world.scene.groups[group];
    let Some(mind) = mind else { return format!("The states of {}.", abridged(&group.name)) };
    let state = abridged(&as_label(&group.states[mind.state].name));
    match &mind.reason {
        Some(reason) => format!("{state}, because {reason}."),
        None => format!("{state}, as it began."),
    }
}

fn draw_reason(canvas: &mut Canvas, text: &str, room: Region, scale: f32) {
    let size = REASON_SIZE * scale;
    let lines = wrap(&printable(text), size, false, room.size().x, MAX_REASON_LINES);
    let top = room.centre().y - lines.len() as f32 * size * LINE / 2.0;
    for (row, line) in lines.iter().enumerate() {
        canvas.text(
            vec2(room.min.x, top + row as f32 * size * LINE),
            line,
            TextStyle::plain(size, ColourRole::TEXT),
        );
    }
}
