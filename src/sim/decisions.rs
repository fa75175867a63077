//! Reynolds' top layer at work: each vehicle takes the first transition whose condition holds.
//!
//! Like a behaviour, a condition reads the world as it was when the step began. So the order of the
//! vehicles makes no difference, and a new state steers from the next step on.

use std::sync::Arc;

use super::respawn::Catch;
use super::world::World;
use crate::behaviours::support::perception::Perception;
use crate::model::environment::zone::Area;
use crate::model::mind::Mind;
use crate::model::neighbours::view::Member;
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::machine::{Transition, When};

/// In seconds. The clock is a sum of rounded steps, and can fall just short of a round time.
const CLOCK_SLACK: f64 = 1e-6;

/// One vehicle's change of state, waiting to be made.
pub struct Decision {
    group: usize,
    place: usize,
    mind: Mind,
    /// Whether it is because the vehicle was caught, and so still holds when that has started again.
    pub outlives_respawn: bool,
}

/// A transition, with its names looked up.
struct Rule<'a> {
    transition: &'a Transition,
    from: Option<usize>,
    to: usize,
    zone: Option<Area>,
    reason: Arc<str>,
}

impl<'a> Rule<'a> {
    fn new(transition: &'a Transition, group: &Group, scene: &Scene) -> Option<Self> {
        let from = &transition.from.0;
        let zone = scene.zone_called(&transition.zone.0).map(|zone| &scene.zones[zone]);
        Some(Self {
            transition,
            from: if from.is_empty() { None } else { Some(group.state_called(from)?) },
            to: group.state_called(&transition.to.0)?,
            zone: zone.map(|zone| zone.shape()),
            reason: transition
                .reason(zone.map_or("", |zone| &zone.name), &scene.view.target_name, scene.world.unit)
                .into(),
        })
    }

    fn leads_from(&self, state: usize) -> bool {
        self.from.map_or(state != self.to, |from| from == state)
    }
}

/// What the conditions of one group can go by.
struct Situation<'a> {
    before: &'a Perception,
    group: usize,
    /// By place.
    has_caught: Vec<bool>,
    was_caught: Vec<bool>,
}

impl Situation<'_> {
    fn holds(&self, rule: &Rule, member: &Member, place: usize) -> bool {
        let Transition { target, distance, .. } = rule.transition;
        let is_near = || {
            let quarry = self.before.locate(target, self.group, member);
            quarry.is_some_and(|quarry| quarry.position.distance(member.body.position) <= *distance)
        };
        let is_inside = |area: Area| area.contains(member.body.position);
        // Before the first step it has not come from anywhere.
        let dt = if self.before.age == 0.0 { 0.0 } else { self.before.dt };
        match rule.transition.when {
            When::Near => is_near(),
            When::Far => !is_near(),
            When::InZone => rule.zone.is_some_and(|area| area.was_entered_by(&member.body, dt)),
            When::OutOfZone => !rule.zone.is_some_and(is_inside),
            When::After => true,
            When::Catch => self.has_caught[place],
            When::Caught => self.was_caught[place],
        }
    }
}

/// `scripted` has a place and a state for each that a script has put in one, which comes before any transition.
pub fn decide(
    world: &World,
    index: usize,
    before: &Perception,
    catches: &[Catch],
    scripted: &[(usize, usize)],
) -> Vec<Decision> {
    let group = &world.scene.groups[index];
    let minds = &world.groups[index].minds;
    if minds.is_empty() {
        return Vec::new();
    }
    let mut rules: Vec<Rule> =
        group.transitions.iter().filter_map(|each| Rule::new(each, group, &world.scene)).collect();
    // A catch holds for one step only, and would be lost if it had to wait its turn.
    rules.sort_by_key(|rule| !matches!(rule.transition.when, When::Catch | When::Caught));
    let nobody = vec![false; minds.len()];
    let mut situation = Situation { before, group: index, has_caught: nobody.clone(), was_caught: nobody };
    for catch in catches {
        if catch.hunters == index {
            situation.has_caught[catch.hunter] = true;
        }
        if catch.hunted == index {
            situation.was_caught[catch.prey] = true;
        }
    }
    let mut by_script = vec![None; minds.len()];
    for &(place, state) in scripted {
        by_script[place] = Some(state);
    }

    let script_s_reason: Arc<str> = "a script said so".into();
    let now = world.age() + f64::from(before.dt);
    let sensed = &before.groups[index];
    let mut decisions = Vec::new();
    for member in &sensed.index.members {
        let place = sensed.place_of(member) as usize;
        let mind = &minds[place];
        let applies = |rule: &&Rule| {
            let has_waited = now - mind.since + CLOCK_SLACK >= f64::from(rule.transition.seconds);
            rule.leads_from(mind.state) && has_waited && situation.holds(rule, member, place)
        };
        let decision = |state: usize, reason: &Arc<str>, outlives_respawn| {
            let mind = mind.changed_to(state, Arc::clone(reason), now);
            Decision { group: index, place, mind, outlives_respawn }
        };
        if let Some(state) = by_script[place].filter(|&state| state != mind.state) {
            decisions.push(decision(state, &script_s_reason, false));
        } else if let Some(rule) = rules.iter().find(applies) {
            decisions.push(decision(rule.to, &rule.reason, rule.transition.when == When::Caught));
        }
    }
    decisions
}

impl Decision {
    pub fn carry_out(self, world: &mut World) {
        let state = &mut world.groups[self.group];
        Arc::make_mut(&mut state.minds)[self.place] = self.mind;
        state.stats.state_changes += 1;
        // How it was getting on says nothing of its new purpose.
        state.stats.forget(self.place);
    }
}
