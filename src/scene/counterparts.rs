//! Which part of one scene stands for which part of another, though parts were added, moved or renamed.

use super::address::Part;
use super::data::Scene;
use super::group::Group;
use super::link::Link;
use super::machine::Transition;
use crate::params::Params;

/// A behaviour that only one of two groups has counts as this many values that differ.
const MISSING_LINK: usize = 4;
/// As many as a scene may have of any named part. A hand-in is not held to that.
const MAX_CANDIDATES: usize = 256;

/// Two lists of parts, paired off.
#[derive(Default)]
pub struct Pairing {
    /// Each of ours, with theirs if there is one.
    pub pairs: Vec<(Part, Option<Part>)>,
    /// Those of theirs that stand for none of ours.
    pub added: Vec<Part>,
    /// Those of ours that have changed places with another.
    pub moved: Vec<Part>,
}

impl Pairing {
    pub fn between(ours: &Scene, theirs: &Scene) -> Self {
        let mut pairing = Self::default();
        pairing.pairs.extend([Part::World, Part::Target, Part::Map].map(|part| (part, Some(part))));
        pairing.add_by_number(ours.obstacles.len(), theirs.obstacles.len(), Part::Obstacle);
        pairing.add_by_number(ours.walls.len(), theirs.walls.len(), Part::Wall);

        let paths =
            pair_off(&ours.paths, &theirs.paths, |a, b| a.name == b.name, |a, b| Some(values_apart(a, b)));
        pairing.add(&paths, theirs.paths.len(), Part::Path, Part::Path);
        let fields =
            pair_off(&ours.fields, &theirs.fields, |a, b| a.name == b.name, |a, b| Some(values_apart(a, b)));
        pairing.add(&fields, theirs.fields.len(), Part::Field, Part::Field);
        let zones =
            pair_off(&ours.zones, &theirs.zones, |a, b| a.name == b.name, |a, b| Some(values_apart(a, b)));
        pairing.add(&zones, theirs.zones.len(), Part::Zone, Part::Zone);
        let sources = pair_off(
            &ours.sources,
            &theirs.sources,
            |a, b| a.name == b.name,
            |a, b| Some(values_apart(a, b)),
        );
        pairing.add(&sources, theirs.sources.len(), Part::Source, Part::Source);

        let groups =
            pair_off(&ours.groups, &theirs.groups, |a, b| a.name == b.name, |a, b| Some(groups_apart(a, b)));
        pairing.add(&groups, theirs.groups.len(), Part::Group, Part::Group);
        for (our_group, their_group) in groups.into_iter().enumerate() {
            let Some(their_group) = their_group else { continue };
            let their_chain = &theirs.groups[their_group].chain;
            let links = pair_off(&ours.groups[our_group].chain, their_chain, is_same_link, links_apart);
            let our_link = |place| Part::Link(our_group, place);
            pairing.add(&links, their_chain.len(), our_link, |place| Part::Link(their_group, place));
            pairing.add_machines(
                (our_group, &ours.groups[our_group]),
                (their_group, &theirs.groups[their_group]),
            );
        }
        pairing
    }

    /// The states and transitions of two groups, each with its place.
    fn add_machines(&mut self, (our_group, ours): (usize, &Group), (their_group, theirs): (usize, &Group)) {
        let states =
            pair_off(&ours.states, &theirs.states, |a, b| a.name == b.name, |a, b| Some(values_apart(a, b)));
        let our_state = |place| Part::State(our_group, place);
        self.add(&states, theirs.states.len(), our_state, |place| Part::State(their_group, place));

        let is_same = |a: &Transition, b: &Transition| a.from == b.from && a.to == b.to && a.when == b.when;
        let transitions =
            pair_off(&ours.transitions, &theirs.transitions, is_same, |a, b| Some(values_apart(a, b)));
        let our_transition = |place| Part::Transition(our_group, place);
        self.add(&transitions, theirs.transitions.len(), our_transition, |place| {
            Part::Transition(their_group, place)
        });
    }

    pub fn counterpart(&self, ours: Part) -> Option<Part> {
        let (_, theirs) = self.pairs.iter().find(|(part, _)| *part == ours)?;
        *theirs
    }

    fn add_by_number(&mut self, our_count: usize, their_count: usize, part: fn(usize) -> Part) {
        for index in 0..our_count {
            self.pairs.push((part(index), (index < their_count).then(|| part(index))));
        }
        self.added.extend((our_count..their_count).map(part));
    }

    fn add(
        &mut self,
        matches: &[Option<usize>],
        their_count: usize,
        ours: impl Fn(usize) -> Part,
        theirs: impl Fn(usize) -> Part,
    ) {
        let mut in_their_order: Vec<usize> = matches.iter().flatten().copied().collect();
        in_their_order.sort_unstable();
        self.added.extend((0..their_count).filter(|index| !in_their_order.contains(index)).map(&theirs));

        let mut if_nothing_moved = in_their_order.into_iter();
        for (index, &matched) in matches.iter().enumerate() {
            self.pairs.push((ours(index), matched.map(&theirs)));
            let Some(matched) = matched else { continue };
            let expected = if_nothing_moved.next();
            if expected != Some(matched) {
                self.moved.push(ours(index));
            }
        }
    }
}

fn is_same_kind(a: &Link, b: &Link) -> bool {
    a.behaviour.kind() == b.behaviour.kind()
}

fn is_same_link(a: &Link, b: &Link) -> bool {
    is_same_kind(a, b) && a.name() == b.name()
}

fn values_apart(a: &impl Params, b: &impl Params) -> usize {
    a.specs().iter().filter(|spec| a.get(&spec.key) != b.get(&spec.key)).count()
}

/// Nothing, if one cannot be the other.
fn links_apart(a: &Link, b: &Link) -> Option<usize> {
    is_same_kind(a, b).then(|| values_apart(a, b))
}

fn groups_apart(a: &Group, b: &Group) -> usize {
    let mut apart = values_apart(a, b) + usize::from(a.vehicles != b.vehicles);
    for link in &a.chain {
        let counterpart = b.chain.iter().find(|other| is_same_kind(link, other));
        apart += counterpart.map_or(MISSING_LINK, |other| values_apart(link, other).min(MISSING_LINK));
    }
    apart + MISSING_LINK * b.chain.len().saturating_sub(a.chain.len())
}

/// For each of ours, the index of one of theirs: the first that is the same. The rest may have been renamed,
/// and those that are least far apart are paired first.
fn pair_off<T>(
    ours: &[T],
    theirs: &[T],
    is_same: fn(&T, &T) -> bool,
    how_far_apart: fn(&T, &T) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut matches = vec![None; ours.len()];
    let mut is_taken = vec![false; theirs.len()];
    for (our_item, matched) in ours.iter().zip(&mut matches) {
        *matched = (0..theirs.len()).find(|&index| !is_taken[index] && is_same(our_item, &theirs[index]));
        if let Some(index) = *matched {
            is_taken[index] = true;
        }
    }

    let mut candidates = Vec::new();
    for our in (0..ours.len()).filter(|&our| matches[our].is_none()) {
        for their in (0..theirs.len()).filter(|&their| !is_taken[their]).take(MAX_CANDIDATES) {
            candidates.extend(how_far_apart(&ours[our], &theirs[their]).map(|apart| (apart, our, their)));
        }
    }
    candidates.sort_unstable();
    for (_, our, their) in candidates {
        if matches[our].is_none() && !is_taken[their] {
            matches[our] = Some(their);
            is_taken[their] = true;
        }
    }
    matches
}
