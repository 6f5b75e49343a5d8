//! The rules.

use super::row::Row;
use crate::search::{Game, Score, Side};

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub pits: u8,
    /// Seeds a pit at the start, unless the board's seeds do not share out evenly.
    pub seeds: Option<u8>,
    pub empty_capture: bool,
}

impl Rules {
    /// Whether an exposed pit with these `seeds` is captured.
    #[inline(always)]
    pub fn captures(self, seeds: u8) -> bool {
        self.empty_capture || seeds > 0
    }
}

/// The board as the mover sees it.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(super) mine: Row,
    pub(super) theirs: Row,
    pub(super) my_store: u8,
    pub(super) their_store: u8,
    pub(super) to_move: Side,
    pub(super) rules: Rules,
}

/// What a move does.
pub(super) struct Sowing {
    /// The board afterwards, still as the sower sees it, and not yet swept.
    pub board: Position,
    /// Where the last seed fell, counting on from the sower's first pit.
    pub last: u8,
    pub captured: u8,
}

impl Sowing {
    #[inline(always)]
    pub fn gives_extra_turn(&self) -> bool {
        self.last == self.board.rules.pits
    }

    /// The other side's pit across from the last seed, if that fell in an empty pit of the sower's.
    #[inline(always)]
    pub fn exposed_pit(&self) -> Option<u8> {
        let pits = self.board.rules.pits;
        (self.last < pits && self.board.mine.seeds(self.last) == 1).then(|| pits - 1 - self.last)
    }
}

impl Position {
    /// A move as far as its last seed, before any capture.
    #[inline(always)]
    pub(super) fn spread(&self, pit: u8) -> Sowing {
        let mut board = *self;
        let pits = self.rules.pits;
        let mut seeds = board.mine.take(pit);
        let lap = 2 * pits + 1;
        if seeds >= lap {
            board.mine.sow(0, pits, seeds / lap);
            board.theirs.sow(0, pits, seeds / lap);
            board.my_store += seeds / lap;
            seeds %= lap;
        }
        let end = pit + seeds;
        board.mine.sow(pit + 1, end.min(pits - 1) - pit, 1);
        board.my_store += u8::from(end >= pits);
        board.theirs.sow(0, end.saturating_sub(pits).min(pits), 1);
        board.mine.sow(0, (end + 1).saturating_sub(lap), 1);

        Sowing { board, last: if end >= lap { end - lap } else { end }, captured: 0 }
    }

    #[inline(always)]
    pub(super) fn sow(&self, pit: u8) -> Sowing {
        let mut sowing = self.spread(pit);
        if let Some(opposite) = sowing.exposed_pit()
            && self.rules.captures(sowing.board.theirs.seeds(opposite))
        {
            sowing.captured =
                sowing.board.mine.take(sowing.last) + sowing.board.theirs.take(opposite);
            sowing.board.my_store += sowing.captured;
        }
        sowing
    }

    /// If either side is out of seeds, the rest go to their owner's store.
    #[inline(always)]
    pub(super) fn swept(self) -> Self {
        if self.mine != Row::EMPTY && self.theirs != Row::EMPTY {
            return self;
        }
        let (my_store, their_store) =
            (self.my_store + self.mine.total(), self.their_store + self.theirs.total());
        Self { mine: Row::EMPTY, theirs: Row::EMPTY, my_store, their_store, ..self }
    }

    #[inline(always)]
    pub(super) fn seen_by(self, side: Side) -> Self {
        if side == self.to_move {
            return self;
        }
        Self {
            mine: self.theirs,
            theirs: self.mine,
            my_store: self.their_store,
            their_store: self.my_store,
            to_move: side,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn seeds_in_play(&self) -> Score {
        Score::from(self.mine.total() + self.theirs.total())
    }

    #[inline(always)]
    pub(super) fn lead(&self) -> Score {
        Score::from(self.my_store) - Score::from(self.their_store)
    }
}

impl Game for Position {
    /// One of the mover's pits.
    type Move = u8;
    type Value = Score;

    #[inline(always)]
    fn to_move(&self) -> Side {
        self.to_move
    }

    #[inline(always)]
    fn legal_moves(&self) -> impl Iterator<Item = u8> {
        (0..self.rules.pits).filter(|&pit| self.mine.seeds(pit) > 0)
    }

    #[inline(always)]
    fn play(&self, pit: u8) -> Self {
        let sowing = self.sow(pit);
        sowing.board.swept().seen_by(if sowing.gives_extra_turn() {
            self.to_move
        } else {
            !self.to_move
        })
    }

    #[inline(always)]
    fn final_value(&self) -> Option<Score> {
        (self.mine == Row::EMPTY).then(|| self.lead())
    }

    /// A seed on one's own side is a little more likely to end in one's own store.
    fn estimate(&self) -> Score {
        self.lead() + (Score::from(self.mine.total()) - Score::from(self.theirs.total())) / 4
    }
}
