//! The choices, as cards. A click on one is a vote, and the right one gets a tick.

use egui::{Align2, Context, FontId, Rect, Sense, Stroke, StrokeKind, TopBottomPanel, Ui, Vec2, pos2, vec2};

use super::room::{Room, scrolling};
use crate::app::action::Action;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::ui::screen::row_height;
use crate::app::ui::style::{BOLD, colour};
use crate::app::ui::widgets::prose::{LaidOut, Prose};
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;

/// In points. The smaller is taken where it saves a line.
const SIZES: [f32; 2] = [26.0, 24.0];
const AIR: f32 = 6.0;
/// Of the slide's height. With no stage, the choices may have twice this.
const MAX_SHARE: f32 = 0.27;
/// In font sizes. Every card keeps room for the tick, so that none stands out before the reveal.
const PADDING: Vec2 = vec2(0.5, 0.38);
const LETTER_WIDTH: f32 = 1.1;
const TICK_WIDTH: f32 = 1.05;
const VOTES_WIDTH: f32 = 1.4;
const TRIMMINGS: f32 = 2.0 * PADDING.x + LETTER_WIDTH + TICK_WIDTH + VOTES_WIDTH;
const GAP: f32 = 0.45;
const CORNER: f32 = 0.35;
/// In a narrower card, words would be broken.
const NARROWEST_WORDS: f32 = 7.0;
const RIGHT: ColourRole = ColourRole::named("cohesion");

struct Card {
    /// From the top left corner of them all.
    rect: Rect,
    words: LaidOut,
}

pub fn show(ctx: &Context, room: Room, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    let page = lesson.page();
    let choices: Vec<Prose> = page.choices.iter().map(|choice| Prose::plain(choice, false)).collect();
    let max_height = room.height * MAX_SHARE * if page.has_scene() { 1.0 } else { 2.0 };
    let height_at = |size| height_of(&arrange(ctx, &choices, size, room.width));
    let [large, small] = SIZES;
    let saves_a_line = height_at(room.points(large)) - height_at(room.points(small)) > room.points(small);
    let (size, height) = room.fit(if saves_a_line { small } else { large }, max_height, height_at);
    let cards = arrange(ctx, &choices, size, room.width);

    let air = room.points(AIR);
    room.band(ctx, TopBottomPanel::top("slide choices"), air, height + air, |ui, rect| {
        scrolling(ui, lesson.index(), rect.with_max_y(rect.min.y + height), |ui, _| {
            let (all, _) = ui.allocate_exact_size(vec2(room.width, height_of(&cards)), Sense::hover());
            for (index, card) in cards.iter().enumerate() {
                let rect = card.rect.translate(all.min.to_vec2());
                rects::name(ui, format_args!("choice {}", index + 1), rect);
                if ui.interact(rect, ui.id().with(index), Sense::click()).clicked() {
                    actions.push(Action::Vote(index));
                }
                paint(ui, lesson, index, rect, &card.words, size);
            }
        });
    });
}

fn height_of(cards: &[Card]) -> f32 {
    cards.iter().map(|card| card.rect.max.y).fold(0.0, f32::max)
}

/// In one row if they fit, and otherwise in the grid that takes the least height.
fn arrange(ctx: &Context, choices: &[Prose], size: f32, width: f32) -> Vec<Card> {
    let gap = GAP * size;
    let mut row = Vec::new();
    let mut left = 0.0;
    for choice in choices {
        let mut words = choice.lay_out(ctx, size, width, 0.0);
        // A choice may be only its letter, as where it stands for a run.
        words.size.y = words.size.y.max(size);
        let card_size =
            (words.size + vec2(TRIMMINGS, 2.0 * PADDING.y) * size).max(vec2(0.0, row_height(ctx)));
        row.push(Card { rect: Rect::from_min_size(pos2(left, 0.0), card_size), words });
        left += card_size.x + gap;
    }
    if left - gap <= width && row.iter().all(|card| card.words.size.y < 2.0 * size) {
        return row;
    }
    let widest = row.iter().map(|card| card.words.size.x + 1.0).fold(0.0, f32::max);
    let narrowest_card = widest.min(NARROWEST_WORDS * size) + TRIMMINGS * size;
    let most_columns = ((width + gap) / (narrowest_card + gap)) as usize;
    let grids =
        (1..=most_columns.clamp(1, choices.len())).map(|columns| grid(ctx, choices, size, width, columns));
    grids.min_by(|a, b| height_of(a).total_cmp(&height_of(b))).expect("one column is always tried")
}

fn grid(ctx: &Context, choices: &[Prose], size: f32, width: f32, columns: usize) -> Vec<Card> {
    let gap = GAP * size;
    let card_width = (width + gap) / columns as f32 - gap;
    let mut cards = Vec::new();
    let mut top = 0.0;
    for row in choices.chunks(columns) {
        let lay_out =
            |choice: &Prose| choice.lay_out(ctx, size, card_width - TRIMMINGS * size, f32::INFINITY);
        let row: Vec<LaidOut> = row.iter().map(lay_out).collect();
        let height = row.iter().map(|words| words.size.y).fold(size, f32::max) + 2.0 * PADDING.y * size;
        let height = height.max(row_height(ctx));
        for (column, words) in row.into_iter().enumerate() {
            let corner = pos2(column as f32 * (card_width + gap), top);
            cards.push(Card { rect: Rect::from_min_size(corner, vec2(card_width, height)), words });
        }
        top += height + gap;
    }
    cards
}

fn paint(ui: &Ui, lesson: &LessonPlayer, index: usize, rect: Rect, words: &LaidOut, size: f32) {
    let correct = lesson.page().correct;
    let is_marked = lesson.phase() == Phase::Answered && correct > 0;
    let is_right = is_marked && index + 1 == correct;
    let ink = colour(ui, if is_marked && !is_right { ColourRole::MUTED } else { ColourRole::TEXT });
    let painter = ui.painter();
    let bold = FontId::new(size, BOLD.clone());
    let left = rect.left_center() + vec2(PADDING.x * size, 0.0);
    let words_left = left + vec2(LETTER_WIDTH * size, 0.0);

    if is_right {
        let outline = Stroke::new(2.5, colour(ui, RIGHT));
        painter.rect(rect, CORNER * size, colour(ui, RIGHT.faded(0.16)), outline, StrokeKind::Inside);
        let tick_right = words_left + vec2(words.size.x + TICK_WIDTH * size, 0.0);
        painter.text(tick_right, Align2::RIGHT_CENTER, "✓", bold.clone(), colour(ui, RIGHT.legible()));
    } else {
        painter.rect_filled(rect, CORNER * size, colour(ui, ColourRole::RULE.faded(0.45)));
    }
    painter.text(left, Align2::LEFT_CENTER, char::from(b'a' + index as u8), bold, ink);
    words.paint(painter, words_left - vec2(0.0, words.size.y / 2.0), ink);

    let votes = lesson.votes()[index];
    if votes > 0 {
        let text = votes.to_string();
        // A digit is under two thirds of its font size wide.
        let font = FontId::proportional(size.min(VOTES_WIDTH * size * 1.35 / text.len() as f32).round());
        let right = rect.right_center() - vec2(PADDING.x * size, 0.0);
        painter.text(right, Align2::RIGHT_CENTER, text, font, colour(ui, ColourRole::ACCENT));
    }
}
