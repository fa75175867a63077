//! What a sweep's plot shows, before it is drawn: the runs' figures, gathered by setting.

use glam::{Vec2, vec2};

use super::sweep::{Axis, Sweep};
use crate::error::{Error, ErrorKind};
use crate::params::{Unit, Value};
use crate::scene::address::Part;
use crate::scene::quantity::Quantity;
use crate::text::{as_label, printable, shorten, thousands};

/// More curves than this could not be told apart by their colours.
const MAX_CURVES: u64 = 6;
const MAX_PLOTTED_RUNS: u64 = 20_000;
/// The names of more settings would not fit along the bottom.
const MAX_CATEGORIES: u64 = 24;

/// A sweep, and what to plot of it. Its first axis goes along the bottom, and any others make curves.
#[derive(Clone)]
pub struct Plot {
    pub sweep: Sweep,
    pub measure: Quantity,
    /// A measure to put along the bottom, in place of the first axis.
    pub against: Option<Quantity>,
}

pub struct Graph {
    pub x_label: String,
    pub y_label: String,
    /// The names at 0, 1, 2 and so on along the bottom; none, if it has numbers.
    pub categories: Vec<String>,
    /// Where every setting stands along the bottom, so that the axis holds still as the runs come in.
    pub planned: Vec<f32>,
    pub curves: Vec<Curve>,
    pub published: Vec<Vec2>,
    pub source: String,
    pub caption: String,
}

pub struct Curve {
    /// Empty, if it is the only one.
    pub name: String,
    /// One for each value of the first axis.
    pub points: Vec<Point>,
}

/// The runs of one setting that have given a figure.
#[derive(Clone, Default)]
pub struct Point {
    /// Each with its number in the sweep.
    pub runs: Vec<(u64, Vec2)>,
}

impl Point {
    pub fn mean(&self) -> Option<Vec2> {
        let sum = self.runs.iter().map(|(_, at)| at.as_dvec2()).reduce(|a, b| a + b)?;
        Some((sum / self.runs.len() as f64).as_vec2())
    }

    /// The least figure and the most.
    pub fn spread(&self) -> Option<[f32; 2]> {
        let figures = || self.runs.iter().map(|(_, at)| at.y);
        Some([figures().reduce(f32::min)?, figures().reduce(f32::max)?])
    }
}

impl Plot {
    /// If the scene has an experiment on this slider and measure, it says what goes along the bottom.
    pub fn new(sweep: Sweep, measure: Quantity, against: Option<Quantity>) -> Result<Self, Error> {
        let Some(first) = sweep.axes.first() else {
            return Err(Error::invalid("a plot needs something to vary"));
        };
        let scene = sweep.scene();
        let experiment =
            scene.experiments_on(&first.address).find(|experiment| experiment.measure == measure);
        let against = against.or(experiment.and_then(|experiment| experiment.against.clone()));
        for quantity in against.iter().chain([&measure]) {
            scene.check_quantity(quantity)?;
        }
        let plot = Self { sweep, measure, against };
        plot.check_size()?;
        Ok(plot)
    }

    fn check_size(&self) -> Result<(), Error> {
        let over = |limit: u64, what: &str| {
            let message = format!("over the limit of {} {what} in a plot", thousands(limit as usize));
            Err(Error::new(ErrorKind::OverLimit, message))
        };
        if self.sweep.run_count() > MAX_PLOTTED_RUNS {
            over(MAX_PLOTTED_RUNS, "runs")
        } else if self.curve_count() > MAX_CURVES {
            over(MAX_CURVES, "curves, one for each setting of what is varied after the first,")
        } else if self.has_categories() && self.first_axis().count() > MAX_CATEGORIES {
            over(MAX_CATEGORIES, "choices")
        } else {
            Ok(())
        }
    }

    pub fn first_axis(&self) -> &Axis {
        &self.sweep.axes[0]
    }

