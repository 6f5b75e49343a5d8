//! The pressure on each side, as counts of what the enemy attacks. The network could hardly work these
//! out from where the pieces stand.

use cozy_chess::{
    BitBoard, Board, Piece, get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves,
};

use super::inputs::Planes;
use super::kernels::Kernels;
use super::sets::{Both, both, grown, homewards, swapped};
use crate::games::chess::attacks::{beside, knight_targets};

/// How many counts a side has.
pub const COUNTS: usize = 32;
/// The pressure on one side.
pub type Counts = [u8; COUNTS];
/// What a square adds to each count, a line for each group in [`pressure_by`]. They all run to about 16,
/// and none can pass 255.
#[rustfmt::skip]
pub(super) const SCALES: Counts = [
    1, 1, 1, 2, 1,
    4, 4, 4, 4, 4, 4, 8,
    8, 8, 4, 16, 12,
    12, 6, 12, 6, 5, 6, 8, 6,
    6, 4, 4, 12,
    8, 8, 8,
];

const OWN_HALF: Both = Both::from_array([0xffff_ffff, 0xffff_ffff << 32]);
/// Where an enemy pawn passes on a double step.
const SIXTH_RANK: Both = Both::from_array([0xff << 40, 0xff << 16]);

/// The squares that a side attacks, by the kind of attacker.
#[derive(Clone, Copy)]
struct Attacks {
    pawns: Both,
    knights: Both,
    bishops: Both,
    rooks: Both,
    queens: Both,
    king: Both,
}

impl Attacks {
    #[inline(always)]
    fn swapped(self) -> Self {
        let Self { pawns, knights, bishops, rooks, queens, king } = self;
        let [pawns, knights, bishops, rooks, queens, king] =
            [pawns, knights, bishops, rooks, queens, king].map(swapped);
        Self { pawns, knights, bishops, rooks, queens, king }
    }

    /// The squares that any kind attacks, and those that two kinds do.
    #[inline(always)]
    fn once_and_twice(self) -> (Both, Both) {
        let others = [self.knights, self.bishops, self.rooks, self.queens, self.king];
        let add = |(once, twice), kind: Both| (once | kind, twice | (once & kind));
        others.into_iter().fold((self.pawns, Both::ZERO), add)
    }
}

/// The pressure on white, and on black.
#[cfg(any(test, feature = "tools"))]
pub fn pressure(board: &Board) -> [Counts; 2] {
    pressure_by(super::kernels::Plain, board, &Planes::of(board))
}

#[inline(always)]
pub(super) fn pressure_by(kernels: impl Kernels, board: &Board, planes: &Planes) -> [Counts; 2] {
    let friends = both(|color| board.colors(color));
    let enemies = swapped(friends);
    let all = |piece| both(|_| board.pieces(piece));
    let (pawns, king) = (friends & all(Piece::Pawn), friends & all(Piece::King));
    let pieces = friends & !(pawns | king);
    let queens = friends & all(Piece::Queen);
    let majors = queens | (friends & all(Piece::Rook));
    let empty = !(friends | enemies);

    let [rooks, bishops, queen_lines, queen_diagonals] = kernels.slide(board);
    let advancing = homewards(swapped(pawns));
    let own = Attacks {
        pawns: swapped(beside(advancing)),
        knights: knight_targets(friends & all(Piece::Knight)),
        bishops,
        rooks,
        queens: queen_lines | queen_diagonals,
        king: both(|color| get_king_moves(board.king(color))),
    };
    let enemy = own.swapped();
    let (defended, defended_twice) = own.once_and_twice();
    let (attacked, attacked_twice) = (swapped(defended), swapped(defended_twice));
    let well_guarded = own.pawns | own.knights | own.bishops | own.rooks;
    let guarded = well_guarded | own.queens;

    let by_minors = enemy.knights | enemy.bishops;
    let by_lesser = by_minors | enemy.pawns;
    let by_pair = (enemy.queens & (by_lesser | enemy.rooks)) | (enemy.rooks & by_lesser);
    let free = !(own.pawns | enemies);
    let safe = !(enemies | guarded | (own.king & !by_pair));
    let tenable = attacked | !defended;

    let rays =
        |moves: fn(_, _) -> BitBoard, blockers| both(|color| moves(board.king(color), blockers));
    let diagonals = rays(get_bishop_moves, board.occupied());
    let lines = rays(get_rook_moves, board.occupied());
    let knight_checks = both(|color| get_knight_moves(board.king(color))) & enemy.knights;
    let lined_up = (rays(get_bishop_moves, board.pieces(Piece::Pawn)) & all(Piece::Bishop))
        | (rays(get_rook_moves, board.pieces(Piece::Pawn)) & all(Piece::Rook));
    let at_the_queen = (knight_targets(queens) & enemy.knights)
        | (((queen_diagonals & enemy.bishops) | (queen_lines & enemy.rooks)) & attacked_twice);

    let steps = advancing & empty;
    let pushes = (steps | homewards(steps & SIXTH_RANK)) & empty & !own.pawns & tenable;
    let passers = homewards(enemies & both(|_| planes.passed_pawns()));

    kernels.count([
        // Room to move: the enemy's, and that of the side's own minor pieces.
        by_minors & free,
        enemy.rooks & free,
        enemy.queens & free,
        enemy.knights & free,
        (own.knights | own.bishops) & !(friends | enemy.pawns) & (defended_twice | !attacked),
        // The squares round the king, and its ways out.
        own.king & by_minors,
        own.king & enemy.rooks,
        own.king & enemy.queens,
        own.king & by_pair,
        own.king & attacked & !guarded,
        own.king & !(attacked | friends),
        both(|color| {
            let rights = board.castle_rights(color);
            BitBoard(2 * u64::from(rights.short.is_some()) + u64::from(rights.long.is_some()))
        }),
        // Checks that cost nothing, those that fork, and those that only pieces stand in the way of.
        safe & (knight_checks | (diagonals & enemy.bishops)),
        safe & lines & enemy.rooks,
        safe & (diagonals | lines) & enemy.queens,
        safe & knight_checks & knight_targets(majors | (pieces & !defended)),
        enemies & lined_up,
        // Pieces under attack.
        (enemy.pawns & pieces) | (by_minors & majors) | (enemy.rooks & queens),
        attacked & pieces & !own.pawns,
        attacked & pieces & !defended,
        attacked & pawns & !defended,
        attacked & pawns & !own.pawns,
        attacked & (pawns | pieces) & !well_guarded,
        attacked_twice & friends & !(defended_twice | own.pawns),
        by_minors & pieces & !majors,
        // Pieces that may be attacked next.
        pieces & !defended,
        pawns & !defended,
        at_the_queen & free & !defended_twice,
        pieces & beside(homewards(pushes)),
        // Pawns that have come far and can go on, passed ones that can, and those far from the king.
        steps & homewards(OWN_HALF) & !own.pawns & tenable,
        passers & empty & tenable,
        passers & OWN_HALF & !grown(own.king),
    ])
}
