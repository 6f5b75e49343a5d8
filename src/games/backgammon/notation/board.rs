//! The forms of a board, and what makes one impossible.

use serde_json::{Map, Value};

use super::super::board::{
    BAR, Board, CHECKERS, Checkers, HOME, OFF, POINTS, highest, mirrored, up_to,
};
use super::super::roll::Roll;
use super::super::stakes::Stakes;
use super::super::{Position, Stage};
use super::cube::Claimed;
use super::play::{place_name, read_place};
use super::rules::Recorded;
use super::{SIDES, gnu_id, xgid};
use crate::input::form::Unchecked;
use crate::input::{Fields, InputError, quoted, whole_number};
use crate::search::Side;

/// A board that has been read, but not yet checked.
pub enum Written {
    /// The board as white sees it, whoever is on roll.
    ByColour(Board),
    /// The board as the side on roll sees it.
    FromMover(Board, Context),
}

/// What an XGID or a Match ID says besides where the checkers stand.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub to_move: Option<Side>,
    pub roll: Option<Roll>,
    pub has_cube: bool,
    pub has_score: bool,
    pub cube: Claimed,
    pub is_beavered: bool,
    pub contest: Recorded,
}

impl Context {
    /// What cubeless play has to pass over.
    pub fn warnings(self) -> Vec<&'static str> {
        let cube = "the doubling cube was not weighed: scores are cubeless points per game";
        let score = "the match score was not weighed: moves are chosen as in a money game";
        self.has_cube.then_some(cube).into_iter().chain(self.has_score.then_some(score)).collect()
    }
}

/// The canonical form: each side's checkers by place, rearmost first.
pub fn write(position: &Position) -> Value {
    let stacks = |side| {
        Value::from_iter(
            position.checkers(side).stacks().map(|(place, count)| (place_name(place), count)),
        )
    };
    Side::BOTH.into_iter().map(|side| (SIDES[side.index()], stacks(side))).collect()
}

pub fn read(board: Option<&Value>) -> Result<Written, InputError> {
    board.map_or(Ok(Written::ByColour(Board::start())), read_form)
}

impl Written {
    pub fn context(&self) -> Context {
        if let Self::FromMover(_, context) = self { *context } else { Context::default() }
    }

    /// The cubeless position, where the caller has `stated` who is on roll.
    pub fn position(self, stated: Option<Side>) -> Result<Position, InputError> {
        let roll = self.context().roll;
        let (board, side) = match self {
            Self::ByColour(board) => {
                check(&board, SIDES)?;
                let is_settled = board == Board::start()
                    || board.mover.occupied() == 0
                    || board.opponent.occupied() == 0;
                let unknown = || {
                    InputError::turn_unknown(
                        "either side can be on roll in any backgammon position",
                        &SIDES,
                    )
                };
                let side = stated.or(is_settled.then_some(Side::First)).ok_or_else(unknown)?;
                (if side == Side::First { board } else { board.flipped() }, side)
            }
            Self::FromMover(board, context) => {
                let side = context.to_move.or(stated).unwrap_or(Side::First);
                if stated.is_some_and(|stated| stated != side) {
                    return Err(InputError::wrong_turn(
                        "its ID says whose turn it is",
                        SIDES[side.index()],
                    ));
                }
                check(&board, [side, !side].map(|side| SIDES[side.index()]))?;
                (board, side)
            }
        };
        // A finished game is kept as the loser's turn, which is how play reaches it.
        let (board, side) =
            if board.mover.occupied() == 0 { (board.flipped(), !side) } else { (board, side) };
        let stage =
            roll.filter(|_| board.points_lost().is_none()).map_or(Stage::ToRoll, Stage::Rolled);
        Ok(Position { board, side, stage, stakes: Stakes::CUBELESS })
    }
}

fn read_form(board: &Value) -> Result<Written, InputError> {
    match board {
        Value::Object(_) => read_sides(board).map(Written::ByColour),
        Value::Array(counts) => {
            let counts = counts
                .iter()
                .map(whole_number)
                .collect::<Option<Vec<_>>>()
                .filter(|counts| counts.len() == 26);
            let detail = "a board as an array needs 26 whole numbers: the opponent's bar, points 1 to 24 and the mover's bar";
            let board =
                from_signed_counts(&counts.ok_or_else(|| InputError::invalid_board(detail))?)?;
            Ok(Written::FromMover(board, Context::default()))
        }
        Value::String(text) => read_text(text.trim()),
        other => Err(InputError::invalid_board(format!(
            "board must be an object with white and black, a Position ID, an XGID or 26 signed counts, not {}",
            quoted(other)
        ))),
    }
}

/// Reads an ID, alone or amid the diagram and analysis that XG and GNU Backgammon copy with it.
fn read_text(text: &str) -> Result<Written, InputError> {
    if let Some(xgid) = labelled(text, "xgid")? {
        return xgid::read(xgid);
    }
    if text.find(':') == Some(26) && !text[..26].trim_end().contains(' ') {
        return xgid::read(first_id(text));
    }
    let position = labelled(text, "position id")?.or(labelled(text, "gnubgid")?);
    match (position, labelled(text, "match id")?) {
        (Some(position), Some(context)) => gnu_id::read(&format!("{position}:{context}")),
        (position, _) => gnu_id::read(position.unwrap_or(text)),
    }
}

