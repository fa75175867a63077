//! The parts of the state, gathered, and the questions that need several of them.

use std::sync::Arc;

use glam::Vec2;

use super::commentary::Commentary;
use super::documents::Documents;
use super::drafts::Draft;
use super::file_dialog::FileDialog;
use super::lesson::LessonPlayer;
use super::marks::Marks;
use super::notices::Notices;
use super::panels::{Panels, Side, Switch};
use super::playback::Playback;
use super::script_editor::ScriptEditor;
use super::sliders::Sliders;
use super::sweep::OpenSweep;
use super::target::{Lead, TargetControl, TargetMode};
use super::tools::ToolState;
use super::upkeep::{Closing, Upkeep};
use super::verdicts::Verdicts;
use crate::app::engine::export::ExportJob;
use crate::app::engine::protocol::Frame;
use crate::app::platform::recovery::RecoveryCopy;
use crate::app::platform::settings::Settings;
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::files::upload::Upload;
use crate::history::log::Gesture;
use crate::history::snapshot::Snapshot;
use crate::params::Unit;
use crate::picture::primitives::camera::Camera;
use crate::picture::request::Request;
use crate::scene::data::Scene;
use crate::scene::link::Link;
use crate::scene::scripts::ScriptId;
use crate::scene::view::View;
use crate::sim::world::World;

/// In a lesson, and with the panels hidden, the words on the stage are this much larger.
const PRESENTING_TEXT_SCALE: f32 = 1.15;
/// In a smaller world, in points, labels, arrows and vehicles of the usual size would hide what they explain.
const ROOMY_WORLD: Vec2 = Vec2::new(470.0, 220.0);
/// In points. On a lower stage, someone who is placing things needs the room of the heading and the legend.
const LOWEST_EDITED_WITH_BANDS: f32 = 320.0;
/// Labels are then 12 points.
const LEAST_TEXT_SCALE: f32 = 0.68;
/// For this many seconds the last scene may stand in for one that is opening, so that the stage does not blink.
const LONGEST_STAND_IN: f64 = 0.15;
/// Frames go on for this many seconds after anything has happened, for the tooltips and layouts that follow.
const SETTLING_SECONDS: f64 = 1.5;

pub struct State {
    /// The platform's clock at the start of this frame, in seconds.
    pub now: f64,
    /// The last step that the engine finished.
    pub frame: Frame,
    /// How many seconds the engine has been at work on the next.
    pub engine_busy_seconds: f64,
    /// When the engine was given a scene to open, until its first frame comes.
    pub opening_since: Option<f64>,
    pub playback: Playback,
    /// Every press of a key or button begins a new one. Undo takes back one at a time.
    pub gesture: Gesture,
    /// When a key, a button or the pointer last stirred.
    pub last_input: Option<f64>,
    /// When anything last happened that may show: input, a frame from the engine, or a new size.
    pub last_disturbed: f64,
    /// The last step that a gesture has sought.
    pub last_seek: Option<(Gesture, u64)>,

    pub documents: Documents,
    /// What the command line set, and in which file. It is set again whenever that is loaded.
    pub overrides: Option<(Origin, Overrides)>,
    pub lesson: Option<LessonPlayer>,
    pub drafts: Vec<Draft>,
    /// There are none unless the scene is a task.
    pub verdicts: Option<Verdicts>,
    pub marks: Option<Marks>,
    pub sweep: Option<OpenSweep>,
    /// The recovery copies that the bar over the stage offers.
    pub offered_copies: Vec<RecoveryCopy>,
    /// Those in the list that the File menu opens.
    pub listed_copies: Vec<RecoveryCopy>,
    pub settings: Settings,
    pub upkeep: Upkeep,
    pub export: Option<ExportJob>,
    pub closing: Closing,
    /// If so, files come by upload and go by download.
    pub is_in_browser: bool,
    pub last_upload: Option<Upload>,
    /// The names of what has come by upload or link, and has no folder to be found in again.
    pub own_lessons: Vec<String>,
    pub own_scenes: Vec<String>,

    pub view: View,
    pub camera: Camera,
    pub target: TargetControl,
    pub tools: ToolState,
    pub panels: Panels,
    /// On the inspected vehicle, if there is one.
    pub commentary: Option<Commentary>,
    pub sliders: Sliders,
    pub script_editor: ScriptEditor,
    pub file_dialog: Option<FileDialog>,
    pub notices: Notices,
    /// Whether a text field had the keyboard in the last frame.
    pub is_typing: bool,
    /// In points, in the last frame.
    pub stage_size: Vec2,
}

