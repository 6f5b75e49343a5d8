//! An endgame database, built by retrograde analysis as a search comes to need it.
//!
//! It lives in the upper half of the table's memory, so it is inside the memory bound. A layer is added
//! once the search has spent more than the layer will cost. That goes by node count, so a search repeats.
//! For that reason a layer that an earlier search left is used no sooner. It is only not built again.

use std::sync::atomic::AtomicI8;

use crate::search::tt::Table;
use crate::search::{Searchable, Searcher, Stop};

/// A search this small does without.
const FIRST_NODES: u64 = 50_000;
/// The positions that the database may have for each node searched.
const POSITIONS_PER_NODE: u64 = 16;

/// Called every so often. It tells whether to go on.
type GoOn<'a> = &'a mut dyn FnMut() -> bool;

/// A game's endgames, in layers that each depend only on themselves and those before. A value is for
/// the mover, and leaves out what is banked. Each function is given a position, for its rules.
pub struct Endgames<G> {
    /// Tells the database of these rules from all others, of any game.
    pub(crate) id: fn(&G) -> u64,
    /// The positions in that many layers.
    pub(crate) len: fn(&G, usize) -> usize,
    /// The index of the position, if it is in that many layers.
    pub(crate) index: fn(&G, usize) -> Option<usize>,
    /// Fills in the layer of that number, unless it is told not to go on.
    pub(crate) build: fn(&G, usize, &[AtomicI8], GoOn),
}

/// Adds the layers that the search has earned.
pub(in crate::search) fn extend<G: Searchable>(
    searcher: &mut Searcher,
    position: &G,
) -> Result<(), Stop> {
    let Some(Endgames { id, len, build, .. }) =
        G::ENDGAMES.filter(|_| searcher.nodes() >= FIRST_NODES)
    else {
        return Ok(());
    };
    let earned = usize::try_from(searcher.all_nodes() * POSITIONS_PER_NODE).unwrap_or(usize::MAX);
    searcher.move_to_large_table()?;
    let (table, mut pause) = searcher.table_and_pause();
    if !table.reserve_endgames(id(position)) {
        return Ok(());
    }
    while len(position, table.endgame_layers() + 1) <= earned.min(table.endgames().len()) {
        if !table.has_next_endgame_layer() {
            let mut paused = Ok(());
            build(position, table.endgame_layers(), table.endgames(), &mut || {
                paused = paused.and_then(|()| pause());
                paused.is_ok()
            });
            paused?;
        }
        table.finish_endgame_layer();
    }
    Ok(())
}

/// Where the value of `position` is, if the database has come that far.
#[inline(always)]
pub(super) fn index<G: Searchable>(table: &Table, position: &G) -> Option<usize> {
    (G::ENDGAMES?.index)(position, table.endgame_layers())
}
