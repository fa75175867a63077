//! What is doubtful in a scene that is valid.

use super::data::Scene;
use super::group::{Group, OnCatch};
use super::machine::When;
use crate::text::{abridged, printable};

impl Scene {
    /// Those of its scripts, its transitions and its measures.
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
        warnings.extend(self.measure_warnings());
        warnings
    }

    fn measure_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        // A task may ask for a number that the student's script is yet to note.
        if self.task.is_some() {
            return warnings;
        }
        if let Err(error) = self.check_quantity(&self.view.plot) {
            warnings.push(format!("view, `plot`: {error}"));
        }
        for (number, claim) in (1..).zip(self.claims.iter()) {
            let Err(error) = self.check_quantity(&claim.measure) else { continue };
            let is_made_by_its_settings =
                self.with(&claim.set).is_ok_and(|set| set.check_quantity(&claim.measure).is_ok());
            if !is_made_by_its_settings {
                warnings.push(format!("claim {number}, `measure`: {error}"));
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
