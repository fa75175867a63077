//! What a claim is about: it ties a claim, which is only data, to the scene that it stands in.

use super::claim::Claim;
use super::data::Scene;
use crate::error::Error;

impl Claim {
    /// The scene that it is about, and the group that it measures.
    pub fn subject(&self, scene: &Scene) -> Result<(Scene, Option<usize>), Error> {
        if self.min.is_none() && self.max.is_none() {
            return Err(Error::invalid("a claim needs a `min` or a `max`"));
        }
        if self.from > self.seconds {
            return Err(Error::invalid("a claim's `from` must not be later than its `seconds`"));
        }
        let group = if self.group.0.is_empty() { None } else { Some(scene.group_named(&self.group.0)?) };
        Ok((scene.with(&self.set)?, group))
    }
}
