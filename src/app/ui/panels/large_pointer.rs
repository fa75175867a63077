//! A pointer that the back row can see.

use egui::{Color32, Context, vec2};

use crate::app::state::State;
use crate::app::ui::style::{colour_in, theme};
use crate::picture::primitives::theme::ColourRole;

pub fn show(ctx: &Context, state: &State) {
    if !state.settings.large_pointer {
        return;
    }
    let Some(tip) = ctx.pointer_latest_pos() else { return };
    let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "pointer".into()));
    let yellow = ColourRole::named("avoid_obstacles").faded(0.3);
    painter.circle_filled(tip, 30.0, colour_in(theme(ctx), yellow));
    let outline = vec![tip, tip + vec2(34.0, 34.0), tip + vec2(14.0, 34.0), tip + vec2(0.0, 48.0)];
    painter.add(egui::Shape::convex_polygon(outline, Color32::WHITE, egui::Stroke::new(2.5, Color32::BLACK)));
}
