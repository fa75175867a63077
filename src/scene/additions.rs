//! What **Add behaviour** does: the link, in the place where it can act, with whatever it needs to act on.
//!
//! A file gets each behaviour's plain defaults. These are chosen to work together, in the group at hand.

use glam::Vec2;

use super::address::Part;
use super::change::Change;
use super::combine::Combine;
use super::data::Scene;
use super::group::Group;
use super::link::Link;
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::Script;
use crate::error::Error;
use crate::model::chassis::BodyKind;
use crate::params::{ParamType, Params, Value};
use crate::text::as_label;

/// The flocking rules' radii, in body radii, and their weights. Separation must outweigh cohesion, or
/// the flock is squeezed into a ball.
const SEPARATION: (f32, f32) = (4.5, 1.0);
const COHESION: (f32, f32) = (14.0, 0.25);
const ALIGNMENT: (f32, f32) = (12.0, 0.8);
/// In pixels. A smaller body flocks as if it had this radius, since it flies just as fast.
const SMALLEST_FLOCKING_BODY: f32 = 12.0;
/// In degrees. With a blind spot, those in front lead and do not turn back for those behind.
const FLOCKING_VIEW: f32 = 270.0;
/// Of the top speed. The flocking rules only ever slow a vehicle down.
const LEAST_SPEED_SHARE: f32 = 2.0 / 3.0;
/// Enough to be seen as a flock, and enough to have neighbours.
const FLOCK_SIZE: usize = 40;
const COMPANY_SIZE: usize = 12;
/// The corners of a new path, as shares of the world's size.
const LOOP: [[f32; 2]; 5] = [[0.2, 0.3], [0.5, 0.2], [0.8, 0.35], [0.75, 0.75], [0.3, 0.75]];
/// Where a new rock stands, and its radius, as shares of the world's size and of its shorter side.
const ROCK_PLACE: Vec2 = Vec2::new(0.35, 0.55);
const ROCK_RADIUS: f32 = 0.07;

/// An entry of the menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Addition {
    Kind(&'static str),
    /// Separation, cohesion and alignment together.
    Flock,
}

/// The changes to make, in order.
pub struct Plan {
    pub changes: Vec<Change>,
    /// What they do beside adding links, in words.
    pub remarks: Vec<String>,
    /// As the changes so far leave it.
    scene: Scene,
    group: usize,
}

impl Scene {
    pub fn plan_to_add(&self, addition: Addition, group: usize) -> Result<Plan, Error> {
        if group >= self.groups.len() {
            return Err(Error::invalid("that group is not there"));
        }
        let mut plan = Plan { changes: Vec::new(), remarks: Vec::new(), scene: self.clone(), group };
        match addition {
            Addition::Kind(kind) => plan.add_link(kind)?,
            Addition::Flock => plan.add_flock()?,
        }
        Ok(plan)
    }
}

impl Plan {
    fn make(&mut self, change: Change) -> Result<(), Error> {
        self.scene = self.scene.changed(&change)?;
        self.changes.push(change);
        Ok(())
    }

    fn make_and_say(&mut self, change: Change, remark: impl Into<String>) -> Result<(), Error> {
        self.remarks.push(remark.into());
        self.make(change)
    }

    fn group(&self) -> &Group {
        &self.scene.groups[self.group]
    }

    fn set_in_group(&mut self, key: &str, value: &impl ParamType, remark: String) -> Result<(), Error> {
        self.make_and_say(Change::set(Part::Group(self.group), key, value), remark)
    }

    fn add_flock(&mut self) -> Result<(), Error> {
        self.grow_to(FLOCK_SIZE)?;
        for kind in ["separation", "cohesion", "alignment"] {
            if !self.group().chain.iter().any(|link| link.behaviour.kind() == kind) {
                self.add_link(kind)?;
            }
        }
        if let Some(link) = self.group().chain.iter().find(|link| link.behaviour.approaches()) {
            self.remarks.push(format!("Remove {} to let them roam.", link.label()));
        }
        if self.changes.is_empty() {
            Err(Error::invalid("This group has the three rules already"))
        } else {
            Ok(())
        }
    }

