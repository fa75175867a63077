//! A sweep: one scene, run for every combination of some settings and seeds.

use super::measuring::{Measuring, Sampling};
use crate::error::{Error, ErrorKind};
use crate::history::run::{Recording, Run};
use crate::params::slider_scale::SliderScale;
use crate::params::{Choice, Kind, ParamType, Value};
use crate::scene::address::Setting;
use crate::scene::claim::Take;
use crate::scene::data::Scene;
use crate::scene::experiment::Experiment;
use crate::scene::quantity::Quantity;
use crate::text::{brief, thousands};

const MAX_RUNS: u64 = 1_000_000;
/// Of each axis, this many values and the last are tried before the first run. All could take long.
const MAX_VALUES_TRIED: u64 = 100;
/// A whole slider is tried at this many places: its ends, and every tenth between.
const STOPS_OF_A_SLIDER: u64 = 11;
/// Of a slider's length, on each side of its value.
const NEAR: f64 = 0.15;

/// One parameter to vary.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub address: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Even { from: f64, to: f64, count: u64 },
    Listed(Vec<Value>),
}

impl Axis {
    pub fn count(&self) -> u64 {
        match &self.values {
            Values::Even { count, .. } => *count,
            Values::Listed(values) => values.len() as u64,
        }
    }

    pub fn value(&self, index: u64) -> Value {
        match self.values {
            Values::Even { from, to, count } => {
                let intervals = (count - 1).max(1);
                let exact = from + (to - from) * index as f64 / intervals as f64;
                // To twelve figures, so that 0.3 is not 0.30000000000000004.
                Value::Number(format!("{exact:.11e}").parse().expect("a printed float reads back"))
            }
            Values::Listed(ref values) => values[index as usize].clone(),
        }
    }

    fn setting(&self, index: u64) -> Setting {
        (self.address.clone(), self.value(index))
    }

    /// Every setting of a switch or a list, or stops along the whole of a slider.
    pub fn across(address: &str, scene: &Scene) -> Result<Self, Error> {
        Self::across_part(address, scene, [0.0, 1.0])
    }

    /// The same, but of a slider only the part round its present value.
    pub fn near(address: &str, scene: &Scene) -> Result<Self, Error> {
        let (part, key) = scene.resolve(address)?;
        let value = scene.part(part).and_then(|params| params.get(&key));
        let Some(Value::Number(number)) = value else { return Self::across(address, scene) };
        let spec = scene.spec_at(address)?;
        let Some(scale) = SliderScale::of(&spec) else { return Self::across(address, scene) };
        let middle = scale.fraction_at(number).clamp(NEAR, 1.0 - NEAR);
        Self::across_part(address, scene, [middle - NEAR, middle + NEAR])
    }

    /// Whether its slider spans so many powers of ten that one end is of no use in most scenes.
    pub fn is_vast(address: &str, scene: &Scene) -> bool {
        let scale = scene.spec_at(address).ok().and_then(|spec| SliderScale::of(&spec));
        scale.is_some_and(|scale| scale.is_logarithmic())
    }

    /// The ends are fractions of the way along the slider.
    fn across_part(address: &str, scene: &Scene, [first, last]: [f64; 2]) -> Result<Self, Error> {
        let spec = scene.spec_at(address)?;
        let mut values: Vec<Value> = match (spec.kind, SliderScale::of(&spec)) {
            (Kind::Switch, _) => vec![Value::Switch(false), Value::Switch(true)],
            (Kind::Choice(words), _) => words.iter().map(|&word| Value::Text(word.to_owned())).collect(),
            (_, Some(scale)) => {
                let fractions =
                    (0..STOPS_OF_A_SLIDER).map(|stop| stop as f64 / (STOPS_OF_A_SLIDER - 1) as f64);
                fractions
                    .map(|fraction| Value::Number(scale.number_at(first + fraction * (last - first))))
                    .collect()
            }
            (_, None) => {
                return Err(Error::invalid(format!("{address} has no slider: say which values to try")));
            }
        };
        values.dedup();
        Ok(Self { address: address.to_owned(), values: Values::Listed(values) })
    }
}

/// How long each run is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Steps(u64),
    Seconds(f64),
}

#[derive(Clone)]
pub struct Sweep {
    pub recording: Recording,
    pub axes: Vec<Axis>,
    /// How many, counting up from the scene's.
    pub seeds: u64,
    pub length: Length,
    pub take: Take,
    /// In seconds.
    pub from: f64,
    /// One group, or all of them.
    pub group: Option<usize>,
}

impl Sweep {
    pub fn of_experiment(experiment: &Experiment, recording: Recording) -> Result<Self, Error> {
        let scene = &recording.scene;
        let axis = if experiment.values.is_empty() {
            Axis::across(&experiment.vary, scene)?
        } else {
            let values = experiment.values.iter().map(ParamType::to_value).collect();
            Axis { address: experiment.vary.clone(), values: Values::Listed(values) }
        };
        let name = &experiment.group.0;
        Ok(Self {
            axes: vec![axis],
            seeds: experiment.seeds as u64,
            length: Length::Seconds(experiment.seconds.into()),
            take: experiment.take,
            from: experiment.from.into(),
            group: if name.is_empty() { None } else { Some(scene.group_named(name)?) },
            recording,
        })
    }

