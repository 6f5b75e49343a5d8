//! What a game tells the tuned search.

use super::random::below;
use super::score::{Bounds, Score};
use super::tt::Key;
use super::{CostScale, Endgames, Game, Margins, Side};

/// How early to try a move: the higher, the earlier.
pub type Priority = i32;

/// Moves of at least this priority are never pruned, are reduced only with `PRUNING`, and come before
/// killer moves. Those at or below its negative are tactics that look unsound, and come last.
/// Quiet moves lie between.
pub const TACTICAL: Priority = 1 << 24;

/// Whether a move of this priority is quiet.
#[inline(always)]
pub(super) fn is_quiet(priority: Priority) -> bool {
    -TACTICAL < priority && priority < TACTICAL
}

/// How forcing the attacker's moves must be in a threat search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threat {
    /// Each threatens to win with the next move: gomoku's fours.
    Immediate,
    /// Or to set up a win that cannot be stopped: gomoku's threes.
    Delayed,
}

/// A game that the tuned search, [`auto`](super::auto), and [`mcts`](super::mcts()) can play.
///
/// Only [`Searchable::key`] and [`Searchable::move_index`] are required; the rest make it faster or
/// stronger. All but those two are asked only of unfinished games.
///
/// A side may move twice running. With `PRUNING`, give a move that earns an extra turn a priority of
/// [`TACTICAL`] if it can gain more than the futility margin.
///
/// A game may have cycles, with or without `REPEATS`. Play that never ends counts as a draw. The solver
/// follows a line for at most 512 plies, and proves nothing that depends on a longer one.
///
/// # Every search
///
/// | Technique | Hooks |
/// |---|---|
/// | Transposition table (TT) | [`key`](Self::key), [`banked`](Self::banked) |
/// | Move ordering, killers and history | [`candidates`](Self::candidates), [`move_index`](Self::move_index), [`MOVE_INDICES`](Self::MOVE_INDICES) |
/// | Cutoffs by static bounds | [`bounds`](Self::bounds) |
/// | Opening book | [`book`](Self::book) |
/// | Repetition, with `REPEATS` | [`repetition_key`](Self::repetition_key), [`reversible_plies`](Self::reversible_plies), [`plies_to_draw`](Self::plies_to_draw) |
///
/// # Principal variation search (PVS)
///
/// | Technique | Hooks |
/// |---|---|
/// | Forward pruning to a beam | [`shortlist`](Self::shortlist) |
/// | Check extension | [`is_forced`](Self::is_forced) |
/// | Late move reductions (LMR) | [`REDUCTIONS`](Self::REDUCTIONS) |
///
/// # PVS with `PRUNING`
///
/// | Technique | Hooks |
/// |---|---|
/// | Aspiration windows, reverse futility pruning, and all margins | [`PRUNING_MARGINS`](Self::PRUNING_MARGINS) |
/// | Quiescence and delta pruning | [`noisy_moves`](Self::noisy_moves) |
/// | Staged move generation, singular extensions | [`indexed_move`](Self::indexed_move), [`other_moves`](Self::other_moves) |
/// | Null move pruning | [`pass`](Self::pass) |
/// | Razoring, futility and late move pruning | [`seems_forcing`](Self::seems_forcing), [`has_safe_threat`](Self::has_safe_threat) |
/// | Static exchange evaluation (SEE) pruning | [`loses_more_than`](Self::loses_more_than) |
/// | Continuation and capture history | [`move_kind`](Self::move_kind) |
/// | Correction history | [`patterns`](Self::patterns) |
/// | A full-width mate search beside it | [`SHORT_WIN_PLIES`](Self::SHORT_WIN_PLIES) |
///
/// # The solver
///
/// | Technique | Hooks |
/// |---|---|
/// | When it runs | [`solver_share`](Self::solver_share), [`plies_left`](Self::plies_left) |
/// | MTD(f)'s first guess | [`MARGIN`](Self::MARGIN) |
/// | Move ordering by proof size | [`proof_cost`](Self::proof_cost) |
/// | A cache-sized TT for small proofs | [`is_cheap`](Self::is_cheap) |
///
/// # Threat-space search, with `THREATS`
///
/// | Technique | Hooks |
/// |---|---|
/// | The attacker's moves | [`threats`](Self::threats) |
/// | Whether the defender's reply is forced | [`is_threatened`](Self::is_threatened) |
///
/// # Monte Carlo tree search (MCTS)
///
/// | Technique | Hooks |
/// |---|---|
/// | Progressive bias | [`prior`](Self::prior), [`shortlist`](Self::shortlist) |
/// | The playout policy | [`play_out`](Self::play_out) |
/// | Early playout termination | [`PLAYOUT_PLIES`](Self::PLAYOUT_PLIES), [`bounds`](Self::bounds) |
/// | Descent without move generation | [`indexed_move`](Self::indexed_move) |
pub trait Searchable: Game<Value = Score> {
    /// One more than the highest [`Searchable::move_index`].
    const MOVE_INDICES: usize;
    /// Scores are final margins, where otherwise they are wins, draws and losses.
    const MARGIN: bool = false;
    /// With `MARGIN`: whether [`Searchable::banked`] is used. If not, `REPEATS` costs the solver less.
    const BANKS: bool = Self::MARGIN;
    /// A position's third occurrence is a draw. See [`Searchable::reversible_plies`].
    const REPEATS: bool = false;
    /// Turns on late move reductions (LMR).
    const REDUCTIONS: bool = false;
    /// Turns on quiescence, aspiration windows, null move, futility and late move pruning,
    /// razoring, internal iterative reduction and singular extensions. They trust
    /// [`Game::estimate`] to within [`Searchable::PRUNING_MARGINS`].
    const PRUNING: bool = false;
    /// With `PRUNING`: the margins, on the scale of this game's estimates.
    const PRUNING_MARGINS: Margins = Margins::CENTIPAWNS;
    /// Wins of up to this many plies are sought once with no pruning, which can hide them at any
    /// depth. The winning move itself must be one that [`Searchable::seems_forcing`].
    const SHORT_WIN_PLIES: u32 = 0;
    /// Turns on threat-space search, which seeks forced wins among [`Searchable::threats`].
    const THREATS: bool = false;
    /// A playout that lasts this long is scored by [`Game::estimate`]. Make it 0 where that is a
    /// better guide than random play.
    const PLAYOUT_PLIES: u32 = 500;
    /// Whether its estimate is a trained network's, which best-first minimax makes the most of.
    #[doc(hidden)]
    const IS_TRAINED: bool = false;
    /// The solver's endgame database. Only the built-in games can have one.
    #[doc(hidden)]
    const ENDGAMES: Option<Endgames<Self>> = None;

