//! A game in some position, with its type erased. Moves cross this boundary as JSON.

use serde_json::Value;

use super::EngineError;
use super::trace::{Trace, TracePlan};
use super::{Algorithm, Probabilities};
use crate::games::Ending;
use crate::search::{Limits, Outcome, Searcher, Side, StoppedBy};

/// A roll of two dice.
pub(crate) type Dice = [u8; 2];

/// One search to run.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub algorithm: Algorithm,
    pub limits: Limits,
    /// How many of the best moves to value.
    pub lines: usize,
    /// Value this legal move and no other.
    pub only: Option<&'a Value>,
    pub book: bool,
}

/// A move that a search has valued.
pub(super) struct Valued {
    pub chosen: Value,
    pub detail: Value,
    /// The move itself, and the best play after it.
    pub line: Vec<Value>,
    pub score: f64,
    pub exact: bool,
    pub outcome: Option<Outcome>,
    pub probabilities: Option<Probabilities>,
}

/// What a search found.
pub(super) struct Findings {
    /// Best first. Empty only if the game is over.
    pub moves: Vec<Valued>,
    pub nodes: u64,
    pub depth: u32,
    pub stopped_by: StoppedBy,
}

/// Told of each finished depth.
pub(super) type Progress<'a> = Option<&'a mut dyn FnMut(Findings)>;

pub(super) trait AnyState: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn to_move(&self) -> Side;
    fn ending(&self) -> Option<Ending>;
    fn board(&self) -> Value;
    fn rules(&self) -> Value;
    fn drawing(&self) -> String;

    /// Every legal move, in canonical form. Asked only when a move can be played.
    fn legal_moves(&self) -> Vec<Value>;

    /// The detail of each of `legal_moves`.
    fn legal_move_details(&self) -> Vec<Value>;

    /// Plays the move that `text` names and gives its canonical form, or says why it is illegal and
    /// changes nothing. In a game with dice, `text` may carry its roll, which is then used up.
    fn play(&mut self, text: &Value) -> Result<Value, String>;

    /// Asked only of an unfinished game, with its dice rolled, for an algorithm that the game has.
    fn search(&self, searcher: &mut Searcher, plan: Plan, progress: Progress) -> Findings;

    /// What a legal move looks worth to the mover with no lookahead at all.
    fn glance(&self, legal: &Value) -> f64;

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, EngineError>;

    /// This position for players who pass over a draw that they could claim.
    fn playing_on(&self) -> Box<dyn AnyState> {
        self.duplicate()
    }

    /// The roll that the mover has to play.
    fn dice(&self) -> Option<Dice> {
        None
    }

    /// Gives the mover a roll, in place of any that it has.
    fn roll(&mut self, _dice: Dice) {}

    /// The roll that an entry of `moves` carries.
    fn roll_in(&self, _text: &Value) -> Option<Dice> {
        None
    }

    /// The only legal move, if it does nothing and so is no decision at all.
    fn forced_pass(&self) -> Option<Value> {
        None
    }

    /// A short standard name for the position, where the game has one.
    fn position_id(&self) -> Option<String> {
        None
    }

    /// What the caller's board said that is not taken into account.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}
