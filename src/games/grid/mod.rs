//! Boards of X and O stones, as Go and the games of lines share them.

mod cells;
mod layout;
mod move_list;
mod picture;
mod reading;
mod schemas;
mod square;

pub(super) use self::schemas::schemas;
pub(super) use self::square::SquareSide;
use super::Reason;
use crate::input::InputError;
use crate::search::{Score, Side};
pub(crate) use move_list::{split_cells, split_points};

pub(super) const SIDES: [&str; 2] = ["X", "O"];

/// Steps as (row, column): across, down and along the two diagonals.
pub(super) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// What a game allows of its grid.
pub(super) struct GridForm {
    /// Rows and columns, where the rules state them.
    pub stated: (Option<usize>, Option<usize>),
    pub default: (usize, usize),
    pub rows: std::ops::RangeInclusive<usize>,
    pub columns: std::ops::RangeInclusive<usize>,
    /// Whether red and yellow name the sides too.
    pub colours: bool,
}

/// What wins.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub length: usize,
    pub overline_wins: bool,
}

/// Stones on a rectangle, row by row from the top left. Plain and slow: for reading and writing only.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<Option<Side>>,
}

impl Grid {
    /// The canonical form: a string for each row.
    pub fn row_texts(&self) -> Vec<String> {
        self.cells
            .chunks(self.columns)
            .map(|row| row.iter().map(|&cell| symbol(cell)).collect())
            .collect()
    }

    /// Each stone, with its cell.
    pub fn stones(&self) -> impl Iterator<Item = (usize, Side)> {
        self.cells.iter().enumerate().filter_map(|(cell, &stone)| Some((cell, stone?)))
    }

    pub fn winning_line(&self, goal: Goal) -> Option<Vec<u16>> {
        Side::BOTH.into_iter().find_map(|side| self.line(side, goal))
    }

    /// Checks that play could have reached this board, and tells whose turn it is. `may_be_last`
    /// says whether the stone in a cell could have been placed after all the others.
    pub fn turn(
        &self,
        goal: Goal,
        stated: Option<Side>,
        may_be_last: impl Fn(usize) -> bool,
    ) -> Result<Side, InputError> {
        let [x, o] =
            Side::BOTH.map(|side| self.stones().filter(|&(_, owner)| owner == side).count());
        let counts = || format!("X has {x} stones and O has {o}");
        let winner = match Side::BOTH.map(|side| self.line(side, goal).is_some()) {
            [true, true] => {
                return Err(InputError::impossible(
                    "two_winners",
                    "both X and O have a line, but a game ends at the first",
                ));
            }
            [x_won, o_won] => x_won.then_some(Side::First).or(o_won.then_some(Side::Second)),
        };
        if x.abs_diff(o) > 1 {
            let detail = format!(
                "{}, so {} has moved too often: the counts differ by one at most",
                counts(),
                SIDES[usize::from(o > x)]
            );
            return Err(InputError::impossible("too_many_stones", detail));
        }
        let by_count = (x != o).then_some(if x < o { Side::First } else { Side::Second });
        if let Some(winner) = winner
            && (by_count == Some(winner) || !self.was_won_by_last_move(winner, goal, may_be_last))
        {
            let detail = format!(
                "play went on after {} had a line; take back the later moves",
                SIDES[winner.index()]
            );
            return Err(InputError::impossible("played_after_win", detail));
        }
        match (by_count.or(winner.map(|winner| !winner)), stated) {
            (Some(settled), Some(stated)) if settled != stated => {
                let why = if by_count.is_some() {
                    counts()
                } else {
                    format!("{} has just won", SIDES[stated.index()])
                };
                Err(InputError::wrong_turn(&why, SIDES[settled.index()]))
            }
            (Some(side), _) | (None, Some(side)) => Ok(side),
            (None, None) if x == 0 || x + o == self.cells.len() => Ok(Side::First),
            (None, None) => Err(InputError::turn_unknown(
                "X and O have as many stones and either may have begun",
                &SIDES,
            )),
        }
    }

    fn was_won_by_last_move(
        &self,
        winner: Side,
        goal: Goal,
        may_be_last: impl Fn(usize) -> bool,
    ) -> bool {
        let line = self.line(winner, goal).unwrap_or_default();
        line.into_iter().map(usize::from).filter(|&cell| may_be_last(cell)).any(|cell| {
            let mut before = self.clone();
            before.cells[cell] = None;
            before.line(winner, goal).is_none()
        })
    }

    /// The cells of a winning run of `side`'s stones.
    fn line(&self, side: Side, goal: Goal) -> Option<Vec<u16>> {
        let own = |start: usize, (down, across): (isize, isize), steps: isize| {
            let row = (start / self.columns)
                .checked_add_signed(down * steps)
                .filter(|&row| row < self.rows)?;
            let column = (start % self.columns)
                .checked_add_signed(across * steps)
                .filter(|&column| column < self.columns)?;
            Some(row * self.columns + column).filter(|&cell| self.cells[cell] == Some(side))
        };
        let starts =
            self.stones().flat_map(|(start, _)| DIRECTIONS.map(|direction| (start, direction)));
        starts.filter(|&(start, direction)| own(start, direction, -1).is_none()).find_map(
            |(start, direction)| {
                let run = (0..).map_while(|steps| own(start, direction, steps));
                let length = run.clone().count();
                let wins = length == goal.length || (length > goal.length && goal.overline_wins);
                wins.then(|| run.map(|cell| cell as u16).collect())
            },
        )
    }
}

/// Why a game ended that is worth `result` to its mover.
pub(super) fn reason(result: Option<Score>) -> Reason {
    if result == Some(0) { Reason::BoardFull } else { Reason::Line }
}

pub(super) fn symbol(cell: Option<Side>) -> char {
    match cell {
        Some(Side::First) => 'X',
        Some(Side::Second) => 'O',
        None => '.',
    }
}