    fn curve_count(&self) -> u64 {
        self.sweep.axes[1..].iter().map(Axis::count).product()
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.first_axis().count()).map(|place| self.first_axis().value(place))
    }

    fn has_categories(&self) -> bool {
        self.against.is_none() && self.values().any(|value| !matches!(value, Value::Number(_)))
    }

    /// What each run must measure.
    pub fn quantities(&self) -> Vec<Quantity> {
        [&self.measure].into_iter().chain(&self.against).cloned().collect()
    }

    /// The number of the first run of a curve's point.
    pub fn first_run_of(&self, curve: usize, point: usize) -> u64 {
        (point as u64 * self.curve_count() + curve as u64) * self.sweep.seeds
    }

    /// `figures` has the [`Self::quantities`] of each run by its number, and none for one that is not done.
    pub fn graph(&self, figures: &[Vec<Option<f32>>]) -> Graph {
        let scene = self.sweep.scene();
        let planned = self.planned();
        let mut curves = Vec::new();
        for curve in 0..self.curve_count() as usize {
            let mut points = vec![Point::default(); self.first_axis().count() as usize];
            for (place, point) in points.iter_mut().enumerate() {
                let first_run = self.first_run_of(curve, place);
                for number in first_run..first_run + self.sweep.seeds {
                    let at = match figures[number as usize][..] {
                        [Some(y), Some(x)] => vec2(x, y),
                        [Some(y)] => vec2(planned[place], y),
                        _ => continue,
                    };
                    point.runs.extend(at.is_finite().then_some((number, at)));
                }
            }
            curves.push(Curve { name: self.name_of_curve(curve), points });
        }
        let mut experiments = scene.experiments_on(&self.first_axis().address);
        let experiment =
            experiments.find(|each| each.measure == self.measure && each.against == self.against);
        let without_a_figure = figures.iter().filter(|run| run.contains(&None)).count();
        Graph {
            x_label: match &self.against {
                Some(against) => with_unit(against.title(), against.unit(scene.world.unit)),
                None => self.label_of(self.first_axis()),
            },
            y_label: self.y_label(scene.world.unit),
            categories: if self.has_categories() {
                self.values().map(|value| in_words(&value)).collect()
            } else {
                Vec::new()
            },
            planned,
            curves,
            published: experiment.map_or(Vec::new(), |experiment| experiment.published.clone()),
            source: experiment.map_or(String::new(), |experiment| printable(&experiment.source)),
            caption: self.caption(without_a_figure),
        }
    }

    fn planned(&self) -> Vec<f32> {
        if self.against.is_some() {
            return Vec::new();
        }
        let has_categories = self.has_categories();
        let place_along = |(place, value): (usize, Value)| match value {
            Value::Number(number) if !has_categories => number as f32,
            _ => place as f32,
        };
        self.values().enumerate().map(place_along).collect()
    }

    fn name_of_curve(&self, curve: usize) -> String {
        let settings = self.sweep.settings_of(self.first_run_of(curve, 0));
        let name = |(address, value): &(String, Value)| {
            let key = address.split_once('.').map_or(&**address, |(_, key)| key);
            format!("{} {}", printable(key).replace(['.', '_'], " "), in_words(value))
        };
        settings[1..].iter().map(name).collect::<Vec<_>>().join(", ")
    }

    fn label_of(&self, axis: &Axis) -> String {
        let scene = self.sweep.scene();
        let Ok((part, _)) = scene.resolve(&axis.address) else { return printable(&axis.address) };
        let Ok(spec) = scene.spec_at(&axis.address) else { return printable(&axis.address) };
        let owner = match part {
            Part::Link(group, link) if scene.groups.len() == 1 => scene.groups[group].chain[link].label(),
            _ => scene.name_of(part).replace(['.', '_'], " "),
        };
        with_unit(format!("{}: {}", as_label(&printable(&owner)), spec.label()), spec.unit)
    }

    fn y_label(&self, unit: Unit) -> String {
        let scene = self.sweep.scene();
        let label = with_unit(self.measure.title(), self.measure.unit(unit));
        match self.sweep.group.filter(|_| scene.groups.len() > 1) {
            Some(group) => format!("{}: {label}", as_label(&printable(&scene.groups[group].name))),
            None => label,
        }
    }

    fn caption(&self, without_a_figure: usize) -> String {
        let mut caption = self.sweep.sampling_in_words();
        caption += &match self.sweep.seeds {
            1 => ", with one seed.".to_owned(),
            seeds => format!(". The line is the mean of {seeds} seeds, and the band their spread."),
        };
        match without_a_figure {
            0 => caption,
            1 => format!("{caption} One run gave no figure."),
            count => format!("{caption} {count} runs gave no figure."),
        }
    }
}

fn with_unit(name: String, unit: &str) -> String {
    if unit.is_empty() { name } else { format!("{name} ({unit})") }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Text(word) => printable(&shorten(word)).replace('_', " "),
        Value::Switch(on) => if *on { "on" } else { "off" }.to_owned(),
        Value::Number(_) | Value::List(_) => printable(&shorten(&value.to_string())),
    }
}
