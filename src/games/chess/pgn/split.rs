//! Finds where one game of a PGN file ends and the next begins.

use super::tokens::{Token, Tokens, ends_word};
use crate::games::chess::moves::looks_like_move;
use crate::games::collection::{Collection, Splitter};

pub(in crate::games::chess) const COLLECTION: Collection = Collection {
    splitter: || Box::<Progress>::default(),
    piece_end: b'\n',
    first_bytes: b"[1;%",
    rules: Default::default,
};

/// How far a game has got, after some of its lines.
#[derive(Default)]
struct Progress {
    has_tags: bool,
    has_event: bool,
    moves: usize,
    has_result: bool,
    is_in_comment: bool,
    open_variations: usize,
    follows_blank_line: bool,
}

impl Splitter for Progress {
    fn next_start(&mut self, line: &str) -> Option<usize> {
        let start = self.scan(line);
        if start.is_some() {
            *self = Self::default();
        }
        self.follows_blank_line = start.is_none() && line.trim().is_empty();
        start
    }
}

impl Progress {
    fn scan(&mut self, line: &str) -> Option<usize> {
        // A comment or a variation that is never closed must not swallow the games after it.
        if (self.is_in_comment || self.open_variations > 0)
            && let Ok(Some(Token::Tag { name, .. })) = Tokens::new(line).step()
            && (name == "Event" || self.follows_blank_line && name.starts_with(char::is_alphabetic))
        {
            return Some(0);
        }
        let mut tokens = Tokens::new(line);
        tokens.is_in_comment = self.is_in_comment;
        tokens.open_variations = if self.has_result { 0 } else { self.open_variations };
        let mut follows_prose = false;
        while !tokens.unread.is_empty() {
            let start = line.len() - tokens.unread.len();
            // Some lists number black's first move 1 as well.
            let may_restart = self.moves > usize::from(start > 0 || !self.follows_blank_line);
            let is_main_line = !tokens.is_in_comment && tokens.open_variations == 0;
            let is_over = may_restart || self.has_result;
            if is_over && is_main_line && !follows_prose && is_first_move(tokens.unread) {
                return Some(start);
            }
            match tokens.step() {
                Ok(Some(Token::Tag { name, .. })) => {
                    let is_event = name == "Event";
                    if self.moves > 0 || self.has_result || (is_event && self.has_event) {
                        return Some(start);
                    }
                    self.has_tags = true;
                    self.has_event |= is_event;
                }
                Ok(Some(Token::Move(_))) if self.has_result => follows_prose = true,
                Ok(Some(Token::Move(text))) => self.moves += usize::from(looks_like_move(text)),
                Ok(Some(Token::Result)) => self.has_result |= self.has_tags || self.moves > 0,
                Ok(None) => {}
                Err(_) => break,
            }
        }
        self.is_in_comment = tokens.is_in_comment;
        self.open_variations = tokens.open_variations;
        None
    }
}

/// Whether `text` begins with white's move number 1.
fn is_first_move(text: &str) -> bool {
    let rest = text.trim_start().strip_prefix('1').and_then(|rest| rest.strip_prefix(['.', ' ']));
    let word = rest.and_then(|rest| rest.trim_start().split(ends_word).next());
    word.is_some_and(|word| !word.starts_with(['.', '…']) && looks_like_move(word))
}
