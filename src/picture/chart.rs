//! A sweep's graph as a picture: a dot for each run, the mean and the spread, and the published points.

use glam::{Vec2, vec2};

use super::primitives::axis::Axis;
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::font::{LINE, fit_line, wrap};
use super::primitives::shape::Picture;
use super::primitives::theme::ColourRole;
use crate::math::rect::Region;
use crate::teaching::graph::{Curve, Graph, Point};

const CURVE_COLOURS: [ColourRole; 6] = [
    ColourRole::ACCENT,
    ColourRole::named("seek"),
    ColourRole::named("cohesion"),
    ColourRole::named("spare_1"),
    ColourRole::named("spare_2"),
    ColourRole::named("spare_3"),
];
/// All in text sizes.
const GAP: f32 = 0.4;
/// So that the numbers along the bottom clear the lowest one up the side.
const UNDER_THE_AXIS: f32 = LINE / 2.0;
const X_TICK_SPACING: f32 = 4.5;
const Y_TICK_SPACING: f32 = 2.2;
const CURVE_WIDTH: f32 = 0.18;
const RUN_RADIUS: f32 = 0.2;
const MEAN_RADIUS: f32 = 0.28;
const PUBLISHED_RADIUS: f32 = 0.5;
const SAMPLE_WIDTH: f32 = 1.4;
/// Of the text size, for the caption and for words that must shrink to fit.
const SMALL: f32 = 0.8;
/// In points. Nothing shrinks to less.
const LEAST_SIZE: f32 = 12.0;
/// In text sizes. A lower frame gives the caption's room to the curve.
const LEAST_HEIGHT_FOR_A_CAPTION: f32 = 16.0;
/// Of the span along the bottom, left free at each end so that no point is on the edge.
const X_MARGIN: f64 = 0.04;
const MAX_CAPTION_LINES: usize = 3;
/// The bottom is logarithmic if its settings span this factor, and half of them would lie in this share of it.
const LOGARITHMIC_SPAN: f32 = 100.0;
const CROWDED_SHARE: f32 = 0.1;

pub struct Chart {
    pub picture: Picture,
    /// Each run's number, and where its dot is.
    pub dots: Vec<(u64, Vec2)>,
}

/// `size` is that of its text, in points.
pub fn compose(graph: &Graph, frame: Region, size: f32) -> Chart {
    let mut canvas = Canvas::new(frame);
    canvas.fan(frame.corners(), ColourRole::CARD);
    let inside = frame.grown(-GAP * size);
    let top = draw_heading_and_key(&mut canvas, graph, inside, size);
    let bottom = draw_caption(&mut canvas, graph, inside, size);
    let room = Region { min: vec2(inside.min.x, top), max: vec2(inside.max.x, bottom) };

    let mut dots = Vec::new();
    if let Some(axes) = Axes::fit(graph, room, size) {
        axes.draw(&mut canvas, graph);
        for (curve, colour) in graph.curves.iter().zip(CURVE_COLOURS) {
            axes.draw_curve(&mut canvas, curve, colour, graph.categories.is_empty());
            let runs = curve.points.iter().flat_map(|point| &point.runs);
            dots.extend(runs.map(|&(number, at)| (number, axes.to_picture(at))));
        }
        for &point in &graph.published {
            draw_published(&mut canvas, axes.to_picture(point), size);
        }
    }
    Chart { picture: canvas.shapes, dots }
}

fn small(size: f32) -> f32 {
    (size * SMALL).max(LEAST_SIZE)
}

fn draw_published(canvas: &mut Canvas, at: Vec2, size: f32) {
    let corners =
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| at + corner * PUBLISHED_RADIUS * size);
    canvas.outline(corners, CURVE_WIDTH * size * SMALL, ColourRole::TEXT);
}

