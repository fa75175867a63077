//! The words that stay when the panels are hidden: title, caption, legend and scale bars.

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::picture::context::{Request, Scales};
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::font::wrap;
use crate::picture::primitives::shape::Shape;
use crate::picture::primitives::theme::ColourRole;
use crate::text::{brief, shorten};

const MARGIN: f32 = 14.0;

/// Gives the room that it takes.
pub fn heading(canvas: &mut Canvas, request: &Request) -> Vec<Region> {
    let (scene, size) = (&request.snapshot.world.scene, request.text_scale);
    let mut at = canvas.frame.min + vec2(MARGIN + 8.0, MARGIN);
    let width = canvas.frame.size().x - 2.0 * (MARGIN + 8.0);
    let styles = [
        TextStyle { bold: true, ..TextStyle::plain(26.0 * size, ColourRole::TEXT) },
        TextStyle::plain(16.0 * size, ColourRole::MUTED),
    ];
    let (mut taken, behind) = (Vec::new(), canvas.shapes.len());
    for ((text, style), most) in [&scene.title, &scene.about].into_iter().zip(styles).zip([1, 3]) {
        for line in wrap(text, style.size, style.bold, width, most) {
            taken.push(canvas.text(at, &line, style));
            at.y += style.size * 1.32;
        }
    }

    canvas.shapes.splice(behind..behind, taken.iter().map(veil));
    taken
}

/// A patch of paper, so that what flies past does not run through the words.
fn veil(words: &Region) -> Shape {
    let patch = Region { min: words.min - vec2(6.0, 2.0), max: words.max + vec2(6.0, 2.0) };
    Shape::Fan { points: patch.corners().into(), colour: ColourRole::PAPER.faded(0.88) }
}

enum Sample {
    Force(ColourRole),
    Velocity,
    Bar(ColourRole),
}

fn entries(request: &Request) -> Vec<(String, Sample)> {
    let world = &request.snapshot.world;
    let mut entries: Vec<(String, Sample)> = Vec::new();
    let links = world
        .scene
        .groups
        .iter()
        .filter(|group| group.count > 0)
        .flat_map(|group| group.active_links())
        .map(|(_, link)| link);
    for link in links.filter(|link| world.target.held || !link.behaviour.is_mouse()) {
        let label = shorten(&link.label());
        if request.view.arrows && entries.len() < 12 && entries.iter().all(|(other, _)| *other != label) {
            entries.push((label, Sample::Force(ColourRole::of_link(link))));
            if link.behaviour.is_context() && request.view.geometry {
                let rings = [("interest", "cohesion"), ("danger", "separation")];
                entries.extend(
                    rings.map(|(label, colour)| (label.into(), Sample::Bar(ColourRole::named(colour)))),
                );
            }
        }
    }
    if request.view.arrows {
        entries.push(("result (a force)".into(), Sample::Force(ColourRole::RESULT)));
    }
    entries.push(("velocity".into(), Sample::Velocity));
    entries
}

/// Gives the room that it takes.
pub fn legend(canvas: &mut Canvas, request: &Request, scales: Scales) -> Vec<Region> {
    let frame = canvas.frame.grown(-MARGIN);
    let style = TextStyle::plain(14.0 * request.text_scale, ColourRole::TEXT);
    let behind = canvas.shapes.len();
    let bars =
        scale_bars(canvas, frame.max, scales, TextStyle::plain(13.0 * request.text_scale, ColourRole::MUTED));
    canvas.shapes.insert(behind, veil(&bars));

    let (row, widest) = (style.size * 1.6, bars.min.x - frame.min.x - 24.0);
    let (mut pen, mut width) = (Vec2::ZERO, 0.0f32);
    let mut placed = Vec::new();
    for (label, sample) in entries(request) {
        let needs = 34.0 + style.extent(&label).x;
        if pen.x > 0.0 && pen.x + needs > widest - 12.0 {
            pen = vec2(0.0, pen.y + row);
        }
        placed.push((pen, label, sample));
        width = width.max(pen.x + needs);
        pen.x += needs + 16.0;
    }
    let card = Region {
        min: vec2(frame.min.x, frame.max.y - pen.y - row - 10.0),
        max: vec2(frame.min.x + width + 22.0, frame.max.y),
    };
    canvas.card(card, 0.92);
    for (pen, label, sample) in placed {
        let (middle, way) = (card.min + pen + vec2(11.0, 5.0 + row / 2.0), Vec2::X * 27.0);
        match sample {
            Sample::Force(colour) => canvas.arrow(middle, way, 3.4, colour),
            Sample::Velocity => canvas.velocity_arrow(middle, way, 7.0, ColourRole::VELOCITY),
            Sample::Bar(colour) => canvas.line([middle + way * 0.2, middle + way], 5.0, colour),
        }
        canvas.text(middle + vec2(34.0, -style.extent("").y / 2.0), &label, style);
    }
    vec![card, bars]
}

fn scale_bars(canvas: &mut Canvas, corner: Vec2, scales: Scales, style: TextStyle) -> Region {
    let mut room = Region::between(corner, corner);
    for (row, scale) in [scales.velocity, scales.force].into_iter().enumerate() {
        let amount = round_number(70.0 / scale);
        let text =
            if row == 0 { format!("{} px/s", brief(amount)) } else { format!("force {}", brief(amount)) };
        let (end, extent) = (corner - vec2(0.0, (row as f32 + 0.5) * style.size * 1.4), style.extent(&text));
        let start = end - Vec2::X * amount * scale;
        if row == 0 {
            canvas.dashes(&[start, end], 7.0, 2.2, ColourRole::VELOCITY);
        } else {
            canvas.line([start, end], 2.6, ColourRole::RESULT);
        }
        [start, end]
            .into_iter()
            .for_each(|at| canvas.line([at - Vec2::Y * 4.0, at + Vec2::Y * 4.0], 1.2, ColourRole::MUTED));
        room.min = room.min.min(canvas.text(start - vec2(extent.x + 7.0, extent.y / 2.0), &text, style).min);
    }
    room
}

/// The largest of 1, 2, 5, 10, 20 and so on that is at most `most`.
fn round_number(most: f32) -> f32 {
    let decade = 10f32.powf(most.log10().floor());
    [5.0, 2.0].into_iter().map(|step| step * decade).find(|&number| number <= most).unwrap_or(decade)
}
