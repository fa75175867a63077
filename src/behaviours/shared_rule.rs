//! The flocking rules that share one neighbour search.

use super::alignment::Alignment;
use super::cohesion::Cohesion;
use super::separation::Separation;
use super::support::flocking::Flocking;
use crate::model::neighbours::rule::{RuleQuery, Rules};
use crate::model::neighbours::view::FieldOfView;
use crate::params::GroupName;

pub type SharedRules = Rules<Separation, Cohesion, Alignment>;

/// A flocking rule that shares one neighbour search with the others of its chain. One that is not
/// listed here still works, and searches for itself.
#[derive(Clone, Copy)]
pub enum SharedRule<'a> {
    Separation(&'a Separation),
    Cohesion(&'a Cohesion),
    Alignment(&'a Alignment),
}

impl<'a> SharedRule<'a> {
    pub fn neighbourhood(self) -> (&'a GroupName, FieldOfView) {
        match self {
            Self::Separation(rule) => rule.neighbourhood(),
            Self::Cohesion(rule) => rule.neighbourhood(),
            Self::Alignment(rule) => rule.neighbourhood(),
        }
    }

    pub fn view(self, both_radii: f32) -> FieldOfView {
        match self {
            Self::Separation(rule) => rule.view(both_radii),
            Self::Cohesion(rule) => rule.view(both_radii),
            Self::Alignment(rule) => rule.view(both_radii),
        }
    }

    /// A search has room for one rule of each kind.
    pub fn fits(self, rules: &SharedRules) -> bool {
        match self {
            Self::Separation(_) => rules.first.column.is_none(),
            Self::Cohesion(_) => rules.second.column.is_none(),
            Self::Alignment(_) => rules.third.column.is_none(),
        }
    }

    /// Takes its place in a search that it [fits](Self::fits).
    pub fn join(self, rules: &mut SharedRules, view: FieldOfView, column: usize) {
        let column = Some(column);
        match self {
            Self::Separation(rule) => rules.first = RuleQuery { rule: rule.clone(), view, column },
            Self::Cohesion(rule) => rules.second = RuleQuery { rule: rule.clone(), view, column },
            Self::Alignment(rule) => rules.third = RuleQuery { rule: rule.clone(), view, column },
        }
    }
}
