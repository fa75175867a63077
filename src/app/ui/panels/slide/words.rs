//! A slide's text, which gives way to the answer, and its formulas.

use egui::{CentralPanel, Context, Rect, Sense, SidePanel, TopBottomPanel, Ui, Vec2, vec2};

use super::illustration;
use super::room::{Room, allocate, scrolling};
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::ui::screen::Form;
use crate::app::ui::style::{colour, panel_frame};
use crate::app::ui::widgets::painter::{paint, to_point};
use crate::app::ui::widgets::prose::Prose;
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;
use crate::picture::primitives::typeset::{Block, typeset};
use crate::teaching::lesson::Page;

/// In points: below a stage, and on a page that has none.
const SIZE: f32 = 24.0;
const SIZE_ALONE: f32 = 32.0;
const AIR: f32 = 8.0;
const AIR_ALONE: f32 = 18.0;
/// Of the slide's height.
const STAGES_LEAST_SHARE: f32 = 0.3;
const WORDS_LEAST_SHARE: f32 = 0.1;
/// Of the slide's width. Wider formulas go below the text.
const MAX_SHARE_BESIDE: f32 = 0.45;
/// Of the slide's width, beside a picture or a stage.
const SHARE_BESIDE_A_PICTURE: f32 = 0.5;
const SHARE_BESIDE_A_STAGE: f32 = 0.36;
/// In font sizes of the text: below a stage, and on a page that has none.
const FORMULA_SIZE: f32 = 1.2;
const FORMULA_SIZE_ALONE: f32 = 1.5;
const NARROWEST_WITH_FORMULAS_BESIDE: f32 = 26.0;
const GAP: Vec2 = vec2(1.5, 0.6);
const ANSWER: ColourRole = ColourRole::named("cohesion");

pub fn show_by_the_stage(ctx: &Context, room: Room, lesson: &LessonPlayer) {
    let words = Words::of(lesson.page());
    let has_words = words.plan(ctx, SIZE, room.width, 0.0).height > 0.0;
    if Form::of(ctx) == Form::Sideways && has_words {
        show_beside_the_stage(ctx, room, lesson, words);
    } else {
        show_below_the_stage(ctx, room, lesson, words);
    }
}

/// A phone on its side has no height to spare.
fn show_beside_the_stage(ctx: &Context, room: Room, lesson: &LessonPlayer, words: Words) {
    let panel =
        SidePanel::left("slide words beside").exact_width((room.width * SHARE_BESIDE_A_STAGE).round());
    panel.resizable(false).show_separator_line(false).frame(panel_frame(ctx, 0, 0)).show(ctx, |ui| {
        let whole = ui.max_rect();
        let rect = Rect::from_min_max(whole.min + vec2(room.margin(), room.points(AIR)), whole.max);
        if rect.is_positive() {
            let height_at = |size| words.plan(ctx, size, rect.width(), rect.height()).height;
            let (size, _) = room.fit(SIZE, rect.height(), height_at);
            words.show(ui, lesson, size, rect);
        }
        ui.expand_to_include_rect(whole);
    });
}

fn show_below_the_stage(ctx: &Context, room: Room, lesson: &LessonPlayer, mut words: Words) {
    let spare = ctx.available_rect().height() - room.height * STAGES_LEAST_SHARE;
    let max_height = spare.max(room.height * WORDS_LEAST_SHARE);
    let (mut size, height) =
        room.fit(SIZE, max_height, |size| words.plan(ctx, size, room.width, max_height).height);
    // An answer that is too long must not make the text small too, nor the other way round.
    if height >= max_height {
        words.keep_only_what_is_on_show(lesson);
        (size, _) = room.fit(SIZE, height, |size| words.plan(ctx, size, room.width, height).height);
    }
    room.band(ctx, TopBottomPanel::bottom("slide words"), room.points(AIR), height + 1.0, |ui, rect| {
        words.show(ui, lesson, size, rect.with_max_y(rect.min.y + height));
    });
}

pub fn show_in_place_of_the_stage(ctx: &Context, room: Room, lesson: &LessonPlayer) {
    let page = lesson.page();
    let words = Words::of(page);
    CentralPanel::default().frame(panel_frame(ctx, 0, 0)).show(ctx, |ui| {
        let mut rect = ui.max_rect().shrink2(vec2(room.margin(), room.points(AIR_ALONE)));
        if !rect.is_positive() {
            return;
        }
        if words.plan(ctx, SIZE, room.width, 0.0).height == 0.0 {
            illustration::show(ui, room, page, rect);
            return;
        }
        if page.illustration.is_some() && room.is_upright() {
            let middle = rect.min.y + rect.height() * SHARE_BESIDE_A_PICTURE;
            illustration::show(ui, room, page, rect.with_min_y(middle + room.margin()));
            rect.max.y = middle;
        } else if page.illustration.is_some() {
            let middle = rect.min.x + rect.width() * SHARE_BESIDE_A_PICTURE;
            illustration::show(ui, room, page, rect.with_min_x(middle + room.margin()));
            rect.max.x = middle;
        }
        let height_at = |size| words.plan(ctx, size, rect.width(), rect.height()).height;
        let (mut size, height) = room.fit(SIZE_ALONE, rect.height(), height_at);
        if height >= rect.height() {
            (size, _) = room.fit(SIZE, rect.height(), height_at);
        }
        words.show(ui, lesson, size, rect);
    });
}

