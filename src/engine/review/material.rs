//! The pieces that change hands in a line of play.

use super::verdict::Valued;
use crate::engine::Position;
use crate::games::Pieces;
use crate::search::Side;

/// Later captures have too little to do with a line's first move.
const MAX_PLIES: usize = 10;
/// A line this short was cut off by a shallow search, and its last capture is the point of it.
const SHORT_LINE: usize = 4;

/// What a line does to the material of the side that begins it.
pub(super) struct Exchange {
    /// In the game's score unit, and negative for a loss.
    pub gain: f64,
    /// The plies after which it is so.
    pub plies: usize,
    /// For each kind of piece, its name and how many more of it the other side lost. There are none
    /// if a piece was promoted.
    taken: Vec<(&'static str, i32)>,
}

impl Exchange {
    /// The lasting gain or loss of `valued`'s line, if it has one.
    pub fn of(before: &Position, valued: &Valued) -> Option<Self> {
        let (mover, mut position) = (before.to_move(), before.clone());
        let mut counts = vec![Some(before.material()).filter(|start| !start.is_empty())?];
        for text in valued.line().take(MAX_PLIES + 1) {
            position.play(text).ok()?;
            counts.push(position.material());
        }
        let lead = |ply: usize| {
            let worth = |side| Pieces::total(&counts[ply], side);
            worth(mover) - worth(!mover)
        };
        // An exchange is over once a side has had its turn and taken nothing back.
        let last = counts.len() - 1;
        let is_quiet = |&ply: &usize| ply == last || lead(ply + 1) == lead(ply);
        let quiet: Vec<_> = (1..=last.min(MAX_PLIES)).filter(is_quiet).collect();
        // The line may stop in the middle of one, so its end counts only if it is short.
        let has_changed = |&&ply: &&usize| lead(ply) != lead(0);
        let end = quiet.iter().rfind(|&&ply| ply < last).filter(has_changed);
        let end = end.or(quiet.last().filter(|_| last <= SHORT_LINE))?;
        let plies = *quiet.iter().filter(has_changed).find(|&&ply| lead(ply) == lead(*end))?;
        let taken = taken(&counts[0], &counts[plies], mover).unwrap_or_default();
        Some(Self { gain: lead(plies) - lead(0), plies, taken })
    }

    /// What changed hands, such as "a rook for a knight and a pawn". The greater worth comes first.
    pub fn spoils(&self) -> String {
        let list = |sign: i32| {
            let own = self.taken.iter().filter(|&&(_, count)| count * sign > 0);
            let name = |&(name, count): &(_, i32)| match count.abs() {
                1 => format!("a {name}"),
                count => format!("{count} {name}s"),
            };
            own.map(name).collect::<Vec<_>>().join(" and ")
        };
        let sign = self.gain.signum() as i32;
        match (list(sign), list(-sign)) {
            (more, _) if more.is_empty() => "material".to_owned(),
            (more, less) if less.is_empty() => more,
            (more, less) => format!("{more} for {less}"),
        }
    }
}

fn taken(start: &[Pieces], end: &[Pieces], mover: Side) -> Option<Vec<(&'static str, i32)>> {
    let net = |(start, end): (&Pieces, &Pieces)| {
        let lost = |side: Side| start.counts[side.index()].checked_sub(end.counts[side.index()]);
        Some((start.name, i32::from(lost(!mover)?) - i32::from(lost(mover)?)))
    };
    start.iter().zip(end).map(net).collect()
}
