//! Walking through a lesson: each page waits, then reveals or runs, then gives way to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::file_watch::FileWatch;
use crate::error::Error;
use crate::files::origin::Origin;
use crate::scene::data::Scene;
use crate::teaching::lesson::{Ask, Lesson, Page};

/// About a class's worth. More would bury the stage.
const MAX_GUESSES: usize = 30;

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

/// Words in a field of the editor that the page cannot take.
pub struct RefusedTyping {
    pub text: String,
    pub error: Error,
}

pub struct LessonPlayer {
    lesson: Arc<Lesson>,
    origin: Origin,
    /// The lesson's file and its pages' scenes, as they were when it was loaded.
    watch: FileWatch,
    index: usize,
    phase: Phase,
    /// Whether another scene is on the stage for now.
    on_detour: bool,
    /// Spots or arrow tips, in the world.
    guesses: Vec<Vec2>,
    /// For each of the page's choices.
    votes: Vec<u32>,
    /// Where the selected vehicle was when the cue came.
    truth: Option<Vec2>,
    /// The step at which the cue came.
    cue_step: Option<u64>,
    /// Whether the run has been set going since it was last at its beginning.
    has_run: bool,
    /// The page that the keys have reached in the list of pages.
    chosen_in_list: usize,
    /// If so, a page asks nothing and holds nothing back.
    is_editing: bool,
    /// By the page's key.
    refused_typing: BTreeMap<&'static str, RefusedTyping>,
    /// The page as it was when its question or its choices were last switched off.
    set_aside: Option<Page>,
}

