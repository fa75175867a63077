//! From a lesson file's tables to a [`Lesson`].

use std::sync::Arc;

use super::page_files::{self, PageFiles};
use super::scene_reader;
use super::toml_table::Table;
use crate::error::{Error, ErrorKind};
use crate::files::origin::Origin;
use crate::teaching::formula;
use crate::teaching::lesson::{Lesson, Page};

const MAX_PAGES: usize = 200;
const KEYS_OF_A_SCENE: [&str; 13] = [
    "set",
    "view",
    "compare",
    "compare_scene",
    "claim",
    "paused",
    "start_at",
    "pause_on",
    "pause_at",
    "plot",
    "sweep",
    "overlay",
    "mouse",
];

pub fn read(top: Table, origin: &Origin) -> Result<Lesson, Error> {
    let tables = top.tables("page")?;
    check_page_count(tables.len()).map_err(|error| top.at_key("page", error))?;
    let mut files = PageFiles::new(origin, page_files::read_enclosed(top)?);
    let mut pages = Vec::new();
    for table in tables {
        pages.push(read_page(table, &mut files)?);
    }
    let text = top.file_text().into();
    Ok(Lesson { pages, text, files: files.needed, ..top.filled(&["format", "page", "file"])? })
}

pub fn check_page_count(count: usize) -> Result<(), Error> {
    if (1..=MAX_PAGES).contains(&count) {
        return Ok(());
    }
    let kind = if count == 0 { ErrorKind::Invalid } else { ErrorKind::OverLimit };
    Err(Error::new(kind, format!("a lesson has at least one page, and a limit of {MAX_PAGES}")))
}

fn read_page(table: Table, files: &mut PageFiles) -> Result<Page, Error> {
    let mut page: Page = table.filled(&["set", "view", "compare", "claim"])?;
    if page.has_scene() {
        prepare_scene(&mut page, table, files)?;
    } else if let Some(key) = KEYS_OF_A_SCENE.iter().find(|key| table.has(key)) {
        return Err(
            table.at_key(key, Error::invalid(format!("`{key}` needs a `scene`, and this page has none")))
        );
    }
    if !page.picture.is_empty() {
        let picture = files.picture(&page.picture).map_err(|error| table.about_key("picture", error))?;
        page.illustration = Some(picture);
    }
    page.parsed_formula = formula::parse(&page.formula).map_err(|error| table.about_key("formula", error))?;
    page.parsed_answer_formula =
        formula::parse(&page.answer_formula).map_err(|error| table.about_key("answer_formula", error))?;
    page.validate().map_err(|error| table.at_start(error))?;
    Ok(page)
}

fn prepare_scene(page: &mut Page, table: Table, files: &mut PageFiles) -> Result<(), Error> {
    let named = files.scene(&page.scene).map_err(|error| table.about_key("scene", error))?;
    let settings = files.with_scripts(|origin| scene_reader::read_settings(table, "set", &named, origin))?;
    let mut scene = named.with(&settings).map_err(|error| table.at_key("set", error))?;
    table.fill_from("view", &mut scene.view)?;
    scene_reader::check_view(&scene, table)?;
    let names_sliders = table.tables("view")?.iter().any(|view| view.has("sliders"));
    if names_sliders || scene.view.sliders != named.view.sliders {
        page.sliders = scene.view.sliders.clone();
    }
    page.claims = files.with_scripts(|origin| scene_reader::read_claims(table, &scene, origin))?;
    page.compare =
        files.with_scripts(|origin| scene_reader::read_settings(table, "compare", &scene, origin))?;
    if !page.compare_scene.is_empty() {
        let mut other =
            files.scene(&page.compare_scene).map_err(|error| table.about_key("compare_scene", error))?;
        other.view = scene.view.clone();
        page.other_scene = Some(Arc::new(other));
    }
    page.prepared = Arc::new(scene);

    files.note_scripts_in("", &settings);
    files.note_scripts_in("", &page.compare);
    for claim in &page.claims {
        files.note_scripts_in("", &claim.set);
        files.note_scripts_in("", &claim.control);
    }
    Ok(())
}
