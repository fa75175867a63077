//! When a part is renamed, whatever referred to it goes on referring to it.
//! A script's text is its author's, and is left alone.

use super::address::{Part, Setting};
use super::data::Scene;
use super::link::Link;
use super::quantity::Quantity;
use crate::error::Error;
use crate::params::{Kind, Params, Value, spelling};

impl Scene {
    /// Brings every reference up to date, given the scene as it was before `part` was renamed.
    pub(super) fn follow_rename(&mut self, before: &Self, part: Part) -> Result<(), Error> {
        let after = self.clone();
        let rename = Rename { before, after: &after, part };
        if let Part::State(group, place) = part {
            self.groups[group].follow_state_rename(&before.groups[group], place);
        }
        rename.update_quantity(&mut self.view.plot);
        for zone in self.zones.iter_mut() {
            rename.update_params(zone)?;
        }
        for source in self.sources.iter_mut() {
            rename.update_params(source)?;
        }
        for group in &mut self.groups {
            rename.update_params(group)?;
            for transition in &mut group.transitions {
                rename.update_params(transition)?;
            }
            for link in &mut group.chain {
                rename.update_params(link)?;
            }
        }
        for address in &mut self.view.sliders {
            rename.update_address(address);
        }
        rename.update_link_names(&mut self.view.teaches);
        for address in self.task.iter_mut().flat_map(|task| &mut task.may_change) {
            rename.update_permission(address);
        }
        for experiment in self.experiments.iter_mut() {
            rename.update_params(experiment)?;
            rename.update_address(&mut experiment.vary);
            if rename.is_of_another_groups_state(&experiment.group.0) {
                continue;
            }
            rename.update_quantity(&mut experiment.measure);
            if let Some(against) = &mut experiment.against {
                rename.update_quantity(against);
            }
        }
        for claim in self.claims.iter_mut() {
            rename.update_params(claim)?;
            if !rename.is_of_another_groups_state(&claim.group.0) {
                rename.update_quantity(&mut claim.measure);
            }
            for setting in claim.set.iter_mut().chain(&mut claim.control) {
                rename.update_setting(setting);
            }
        }
        Ok(())
    }
}

struct Rename<'a> {
    before: &'a Scene,
    after: &'a Scene,
    part: Part,
}

impl Rename<'_> {
    /// Two groups may each have a state of one name. With no name, everyone is measured.
    fn is_of_another_groups_state(&self, measured_group: &str) -> bool {
        let Part::State(group, _) = self.part else { return false };
        !measured_group.is_empty() && self.after.group_called(measured_group) != Some(group)
    }

    /// The new name, if this value of a parameter named the part.
    fn new_reference(&self, kind: Kind, value: &Value) -> Option<Value> {
        let Value::Text(name) = value else { return None };
        let index = match (kind, self.part) {
            (Kind::Group | Kind::Target, Part::Group(index))
            | (Kind::Path, Part::Path(index))
            | (Kind::Zone, Part::Zone(index))
            | (Kind::Field, Part::Field(index)) => index,
            _ => return None,
        };
        let named = spelling::position(name, self.before.names_for(kind).into_iter());
        if name.is_empty() || named != Some(index) {
            return None;
        }
        Some(Value::Text(self.after.names_for(kind)[index].to_owned()))
    }

    fn update_params(&self, params: &mut dyn Params) -> Result<(), Error> {
        for spec in params.specs() {
            if let Some(old) = params.get(&spec.key)
                && let Some(new) = self.new_reference(spec.kind, &old)
            {
                params.store(&spec.key, &new)?;
            }
        }
        Ok(())
    }

    fn update_quantity(&self, quantity: &mut Quantity) {
        if let Part::Zone(index) = self.part
            && *quantity == Quantity::flow_across(&self.before.zones[index].name)
        {
            *quantity = Quantity::flow_across(&self.after.zones[index].name);
        }
        let count_in = |scene: &Scene| match self.part {
            Part::Zone(index) => Some(Quantity::in_zone(&scene.zones[index].name)),
            Part::State(group, place) => Some(Quantity::in_state(&scene.groups[group].states[place].name)),
            _ => None,
        };
        if count_in(self.before).as_ref() == Some(quantity)
            && let Some(new) = count_in(self.after)
        {
            *quantity = new;
        }
    }

    /// An address that still leads where it did keeps its spelling.
    fn update_address(&self, address: &mut String) {
        let Some(part) = owner_of(self.before, address) else { return };
        if owner_of(self.after, address) != Some(part)
            && let Some((_, key)) = address.rsplit_once('.')
        {
            *address = format!("{}.{key}", self.after.name_of(part));
        }
    }

    fn update_permission(&self, address: &mut String) {
        if let Ok(permission) = self.before.permission(address)
            && self.after.permission(address).as_ref() != Ok(&permission)
        {
            *address = permission.address(self.after);
        }
    }

    /// Such a name stands for every link that answers to it, so the old one stays while another link does.
    fn update_link_names(&self, names: &mut Vec<String>) {
        let Some(old) = self.before.link_at(self.part) else { return };
        let Some(new) = self.after.link_at(self.part) else { return };
        let is_named = |link: &Link| names.iter().any(|name| link.answers_to(name));
        if is_named(old) && !is_named(new) {
            names.push(new.name().to_owned());
        }
        names.retain(|name| name != old.name() || self.after.check_link_name(name).is_ok());
    }

    fn update_setting(&self, (address, value): &mut Setting) {
        if let Ok((part, key)) = self.before.resolve(address)
            && let Some(params) = self.before.part(part)
            && let Ok(spec) = params.spec(&key)
            && let Some(new) = self.new_reference(spec.kind, value)
        {
            *value = new;
        }
        self.update_address(address);
    }
}

/// The part that an address is about. Its key may be unknown, as a slider of a script yet to be set is.
fn owner_of(scene: &Scene, address: &str) -> Option<Part> {
    if let Ok((part, _)) = scene.resolve(address) {
        return Some(part);
    }
    let (owner, _) = address.rsplit_once('.')?;
    match scene.parts_called(owner) {
        Ok(parts) => parts.first().copied(),
        // What it named has been removed, so there is nothing to follow.
        Err(_) => None,
    }
}