/// The key follows the heading, and goes on to further lines. Gives where they end.
fn draw_heading_and_key(canvas: &mut Canvas, graph: &Graph, room: Region, size: f32) -> f32 {
    let (heading, heading_size) = fit_line(&graph.y_label, [size, small(size)], true, room.size().x);
    let bold = TextStyle { bold: true, ..TextStyle::plain(heading_size, ColourRole::TEXT) };
    let mut at = vec2(canvas.text(room.min, &heading, bold).max.x + size, room.min.y);

    let mut entries = Vec::new();
    for (curve, colour) in graph.curves.iter().zip(CURVE_COLOURS) {
        if !curve.name.is_empty() {
            entries.push((curve.name.as_str(), Some(colour)));
        } else if !graph.published.is_empty() {
            entries.push(("these runs", Some(colour)));
        }
    }
    if !graph.published.is_empty() {
        entries.push((if graph.source.is_empty() { "published" } else { &graph.source }, None));
    }
    let sample_width = SAMPLE_WIDTH * size;
    for (name, colour) in entries {
        let (name, name_size) =
            fit_line(name, [size, small(size)], false, room.size().x - sample_width - GAP * size);
        let style = TextStyle::plain(name_size, ColourRole::TEXT);
        if at.x + sample_width + GAP * size + style.extent(&name).x > room.max.x {
            at = vec2(room.min.x, at.y + size * LINE);
        }
        let left = at + vec2(0.0, style.extent(&name).y / 2.0);
        match colour {
            Some(colour) => canvas.line([left, left + Vec2::X * sample_width], CURVE_WIDTH * size, colour),
            None => draw_published(canvas, left + Vec2::X * sample_width / 2.0, size),
        }
        at.x = canvas.text(at + Vec2::X * (sample_width + GAP * size), &name, style).max.x + size;
    }
    at.y + size * (LINE + 2.0 * GAP)
}

/// Gives where it begins.
fn draw_caption(canvas: &mut Canvas, graph: &Graph, room: Region, size: f32) -> f32 {
    if room.size().y < LEAST_HEIGHT_FOR_A_CAPTION * size {
        return room.max.y;
    }
    let size = small(size);
    let lines = wrap(&graph.caption, size, false, room.size().x, MAX_CAPTION_LINES);
    let top = room.max.y - lines.len() as f32 * size * LINE;
    for (row, line) in lines.iter().enumerate() {
        let at = vec2(room.min.x, top + row as f32 * size * LINE);
        canvas.text(at, line, TextStyle::plain(size, ColourRole::MUTED));
    }
    top - GAP * size
}

/// Whether the settings grow by a factor, and not by a step.
fn needs_logarithms(graph: &Graph) -> bool {
    let mut settings = graph.planned.clone();
    settings.sort_by(f32::total_cmp);
    let [least, _, .., most] = settings[..] else { return false };
    let middle = settings[settings.len() / 2];
    let are_positive = least > 0.0 && graph.published.iter().all(|point| point.x > 0.0);
    are_positive && most >= LOGARITHMIC_SPAN * least && middle - least <= CROWDED_SHARE * (most - least)
}

/// Where a number stands along the bottom.
fn along(x: f32, is_logarithmic: bool) -> f64 {
    if is_logarithmic { f64::from(x).log10() } else { x.into() }
}

struct Axes {
    x: Axis,
    /// If so, `x` is of powers of ten.
    is_logarithmic: bool,
    y: Axis,
    /// What the two enclose.
    area: Region,
    size: f32,
}

impl Axes {
    /// Nothing, if their numbers leave no room.
    fn fit(graph: &Graph, room: Region, size: f32) -> Option<Self> {
        let runs = graph.curves.iter().flat_map(|curve| &curve.points).flat_map(|point| &point.runs);
        let points: Vec<Vec2> = runs.map(|(_, at)| *at).chain(graph.published.iter().copied()).collect();
        let bottom = room.max.y - size * (2.0 * LINE + UNDER_THE_AXIS);
        let y_ticks = ((bottom - room.min.y) / (Y_TICK_SPACING * size)).clamp(2.0, 10.0);
        let y = Axis::between_ticks(points.iter().map(|point| f64::from(point.y)), y_ticks);
        let style = TextStyle::plain(size, ColourRole::MUTED);
        let widest = y.ticks().into_iter().map(|tick| style.extent(&y.label(tick)).x).fold(0.0, f32::max);
        let area = Region {
            min: vec2(room.min.x + widest + GAP * size, room.min.y),
            max: vec2(room.max.x - size, bottom),
        };

        let is_logarithmic = needs_logarithms(graph);
        let numbers = points.iter().map(|point| point.x).chain(graph.planned.iter().copied());
        let places = numbers.map(|x| along(x, is_logarithmic));
        let least = places.clone().reduce(f64::min).unwrap_or(0.0);
        let most = places.reduce(f64::max).unwrap_or(1.0);
        let margin =
            if !graph.categories.is_empty() || least == most { 0.5 } else { X_MARGIN * (most - least) };
        // Beside a huge number, a half would be lost in the rounding.
        let margin = margin.max(most.abs() * f64::from(f32::EPSILON));
        let x_ticks = (area.size().x / (X_TICK_SPACING * size)).clamp(2.0, 10.0);
        let mut x = Axis::from_to(least - margin, most + margin, x_ticks);
        if is_logarithmic {
            x.step = x.step.max(1.0);
        }
        (area.size().min_element() > size).then_some(Self { x, is_logarithmic, y, area, size })
    }

