//! How the force on one vehicle came about, line by line.

use std::fmt;

use glam::Vec2;

use crate::explain::Note;
use crate::math::vector::degrees_between;
use crate::model::body::Body;
use crate::model::chassis::{BodyKind, Controls, Turn, TurnBlend};
use crate::model::vehicle::Vehicle;
use crate::scene::combine::{Combine, direction_of_movement};
use crate::scene::group::Group;
use crate::sim::chain::ForceContribution;
use crate::sim::drive;
use crate::sim::locomotion::{Demand, Locomotion};
use crate::sim::side_effects::LinkTurn;
use crate::sim::solver::Solver;
use crate::sim::world::World;
use crate::text::brief;

/// A smaller force is written as 0, and so counts as none.
pub const LEAST_FORCE: f32 = 0.005;
/// The same for a turn, in degrees.
const LEAST_ANGLE: f32 = 0.005;

/// How the force on one vehicle came about.
#[derive(Clone, Debug)]
pub struct ForceBreakdown {
    pub id: usize,
    /// What users know it by.
    pub lasting_id: usize,
    pub group: usize,
    pub place: usize,
    pub body: Body,
    /// With its own top speed and size.
    pub vehicle: Vehicle,
    /// For each active link: what became of its force, and the notes that its behaviour made.
    pub links: Vec<(ForceContribution, Vec<Note>)>,
    /// The direction of movement, if the group combines by that.
    pub direction: Option<Vec2>,
    pub force: Vec2,
    pub acceleration: Vec2,
    /// Before walls and other bodies have their say.
    pub new_velocity: Vec2,
    /// Those that links such as `face` want.
    pub turns: Vec<LinkTurn>,
    /// The angle through which the body's own means turn it in this step, in degrees.
    pub turned_by: f32,
    /// As the step leaves them.
    pub controls: Controls,
}

/// One line of the worked arithmetic.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub label: String,
    pub figure: Figure,
}

/// The value at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    None,
    Number(f32),
    Vector(Vec2),
}

impl Line {
    pub fn vector(label: &str, vector: Vec2) -> Self {
        Self { label: label.to_owned(), figure: Figure::Vector(vector) }
    }

    fn number(label: &str, number: f32) -> Self {
        Self { label: label.to_owned(), figure: Figure::Number(number) }
    }

    /// Notes that are only for drawing have no line.
    fn of(note: &Note) -> Option<Self> {
        let (label, figure) = match note {
            Note::Remark(label) => (label, Figure::None),
            Note::Number(label, number) => (label, Figure::Number(*number)),
            Note::Vector(label, vector) => (label, Figure::Vector(*vector)),
            Note::Point(label, at) | Note::Mark(label, at) if !label.is_empty() => {
                (label, Figure::Vector(*at))
            }
            Note::Future(at) => (&"future".into(), Figure::Vector(*at)),
            _ => return None,
        };
        Some(Self { label: label.to_string(), figure })
    }
}

impl Figure {
    pub fn is_finite(self) -> bool {
        match self {
            Self::None => true,
            Self::Number(number) => number.is_finite(),
            Self::Vector(vector) => vector.is_finite(),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::None => Ok(()),
            Self::Number(number) => write!(f, "{}", brief(number)),
            Self::Vector(vector) => write!(f, "({}, {})", brief(vector.x), brief(vector.y)),
        }
    }
}

impl ForceBreakdown {
    /// The solver's perception must be up to date. There is none for an id that nobody has.
    pub fn of(world: &World, solver: &Solver, id: usize) -> Option<Self> {
        let (group, place) = world.find(id)?;
        let mut links = Vec::new();
        let (force, turns) =
            solver.explain(world, (group, place), |contribution, notes| links.push((contribution, notes)));
        Some(Self::new(world, solver, (group, place), links, force, turns))
    }

    /// For a whole group at once, without the notes or the turns.
    pub fn of_group(world: &World, solver: &Solver, group: usize) -> impl Iterator<Item = Self> {
        let sensed = &solver.perception.groups[group];
        solver.contributions(world, group).zip(&sensed.index.members).map(
            move |((contributions, force), member)| {
                let links =
                    contributions.into_iter().map(|contribution| (contribution, Vec::new())).collect();
                Self::new(world, solver, (group, sensed.place_of(member) as usize), links, force, Vec::new())
            },
        )
    }

