//! Writes a game in PGN's export format.

use cozy_chess::Color;
use serde_json::Value;

use super::header::{Header, is_chess960};
use crate::games::chess::Position;
use crate::games::chess::fen::{START, Variant};
use crate::games::{Notation, Note, Transcript};
use crate::search::score::plies_to_end;
use crate::search::{Game, Score};

const LINE_LENGTH: usize = 79;

pub(in crate::games::chess) fn write(game: &Transcript) -> String {
    let header = Header::of(game);
    let mut phrases =
        game.preface.as_deref().map(|preface| comment(None, preface)).unwrap_or_default();
    let variant = Variant { is_chess960: is_chess960(game), ..Variant::default() };
    if let Ok((start, _)) = Position::read_fen(game.board.as_str().unwrap_or(START), None, variant)
    {
        phrases.extend(movetext(start, game.moves.iter().copied(), &game.notes));
    }
    phrases.push(header.result.to_owned());
    // A blank line ends a game, so that games can be joined into one file.
    format!("{}\n{}\n\n", header.text(), wrap(phrases))
}

/// The moves with their notes, in phrases that each stay on one line.
fn movetext<'a>(
    mut position: Position,
    moves: impl Iterator<Item = &'a Value>,
    notes: &[Note],
) -> Vec<String> {
    let mut phrases = Vec::new();
    let mut is_interrupted = true;
    for (index, text) in moves.enumerate() {
        let Ok(legal) = position.read_move(text) else { break };
        let number = position.board.fullmove_number();
        let san = position.san(legal);
        phrases.push(match position.board.side_to_move() {
            Color::White => format!("{number}. {san}"),
            Color::Black if is_interrupted => format!("{number}... {san}"),
            Color::Black => san,
        });
        let count = phrases.len();
        phrases.extend(notes.get(index).into_iter().flat_map(|note| annotation(&position, note)));
        (position, is_interrupted) = (position.play(legal), phrases.len() > count);
    }
    phrases
}

/// The glyph, comment and variation that follow a move from `before`.
fn annotation(before: &Position, note: &Note) -> Vec<String> {
    let glyph =
        [("?", "$2"), ("??", "$4"), ("?!", "$6")].iter().find(|(mark, _)| *mark == note.mark);
    let mut phrases: Vec<_> = glyph.map(|&(_, glyph)| glyph.to_owned()).into_iter().collect();
    phrases.extend(comment(evaluation(note.score, before.board.side_to_move()), note.comment));
    let variation = movetext(before.clone(), note.better_line.iter(), &[]);
    phrases.extend(bracketed(variation, "(", ")"));
    phrases
}

/// The `%eval` command that chess programs read: white's lead in pawns, or the moves to mate.
fn evaluation(score: f64, mover: Color) -> Option<String> {
    let for_white = if mover == Color::White { score as Score } else { -(score as Score) };
    let value = match plies_to_end(for_white) {
        Some(..=1) => return None,
        Some(plies) => format!("#{}", for_white.signum() * (plies / 2) as Score),
        None => format!("{:.2}", f64::from(for_white) / 100.0),
    };
    Some(format!("[%eval {value}]"))
}

fn comment(command: Option<String>, text: &str) -> Vec<String> {
    // A warning may quote the caller. A brace would end the comment, and `%` may hide a line.
    let word = |word: &str| word.replace(['{', '}'], "").trim_start_matches('%').to_owned();
    bracketed(command.into_iter().chain(text.split_whitespace().map(word)).collect(), "{ ", " }")
}

fn bracketed(mut phrases: Vec<String>, open: &str, close: &str) -> Vec<String> {
    phrases.first_mut().into_iter().for_each(|first| first.insert_str(0, open));
    phrases.last_mut().into_iter().for_each(|last| last.push_str(close));
    phrases
}

fn wrap(phrases: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases {
        match lines.last_mut().filter(|line| line.len() + 1 + phrase.len() <= LINE_LENGTH) {
            Some(line) => line.extend([" ", &phrase]),
            None => lines.push(phrase),
        }
    }
    lines.join("\n")
}
