//! Everything that the user can do. Keys and panels make these, and `update.rs` carries them out.

use std::path::PathBuf;

use glam::Vec2;

use super::platform::recovery::RecoveryCopy;
use super::state::file_dialog::{ExportOptions, Purpose};
use super::state::panels::{Side, SourceFile, Switch, Tab};
use super::state::sliders::Parameter;
use super::state::target::{StagePoint, TargetMode};
use super::state::tools::Tool;
use crate::files::origin::Origin;
use crate::files::packet::Files;
use crate::params::Value;
use crate::picture::primitives::camera::Projection;
use crate::picture::request::Highlight;
use crate::scene::additions::Addition;
use crate::scene::change::Change;
use crate::scene::claim::Take;
use crate::scene::link::LinkId;
use crate::scene::quantity::Quantity;
use crate::scene::scripts::ScriptId;
use crate::teaching::lesson::Ask;

pub enum Action {
    /// What a key does, whether it came from the key or from a button.
    Shortcut(Shortcut),

    // Changes to the scene. These go to the engine, and can be undone.
    /// What a slider's drag makes, in each of its frames.
    Set(Parameter, Value),
    Change(Change),
    AddLink {
        group: usize,
        addition: Addition,
    },
    AddGroup,

    // Time.
    Seek(u64),
    /// By its index among the speeds.
    SetSpeed(usize),
    EndComparison,

