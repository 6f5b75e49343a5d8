//! The tags of a game that is written out.

use super::tokens::{Token, Tokens};
use crate::games::Transcript;
use crate::games::chess::fen::START;

const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
/// The tags that every game has, in their order, each with its value for unknown.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
/// These follow from the game itself, whatever its source said.
const DERIVED: [&str; 4] = ["Result", "SetUp", "FEN", "Variant"];
/// No real game has more, and each new tag is compared with all the others.
const MAX_TAGS: usize = 100;

pub(super) fn is_chess960(game: &Transcript) -> bool {
    game.rules["chess960"] == true
}

pub(super) struct Header<'a> {
    /// Each value is as it was before escaping.
    tags: Vec<(&'a str, String)>,
    pub result: &'static str,
}

impl<'a> Header<'a> {
    pub fn of(game: &Transcript<'a>) -> Self {
        let tags = ROSTER.map(|(name, unknown)| (name, unknown.to_owned())).into();
        let mut header = Self { tags, result: "*" };
        header.copy(game.source.unwrap_or_default());
        for (name, player) in ["White", "Black"].into_iter().zip(game.players) {
            player.into_iter().for_each(|player| header.set(name, player));
        }
        header.result = match &game.ending {
            // Players may agree on another result than that of a draw which neither claimed.
            Some(ending) if ending.reason.allows_playing_on() && header.result != "*" => {
                header.result
            }
            Some(ending) => RESULTS[ending.winner().unwrap_or(2)],
            None => header.result,
        };
        header.set("Result", header.result);
        let is_chess960 = is_chess960(game);
        if is_chess960 {
            header.set("Variant", "Chess960");
        }
        if let Some(fen) = game.board.as_str().filter(|&fen| is_chess960 || fen != START) {
            header.set("SetUp", "1");
            header.set("FEN", fen);
        }
        header
    }

    pub fn text(&self) -> String {
        let tag = |(name, value): &(&str, String)| {
            format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
        };
        self.tags.iter().map(tag).collect()
    }

    /// Takes over the tags and the result of the PGN that the game was read from.
    fn copy(&mut self, source: &'a str) {
        let result_ending = |text: &str| RESULTS.into_iter().find(|result| text.ends_with(result));
        let is_kept = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_')
                && !DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name))
        };
        let mut tokens = Tokens::new(source);
        while let Ok(Some(token)) = tokens.next() {
            match token {
                Token::Tag { name: "Result", value } => {
                    self.result = result_ending(value).unwrap_or("*");
                }
                Token::Tag { name, value } if is_kept(name) && self.tags.len() < MAX_TAGS => {
                    self.set(name, &value.replace("\\\"", "\"").replace("\\\\", "\\"));
                }
                Token::Result => {
                    let read = &source[..source.len() - tokens.unread.len()];
                    self.result = result_ending(read).unwrap_or(self.result);
                    break;
                }
                _ => {}
            }
        }
    }

    fn set(&mut self, name: &'a str, value: &str) {
        let value = value.replace(char::is_control, " ");
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value,
            None => self.tags.push((name, value)),
        }
    }
}
