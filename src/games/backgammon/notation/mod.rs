//! How backgammon's boards, rules, cubes and moves are read and written.

mod board;
mod cube;
mod diagram;
pub(super) mod dice;
mod gnu_id;
mod mat;
mod play;
mod rules;
mod schemas;
mod xgid;

use std::marker::PhantomData;

use serde_json::{Value, json};

use self::cube::Claimed;
use self::dice::split_roll;
use self::rules::Options;
pub(super) use self::rules::write as write_rules;
use super::board::Board;
use super::roll::Roll;
use super::stakes::Contest;
use super::steps::{Step, first_order, orders};
use super::{Move, Position, Stage};
use crate::games::move_list::words;
use crate::games::notation::by_spelling;
use crate::games::{
    Extra, Extras, Notation, Opened, Profile, Reason, Role, ScoreUnit, Start, TextForm, erase,
    extras, logistic,
};
use crate::input::form::{Shared, Strict, TEXT, Unchecked};
use crate::input::{InputError, plain_text};
use crate::search::Side;

const SIDES: [&str; 2] = ["white", "black"];

const EXTRAS: [Extra; 6] = [
    Extra {
        name: "dice",
        role: Role::Luck,
        description: "Backgammon only: the roll to play, after any `moves`. A cube action has none.",
        form: &dice::DICE,
    },
    Extra {
        name: "cube",
        role: Role::Start,
        description: "Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.",
        form: &Shared("Cube", Unchecked),
    },
    Extra {
        name: "match_id",
        role: Role::Shown,
        description: "In an unfinished game with the cube, the GNU Match ID.",
        form: &TEXT,
    },
    Extra {
        name: "xgid",
        role: Role::Shown,
        description: "In an unfinished game with the cube, the XGID.",
        form: &TEXT,
    },
    Extra {
        name: "points",
        role: Role::Result,
        description: "In backgammon with the cube, the points that the winner gets.",
        form: &Strict::<u16>(PhantomData),
    },
    Extra {
        name: "next_rules",
        role: Role::Result,
        description: "In a backgammon match that goes on, the `rules` of its next game.",
        form: &Shared("Rules", Unchecked),
    },
];

pub(crate) const PROFILE: Profile = Profile {
    title: "Backgammon",
    side_aliases: [&["w"], &["b"]],
    score_unit: ScoreUnit::Points,
    mistake: 0.08,
    // Only MCTS needs it: the other searches find the chance itself.
    win_chance: Some(|points| logistic(points / 0.6)),
    trusted_depth: 2,
    ladder: [0.0, 0.3, 0.6, 0.85, 2.0, 3.0, 5.0, 7.0, 8.0],
    example: r#"{"dice": [3, 1], "depth": 2}"#,
    move_help: "each checker's move as from/to, such as 8/5 6/5, bar/22, 13/11(2) or 6/off",
    schemas: schemas::schemas,
    extras: &EXTRAS,
    has_luck: true,
    draw_opening: Some(dice::draw_opening),
    split_moves: Some(split_moves),
    text_form: Some(TextForm {
        field: "mat",
        description: "Backgammon only, in place of `moves`: the text of a `.mat` file.",
        form: &TEXT,
        expand: mat::expand,
        as_typed: Value::clone,
        collection: Some(mat::COLLECTION),
        export: None,
    }),
    ..Profile::new("backgammon", SIDES)
};

pub(crate) fn open(start: &mut Start) -> Opened {
    Position::read(start).map(erase)
}

/// A move is a cube action, or a roll with the words that follow it.
fn split_moves(text: &str, _: &mut Vec<String>) -> Vec<Value> {
    let mut moves = Vec::<String>::new();
    let mut has_roll = false;
    for word in words(text) {
        let is_roll = word.contains(':') && split_roll(word).is_some();
        has_roll &= !cube::precedes_roll(word);
        match moves.last_mut().filter(|_| has_roll && !is_roll) {
            Some(last) => last.extend([" ", word]),
            None => moves.push(word.to_owned()),
        }
        has_roll |= is_roll;
    }
    moves.into_iter().map(Value::from).collect()
}

