//! Zones and sources.

use glam::{Vec2, vec2};

use crate::model::environment::zone::Area;
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;
use crate::text::{abridged, printable};

const EDGE_WIDTH: f32 = 2.5;
const LINE_DASH: f32 = 7.0;

pub fn draw(painting: &mut Painting) {
    let scene = painting.scene();
    for zone in scene.zones.iter() {
        let colour = if zone.removes { ColourRole::WARNING } else { ColourRole::ZONE };
        fill(painting, zone.shape(), colour.faded(0.1));
        outline(painting, zone.shape(), colour.faded(0.7));
        name(painting, zone.shape(), &zone.name, colour);
    }
    for source in scene.sources.iter() {
        // One that adds only at a click has no place of its own.
        if let Some(area) = source.shape().filter(|_| source.rate > 0.0) {
            outline(painting, area, ColourRole::MUTED.faded(0.6));
            name(painting, area, &source.name, ColourRole::MUTED);
        }
    }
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
    let top = vec2(region.centre().x, region.min.y);
    let style = painting.light_label(colour);
    painting.labels.add(Rank::Scenery, top, Vec2::NEG_Y, &abridged(&printable(name)), style);
}
