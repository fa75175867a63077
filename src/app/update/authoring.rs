//! Making a lesson in the window: adding, changing, moving and removing its pages.

use super::drafts::{adopt, open_draft, refresh_pages, resume, show_afresh};
use super::page_view::keep_stage_in_page;
use super::run::wait_for_engine;
use super::services::Services;
use super::sliders::accept_or_report;
use crate::app::action::LessonAction;
use crate::app::state::State;
use crate::app::state::document::DocumentKind;
use crate::app::state::lesson::RefusedTyping;
use crate::app::state::panels::Switch;
use crate::error::Error;
use crate::files::origin::Origin;
use crate::files::writers::lesson_draft::{LessonDraft, PageEdit};
use crate::files::writers::page_toml::Capture;
use crate::params::{ParamType, Value};
use crate::scene::view::LeftAlone;
use crate::teaching::lesson::{Ask, Page};

const NEW_LESSON: &str = "lesson";
const NEW_PAGE: &str = "A new page";
/// In seconds. A page that asks for a spot must stop somewhere, to show the truth.
const FIRST_PAUSE: f32 = 3.0;

type Keys = Vec<(&'static str, Value)>;

pub fn apply(state: &mut State, services: &mut Services, action: LessonAction) {
    let outcome = match action {
        LessonAction::AddView => add_view(state, services),
        LessonAction::AddWords => add_words(state, services),
        LessonAction::SetEditing(is_editing) => set_editing(state, services, is_editing),
        LessonAction::Resume(origin) => {
            resume(state, services, &origin);
            Ok(())
        }
        LessonAction::Type(key, text) => type_words(state, key, text),
        LessonAction::TypeTitle(title) => type_title(state, &title),
        LessonAction::SetChoices(choices, correct) => set_words(
            state,
            "choices",
            vec![("choices", choices.to_value()), ("correct", correct.to_value())],
        ),
        LessonAction::SetKey(key, value) => restage(state, services, |_| PageEdit::Keys(vec![(key, value)])),
        LessonAction::SetAsk(ask) => set_ask(state, services, ask),
        LessonAction::SetSliders(addresses) => restage(state, services, |_| PageEdit::Sliders(addresses)),
        LessonAction::KeepStage => {
            keep_stage_in_page(state, services);
            show_afresh(state, services, page_index(state));
            Ok(())
        }
        LessonAction::Move { from, to } => move_page(state, services, from, to),
        LessonAction::Remove(index) => remove_page(state, services, index),
        LessonAction::Undo => undo(state, services),
    };
    state.notices.report(outcome);
}

fn page_index(state: &State) -> usize {
    state.lesson.as_ref().map_or(0, |lesson| lesson.index())
}

/// After the open lesson's present page, or else as the first of a new lesson.
fn add_view(state: &mut State, services: &mut Services) -> Result<(), Error> {
    if !state.has_stage() {
        return Err(Error::invalid("This page has no stage. Open a scene, and add that."));
    }
    accept_or_report(state, services);
    wait_for_engine(state, services);
    let capture = for_a_new_page(state);
    let mut keys = vec![("title", Value::Text(title_for(state)))];
    if let Some(page) = state.presenting().map(|lesson| lesson.page()) {
        keys.push(("scene", page.scene.to_value()));
    } else if let (DocumentKind::Bundled, Origin::Bundled(name)) =
        (state.documents.open().kind(), state.documents.open().origin())
    {
        keys.push(("scene", Value::Text((*name).to_owned())));
    }

    if state.lesson.is_none() {
        let mut lesson = LessonDraft::new();
        lesson.insert(0, keys, Some(&capture))?;
        adopt(state, services, NEW_LESSON, lesson);
        return Ok(());
    }
    let index = page_index(state);
    open_draft(state)?.change(index, None, |lesson| lesson.insert(index + 1, keys, Some(&capture)))?;
    if state.presenting().is_some() {
        // What was done on that page's stage is now in the new page.
        state.documents.note_kept_in_lesson();
    }
    edit_page(state, services, index + 1);
    Ok(())
}

/// A page makes a point of its own, which the scene's claims are not about and a hop could spoil.
fn for_a_new_page(state: &State) -> Capture {
    let mut capture = state.capture();
    capture.scene.claims.clear();
    capture.scene.view.left_alone = LeftAlone::RunOn;
    capture
}

fn title_for(state: &State) -> String {
    let title = &state.scene().title;
    if title.is_empty() { NEW_PAGE.to_owned() } else { title.clone() }
}

fn add_words(state: &mut State, services: &mut Services) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    let index = page_index(state);
    let keys = vec![("title", Value::Text(NEW_PAGE.to_owned()))];
    open_draft(state)?.change(index, None, |lesson| lesson.insert(index + 1, keys, None))?;
    edit_page(state, services, index + 1);
    Ok(())
}

