//! What a frame shows of a terrain field that is still being worked out.

use std::sync::Arc;

use crate::model::environment::flow::Flow;

#[derive(Default)]
pub struct StandIns {
    last_shown: Vec<Arc<Flow>>,
}

impl StandIns {
    /// The fields to show. One that is not finished is shown as it last was, or else with no arrows.
    pub fn for_fields(&mut self, fields: &[Arc<Flow>]) -> Vec<Arc<Flow>> {
        self.last_shown = fields.iter().map(|field| self.for_field(field)).collect();
        self.last_shown.clone()
    }

    fn for_field(&self, field: &Arc<Flow>) -> Arc<Flow> {
        if field.is_finished() {
            return Arc::clone(field);
        }
        match self.last_shown.iter().find(|last| last.name == field.name && last.grid() == field.grid()) {
            Some(last) => Arc::clone(last),
            None => Arc::new(field.blank()),
        }
    }
}
