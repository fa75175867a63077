//! From a lesson file's tables to a [`Lesson`].

use std::collections::HashMap;
use std::sync::Arc;

use super::scene_reader;
use super::toml_table::Table;
use crate::error::{Error, ErrorKind};
use crate::files::origin::Origin;
use crate::scene::data::Scene;
use crate::teaching::lesson::{Lesson, Page};

const MAX_PAGES: usize = 200;

pub fn read(top: Table, origin: &Origin) -> Result<Lesson, Error> {
    let tables = top.tables("page")?;
    if !(1..=MAX_PAGES).contains(&tables.len()) {
        let kind = if tables.is_empty() { ErrorKind::Invalid } else { ErrorKind::OverLimit };
        let message = format!("a lesson has at least one page, and a limit of {MAX_PAGES}");
        return Err(top.at_key("page", Error::new(kind, message)));
    }
    let mut scenes = Scenes::default();
    let mut pages = Vec::new();
    for table in tables {
        pages.push(read_page(table, origin, &mut scenes)?);
    }
    Ok(Lesson { pages, ..top.filled(&["format", "page"])? })
}

fn read_page(table: Table, origin: &Origin, scenes: &mut Scenes) -> Result<Page, Error> {
    let mut page: Page = table.filled(&["set", "view", "compare", "claim"])?;
    let named = scenes.load(&page.scene, origin).map_err(|error| table.about_key("scene", error))?;
    let settings = scene_reader::read_settings(table, "set", named, origin)?;
    let mut scene = named.with(&settings).map_err(|error| table.at_key("set", error))?;
    table.fill_from("view", &mut scene.view)?;
    scene_reader::check_view(&scene, table)?;
    page.claims = scene_reader::read_claims(table, &scene, origin)?;
    page.compare = scene_reader::read_settings(table, "compare", &scene, origin)?;
    page.prepared = Arc::new(scene);
    page.validate().map_err(|error| table.at_start(error))?;
    Ok(page)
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
            self.0.insert(origin.clone(), scene);
        }
        Ok(&self.0[&origin])
    }
}
