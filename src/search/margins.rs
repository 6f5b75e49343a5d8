//! The margins of the selective search, on the scale of a game's own estimates.

use super::score::{MAX_ESTIMATE, Score};

/// Every number that [`PRUNING`](super::Searchable::PRUNING) compares with a game's estimates, and how
/// far it trusts the game's order of moves.
///
/// Start from [`Margins::CENTIPAWNS`] and change what differs:
///
/// ```
/// use minimaxd::search::Margins;
///
/// const PRUNING_MARGINS: Margins = {
///     let mut margins = Margins::CENTIPAWNS;
///     margins.futility = 12;
///     margins.razoring = 25;
///     margins
/// };
/// assert_eq!(PRUNING_MARGINS.delta, Margins::CENTIPAWNS.delta);
/// ```
///
/// Each lies between 0 and 10,000, or the search of that game does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Margins {
    /// The half-width of the first aspiration window.
    /// At least 1.
    pub aspiration: Score,
    /// An aspiration window that has doubled past this half-width is opened fully.
    pub aspiration_limit: Score,
    /// ProbCut: the lead over beta at which a slightly shallower search cuts a node off.
    pub probcut: Score,
    /// Reverse futility pruning: the lead over beta that cuts a node off, for each ply of depth.
    pub reverse_futility: Score,
    /// Razoring: the deficit to alpha that leaves a node to quiescence, for each ply of depth.
    pub razoring: Score,
    /// Null move pruning: the lead over beta that adds a ply to the reduction, up to three.
    /// At least 1.
    pub null_move: Score,
    /// Futility pruning: the most that a quiet move is assumed to gain.
    pub futility: Score,
    /// Futility pruning: what each ply after that move adds.
    pub futility_per_ply: Score,
    /// SEE pruning: what a tactical or forcing move may lose, for each ply of depth.
    pub see_noisy: Score,
    /// SEE pruning: what a quiet move may lose, times the square of the depth.
    pub see_quiet: Score,
    /// Delta pruning: what a noisy move may gain beyond twice its material.
    pub delta: Score,
    /// Singular extension: the lead of the TT move over all others, for each ply of depth.
    pub singular: Score,
    /// The further lead that extends a singular move by two plies.
    pub double_extension: Score,
    /// LMR: a static eval further below alpha than this reduces more, and a higher one less.
    pub lmr_deficit: Score,
    /// LMR: the distance from `lmr_deficit` at which that effect stops growing.
    /// At least 1.
    pub lmr_deficit_range: Score,
    /// LMR: a reduced move that lowers its mover's static eval by more than this loses another ply.
    pub lmr_eval_drop: Score,
    /// What an average move takes off its mover's static eval by handing over the turn.
    pub tempo: Score,
    /// The change in static eval that earns a move its largest history bonus or malus.
    /// At least 1.
    pub eval_history_range: Score,
    /// Correction history is stored in this many parts of a point, so a coarser scale needs more.
    /// At least 1.
    pub correction_grain: Score,
    /// Late move pruning: the moves tried grow by this many eighths of the square of the depth.
    pub late_moves: i32,
    /// LMR: the fewest plies left after a reduced move, from depth 3 on. At 0 it may lead straight to quiescence.
    pub lmr_floor: i32,
}

impl Margins {
    /// The margins tuned for chess, where a pawn is worth 100.
    pub const CENTIPAWNS: Self = Self {
        aspiration: 12,
        aspiration_limit: 1000,
        probcut: 300,
        reverse_futility: 65,
        razoring: 120,
        null_move: 160,
        futility: 90,
        futility_per_ply: 75,
        see_noisy: 100,
        see_quiet: 30,
        delta: 170,
        singular: 1,
        double_extension: 8,
        lmr_deficit: 50,
        lmr_deficit_range: 150,
        lmr_eval_drop: 70,
        tempo: 35,
        eval_history_range: 75,
        correction_grain: 180,
        late_moves: 12,
        lmr_floor: 1,
    };

    /// Whether the search can use these with no overflow, division by zero or empty window.
    pub(super) const fn are_valid(self) -> bool {
        const fn within(least: Score, margin: Score) -> bool {
            least <= margin && margin <= MAX_ESTIMATE / 2
        }
        within(1, self.aspiration)
            && within(0, self.aspiration_limit)
            && within(0, self.probcut)
            && within(0, self.reverse_futility)
            && within(0, self.razoring)
            && within(1, self.null_move)
            && within(0, self.futility)
            && within(0, self.futility_per_ply)
            && within(0, self.see_noisy)
            && within(0, self.see_quiet)
            && within(0, self.delta)
            && within(0, self.singular)
            && within(0, self.double_extension)
            && within(0, self.lmr_deficit)
            && within(1, self.lmr_deficit_range)
            && within(0, self.lmr_eval_drop)
            && within(0, self.tempo)
            && within(1, self.eval_history_range)
            && within(1, self.correction_grain)
            && within(0, self.late_moves)
            && within(0, self.lmr_floor)
    }
}
