//! One side's men and attacks, on a board that can be turned so that either side plays upwards.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Square, get_king_moves};

#[derive(Clone, Copy)]
pub(super) struct Army {
    pub all: BitBoard,
    pub king: Square,
    men: [BitBoard; Piece::NUM],
    attacks: [BitBoard; Piece::NUM],
    pub attacked: BitBoard,
    pub attacked_twice: BitBoard,
    /// How many of its pieces attack the squares around the enemy king.
    pub king_attackers: usize,
}

impl Army {
    /// The men of `color`, playing upwards, with the attacks of the pawns and the king.
    #[inline(always)]
    pub fn new(board: &Board, color: Color) -> Self {
        let upwards = |set: BitBoard| if color == Color::White { set } else { set.flip_ranks() };
        let mut army = Self {
            all: upwards(board.colors(color)),
            king: board.king(color).relative_to(color),
            men: std::array::from_fn(|piece| {
                upwards(board.colored_pieces(color, Piece::ALL[piece]))
            }),
            attacks: [BitBoard::EMPTY; Piece::NUM],
            attacked: BitBoard::EMPTY,
            attacked_twice: BitBoard::EMPTY,
            king_attackers: 0,
        };
        let ahead = up(army.men(Piece::Pawn));
        army.add_attacks(Piece::Pawn, left(ahead));
        army.add_attacks(Piece::Pawn, right(ahead));
        army.add_attacks(Piece::King, get_king_moves(army.king));
        army
    }

    /// This army as the enemy sees it.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Self {
            all: self.all.flip_ranks(),
            king: self.king.flip_rank(),
            men: self.men.map(BitBoard::flip_ranks),
            attacks: self.attacks.map(BitBoard::flip_ranks),
            attacked: self.attacked.flip_ranks(),
            attacked_twice: self.attacked_twice.flip_ranks(),
            king_attackers: self.king_attackers,
        }
    }

    #[inline(always)]
    pub fn men(&self, piece: Piece) -> BitBoard {
        self.men[piece as usize]
    }

    /// Everything but the pawns and the king.
    #[inline(always)]
    pub fn pieces(&self) -> BitBoard {
        self.all ^ self.men(Piece::Pawn) ^ self.men(Piece::King)
    }

    #[inline(always)]
    pub fn attacks(&self, piece: Piece) -> BitBoard {
        self.attacks[piece as usize]
    }

    #[inline(always)]
    pub fn add_attacks(&mut self, piece: Piece, squares: BitBoard) {
        self.attacks[piece as usize] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }

    /// The king's square and those around it, as if it stood a step in from the edge.
    #[inline(always)]
    pub fn king_zone(&self) -> BitBoard {
        let inside = |line: usize| line.clamp(1, 6);
        let centre = Square::index(
            inside(self.king.rank() as usize) * 8 + inside(self.king.file() as usize),
        );
        get_king_moves(centre) | centre.bitboard()
    }
}

/// The squares that the pawns of `color` attack.
#[inline(always)]
pub(in crate::games::chess) fn pawn_attacks(board: &Board, color: Color) -> BitBoard {
    let pawns = board.colored_pieces(color, Piece::Pawn);
    beside(if color == Color::White { up(pawns) } else { down(pawns) })
}

#[inline(always)]
pub(super) fn up(set: BitBoard) -> BitBoard {
    BitBoard(set.0 << 8)
}

#[inline(always)]
pub(super) fn down(set: BitBoard) -> BitBoard {
    BitBoard(set.0 >> 8)
}

fn left(set: BitBoard) -> BitBoard {
    BitBoard((set - File::A.bitboard()).0 >> 1)
}

fn right(set: BitBoard) -> BitBoard {
    BitBoard((set - File::H.bitboard()).0 << 1)
}

#[inline(always)]
pub(super) fn beside(set: BitBoard) -> BitBoard {
    left(set) | right(set)
}

/// Every square further up a file than one of `set`.
#[inline(always)]
pub(super) fn above(set: BitBoard) -> BitBoard {
    let mut filled = up(set).0;
    for shift in [8, 16, 32] {
        filled |= filled << shift;
    }
    BitBoard(filled)
}

/// Every square further down a file than one of `set`.
#[inline(always)]
pub(super) fn below(set: BitBoard) -> BitBoard {
    let mut filled = down(set).0;
    for shift in [8, 16, 32] {
        filled |= filled >> shift;
    }
    BitBoard(filled)
}

/// The whole of each file that `set` is on.
#[inline(always)]
pub(super) fn files(set: BitBoard) -> BitBoard {
    BitBoard(((set | below(set)).0 & 0xff) * File::A.bitboard().0)
}

/// The king's steps from one square to another.
#[inline(always)]
pub(super) fn distance(from: Square, to: Square) -> usize {
    static DISTANCES: [[u8; 64]; 64] = {
        let (mut table, mut pair) = ([[0; 64]; 64], 0usize);
        while pair < 64 * 64 {
            let (from, to) = (pair / 64, pair % 64);
            let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
            table[from][to] = if files > ranks { files } else { ranks } as u8;
            pair += 1;
        }
        table
    };
    usize::from(DISTANCES[from as usize][to as usize] % 8)
}

/// How many lines lie between a file or rank and the nearer edge.
#[inline(always)]
pub(super) fn from_edge(line: usize) -> usize {
    line ^ (line / 4 * 7)
}
