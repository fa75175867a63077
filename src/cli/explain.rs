//! `steerlab explain`

use std::io::{self, Write};

use super::options::Input;
use super::terminal::{relay_prints, warn_if_diverged};
use crate::analysis::breakdown::ForceBreakdown;
use crate::error::{Error, ErrorKind};
use crate::export::explanation;
use crate::history::run::Run;

#[derive(clap::Args)]
pub struct ExplainCommand {
    #[command(flatten)]
    input: Input,
    /// The step whose force to explain
    #[arg(long, value_name = "N", default_value_t = 0)]
    step: u64,
    /// The vehicle; ids count from 0 through the groups
    #[arg(long, value_name = "ID", default_value_t = 0)]
    vehicle: usize,
    /// Print JSON with exact numbers
    #[arg(long)]
    json: bool,
}

impl ExplainCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut run = Run::new(self.input.load()?);
        let played = self.play(&mut run);
        // What a script printed before it failed helps to find out why.
        relay_prints(&mut run);
        played?;
        warn_if_diverged(&run);

        let id = run.world.find_lasting(self.vehicle).map(|(group, place)| run.world.first_id(group) + place);
        let Some(breakdown) = id.and_then(|id| ForceBreakdown::of(&run.world, &run.solver, id)) else {
            let count = run.world.scene.vehicle_count() + run.world.added;
            let message = if self.vehicle < count {
                format!("vehicle {} has been removed by step {}", self.vehicle, self.step)
            } else {
                format!("there is no vehicle {}: the scene has {count}, with ids from 0", self.vehicle)
            };
            return Err(Error::new(ErrorKind::UnknownName, message).into());
        };
        let text = if self.json {
            explanation::as_json(&breakdown, &run.world)
        } else {
            explanation::as_text(&breakdown, &run.world)
        };
        out.write_all(text.as_bytes())
    }

    fn play(&self, run: &mut Run) -> Result<(), Error> {
        run.play_to(self.step)?;
        run.compute_forces()
    }
}
