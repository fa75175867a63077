//! A scene: everything that a file says, as plain data.

use glam::Vec2;

use super::claim::Claim;
use super::group::{Group, Link, LinkId};
use super::target::TargetSettings;
use super::view::View;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::support::target::Target;
use crate::error::Error;
use crate::model::environment::bounds::{Bounds, Edges};
use crate::model::environment::field::{Field, Pattern};
use crate::model::environment::path::Path;
use crate::model::environment::solids::{Obstacle, Wall};
use crate::params::{SEED, params, spelling};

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
        obstacles: Vec<Obstacle>,
        walls: Vec<Wall>,
        paths: Vec<Path>,
        fields: Vec<Field>,
        groups: Vec<Group>,
        claims: Vec<Claim>,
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
    }
}

impl Scene {
    pub fn vehicle_count(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    pub fn dt(&self) -> f32 {
        1.0 / self.world.rate
    }

    pub fn bounds(&self) -> Bounds {
        let WorldSettings { size, edges, room, .. } = self.world;
        let growth = (room * self.vehicle_count() as f32 / (size.x * size.y)).sqrt();
        Bounds { size: size * growth.min(100_000.0 / size.max_element()).max(1.0), edges }
    }

    pub fn group_named(&self, name: &str) -> Result<usize, Error> {
        spelling::choose("group", name, &self.groups.iter().map(|group| &*group.name).collect::<Vec<_>>())
    }

    pub fn first_id(&self, group: usize) -> usize {
        self.groups[..group].iter().map(|group| group.count).sum()
    }

    /// The group of the vehicle with this id, and its place in it.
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
        let links = self.groups.iter().flat_map(|group| &group.chain);
        links.flat_map(|link| link.targets()).any(|target| target == Target::Main)
            || self.fields.iter().any(|field| field.kind == Pattern::Terrain)
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.groups.iter().flat_map(|group| &group.chain)
    }

    pub fn link_with_id(&self, id: LinkId) -> Option<&Link> {
        self.links().find(|link| link.id == id)
    }

    pub fn unused_link_id(&self) -> LinkId {
        let highest = self.links().map(|link| link.id.0).max();
        LinkId(highest.unwrap_or(0) + 1)
    }

    /// Gives each link an id of its own, in the order of the file.
    pub fn number_links(&mut self) {
        let links = self.groups.iter_mut().flat_map(|group| &mut group.chain);
        for (link, number) in links.zip(1..) {
            link.id = LinkId(number);
        }
    }

    pub fn has_link(&self, wanted: impl Fn(&Behaviour) -> bool) -> bool {
        self.groups.iter().flat_map(|group| &group.chain).any(|link| wanted(&link.behaviour))
    }

    pub fn is_scripted(&self) -> bool {
        self.has_link(|behaviour| matches!(behaviour, Behaviour::Script(_)))
    }
}
