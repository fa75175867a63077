//! A scene, run by a program.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;

use super::events::{Event, Ongoing};
use super::roster::{Roster, VehicleId};
use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader::typed_value;
use crate::files::readers::script_loader::with_script_texts;
use crate::history::run::Run;
use crate::model::roll::Ticket;
use crate::params::ParamType;
use crate::scene::address::Part;
use crate::scene::change::{Change, checked_start};
use crate::scene::quantity::Quantity;
use crate::sim::edit::Edit;
use crate::sim::target::Pointer;

/// Of one call of `step`. A run of hours would otherwise fill the memory with them.
const MAX_EVENTS: usize = 1_000_000;

/// A running scene. A call that gives an error has changed nothing, short of the steps before it.
///
/// Wherever it takes a point or a velocity, that is a [`Vec2`] or `[x, y]`.
///
/// ```
/// use steerlab::{Event, Simulation};
///
/// let mut run = Simulation::from_toml("[[group]]\nname = 'bees'\ncount = 0\nbehaviour = [{ kind = 'seek' }]")?;
/// let bee = run.add_vehicle("bees", [100.0, 100.0], [0.0, 0.0])?;
/// run.move_target([400.0, 100.0])?;
/// run.step(120)?;
/// assert_eq!(run.events(), [Event::Arrived(bee)]);
/// assert_eq!(run.forces(bee)?[0].name, "seek");
/// run.remove_vehicle(bee)?;
/// # Ok::<(), steerlab::Error>(())
/// ```
pub struct Simulation {
    run: Run,
    /// Where to look for a script's file.
    origin: Origin,
    roster: Roster,
    events: Vec<Event>,
    ongoing: Ongoing,
}

/// One vehicle at one step, in world pixels and seconds, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleState {
    /// Where its centre is.
    pub position: [f32; 2],
    /// In px/s.
    pub velocity: [f32; 2],
    /// The way it faces: a unit vector.
    pub heading: [f32; 2],
    /// What the other calls know it by.
    pub id: VehicleId,
    /// Its group's place among the [`Simulation::groups`].
    pub group: usize,
    /// The size of its body.
    pub radius: f32,
}

