//! The board in text, from the side of whoever is on roll, so that its numbers are those of a move.

use super::super::board::{BAR, Board, Checkers, OFF};
use super::super::stakes::{Contest, Match, Stakes};
use super::super::{Position, Stage};
use super::SIDES;
use crate::search::Side;

const LETTERS: [char; 2] = ['O', 'X'];
/// A taller stack shows its count in its last row.
const ROWS: u8 = 5;

pub fn draw(position: &Position) -> String {
    let Position { board, side, stage, stakes } = *position;
    let (top, bottom): (Vec<u8>, Vec<u8>) = ((13..=24).collect(), (1..=12).rev().collect());
    let numbers = |points: &[u8]| line(points, ' ', |point| point.to_string());
    let checkers = |points: &[u8], row| line(points, '|', |point| cell(&board, side, point, row));
    let edge = format!("+{0}+---+{0}+", "-".repeat(19));

    let mut lines = vec![numbers(&top), format!("{edge}  {}", summary(&board.opponent, !side))];
    lines.extend((1..=ROWS).map(|row| checkers(&top, row)));
    let name = SIDES[side.index()];
    let news = match stage {
        Stage::Rolled(roll) => format!("  {name} rolled {roll}"),
        Stage::Doubled | Stage::Dropped => format!("  {name} doubled to {}", 2 * stakes.cube.value),
        Stage::MayDouble | Stage::ToRoll => String::new(),
    };
    lines.push(format!("|{0}|bar|{0}|{news}", " ".repeat(19)));
    lines.extend((1..=ROWS).rev().map(|row| checkers(&bottom, row)));
    lines.extend([format!("{edge}  {}", summary(&board.mover, side)), numbers(&bottom)]);
    lines.extend(caption(stakes));
    lines.join("\n")
}

fn caption(Stakes { contest, cube }: Stakes) -> Option<String> {
    let owner = cube.owner.map(|owner| format!("owned by {}", SIDES[owner.index()]));
    let cube =
        format!("The cube is on {}, {}.", cube.value, owner.as_deref().unwrap_or("in the centre"));
    Some(match contest {
        Contest::Cubeless => return None,
        Contest::Money { jacoby: false } => cube,
        Contest::Money { jacoby: true } => cube + " The Jacoby rule applies.",
        Contest::Match(Match { length, score: [white, black], crawford }) => {
            let cube = if crawford { "This is the Crawford game." } else { &cube };
            format!("Match to {length}: white {white}, black {black}. {cube}")
        }
    })
}

fn line(points: &[u8], wall: char, cell: impl Fn(u8) -> String) -> String {
    let quarter = |points: &[u8]| {
        points.iter().map(|&point| format!("{:>3}", cell(point))).collect::<String>()
    };
    let line =
        format!("{wall}{} {wall}   {wall}{} {wall}", quarter(&points[..6]), quarter(&points[6..]));
    line.trim_end().to_owned()
}

fn cell(board: &Board, mover: Side, point: u8, row: u8) -> String {
    let (count, owner) = match board.mover.on(point) {
        0 => (board.opponent.on(BAR - point), !mover),
        count => (count, mover),
    };
    match count {
        0 if row == 1 => ".".to_owned(),
        _ if count < row => String::new(),
        _ if count > ROWS && row == ROWS => count.to_string(),
        _ => LETTERS[owner.index()].to_string(),
    }
}

fn summary(checkers: &Checkers, side: Side) -> String {
    let mut text =
        format!("{} {}: {} pips", LETTERS[side.index()], SIDES[side.index()], checkers.pips());
    for (place, name) in [(BAR, "on the bar"), (OFF, "off")] {
        if checkers.on(place) > 0 {
            text += &format!(", {} {name}", checkers.on(place));
        }
    }
    text
}
