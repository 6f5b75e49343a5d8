//! What a game provides, beyond its rules, to be played through JSON and in the terminal.

use serde_json::{Value, json};

use super::Reason;
use crate::input::{InputError, plain_text};
use crate::search::Game;

/// Why a move was not played.
pub(crate) enum Refusal {
    /// It is illegal, for this reason.
    Illegal(String),
    /// The game could not play it.
    Failed(InputError),
}

impl From<String> for Refusal {
    fn from(why: String) -> Self {
        Self::Illegal(why)
    }
}

/// How a game's positions and moves are written and read. With this and
/// [`Searchable`](crate::search::Searchable), a game can join a [`Catalogue`](crate::Catalogue).
///
/// Only [`Notation::board`] and [`Notation::write_move`] are required. Sessions and records store what
/// those two and [`Notation::rules`] give, so the game must go on reading it.
pub trait Notation: Game + Send + Sync + 'static {
    /// The board, in its canonical form. With the rules and the side to move, it must give this position again.
    fn board(&self) -> Value;

    /// A legal move, in its canonical form.
    fn write_move(&self, legal: Self::Move) -> Value;

    /// An object with every option of the game, defaults included.
    fn rules(&self) -> Value {
        json!({})
    }

    /// The legal move that `text` names. The error says why there is none, as in "cell 4 is taken".
    ///
    /// By default it reads the canonical form, and a string that spells that form, as a terminal sends.
    fn read_move(&self, text: &Value) -> Result<Self::Move, String> {
        let spelt = text.as_str().and_then(|text| text.parse::<Value>().ok());
        let find =
            |wanted: &Value| self.legal_moves().find(|&legal| self.write_move(legal) == *wanted);
        find(text).or_else(|| find(spelt.as_ref()?)).ok_or_else(|| "it is not legal".to_owned())
    }

    /// For the refusal of `typed`: a legal move in the same notation, and how far it is from what was
    /// typed. The nearest few are listed. By default, the canonical form and its edit distance.
    fn suggestion(&self, legal: Self::Move, typed: &Value) -> (String, usize) {
        by_spelling(plain_text(&self.write_move(legal)), typed)
    }

    /// What a client with no rules code needs to offer and animate a legal move.
    fn move_detail(&self, _legal: Self::Move) -> Value {
        json!({})
    }

    /// The board in a few characters, as rows, for a node of a trace.
    fn sketch(&self) -> Vec<String> {
        let board = self.board();
        serde_json::from_value(board.clone()).unwrap_or_else(|_| vec![plain_text(&board)])
    }

    /// The board for a terminal, labelled so that a person can name a move.
    fn drawing(&self) -> String {
        self.sketch().into_iter().map(|row| row + "\n").collect()
    }

    /// Why a finished game ended. Who won is told by [`Game::final_value`].
    fn reason(&self) -> Reason {
        Reason::Rules
    }

    /// The cells that won a finished game, counted row by row from 0 at the top left.
    fn winning_line(&self) -> Option<Vec<u16>> {
        None
    }

    /// A short standard name for the position, where the game has one.
    fn position_id(&self) -> Option<String> {
        None
    }

    /// The position for players who pass over a draw that they could claim.
    fn unclaimed(&self) -> Self {
        self.clone()
    }
}

/// `name` as a [`Notation::suggestion`], at its edit distance from `typed`.
pub(super) fn by_spelling(name: String, typed: &Value) -> (String, usize) {
    let distance = strsim::osa_distance(&name, &plain_text(typed));
    (name, distance)
}
