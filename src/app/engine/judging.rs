//! Judges a scene's claims in the background, on runs of their own that no mouse has touched.

use std::sync::{Arc, Mutex};

use super::background::Background;
use super::client::Engine;
use super::runner;
use crate::error::Error;
use crate::scene::data::Scene;
use crate::sim::cancel::Progress;
use crate::teaching::judge::{Examination, Verdict};

/// How far the judging has come.
#[derive(Clone, Default)]
pub struct Findings {
    /// Of the first so many claims.
    pub verdicts: Vec<Verdict>,
    /// Why the next one cannot be judged.
    pub error: Option<Error>,
}

pub struct JudgingJob {
    findings: Arc<Mutex<Findings>>,
    background: Background,
}

impl JudgingJob {
    pub fn start(scene: Arc<Scene>, engine: &Engine) -> Self {
        let findings = Arc::new(Mutex::default());
        let reported = Arc::clone(&findings);
        let clock = engine.clock().clone();
        let mut examination = Examination::of(scene);
        let background = Background::start(engine.threading(), move |seconds| {
            let outcome = examination.work_on(&runner::slice(&clock, seconds));
            let so_far = Findings { verdicts: examination.verdicts().to_vec(), error: outcome.clone().err() };
            *reported.lock().expect("nothing panics under the lock") = so_far;
            outcome.unwrap_or(Progress::Done)
        });
        Self { findings, background }
    }

    /// It must be asked in every frame.
    pub fn findings(&mut self) -> Findings {
        self.background.carry_on();
        self.findings.lock().expect("nothing panics under the lock").clone()
    }
}
