//! A game in some position, with its type erased. This is all that the layers above know of a game.
//! Moves cross this boundary as JSON.

use serde_json::Value;

use super::view::View;
use super::{Ending, Extras, Opened, Probabilities, Reason, Refusal, Sides};
use crate::input::{InputError, plain_text};
use crate::search::general::Prospect;
use crate::search::plan::Plan;
use crate::search::random::weighted;
use crate::search::{self, Line, Report, Searcher, Side};
use crate::teaching::trace::{Trace, TracePlan};

/// What happens next in a position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
    /// The side to move chooses.
    Decision,
    /// Luck does.
    Chance,
    Over(Ending),
}

/// A move in canonical form. The first of a line also has what a reply shows beside it.
#[derive(Default)]
pub(crate) struct Annotated {
    pub text: Value,
    pub detail: Value,
    pub probabilities: Option<Probabilities>,
    /// In a game of the general model.
    pub prospect: Option<Prospect>,
}

pub(crate) type ValuedMove = Line<Annotated, f64>;

/// What a search of any game found.
pub(crate) type Found = Report<Annotated, f64>;

pub(crate) type Progress<'a> = search::Progress<'a, Annotated, f64>;

/// For each row and column: from 1 where the first side will own the point, to -1 where the second will.
pub(crate) type Ownership = Vec<Vec<f64>>;

/// A source of random bits.
pub(crate) type Bits<'a> = &'a mut dyn FnMut() -> u32;

/// A source of random bits that a game may keep for as long as it draws.
pub(crate) type Draws = Box<dyn FnMut() -> u32>;

/// A whole number below `count`.
pub(crate) fn below(bits: Bits, count: usize) -> usize {
    search::random::below(u64::from(bits()) | u64::from(bits()) << 32, count)
}

/// What a written move says happened before it, as `31: 8/5 6/5` gives its roll.
#[derive(Default)]
pub(crate) struct Implied {
    /// A move that lists leave out.
    pub skipped: Option<Value>,
    /// The outcome of luck that it is played with.
    pub luck: Option<Value>,
}

/// What a game is played for, where the players can change that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stake {
    /// Half the gap in score between a single win and a single loss. Errors are weighed in this unit.
    pub unit: f64,
    /// Whether scores stand for the chance of winning a match, and so do not tell who wins this game.
    pub is_match: bool,
}

/// Keep the result while playing many moves, so that a script's interpreter is started only once.
pub(crate) fn batch() -> impl Sized {
    #[cfg(feature = "scripts")]
    return super::script::Batch::begin();
    #[cfg(not(feature = "scripts"))]
    std::marker::PhantomData::<()>
}

/// A script implements this itself, and a game in Rust through the adapter.
pub(crate) trait State: Send + Sync {
    fn duplicate(&self) -> Box<dyn State>;

    fn phase(&self) -> Phase;

    /// The index of the side that decides next, or would have.
    fn mover(&self) -> usize;

    /// Its sides, where they are not always the profile's.
    fn sides(&self) -> Option<Sides> {
        None
    }

    /// The first of two sides' result, if the rules have ended the game.
    fn result(&self) -> Option<f64> {
        None
    }

    fn board(&self) -> Value;

    fn rules(&self) -> Value;

    fn drawing(&self) -> String;

    /// The legal moves, or the outcomes of luck. Like the next three, it is not asked of a finished game.
    fn legal_moves(&self) -> Vec<Value>;

    /// The detail of an outcome of luck has its `probability`.
    fn legal_move_details(&self) -> Vec<Value>;

