//! Threat-space search: wins in which every move of the attacker forces the defender's reply.
//!
//! The attacker tries only threats, so it sees far. The defender tries every candidate, so a win is a proof.

use std::cmp::Reverse;

use crate::search::game::descend;
use crate::search::score::{Bounds, INFINITY, Score, is_win, win_in};
use crate::search::searchable::static_bounds;
use crate::search::sort::sort_by_key;
use crate::search::tt::{TtEntry, TtKind};
use crate::search::{Searchable, Searcher, Stop, Threat};

/// A win of at most `plies` for the mover of a position already visited: its first move, and its score.
pub(in crate::search) fn find_win<G: Searchable>(
    searcher: &mut Searcher,
    position: &G,
    kind: Threat,
    plies: u32,
) -> Result<Option<(G::Move, Score)>, Stop> {
    let mut threats: Vec<_> = position.threats(kind).collect();
    sort_by_key(&mut threats, |&(_, priority)| Reverse(priority));
    for (threat, _) in threats {
        let (child, step) = descend(position, threat);
        let next = if step.same_side { attack } else { defend };
        if let Some(score) = next(searcher, &child, kind, plies - 1)? {
            return Ok(Some((threat, step.score(score))));
        }
    }
    Ok(None)
}

/// The score of a win of at most `plies` for the mover, if there is one.
fn attack<G: Searchable>(
    searcher: &mut Searcher,
    position: &G,
    kind: Threat,
    plies: u32,
) -> Result<Option<Score>, Stop> {
    searcher.visit()?;
    let bounds = static_bounds(position);
    if is_win(bounds.lower) {
        return Ok(Some(bounds.lower));
    }
    if plies == 0 || bounds.upper < win_in(plies) || searcher.is_low_on_stack() {
        return Ok(None);
    }
    searcher.make_room()?;
    let tt_kind =
        if kind == Threat::Immediate { TtKind::ImmediateThreats } else { TtKind::DelayedThreats };
    let key = position.key();
    match searcher.table.probe(key, tt_kind) {
        Some(stored) if is_win(stored.bounds.lower) => return Ok(Some(stored.bounds.lower)),
        Some(stored) if u32::from(stored.effort) >= plies => return Ok(None),
        _ => {}
    }
    let win = find_win(searcher, position, kind, plies)?.map(|(_, score)| score);
    let bounds = Bounds { lower: win.unwrap_or(-INFINITY), upper: INFINITY };
    searcher.table.store(
        key,
        tt_kind,
        TtEntry { bounds, best: TtEntry::NO_MOVE, effort: plies as u8 },
    );
    Ok(win)
}

/// The score of the mover's longest defence, if every defence loses.
fn defend<G: Searchable>(
    searcher: &mut Searcher,
    position: &G,
    kind: Threat,
    plies: u32,
) -> Result<Option<Score>, Stop> {
    searcher.visit()?;
    let bounds = static_bounds(position);
    if is_win(-bounds.upper) {
        return Ok(Some(bounds.upper));
    }
    if plies == 0
        || -bounds.lower < win_in(plies)
        || !position.is_threatened(kind)
        || searcher.is_low_on_stack()
    {
        return Ok(None);
    }
    let mut defences: Vec<_> = position.candidates().collect();
    sort_by_key(&mut defences, |&(_, priority)| Reverse(priority));
    let mut longest = -INFINITY;
    for (defence, _) in defences {
        let (child, step) = descend(position, defence);
        let next = if step.same_side { defend } else { attack };
        let Some(score) = next(searcher, &child, kind, plies - 1)? else { return Ok(None) };
        longest = longest.max(step.score(score));
    }
    Ok(Some(longest))
}