impl LessonPlayer {
    pub fn new(lesson: Arc<Lesson>, origin: Origin, watch: FileWatch) -> Self {
        Self {
            lesson,
            origin,
            watch,
            index: 0,
            phase: Phase::Waiting,
            on_detour: false,
            guesses: Vec::new(),
            votes: Vec::new(),
            truth: None,
            cue_step: None,
            has_run: false,
            chosen_in_list: 0,
            is_editing: false,
            refused_typing: BTreeMap::new(),
            set_aside: None,
        }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn replace_lesson(&mut self, lesson: Arc<Lesson>) {
        self.lesson = lesson;
        self.index = self.index.min(self.page_count() - 1);
        self.votes = vec![0; self.page().choices.len()];
    }

    pub fn move_to_file(&mut self, origin: Origin, watch: FileWatch) {
        self.origin = origin;
        self.watch = watch;
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
    }

    pub fn set_question_aside(&mut self) {
        if self.page().ask == Ask::Choice || (self.page().asks() && self.question_set_aside().is_none()) {
            self.set_aside = Some(self.page().clone());
        }
    }

    /// Only if it is this page's.
    pub fn question_set_aside(&self) -> Option<&Page> {
        let page = self.page();
        let has_its_heading = |old: &Page| [&old.title, &old.question].contains(&&page.title);
        self.set_aside
            .as_ref()
            .filter(|old| old.scene == page.scene && old.text == page.text && has_its_heading(old))
    }

    pub fn refused_typing(&self, key: &str) -> Option<&RefusedTyping> {
        self.refused_typing.get(key)
    }

    pub fn set_refused_typing(&mut self, key: &'static str, typing: Option<RefusedTyping>) {
        match typing {
            Some(typing) => self.refused_typing.insert(key, typing),
            None => self.refused_typing.remove(key),
        };
    }

    /// While the page is edited its claims go with its scene, and so follow a rename.
    pub fn scene_of_page(&self) -> Arc<Scene> {
        let mut scene = self.page().prepared.clone();
        if self.is_editing {
            Arc::make_mut(&mut scene).claims = self.page().claims.clone().into();
        }
        scene
    }

    /// The same for B, or outside a comparison for the only run.
    pub fn scene_of_b(&self) -> Arc<Scene> {
        let a = self.scene_of_page();
        match self.page().scene_of_b() {
            Ok(b) if self.page().compares() => Arc::new(Scene { claims: a.claims.clone(), ..b }),
            // It can fail only after `--set`.
            Ok(_) | Err(_) => a,
        }
    }

    /// Begins the page again after a detour. What the class has predicted stays.
    pub fn come_back(&mut self) {
        let guesses = std::mem::take(&mut self.guesses);
        let votes = std::mem::take(&mut self.votes);
        self.turn_to(self.index);
        self.guesses = guesses;
        self.votes = votes;
    }

    /// Begins a page afresh; past the end, the last one.
    pub fn turn_to(&mut self, index: usize) {
        self.index = index.min(self.page_count() - 1);
        let waits = self.page().paused || self.has_question();
        self.phase = if self.is_editing {
            Phase::Answered
        } else if waits {
            Phase::Waiting
        } else {
            Phase::Running
        };
        self.refused_typing.clear();
        self.on_detour = false;
        self.guesses.clear();
        self.votes = vec![0; self.page().choices.len()];
        self.chosen_in_list = self.index;
        self.forget_cue();
    }

    pub fn forget_cue(&mut self) {
        self.truth = None;
        self.cue_step = None;
        self.has_run = false;
    }

    pub fn pages(&self) -> &[Page] {
        &self.lesson.pages
    }

    pub fn chosen_in_list(&self) -> usize {
        self.chosen_in_list
    }

    pub fn choose_in_list(&mut self, index: usize) {
        self.chosen_in_list = index.min(self.page_count() - 1);
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn watch(&self) -> &FileWatch {
        &self.watch
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn page_count(&self) -> usize {
        self.lesson.pages.len()
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
    }

    pub fn is_on_detour(&self) -> bool {
        self.on_detour
    }

    pub fn begin_detour(&mut self) {
        self.on_detour = true;
    }

    pub fn has_question(&self) -> bool {
        self.page().asks()
    }

    /// Whether the run stands still while the class thinks.
    pub fn is_held(&self) -> bool {
        self.has_question() && self.stands_still()
    }

    /// Whether the run waits, for an answer or to be started.
    pub fn stands_still(&self) -> bool {
        self.is_asking() && !self.page().moving
    }

    /// A page that asks for an arrow and has a cue shows the arrow first, and then runs to the cue.
    pub fn has_a_run_to_come(&self) -> bool {
        let page = self.page();
        let is_revealed = self.phase == Phase::Answered && !self.is_editing;
        is_revealed && page.ask == Ask::Arrow && page.cue().is_some() && !self.has_run
    }

    pub fn note_running(&mut self) {
        self.has_run = true;
    }

    /// It stays open while the run that will settle it is under way.
    pub fn is_question_open(&self) -> bool {
        match self.phase {
            Phase::Waiting => self.has_question() || !self.page().question.is_empty(),
            Phase::Revealing(_) | Phase::Running => self.has_question(),
            Phase::Answered => false,
        }
    }

    /// What the page runs, given the `latest` work on it: one scene, or A and B.
    pub fn scenes_from(&self, latest: &Arc<Scene>) -> (Arc<Scene>, Option<Arc<Scene>>) {
        let page = self.page();
        if !page.compares() {
            return (latest.clone(), None);
        }
        let is_b_held_back = page.hides_b_while_asking() && self.phase == Phase::Waiting;
        if page.other_scene.is_some() {
            // Any work was done on B, unless only A was on show.
            let is_of_a = latest.list_differences(&page.prepared).is_empty();
            let b = if is_of_a { self.scene_of_b() } else { latest.clone() };
            return (self.scene_of_page(), (!is_b_held_back).then_some(b));
        }
        // The work may have been done on B, so A gets the page's own values back.
        let mut values_of_a = Vec::new();
        for (address, _) in &page.compare {
            if let Ok((part, key)) = page.prepared.resolve(address)
                && let Some(value) = page.prepared.part(part).and_then(|params| params.get(&key))
            {
                values_of_a.push((address.clone(), value));
            }
        }
        // Either fails if what the page compares has been removed from it.
        let Ok(a) = latest.with(&values_of_a) else { return (latest.clone(), None) };
        let Ok(b) = latest.with(&page.compare) else { return (latest.clone(), None) };
        (Arc::new(a), (!is_b_held_back).then(|| Arc::new(b)))
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.phase, Phase::Waiting | Phase::Revealing(_))
    }

    /// How many of the selected vehicle's forces may be drawn, while some are held back.
    pub fn revealed(&self) -> Option<usize> {
        match self.phase {
            Phase::Waiting if self.has_question() => Some(0),
            Phase::Revealing(count) => Some(count),
            Phase::Waiting | Phase::Running | Phase::Answered => None,
        }
    }

    pub fn takes_guesses(&self) -> bool {
        self.phase == Phase::Waiting && matches!(self.page().ask, Ask::Arrow | Ask::Spot)
    }

    pub fn guesses(&self) -> &[Vec2] {
        &self.guesses
    }

    pub fn add_guess(&mut self, at: Vec2) {
        if self.guesses.len() < MAX_GUESSES {
            self.guesses.push(at);
        }
    }

    pub fn votes(&self) -> &[u32] {
        &self.votes
    }

    pub fn vote(&mut self, choice: usize) {
        if self.phase != Phase::Answered
            && let Some(votes) = self.votes.get_mut(choice)
        {
            *votes += 1;
        }
    }

    pub fn truth(&self) -> Option<Vec2> {
        self.truth
    }

    pub fn is_at_its_cue(&self, step: u64) -> bool {
        self.cue_step == Some(step)
    }

    pub fn note_cue(&mut self, step: u64, selected_position: Option<Vec2>) {
        self.cue_step = Some(step);
        self.has_run = true;
        self.phase = Phase::Answered;
        self.truth = selected_position;
    }
}
