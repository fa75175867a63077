//! Everything that stands still, worked out for quick sensing.

use std::sync::Arc;

use super::bounds::Bounds;
use super::field::Flow;
use super::path::Spine;
use super::solids::Solids;
use crate::params::{FieldName, PathName, spelling};

/// Cheap to copy: a change to one part shares the others.
#[derive(Clone, Default)]
pub struct Environment {
    pub bounds: Bounds,
    pub solids: Arc<Solids>,
    pub paths: Arc<Vec<Spine>>,
    pub flows: Vec<Arc<Flow>>,
}

impl Environment {
    pub fn path(&self, name: &PathName) -> Option<&Spine> {
        self.paths.get(named_or_first(&name.0, self.paths.iter().map(|path| &*path.name))?)
    }

    pub fn flow(&self, name: &FieldName) -> Option<&Flow> {
        Some(self.flows.get(named_or_first(&name.0, self.flows.iter().map(|flow| &*flow.name))?)?)
    }
}

fn named_or_first<'a>(name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    if name.is_empty() { Some(0) } else { spelling::position(name, names) }
}
