//! A floating window that fits any screen. Its contents scroll, under a title and a button to close it.

use egui::{Align2, Area, Context, Frame, Ui, Vec2, vec2};

use super::buttons::lit_button;
use super::labels::{from_right, label_from_left};
use super::{rects, scroll};
use crate::app::ui::screen::Form;
use crate::app::ui::style::bold;

/// In points: what is left free round it, and round its contents.
const AIR: Vec2 = vec2(16.0, 56.0);
const AIR_ON_A_PHONE: Vec2 = vec2(6.0, 6.0);
const PADDING: f32 = 10.0;
const TITLE_SIZE: f32 = 17.0;
/// The title's row and the line under it take this much more than a button.
const UNDER_THE_TITLE: f32 = 18.0;
/// The contents end this far short of the scroll bar's side.
const BAR_ROOM: i8 = 8;

pub struct Dialog<'a> {
    pub title: &'a str,
    /// In points, where the screen has that much.
    pub width: f32,
    pub corner: Align2,
}

impl Dialog<'_> {
    /// Gives whether it is to be closed.
    pub fn show(self, ctx: &Context, add: impl FnOnce(&mut Ui)) -> bool {
        self.show_bare(ctx, |ui, height| {
            scroll::up_to(ui, "dialog", "contents", height, |ui| {
                let margin = egui::Margin { right: BAR_ROOM, ..egui::Margin::ZERO };
                Frame::NONE.inner_margin(margin).show(ui, add);
            });
        })
    }

    /// For contents that scroll by themselves. `add` is given the height that they may have.
    pub fn show_bare(self, ctx: &Context, add: impl FnOnce(&mut Ui, f32)) -> bool {
        let air = if Form::of(ctx).is_phone() { AIR_ON_A_PHONE } else { AIR };
        let room = ctx.screen_rect().shrink2(air);
        let inside = (room.size() - Vec2::splat(2.0 * PADDING + 2.0)).max(Vec2::splat(1.0));
        let area = Area::new(egui::Id::new(("dialog", self.title)));
        let area = area.pivot(self.corner).fixed_pos(self.corner.pos_in_rect(&room));
        let mut is_closed = false;
        area.show(ctx, |ui| {
            let shown = Frame::window(ui.style()).inner_margin(PADDING).show(ui, |ui| {
                ui.set_width(self.width.min(inside.x));
                ui.horizontal(|ui| {
                    from_right(ui, |ui| {
                        is_closed = lit_button(ui, "Close dialog", "Close", false).clicked();
                        label_from_left(ui, bold(self.title, TITLE_SIZE));
                    });
                });
                ui.separator();
                add(ui, inside.y - ui.spacing().interact_size.y - UNDER_THE_TITLE);
            });
            rects::name(ui, "dialog", shown.response.rect);
        });
        is_closed
    }
}
