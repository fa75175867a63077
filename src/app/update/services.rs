//! What an update may use besides the state.

use std::sync::Arc;

use crate::app::engine::client::Engine;
use crate::app::platform::browser::Browser;
use crate::app::platform::clock::Clock;
use crate::app::platform::storage::{Storage, UserData};

pub struct Services {
    pub engine: Engine,
    pub clock: Arc<dyn Clock>,
    pub storage: Arc<dyn Storage>,
    /// Nothing, where the platform has no place to keep it.
    pub user_data: Option<Box<dyn UserData>>,
    /// Nothing, on a desktop. In a browser it is also the `storage`.
    pub browser: Option<Arc<Browser>>,
}
