//! The moves of a position as the search wants them: the noisy ones apart, and each with a priority.

use cozy_chess::{BitBoard, Move, Piece, PieceMoves, Rank, get_king_moves};

use super::Position;
use super::attacks::{knight_attacks, pawn_attacks};
use super::exchange::worth;
use super::position::{BACK_RANKS, MoveSets};
use crate::search::{Priority, Score, TACTICAL};

/// What it adds to a piece's quiet move that it leaves a lesser man's attack, or takes that it enters one.
const THREAT: Priority = 7000;

#[derive(Clone, Copy)]
pub(super) enum Part {
    /// The sound captures and promotions that gain more than this.
    Noisy(Score),
    Others,
}

/// Some of a position's moves. cozy-chess hands moves to a callback, so `for_each`, which the search
/// uses, needs no list in between.
pub(super) struct Listing<'a> {
    position: &'a Position,
    part: Part,
    /// What is left of the moves, once `next` has asked for one.
    rest: Option<std::vec::IntoIter<(Move, Priority)>>,
}

impl Iterator for Listing<'_> {
    type Item = (Move, Priority);

    fn next(&mut self) -> Option<Self::Item> {
        let list = || {
            let mut moves = Vec::new();
            self.position.listing(self.part).for_each(|listed| moves.push(listed));
            moves.into_iter()
        };
        self.rest.get_or_insert_with(list).next()
    }

    #[inline(always)]
    fn for_each<F: FnMut(Self::Item)>(self, visit: F) {
        match (self.rest, self.part) {
            (Some(rest), _) => rest.for_each(visit),
            (None, Part::Noisy(needed)) => self.position.visit_noisy(needed, visit),
            (None, Part::Others) => self.position.visit_others(visit),
        }
    }
}

#[inline(always)]
fn quiet_priority(quiet: Move, guarded: BitBoard) -> Priority {
    THREAT * (Priority::from(guarded.has(quiet.from)) - Priority::from(guarded.has(quiet.to)))
}

/// The biggest victim first, and then the smallest attacker.
#[inline(always)]
fn rank_among_tactics(attacker: Piece, gain: Score) -> Priority {
    8 * gain - attacker as Priority
}

impl Position {
    #[inline(always)]
    pub(super) fn listing(&self, part: Part) -> Listing<'_> {
        Listing { position: self, part, rest: None }
    }

    #[inline(always)]
    fn visit_noisy(&self, needed: Score, mut visit: impl FnMut((Move, Priority))) {
        let mut prey = self.enemies();
        for piece in Piece::ALL {
            prey -= if worth(piece) > needed { BitBoard::EMPTY } else { self.board.pieces(piece) };
        }
        let (mut sets, poisoned) = (MoveSets::new(), self.poisoned(self.guarded()));
        self.board.generate_moves_for(self.hunters(prey), |set| {
            let to = match set.piece {
                Piece::Pawn => self.tactics(set).to,
                piece => set.to & (prey - poisoned[piece as usize]),
            };
            !to.is_empty() && sets.try_push(PieceMoves { to, ..set }).is_err()
        });
        for &set in &sets {
            for tactic in set {
                let gain = self.gain(tactic);
                if gain > needed && self.is_sound(set.piece, tactic, gain) {
                    visit((tactic, TACTICAL + rank_among_tactics(set.piece, gain)));
                }
            }
        }
    }

    #[inline(always)]
    fn visit_others(&self, mut visit: impl FnMut((Move, Priority))) {
        let guarded = self.guarded();
        let (mut sets, poisoned) = (MoveSets::new(), self.poisoned(guarded));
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
                    || !self.is_sound(set.piece, tactic, gain)
                {
                    visit((tactic, -2 * TACTICAL + rank_among_tactics(set.piece, gain)));
                }
            }
        }
    }

    /// The priority of a legal move that has done well before, and so is taken to be sound.
    #[inline(always)]
    pub(super) fn presumed_priority(&self, legal: Move) -> Priority {
        match (self.gain(legal), self.man_on(legal.from)) {
            (0, piece) => quiet_priority(legal, self.guarded()[piece as usize]),
            (gain, piece) => TACTICAL + rank_among_tactics(piece, gain),
        }
    }

    /// For each kind of man, the squares on which a pawn or a knight that is worth less attacks it.
    #[inline(always)]
    fn guarded(&self) -> [BitBoard; 6] {
        let enemy = |piece| self.board.pieces(piece) & self.enemies();
        let by_pawns = pawn_attacks(enemy(Piece::Pawn), !self.board.side_to_move());
        let by_either = by_pawns | knight_attacks(enemy(Piece::Knight));
        [BitBoard::EMPTY, by_pawns, by_pawns, by_either, by_either, BitBoard::EMPTY]
    }

    /// For each kind of man, guarded prey that it loses by taking even if it wins the guard too. That
    /// settles half of all exchanges.
    #[inline(always)]
    fn poisoned(&self, guarded: [BitBoard; 6]) -> [BitBoard; 6] {
        let prey = |piece| match piece {
            Piece::Queen => !self.board.pieces(Piece::Queen),
            _ => self.board.pieces(Piece::Pawn),
        };
        Piece::ALL.map(|piece| guarded[piece as usize] & prey(piece))
    }

    #[inline(always)]
    fn is_sound(&self, piece: Piece, tactic: Move, gain: Score) -> bool {
        tactic.promotion.is_none_or(|promotion| promotion == Piece::Queen)
            && self.can_afford(tactic, tactic.promotion.unwrap_or(piece), gain)
    }

    /// The mover's men that may be able to take `prey` or to promote, and perhaps a few that are not.
    #[inline(always)]
    fn hunters(&self, prey: BitBoard) -> BitBoard {
        let (board, color) = (&self.board, self.board.side_to_move());
        let (pawns, king) = (board.pieces(Piece::Pawn), board.king(color));
        let mut idle =
            pawns - pawn_attacks(prey, !color) - Rank::Seventh.relative_to(color).bitboard();
        if board.en_passant().is_some() {
            idle -= Rank::Fifth.relative_to(color).bitboard();
        }
        if get_king_moves(king).is_disjoint(prey) {
            idle |= king.bitboard();
        }
        if prey.is_empty() { pawns - idle } else { !idle }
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
