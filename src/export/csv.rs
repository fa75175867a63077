//! CSV: a run's states or measures. Numbers read back exactly, and users' text stays text.

use std::io::{self, Write};

use crate::analysis::gauge::Gauge;
use crate::error::Error;
use crate::history::run::Run;
use crate::math::vector::degrees_of;
use crate::params::Choice;
use crate::scene::measure::Measure;
use crate::sim::solver::StepError;
use crate::text::printable;
use std::sync::atomic::AtomicBool;

/// A cell that no spreadsheet will take for a formula.
pub fn text_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub struct Csv<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Csv<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
        // Unwrapped, so that a closed pipe is still known for one.
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn measure_names() -> impl Iterator<Item = String> {
    Measure::WORDS.iter().map(|&word| word.into())
}

/// A measure that does not apply is an empty cell.
pub fn measure_cells(gauge: Gauge) -> Vec<String> {
    Measure::ALL
        .iter()
        .map(|&measure| gauge.read(measure).map(|it| it.to_string()).unwrap_or_default())
        .collect()
}

#[derive(Clone, Copy)]
pub enum Rows {
    Vehicles,
    /// Of one group, or of all.
    Measures(Option<usize>),
}

pub struct RunTable {
    pub rows: Rows,
    pub last: u64,
    pub every: u64,
}

impl RunTable {
    /// Plays the run to its last step. `each_step` sees it after every one.
    pub fn write(
        &self,
        run: &mut Run,
        out: &mut dyn Write,
        cancel: &AtomicBool,
        mut each_step: impl FnMut(&mut Run),
    ) -> io::Result<()> {
        let mut csv = Csv::new(out);
        let names: Vec<String> = match self.rows {
            Rows::Vehicles => "group,id,x,y,vx,vy,heading,fx,fy".split(',').map(String::from).collect(),
            Rows::Measures(_) => measure_names().collect(),
        };
        csv.row(["step".into(), "time".into()].into_iter().chain(names))?;
        loop {
            let halted = |error: StepError, run: &Run| {
                Error::from(format!("step {}: {}", run.world.step, error.describe(&run.world)))
            };
            let thought = run.solver.compute_forces(&run.world, cancel);
            each_step(run);
            thought.map_err(|error| halted(error, run))?;
            if run.world.step.is_multiple_of(self.every) {
                self.write_step(run, &mut csv)?;
            }
            if run.world.step >= self.last {
                return csv.flush();
            }
            run.integrate(cancel).map_err(|error| halted(error, run))?;
        }
    }

    fn write_step(&self, Run { world, solver, .. }: &Run, csv: &mut Csv) -> io::Result<()> {
        let clock = [world.step.to_string(), ((world.time * 1e9).round() / 1e9).to_string()];
        if let Rows::Measures(group) = self.rows {
            return csv.row(clock.into_iter().chain(measure_cells(Gauge { world, solver, group })));
        }
        for (group, crowd) in world.groups.iter().enumerate() {
            let (name, first_id) = (text_cell(&world.scene.groups[group].name), world.scene.first_id(group));
            for (place, body) in crowd.bodies.iter().enumerate() {
                let (at, velocity, force) = (body.position, body.velocity, solver.force(group, place));
                let numbers =
                    [at.x, at.y, velocity.x, velocity.y, degrees_of(body.heading), force.x, force.y];
                let numbers = numbers.map(|number| (number + 0.0).to_string());
                csv.row(
                    clock
                        .iter()
                        .cloned()
                        .chain([name.clone(), (first_id + place).to_string()])
                        .chain(numbers),
                )?;
            }
        }
        Ok(())
    }
}
