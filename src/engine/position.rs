//! A checked position of any game.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::Value;

use super::luck::take_last_fields;
use super::text::expand_text;
use super::{Catalogue, GameKind, ReplayBudget, Snapshot, Status};
use crate::games::state::{Implied, Phase, State, batch};
use crate::games::view::View;
use crate::games::{CHANCE, Ending, Pieces, Reason, Refusal, Role, Setup, Sides, TextForm};
use crate::input::{InputCode, InputError, quoted};
use crate::search::Side;
use crate::search::general::win_share;

/// An error lists all the legal moves if there are no more than this, and otherwise the nearest few.
const ALL_LISTED: usize = 10;
const NEAREST_LISTED: usize = 5;
/// Longer text is near to no move, and would be slow to compare with each.
const MAX_TYPED_BYTES: usize = 200;

/// A valid position of a game in a catalogue, with as much of its past as the rules care about.
#[derive(Clone)]
pub struct Position {
    pub(crate) game: GameKind,
    pub(super) state: Box<dyn State>,
    /// What was said of the setup that it came from.
    pub(crate) warnings: Vec<String>,
    /// An ending that the board does not settle: a resignation, or the result that a record states.
    pub(crate) declared: Option<Ending>,
    /// Of three sides or more, those that have resigned or run out of time, and so cannot win.
    pub(crate) retired: Vec<usize>,
    /// The moves that a search is restricted to, in canonical form. Empty for all.
    pub(super) only: Vec<Value>,
}

