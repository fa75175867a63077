//! The rest of a page that is being edited: when its run begins and pauses, its sliders, formulas and notes.

use egui::{Align2, Context, FontId, Ui};

use super::editor::page_field;
use crate::app::action::{Action, LessonAction};
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{BODY_SIZE, muted};
use crate::app::ui::widgets::address_menu::address_list;
use crate::app::ui::widgets::buttons::{lit_button, one_of};
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::labels::section;
use crate::app::ui::widgets::text_field::TextField;
use crate::params::{Choice, ParamType};
use crate::teaching::lesson::{Ask, Event, Page};
use crate::text::brief;

/// In points. It stands over the side panel, and leaves the stage in sight.
const WIDTH: f32 = 340.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(lesson) = state.editing_page().filter(|_| state.panels.is_on(Switch::PageSettings)) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let mut actions = Vec::new();
    let is_closed =
        Dialog { title: "Page settings", width: WIDTH, corner: Align2::RIGHT_TOP }.show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            if lesson.page().has_scene() {
                timing(ui, lesson.page(), state.world().time, &mut edits);
                if state.frame.other.is_some() {
                    sides(ui, state, lesson, &mut actions);
                }
                section(ui, "Sliders on the slide");
                let chosen =
                    address_list(ui, "Add a slider", &sliders_of(state, lesson.page()), state.scene(), false);
                edits.extend(chosen.map(LessonAction::SetSliders));
            }
            words(ui, state, lesson, &mut edits);
        });
    actions.extend(edits.into_iter().map(Action::Lesson));
    if is_closed {
        actions.push(Action::Toggle(Switch::PageSettings));
    }
    actions
}

fn sides(ui: &mut Ui, state: &State, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    section(ui, "Headings of A and B");
    ui.label(muted(ui, "Without your own, B stays hidden while the page asks."));
    let mut sides = state.view.sides.clone();
    sides.resize(2, String::new());
    for (index, name) in ["heading of A", "heading of B"].into_iter().enumerate() {
        let field = TextField { name, hint: "What differs", font: FontId::proportional(BODY_SIZE), rows: 1 };
        if let Some(typed) = field.show(ui, (lesson.origin(), lesson.index()), &sides[index]) {
            sides[index] = typed;
            let given = if sides.concat().is_empty() { Vec::new() } else { sides.clone() };
            actions.push(Action::SetView("sides", given.to_value()));
        }
    }
}

/// By the names that the scene has now.
fn sliders_of(state: &State, page: &Page) -> Vec<String> {
    let mut sliders = if page.sliders.is_empty() { Vec::new() } else { state.scene().view.sliders.clone() };
    sliders.retain(|address| state.scene().resolve(address).is_ok());
    sliders
}

/// A moment is chosen by running to it, so no time need be typed.
fn timing(ui: &mut Ui, page: &Page, time: f64, edits: &mut Vec<LessonAction>) {
    const STEPS_A_SECOND: f64 = 100.0;
    let now = ((time * STEPS_A_SECOND).floor() / STEPS_A_SECOND) as f32;
    section(ui, "The run");
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("Begins at {} s", brief(page.start_at)));
        if now > page.start_at
            && lit_button(ui, "Begin now", format!("Begin now, at {} s", brief(now)), false).clicked()
        {
            edits.push(LessonAction::SetKey("start_at", now.to_value()));
        }
        if page.start_at > 0.0 && lit_button(ui, "Begin at 0", "At the start", false).clicked() {
            edits.push(LessonAction::SetKey("start_at", 0.0.to_value()));
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(
            page.pause_at
                .map_or("Pauses at no set time".to_owned(), |time| format!("Pauses at {} s", brief(time))),
        );
        if now > page.start_at
            && lit_button(ui, "Pause now", format!("Pause now, at {} s", brief(now)), false).clicked()
        {
            edits.push(LessonAction::SetKey("pause_at", now.to_value()));
        }
        if page.pause_at.is_some() && lit_button(ui, "Pause at no time", "At no set time", false).clicked() {
            edits.push(LessonAction::SetKey("pause_at", None::<f32>.to_value()));
        }
    });
    ui.label(muted(ui, "Space runs it to the moment that you want. Or it pauses on:"));
    let event = one_of(ui, page.pause_on, Event::ALL, |event| match event {
        Event::Never => "no event".to_owned(),
        _ => event.word().to_owned(),
    });
    if event != page.pause_on {
        edits.push(LessonAction::SetKey("pause_on", event.to_value()));
    }
    let mut switches =
        vec![("paused", "Waits to be started", page.paused), ("mouse", "The mouse always leads", page.mouse)];
    if page.ask == Ask::Choice {
        switches.push(("moving", "Runs while the class chooses", page.moving));
    }
    ui.horizontal_wrapped(|ui| {
        for (key, text, is_on) in switches {
            if lit_button(ui, text, text, is_on).clicked() {
                edits.push(LessonAction::SetKey(key, (!is_on).to_value()));
            }
        }
    });
}

fn words(ui: &mut Ui, state: &State, lesson: &LessonPlayer, edits: &mut Vec<LessonAction>) {
    let font = FontId::proportional(BODY_SIZE);
    for (key, label, hint, rows) in [
        ("formula", "Formula", r"d = \frac{V^2}{2a}", 1),
        ("answer_formula", "Formula with the answer", "", 1),
        ("notes", "Notes", "For you, and the run sheet", 2),
    ] {
        section(ui, label);
        page_field(ui, lesson, key, TextField { name: key, hint, font: font.clone(), rows }, edits);
    }
    section(ui, "The lesson's title");
    let title = state.draft().map(|draft| draft.lesson().title()).unwrap_or_default();
    let typed = TextField { name: "lesson title", hint: "", font, rows: 1 }.show(ui, lesson.origin(), &title);
    edits.extend(typed.map(LessonAction::TypeTitle));
}
