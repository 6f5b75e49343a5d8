//! Staged move generation: good captures apart from the other moves, and each with a priority.

use cozy_chess::{BitBoard, Move, Piece, PieceMoves, Rank, get_king_moves};

use super::Position;
use super::attacks::{knight_attacks, pawn_attacks};
use super::position::{BACK_RANKS, MoveSets};
use super::see::piece_value;
use crate::search::{Priority, Score, TACTICAL};

/// The ordering bonus of a quiet move that escapes a lesser piece's attack, and the malus for
/// entering one.
const THREAT: Priority = 7000;

#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// The captures and promotions that pass SEE and gain more than this.
    Noisy(Score),
    Others,
}

/// Some of a position's moves. cozy-chess hands moves to a callback, so `for_each`, which the search
/// uses, needs no list in between.
pub(super) struct StagedMoves<'a> {
    position: &'a Position,
    stage: Stage,
    /// What is left of the moves, once `next` has asked for one.
    rest: Option<std::vec::IntoIter<(Move, Priority)>>,
}

impl Iterator for StagedMoves<'_> {
    type Item = (Move, Priority);

    fn next(&mut self) -> Option<Self::Item> {
        let list = || {
            let mut moves = Vec::new();
            self.position.staged_moves(self.stage).for_each(|listed| moves.push(listed));
            moves.into_iter()
        };
        self.rest.get_or_insert_with(list).next()
    }

    #[inline(always)]
    fn for_each<F: FnMut(Self::Item)>(self, visit: F) {
        match (self.rest, self.stage) {
            (Some(rest), _) => rest.for_each(visit),
            (None, Stage::Noisy(needed)) => self.position.visit_noisy(needed, visit),
            (None, Stage::Others) => self.position.visit_others(visit),
        }
    }
}

#[inline(always)]
fn quiet_priority(quiet: Move, guarded: BitBoard) -> Priority {
    THREAT * (Priority::from(guarded.has(quiet.from)) - Priority::from(guarded.has(quiet.to)))
}

/// MVV-LVA: the most valuable victim first, and then the least valuable attacker.
#[inline(always)]
fn mvv_lva(attacker: Piece, gain: Score) -> Priority {
    8 * gain - attacker as Priority
}

impl Position {
    #[inline(always)]
    pub(super) fn staged_moves(&self, stage: Stage) -> StagedMoves<'_> {
        StagedMoves { position: self, stage, rest: None }
    }

    #[inline(always)]
    fn visit_noisy(&self, needed: Score, mut visit: impl FnMut((Move, Priority))) {
        let mut victims = self.enemies();
        for piece in Piece::ALL {
            victims -= if piece_value(piece) > needed {
                BitBoard::EMPTY
            } else {
                self.board.pieces(piece)
            };
        }
        let mut sets = MoveSets::new();
        let poisoned = self.poisoned(self.guarded());
        self.board.generate_moves_for(self.capturers(victims), |set| {
            let to = match set.piece {
                Piece::Pawn => self.tactics(set).to,
                piece => set.to & (victims - poisoned[piece as usize]),
            };
            !to.is_empty() && sets.try_push(PieceMoves { to, ..set }).is_err()
        });
        for &set in &sets {
            for tactic in set {
                let gain = self.gain(tactic);
                if gain > needed && self.is_good_capture(set.piece, tactic, gain) {
                    visit((tactic, TACTICAL + mvv_lva(set.piece, gain)));
                }
            }
        }
    }

    #[inline(always)]
    fn visit_others(&self, mut visit: impl FnMut((Move, Priority))) {
        let guarded = self.guarded();
        let mut sets = MoveSets::new();
        let poisoned = self.poisoned(guarded);
        self.board.generate_moves(|set| sets.try_push(set).is_err());
        for &set in &sets {
            let tactics = self.tactics(set);
            let guarded = guarded[set.piece as usize];
            for to in set.to ^ tactics.to {
                let quiet = Move { from: set.from, to, promotion: None };
                visit((quiet, quiet_priority(quiet, guarded)));
            }
            for tactic in tactics {
                let gain = self.gain(tactic);
                if poisoned[set.piece as usize].has(tactic.to)
                    || !self.is_good_capture(set.piece, tactic, gain)
                {
                    visit((tactic, -2 * TACTICAL + mvv_lva(set.piece, gain)));
                }
            }
        }
    }

    /// The priority of a TT move or a killer. It has done well before, so SEE is skipped.
    #[inline(always)]
    pub(super) fn presumed_priority(&self, legal: Move) -> Priority {
        match (self.gain(legal), self.piece_on(legal.from)) {
            (0, piece) => quiet_priority(legal, self.guarded()[piece as usize]),
            (gain, piece) => TACTICAL + mvv_lva(piece, gain),
        }
    }

    /// For each piece type, the squares on which a less valuable pawn or knight attacks it.
    #[inline(always)]
    fn guarded(&self) -> [BitBoard; 6] {
        let enemy = |piece| self.board.pieces(piece) & self.enemies();
        let by_pawns = pawn_attacks(enemy(Piece::Pawn), !self.board.side_to_move());
        let by_either = by_pawns | knight_attacks(enemy(Piece::Knight));
        [BitBoard::EMPTY, by_pawns, by_pawns, by_either, by_either, BitBoard::EMPTY]
    }

    /// For each piece type, the defended victims whose capture loses material even if the defender
    /// is won too. This shortcut spares half of all SEE calls.
    #[inline(always)]
    fn poisoned(&self, guarded: [BitBoard; 6]) -> [BitBoard; 6] {
        let victims = |piece| match piece {
            Piece::Queen => !self.board.pieces(Piece::Queen),
            _ => self.board.pieces(Piece::Pawn),
        };
        Piece::ALL.map(|piece| guarded[piece as usize] & victims(piece))
    }

    #[inline(always)]
    fn is_good_capture(&self, piece: Piece, tactic: Move, gain: Score) -> bool {
        tactic.promotion.is_none_or(|promotion| promotion == Piece::Queen)
            && self.see_allows(tactic, tactic.promotion.unwrap_or(piece), gain)
    }

    /// The mover's pieces that may be able to take `victims` or to promote, and perhaps a few that are not.
    #[inline(always)]
    fn capturers(&self, victims: BitBoard) -> BitBoard {
        let board = &self.board;
        let color = self.board.side_to_move();
        let pawns = board.pieces(Piece::Pawn);
        let king = board.king(color);
        let mut idle =
            pawns - pawn_attacks(victims, !color) - Rank::Seventh.relative_to(color).bitboard();
        if board.en_passant().is_some() {
            idle -= Rank::Fifth.relative_to(color).bitboard();
        }
        if get_king_moves(king).is_disjoint(victims) {
            idle |= king.bitboard();
        }
        if victims.is_empty() { pawns - idle } else { !idle }
    }

    /// The moves of `set` that capture or promote.
    #[inline(always)]
    fn tactics(&self, set: PieceMoves) -> PieceMoves {
        let mut targets = self.enemies();
        if set.piece == Piece::Pawn {
            targets = !set.from.file().bitboard() | BACK_RANKS;
        }
        PieceMoves { to: set.to & targets, ..set }
    }
}
