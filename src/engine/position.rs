//! A checked position of any game.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::Value;

use super::state::{AnyState, Phase, batch};
use super::text::expand_text;
use super::{Catalogue, GameKind, ReplayBudget, Snapshot, Status};
use crate::games::{CHANCE, CubeView, Ending, Pieces, Refusal, Setup, TextForm};
use crate::input::{InputCode, InputError, quoted};
use crate::search::Side;

/// An error lists all the legal moves if there are no more than this, and otherwise the nearest few.
const ALL_LISTED: usize = 10;
const NEAREST_LISTED: usize = 5;
/// Longer text is near to no move, and would be slow to compare with each.
const MAX_TYPED_BYTES: usize = 200;

/// A valid position of a game in a catalogue, with as much of its past as the rules care about.
#[derive(Clone)]
pub struct Position {
    pub(crate) game: GameKind,
    pub(super) state: Box<dyn AnyState>,
    /// What was said of the setup that it came from.
    pub(crate) warnings: Vec<String>,
    /// An ending that the board does not settle: a resignation, or the result that a record states.
    pub(crate) declared: Option<Ending>,
    /// The moves that a search is restricted to, in canonical form. Empty for all.
    pub(super) only: Vec<Value>,
}

/// A move that was played, and the position that it was played in, with its roll.
pub(crate) struct Turn {
    pub before: Position,
    pub played: Value,
}

impl Position {
    /// Checks `setup` as a position of the built-in game called `game`, and plays its moves.
    pub fn open(game: &str, setup: Setup) -> Result<Self, InputError> {
        static BUILTIN: LazyLock<Catalogue> = LazyLock::new(Catalogue::builtin);
        BUILTIN.open(game, setup)
    }

    /// The same for any game, listing the moves in `turns` on the way.
    pub(crate) fn replay(
        game: &GameKind,
        mut setup: Setup,
        mut turns: Option<&mut Vec<Turn>>,
        budget: &mut ReplayBudget,
    ) -> Result<Self, InputError> {
        let _batch = batch();
        let text_form = expand_text(game, &mut setup)?;
        let dice = game.take_dice(&mut setup)?;
        let resignation = game.resignation_in(&setup);
        let (state, warnings) = match (game.start(&setup), &resignation) {
            // A finished position names no side to move, and here its board cannot tell.
            (Err(error), Some(ending)) if error.field == "to_move" => {
                setup.to_move = ending.winner.map(|winner| game.profile.side_name(!winner).into());
                game.start(&setup)?
            }
            (started, _) => started?,
        };
        let mut position =
            Self { game: game.clone(), state, warnings, declared: None, only: Vec::new() };
        for (index, text) in position.moves_of(setup)?.iter().enumerate() {
            budget.check()?;
            let roll = position.state.roll_in(text);
            // A list may leave out the choice not to double, but a review must still see it.
            if let (Some(turns), Some(played)) =
                (&mut turns, roll.and_then(|_| position.state.no_double()))
            {
                turns.push(Turn { before: position.clone(), played });
            }
            let mut before = turns.is_some().then(|| position.clone());
            let mut played = position.play(text);
            if played.as_ref().is_err_and(|error| error.code == InputCode::IllegalMove)
                && let Some(pass) = position.pass_if_forced()
            {
                if let Some(turns) = &mut turns {
                    turns.push(pass);
                    before = Some(position.clone());
                }
                played = position.play(text);
            }
            let played = played.map_err(|error| match text_form {
                Some(TextForm { field, as_typed, .. }) => {
                    let error = position.play(&as_typed(text)).err().unwrap_or(error);
                    let detail = format!("move {} of {field}: {error}", index + 1);
                    InputError { detail, ..error.at(field) }
                }
                None => error.at(format!("moves[{index}]")),
            })?;
            if let (Some(turns), Some(mut before)) = (&mut turns, before) {
                before.roll(roll);
                // It may also say to roll where nobody had a choice, which is no move.
                if !before.awaits_dice() {
                    turns.push(Turn { before, played });
                }
            }
        }
        position.roll_as_asked(dice)?;
        position.declared = resignation;
        Ok(position)
    }

    /// Plays a move given in any of the game's forms, and returns its canonical form. An illegal move
    /// changes nothing. Play may go on past a draw that has to be claimed.
    pub fn play(&mut self, text: &Value) -> Result<Value, InputError> {
        let why = match self.ending() {
            Some(ending) if !ending.reason.allows_playing_on() => "the game is over".to_owned(),
            _ => match self.state.play(text) {
                Ok(played) => {
                    self.only.clear();
                    return Ok(played);
                }
                Err(Refusal::Illegal(why)) => why,
                Err(Refusal::Failed(error)) => return Err(error),
            },
        };
        let mut detail = format!("{} cannot be played: {why}", quoted(text));
        let mut rolled = self.clone();
        rolled.roll(self.state.roll_in(text).filter(|_| self.state.dice().is_none()));
        if rolled.phase() == Phase::Decision || rolled.is_lucks_move() {
            detail += &format!("; the legal moves are {}", rolled.moves_near(text));
        }
        Err(InputError::new(InputCode::IllegalMove, "move", detail))
    }

