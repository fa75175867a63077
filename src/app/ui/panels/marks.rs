//! A class's marks, a row for each hand-in, and the bar over the run of one of them.

use egui::{Align, Align2, Context, FontId, Sense, Ui, vec2};

use crate::app::action::{Action, FileDialogAction, MarksAction};
use crate::app::engine::marking::{FoundClass, MarkingJob};
use crate::app::state::State;
use crate::app::state::file_dialog::Purpose;
use crate::app::state::marks::Marks;
use crate::app::state::panels::Switch;
use crate::app::ui::screen::row_height;
use crate::app::ui::style::{BODY_SIZE, BOLD, SMALL_SIZE, colour, muted, warning};
use crate::app::ui::widgets::buttons::{button, lit_button};
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::label_from_left;
use crate::app::ui::widgets::rects;
use crate::error::Error;
use crate::files::hand_ins::class::Class;
use crate::picture::primitives::theme::ColourRole;
use crate::teaching::marking::Mark;
use crate::text::printable;

/// In points.
const WIDTH: f32 = 860.0;
const MARK_WIDTH: f32 = 76.0;
/// More differences than this could not be read in a row. The saved table has them all.
const MAX_DIFFERENCES: usize = 12;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let Some(marks) = state.marks.as_ref().filter(|_| state.panels.is_on(Switch::Marks)) else {
        return actions;
    };
    let title = format!("Marks for {}", printable(&marks.task_name));
    let dialog = Dialog { title: &title, width: WIDTH, corner: Align2::CENTER_TOP };
    let is_closed = dialog.show_bare(ctx, |ui, height| {
        let top = ui.cursor().top();
        ui.horizontal_wrapped(|ui| buttons(ui, state, marks, &mut actions));
        if marks.passes_already {
            let doubt = "This file passes already. If it is a student's, so are its claims: open your own task first.";
            ui.label(warning(ui, doubt));
        }
        match marks.job.as_ref().map(MarkingJob::found) {
            None if state.is_in_browser => {
                drop(ui.label("Choose the hand-ins or their zip, or drop their folder here."))
            }
            None => drop(ui.label("Choose the folder or the zip of hand-ins, or drop it here.")),
            Some(None) => drop(ui.label("Looking for hand-ins…")),
            Some(Some(Err(error))) => drop(ui.label(warning(ui, error.to_string()))),
            Some(Some(Ok(found))) => {
                summary(ui, found);
                rows(ui, &found.class, height - (ui.cursor().top() - top), &mut actions);
            }
        }
    });
    if is_closed {
        actions.push(Action::Toggle(Switch::Marks));
    }
    actions
}

fn buttons(ui: &mut Ui, state: &State, marks: &Marks, actions: &mut Vec<Action>) {
    let choose = if state.is_in_browser { "Choose files or a zip…" } else { "Choose a folder or zip…" };
    if lit_button(ui, "Choose hand-ins", choose, marks.job.is_none()).clicked() {
        actions.push(Action::FileDialog(FileDialogAction::Begin(Purpose::Mark)));
    }
    let class = marks.job.as_ref().and_then(MarkingJob::class);
    let is_done = class.is_some_and(|class| class.count_marked() == class.rows().len());
    if is_done && lit_button(ui, "Save the marks", "Save for a spreadsheet…", true).clicked() {
        actions.push(Action::FileDialog(FileDialogAction::Begin(Purpose::SaveMarks)));
    }
}

fn summary(ui: &mut Ui, FoundClass { class, litter }: &FoundClass) {
    let marked = class.count_marked();
    let count = class.rows().len();
    if marked < count {
        ui.add(
            egui::ProgressBar::new(marked as f32 / count as f32).text(format!("Marked {marked} of {count}")),
        );
        return;
    }
    let passes = class.rows().filter(|(_, mark)| mark.is_some_and(Mark::passes)).count();
    let mut text = format!("{passes} of {count} passed. A click on a row opens its run.");
    if *litter > 0 {
        text += &format!(" Skipped as system litter: {litter}.");
    }
    if !class.marker().is_restricted() {
        text += " The task lets anything change, so read what each has changed.";
    }
    ui.label(muted(ui, text));
}

