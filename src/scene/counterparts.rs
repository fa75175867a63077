//! Which part of one scene stands for which part of another, though parts were added, moved or renamed.

use super::address::Part;
use super::data::Scene;
use super::group::{Group, Link};

/// Something that two parts have in common, if one stands for the other.
type Sign<T> = fn(&T, &T) -> bool;

/// The surest comes first.
const SIGNS_OF_ONE_GROUP: [Sign<Group>; 6] = [
    |a, b| a.name == b.name,
    |a, b| has_same_kinds(a, b) && has_same_start(a, b),
    has_same_kinds,
    has_same_start,
    |a, b| a.chain.iter().any(|ours| b.chain.iter().any(|theirs| is_same_kind(ours, theirs))),
    |_, _| true,
];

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
        pairing.pairs.extend([Part::World, Part::Target].map(|part| (part, Some(part))));
        pairing.add_by_number(ours.obstacles.len(), theirs.obstacles.len(), Part::Obstacle);
        pairing.add_by_number(ours.walls.len(), theirs.walls.len(), Part::Wall);

        let paths = pair_off(
            &ours.paths,
            &theirs.paths,
            &[|a, b| a.name == b.name, |a, b| a.points == b.points, |_, _| true],
        );
        pairing.add(&paths, theirs.paths.len(), Part::Path, Part::Path);
        let fields = pair_off(
            &ours.fields,
            &theirs.fields,
            &[|a, b| a.name == b.name, |a, b| a.kind == b.kind, |_, _| true],
        );
        pairing.add(&fields, theirs.fields.len(), Part::Field, Part::Field);

        let groups = pair_off(&ours.groups, &theirs.groups, &SIGNS_OF_ONE_GROUP);
        pairing.add(&groups, theirs.groups.len(), Part::Group, Part::Group);
        for (our_group, their_group) in groups.into_iter().enumerate() {
            let Some(their_group) = their_group else { continue };
            let their_chain = &theirs.groups[their_group].chain;
            let links = pair_off(&ours.groups[our_group].chain, their_chain, &[is_same_link, is_same_kind]);
            let our_link = |place| Part::Link(our_group, place);
            pairing.add(&links, their_chain.len(), our_link, |place| Part::Link(their_group, place));
        }
        pairing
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
            if matched.is_some() && matched != if_nothing_moved.next() {
                self.moved.push(ours(index));
            }
        }
    }
}

fn has_same_kinds(a: &Group, b: &Group) -> bool {
    a.chain.len() == b.chain.len() && a.chain.iter().zip(&b.chain).all(|(a, b)| is_same_kind(a, b))
}

fn has_same_start(a: &Group, b: &Group) -> bool {
    a.count == b.count && a.vehicles == b.vehicles
}

fn is_same_kind(a: &Link, b: &Link) -> bool {
    a.behaviour.kind() == b.behaviour.kind()
}

fn is_same_link(a: &Link, b: &Link) -> bool {
    is_same_kind(a, b) && a.name() == b.name()
}

/// For each of ours, the index of one of theirs: the first that is left of those that show the earliest sign.
fn pair_off<T>(ours: &[T], theirs: &[T], signs: &[Sign<T>]) -> Vec<Option<usize>> {
    let mut matches = vec![None; ours.len()];
    let mut is_taken = vec![false; theirs.len()];
    for fits in signs {
        for (our_item, matched) in ours.iter().zip(&mut matches) {
            if matched.is_none() {
                *matched =
                    (0..theirs.len()).find(|&index| !is_taken[index] && fits(our_item, &theirs[index]));
            }
            if let Some(index) = *matched {
                is_taken[index] = true;
            }
        }
    }
    matches
}
