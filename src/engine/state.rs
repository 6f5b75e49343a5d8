//! A game in some position, with its type erased. Moves cross this boundary as JSON.

use serde_json::Value;

use crate::games::{CubeView, Dice, Ending, Notation, Ownership, Probabilities, Refusal, Stake};
use crate::input::InputError;
use crate::search::plan::Plan;
use crate::search::{Game, Line, Report, Searcher, Side};
use crate::teaching::trace::{Trace, TracePlan};

/// What happens next in a position.
#[derive(Debug, PartialEq)]
pub(crate) enum Phase {
    /// The side to move chooses.
    Decision,
    /// Luck does.
    Chance,
    Over(Ending),
}

/// A move in canonical form. The first of a line also has what a reply shows beside it.
#[derive(Default)]
pub(super) struct Annotated {
    pub text: Value,
    pub detail: Value,
    pub probabilities: Option<Probabilities>,
}

pub(super) type ValuedMove = Line<Annotated, f64>;

/// What a search of any game found.
pub(super) type Found = Report<Annotated, f64>;

/// Told of each finished depth.
pub(super) type Progress<'a> = Option<&'a mut dyn FnMut(Found)>;

/// Keep the result while playing many moves, so that a script's interpreter is started only once.
pub(crate) fn batch() -> impl Sized {
    #[cfg(feature = "scripts")]
    return crate::games::script::Batch::begin();
    #[cfg(not(feature = "scripts"))]
    std::marker::PhantomData::<()>
}

/// What depends on the kind of game. Each kind has an adapter that implements it.
pub(super) trait AnyState: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;

    fn notation(&self) -> &dyn AnyNotation;

    fn phase(&self) -> Phase;

    /// Plays the move that `text` names and gives its canonical form, or says why it is illegal and
    /// changes nothing. In a game with dice, `text` may carry its roll, which is then used up.
    fn play(&mut self, text: &Value) -> Result<Value, Refusal>;

    /// Asked only at a decision, for an algorithm that the game has.
    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError>;

    /// The same for an analysis, where a game's search for a move to play leaves some out.
    fn analyse(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        self.search(searcher, plan, progress)
    }

    /// In a game of territory, each point's likely owner. Unless the game is over, the analysis must follow.
    fn ownership(&self, _searcher: &mut Searcher, _plan: Plan<Value>) -> Option<Ownership> {
        None
    }

    /// In a game of territory, what its board does not show.
    fn ko_and_passes(&self) -> Option<(Value, u8)> {
        None
    }

    /// The static evaluation after a legal move, for the side that makes it.
    fn static_value(&self, legal: &Value) -> Result<f64, InputError>;

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError>;

    /// This position for players who pass over a draw that they could claim.
    fn playing_on(&self) -> Box<dyn AnyState> {
        self.duplicate()
    }

    /// How the game ends if `side` gives up. If it `is_single`, no gammon is counted.
    #[cfg(feature = "server")]
    fn resignation(&self, side: Side, _is_single: bool) -> Ending {
        Ending::new(Some(!side), crate::games::Reason::Resignation)
    }

    fn cube(&self) -> CubeView {
        CubeView::default()
    }

    /// `None` without a doubling cube.
    fn stake(&self) -> Option<Stake> {
        None
    }

    /// The move that the dice imply, if they come while the mover may double.
    fn no_double(&self) -> Option<Value> {
        None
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

    #[cfg(feature = "server")]
    fn forced_pass(&self) -> Option<Value> {
        None
    }
}

impl Clone for Box<dyn AnyState> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// [`Notation`] with its type erased, which is the same for every kind of game.
pub(super) trait AnyNotation {
    fn to_move(&self) -> Side;
    fn board(&self) -> Value;
    fn rules(&self) -> Value;
    fn drawing(&self) -> String;
    fn position_id(&self) -> Option<String>;

    fn view(&self) -> Option<Vec<Vec<String>>> {
        None
    }

    /// Asked only at a decision or where luck has moves of its own, as are the details.
    fn legal_moves(&self) -> Vec<Value>;
    fn legal_move_details(&self) -> Vec<Value>;
    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)>;
    #[cfg(feature = "server")]
    fn move_count(&self) -> usize {
        self.legal_moves().len()
    }
    fn move_detail(&self, legal: &Value) -> Value;
}

impl<P: Notation> AnyNotation for P {
    fn to_move(&self) -> Side {
        Game::to_move(self)
    }

    fn board(&self) -> Value {
        Notation::board(self)
    }

    fn rules(&self) -> Value {
        Notation::rules(self)
    }

    fn drawing(&self) -> String {
        Notation::drawing(self)
    }

    fn position_id(&self) -> Option<String> {
        Notation::position_id(self)
    }

    fn legal_moves(&self) -> Vec<Value> {
        Game::legal_moves(self).map(|legal| self.write_move(legal)).collect()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        Game::legal_moves(self).map(|legal| Notation::move_detail(self, legal)).collect()
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        Game::legal_moves(self).map(|legal| self.suggestion(legal, typed)).collect()
    }

    #[cfg(feature = "server")]
    fn move_count(&self) -> usize {
        Game::legal_moves(self).count()
    }

    fn move_detail(&self, legal: &Value) -> Value {
        self.read_move(legal).map(|legal| Notation::move_detail(self, legal)).unwrap_or_default()
    }
}
