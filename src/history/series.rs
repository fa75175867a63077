//! The measures of a run over time, for plots.

use super::run::Run;
use crate::analysis::gauge::Gauge;
use crate::params::Choice;
use crate::scene::measure::Measure;

/// Beyond this many vehicles, plots leave out the measures that need a search.
pub const MAX_SEARCHED: usize = 2000;
const MAX_BYTES: usize = 8 << 20;
const MAX_PLOTTED: usize = 600;

/// A measure that did not apply is NaN.
type Row = [f32; Measure::ALL.len()];

#[derive(Clone)]
struct Sample {
    step: u64,
    time: f64,
    /// For everyone, and then for each group if there are several.
    rows: Vec<Row>,
}

impl Sample {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.rows[..])
    }
}

#[derive(Clone, Default)]
pub struct Series {
    samples: Vec<Sample>,
    pub bytes: usize,
}

impl Series {
    /// Takes a sample if one is due: about fifteen a second, and fewer of a large flock.
    pub fn sample(&mut self, run: &mut Run) {
        let (step, time, groups) = (run.world.step, run.world.time, run.world.groups.len());
        let large = run.world.scene.vehicle_count() > MAX_SEARCHED;
        let every = (run.world.scene.world.rate / if large { 2.0 } else { 15.0 }).ceil() as u64;
        if !step.is_multiple_of(every) || self.samples.last().is_some_and(|last| last.step >= step) {
            return;
        }
        let everyone = run.gauge(None);
        let row = |group| {
            let read = |measure: Measure| Gauge { group, ..everyone }.read(measure).unwrap_or(f32::NAN);
            std::array::from_fn(|i| {
                if large && Measure::ALL[i].is_expensive() { f32::NAN } else { read(Measure::ALL[i]) }
            })
        };
        let scopes = [None].into_iter().chain((0..groups).filter(|_| groups > 1).map(Some));
        let sample = Sample { step, time, rows: scopes.map(row).collect() };
        self.bytes += sample.bytes();
        self.samples.push(sample);
        if self.bytes > MAX_BYTES {
            let (old, mut index) = (self.samples.len() / 2, 0);
            self.samples.retain(|_| {
                index += 1;
                index > old || index % 2 == 1
            });
            self.bytes = self.samples.iter().map(Sample::bytes).sum();
        }
    }

    pub fn forget_after(&mut self, step: u64) {
        let forgotten = self.samples.drain(self.samples.partition_point(|sample| sample.step <= step)..);
        self.bytes -= forgotten.map(|sample| sample.bytes()).sum::<usize>();
    }

    /// Times and values between two times, thinned to as many as a plot can show.
    pub fn curve(&self, measure: Measure, group: Option<usize>, [from, to]: [f64; 2]) -> Vec<[f64; 2]> {
        let [first, last] = [from, to].map(|time| self.samples.partition_point(|sample| sample.time < time));
        let samples = &self.samples[first.min(last)..last];
        let value = |sample: &Sample| {
            let row = group.and_then(|group| sample.rows.get(group + 1)).unwrap_or(&sample.rows[0]);
            [sample.time, row[measure as usize].into()]
        };
        let stride = (samples.len() / MAX_PLOTTED + 1).next_power_of_two();
        samples.iter().step_by(stride).map(value).filter(|[_, value]| value.is_finite()).collect()
    }
}
