//! The scripts of a scene, whether they steer a vehicle or make a field.

use super::address::Part;
use super::data::Scene;
use super::link::LinkId;
use crate::behaviours::script;
use crate::behaviours::support::output::ScriptError;
use crate::model::environment::field::Pattern;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ScriptId {
    Link(LinkId),
    /// By its place in the scene.
    Field(usize),
}

impl From<LinkId> for ScriptId {
    fn from(link: LinkId) -> Self {
        Self::Link(link)
    }
}

impl Scene {
    /// Each link and then each field, whether or not it has a script.
    pub fn script_ids(&self) -> impl Iterator<Item = ScriptId> {
        let links = self.links().map(|link| ScriptId::Link(link.id));
        links.chain((0..self.fields.len()).map(ScriptId::Field))
    }

    /// Nothing, if the link or field is not there or is no script.
    pub fn script_text(&self, id: impl Into<ScriptId>) -> Option<&str> {
        match id.into() {
            ScriptId::Link(link) => Some(&self.link_with_id(link)?.script()?.source),
            ScriptId::Field(index) => {
                let field = self.fields.get(index).filter(|field| field.kind == Pattern::Script)?;
                Some(&field.source)
            }
        }
    }

    pub fn part_of_script(&self, id: ScriptId) -> Option<Part> {
        match id {
            ScriptId::Link(link) => self.part_of_link(link),
            ScriptId::Field(index) => (index < self.fields.len()).then_some(Part::Field(index)),
        }
    }

    /// What is doubtful in a script's text, if it is to run in this scene.
    pub fn review(&self, text: &str) -> Vec<ScriptError> {
        let groups: Vec<&str> = self.groups.iter().map(|group| group.name.as_str()).collect();
        script::warnings(text, &groups)
    }

    /// Those of every script, each after the name of its file, or else of its link or field.
    pub fn script_warnings(&self) -> Vec<String> {
        let mut scripts: Vec<(&str, &str)> = Vec::new();
        for link in self.links() {
            if let Some(script) = link.script() {
                let name = if script.file.is_empty() { link.name() } else { &script.file };
                scripts.push((name, &script.source));
            }
        }
        let fields = self.fields.iter().filter(|field| field.kind == Pattern::Script);
        scripts.extend(fields.map(|field| (field.name.as_str(), field.source.as_str())));
        scripts.sort_unstable();
        scripts.dedup();

        let mut warnings = Vec::new();
        for (name, text) in scripts {
            warnings.extend(self.review(text).iter().map(|warning| printable(&format!("{name}, {warning}"))));
        }
        warnings
    }
}
