//! What the tuned search asks of chess.

use cozy_chess::{
    BitBoard, Move, Piece, PieceMoves, Rank, Square, get_bishop_moves, get_bishop_rays,
    get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves, get_rook_rays,
};

use super::Position;
use super::evaluation::pawn_attacks;
use super::exchange::worth;
use super::position::{BACK_RANKS, FIFTY_MOVES, MoveSets};
use crate::search::{Key, Priority, Score, Searchable, TACTICAL, scramble};

/// A move is numbered by its two squares, and an underpromotion by its piece and its two files.
const SQUARE_PAIRS: usize = 64 * 64;
const UNDERPROMOTIONS: usize = 3 * 8 * 8;
/// What it adds to a piece's quiet move that it leaves a pawn's attack, or takes that it enters one.
const PAWN_THREAT: Priority = 4000;

impl Position {
    /// Sound captures by the biggest victim and then the smallest attacker; unsound ones likewise, last.
    #[inline(always)]
    fn ranked(&self, tactics: PieceMoves) -> impl Iterator<Item = (Move, Priority)> {
        tactics.into_iter().map(move |tactic| {
            let order = 8 * self.gain(tactic) - tactics.piece as Priority;
            let is_sound = tactic.promotion.is_none_or(|promotion| promotion == Piece::Queen)
                && self.exchange_reaches(tactic, 0);
            (tactic, order + if is_sound { TACTICAL } else { -2 * TACTICAL })
        })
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

impl Searchable for Position {
    const MOVE_INDICES: usize = SQUARE_PAIRS + UNDERPROMOTIONS;
    const REPEATS: bool = true;
    const REDUCTIONS: bool = true;
    const PRUNING: bool = true;

    fn key(&self) -> Key {
        Key::new((self.identity() ^ scramble(self.clock.into())).into())
    }

    #[inline(always)]
    fn move_index(Move { from, to, promotion }: Move) -> u16 {
        match promotion {
            None | Some(Piece::Queen) => from as u16 * 64 + to as u16,
            Some(piece) => {
                let files = from.file() as u16 * 8 + to.file() as u16;
                SQUARE_PAIRS as u16 + (piece as u16 - Piece::Knight as u16) * 64 + files
            }
        }
    }

    fn candidates(&self) -> impl Iterator<Item = (Move, Priority)> {
        self.noisy_moves(0).chain(self.other_moves())
    }

    #[inline(always)]
    fn other_moves(&self) -> impl Iterator<Item = (Move, Priority)> {
        let guarded = pawn_attacks(
            self.board.pieces(Piece::Pawn) & self.enemies(),
            !self.board.side_to_move(),
        );
        self.move_sets().into_iter().flat_map(move |set| {
            let tactics = self.tactics(set);
            let unsafe_squares = if set.piece == Piece::Pawn { BitBoard::EMPTY } else { guarded };
            let danger = move |square| Priority::from(unsafe_squares.has(square)) * PAWN_THREAT;
            let quiet = (set.to ^ tactics.to).into_iter().map(move |to| {
                (Move { from: set.from, to, promotion: None }, danger(set.from) - danger(to))
            });
            quiet.chain(self.ranked(tactics).filter(|&(_, priority)| priority < 0))
        })
    }

    fn is_forced(&self) -> bool {
        self.in_check()
    }

    #[inline(always)]
    fn noisy_moves(&self, needed: Score) -> impl Iterator<Item = (Move, Priority)> {
        let mut prey = self.enemies();
        for piece in Piece::ALL {
            prey -= if worth(piece) > needed { BitBoard::EMPTY } else { self.board.pieces(piece) };
        }
        let mut sets = MoveSets::new();
        self.board.generate_moves_for(self.hunters(prey), |set| {
            let to = if set.piece == Piece::Pawn { self.tactics(set).to } else { set.to & prey };
            !to.is_empty() && sets.try_push(PieceMoves { to, ..set }).is_err()
        });
        let tactics = (0..sets.len()).flat_map(move |index| self.ranked(sets[index]));
        tactics.filter(move |&(tactic, priority)| {
            priority > 0 && (needed <= 0 || self.gain(tactic) > needed)
        })
    }

    fn indexed_move(&self, index: u16) -> Option<(Move, Priority)> {
        let index = usize::from(index);
        let (from, to) = (Square::try_index(index / 64)?, Square::index(index % 64));
        let promotes = self.board.pieces(Piece::Pawn).has(from) && BACK_RANKS.has(to);
        let named = Move { from, to, promotion: promotes.then_some(Piece::Queen) };
        self.board.is_legal(named).then(|| (named, if self.gain(named) > 0 { TACTICAL } else { 0 }))
    }

    /// Any check but one given by castling, or by the removal of a pawn taken en passant.
    #[inline(always)]
    fn seems_forcing(&self, chosen: Move) -> bool {
        let (board, color) = (&self.board, self.board.side_to_move());
        let king = board.king(!color);
        // Nearly all moves neither reach nor leave the king's lines.
        let lines = get_rook_rays(king) | get_bishop_rays(king);
        if !(lines | get_knight_moves(king)).has(chosen.to) && !lines.has(chosen.from) {
            return false;
        }
        let occupied = (board.occupied() ^ chosen.from.bitboard()) | chosen.to.bitboard();
        let piece = chosen.promotion.unwrap_or_else(|| self.man_on(chosen.from));
        let men = |kind| {
            let arrived = BitBoard(u64::from(kind == piece) << chosen.to as u32);
            (board.colored_pieces(color, kind) & occupied) | arrived
        };
        let checkers = (get_pawn_attacks(king, !color) & men(Piece::Pawn))
            | (get_knight_moves(king) & men(Piece::Knight))
            | (get_bishop_moves(king, occupied) & (men(Piece::Bishop) | men(Piece::Queen)))
            | (get_rook_moves(king, occupied) & (men(Piece::Rook) | men(Piece::Queen)));
        !checkers.is_empty()
    }

    fn loses_more_than(&self, chosen: Move, allowance: Score) -> bool {
        !self.exchange_reaches(chosen, -allowance)
    }

    /// With only pawns, zugzwang is too common.
    fn pass(&self) -> Option<Self> {
        let pieces = self.board.colors(self.board.side_to_move())
            - self.board.pieces(Piece::Pawn)
            - self.board.pieces(Piece::King);
        let board = self.board.null_move().filter(|_| !pieces.is_empty())?;
        Some(Self { board, clock: self.clock.saturating_add(1), ..*self })
    }

    fn reversible_plies(&self) -> usize {
        self.clock.into()
    }

    fn plies_to_draw(&self) -> u32 {
        FIFTY_MOVES.saturating_sub(self.clock).into()
    }

    #[inline(always)]
    fn repetition_key(&self) -> Key {
        Key::new(self.identity().into())
    }
}
