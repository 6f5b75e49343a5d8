//! One game of a `.mat` file, the text in which Jellyfish, GNU Backgammon, XG and the sites keep a match.
//!
//! Each numbered row has a cell for either player. The left one is white here.
//!
//! ```text
//!   1)                             41: 13/9 24/23
//!   2) 31: 8/5 6/5                  Doubles => 2
//!   3)  Drops                       Wins 1 point
//! ```

use super::super::Position;
use super::super::board::Board;
use super::super::stakes::Stakes;
use super::SIDES;
use super::board::Context;
use super::rules::{self, Options, Recorded};
use crate::games::Setup;
use crate::games::dice::split_roll;
use crate::games::move_list::without_move_number;
use crate::input::{InputError, Request, quoted};
use crate::search::Side;

const CUBE_WORDS: [&str; 9] = [
    "doubles",
    "redoubles",
    "takes",
    "accepts",
    "drops",
    "passes",
    "rejects",
    "beavers",
    "raccoons",
];
const RESULT_WORDS: [&str; 5] = ["wins", "loses", "losses", "resigns", "resigned"];
/// A cell that begins further into its line than this is in the right column.
const MARGIN: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Play,
    Cube,
    Result,
}

struct Cell {
    kind: Kind,
    text: String,
    is_indented: bool,
}

fn refusal(detail: impl AsRef<str>) -> InputError {
    InputError::invalid("mat", format!("the .mat text {}", detail.as_ref()))
}

fn several_games() -> InputError {
    refusal("holds more than one game; send one at a time, from its \"Game\" line to the next")
}

/// Puts the plays of `mat` into `setup`, with the side that began. If its rules have a cube, the cube
/// actions and the score go in too.
pub(super) fn expand(mat: &str, setup: &mut Setup) -> Result<(), InputError> {
    let (mut rows, mut context) = (Vec::<Vec<Cell>>::new(), Context::default());
    let (mut has_ended, mut length, mut score) = (false, None, None);
    for line in mat.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}')) {
        let heading = line.trim().to_lowercase();
        let is_title = heading.strip_prefix("game").is_some_and(|number| {
            number.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit())
        });
        if heading.starts_with([';', '#', '[']) {
            check_tag(&heading, setup)?;
        } else if let Some(row) = read_row(line).filter(|row| !row.is_empty()) {
            if has_ended && row.iter().any(|cell| cell.kind == Kind::Play) {
                return Err(several_games());
            }
            has_ended |= row.iter().any(|cell| cell.kind == Kind::Result);
            context.has_cube |= row.iter().any(|cell| cell.kind == Kind::Cube);
            rows.push(row);
        } else if let Some((points, _)) = heading.split_once(" point match") {
            context.has_score = points != "0";
            length = points.parse().ok();
        } else if is_title && !rows.is_empty() {
            return Err(several_games());
        } else if !without_move_number(&heading).is_empty() && !rows.is_empty() && !has_ended {
            let line = quoted(&line.trim().into());
            return Err(refusal(format!("has the line {line}, which is no row of moves")));
        } else if rows.is_empty() {
            score = read_score(&heading).or(score);
        }
    }
    let first =
        first_side(&rows).ok_or_else(|| refusal("has no row such as \"1) 31: 8/5 6/5\""))?;
    setup.to_move.get_or_insert(SIDES[first.index()].into());
    let options = Options::read("rules", setup.rules.clone())?;
    let has_cube = options.has_cube();
    if has_cube {
        let recorded = Recorded {
            length: length.unwrap_or(0),
            score: score.filter(|_| length != Some(0)),
            crawford: context.has_cube.then_some(false),
            jacoby: false,
        };
        setup.rules = Some(rules::write(options.contest(("mat", recorded), &mut setup.warnings)?));
    } else {
        setup.warnings.extend(context.warnings().into_iter().map(str::to_owned));
    }
    let mut plays = moves_in_turn(&rows, first, has_cube)?;
    if is_unplayed(&plays) {
        let dice = plays.pop().and_then(split_roll).map(|(dice, _)| dice.to_vec().into());
        setup.dice = setup.dice.take().or(dice);
    }
    setup.moves = plays.into_iter().map(Into::into).collect();
    Ok(())
}

/// The two numbers in `left : 0    right : 2`.
fn read_score(line: &str) -> Option<[i32; 2]> {
    let number = |after_colon: &str| after_colon.split_whitespace().next()?.parse().ok();
    line.split(':').skip(1).filter_map(number).collect::<Vec<_>>().try_into().ok()
}

/// Refuses a game that did not begin as backgammon does, unless its board was sent too.
fn check_tag(tag: &str, setup: &Setup) -> Result<(), InputError> {
    let is_variant = tag.contains("[variation ")
        && !["backgammon", "standard", "\"\""].iter().any(|usual| tag.contains(usual));
    if (is_variant || tag.contains("set pos")) && setup.board.is_none() {
        return Err(refusal("does not begin from the usual position; send that as board"));
    }
    Ok(())
}

/// The cells of a line, unless it begins with other text.
fn read_row(line: &str) -> Option<Vec<Cell>> {
    let (mut cells, mut place) = (Vec::<Cell>::new(), 0);
    for piece in line.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        let word = if cells.is_empty() { without_move_number(word) } else { word };
        match kind_begun_by(word) {
            Some(kind) => {
                cells.push(Cell { kind, text: word.to_owned(), is_indented: place > MARGIN });
            }
            None if word.is_empty() => {}
            None => cells.last_mut()?.text.extend([" ", word]),
        }
        place += piece.len() + if piece.ends_with('\t') { 7 } else { 0 };
    }
    Some(cells)
}

fn kind_begun_by(word: &str) -> Option<Kind> {
    let is_among = |known: &[&str]| {
        let letters = word.trim_end_matches(|symbol: char| !symbol.is_alphabetic());
        known.iter().any(|known| letters.eq_ignore_ascii_case(known))
    };
    if word.contains(':') && split_roll(word).is_some() {
        Some(Kind::Play)
    } else if is_among(&CUBE_WORDS) {
        Some(Kind::Cube)
    } else {
        is_among(&RESULT_WORDS).then_some(Kind::Result)
    }
}

/// Black began if the first row has no left cell. The next row shows that even if the spaces were lost.
fn first_side(rows: &[Vec<Cell>]) -> Option<Side> {
    let is_black = match &rows.first()?[..] {
        [only] => only.is_indented || rows.get(1).is_some_and(|row| row.len() > 1),
        _ => false,
    };
    Some(if is_black { Side::Second } else { Side::First })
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
