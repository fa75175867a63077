//! Zones and sources.

use glam::{Vec2, vec2};

use crate::math::vector::unit;
use crate::model::environment::zone::{Area, Zone};
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;
use crate::text::{abridged, printable};

const EDGE_WIDTH: f32 = 2.5;
const LINE_DASH: f32 = 7.0;

/// They go under the scenery, so that one which lies along a wall shows only in the door.
pub fn draw_lines(painting: &mut Painting) {
    for zone in painting.scene().zones.iter().filter(|zone| zone.line.is_some()) {
        draw_zone(painting, zone);
    }
}

pub fn draw_areas(painting: &mut Painting) {
    let scene = painting.scene();
    for zone in scene.zones.iter().filter(|zone| zone.line.is_none()) {
        draw_zone(painting, zone);
    }
    for source in scene.sources.iter() {
        // One that adds only at a click has no place of its own.
        if let Some(area) = source.shape().filter(|_| source.rate > 0.0) {
            outline(painting, area, ColourRole::MUTED.faded(0.6));
            name(painting, area, &source.name, ColourRole::MUTED);
        }
    }
}

fn draw_zone(painting: &mut Painting, zone: &Zone) {
    let colour = if zone.removes { ColourRole::WARNING } else { ColourRole::ZONE };
    fill(painting, zone.shape(), colour.faded(0.1));
    outline(painting, zone.shape(), colour.faded(0.7));
    name(painting, zone.shape(), &zone.name, colour);
}

fn fill(painting: &mut Painting, area: Area, colour: ColourRole) {
    let region = painting.projection.region(area.region());
    match area {
        Area::Box(_) => painting.canvas.fan(region.corners(), colour),
        Area::Circle { .. } => painting.canvas.disc(region.centre(), region.size().x / 2.0, colour),
        Area::Line(_) => {}
    }
}

fn outline(painting: &mut Painting, area: Area, colour: ColourRole) {
    let region = painting.projection.region(area.region());
    match area {
        Area::Box(_) => painting.canvas.dashed_box(region, EDGE_WIDTH, colour),
        Area::Circle { .. } => {
            painting.canvas.dashed_ring(region.centre(), region.size().x / 2.0, EDGE_WIDTH, colour)
        }
        Area::Line(ends) => {
            let ends = ends.map(|end| painting.projection.to_picture(end));
            painting.canvas.dashes(&ends, LINE_DASH, EDGE_WIDTH, colour);
        }
    }
}

fn name(painting: &mut Painting, area: Area, name: &str, colour: ColourRole) {
    let region = painting.projection.region(area.region());
    let (anchor, outward) = match area {
        Area::Line([from, to]) => (region.centre(), -unit(to - from).perp()),
        Area::Box(_) | Area::Circle { .. } => (vec2(region.centre().x, region.min.y), Vec2::NEG_Y),
    };
    let style = painting.light_label(colour);
    painting.labels.add(Rank::Scenery, anchor, outward, &abridged(&printable(name)), style);
}
