//! Working the sliders from the keyboard: choosing among them, and typing a value.

use crate::files::readers::scene_reader::typed_value;
use crate::params::slider_scale::Direction;
use crate::params::{Kind, Spec, Value};
use crate::scene::address::Part;
use crate::scene::data::Scene;

/// One parameter of one part of the scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub part: Part,
    pub key: String,
}

impl Parameter {
    pub fn new(part: Part, key: &str) -> Self {
        Self { part, key: key.to_owned() }
    }

    /// Its declaration and its value, if the scene has it.
    pub fn look_up(&self, scene: &Scene) -> Option<(Spec, Value)> {
        let params = scene.part(self.part)?;
        Some((scene.world.unit.suit(params.spec(&self.key).ok()?), params.get(&self.key)?))
    }
}

/// A value that is being typed.
pub struct ValueEntry {
    pub parameter: Parameter,
    pub text: String,
    /// Whether its field has yet to be given the keyboard.
    pub is_new: bool,
    /// Whether its field was drawn in the last frame.
    is_on_show: bool,
}

#[derive(Default)]
pub struct Sliders {
    /// From the top.
    on_show: Vec<Parameter>,
    chosen: Option<Parameter>,
    entry: Option<ValueEntry>,
}

impl Sliders {
    /// The panels are about to say again what they show. An entry whose field has gone goes with it.
    pub fn forget_layout(&mut self) {
        self.on_show.clear();
        match &mut self.entry {
            Some(entry) if entry.is_on_show => entry.is_on_show = false,
            _ => self.entry = None,
        }
    }

    pub fn note_on_show(&mut self, parameter: Parameter) {
        self.on_show.push(parameter);
    }

    pub fn on_show(&self) -> &[Parameter] {
        &self.on_show
    }

    pub fn chosen(&self) -> Option<&Parameter> {
        self.chosen.as_ref()
    }

    fn chosen_index(&self) -> Option<usize> {
        self.on_show.iter().position(|parameter| Some(parameter) == self.chosen())
    }

    /// `Up` goes to a higher index, which is further down the panel.
    pub fn choose_next(&mut self, direction: Direction) {
        self.chosen = match (self.chosen_index(), direction) {
            (Some(index), _) => Some(self.on_show[direction.step_round(index, self.on_show.len())].clone()),
            (None, Direction::Up) => self.on_show.first().cloned(),
            (None, Direction::Down) => self.on_show.last().cloned(),
        };
    }

    pub fn choose_one_if_none_is(&mut self) {
        if self.chosen_index().is_none() {
            self.choose_next(Direction::Up);
        }
    }

    pub fn entry(&self) -> Option<&ValueEntry> {
        self.entry.as_ref()
    }

    pub fn begin_entry(&mut self, parameter: Parameter, text: String) {
        self.entry = Some(ValueEntry { parameter, text, is_new: true, is_on_show: true });
    }

    pub fn continue_entry(&mut self, parameter: Parameter, text: String) {
        if self.is_entering(&parameter) {
            self.entry = Some(ValueEntry { parameter, text, is_new: false, is_on_show: true });
        }
    }

    pub fn take_entry(&mut self) -> Option<ValueEntry> {
        self.entry.take()
    }

    pub fn is_entering(&self, parameter: &Parameter) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.parameter == *parameter)
    }
}

/// A typed number may have a decimal comma and its unit. In a whole number, a comma parts thousands.
pub fn typed_as(text: &str, spec: &Spec) -> Value {
    let may_be_empty_text = spec.default == Value::Text(String::new());
    if matches!(spec.kind, Kind::Text | Kind::Colour) && (!text.is_empty() || may_be_empty_text) {
        return Value::Text(text.to_owned());
    }
    let bare = text.trim().trim_end_matches(spec.unit).replace('−', "-");
    if bare.is_empty() {
        // The empty list stands for "not given".
        return Value::List(Vec::new());
    }
    let is_in_thousands = bare.trim().split(',').skip(1).all(|digits| digits.len() == 3);
    match spec.kind {
        Kind::Whole if is_in_thousands => typed_value(&bare.replace([',', ' '], "")),
        Kind::Number | Kind::Whole => typed_value(&bare.replace(',', ".")),
        _ => typed_value(&bare),
    }
}
