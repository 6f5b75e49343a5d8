//! What the tuned search asks of chess.

use cozy_chess::{
    BitBoard, Color, Move, Piece, Square, get_bishop_moves, get_bishop_rays, get_knight_moves,
    get_pawn_attacks, get_rook_moves, get_rook_rays,
};

use super::Position;
use super::movegen::Stage;
use super::position::{BACK_RANKS, FIFTY_MOVES};
use crate::search::{Game, Key, Priority, Score, Searchable, scramble};

/// A move is numbered by its two squares, and an underpromotion by its piece and its two files.
const SQUARE_PAIRS: usize = 64 * 64;
const UNDERPROMOTIONS: usize = 3 * 8 * 8;
/// With no more pieces than this, any capture may turn a win into a draw, so there is no delta pruning.
const FEW_PIECES: u32 = 6;

impl Searchable for Position {
    const MOVE_INDICES: usize = SQUARE_PAIRS + UNDERPROMOTIONS;
    const REPEATS: bool = true;
    const REDUCTIONS: bool = true;
    const PRUNING: bool = true;
    const SHORT_WIN_PLIES: u32 = 5;
    const PLAYOUT_PLIES: u32 = 0;

    fn key(&self) -> Key {
        Key::new((self.zobrist() ^ scramble(self.clock.into())).into())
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
        self.staged_moves(Stage::Others)
    }

    fn is_forced(&self) -> bool {
        self.in_check()
    }

    #[inline(always)]
    fn noisy_moves(&self, needed: Score) -> impl Iterator<Item = (Move, Priority)> {
        let has_few_pieces = self.piece_count() <= FEW_PIECES;
        self.staged_moves(Stage::Noisy(if has_few_pieces { 0 } else { needed }))
    }

    #[inline(always)]
    fn indexed_move(&self, index: u16) -> Option<(Move, Priority)> {
        let index = usize::from(index);
        let (from, to) = (Square::try_index(index / 64)?, Square::index(index % 64));
        let promotes = self.board.pieces(Piece::Pawn).has(from) && BACK_RANKS.has(to);
        let named = Move { from, to, promotion: promotes.then_some(Piece::Queen) };
        self.board.is_legal(named).then(|| (named, self.presumed_priority(named)))
    }

    #[inline(always)]
    fn move_kind(&self, chosen: Move) -> u16 {
        (self.board.side_to_move() as u16 * 6 + self.piece_on(chosen.from) as u16) * 64
            + chosen.to as u16
    }

    /// The keys of correction history: the pawns, each side's non-pawn pieces, and the kings with
    /// the minor pieces.
    #[inline(always)]
    fn patterns(&self) -> impl Iterator<Item = u64> {
        let board = &self.board;
        let pawns = board.pieces(Piece::Pawn);
        let white = board.colors(Color::White);
        let pieces = board.occupied() - pawns;
        let majors = board.pieces(Piece::Rook) | board.pieces(Piece::Queen);
        let hash = |set: BitBoard, marked: BitBoard| set.0 ^ (set & marked).0.rotate_left(29);
        [
            hash(pawns, white),
            hash(pieces & white, majors),
            hash(pieces - white, majors),
            hash(pieces - majors, white),
        ]
        .into_iter()
    }

    /// Any check.
    #[inline(always)]
    fn seems_forcing(&self, chosen: Move) -> bool {
        let board = &self.board;
        let color = self.board.side_to_move();
        // These moves shift a second piece, and are rare enough to play out.
        if self.is_castling(chosen) || board.en_passant() == Some(chosen.to.file()) {
            return self.play(chosen).in_check();
        }
        let king = board.king(!color);
        // Nearly all moves neither reach nor leave the king's lines.
        let lines = get_rook_rays(king) | get_bishop_rays(king);
        if !(lines | get_knight_moves(king)).has(chosen.to) && !lines.has(chosen.from) {
            return false;
        }
        let occupied = (board.occupied() ^ chosen.from.bitboard()) | chosen.to.bitboard();
        let piece = chosen.promotion.unwrap_or_else(|| self.piece_on(chosen.from));
        let pieces = |kind| {
            let arrived = BitBoard(u64::from(kind == piece) << chosen.to as u32);
            (board.colored_pieces(color, kind) & occupied) | arrived
        };
        let checkers = (get_pawn_attacks(king, !color) & pieces(Piece::Pawn))
            | (get_knight_moves(king) & pieces(Piece::Knight))
            | (get_bishop_moves(king, occupied) & (pieces(Piece::Bishop) | pieces(Piece::Queen)))
            | (get_rook_moves(king, occupied) & (pieces(Piece::Rook) | pieces(Piece::Queen)));
        !checkers.is_empty()
    }

    /// A direct check by a piece that cannot be taken with profit. Pins are ignored.
    fn has_safe_threat(&self) -> bool {
        let board = &self.board;
        let color = self.board.side_to_move();
        let king = board.king(!color);
        let occupied = board.occupied();
        let open = !(board.colors(color) | king.bitboard());
        let (diagonals, lines) =
            (get_bishop_moves(king, occupied) & open, get_rook_moves(king, occupied) & open);
        let has_check = |piece, checks: BitBoard, reach: fn(Square, BitBoard) -> BitBoard| {
            board.colored_pieces(color, piece).iter().any(|from| {
                let is_safe = |to| self.see_ge(Move { from, to, promotion: None }, 0);
                (reach(from, occupied) & checks).iter().any(is_safe)
            })
        };
        has_check(Piece::Queen, diagonals | lines, |from, occupied| {
            get_bishop_moves(from, occupied) | get_rook_moves(from, occupied)
        }) || has_check(Piece::Rook, lines, get_rook_moves)
            || has_check(Piece::Bishop, diagonals, get_bishop_moves)
            || has_check(Piece::Knight, get_knight_moves(king) & open, |from, _| {
                get_knight_moves(from)
            })
    }

    fn loses_more_than(&self, chosen: Move, allowance: Score) -> bool {
        !self.see_ge(chosen, -allowance)
    }

    /// The null move. There is none with only pawns, where zugzwang is too common.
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
        Key::new(self.zobrist().into())
    }
}
