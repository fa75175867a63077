//! Marking: a handed-in scene is judged by a task's claims, whatever claims it makes itself.

use rayon::prelude::*;

use super::judge::Verdict;
use crate::error::Error;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;

/// The scene that a teacher set, with at least one claim to meet.
pub struct Task<'a> {
    scene: &'a Scene,
}

/// How one piece of work did.
pub struct Mark {
    /// What it has otherwise than the task, so that a stronger engine does not go unnoticed.
    pub changes: Vec<String>,
    /// One for each of the task's claims, or why the work could not be judged.
    pub verdicts: Result<Vec<Verdict>, Error>,
}

impl<'a> Task<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self, Error> {
        if scene.claims.is_empty() {
            return Err(Error::invalid("the task makes no [[claim]] to mark against"));
        }
        Ok(Self { scene })
    }

    pub fn claims(&self) -> &[Claim] {
        &self.scene.claims
    }

    pub fn mark(&self, work: &Scene) -> Mark {
        Mark {
            changes: self.scene.differences(work),
            verdicts: self.claims().par_iter().map(|claim| claim.judge(work)).collect(),
        }
    }
}

impl Mark {
    /// For work that does not even load.
    pub fn unreadable(error: Error) -> Self {
        Self { changes: Vec::new(), verdicts: Err(error) }
    }

    /// How many of the task's claims hold.
    pub fn held(&self) -> usize {
        match &self.verdicts {
            Ok(verdicts) => verdicts.iter().filter(|verdict| verdict.holds).count(),
            Err(_) => 0,
        }
    }

    pub fn passes(&self) -> bool {
        self.verdicts.as_ref().is_ok_and(|verdicts| verdicts.iter().all(|verdict| verdict.holds))
    }
}