/// What one link of a chain does to one vehicle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkForce {
    /// The link's name, which is its kind unless the scene gives another.
    pub name: String,
    /// What its behaviour returned.
    pub force: [f32; 2],
    /// The part that joins the total, once it is limited and weighted: its arrow in the window.
    pub applied: [f32; 2],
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
        let mut roster = Roster::default();
        roster.fit_to(&run.world);
        Ok(Self { run, origin: document.origin, roster, events: Vec::new(), ongoing: Ongoing::default() })
    }

    /// Changes a parameter from this step on, as a slider would. Both are written as for `--set`.
    pub fn set(&mut self, address: &str, value: &str) -> Result<(), Error> {
        let setting = (address.to_owned(), typed_value(value));
        for (address, value) in with_script_texts(&self.run.world.scene, &[setting], &self.origin)? {
            let (part, key) = self.run.world.scene.resolve(&address)?;
            self.change(Change::Set { part, key, value })?;
            self.roster.fit_to(&self.run.world);
        }
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<(), Error> {
        self.run.world.apply(&Edit::Change(Box::new(change)))
    }

    /// Adds a vehicle to the group of that name, whose build and behaviours it takes.
    pub fn add_vehicle(
        &mut self,
        group: &str,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<VehicleId, Error> {
        let start = checked_start(position.into(), velocity.into())?;
        let group = self.run.world.scene.group_named(group)?;
        let number = self.run.world.scene.groups[group].vehicles.len();
        let position = self.run.world.environment.bounds.confine(start.position, 0.0);
        self.change(Change::AddVehicle { group, position })?;
        let place = self.run.world.groups[group].roll.count_before(Ticket::Own(number));
        self.run.world.put(group, place, position, start.velocity);
        Ok(self.roster.insert(group, number))
    }

    /// Takes a vehicle out for good. The others keep their ids.
    pub fn remove_vehicle(&mut self, id: VehicleId) -> Result<(), Error> {
        let (group, place) = self.roster.find(id, &self.run.world)?;
        match self.run.world.groups[group].roll.ticket_at(place) {
            Ticket::Own(number) => {
                self.change(Change::RemoveVehicle { group, place: number })?;
                self.roster.remove(group, number);
            }
            Ticket::Added(_) => self.run.world.remove_vehicle(group, place),
        }
        Ok(())
    }

    /// Puts a vehicle somewhere, with a velocity. It is kept inside any edges, and out of any obstacle.
    pub fn place_vehicle(
        &mut self,
        id: VehicleId,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let start = checked_start(position.into(), velocity.into())?;
        let (group, place) = self.roster.find(id, &self.run.world)?;
        self.run.world.put(group, place, start.position, start.velocity);
        Ok(())
    }

    /// Gives a vehicle a shove: its velocity changes at once by `impulse / mass`. The next step holds it to
    /// its top speed again. For a steady force, such as a wind, push by `force × dt` at every step.
    pub fn push_vehicle(&mut self, id: VehicleId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let (group, place) = self.roster.find(id, &self.run.world)?;
        let vehicle = self.run.world.vehicle(group, place);
        let velocity = vehicle.velocity + impulse.into() / vehicle.mass;
        self.place_vehicle(id, vehicle.position, velocity).map_err(|error| error.about("after that push"))
    }

    /// Adds a round obstacle. No vehicle passes through it, and `avoid_obstacles` steers round it. The
    /// obstacles count from 0, so `set("obstacle.0.position", "[9, 9]")` moves the first.
    pub fn add_obstacle(&mut self, centre: impl Into<Vec2>, radius: f32) -> Result<(), Error> {
        let part = Part::Obstacle(self.run.world.scene.obstacles.len());
        self.change(Change::add(
            part,
            [("position", centre.into().to_value()), ("radius", radius.to_value())],
        ))
    }

    /// Takes the scene's target there and holds it, as the mouse does. Moved at every step, it has a
    /// velocity for pursuers to lead.
    pub fn move_target(&mut self, position: impl Into<Vec2>) -> Result<(), Error> {
        let position = checked_start(position.into(), Vec2::ZERO)?.position;
        self.run.world.apply(&Edit::Pointer(Pointer::Move(position)))
    }

    /// Takes that many steps. Only an error in a script, or a panic in a registered behaviour, can stop it.
    pub fn step(&mut self, steps: u64) -> Result<(), Error> {
        self.events.clear();
        self.tell_ids();
        for _ in 0..steps {
            let scene = Arc::clone(&self.run.world.scene);
            let added = self.run.world.added;
            self.run.play_to(self.run.world.step + 1)?;
            self.roster.fit_to(&self.run.world);
            let world = &self.run.world;
            // After a recording has changed the scene or started over, the places from before no longer hold.
            let is_same_run = Arc::ptr_eq(&scene, &world.scene) && world.age() > 0.0;
            if is_same_run && self.events.len() < MAX_EVENTS {
                self.ongoing.note_events(world, &self.run.solver.perception, &self.roster, &mut self.events);
                let newcomers = (added..world.added).filter_map(|number| {
                    let (group, _) = world.find_added(number)?;
                    Some(Event::Added(self.roster.id_of(group, Ticket::Added(number))))
                });
                self.events.extend(newcomers);
            }
            if !is_same_run || world.groups.iter().any(|group| !group.roll.is_as_written()) {
                self.tell_ids();
            }
        }
        Ok(())
    }

    /// So that a script or a registered behaviour knows each vehicle as the program does.
    fn tell_ids(&mut self) {
        Arc::make_mut(&mut self.run.solver.perception).lasting_ids =
            self.roster.numbers(&self.run.world).collect();
    }

    /// What happened during the last call of [`step`](Self::step), earlier steps first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What is doubtful in the scene's scripts, with its line: a misspelt name, or a value that is thrown away.
    /// After those comes each transition that waits for a catch that cannot happen.
    pub fn warnings(&self) -> Vec<String> {
        self.run.world.scene.warnings()
    }

    /// The seconds in a step.
    pub fn dt(&self) -> f32 {
        self.run.world.scene.dt()
    }

    /// The simulated seconds so far.
    pub fn time(&self) -> f64 {
        self.run.world.time
    }

    /// The names of the groups.
    pub fn groups(&self) -> Vec<&str> {
        self.run.world.scene.groups.iter().map(|group| group.name.as_str()).collect()
    }

    /// Where the scene's target is.
    pub fn target(&self) -> [f32; 2] {
        self.run.world.target.body.position.into()
    }

    /// Every vehicle, group by group. Until some are added, that is in the order of their ids.
    pub fn vehicles(&self) -> Vec<VehicleState> {
        let groups = self.run.world.groups.iter().enumerate();
        let places =
            groups.flat_map(|(group, state)| (0..state.bodies.len()).map(move |place| (group, place)));
        places.map(|(group, place)| self.state_at(group, place)).collect()
    }

    /// One vehicle.
    pub fn vehicle(&self, id: VehicleId) -> Result<VehicleState, Error> {
        let (group, place) = self.roster.find(id, &self.run.world)?;
        Ok(self.state_at(group, place))
    }

    /// The name of the state that a vehicle is in; nothing, if its group has no states.
    pub fn state_of(&self, id: VehicleId) -> Result<Option<&str>, Error> {
        let world = &self.run.world;
        let (group, place) = self.roster.find(id, world)?;
        let state = world.scene.groups[group].states.get(world.groups[group].state_of(place));
        Ok(state.map(|state| state.name.as_str()))
    }

    fn state_at(&self, group: usize, place: usize) -> VehicleState {
        let state = &self.run.world.groups[group];
        let body = state.bodies[place];
        VehicleState {
            position: body.position.into(),
            velocity: body.velocity.into(),
            heading: body.heading.into(),
            id: self.roster.id_of(group, state.roll.ticket_at(place)),
            group,
            radius: state.builds.of(&self.run.world.scene.groups[group], place).radius,
        }
    }

    /// The force that each link will put on a vehicle in the next step, in the order of its chain. Links that
    /// are switched off, or do not act in its state, are left out.
    pub fn forces(&mut self, id: VehicleId) -> Result<Vec<LinkForce>, Error> {
        let (group, place) = self.roster.find(id, &self.run.world)?;
        self.tell_ids();
        let Run { world, solver, .. } = &mut self.run;
        solver.update_perception(world);
        let mut forces = Vec::new();
        solver.explain(world, (group, place), |contribution, _| {
            let name = world.scene.groups[group].chain[contribution.link].name().to_owned();
            forces.push(LinkForce {
                name,
                force: contribution.force.into(),
                applied: contribution.applied.into(),
            });
        });
        Ok(forces)
    }

    /// A measure of the whole scene, or a number that a script notes, by its name; nothing if it does not
    /// apply, or has not happened yet.
    pub fn measure(&mut self, name: &str) -> Result<Option<f32>, Error> {
        let quantity = Quantity::named(name);
        self.run.world.scene.check_quantity(&quantity)?;
        Ok(self.run.gauge(None).read_any(&quantity))
    }
}
