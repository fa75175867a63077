//! Fetching the text that a script's `file` stands for. A scene knows nothing of files, so whoever
//! sets `file` must set `source` too.

use crate::error::{Error, ErrorKind};
use crate::files::origin::Origin;
use crate::params::{Params, Value, spelling};
use crate::scene::address::Setting;
use crate::scene::data::Scene;
use crate::scene::link::Link;

/// Gives a link the text of a file. Every error is of the kind [`ErrorKind::Script`].
pub fn load_script(link: &mut Link, file: &str, origin: &Origin) -> Result<(), Error> {
    let text = Value::Text(origin.script(file)?);
    link.store("source", &text).map_err(|error| Error::new(ErrorKind::Script, format!("{file}, {error}")))
}

/// The settings, with a `source` for each script that they give another `file`.
/// The texts come first, since they declare the keys of their sliders.
pub fn with_script_texts(
    scene: &Scene,
    settings: &[Setting],
    origin: &Origin,
) -> Result<Vec<Setting>, Error> {
    let mut complete = Vec::new();
    for setting in settings {
        let Some((owner, file)) = script_file_in(setting) else { continue };
        let (address, _) = setting;
        // A wrong address is reported when the settings are applied.
        let Ok((part, _)) = scene.resolve(address) else { continue };
        let Some(link) = scene.link_at(part) else { continue };
        let is_new_file = link.script().is_some_and(|script| script.file != file);
        let has_own_text = settings.iter().any(|other| is_source_of(other, owner));
        if is_new_file && !has_own_text {
            let mut loaded = link.clone();
            load_script(&mut loaded, file, origin)?;
            if let Some(text) = loaded.get("source") {
                complete.push((format!("{owner}.source"), text));
            }
        }
    }
    complete.extend_from_slice(settings);
    Ok(complete)
}

/// The opposite of [`with_script_texts`]: leaves out each text that its file holds.
pub fn remove_script_texts(settings: &mut Vec<Setting>, holds: impl Fn(&str, &str) -> bool) {
    let all = settings.clone();
    for (owner, file) in all.iter().filter_map(script_file_in) {
        settings.retain(|setting| {
            let (_, Value::Text(text)) = setting else { return true };
            !(is_source_of(setting, owner) && holds(file, text))
        });
    }
}

/// The link's address and the file, if a setting names a script's file.
pub fn script_file_in((address, value): &Setting) -> Option<(&str, &str)> {
    let (owner, key) = address.rsplit_once('.')?;
    let Value::Text(file) = value else { return None };
    let names_file = spelling::fold(key) == "file" && !file.is_empty();
    names_file.then_some((owner, file))
}

fn is_source_of((address, _): &Setting, owner: &str) -> bool {
    spelling::fold(address) == spelling::fold(&format!("{owner}.source"))
}
