//! The measures of a run over time, for plots.

use super::run::Run;
use crate::analysis::gauge::Gauge;
use crate::params::Choice;
use crate::scene::measure::Measure;
use crate::scene::quantity::Quantity;

/// Beyond this many vehicles, plots leave out the measures that need a search.
pub const MAX_SEARCHED: usize = 2000;
/// Beyond this, the older samples are thinned.
const MAX_BYTES: usize = 8 << 20;
/// About as many points as a plot is pixels wide.
const MAX_PLOTTED: usize = 600;
/// Enough for a curve to look smooth.
const SAMPLES_A_SECOND: f32 = 15.0;
/// Measuring a large flock more often would show in its speed.
const LARGE_SAMPLES_A_SECOND: f32 = 2.0;

/// What a noted number's name and list take.
const NOTED_BYTES: usize = 160;

/// A measure that did not apply is NaN.
type Row = [f32; Measure::ALL.len()];

#[derive(Clone)]
struct Sample {
    step: u64,
    time: f64,
    /// For everyone, and then for each group if there are several.
    rows: Vec<Row>,
    /// The scene's own quantities, with a number for each of the rows.
    noted: Vec<(Quantity, Vec<f32>)>,
}

impl Sample {
    fn of(run: &mut Run) -> Self {
        let group_count = run.world.groups.len();
        let is_large = is_large(run);
        let mut rows = Vec::with_capacity(if group_count > 1 { 1 + group_count } else { 1 });
        rows.push(read_row(&run.gauge(None), is_large));
        if group_count > 1 {
            for group in 0..group_count {
                rows.push(read_row(&run.gauge(Some(group)), is_large));
            }
        }
        let mut noted = Vec::new();
        for quantity in run.world.scene.own_quantities() {
            let groups = (0..rows.len()).map(|row| row.checked_sub(1));
            let numbers =
                groups.map(|group| run.gauge(group).read_any(&quantity).unwrap_or(f32::NAN)).collect();
            noted.push((quantity, numbers));
        }
        Self { step: run.world.step, time: run.world.time, rows, noted }
    }

    fn value(&self, quantity: &Quantity, group: Option<usize>) -> f32 {
        let own_row = group.map(|group| group + 1).filter(|&row| row < self.rows.len());
        let row = own_row.unwrap_or(0);
        if let Quantity::Measure(measure) = quantity {
            return self.rows[row][*measure as usize];
        }
        let noted = self.noted.iter().find(|(noted, _)| noted == quantity);
        noted.map_or(f32::NAN, |(_, numbers)| numbers[row])
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.rows[..])
            + self.noted.len() * (NOTED_BYTES + size_of::<f32>() * self.rows.len())
    }
}

fn is_large(run: &Run) -> bool {
    run.world.vehicle_count() > MAX_SEARCHED
}

fn read_row(gauge: &Gauge, is_large: bool) -> Row {
    let mut row = [f32::NAN; Measure::ALL.len()];
    for (cell, &measure) in row.iter_mut().zip(Measure::ALL) {
        let may_read_a_field = matches!(measure, Measure::Searched | Measure::OffMark | Measure::OffFacing);
        let would_wait = may_read_a_field && gauge.world.unfinished_field().is_some();
        if would_wait || (is_large && measure.is_expensive()) {
            continue;
        }
        if let Some(value) = gauge.read(measure) {
            *cell = value;
        }
    }
    row
}

#[derive(Clone, Default)]
pub struct Series {
    samples: Vec<Sample>,
    pub bytes: usize,
}

impl Series {
    /// Takes a sample if one is due.
    pub fn sample(&mut self, run: &mut Run) {
        let step = run.world.step;
        let samples_a_second = if is_large(run) { LARGE_SAMPLES_A_SECOND } else { SAMPLES_A_SECOND };
        let steps_apart = (run.world.scene.world.rate / samples_a_second).ceil() as u64;
        let is_known = self.samples.last().is_some_and(|last| last.step >= step);
        if is_known || !step.is_multiple_of(steps_apart) {
            return;
        }
        let sample = Sample::of(run);
        self.bytes += sample.bytes();
        self.samples.push(sample);
        if self.bytes > MAX_BYTES {
            self.thin_older_half();
        }
    }

    fn thin_older_half(&mut self) {
        let newer = self.samples.split_off(self.samples.len() / 2);
        let older = std::mem::take(&mut self.samples);
        self.samples = older.into_iter().step_by(2).chain(newer).collect();
        self.bytes = self.samples.iter().map(Sample::bytes).sum();
    }

    pub fn forget_after(&mut self, step: u64) {
        let kept = self.samples.partition_point(|sample| sample.step <= step);
        for forgotten in self.samples.drain(kept..) {
            self.bytes -= forgotten.bytes();
        }
    }

    /// Times and values between two times, thinned to as many as a plot can show.
    pub fn curve(&self, measure: &Quantity, group: Option<usize>, [from, to]: [f64; 2]) -> Vec<[f64; 2]> {
        let first = self.samples.partition_point(|sample| sample.time < from);
        let end = self.samples.partition_point(|sample| sample.time < to);
        let samples = &self.samples[first.min(end)..end];
        let stride = (samples.len() / MAX_PLOTTED + 1).next_power_of_two();
        let mut points = Vec::new();
        for sample in samples.iter().step_by(stride) {
            let value = sample.value(measure, group);
            if value.is_finite() {
                points.push([sample.time, f64::from(value)]);
            }
        }
        points
    }
}
