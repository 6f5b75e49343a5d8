//! Finds the game that a command names, which may be a script.

use std::error::Error;

use crate::engine::{Catalogue, GameKind};

/// The game called `name`, or the script at that path.
pub(super) fn named(catalogue: &Catalogue, name: &str) -> Result<GameKind, Box<dyn Error>> {
    find(catalogue, name, true)
}

/// The same with no network, even if its file is one that would be refused.
pub(super) fn untrained(catalogue: &Catalogue, name: &str) -> Result<GameKind, Box<dyn Error>> {
    Ok(find(catalogue, name, false)?.untrained().clone())
}

#[cfg_attr(not(feature = "scripts"), allow(unused_variables))]
fn find(catalogue: &Catalogue, name: &str, with_network: bool) -> Result<GameKind, Box<dyn Error>> {
    #[cfg(feature = "scripts")]
    if name.ends_with(".js") || name.ends_with(".ts") {
        let mut catalogue = Catalogue::default();
        let add = if with_network { Catalogue::add_file } else { Catalogue::add_untrained };
        let script = add(&mut catalogue, name.as_ref())?;
        return Ok(catalogue.named(script.profile.name)?.clone());
    }
    Ok(catalogue.named(name)?.clone())
}
