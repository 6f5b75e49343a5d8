//! The chances of a win, a draw and a loss that a score stands for. `tools/chess/wdl.py` fits them.

use crate::games::chess::Position;
use crate::games::logistic;
use crate::search::score::plies_to_end;
use crate::search::{Game, Score};

/// The lead in centipawns that wins half of all games, with a full board and with bare kings.
const EVEN_ODDS: [f64; 2] = [45.0, 220.0];
/// The further lead that multiplies the odds of winning by e.
const SPREAD: f64 = 65.0;

/// The mover's chances in thousandths.
pub(super) fn wdl(position: &Position, score: Score, exact: bool) -> [u32; 3] {
    let ([full, bare], mover) = (EVEN_ODDS, position.to_move());
    let even_odds = bare + (full - bare) * f64::from(position.piece_count() - 2) / 30.0;
    let is_proven = exact || plies_to_end(score).is_some();
    let [win, loss] = [(mover, score), (!mover, -score)].map(|(side, lead)| {
        if is_proven || (lead <= 0 && !position.has_winning_chances(side)) {
            return 1000 * u32::from(lead > 0);
        }
        (1000.0 * logistic((f64::from(lead) - even_odds) / SPREAD)).round() as u32
    });
    [win, 1000_u32.saturating_sub(win + loss), loss]
}
