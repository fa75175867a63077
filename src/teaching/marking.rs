//! Marking: what a student handed in is judged by the task's claims, whatever claims it makes itself.
//!
//! If the task says what may change, it is the teacher's scene that runs, with only those values taken from
//! the student's. So there is nothing to gain by changing anything else.

use std::sync::Arc;

use super::judge::Verdict;
use crate::error::{Error, ErrorKind};
use crate::params::Value;
use crate::params::spelling::{self, Nearest};
use crate::scene::address::{Part, Setting};
use crate::scene::change::Change;
use crate::scene::counterparts::Pairing;
use crate::scene::data::Scene;
use crate::scene::differences::Difference;
use crate::scene::permission::Permission;
use crate::text::{shorten, thousands};

/// A hand-in may have this many times the task's vehicles, and at least the second number. Merely to set
/// out a far larger crowd would outlast any budget of time.
const VEHICLES_FACTOR: usize = 100;
const LEAST_VEHICLE_BUDGET: usize = 2000;

/// What a student handed in.
pub enum Work {
    /// With what had to be left out to read it, if it was read leniently. It need not be valid as a whole.
    Scene(Box<Scene>, Vec<ReadError>),
    /// The text of the one script that the task lets change.
    Script(String),
}

/// Something in a hand-in that could not be read.
pub struct ReadError {
    pub part: Part,
    pub key: String,
    pub error: Error,
}

impl ReadError {
    fn may_hide_a_link(&self) -> bool {
        self.key == "kind" || matches!(spelling::nearest(&self.key, &["behaviour"]), Nearest::Likely(_))
    }
}

/// The scene that a teacher set, with at least one claim to meet.
pub struct Marker {
    task: Arc<Scene>,
    permissions: Option<Vec<Permission>>,
    /// What the teacher sets in every run, as by `--seed`. It is no student's change.
    overrides: Vec<Setting>,
}

/// A hand-in that is ready to be judged.
#[derive(Clone)]
pub struct Entry {
    /// What is run, with the task's claims.
    pub scene: Arc<Scene>,
    /// What that has otherwise than the task.
    pub changes: Vec<String>,
    /// What else the hand-in has otherwise, which counts for nothing.
    pub forbidden: Vec<String>,
}

/// How one hand-in did.
pub struct Mark {
    /// Nothing, if it could not be read.
    pub entry: Option<Entry>,
    /// One for each of the task's claims, or why the work could not be judged.
    pub verdicts: Result<Vec<Verdict>, Error>,
}

impl Marker {
    pub fn new(task: Arc<Scene>, overrides: Vec<Setting>) -> Result<Self, Error> {
        if task.claims.is_empty() {
            return Err(Error::invalid("the task makes no [[claim]] to mark against"));
        }
        let marker = Self { permissions: task.permissions(), task, overrides };
        marker.starter()?;
        Ok(marker)
    }

    pub fn task(&self) -> &Arc<Scene> {
        &self.task
    }

    /// The task as it runs if nothing is changed.
    pub fn starter(&self) -> Result<Scene, Error> {
        self.with_overrides(&self.task)
    }

    /// Whether the task says what may change.
    pub fn is_restricted(&self) -> bool {
        self.permissions.is_some()
    }

    pub fn enter(&self, work: Work) -> Result<Entry, Error> {
        let mut forbidden = Vec::new();
        let mut scene = match (work, &self.permissions) {
            (Work::Script(text), _) => self.with_script(text)?,
            (Work::Scene(scene, _), None) => *scene,
            (Work::Scene(scene, flaws), Some(permissions)) => {
                let permitted = self.with_permitted_values(permissions, &scene, &flaws)?;
                forbidden.extend(self.sign_of_another_scene(&scene));
                forbidden.extend(differences(&permitted, &scene));
                forbidden.extend(flaws.iter().map(|flaw| flaw.error.to_string()));
                permitted
            }
        };
        let changes = differences(&self.task, &scene);
        scene.claims = self.task.claims.clone();
        scene.view = self.task.view.clone();
        scene.task = self.task.task.clone();
        Ok(Entry { scene: Arc::new(self.with_overrides(&scene)?), changes, forbidden })
    }

    /// The wrong file may well pass, since only a few values are taken from it.
    fn sign_of_another_scene(&self, work: &Scene) -> Option<String> {
        let is_other = !work.title.is_empty() && work.title != self.task.title;
        is_other.then(|| format!("WRONG FILE? Its title is \"{}\"", shorten(&work.title)))
    }

