//! Where the vehicles have been.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::history::timeline::Footprint;
use crate::model::body::Body;
use crate::picture::context::Painting;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::group::Group;

/// With up to this many vehicles, every trail is bold. With more, only the selected one's is.
const MAX_BOLD: usize = 8;
/// With more vehicles than this, faint trails are drawn only if the view asks, and are cut shorter still.
const CROWDED: usize = 40;
/// A trail goes through one footprint in this many.
const BOLD_STRIDE: usize = 2;
const FAINT_STRIDE: usize = 7;
/// With fewer steps a second than this, a bold trail that skipped one would miss a turn.
const SLOW_RATE: f32 = 60.0;
/// Whole trails skip footprints, so as to have no more points than this between them.
const MAX_WHOLE_POINTS: usize = 100_000;
/// A bold trail fades in this many pieces.
const FADES: usize = 4;
/// The seconds between two strobe dots.
const STROBE_TIME: f64 = 0.25;

pub fn draw(painting: &mut Painting) {
    draw_all(painting, None);
}

pub fn draw_ghost(painting: &mut Painting) {
    draw_all(painting, Some(ColourRole::MUTED.faded(0.6)));
}

/// One vehicle, and how its trail looks.
struct Trail<'a> {
    lasting_id: usize,
    body: &'a Body,
    group: &'a Group,
    colour: ColourRole,
}

/// A `tint` takes the place of every vehicle's own colour.
fn draw_all(painting: &mut Painting, tint: Option<ColourRole>) {
    let snapshot = painting.snapshot;
    let scene = painting.scene();
    let world = &snapshot.world;
    let count = world.vehicle_count();
    let footprints = since_count_changed(&snapshot.trail, scene.vehicle_count());
    if footprints.is_empty() {
        return;
    }
    let shows_all = painting.request.view.all_trails;
    if shows_all {
        draw_whole_trails(painting, footprints, tint);
    }
    let has_others = !shows_all && !painting.request.view.leaves_others_plain();
    let faint_length = if count > CROWDED { 30 } else { 90 };
    let recent = &footprints[footprints.len().saturating_sub(faint_length)..];

    for (id, (body, lasting_id)) in world.bodies().zip(world.lasting_ids()).enumerate() {
        let (group_index, _) = world.find(id).expect("every body is in a group");
        let group = &scene.groups[group_index];
        let is_selected = snapshot.selected.as_ref().is_some_and(|selected| selected.id == id);
        let colour = match tint {
            Some(tint) => tint,
            None if is_selected => ColourRole::SELECTED.faded(0.75),
            None => ColourRole::of_group(group, group_index),
        };
        let trail = Trail { lasting_id, body, group, colour };
        if is_selected || (has_others && count <= MAX_BOLD) {
            trail.draw_bold(painting, footprints);
        } else if has_others && (count <= CROWDED || painting.request.view.everyone) {
            trail.draw_faint(painting, recent);
        }
    }
}

/// Of everyone who has left a footprint, whether or not they are still there.
fn draw_whole_trails(painting: &mut Painting, footprints: &[Footprint], tint: Option<ColourRole>) {
    let world = &painting.snapshot.world;
    let positions: usize = footprints.iter().map(|footprint| footprint.positions.len()).sum();
    let stride = positions.div_ceil(MAX_WHOLE_POINTS).max(1);
    let mut tracks: BTreeMap<usize, Vec<Vec2>> = BTreeMap::new();
    for footprint in footprints.iter().rev().step_by(stride) {
        for &(lasting_id, position) in footprint.positions.iter() {
            tracks.entry(lasting_id).or_default().push(painting.projection.to_picture(position));
        }
    }
    let is_crowded = tracks.len() > CROWDED;
    let [width, opacity] = if is_crowded { [1.2, 0.45] } else { [2.2, 0.8] };
    for (lasting_id, points) in tracks {
        let found = world.scene.find(lasting_id).or(world.find_lasting(lasting_id));
        // Of one that a source added and that has gone, only the first source's group is left to go by.
        let of_a_source = || world.scene.group_called(&world.scene.sources.first()?.group.0);
        let Some(index) = found.map(|(index, _)| index).or_else(of_a_source) else { continue };
        let group = &world.scene.groups[index];
        let colour = tint.unwrap_or(ColourRole::of_group(group, index)).faded(opacity);
        draw_unbroken(painting, &points, group, stride, width, colour);
    }
}

/// Wrapping, being dragged and starting again are not motion, so the line breaks where it jumps.
fn draw_unbroken(
    painting: &mut Painting,
    points: &[Vec2],
    group: &Group,
    stride: usize,
    width: f32,
    colour: ColourRole,
) {
    // At a high step rate a shove is large beside one step, so allow for a longer one.
    let interval = painting.scene().dt().max(1.0 / 30.0);
    let furthest_move = group.highest_speed() * interval * stride as f32 + group.radius;
    let longest_segment = furthest_move * painting.projection.scale;
    for unbroken in points.chunk_by(|a, b| a.distance(*b) <= longest_segment) {
        painting.canvas.line(unbroken, width, colour);
    }
}

/// Before the scene's number of vehicles last changed, an id meant another vehicle.
fn since_count_changed(footprints: &[Footprint], count: usize) -> &[Footprint] {
    match footprints.iter().rposition(|footprint| footprint.scene_count != count) {
        Some(last_stale) => &footprints[last_stale + 1..],
        None => footprints,
    }
}

impl Trail<'_> {
    fn draw_bold(&self, painting: &mut Painting, footprints: &[Footprint]) {
        let stride = if painting.scene().dt() > 1.0 / SLOW_RATE { 1 } else { BOLD_STRIDE };
        let points = self.points(painting, footprints, stride);
        let piece_length = points.len().div_ceil(FADES);
        for (age, start) in (0..points.len()).step_by(piece_length).enumerate() {
            // One point more, to join up with the next piece.
            let end = (start + piece_length + 1).min(points.len());
            let opacity = 0.95 - 0.2 * age as f32;
            draw_unbroken(painting, &points[start..end], self.group, stride, 3.5, self.colour.faded(opacity));
        }
        if painting.request.view.strobe {
            self.draw_strobe_dots(painting, footprints);
        }
    }

    fn draw_faint(&self, painting: &mut Painting, footprints: &[Footprint]) {
        let points = self.points(painting, footprints, FAINT_STRIDE);
        draw_unbroken(painting, &points, self.group, FAINT_STRIDE, 1.5, self.colour.faded(0.22));
    }

    /// In the picture, from the vehicle backward.
    fn points(&self, painting: &Painting, footprints: &[Footprint], stride: usize) -> Vec<Vec2> {
        let older = footprints.iter().rev().step_by(stride).skip(1);
        let positions = older.map_while(|footprint| footprint.position_of(self.lasting_id));
        // The body is drawn a little behind its newest footprint, and stands in for it.
        let mut points = vec![painting.position_of(self.body)];
        points.extend(positions.map(|position| painting.projection.to_picture(position)));
        points
    }

    fn draw_strobe_dots(&self, painting: &mut Painting, footprints: &[Footprint]) {
        for pair in footprints.windows(2) {
            if flashes_by(pair[0].time) != flashes_by(pair[1].time)
                && let Some(position) = pair[1].position_of(self.lasting_id)
            {
                let at = painting.projection.to_picture(position);
                painting.canvas.disc(at, 4.5, self.colour.legible());
            }
        }
    }
}

/// How often the strobe has flashed. A time that rounding has left just short of a flash counts.
fn flashes_by(time: f64) -> f64 {
    ((time + 1e-6) / STROBE_TIME).floor()
}
