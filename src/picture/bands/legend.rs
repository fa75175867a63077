//! The band below the world: a key to the arrows' colours, a scale bar for each kind of arrow, and room
//! for the window's status line.

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::params::Unit;
use crate::picture::link_colours::LinkColours;
use crate::picture::primitives::arrow::{VELOCITY_DASH, VELOCITY_WIDTH};
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::font::fit_line;
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Request;
use crate::scene::combine::Combine;
use crate::text::brief;

const TEXT_SIZE: f32 = 18.0;
/// The rest are in text sizes.
const ROW_HEIGHT: f32 = 1.55;
const SAMPLE_LENGTH: f32 = 1.7;
const SAMPLE_GAP: f32 = 0.35;
const ENTRY_GAP: f32 = 1.0;
const LONGEST_BAR: f32 = 4.0;
/// Enough for the longest status.
const STATUS_WIDTH: f32 = 20.0;
/// A longer key would leave the world no room.
const MAX_KEY_ROWS: usize = 3;
const MAX_ENTRIES: usize = 24;

enum Sample {
    Force(ColourRole),
    Velocity,
    Cell,
    Bar(ColourRole),
}

struct Entry {
    label: String,
    sample: Sample,
}

#[derive(Default)]
struct Entries {
    needed: Vec<Entry>,
    /// These take no new row, so the world does not shrink when the mouse begins to pull.
    mouse: Vec<Entry>,
    /// These get only the room that is left.
    optional: Vec<Entry>,
}

struct ScaleBar {
    words: String,
    length: f32,
    is_dashed: bool,
}

pub struct Legend {
    style: TextStyle,
    /// Places are from the band's top left corner, to the middle of a thing's left edge.
    key: Vec<(Vec2, Entry)>,
    bars: Vec<(Vec2, ScaleBar)>,
    pub status: Option<Region>,
    pub height: f32,
}

impl Legend {
    pub fn of(request: &Request, width: f32, scale: f32) -> Self {
        let style = TextStyle::plain(TEXT_SIZE * scale, ColourRole::TEXT);
        let mut legend = Self { style, key: Vec::new(), bars: Vec::new(), status: None, height: 0.0 };
        let mut free_from = 0.0;
        let mut bars = Vec::new();
        let mut entries = Entries::default();
        if request.heading {
            entries = key_entries(request);
            free_from = legend.set_key(entries.needed, width);
            bars = scale_bars(request, LONGEST_BAR * style.size);
        }
        // In the window, the bar for speeds gives way to a long key. An exported figure keeps both.
        if request.status_line && bars.len() > 1 && free_from + legend.width_of_bars(&bars) > width {
            bars.pop();
        }

        // The bars share the key's last row if they can, and else the status line's.
        let bars_width = legend.width_of_bars(&bars);
        let fits_by_status = request.status_line && STATUS_WIDTH * style.size + bars_width <= width;
        let end_of_key = |pen: f32| if pen + bars_width <= width { width - bars_width } else { width };
        // The mouse's entry may send them there, since that takes no new row.
        let end_for_mouse = if fits_by_status { width } else { end_of_key(free_from) };
        free_from = legend.extend_key(entries.mouse, free_from, end_for_mouse);
        legend.extend_key(entries.optional, free_from, end_of_key(free_from));
        let fits_by_key = legend.height > 0.0 && free_from + bars_width <= width;
        let shares_status_row = fits_by_status && !fits_by_key && !bars.is_empty();
        if !fits_by_key && !bars.is_empty() {
            legend.add_row();
        }
        legend.set_bars(bars, width - bars_width);
        if request.status_line {
            if !shares_status_row {
                legend.add_row();
            }
            let right = if shares_status_row { width - bars_width } else { width };
            let top = legend.height - ROW_HEIGHT * style.size;
            legend.status = Some(Region { min: vec2(0.0, top), max: vec2(right, legend.height) });
        }
        legend
    }

    fn add_row(&mut self) {
        self.height += ROW_HEIGHT * self.style.size;
    }

    fn middle_of_last_row(&self) -> f32 {
        self.height - ROW_HEIGHT * self.style.size / 2.0
    }

