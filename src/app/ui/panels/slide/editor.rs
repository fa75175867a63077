//! A slide that is being edited. Its heading, choices and words are fields, each where it will stand.

use egui::{CentralPanel, Context, FontId, TopBottomPanel, Ui};

use crate::app::action::{Action, LessonAction};
use crate::app::state::lesson::LessonPlayer;
use crate::app::ui::style::{BODY_SIZE, BOLD, muted, panel_frame, warning};
use crate::app::ui::widgets::buttons::{lit_button, one_of, word_button};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right};
use crate::app::ui::widgets::scroll;
use crate::app::ui::widgets::text_field::TextField;
use crate::params::{Params, Value};
use crate::teaching::lesson::{Ask, CHOICE_COUNTS};
use crate::text::shorten;

/// In points.
const HEADING_SIZE: f32 = 22.0;
const WORDS_SIZE: f32 = 16.0;
/// In a narrower slide, fields stand one below the other.
const WIDTH_FOR_COLUMNS: f32 = 520.0;
/// Of the slide's height. Fields that need more scroll, so that the stage stays in sight.
const SHARE_ABOVE: f32 = 0.36;
const SHARE_BELOW: f32 = 0.26;
const ROWS_BY_A_STAGE: usize = 2;
const ROWS_ALONE: usize = 8;

pub fn show(ctx: &Context, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    let height = ctx.available_rect().height();
    let frame = panel_frame(ctx, 12, 6);
    let mut edits = Vec::new();
    TopBottomPanel::top("edited heading").frame(frame).show_separator_line(false).show(ctx, |ui| {
        scroll::up_to(ui, "heading fields", "heading fields", height * SHARE_ABOVE, |ui| {
            heading(ui, lesson, &mut edits);
            ask(ui, lesson, &mut edits);
            choices(ui, lesson, &mut edits);
        });
    });
    if lesson.page().has_scene() {
        TopBottomPanel::bottom("edited words").frame(frame).show(ctx, |ui| {
            let add = |ui: &mut Ui| words(ui, lesson, ROWS_BY_A_STAGE, &mut edits);
            scroll::up_to(
                ui,
                "word fields",
                "word fields",
                (height * SHARE_BELOW).max(scroll::LOWEST_WITH_SIGNS + 1.0),
                add,
            );
        });
    } else {
        CentralPanel::default().frame(frame).show(ctx, |ui| {
            let height = ui.available_height();
            scroll::up_to(ui, "word fields", "word fields", height, |ui| {
                words(ui, lesson, ROWS_ALONE, &mut edits)
            });
        });
    }
    actions.extend(edits.into_iter().map(Action::Lesson));
}

/// A field for a key of the page, with why the page cannot take what is in it.
pub fn page_field(
    ui: &mut Ui,
    lesson: &LessonPlayer,
    key: &'static str,
    field: TextField,
    edits: &mut Vec<LessonAction>,
) {
    let refused = lesson.refused_typing(key);
    let text = match (refused, lesson.page().get(key)) {
        (Some(refused), _) => refused.text.clone(),
        (None, Some(Value::Text(text))) => text,
        (None, _) => String::new(),
    };
    if let Some(typed) = field.show(ui, (lesson.origin(), lesson.index()), &text) {
        edits.push(LessonAction::Type(key, typed));
    }
    if let Some(refused) = refused {
        ui.label(warning(ui, format!("Not in the page yet: {}", refused.error)));
    }
}

fn heading(ui: &mut Ui, lesson: &LessonPlayer, edits: &mut Vec<LessonAction>) {
    let page = lesson.page();
    let is_question = page.asks() || !page.question.is_empty();
    let key = if is_question { "question" } else { "title" };
    let in_place_of_title = format!("Type the question, in place of “{}”", shorten(&page.title));
    let hint = match (is_question, page.title.is_empty()) {
        (false, _) => "Type the heading",
        (true, true) => "Type the question",
        (true, false) => &in_place_of_title,
    };
    let font = FontId::new(HEADING_SIZE, BOLD.clone());
    page_field(ui, lesson, key, TextField { name: "page heading", hint, font, rows: 1 }, edits);
}

