//! Setting a task, and doing one.

use std::sync::Arc;

use super::run::catch_up;
use super::services::Services;
use super::{browse, edit, scripts};
use crate::app::action::TaskAction;
use crate::app::engine::judging::JudgingJob;
use crate::app::state::State;
use crate::app::state::file_dialog::Purpose;
use crate::app::state::panels::Switch;
use crate::app::state::verdicts::Verdicts;
use crate::error::Error;
use crate::params::ParamType;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::measure::Measure;

pub fn apply(state: &mut State, services: &mut Services, action: TaskAction) {
    let outcome = match action {
        TaskAction::Edit => begin_editing(state, services),
        TaskAction::AddClaim => add_claim(state, services),
        TaskAction::HandIn => {
            hand_in(state, services);
            Ok(())
        }
    };
    state.notices.report(outcome);
}

/// Makes the scene a task first, if it is none.
fn begin_editing(state: &mut State, services: &mut Services) -> Result<(), Error> {
    if state.presenting().is_some() {
        return Err(Error::invalid("A page cannot be a task. Save its scene from the File menu first."));
    }
    catch_up(state, services);
    state.panels.set(Switch::TaskEditor, true);
    state.panels.set(Switch::HidePanels, false);
    if state.scene().task.is_some() {
        return Ok(());
    }
    // A bundled scene's claims were about its own numbers.
    if !state.documents.open().has_own_claims() {
        for index in (0..state.scene().claims.len()).rev() {
            edit::try_change(state, services, Change::Remove(Part::Claim(index)))?;
        }
    }
    // Its line tells of building, which a student may not do.
    if state.is_open("sandbox") && state.scene().about == state.documents.open().saved().about {
        edit::try_change(state, services, Change::set(Part::Top, "about", &String::new()))?;
    }
    edit::try_change(state, services, Change::add(Part::Task, []))
}

/// It begins as a claim that can be judged, about something that the scene has.
fn add_claim(state: &mut State, services: &mut Services) -> Result<(), Error> {
    catch_up(state, services);
    let (measure, bound, value) = if state.scene().uses_target() {
        (Measure::Distance, "max", 5.0)
    } else {
        (Measure::Order, "min", 0.9)
    };
    let part = Part::Claim(state.scene().claims.len());
    edit::try_change(
        state,
        services,
        Change::add(part, [("measure", measure.to_value()), (bound, f32::to_value(&value))]),
    )
}

/// What has been typed is what the student means to hand in.
pub fn hand_in(state: &mut State, services: &mut Services) {
    if state.script_on_show().is_some() && !state.documents.open().unapplied_drafts().is_empty() {
        scripts::apply_typing(state, services);
    }
    if let Some(&script) = state.documents.open().unapplied_drafts().keys().next() {
        state.script_editor.open(script);
        state
            .notices
            .notify_error("Not saved: your script is not running. Mend it or take it back, and apply it.");
        return;
    }
    browse::begin(state, services, Purpose::HandIn);
}

/// Keeps the verdicts those of the latest scene.
pub fn judge(state: &mut State, services: &Services) {
    let latest = state.documents.open().latest();
    if latest.task.is_none() {
        state.verdicts = None;
        return;
    }
    let now = state.now;
    let verdicts = state.verdicts.get_or_insert_with(|| Verdicts::waiting_for(Arc::clone(latest), now));
    if !verdicts.are_of(latest) {
        verdicts.follow(Arc::clone(latest), now);
    }
    verdicts.carry_on(now, |scene| JudgingJob::start(scene, &services.engine));
}
