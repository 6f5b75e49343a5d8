//! A checked position of any game.

use serde_json::Value;

use super::catalogue::GameKind;
use super::state::AnyState;
use super::{Described, Dice, Snapshot, Status};
use crate::games::{Ending, InputCode, InputError, Reason, Script, Setup, quoted, whole_number};
use crate::search::Side;

/// The most legal moves that an error lists.
const LISTED_MOVES: usize = 60;

/// A valid position of a game in the catalogue, with as much of its past as the rules care about.
pub struct Position {
    pub(crate) game: &'static GameKind,
    pub(super) state: Box<dyn AnyState>,
    /// The side that gave up, which no board shows.
    pub(crate) resigned: Option<Side>,
}

/// A move that was played, and the position that it was played in, with its roll.
pub(crate) struct Turn {
    pub before: Position,
    pub played: Value,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { game: self.game, state: self.state.duplicate(), resigned: self.resigned }
    }
}

impl Position {
    /// Checks `setup` as a position of the game called `game`, and plays its moves.
    pub fn open(game: &str, setup: Setup) -> Result<Self, InputError> {
        Self::open_kind(GameKind::named(game)?, setup, None)
    }

    /// The same, listing the moves in `turns` on the way.
    pub(crate) fn open_kind(
        game: &'static GameKind,
        mut setup: Setup,
        mut turns: Option<&mut Vec<Turn>>,
    ) -> Result<Self, InputError> {
        let script = expand_script(game, &mut setup)?;
        let dice = setup.dice.as_ref().map(|dice| read_dice(game, "dice", dice)).transpose()?;
        let mut position = Self { game, state: (game.open)(&setup)?, resigned: None };
        for (index, text) in setup.moves.iter().enumerate() {
            let before = turns.is_some().then(|| position.clone());
            let roll = position.state.roll_in(text);
            let played = position.play(text).map_err(|error| match script {
                Some(&Script { field, caveat, .. }) => InputError {
                    detail: format!("move {} of {field}: {error}{caveat}", index + 1),
                    ..error.at(field)
                },
                None => error.at(format!("moves[{index}]")),
            })?;
            if let (Some(turns), Some(mut before)) = (&mut turns, before) {
                roll.into_iter().for_each(|roll| before.roll(roll));
                turns.push(Turn { before, played });
            }
        }
        dice.into_iter().for_each(|dice| position.roll(dice));
        Ok(position)
    }

    /// Plays a move given in any of the game's forms, and returns its canonical form. An illegal move
    /// changes nothing. Play may go on past a draw that has to be claimed.
    pub fn play(&mut self, text: &Value) -> Result<Value, InputError> {
        let why = match self.ending() {
            Some(ending) if !ending.reason.allows_playing_on() => "the game is over".to_owned(),
            _ => match self.state.play(text) {
                Ok(played) => return Ok(played),
                Err(why) => why,
            },
        };
        let mut detail = format!("{} cannot be played: {why}", quoted(text));
        let mut rolled = self.clone();
        if let Some(dice) = self.state.roll_in(text).filter(|_| self.needs_roll()) {
            rolled.roll(dice);
        }
        if let Some(legal) = rolled.legal_moves().filter(|legal| !legal.is_empty()) {
            let listed: Vec<_> = legal.iter().take(LISTED_MOVES).map(plain_text).collect();
            let more = if legal.len() > LISTED_MOVES {
                format!(" and {} more", legal.len() - LISTED_MOVES)
            } else {
                String::new()
            };
            detail += &format!("; the legal moves are {}{more}", listed.join(", "));
        }
        Err(InputError::new(InputCode::IllegalMove, "move", detail))
    }

    /// The legal moves: none in a finished game, and `None` while the dice have yet to be rolled.
    pub fn legal_moves(&self) -> Option<Vec<Value>> {
        self.listing(AnyState::legal_moves)
    }

    /// The position in its canonical form.
    pub fn snapshot(&self) -> Snapshot {
        let ending = self.ending();
        Snapshot {
            board: self.state.board(),
            to_move: ending.is_none().then(|| self.side_name(self.to_move())),
            rules: self.state.rules(),
            dice: self.dice().filter(|_| ending.is_none()),
            status: Status::of(ending, &self.game.profile),
            position_id: self.state.position_id(),
            warnings: self.state.warnings(),
        }
    }

