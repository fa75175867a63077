//! Decides where each script's text goes when a scene is saved: into its file, or into the scene.
//! Either way, loading the scene gives that text, and no other scene's script is changed.

use std::path::{Component, Path, PathBuf};

use toml_edit::{Item, TableLike};

use super::scene_toml::OldText;
use crate::files::encoding;
use crate::files::origin::{Origin, folder_of};
use crate::params::spelling::fold;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// A file that holds a script of the saved scene.
pub struct ScriptFile {
    pub path: PathBuf,
    pub links: Vec<LinkId>,
    /// The text that its links run.
    pub text: String,
    pub needs_writing: bool,
}

/// The scripts that get a file. The text of any other goes into the scene's file.
pub fn plan(scene: &Scene, scene_path: &Path, old: &OldText, leave_alone: &[LinkId]) -> Vec<ScriptFile> {
    let origin = Origin::File(scene_path.into());
    let mut wishes = Vec::new();
    for link in scene.links() {
        // A script with no file, or one outside the folder, cannot be found from here.
        if let Some(script) = link.script()
            && let Ok(path) = origin.beside(&script.file)
            && !is_same_file(&path, scene_path)
        {
            let is_on_disk = encoding::read(&path).is_ok_and(|text| text == script.source);
            let is_left_alone = leave_alone.contains(&link.id) && path.exists();
            let needs_writing = !is_on_disk && !is_left_alone;
            wishes.push(ScriptFile {
                path,
                links: vec![link.id],
                text: script.source.clone(),
                needs_writing,
            });
        }
    }
    // Those that are content with a file as it stands have the first claim to it.
    wishes.sort_by_key(|wish| wish.needs_writing);

    let mut files: Vec<ScriptFile> = Vec::new();
    for wish in wishes {
        match files.iter_mut().find(|file| is_same_file(&file.path, &wish.path)) {
            Some(file) => {
                let wants_same_write = file.needs_writing && file.path == wish.path && file.text == wish.text;
                let can_share = !wish.needs_writing || wants_same_write;
                if can_share {
                    file.links.extend(wish.links);
                }
            }
            None => {
                if !wish.needs_writing || may_write(&wish, scene_path, old) {
                    files.push(wish);
                }
            }
        }
    }
    files
}

fn may_write(script: &ScriptFile, scene_path: &Path, old: &OldText) -> bool {
    if !encoding::reads_back(&script.text) {
        return false;
    }
    if !script.path.exists() {
        return true;
    }
    names_script(old, scene_path, &script.path) && !may_be_shared(&script.path, scene_path)
}

/// Whether another TOML file in the scene's folder names the script. In doubt, it does.
fn may_be_shared(script: &Path, scene_path: &Path) -> bool {
    let Ok(entries) = folder_of(scene_path).read_dir() else { return true };
    for entry in entries {
        let Ok(entry) = entry else { return true };
        let path = entry.path();
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        // macOS keeps binary files with names like `._scene.toml` beside the real ones.
        let is_companion = entry.file_name().to_string_lossy().starts_with("._");
        if !is_toml || is_companion || !path.is_file() || is_same_file(&path, scene_path) {
            continue;
        }
        let Ok(text) = encoding::read(&path) else { return true };
        if OldText::parse(&text).is_none_or(|other| names_script(&other, &path, script)) {
            return true;
        }
    }
    false
}

fn names_script(text: &OldText, own_path: &Path, script: &Path) -> bool {
    let origin = Origin::File(own_path.into());
    let mut files = Vec::new();
    collect_files(text.document.as_table(), &mut files);
    files.iter().any(|file| origin.beside(file).is_ok_and(|path| is_same_file(&path, script)))
}

/// The value of every `file`, at any depth: in a link, or by address in a lesson or a claim.
fn collect_files(table: &dyn TableLike, files: &mut Vec<String>) {
    for (key, item) in table.iter() {
        let key = fold(key);
        if let Some(file) = item.as_str() {
            if key == "file" || key.ends_with(".file") {
                files.push(file.to_owned());
            }
        } else if let Some(inner) = item.as_table_like() {
            collect_files(inner, files);
        } else if let Item::ArrayOfTables(tables) = item {
            for inner in tables {
                collect_files(inner, files);
            }
        } else if let Some(list) = item.as_array() {
            for inner in list.iter().filter_map(toml_edit::Value::as_inline_table) {
                collect_files(inner, files);
            }
        }
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.canonicalize(), b.canonicalize()) {
        (Ok(real_a), Ok(real_b)) => real_a == real_b,
        // Files that are yet to be made can be told apart only by name, and some disks ignore its case.
        (Err(_), Err(_)) => comparable_name(a) == comparable_name(b),
        (Ok(_), Err(_)) | (Err(_), Ok(_)) => false,
    }
}

fn comparable_name(path: &Path) -> Vec<String> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    parts.map(|part| part.as_os_str().to_string_lossy().to_lowercase()).collect()
}