    /// Sets the entries like words, and gives where the next one would begin.
    fn set_key(&mut self, entries: Vec<Entry>, width: f32) -> f32 {
        let size = self.style.size;
        let mut rows = 0;
        let mut pen = 0.0;
        for entry in entries {
            let (label, _) = fit_line(&entry.label, [size, size], false, width - self.width_of_entry(""));
            if rows == 0 || pen + self.width_of_entry(&label) > width {
                if rows == MAX_KEY_ROWS {
                    continue;
                }
                rows += 1;
                pen = 0.0;
                self.add_row();
            }
            pen = self.add_entry(Entry { label, ..entry }, pen);
        }
        pen
    }

    /// Adds those entries that fit in the key's last row, between `pen` and `end`. Gives the new `pen`.
    fn extend_key(&mut self, entries: Vec<Entry>, mut pen: f32, end: f32) -> f32 {
        for entry in entries {
            if !self.key.is_empty() && pen + self.width_of_entry(&entry.label) <= end {
                pen = self.add_entry(entry, pen);
            }
        }
        pen
    }

    /// Gives where the next one would begin.
    fn add_entry(&mut self, entry: Entry, pen: f32) -> f32 {
        let width = self.width_of_entry(&entry.label);
        self.key.push((vec2(pen, self.middle_of_last_row()), entry));
        pen + width + ENTRY_GAP * self.style.size
    }

    fn width_of_entry(&self, label: &str) -> f32 {
        (SAMPLE_LENGTH + SAMPLE_GAP) * self.style.size + self.style.extent(label).x
    }

    fn width_of_bars(&self, bars: &[ScaleBar]) -> f32 {
        bars.iter().map(|bar| self.width_of_bar(bar)).sum()
    }

    fn width_of_bar(&self, bar: &ScaleBar) -> f32 {
        self.style.extent(&bar.words).x + (ENTRY_GAP + SAMPLE_GAP) * self.style.size + bar.length
    }

