//! Walking through a lesson: each page waits, then reveals or runs, then gives way to the next.

use std::sync::Arc;

use glam::Vec2;

use super::App;
use super::grip::TargetGrip;
use super::worker::Command;
use crate::files::origin::Origin;
use crate::teaching::lesson::{Ask, Lesson, Page};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Held, perhaps with a question.
    Waiting,
    /// This many of the forces are out.
    Revealing(usize),
    /// Running toward the page's cue.
    Running,
    /// The truth is out.
    Answered,
}

pub struct Presenter {
    pub lesson: Arc<Lesson>,
    origin: Origin,
    pub index: usize,
    pub phase: Phase,
    /// Whether another scene is on the stage for now.
    pub on_detour: bool,
    /// Spots or arrow tips, in the world.
    pub guesses: Vec<Vec2>,
    pub votes: [u32; 9],
    /// Where the selected vehicle was when the cue came.
    pub truth: Option<Vec2>,
}

impl Presenter {
    pub fn new(lesson: Arc<Lesson>, origin: Origin) -> Self {
        Self {
            lesson,
            origin,
            index: 0,
            phase: Phase::Waiting,
            on_detour: false,
            guesses: Vec::new(),
            votes: [0; 9],
            truth: None,
        }
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    /// How many of the selected vehicle's forces may be drawn, while some are held back.
    pub fn revealed(&self) -> Option<usize> {
        match self.phase {
            Phase::Waiting if self.page().ask != Ask::Nothing => Some(0),
            Phase::Revealing(count) => Some(count),
            _ => None,
        }
    }

    pub fn takes_guesses(&self) -> bool {
        self.phase == Phase::Waiting && matches!(self.page().ask, Ask::Arrow | Ask::Spot)
    }
}

impl App {
    /// The lesson, if its page is on the stage.
    pub(super) fn presenting(&self) -> Option<&Presenter> {
        self.lesson.as_ref().filter(|lesson| !lesson.on_detour)
    }

    pub(super) fn is_asking(&self) -> bool {
        self.presenting().is_some_and(|lesson| matches!(lesson.phase, Phase::Waiting | Phase::Revealing(_)))
    }

    pub(super) fn show_page(&mut self, index: usize) {
        self.put_away();
        let Some(old) = self.lesson.take() else { return };
        let mut presenter = Presenter {
            index: index.min(old.lesson.pages.len() - 1),
            ..Presenter::new(old.lesson, old.origin)
        };
        let page = presenter.page().clone();
        let waits = page.paused || page.ask != Ask::Nothing;
        presenter.phase = if waits { Phase::Waiting } else { Phase::Running };
        self.desk.origin = presenter.origin.clone();
        self.lesson = Some(presenter);

        self.show(page.prepared.clone(), page.prepared.clone());
        // Where something is being shown to come out so, a stray mouse must not spoil it.
        let staged = page.ask != Ask::Nothing || page.cue().is_some() || !page.compare.is_empty();
        self.grip = TargetGrip::new(page.prepared.uses_target() && !staged);
        (self.clock.paused, self.panels.overlay) = (waits, page.overlay);
        self.panels.plot = page.plot && page.ask == Ask::Nothing;
        // B would give the answer away, so with a question it joins when the run begins.
        let compare = if page.ask == Ask::Nothing { page.compare.clone() } else { Vec::new() };
        self.engine.send(Command::Open {
            recording: page.prepared.clone().into(),
            compare,
            start_at: page.start_at,
            cue: page.cue(),
        });
    }

    pub(super) fn page_on(&mut self) {
        let links = self.engine.frame.main.selected.iter().flat_map(|breakdown| &breakdown.links);
        let forces = links.filter(|(contribution, _)| contribution.applied != Vec2::ZERO).count();
        let Some(presenter) = &mut self.lesson else { return };
        let (page, index) = (presenter.page().clone(), presenter.index);
        match presenter.phase {
            _ if presenter.on_detour => self.show_page(index),
            // A lone force and the result are the same arrow, so they come out together.
            Phase::Waiting if page.ask == Ask::Arrow => {
                presenter.phase = if forces > 1 { Phase::Revealing(1) } else { Phase::Answered }
            }
            Phase::Revealing(count) => {
                presenter.phase = if count < forces { Phase::Revealing(count + 1) } else { Phase::Answered }
            }
            Phase::Waiting => {
                presenter.phase = if page.cue().is_some() { Phase::Running } else { Phase::Answered };
                (self.clock.paused, self.panels.plot) = (false, self.panels.plot || page.plot);
                if page.ask != Ask::Nothing && !page.compare.is_empty() {
                    let (recording, cue) = (self.scene.clone().into(), page.cue());
                    self.engine.send(Command::Open {
                        recording,
                        compare: page.compare,
                        start_at: page.start_at,
                        cue,
                    });
                }
            }
            // The teacher may move on before the cue, but the class should still get its answer.
            Phase::Running if !page.answer.is_empty() => presenter.phase = Phase::Answered,
            _ if index + 1 < presenter.lesson.pages.len() => self.show_page(index + 1),
            _ => self.tell("That was the last page"),
        }
    }

    pub(super) fn page_back(&mut self) {
        if let Some(presenter) = &self.lesson {
            self.show_page(presenter.index.saturating_sub((!presenter.on_detour).into()));
        }
    }

    pub(super) fn note_cue(&mut self) {
        if let Some(presenter) = self.lesson.as_mut().filter(|it| !it.on_detour) {
            presenter.phase = Phase::Answered;
            presenter.truth =
                self.engine.frame.main.selected.as_ref().map(|breakdown| breakdown.body.position);
        }
    }
}
