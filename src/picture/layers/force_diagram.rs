//! The side panel's diagram: one vehicle's forces tip to tail, with their result, as large as its box allows.

use glam::{Vec2, vec2};

use crate::analysis::breakdown::ForceBreakdown;
use crate::math::rect::Region;
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Highlight;
use crate::scene::data::Scene;

/// In points, as are all the sizes here.
const LINK_WIDTH: f32 = 6.0;
const RESULT_WIDTH: f32 = 4.0;
/// A lone force lies under the result, and must show on both sides of it.
const LONE_LINK_WIDTH: f32 = 10.0;
/// Room for the heads of the arrows, and for the vehicle.
const MARGIN: f32 = 18.0;
const CAPTION_SIZE: f32 = 13.0;
const CAPTION_INDENT: f32 = 8.0;
const PART_WIDTH: f32 = 1.8;
const PART_NAME_SIZE: f32 = 14.0;
const SHORTEST_PART: f32 = 24.0;
/// More room, where the parts of a lone force have names beside them.
const NAMES_MARGIN: Vec2 = vec2(26.0, 12.0);
/// The vehicle, facing along x.
const DART: [Vec2; 4] = [vec2(-6.0, 0.0), vec2(-12.0, -11.0), vec2(17.0, 0.0), vec2(-12.0, 11.0)];
/// A result within this share of the total is the total.
const SAME_SIZE: f32 = 0.01;
/// Below this share of the max force, an arrow that fills the box here cannot be seen on the stage.
const TINY_SHARE: f32 = 0.02;

/// Fills the canvas's frame. The directions are those on the stage.
pub fn draw(canvas: &mut Canvas, breakdown: &ForceBreakdown, scene: &Scene, highlight: Option<Highlight>) {
    let group = &scene.groups[breakdown.group];
    let caption_style = TextStyle::plain(CAPTION_SIZE, ColourRole::MUTED);
    let caption = caption(breakdown, scene.view.large_force(group.max_force), group.min_speed);
    let caption_size = caption_style.extent(caption);
    let mut above_caption = canvas.frame;
    let mut names_room = canvas.frame.grown(-3.0);
    // A narrow box has no room for it.
    if caption_size.x + 2.0 * CAPTION_INDENT <= canvas.frame.size().x {
        let caption_top = canvas.frame.max.y - caption_size.y - 4.0;
        canvas.text(vec2(canvas.frame.min.x + CAPTION_INDENT, caption_top), caption, caption_style);
        above_caption.max.y = caption_top + 6.0;
        names_room.max.y = caption_top;
    }
    let fit = Fit::of(breakdown, above_caption.grown(-MARGIN));
    let dart = DART.map(|corner| fit.origin + breakdown.body.heading.rotate(corner));
    canvas.fan(dart, ColourRole::MUTED.faded(0.35));

    if let Some(along) = part_along(breakdown) {
        draw_parts(canvas, &fit, breakdown, along, names_room);
    }
    let width = if breakdown.acting().count() == 1 { LONE_LINK_WIDTH } else { LINK_WIDTH };
    for contribution in breakdown.acting() {
        let is_dimmed = highlight.is_some_and(|lit| lit != Highlight::Link(contribution.link));
        let opacity = if is_dimmed { 0.3 } else { 1.0 };
        let colour = ColourRole::of_link(&group.chain[contribution.link], scene).faded(opacity);
        let tail = fit.place(contribution.total - contribution.applied);
        canvas.arrow(tail, contribution.applied * fit.scale, width, colour);
    }
    let result = result(breakdown);
    // What the limit has cut off the total.
    if result.length() < breakdown.total().length() {
        canvas.dashes(&[fit.place(result), fit.place(breakdown.total())], 4.0, 1.5, ColourRole::RESULT);
    }
    let colour = if breakdown.direction.is_some() { ColourRole::MUTED } else { ColourRole::RESULT };
    canvas.arrow(fit.origin, result * fit.scale, RESULT_WIDTH, colour);
}

/// A direction is no sum of forces, and here it would be taken for theirs. So their total stands in for it.
fn result(breakdown: &ForceBreakdown) -> Vec2 {
    if breakdown.direction.is_some() { breakdown.total() } else { breakdown.force }
}