    pub fn check_size(&self, entry: &Entry) -> Result<(), Error> {
        let count = entry.scene.vehicle_count();
        let budget = (self.starter()?.vehicle_count() * VEHICLES_FACTOR).max(LEAST_VEHICLE_BUDGET);
        if count <= budget {
            return Ok(());
        }
        let message =
            format!("over budget: it has {} vehicles, and may have {}", thousands(count), thousands(budget));
        Err(Error::new(ErrorKind::OverLimit, message))
    }

    fn with_overrides(&self, scene: &Scene) -> Result<Scene, Error> {
        scene.with(&self.overrides).map_err(|error| Error::new(error.kind(), format!("--set {error}")))
    }

    fn with_script(&self, text: String) -> Result<Scene, Error> {
        let mut scripts = Vec::new();
        for part in self.task.parts() {
            let is_script = self.task.link_at(part).is_some_and(|link| link.script().is_some());
            let may_change =
                self.permissions.as_ref().is_none_or(|all| all.contains(&Permission::Script(part)));
            if is_script && may_change {
                scripts.push(part);
            }
        }
        let [part] = scripts[..] else {
            return Err(Error::invalid("is a script by itself: this task needs the saved scene"));
        };
        self.task.changed(&Change::set(part, "source", &text))
    }

    /// Where the hand-in lacks a value, as when its behaviour was removed, the task's own stays.
    fn with_permitted_values(
        &self,
        permissions: &[Permission],
        work: &Scene,
        flaws: &[ReadError],
    ) -> Result<Scene, Error> {
        let pairing = Pairing::between(&self.task, work);
        let mut scene = Scene::clone(&self.task);
        let mut permissions = permissions.to_vec();
        // A script's text comes first, since it declares the keys of its sliders.
        permissions.sort_by_key(|permission| !matches!(permission, Permission::Script(_)));
        for permission in permissions {
            let Some(theirs) = pairing.counterpart(permission.part()) else {
                match flaws.iter().find(|flaw| flaw.may_hide_a_link()) {
                    Some(flaw) => return Err(flaw.error.clone()),
                    None => continue,
                }
            };
            let keys = match &permission {
                Permission::Value { key, .. } => vec![key.clone()],
                Permission::Script(_) => [vec!["source".to_owned()], work.script_sliders(theirs)].concat(),
            };
            for key in keys {
                let Some(value) = value_in(work, flaws, theirs, &key)? else { continue };
                let change = Change::Set { part: permission.part(), key, value };
                scene.apply(&change).map_err(|error| error.about(permission.address(&self.task)))?;
            }
        }
        scene.validate()?;
        Ok(scene)
    }
}

fn value_in(work: &Scene, flaws: &[ReadError], part: Part, key: &str) -> Result<Option<Value>, Error> {
    let Some(params) = work.part(part) else { return Ok(None) };
    let value = params.get(key);
    let specs = params.specs();
    let keys: Vec<&str> = specs.iter().map(|spec| &*spec.key).collect();
    // If its key is misspelt, the value is the program's default, which nobody chose.
    let is_unset = specs.iter().any(|spec| spec.key == key && Some(&spec.default) == value.as_ref());
    let is_about_it = |flaw: &&ReadError| {
        let is_misspelt =
            matches!(spelling::nearest(&flaw.key, &keys), Nearest::Likely(meant) if meant == key);
        flaw.part == part && (spelling::fold(&flaw.key) == spelling::fold(key) || (is_unset && is_misspelt))
    };
    match flaws.iter().find(is_about_it) {
        Some(flaw) => Err(flaw.error.clone()),
        None => Ok(value),
    }
}

/// Whether a script's text was in a file of its own makes no difference.
fn differences(before: &Scene, after: &Scene) -> Vec<String> {
    let mut differences = before.list_differences(after);
    differences
        .retain(|difference| !matches!(difference, Difference::Value { spec, .. } if spec.key == "file"));
    differences.into_iter().map(|difference| before.describe(difference, after)).collect()
}

impl Mark {
    /// How many of the task's claims hold.
    pub fn held(&self) -> usize {
        match &self.verdicts {
            Ok(verdicts) => verdicts.iter().filter(|verdict| verdict.holds).count(),
            Err(_) => 0,
        }
    }

    pub fn passes(&self) -> bool {
        self.verdicts.as_ref().is_ok_and(|verdicts| verdicts.iter().all(|verdict| verdict.holds))
    }
}
