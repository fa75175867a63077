//! The panel in which a script is written.

use egui::RichText;

use super::from_right;
use crate::app::App;
use crate::files::atomic;
use crate::params::{ParamType, Value};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::text::printable;

pub struct Editor {
    pub part: Part,
    /// The link's address, by which to notice that another link has taken its place.
    name: String,
    text: String,
    /// The text as it was last read or applied.
    opened_with: String,
    pub apply_soon: bool,
}

impl Editor {
    /// Follows a change to the script's file, unless that would throw typing away.
    pub fn follow_file(&mut self, text: &str) {
        if std::mem::replace(&mut self.opened_with, text.into()) == self.text {
            self.text = text.into();
        }
    }
}

impl App {
    /// Gives whether the part is a script. The panel shows typing that was left unapplied, or else the
    /// file, which may hold a mistake that the running version does not.
    pub(super) fn open_script(&mut self, part: Part) -> bool {
        let get = |key| self.scene.part(part).and_then(|link| String::from_value(&link.get(key)?).ok());
        let (Some(running), Some(file)) = (get("source"), get("file")) else { return false };
        let on_disk = self.desk.origin.beside(&file).and_then(|_| self.desk.origin.script(&file));
        let (name, text) = (self.scene.name_of(part), on_disk.unwrap_or(running));
        self.close_script();
        let draft = self.panels.drafts.remove(&(self.desk.origin.clone(), name.clone()));
        self.panels.script = Some(Editor {
            part,
            name,
            text: draft.unwrap_or(text.clone()),
            opened_with: text,
            apply_soon: false,
        });
        true
    }

    /// Gives whether it was open.
    pub(in crate::app) fn close_script(&mut self) -> bool {
        let Some(editor) = self.panels.script.take() else { return false };
        if editor.text != editor.opened_with {
            self.panels.drafts.insert((self.desk.origin.clone(), editor.name), editor.text);
        }
        true
    }

    pub(super) fn script_editor(&mut self, ctx: &egui::Context) {
        if self.panels.script.as_mut().is_some_and(|editor| std::mem::take(&mut editor.apply_soon)) {
            self.apply_script();
        }
        let scene = &self.scene;
        self.panels
            .script
            .take_if(|editor| scene.part(editor.part).is_none() || scene.name_of(editor.part) != editor.name);
        let Some(name) = self.panels.script.as_ref().map(|editor| printable(&editor.name)) else { return };
        let width = (ctx.available_rect().width() * 0.52).min(560.0);
        egui::SidePanel::left("script")
            .exact_width(width)
            .resizable(false)
            .frame(self.panel_frame(10, 8))
            .show(ctx, |ui| {
                ui.horizontal(|ui| {
                    from_right(ui, |ui| {
                        if self.button(ui, "Close script", "Close", false).clicked() {
                            self.close_script();
                        }
                        if self
                            .button(ui, "Apply", "Apply", true)
                            .on_hover_text("Run this text, and save it to its file  (Ctrl+S)")
                            .clicked()
                        {
                            self.apply_script();
                        }
                        super::from_left(ui, |ui| self.section(ui, &name));
                    });
                });
                egui::TopBottomPanel::bottom("console")
                    .exact_height(112.0)
                    .frame(self.panel_frame(0, 6))
                    .show_inside(ui, |ui| {
                        if let Some(mistake) = &self.panels.script_mistake {
                            ui.label(
                                RichText::new(printable(mistake)).color(self.colour(ColourRole::WARNING)),
                            );
                        }
                        egui::ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).show(
                            ui,
                            |ui| {
                                let lines: Vec<String> =
                                    self.panels.console.iter().map(|line| printable(line)).collect();
                                ui.label(
                                    self.muted(if lines.is_empty() {
                                        "What the script prints appears here.".into()
                                    } else {
                                        lines.join("\n")
                                    })
                                    .monospace(),
                                );
                            },
                        );
                    });
                let muted = self.colour(ColourRole::MUTED);
                let Some(editor) = &mut self.panels.script else { return };
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    let field = egui::TextEdit::multiline(&mut editor.text)
                        .code_editor()
                        .desired_width(f32::INFINITY)
                        .desired_rows(22);
                    let shown = field.margin(egui::Margin { left: 32, right: 4, top: 4, bottom: 4 }).show(ui);
                    self.spots.note("script text", shown.response.rect.intersect(ui.clip_rect()));
                    // A wrapped line has several rows, and is numbered on its first.
                    for (index, rows) in
                        shown.galley.rows.split_inclusive(|row| row.ends_with_newline).enumerate()
                    {
                        let at = shown.galley_pos + egui::vec2(-8.0, rows[0].rect.top());
                        ui.painter().text(
                            at,
                            egui::Align2::RIGHT_TOP,
                            index + 1,
                            egui::FontId::monospace(13.0),
                            muted,
                        );
                    }
                });
            });
    }

    fn apply_script(&mut self) {
        let Some((part, text)) = self.panels.script.as_ref().map(|editor| (editor.part, editor.text.clone()))
        else {
            return;
        };
        self.panels.script.iter_mut().for_each(|editor| editor.opened_with.clone_from(&text));
        // Saved even if it is wrong, as any editor would, so that no typing is lost.
        let file = self.scene.part(part).and_then(|link| link.get("file"));
        let path = file.and_then(|file| {
            if let Value::Text(file) = file { self.desk.origin.beside(&file).ok() } else { None }
        });
        let saved = path.map_or(Ok(()), |path| atomic::write(&path, text.as_bytes()));
        self.set_script(part, text).ok();
        saved.unwrap_or_else(|error| self.complain(error));
    }
}
