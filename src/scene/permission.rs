//! What a task lets a student change.

use super::address::Part;
use super::change::Change;
use super::data::Scene;
use crate::error::Error;
use crate::params::spelling;

/// What one entry of `may_change` allows.
#[derive(Clone, Debug, PartialEq)]
pub enum Permission {
    Value {
        part: Part,
        key: String,
    },
    /// A script's text, and the sliders that it declares.
    Script(Part),
}

impl Permission {
    pub fn part(&self) -> Part {
        match *self {
            Self::Value { part, .. } | Self::Script(part) => part,
        }
    }

    pub fn address(&self, scene: &Scene) -> String {
        match self {
            Self::Value { part, key } => format!("{}.{key}", scene.name_of(*part)),
            Self::Script(part) => scene.name_of(*part),
        }
    }

    /// Whether it lets this key of its part change.
    pub fn covers(&self, key: &str, scene: &Scene) -> bool {
        match self {
            Self::Value { key: own_key, .. } => spelling::fold(own_key) == spelling::fold(key),
            Self::Script(part) => {
                is_script_text(key) || scene.script_sliders(*part).iter().any(|own| own == key)
            }
        }
    }
}

fn is_script_text(key: &str) -> bool {
    matches!(key, "source" | "file")
}

impl Scene {
    pub fn permission(&self, address: &str) -> Result<Permission, Error> {
        let is_script = |part| self.link_at(part).is_some_and(|link| link.script().is_some());
        let not_a_value = match self.resolve(address) {
            Ok((part, key)) if is_script(part) && is_script_text(&key) => {
                return Ok(Permission::Script(part));
            }
            Ok((part, key)) => return Ok(Permission::Value { part, key }),
            Err(error) => error,
        };
        match self.parts_called(address).as_deref() {
            Ok(&[part, ..]) if is_script(part) => Ok(Permission::Script(part)),
            Ok(&[part, ..]) => {
                let specs = self.part(part).map(|params| params.specs()).unwrap_or_default();
                let keys: Vec<&str> = specs.iter().map(|spec| &*spec.key).collect();
                let message = format!("`{address}` is no script: add a dot, and one of {}", keys.join(", "));
                Err(Error::invalid(message))
            }
            Ok([]) | Err(_) => Err(not_a_value),
        }
    }

    /// What its task allows, or nothing if anything may change. An address that has outlived its subject
    /// allows nothing.
    pub fn permissions(&self) -> Option<Vec<Permission>> {
        let task = self.task.as_ref().filter(|task| !task.may_change.is_empty())?;
        let mut permissions = Vec::new();
        for address in &task.may_change {
            if let Ok(permission) = self.permission(address)
                && !permissions.contains(&permission)
            {
                permissions.push(permission);
            }
        }
        Some(permissions)
    }

    /// Whether a student who is doing its task may make this change.
    pub fn task_allows(&self, change: &Change) -> bool {
        let Some(permissions) = self.permissions() else { return true };
        let Change::Set { part, key, .. } = change else { return false };
        permissions.iter().any(|permission| permission.part() == *part && permission.covers(key, self))
    }

    /// The keys of the sliders that a script's text declares. Any other part has none.
    pub fn script_sliders(&self, part: Part) -> Vec<String> {
        self.link_at(part).map(|link| link.behaviour.script_sliders()).unwrap_or_default()
    }
}
