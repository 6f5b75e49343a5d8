//! One game of a `.mat` file, the text in which Jellyfish, GNU Backgammon, XG and the sites keep a match.
//!
//! Each numbered row has a cell for either player. The left one is white here.
//!
//! ```text
//!   1)                             41: 13/9 24/23
//!   2) 31: 8/5 6/5                  Doubles => 2
//!   3)  Drops                       Wins 1 point
//! ```

mod line;
mod split;

use self::line::{Cell, Header, Kind, Line};
pub(super) use self::split::COLLECTION;
use super::super::Position;
use super::super::board::Board;
use super::super::stakes::Stakes;
use super::SIDES;
use super::board::Context;
use super::rules::{self, Options, Recorded};
use crate::games::Setup;
use crate::games::backgammon::notation::dice::split_roll;
use crate::input::{InputError, Request, quoted};
use crate::search::Side;

fn refusal(detail: impl AsRef<str>) -> InputError {
    InputError::invalid("mat", format!("the .mat text {}", detail.as_ref()))
}

/// Puts the plays of `mat` into `setup`, with the side that began. If its rules have a cube, the cube
/// actions and the score go in too.
pub(super) fn expand(mat: &str, setup: &mut Setup) -> Result<(), InputError> {
    let mut header = Header::default();
    let mut rows = Vec::<Vec<Cell>>::new();
    let mut has_ended = false;
    let mut number = None;
    let mut has_unread_score = false;
    for text in mat.lines() {
        let quote = || quoted(&text.trim().into());
        match Line::read(text) {
            Line::Row(row) if has_ended && row.iter().any(|cell| cell.kind == Kind::Play) => {
                return Err(refusal(format!(
                    "has {} after its result; begin each game with a line such as \"Game 2\"",
                    quote()
                )));
            }
            Line::Row(row) => {
                has_ended |= row.iter().any(|cell| cell.kind == Kind::Result);
                rows.push(row);
            }
            Line::Tag(tag) if tag.contains("setpos") => header.is_variant = true,
            Line::Other | Line::Score(_) if !rows.is_empty() && !has_ended => {
                return Err(refusal(format!("has the line {}, which is no row of moves", quote())));
            }
            // Any header after the rows is that of another match.
            _ if !rows.is_empty() => {}
            line @ Line::Title(title) => {
                number = Some(title);
                header.read(&line);
                has_unread_score = title > 1;
            }
            Line::Other => has_unread_score |= text.contains(':'),
            line => header.read(&line),
        }
    }
    if rows.is_empty() && number.is_none() {
        return Err(refusal("has no row such as \"1) 31: 8/5 6/5\""));
    }
    if header.is_variant && setup.board.is_none() {
        return Err(refusal("does not begin from the usual position; send that as board"));
    }
    let first = first_side(&rows);
    setup.to_move.get_or_insert(SIDES[first.index()].into());
    let options = Options::read("rules", setup.rules.clone())?;
    let has_cube = options.has_cube();
    let has_double = rows.iter().flatten().any(|cell| cell.kind == Kind::Cube);
    let length = header.length.unwrap_or(0);
    if has_cube {
        if has_unread_score && header.score.is_none() && options.needs_score(length) {
            return Err(refusal(
                "has no score that can be read, such as \"Ann : 0   Bob : 2\"; set rules.match.score",
            ));
        }
        let score = header.score.filter(|_| header.length != Some(0));
        let is_match_point = score.is_some_and(|score| score.contains(&length.saturating_sub(1)));
        let crawford = if has_double { Some(false) } else { header.crawford };
        let crawford = crawford.map(|may_be| may_be && is_match_point);
        let recorded = Recorded { length, score, crawford, jacoby: header.jacoby };
        setup.rules = Some(rules::write(options.contest(("mat", recorded), &mut setup.warnings)?));
    } else {
        let has_cube = has_double || (header.jacoby && length == 0);
        let context = Context { has_cube, has_score: length != 0, ..Context::default() };
        setup.warnings.extend(context.warnings().into_iter().map(str::to_owned));
    }
    let mut plays = moves_in_turn(&rows, first, has_cube)?;
    if is_unplayed(&plays)
        && let Some((roll, _)) = plays.pop().and_then(split_roll)
    {
        setup.extras.entry("dice").or_insert(roll.dice().into());
    }
    setup.moves = plays.into_iter().map(Into::into).collect();
    Ok(())
}

/// Black began if the first row has no left cell. The next row shows that even if the spaces were lost.
fn first_side(rows: &[Vec<Cell>]) -> Side {
    let has_two_moves = |row: &Vec<Cell>| row.len() > 1 && row[0].kind != Kind::Result;
    let is_black = match rows.first().map(Vec::as_slice) {
        Some([only] | [only, _, _]) => only.is_indented || rows.get(1).is_some_and(has_two_moves),
        _ => false,
    };
    if is_black { Side::Second } else { Side::First }
}

/// The plays and any cube actions, unless one is missing, which would swap the sides.
fn moves_in_turn(rows: &[Vec<Cell>], first: Side, has_cube: bool) -> Result<Vec<&str>, InputError> {
    let is_move = |cell: &Cell| cell.kind == Kind::Play || (has_cube && cell.kind == Kind::Cube);
    let mut plays = Vec::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| is_move(cell)) {
            if row.len() == 2 && column != (first.index() + plays.len()) % 2 {
                let play = quoted(&cell.text.as_str().into());
                return Err(refusal(format!(
                    "has {play} out of turn; a roll before it is missing"
                )));
            }
            plays.push(cell.text.as_str());
        }
    }
    Ok(plays)
}

/// Whether the game stopped after its last roll. That is written as `???`, or just as a pass is.
fn is_unplayed(plays: &[&str]) -> bool {
    let last = plays.last().and_then(|last| split_roll(last)).map(|(_, play)| play.trim());
    let is_legal = || {
        let play = |board, &text: &&str| {
            let position = Position::new(board, Side::First, Stakes::CUBELESS);
            position.read_roll_and_play(&text.into()).map(|(_, board)| board)
        };
        let rolled = plays.iter().filter(|text| split_roll(text).is_some());
        rolled.take(Setup::MAX_MOVES).try_fold(Board::start(), play).is_ok()
    };
    last.is_some_and(|play| play.bytes().all(|mark| mark == b'?') && !is_legal())
}
