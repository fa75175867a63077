//! `steerlab sweep`

use std::io::{self, Write};

use rayon::prelude::*;

use super::options::{Input, Length, Output, chosen_group};
use super::terminal::{progress_bar, relay_prints};
use crate::error::{Error, ErrorKind};
use crate::export::csv::{Csv, measure_cells, measure_names, text_cell};
use crate::history::run::{Recording, Run};
use crate::params::Value;
use crate::scene::data::Scene;
use crate::text::thousands;

const MAX_RUNS: u64 = 1_000_000;

/// Of each axis, this many values and the last are tried before the first run. All could take long.
const MAX_VALUES_TRIED: u64 = 100;

/// Runs go in batches, so that the rows come out in order as they are done.
const RUNS_PER_THREAD_IN_A_BATCH: u64 = 2;

#[derive(clap::Args)]
pub struct SweepCommand {
    #[command(flatten)]
    input: Input,
    /// Try COUNT even values from FROM to TO; give it again for a grid
    #[arg(long, value_name = "ADDRESS=FROM:TO:COUNT", value_parser = parse_axis, allow_hyphen_values = true)]
    vary: Vec<Axis>,
    /// Run each setting with this many seeds, counting up from the scene's
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[command(flatten)]
    length: Length,
    /// Measure this group alone
    #[arg(long)]
    group: Option<String>,
    #[command(flatten)]
    output: Output,
}

/// One parameter to vary, over evenly spaced values.
#[derive(Clone)]
struct Axis {
    address: String,
    from: f64,
    to: f64,
    count: u64,
}

fn parse_axis(text: &str) -> Result<Axis, &'static str> {
    Axis::parse(text).ok_or("write ADDRESS=FROM:TO:COUNT, such as car.mass=0.5:2:4")
}

impl Axis {
    fn parse(text: &str) -> Option<Self> {
        let (address, range) = text.rsplit_once('=')?;
        let numbers: Vec<&str> = range.split(':').map(str::trim).collect();
        let [from, to, count] = numbers[..] else { return None };
        let count = count.parse().ok()?;
        if count == 0 {
            return None;
        }
        Some(Self { address: address.to_owned(), from: from.parse().ok()?, to: to.parse().ok()?, count })
    }

    fn setting(&self, index: u64) -> (String, Value) {
        let intervals = (self.count - 1).max(1);
        let exact = self.from + (self.to - self.from) * index as f64 / intervals as f64;
        // To twelve figures, so that 0.3 is not 0.30000000000000004.
        let rounded = format!("{exact:.11e}").parse().expect("a printed float reads back");
        (self.address.clone(), Value::Number(rounded))
    }
}

impl SweepCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        // With other settings, a recording is not expected to go as it did.
        let recording = Recording { hashes: Vec::new(), ..self.input.load()? };
        let run_count = self.run_count()?;
        let group = chosen_group(self.group.as_deref(), &recording.scene)?;
        self.check_axes(&recording.scene)?;
        self.output.write(self.input.files(), out, |out| self.write_table(&recording, run_count, group, out))
    }

    fn run_count(&self) -> Result<u64, Error> {
        let mut count = self.seeds;
        for axis in &self.vary {
            count = count.saturating_mul(axis.count);
        }
        if count > MAX_RUNS {
            let message = format!("over the limit of {} runs a sweep", thousands(MAX_RUNS as usize));
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        Ok(count)
    }

    /// A bad value should be refused now, and not after the rows before it.
    fn check_axes(&self, scene: &Scene) -> Result<(), Error> {
        let naming_the_option = |error: Error| Error::new(error.kind(), format!("--vary {error}"));
        let mut varied = Vec::new();
        for axis in &self.vary {
            let first_values = 0..axis.count.min(MAX_VALUES_TRIED);
            for index in first_values.chain([axis.count - 1]) {
                scene.with(&[axis.setting(index)]).map_err(naming_the_option)?;
            }
            let parameter = scene.resolve(&axis.address)?;
            if varied.contains(&parameter) {
                return Err(Error::invalid(format!("--vary {} is given twice", axis.address)));
            }
            varied.push(parameter);
        }
        Ok(())
    }

    fn write_table(
        &self,
        recording: &Recording,
        run_count: u64,
        group: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut csv = Csv::new(out);
        csv.row(self.header(&recording.scene))?;

        let bar = progress_bar(run_count);
        let run_and_count = |number| {
            let row = self.row(recording, number, group);
            bar.inc(1);
            row
        };
        let batch_size = RUNS_PER_THREAD_IN_A_BATCH * rayon::current_num_threads() as u64;
        for first in (0..run_count).step_by(batch_size as usize) {
            let batch = first..run_count.min(first + batch_size);
            let rows: Vec<_> = batch.into_par_iter().map(run_and_count).collect();
            bar.suspend(|| {
                for row in rows {
                    csv.row(row?)?;
                }
                csv.flush()
            })?;
        }
        Ok(())
    }

    fn header(&self, scene: &Scene) -> Vec<String> {
        let mut cells: Vec<String> = self.vary.iter().map(|axis| text_cell(&axis.address)).collect();
        cells.push("seed".to_owned());
        cells.extend(measure_names(&scene.quantities()));
        cells
    }

    fn row(&self, recording: &Recording, number: u64, group: Option<usize>) -> Result<Vec<String>, Error> {
        let settings = self.settings_of_run(number);
        let mut scene = recording.scene.with(&settings)?;
        scene.world.seed += number % self.seeds;

        let mut cells: Vec<String> = settings.iter().map(|(_, value)| value.to_string()).collect();
        cells.push(scene.world.seed.to_string());

        let mut run = Run::new(Recording { scene: scene.into(), ..recording.clone() });
        run.play_to(self.length.last_step(&run))?;
        relay_prints(&mut run);
        cells.extend(measure_cells(run.gauge(group), &recording.scene.quantities()));
        Ok(cells)
    }

    /// A run's number is read like an odometer: the seed changes fastest, and then the last axis.
    fn settings_of_run(&self, number: u64) -> Vec<(String, Value)> {
        let mut remaining = number / self.seeds;
        let mut settings = Vec::new();
        for axis in self.vary.iter().rev() {
            settings.push(axis.setting(remaining % axis.count));
            remaining /= axis.count;
        }
        settings.reverse();
        settings
    }
}
