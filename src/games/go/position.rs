//! A position and its legal moves: ko, superko, and no suicide. Two passes end the game.

use std::sync::{Arc, OnceLock};

use super::points::{PASS, Point, Points};
use super::rules::{KoRule, Rules};
use super::stones::Stones;
use crate::search::score::WIN;
use crate::search::{Game, Score, Side};

/// How many steps from a stone the estimate counts an empty point as that side's.
const INFLUENCE_STEPS: usize = 3;

#[derive(Clone)]
pub(crate) struct Position<const W: usize> {
    pub stones: Stones<W>,
    pub size: usize,
    pub rules: Rules,
    /// The lead in area that black must beat, in a game that is played out. It is a multiple of a half.
    pub komi: f64,
    /// The stones that each side has taken.
    pub prisoners: [u32; 2],
    /// The stones that come off if the game ends before another is played, judged when first needed.
    /// Within a search there are none, as it plays on until no stone is in doubt.
    pub dead: Option<Arc<OnceLock<Points<W>>>>,
    /// Whether a pass here brings the end no nearer, for a search that is not to value the count.
    pub ignores_pass: bool,
    pub mover: Side,
    /// The passes since the last stone. Two end the game.
    pub passes: u8,
    /// Where the mover may not retake at once.
    pub ko: Option<Point>,
    /// The last move, or a pass if it is unknown.
    pub last: Point,
    pub(super) past: Option<Arc<Past<W>>>,
}

/// An earlier board. The positions of a game or a search share these, so that none copies its history.
pub(super) struct Past<const W: usize> {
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
    /// A position with no past, under Tromp-Taylor rules. Every chain must have a liberty.
    pub fn new(stones: Stones<W>, komi: f64, mover: Side) -> Self {
        let size = stones.board.len().isqrt() as usize;
        Self {
            stones,
            size,
            rules: Rules::tromp_taylor(komi),
            komi,
            prisoners: [0; 2],
            dead: None,
            ignores_pass: false,
            mover,
            passes: 0,
            ko: None,
            last: PASS,
            past: None,
        }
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
        let banned = match self.rules.ko {
            KoRule::Superko => self.repeating(),
            KoRule::Simple => self.ko.into_iter().collect(),
        };
        empty - suicides.collect() - banned
    }

    /// Whether the last stone made a board for the third time, which under simple ko is a draw.
    pub fn is_third_occurrence(&self) -> bool {
        self.rules.ko == KoRule::Simple && self.passes == 0 && {
            let counts = self.stones.sides.map(Points::len);
            let may_be_equal =
                |past: &&Past<W>| past.most[0] >= counts[0] && past.most[1] >= counts[1];
            let mut equal =
                self.past().take_while(may_be_equal).filter(|it| it.sides == self.stones.sides);
            equal.nth(1).is_some()
        }
    }

    /// This position with no earlier boards.
    pub fn without_past(&self) -> Self {
        Self { past: None, ..self.clone() }
    }

    /// A lead of black's as the mover's, or the other way round.
    pub fn for_mover(&self, lead: f64) -> f64 {
        if self.mover == Side::First { lead } else { -lead }
    }

    /// What black's `lead` in area is worth to the mover, after komi.
    pub fn margin(&self, lead: i32) -> f64 {
        self.for_mover(f64::from(lead) - self.komi)
    }

    /// The mover's result if the game ended now.
    pub fn result_now(&self) -> Score {
        let margin = match self.dead {
            Some(_) => self.for_mover(self.black_margin()),
            None => self.margin(self.stones.lead()),
        };
        WIN * (Score::from(margin > 0.0) - Score::from(margin < 0.0))
    }

    /// Whether the mover can end the game now, and win.
    pub fn wins_by_passing(&self) -> bool {
        self.passes == 1 && self.result_now() > 0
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
            let passes = self.passes + u8::from(!self.ignores_pass);
            let dead = self.dead.clone();
            return Self {
                mover,
                passes,
                ko: None,
                last,
                past: before,
                dead,
                ignores_pass: false,
                ..*self
            };
        };
        let sides = self.stones.sides;
        let so_far = before.as_ref().map_or([0; 2], |past| past.most);
        let most = [0, 1].map(|side| so_far[side].max(sides[side].len()));
        let past = Some(Arc::new(Past { sides, most, before }));
        let ko = self.stones.ko_after(self.mover, point, &stones);
        let mut prisoners = self.prisoners;
        prisoners[self.mover.index()] += (self.stones.of(mover) - stones.of(mover)).len();
        Self {
            stones,
            mover,
            passes: 0,
            ko,
            last,
            past,
            prisoners,
            dead: None,
            ignores_pass: false,
            ..*self
        }
    }

    fn final_value(&self) -> Option<Score> {
        if self.passes >= 2 {
            Some(self.result_now())
        } else {
            self.is_third_occurrence().then_some(0)
        }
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
