//! CSV: a run's states or measures. Numbers read back exactly, and users' text stays text.

use std::io::{self, Write};

use crate::analysis::gauge::Gauge;
use crate::error::Error;
use crate::history::run::Run;
use crate::math::vector::degrees_of;
use crate::params::Value;
use crate::scene::data::Scene;
use crate::scene::quantity::Quantity;
use crate::sim::cancel::{Cancel, Progress};
use crate::sim::solver::StepError;
use crate::sim::world::World;
use crate::text::printable;

const CLOCK_COLUMNS: [&str; 2] = ["step", "time"];
const VEHICLE_COLUMNS: [&str; 9] = ["group", "id", "x", "y", "vx", "vy", "heading", "fx", "fy"];
/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// Without this at its start, Excel on Windows takes a file for ANSI, and garbles all but ASCII. With it,
/// many a program takes the mark for a part of the first column's name.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A cell that no spreadsheet will take for a formula.
pub fn text_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

/// A choice is written as its bare word.
pub fn setting_cell(value: &Value) -> String {
    match value {
        Value::Text(word) => text_cell(word),
        Value::Number(_) | Value::Switch(_) | Value::List(_) => printable(&value.to_string()),
    }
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

pub fn measure_names(columns: &[Quantity]) -> impl Iterator<Item = String> {
    columns.iter().map(|column| text_cell(column.word()))
}

/// A measure that does not apply is an empty cell.
pub fn measure_cells(gauge: Gauge, columns: &[Quantity]) -> Vec<String> {
    let cell = |column| gauge.read_any(column).map_or(String::new(), |value| value.to_string());
    columns.iter().map(cell).collect()
}

/// What a step's rows hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    Vehicles,
    /// Of one group, or of all.
    Measures(Option<usize>),
}

pub struct RunTable {
    pub rows: Rows,
    /// The step to end on.
    pub last: u64,
    /// One step in this many is written.
    pub every: u64,
}

impl RunTable {
    /// Plays the run to its last step. `each_step` sees it after every one.
    pub fn write(
        &self,
        run: &mut Run,
        out: &mut dyn Write,
        cancel: &Cancel,
        mut each_step: impl FnMut(&mut Run),
    ) -> io::Result<()> {
        self.write_header(run, out)?;
        let mut outcome = Progress::OutOfTime;
        while outcome == Progress::OutOfTime {
            outcome = self.write_on(run, out, cancel, &mut each_step)?;
        }
        Ok(())
    }

    pub fn write_header(&self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = Csv::new(out);
        csv.row(self.header(run))?;
        csv.flush()
    }

    /// Writes the rows from the run's present step on, until they end or the time is up.
    pub fn write_on(
        &self,
        run: &mut Run,
        out: &mut dyn Write,
        cancel: &Cancel,
        mut each_step: impl FnMut(&mut Run),
    ) -> io::Result<Progress> {
        let mut csv = Csv::new(out);
        let progress = loop {
            let computed = run.solver.compute_forces(&run.world, cancel);
            if computed == Err(StepError::OutOfTime) {
                break Progress::OutOfTime;
            }
            // Even after a failure, since what a script printed may explain it.
            each_step(run);
            computed.map_err(|error| step_failed(&error, &run.world))?;
            if run.world.step.is_multiple_of(self.every) {
                self.write_step(run, &mut csv)?;
            }
            if run.world.step >= self.last {
                break Progress::Done;
            }
            run.integrate(cancel).map_err(|error| step_failed(&error, &run.world))?;
            if cancel.is_time_up() {
                break Progress::OutOfTime;
            }
        };
        csv.flush()?;
        Ok(progress)
    }

    fn header(&self, run: &Run) -> Vec<String> {
        let mut names = Vec::from(CLOCK_COLUMNS.map(String::from));
        match self.rows {
            Rows::Vehicles => {
                names.extend(VEHICLE_COLUMNS.map(String::from));
                names.extend(has_states(&run.start).then(|| "state".to_owned()));
            }
            Rows::Measures(_) => names.extend(measure_names(&run.start.quantities())),
        }
        names
    }

    fn write_step(&self, run: &Run, csv: &mut Csv) -> io::Result<()> {
        match self.rows {
            Rows::Vehicles => write_vehicles(run, csv),
            Rows::Measures(group) => {
                let mut cells = clock_cells(&run.world);
                let gauge = Gauge { world: &run.world, solver: &run.solver, group };
                cells.extend(measure_cells(gauge, &run.start.quantities()));
                csv.row(cells)
            }
        }
    }
}

/// Only then is there a column for them.
fn has_states(scene: &Scene) -> bool {
    scene.groups.iter().any(|group| !group.states.is_empty())
}

fn step_failed(error: &StepError, world: &World) -> Error {
    error.to_error(world).about(format_args!("step {}", world.step))
}

fn clock_cells(world: &World) -> Vec<String> {
    // To the nanosecond, which hides the rounding that adding up steps leaves.
    let time = (world.time * 1e9).round() / 1e9;
    vec![world.step.to_string(), time.to_string()]
}

fn write_vehicles(run: &Run, csv: &mut Csv) -> io::Result<()> {
    let world = &run.world;
    let clock = clock_cells(world);
    for (group, state) in world.groups.iter().enumerate() {
        let name = text_cell(&world.scene.groups[group].name);
        for (place, (body, id)) in state.bodies.iter().zip(world.lasting_ids_in(group)).enumerate() {
            let position = body.position;
            let velocity = body.velocity;
            let heading = degrees_of(body.heading);
            let force = run.solver.force(group, place);

            let mut cells = Vec::with_capacity(CLOCK_COLUMNS.len() + VEHICLE_COLUMNS.len());
            cells.extend_from_slice(&clock);
            cells.push(name.clone());
            cells.push(id.to_string());
            for number in [position.x, position.y, velocity.x, velocity.y, heading, force.x, force.y] {
                // Adding zero turns −0 into 0.
                cells.push((number + 0.0).to_string());
            }
            if has_states(&run.start) {
                let its_state = world.scene.groups[group].states.get(state.state_of(place));
                cells.push(its_state.map_or(String::new(), |its_state| text_cell(&its_state.name)));
            }
            csv.row(cells)?;
        }
    }
    Ok(())
}
