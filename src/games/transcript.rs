//! A game to be written out in its own text form.

use serde_json::Value;

use super::{Ending, Extras};

/// A text form's media type, and its writer.
pub(crate) type Export = (&'static str, fn(&Transcript) -> String);

pub(crate) struct Transcript<'a> {
    /// The first position's board, in canonical form.
    pub board: &'a Value,
    /// The side to move there.
    pub to_move: Option<&'a str>,
    pub rules: &'a Value,
    /// The game's own fields: those of the first position, and the rulings on the last.
    pub extras: Extras,
    pub moves: Vec<&'a Value>,
    /// Each side's name, where it has one.
    pub players: [Option<&'a str>; 2],
    pub ending: Option<Ending>,
    /// The text that the game was read from, whose headers are to be kept.
    pub source: Option<&'a str>,
    /// A comment on the whole game.
    pub preface: Option<String>,
    /// One for each move, or none at all.
    pub notes: Vec<Note<'a>>,
}

/// What a review says of a move. All but its score is empty unless the move has a fault.
pub(crate) struct Note<'a> {
    /// For the side that moved.
    pub score: f64,
    /// `?!`, `?` or `??`.
    pub mark: &'static str,
    pub comment: &'a str,
    /// What to play in its place.
    pub better_line: &'a [Value],
}

impl<'a> Transcript<'a> {
    /// A game with no names or notes.
    pub fn new(
        (board, to_move, rules): (&'a Value, Option<&'a str>, &'a Value),
        moves: Vec<&'a Value>,
        ending: Option<Ending>,
    ) -> Self {
        let players = [None; 2];
        let notes = Vec::new();
        Self {
            board,
            to_move,
            rules,
            extras: Extras::new(),
            moves,
            players,
            ending,
            source: None,
            preface: None,
            notes,
        }
    }
}
