//! Keeps a group's links, transitions and listed vehicles in step with the states and zones that they name.

use std::sync::Arc;

use super::data::Scene;
use super::group::Group;
use crate::params::spelling;

impl Scene {
    /// Before the zone at this place is removed.
    pub(super) fn forget_zone(&mut self, place: usize) {
        let before = self.clone();
        for group in &mut self.groups {
            group.transitions.retain(|transition| {
                !transition.has_use_for("zone") || before.zone_called(&transition.zone.0) != Some(place)
            });
            for transition in &mut group.transitions {
                if before.zone_called(&transition.zone.0) == Some(place) {
                    transition.zone.0.clear();
                }
            }
        }
    }
}

impl Group {
    /// Before the state at this place is removed. A link that acted only there is muted, since with no
    /// states left it would act in all.
    pub(super) fn forget_state(&mut self, place: usize) {
        let names: Vec<String> = self.states.iter().map(|state| state.name.clone()).collect();
        let is_it = |name: &str| spelling::position(name, names.iter().map(String::as_str)) == Some(place);
        self.transitions.retain(|transition| !is_it(&transition.from.0) && !is_it(&transition.to.0));
        for link in &mut self.chain {
            let was_restricted = !link.settings.states.is_empty();
            link.settings.states.retain(|name| !is_it(name));
            link.settings.muted |= was_restricted && link.settings.states.is_empty() && names.len() > 1;
        }
        for start in Arc::make_mut(&mut self.vehicles).iter_mut().filter(|start| is_it(&start.state.0)) {
            start.state.0.clear();
        }
    }

    /// After the state at this place was renamed. `before` is the group as it was.
    pub(super) fn follow_state_rename(&mut self, before: &Self, place: usize) {
        let new_name = &self.states[place].name;
        let in_transitions = self.transitions.iter_mut().flat_map(|each| [&mut each.from.0, &mut each.to.0]);
        let in_links = self.chain.iter_mut().flat_map(|link| &mut link.settings.states);
        let in_starts = Arc::make_mut(&mut self.vehicles).iter_mut().map(|start| &mut start.state.0);
        for name in in_transitions.chain(in_links).chain(in_starts) {
            if !name.is_empty() && before.state_called(name) == Some(place) {
                name.clone_from(new_name);
            }
        }
    }
}
