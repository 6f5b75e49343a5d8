//! The rules: area scoring after two passes, positional superko, and no suicide.

use std::sync::Arc;

use super::points::{PASS, Point, Points};
use super::stones::Stones;
use crate::search::score::WIN;
use crate::search::{Game, Score, Side};

/// How many steps from a stone the estimate counts an empty point as that side's.
const INFLUENCE_STEPS: usize = 3;

#[derive(Clone)]
pub(crate) struct Position<const W: usize> {
    pub stones: Stones<W>,
    pub size: usize,
    /// A multiple of a half.
    pub komi: f64,
    pub mover: Side,
    /// The passes since the last stone. Two end the game.
    pub passes: u8,
    /// Where the mover may not retake at once.
    pub ko: Option<Point>,
    /// The last move, or a pass if it is unknown.
    pub last: Point,
    past: Option<Arc<Past<W>>>,
}

/// An earlier board. The positions of a game or a search share these, so that none copies its history.
struct Past<const W: usize> {
    sides: [Points<W>; 2],
    /// The most stones that each side had, then or before. It ends most searches for a repetition at once.
    most: [u32; 2],
    before: Option<Arc<Self>>,
}

impl<const W: usize> Drop for Past<W> {
    /// In a loop, as recursion would overflow the stack after a long game.
    fn drop(&mut self) {
        while let Some(mut unshared) = self.before.take().and_then(Arc::into_inner) {
            self.before = unshared.before.take();
        }
    }
}

impl<const W: usize> Position<W> {
    /// A position with no past. Every chain must have a liberty.
    pub fn new(stones: Stones<W>, komi: f64, mover: Side) -> Self {
        let size = stones.board.len().isqrt() as usize;
        Self { stones, size, komi, mover, passes: 0, ko: None, last: PASS, past: None }
    }

    /// This position just after the mover lost a stone on `point` in a ko, if that can be.
    pub fn with_ko(&self, point: Point) -> Option<Self> {
        let is_empty = self.stones.empty().has(point);
        let before = self.stones.place(self.mover, point).filter(|_| is_empty)?;
        let taken = self.stones.ko_after(self.mover, point, &before)?;
        Some(Self::new(before, self.komi, !self.mover).play(taken))
    }

    fn past(&self) -> impl Iterator<Item = &Past<W>> {
        std::iter::successors(self.past.as_deref(), |past| past.before.as_deref())
    }

    /// The earlier boards, latest first.
    pub fn earlier(&self) -> impl Iterator<Item = Stones<W>> {
        self.past().map(|past| Stones { sides: past.sides, ..self.stones })
    }

    /// Where the mover's stone would bring back an earlier board.
    pub fn repeating(&self) -> Points<W> {
        let own = self.stones.of(self.mover);
        let side = self.mover.index();
        let count = own.len();
        // A move adds one of the mover's stones, and removes none of them.
        let repeats = |past: &Past<W>| {
            let point =
                (past.sides[side] - own).first().filter(|_| own.is_within(past.sides[side]))?;
            let is_empty = self.stones.empty().has(point);
            (is_empty && self.stones.place(self.mover, point)?.sides == past.sides).then_some(point)
        };
        self.past().take_while(|past| past.most[side] > count).filter_map(repeats).collect()
    }

    /// Where the mover may put a stone.
    pub fn legal_points(&self) -> Points<W> {
        let empty = self.stones.empty();
        let enclosed = (empty - empty.adjacent()).iter();
        let suicides = enclosed.filter(|&point| self.stones.place(self.mover, point).is_none());
        empty - suicides.collect() - self.repeating()
    }

    /// What black's `lead` in area is worth to the mover, after komi.
    pub fn margin(&self, lead: i32) -> f64 {
        let for_black = f64::from(lead) - self.komi;
        if self.mover == Side::First { for_black } else { -for_black }
    }

    /// The mover's result if the game ended as the board stands.
    pub fn result_as_it_stands(&self) -> Score {
        let margin = self.margin(self.stones.lead());
        WIN * (Score::from(margin > 0.0) - Score::from(margin < 0.0))
    }

    /// Whether the mover can end the game now, and win.
    pub fn wins_by_passing(&self) -> bool {
        self.passes == 1 && self.result_as_it_stands() > 0
    }
}

impl<const W: usize> Game for Position<W> {
    type Move = Point;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.mover
    }

    fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.legal_points().iter().chain([PASS])
    }

    fn play(&self, point: Point) -> Self {
        let mover = !self.mover;
        let last = point;
        let before = self.past.clone();
        let placed = (point != PASS).then(|| self.stones.place(self.mover, point));
        let Some(stones) = placed.flatten() else {
            return Self { mover, passes: self.passes + 1, ko: None, last, past: before, ..*self };
        };
        let sides = self.stones.sides;
        let so_far = before.as_ref().map_or([0; 2], |past| past.most);
        let most = [0, 1].map(|side| so_far[side].max(sides[side].len()));
        let past = Some(Arc::new(Past { sides, most, before }));
        let ko = self.stones.ko_after(self.mover, point, &stones);
        Self { stones, mover, passes: 0, ko, last, past, ..*self }
    }

    fn final_value(&self) -> Option<Score> {
        (self.passes >= 2).then(|| self.result_as_it_stands())
    }

    /// Gives each empty point to the nearer side. It knows nothing of life and death.
    fn estimate(&self) -> Score {
        let [mut black, mut white] = self.stones.sides;
        for _ in 0..INFLUENCE_STEPS {
            let free = self.stones.board - (black | white);
            let [near_black, near_white] = [black, white].map(|held| held.adjacent() & free);
            (black, white) = (black | (near_black - near_white), white | (near_white - near_black));
        }
        let margin = self.margin(black.len() as i32 - white.len() as i32);
        // A lead of twice the board's width is taken for a 73% chance of winning.
        (100.0 * margin / self.size as f64) as Score
    }
}
