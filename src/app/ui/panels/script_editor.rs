//! The panel in which a script is written, and the list of functions beside it.

use egui::cache::{ComputerMut, FrameCache};
use egui::{Context, RichText, Ui};

use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::ui::screen::Form;
use crate::app::ui::style::{SMALL_SIZE, colour, muted, panel_frame, warning};
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::code_field::{MarkedLines, code_field};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right, section};
use crate::app::ui::widgets::rects;
use crate::behaviours::script;
use crate::behaviours::script::vocabulary::{Owner, TOPICS};
use crate::behaviours::support::output::ScriptError;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::scripts::ScriptId;
use crate::text::{printable, without_markup};

/// Of the room that it shares with the stage.
const SHARE: f32 = 0.52;
/// In points.
const WIDEST: f32 = 560.0;
const CONSOLE_HEIGHT: f32 = 128.0;
/// Of a low panel.
const CONSOLE_SHARE: f32 = 0.3;
/// In points. Where the list would leave the stage narrower than this, it stands below the text.
const LIST_WIDTH: f32 = 230.0;
const NARROWEST_STAGE: f32 = 330.0;
/// In points: the editor gives way to the list down to this.
const NARROWEST_BESIDE_LIST: f32 = 390.0;
/// Of the height that the console leaves.
const LIST_SHARE: f32 = 0.45;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(subject) = state.script_on_show() else { return Vec::new() };
    let Some(text) = state.documents.open().script_text(subject) else { return Vec::new() };
    // While it is being typed, every other word is half done.
    let is_running = state.scene().script_text(subject) == Some(text);
    let warnings = if is_running { warnings_on(ctx, state, text) } else { Vec::new() };
    let room_for_editor = ctx.available_rect().width() - LIST_WIDTH - NARROWEST_STAGE;
    let has_room_beside = room_for_editor >= NARROWEST_BESIDE_LIST && !Form::of(ctx).has_panel_below();
    let lists_beside = state.script_editor.lists_functions() && has_room_beside;
    let lists_below = state.script_editor.lists_functions() && !has_room_beside;
    let widest = if lists_beside { room_for_editor.min(WIDEST) } else { WIDEST };

    let mut typing = Vec::new();
    let mut buttons = Vec::new();
    beside_the_stage(ctx, "script", widest, |ui| {
        ui.horizontal(|ui| from_right(ui, |ui| heading(ui, state, subject, &mut buttons)));
        let height = CONSOLE_HEIGHT.min(ui.available_height() * CONSOLE_SHARE);
        at_the_foot(ui, "console", height, |ui| console(ui, state, &warnings));
        if lists_below {
            at_the_foot(ui, "functions below", ui.available_height() * LIST_SHARE, |ui| {
                function_list(ui, subject)
            });
        }
        let marked = match state.script_editor.faulty_line_of(text) {
            Some(line) => MarkedLines { lines: vec![line], colour: ColourRole::WARNING },
            None => MarkedLines {
                lines: warnings.iter().filter_map(|doubt| doubt.line).collect(),
                colour: amber(),
            },
        };
        scrolling().show(ui, |ui| typing.extend(text_field(ui, state, subject, text, &marked)));
    });
    if lists_beside {
        let panel = egui::SidePanel::left("functions").exact_width(LIST_WIDTH).resizable(false);
        panel.frame(panel_frame(ctx, 10, 8)).show(ctx, |ui| function_list(ui, subject));
    }
    // A button acts on the text with this frame's letters in it.
    typing.extend(buttons);
    typing
}

/// Reading a long script takes too long to do in every frame.
fn warnings_on(ctx: &Context, state: &State, text: &str) -> Vec<ScriptError> {
    let groups: Vec<&str> = state.scene().groups.iter().map(|group| group.name.as_str()).collect();
    ctx.memory_mut(|memory| {
        memory.caches.cache::<FrameCache<Vec<ScriptError>, Reviewer>>().get((text, &groups[..]))
    })
}

#[derive(Default)]
struct Reviewer;

impl ComputerMut<(&str, &[&str]), Vec<ScriptError>> for Reviewer {
    fn compute(&mut self, (text, groups): (&str, &[&str])) -> Vec<ScriptError> {
        script::warnings(text, groups)
    }
}

/// For a warning, since red says that the script has stopped.
fn amber() -> ColourRole {
    ColourRole::named("avoid_obstacles").legible()
}

fn at_the_foot(ui: &mut Ui, name: &'static str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = panel_frame(ui.ctx(), 0, 6);
    egui::TopBottomPanel::bottom(name).exact_height(height).frame(frame).show_inside(ui, contents);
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

fn heading(ui: &mut Ui, state: &State, subject: ScriptId, actions: &mut Vec<Action>) {
    if lit_button(ui, "Close script", "Close", false).clicked() {
        actions.push(Action::Script(ScriptAction::Close));
    }
    let document = state.documents.open();
    let has_file = document.has_file_for(subject);
    let is_running = !document.unapplied_drafts().contains_key(&subject);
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
    from_left(ui, |ui| match state.scene().part_of_script(subject) {
        _ if !is_running => drop(ui.add(egui::Label::new(warning(ui, "not applied")).truncate())),
        Some(Part::Field(index)) => section(ui, &printable(&state.scene().fields[index].name)),
        Some(part) => section(ui, &printable(&state.scene().name_of(part))),
        None => {}
    });
}

fn console(ui: &mut Ui, state: &State, warnings: &[ScriptError]) {
    let lines: Vec<String> = state.script_editor.console().iter().map(|line| printable(line)).collect();
    let as_doubt = |doubt| RichText::new(printable(&format!("Warning, {doubt}"))).color(colour(ui, amber()));
    let troubles: Vec<RichText> = match state.script_editor.error() {
        Some(error) => vec![warning(ui, printable(error))],
        None => warnings.iter().map(as_doubt).collect(),
    };
    scrolling().stick_to_bottom(true).show(ui, |ui| {
        if !lines.is_empty() {
            ui.label(muted(ui, lines.join("\n")).monospace());
        } else if troubles.is_empty() {
            ui.label(muted(ui, "What the script prints appears here.").monospace());
        }
        for trouble in troubles {
            ui.label(trouble);
        }
    });
}

fn function_list(ui: &mut Ui, subject: ScriptId) {
    rects::name(ui, "function list", ui.max_rect());
    // A field has no vehicle.
    let is_offered = |owner| {
        matches!(subject, ScriptId::Link(_)) || matches!(owner, Owner::Vector | Owner::List | Owner::Nobody)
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

fn text_field(
    ui: &mut Ui,
    state: &State,
    subject: ScriptId,
    text: &str,
    marked: &MarkedLines,
) -> Option<Action> {
    let document = state.documents.open();
    let id = egui::Id::new(("script", document.origin(), document.name(), subject));
    let typed = code_field(ui, id, text, marked)?;
    Some(Action::Script(ScriptAction::Type(subject, typed)))
}