    fn add_link(&mut self, kind: &str) -> Result<(), Error> {
        let mut values = vec![("kind".to_owned(), Value::Text(kind.to_owned()))];
        if let Some(name) = self.name_if_needed(kind) {
            values.push(("name".to_owned(), Value::Text(name)));
        }
        let behaviour = Behaviour::of_kind(kind)?;
        let own_values = match &behaviour {
            Behaviour::BuiltIn(built_in) => self.prepare_for(built_in)?,
            Behaviour::Custom(_) => Vec::new(),
            Behaviour::Script(_) => vec![("source", Value::Text(Script::TEMPLATE.to_owned()))],
        };
        values.extend(own_values.into_iter().map(|(key, value)| (key.to_owned(), value)));

        if leads_its_own_way(&behaviour) {
            self.mute_rivals()?;
        }
        // By priority, a goal that came first would take all the force.
        let urgency = urgency(&behaviour);
        let chain = &self.group().chain;
        let first_less_urgent = chain.iter().position(|link| self::urgency(&link.behaviour) < urgency);
        let place = first_less_urgent.unwrap_or(chain.len());
        self.make(Change::Add { part: Part::Link(self.group, place), values })?;
        if urgency >= Urgency::Others && self.group().combine == Combine::Sum {
            let remark =
                "It is served first, by priority: in a sum, another force could cancel it.".to_owned();
            self.set_in_group("combine", &Combine::Priority, remark)?;
        }
        Ok(())
    }

    /// A behaviour that heads for the target would cancel one that leads elsewhere.
    fn mute_rivals(&mut self) -> Result<(), Error> {
        let rivals = self.group().active_links().filter(|(_, link)| link.behaviour.approaches());
        let rivals: Vec<_> = rivals.map(|(place, link)| (place, link.label())).collect();
        for (place, label) in rivals {
            let remark = format!("{} is switched off, since it would pull the other way.", as_label(&label));
            self.make_and_say(Change::set(Part::Link(self.group, place), "muted", &true), remark)?;
        }
        Ok(())
    }

    /// A second of one kind needs a name, to have an address of its own.
    fn name_if_needed(&self, kind: &str) -> Option<String> {
        let is_taken = |name: &str| self.group().chain.iter().any(|link: &Link| link.name() == name);
        if !is_taken(kind) {
            return None;
        }
        (2..).map(|number| format!("{kind}_{number}")).find(|name| !is_taken(name))
    }

    /// Adds what the behaviour needs, and gives the values that it is to begin with.
    fn prepare_for(&mut self, behaviour: &BuiltIn) -> Result<Vec<(&'static str, Value)>, Error> {
        match behaviour {
            BuiltIn::Separation(_) => return self.flocking_rule(SEPARATION),
            BuiltIn::Cohesion(_) => return self.rule_that_slows(COHESION),
            BuiltIn::Alignment(_) => return self.rule_that_slows(ALIGNMENT),
            BuiltIn::Queue(_) | BuiltIn::AvoidCollisions(_) | BuiltIn::Orca(_) | BuiltIn::SocialForce(_) => {
                self.find_company()?
            }
            BuiltIn::FollowPath(_) | BuiltIn::KeepLane(_) => self.find_a_path()?,
            BuiltIn::FollowFlow(_) => self.find_a_field()?,
            BuiltIn::Hide(_) | BuiltIn::FollowWall(_) => self.find_a_solid()?,
            BuiltIn::Interpose(_) => return Ok(vec![("other", self.something_to_guard())]),
            BuiltIn::AvoidObstacles(_) if self.has_no_solids() => {
                self.remarks.push("It has nothing to avoid until you draw a rock or a wall.".to_owned());
            }
            BuiltIn::Face(_) | BuiltIn::MatchFacing(_) | BuiltIn::FaceForward(_)
                if self.group().body != BodyKind::Ship =>
            {
                self.set_in_group(
                    "body",
                    &BodyKind::Ship,
                    "Its body is now a ship, which turns by torque.".to_owned(),
                )?;
            }
            BuiltIn::Mouse(_) => self.remarks.push("It acts while the mouse leads.".to_owned()),
            _ => {}
        }
        Ok(Vec::new())
    }

    fn flocking_rule(&mut self, (radii, weight): (f32, f32)) -> Result<Vec<(&'static str, Value)>, Error> {
        if self.group().count < 2 {
            self.grow_to(FLOCK_SIZE)?;
        }
        let unit = self.scene.world.unit;
        let largest = *Group::default().spec("radius")?.valid.end() as f32;
        let radius =
            unit.round(radii * self.group().radius.max(unit.of_pixels(SMALLEST_FLOCKING_BODY))).min(largest);
        Ok(vec![
            ("weight", weight.to_value()),
            ("radius", radius.to_value()),
            ("view_angle", FLOCKING_VIEW.to_value()),
        ])
    }

