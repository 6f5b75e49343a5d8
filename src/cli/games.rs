//! Finds the game that a command names, which may be a script.

use std::error::Error;

use crate::engine::{Catalogue, GameKind};

/// The game called `name`, or the script at that path.
pub(super) fn named(catalogue: &Catalogue, name: &str) -> Result<GameKind, Box<dyn Error>> {
    #[cfg(feature = "scripts")]
    if name.ends_with(".js") || name.ends_with(".ts") {
        let mut catalogue = Catalogue::default();
        let script = catalogue.add_file(name.as_ref())?;
        return Ok(catalogue.named(script.profile.name)?.clone());
    }
    Ok(catalogue.named(name)?.clone())
}
