//! The platform's traits in a browser. The other end of each is a script in the top-level `web/` folder.

pub mod bridge;
pub mod input;
pub mod local_storage;
pub mod page;