    fn to_picture(&self, point: Vec2) -> Vec2 {
        let x = along(point.x, self.is_logarithmic);
        let fractions = vec2(self.x.fraction(x), 1.0 - self.y.fraction(point.y.into()));
        self.area.min + fractions * self.area.size()
    }

    fn draw(&self, canvas: &mut Canvas, graph: &Graph) {
        let Self { area, size, .. } = *self;
        let style = TextStyle::plain(size, ColourRole::MUTED);
        let mut last_labelled = f32::INFINITY;
        for tick in self.y.ticks() {
            let y = self.to_picture(vec2(1.0, tick as f32)).y;
            let colour = if tick == 0.0 { ColourRole::MUTED } else { ColourRole::RULE };
            canvas.line([vec2(area.min.x, y), vec2(area.max.x, y)], 1.0, colour);
            // A low chart has no room for a number at every tick.
            if last_labelled - y < size * LINE {
                continue;
            }
            last_labelled = y;
            let label = self.y.label(tick);
            canvas.text(
                vec2(area.min.x - GAP * size, y) - style.extent(&label) * vec2(1.0, 0.5),
                &label,
                style,
            );
        }

        let ticks: Vec<(f32, String)> = if self.is_logarithmic {
            let numbers = self.x.ticks().into_iter().map(|power| 10_f64.powf(power) as f32);
            numbers.map(|number| (number, number.to_string())).collect()
        } else if graph.categories.is_empty() {
            self.x.ticks().into_iter().map(|tick| (tick as f32, self.x.label(tick))).collect()
        } else {
            graph.planned.iter().copied().zip(graph.categories.iter().cloned()).collect()
        };
        let width_each = area.size().x / ticks.len().max(1) as f32;
        for (tick, label) in &ticks {
            let x = self.to_picture(vec2(*tick, 0.0)).x;
            canvas.line([vec2(x, area.min.y), vec2(x, area.max.y)], 1.0, ColourRole::RULE);
            self.write_centred(
                canvas,
                label,
                vec2(x, area.max.y + UNDER_THE_AXIS * size),
                width_each,
                ColourRole::MUTED,
            );
        }
        let under_the_ticks = vec2(area.centre().x, area.max.y + size * (UNDER_THE_AXIS + LINE));
        self.write_centred(canvas, &graph.x_label, under_the_ticks, area.size().x, ColourRole::TEXT);
    }

    fn write_centred(&self, canvas: &mut Canvas, text: &str, top: Vec2, width: f32, colour: ColourRole) {
        let (text, size) = fit_line(text, [self.size, small(self.size)], false, width);
        let style = TextStyle::plain(size, colour);
        canvas.text(top - Vec2::X * style.extent(&text).x / 2.0, &text, style);
    }

    /// Nothing lies between two choices, so they are not `joined`.
    fn draw_curve(&self, canvas: &mut Canvas, curve: &Curve, colour: ColourRole, joined: bool) {
        let mut columns: Vec<Column> =
            curve.points.iter().filter_map(|point| self.column_of(point)).collect();
        columns.sort_by(|a, b| a.mean.x.total_cmp(&b.mean.x));
        if joined {
            for pair in columns.windows(2) {
                canvas.fan([pair[0].top, pair[1].top, pair[1].bottom, pair[0].bottom], colour.faded(0.16));
            }
            let means: Vec<Vec2> = columns.iter().map(|column| column.mean).collect();
            canvas.line(means, CURVE_WIDTH * self.size, colour);
        }
        for (_, at) in curve.points.iter().flat_map(|point| &point.runs) {
            canvas.disc(self.to_picture(*at), RUN_RADIUS * self.size, colour.faded(0.5));
        }
        for column in &columns {
            canvas.line([column.top, column.bottom], 1.5, colour.faded(0.5));
            canvas.disc(column.mean, MEAN_RADIUS * self.size, colour);
        }
    }

    fn column_of(&self, point: &Point) -> Option<Column> {
        let mean = point.mean()?;
        let [bottom, top] = point.spread()?.map(|y| self.to_picture(vec2(mean.x, y)));
        Some(Column { mean: self.to_picture(mean), top, bottom })
    }
}

/// One setting's mean and spread, in the picture.
struct Column {
    mean: Vec2,
    top: Vec2,
    bottom: Vec2,
}
