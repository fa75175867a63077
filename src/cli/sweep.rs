//! `steerlab sweep`

use std::io::{self, Write};

use rayon::prelude::*;

use super::options::{Length, Output, Subject, relay_prints};
use super::{progress_bar, refuse};
use crate::error::Error;
use crate::export::csv::{Csv, measure_cells, measure_names, text_cell};
use crate::history::run::{Recording, Run};
use crate::params::Value;

const MAX_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    subject: Subject,
    /// Try COUNT even values from FROM to TO; give it again for a grid
    #[arg(long, value_name = "ADDRESS=FROM:TO:COUNT", value_parser = axis, allow_hyphen_values = true)]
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

#[derive(Clone)]
struct Axis {
    address: String,
    from: f64,
    to: f64,
    count: u64,
}

fn axis(text: &str) -> Result<Axis, &'static str> {
    let parse = || {
        let (address, range) = text.rsplit_once('=')?;
        let [from, to, count] = range.split(':').map(str::trim).collect::<Vec<_>>()[..] else { return None };
        let count = count.parse().ok().filter(|&count| count > 0)?;
        Some(Axis { address: address.into(), from: from.parse().ok()?, to: to.parse().ok()?, count })
    };
    parse().ok_or("write ADDRESS=FROM:TO:COUNT, such as car.mass=0.5:2:4")
}

impl Axis {
    fn setting(&self, index: u64) -> (String, Value) {
        let exact = self.from + (self.to - self.from) * index as f64 / (self.count - 1).max(1) as f64;
        // To twelve figures, so that 0.3 is not 0.30000000000000004.
        (self.address.clone(), Value::Number(format!("{exact:.11e}").parse().unwrap_or(exact)))
    }
}

impl Sweep {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let subject = Recording { hashes: Vec::new(), ..self.subject.load()? };
        let runs = self.vary.iter().fold(self.seeds, |runs, axis| runs.saturating_mul(axis.count));
        if runs > MAX_RUNS {
            return refuse("over the limit of 1,000,000 runs a sweep");
        }
        let group = self
            .group
            .as_ref()
            .map(|name| subject.scene.group_named(name))
            .transpose()
            .map_err(Error::from)?;
        // A bad value should be refused now, and not after the rows before it.
        for (number, axis) in self.vary.iter().enumerate() {
            if self.vary[..number].iter().any(|other| {
                subject.scene.resolve(&other.address).ok() == subject.scene.resolve(&axis.address).ok()
            }) {
                return refuse(format!("--vary {} is given twice", axis.address));
            }
            for index in (0..axis.count.min(100)).chain([axis.count - 1]) {
                subject
                    .scene
                    .with(&[axis.setting(index)])
                    .or_else(|fault| refuse(format!("--vary {fault}")))?;
            }
        }

        let bar = progress_bar(runs);
        self.output.write(&self.subject, out, |out| {
            let mut csv = Csv::new(out);
            csv.row(
                self.vary
                    .iter()
                    .map(|axis| text_cell(&axis.address))
                    .chain(["seed".into()])
                    .chain(measure_names()),
            )?;
            // A few runs at a time, so that the rows come out in order as they are done.
            let wave = 2 * rayon::current_num_threads() as u64;
            for first in (0..runs).step_by(wave as usize) {
                let numbers = (first..runs.min(first + wave)).into_par_iter();
                let rows: Vec<_> =
                    numbers.map(|number| self.row(&subject, number, group).inspect(|_| bar.inc(1))).collect();
                bar.suspend(|| {
                    rows.into_iter().try_for_each(|row| csv.row(row?)).and_then(|()| csv.flush())
                })?;
            }
            Ok(())
        })
    }

    /// The seed changes fastest, and then the last axis.
    fn row(&self, subject: &Recording, number: u64, group: Option<usize>) -> Result<Vec<String>, Error> {
        let mut rest = number / self.seeds;
        let mut settings = Vec::new();
        for axis in self.vary.iter().rev() {
            settings.insert(0, axis.setting(rest % axis.count));
            rest /= axis.count;
        }
        let mut scene = subject.scene.with(&settings)?;
        scene.world.seed += number % self.seeds;
        let cells: Vec<String> = settings
            .iter()
            .map(|(_, value)| value.to_string())
            .chain([scene.world.seed.to_string()])
            .collect();
        let mut run = Run::new(Recording { scene: scene.into(), ..subject.clone() });
        run.play_to(self.length.last_step(&run))?;
        relay_prints(&mut run);
        Ok([cells, measure_cells(run.gauge(group))].concat())
    }
}