fn edit_page(state: &mut State, services: &mut Services, index: usize) {
    if let Some(player) = &mut state.lesson {
        player.set_editing(true);
    }
    show_afresh(state, services, index);
}

fn set_editing(state: &mut State, services: &mut Services, is_editing: bool) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    open_draft(state)?;
    if let Some(player) = &mut state.lesson {
        player.set_editing(is_editing);
    }
    state.panels.set(Switch::PageSettings, false);
    show_afresh(state, services, page_index(state));
    Ok(())
}

/// Words change nothing on the stage, so that goes on as it is.
fn set_words(state: &mut State, field: &'static str, keys: Keys) -> Result<(), Error> {
    let index = page_index(state);
    open_draft(state)?
        .change(index, Some((index, field)), |lesson| lesson.edit(index, &PageEdit::Keys(keys)))?;
    refresh_pages(state);
    Ok(())
}

/// Half a formula is no formula. It stays in its field, and the page keeps the last text that was good.
fn type_words(state: &mut State, key: &'static str, text: String) -> Result<(), Error> {
    let outcome = set_words(state, key, vec![(key, text.to_value())]);
    if let Some(player) = &mut state.lesson {
        player.set_refused_typing(key, outcome.err().map(|error| RefusedTyping { text, error }));
    }
    Ok(())
}

fn type_title(state: &mut State, title: &str) -> Result<(), Error> {
    let index = page_index(state);
    open_draft(state)?.change(index, Some((0, "lesson title")), |lesson| {
        lesson.set_title(title);
        Ok(())
    })
}

/// Makes a change that bears on the run, and begins the page again.
fn restage(
    state: &mut State,
    services: &mut Services,
    edit: impl FnOnce(&Page) -> PageEdit,
) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    let Some(player) = &state.lesson else { return Ok(()) };
    let index = player.index();
    let edit = edit(player.page());
    let outcome = open_draft(state)?.change(index, None, |lesson| lesson.edit(index, &edit));
    show_afresh(state, services, index);
    outcome
}

fn set_ask(state: &mut State, services: &mut Services, ask: Ask) -> Result<(), Error> {
    let Some(player) = &mut state.lesson else { return Ok(()) };
    let earlier = player.question_set_aside().cloned();
    player.set_question_aside();
    restage(state, services, |page| PageEdit::Keys(keys_to_ask(page, ask, earlier.as_ref())))
}

/// With whatever else that way of asking needs, and without what it cannot have. What the page asked
/// `earlier` comes back.
fn keys_to_ask(page: &Page, ask: Ask, earlier: Option<&Page>) -> Keys {
    let mut keys = vec![("ask", ask.to_value())];
    if ask != Ask::Choice {
        keys.push(("choices", Value::List(Vec::new())));
        keys.push(("correct", Value::Number(0.0)));
        keys.push(("moving", Value::Switch(false)));
    } else if let Some(earlier) = earlier.filter(|earlier| !earlier.choices.is_empty()) {
        keys.push(("choices", earlier.choices.to_value()));
        keys.push(("correct", earlier.correct.to_value()));
    } else if page.choices.is_empty() {
        keys.push(("choices", vec![String::new(); 2].to_value()));
    }
    if let Some(earlier) = earlier.filter(|_| ask != Ask::Nothing && page.question.is_empty()) {
        keys.push(("question", earlier.question.to_value()));
        keys.push(("title", earlier.title.to_value()));
    }
    if ask == Ask::Spot && page.cue().is_none() {
        keys.push(("pause_at", (page.start_at + FIRST_PAUSE).to_value()));
    }
    if ask == Ask::Nothing {
        keys.push(("question", Value::Text(String::new())));
        if page.title.is_empty() {
            keys.push(("title", page.question.to_value()));
        }
    }
    keys
}

fn move_page(state: &mut State, services: &mut Services, from: usize, to: usize) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    let index = page_index(state);
    open_draft(state)?.change(index, None, |lesson| lesson.move_page(from, to))?;
    show_afresh(state, services, to);
    Ok(())
}

fn remove_page(state: &mut State, services: &mut Services, removed: usize) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    let index = page_index(state);
    open_draft(state)?.change(index, None, |lesson| lesson.remove(removed))?;
    show_afresh(state, services, if removed < index { index - 1 } else { index });
    state.notices.notify(format!("Page {} is removed. Undo brings it back.", removed + 1));
    Ok(())
}

/// What was done on the stage is the latest change, and so the first to be taken back.
fn undo(state: &mut State, services: &mut Services) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    let undone = open_draft(state)?.undo();
    if let Some(index) = undone {
        show_afresh(state, services, index);
    }
    Ok(())
}
