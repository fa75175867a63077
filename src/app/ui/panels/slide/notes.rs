//! The teacher's notes, at the foot of the slide.

use egui::{Context, TopBottomPanel};

use super::room::{Room, allocate, scrolling};
use crate::app::action::{Action, Shortcut};
use crate::app::state::lesson::LessonPlayer;
use crate::app::ui::screen::wording;
use crate::app::ui::style::colour;
use crate::app::ui::widgets::prose::Prose;
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;

const WARNING: &str = "The room can see these notes. N hides them.";
const WARNING_FOR_TOUCH: &str = "The room can see these notes. A tap hides them.";
/// In points.
const SIZE: f32 = 17.0;
const AIR: f32 = 6.0;
/// Of the slide's height.
const MAX_SHARE: f32 = 0.22;

pub fn show(ctx: &Context, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    let room = Room::of(ctx);
    let written = &lesson.page().notes;
    let notes = Prose::marked_up(if written.is_empty() { "This page has none." } else { written });
    let warning = Prose::plain(wording(ctx, WARNING, WARNING_FOR_TOUCH), true);
    let parts = [(warning, ColourRole::WARNING), (notes, ColourRole::TEXT)];
    let max_height = room.height * MAX_SHARE;
    let (size, height) = room.fit(SIZE, max_height, |size| {
        parts.iter().map(|(prose, _)| prose.lay_out(ctx, size, room.width, max_height).size.y).sum()
    });
    room.band(ctx, TopBottomPanel::bottom("slide notes"), AIR, height + AIR, |ui, rect| {
        ui.painter().rect_filled(ui.max_rect(), 0.0, colour(ui, ColourRole::RULE.faded(0.45)));
        rects::name(ui, "notes", rect);
        scrolling(ui, lesson.index(), rect.with_max_y(rect.min.y + height), |ui, in_sight| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (prose, role) in &parts {
                let (words, place) = allocate(ui, prose, size, room.width, in_sight);
                words.paint(ui.painter(), place.min, colour(ui, *role));
            }
            if ui.interact(ui.min_rect(), ui.id().with("hide"), egui::Sense::click()).clicked() {
                actions.push(Action::Shortcut(Shortcut::Notes));
            }
        });
    });
}