    fn new(
        world: &World,
        solver: &Solver,
        (group, place): (usize, usize),
        links: Vec<(ForceContribution, Vec<Note>)>,
        force: Vec2,
        turns: Vec<LinkTurn>,
    ) -> Self {
        let settings = &world.scene.groups[group];
        let me = world.vehicle(group, place);
        let mut blend = TurnBlend::default();
        for each in &turns {
            blend.add(each.turn, each.weight);
        }
        let target = drive::goal_of_cars(settings, world.groups[group].state_of(place));
        let goal = drive::locate(target.as_ref(), &solver.perception, group, place);
        let locomotion =
            Locomotion { group: settings, environment: &world.environment, dt: world.scene.dt() };
        let mut controls = world.groups[group].controls_of(place);
        let next = locomotion.respond(&me, Demand { force, turn: blend.mean(), goal }, &mut controls);
        let direction = match settings.combine {
            Combine::Direction => Some(direction_of_movement(total_of(&links), &me)),
            Combine::Sum | Combine::Priority | Combine::Normalised => None,
        };
        Self {
            id: me.id as usize,
            lasting_id: world.lasting_id(group, place),
            group,
            place,
            body: me.body(),
            vehicle: me,
            links,
            direction,
            force,
            acceleration: locomotion.acceleration(&me, force),
            new_velocity: next.velocity,
            turns,
            turned_by: degrees_between(me.heading, next.heading),
            controls,
        }
    }

    /// The turn that the link at this place in the chain wants, if it has any weight.
    pub fn turn_of(&self, link: usize) -> Option<Turn> {
        Some(self.turns.iter().find(|each| each.link == link && each.weight > 0.0)?.turn)
    }

    /// The force that would give a point the body's change of velocity, if the body can refuse any.
    pub fn possible_force(&self, world: &World) -> Option<Vec2> {
        let group = &world.scene.groups[self.group];
        let change = self.new_velocity - self.body.velocity;
        group.may_refuse_force().then(|| change * group.mass / world.scene.dt())
    }

    /// The sum of the applied forces.
    pub fn total(&self) -> Vec2 {
        total_of(&self.links)
    }

    /// The links that add something to the total, in the order of the chain.
    pub fn acting(&self) -> impl Iterator<Item = &ForceContribution> {
        let contributions = self.links.iter().map(|(contribution, _)| contribution);
        contributions.filter(|contribution| contribution.applied.length() >= LEAST_FORCE)
    }

    /// Whether the behaviour in `links[index]` asks for nothing. One that is left no room is not idle.
    pub fn is_idle(&self, index: usize) -> bool {
        let (contribution, _) = self.links[index];
        let turns = self.turn_of(contribution.link).is_some_and(|turn| turn.angle.abs() >= LEAST_ANGLE);
        contribution.weighted.length() < LEAST_FORCE && !turns
    }

    /// The indices in `links` of those that are not idle, with the largest applied force first.
    pub fn largest_first(&self) -> Vec<usize> {
        let size = |index: usize| self.links[index].0.applied.length();
        let mut indices: Vec<usize> = (0..self.links.len()).filter(|&index| !self.is_idle(index)).collect();
        indices.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
        indices
    }

    /// The arithmetic of the behaviour in `links[index]`, as it noted it.
    pub fn behaviour_lines(&self, index: usize) -> Vec<Line> {
        let (_, notes) = &self.links[index];
        notes.iter().filter_map(Line::of).collect()
    }

