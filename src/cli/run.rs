//! `steerlab run`

use std::io::{self, Write};

use super::options::{Length, Output, Subject, relay_prints, warn_if_diverged};
use super::progress_bar;
use crate::error::Error;
use crate::export::csv::{Rows, RunTable};
use crate::history::run::Run;
use crate::sim::cancel::NEVER;

#[derive(clap::Args)]
pub struct RunCommand {
    #[command(flatten)]
    subject: Subject,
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
        let mut run = Run::new(self.subject.load()?);
        let group =
            self.group.as_ref().map(|name| run.start.group_named(name)).transpose().map_err(Error::from)?;
        let rows = if self.measures { Rows::Measures(group) } else { Rows::Vehicles };
        let table = RunTable { rows, last: self.length.last_step(&run), every: self.every };
        // Rows on the terminal show the progress themselves.
        let bar = self.output.output.is_some().then(|| progress_bar(table.last));
        let each_step = |run: &mut Run| {
            relay_prints(run);
            bar.iter().for_each(|bar| bar.set_position(run.world.step));
        };
        self.output.write(&self.subject, out, |out| table.write(&mut run, out, &NEVER, each_step))?;
        warn_if_diverged(&run);
        Ok(())
    }
}