    /// The scale of [`proof_cost`](Self::proof_cost).
    #[doc(hidden)]
    const COST_SCALE: CostScale = CostScale::UNKNOWN;

    /// `REPEATS`, for a game that only knows it at run time. If not, `reversible_plies` is 0.
    #[doc(hidden)]
    fn counts_repetitions(&self) -> bool {
        Self::REPEATS
    }

    /// Its estimate before any rounding, as a whole point of a margin is a coarse step for a network.
    #[doc(hidden)]
    fn fine_estimate(&self) -> f64 {
        self.estimate().into()
    }

    /// Equal only for positions whose futures are worth the same. Give symmetric positions one key.
    fn key(&self) -> Key;

    /// A small number that tells a move from the other moves of its position.
    fn move_index(chosen: Self::Move) -> u16;

    /// Some legal moves, among which is a best one, distance included.
    fn candidates(&self) -> impl Iterator<Item = (Self::Move, Priority)> {
        self.legal_moves().map(|legal| (legal, 0))
    }

    /// The likeliest moves, where the candidates are too many. No loss is claimed on these alone.
    /// With `PRUNING`, a node where they all lose may score `-MAX_ESTIMATE` instead.
    fn shortlist(&self) -> Option<impl Iterator<Item = (Self::Move, Priority)>> {
        None::<std::iter::Empty<_>>
    }

    /// What can be proven of the value without search.
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    /// The part of a margin that is already secured, and so is left out of the key.
    fn banked(&self) -> Score {
        0
    }

    /// The most plies that the game can still last, if that is known.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// The nodes to spend on solving outright for each node spent on an estimate: 0 where it is hopeless.
    fn solver_share(&self) -> u64 {
        0
    }

    /// Whether finding out if the mover can reach `goal` takes only a few dozen nodes.
    fn is_cheap(&self, _goal: Score) -> bool {
        false
    }

    /// A guess at the work of proving that the game is worth `goal` to `prover`, who has just moved.
    /// The solver then tries the cheapest move first, and not the one of highest priority.
    fn proof_cost(&self, _prover: Side, _goal: Score) -> Option<Priority> {
        None
    }

    /// A best move and the exact value, if an opening book has them.
    fn book(&self) -> Option<(Self::Move, Score)> {
        None
    }

