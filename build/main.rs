//! Gathers the notices that must go with any copy of the program, for `src/licences.rs`.

mod linked;
mod notices;
mod page;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// `.ci/dist` sets this. A build for one's own use may go without, as when its lock file was set aside.
const MUST_HAVE_NOTICES: &str = "STEERLAB_MUST_HAVE_NOTICES";

fn main() -> Outcome<()> {
    for input in ["Cargo.toml", "Cargo.lock", "LICENSE-MIT", "LICENSE-APACHE", "build/notices"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let features = env::var("CARGO_CFG_FEATURE")?;
    if !features.split(',').any(|feature| feature == "cli" || feature == "gui") {
        return Ok(());
    }
    let text = match gather(&env::var("TARGET")?, &features) {
        Ok(text) => text,
        Err(error) if env::var_os(MUST_HAVE_NOTICES).is_some() => return Err(error),
        Err(error) => {
            println!("cargo::rerun-if-env-changed={MUST_HAVE_NOTICES}");
            println!(
                "cargo::warning=the licence notices are missing: {}",
                error.to_string().replace('\n', " ")
            );
            page::without_notices()
        }
    };
    fs::write(Path::new(&env::var("OUT_DIR")?).join("licences.txt"), text)?;
    Ok(())
}

fn gather(target: &str, features: &str) -> Outcome<String> {
    let crates = linked::crates(target, features)?;
    let mut all = notices::of_toolchain(target);
    for linked in &crates {
        all.extend(notices::of_crate(linked)?);
    }
    Ok(page::with_notices(target, &crates, &all))
}