fn rows(ui: &mut Ui, class: &Class, max_height: f32, actions: &mut Vec<Action>) {
    let height = row_height(ui.ctx()) + SMALL_SIZE + ui.spacing().item_spacing.y;
    let count = class.rows().len();
    let shared = shared_folder(class);
    let list = egui::ScrollArea::vertical()
        .max_height(max_height)
        .min_scrolled_height(max_height)
        .auto_shrink([false, true]);
    list.show_rows(ui, height, count, |ui, in_sight| {
        for (index, (name, mark)) in class.rows().enumerate().take(in_sight.end).skip(in_sight.start) {
            let is_clicked = row(ui, &name[shared..], mark, class, height);
            if is_clicked {
                actions.push(Action::Marks(MarksAction::OpenRow(index)));
            }
        }
    });
}

/// How many bytes at the start of every name are the same folders.
fn shared_folder(class: &Class) -> usize {
    let Some((first, _)) = class.rows().next() else { return 0 };
    let mut ends = first.rmatch_indices(['/', '\\']).map(|(index, _)| index + 1);
    ends.find(|&end| class.rows().all(|(name, _)| name.starts_with(&first[..end]))).unwrap_or(0)
}

/// Gives whether it was clicked.
fn row(ui: &mut Ui, name: &str, mark: Option<&Mark>, class: &Class, height: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    rects::name(ui, format_args!("row {name}"), rect);
    let has_a_run = mark.is_some_and(|mark| mark.entry.is_some());
    if response.hovered() && has_a_run {
        ui.painter().rect_filled(rect, 4.0, colour(ui, ColourRole::RULE.faded(0.45)));
    }
    let claims = class.marker().task().claims.len();
    let (score, role) = match mark {
        None => ("…".to_owned(), ColourRole::MUTED),
        Some(mark) if mark.passes() => (format!("✓ {claims} / {claims}"), ColourRole::INTEREST.legible()),
        Some(mark) => (format!("✗ {} / {claims}", mark.held()), ColourRole::WARNING),
    };
    let font = FontId::new(BODY_SIZE, BOLD.clone());
    ui.painter_at(rect).text(
        rect.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        score,
        font,
        colour(ui, role),
    );

    let words = rect.with_min_x(rect.min.x + MARK_WIDTH);
    let ui =
        &mut ui.new_child(egui::UiBuilder::new().max_rect(words).layout(egui::Layout::top_down(Align::Min)));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add(egui::Label::new(printable(name)).truncate());
    let Some((remark, is_trouble)) = mark.map(remark) else { return false };
    let text = if is_trouble { warning(ui, &remark).size(SMALL_SIZE) } else { muted(ui, &remark) };
    ui.add(egui::Label::new(text).truncate());
    if !has_a_run {
        response.help_on_tap(&remark);
        return false;
    }
    response.help_on_hold(&remark).clicked()
}

/// What a teacher should know of it, and whether that is trouble.
fn remark(mark: &Mark) -> (String, bool) {
    let list = |lines: &[String]| printable(&lines[..lines.len().min(MAX_DIFFERENCES)].join("; "));
    let Some(entry) = &mark.entry else {
        return (mark.verdicts.as_ref().err().map_or("", Error::cause).to_owned(), true);
    };
    let changes = if entry.changes.is_empty() { "nothing changed".to_owned() } else { list(&entry.changes) };
    match &mark.verdicts {
        Err(error) => (format!("{error}; {changes}"), true),
        Ok(_) if entry.forbidden.is_empty() => (changes, false),
        Ok(_) => {
            (format!("Forbidden, and not counted: {}. Counted: {changes}", list(&entry.forbidden)), true)
        }
    }
}

pub fn bar(ui: &mut Ui, state: &State, row: usize, actions: &mut Vec<Action>) {
    let Some(class) = state.marks.as_ref().and_then(|marks| marks.job.as_ref()?.class()) else { return };
    let Some((name, Some(mark))) = class.rows().nth(row) else { return };
    let has_a_run = |&index: &usize| {
        class.rows().nth(index).is_some_and(|(_, mark)| mark.is_some_and(|mark| mark.entry.is_some()))
    };
    let neighbours = [
        ("Row before", "◂", (0..row).rfind(has_a_run)),
        ("Row after", "▸", (row + 1..class.rows().len()).find(has_a_run)),
    ];
    ui.horizontal(|ui| {
        if button(ui, "All marks").clicked() {
            actions.push(Action::Marks(MarksAction::Show));
        }
        for (name, sign, neighbour) in neighbours {
            let button = ui.add_enabled_ui(neighbour.is_some(), |ui| lit_button(ui, name, sign, false)).inner;
            if let Some(neighbour) = neighbour.filter(|_| button.clicked()) {
                actions.push(Action::Marks(MarksAction::OpenRow(neighbour)));
            }
        }
        label_from_left(ui, format!("{}: {}", printable(&name[shared_folder(class)..]), remark(mark).0));
    });
}
