//! What the arrows mean: a key to their colours, and a scale bar for each kind.

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::picture::context::Request;
use crate::picture::primitives::arrow::{VELOCITY_DASH, VELOCITY_WIDTH};
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::combine::Combine;
use crate::sim::world::World;
use crate::text::{brief, shorten};

const MARGIN: f32 = 14.0;
/// A longer key would cover the scene.
const MAX_LINK_ENTRIES: usize = 12;
const SAMPLE_LENGTH: f32 = 27.0;
/// From the start of a sample to the start of its label.
const LABEL_INDENT: f32 = 34.0;
const ENTRY_GAP: f32 = 16.0;
const CARD_PADDING: Vec2 = vec2(11.0, 5.0);
const LONGEST_BAR: f32 = 70.0;

/// Gives the room that it takes.
pub fn draw(canvas: &mut Canvas, request: &Request) -> Vec<Region> {
    let frame = canvas.frame.grown(-MARGIN);
    let bars = draw_scale_bars(canvas, request, frame.max);
    let width_beside_bars = bars.min.x - frame.min.x - 24.0;
    let card = draw_key(canvas, request, frame, width_beside_bars);
    vec![card, bars]
}

struct Entry {
    label: String,
    sample: Sample,
}

enum Sample {
    Force(ColourRole),
    Velocity,
    Bar(ColourRole),
}

impl Entry {
    fn new(label: &str, sample: Sample) -> Self {
        Self { label: label.to_owned(), sample }
    }

    /// `start` is the middle of its left edge.
    fn draw(&self, canvas: &mut Canvas, start: Vec2, style: TextStyle) {
        let arrow = Vec2::X * SAMPLE_LENGTH;
        match self.sample {
            Sample::Force(colour) => canvas.arrow(start, arrow, 3.4, colour),
            Sample::Velocity => canvas.velocity_arrow(start, arrow, VELOCITY_DASH, ColourRole::VELOCITY),
            Sample::Bar(colour) => canvas.line([start + arrow * 0.2, start + arrow], 5.0, colour),
        }
        let height = style.extent(&self.label).y;
        canvas.text(start + vec2(LABEL_INDENT, -height / 2.0), &self.label, style);
    }
}

fn entries(request: &Request) -> Vec<Entry> {
    let mut entries = Vec::new();
    if request.view.arrows {
        entries = link_entries(&request.snapshot.world, request.view.geometry);
        entries.extend(result_entries(&request.snapshot.world));
    }
    entries.push(Entry::new("velocity", Sample::Velocity));
    entries
}

/// What the black arrows are. That may differ from group to group.
fn result_entries(world: &World) -> Vec<Entry> {
    let groups = || world.scene.groups.iter().filter(|group| group.count > 0);
    let mut entries = Vec::new();
    if groups().any(|group| group.combine != Combine::Direction) {
        entries.push(Entry::new("result (a force)", Sample::Force(ColourRole::RESULT)));
    }
    if groups().any(|group| group.combine == Combine::Direction) {
        entries.push(Entry::new("direction of movement", Sample::Force(ColourRole::RESULT)));
    }
    entries
}

/// One for each name among the links that can act now.
fn link_entries(world: &World, shows_geometry: bool) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for group in world.scene.groups.iter().filter(|group| group.count > 0) {
        for (_, link) in group.active_links() {
            let label = shorten(&link.label());
            let is_idle_mouse = link.behaviour.is_mouse() && !world.target.held;
            let is_listed = entries.iter().any(|entry| entry.label == label);
            if is_idle_mouse || is_listed || entries.len() >= MAX_LINK_ENTRIES {
                continue;
            }
            entries.push(Entry { label, sample: Sample::Force(ColourRole::of_link(link)) });
            if shows_geometry && link.behaviour.is_context() {
                entries.push(Entry::new("interest", Sample::Bar(ColourRole::INTEREST)));
                entries.push(Entry::new("danger", Sample::Bar(ColourRole::DANGER)));
            }
        }
    }
    entries
}

/// Sets the entries like words on a card in the bottom left corner, and gives the card.
fn draw_key(canvas: &mut Canvas, request: &Request, frame: Region, max_width: f32) -> Region {
    let style = TextStyle::plain(14.0 * request.text_scale, ColourRole::TEXT);
    let row_height = style.size * 1.6;

    // The card lies under the entries, but its size is known only once they are laid out.
    let mut pen = Vec2::ZERO;
    let mut width: f32 = 0.0;
    let mut placed = Vec::new();
    for entry in entries(request) {
        let entry_width = LABEL_INDENT + style.extent(&entry.label).x;
        if pen.x > 0.0 && pen.x + entry_width > max_width - 12.0 {
            pen = vec2(0.0, pen.y + row_height);
        }
        placed.push((pen, entry));
        width = width.max(pen.x + entry_width);
        pen.x += entry_width + ENTRY_GAP;
    }

    let top = frame.max.y - pen.y - row_height - 2.0 * CARD_PADDING.y;
    let right = frame.min.x + width + 2.0 * CARD_PADDING.x;
    let card = Region { min: vec2(frame.min.x, top), max: vec2(right, frame.max.y) };
    canvas.card(card, 0.92);
    let inset = CARD_PADDING + vec2(0.0, row_height / 2.0);
    for (offset, entry) in placed {
        entry.draw(canvas, card.min + offset + inset, style);
    }
    card
}

/// A round speed, and above it a round force, each as long as its arrow would be. They end at `corner`.
fn draw_scale_bars(canvas: &mut Canvas, request: &Request, corner: Vec2) -> Region {
    let scales = request.scales();
    let style = TextStyle::plain(13.0 * request.text_scale, ColourRole::MUTED);
    let first_shape = canvas.shapes.len();
    let bar_in_row = |row: f32, amount: f32, scale: f32| {
        let end = corner - vec2(0.0, (row + 0.5) * style.size * 1.4);
        [end - Vec2::X * amount * scale, end]
    };

    let speed = round_number(LONGEST_BAR / scales.velocity);
    let speed_bar = bar_in_row(0.0, speed, scales.velocity);
    canvas.dashes(&speed_bar, VELOCITY_DASH, VELOCITY_WIDTH, ColourRole::VELOCITY);
    let speed_words = label_bar(canvas, speed_bar, &format!("{} px/s", brief(speed)), style);

    let force = round_number(LONGEST_BAR / scales.force);
    let force_bar = bar_in_row(1.0, force, scales.force);
    canvas.line(force_bar, 2.6, ColourRole::RESULT);
    let force_words = label_bar(canvas, force_bar, &format!("force {}", brief(force)), style);

    let room = Region { min: speed_words.min.min(force_words.min), max: corner };
    canvas.veil(&[room], first_shape);
    room
}

/// Ticks both ends of a bar, writes its amount before it, and gives the room that the words take.
fn label_bar(canvas: &mut Canvas, [start, end]: [Vec2; 2], text: &str, style: TextStyle) -> Region {
    let tick = Vec2::Y * 4.0;
    for at in [start, end] {
        canvas.line([at - tick, at + tick], 1.2, ColourRole::MUTED);
    }
    let extent = style.extent(text);
    canvas.text(start - vec2(extent.x + 7.0, extent.y / 2.0), text, style)
}

/// The largest of 1, 2, 5, 10, 20 and so on that is at most `max`.
fn round_number(max: f32) -> f32 {
    let decade = 10f32.powf(max.log10().floor());
    if 5.0 * decade <= max {
        5.0 * decade
    } else if 2.0 * decade <= max {
        2.0 * decade
    } else {
        decade
    }
}
