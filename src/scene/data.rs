//! A scene: everything that a file says, as plain data.

use glam::Vec2;

use super::claim::Claim;
use super::experiment::Experiment;
use super::group::Group;
use super::link::{Link, LinkId};
use super::measure::Measure;
use super::quantity::Quantity;
use super::shared_list::SharedList;
use super::target::TargetSettings;
use super::task::Task;
use super::view::View;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::support::target::Target;
use crate::error::Error;
use crate::model::environment::bounds::{Bounds, Edges};
use crate::model::environment::field::{Field, Pattern};
use crate::model::environment::named_or_first;
use crate::model::environment::obstacle::Obstacle;
use crate::model::environment::path::Path;
use crate::model::environment::tile_map::TileMap;
use crate::model::environment::wall::Wall;
use crate::model::environment::zone::{Source, Zone};
use crate::params::{Choice, Kind, SEED, Unit, params, spelling};

params! {
    /// The keys at the top of a scene file.
    pub struct Scene {
        /// Shown over the stage.
        title: String = String::new();
        /// One sentence for the class.
        about: String = String::new();
    }
    with {
        world: WorldSettings,
        target: TargetSettings,
        view: View,
        obstacles: SharedList<Obstacle>,
        walls: SharedList<Wall>,
        map: TileMap,
        paths: SharedList<Path>,
        fields: SharedList<Field>,
        zones: SharedList<Zone>,
        sources: SharedList<Source>,
        groups: Vec<Group>,
        claims: SharedList<Claim>,
        experiments: SharedList<Experiment>,
        task: Option<Task>,
        /// The claims that its file keeps as comments, to be carried into wherever it is saved.
        set_aside: SharedList<String>,
        spent_link_ids: SpentLinkIds,
    }
}

/// The ids that are not to be given out again.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpentLinkIds {
    up_to: u32,
}

/// Ids are not saved, and make no difference between two scenes.
impl PartialEq for SpentLinkIds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

params! {
    /// The world's size and clock.
    pub struct WorldSettings {
        /// Width and height.
        size: Vec2 = Vec2::new(1280.0, 720.0), "px", valid 0.1..=100_000.0;
        /// Whether vehicles come round from the other side, bounce, or fly off.
        edges: Edges = Edges::Wrap;
        /// Steps in a simulated second.
        rate: f32 = 60.0, "/s", slider 10.0..=240.0, valid 10.0..=1000.0, called "Step rate";
        /// Decides every random choice. Starting places follow it at the next restart.
        seed: u64 = 1, valid SEED;
        /// The area that each vehicle needs. Above 0, the world grows beyond `size` to give it.
        room: f32 = 0.0, "px²", slider 0.0..=5000.0, valid 0.0..=1e6;
        /// Whether exact ties are broken, such as a force from dead astern or a heap on one point.
        break_ties: bool = true;
        /// What its numbers are in. With `"m"` they are [metres and kilograms](science.md#worlds-in-metres), and so are the defaults. Changing it converts nothing.
        unit: Unit = Unit::Pixels;
    }
}

/// However much `room` is wanted, a world grows no wider than a file could make it.
const MAX_SIDE: f32 = 100_000.0;