    /// Each legal move as text, and how far it is from what was `typed`.
    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)>;

    fn move_count(&self) -> usize {
        self.legal_moves().len()
    }

    fn move_detail(&self, legal: &Value) -> Value;

    /// Plays the move that `text` names and gives its canonical form, or says why it is illegal and
    /// changes nothing.
    fn play(&mut self, text: &Value) -> Result<Value, Refusal>;

    /// Asked only at a decision, for an algorithm that the game has.
    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError>;

    /// The static evaluation after a legal move, for the side that makes it.
    fn static_value(&self, legal: &Value) -> Result<f64, InputError>;

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError>;

    /// This position for players who do not claim a draw that they could.
    fn playing_on(&self) -> Box<dyn State> {
        self.duplicate()
    }

    fn position_id(&self) -> Option<String> {
        None
    }

    fn view(&self) -> Option<View> {
        None
    }

    /// The likely owner of each point.
    fn ownership(&self) -> Option<Ownership> {
        None
    }

    fn hooks(&self) -> &dyn Hooks {
        &()
    }

    /// Gives the mover an outcome of luck that is kept in a field, in place of any that it has.
    fn set_luck(&mut self, _outcome: &Value) -> Result<(), String> {
        Ok(())
    }

    /// Puts a caller's `rulings` in place of the game's own.
    fn overrule(&mut self, _rulings: &Extras) -> Result<(), InputError> {
        Ok(())
    }

    /// What luck does next.
    fn draw(&self, mut bits: Draws) -> Result<Option<Value>, InputError> {
        if let Some(drawn) = self.hooks().draw(&mut bits) {
            return Ok(Some(drawn));
        }
        let details = self.legal_move_details();
        if details.is_empty() {
            return self.draw_unlisted(bits);
        }
        let odds = details.iter().map(|detail| detail["probability"].as_f64().unwrap_or(0.0));
        let random = u64::from(bits()) | u64::from(bits()) << 32;
        Ok(self.legal_moves().into_iter().nth(weighted(random, odds)))
    }

    /// What luck does next, where its moves are too many to list.
    fn draw_unlisted(&self, _bits: Draws) -> Result<Option<Value>, InputError> {
        Ok(None)
    }

    /// The game as a side knows it, or with `None` a spectator. Asked only with hidden information.
    fn observed(&self, _viewer: Option<usize>) -> Opened {
        Ok(self.duplicate())
    }

    /// Whether it is such an observation, and not the whole state.
    fn is_observed(&self) -> bool {
        false
    }

    /// What a viewer learns of a move that another has `played` here. Asked only with hidden information.
    fn reveal(&self, _played: &Value, _viewer: Option<usize>) -> Result<Value, InputError> {
        Ok(Value::Null)
    }

    /// The name of the mover's move, made only from what a viewer observes here and was `told` of it.
    fn name_told(
        &self,
        _told: &Value,
        _viewer: Option<usize>,
    ) -> Result<Option<String>, InputError> {
        Ok(None)
    }
}

/// A move by the name in its `detail`, or else as it is written.
pub(crate) fn named(legal: &Value, detail: &Value) -> String {
    plain_text(detail.get("name").unwrap_or(legal))
}

/// A drawing for a game that has none of its own: its view or else its board, and then its moves.
pub(crate) fn plain_drawing(state: &dyn State) -> String {
    let mut lines = state.view().map_or_else(|| vec![state.board().to_string()], |it| it.drawing());
    let moves = state.legal_moves().into_iter().zip(state.legal_move_details());
    let names: Vec<_> = moves.map(|(legal, detail)| named(&legal, &detail)).collect();
    if state.phase() == Phase::Decision && !names.is_empty() {
        lines.push(format!("Moves: {}", names.join("  ")));
    }
    lines.join("\n") + "\n"
}

impl Clone for Box<dyn State> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// What only some games have to say of a position. `()` has nothing to say.
pub(crate) trait Hooks {
    /// The fields that the game adds to a position, but for its luck.
    fn extras(&self) -> Extras {
        Extras::new()
    }

    /// The outcome that the mover has to play, where luck is kept in a field.
    fn luck(&self) -> Option<Value> {
        None
    }

    /// What luck does next, if the game draws that in a way of its own.
    fn draw(&self, _bits: Bits) -> Option<Value> {
        None
    }

    fn implied_by(&self, _text: &Value) -> Implied {
        Implied::default()
    }

    /// The only legal move, if it is no choice at all, so that a session plays it unasked.
    fn automatic_move(&self) -> Option<Value> {
        None
    }

    /// Whether the game is over, and finding its result will take tens of milliseconds.
    fn is_slow_to_end(&self) -> bool {
        false
    }

    fn stake(&self) -> Option<Stake> {
        None
    }

    /// How the game ends if `side` gives up. If it `is_single`, that costs the least that a loss can.
    fn resignation(&self, side: Side, _is_single: bool) -> Ending {
        Ending::new(Some(!side), Reason::Resignation)
    }
}

impl Hooks for () {}
