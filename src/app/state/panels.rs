//! Which panels are open, and what is unfolded or lit in them.

use std::collections::HashSet;

use crate::picture::request::Highlight;
use crate::scene::link::LinkId;

/// Something about the window that is on or off. All are off at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    HidePanels,
    /// The bars have come onto a slide because the pointer was at the screen's edge.
    Peeking,
    PageList,
    /// Those of a page that is being edited.
    PageSettings,
    /// While it is on, a task is being set, and not done.
    TaskEditor,
    StateEditor,
    Marks,
    FullScreen,
    /// A force in the side panel is unfolded into its working.
    Inspector,
    /// A long working has its earlier lines too.
    WholeWorking,
    Plot,
    Notes,
    KeyList,
    Licences,
    AllSettings,
    /// The list of every recovery copy.
    RecoveryList,
    /// The read-out of step and frame times.
    Timings,
    /// A comparison is drawn as a ghost on one stage, and not side by side.
    Overlay,
    /// A restart keeps the last run as a ghost.
    KeepGhost,
}

/// One of the two runs of a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    A,
    /// The one that changes go to. Outside a comparison, the only one.
    #[default]
    B,
}

impl Side {
    pub fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }
}

/// The two halves of the side panel, where it has room for only one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Sliders,
    Why,
}

/// A built-in behaviour's own file.
#[derive(Clone, Copy, Debug)]
pub struct SourceFile {
    pub kind: &'static str,
    pub text: &'static str,
}

#[derive(Default)]
pub struct Panels {
    on: HashSet<Switch>,
    /// None until one is asked for.
    tab: Option<Tab>,
    /// The group on show, if it is not the selected vehicle's.
    group: Option<usize>,
    unfolded_links: HashSet<LinkId>,
    /// The force whose line the pointer is on.
    highlight: Option<Highlight>,
    source: Option<SourceFile>,
    side: Side,
    /// The force whose working was asked for. With none, it is the largest.
    working: Option<Highlight>,
}

impl Panels {
    pub fn is_on(&self, switch: Switch) -> bool {
        self.on.contains(&switch)
    }

    pub fn set(&mut self, switch: Switch, on: bool) {
        if switch == Switch::HidePanels {
            self.on.remove(&Switch::Peeking);
        }
        if on {
            self.on.insert(switch);
        } else {
            self.on.remove(&switch);
        }
    }

    pub fn peek(&mut self, on: bool) {
        self.set(Switch::HidePanels, !on);
        self.set(Switch::Peeking, on);
    }

    pub fn toggle(&mut self, switch: Switch) {
        self.set(switch, !self.is_on(switch));
    }

    pub fn tab(&self) -> Option<Tab> {
        self.tab
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.tab = Some(tab);
    }

    pub fn group(&self) -> Option<usize> {
        self.group
    }

    pub fn show_group(&mut self, group: Option<usize>) {
        self.group = group;
    }

    pub fn is_unfolded(&self, link: LinkId) -> bool {
        self.unfolded_links.contains(&link)
    }

    pub fn flip_fold(&mut self, link: LinkId) {
        if self.is_unfolded(link) {
            self.unfolded_links.remove(&link);
        } else {
            self.unfolded_links.insert(link);
        }
    }

    pub fn highlight(&self) -> Option<Highlight> {
        self.highlight
    }

    pub fn set_highlight(&mut self, highlight: Option<Highlight>) {
        self.highlight = highlight;
    }

    pub fn source(&self) -> Option<SourceFile> {
        self.source
    }

    pub fn show_source(&mut self, source: Option<SourceFile>) {
        self.source = source;
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn inspect_side(&mut self, side: Side) {
        self.side = side;
    }

    pub fn forget_side(&mut self) {
        self.side = Side::default();
    }

    pub fn working(&self) -> Option<Highlight> {
        self.working
    }

    pub fn choose_working(&mut self, force: Option<Highlight>) {
        self.working = force;
        self.set(Switch::WholeWorking, false);
    }

    /// Forgets whatever refers to parts of the scene that was open.
    pub fn forget_scene(&mut self) {
        self.group = None;
        self.unfolded_links.clear();
        self.set(Switch::TaskEditor, false);
        self.set(Switch::StateEditor, false);
        self.forget_side();
        self.choose_working(None);
    }
}
