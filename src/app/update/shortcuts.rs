//! What each key does.

use super::services::Services;
use super::{browse, edit, inspect, lesson, open, run, save, slide_keys, sliders};
use crate::app::action::Shortcut;
use crate::app::engine::protocol::Command;
use crate::app::state::State;
use crate::app::state::file_dialog::Purpose;
use crate::app::state::panels::{Switch, Tab};
use crate::app::state::target::TargetMode;
use crate::files::bundled;
use crate::files::origin::Origin;
use crate::params::slider_scale::Direction;
use crate::picture::primitives::camera::Camera;

const ZOOM_STEP: f32 = 1.5;

pub fn perform(state: &mut State, services: &mut Services, shortcut: Shortcut) {
    let Some(shortcut) = slide_keys::intercept(state, services, shortcut) else { return };
    if let Some(tab) = tab_for(state, shortcut) {
        state.panels.show_tab(tab);
    }
    match shortcut {
        // A digit that was meant for a slider's field must not take a student away from the task.
        Shortcut::Mode(_) if state.is_held_to_a_task() && state.notices.was_key_pressed_in_this_frame() => {
            state.notices.notify("During a task, the digits open no mode. Click one to leave.");
        }
        Shortcut::Mode(index) => {
            open::open_or_report(state, services, &Origin::Bundled(bundled::MODES.files[index].0))
        }
        Shortcut::PageOn if state.lesson.is_some() => lesson::page_on(state, services),
        Shortcut::PageBack if state.lesson.is_some() => lesson::page_back(state, services),
        Shortcut::NextScene | Shortcut::PageOn => open_neighbour(state, services, Direction::Up),
        Shortcut::PreviousScene | Shortcut::PageBack => open_neighbour(state, services, Direction::Down),
        Shortcut::PageList => lesson::toggle_page_list(state),
        Shortcut::FirstPage => lesson::turn_to(state, services, 0),
        Shortcut::LastPage => lesson::turn_to_last(state, services),
        Shortcut::Confirm => {}

        Shortcut::Pause => run::set_paused(state, services, !state.playback.is_paused()),
        Shortcut::StepOn => step_by(state, services, 1),
        Shortcut::StepBack => step_by(state, services, -1),
        Shortcut::Slower => state.playback.set_speed_index(state.playback.speed_index().saturating_sub(1)),
        Shortcut::Faster => state.playback.set_speed_index(state.playback.speed_index() + 1),
        Shortcut::Restart => run::restart(state, services),
        Shortcut::Restore => open::restore(state, services),
        Shortcut::GoLive => edit::go_live(state, services),
        Shortcut::Compare if state.frame.is_comparing() => services.engine.send(Command::EndComparison),
        Shortcut::Compare => services.engine.send(Command::Compare),
        Shortcut::Undo => services.engine.send(Command::Undo),
        Shortcut::Redo => services.engine.send(Command::Redo),

        Shortcut::SliderBefore => state.sliders.choose_next(Direction::Down),
        Shortcut::SliderAfter => state.sliders.choose_next(Direction::Up),
        Shortcut::SliderDown => sliders::nudge(state, services, Direction::Down),
        Shortcut::SliderUp => sliders::nudge(state, services, Direction::Up),
        Shortcut::Mouse | Shortcut::Pin if state.scene().task.is_some() => {
            state.notices.notify("In a task, the target stays as it is judged.");
        }
        Shortcut::Mouse => toggle_target_mode(state, TargetMode::Mouse, TargetMode::Auto),
        Shortcut::Pin => toggle_target_mode(state, TargetMode::Pinned, TargetMode::Mouse),
        Shortcut::NextVehicle => edit::select_next(state),

        Shortcut::Arrows => state.view.arrows = !state.view.arrows,
        Shortcut::Geometry => state.view.geometry = !state.view.geometry,
        Shortcut::Trails => state.view.trails = !state.view.trails,
        Shortcut::Edit if state.is_held_to_a_task() && !state.tools.is_editing() => {
            state.notices.notify("The task lets only what is in the panel change.");
        }
        Shortcut::Edit => state.tools.set_editing(!state.tools.is_editing()),
        Shortcut::Inspect => inspect::toggle_working(state),
        Shortcut::Plot => state.panels.toggle(Switch::Plot),
        Shortcut::Notes => state.panels.toggle(Switch::Notes),
        Shortcut::HidePanels => state.panels.toggle(Switch::HidePanels),
        Shortcut::FullScreen => state.panels.toggle(Switch::FullScreen),
        Shortcut::Keys => state.panels.toggle(Switch::KeyList),
        Shortcut::LargerText => state.settings.change_text_size(1.0),
        Shortcut::SmallerText => state.settings.change_text_size(-1.0),
        Shortcut::ZoomIn => zoom_by(&mut state.camera, ZOOM_STEP),
        Shortcut::ZoomOut => zoom_by(&mut state.camera, 1.0 / ZOOM_STEP),
        Shortcut::Fit => state.camera = Camera::default(),

        Shortcut::Save => save::save(state, services),
        Shortcut::Open => browse::begin(state, services, Purpose::Open),
        Shortcut::Escape => close_topmost(state),
    }
}

