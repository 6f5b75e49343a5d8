//! The games on offer. This is where each game's type is erased.

use super::Algorithm;
use super::diceless::Eraser;
use super::state::AnyState;
use crate::games::backgammon;
use crate::games::chess::Chess;
use crate::games::connect_four::ConnectFour;
use crate::games::kalah::Kalah;
use crate::games::mnk::{Gomoku, TicTacToe};
use crate::games::{Definition, InputCode, InputError, Profile, ScoreUnit, Setup, quoted};

pub(crate) static GAMES: &[GameKind] = &[
    GameKind::of::<TicTacToe>(),
    GameKind::of::<Gomoku>(),
    GameKind::of::<ConnectFour>(),
    GameKind::of::<Kalah>(),
    GameKind::of::<Chess>(),
    GameKind { profile: backgammon::PROFILE, has_dice: true, open: super::dice::open },
];

/// A game, whatever the type of its positions.
pub(crate) struct GameKind {
    pub profile: Profile,
    pub has_dice: bool,
    /// Checks a setup's board, turn and rules.
    pub(super) open: fn(&Setup) -> Result<Box<dyn AnyState>, InputError>,
}

impl GameKind {
    const fn of<D: Definition>() -> Self {
        Self { profile: D::PROFILE, has_dice: false, open: |setup| D::read(setup, Eraser) }
    }

    pub fn named(name: &str) -> Result<&'static Self, InputError> {
        let is_named =
            |game: &&Self| game.profile.name == name || game.profile.aliases.contains(&name);
        GAMES.iter().find(is_named).ok_or_else(|| {
            let names: Vec<_> = GAMES.iter().map(|game| game.profile.name).collect();
            let detail = format!(
                "there is no game {}; the games are {}",
                quoted(&name.into()),
                names.join(", ")
            );
            InputError::new(InputCode::UnknownGame, "game", detail)
        })
    }

    pub fn algorithms(&self) -> &'static [Algorithm] {
        use Algorithm::{AlphaBeta, Auto, Expectiminimax, FirstWin, Minimax, Negamax};
        match self.profile.score_unit {
            _ if self.has_dice => &[Auto, Expectiminimax],
            ScoreUnit::WinDistance | ScoreUnit::Centipawns => {
                &[Auto, Minimax, Negamax, FirstWin, AlphaBeta]
            }
            ScoreUnit::Seeds | ScoreUnit::Points => &[Auto, Minimax, Negamax, AlphaBeta],
        }
    }

    pub fn check_algorithm(&self, algorithm: Algorithm) -> Result<(), InputError> {
        if self.algorithms().contains(&algorithm) {
            return Ok(());
        }
        let names: Vec<_> = self.algorithms().iter().map(|known| known.name()).collect();
        let detail = format!(
            "{} does not serve {}; use one of {}",
            algorithm.name(),
            self.profile.name,
            names.join(", ")
        );
        Err(InputError::invalid("algorithm", detail))
    }
}
