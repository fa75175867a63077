//! From a lesson file's tables to a [`Lesson`].

use std::collections::HashMap;
use std::sync::Arc;

use super::scene_reader;
use super::toml_table::Table;
use crate::error::{Error, ErrorKind};
use crate::files::origin::Origin;
use crate::scene::data::Scene;
use crate::scene::view::LeftAlone;
use crate::teaching::formula;
use crate::teaching::illustration::{self, Illustration};
use crate::teaching::lesson::{Lesson, Page};

const MAX_PAGES: usize = 200;
/// They are all held in memory, and read again whenever the lesson is saved.
const MAX_PICTURE_MEGABYTES: usize = 64;
const KEYS_OF_A_SCENE: [&str; 11] = [
    "set", "view", "compare", "claim", "paused", "start_at", "pause_on", "pause_at", "plot", "overlay",
    "mouse",
];

pub fn read(top: Table, origin: &Origin) -> Result<Lesson, Error> {
    let tables = top.tables("page")?;
    if !(1..=MAX_PAGES).contains(&tables.len()) {
        let kind = if tables.is_empty() { ErrorKind::Invalid } else { ErrorKind::OverLimit };
        let message = format!("a lesson has at least one page, and a limit of {MAX_PAGES}");
        return Err(top.at_key("page", Error::new(kind, message)));
    }
    let mut scenes = Scenes::default();
    let mut pictures = Pictures::default();
    let mut pages = Vec::new();
    for table in tables {
        pages.push(read_page(table, origin, &mut scenes, &mut pictures)?);
    }
    Ok(Lesson { pages, ..top.filled(&["format", "page"])? })
}

fn read_page(
    table: Table,
    origin: &Origin,
    scenes: &mut Scenes,
    pictures: &mut Pictures,
) -> Result<Page, Error> {
    let mut page: Page = table.filled(&["set", "view", "compare", "claim"])?;
    if page.has_scene() {
        let named = scenes.load(&page.scene, origin).map_err(|error| table.about_key("scene", error))?;
        prepare_scene(&mut page, table, named, origin)?;
    } else if let Some(key) = KEYS_OF_A_SCENE.iter().find(|key| table.has(key)) {
        return Err(
            table.at_key(key, Error::invalid(format!("`{key}` needs a `scene`, and this page has none")))
        );
    }
    if !page.picture.is_empty() {
        let picture =
            pictures.load(&page.picture, origin).map_err(|error| table.about_key("picture", error))?;
        page.illustration = Some(picture);
    }
    page.parsed_formula = formula::parse(&page.formula).map_err(|error| table.about_key("formula", error))?;
    page.parsed_answer_formula =
        formula::parse(&page.answer_formula).map_err(|error| table.about_key("answer_formula", error))?;
    page.validate().map_err(|error| table.at_start(error))?;
    Ok(page)
}

fn prepare_scene(page: &mut Page, table: Table, named: &Scene, origin: &Origin) -> Result<(), Error> {
    let settings = scene_reader::read_settings(table, "set", named, origin)?;
    let mut scene = named.with(&settings).map_err(|error| table.at_key("set", error))?;
    table.fill_from("view", &mut scene.view)?;
    scene_reader::check_view(&scene, table)?;
    let names_sliders = table.tables("view")?.iter().any(|view| view.has("sliders"));
    if names_sliders || scene.view.sliders != named.view.sliders {
        page.sliders = scene.view.sliders.clone();
    }
    page.claims = scene_reader::read_claims(table, &scene, origin)?;
    page.compare = scene_reader::read_settings(table, "compare", &scene, origin)?;
    page.prepared = Arc::new(scene);
    Ok(())
}

/// The pictures that pages have named so far, each read once.
#[derive(Default)]
struct Pictures(HashMap<String, Illustration>);

impl Pictures {
    fn load(&mut self, name: &str, lesson: &Origin) -> Result<Illustration, Error> {
        if !self.0.contains_key(name) {
            // One byte more shows that it is too large.
            let bytes = lesson.picture(name, illustration::MAX_BYTES + 1)?;
            self.0.insert(name.to_owned(), Illustration::new(bytes).map_err(|error| error.about(name))?);
        }
        if self.0.values().map(|picture| picture.bytes.len()).sum::<usize>() > MAX_PICTURE_MEGABYTES << 20 {
            let message =
                format!("the lesson's pictures are over the limit of {MAX_PICTURE_MEGABYTES} MB in all");
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        Ok(self.0[name].clone())
    }
}

/// The scenes that pages have named so far, each read once.
#[derive(Default)]
struct Scenes(HashMap<Origin, Scene>);

impl Scenes {
    fn load(&mut self, name: &str, lesson: &Origin) -> Result<&Scene, Error> {
        let origin = lesson.of_page(name)?;
        if !self.0.contains_key(&origin) {
            let mut scene = scene_reader::parse(&origin.name(), &origin.text()?, &origin)?;
            // The scene's own claims were about its own settings.
            scene.claims.clear();
            // A page makes a point of its own, which a hop or a fresh start could spoil.
            scene.view.left_alone = LeftAlone::RunOn;
            self.0.insert(origin.clone(), scene);
        }
        Ok(&self.0[&origin])
    }
}