    /// Whether the mover must answer a threat, as in check. The position is extended by a ply, and
    /// has no stand pat.
    fn is_forced(&self) -> bool {
        false
    }

    /// With `PRUNING`: the moves of quiescence search. Those that cannot gain more than `needed`
    /// may be left out (delta pruning).
    fn noisy_moves(&self, _needed: Score) -> impl Iterator<Item = (Self::Move, Priority)> {
        std::iter::empty()
    }

    /// With `PRUNING`: the candidates that are not noisy. They are generated only if no noisy move
    /// cuts off.
    fn other_moves(&self) -> impl Iterator<Item = (Self::Move, Priority)> {
        self.candidates()
    }

    /// With `PRUNING`: the candidate with this index, if any. The TT move and the killer are tried
    /// by it before other moves are generated, and singular extensions need it.
    fn indexed_move(&self, _index: u16) -> Option<(Self::Move, Priority)> {
        None
    }

    /// With `PRUNING`: the index of continuation and capture history. It is a number below 1,000
    /// for moves that do the same in any position, as a piece and where it lands. Larger numbers
    /// share slots.
    fn move_kind(&self, chosen: Self::Move) -> u16 {
        Self::move_index(chosen)
    }

    /// With `PRUNING`: the keys of correction history. Each hashes a part of the position that
    /// seldom changes, as the pawns.
    fn patterns(&self) -> impl Iterator<Item = u64> {
        std::iter::empty()
    }

    /// With `PRUNING`: a quick guess at whether a move gives check, or the like. Futility and late
    /// move pruning spare it.
    fn seems_forcing(&self, _chosen: Self::Move) -> bool {
        false
    }

    /// With `PRUNING`: a quick guess at whether some move forces a reply at no cost, as a safe
    /// check. It may win outright, so the node is not razored and its quiet moves are generated,
    /// however far behind.
    fn has_safe_threat(&self) -> bool {
        self.candidates()
            .any(|(chosen, _)| self.seems_forcing(chosen) && !self.loses_more_than(chosen, 0))
    }

    /// With `PRUNING`: whether static exchange evaluation (SEE) says that a move loses more than
    /// `allowance`.
    fn loses_more_than(&self, _chosen: Self::Move, _allowance: Score) -> bool {
        false
    }

    /// With `PRUNING`: the position after a null move, or `None` where zugzwang is likely.
    fn pass(&self) -> Option<Self> {
        None
    }

    /// With `REPEATS`: how many plies back this position could have stood before.
    fn reversible_plies(&self) -> usize {
        0
    }

    /// With `REPEATS`: the plies until the game is drawn for want of progress, if none is made.
    fn plies_to_draw(&self) -> u32 {
        u32::MAX
    }

    /// With `REPEATS`: equal for positions that count as the same, whatever else the key holds.
    /// What it leaves out may only bring a draw nearer as play goes on, as the fifty-move clock
    /// does.
    fn repetition_key(&self) -> Key {
        self.key()
    }

    /// With `THREATS`: the mover's attacking moves.
    fn threats(&self, _kind: Threat) -> impl Iterator<Item = (Self::Move, Priority)> {
        std::iter::empty()
    }

    /// With `THREATS`: whether the mover faces a threat that cuts the candidates down to a few defences.
    fn is_threatened(&self, _kind: Threat) -> bool {
        false
    }

    /// For MCTS: how much better than the others a candidate looks, from -1 to 1, where 2 is the gap
    /// between a loss and a win. It counts for as much as one playout.
    fn prior(&self, _chosen: Self::Move) -> f32 {
        0.0
    }

    /// For MCTS: plays one move of a playout, in place, chosen by 64 `random` bits. By default all
    /// legal moves are equally likely.
    fn play_out(&mut self, random: u64) {
        let chosen = self.legal_moves().nth(below(random, self.legal_moves().count()));
        if let Some(chosen) = chosen {
            *self = self.play(chosen);
        }
    }
}

/// The result of a finished game, or the bounds of an unfinished one.
#[inline(always)]
pub(crate) fn static_bounds<G: Searchable>(position: &G) -> Bounds {
    match position.final_value() {
        Some(result) => Bounds::exact(result),
        None => position.bounds(),
    }
}

/// Whether `position` has stood twice already in the game that led to it.
pub(crate) fn is_third_occurrence<G: Searchable>(position: &G, earlier: &[Key]) -> bool {
    G::REPEATS && {
        let key = position.repetition_key();
        earlier.iter().filter(|&&seen| seen == key).count() >= 2
    }
}
