//! Putting a lesson's page on the stage.

use super::page_view::keep_stage_in_page;
use super::services::Services;
use super::sweep_setup;
use super::switch::{new_document, switch_to};
use crate::app::engine::protocol::{Command, Setup};
use crate::app::state::State;
use crate::app::state::document::DocumentKind;
use crate::app::state::panels::Switch;
use crate::app::state::target::TargetControl;

/// Puts a page of the lesson on the stage, with whatever was built on it.
pub fn show_page(state: &mut State, services: &mut Services, index: usize) {
    keep_stage_in_page(state, services);
    show_page_regardless(state, services, index);
}

/// For when the stage has been dealt with already, and may be of a page that is no longer there.
pub fn show_page_regardless(state: &mut State, services: &mut Services, index: usize) {
    let Some(mut lesson) = state.lesson.take() else { return };
    let is_return = lesson.is_on_detour() && index == lesson.index();
    if lesson.is_on_detour() {
        state.panels.set(Switch::HidePanels, !lesson.is_editing());
    }
    let is_another_page = index != lesson.index();
    if is_return {
        lesson.come_back();
    } else {
        lesson.turn_to(index);
    }
    // Notes that were left on show would give the next answer away.
    if is_another_page && (lesson.page().asks() || lesson.page().has_answer()) {
        state.panels.set(Switch::Notes, false);
    }

    let kind = DocumentKind::Page(lesson.index());
    let document =
        new_document(services, lesson.origin().clone(), kind, lesson.scene_of_page(), lesson.watch().clone())
            .ending_in(lesson.scene_of_b());
    switch_to(state, services, document);
    // A page that is turned to again must show its point, so sliders that were moved go back.
    if !is_return && !state.documents.open().is_built_on() {
        state.documents.begin_again_from(state.documents.open().saved().clone());
    }
    state.lesson = Some(lesson);
    let setup = stage_page(state);
    services.engine.send(Command::Open(setup));
    begin_its_sweep(state, services);
}

/// It runs while the class is still choosing.
fn begin_its_sweep(state: &mut State, services: &Services) {
    let Some(address) = state.presenting().map(|lesson| lesson.page().sweep.clone()) else { return };
    if !address.is_empty() {
        let outcome = sweep_setup::begin(state, services, &address);
        state.notices.report(outcome);
    }
}

/// Sets the window up for the start of the lesson's page, and gives the run to begin.
pub fn stage_page(state: &mut State) -> Setup {
    let Some(lesson) = &state.lesson else { return Setup::of(state.scene().clone()) };
    let page = lesson.page();
    state.target = TargetControl::new(page.lets_the_mouse_lead() && !lesson.is_editing());
    state.playback.set_paused(lesson.stands_still() || lesson.is_editing() || !page.has_scene());
    state.panels.set(Switch::Overlay, page.overlay);
    state.panels.set(Switch::Plot, page.plot);
    page_setup(state)
}

/// The page's run, in its present phase.
pub fn page_setup(state: &mut State) -> Setup {
    let latest = state.documents.open().latest().clone();
    let Some(lesson) = &state.lesson else { return Setup::of(latest) };
    let (scene, compare_with) = lesson.scenes_from(&latest);
    let shown = compare_with.as_ref().unwrap_or(&scene);
    state.documents.follow_engine(shown.clone(), shown.clone());
    Setup {
        recording: scene.into(),
        compare_with,
        start_at: lesson.page().start_at,
        cue: lesson.page().cue(),
    }
}
