//! The top of a slide: its question or title, and the choices.

use egui::{Context, Rect, TopBottomPanel};

use super::choices;
use super::room::{Room, allocate, scrolling};
use crate::app::action::Action;
use crate::app::state::lesson::LessonPlayer;
use crate::app::ui::style::colour;
use crate::app::ui::widgets::prose::Prose;
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;

/// In points. The larger is for a heading that it leaves on one line.
const LARGE_SIZE: f32 = 36.0;
const SIZE: f32 = 32.0;
/// A line is not as tall as this many font sizes.
const ONE_LINE: f32 = 1.5;
/// Of the slide's height: three lines.
const MAX_SHARE: f32 = 0.17;
/// It is as tall as a line of small text on any slide, since a message may need it.
const AIR_ABOVE: f32 = 18.0;
const AIR_BELOW: f32 = 6.0;

/// Gives the empty line above the heading.
pub fn show(ctx: &Context, room: Room, lesson: &LessonPlayer, actions: &mut Vec<Action>) -> Rect {
    let slide = ctx.available_rect().shrink2(egui::vec2(room.margin(), 0.0));
    let heading = Prose::plain(lesson.page().heading(), true);
    let max_height = room.height * MAX_SHARE;
    let height_at = |size| heading.lay_out(ctx, size, room.width, max_height).size.y;
    let is_short = height_at(room.points(LARGE_SIZE)) < room.points(LARGE_SIZE) * ONE_LINE;
    let (size, height) = room.fit(if is_short { LARGE_SIZE } else { SIZE }, max_height, height_at);

    let panel = TopBottomPanel::top("slide heading");
    room.band(ctx, panel, AIR_ABOVE, height + room.points(AIR_BELOW), |ui, rect| {
        let rect = rect.with_max_y(rect.min.y + height);
        rects::name(ui, "heading", rect);
        scrolling(ui, lesson.index(), rect, |ui, in_sight| {
            let (words, place) = allocate(ui, &heading, size, room.width, in_sight);
            words.paint(ui.painter(), place.min, colour(ui, ColourRole::TEXT));
        });
    });
    if !lesson.page().choices.is_empty() {
        choices::show(ctx, room, lesson, actions);
    }
    slide.with_max_y(slide.min.y + AIR_ABOVE)
}
