//! The things that the evaluation counts, and where their weights lie.

/// A run of weights. Ranks count from 0 on the owner's side; men go pawn, knight, bishop, rook, queen, king.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tools"), allow(dead_code, reason = "only the tuner reads the layout"))]
pub struct Term {
    /// The name of its constant.
    pub name: &'static str,
    /// The index of its first weight.
    pub start: usize,
    /// How many weights it has.
    pub len: usize,
    /// Its weights form rows of this many, in which neighbours should be alike.
    pub row: usize,
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $rows:literal x $row:literal,)*) => {
        terms!(@from 0; $($(#[$doc])* $name $rows $row)*);
        /// Every term, in the order of the weights.
        #[cfg(feature = "tools")]
        pub const TERMS: &[Term] = &[$($name),*];
        /// How many weights there are.
        pub const WEIGHT_COUNT: usize = 0 $(+ $name.len)*;
    };
    (@from $start:expr;) => {};
    (@from $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $row:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term =
            Term { name: stringify!($name), start: $start, len: $rows * $row, row: $row };
        terms!(@from $name.start + $name.len; $($rest)*);
    };
}

terms! {
    /// By man.
    MATERIAL: 5 x 1,
    /// By man, file from the nearer edge, and rank.
    PLACEMENT: 24 x 8,
    /// Having the move.
    TEMPO: 1 x 1,

    /// By the squares that it reaches, less those of its own pawns and those that pawns guard.
    KNIGHT_MOBILITY: 1 x 9,
    /// Likewise.
    BISHOP_MOBILITY: 1 x 14,
    /// Likewise.
    ROOK_MOBILITY: 1 x 15,
    /// Likewise.
    QUEEN_MOBILITY: 1 x 28,
    /// Two bishops.
    BISHOP_PAIR: 1 x 1,
    /// For each own pawn on a bishop's colour: free, or blocked.
    BISHOP_PAWNS: 2 x 1,
    /// A knight or a bishop far up, guarded by a pawn, that no pawn can drive off.
    OUTPOST: 2 x 1,
    /// A knight or a bishop right behind a pawn.
    MINOR_BEHIND_PAWN: 1 x 1,
    /// A rook on a file that is open, or half open.
    ROOK_FILE: 2 x 1,
    /// By piece, and its distance from its own king.
    KING_DISTANCE: 4 x 8,

    /// A pawn with none on the files beside it: opposed, or on a half-open file.
    ISOLATED: 2 x 1,
    /// A pawn that has been left behind and cannot safely advance: likewise.
    BACKWARD: 2 x 1,
    /// A pawn behind another.
    DOUBLED: 1 x 1,
    /// A pawn beside another, by rank.
    PHALANX: 1 x 7,
    /// A pawn guarded by another, by rank.
    SUPPORTED: 1 x 7,
    /// A passed pawn, by rank.
    PASSED: 1 x 7,
    /// More, the further it is: that it is blocked, faces a guarded square, can step, or can run.
    PASSED_PATH: 4 x 1,
    /// Likewise: for each step of its own king from the square ahead, and of the other.
    PASSED_KING_DISTANCE: 2 x 1,
    /// Likewise: that its own rook is behind it.
    PASSED_WITH_ROOK: 1 x 1,
    /// A passed pawn that a king with no pieces cannot catch.
    UNSTOPPABLE: 1 x 1,

    /// The right to castle.
    CASTLING: 1 x 1,
    /// By the rank of the nearest own pawn, from the second to none: on the king's file, and the
    /// outer and the inner one beside it.
    SHELTER: 3 x 7,
    /// The same for the nearest enemy pawn on each of those files: free, or blocked.
    STORM: 2 x 7,
    /// By piece, for each square that it attacks around the enemy king.
    KING_ZONE_ATTACKS: 4 x 1,
    /// With a queen, for each square on an open line to the enemy king.
    KING_EXPOSURE: 1 x 1,
    /// By the sum of the attackers, weak squares and checks, which are worse together than apart:
    /// without a queen, and with one.
    KING_DANGER: 2 x 14,
    /// By piece, that it can check from a safe square: likewise.
    SAFE_CHECK: 8 x 1,

    /// By the man attacked: by a pawn, by a knight or a bishop, and by a rook.
    THREAT: 15 x 1,
    /// An attacked pawn, or piece, with no guard.
    HANGING: 2 x 1,
    /// A piece that a pawn can attack with a safe step.
    PUSH_THREAT: 1 x 1,
    /// A square that both sides attack and the enemy does not hold firmly.
    CONTESTED: 1 x 1,
}
