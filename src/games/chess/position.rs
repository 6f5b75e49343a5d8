//! The rules that cozy-chess leaves to its caller: draws, and when two positions are the same.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Board, Color, Move, Piece, PieceMoves, Rank, Square, get_pawn_attacks};

use super::attacks::ahead;
use super::evaluation::evaluate;
use super::evaluation::nnue::{Network, TUNED};
use crate::games::Reason;
use crate::search::score::WIN;
use crate::search::{Game, Score, Side};

/// The quiet plies that draw a game.
pub(super) const FIFTY_MOVES: u16 = 100;
pub(super) const BACK_RANKS: BitBoard =
    BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// A set of moves for each of sixteen pieces, and two more for captures en passant.
pub(super) type MoveSets = ArrayVec<PieceMoves, 18>;

/// A chess position. Its moves are cozy-chess's, in which the king castles by taking its own rook.
#[derive(Clone)]
pub struct Position {
    pub(super) board: Board,
    /// Plies since a capture or a pawn move. The board's own count stops at 100, and play may not.
    pub(super) clock: u16,
    /// Whether castling is written as in Chess960. The board plays by those rules either way.
    pub(super) is_chess960: bool,
    pub(super) network: &'static Network,
}

impl Position {
    /// The position that a game begins from.
    #[cfg(any(test, feature = "server", feature = "tools"))]
    pub fn start() -> Self {
        Self::new(Board::startpos(), 0, false)
    }

    pub(super) fn new(board: Board, clock: u16, is_chess960: bool) -> Self {
        Self { board, clock, is_chess960, network: &TUNED }
    }

    /// This position, and all that follow from it, estimated with other weights.
    #[cfg(feature = "tools")]
    pub fn weighed_by(self, network: &'static Network) -> Self {
        Self { network, ..self }
    }

    /// This position for players who pass over a draw by the fifty-move rule: the count begins again.
    pub(crate) fn playing_on(&self) -> Self {
        let mut position = self.clone();
        if position.clock >= FIFTY_MOVES {
            position.clock = 0;
        }
        position
    }

    /// How many ways there are to play `depth` plies. Draws do not end the count.
    #[cfg(any(test, feature = "server"))]
    pub(crate) fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.move_sets().iter().map(|set| set.len() as u64).sum(),
            _ => self.legal_moves().map(|legal| self.play(legal).perft(depth - 1)).sum(),
        }
    }

    /// Whether a legal move captures or promotes.
    #[cfg(feature = "tools")]
    pub fn changes_material(&self, legal: Move) -> bool {
        legal.promotion.is_some() || self.victim(legal).is_some()
    }

    /// The legal moves, by the piece that makes them.
    #[inline(always)]
    pub(super) fn move_sets(&self) -> MoveSets {
        let mut sets = ArrayVec::new();
        self.board.generate_moves(|set| sets.try_push(set).is_err());
        sets
    }

    /// The pieces on the board, with the kings and the pawns.
    #[inline(always)]
    pub(crate) fn piece_count(&self) -> u32 {
        self.board.occupied().len()
    }

    pub(super) fn enemies(&self) -> BitBoard {
        self.board.colors(!self.board.side_to_move())
    }

    pub(super) fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    pub(super) fn is_castling(&self, legal: Move) -> bool {
        self.board.colors(self.board.side_to_move()).has(legal.to)
    }

    /// The piece on an occupied square, found without the branches that cozy-chess would mispredict.
    #[inline(always)]
    pub(super) fn piece_on(&self, square: Square) -> Piece {
        let [_, knights, bishops, rooks, queens, kings] =
            Piece::ALL.map(|piece| self.board.pieces(piece));
        let bit = |pieces: BitBoard| usize::from(pieces.has(square));
        let index =
            bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2;
        Piece::try_index(index.min(5)).unwrap_or(Piece::King)
    }

    /// The piece that a legal move captures.
    #[inline(always)]
    pub(super) fn victim(&self, legal: Move) -> Option<Piece> {
        if self.enemies().has(legal.to) {
            return Some(self.piece_on(legal.to));
        }
        let is_pawn = self.board.pieces(Piece::Pawn).has(legal.from);
        (is_pawn && legal.from.file() != legal.to.file()).then_some(Piece::Pawn)
    }

    /// Where the piece that a legal move captures stands.
    #[inline(always)]
    pub(super) fn victim_square(&self, legal: Move) -> Option<Square> {
        let passed_pawn = Square::new(legal.to.file(), legal.from.rank());
        self.victim(legal)
            .map(|_| if self.enemies().has(legal.to) { legal.to } else { passed_pawn })
    }

    /// The square of a legal capture en passant. The board names one after every double step.
    #[inline(always)]
    pub(super) fn en_passant(&self) -> Option<Square> {
        let color = self.board.side_to_move();
        let to = Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(color));
        let takers = get_pawn_attacks(to, !color) & self.board.colored_pieces(color, Piece::Pawn);
        takers
            .iter()
            .any(|from| self.board.is_legal(Move { from, to, promotion: None }))
            .then_some(to)
    }

    /// The Zobrist hash, with en passant only where it is legal: equal for positions that count as
    /// a repetition.
    #[inline(always)]
    pub(super) fn zobrist(&self) -> u64 {
        if self.en_passant().is_some() { self.board.hash() } else { self.board.hash_without_ep() }
    }

    /// Why the game is over, repetition aside. A mate stands even on the hundredth quiet ply.
    #[inline(always)]
    pub(crate) fn end(&self) -> Option<Reason> {
        let can_move = self.can_push_a_pawn() || self.board.generate_moves(|_| true);
        if !can_move {
            Some(if self.in_check() { Reason::Checkmate } else { Reason::Stalemate })
        } else if self.nobody_can_mate() {
            Some(Reason::InsufficientMaterial)
        } else {
            (self.clock >= FIFTY_MOVES).then_some(Reason::FiftyMoves)
        }
    }

    /// A quick proof that there is a legal move, which most positions have.
    #[inline(always)]
    fn can_push_a_pawn(&self) -> bool {
        let color = self.board.side_to_move();
        let free = self.board.colored_pieces(color, Piece::Pawn) - self.board.pinned();
        !self.in_check() && !ahead(free, color).is_subset(self.board.occupied())
    }

    /// Whether the kings have no company but one knight, or bishops that all share a colour.
    #[inline(always)]
    fn nobody_can_mate(&self) -> bool {
        let others = self.board.occupied() ^ self.board.pieces(Piece::King);
        let bishops = self.board.pieces(Piece::Bishop);
        (others == self.board.pieces(Piece::Knight) && others.len() <= 1)
            || (others == bishops
                && (others.is_subset(BitBoard::DARK_SQUARES)
                    || others.is_subset(BitBoard::LIGHT_SQUARES)))
    }
}

impl Game for Position {
    type Move = Move;
    type Value = Score;

    fn to_move(&self) -> Side {
        match self.board.side_to_move() {
            Color::White => Side::First,
            Color::Black => Side::Second,
        }
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.move_sets().into_iter().flatten()
    }

    #[inline]
    fn play(&self, chosen: Move) -> Self {
        let mut child = self.clone();
        child.board.play_unchecked(chosen);
        child.clock =
            if child.board.halfmove_clock() == 0 { 0 } else { self.clock.saturating_add(1) };
        child
    }

    #[inline]
    fn final_value(&self) -> Option<Score> {
        self.end().map(|reason| if reason == Reason::Checkmate { -WIN } else { 0 })
    }

    fn estimate(&self) -> Score {
        evaluate(self)
    }
}