    /// Over those axes, but measured as the scene's experiment on that measure is, so that its figures can be
    /// set beside the published ones. Nothing, if there is no such experiment.
    pub fn like_an_experiment(
        axes: &[Axis],
        measure: &Quantity,
        recording: &Recording,
    ) -> Result<Option<Self>, Error> {
        let scene = &recording.scene;
        let address = &axes[0].address;
        let is_on_the_measure = |experiment: &&Experiment| experiment.measure == *measure;
        let on_both = scene.experiments_on(address).find(is_on_the_measure);
        let Some(experiment) = on_both.or(scene.usable_experiments().find(is_on_the_measure)) else {
            return Ok(None);
        };
        let mut sweep = Self { axes: axes.to_vec(), ..Self::of_experiment(experiment, recording.clone())? };
        if on_both.is_none() && sweep.group.is_some() {
            sweep.group = group_of_slider(address, measure, scene).or(sweep.group);
        }
        Ok(Some(sweep))
    }

    pub fn scene(&self) -> &Scene {
        &self.recording.scene
    }

    pub fn run_count(&self) -> u64 {
        self.axes.iter().fold(self.seeds, |count, axis| count.saturating_mul(axis.count()))
    }

    pub fn check_size(&self) -> Result<(), Error> {
        if self.run_count() > MAX_RUNS {
            let message = format!("over the limit of {} runs a sweep", thousands(MAX_RUNS as usize));
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        Ok(())
    }

    /// A bad value should be refused now, and not after the runs before it.
    pub fn check_axes(&self) -> Result<(), Error> {
        let mut varied = Vec::new();
        for axis in &self.axes {
            let first_values = 0..axis.count().min(MAX_VALUES_TRIED);
            for index in first_values.chain([axis.count() - 1]) {
                self.scene().with(&[axis.setting(index)])?;
            }
            let parameter = self.scene().resolve(&axis.address)?;
            if varied.contains(&parameter) {
                return Err(Error::invalid(format!("{} is given twice", axis.address)));
            }
            varied.push(parameter);
        }
        Ok(())
    }

    /// Which value of each axis a run has. Its number is read like an odometer: the seed changes fastest, and
    /// then the last axis.
    pub fn places_of(&self, number: u64) -> Vec<u64> {
        let mut remaining = number / self.seeds;
        let mut places = Vec::new();
        for axis in self.axes.iter().rev() {
            places.push(remaining % axis.count());
            remaining /= axis.count();
        }
        places.reverse();
        places
    }

    pub fn settings_of(&self, number: u64) -> Vec<Setting> {
        self.axes.iter().zip(self.places_of(number)).map(|(axis, place)| axis.setting(place)).collect()
    }

    pub fn scene_of(&self, number: u64) -> Result<Scene, Error> {
        let mut scene = self.scene().with(&self.settings_of(number))?;
        scene.world.seed += number % self.seeds;
        Ok(scene)
    }

    /// Whether a scene is that of a run, but for its view, its seed and what is varied.
    pub fn is_of(&self, scene: &Scene) -> bool {
        let settings = self.settings_of(0);
        let Ok(own) = self.scene().with(&settings) else { return false };
        let Ok(mut other) = scene.with(&settings) else { return false };
        other.world.seed = own.world.seed;
        other.view = own.view.clone();
        other == own
    }

    pub fn begin(&self, number: u64, quantities: &[Quantity]) -> Result<Measuring, Error> {
        let scene = self.scene_of(number)?.into();
        // With other settings, a recording is not expected to go as it did.
        let run = Run::new(Recording { scene, hashes: Vec::new(), ..self.recording.clone() });
        let last_step = match self.length {
            Length::Steps(steps) => steps,
            Length::Seconds(seconds) => run.steps_in(seconds),
        };
        let first_step = run.steps_in(self.from);
        if self.take != Take::Last && first_step > last_step {
            return Err(Error::invalid(format!(
                "the run ends before {} s, the time `from` which values are taken",
                self.from
            )));
        }
        let sampling = Sampling { take: self.take, first_step, last_step, group: self.group };
        Ok(Measuring::begin(run, sampling, quantities))
    }

    /// As in "The mean from 10 s to 30 s".
    pub fn sampling_in_words(&self) -> String {
        let end = match self.length {
            Length::Steps(steps) => format!("step {steps}"),
            Length::Seconds(seconds) => format!("{} s", brief(seconds as f32)),
        };
        match self.take {
            Take::Last => format!("At {end}"),
            take => format!("The {} from {} s to {end}", take.word(), brief(self.from as f32)),
        }
    }
}

/// The group whose slider it is, if the measure means anything for that group.
pub fn group_of_slider(address: &str, measure: &Quantity, scene: &Scene) -> Option<usize> {
    let (part, _) = scene.resolve(address).ok()?;
    let needs_several = matches!(measure, Quantity::Measure(measure) if measure.needs_several());
    part.group().filter(|&group| !needs_several || scene.groups[group].count > 1)
}
