//! `steerlab sweep`

use std::io::{self, Write};

use rayon::prelude::*;

use super::options::{Input, Length, Looks, Output, chosen_group, parse_seconds};
use super::terminal::{progress_bar, relay_prints, warn};
use super::vary::parse_axis;
use crate::error::Error;
use crate::export::csv::{Csv, measure_names, setting_cell, text_cell};
use crate::export::figure::Format;
use crate::export::plot;
use crate::history::run::Recording;
use crate::params::Choice;
use crate::scene::claim::Take;
use crate::scene::quantity::Quantity;
use crate::sim::cancel::NEVER;
use crate::teaching::graph::{Graph, Plot};
use crate::teaching::sweep::{Axis, Sweep};

/// Runs go in batches, so that the rows come out in order as they are done.
const RUNS_PER_THREAD_IN_A_BATCH: u64 = 2;

#[derive(clap::Args)]
pub struct SweepCommand {
    #[command(flatten)]
    input: Input,
    /// Try COUNT even values from FROM to TO, or the numbers or choices in ADDRESS=A,B,C; give it again for a grid
    #[arg(long, value_name = "ADDRESS=FROM:TO:COUNT", value_parser = parse_axis, allow_hyphen_values = true)]
    vary: Vec<Axis>,
    /// Run each setting with this many seeds, counting up from the scene's [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    #[command(flatten)]
    length: Length,
    /// The last value of each measure, or its mean, least or most over the steps since --from [default: last]
    #[arg(long, value_name = "WHAT", value_parser = Take::from_word)]
    take: Option<Take>,
    /// When to begin taking values, in simulated seconds [default: 0]
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    from: Option<f64>,
    /// Measure this group alone
    #[arg(long)]
    group: Option<String>,
    /// Draw this measure into the .svg or .png after -o, and print its means. The scene's experiment on it gives the options that are left out
    #[arg(long, value_name = "MEASURE")]
    plot: Option<String>,
    /// Put this measure along the bottom of the plot, in place of what is varied
    #[arg(long, value_name = "MEASURE", requires = "plot")]
    against: Option<String>,
    #[command(flatten)]
    looks: Looks,
    #[command(flatten)]
    output: Output,
}

impl SweepCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let picture = self.picture_file()?;
        let sweep = self.sweep_of(self.input.load()?)?;
        sweep.check_size()?;
        sweep.check_axes().map_err(|error| Error::new(error.kind(), format!("--vary {error}")))?;
        // So that a run which is too short for `--from` is refused before any row is written.
        sweep.begin(0, &[]).map_err(|error| match self.from {
            Some(_) => error,
            None => error.followed_by("The scene's experiment gives that time; --from gives another"),
        })?;
        let Some((measure, format)) = self.plot.as_deref().zip(picture) else {
            return self.output.write(self.input.files(), out, |out| write_table(&sweep, out));
        };
        let plot = Plot::new(sweep, Quantity::named(measure), self.against.as_deref().map(Quantity::named))?;
        // The file is opened first, so that one which cannot be written does not waste the runs.
        let mut summary = Vec::new();
        self.output.write(self.input.files(), out, |file| {
            let graph = graph_of(&plot)?;
            plot::write_summary(&plot, &graph, &mut summary)?;
            plot::write_picture(&graph, format, self.looks.size, self.looks.theme, file)
        })?;
        out.write_all(&summary)
    }

    /// The format of the plot, if there is to be one.
    fn picture_file(&self) -> Result<Option<Format>, Error> {
        let format = self.output.file().and_then(|path| Format::of(path).ok());
        match (&self.plot, format) {
            (Some(_), Some(Format::Svg | Format::Png)) if self.output.is_for_a_spreadsheet() => {
                Err(Error::invalid("--excel is for a table, and not for a plot"))
            }
            (Some(_), Some(Format::Svg | Format::Png)) => Ok(format),
            (Some(_), Some(Format::Gif) | None) => {
                Err(Error::invalid("--plot needs -o FILE.svg or -o FILE.png"))
            }
            (None, Some(_)) => {
                warn(format_args!("warning: this writes a table. For a picture, add --plot MEASURE"));
                Ok(None)
            }
            (None, None) => Ok(None),
        }
    }

    fn sweep_of(&self, recording: Recording) -> Result<Sweep, Error> {
        let mut sweep = match &self.plot {
            Some(measure) => self.sweep_for_a_plot(&Quantity::named(measure), recording)?,
            None => self.plain_sweep(recording),
        };
        sweep.seeds = self.seeds.unwrap_or(sweep.seeds);
        sweep.length = self.length.given().unwrap_or(sweep.length);
        sweep.take = self.take.unwrap_or(sweep.take);
        sweep.from = self.from.unwrap_or(sweep.from);
        sweep.group = chosen_group(self.group.as_deref(), sweep.scene())?.or(sweep.group);
        if self.from.is_some() && sweep.take == Take::Last {
            return Err(Error::invalid("--from goes with --take mean, least or most"));
        }
        Ok(sweep)
    }

    fn sweep_for_a_plot(&self, measure: &Quantity, recording: Recording) -> Result<Sweep, Error> {
        if self.vary.is_empty() {
            return own_experiment(recording, measure);
        }
        let like_an_experiment = Sweep::like_an_experiment(&self.vary, measure, &recording)?;
        Ok(like_an_experiment.unwrap_or_else(|| self.plain_sweep(recording)))
    }

    fn plain_sweep(&self, recording: Recording) -> Sweep {
        Sweep {
            axes: self.vary.clone(),
            seeds: 1,
            length: Length::usual_for(&recording),
            take: Take::Last,
            from: 0.0,
            group: None,
            recording,
        }
    }
}

