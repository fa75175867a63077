//! The library's public face.

use std::path::Path;

use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::scene_reader::typed_value;
use crate::history::run::Run;
use crate::params::Choice;
use crate::scene::change::Change;
use crate::scene::measure::Measure;
use crate::sim::edit::Edit;

/// A running scene.
pub struct Simulation(Run);

/// One vehicle at one step, in world pixels and seconds, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleState {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    /// A unit vector.
    pub heading: [f32; 2],
}

impl Simulation {
    /// Opens a bundled name or a file: a scene, a recording, or the first page of a lesson.
    pub fn load(name: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(Run::new(Document::open(name.as_ref())?.playable(1)?)))
    }

    /// Reads the text of a scene file. Any script must be in it, as `source`.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let document = Document::parse(&Origin::Nowhere, text)?;
        Ok(Self(Run::new(document.playable(1)?)))
    }

    /// Changes a parameter from this step on, as a slider would. Both are written as for `--set`.
    pub fn set(&mut self, address: &str, value: &str) -> Result<(), Error> {
        let (part, key) = self.0.world.scene.resolve(address)?;
        Ok(self.0.world.apply(&Edit::Change(Box::new(Change::Set {
            part,
            key,
            value: typed_value(value),
        })))?)
    }

    /// Takes that many steps. Only a script's mistake can stop it.
    pub fn step(&mut self, steps: u64) -> Result<(), Error> {
        Ok(self.0.play_to(self.0.world.step.saturating_add(steps))?)
    }

    /// The simulated seconds so far.
    pub fn time(&self) -> f64 {
        self.0.world.time
    }

    /// Every vehicle, in id order.
    pub fn vehicles(&self) -> Vec<VehicleState> {
        let bodies = self.0.world.bodies();
        bodies
            .map(|it| VehicleState {
                position: it.position.into(),
                velocity: it.velocity.into(),
                heading: it.heading.into(),
            })
            .collect()
    }

    /// A measure of the whole scene by its name; nothing if it does not apply, or has not happened yet.
    pub fn measure(&mut self, name: &str) -> Result<Option<f32>, Error> {
        Ok(self.0.gauge(None).read(Measure::from_word(name)?))
    }
}