/// A lone force has nothing to be added to. It is taken apart instead: this much of it is along the heading.
fn part_along(breakdown: &ForceBreakdown) -> Option<Vec2> {
    let heading = breakdown.body.heading;
    (breakdown.acting().count() == 1).then(|| heading * result(breakdown).dot(heading))
}

fn draw_parts(canvas: &mut Canvas, fit: &Fit, breakdown: &ForceBreakdown, along: Vec2, names_room: Region) {
    let heading = breakdown.body.heading;
    let across = result(breakdown) - along;
    // With one part next to nothing, the other lies under the force itself.
    if along.length().min(across.length()) * fit.scale < SHORTEST_PART {
        return;
    }
    let along_name = if along.dot(heading) > 0.0 { "ahead" } else { "back" };
    let across_name = if across.dot(heading.perp()) > 0.0 { "right" } else { "left" };
    let style = TextStyle::label(PART_NAME_SIZE, ColourRole::MUTED);
    for (name, tail, part, outward) in
        [(along_name, Vec2::ZERO, along, -across), (across_name, along, across, along)]
    {
        canvas.arrow(fit.place(tail), part * fit.scale, PART_WIDTH, ColourRole::MUTED);
        let extent = style.extent(name);
        let centre = fit.place(tail + part / 2.0) + outward.normalize() * (extent * 0.7 + 3.0);
        let corner = (centre - extent / 2.0).min(names_room.max - extent).max(names_room.min);
        canvas.text(corner, name, style);
    }
}

fn caption(breakdown: &ForceBreakdown, max_force: f32, min_speed: f32) -> &'static str {
    let total = breakdown.total().length();
    let result = result(breakdown).length();
    let largest = breakdown.acting().map(|each| each.applied.length()).fold(result, f32::max);
    if breakdown.acting().count() == 0 {
        "no force"
    } else if largest < max_force * TINY_SHARE {
        "tiny, and drawn much enlarged"
    } else if breakdown.acting().count() == 1 && (result - total).abs() <= total * SAME_SIZE {
        "one force, which is the result"
    } else if result < total * (1.0 - SAME_SIZE) {
        "tip to tail, cut to max force"
    } else if result > total * (1.0 + SAME_SIZE) {
        "tip to tail, stretched to max force"
    } else if brakes_in_vain(breakdown, min_speed) {
        "tip to tail; it can go no slower"
    } else {
        "tip to tail"
    }
}

/// The result then points back, and yet the vehicle only turns.
fn brakes_in_vain(breakdown: &ForceBreakdown, min_speed: f32) -> bool {
    let is_least = |velocity: Vec2| (velocity.length() - min_speed).abs() < min_speed * SAME_SIZE;
    let brakes = breakdown.force.dot(breakdown.body.velocity) < 0.0;
    brakes && is_least(breakdown.body.velocity) && is_least(breakdown.new_velocity)
}

/// Where the forces start, and how many points long a unit of force is.
struct Fit {
    origin: Vec2,
    scale: f32,
}

impl Fit {
    fn of(breakdown: &ForceBreakdown, mut room: Region) -> Self {
        if breakdown.acting().count() == 0 {
            return Self { origin: room.centre(), scale: 0.0 };
        }
        let result = result(breakdown);
        let mut extent = Region { min: result.min(Vec2::ZERO), max: result.max(Vec2::ZERO) };
        for (contribution, _) in &breakdown.links {
            extent.min = extent.min.min(contribution.total);
            extent.max = extent.max.max(contribution.total);
        }
        if let Some(corner) = part_along(breakdown) {
            room = Region { min: room.min + NAMES_MARGIN, max: room.max - NAMES_MARGIN };
            extent.min = extent.min.min(corner);
            extent.max = extent.max.max(corner);
        }
        // Along an axis on which the forces have no extent, this is infinite, and the other axis decides.
        let scale = (room.size().max(Vec2::ONE) / extent.size()).min_element();
        Self { origin: room.centre() - extent.centre() * scale, scale }
    }

