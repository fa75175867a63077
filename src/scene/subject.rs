//! What a claim is about: it ties a claim, which is only data, to the scene that it stands in.

use super::address::Setting;
use super::claim::{Claim, Comparison};
use super::data::Scene;
use crate::error::Error;
use crate::params::GroupName;

/// The runs that it takes to judge a claim.
pub struct Subject {
    pub own: Trial,
    pub control: Option<Trial>,
}

/// A scene to run, and whom to measure in it: one group, or everyone.
pub struct Trial {
    pub scene: Scene,
    pub group: Option<usize>,
}

impl Claim {
    /// Fails if the claim makes no sense, in itself or in this scene.
    pub fn subject(&self, scene: &Scene) -> Result<Subject, Error> {
        self.validate()?;
        let group = find_group(scene, &self.group)?;
        let own = Trial { scene: varied(scene, &self.set)?, group };
        if !self.has_control() {
            return Ok(Subject { own, control: None });
        }
        let control_group =
            find_group(scene, &self.control_group).map_err(|error| error.about("`control_group`"))?;
        let control = Trial {
            scene: varied(&own.scene, &self.control).map_err(|error| error.about("`control`"))?,
            group: control_group.or(group),
        };
        if self.control.is_empty() && control.group == own.group {
            return Err(Error::invalid(
                "a claim compares its `group` with itself: name another `control_group`",
            ));
        }
        Ok(Subject { own, control: Some(control) })
    }

    fn validate(&self) -> Result<(), Error> {
        if self.min.is_none() && self.max.is_none() {
            return Err(Error::invalid("a claim needs a `min` or a `max`"));
        }
        if self.from > self.seconds {
            return Err(Error::invalid("a claim's `from` must not be later than its `seconds`"));
        }
        if self.comparison == Comparison::Ratio && !self.has_control() {
            return Err(Error::invalid("a claim's `comparison` needs a `control` or a `control_group`"));
        }
        Ok(())
    }
}

/// Most claims set nothing, and a large scene is slow to validate again.
fn varied(scene: &Scene, settings: &[Setting]) -> Result<Scene, Error> {
    if settings.is_empty() { Ok(scene.clone()) } else { scene.with(settings) }
}

/// An empty name is no group in particular.
fn find_group(scene: &Scene, name: &GroupName) -> Result<Option<usize>, Error> {
    if name.0.is_empty() {
        return Ok(None);
    }
    Ok(Some(scene.group_named(&name.0)?))
}
