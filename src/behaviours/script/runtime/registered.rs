//! The functions and properties that the engine knows, Rhai's own among them.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::LazyLock;

use rhai::{Dynamic, FuncInfo};

use super::sandbox::ENGINE;

/// Rhai keeps a property as functions whose names begin so.
const PROPERTY_PREFIXES: [&str; 2] = ["get$", "set$"];

pub static REGISTERED: LazyLock<Registered> = LazyLock::new(|| {
    let describe = |function: FuncInfo| {
        Some((function.metadata.name.to_string(), function.metadata.param_types.first().copied()))
    };
    let mut owners: HashMap<_, Vec<_>> = HashMap::new();
    for (name, owner) in ENGINE.collect_fn_metadata(None, describe, true) {
        owners.entry(name).or_default().extend(owner);
    }
    Registered { owners }
});

pub struct Registered {
    /// For each name, the types that may stand before its dot.
    owners: HashMap<String, Vec<TypeId>>,
}

impl Registered {
    /// With no `owner`, whether anything has it.
    pub fn has(&self, name: &str, is_function: bool, owner: Option<TypeId>) -> bool {
        let prefixes = if is_function { &[""][..] } else { &PROPERTY_PREFIXES };
        let fits = |known: &Vec<TypeId>| {
            owner.is_none_or(|owner| known.contains(&owner) || known.contains(&TypeId::of::<Dynamic>()))
        };
        prefixes.iter().any(|prefix| self.owners.get(&format!("{prefix}{name}")).is_some_and(fits))
    }
}
