//! How backgammon's boards, rolls and plays are read and written.

mod board;
mod diagram;
mod gnu_id;
mod play;
mod xgid;

use serde_json::{Value, json};

use super::board::Board;
use super::roll::Roll;
use super::steps::{Step, first_order, orders};
use super::{Move, Position};
use crate::games::{Ending, InputError, Notation, Profile, Reason, ScoreUnit, Setup};
use crate::search::Side;

const SIDES: [&str; 2] = ["white", "black"];

pub const PROFILE: Profile = Profile {
    name: "backgammon",
    aliases: &[],
    title: "Backgammon",
    sides: SIDES,
    side_aliases: [&["w"], &["b"]],
    score_unit: ScoreUnit::Points,
    mistake: 0.08,
    example: r#"{"dice": [3, 1], "depth": 2}"#,
    move_help: "each checker's move as from/to, such as 8/5 6/5, bar/22, 13/11(2) or 6/off",
    script: None,
};

impl Position {
    /// Reads a setup's `board`, `to_move` and `rules`, and says what of them cannot be weighed.
    pub fn read(setup: &Setup) -> Result<(Self, Vec<&'static str>), InputError> {
        setup.rule_fields()?.finish()?;
        board::read(setup.board.as_ref(), PROFILE.stated_turn(setup)?)
    }

    /// The GNU Backgammon Position ID.
    pub fn id(&self) -> String {
        gnu_id::position_id(&self.board)
    }

    /// Reads a play, with or without its roll before it: `31: 8/5 6/5`. Returns both.
    pub fn read_turn(&self, text: &Value) -> Result<(Roll, Board), String> {
        let text = text.as_str().ok_or("a play is a string, such as \"31: 8/5 6/5\"")?;
        let (stated, play) =
            match text.split_once(':') {
                Some((roll, play)) => (
                    Some(Roll::read(roll).ok_or(
                        "before the colon come two dice from 1 to 6, as in \"31: 8/5 6/5\"",
                    )?),
                    play,
                ),
                None => (None, text),
            };
        let roll =
            self.roll.or(stated).ok_or("it needs its roll in front, as in \"31: 8/5 6/5\"")?;
        if let Some(stated) = stated.filter(|&stated| stated != roll) {
            return Err(format!("the roll is {roll}, not {stated}"));
        }
        // Game records write a roll that cannot be played with nothing after it.
        let play = if stated.is_some() && play.trim().is_empty() { play::PASS } else { play };
        play::read(&self.board, roll, play)
            .map(|play| (roll, play))
            .map_err(|error| error.to_string())
    }
}

impl Notation for Position {
    fn board(&self) -> Value {
        board::write(self)
    }

    fn rules(&self) -> Value {
        json!({})
    }

    fn ending(&self) -> Option<Ending> {
        let reason = match self.board.points_lost()? {
            1 => Reason::BorneOff,
            2 => Reason::Gammon,
            _ => Reason::Backgammon,
        };
        Some(Ending::new(Some(!self.side), reason))
    }

    fn read_move(&self, text: &Value) -> Result<Move, String> {
        match self.roll {
            Some(_) => self.read_turn(text).map(|(_, play)| Move::Play(play)),
            None => Err("the dice have yet to be rolled".to_owned()),
        }
    }

    fn write_move(&self, legal: Move) -> Value {
        match (legal, self.roll) {
            (Move::Roll(roll), _) => roll.to_string().into(),
            (Move::Play(play), Some(roll)) => {
                play::write(&first_order(&self.board, roll, &play)).into()
            }
            (Move::Play(_), None) => Value::Null,
        }
    }

    fn move_detail(&self, legal: Move) -> Value {
        let (Move::Play(play), Some(roll)) = (legal, self.roll) else { return Value::Null };
        let orders = orders(&self.board, roll, &play);
        let step = |step: &Step| json!({"from": step.from, "to": step.to, "die": step.die, "hit": step.hits});
        json!({
            "dice": roll.dice(),
            "steps": Value::from_iter(orders[0].iter().map(step)),
            "orders": Value::from_iter(orders.iter().map(|steps| play::write_marked(steps))),
            "position_id": gnu_id::position_id(&play),
        })
    }

    fn drawing(&self) -> String {
        diagram::draw(self)
    }

    fn sketch(&self) -> Vec<String> {
        let pips = |side: Side| format!("{} {}", SIDES[side.index()], self.checkers(side).pips());
        Side::BOTH.map(pips).into()
    }
}
