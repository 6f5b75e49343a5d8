//! The chances of a win, a draw and a loss that a score stands for. `tools/chess/wdl.py` fits them.

use cozy_chess::Move;

use crate::games::logistic;
use crate::search::Line;
use crate::search::score::plies_to_end;

/// The lead in centipawns that wins half of all games, with a full board and with bare kings.
const EVEN_ODDS: [f64; 2] = [30.0, 245.0];
/// The further lead that multiplies the odds of winning by e.
const SPREAD: f64 = 95.0;

/// The mover's chances in thousandths, on a board of so many `pieces`.
pub(super) fn wdl(line: &Line<Move>, pieces: u32) -> [u32; 3] {
    let [full, bare] = EVEN_ODDS;
    let even_odds = bare + (full - bare) * f64::from(pieces - 2) / 30.0;
    let is_proven = line.exact || plies_to_end(line.score).is_some();
    let [win, loss] = [line.score, -line.score].map(|lead| {
        let estimate = logistic((f64::from(lead) - even_odds) / SPREAD);
        if is_proven { 1000 * u32::from(lead > 0) } else { (1000.0 * estimate).round() as u32 }
    });
    [win, 1000_u32.saturating_sub(win + loss), loss]
}
