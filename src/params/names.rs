//! Parameters that name another part of the scene. Each has its own type, so that it can be checked,
//! offered as a menu, and kept up to date when that part is renamed.

use super::param_type::ParamType;
use super::value::{Kind, Value};
use crate::error::Error;

macro_rules! name_of {
    ($(#[$doc:meta])* $name:ident, $kind:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name(pub String);

        impl ParamType for $name {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                self.0.to_value()
            }

            fn from_value(value: &Value) -> Result<Self, Error> {
                String::from_value(value).map(Self)
            }
        }
    };
}
name_of!(
    /// Refers to a group; may be empty.
    GroupName, Group
);
name_of!(
    /// Refers to a path; empty means the scene's first.
    PathName, Path
);
name_of!(
    /// Refers to a field; empty means the scene's first.
    FieldName, Field
);
name_of!(
    /// Refers to a zone; empty means the scene's first.
    ZoneName, Zone
);
name_of!(
    /// Refers to a state of the same group; may be empty.
    StateName, State
);