/// The half of the side panel in which a shortcut's effect is seen.
fn tab_for(state: &State, shortcut: Shortcut) -> Option<Tab> {
    match shortcut {
        Shortcut::SliderBefore | Shortcut::SliderAfter | Shortcut::SliderDown | Shortcut::SliderUp => {
            Some(Tab::Sliders)
        }
        Shortcut::Edit if !state.tools.is_editing() => Some(Tab::Sliders),
        Shortcut::Inspect => Some(Tab::Why),
        _ => None,
    }
}

/// Goes round the topic of the open scene, or else round the nine modes.
fn open_neighbour(state: &mut State, services: &mut Services, direction: Direction) {
    let modes = bundled::MODES.files;
    let (mut name, _) = if direction == Direction::Up { modes[0] } else { modes[modes.len() - 1] };
    for topic in [&bundled::MODES].into_iter().chain(&bundled::TOPICS).chain([&bundled::TASKS]) {
        if let Some(index) = topic.files.iter().position(|(name, _)| state.is_open(name))
            && topic.files.len() > 1
        {
            (name, _) = topic.files[direction.step_round(index, topic.files.len())];
        }
    }
    open::open_or_report(state, services, &Origin::Bundled(name));
}

fn step_by(state: &mut State, services: &mut Services, steps: i64) {
    run::set_paused(state, services, true);
    services.engine.send(Command::StepBy(steps));
}

fn toggle_target_mode(state: &mut State, on: TargetMode, off: TargetMode) {
    let mode = if state.target.mode() == on { off } else { on };
    state.target.choose(mode, &state.frame.main.world.target);
}

/// With no pointer to zoom toward, the selected vehicle is what matters.
fn zoom_by(camera: &mut Camera, factor: f32) {
    let zoom = (camera.zoom * factor).clamp(0.25, 2000.0);
    // Zooming in and out again does not come back to exactly 1.
    let is_zoomed_in = zoom > 1.01;
    *camera = if is_zoomed_in {
        Camera { zoom, follows: true, ..*camera }
    } else {
        Camera { zoom, ..Camera::default() }
    };
}

/// Esc closes one thing at a time.
fn close_topmost(state: &mut State) {
    let first_on = |switches: &[Switch]| switches.iter().copied().find(|&switch| state.panels.is_on(switch));
    let floating = first_on(&[
        Switch::RecoveryList,
        Switch::Licences,
        Switch::KeyList,
        Switch::Marks,
        Switch::PageSettings,
        Switch::PageList,
        Switch::StateEditor,
    ]);
    // On a slide, the plot is part of the page.
    let docked = if state.presenting().is_some() {
        first_on(&[Switch::Notes, Switch::HidePanels, Switch::Plot, Switch::Inspector])
    } else {
        first_on(&[Switch::Notes, Switch::Plot, Switch::Inspector, Switch::HidePanels])
    };

    if state.file_dialog.is_some() {
        state.file_dialog = None;
    } else if let Some(switch) = floating {
        state.panels.set(switch, false);
    } else if state.panels.source().is_some() {
        state.panels.show_source(None);
    } else if state.script_on_show().is_some() {
        state.script_editor.close();
    } else if state.notices.current().is_some() || state.notices.being_read().is_some() {
        state.notices.dismiss();
    } else if state.tools.tool().is_some() {
        state.tools.choose(None);
    } else if state.tools.is_editing() {
        state.tools.set_editing(false);
    } else if state.sweep.is_some() && state.presenting().is_none_or(|lesson| lesson.page().sweep.is_empty())
    {
        state.sweep = None;
    } else if let Some(switch) = docked {
        state.panels.set(switch, false);
    }
}
