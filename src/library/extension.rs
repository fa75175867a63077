//! Adding a behaviour from another crate.

use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::custom::{Custom, Registrable};
use crate::error::Error;
use crate::params::{Params, spelling};
use crate::scene::link::LinkSettings;

/// Makes a behaviour of your own known by a `kind`, for the rest of the program. Scenes can then name it,
/// and the window gives it sliders, an arrow and its working.
///
/// Declare its parameters with [`params!`](crate::params!), and implement [`Steer`](crate::Steer).
///
/// ```
/// use steerlab::{Explain, Senses, Simulation, Steer, Vec2, Vehicle, params};
///
/// params! {
///     /// Fall.
///     pub struct Gravity {
///         /// How quickly it gains speed.
///         strength: f32 = 60.0, "px/s²", slider 0.0..=300.0;
///     }
/// }
///
/// impl Steer for Gravity {
///     type State = ();
///
///     fn steer(&self, me: &Vehicle, _: &mut Senses, why: &mut impl Explain) -> Vec2 {
///         why.vector("force = mass × strength, downward", Vec2::Y * me.mass * self.strength)
///     }
/// }
///
/// steerlab::register::<Gravity>("gravity")?;
/// let mut run = Simulation::from_toml(
///     "[[group]]
///      vehicles = [{ position = [100, 100] }]
///      behaviour = [{ kind = 'gravity', strength = 120 }]",
/// )?;
/// run.step(60)?;
/// assert!((run.vehicles()[0].velocity[1] - 120.0).abs() < 0.01);
/// # Ok::<(), steerlab::Error>(())
/// ```
///
/// # Errors
///
/// The kind must be in `snake_case` and no other behaviour's, and no parameter may have a key that every
/// link has, such as `weight`. Registering the same type again does nothing.
pub fn register<B: Registrable>(kind: &'static str) -> Result<(), Error> {
    let refuse = |reason: &str| Err(Error::invalid(format!("`{kind}` cannot be registered: {reason}")));
    let is_in_a_word = |letter: char| letter.is_lowercase() || letter.is_ascii_digit() || letter == '_';
    if kind.is_empty() || !kind.chars().all(is_in_a_word) {
        return refuse("a kind is written in small letters, digits and `_`");
    }
    if spelling::position(kind, Behaviour::KINDS.iter().copied()).is_some() {
        return refuse("a built-in behaviour is called that");
    }
    let mut behaviour = B::default();
    for spec in behaviour.specs() {
        if spec.key == "kind" || LinkSettings::default().spec(&spec.key).is_ok() {
            return refuse(&format!(
                "every link has `{}` already, so give that parameter another name",
                spec.key
            ));
        }
        if let Err(error) = behaviour.set(&spec.key, &spec.default) {
            return refuse(&format!("its default for {error}"));
        }
    }
    let is_registered = Custom::new::<B>(kind).register();
    if is_registered { Ok(()) } else { refuse("another behaviour is called that") }
}

/// Opens the window on a bundled name or a file, and returns when it is closed. Call it on the main thread,
/// after any [`register`].
///
/// ```no_run
/// steerlab::open_window("flocking")?;
/// # Ok::<(), steerlab::Error>(())
/// ```
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
pub fn open_window(scene: impl AsRef<std::path::Path>) -> Result<(), Error> {
    crate::app::open(scene.as_ref(), crate::files::overrides::Overrides::default(), None)
}
