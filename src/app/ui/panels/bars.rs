//! Strips above the stage that appear when there is a reason: tools, a comparison, trouble with a file.

use egui::{Context, Ui};

use super::{marks, task};
use crate::app::action::{Action, RecoveryAction, Shortcut};
use crate::app::engine::export::ExportJob;
use crate::app::engine::protocol::OtherRun;
use crate::app::platform::recovery::RecoveryCopy;
use crate::app::state::panels::Switch;
use crate::app::state::tools::Tool;
use crate::app::state::{Closing, State};
use crate::app::ui::style::{muted, panel_frame, warning};
use crate::app::ui::widgets::buttons::{bind_to_shortcut, button, lit_button, word_button};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_right, label_from_left};
use crate::app::ui::widgets::menu::{ENTRY_WIDTH, named_menu};
use crate::error::Error;
use crate::params::Choice;
use crate::text::printable;

/// The rest are in the File menu's list.
const MAX_OFFERS: usize = 3;
/// In points. In a narrower bar the tools would take rows that the stage needs, and go into a menu.
const WIDTH_FOR_ALL_TOOLS: f32 = 480.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.offered_copies.is_empty() && !state.panels.is_on(Switch::HidePanels) {
        bar(ctx, "offers", |ui| offers(ui, &state.offered_copies, &mut actions));
    }
    if let Some(error) = state.upkeep.load_error() {
        bar(ctx, "broken file", |ui| broken_file(ui, error));
    }
    if let Some(job) = &state.export {
        bar(ctx, "export", |ui| export_progress(ui, job, state.closing, &mut actions));
    }
    if let Some(row) = state.marked_row() {
        bar(ctx, "marked row", |ui| marks::bar(ui, state, row, &mut actions));
    }
    if state.is_doing_a_task() {
        bar(ctx, "task bar", |ui| task::bar(ui, state, &mut actions));
    }
    if state.tools.is_editing() {
        bar(ctx, "tools", |ui| tools(ui, state, &mut actions));
    }
    if let Some(other) = &state.frame.other
        && !state.panels.is_on(Switch::HidePanels)
        && state.presenting().is_none()
    {
        bar(ctx, "comparison", |ui| comparison(ui, state, other, &mut actions));
    }
    if state.panels.is_on(Switch::Timings) {
        bar(ctx, "timings", |ui| timings(ui, state));
    }
    actions
}

fn bar(ctx: &Context, id: &'static str, add_contents: impl FnOnce(&mut Ui)) {
    egui::TopBottomPanel::top(id).frame(panel_frame(ctx, 12, 6)).show(ctx, add_contents);
}

fn offers(ui: &mut Ui, copies: &[RecoveryCopy], actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Unsaved work from last time:");
        for (index, copy) in copies.iter().enumerate().take(MAX_OFFERS) {
            let name = printable(&copy.name);
            let text = format!("Open {}", told_apart(copies, index));
            if lit_button(ui, format_args!("recover {name}"), text, false).clicked() {
                actions.push(Action::Recovery(RecoveryAction::Open(copy.clone())));
            }
        }
        if copies.len() > MAX_OFFERS && button(ui, "More…").clicked() {
            actions.push(Action::Recovery(RecoveryAction::ShowList));
        }
        let discard =
            if copies.len() > 1 { format!("Discard all {}", copies.len()) } else { "Discard".to_owned() };
        if lit_button(ui, "Discard", discard, false).clicked() {
            actions.extend(copies.iter().map(|copy| Action::Recovery(RecoveryAction::Discard(copy.clone()))));
        }
        if button(ui, "Later").clicked() {
            actions.push(Action::Recovery(RecoveryAction::Later));
        }
    });
}

/// A copy's name, and as much more as it takes to tell it from the others.
fn told_apart(copies: &[RecoveryCopy], index: usize) -> String {
    let copy = &copies[index];
    let name = printable(&copy.name);
    let age = copy.age_in_words();
    let is_namesake = |other: &&RecoveryCopy| other.name == copy.name;
    let is_twin = |other: &&RecoveryCopy| is_namesake(other) && other.age_in_words() == age;
    if copies.iter().filter(is_twin).count() > 1 {
        format!("{name} ({}), {age}", copies[..=index].iter().filter(is_twin).count())
    } else if copies.iter().filter(is_namesake).count() > 1 {
        format!("{name}, {age}")
    } else {
        name
    }
}