    fn place(&self, force: Vec2) -> Vec2 {
        self.origin + force * self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::document::Document;
    use crate::files::origin::Origin;
    use crate::history::snapshot::Snapshot;
    use crate::history::timeline::Timeline;
    use crate::picture::primitives::font::extent;
    use crate::picture::primitives::shape::Shape;

    #[test]
    fn the_caption_says_when_a_least_speed_keeps_the_result_from_braking() {
        for (speed, angle, is_said) in [(80, 180, true), (120, 180, false), (80, 0, false)] {
            let text = format!(
                "[[group]]\nmin_speed = 80\nvehicles = [{{ velocity = [{speed}, 0] }}]\nbehaviour = [\
                 {{ kind = 'thrust', angle = {angle}, weight = 0.1 }}, \
                 {{ kind = 'thrust', name = 'b', angle = 90, weight = 0.1 }}]"
            );
            let recording = Document::parse(&Origin::Nowhere, &text).unwrap().playable(1).unwrap();
            let breakdown = Snapshot::of(&mut Timeline::new(recording), 0).selected.unwrap();
            assert_eq!(caption(&breakdown, 300.0, 80.0).ends_with("no slower"), is_said, "{speed}, {angle}°");
        }
    }

    #[test]
    fn forces_fill_their_box_however_small_they_are() {
        // Three ahead and four to the right, in a box of 400 × 200.
        for max_force in [0.1, 100.0, 1e8] {
            let text = format!(
                "[[group]]\nmax_force = {max_force}\nvehicles = [{{ velocity = [1, 0] }}]\nbehaviour = [\
                 {{ kind = 'thrust', weight = 0.3 }}, {{ kind = 'thrust', name = 'b', angle = 90, weight = 0.4 }}]"
            );
            let recording = Document::parse(&Origin::Nowhere, &text).unwrap().playable(1).unwrap();
            let breakdown = Snapshot::of(&mut Timeline::new(recording), 0).selected.unwrap();
            let fit = Fit::of(&breakdown, Region { min: Vec2::ZERO, max: vec2(400.0, 200.0) });
            assert!(fit.origin.distance(vec2(125.0, 0.0)) < 0.01);
            assert!(fit.place(breakdown.force).distance(vec2(275.0, 200.0)) < 0.01);
        }
    }

    #[test]
    fn the_names_of_the_parts_keep_above_the_caption_in_every_direction() {
        let mut names = 0;
        for angle in (-180..180).step_by(15) {
            let text = format!(
                "[[group]]\nvehicles = [{{ velocity = [1, 0] }}]\nbehaviour = [{{ kind = 'thrust', angle = {angle} }}]"
            );
            let recording = Document::parse(&Origin::Nowhere, &text).unwrap().playable(1).unwrap();
            let snapshot = Snapshot::of(&mut Timeline::new(recording), 0);
            let mut canvas = Canvas::new(Region { min: Vec2::ZERO, max: vec2(296.0, 193.0) });
            draw(&mut canvas, &snapshot.selected.unwrap(), &snapshot.world.scene, None);
            let mut rooms = Vec::new();
            for shape in &canvas.shapes {
                if let Shape::Text { at, text, size, bold, .. } = shape {
                    rooms.push(Region { min: *at, max: *at + extent(text, *size, *bold) });
                }
            }
            let caption = rooms.remove(0);
            assert!(rooms.iter().all(|name| name.max.y <= caption.min.y + 0.01), "at {angle}°");
            names += rooms.len();
        }
        assert!(names > 0);
    }

    #[test]
    fn the_caption_warns_of_a_force_under_a_fiftieth_of_the_max() {
        for (weight, is_tiny) in [(0.019, true), (0.021, false)] {
            let text =
                format!("[[group]]\nmax_force = 50\nbehaviour = [{{ kind = 'thrust', weight = {weight} }}]");
            let recording = Document::parse(&Origin::Nowhere, &text).unwrap().playable(1).unwrap();
            let breakdown = Snapshot::of(&mut Timeline::new(recording), 0).selected.unwrap();
            assert_eq!(caption(&breakdown, 50.0, 0.0).contains("tiny"), is_tiny, "at a weight of {weight}");
        }
    }
}