impl State {
    pub fn new(frame: Frame) -> Self {
        Self {
            now: 0.0,
            frame,
            engine_busy_seconds: 0.0,
            opening_since: None,
            playback: Playback::default(),
            gesture: Gesture::FIRST,
            last_input: None,
            last_disturbed: 0.0,
            last_seek: None,
            documents: Documents::default(),
            overrides: None,
            lesson: None,
            drafts: Vec::new(),
            verdicts: None,
            marks: None,
            sweep: None,
            offered_copies: Vec::new(),
            listed_copies: Vec::new(),
            settings: Settings::default(),
            upkeep: Upkeep::default(),
            export: None,
            closing: Closing::No,
            is_in_browser: false,
            last_upload: None,
            own_lessons: Vec::new(),
            own_scenes: Vec::new(),
            view: View::default(),
            camera: Camera::default(),
            target: TargetControl::new(false),
            tools: ToolState::default(),
            panels: Panels::default(),
            commentary: None,
            sliders: Sliders::default(),
            script_editor: ScriptEditor::default(),
            file_dialog: None,
            notices: Notices::default(),
            is_typing: false,
            stage_size: Vec2::INFINITY,
        }
    }

    /// The scene on show, with every change made so far. The engine may not have caught up with it.
    pub fn scene(&self) -> &Arc<Scene> {
        self.documents.open().shown()
    }

    pub fn unit(&self) -> Unit {
        self.scene().world.unit
    }

    /// The latest scene, with the view as it is now.
    pub fn scene_to_save(&self) -> Scene {
        let mut scene = Scene::clone(&self.documents.open().scene_to_save());
        // A hand-in opens as its task did.
        if !self.is_doing_a_task() {
            scene.view = self.view_to_save();
        }
        scene
    }

    /// What it has by name is the latest scene's, since only a scene follows a rename.
    pub(super) fn view_to_save(&self) -> View {
        let latest = self.documents.open().latest();
        let mut view = self.view.with_names_from(&latest.view);
        // A file that plots what no script notes would not open.
        if latest.check_quantity(&view.plot).is_err() {
            view.plot = latest.view.plot.clone();
        }
        view
    }

    /// The open lesson's, if it has one.
    pub fn draft(&self) -> Option<&Draft> {
        let origin = self.lesson.as_ref()?.origin();
        self.drafts.iter().find(|draft| draft.origin() == origin)
    }

    /// The lesson, if its page is on the stage to be edited.
    pub fn editing_page(&self) -> Option<&LessonPlayer> {
        self.presenting().filter(|lesson| lesson.is_editing())
    }

    /// The open lesson's draft, if Save is about that and not about the scene.
    pub fn draft_on_show(&self) -> Option<&Draft> {
        let lesson = self.presenting()?;
        self.draft().filter(|draft| lesson.is_editing() || !draft.is_saved())
    }

    pub fn has_work_without_a_copy(&self) -> bool {
        let is_at_risk = |draft: &Draft| !draft.is_saved() && draft.needs_copying();
        self.documents.has_work_without_a_copy() || self.drafts.iter().any(is_at_risk)
    }

    pub fn is_doing_a_task(&self) -> bool {
        self.scene().task.is_some() && !self.panels.is_on(Switch::TaskEditor)
    }

    /// Whether only some values may change.
    pub fn is_held_to_a_task(&self) -> bool {
        self.is_doing_a_task() && self.scene().task.as_ref().is_some_and(|task| !task.may_change.is_empty())
    }

    /// The row of the marks whose run is on the stage.
    pub fn marked_row(&self) -> Option<usize> {
        self.marks.as_ref()?.row_of(self.documents.open().origin())
    }

    /// The world at the step on the stage.
    pub fn world(&self) -> &World {
        &self.frame.main.world
    }

    /// Whether the stage is bare, because its scene is slow to open.
    pub fn is_waiting_for_scene(&self) -> bool {
        self.opening_since.is_some_and(|since| self.now - since > LONGEST_STAND_IN)
    }

    /// Whether another frame would look like the last, and so need not be drawn.
    pub fn is_at_rest(&self) -> bool {
        let has_settled = self.now - self.last_disturbed > SETTLING_SECONDS;
        self.playback.is_paused() && has_settled && self.closing != Closing::Yes
    }

    /// Whether work is going on whose progress is on show.
    pub fn has_work_under_way(&self) -> bool {
        self.export.is_some()
            || self.sweep.as_ref().is_some_and(OpenSweep::is_running)
            || self.verdicts.as_ref().is_some_and(Verdicts::is_judging)
            || self.marks.as_ref().is_some_and(Marks::is_marking)
    }

    /// A side of the comparison at the step on the stage. Outside one, both are the only run.
    pub fn snapshot_of(&self, side: Side) -> &Snapshot {
        match &self.frame.other {
            Some(other) if side == Side::A && !other.is_ghost => &other.snapshot,
            Some(_) | None => &self.frame.main,
        }
    }

    /// The run whose selected vehicle the side panel explains.
    pub fn inspected(&self) -> &Snapshot {
        self.snapshot_of(self.panels.side())
    }

