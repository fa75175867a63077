//! The side panel's width and margins, which its parts and the bottom bar line up with.

use egui::{Context, Ui};

use crate::app::ui::screen::{self, Form};

/// In points.
const MARGIN: i8 = 12;
/// Any wider, and the labels of two compared worlds would shrink at 1280 × 720.
const INNER_WIDTH: f32 = 316.0;
const INNER_WIDTH_FOR_FINGERS: f32 = 296.0;
/// In a narrower window the panel is narrower too.
const WIDE_WINDOW: f32 = 1200.0;
const NARROW_INNER_WIDTH: f32 = 276.0;
/// A phone on its side has width to spare, for longer sliders.
const WIDEST_SIDEWAYS: f32 = 340.0;
const SHARE_SIDEWAYS: f32 = 0.43;

pub fn inner_width(ctx: &Context) -> f32 {
    if Form::of(ctx) == Form::Sideways {
        return (ctx.screen_rect().width() * SHARE_SIDEWAYS)
            .round()
            .clamp(INNER_WIDTH_FOR_FINGERS, WIDEST_SIDEWAYS);
    }
    if ctx.screen_rect().width() >= WIDE_WINDOW {
        INNER_WIDTH
    } else if screen::is_for_fingers(ctx) {
        INNER_WIDTH_FOR_FINGERS
    } else {
        NARROW_INNER_WIDTH
    }
}

pub fn outer_width(ctx: &Context) -> f32 {
    inner_width(ctx) + 2.0 * f32::from(MARGIN)
}

/// The margins are inside the scrolling part, so that its bar covers nothing.
pub fn inset<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) {
    egui::Frame::NONE.inner_margin(egui::Margin::symmetric(MARGIN, 2)).show(ui, add);
}
