//! Setting a task: its text, what may change, and what must hold.

use egui::{Context, FontId, RichText, Ui};

use super::script_editor::beside_the_stage;
use super::task::{MAX_CLAIMS_ON_SHOW, verdict_words};
use crate::app::action::{Action, FileDialogAction, TaskAction};
use crate::app::state::State;
use crate::app::state::file_dialog::Purpose;
use crate::app::state::panels::Switch;
use crate::app::state::sliders::Parameter;
use crate::app::ui::style::{BODY_SIZE, SMALL_SIZE, muted, warning};
use crate::app::ui::widgets::address_menu::address_list;
use crate::app::ui::widgets::buttons::{button, lit_button, word_button};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right, section};
use crate::app::ui::widgets::parameter::parameter_row;
use crate::app::ui::widgets::scroll;
use crate::app::ui::widgets::text_field::TextField;
use crate::params::ParamType;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::claim::{Claim, Take};
use crate::scene::task::Task;
use crate::text::printable;

/// In points.
const WIDEST: f32 = 350.0;

/// A script that is being written has its place meanwhile.
pub fn is_on_show(state: &State) -> bool {
    state.panels.is_on(Switch::TaskEditor) && state.scene().task.is_some() && state.script_on_show().is_none()
}

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let Some(task) = state.scene().task.as_ref().filter(|_| is_on_show(state)) else { return actions };
    beside_the_stage(ctx, "task", WIDEST, |ui| {
        ui.horizontal(|ui| from_right(ui, |ui| heading(ui, &mut actions)));
        ui.add(egui::Label::new(standing(ui, state)).truncate());
        scroll::up_to(ui, "task editor", "task editor", ui.available_height(), |ui| {
            ui.set_width(ui.available_width() - ui.spacing().scroll.bar_width);
            text_and_permissions(ui, state, task, &mut actions);
            claims(ui, state, &mut actions);
        });
    });
    actions
}

/// It always takes one line, so that nothing below it moves as the verdicts come.
fn standing(ui: &Ui, state: &State) -> RichText {
    if state.verdicts.as_ref().is_some_and(|verdicts| verdicts.all_hold()) {
        warning(ui, "It passes already. Set it back before saving.").size(SMALL_SIZE)
    } else {
        muted(ui, "Students begin from the scene as you save it.")
    }
}

fn heading(ui: &mut Ui, actions: &mut Vec<Action>) {
    if lit_button(ui, "Try the task", "Try it", true).help_on_hold("See it as a student will").clicked() {
        actions.push(Action::Toggle(Switch::TaskEditor));
    }
    if lit_button(ui, "Save the task", "Save as…", false).clicked() {
        actions.push(Action::FileDialog(FileDialogAction::Begin(Purpose::SaveScene)));
    }
    from_left(ui, |ui| section(ui, "Task"));
}

fn text_and_permissions(ui: &mut Ui, state: &State, task: &Task, actions: &mut Vec<Action>) {
    let mut field = |part, key: &str, hint, rows, text: &str| {
        let name = format!("task {key}");
        let field = TextField { name: &name, hint, font: FontId::proportional(BODY_SIZE), rows };
        if let Some(typed) = field.show(ui, state.documents.open().origin(), text) {
            actions.push(Action::Set(Parameter::new(part, key), typed.to_value()));
        }
    };
    field(Part::Top, "title", "The title", 1, &state.scene().title);
    field(Part::Top, "about", "A line above the stage", 2, &state.scene().about);
    field(Part::Task, "text", "What is the student to do?", 3, &task.text);

    ui.add_space(8.0);
    section(ui, "What may change");
    // One whose behaviour or group has been removed would not be saved.
    let mut allowed = task.may_change.clone();
    allowed.retain(|address| state.scene().permission(address).is_ok());
    if allowed.is_empty() {
        ui.label(muted(ui, "Anything, until you choose."));
    }
    if let Some(chosen) = address_list(ui, "Let something change", &allowed, state.scene(), true) {
        actions.push(Action::Set(Parameter::new(Part::Task, "may_change"), chosen.to_value()));
    }
}

fn claims(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.add_space(8.0);
    section(ui, "What must hold");
    for (index, claim) in state.scene().claims.iter().enumerate().take(MAX_CLAIMS_ON_SHOW) {
        ui.push_id(index, |ui| claim_rows(ui, state, index, claim, actions));
        ui.separator();
    }
    ui.horizontal(|ui| {
        if button(ui, "Add a claim").clicked() {
            actions.push(Action::Task(TaskAction::AddClaim));
        }
        from_right(ui, |ui| {
            if word_button(ui, "remove the task", "make it a plain scene", false).clicked() {
                actions.push(Action::Change(Change::Remove(Part::Task)));
            }
        });
    });
}

fn claim_rows(ui: &mut Ui, state: &State, index: usize, claim: &Claim, actions: &mut Vec<Action>) {
    let part = Part::Claim(index);
    let name = format!("claim {} says", index + 1);
    let field = TextField {
        name: &name,
        hint: "The claim in your words",
        font: FontId::proportional(BODY_SIZE),
        rows: 1,
    };
    if let Some(typed) = field.show(ui, state.documents.open().origin(), &claim.says) {
        actions.push(Action::Set(Parameter::new(part, "says"), typed.to_value()));
    }
    let rows = [
        ("measure", "Measure", true),
        ("group", "Of", state.scene().groups.len() > 1 || !claim.group.0.is_empty()),
        ("min", "At least", true),
        ("max", "At most", true),
        ("seconds", "Run for", true),
        ("take", "Take the", true),
        ("from", "From", claim.take != Take::Last || claim.from > 0.0),
        ("seeds", "Seeds", true),
    ];
    for (key, label, is_on_show) in rows {
        if is_on_show {
            parameter_row(ui, state, Parameter::new(part, key), Some(label), ColourRole::ACCENT, actions);
        }
    }
    ui.label(muted(ui, printable(&claim.in_plain_words(state.unit()))));
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            if word_button(ui, format_args!("remove claim {}", index + 1), "remove", false).clicked() {
                actions.push(Action::Change(Change::Remove(part)));
            }
            from_left(ui, |ui| verdict(ui, state, index, claim));
        });
    });
}

fn verdict(ui: &mut Ui, state: &State, index: usize, claim: &Claim) {
    let Some(verdicts) = &state.verdicts else { return };
    let is_first_unjudged =
        verdicts.of_claim(index).is_none() && (index == 0 || verdicts.of_claim(index - 1).is_some());
    let words = match verdicts.error() {
        Some(error) if is_first_unjudged => warning(ui, error.to_string()),
        Some(_) | None => verdict_words(ui, claim, verdicts.of_claim(index), state.unit()),
    };
    ui.add(egui::Label::new(words).wrap());
}
