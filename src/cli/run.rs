//! `steerlab run`

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::options::{Input, Length, Output, chosen_group};
use super::terminal::{progress_bar, relay_prints, warn_if_diverged};
use crate::export::csv::{Rows, RunTable};
use crate::history::run::Run;
use crate::sim::cancel::NEVER;

#[derive(clap::Args)]
pub struct RunCommand {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    length: Length,
    /// Print only steps 0, K, 2K and so on
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// Print one row of measures a step, in place of a row a vehicle
    #[arg(long)]
    measures: bool,
    /// Measure this group alone
    #[arg(long, requires = "measures")]
    group: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl RunCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut run = Run::new(self.input.load()?);
        let group = chosen_group(self.group.as_deref(), &run.start)?;
        let rows = if self.measures { Rows::Measures(group) } else { Rows::Vehicles };
        let table = RunTable { rows, last: self.length.last_step(&run), every: self.every };

        // Rows on the terminal show the progress themselves.
        let bar = if self.output.is_a_file() { progress_bar(table.last) } else { ProgressBar::hidden() };
        let after_each_step = |run: &mut Run| {
            relay_prints(run);
            bar.set_position(run.world.step);
        };
        self.output
            .write(self.input.files(), out, |out| table.write(&mut run, out, &NEVER, after_each_step))?;
        warn_if_diverged(&run);
        Ok(())
    }
}
