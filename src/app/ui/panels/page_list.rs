//! The lesson's pages, to jump by. Each goes by its heading, so no title gives an answer away.

use egui::{Align2, Button, Context, RichText, ScrollArea, Ui, vec2};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::widgets::rects;
use crate::text::printable;

/// In points.
const SIZE: f32 = 18.0;
const WIDEST: f32 = 640.0;
/// What the window's frame and title take, with some air round them.
const SURROUND: egui::Vec2 = vec2(60.0, 130.0);
/// More letters of a heading than this are not needed to know it by.
const MAX_LETTERS: usize = 120;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let Some(lesson) = &state.lesson else { return actions };
    if !state.panels.is_on(Switch::PageList) {
        return actions;
    }
    let room = (ctx.screen_rect().size() - SURROUND).max(vec2(SIZE, SIZE));
    let mut stays_open = true;
    let window = egui::Window::new("Pages").open(&mut stays_open).collapsible(false).resizable(false);
    window.anchor(Align2::RIGHT_BOTTOM, [-20.0, -64.0]).show(ctx, |ui| {
        ui.set_width(room.x.min(WIDEST));
        let area = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        area.show(ui, |ui| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
                lines(ui, state, lesson, &mut actions);
            })
        });
    });
    if !stays_open {
        actions.push(Action::Toggle(Switch::PageList));
    }
    actions
}

fn lines(ui: &mut Ui, state: &State, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
    for (index, page) in lesson.pages().iter().enumerate() {
        let mut letters = page.heading().chars();
        let mut heading: String = letters.by_ref().take(MAX_LETTERS).collect();
        if letters.next().is_some() {
            heading.push('…');
        }
        // The space is as wide as a digit.
        let text = RichText::new(format!("{:\u{2007}>2}   {}", index + 1, printable(&heading))).size(SIZE);
        let is_chosen = index == lesson.chosen_in_list();
        let response = ui.add(Button::new(text).wrap().selected(is_chosen));
        rects::name(ui, format_args!("page {}", index + 1), response.rect);
        if response.clicked() {
            actions.push(Action::TurnTo(index));
        }
        if is_chosen && (ui.is_sizing_pass() || state.notices.was_key_pressed_in_this_frame()) {
            response.scroll_to_me(None);
        }
    }
}