    /// One link's arithmetic, and then what the chain made of its force. A line that would only
    /// repeat another is left out.
    pub fn lines_of(&self, index: usize, world: &World) -> Vec<Line> {
        let (contribution, _) = self.links[index];
        let weight = contribution.weight;
        let link = &world.scene.groups[self.group].chain[contribution.link];
        let slider = link.settings.weight;
        let mut lines = self.behaviour_lines(index);
        if link.behaviour.turns() {
            return lines;
        }

        // Most behaviours end on their force, but a script need not.
        let ends_on_force =
            lines.last().is_some_and(|last| last.figure == Figure::Vector(contribution.force));
        if !ends_on_force && contribution.force != contribution.weighted {
            lines.push(Line::vector("force", contribution.force));
        }
        let limited = if link.behaviour.corrects() { "force" } else { "limit(force, max force)" };
        let weighting = if weight == slider {
            format!("weighted force = {weight} × {limited}")
        } else {
            lines.push(Line { label: "weight, from a script".to_owned(), figure: Figure::Number(weight) });
            format!("weighted force = weight × {limited}")
        };
        lines.push(Line::vector(&weighting, contribution.weighted));
        if contribution.applied != contribution.weighted {
            lines.push(Line::vector("applied = as much as max force leaves room for", contribution.applied));
        }
        // The first link's total is its own force, and the last one's is in the closing lines.
        if index > 0 && index + 1 < self.links.len() {
            lines.push(Line::vector("running total", contribution.total));
        }
        lines
    }

    /// The same for a link that steers alone at full weight, where a weight would only be clutter.
    pub fn unweighted_lines_of(&self, index: usize) -> Vec<Line> {
        let (contribution, _) = self.links[index];
        let mut lines = self.behaviour_lines(index);
        let only_turns = !self.turns.is_empty() && contribution.force == Vec2::ZERO;
        if !only_turns && lines.last().is_none_or(|last| last.figure != Figure::Vector(contribution.force)) {
            lines.push(Line::vector("force", contribution.force));
        }
        if contribution.applied != contribution.force {
            lines.push(Line::vector("applied = limit(force, max force)", contribution.applied));
        }
        lines
    }

    /// From the total to the new velocity.
    pub fn closing_lines(&self, world: &World) -> Vec<Line> {
        let group = &world.scene.groups[self.group];
        let total = self.total();
        let mut lines = Vec::new();
        if total != self.force {
            lines.push(Line::vector("total", total));
        }
        if let Some(direction) = self.direction {
            let response_time = self.vehicle.response_time;
            lines.extend([
                Line { label: "τ = response time".to_owned(), figure: Figure::Number(response_time) },
                Line::vector("direction = unit(velocity + total × τ / mass)", direction),
                Line::vector("desired = direction × top speed", direction * self.vehicle.max_speed),
            ]);
        }
        lines.push(Line::vector(group.combine.formula(), self.force));
        lines.extend(self.body_lines(group));
        lines
    }

    /// What the body makes of the force.
    fn body_lines(&self, group: &Group) -> Vec<Line> {
        let velocity = Line::vector("velocity", self.body.velocity);
        let Controls { steer, torque, spin, .. } = self.controls;
        let mut lines = match group.body {
            BodyKind::Car => vec![
                velocity,
                Line::vector("wish = velocity + force × τ / mass", self.vehicle.wish(self.force)),
                Line::number(
                    "least radius = wheelbase / tan(max steer)",
                    group.chassis().least_turning_radius(),
                ),
                Line::number("steer = the driver's choice, in degrees", steer),
                Line::number("turn = speed × tan(steer) / wheelbase × dt, in degrees", self.turned_by),
                Line::vector("new velocity = new facing × speed", self.new_velocity),
            ],
            BodyKind::Kinematic => {
                vec![
                    velocity,
                    Line::vector("new velocity = limit(velocity + force × τ / mass)", self.new_velocity),
                ]
            }
            BodyKind::Point | BodyKind::Ship => vec![
                Line::vector("acceleration = force / mass", self.acceleration),
                velocity,
                Line::vector("new velocity = limit(velocity + acceleration × dt)", self.new_velocity),
            ],
        };
        if group.body == BodyKind::Ship {
            lines.push(Line::number("torque", torque));
            lines.push(Line::number("new spin = limit(spin + torque / mass × dt)", spin));
        } else if group.body != BodyKind::Car && group.max_turn_rate > 0.0 {
            lines.push(Line::number("turn, at most max turn rate × dt", self.turned_by));
        }
        lines
    }
}

fn total_of(links: &[(ForceContribution, Vec<Note>)]) -> Vec2 {
    links.last().map_or(Vec2::ZERO, |(contribution, _)| contribution.total)
}
