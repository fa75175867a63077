//! A task, as a student has it: what to do, what may be changed, and whether each claim holds.

use egui::{RichText, Sense, Ui};

use crate::app::action::{Action, ScriptAction, Shortcut, TaskAction};
use crate::app::state::State;
use crate::app::state::sliders::Parameter;
use crate::app::ui::style::{BODY_SIZE, bold, colour, muted, warning};
use crate::app::ui::widgets::buttons::{button, lit_button};
use crate::app::ui::widgets::labels::section;
use crate::app::ui::widgets::parameter::parameter_row;
use crate::app::ui::widgets::prose::Prose;
use crate::app::ui::widgets::rects;
use crate::params::Unit;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::claim::Claim;
use crate::scene::permission::Permission;
use crate::teaching::judge::Verdict;
use crate::text::{as_label, brief, printable, shorten};

/// More would slow every frame. The bar still counts them all.
pub const MAX_CLAIMS_ON_SHOW: usize = 50;
/// In points. A longer text is cut off.
const TALLEST_TEXT: f32 = 5000.0;
const HOLDS: ColourRole = ColourRole::INTEREST;

pub fn text(ui: &mut Ui, state: &State) {
    let Some(task) = &state.scene().task else { return };
    let words = Prose::marked_up(&task.text).lay_out(ui.ctx(), BODY_SIZE, ui.available_width(), TALLEST_TEXT);
    let (rect, _) = ui.allocate_exact_size(words.size, Sense::hover());
    rects::name(ui, "task text", rect);
    words.paint(ui.painter(), rect.min, colour(ui, ColourRole::TEXT));
    ui.add_space(4.0);
}

/// Each part's are under its name, if there are several.
pub fn permitted_controls(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let scene = state.scene();
    let permissions = scene.permissions().unwrap_or_default();
    let has_several_owners = permissions.windows(2).any(|pair| pair[0].part() != pair[1].part());
    let mut last_owner = None;
    for permission in &permissions {
        let part = permission.part();
        if has_several_owners && last_owner != Some(part) {
            ui.add(egui::Label::new(muted(ui, name_of(state, part))).truncate());
        }
        last_owner = Some(part);
        let keys = match permission {
            Permission::Value { key, .. } => vec![key.clone()],
            Permission::Script(_) => {
                script_button(ui, state, part, actions);
                scene.script_sliders(part)
            }
        };
        let role = scene.link_at(part).map_or(ColourRole::ACCENT, |link| ColourRole::of_link(link, scene));
        for parameter in keys.iter().map(|key| Parameter::new(part, key)) {
            let Some((spec, _)) = parameter.look_up(scene) else { continue };
            parameter_row(ui, state, parameter, Some(&spec.label()), role, actions);
        }
    }
}

fn name_of(state: &State, part: Part) -> String {
    let scene = state.scene();
    let name = match scene.link_at(part) {
        Some(link) if scene.groups.len() == 1 => link.label(),
        Some(_) | None => scene.name_of(part).replace('.', ": "),
    };
    printable(&as_label(&name))
}

fn script_button(ui: &mut Ui, state: &State, part: Part, actions: &mut Vec<Action>) {
    let Some(link) = state.scene().link_at(part) else { return };
    let is_open = state.script_on_show() == Some(link.id.into());
    if lit_button(ui, format_args!("script {}", link.name()), "Edit the script", is_open).clicked() {
        actions.push(Action::Script(ScriptAction::Open(link.id.into())));
    }
}

pub fn claims(ui: &mut Ui, state: &State) {
    ui.add_space(6.0);
    section(ui, "What must hold");
    for (index, claim) in state.documents.open().latest().claims.iter().enumerate().take(MAX_CLAIMS_ON_SHOW) {
        let verdict = state.verdicts.as_ref().and_then(|verdicts| verdicts.of_claim(index));
        let plain = printable(&claim.in_plain_words(state.unit()));
        ui.add_space(2.0);
        if claim.says.is_empty() {
            ui.label(plain);
        } else {
            ui.label(printable(&as_label(&claim.says)));
            ui.label(muted(ui, plain));
        }
        let line = ui.label(verdict_words(ui, claim, verdict, state.unit()));
        rects::name(ui, format_args!("verdict {}", index + 1), line.rect);
    }
    if let Some(error) = state.verdicts.as_ref().and_then(|verdicts| verdicts.error()) {
        ui.label(warning(ui, format!("It cannot be judged: {error}")));
    }
}

/// In words too, since not everyone can tell the colours apart.
pub fn verdict_words(ui: &Ui, claim: &Claim, verdict: Option<&Verdict>, unit: Unit) -> RichText {
    let Some(verdict) = verdict else { return bold("…", BODY_SIZE).color(colour(ui, ColourRole::MUTED)) };
    let figure = match verdict.figure {
        Some(figure) => claim.with_unit(telling_figure(figure, claim), unit),
        None => "it did not come about".to_owned(),
    };
    let (words, role) =
        if verdict.holds { ("✓ Holds", HOLDS.legible()) } else { ("✗ Fails", ColourRole::WARNING) };
    bold(format!("{words}: {figure}"), BODY_SIZE).color(colour(ui, role))
}

/// Rounding must not make a figure that fails look like its bound.
fn telling_figure(figure: f32, claim: &Claim) -> String {
    let looks_like = |bound: &f32| *bound != figure && brief(*bound) == brief(figure);
    let is_confusable = claim.min.iter().chain(&claim.max).any(looks_like);
    if is_confusable { format!("{figure:.4}") } else { brief(figure) }
}

/// Over the stage, so that it is in sight wherever the panel is not.
pub fn bar(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(verdicts) = &state.verdicts else { return };
    let count = state.documents.open().latest().claims.len();
    let (words, role) = match (verdicts.held(), verdicts.error()) {
        (_, Some(error)) => (format!("✗ {}", shorten(&error.to_string())), ColourRole::WARNING),
        _ if count == 0 => ("The task has no claims".to_owned(), ColourRole::MUTED),
        (None, None) => ("Judging…".to_owned(), ColourRole::MUTED),
        _ if verdicts.all_hold() => (format!("✓ Passed: {count} of {count} hold"), HOLDS.legible()),
        (Some(held), None) => (format!("✗ Not yet: {held} of {count} hold"), ColourRole::WARNING),
    };
    ui.horizontal_wrapped(|ui| {
        if button(ui, "Run again").clicked() {
            actions.push(Action::Shortcut(Shortcut::Restart));
        }
        if state.marked_row().is_none()
            && lit_button(ui, "Hand in", "Save to hand in…", verdicts.all_hold()).clicked()
        {
            actions.push(Action::Task(TaskAction::HandIn));
        }
        // On a narrow screen it goes to the next row whole.
        let standing = ui.add(egui::Label::new(bold(words, BODY_SIZE).color(colour(ui, role))).truncate());
        rects::name(ui, "standing", standing.rect);
    });
}
