//! A group's states in a row, with an arrow for each transition. One vehicle's state is lit.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::model::mind::Mind;
use crate::picture::primitives::canvas::{Canvas, TextStyle, arc};
use crate::picture::primitives::font::{extent, fit_line};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::group::Group;
use crate::text::{abridged, printable, thousands};

/// In points, at full size.
const NAME_SIZE: f32 = 20.0;
const PILL_HEIGHT: f32 = 32.0;
const PILL_PADDING: f32 = 13.0;
const GAP: f32 = 30.0;
/// How far an arrow that passes other states rises, or dips.
const ARCH: f32 = 17.0;
/// Between neighbours, the arrow on lies this far above the middle, and the arrow back below it.
const LANE: f32 = 6.0;
const HEAD: f32 = 10.0;
const WAY_IN: f32 = 20.0;
const START_DOT: f32 = 4.0;

pub struct StateDiagram<'a> {
    group: &'a Group,
    /// For each state: its name, with its count if there are several vehicles.
    names: Vec<String>,
    /// At full size, with room for the largest count, so that nothing moves as the counts change.
    widths: Vec<f32>,
    lit: Option<&'a Mind>,
}

impl<'a> StateDiagram<'a> {
    pub fn new(group: &'a Group, minds: &[Mind], lit: Option<&'a Mind>) -> Self {
        let with_count = |name: &str, count: usize| match minds.len() {
            0 | 1 => abridged(&printable(name)),
            _ => format!("{} {}", abridged(&printable(name)), thousands(count)),
        };
        let mut names = Vec::new();
        let mut widths = Vec::new();
        for (place, state) in group.states.iter().enumerate() {
            names.push(with_count(&state.name, minds.iter().filter(|mind| mind.state == place).count()));
            widths
                .push(extent(&with_count(&state.name, minds.len()), NAME_SIZE, true).x + 2.0 * PILL_PADDING);
        }
        Self { group, names, widths, lit }
    }

    /// At full size.
    pub fn width(&self) -> f32 {
        WAY_IN + self.widths.iter().map(|width| width + GAP).sum::<f32>() - GAP
    }

    /// From the middle of its left-hand end.
    pub fn draw(&self, canvas: &mut Canvas, start: Vec2, scale: f32) {
        let mut pills = Vec::new();
        let mut left = start.x + WAY_IN * scale;
        for width in &self.widths {
            let min = vec2(left, start.y - PILL_HEIGHT * scale / 2.0);
            pills.push(Region { min, max: min + vec2(*width, PILL_HEIGHT) * scale });
            left += (width + GAP) * scale;
        }
        let last_taken = self.lit.and_then(|mind| Some((mind.before?, mind.state)));
        let mut ways = BTreeSet::new();
        for transition in &self.group.transitions {
            let Some(to) = self.group.state_called(&transition.to.0) else { continue };
            if transition.from.0.is_empty() {
                ways.extend((0..pills.len()).filter(|&from| from != to).map(|from| (from, to)));
            } else {
                ways.extend(self.group.state_called(&transition.from.0).map(|from| (from, to)));
            }
        }
        for (from, to) in ways {
            draw_arrow(
                canvas,
                way_between(&pills, from, to, scale),
                2.0 * scale,
                HEAD * scale,
                ColourRole::MUTED,
            );
        }
        // As in any state diagram, an arrow from a dot marks where it begins.
        canvas.disc(start, START_DOT * scale, ColourRole::MUTED);
        let way_in = vec![start, start + Vec2::X * WAY_IN * scale];
        draw_arrow(canvas, way_in, 2.0 * scale, HEAD * scale, ColourRole::MUTED);
        if let Some((from, to)) = last_taken {
            draw_arrow(
                canvas,
                way_between(&pills, from, to, scale),
                3.5 * scale,
                1.3 * HEAD * scale,
                ColourRole::TEXT,
            );
        }
        for (place, pill) in pills.into_iter().enumerate() {
            self.draw_pill(canvas, place, pill, scale);
        }
    }

    fn draw_pill(&self, canvas: &mut Canvas, place: usize, pill: Region, scale: f32) {
        let is_lit = self.lit.is_some_and(|mind| mind.state == place);
        let colour = ColourRole::of_state(&self.group.states[place], place);
        let radius = pill.size().y / 2.0;
        let mut outline = arc(pill.min + radius, radius, 90.0, 180.0);
        outline.extend(arc(pill.max - radius, radius, -90.0, 180.0));
        canvas.fan(outline.clone(), colour.faded(if is_lit { 0.6 } else { 0.08 }));
        canvas.outline(
            outline,
            if is_lit { 4.0 } else { 2.0 } * scale,
            if is_lit { ColourRole::TEXT } else { colour },
        );

        let (text, size) = fit_line(&self.names[place], [NAME_SIZE * scale; 2], is_lit, pill.size().x);
        let style = TextStyle {
            bold: is_lit,
            ..TextStyle::plain(size, if is_lit { ColourRole::TEXT } else { ColourRole::MUTED })
        };
        canvas.text(pill.centre() - style.extent(&text) / 2.0, &text, style);
    }
}

/// On to the right it goes above the middle, and back to the left below.
fn way_between(pills: &[Region], from: usize, to: usize, scale: f32) -> Vec<Vec2> {
    let onward = if to >= from { 1.0 } else { -1.0 };
    let [start, end] = [pills[from], pills[to]];
    if from.abs_diff(to) == 1 {
        let lane = Vec2::NEG_Y * LANE * scale * onward;
        let side = |pill: Region, way: f32| pill.centre() + Vec2::X * way * pill.size().x / 2.0 + lane;
        return vec![side(start, onward), side(end, -onward)];
    }
    let outward = Vec2::NEG_Y * onward;
    let edge = |pill: Region, way: f32| {
        pill.centre() + outward * pill.size().y / 2.0 + Vec2::X * way * PILL_PADDING * scale
    };
    let arch = outward * ARCH * scale;
    vec![edge(start, onward), edge(start, onward) + arch, edge(end, -onward) + arch, edge(end, -onward)]
}

fn draw_arrow(canvas: &mut Canvas, mut points: Vec<Vec2>, width: f32, head_length: f32, colour: ColourRole) {
    let [.., before, tip] = &mut points[..] else { return };
    let head = (*tip - *before).normalize_or_zero() * head_length;
    let point = *tip;
    *tip -= head;
    canvas.line(points, width, colour);
    canvas.fan([point, point - head + head.perp() / 2.0, point - head - head.perp() / 2.0], colour);
}
