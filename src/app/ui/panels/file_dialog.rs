//! The dialog for opening, saving and exporting.

use std::path::Path;

use egui::{Context, Ui};

use crate::app::action::{Action, FileDialogAction};
use crate::app::platform::storage::EntryKind;
use crate::app::state::State;
use crate::app::state::file_dialog::{FileDialog, Purpose};
use crate::app::ui::style::{bold, muted, warning};
use crate::app::ui::widgets::buttons::{button, lit_button, one_of};
use crate::app::ui::widgets::labels::from_right;
use crate::app::ui::widgets::rects;
use crate::app::ui::widgets::value_field::give_keyboard;
use crate::export::csv::Rows;
use crate::export::figure::Format;
use crate::params::Choice;
use crate::picture::primitives::theme::Theme;
use crate::text::printable;

const MAX_RECENT: usize = 5;
const FIGURE_SIZES: [[u32; 2]; 4] = [[720, 480], [1080, 720], [1920, 1080], [3240, 2160]];
const GIF_SECONDS: [u64; 4] = [2, 5, 10, 20];

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(dialog) = &state.file_dialog else { return Vec::new() };
    let mut actions = Vec::new();
    egui::Modal::new("file dialog".into()).show(ctx, |ui| {
        ui.set_width((ctx.screen_rect().width() - 60.0).clamp(50.0, 560.0));
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(bold(dialog.purpose().title(), 18.0));
        if state.is_in_browser {
            ui.label(muted(ui, "It is downloaded under this name."));
        } else {
            ui.horizontal(|ui| folder_bar(ui, dialog, &mut actions));
            listing(ui, state, dialog, &mut actions);
        }
        name_field(ui, dialog, &mut actions);
        match dialog.purpose() {
            Purpose::ExportTable => table_options(ui, state, dialog, &mut actions),
            Purpose::ExportFigure => figure_options(ui, dialog, &mut actions),
            Purpose::HandIn => {
                drop(ui.label(muted(ui, "It is one file, with your script in it if you have one.")))
            }
            Purpose::Open
            | Purpose::SaveScene
            | Purpose::SaveRecording
            | Purpose::SaveLesson
            | Purpose::Mark
            | Purpose::SaveMarks => {}
        }
        ui.label(warning(ui, warning_of(dialog)));
        ui.horizontal(|ui| from_right(ui, |ui| closing_buttons(ui, dialog, &mut actions)));
    });
    actions.into_iter().map(Action::FileDialog).collect()
}

fn folder_bar(ui: &mut Ui, dialog: &FileDialog, actions: &mut Vec<FileDialogAction>) {
    let up = lit_button(ui, "Up", "↑ Up", false);
    if up.clicked()
        && let Some(parent) = dialog.folder().parent()
    {
        actions.push(FileDialogAction::EnterFolder(parent.to_owned()));
    }
    if button(ui, "Home").clicked() {
        actions.push(FileDialogAction::EnterHomeFolder);
    }
    ui.add(egui::Label::new(muted(ui, printable(&dialog.folder().to_string_lossy()))).truncate());
}

fn listing(ui: &mut Ui, state: &State, dialog: &FileDialog, actions: &mut Vec<FileDialogAction>) {
    let height = (ui.ctx().screen_rect().height() - 330.0).clamp(40.0, 230.0);
    let scroll =
        egui::ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
    egui::Frame::group(ui.style()).show(ui, |ui| {
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if dialog.purpose() == Purpose::Open {
                for path in state.settings.recent.iter().take(MAX_RECENT).map(Path::new) {
                    file_entry(ui, dialog, &format!("Recent:  {}", name_of(path)), path, actions);
                }
            }
            for entry in dialog.entries() {
                let label = match entry.kind {
                    EntryKind::Drive => format!("Drive {}", entry.path.display()),
                    EntryKind::Folder => format!("{}/", name_of(&entry.path)),
                    EntryKind::File | EntryKind::Special => {
                        file_entry(ui, dialog, &name_of(&entry.path), &entry.path, actions);
                        continue;
                    }
                };
                if entry_label(ui, dialog, &label, &entry.path).clicked() {
                    actions.push(FileDialogAction::EnterFolder(entry.path.clone()));
                }
            }
        });
    });
}