    pub(crate) fn described(&self) -> Described {
        Described {
            position: self.snapshot(),
            legal_moves: self.legal_moves(),
            legal_move_details: self.listing(AnyState::legal_move_details),
        }
    }

    fn listing(&self, list: fn(&(dyn AnyState + 'static)) -> Vec<Value>) -> Option<Vec<Value>> {
        if self.is_over() {
            Some(Vec::new())
        } else {
            (!self.needs_roll()).then(|| list(self.state.as_ref()))
        }
    }

    /// The detail of a legal move in canonical form.
    pub(crate) fn detail_of(&self, legal: &Value) -> Value {
        let mut details = self.state.legal_moves().into_iter().zip(self.state.legal_move_details());
        details.find(|(other, _)| other == legal).map(|(_, detail)| detail).unwrap_or_default()
    }

    /// Refuses a move that brings a roll of its own, other than the one that is waiting.
    pub(crate) fn check_roll_in(&self, text: &Value) -> Result<(), InputError> {
        match (self.state.roll_in(text), self.dice()) {
            (Some(own), Some([first, second]))
                if own != [first, second] && own != [second, first] =>
            {
                let detail =
                    format!("{} cannot be played: the roll is {first}-{second}", quoted(text));
                Err(InputError::new(InputCode::IllegalMove, "move", detail))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn to_move(&self) -> Side {
        self.state.to_move()
    }

    pub(crate) fn side_name(&self, side: Side) -> &'static str {
        self.game.profile.side_name(side)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.resigned
            .map(|side| Ending::new(Some(!side), Reason::Resignation))
            .or_else(|| self.state.ending())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub(crate) fn drawing(&self) -> String {
        self.state.drawing()
    }

    pub(crate) fn dice(&self) -> Option<Dice> {
        self.state.dice()
    }

    pub(crate) fn needs_roll(&self) -> bool {
        self.game.has_dice && self.dice().is_none() && !self.is_over()
    }

    pub(crate) fn roll(&mut self, dice: Dice) {
        self.state.roll(dice);
    }

    pub(crate) fn forced_pass(&self) -> Option<Value> {
        self.state.forced_pass()
    }
}

/// A move as a person would write it: a string without its quotes.
pub(crate) fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Turns `sequence` or `pgn` into moves, and tells which it was.
fn expand_script(
    game: &'static GameKind,
    setup: &mut Setup,
) -> Result<Option<&'static Script>, InputError> {
    let mut used = None;
    for (field, text) in [("sequence", setup.sequence.take()), ("pgn", setup.pgn.take())] {
        let Some(text) = text else { continue };
        let Some(script) = game.profile.script.as_ref().filter(|script| script.field == field)
        else {
            return Err(InputError::invalid(
                field,
                format!("{} takes no {field}; send moves", game.profile.name),
            ));
        };
        if !setup.moves.is_empty() {
            return Err(InputError::invalid(
                field,
                format!("{field} stands in for moves; send one or the other"),
            ));
        }
        (script.expand)(&text, setup)?;
        if setup.moves.len() > Setup::MAX_MOVES {
            let detail = format!(
                "{field} has {} moves; the limit is {}",
                setup.moves.len(),
                Setup::MAX_MOVES
            );
            return Err(InputError::new(InputCode::TooLarge, field, detail));
        }
        used = Some(script);
    }
    Ok(used)
}

/// The roll in `[3, 1]`, `"31"` or `"3-1"`.
pub(crate) fn read_dice(game: &GameKind, field: &str, value: &Value) -> Result<Dice, InputError> {
    if !game.has_dice {
        return Err(InputError::invalid(
            field,
            format!("{} has no dice; leave {field} out", game.profile.name),
        ));
    }
    let numbers: Vec<_> = match value {
        Value::Array(dice) => dice.iter().map(whole_number).collect(),
        other => plain_text(other)
            .chars()
            .filter(|symbol| !" -,".contains(*symbol))
            .map(|digit| digit.to_digit(10).map(i128::from))
            .collect(),
    };
    match numbers[..] {
        [Some(first @ 1..=6), Some(second @ 1..=6)] => Ok([first as u8, second as u8]),
        _ => Err(InputError::invalid(
            field,
            format!(
                "{field} must be two numbers from 1 to 6, such as [3, 1], not {}",
                quoted(value)
            ),
        )),
    }
}
