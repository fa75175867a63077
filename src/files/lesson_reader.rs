//! From a lesson file's tables to a [`Lesson`].

use std::sync::Arc;

use super::origin::Origin;
use super::scene_reader;
use super::toml_table::Table;
use crate::error::Error;
use crate::scene::data::Scene;
use crate::teaching::lesson::{Lesson, Page};

const MAX_PAGES: usize = 200;

pub fn read(top: Table, origin: &Origin) -> Result<Lesson, Error> {
    let tables = top.tables("page")?;
    if !(1..=MAX_PAGES).contains(&tables.len()) {
        return Err(top.error("page", format!("a lesson has at least one page, and a limit of {MAX_PAGES}")));
    }
    let pages = tables.into_iter().map(|table| page(table, origin)).collect::<Result<_, _>>()?;
    Ok(Lesson { pages, ..top.filled(&["format", "page"])? })
}

fn page(table: Table, origin: &Origin) -> Result<Page, Error> {
    let mut page: Page = table.filled(&["set", "view", "compare", "claim"])?;
    let scene = scene_named(&page.scene, origin)
        .map_err(|fault| table.error("scene", format!("`scene`: {fault}")))?;
    let mut scene = scene.with(&table.settings("set")?).map_err(|fault| table.error("set", fault))?;
    table.fill_from("view", &mut scene.view)?;
    scene_reader::check_view(&scene, table)?;
    // The scene's own claims were about its own settings.
    scene.claims.clear();
    page.claims = scene_reader::claims(table, &scene)?;
    page.compare = table.settings("compare")?;
    page.prepared = Arc::new(scene);
    page.validate().map(|()| page).map_err(|fault| table.error("", fault))
}

fn scene_named(name: &str, lesson: &Origin) -> Result<Scene, Error> {
    let origin = lesson.of_page(name)?;
    scene_reader::parse(&origin.name(), &origin.text()?, &origin)
}
