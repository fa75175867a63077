//! The file chooser, for opening, saving and exporting. It is drawn by the app, as native ones are
//! not dependable under miniquad.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};

use super::from_right;
use crate::app::App;
use crate::app::export::Export;
use crate::app::style::bold;
use crate::error::Error;
use crate::export::csv::Rows;
use crate::export::figure::{Figure, Format};
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::recording;
use crate::params::Choice;
use crate::picture::primitives::theme::{ColourRole, Theme};
use crate::text::printable;

const MAX_LISTED: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    Scene,
    Recording,
    Figure,
    Table,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        ["Open", "Save the scene as", "Save a recording", "Export a figure", "Export CSV"][self as usize]
    }

    /// The first is the usual one.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["toml", recording::EXTENSION],
            Self::Scene => &["toml"],
            Self::Recording => &[recording::EXTENSION],
            Self::Figure => &["png", "svg", "gif"],
            Self::Table => &["csv"],
        }
    }

    fn takes(self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|own| self.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)))
    }
}

pub struct Chooser {
    /// How many frames it has been shown for. In the first, egui only measures it.
    pub age: u32,
    purpose: Purpose,
    folder: PathBuf,
    /// Folders first, each with whether it is a file.
    entries: Vec<(bool, PathBuf)>,
    name: String,
    /// The file that the user has been warned is there already.
    replacing: Option<PathBuf>,
    error: Option<Error>,
    pixels: [u32; 2],
    theme: Theme,
    seconds: u64,
    measures: bool,
}

impl Chooser {
    fn enter(&mut self, folder: PathBuf) {
        let listing = folder.read_dir();
        self.error = listing.as_ref().err().map(|error| Error::at(folder.display(), None, error));
        let paths = listing
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let wanted = paths
            .map(|entry| entry.path())
            .filter(|path| path.is_dir() || (self.purpose.takes(path) && path.is_file()));
        self.entries = wanted.take(MAX_LISTED).map(|path| (path.is_file(), path)).collect();
        self.entries.sort();
        self.folder = folder;
    }

