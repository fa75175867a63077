//! Editing a group's states: which behaviours act in each, and the transitions between them.

use egui::{Align, Context, RichText, Ui};

use super::script_editor::beside_the_stage;
use super::task_editor;
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::sliders::Parameter;
use crate::app::ui::style::{SMALL_SIZE, muted};
use crate::app::ui::widgets::buttons::{button, lit_button, word_button};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right, section};
use crate::app::ui::widgets::parameter::parameter_row;
use crate::app::ui::widgets::scroll;
use crate::params::{DISTANCE, ParamType};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::group::Group;
use crate::scene::machine::{Transition, When};
use crate::scene::view::Paint;
use crate::text::{abridged, printable, unused_name};

/// In points.
const WIDEST: f32 = 320.0;
/// In seconds. With none, `after` would leave its state at once.
const USUAL_WAIT: f32 = 2.0;
/// A new `far` is this many times as far as the `near` before it, or it would send a vehicle to and fro.
const FAR_FACTOR: f32 = 1.5;

/// A script that is being written has its place meanwhile, and so has a task.
pub fn is_on_show(state: &State) -> bool {
    let is_displaced = state.script_on_show().is_some() || task_editor::is_on_show(state);
    state.panels.is_on(Switch::StateEditor) && !is_displaced && !state.is_held_to_a_task()
}

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let index = state.group();
    let Some(group) = state.scene().groups.get(index).filter(|_| is_on_show(state)) else { return actions };
    beside_the_stage(ctx, "states", WIDEST, |ui| {
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                if lit_button(ui, "Close states", "Close", false).clicked() {
                    actions.push(Action::Toggle(Switch::StateEditor));
                }
                from_left(ui, |ui| section(ui, &format!("States of {}", abridged(&printable(&group.name)))));
            });
        });
        scroll::up_to(ui, "state editor", index, ui.available_height(), |ui| {
            ui.set_width(ui.available_width() - ui.spacing().scroll.bar_width);
            ui.spacing_mut().item_spacing.y = 3.0;
            let mut editor = Editor { state, group, index, actions: &mut actions };
            editor.states(ui);
            if !group.states.is_empty() {
                editor.transitions(ui);
            }
        });
    });
    actions
}

struct Editor<'a> {
    state: &'a State,
    group: &'a Group,
    index: usize,
    actions: &'a mut Vec<Action>,
}