fn broken_file(ui: &mut Ui, error: &Error) {
    ui.label(warning(ui, error.to_string()));
    ui.label(muted(ui, "The last good version runs on until the file is mended."));
}

fn export_progress(ui: &mut Ui, job: &ExportJob, closing: Closing, actions: &mut Vec<Action>) {
    let name = printable(&job.path().file_name().unwrap_or_default().to_string_lossy());
    let afterward = if closing == Closing::Yes { ". The window then closes." } else { "" };
    ui.horizontal(|ui| {
        if lit_button(ui, "Cancel export", "Cancel", false).clicked() {
            actions.push(Action::CancelExport);
        }
        ui.add(egui::ProgressBar::new(job.fraction_done()).text(format!("Writing {name}{afterward}")));
    });
}

fn tools(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let hint =
        state.tools.tool().map_or("Pick a tool. Behaviours and groups are added in the panel.", Tool::hint);
    if ui.available_width() >= WIDTH_FOR_ALL_TOOLS {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            tool_buttons(ui, state, actions);
            ui.add_space(10.0);
            undo_buttons(ui, state, actions);
        });
        ui.label(muted(ui, hint));
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let held = state.tools.tool().map_or("Tool", |tool| tool.word());
        named_menu(ui, "Tools", held, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.set_max_width(ENTRY_WIDTH);
                tool_buttons(ui, state, actions);
            });
        });
        undo_buttons(ui, state, actions);
        from_right(ui, |ui| {
            if button(ui, "Done").clicked() {
                actions.push(Action::Shortcut(Shortcut::Edit));
            }
            word_button(ui, "tool hint", "how?", false).help_on_tap(hint);
        });
    });
}

fn tool_buttons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    for &tool in Tool::ALL {
        let is_held = state.tools.tool() == Some(tool);
        if lit_button(ui, tool.word(), tool.word(), is_held).clicked() {
            actions.push(Action::ChooseTool(if is_held { None } else { Some(tool) }));
        }
    }
}

fn undo_buttons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    for (text, shortcut, is_possible) in
        [("Undo", Shortcut::Undo, state.frame.can_undo), ("Redo", Shortcut::Redo, state.frame.can_redo)]
    {
        let response = ui.add_enabled(is_possible, egui::Button::new(text));
        bind_to_shortcut(ui, response, shortcut, actions);
    }
}

fn timings(ui: &mut Ui, state: &State) {
    let step = state.frame.seconds_a_step * 1e3;
    let frame = state.playback.mean_frame_time() * 1e3;
    let history = state.frame.history_bytes / 1_000_000;
    let text = format!("step {step:4.1} ms  frame {frame:3.0} ms  history {history} MB");
    ui.add(egui::Label::new(muted(ui, text).monospace()).truncate());
}

/// The stage says what differs.
fn comparison(ui: &mut Ui, state: &State, other: &OtherRun, actions: &mut Vec<Action>) {
    let text = if other.is_ghost {
        "A is the last run."
    } else if other.differences.is_empty() {
        "A and B are set alike. Sliders change B."
    } else {
        "Sliders change B."
    };
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            comparison_buttons(ui, state, other, actions);
            label_from_left(ui, text);
        });
    });
}

fn comparison_buttons(ui: &mut Ui, state: &State, other: &OtherRun, actions: &mut Vec<Action>) {
    if lit_button(ui, "End comparison", "End", false).help_on_hold("Go on with B alone").clicked() {
        actions.push(Action::EndComparison);
    }
    // The last run is always drawn as a ghost.
    if other.is_ghost {
        return;
    }
    let is_overlaid = state.panels.is_on(Switch::Overlay);
    for (text, is_chosen) in [("Ghost", is_overlaid), ("Side by side", !is_overlaid)] {
        if lit_button(ui, text, text, is_chosen).clicked() && !is_chosen {
            actions.push(Action::Toggle(Switch::Overlay));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::platform::recovery::Importance;

    #[test]
    fn no_two_offers_read_alike() {
        let copy = |name: &str, age_in_seconds| RecoveryCopy {
            path: name.into(),
            name: name.to_owned(),
            importance: Importance::Work,
            age_in_seconds,
        };
        let copies = [copy("seek", 125), copy("flee", 130), copy("seek", 170), copy("seek", 600)];
        let offers = [0, 1, 2, 3].map(|index| told_apart(&copies, index));
        assert_eq!(offers, ["seek (1), 2 min ago", "flee", "seek (2), 2 min ago", "seek, 10 min ago"]);
    }
}
