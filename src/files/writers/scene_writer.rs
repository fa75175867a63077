//! Saving a scene, with its scripts.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::Staged;
use super::scene_toml::OldText;
use super::script_saver::{ScriptFile, is_same_file};
use super::{atomic, original, scene_toml, script_saver};
use crate::behaviours::catalogue::Behaviour;
use crate::error::Error;
use crate::files::encoding;
use crate::files::origin::{Origin, folder_of};
use crate::files::readers::script_loader::remove_script_texts;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// What a save did, beside writing the scene's file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    /// The links whose text lives in a file of its own.
    pub script_files: Vec<(LinkId, PathBuf)>,
    /// Each claim or experiment that no longer fits the scene, in words.
    pub set_aside: Vec<String>,
    /// The copy of each file that was read garbled, and has been written over.
    pub originals: Vec<PathBuf>,
}

/// Loading the file afterward gives this scene. The exception is the links to `leave_alone`: their
/// files hold newer typing, so the scene goes on naming them and they are not touched. A new file
/// gets the comments of the one that the scene `came_from`.
pub fn save(
    scene: &Scene,
    path: &Path,
    leave_alone: &[LinkId],
    came_from: Option<&Path>,
) -> Result<Saved, Error> {
    let mut old = text_to_keep_comments_of(path);
    // A task is handed out and handed in as one file.
    let scripts = match scene.task {
        Some(_) => Vec::new(),
        None => script_saver::plan(scene, path, &old, leave_alone),
    };
    let unfit = unfit_claims(scene);
    if let Some(source) = came_from
        && !path.exists()
    {
        old = text_to_keep_comments_of(source);
    }

    let mut to_write = without_dead_names(scene);
    name_file_or_embed_text(&mut to_write, &scripts);
    if scene.task.is_none() {
        leave_out_texts_in_claims(&mut to_write, &scripts, path);
    }

    let mut saved = Saved::default();
    saved.originals.extend(original::keep_if_garbled(path)?);
    for script in scripts.iter().filter(|script| script.needs_writing) {
        saved.originals.extend(original::keep_if_garbled(&script.path)?);
    }
    write_together(path, &scene_toml::rewrite(&to_write, &unfit, old), &scripts)?;

    for link in scene.links() {
        if let Some(script) = scripts.iter().find(|script| script.links.contains(&link.id)) {
            saved.script_files.push((link.id, script.path.clone()));
        }
    }
    saved.set_aside = unfit_in_words(scene, &unfit);
    Ok(saved)
}

fn unfit_in_words(scene: &Scene, unfit_claims: &[(usize, Error)]) -> Vec<String> {
    let mut words: Vec<String> =
        unfit_claims.iter().map(|(index, _)| scene.claims[*index].describe()).collect();
    for (index, _) in scene.unfit_experiments() {
        words.push(format!("the experiment on {}", scene.experiments[index].vary));
    }
    words
}

/// Whole in itself: the text of any script is in it.
pub fn to_toml(scene: &Scene) -> String {
    scene_toml::rewrite(&without_dead_names(scene), &unfit_claims(scene), OldText::default())
}

/// The text of a download, which has no folder to put scripts in. It keeps the comments of the text that
/// the scene `came_from`.
pub fn to_one_file(scene: &Scene, came_from: &str) -> (String, Saved) {
    let unfit = unfit_claims(scene);
    let mut to_write = without_dead_names(scene);
    name_file_or_embed_text(&mut to_write, &[]);
    let text = scene_toml::rewrite(&to_write, &unfit, OldText::parse(came_from).unwrap_or_default());
    (text, Saved { set_aside: unfit_in_words(scene, &unfit), ..Saved::default() })
}

/// Whoever saves over a file that cannot be read, or is not TOML, has chosen to replace it whole.
fn text_to_keep_comments_of(path: &Path) -> OldText {
    if path.is_file()
        && let Ok(text) = encoding::read(path)
        && let Some(old) = OldText::parse(&text)
    {
        return old;
    }
    OldText::default()
}

/// The index of each, and why it does not fit.
pub(super) fn unfit_claims(scene: &Scene) -> Vec<(usize, Error)> {
    let mut unfit = Vec::new();
    for (index, claim) in scene.claims.iter().enumerate() {
        if let Err(reason) = claim.subject(scene) {
            unfit.push((index, reason));
        }
    }
    unfit
}

/// A view or a task that names a part that has since been removed would make the file invalid.
pub(super) fn without_dead_names(scene: &Scene) -> Scene {
    let mut tidy = scene.clone();
    tidy.view.sliders.retain(|address| scene.resolve(address).is_ok());
    tidy.view.teaches.retain(|name| scene.check_link_name(name).is_ok());
    if let Some(task) = &mut tidy.task {
        task.may_change.retain(|address| scene.permission(address).is_ok());
    }
    tidy
}

fn name_file_or_embed_text(scene: &mut Scene, scripts: &[ScriptFile]) {
    for link in scene.groups.iter_mut().flat_map(|group| &mut group.chain) {
        let Behaviour::Script(script) = &mut link.behaviour else { continue };
        if scripts.iter().any(|file| file.links.contains(&link.id)) {
            script.settings.source.clear();
        } else {
            script.settings.file.clear();
        }
    }
}

/// A claim that names a script's file was given its text on loading, and will be again.
fn leave_out_texts_in_claims(scene: &mut Scene, scripts: &[ScriptFile], scene_path: &Path) {
    let origin = Origin::File(scene_path.into());
    let will_hold = |file: &str, text: &str| {
        let Ok(path) = origin.beside(file) else { return false };
        match scripts.iter().find(|script| script.needs_writing && is_same_file(&script.path, &path)) {
            Some(script) => script.text == text,
            None => encoding::read(&path).is_ok_and(|on_disk| on_disk == text),
        }
    };
    for claim in scene.claims.iter_mut() {
        remove_script_texts(&mut claim.set, will_hold);
        remove_script_texts(&mut claim.control, will_hold);
    }
}

/// Nothing is replaced until everything has been written, so a full disk or a locked file loses nothing.
fn write_together(scene_path: &Path, scene_text: &str, scripts: &[ScriptFile]) -> Result<(), Error> {
    let staged_scene = Staged::new(scene_path, scene_text.as_bytes())?;
    let mut staged = Vec::new();
    let mut overwritten = Vec::new();
    for ScriptFile { path, text, .. } in scripts.iter().filter(|script| script.needs_writing) {
        let unwritable = |cause| atomic::unwritable(path, cause);
        fs::create_dir_all(folder_of(path)).map_err(unwritable)?;
        if path.exists() {
            overwritten.push((path, fs::read(path).map_err(unwritable)?));
        }
        staged.push(Staged::new(path, text.as_bytes())?);
    }
    // The scene goes last, so that it never names a file that is not there yet.
    staged.push(staged_scene);

    let outcome = staged.into_iter().try_for_each(Staged::commit);
    if outcome.is_err() {
        for (path, old_bytes) in overwritten {
            atomic::write(path, &old_bytes)?;
        }
    }
    outcome
}