/// The ID after `label` and a colon or an equals sign.
fn labelled<'a>(text: &'a str, label: &str) -> Result<Option<&'a str>, InputError> {
    let lower_case = text.to_ascii_lowercase();
    let mut ids = lower_case.match_indices(label).filter_map(|(start, _)| {
        text[start + label.len()..].trim_start().strip_prefix(['=', ':']).map(first_id)
    });
    let first = ids.next();
    if ids.any(|other| Some(other) != first) {
        return Err(InputError::invalid_board("the text holds several positions; send one"));
    }
    Ok(first)
}

/// `text` as far as the first space that is not beside a colon.
fn first_id(text: &str) -> &str {
    let text = text.trim_start();
    let is_end = |&end: &usize| {
        !text[..end].ends_with(|last: char| last == ':' || last.is_whitespace())
            && !text[end..].trim_start().starts_with(':')
    };
    let end = text.match_indices(char::is_whitespace).map(|(end, _)| end).find(is_end);
    &text[..end.unwrap_or(text.len())]
}

fn read_sides(board: &Value) -> Result<Board, InputError> {
    let mut fields = Fields::new("board", Some(board.clone()))?;
    let [white, black] = [fields.take(SIDES[0], &Unchecked)?, fields.take(SIDES[1], &Unchecked)?];
    fields.finish()?;
    let read = |name, stacks: Option<Value>| match stacks {
        Some(Value::Object(stacks)) => read_stacks(name, &stacks),
        _ => Err(InputError::invalid_board(format!(
            "board.{name} must be an object of checkers by point, such as {{\"24\": 2, \"bar\": 1}}, or {{}} if all are off"
        ))),
    };
    let read = |name, stacks| read(name, stacks).map_err(|error| error.at(format!("board.{name}")));
    Ok(Board { mover: read(SIDES[0], white)?, opponent: read(SIDES[1], black)? })
}

fn read_stacks(side: &str, stacks: &Map<String, Value>) -> Result<Checkers, InputError> {
    let mut counts = [None; BAR as usize + 1];
    for (name, count) in stacks.iter().filter(|(_, count)| !count.is_null()) {
        let refusal = |why: &str| {
            InputError::invalid_board(format!(
                "{side} has {} on {}: {why}",
                quoted(count),
                quoted(&name.as_str().into())
            ))
        };
        let place = read_place(name.trim())
            .ok_or_else(|| refusal("name a point from 1 to 24, or \"bar\""))?;
        let count = whole_number(count)
            .filter(|&count| count >= 0)
            .ok_or_else(|| refusal("give a whole number of checkers"))?;
        if counts[usize::from(place)].replace(capped(count)).is_some() {
            return Err(refusal("that place is named twice"));
        }
    }
    let checkers =
        Checkers::new((1..=BAR).filter_map(|place| Some((place, counts[usize::from(place)]?))));
    let checkers = checkers.ok_or_else(|| too_many_checkers(side))?;
    match counts[usize::from(OFF)] {
        Some(off) if off != checkers.on(OFF) => Err(InputError::impossible(
            "wrong_count_off",
            format!(
                "{side}'s checkers do not add up to {CHECKERS}; set \"off\" to {} or leave it out",
                checkers.on(OFF)
            ),
        )),
        _ => Ok(checkers),
    }
}

/// Reads 26 counts: positive for the mover, whose bar is last, and negative for the opponent, whose bar is first.
pub fn from_signed_counts(counts: &[i128]) -> Result<Board, InputError> {
    let [opponent_bar, .., mover_bar] = *counts else {
        return Err(InputError::invalid_board("the counts are missing"));
    };
    if opponent_bar > 0 || mover_bar < 0 {
        return Err(InputError::invalid_board(
            "a checker is on the wrong bar: the first entry is for the side that is negative or in small letters, the last for the other",
        ));
    }
    let mover = (0..)
        .zip(counts)
        .filter(|&(_, &count)| count > 0)
        .map(|(place, &count)| (place, capped(count)));
    let opponent = (0..)
        .zip(counts)
        .filter(|&(_, &count)| count < 0)
        .map(|(place, &count)| (BAR - place, capped(count)));
    let sides = Checkers::new(mover).zip(Checkers::new(opponent));
    sides
        .map(|(mover, opponent)| Board { mover, opponent })
        .ok_or_else(|| too_many_checkers("a side"))
}

fn capped(count: i128) -> u8 {
    count.unsigned_abs().try_into().unwrap_or(u8::MAX)
}

pub fn too_many_checkers(side: &str) -> InputError {
    InputError::impossible(
        "too_many_checkers",
        format!("{side} has more than {CHECKERS} checkers; take some off"),
    )
}

fn check(board: &Board, [mover, opponent]: [&str; 2]) -> Result<(), InputError> {
    let shared = highest(board.mover.occupied() & POINTS & mirrored(board.opponent.occupied()));
    let is_shut_out = |board: &Board| {
        board.mover.on(BAR) > 0 && board.opponent.made() & up_to(HOME) == up_to(HOME)
    };
    let (reason, detail) = if shared != OFF {
        let theirs = BAR - shared;
        (
            "shared_point",
            format!(
                "{mover}'s {shared} point is {opponent}'s {theirs} point, and both have checkers there; give each side in its own numbering"
            ),
        )
    } else if board.mover.occupied() | board.opponent.occupied() == 0 {
        (
            "two_winners",
            "both sides have borne off every checker, but the game ends when one has".to_owned(),
        )
    } else if is_shut_out(board) && is_shut_out(&board.flipped()) {
        ("both_shut_out", "both sides are on the bar against a closed board, which no game can reach; open a point".to_owned())
    } else {
        return Ok(());
    };
    Err(InputError::impossible(reason, detail))
}
