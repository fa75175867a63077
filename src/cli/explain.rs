//! `steerlab explain`

use std::io::{self, Write};

use super::options::{Subject, relay_prints, warn_if_diverged};
use super::refuse;
use crate::analysis::breakdown::ForceBreakdown;
use crate::error::Error;
use crate::export::explanation;
use crate::history::run::Run;

#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    subject: Subject,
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

impl Explain {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut run = Run::new(self.subject.load()?);
        let played = run.play_to(self.step).and_then(|()| run.compute_forces());
        relay_prints(&mut run);
        played.map_err(Error::from)?;
        warn_if_diverged(&run);
        let Some(breakdown) = ForceBreakdown::of(&run.world, &run.solver, self.vehicle) else {
            let count = run.world.scene.vehicle_count();
            return refuse(format!(
                "there is no vehicle {}: the scene has {count}, with ids from 0",
                self.vehicle
            ));
        };
        let format = if self.json { explanation::as_json } else { explanation::as_text };
        out.write_all(format(&breakdown, &run.world).as_bytes())
    }
}
