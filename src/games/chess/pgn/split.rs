//! Finds where one game of a PGN file ends and the next begins.

use super::tokens::{Token, Tokens};

/// Whether `line` begins a game, where `earlier` is the text since the last one began.
pub(in crate::games::chess) fn begins_game(earlier: &str, line: &str) -> bool {
    let line = line.trim_start();
    let is_tag = line.starts_with('[') && matches!(Tokens::new(line).next(), Ok(Some(_)));
    let is_tag = is_tag && line[1..].trim_start().starts_with(char::is_alphabetic);
    let is_first_move = line.starts_with("1.");
    if earlier.is_empty() {
        return is_tag || is_first_move || line.starts_with([';', '%']);
    }
    if !is_tag && !is_first_move {
        return false;
    }
    let last_line = earlier.lines().next_back().unwrap_or_default();
    let begins_header = is_tag && (line.starts_with("[Event ") || last_line.trim().is_empty());
    let (mut tokens, mut has_moves, mut has_event) = (Tokens::new(earlier), false, false);
    loop {
        match tokens.next() {
            Ok(Some(Token::Tag { name, .. })) => has_event |= name == "Event",
            Ok(Some(Token::Move(_))) => has_moves = true,
            Ok(Some(Token::Result)) => return true,
            Ok(None) => return is_tag && (has_moves || (has_event && line.starts_with("[Event "))),
            // A comment that is never closed must not swallow the games after it.
            Err(_) => return begins_header,
        }
    }
}