/// The scene's first on that measure, or else its first of all.
fn own_experiment(recording: Recording, measure: &Quantity) -> Result<Sweep, Error> {
    let scene = recording.scene.clone();
    let on_the_measure = scene.usable_experiments().find(|experiment| experiment.measure == *measure);
    match on_the_measure.or(scene.usable_experiments().next()) {
        Some(experiment) => Sweep::of_experiment(experiment, recording),
        None => Err(Error::invalid("--plot needs --vary, since the scene has no [[experiment]]")),
    }
}

fn graph_of(plot: &Plot) -> io::Result<Graph> {
    let mut figures = Vec::new();
    run_all(&plot.sweep, &plot.quantities(), |_, of_one_run| {
        figures.push(of_one_run);
        Ok(())
    })?;
    if figures.iter().all(|run| run.contains(&None)) {
        warn(format_args!(
            "warning: no run gave a figure for `{}`: {}",
            plot.measure.word(),
            plot.measure.meaning()
        ));
    }
    Ok(plot.graph(&figures))
}

fn write_table(sweep: &Sweep, out: &mut dyn Write) -> io::Result<()> {
    let quantities = sweep.scene().quantities();
    let mut csv = Csv::new(out);
    let addresses = sweep.axes.iter().map(|axis| text_cell(&axis.address));
    csv.row(addresses.chain(["seed".to_owned()]).chain(measure_names(&quantities)))?;

    run_all(sweep, &quantities, |number, figures| {
        let mut cells: Vec<String> =
            sweep.settings_of(number).iter().map(|(_, value)| setting_cell(value)).collect();
        cells.push(sweep.scene_of(number)?.world.seed.to_string());
        cells.extend(figures.iter().map(|figure| figure.map_or(String::new(), |figure| figure.to_string())));
        csv.row(cells)?;
        csv.flush()
    })
}

/// `each` is given every run's number and figures, in order.
fn run_all(
    sweep: &Sweep,
    quantities: &[Quantity],
    mut each: impl FnMut(u64, Vec<Option<f32>>) -> io::Result<()>,
) -> io::Result<()> {
    let run_count = sweep.run_count();
    let bar = progress_bar(run_count);
    let run_one = |number| {
        let mut measuring = sweep.begin(number, quantities)?;
        measuring.work_on(&NEVER)?;
        relay_prints(&mut measuring.run);
        bar.inc(1);
        Ok::<_, Error>(measuring.figures())
    };
    let batch_size = RUNS_PER_THREAD_IN_A_BATCH * rayon::current_num_threads() as u64;
    for first in (0..run_count).step_by(batch_size as usize) {
        let batch = first..run_count.min(first + batch_size);
        let outcomes: Vec<_> = batch.clone().into_par_iter().map(run_one).collect();
        for (number, outcome) in batch.zip(outcomes) {
            bar.suspend(|| each(number, outcome?))?;
        }
    }
    Ok(())
}
