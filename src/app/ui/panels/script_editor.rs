//! The panel in which a script is written, and the list of functions beside it.

use egui::{Context, RichText, Ui};

use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::state::script_editor::Subject;
use crate::app::ui::screen::Form;
use crate::app::ui::style::{SMALL_SIZE, muted, panel_frame, warning};
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::code_field::code_field;
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right, section};
use crate::app::ui::widgets::rects;
use crate::behaviours::script::vocabulary::{Owner, TOPICS};
use crate::scene::address::Part;
use crate::text::{printable, without_markup};

/// Of the room that it shares with the stage.
const SHARE: f32 = 0.52;
/// In points.
const WIDEST: f32 = 560.0;
const CONSOLE_HEIGHT: f32 = 128.0;
/// Of a low panel.
const CONSOLE_SHARE: f32 = 0.3;
/// In points, and of the room that the editor leaves.
const LIST_WIDTH: f32 = 270.0;
const LIST_SHARE: f32 = 0.5;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(subject) = state.subject_on_show() else { return Vec::new() };
    let lists_functions = state.script_editor.lists_functions();
    let has_room_beside = !Form::of(ctx).has_panel_below();
    let mut typing = Vec::new();
    let mut buttons = Vec::new();
    beside_the_stage(ctx, "script", WIDEST, |ui| {
        ui.horizontal(|ui| from_right(ui, |ui| heading(ui, state, subject, &mut buttons)));
        let height = CONSOLE_HEIGHT.min(ui.available_height() * CONSOLE_SHARE);
        let foot = egui::TopBottomPanel::bottom("console").exact_height(height).frame(panel_frame(ctx, 0, 6));
        foot.show_inside(ui, |ui| {
            if lists_functions && !has_room_beside { function_list(ui, subject) } else { console(ui, state) }
        });
        scrolling().show(ui, |ui| text_field(ui, state, subject, &mut typing));
    });
    if lists_functions && has_room_beside {
        let width = LIST_WIDTH.min(ctx.available_rect().width() * LIST_SHARE);
        let panel = egui::SidePanel::left("functions").exact_width(width).resizable(false);
        panel.frame(panel_frame(ctx, 10, 8)).show(ctx, |ui| function_list(ui, subject));
    }
    // A button acts on the text with this frame's letters in it.
    typing.extend(buttons);
    typing
}

/// A panel for an editor: to the left of the stage, or on an upright screen below it.
pub fn beside_the_stage(ctx: &Context, name: &str, widest: f32, contents: impl FnOnce(&mut Ui)) {
    let room = ctx.available_rect().size();
    let frame = panel_frame(ctx, 10, 8);
    if Form::of(ctx).has_panel_below() {
        let panel = egui::TopBottomPanel::bottom(format!("{name} below")).exact_height(room.y * SHARE);
        panel.frame(frame).show(ctx, contents);
    } else {
        let panel = egui::SidePanel::left(name.to_owned()).exact_width((room.x * SHARE).min(widest));
        panel.resizable(false).frame(frame).show(ctx, contents);
    }
}

fn scrolling() -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0)
}

fn heading(ui: &mut Ui, state: &State, subject: Subject, actions: &mut Vec<Action>) {
    if lit_button(ui, "Close script", "Close", false).clicked() {
        actions.push(Action::Script(ScriptAction::Close));
    }
    let document = state.documents.open();
    let (part, has_file, is_running) = match subject {
        Subject::Link(link) => (
            state.scene().part_of_link(link),
            document.script_files().contains_key(&link),
            !document.unapplied_drafts().contains_key(&link),
        ),
        Subject::Field(field) => {
            let running = state.scene().fields.get(field).map(|field| field.source.as_str());
            (Some(Part::Field(field)), false, state.text_of(subject) == running)
        }
    };
    let tooltip =
        if has_file { "Run this text, and save it to its file  (Ctrl+S)" } else { "Run this text  (Ctrl+S)" };
    if lit_button(ui, "Apply", "Apply", true).help_on_hold(tooltip).clicked() {
        actions.push(Action::Script(ScriptAction::Apply));
    }
    let lists_functions = state.script_editor.lists_functions();
    if lit_button(ui, "Functions", "Functions", lists_functions)
        .help_on_hold("All that a script can use")
        .clicked()
    {
        actions.push(Action::Script(ScriptAction::ListFunctions(!lists_functions)));
    }
    from_left(ui, |ui| match part {
        _ if !is_running => drop(ui.add(egui::Label::new(warning(ui, "not running")).truncate())),
        Some(part) => section(ui, &printable(&state.scene().name_of(part))),
        None => {}
    });
}

fn console(ui: &mut Ui, state: &State) {
    let lines: Vec<String> = state.script_editor.console().iter().map(|line| printable(line)).collect();
    scrolling().stick_to_bottom(true).show(ui, |ui| {
        if !lines.is_empty() {
            ui.label(muted(ui, lines.join("\n")).monospace());
        }
        match state.script_editor.error() {
            Some(error) => drop(ui.label(warning(ui, printable(error)))),
            None if lines.is_empty() => {
                drop(ui.label(muted(ui, "What the script prints appears here.").monospace()))
            }
            None => {}
        }
    });
}

fn function_list(ui: &mut Ui, subject: Subject) {
    rects::name(ui, "function list", ui.max_rect());
    // A field has no vehicle.
    let is_offered = |owner| {
        matches!(subject, Subject::Link(_)) || matches!(owner, Owner::Vector | Owner::List | Owner::Nobody)
    };
    scrolling().id_salt("functions").show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for topic in TOPICS {
            let entries: Vec<_> = topic.entries.iter().filter(|entry| is_offered(entry.owner())).collect();
            if !entries.is_empty() {
                section(ui, topic.title);
            }
            for entry in entries {
                ui.add(
                    egui::Label::new(RichText::new(entry.form).monospace().size(SMALL_SIZE)).selectable(true),
                );
                ui.label(muted(ui, without_markup(entry.meaning)).size(SMALL_SIZE));
                ui.add_space(5.0);
            }
        }
    });
}

fn text_field(ui: &mut Ui, state: &State, subject: Subject, actions: &mut Vec<Action>) {
    let document = state.documents.open();
    let Some(text) = state.text_of(subject) else { return };
    let id = egui::Id::new(("script", document.origin(), document.name(), subject));
    if let Some(typed) = code_field(ui, id, text, state.script_editor.faulty_line_of(text)) {
        actions.push(Action::Script(match subject {
            Subject::Link(link) => ScriptAction::Type(link, typed),
            Subject::Field(field) => ScriptAction::TypeField(field, typed),
        }));
    }
}
