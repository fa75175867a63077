//! One moment of a run, with its forces explained: all that a picture or the inspector needs.

use glam::Vec2;

use super::chain::Account;
use super::run::Run;
use super::timeline::{Footprint, Timeline};
use super::world::World;
use crate::behaviours::senses::NEIGHBOURS_SEEN;
use crate::explain::Note;
use crate::model::vehicle::Body;
use crate::params::Params;

/// With more vehicles than this, arrows on the unselected would be clutter.
const MOST_WITH_ARROWS: usize = 200;
/// Scripts are too slow to run twice for everyone.
const MOST_SCRIPTED_WITH_ARROWS: usize = 24;

/// How the force on one vehicle came about.
#[derive(Clone, Debug)]
pub struct Working {
    pub id: usize,
    pub group: usize,
    pub body: Body,
    pub links: Vec<(Account, Vec<Note>)>,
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

/// About three figures: as many as can be read aloud.
pub fn brief(number: f32) -> String {
    let text = match number.abs() {
        size if size >= 1e7 => format!("{number:.2e}"),
        size if size >= 100.0 || number.fract() == 0.0 => format!("{:.0}", number + 0.0),
        size if size >= 10.0 => format!("{number:.1}"),
        size if size >= 0.005 => format!("{number:.2}"),
        _ => "0".into(),
    };
    text.replace('-', "−")
}

impl Working {
    /// The world must have been sensed.
    pub fn of(run: &Run, id: usize) -> Option<Self> {
        let (group, place) = run.world.scene.find(id)?;
        let mut links = Vec::new();
        let force =
            run.solver.explain(&run.world, (group, place), |account, notes| links.push((account, notes)));
        Some(Self::new(&run.world, id, group, run.world.crowds[group].bodies[place], links, force))
    }

    /// For a whole group at once, without the notes.
    fn of_group(run: &Run, group: usize) -> impl Iterator<Item = Self> {
        let members = &run.solver.around.groups[group].index.members;
        run.solver.accounts(&run.world, group).zip(members).map(move |((accounts, force), member)| {
            let links = accounts.into_iter().map(|account| (account, Vec::new())).collect();
            Self::new(&run.world, member.id as usize, group, member.body, links, force)
        })
    }

    fn new(
        world: &World,
        id: usize,
        group: usize,
        body: Body,
        links: Vec<(Account, Vec<Note>)>,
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
        let (account, notes) = &self.links[index];
        let weight = world.scene.groups[self.group].chain[account.link].get("weight");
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
            ("asked for", account.ask),
            (&share, account.share),
            ("granted", account.granted),
            ("cut off = share − granted", account.share - account.granted),
            ("running total", account.total),
        ];
        own.chain(chain.map(|(label, vector)| line(label, Figure::Vector(vector)))).collect()
    }

    /// From the total to the new velocity.
    pub fn closing_lines(&self, world: &World) -> Vec<Line> {
        let total = self.links.last().map_or(Vec2::ZERO, |(account, _)| account.total);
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

#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub selected: Option<Working>,
    /// Without their notes.
    pub others: Vec<Working>,
    pub trail: Vec<Footprint>,
}

impl Snapshot {
    pub fn of(timeline: &mut Timeline, selected: usize) -> Self {
        let run = &mut timeline.run;
        run.solver.sense(&run.world);
        let count = run.world.scene.vehicle_count();
        let most = if run.world.scene.is_scripted() { MOST_SCRIPTED_WITH_ARROWS } else { MOST_WITH_ARROWS };
        let selected = selected.min(count.saturating_sub(1));
        let groups = 0..if count <= most { run.world.crowds.len() } else { 0 };
        let mut others: Vec<Working> =
            groups.flat_map(|group| Working::of_group(run, group)).filter(|it| it.id != selected).collect();
        others.sort_by_key(|working| working.id);
        Self {
            world: run.world.clone(),
            selected: Working::of(run, selected),
            others,
            trail: timeline.trail.iter().cloned().collect(),
        }
    }
}
