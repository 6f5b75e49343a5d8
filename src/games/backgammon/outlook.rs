//! What a position is worth without search.

use std::sync::LazyLock;

use super::board::{Board, CHECKERS, Checkers, OFF};
use super::evaluation::bear_off::BearOff;
use super::evaluation::janowski::{Janowski, efficiency};
use super::evaluation::{Evaluator, Networks};
use super::search::Double;
use super::stakes::Contest;
use super::{Chances, CubeAction, Position, Stage};
use crate::search::Side;

static EVALUATOR: LazyLock<Evaluator> = LazyLock::new(|| Evaluator {
    networks: Networks::read(include_bytes!("evaluation/weights.bin"))
        .expect("the weights fit the networks"),
    bear_off: BearOff::read(include_bytes!("evaluation/bear-off.bin"))
        .expect("the table is of this version"),
});

impl Board {
    /// For the side about to roll.
    pub(super) fn chances(&self) -> Chances {
        EVALUATOR.chances(self)
    }
}

/// A side's chances if the game is played out, and its equity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    pub chances: Chances,
    /// Without a cube, the equity follows from the chances.
    cubeful: Option<f32>,
}

impl Outlook {
    pub fn equity(&self) -> f32 {
        self.cubeful.unwrap_or_else(|| self.chances.equity())
    }

    /// This outlook, where a dropped double settles the gain.
    pub fn with_equity(self, equity: f32) -> Self {
        Self { cubeful: Some(equity), ..self }
    }

    /// For the other side.
    pub fn flipped(self) -> Self {
        Self { chances: self.chances.flipped(), cubeful: self.cubeful.map(|equity| -equity) }
    }

    /// The mean of outlooks that are each as likely as their weight says.
    pub fn mean(weighted: &[(Self, u8)]) -> Self {
        let total: f32 = weighted.iter().map(|&(_, weight)| f32::from(weight)).sum();
        let mean = |part: &dyn Fn(&Self) -> f32| {
            weighted.iter().map(|(it, weight)| part(it) * f32::from(*weight)).sum::<f32>() / total
        };
        let chances = Chances(std::array::from_fn(|end| mean(&|it| it.chances.0[end])));
        let has_cube = weighted.iter().any(|(it, _)| it.cubeful.is_some());
        Self { chances, cubeful: has_cube.then(|| mean(&Self::equity)) }
    }
}

impl Position {
    pub(super) fn outlook(&self, side: Side) -> Outlook {
        if side == self.side { self.prospects() } else { self.prospects().flipped() }
    }

    fn model(&self, chances: Chances) -> Janowski<'_, Contest> {
        Janowski::new(&self.stakes.contest, self.side, chances, efficiency(&self.board))
    }

    /// For the side on roll, with the best of any cube action that is still open on this turn.
    fn cubeful_equity(&self, chances: Chances) -> f32 {
        let Self { side, stakes, .. } = *self;
        if let Some(multiple) = self.board.points_lost() {
            return -stakes.worth(!side, multiple);
        }
        let model = self.model(chances);
        let cube = stakes.cube;
        match self.stage {
            Stage::MayDouble => model.undoubled(side, cube).max(model.doubled(side, cube)),
            Stage::Doubled => model.doubled(side, cube),
            Stage::Dropped => stakes.worth(side, 1),
            Stage::ToRoll | Stage::Rolled(_) => model.undoubled(side, cube),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.multiple_lost().is_some()
    }

    /// For the side about to roll, or its result if the game is over.
    pub(super) fn prospects(&self) -> Outlook {
        let chances = self.board.chances();
        Outlook { chances, cubeful: self.stakes.has_cube().then(|| self.cubeful_equity(chances)) }
    }

    /// The double that the side about to roll may offer first.
    pub(super) fn double(&self) -> Option<Double> {
        let Self { side, stakes, .. } = *self;
        (self.stage == Stage::MayDouble).then(|| {
            let model = self.model(self.board.chances());
            Double {
                taken: self.after(CubeAction::Take),
                dropped: stakes.worth(side, 1),
                gain: model.doubled(side, stakes.cube) - model.undoubled(side, stakes.cube),
            }
        })
    }

    /// How many checkers the side that has just played has borne off.
    pub(super) fn headway(&self) -> u8 {
        self.board.opponent.on(OFF)
    }

    /// Whether the end is so near that looking at every play may well reach it.
    pub(super) fn is_ending(&self) -> bool {
        const FEW_CHECKERS: u8 = 4;
        const FEW_PIPS: u32 = 24;
        let Board { mover, opponent } = &self.board;
        let is_nearly_off =
            |side: &Checkers| CHECKERS - side.on(OFF) <= FEW_CHECKERS && side.pips() <= FEW_PIPS;
        !self.board.has_contact() && (is_nearly_off(mover) || is_nearly_off(opponent))
    }
}