fn ask(ui: &mut Ui, lesson: &LessonPlayer, edits: &mut Vec<LessonAction>) {
    let page = lesson.page();
    let ways: &[Ask] = if page.has_scene() {
        &[Ask::Nothing, Ask::Choice, Ask::Arrow, Ask::Spot]
    } else {
        &[Ask::Nothing, Ask::Choice]
    };
    let chosen = one_of(ui, page.ask, ways, |ask| {
        let words = match ask {
            Ask::Nothing => "No question",
            Ask::Choice => "Ask for a choice",
            Ask::Arrow => "Ask for an arrow",
            Ask::Spot => "Ask for a spot",
        };
        words.to_owned()
    });
    if chosen != page.ask {
        edits.push(LessonAction::SetAsk(chosen));
    }
}

fn choices(ui: &mut Ui, lesson: &LessonPlayer, edits: &mut Vec<LessonAction>) {
    let page = lesson.page();
    if page.ask != Ask::Choice {
        return;
    }
    let can_add = page.choices.len() < *CHOICE_COUNTS.end();
    let cells: Vec<usize> = (0..page.choices.len() + usize::from(can_add)).collect();
    let columns = column_count(ui);
    for row in cells.chunks(columns) {
        ui.columns(columns, |uis| {
            for (ui, &index) in uis.iter_mut().zip(row) {
                ui.horizontal(|ui| match page.choices.get(index) {
                    Some(_) => choice(ui, lesson, index, edits),
                    None => add_choice_button(ui, lesson, edits),
                });
            }
        });
    }
}

fn choice(ui: &mut Ui, lesson: &LessonPlayer, index: usize, edits: &mut Vec<LessonAction>) {
    let page = lesson.page();
    let number = index + 1;
    let mut choices = page.choices.clone();
    let is_right = page.correct == number;
    let sign = format!("{} {}", char::from(b'a' + index as u8), if is_right { "✓" } else { "○" });
    if lit_button(ui, format_args!("right {number}"), sign, is_right)
        .help_on_hold("Mark it as the right one")
        .clicked()
    {
        edits.push(LessonAction::SetChoices(choices.clone(), if is_right { 0 } else { number }));
    }
    from_right(ui, |ui| {
        let can_go = choices.len() > *CHOICE_COUNTS.start();
        if can_go && word_button(ui, format_args!("remove choice {number}"), "✕", false).clicked() {
            choices.remove(index);
            let correct = if is_right { 0 } else { page.correct - usize::from(page.correct > number) };
            edits.push(LessonAction::SetChoices(choices, correct));
            return;
        }
        let name = format!("choice field {number}");
        let field =
            TextField { name: &name, hint: "Type a choice", font: FontId::proportional(BODY_SIZE), rows: 1 };
        if let Some(typed) =
            from_left(ui, |ui| field.show(ui, (lesson.origin(), lesson.index()), &choices[index]))
        {
            choices[index] = typed;
            edits.push(LessonAction::SetChoices(choices, page.correct));
        }
    });
}

fn add_choice_button(ui: &mut Ui, lesson: &LessonPlayer, edits: &mut Vec<LessonAction>) {
    let page = lesson.page();
    if lit_button(ui, "Add a choice", "Add a choice", false).clicked() {
        edits.push(LessonAction::SetChoices([&page.choices[..], &[String::new()]].concat(), page.correct));
    }
}

fn words(ui: &mut Ui, lesson: &LessonPlayer, rows: usize, edits: &mut Vec<LessonAction>) {
    let fields = [
        ("text", "page text", "Text", "A few sentences. “- ” begins a list, and **this** is bold."),
        ("answer", "page answer", "Answer", "It takes the text's place once the truth is out."),
    ];
    let columns = column_count(ui);
    for row in fields.chunks(columns) {
        ui.columns(columns, |uis| {
            for (ui, &(key, name, label, hint)) in uis.iter_mut().zip(row) {
                ui.with_layout(egui::Layout::default(), |ui| {
                    ui.label(muted(ui, label));
                    let font = FontId::proportional(WORDS_SIZE);
                    page_field(ui, lesson, key, TextField { name, hint, font, rows }, edits);
                });
            }
        });
    }
    if let Some(excess) = lesson.page().excess() {
        ui.label(warning(ui, format!("It will be small on the slide: {excess}.")));
    }
}

fn column_count(ui: &Ui) -> usize {
    if ui.available_width() >= WIDTH_FOR_COLUMNS { 2 } else { 1 }
}
