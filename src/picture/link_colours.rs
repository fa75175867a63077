//! Gives the behaviours of one scene colours that are easy to tell apart.
//!
//! There are more kinds of behaviour than colours that a back row can tell apart. So each kind has a usual
//! colour, and takes a spare one in a scene where that is too like another's.

use super::primitives::theme::ColourRole;
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::link::Link;

/// These keep their colours in every scene.
const FIXED_KINDS: [&str; 4] = ["separation", "cohesion", "alignment", "avoid_obstacles"];
const SPARES: [&str; 5] = ["spare_0", "spare_1", "spare_2", "spare_3", "spare_4"];
/// No choice of colours would keep more behaviours apart.
const MAX_KEPT_APART: usize = 12;

/// Links of the same name and kind share a colour, whichever groups they steer.
pub struct LinkColours<'a> {
    chosen: Vec<(&'a Link, ColourRole)>,
    /// That of the arrow for what a body can do, in a scene that has one.
    reserved: Option<ColourRole>,
}

impl<'a> LinkColours<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let mut links: Vec<&Link> = scene.links().collect();
        links.sort_by_key(|link| turn_to_choose(link));

        let reserved = scene.groups.iter().any(Group::may_refuse_force).then_some(ColourRole::POSSIBLE);
        let mut colours = Self { chosen: Vec::new(), reserved };
        for link in links {
            if colours.chosen.len() < MAX_KEPT_APART && colours.find(link).is_none() {
                colours.chosen.push((link, colours.choose_for(link)));
            }
        }
        colours
    }

    pub fn get(&self, link: &Link) -> ColourRole {
        self.find(link).unwrap_or_else(|| ColourRole::usual_for(link))
    }

    fn find(&self, link: &Link) -> Option<ColourRole> {
        let is_alike = |other: &Link| {
            other.name() == link.name() && ColourRole::usual_for(other) == ColourRole::usual_for(link)
        };
        self.chosen.iter().find(|(other, _)| is_alike(other)).map(|(_, colour)| *colour)
    }

    /// Its usual colour if that stands apart, or else the first spare that does, or else the best there is.
    fn choose_for(&self, link: &Link) -> ColourRole {
        let mut best = ColourRole::usual_for(link);
        if link.settings.colour.is_some() || is_fixed(link) {
            return best;
        }
        for spare in SPARES.map(ColourRole::named) {
            let distinctness = self.distinctness(best);
            if distinctness >= 1.0 {
                break;
            }
            if self.distinctness(spare) > distinctness {
                best = spare;
            }
        }
        best
    }

    fn distinctness(&self, colour: ColourRole) -> f32 {
        let taken = self.chosen.iter().map(|(_, taken)| *taken).chain(self.reserved);
        taken.map(|taken| colour.distinctness_from(taken)).fold(f32::MAX, f32::min)
    }
}

fn is_fixed(link: &Link) -> bool {
    FIXED_KINDS.contains(&link.behaviour.kind())
}

/// In the order in which they choose their colours.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    NoChoice,
    Main,
    Helper,
    Mouse,
}

fn turn_to_choose(link: &Link) -> Turn {
    if link.settings.colour.is_some() || is_fixed(link) {
        Turn::NoChoice
    } else if link.behaviour.is_mouse() {
        Turn::Mouse
    } else if link.behaviour.is_helper() {
        Turn::Helper
    } else {
        Turn::Main
    }
}

impl ColourRole {
    /// For one link. [`LinkColours`] is quicker for many.
    pub fn of_link(link: &Link, scene: &Scene) -> Self {
        LinkColours::of(scene).get(link)
    }
}
