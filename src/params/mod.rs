//! A parameter is declared once, with [`params!`]. The scene file, validation, `--set`, the slider,
//! its tooltip and the reference page are all made from that declaration. It knows none of them.

mod choices;
mod colour;
mod declaration;
mod names;
mod param_type;
mod ranges;
pub mod slider_scale;
pub mod slips;
mod spec;
pub mod spelling;
pub mod units;
mod value;
mod value_reader;

pub use choices::Choice;
pub(crate) use choices::choice;
pub use colour::Colour;
pub(crate) use declaration::params;
pub use declaration::{Described, Params, unknown_key};
pub use names::{FieldName, GroupName, PathName, StateName, ZoneName};
pub use param_type::ParamType;
pub use ranges::*;
pub use spec::Spec;
pub use units::Unit;
pub use value::{Kind, Value};