/// A click opens a file at once, but only names one that is to be written over.
fn file_entry(
    ui: &mut Ui,
    dialog: &FileDialog,
    label: &str,
    path: &Path,
    actions: &mut Vec<FileDialogAction>,
) {
    if entry_label(ui, dialog, label, path).clicked() {
        // A recent file may be in another folder, and then keeps its whole path.
        let name = path.strip_prefix(dialog.folder()).unwrap_or(path);
        actions.push(FileDialogAction::SetName(name.to_string_lossy().into_owned()));
        if dialog.purpose().reads() {
            actions.push(FileDialogAction::Confirm);
        }
    }
}

fn entry_label(ui: &mut Ui, dialog: &FileDialog, label: &str, path: &Path) -> egui::Response {
    let response = ui.selectable_label(dialog.typed_path() == path, printable(label));
    rects::name(ui, format_args!("file {label}"), response.rect);
    response
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn name_field(ui: &mut Ui, dialog: &FileDialog, actions: &mut Vec<FileDialogAction>) {
    let mut name = dialog.name().to_owned();
    let field = ui.add(
        egui::TextEdit::singleline(&mut name)
            .hint_text("A name or a whole path")
            .desired_width(f32::INFINITY),
    );
    rects::name(ui, "file name", field.rect);
    if dialog.takes_keyboard_now() {
        give_keyboard(&field, &name);
    }
    if field.changed() {
        actions.push(FileDialogAction::SetName(name));
    }
    if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        actions.push(FileDialogAction::Confirm);
    }
}

fn table_options(ui: &mut Ui, state: &State, dialog: &FileDialog, actions: &mut Vec<FileDialogAction>) {
    let mut options = dialog.options();
    options.rows = one_of(ui, options.rows, &[Rows::Vehicles, Rows::Measures(None)], |rows| match rows {
        Rows::Vehicles => "A row a vehicle".to_owned(),
        Rows::Measures(_) => "A row of measures a step".to_owned(),
    });
    // Excel garbles only what is not ASCII, and the groups' names are the only text.
    if state.scene().groups.iter().any(|group| !group.name.is_ascii()) {
        options.is_for_excel = one_of(ui, options.is_for_excel, &[false, true], |is_for_excel| {
            if is_for_excel { "For Excel" } else { "Plain UTF-8" }.to_owned()
        });
    }
    actions.push(FileDialogAction::SetOptions(options));
}

fn figure_options(ui: &mut Ui, dialog: &FileDialog, actions: &mut Vec<FileDialogAction>) {
    // The format is the name's extension.
    let Ok(format) = Format::of(&dialog.completed_path()) else { return };
    let chosen = one_of(ui, format, Format::ALL, |format| format.word().to_uppercase());
    if chosen != format {
        let name = Path::new(dialog.name()).with_extension(chosen.word());
        actions.push(FileDialogAction::SetName(name.to_string_lossy().into_owned()));
    }
    let mut options = dialog.options();
    options.pixels =
        one_of(ui, options.pixels, &FIGURE_SIZES, |[width, height]| format!("{width} × {height}"));
    options.theme = one_of(ui, options.theme, Theme::ALL, |theme| theme.word().to_owned());
    if format == Format::Gif {
        options.gif_seconds =
            one_of(ui, options.gif_seconds, &GIF_SECONDS, |seconds| format!("the last {seconds} s"));
    }
    actions.push(FileDialogAction::SetOptions(options));
}

fn warning_of(dialog: &FileDialog) -> String {
    match dialog.error() {
        Some(error) => error.to_string(),
        None if dialog.has_warned() => "That file is there already.".to_owned(),
        None => String::new(),
    }
}

fn closing_buttons(ui: &mut Ui, dialog: &FileDialog, actions: &mut Vec<FileDialogAction>) {
    let verb = match dialog.purpose() {
        Purpose::Open => "Open",
        Purpose::Mark if dialog.name().trim().is_empty() => "Mark this folder",
        Purpose::Mark => "Mark",
        _ if dialog.has_warned() => "Replace it",
        _ => "Save",
    };
    if lit_button(ui, "Confirm", verb, true).clicked() {
        actions.push(FileDialogAction::Confirm);
    }
    if button(ui, "Cancel").clicked() {
        actions.push(FileDialogAction::Cancel);
    }
}
