//! What floats over everything and takes no clicks: a notice, the key just pressed, the large pointer.

use egui::{Align2, Color32, Context, Pos2, Rect, RichText, vec2};

use crate::app::state::State;
use crate::app::state::notices::{Notice, Severity};
use crate::app::ui::style::{bold, colour, colour_in, theme};
use crate::picture::primitives::theme::ColourRole;
use crate::text::printable;

/// In points, which clears the legend.
const ABOVE_THE_FOOT: f32 = 70.0;

pub fn show(ctx: &Context, state: &State, stage: Rect) {
    if let Some(current) = state.notices.current() {
        notice(ctx, current, stage);
    }
    if state.settings.show_keys
        && let Some(name) = state.notices.recent_key()
    {
        key(ctx, name, stage);
    }
    if state.settings.large_pointer
        && let Some(tip) = ctx.pointer_latest_pos()
    {
        large_pointer(ctx, tip);
    }
}

fn floating(id: &'static str, pivot: Align2, at: Pos2, stage: Rect) -> egui::Area {
    egui::Area::new(id.into()).pivot(pivot).fixed_pos(at).constrain_to(stage).interactable(false)
}

fn notice(ctx: &Context, notice: &Notice, stage: Rect) {
    let role = match notice.severity {
        Severity::News => ColourRole::TEXT,
        Severity::Error => ColourRole::WARNING,
    };
    let at = stage.center_bottom() - vec2(0.0, ABOVE_THE_FOOT);
    floating("notice", Align2::CENTER_BOTTOM, at, stage).show(ctx, |ui| {
        let text = egui::WidgetText::from(RichText::new(printable(&notice.text)).color(colour(ui, role)));
        let wrapped =
            text.into_galley(ui, Some(egui::TextWrapMode::Wrap), stage.width() * 0.8, egui::TextStyle::Body);
        egui::Frame::popup(ui.style()).show(ui, |ui| ui.label(wrapped));
    });
}

fn key(ctx: &Context, name: &str, stage: Rect) {
    let at = stage.right_bottom() - vec2(20.0, ABOVE_THE_FOOT);
    floating("key", Align2::RIGHT_BOTTOM, at, stage).show(ctx, |ui| {
        egui::Frame::popup(ui.style())
            .inner_margin(12)
            .show(ui, |ui| ui.add(egui::Label::new(bold(name, 30.0)).extend()));
    });
}

fn large_pointer(ctx: &Context, tip: Pos2) {
    let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "pointer".into()));
    let yellow = ColourRole::named("avoid_obstacles").faded(0.3);
    painter.circle_filled(tip, 30.0, colour_in(theme(ctx), yellow));
    let outline = vec![tip, tip + vec2(34.0, 34.0), tip + vec2(14.0, 34.0), tip + vec2(0.0, 48.0)];
    painter.add(egui::Shape::convex_polygon(outline, Color32::WHITE, egui::Stroke::new(2.5, Color32::BLACK)));
}
