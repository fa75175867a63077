//! Everything that stands still, worked out for quick sensing.

use std::sync::Arc;

use super::bounds::Bounds;
use super::flow::Flow;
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
        let names = self.paths.iter().map(|path| path.name.as_str());
        self.paths.get(named_or_first(&name.0, names)?)
    }

    pub fn flow(&self, name: &FieldName) -> Option<&Flow> {
        let names = self.flows.iter().map(|flow| flow.name.as_str());
        let flow = self.flows.get(named_or_first(&name.0, names)?)?;
        Some(flow)
    }
}

/// An empty name means the first, so that a scene with only one need not name it.
pub fn named_or_first<'a>(name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    if name.is_empty() { Some(0) } else { spelling::position(name, names) }
}