impl Scene {
    pub fn vehicle_count(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// For the parts that every scene has one of, while they are still at their defaults.
    pub fn set_defaults_of(&mut self, unit: Unit) {
        self.world = unit.defaults();
        self.target = unit.defaults();
        self.view = unit.defaults();
        self.map = unit.defaults();
    }

    pub fn dt(&self) -> f32 {
        1.0 / self.world.rate
    }

    pub fn bounds(&self) -> Bounds {
        let WorldSettings { size, edges, room, break_ties, unit, .. } = self.world;
        let wanted_growth = (room * self.vehicle_count() as f32 / (size.x * size.y)).sqrt();
        let max_growth = MAX_SIDE / size.max_element();
        let growth = wanted_growth.min(max_growth).max(1.0);
        Bounds { size: size * growth, edges, break_ties, unit }
    }

    pub fn group_named(&self, name: &str) -> Result<usize, Error> {
        spelling::choose("group", name, &self.names_for(Kind::Group))
    }

    /// The place of the zone of that name. With no name, the first.
    pub fn zone_called(&self, name: &str) -> Option<usize> {
        let place = named_or_first(name, self.zones.iter().map(|zone| zone.name.as_str()))?;
        (place < self.zones.len()).then_some(place)
    }

    /// The same for a group.
    pub fn group_called(&self, name: &str) -> Option<usize> {
        named_or_first(name, self.groups.iter().map(|group| group.name.as_str()))
    }

    /// Those that have vehicles, or may get some from a source.
    pub fn groups_in_play(&self) -> impl Iterator<Item = &Group> {
        let has_source =
            |index| self.sources.iter().any(|source| self.group_called(&source.group.0) == Some(index));
        let groups = self.groups.iter().enumerate();
        groups.filter(move |&(index, group)| group.count > 0 || has_source(index)).map(|(_, group)| group)
    }

    pub fn zone_heeds(&self, zone: &Zone, group: usize) -> bool {
        zone.group.0.is_empty() || self.group_called(&zone.group.0) == Some(group)
    }

    /// The numbers that its scripts note, the counts in its zones and states, and the flows across its lines.
    pub fn own_quantities(&self) -> Vec<Quantity> {
        let noted = self.links().flat_map(Link::noted_names).map(|name| Quantity::Noted(name.into()));
        let zones = self.zones.iter().map(|zone| Quantity::in_zone(&zone.name));
        let states = self.groups.iter().flat_map(|group| &group.states);
        let states = states.map(|state| Quantity::in_state(&state.name));
        let lines = self
            .zones
            .iter()
            .filter(|zone| zone.line.is_some())
            .map(|zone| Quantity::flow_across(&zone.name));
        let mut quantities = Vec::new();
        for quantity in noted.chain(zones).chain(states).chain(lines) {
            if !quantities.contains(&quantity) {
                quantities.push(quantity);
            }
        }
        quantities
    }

    /// Every measure and its own quantities, in the order of a table's columns.
    pub fn quantities(&self) -> Vec<Quantity> {
        let mut quantities: Vec<Quantity> = Measure::ALL.iter().copied().map(Quantity::from).collect();
        quantities.splice(Measure::FIRST_COLUMNS..Measure::FIRST_COLUMNS, self.own_quantities());
        quantities
    }

    /// A name that is no measure's must be one of the scene's own.
    pub fn check_quantity(&self, quantity: &Quantity) -> Result<(), Error> {
        if let Quantity::Measure(_) = quantity {
            return Ok(());
        }
        let name = quantity.word();
        let known = self.quantities();
        let words: Vec<&str> = known.iter().map(Quantity::word).collect();
        let outcome = spelling::choose("choice", name, &words).map(drop);
        if self.links().any(|link| link.script().is_some()) {
            return outcome.map_err(|error| {
                error.followed_by(
                    "A script makes a measure with `me.note(\"label\", number)`, in plain quotes.",
                )
            });
        }
        outcome
    }

    /// The names that a parameter of this kind can refer to.
    pub fn names_for(&self, kind: Kind) -> Vec<&str> {
        let groups = self.groups.iter().map(|group| group.name.as_str());
        match kind {
            Kind::Group => groups.collect(),
            Kind::Target if self.groups.iter().any(Group::has_goals) => groups.chain(Target::WORDS).collect(),
            Kind::Target => groups.chain([Target::NEXT]).collect(),
            Kind::Path => self.paths.iter().map(|path| path.name.as_str()).collect(),
            Kind::Field => self.fields.iter().map(|field| field.name.as_str()).collect(),
            Kind::Zone => self.zones.iter().map(|zone| zone.name.as_str()).collect(),
            // They are each group's own.
            Kind::State
            | Kind::Number
            | Kind::Whole
            | Kind::Switch
            | Kind::Choice(_)
            | Kind::Text
            | Kind::Colour
            | Kind::Point
            | Kind::List => Vec::new(),
        }
    }

    /// The lasting id of a group's first vehicle. Ids count on from one group to the next.
    pub fn first_id(&self, group: usize) -> usize {
        self.groups[..group].iter().map(|group| group.count).sum()
    }

    /// The group of the scene's own vehicle with this lasting id, and its number in it.
    pub fn find(&self, mut id: usize) -> Option<(usize, usize)> {
        for (index, group) in self.groups.iter().enumerate() {
            if id < group.count {
                return Some((index, id));
            }
            id -= group.count;
        }
        None
    }

    /// Whether the scene is about its target, so that the mouse should take it over unasked.
    pub fn uses_target(&self) -> bool {
        let is_aimed_at = self.links().flat_map(Link::targets).any(|target| target == Target::Main);
        let is_led_to = self.fields.iter().any(|field| field.kind == Pattern::Terrain);
        let mut transitions = self.groups.iter().flat_map(|group| &group.transitions);
        let is_watched = transitions.any(|each| each.has_use_for("target") && each.target == Target::Main);
        is_aimed_at || is_led_to || is_watched
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.groups.iter().flat_map(|group| &group.chain)
    }

    pub fn link_with_id(&self, id: LinkId) -> Option<&Link> {
        self.links().find(|link| link.id == id)
    }

    pub fn unused_link_id(&self) -> LinkId {
        let highest = self.links().map(|link| link.id.0).fold(self.spent_link_ids.up_to, u32::max);
        LinkId(highest + 1)
    }

    /// Before links are removed, so that a later one does not inherit their typing or their script's file.
    pub fn spend_link_ids(&mut self) {
        self.spent_link_ids.up_to = self.unused_link_id().0 - 1;
    }

    /// Gives each link an id of its own, in the order of the file.
    pub fn number_links(&mut self) {
        let links = self.groups.iter_mut().flat_map(|group| &mut group.chain);
        for (link, number) in links.zip(1..) {
            link.id = LinkId(number);
        }
    }

    pub fn has_link(&self, wanted: impl Fn(&Behaviour) -> bool) -> bool {
        self.links().any(|link| wanted(&link.behaviour))
    }

    pub fn is_scripted(&self) -> bool {
        self.has_link(Behaviour::is_script)
    }
}
