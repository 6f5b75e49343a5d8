//! Writes a game in PGN's export format.

use cozy_chess::Color;
use serde_json::Value;

use crate::games::chess::Position;
use crate::games::chess::fen::START;
use crate::games::{Notation, Transcript};
use crate::search::{Game, Side};

const LINE_LENGTH: usize = 79;

pub(in crate::games::chess) fn write(game: &Transcript) -> String {
    let result = match game.ending.as_ref().map(|ending| ending.winner) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::First)) => "1-0",
        Some(Some(Side::Second)) => "0-1",
    };
    let fen = game.board.as_str().unwrap_or(START);
    let [white, black] = game.players.map(|name| name.unwrap_or("?"));
    let mut tags = vec![
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", white),
        ("Black", black),
        ("Result", result),
    ];
    if fen != START {
        tags.extend([("SetUp", "1"), ("FEN", fen)]);
    }
    let tag = |(name, value): (&str, &str)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    };
    let header: String = tags.into_iter().map(tag).collect();
    let phrases = Position::from_fen(fen, None)
        .into_iter()
        .flat_map(|start| numbered(start, &game.moves))
        .chain([result.to_owned()]);
    // A blank line ends a game, so that games can be joined into one file.
    format!("{header}\n{}\n\n", wrap(phrases))
}

fn numbered(mut position: Position, moves: &[&Value]) -> impl Iterator<Item = String> {
    moves.iter().enumerate().map_while(move |(index, text)| {
        let legal = position.read_move(text).ok()?;
        let (number, san) = (position.board.fullmove_number(), position.san(legal));
        let phrase = match position.board.side_to_move() {
            Color::White => format!("{number}. {san}"),
            Color::Black if index == 0 => format!("{number}... {san}"),
            Color::Black => san,
        };
        position = position.play(legal);
        Some(phrase)
    })
}

fn wrap(phrases: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases {
        match lines.last_mut().filter(|line| line.len() + 1 + phrase.len() <= LINE_LENGTH) {
            Some(line) => line.extend([" ", &phrase]),
            None => lines.push(phrase),
        }
    }
    lines.join("\n")
}