/// A move that was played, and the position that it was played in, with its luck.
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

    /// A position of `game` that was not made from a setup, and so has not been checked.
    pub(crate) fn new(game: &GameKind, state: Box<dyn State>) -> Self {
        Self {
            game: game.clone(),
            state,
            warnings: Vec::new(),
            declared: None,
            retired: Vec::new(),
            only: Vec::new(),
        }
    }

    /// Checks `setup` as a position of `game`, and plays its moves. It lists them in `turns`, if given.
    pub(crate) fn replay(
        game: &GameKind,
        mut setup: Setup,
        mut turns: Option<&mut Vec<Turn>>,
        budget: &mut ReplayBudget,
    ) -> Result<Self, InputError> {
        let _batch = batch();
        let text_form = expand_text(game, &mut setup)?;
        let last_fields = take_last_fields(&game.profile, &mut setup);
        let plays_on = setup.to_move.is_some() || !setup.moves.is_empty();
        // A caller who adds a side to move, or moves, to a game that was given up means to play on.
        let status = setup.status.clone().filter(|_| !plays_on);
        let concession = |sides| game.concession_in(sides, status.as_ref()?);
        let mut position = match (game.start(&setup), concession(game.profile.sides)) {
            // A finished position names no side to move, and here its board cannot tell.
            (Err(error), Some(ending)) if error.field == "to_move" && !game.profile.has_payoffs => {
                setup.to_move = ending.winner().map(|winner| game.profile.sides[1 - winner].into());
                game.start(&setup)?
            }
            (started, _) => started?,
        };
        for (index, text) in position.moves_of(setup)?.iter().enumerate() {
            budget.check()?;
            let Implied { skipped, luck } = position.state.hooks().implied_by(text);
            // A review must see the choices that a list leaves out.
            if let (Some(turns), Some(played)) = (&mut turns, skipped) {
                turns.push(Turn { before: position.clone(), played });
            }
            let mut before = turns.is_some().then(|| position.clone());
            let mut played = position.play(text);
            if played.as_ref().is_err_and(|error| error.code == InputCode::IllegalMove)
                && let Some(omitted) = position.play_omitted_move()
            {
                if let Some(turns) = &mut turns {
                    turns.push(omitted);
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
                before.set_luck(luck.as_ref())?;
                // A list may also decline a choice that nobody had, which is no move.
                if before.awaited_field().is_none() {
                    turns.push(Turn { before, played });
                }
            }
        }
        position.set_last_fields(&last_fields, budget)?;
        // A side that had resigned did not win, whatever its payoff.
        let played_on = || {
            let stated = game.stated_ending(position.sides(), status.as_ref()?)?;
            (stated.payoffs.is_some() && stated.payoffs == position.ending()?.payoffs)
                .then_some(stated)
        };
        position.declared = concession(position.sides()).or_else(played_on);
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
        let mut meant = self.clone();
        let has_luck = meant.set_luck(self.state.hooks().implied_by(text).luck.as_ref()).is_ok();
        let meant = if has_luck { &meant } else { self };
        if meant.phase() == Phase::Decision
            || (meant.is_lucks_move() && meant.state.move_count() > 0)
        {
            detail += &format!("; the legal moves are {}", meant.moves_near(text));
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
        let _batch = batch();
        let mut only = Vec::new();
        let mut seen = HashSet::new();
        for (index, text) in moves.iter().enumerate().filter(|&(_, text)| seen.insert(text)) {
            budget.check().map_err(|error| error.at("only"))?;
            let legal = self.check_skips_nothing(text).and_then(|()| self.clone().play(text));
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
        let mut moves = self.state.suggestions(typed);
        let mut more = String::new();
        if moves.len() > ALL_LISTED {
            more = format!(" and {} more", moves.len() - NEAREST_LISTED);
            moves.sort_by_key(|&(_, distance)| distance);
            moves.truncate(NEAREST_LISTED);
        }
        moves.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ") + &more
    }

    /// The legal moves: none in a finished game, and `None` while luck has yet to make a move that is not listed.
    /// Where luck's moves are listed, they are its outcomes.
    pub fn legal_moves(&self) -> Option<Vec<Value>> {
        self.at_decision(|| self.state.legal_moves())
    }

    /// What a client needs to offer and animate each of [`Position::legal_moves`], in the same order.
    pub fn legal_move_details(&self) -> Option<Vec<Value>> {
        self.at_decision(|| self.state.legal_move_details())
    }

    /// The position in its canonical form.
    pub fn snapshot(&self) -> Snapshot {
        let ending = self.ending();
        let state = &self.state;
        let profile = &self.game.profile;
        let mut extras = self.luck_as_extras();
        extras.extend(state.hooks().extras());
        if ending.is_some() {
            let kept = [Role::Start, Role::Ruling].map(|role| profile.extras_in(role, &extras));
            extras = kept.into_iter().flatten().collect();
        }
        let view = state.view();
        Snapshot {
            board: state.board(),
            to_move: ending.is_none().then(|| self.mover_name()),
            rules: state.rules(),
            extras,
            status: Status::of(ending, self.sides(), profile.has_payoffs),
            view: view.as_ref().map(View::texts),
            diagram: view
                .as_ref()
                .and_then(View::diagram)
                .map(|diagram| serde_json::json!(diagram)),
            position_id: state.position_id(),
            warnings: self.warnings.clone(),
        }
    }

    /// The board for a terminal, labelled so that a person can name a move.
    pub fn drawing(&self) -> String {
        self.state.drawing()
    }

    fn at_decision(&self, list: impl FnOnce() -> Vec<Value>) -> Option<Vec<Value>> {
        match self.phase() {
            Phase::Chance if self.awaited_field().is_some() || self.state.move_count() == 0 => None,
            Phase::Decision | Phase::Chance => Some(list()),
            Phase::Over(_) => Some(Vec::new()),
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        let mut phase = self.declared.clone().map_or_else(|| self.state.phase(), Phase::Over);
        if let Phase::Over(Ending { winners, payoffs: Some(payoffs), .. }) = &mut phase
            && !self.retired.is_empty()
        {
            let best = self.contenders().map(|side| payoffs[side]).fold(f64::MIN, f64::max);
            *winners = self.contenders().filter(|&side| payoffs[side] == best).collect();
        }
        phase
    }

    fn contenders(&self) -> impl Iterator<Item = usize> {
        (0..self.sides().len()).filter(|side| !self.retired.contains(side))
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase() { Some(ending) } else { None }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub(crate) fn sides(&self) -> Sides {
        self.state.sides().unwrap_or(self.game.profile.sides)
    }

    /// The index of the side that `value`, found in `field`, names.
    pub(crate) fn read_side(&self, field: &str, value: &Value) -> Result<usize, InputError> {
        self.sides().read(field, value, &self.game.profile.side_aliases)
    }

    /// The index of the side that decides next, or would have.
    pub(crate) fn mover(&self) -> usize {
        self.state.mover()
    }

    /// That side, in a game of two.
    pub(crate) fn to_move(&self) -> Side {
        if self.mover() == 0 { Side::First } else { Side::Second }
    }

    /// The side to move, or `chance`.
    pub(crate) fn mover_name(&self) -> &'static str {
        if self.is_lucks_move() { CHANCE } else { self.sides()[self.mover()] }
    }

    /// Each side's share of the win. All are equal in a draw, and until the game is over.
    pub(crate) fn win_shares(&self) -> Vec<f64> {
        let winners = self.ending().map_or(Vec::new(), |ending| ending.winners);
        let sides = self.sides().len();
        (0..sides).map(|side| win_share(winners.iter().copied(), side, sides)).collect()
    }

    /// What each side gains by a finished game. A resignation does not tell a margin.
    pub(crate) fn payoffs(&self) -> Option<Vec<f64>> {
        if self.game.profile.has_payoffs {
            return self.ending()?.payoffs;
        }
        if self.game.profile.score_unit.has_win_distances() {
            return Some(self.win_shares().into_iter().map(|share| 2.0 * share - 1.0).collect());
        }
        let first = self.state.result().filter(|_| self.declared.is_none())?;
        Some(vec![first, -first])
    }

    /// The game as a side knows it, or with `None` a spectator.
    pub(crate) fn seen_by(&self, viewer: Option<usize>) -> Result<Cow<'_, Self>, InputError> {
        if !self.game.profile.is_hidden || self.state.is_observed() {
            return Ok(Cow::Borrowed(self));
        }
        Ok(Cow::Owned(Self { state: self.state.observed(viewer)?, ..self.clone() }))
    }

    /// What a viewer learns of a legal move.
    pub(crate) fn reveal(&self, legal: &Value, viewer: Option<usize>) -> Result<Value, InputError> {
        let is_own = !self.is_lucks_move() && viewer == Some(self.mover());
        if is_own || !self.game.profile.is_hidden {
            Ok(legal.clone())
        } else {
            self.state.reveal(legal, viewer)
        }
    }

    /// The name of a side's move, made only from what a viewer observes and was `told` of it.
    pub(crate) fn name_told(
        &self,
        told: &Value,
        viewer: Option<usize>,
    ) -> Result<Option<String>, InputError> {
        if told.is_null() || self.is_lucks_move() {
            return Ok(None);
        }
        self.state.name_told(told, viewer)
    }

    /// The score that one point stands for here.
    pub(super) fn unit(&self) -> f64 {
        self.state.hooks().stake().map_or(1.0, |stake| stake.unit)
    }

    /// The detail of a legal move.
    pub(crate) fn detail_of(&self, legal: &Value) -> Value {
        self.state.move_detail(legal)
    }

    /// A legal move as players speak of it.
    pub(crate) fn name_of(&self, legal: &Value) -> String {
        (self.game.profile.name_move)(legal, &self.detail_of(legal))
    }

    /// The pieces on the board, in a game that has material.
    pub(crate) fn material(&self) -> Vec<Pieces> {
        let count = self.game.profile.material;
        count.map(|count| count(&self.state.board())).unwrap_or_default()
    }

    /// Lets `side` give up for this `reason`, which ends the game unless two others are left. It loses a
    /// single game, or all that it is sure to.
    pub(crate) fn concede(&mut self, side: usize, reason: Reason, is_single: bool) {
        if self.sides().len() == 2 {
            let ending = self.state.hooks().resignation(Side::BOTH[side], is_single);
            self.declared = Some(Ending { reason, ..ending });
            return;
        }
        self.retired.extend((!self.retired.contains(&side)).then_some(side));
        let winners: Vec<_> = self.contenders().collect();
        if winners.len() <= 1 {
            self.declared = Some(Ending { winners, ..Ending::new(None, reason) });
        }
    }

    pub(crate) fn automatic_move(&self) -> Option<Value> {
        self.state.hooks().automatic_move().filter(|_| self.declared.is_none())
    }

    /// What luck does next, if it is to move.
    pub(crate) fn draw(
        &self,
        bits: impl FnMut() -> u32 + 'static,
    ) -> Result<Option<Value>, InputError> {
        if self.phase() == Phase::Chance { self.state.draw(Box::new(bits)) } else { Ok(None) }
    }

    pub(crate) fn move_count(&self) -> usize {
        if self.phase() == Phase::Decision { self.state.move_count() } else { 0 }
    }
}