impl Position {
    pub(crate) fn read(start: &mut Start) -> Result<Self, InputError> {
        let options: Options = start.rules()?;
        let written = board::read(start.board())?;
        let context = written.context();
        let mut warnings = Vec::new();
        let contest = options.contest(("board", context.contest), &mut warnings)?;
        let stated = start.extra("cube").map(Claimed::read).transpose()?;
        if contest == Contest::Cubeless {
            if stated.is_some() {
                let detail = "there is no cube without rules.cube or rules.match; set one of them";
                return Err(InputError::invalid("cube", detail));
            }
            context.warnings().into_iter().for_each(|warning| start.warn(warning));
            return written.position(start.to_move());
        }
        if context.is_beavered && stated.is_none() {
            return Err(InputError::invalid_board(format!(
                "the XGID cannot be used: {}",
                cube::NO_BEAVERS
            )));
        }
        let cube = stated.unwrap_or(context.cube);
        if context.has_cube && cube != context.cube {
            warnings.push("cube was used in place of the cube in board".to_owned());
        }
        if let Some(doubler) = cube.offered_by.filter(|&side| start.to_move() == Some(side)) {
            let why = "a double is answered by the other side";
            return Err(InputError::wrong_turn(why, SIDES[(!doubler).index()]));
        }
        warnings.into_iter().for_each(|warning| start.warn(warning));
        let position = written.position(cube.offered_by.or(start.to_move()))?;
        let field = if stated.is_some() { "cube" } else { "board" };
        cube.place(position, contest).map_err(|error| error.at(field))
    }

    /// Reads a play, with or without its roll before it: `31: 8/5 6/5`. Returns both.
    pub fn read_roll_and_play(&self, text: &Value) -> Result<(Roll, Board), String> {
        if self.stage == Stage::Doubled {
            return Err(cube::UNANSWERED.to_owned());
        }
        let text = text.as_str().ok_or("a play is a string, such as \"31: 8/5 6/5\"")?;
        let (stated, play) = match split_roll(text) {
            Some((roll, play)) => (Some(roll), play),
            None if text.contains(':') => {
                return Err(
                    "before the colon come two dice from 1 to 6, as in \"31: 8/5 6/5\"".into()
                );
            }
            None => (None, text),
        };
        let roll = self.roll().or(stated).ok_or_else(|| {
            let in_session =
                if self.stakes.has_cube() { "; in a session, play \"roll\" first" } else { "" };
            format!("it needs its roll in front, as in \"31: 8/5 6/5\"{in_session}")
        })?;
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

pub(super) fn cube_fields(position: &Position) -> Extras {
    if !position.stakes.has_cube() {
        return Extras::new();
    }
    extras(json!({
        "cube": cube::write(position),
        "match_id": gnu_id::match_id(position),
        "xgid": xgid::write(position),
    }))
}

impl Notation for Position {
    fn board(&self) -> Value {
        board::write(self)
    }

    fn rules(&self) -> Value {
        rules::write(self.stakes.contest)
    }

    fn reason(&self) -> Reason {
        match self.board.points_lost() {
            None => Reason::Dropped,
            Some(3) => Reason::Backgammon,
            Some(2) => Reason::Gammon,
            _ => Reason::BorneOff,
        }
    }

    fn position_id(&self) -> Option<String> {
        Some(gnu_id::position_id(&self.board))
    }

    fn read_move(&self, text: &Value) -> Result<Move, String> {
        if let Some(action) = self.read_cube_action(text) {
            return action.map(Move::Cube);
        }
        match self.roll() {
            Some(_) => self.read_roll_and_play(text).map(|(_, play)| Move::Play(play)),
            None => Err("the dice have yet to be rolled".to_owned()),
        }
    }

    fn write_move(&self, legal: Move) -> Value {
        match (legal, self.roll()) {
            (Move::Cube(action), _) => cube::action_name(action).into(),
            (Move::Roll(roll), _) => roll.to_string().into(),
            (Move::Play(play), Some(roll)) => {
                play::write(&first_order(&self.board, roll, &play)).into()
            }
            (Move::Play(_), None) => Value::Null,
        }
    }

    fn suggestion(&self, legal: Move, typed: &Value) -> (String, usize) {
        let roll = self.roll().filter(|_| typed.as_str().and_then(split_roll).is_some());
        let roll = roll.map(|roll| format!("{roll}: ")).unwrap_or_default();
        by_spelling(roll + &plain_text(&self.write_move(legal)), typed)
    }

    fn move_detail(&self, legal: Move) -> Value {
        if let Move::Cube(action) = legal {
            return json!({"cube": cube::write(&self.after(action))});
        }
        let (Move::Play(play), Some(roll)) = (legal, self.roll()) else { return Value::Null };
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
