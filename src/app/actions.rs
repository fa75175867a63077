//! Everything that a key, a button or a menu entry can do.

use super::App;
use super::clock::SPEEDS;
use super::grip::Grip;
use super::panels::chooser::Purpose;
use super::worker::Command;
use crate::files::bundled;
use crate::files::origin::Origin;
use crate::picture::primitives::camera::Camera;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Mode(usize),
    NextScene,
    PreviousScene,
    PageOn,
    PageBack,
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

impl App {
    pub(super) fn perform(&mut self, action: Action, ctx: &egui::Context) {
        use Action::*;
        if let Some(switch) = self.switch(action) {
            *switch = !*switch;
            self.hand.follow_toolbar(self.panels.editing);
            return;
        }
        match action {
            Mode(index) => self.open_origin(Origin::Bundled(bundled::MODES.files[index].0)),
            PageOn if self.lesson.is_some() => self.page_on(),
            PageBack if self.lesson.is_some() => self.page_back(),
            NextScene | PageOn => self.cycle_scenes(1),
            PreviousScene | PageBack => self.cycle_scenes(-1),
            Pause if self.is_asking() => self.page_on(),
            Pause => self.set_paused(!self.clock.paused),
            StepOn | StepBack => {
                self.set_paused(true);
                self.engine.send(Command::StepBy(if action == StepOn { 1 } else { -1 }));
            }
            Slower => self.clock.speed = self.clock.speed.saturating_sub(1),
            Faster => self.clock.speed = (self.clock.speed + 1).min(SPEEDS.len() - 1),
            Restart => {
                if self.scene != self.desk.newest {
                    self.set_copy_aside();
                }
                self.engine.send(Command::Restart { keep_ghost: self.panels.keep_ghost });
            }
            Restore => self.restore(),
            GoLive => self.engine.send(Command::GoLive(self.gesture)),
            SliderBefore | SliderAfter => self.choose_slider(action == SliderAfter),
            SliderDown | SliderUp => self.nudge_slider(action == SliderUp),
            Mouse => self.hold_target(if self.grip.grip == Grip::Mouse { Grip::Auto } else { Grip::Mouse }),
            Pin => self.hold_target(if self.grip.grip == Grip::Pinned { Grip::Mouse } else { Grip::Pinned }),
            NextVehicle => self.select((self.view.select + 1) % self.scene.vehicle_count().max(1)),
            Compare if self.engine.frame.other.is_some() && !self.engine.frame.other_is_ghost => {
                self.engine.send(Command::EndComparison)
            }
            Compare => self.engine.send(Command::Compare),
            LargerText | SmallerText => {
                let tenths =
                    (self.settings.text_size * 10.0).round() + if action == LargerText { 1.0 } else { -1.0 };
                self.settings.text_size = tenths.clamp(7.0, 20.0) / 10.0;
            }
            ZoomIn | ZoomOut => {
                // With no pointer to zoom toward, the selected vehicle is what matters.
                self.camera.zoom =
                    (self.camera.zoom * if action == ZoomIn { 1.5 } else { 1.0 / 1.5 }).clamp(0.25, 2000.0);
                self.camera = if self.camera.zoom > 1.01 {
                    Camera { follows: true, ..self.camera }
                } else {
                    Camera { zoom: self.camera.zoom, ..Camera::default() }
                };
            }
            Fit => self.camera = Camera::default(),
            Undo => self.engine.send(Command::Undo),
            Redo => self.engine.send(Command::Redo),
            Save => self.save(),
            Open => self.choose_file(Purpose::Open),
            Escape => self.close_something(ctx),
            Arrows | Geometry | Trails | Inspect | Plot | Edit | Notes | HidePanels | FullScreen | Keys => {}
        }
    }

    /// The switch that an action flips, if it is that simple.
    pub(super) fn switch(&mut self, action: Action) -> Option<&mut bool> {
        Some(match action {
            Action::Arrows => &mut self.view.arrows,
            Action::Geometry => &mut self.view.geometry,
            Action::Trails => &mut self.view.trails,
            Action::Inspect => &mut self.panels.inspector,
            Action::Plot => &mut self.panels.plot,
            Action::Edit => &mut self.panels.editing,
            Action::Notes => &mut self.panels.notes,
            Action::HidePanels => &mut self.panels.hidden,
            Action::FullScreen => &mut self.panels.full_screen,
            Action::Keys => &mut self.panels.keys,
            _ => return None,
        })
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        if paused && !self.clock.paused {
            self.engine.interrupt();
        }
        self.clock.paused = paused;
    }

    pub(super) fn hold_target(&mut self, grip: Grip) {
        self.grip.choose(grip, &self.engine.frame.main.world.target);
    }

    /// Round the topic of the open scene, or else round the nine modes.
    fn cycle_scenes(&mut self, by: isize) {
        let place = |topic: &'static bundled::Topic| {
            let index = topic.files.iter().position(|(name, _)| self.desk.origin == Origin::Bundled(name))?;
            Some((topic, index as isize + by))
                .filter(|_| topic.files.len() > 1 && topic.title != bundled::LESSONS.title)
        };
        let (topic, index) = bundled::topics().find_map(place).unwrap_or((&bundled::MODES, by.min(0)));
        self.open_origin(Origin::Bundled(
            topic.files[index.rem_euclid(topic.files.len() as isize) as usize].0,
        ));
    }

    /// One thing at a time, the topmost first.
    fn close_something(&mut self, ctx: &egui::Context) {
        use std::mem::take;
        let in_front = self.panels.chooser.is_some() || self.panels.keys || self.panels.source.is_some();
        if !in_front && self.close_script() {
            return;
        }
        let panels = &mut self.panels;
        let popup = ctx.memory(|memory| memory.any_popup_open());
        ctx.memory_mut(|memory| memory.close_popup());
        let _closed = popup
            || panels.chooser.take().is_some()
            || take(&mut panels.keys)
            || panels.source.take().is_some()
            || panels.notice.take().is_some()
            || self.hand.tool.take().is_some()
            || take(&mut panels.editing)
            || take(&mut panels.notes)
            || take(&mut panels.plot)
            || take(&mut panels.inspector)
            || take(&mut panels.hidden);
    }
}
