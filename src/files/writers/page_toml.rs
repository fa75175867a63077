//! Writes what is on the stage into a page's table: the scene, its view, its claims and a comparison.

use toml_edit::{InlineTable, Item, Table};

use super::claim_toml::{write_claims, write_settings};
use super::comments;
use super::scene_writer::{to_one_file, unfit_claims, without_dead_names};
use super::table_editing::{get, has, put, remove, spelling_in};
use crate::files::origin::Origin;
use crate::files::packet::Files;
use crate::files::readers::page_files::{PageFiles, plain_path};
use crate::params::{ParamType, Params, Value};
use crate::scene::address::Setting;
use crate::scene::data::Scene;
use crate::scene::view::View;

/// What is on the stage.
pub struct Capture {
    /// With the page's view and claims. In a comparison, it is A.
    pub scene: Scene,
    pub b: Option<Scene>,
    pub overlay: bool,
    pub plot: bool,
}

/// A scene goes by its old name with a `set`, if that can say how it has changed. Otherwise it joins the
/// `files`, under a new name.
pub fn write_capture(table: &mut Table, capture: &Capture, files: &mut Files) {
    let scene = without_dead_names(&capture.scene);
    let old_name = text_under(table, "scene");
    let named = PageFiles::new(&Origin::Nowhere, files.clone()).scene(&old_name);
    let usual_view = if let Ok(named) = named
        && let Some(settings) = settings_between(&named, &scene)
    {
        write_settings(table, "set", &settings);
        named.view
    } else {
        put(table, "scene", &enclose(&scene, &old_name, files).to_value());
        remove(table, "set");
        View { left_alone: View::default().left_alone, ..scene.view.clone() }
    };
    write_view(table, &scene.view, &usual_view);
    write_comparison(table, &scene, capture.b.as_ref(), files);
    put_unless_default(table, "overlay", &capture.overlay.to_value(), &false.to_value());
    put_unless_default(table, "plot", &capture.plot.to_value(), &false.to_value());

    let mut set_aside = Vec::new();
    let without_old_blocks = Scene { set_aside: Default::default(), ..scene };
    write_claims(table, &without_old_blocks, &unfit_claims(&without_old_blocks), &mut set_aside);
    comments::put_above(table, set_aside.iter().flat_map(|block| block.0.lines()));
}

pub fn put_unless_default(table: &mut Table, key: &str, value: &Value, default: &Value) {
    if value != default {
        put(table, key, value);
    } else if get(table, key).as_ref() != Some(default) {
        remove(table, key);
    }
}

pub fn put_in_view(table: &mut Table, key: &str, value: &Value) {
    let view = table.entry(&spelling_in(table, "view")).or_insert(Item::None);
    if !view.is_table_like() {
        *view = Item::Value(InlineTable::new().into());
    }
    if let Some(view) = view.as_table_like_mut() {
        put(view, key, value);
    }
    // Or the space before its closing brace would now stand before a comma.
    if let Some(view) = view.as_inline_table_mut()
        && !view.to_string().trim().contains('\n')
    {
        view.fmt();
    }
}

fn text_under(table: &Table, key: &str) -> String {
    match get(table, key) {
        Some(Value::Text(text)) => text,
        Some(_) | None => String::new(),
    }
}

/// A new name, or another script's file, is plainer in a scene of its own.
fn settings_between(from: &Scene, to: &Scene) -> Option<Vec<Setting>> {
    let settings = from.settings_toward(to)?;
    let is_plain = |(address, _): &Setting| !address.ends_with(".name") && !address.ends_with(".file");
    settings.iter().all(is_plain).then_some(settings)
}

/// Gives its name. It keeps the comments of the file that it grew from.
fn enclose(scene: &Scene, grew_from: &str, files: &mut Files) -> String {
    let old_text = files.get(&plain_path(grew_from)).map(|bytes| String::from_utf8_lossy(bytes));
    let bare = Scene { claims: Default::default(), set_aside: Default::default(), ..scene.clone() };
    let (text, _) = to_one_file(&bare, &old_text.unwrap_or_default());
    let is_free = |name: &String| files.get(name).is_none_or(|taken| **taken == *text.as_bytes());
    let mut names = (1..).map(|number| format!("scene-{number}.toml"));
    let name = names.find(is_free).expect("there are more numbers than files");
    files.insert(name.clone(), text.as_bytes().into());
    name
}

fn write_view(table: &mut Table, view: &View, usual: &View) {
    for spec in view.specs() {
        let Some(value) = view.get(&spec.key) else { continue };
        let written = table.get(&spelling_in(table, "view")).and_then(Item::as_table_like);
        let is_written = written.is_some_and(|written| has(written, &spec.key));
        if is_written || usual.get(&spec.key).as_ref() != Some(&value) {
            put_in_view(table, &spec.key, &value);
        }
    }
}

fn write_comparison(table: &mut Table, a: &Scene, b: Option<&Scene>, files: &mut Files) {
    let old_name = text_under(table, "compare_scene");
    let settings = b.and_then(|b| settings_between(a, b)).filter(|settings| !settings.is_empty());
    write_settings(table, "compare", settings.as_deref().unwrap_or_default());
    match b {
        Some(b) if settings.is_none() => {
            put(table, "compare_scene", &enclose(b, &old_name, files).to_value())
        }
        Some(_) | None => {
            remove(table, "compare_scene");
        }
    }
}