struct Words<'a> {
    page: &'a Page,
    text: Prose,
    answer: Prose,
}

/// Where things go, with room for whichever of the text and the answer is longer.
struct Plan {
    text_width: f32,
    text_height: f32,
    /// The page's formula and the answer's, each with its place among the two.
    formulas: [(Vec2, Block); 2],
    formulas_size: Vec2,
    are_formulas_beside: bool,
    height: f32,
}

impl<'a> Words<'a> {
    fn of(page: &'a Page) -> Self {
        Self { page, text: Prose::marked_up(&page.text), answer: Prose::marked_up(&page.answer) }
    }

    fn shows_answer(&self, lesson: &LessonPlayer) -> bool {
        lesson.phase() == Phase::Answered && !self.page.answer.is_empty()
    }

    fn keep_only_what_is_on_show(&mut self, lesson: &LessonPlayer) {
        let hidden = if self.shows_answer(lesson) { &mut self.text } else { &mut self.answer };
        *hidden = Prose::marked_up("");
    }

    fn plan(&self, ctx: &Context, size: f32, width: f32, enough: f32) -> Plan {
        let formulas = self.place_formulas(size, width);
        let corners = formulas.iter().map(|(at, block)| *at + size_of(block));
        let formulas_size = corners.fold(Vec2::ZERO, Vec2::max);
        let has_formulas = formulas_size.x > 0.0;
        let are_formulas_beside = self.page.has_scene()
            && has_formulas
            && formulas_size.x <= width * MAX_SHARE_BESIDE
            && width >= NARROWEST_WITH_FORMULAS_BESIDE * size;

        let text_width = if are_formulas_beside { width - formulas_size.x - GAP.x * size } else { width };
        let height_of = |prose: &Prose| prose.lay_out(ctx, size, text_width, enough).size.y;
        let text_height = height_of(&self.text).max(height_of(&self.answer));
        let height = if are_formulas_beside || !has_formulas {
            text_height.max(formulas_size.y)
        } else {
            text_height + GAP.y * size + formulas_size.y
        };
        Plan { text_width, text_height, formulas, formulas_size, are_formulas_beside, height }
    }

    /// On one baseline if there is room and a stage wants the height, and otherwise one above the other.
    fn place_formulas(&self, size: f32, width: f32) -> [(Vec2, Block); 2] {
        let full_size =
            (size * if self.page.has_scene() { FORMULA_SIZE } else { FORMULA_SIZE_ALONE }).round();
        let set = |terms, role| typeset(terms, full_size, width, role);
        let first = set(&self.page.parsed_formula, ColourRole::TEXT);
        let second = set(&self.page.parsed_answer_formula, ANSWER.legible());
        if first.size().x == 0.0 || second.size().x == 0.0 {
            return [(Vec2::ZERO, first), (Vec2::ZERO, second)];
        }
        let left = first.size().x + GAP.x * size;
        if left + second.size().x > width || !self.page.has_scene() {
            let inset = (second.size().x - first.size().x) / 2.0;
            let below = vec2((-inset).max(0.0), first.size().y + GAP.y * size);
            return [(vec2(inset.max(0.0), 0.0), first), (below, second)];
        }
        let baseline = first.ascent().max(second.ascent());
        [(vec2(0.0, baseline - first.ascent()), first), (vec2(left, baseline - second.ascent()), second)]
    }

    fn show(&self, ui: &mut Ui, lesson: &LessonPlayer, size: f32, rect: Rect) {
        let plan = self.plan(ui.ctx(), size, rect.width(), rect.height());
        let is_answered = lesson.phase() == Phase::Answered;
        let shows_answer = self.shows_answer(lesson);
        let prose = if shows_answer { &self.answer } else { &self.text };
        rects::name(ui, "words", rect);

        scrolling(ui, (lesson.index(), shows_answer), rect, |ui, in_sight| {
            let (words, place) = allocate(ui, prose, size, plan.text_width, in_sight);
            let mut text_corner = place.min;
            let corner = if plan.are_formulas_beside {
                text_corner.y += (plan.formulas_size.y - words.size.y).max(0.0) / 2.0;
                place.min + vec2(rect.width() - plan.formulas_size.x, 0.0)
            } else {
                let top = words.size.y.max(plan.text_height.min(rect.height())) + GAP.y * size;
                place.min + vec2((rect.width() - plan.formulas_size.x) / 2.0, top)
            };
            words.paint(ui.painter(), text_corner, colour(ui, ColourRole::TEXT));
            if shows_answer {
                // A stroke in the margin says that these words are new.
                let left = text_corner - vec2(size / 2.0, 0.0);
                let stroke = Rect::from_min_size(left, vec2(size / 5.0, words.size.y));
                let clip = ui.clip_rect().expand2(vec2(size, 0.0));
                let mut painter = ui.painter().clone();
                painter.set_clip_rect(clip);
                painter.rect_filled(stroke, size / 10.0, colour(ui, ANSWER));
            }

            if plan.formulas_size.x > 0.0 {
                ui.allocate_rect(Rect::from_min_size(corner, plan.formulas_size), Sense::hover());
            }
            for (at, block) in plan.formulas.into_iter().take(if is_answered { 2 } else { 1 }) {
                paint(block.shapes_at(to_point(corner + at)), ui.painter());
            }
        });
    }
}

fn size_of(block: &Block) -> Vec2 {
    vec2(block.size().x, block.size().y)
}