    // What is on show.
    Toggle(Switch),
    /// Brings the bars onto a slide for as long as the pointer is on them, or puts them away.
    Peek(bool),
    /// A key of the scene's `[view]`.
    SetView(&'static str, Value),
    /// A key of `settings.toml`.
    SetSetting(&'static str, Value),
    ToggleFollowing,
    ShowTab(Tab),
    ShowGroup(usize),
    FlipFold(LinkId),
    Highlight(Highlight),
    UnfoldWorking(Highlight),
    InspectSide(Side),
    ShowSource(Option<SourceFile>),
    /// Opens the whole of a long notice.
    ReadNotice,
    DismissNotice,

    // The stage.
    Pointer(StagePointer),
    SetTargetMode(TargetMode),
    ChooseTool(Option<Tool>),

    // Documents.
    OpenBundled(&'static str),
    Vote(usize),
    /// A lesson's page, counted from 0.
    TurnTo(usize),
    LeaveLesson,
    Lesson(LessonAction),
    Task(TaskAction),
    Marks(MarksAction),
    Sweep(SweepAction),
    Script(ScriptAction),
    FileDialog(FileDialogAction),
    Recovery(RecoveryAction),
    CancelExport,
    Close,
    Browser(BrowserAction),

    Entry(EntryAction),
    Note(UiNote),
}

/// The names are also those by which tests find the buttons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// One of the nine, counted from 0.
    Mode(usize),
    NextScene,
    PreviousScene,
    PageOn,
    PageBack,
    PageList,
    FirstPage,
    LastPage,
    /// Takes the page that is chosen in the list.
    Confirm,
    Pause,
    StepOn,
    StepBack,
    Slower,
    Faster,
    Restart,
    Restore,
    GoLive,
    SliderBefore,
    SliderAfter,
    SliderDown,
    SliderUp,
    Mouse,
    Pin,
    NextVehicle,
    Arrows,
    Geometry,
    Trails,
    Inspect,
    Plot,
    Compare,
    Edit,
    Notes,
    HidePanels,
    FullScreen,
    LargerText,
    SmallerText,
    ZoomIn,
    ZoomOut,
    Fit,
    Undo,
    Redo,
    Save,
    Open,
    Keys,
    Escape,
}

/// What the pointer is doing on the stage in one frame.
pub struct StagePointer {
    /// Of the stage that it is over, where two stand side by side.
    pub projection: Projection,
    /// Whose stage that is.
    pub side: Side,
    pub hover: Option<StagePoint>,
    /// In points; upward is positive.
    pub scroll: f32,
    /// A finger does not hover: it is on the stage only while it touches it.
    pub is_finger: bool,
    pub pinch: Option<Pinch>,
    pub click: Option<StagePoint>,
    /// Where the button went down, in the first frame of a drag.
    pub drag_start: Option<StagePoint>,
    pub drag: Option<StagePoint>,
    /// In points, since the last frame.
    pub drag_movement: Vec2,
    pub drag_end: Option<StagePoint>,
}

/// What two fingers did since the last frame.
#[derive(Clone, Copy)]
pub struct Pinch {
    /// How many times as far apart they are.
    pub spread: f32,
    /// Of their middle, in points.
    pub movement: Vec2,
}

/// Making a lesson. A page is counted from 0, and is the one on show unless it is named.
pub enum LessonAction {
    AddView,
    AddWords,
    SetEditing(bool),
    /// Opens a draft that was left.
    Resume(Origin),
    /// Into a key of the page that holds words.
    Type(&'static str, String),
    /// The lesson's own.
    TypeTitle(String),
    /// With the number of the right one, from 1, or else 0.
    SetChoices(Vec<String>, usize),
    /// A key of the page that bears on its run.
    SetKey(&'static str, Value),
    SetAsk(Ask),
    SetSliders(Vec<String>),
    /// Makes what was done on the stage part of the page.
    KeepStage,
    Move {
        from: usize,
        to: usize,
    },
    Remove(usize),
    Undo,
}

pub enum TaskAction {
    /// Makes the scene a task, if it is none, and opens its editor.
    Edit,
    AddClaim,
    HandIn,
}

pub enum MarksAction {
    Show,
    OpenRow(usize),
}

pub enum SweepAction {
    /// Sweeps a slider; or else the scene's own experiment, or the first slider on show.
    Begin(Option<Parameter>),
    /// Begins again, on the scene as it now is.
    Again(SweepSetting),
    Cancel,
    /// Puts the run of that number on the stage.
    OpenRun(u64),
    Close,
}

/// What is to be otherwise when a sweep begins again.
pub enum SweepSetting {
    Nothing,
    Measure(Quantity),
    Group(Option<usize>),
    Take(Take),
    Seconds(f64),
    Seeds(u64),
    Narrow(bool),
}

pub enum ScriptAction {
    Open(ScriptId),
    Type(ScriptId, String),
    ListFunctions(bool),
    Apply,
    Close,
}

pub enum FileDialogAction {
    Begin(Purpose),
    SetName(String),
    SetOptions(ExportOptions),
    EnterFolder(PathBuf),
    EnterHomeFolder,
    /// A file was dropped on the window, and opens. A folder is shown in the dialog.
    Drop(PathBuf),
    Confirm,
    Cancel,
}

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page makes most of them"))]
pub enum BrowserAction {
    /// What follows the `#` of an address.
    GoTo(String),
    Upload(Files),
    /// The recovery copy that the tab was writing before its reload.
    Resume(PathBuf),
    /// One that has been opened in this tab before, by its name.
    Reopen(String),
    CopyLink,
    SaveWebPage,
    /// The tab may be about to go, with no further frame.
    KeepWork,
    /// The browser has entered or left full screen, as on its own Esc.
    NoteFullScreen(bool),
    Notify(Result<String, String>),
}

pub enum RecoveryAction {
    Open(RecoveryCopy),
    Discard(RecoveryCopy),
    /// Takes the bar away, and keeps the copies.
    Later,
    ShowList,
}

/// Typing a parameter's value.
pub enum EntryAction {
    Begin(Parameter, String),
    Continue(Parameter, String),
    Accept(Parameter),
    Cancel,
}

/// Not something that the user asks for, but something that only the UI can know.
pub enum UiNote {
    /// A key or a button went down.
    NewGesture,
    /// A key, a button or the pointer stirred.
    Input,
    /// The window must be drawn again, as when it is uncovered.
    #[cfg(not(target_arch = "wasm32"))]
    Disturbance,
    KeyPressed(String),
    /// The panels have been drawn afresh. What they show follows.
    NewLayout,
    SliderOnShow(Parameter),
    /// In points.
    StageSize(Vec2),
    TextFieldHasKeyboard(bool),
}