impl Editor<'_> {
    fn row(&mut self, ui: &mut Ui, part: Part, key: &str, label: &str, colour: ColourRole) {
        parameter_row(ui, self.state, Parameter::new(part, key), Some(label), colour, self.actions);
    }

    fn remove_button(&mut self, ui: &mut Ui, part: Part) {
        let name = printable(&self.state.scene().name_of(part));
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                if word_button(ui, format_args!("remove {name}"), "remove", false).clicked() {
                    self.actions.push(Action::Change(Change::Remove(part)));
                }
            });
        });
        ui.separator();
    }

    fn states(&mut self, ui: &mut Ui) {
        ui.label(muted(ui, "A vehicle begins in the first state. Light the behaviours that act in each."));
        for (place, settings) in self.group.states.iter().enumerate() {
            let part = Part::State(self.index, place);
            let colour = ColourRole::of_state(settings, place);
            self.row(ui, part, "name", "Name", colour);
            ui.horizontal_wrapped(|ui| self.link_switches(ui, place));
            self.row(ui, part, "pace", "Pace", colour);
            self.row(ui, part, "colour", "Colour", colour);
            if !self.group.catches.0.is_empty() {
                self.row(ui, part, "can_catch", "Can catch", colour);
            }
            self.remove_button(ui, part);
        }
        if self.add_button(ui, "Add a state", self.group.states.len()) {
            let name = unused_name("state", |name| self.group.state_called(name).is_some());
            let part = Part::State(self.index, self.group.states.len());
            self.actions.push(Action::Change(Change::add(part, [("name", name.to_value())])));
            if self.group.states.is_empty() {
                self.actions.push(Action::SetView("paint", Paint::State.to_value()));
            }
        }
    }

    /// A link that acts in no state is muted, and one that acts in all names none.
    fn link_switches(&mut self, ui: &mut Ui, state: usize) {
        let states = &self.group.states;
        for (place, link) in self.group.chain.iter().enumerate() {
            let acts_in = |state: usize| !link.settings.muted && self.group.acts_in(link, state);
            let name = printable(&format!("{} in {}", link.name(), states[state].name));
            let text = RichText::new(abridged(&printable(&link.label()))).size(SMALL_SIZE);
            if !lit_button(ui, name, text, acts_in(state))
                .help_on_hold("Whether it acts in this state")
                .clicked()
            {
                continue;
            }
            let chosen = (0..states.len()).filter(|&other| acts_in(other) != (other == state));
            let mut names: Vec<String> = chosen.map(|other| states[other].name.clone()).collect();
            let part = Part::Link(self.index, place);
            self.actions.push(Action::Set(Parameter::new(part, "muted"), names.is_empty().to_value()));
            if names.len() == states.len() {
                names.clear();
            }
            self.actions.push(Action::Set(Parameter::new(part, "states"), names.to_value()));
        }
    }

    fn transitions(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        section(ui, "Transitions");
        ui.label(muted(ui, "In each step, it takes the first that holds. A catch comes first."));
        for (place, transition) in self.group.transitions.iter().enumerate() {
            let part = Part::Transition(self.index, place);
            let rows = [
                ("from", "From"),
                ("to", "To"),
                ("when", "When"),
                ("target", "Whom"),
                ("distance", "Distance"),
                ("zone", "Zone"),
                ("seconds", if transition.when == When::After { "After" } else { "Not before" }),
            ];
            for (key, label) in rows.into_iter().filter(|(key, _)| transition.has_use_for(key)) {
                self.row(ui, part, key, label, ColourRole::ACCENT);
            }
            if transition.seconds == 0.0 && self.has_chosen_after(part) {
                self.actions.push(Action::Set(Parameter::new(part, "seconds"), USUAL_WAIT.to_value()));
            }
            self.remove_button(ui, part);
        }
        if self.add_button(ui, "Add a transition", self.group.transitions.len()) {
            self.actions.push(Action::Change(self.new_transition()));
        }
    }

    fn has_chosen_after(&self, part: Part) -> bool {
        let when = Parameter::new(part, "when");
        let after = When::After.to_value();
        self.actions
            .iter()
            .any(|action| matches!(action, Action::Set(key, value) if *key == when && *value == after))
    }

    /// At the end of a list of `count`. When that grows, it scrolls into sight, and with it what was added.
    fn add_button(&self, ui: &mut Ui, text: &str, count: usize) -> bool {
        let response = button(ui, text);
        let id = egui::Id::new((text, self.index));
        if ui.data(|memory| memory.get_temp(id)).is_some_and(|last: usize| count == last + 1) {
            response.scroll_to_me(Some(Align::Center));
        }
        ui.data_mut(|memory| memory.insert_temp(id, count));
        response.clicked()
    }

    /// It goes on from where the last one leads, to the next state.
    fn new_transition(&self) -> Change {
        let Group { states, transitions, .. } = self.group;
        let from = transitions.last().and_then(|last| self.group.state_called(&last.to.0)).unwrap_or(0);
        let to = (from + 1) % states.len();
        let mut new = Transition::default();
        if let Some(near) = transitions.last().filter(|last| last.when == When::Near) {
            new.when = When::Far;
            new.target = near.target.clone();
            new.distance = (FAR_FACTOR * near.distance).min(*DISTANCE.end() as f32);
        }
        let values = [
            ("from", states[from].name.to_value()),
            ("to", states[to].name.to_value()),
            ("when", new.when.to_value()),
            ("target", new.target.to_value()),
            ("distance", new.distance.to_value()),
        ];
        Change::add(Part::Transition(self.index, transitions.len()), values)
    }
}