    fn set_bars(&mut self, bars: Vec<ScaleBar>, from: f32) {
        let mut pen = vec2(from + ENTRY_GAP * self.style.size, self.middle_of_last_row());
        for bar in bars {
            let width = self.width_of_bar(&bar);
            self.bars.push((pen, bar));
            pen.x += width;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2) {
        for (offset, entry) in &self.key {
            self.draw_entry(canvas, corner + *offset, entry);
        }
        for (offset, bar) in &self.bars {
            self.draw_bar(canvas, corner + *offset, bar);
        }
    }

    fn draw_entry(&self, canvas: &mut Canvas, start: Vec2, entry: &Entry) {
        let size = self.style.size;
        let arrow = Vec2::X * SAMPLE_LENGTH * size;
        match entry.sample {
            Sample::Force(colour) => canvas.arrow(start, arrow, size / 4.0, colour),
            Sample::Velocity => canvas.velocity_arrow(start, arrow, VELOCITY_DASH, ColourRole::VELOCITY),
            Sample::Cell => canvas.arrow(start, arrow, size / 7.0, ColourRole::CELL_ARROW),
            Sample::Bar(colour) => canvas.line([start + arrow * 0.2, start + arrow], size / 3.0, colour),
        }
        let height = self.style.extent(&entry.label).y;
        canvas.text(start + arrow + vec2(SAMPLE_GAP * size, -height / 2.0), &entry.label, self.style);
    }

    fn draw_bar(&self, canvas: &mut Canvas, start: Vec2, bar: &ScaleBar) {
        let style = TextStyle { colour: ColourRole::MUTED, ..self.style };
        let extent = style.extent(&bar.words);
        let left = start + Vec2::X * (extent.x + SAMPLE_GAP * style.size);
        let ends = [left, left + Vec2::X * bar.length];
        if bar.is_dashed {
            canvas.dashes(&ends, VELOCITY_DASH, VELOCITY_WIDTH, ColourRole::VELOCITY);
        } else {
            canvas.line(ends, 3.0, ColourRole::RESULT);
        }
        let tick = Vec2::Y * style.size / 3.0;
        for end in ends {
            canvas.line([end - tick, end + tick], 1.5, ColourRole::MUTED);
        }
        canvas.text(start - Vec2::Y * extent.y / 2.0, &bar.words, style);
    }
}

fn key_entries(request: &Request) -> Entries {
    let entry = |label: &str, sample| Entry { label: label.to_owned(), sample };
    let world = &request.snapshot.world;
    let mut needed: Vec<Entry> = Vec::new();
    let mut mouse = Vec::new();
    let mut optional = Vec::new();
    if !request.view.arrows {
        needed.extend(request.view.shows_velocity().then(|| entry("velocity", Sample::Velocity)));
        return Entries { needed, mouse, optional };
    }

    let colours = LinkColours::of(&world.scene);
    let worlds = [Some(request.snapshot), request.beside()];
    let groups = || {
        let scenes = worlds.iter().flatten().map(|shown| &shown.world.scene);
        scenes.flat_map(|scene| scene.groups_in_play())
    };
    for (_, link) in groups().flat_map(|group| group.active_links()) {
        let list = if link.behaviour.is_mouse() { &mut mouse } else { &mut needed };
        let label = link.label();
        let is_idle_mouse = link.behaviour.is_mouse() && !world.target.held;
        if is_idle_mouse || list.len() >= MAX_ENTRIES || list.iter().any(|listed| listed.label == label) {
            continue;
        }
        list.push(entry(&label, Sample::Force(colours.get(link))));
        if request.view.geometry && link.behaviour.is_context() {
            list.push(entry("interest", Sample::Bar(ColourRole::INTEREST)));
            list.push(entry("danger", Sample::Bar(ColourRole::DANGER)));
        }
        if request.view.geometry
            && link.behaviour.takes_detours()
            && !list.iter().any(|listed| listed.label == "open cell")
        {
            list.push(entry("open cell", Sample::Bar(ColourRole::OPEN_CELL)));
            list.push(entry("closed cell", Sample::Bar(ColourRole::CLOSED_CELL)));
        }
    }
    if groups().any(|group| group.may_refuse_force()) {
        needed.push(entry("possible for the body", Sample::Force(ColourRole::POSSIBLE)));
    }
    // What the black arrows are may differ from group to group.
    let has_direction = groups().any(|group| group.combine == Combine::Direction);
    if groups().any(|group| group.combine != Combine::Direction) {
        let label = if has_direction { "result (a force)" } else { "result" };
        needed.push(entry(label, Sample::Force(ColourRole::RESULT)));
    }
    if has_direction {
        needed.push(entry("direction of movement", Sample::Force(ColourRole::RESULT)));
    }
    if request.view.neighbour_grid {
        needed.push(entry("searched, in rows of narrow cells", Sample::Bar(ColourRole::OPEN_CELL)));
    }
    let mut links = groups().flat_map(|group| group.active_links());
    if request.view.geometry && links.any(|(_, link)| link.behaviour.reads_a_field()) {
        optional.push(entry("cell’s arrow", Sample::Cell));
    }
    if request.view.shows_velocity() {
        optional.push(entry("velocity", Sample::Velocity));
    }
    Entries { needed, mouse, optional }
}

/// A round force and a round speed, each as long as its arrow would be.
fn scale_bars(request: &Request, longest: f32) -> Vec<ScaleBar> {
    let scales = request.scales();
    let force = round_number(longest / scales.force);
    let speed = round_number(longest / scales.velocity);
    let mut bars = Vec::new();
    let unit = request.snapshot.world.scene.world.unit;
    // With a limit of 0 there is nothing to measure, and the bar would say that its length is 0.
    let is_something = |amount: f32| brief(amount) != brief(0.0);
    if request.view.arrows && is_something(force) {
        bars.push(ScaleBar {
            words: match unit {
                Unit::Pixels => format!("force {}", brief(force)),
                Unit::Metres => format!("{} N", brief(force)),
            },
            length: force * scales.force,
            is_dashed: false,
        });
    }
    if request.view.shows_velocity() && is_something(speed) {
        bars.push(ScaleBar {
            words: format!("{} {}", brief(speed), unit.label("px/s")),
            length: speed * scales.velocity,
            is_dashed: true,
        });
    }
    bars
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