    fn path(&self) -> PathBuf {
        let path = self.folder.join(self.name.trim());
        let complete =
            path.is_dir() || self.purpose.takes(&path) || (self.purpose == Purpose::Open && path.exists());
        if complete { path } else { path.with_added_extension(self.purpose.extensions()[0]) }
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl App {
    pub(in crate::app) fn choose_file(&mut self, purpose: Purpose) {
        let own = PathBuf::from(self.desk.origin.name());
        let stem = name_of(&own).split('.').next().unwrap_or_default().to_owned();
        let last_used = self
            .settings
            .recent
            .first()
            .and_then(|recent| Path::new(recent).parent())
            .filter(|it| it.is_dir());
        let folder = last_used.map(Path::to_path_buf).or(std::env::current_dir().ok()).unwrap_or_default();
        let name = if purpose == Purpose::Open {
            String::new()
        } else {
            format!("{stem}.{}", purpose.extensions()[0])
        };
        let (entries, theme) = (Vec::new(), self.settings.theme);
        let mut chooser = Chooser {
            age: 0,
            purpose,
            folder: PathBuf::new(),
            entries,
            name,
            replacing: None,
            error: None,
            pixels: [1080, 720],
            theme,
            seconds: 5,
            measures: false,
        };
        chooser.enter(folder);
        self.panels.chooser = Some(chooser);
    }

    pub(super) fn file_chooser(&mut self, ctx: &egui::Context) {
        let Some(mut chooser) = self.panels.chooser.take() else { return };
        let (mut confirmed, mut cancelled) = (false, false);
        egui::Modal::new(egui::Id::new("chooser")).show(ctx, |ui| {
            ui.set_width((ctx.screen_rect().width() - 60.0).clamp(50.0, 560.0));
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.label(bold(chooser.purpose.title(), 18.0));
            confirmed = self.folder_listing(ui, &mut chooser);
            let name = ui.add(
                egui::TextEdit::singleline(&mut chooser.name)
                    .hint_text("A name or a whole path")
                    .desired_width(f32::INFINITY),
            );
            self.spots.note("file name", name.rect);
            chooser.age = chooser.age.saturating_add(1);
            if chooser.age == 2 {
                super::controls::begin_typing(&name, &chooser.name);
            }
            confirmed |= (name.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
                || std::mem::take(&mut self.panels.enter_pressed);
            self.export_options(ui, &mut chooser);

            let replacing = chooser.replacing == Some(chooser.path());
            let warning = chooser
                .error
                .as_ref()
                .map(ToString::to_string)
                .or(replacing.then(|| "That file is there already.".into()));
            ui.label(RichText::new(warning.unwrap_or_default()).color(self.colour(ColourRole::WARNING)));
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    let verb = if chooser.purpose == Purpose::Open {
                        "Open"
                    } else if replacing {
                        "Replace it"
                    } else {
                        "Save"
                    };
                    confirmed |= self.button(ui, "Confirm", verb, true).clicked();
                    cancelled = self.button(ui, "Cancel", "Cancel", false).clicked();
                });
            });
        });
        let finished = cancelled || (confirmed && self.confirm(&mut chooser));
        if !finished {
            self.panels.chooser = Some(chooser);
        }
    }

    /// Gives whether a file was chosen outright.
    fn folder_listing(&mut self, ui: &mut Ui, chooser: &mut Chooser) -> bool {
        let (mut enter, mut chosen) = (None, false);
        ui.horizontal(|ui| {
            if self.button(ui, "Up", "↑ Up", false).clicked() {
                enter = chooser.folder.parent().map(Path::to_path_buf);
            }
            if self.button(ui, "Home", "Home", false).clicked() {
                enter = std::env::home_dir();
            }
            ui.add(egui::Label::new(self.muted(printable(&chooser.folder.to_string_lossy()))).truncate());
        });
        let recent = self.settings.recent.iter().filter(|_| chooser.purpose == Purpose::Open).take(5);
        let recent: Vec<_> = recent
            .map(|path| (format!("Recent:  {}", name_of(path.as_ref())), true, PathBuf::from(path)))
            .collect();
        let listed = chooser
            .entries
            .iter()
            .map(|(is_file, path)| (name_of(path) + if *is_file { "" } else { "/" }, *is_file, path.clone()));
        let height = (ui.ctx().screen_rect().height() - 330.0).clamp(40.0, 230.0);
        egui::Frame::group(ui.style()).show(ui, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (label, is_file, path) in recent.into_iter().chain(listed) {
                        let entry = ui
                            .selectable_label(chooser.folder.join(&chooser.name) == path, printable(&label));
                        self.spots.note(format_args!("file {label}"), entry.rect);
                        if entry.clicked() && is_file {
                            chooser.name =
                                path.strip_prefix(&chooser.folder).unwrap_or(&path).to_string_lossy().into();
                            chosen = chooser.purpose == Purpose::Open;
                        } else if entry.clicked() {
                            enter = Some(path);
                        }
                    }
                });
        });
        enter.into_iter().for_each(|folder| chooser.enter(folder));
        chosen
    }

    fn options<T: PartialEq + Copy>(
        &mut self,
        ui: &mut Ui,
        value: &mut T,
        all: &[T],
        name: impl Fn(T) -> String,
    ) {
        ui.horizontal_wrapped(|ui| {
            for &option in all {
                if self.button(ui, name(option), name(option), *value == option).clicked() {
                    *value = option;
                }
            }
        });
    }

    fn export_options(&mut self, ui: &mut Ui, chooser: &mut Chooser) {
        if chooser.purpose == Purpose::Table {
            self.options(ui, &mut chooser.measures, &[false, true], |measures| {
                if measures { "A row of measures a step" } else { "A row a vehicle" }.into()
            });
        }
        let (Purpose::Figure, Ok(old)) = (chooser.purpose, Format::of(&chooser.path())) else { return };
        let mut format = old;
        self.options(ui, &mut format, Format::ALL, |format| format.word().to_uppercase());
        if format != old {
            chooser.name = Path::new(&chooser.name).with_extension(format.word()).to_string_lossy().into();
        }
        self.options(
            ui,
            &mut chooser.pixels,
            &[[720, 480], [1080, 720], [1920, 1080], [3240, 2160]],
            |[w, h]| format!("{w} × {h}"),
        );
        self.options(ui, &mut chooser.theme, Theme::ALL, |theme| theme.word().into());
        if format == Format::Gif {
            self.options(ui, &mut chooser.seconds, &[2, 5, 10, 20], |seconds| {
                format!("the last {seconds} s")
            });
        }
    }

    /// Gives whether the chooser's work is done. After an error it stays open, so nothing is lost.
    fn confirm(&mut self, chooser: &mut Chooser) -> bool {
        let path = chooser.path();
        if path.is_dir() {
            chooser.name.clear();
            chooser.enter(path);
            return false;
        }
        if chooser.purpose != Purpose::Open
            && path.exists()
            && chooser.replacing.replace(path.clone()) != Some(path.clone())
        {
            chooser.error = None;
            return false;
        }
        let world = &self.engine.frame.main.world;
        let length = if Format::of(&path) == Ok(Format::Gif) {
            chooser.seconds * world.scene.world.rate as u64
        } else {
            0
        };
        let steps = [world.step.saturating_sub(length), world.step.max(length)];
        let (view, camera, overlay) = (self.view.clone(), self.camera, self.request().overlay);
        let outcome = match chooser.purpose {
            Purpose::Open => Document::load(&Origin::File(path)).map(|document| self.open(document)),
            Purpose::Scene => self.save_as(&path),
            Purpose::Recording => self.start_export(Export::Recording(view), path),
            Purpose::Table => self.start_export(
                Export::Table(if chooser.measures { Rows::Measures(None) } else { Rows::Vehicles }),
                path,
            ),
            Purpose::Figure => self.start_export(
                Export::Figure(Figure {
                    pixels: chooser.pixels,
                    theme: chooser.theme,
                    view,
                    camera,
                    overlay,
                    steps,
                }),
                path,
            ),
        };
        chooser.error = outcome.err();
        chooser.error.is_none()
    }
}
