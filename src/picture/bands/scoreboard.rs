//! The strip at the top of a world's card: which run it is, in words, and its figure.

use glam::vec2;

use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::font::{LINE, fit_line, wrap};
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Request;
use crate::scene::measure::Measure;
use crate::scene::view::View;
use crate::text::{brief, printable};

const HEADING_SIZE: f32 = 21.0;
const MEASURE_SIZE: f32 = 18.0;
const FIGURE_SIZE: f32 = 32.0;
const PADDING: f32 = 12.0;
const MAX_HEADING_LINES: usize = 2;
/// The figure and its name may take this share of the strip's width.
const FIGURE_SHARE: f32 = 0.42;
/// A heading that does not fit shrinks to these shares of its size in turn, and is then cut short.
const SHRINKAGES: [f32; 3] = [1.0, 0.86, 0.74];
/// Where a figure stands, as a share of the room that it has to spare.
const IN_THE_MIDDLE: f32 = 0.5;
const AT_THE_RIGHT: f32 = 1.0;

/// One of the two runs of a comparison.
#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    A,
    B,
}

/// None is needed for a lone run with no figure.
pub fn height(request: &Request, scale: f32) -> f32 {
    if request.other.is_none() && !request.view.figure {
        return 0.0;
    }
    ((MEASURE_SIZE + FIGURE_SIZE) * LINE + PADDING / 2.0) * scale
}

pub fn draw(canvas: &mut Canvas, request: &Request, snapshot: &Snapshot, run: Option<Run>, strip: Region) {
    let scale = strip.size().y / height(request, 1.0);
    let padding = vec2(PADDING, PADDING / 2.0) * scale;
    let room = Region { min: strip.min + padding, max: vec2(strip.max.x - padding.x, strip.max.y) };
    let figure_width = room.size().x * if run.is_some() { FIGURE_SHARE } else { 1.0 };
    if !request.is_holding_back() {
        let figure_room = Region { min: vec2(room.max.x - figure_width, room.min.y), ..room };
        if run.is_none() && !snapshot.reading_of_each.is_empty() {
            draw_figure_of_each(canvas, request.view, snapshot, room, scale);
        } else {
            let figure = Figure::of(request.view, snapshot, snapshot.measured_group, snapshot.reading);
            figure.draw(canvas, figure_room, AT_THE_RIGHT, scale);
        }
    }
    if let Some(run) = run {
        let heading_room = Region { max: vec2(room.max.x - figure_width, room.max.y), ..room };
        let is_ghost = run == Run::A && request.overlay;
        let colour = if is_ghost { ColourRole::MUTED } else { ColourRole::ACCENT };
        draw_heading(canvas, &request.heading_of(run), colour, heading_room, scale);
    }
}

impl Request<'_> {
    /// Its letter, and the view's own words or else what differs.
    pub fn heading_of(&self, run: Run) -> String {
        let letter = if run == Run::A { "A" } else { "B" };
        let words = match (self.view.sides.get(run as usize), self.contrast) {
            (Some(own_words), _) => own_words.clone(),
            (None, Some(contrast)) if run == Run::A => contrast.a.join(", "),
            (None, Some(contrast)) => contrast.b.join(", "),
            (None, None) => String::new(),
        };
        if words.is_empty() { letter.to_owned() } else { format!("{letter}: {}", printable(&words)) }
    }
}

fn draw_heading(canvas: &mut Canvas, text: &str, colour: ColourRole, room: Region, scale: f32) {
    let mut size = 0.0;
    let mut lines = Vec::new();
    for shrinkage in SHRINKAGES {
        size = HEADING_SIZE * scale * shrinkage;
        let max_lines = ((room.size().y / (size * LINE)) as usize).max(MAX_HEADING_LINES);
        lines = wrap(text, size, true, room.size().x, max_lines);
        if lines.join(" ") == text {
            break;
        }
    }
    let style = TextStyle { bold: true, ..TextStyle::plain(size, colour) };
    for (row, line) in lines.iter().enumerate() {
        canvas.text(room.min + vec2(0.0, row as f32 * size * LINE), line, style);
    }
}

fn draw_figure_of_each(canvas: &mut Canvas, view: &View, snapshot: &Snapshot, room: Region, scale: f32) {
    let size = room.size() / vec2(snapshot.reading_of_each.len() as f32, 1.0);
    for (column, &(group, reading)) in snapshot.reading_of_each.iter().enumerate() {
        let min = room.min + vec2(column as f32 * size.x, 0.0);
        let colour = ColourRole::of_group(&snapshot.world.scene.groups[group], group).legible();
        let figure = Figure { colour, ..Figure::of(view, snapshot, Some(group), reading) };
        figure.draw(canvas, Region { min, max: min + size }, IN_THE_MIDDLE, scale);
    }
}

struct Figure {
    name: String,
    value: String,
    /// Of the name.
    colour: ColourRole,
}

impl Figure {
    fn of(view: &View, snapshot: &Snapshot, group: Option<usize>, reading: Option<f32>) -> Self {
        let scene = &snapshot.world.scene;
        let has_own_name = !view.figure_name.is_empty();
        let mut name =
            if has_own_name { printable(&view.figure_name) } else { view.plot_title().to_lowercase() };
        if let Some(group) = group.and_then(|group| scene.groups.get(group))
            && scene.groups_in_play().count() > 1
            && (!has_own_name || view.figure_each)
        {
            name = format!("{}: {name}", printable(&group.name));
        }
        let value = match reading {
            Some(value) => format!("{} {}", brief(value), view.plot.unit(scene.world.unit)),
            None if view.plot == Measure::Arrival => "not yet".to_owned(),
            None => "–".to_owned(),
        };
        Self { name, value, colour: ColourRole::MUTED }
    }

    /// The value goes below the name.
    fn draw(&self, canvas: &mut Canvas, room: Region, placing: f32, scale: f32) {
        let mut top = room.min.y;
        let lines = [
            (&self.name, MEASURE_SIZE, false, self.colour),
            (&self.value, FIGURE_SIZE, true, ColourRole::TEXT),
        ];
        for (text, size, bold, colour) in lines {
            let sizes = [size * scale, (size * SHRINKAGES[2]).min(MEASURE_SIZE) * scale];
            let (text, fitted_size) = fit_line(text, sizes, bold, room.size().x);
            let style = TextStyle { bold, ..TextStyle::plain(fitted_size, colour) };
            let spare = room.size().x - style.extent(&text).x;
            canvas.text(vec2(room.min.x + spare * placing, top), &text, style);
            top += size * scale * LINE;
        }
    }
}