    /// There is none outside a comparison.
    pub fn inspected_side(&self) -> Option<Side> {
        self.frame.is_comparing().then_some(self.panels.side())
    }

    /// Whether a lesson's question is open, so that nothing may give its answer away.
    pub fn is_holding_back(&self) -> bool {
        self.presenting().is_some_and(|lesson| lesson.revealed().is_some())
    }

    pub fn is_open(&self, bundled_name: &'static str) -> bool {
        *self.documents.open().origin() == Origin::Bundled(bundled_name)
    }

    /// The lesson, if its page is on the stage.
    pub fn presenting(&self) -> Option<&LessonPlayer> {
        self.lesson.as_ref().filter(|lesson| !lesson.is_on_detour())
    }

    /// A lesson's page may have no scene.
    pub fn has_stage(&self) -> bool {
        self.presenting().is_none_or(|lesson| lesson.page().has_scene())
    }

    /// Whether sliders and the working stay out of sight. They do until the run has settled the question.
    pub fn is_question_open(&self) -> bool {
        self.presenting().is_some_and(LessonPlayer::is_question_open)
    }

    /// The group whose sliders are on show: the selected vehicle's, unless another was chosen.
    pub fn group(&self) -> usize {
        let last = self.scene().groups.len().saturating_sub(1);
        // The scene knows of a vehicle that has just been placed, and only the run of one from a source.
        let own = self.scene().find(self.view.select).map(|(group, _)| group);
        let of_selected = own.or(self.frame.main.selected.as_ref().map(|selected| selected.group));
        self.panels.group().or(of_selected).unwrap_or(last).min(last)
    }

    /// What the script editor is open on. While that is undone or removed, the editor is hidden.
    pub fn script_on_show(&self) -> Option<ScriptId> {
        self.script_editor.subject().filter(|&subject| self.scene().script_text(subject).is_some())
    }

    /// Until the mouse is switched on, its link would only be clutter.
    pub fn is_idle_mouse(&self, link: &Link) -> bool {
        link.behaviour.is_mouse() && self.target.mode() == TargetMode::Auto
    }

    pub fn is_link_unfolded(&self, link: &Link) -> bool {
        self.panels.is_unfolded(link.id)
    }

    /// Whether anything in the scene would notice the mouse. A task's goal stays where it is judged.
    pub fn heeds_mouse(&self) -> bool {
        let scene = self.scene();
        scene.task.is_none() && (scene.uses_target() || scene.links().any(|link| link.behaviour.is_mouse()))
    }

    /// Who has the target, by the mode alone. A pause or a tool may hold the mouse off for a while.
    pub fn lead(&self) -> Lead {
        if self.heeds_mouse() { self.target.lead() } else { Lead::Unheeded }
    }

    /// Whether keys are text and not shortcuts. A field that is about to take the keyboard counts, so
    /// that a quick first key is not lost.
    pub fn keys_are_text(&self) -> bool {
        self.is_typing || self.is_field_about_to_take_keyboard()
    }

    pub fn is_field_about_to_take_keyboard(&self) -> bool {
        self.sliders.entry().is_some()
            || self.file_dialog.as_ref().is_some_and(FileDialog::is_waiting_for_keyboard)
    }

    /// What the stage is to draw.
    pub fn picture_request(&self) -> Request<'_> {
        let other = self.frame.other.as_ref();
        let is_cramped_for_editing = self.tools.is_editing() && self.stage_size.y < LOWEST_EDITED_WITH_BANDS;
        let request = Request {
            other: other.map(|other| &other.snapshot),
            overlay: self.panels.is_on(Switch::Overlay) || other.is_some_and(|other| other.is_ghost),
            contrast: other.map(|other| &other.contrast),
            camera: self.camera,
            // Nothing can be placed on a stage that slides away.
            keeps_in_sight: !self.tools.is_editing(),
            lag: self.playback.lag(self.world().scene.dt()),
            heading: self.presenting().is_none() && !is_cramped_for_editing,
            status_line: self.presenting().is_none() || self.lead().is_open_to_the_mouse(),
            highlight: self.panels.highlight(),
            revealed: self.presenting().and_then(LessonPlayer::revealed),
            ..Request::of(&self.frame.main, &self.view)
        };
        let is_presenting = self.panels.is_on(Switch::HidePanels) || self.presenting().is_some();
        let usual_scale = if is_presenting { PRESENTING_TEXT_SCALE } else { 1.0 };
        let columns = if request.beside().is_some() { 2.0 } else { 1.0 };
        let roominess = (self.stage_size / Vec2::new(columns, 1.0) / ROOMY_WORLD).min_element();
        let text_scale = if roominess < 1.0 { roominess } else { usual_scale };
        Request { text_scale: text_scale.max(LEAST_TEXT_SCALE), ..request }
    }
}
