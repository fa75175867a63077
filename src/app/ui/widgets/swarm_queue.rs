//! Swarms that wait for the graphics card. Widgets cannot reach that, so the window draws them after its frame.

use egui::layers::ShapeIdx;
use egui::{Context, Id, Painter, Rect, Shape};

use crate::picture::primitives::swarm::Swarm;

/// Swarms that follow each other in a picture, and the place that is kept for them among its shapes.
#[derive(Clone)]
pub struct WaitingSwarms {
    pub swarms: Vec<Swarm>,
    painter: Painter,
    place: ShapeIdx,
}

impl WaitingSwarms {
    pub fn rect(&self) -> Rect {
        self.painter.clip_rect()
    }

    pub fn show_as(&self, shape: Shape) {
        self.painter.set(self.place, shape);
    }
}

/// Runs a frame, and gives the swarms that it has left undrawn.
pub fn gather(ctx: &Context, frame: impl FnOnce()) -> Vec<WaitingSwarms> {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Vec::<WaitingSwarms>::new()));
    frame();
    ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default()
}

pub fn is_gathering(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<Vec<WaitingSwarms>>(Id::NULL).is_some())
}

pub fn add(painter: &Painter, swarms: Vec<Swarm>) {
    let waiting = WaitingSwarms { swarms, painter: painter.clone(), place: painter.add(Shape::Noop) };
    painter.ctx().data_mut(|data| data.get_temp_mut_or_default::<Vec<WaitingSwarms>>(Id::NULL).push(waiting));
}
