//! The library's public face.

use std::path::Path;

use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader::typed_value;
use crate::files::readers::script_loader::with_script_texts;
use crate::history::run::Run;
use crate::model::body::Body;
use crate::params::Choice;
use crate::scene::change::Change;
use crate::scene::measure::Measure;
use crate::sim::edit::Edit;

/// A running scene.
pub struct Simulation {
    run: Run,
    /// Where to look for a script's file.
    origin: Origin,
}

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
        Self::start(Document::open(name.as_ref())?)
    }

    /// Reads the text of a scene file. Any script must be in it, as `source`.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::start(Document::parse(&Origin::Nowhere, text)?)
    }

    fn start(document: Document) -> Result<Self, Error> {
        let run = Run::new(document.playable(1)?);
        Ok(Self { run, origin: document.origin })
    }

    /// Changes a parameter from this step on, as a slider would. Both are written as for `--set`.
    pub fn set(&mut self, address: &str, value: &str) -> Result<(), Error> {
        let world = &mut self.run.world;
        let setting = (address.to_owned(), typed_value(value));
        for (address, value) in with_script_texts(&world.scene, &[setting], &self.origin)? {
            let (part, key) = world.scene.resolve(&address)?;
            world.apply(&Edit::Change(Box::new(Change::Set { part, key, value })))?;
        }
        Ok(())
    }

    /// Takes that many steps. Only an error in a script can stop it.
    pub fn step(&mut self, steps: u64) -> Result<(), Error> {
        self.run.play_to(self.run.world.step.saturating_add(steps))
    }

    /// The simulated seconds so far.
    pub fn time(&self) -> f64 {
        self.run.world.time
    }

    /// Every vehicle, in id order.
    pub fn vehicles(&self) -> Vec<VehicleState> {
        let state_of = |body: &Body| VehicleState {
            position: body.position.into(),
            velocity: body.velocity.into(),
            heading: body.heading.into(),
        };
        self.run.world.bodies().map(state_of).collect()
    }

    /// A measure of the whole scene by its name; nothing if it does not apply, or has not happened yet.
    pub fn measure(&mut self, name: &str) -> Result<Option<f32>, Error> {
        let measure = Measure::from_word(name)?;
        Ok(self.run.gauge(None).read(measure))
    }
}
