//! One idea at a time: which of the selected vehicle's behaviours show how they work.
//! The rest get their arrows, and no more.

use super::context::Painting;
use super::request::Highlight;
use crate::analysis::breakdown::ForceBreakdown;
use crate::explain::Note;
use crate::scene::link::Link;

#[derive(Default)]
pub struct Focus {
    /// Those whose construction is drawn, by their index in the breakdown.
    pub taught: Vec<usize>,
    /// The one whose triangle of velocities is drawn.
    pub triangle: Option<usize>,
    /// The ids of the vehicles that the taught behaviours counted, in order.
    pub neighbours: Vec<usize>,
}

impl Focus {
    pub fn of(painting: &Painting) -> Self {
        let request = painting.request;
        let Some(selected) = &painting.snapshot.selected else { return Self::default() };
        if !request.view.geometry {
            return Self::default();
        }
        let chain = &painting.scene().groups[selected.group].chain;
        let lit = links_where(selected, chain, |place, _| request.highlight == Some(Highlight::Link(place)));
        let is_lit = !lit.is_empty();
        let mut taught = if is_lit { lit } else { taught_links(selected, chain, &request.view.teaches) };

        let shows_arrows = request.view.arrows && !request.view.totals && !request.is_holding_back();
        // The difference between two runs, or what the body can do, is then the idea.
        let has_another_idea =
            request.other.is_some() || selected.possible_force(&painting.snapshot.world).is_some();
        let mut triangle = None;
        if shows_arrows && let [only] = taught[..] {
            let is_the_idea = request.view.velocity
                && !has_another_idea
                && !has_a_drawing_of_its_own(&selected.links[only].1);
            if is_lit || is_the_idea {
                triangle = Some(only);
            }
        }
        let neighbours = neighbours_of(selected, &taught);
        if !is_lit {
            // Whoever leads with the mouse needs to see its reach.
            taught.extend(links_where(selected, chain, |_, link| link.behaviour.is_mouse()));
        }
        Self { taught, triangle, neighbours }
    }
}

/// Those that the view names; or else all but the helpers; or else the helpers.
fn taught_links(selected: &ForceBreakdown, chain: &[Link], teaches: &[String]) -> Vec<usize> {
    let rules: [&dyn Fn(&Link) -> bool; 3] = [
        &|link| teaches.iter().any(|name| link.answers_to(name)),
        &|link| !link.behaviour.is_helper(),
        &|_| true,
    ];
    for rule in rules {
        let found = links_where(selected, chain, |_, link| !link.behaviour.is_mouse() && rule(link));
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// `is_wanted` is given each active link, with its place in the chain.
fn links_where(
    selected: &ForceBreakdown,
    chain: &[Link],
    is_wanted: impl Fn(usize, &Link) -> bool,
) -> Vec<usize> {
    let places = selected.links.iter().map(|(contribution, _)| contribution.link);
    places.enumerate().filter(|&(_, place)| is_wanted(place, &chain[place])).map(|(index, _)| index).collect()
}

/// A prediction or a probe is then the idea, and a triangle on top of it would be a second one.
fn has_a_drawing_of_its_own(notes: &[Note]) -> bool {
    use Note::{Area, Cell, Circle, Future, Mark, Point, Spoke, VelocitySpace, View};
    notes.iter().any(|note| {
        matches!(
            note,
            Point(..)
                | Future(_)
                | Mark(..)
                | Circle(..)
                | Area(..)
                | Cell(..)
                | Spoke { .. }
                | View { .. }
                | VelocitySpace { .. }
        )
    })
}

fn neighbours_of(selected: &ForceBreakdown, taught: &[usize]) -> Vec<usize> {
    let mut ids = Vec::new();
    for &index in taught {
        let (_, notes) = &selected.links[index];
        for note in notes {
            if let Note::Neighbour { id, .. } = note {
                ids.push(*id as usize);
            }
        }
    }
    ids.sort_unstable();
    ids.dedup();
    ids
}
