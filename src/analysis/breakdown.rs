//! How the force on one vehicle came about, line by line.

use glam::Vec2;

use crate::behaviours::support::senses::NEIGHBOURS_SEEN;
use crate::explain::Note;
use crate::model::body::Body;
use crate::params::Params;
use crate::sim::chain::ForceContribution;
use crate::sim::solver::Solver;
use crate::sim::world::World;
use crate::text::brief;

/// How the force on one vehicle came about.
#[derive(Clone, Debug)]
pub struct ForceBreakdown {
    pub id: usize,
    pub group: usize,
    pub body: Body,
    pub links: Vec<(ForceContribution, Vec<Note>)>,
    pub force: Vec2,
    pub acceleration: Vec2,
    /// Before walls and other bodies have their say.
    pub new_velocity: Vec2,
}

/// One line of the worked arithmetic.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub label: String,
    pub figure: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    None,
    Number(f32),
    Vector(Vec2),
}

impl std::fmt::Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::None => Ok(()),
            Self::Number(number) => write!(f, "{}", brief(number)),
            Self::Vector(v) => write!(f, "({}, {})", brief(v.x), brief(v.y)),
        }
    }
}

impl ForceBreakdown {
    /// The world must have been sensed.
    pub fn of(world: &World, solver: &Solver, id: usize) -> Option<Self> {
        let (group, place) = world.scene.find(id)?;
        let mut links = Vec::new();
        let force =
            solver.explain(world, (group, place), |contribution, notes| links.push((contribution, notes)));
        Some(Self::new(world, id, group, world.groups[group].bodies[place], links, force))
    }

    /// For a whole group at once, without the notes.
    pub fn of_group(world: &World, solver: &Solver, group: usize) -> impl Iterator<Item = Self> {
        let members = &solver.perception.groups[group].index.members;
        solver.contributions(world, group).zip(members).map(move |((contributions, force), member)| {
            let links = contributions.into_iter().map(|contribution| (contribution, Vec::new())).collect();
            Self::new(world, member.id as usize, group, member.body, links, force)
        })
    }

    fn new(
        world: &World,
        id: usize,
        group: usize,
        body: Body,
        links: Vec<(ForceContribution, Vec<Note>)>,
        force: Vec2,
    ) -> Self {
        let settings = &world.scene.groups[group];
        let (acceleration, mut next) = (force / settings.mass, body);
        next.accelerate(acceleration, settings.min_speed, settings.max_speed, world.scene.dt());
        Self { id, group, body, links, force, acceleration, new_velocity: next.velocity }
    }

    /// The most neighbours that any of its links counted.
    pub fn neighbours_seen(&self) -> Option<f32> {
        let notes = self.links.iter().flat_map(|(_, notes)| notes);
        let counts = notes.filter_map(|note| match note {
            Note::Number(label, count) if label == NEIGHBOURS_SEEN => Some(*count),
            _ => None,
        });
        counts.reduce(f32::max)
    }

    /// One link's arithmetic, and then what the chain made of its ask.
    pub fn lines_of(&self, index: usize, world: &World) -> Vec<Line> {
        let (contribution, notes) = &self.links[index];
        let weight = world.scene.groups[self.group].chain[contribution.link].get("weight");
        let own = notes.iter().filter_map(|note| match note {
            Note::Remark(label) => Some(line(label, Figure::None)),
            Note::Number(label, number) => Some(line(label, Figure::Number(*number))),
            Note::Vector(label, vector) => Some(line(label, Figure::Vector(*vector))),
            Note::Point(label, at) | Note::Mark(label, at) if !label.is_empty() => {
                Some(line(label, Figure::Vector(*at)))
            }
            _ => None,
        });
        let share = format!(
            "share = {} × limit(ask, max force)",
            weight.map(|it| it.to_string()).unwrap_or_default()
        );
        let chain = [
            ("asked for", contribution.force),
            (&share, contribution.weighted),
            ("granted", contribution.applied),
            ("cut off = share − granted", contribution.weighted - contribution.applied),
            ("running total", contribution.total),
        ];
        own.chain(chain.map(|(label, vector)| line(label, Figure::Vector(vector)))).collect()
    }

    /// From the total to the new velocity.
    pub fn closing_lines(&self, world: &World) -> Vec<Line> {
        let total = self.links.last().map_or(Vec2::ZERO, |(contribution, _)| contribution.total);
        let lines = [
            ("total", total),
            (world.scene.groups[self.group].combine.formula(), self.force),
            ("cut off = total − force", total - self.force),
            ("acceleration = force / mass", self.acceleration),
            ("velocity", self.body.velocity),
            ("new velocity = limit(velocity + acceleration × dt)", self.new_velocity),
        ];
        lines.map(|(label, vector)| line(label, Figure::Vector(vector))).into()
    }
}

fn line(label: &str, figure: Figure) -> Line {
    Line { label: label.into(), figure }
}
