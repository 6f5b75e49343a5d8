//! A position, and the moves that lead on from it.

use super::board::{Board, Checkers};
use super::roll::Roll;
use super::stakes::Stakes;
use crate::search::{Chance, Game, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    /// The side on roll, even while the other answers its double.
    pub side: Side,
    pub stage: Stage,
    pub stakes: Stakes,
}

/// How far a turn has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    MayDouble,
    Doubled,
    Dropped,
    ToRoll,
    Rolled(Roll),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Cube(CubeAction),
    Roll(Roll),
    /// A play, as the board that it leads to.
    Play(Board),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CubeAction {
    NoDouble,
    Double,
    Take,
    Drop,
}

impl Position {
    /// The start of a turn.
    pub fn new(board: Board, side: Side, stakes: Stakes) -> Self {
        let may_double = stakes.may_double(side) && board.points_lost().is_none();
        let stage = if may_double { Stage::MayDouble } else { Stage::ToRoll };
        Self { board, side, stage, stakes }
    }

    pub fn roll(&self) -> Option<Roll> {
        if let Stage::Rolled(roll) = self.stage { Some(roll) } else { None }
    }

    pub fn cube_actions(&self) -> &'static [CubeAction] {
        match self.stage {
            Stage::MayDouble => &[CubeAction::NoDouble, CubeAction::Double],
            Stage::Doubled => &[CubeAction::Take, CubeAction::Drop],
            _ => &[],
        }
    }

    pub fn after(&self, action: CubeAction) -> Self {
        match action {
            CubeAction::NoDouble => Self { stage: Stage::ToRoll, ..*self },
            CubeAction::Double => Self { stage: Stage::Doubled, ..*self },
            CubeAction::Drop => Self { stage: Stage::Dropped, ..*self },
            CubeAction::Take => {
                let cube = self.stakes.cube.taken_by(!self.side);
                Self { stage: Stage::ToRoll, stakes: Stakes { cube, ..self.stakes }, ..*self }
            }
        }
    }

    /// The player's move that leads to `child`.
    pub fn move_to(&self, child: &Self) -> Move {
        let action = self.cube_actions().iter().find(|&&action| self.after(action) == *child);
        action.map_or(Move::Play(child.board), |&action| Move::Cube(action))
    }

    /// If the game is over, by how many times the cube's value the side to move has lost.
    pub fn multiple_lost(&self) -> Option<u8> {
        if self.stage == Stage::Dropped { Some(1) } else { self.board.points_lost() }
    }

    pub fn checkers(&self, side: Side) -> Checkers {
        if side == self.side { self.board.mover } else { self.board.opponent }
    }
}

/// To the six places that single precision can vouch for.
pub fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6
}

impl Game for Position {
    type Move = Move;
    type Value = f64;

    fn to_move(&self) -> Side {
        if matches!(self.stage, Stage::Doubled | Stage::Dropped) { !self.side } else { self.side }
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let rolls = if self.is_chance() { &Roll::ALL[..] } else { &[] };
        let mut plays = Vec::new();
        if let Some(roll) = self.roll() {
            self.board.plays(roll, &mut plays);
        }
        let actions = self.cube_actions().iter().copied().map(Move::Cube);
        actions
            .chain(rolls.iter().copied().map(Move::Roll))
            .chain(plays.into_iter().map(Move::Play))
    }

    fn play(&self, chosen: Move) -> Self {
        match chosen {
            Move::Cube(action) => self.after(action),
            Move::Roll(roll) => Self { stage: Stage::Rolled(roll), ..*self },
            Move::Play(board) => Self::new(board, !self.side, self.stakes),
        }
    }

    fn final_value(&self) -> Option<f64> {
        self.multiple_lost().map(|multiple| -rounded(self.stakes.worth(!self.to_move(), multiple)))
    }

    fn estimate(&self) -> f64 {
        // Summed as the side that just played sums it, so that traces and replies agree to the digit.
        -rounded(self.outlook(!self.to_move()).equity())
    }
}

impl Chance for Position {
    const LUCK_COSTS_DEPTH: bool = false;

    fn is_chance(&self) -> bool {
        self.stage == Stage::ToRoll
    }

    fn probability(&self, outcome: Move) -> f64 {
        match outcome {
            Move::Roll(roll) => f64::from(roll.ways()) / 36.0,
            Move::Cube(_) | Move::Play(_) => 0.0,
        }
    }
}