    fn rule_that_slows(&mut self, rule: (f32, f32)) -> Result<Vec<(&'static str, Value)>, Error> {
        let group = self.group();
        let is_kept_flying =
            group.chain.iter().any(|link| matches!(link.behaviour, Behaviour::BuiltIn(BuiltIn::Cruise(_))));
        if group.can_stop() && !is_kept_flying {
            let speed = self.scene.world.unit.round(group.max_speed * LEAST_SPEED_SHARE);
            let unit = self.scene.world.unit.label("px/s");
            self.set_in_group(
                "min_speed",
                &speed,
                format!("A least speed of {speed} {unit} keeps them flying."),
            )?;
        }
        self.flocking_rule(rule)
    }

    fn grow_to(&mut self, count: usize) -> Result<(), Error> {
        if self.group().count >= count {
            return Ok(());
        }
        self.set_in_group("count", &count, format!("The group now has {count} vehicles."))
    }

    fn find_company(&mut self) -> Result<(), Error> {
        if self.scene.vehicle_count() < 2 { self.grow_to(COMPANY_SIZE) } else { Ok(()) }
    }

    fn find_a_path(&mut self) -> Result<(), Error> {
        if !self.scene.paths.is_empty() {
            return Ok(());
        }
        let size = self.scene.bounds().size;
        let points: Vec<Vec2> =
            LOOP.iter().map(|&share| self.scene.world.unit.round_point(Vec2::from(share) * size)).collect();
        let values = [("points", points.to_value()), ("closed", true.to_value())];
        self.make_and_say(Change::add(Part::Path(0), values), "It has a new path, whose points you can drag.")
    }

    fn find_a_field(&mut self) -> Result<(), Error> {
        if !self.scene.fields.is_empty() {
            return Ok(());
        }
        self.make_and_say(Change::add(Part::Field(0), []), "It has a new field, which Flow paints over.")
    }

    fn has_no_solids(&self) -> bool {
        self.scene.obstacles.is_empty() && self.scene.walls.is_empty() && self.scene.map.is_empty()
    }

    fn find_a_solid(&mut self) -> Result<(), Error> {
        if !self.has_no_solids() {
            return Ok(());
        }
        let size = self.scene.bounds().size;
        let radius = (ROCK_RADIUS * size.min_element()).ceil();
        let values = [
            ("position", self.scene.world.unit.round_point(ROCK_PLACE * size).to_value()),
            ("radius", radius.to_value()),
        ];
        self.make_and_say(Change::add(Part::Obstacle(0), values), "It has a new rock.")
    }

    /// Another group, or else a spot.
    fn something_to_guard(&self) -> Value {
        let mut others = self.scene.groups.iter().filter(|group| group.name != self.group().name);
        match others.find(|group| group.count > 0) {
            Some(other) => other.name.to_value(),
            None => self.scene.world.unit.round_point(ROCK_PLACE * self.scene.bounds().size / 2.0).to_value(),
        }
    }
}

fn leads_its_own_way(behaviour: &Behaviour) -> bool {
    let is_on_a_route = matches!(
        behaviour,
        Behaviour::BuiltIn(BuiltIn::FollowPath(_) | BuiltIn::FollowFlow(_) | BuiltIn::Navigate(_))
    );
    is_on_a_route || behaviour.marks()
}

/// From the least urgent up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Urgency {
    /// It comes last, and has the last word.
    Correction,
    Goal,
    Flock,
    Room,
    Others,
    Solids,
}

fn urgency(behaviour: &Behaviour) -> Urgency {
    match behaviour {
        Behaviour::BuiltIn(BuiltIn::AvoidObstacles(_) | BuiltIn::Contain(_)) => Urgency::Solids,
        Behaviour::BuiltIn(BuiltIn::AvoidCollisions(_) | BuiltIn::Queue(_) | BuiltIn::KeepLane(_)) => {
            Urgency::Others
        }
        Behaviour::BuiltIn(BuiltIn::Orca(_)) => Urgency::Correction,
        Behaviour::BuiltIn(BuiltIn::Separation(_) | BuiltIn::SocialForce(_)) => Urgency::Room,
        Behaviour::BuiltIn(BuiltIn::Cohesion(_) | BuiltIn::Alignment(_)) => Urgency::Flock,
        Behaviour::BuiltIn(_) | Behaviour::Script(_) | Behaviour::Custom(_) => Urgency::Goal,
    }
}