    /// Restricts searches to some legal `moves`, until a move is played.
    ///
    /// ```
    /// use minimaxd::search::Searcher;
    /// use minimaxd::{Position, Query, Setup};
    /// use serde_json::json;
    ///
    /// let mut position = Position::open("tic-tac-toe", Setup::from_json(json!({"moves": [4]}))?)?;
    /// position.only(&[json!(1), json!(8)])?;
    /// let found = position.best_move(&mut Searcher::new(0), &Query::default())?;
    /// assert_eq!(found.best_move, Some(json!(8)));
    /// # Ok::<(), minimaxd::InputError>(())
    /// ```
    pub fn only(&mut self, moves: &[Value]) -> Result<(), InputError> {
        self.only_within(moves, &mut ReplayBudget::unlimited())
    }

    pub(crate) fn only_within(
        &mut self,
        moves: &[Value],
        budget: &mut ReplayBudget,
    ) -> Result<(), InputError> {
        if moves.is_empty() {
            return Err(InputError::invalid("only", "only must name at least one legal move"));
        }
        let (_batch, mut only, mut seen) = (batch(), Vec::new(), HashSet::new());
        for (index, text) in moves.iter().enumerate().filter(|&(_, text)| seen.insert(text)) {
            budget.check().map_err(|error| error.at("only"))?;
            let legal = self.check_roll_in(text).and_then(|()| self.clone().play(text));
            let legal = legal.map_err(|error| error.at(format!("only[{index}]")))?;
            if !only.contains(&legal) {
                only.push(legal);
            }
        }
        self.only = only;
        Ok(())
    }

    /// A few legal moves, written as `typed` is.
    fn moves_near(&self, typed: &Value) -> String {
        let typed = if typed.to_string().len() <= MAX_TYPED_BYTES { typed } else { &Value::Null };
        let (mut moves, mut more) = (self.state.notation().suggestions(typed), String::new());
        if moves.len() > ALL_LISTED {
            more = format!(" and {} more", moves.len() - NEAREST_LISTED);
            moves.sort_by_key(|&(_, distance)| distance);
            moves.truncate(NEAREST_LISTED);
        }
        moves.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ") + &more
    }

    /// The legal moves: none in a finished game, and `None` while the dice have yet to be rolled.
    /// Where luck moves in a script, they are its outcomes.
    pub fn legal_moves(&self) -> Option<Vec<Value>> {
        self.at_decision(|| self.state.notation().legal_moves())
    }

    /// What a client needs to offer and animate each of [`Position::legal_moves`], in the same order.
    pub fn legal_move_details(&self) -> Option<Vec<Value>> {
        self.at_decision(|| self.state.notation().legal_move_details())
    }

    /// The position in its canonical form.
    pub fn snapshot(&self) -> Snapshot {
        let (ending, notation) = (self.ending(), self.state.notation());
        let (ko, passes) = self.state.ko_and_passes().unzip();
        let CubeView { cube, match_id, xgid } = self.state.cube();
        // Neither ID can tell of a finished game and the score before it.
        let [match_id, xgid] = [match_id, xgid].map(|id| id.filter(|_| ending.is_none()));
        Snapshot {
            board: notation.board(),
            to_move: ending.is_none().then(|| self.mover_name()),
            rules: notation.rules(),
            dice: self.state.dice().filter(|_| ending.is_none()),
            cube,
            ko,
            passes,
            status: Status::of(ending, &self.game.profile),
            view: notation.view(),
            position_id: notation.position_id(),
            match_id,
            xgid,
            warnings: self.warnings.clone(),
        }
    }

    /// The board for a terminal, labelled so that a person can name a move.
    pub fn drawing(&self) -> String {
        self.state.notation().drawing()
    }

    fn at_decision(&self, list: impl FnOnce() -> Vec<Value>) -> Option<Vec<Value>> {
        match self.phase() {
            Phase::Chance if self.game.profile.has_dice => None,
            Phase::Decision | Phase::Chance => Some(list()),
            Phase::Over(_) => Some(Vec::new()),
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        self.declared.clone().map_or_else(|| self.state.phase(), Phase::Over)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase() { Some(ending) } else { None }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Who decides next, or would have.
    pub(crate) fn to_move(&self) -> Side {
        self.state.notation().to_move()
    }

    /// Whether luck is to make a move of its own, which no player chooses.
    pub(crate) fn is_lucks_move(&self) -> bool {
        self.game.profile.has_chances && self.phase() == Phase::Chance
    }

    /// The side to move, or `chance`.
    pub(crate) fn mover_name(&self) -> &'static str {
        if self.is_lucks_move() { CHANCE } else { self.side_name(self.to_move()) }
    }

    pub(crate) fn side_name(&self, side: Side) -> &'static str {
        self.game.profile.side_name(side)
    }

    /// The detail of a legal move.
    pub(crate) fn detail_of(&self, legal: &Value) -> Value {
        self.state.notation().move_detail(legal)
    }

    /// A legal move as players speak of it.
    pub(crate) fn name_of(&self, legal: &Value) -> String {
        (self.game.profile.name_move)(legal, &self.detail_of(legal))
    }

    /// The pieces on the board, in a game that has material.
    pub(crate) fn material(&self) -> Vec<Pieces> {
        let count = self.game.profile.material;
        count.map(|count| count(&self.state.notation().board())).unwrap_or_default()
    }
}

/// What only the service asks.
#[cfg(feature = "server")]
impl Position {
    /// Ends the game as `side` gives it up, for the stake alone or with any gammon that is certain.
    pub(crate) fn resign(&mut self, side: Side, is_single: bool) {
        self.declared = Some(self.state.resignation(side, is_single));
    }

    pub(crate) fn move_count(&self) -> usize {
        if self.phase() == Phase::Decision { self.state.notation().move_count() } else { 0 }
    }
}
