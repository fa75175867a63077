//! What is doubtful in a scene that is valid.

use super::data::Scene;
use super::group::{Group, OnCatch};
use super::machine::When;
use crate::text::{abridged, printable};

impl Scene {
    /// Those of its scripts, and then those of its transitions.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.script_warnings();
        for (index, group) in self.groups.iter().enumerate() {
            for (number, transition) in (1..).zip(&group.transitions) {
                if let Some(cause) = self.why_never(transition.when, index) {
                    let name = printable(&abridged(&group.name));
                    warnings.push(format!("{name}, transition {number}: it can never happen, since {cause}"));
                }
            }
        }
        warnings
    }

    /// Why a condition can never hold in the group at that place, if so.
    fn why_never(&self, when: When, index: usize) -> Option<&'static str> {
        let hunts_it = |group: &&Group| {
            !group.catches.0.is_empty() && self.group_called(&group.catches.0) == Some(index)
        };
        let hunters: Vec<&Group> = self.groups.iter().filter(hunts_it).collect();
        match when {
            When::Catch if self.groups[index].catches.0.is_empty() => Some("its group has no `catches`"),
            When::Caught if hunters.is_empty() => Some("no group `catches` its group"),
            When::Caught if hunters.iter().all(|group| group.on_catch == OnCatch::Remove) => {
                Some("those that are caught are removed")
            }
            _ => None,
        }
    }
}
