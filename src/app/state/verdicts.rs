//! How a task's claims stand with the latest scene.

use std::sync::Arc;

use crate::app::engine::judging::{Findings, JudgingJob};
use crate::error::Error;
use crate::scene::data::Scene;
use crate::teaching::judge::Verdict;

/// A scene is judged once it has stayed the same for this many seconds, and so not in each frame of a drag.
const SETTLING_SECONDS: f64 = 0.1;

pub struct Verdicts {
    scene: Arc<Scene>,
    since: f64,
    job: Option<JudgingJob>,
    findings: Findings,
}

impl Verdicts {
    pub fn waiting_for(scene: Arc<Scene>, now: f64) -> Self {
        Self { scene, since: now, job: None, findings: Findings::default() }
    }

    pub fn are_of(&self, scene: &Arc<Scene>) -> bool {
        Arc::ptr_eq(&self.scene, scene)
    }

    /// Takes over the verdicts, if the scene differs in nothing that bears on them.
    pub fn follow(&mut self, scene: Arc<Scene>, now: f64) {
        let is_judged_alike =
            self.scene.claims == scene.claims && self.scene.list_differences(&scene).is_empty();
        if is_judged_alike {
            self.scene = scene;
        } else {
            *self = Self::waiting_for(scene, now);
        }
    }

    pub fn carry_on(&mut self, now: f64, start: impl FnOnce(Arc<Scene>) -> JudgingJob) {
        if now - self.since >= SETTLING_SECONDS {
            self.findings = self.job.get_or_insert_with(|| start(self.scene.clone())).findings();
        }
    }

    /// Nothing, while it is being judged, or if it cannot be.
    pub fn of_claim(&self, index: usize) -> Option<&Verdict> {
        self.findings.verdicts.get(index)
    }

    pub fn error(&self) -> Option<&Error> {
        self.findings.error.as_ref()
    }

    pub fn is_judging(&self) -> bool {
        self.held().is_none() && self.error().is_none()
    }

    /// How many claims hold, once that is known.
    pub fn held(&self) -> Option<usize> {
        let Findings { verdicts, error } = &self.findings;
        let is_over = error.is_none() && verdicts.len() == self.scene.claims.len();
        is_over.then(|| verdicts.iter().filter(|verdict| verdict.holds).count())
    }

    pub fn all_hold(&self) -> bool {
        !self.scene.claims.is_empty() && self.held() == Some(self.scene.claims.len())
    }
}
