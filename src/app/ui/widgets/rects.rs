//! Where each named widget was drawn, so that tests can find it. Nothing is kept unless they ask.

use std::collections::BTreeMap;
use std::fmt::Display;

use egui::{Context, Id, Rect, Ui};

use crate::picture::primitives::camera::Projection;

#[derive(Clone, Default)]
pub struct WidgetRects {
    is_kept: bool,
    pub by_name: BTreeMap<String, Rect>,
    pub stage_projection: Option<Projection>,
}

pub fn keep(ctx: &Context) {
    with_rects(ctx, |rects| rects.is_kept = true);
}

pub fn begin_frame(ctx: &Context) {
    with_rects(ctx, |rects| rects.by_name.clear());
}

pub fn name(ui: &Ui, name: impl Display, rect: Rect) {
    with_rects(ui.ctx(), |rects| {
        if rects.is_kept {
            rects.by_name.insert(name.to_string(), rect);
        }
    });
}

pub fn note_stage_projection(ui: &Ui, projection: Projection) {
    with_rects(ui.ctx(), |rects| rects.stage_projection = Some(projection));
}

pub fn of_last_frame(ctx: &Context) -> WidgetRects {
    with_rects(ctx, |rects| rects.clone())
}

fn with_rects<T>(ctx: &Context, use_them: impl FnOnce(&mut WidgetRects) -> T) -> T {
    ctx.data_mut(|data| use_them(data.get_temp_mut_or_default(Id::NULL)))
}
