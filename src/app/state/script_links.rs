//! Finding a script's link again, in another version of its scene.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

pub fn with_source(scene: &Arc<Scene>, link: LinkId, text: &str) -> Arc<Scene> {
    let Some(part) = scene.part_of_link(link) else { return scene.clone() };
    if scene.script_text(link) == Some(text) {
        return scene.clone();
    }
    match scene.changed(&Change::set(part, "source", &text.to_owned())) {
        Ok(changed) => Arc::new(changed),
        // The document then counts as unsaved, which errs toward keeping work.
        Err(_) => scene.clone(),
    }
}

/// For each link of `new`, the id of the link with its address in `old`, or else one that `old` has not used.
pub fn matching_ids(old: &Scene, new: &Scene) -> BTreeMap<LinkId, LinkId> {
    let mut old_ids: Vec<(String, LinkId)> = link_addresses(old).collect();
    let mut unused_id = old.unused_link_id();
    let mut new_ids = BTreeMap::new();
    for (address, id) in link_addresses(new) {
        match old_ids.iter().position(|(old_address, _)| *old_address == address) {
            Some(index) => {
                new_ids.insert(id, old_ids.remove(index).1);
            }
            None => {
                new_ids.insert(id, unused_id);
                unused_id = LinkId(unused_id.0 + 1);
            }
        }
    }
    new_ids
}

fn link_addresses(scene: &Scene) -> impl Iterator<Item = (String, LinkId)> {
    scene
        .groups
        .iter()
        .flat_map(|group| group.chain.iter().map(|link| (format!("{}.{}", group.name, link.name()), link.id)))
}
