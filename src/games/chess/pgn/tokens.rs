//! Splits PGN into the tags, moves and results of its main line.

use super::refusal;
use crate::games::chess::moves::{DASHES, looks_like_move};
use crate::games::move_list::without_move_number;
use crate::input::{InputError, quoted};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "1/2"];
/// They are passed on, to be refused as moves: skipping one would swap the sides.
const NULL_MOVES: [&str; 4] = ["--", "0000", "@@@@", "<>"];
/// En passant, and a novelty.
const REMARKS: [&str; 4] = ["e.p", "ep", "TN", "N"];
/// The standard's, and what word processors make of it.
const QUOTES: [char; 11] = ['"', '“', '”', '„', '‟', '«', '»', '″', '\'', '‘', '’'];

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Tag { name: &'a str, value: &'a str },
    Move(&'a str),
    Result,
}

pub(super) struct Tokens<'a> {
    pub unread: &'a str,
    pub open_variations: usize,
    pub is_in_comment: bool,
    /// The first comment to the end of a line that seems to have swallowed moves.
    pub comment_with_moves: Option<&'a str>,
}

impl<'a> Tokens<'a> {
    pub fn new(pgn: &'a str) -> Self {
        Self { unread: pgn, open_variations: 0, is_in_comment: false, comment_with_moves: None }
    }

    /// The next token of the main line.
    pub fn next(&mut self) -> Result<Option<Token<'a>>, InputError> {
        while !self.unread.is_empty() {
            if let Some(token) = self.step()? {
                return Ok(Some(token));
            }
        }
        match self.open_variations {
            _ if self.is_in_comment => {
                Err(refusal("has a comment that never ends; close it with \"}\""))
            }
            0 => Ok(None),
            _ => Err(refusal("has a variation that never ends; close it with \")\"")),
        }
    }

    /// Reads one word, tag, bracket or comment, and gives it if it is a token of the main line.
    pub fn step(&mut self) -> Result<Option<Token<'a>>, InputError> {
        if self.is_in_comment {
            let after = self.unread.split_once('}').map(|(_, after)| after);
            self.is_in_comment = after.is_none();
            self.unread = after.unwrap_or("");
            return Ok(None);
        }
        self.unread = self.unread.trim_start();
        let mut symbols = self.unread.chars();
        let Some(first) = symbols.next() else { return Ok(None) };
        let rest = symbols.as_str();
        let token = match first {
            '[' => Some(self.tag(rest)?),
            '{' | ';' | '%' | '(' | ')' => self.skip_aside(first, rest).map(|()| None)?,
            '}' | ']' => {
                return Err(refusal(format!("has a \"{first}\" that closes nothing; take it out")));
            }
            _ => self.word(first.len_utf8()),
        };
        Ok(token.filter(|_| self.open_variations == 0))
    }

    /// Passes over a line's comment, into any other, or into or out of a variation.
    fn skip_aside(&mut self, opener: char, rest: &'a str) -> Result<(), InputError> {
        match opener {
            '(' => (self.unread, self.open_variations) = (rest, self.open_variations + 1),
            ')' => {
                let unopened = || refusal("has a \")\" that closes nothing; take it out");
                self.open_variations = self.open_variations.checked_sub(1).ok_or_else(unopened)?;
                self.unread = rest;
            }
            '{' => (self.unread, self.is_in_comment) = (rest, true),
            _ => {
                let end = self.unread.find(['\n', '\r']).unwrap_or(self.unread.len());
                let (comment, unread) = self.unread.split_at(end);
                if self.open_variations == 0 && has_moves(&comment[1..]) {
                    self.comment_with_moves.get_or_insert(comment);
                }
                self.unread = unread;
            }
        }
        Ok(())
    }

    /// Reads `Name "value"]`. The value runs to the quote before the bracket, since not every site
    /// escapes the quotes within it.
    fn tag(&mut self, text: &'a str) -> Result<Token<'a>, InputError> {
        let malformed = || {
            let line = format!("[{}", text.lines().next().unwrap_or_default());
            refusal(format!(
                "has the tag {}; write a tag as [Name \"value\"]",
                quoted(&line.into())
            ))
        };
        let (name, rest) = text
            .split_once(QUOTES)
            .filter(|(name, _)| !name.contains(']'))
            .ok_or_else(malformed)?;
        let closed = |(end, quote): (usize, &str)| {
            let value = &rest[..end];
            let after = &rest[end + quote.len()..];
            let unread = after.trim_start().strip_prefix(']')?;
            let is_sure = quote == "\"" && (!value.ends_with('\\') || value.ends_with("\\\\"));
            (is_sure || !closes_later(unread)).then_some((value, unread))
        };
        let swallows_tag = |value: &str| value.contains("\n[") || value.contains("[FEN ");
        let (value, unread) = (rest.match_indices(QUOTES).find_map(closed))
            .filter(|(value, _)| !swallows_tag(value))
            .ok_or_else(malformed)?;
        self.unread = unread;
        Ok(Token::Tag { name: name.trim(), value: value.trim() })
    }

    /// Reads a word, which is no token if it is only a move's number or a judgement of it.
    fn word(&mut self, first_len: usize) -> Option<Token<'a>> {
        if let Some(unread) = after_result(self.unread) {
            self.unread = unread;
            return Some(Token::Result);
        }
        let len = self.unread[first_len..]
            .find(ends_word)
            .map_or(self.unread.len(), |end| first_len + end);
        let (word, rest) = self.unread.split_at(len);
        // The result may follow the last move with no space.
        let is_result =
            |text| after_result(text).is_some_and(|rest| matches!(rest, "" | "." | ","));
        let mut starts = word.match_indices(['0', '1', '½']).map(|(start, _)| start);
        let result = starts.find(|&start| start > 0 && is_result(&word[start..]));
        let len = result.unwrap_or_else(|| len + bracketed_promotion(word, rest));
        let (word, unread) = self.unread.split_at(len);
        self.unread = unread;
        if word == "*" {
            return Some(Token::Result);
        }
        let is_bare_number =
            word.bytes().all(|symbol| symbol.is_ascii_digit()) && !word.starts_with("00");
        let text = if is_bare_number { "" } else { without_move_number(word) };
        let text = if NULL_MOVES.contains(&text) { text } else { without_remarks(text) };
        (!text.is_empty() && !text.starts_with('$')).then_some(Token::Move(text))
    }
}

pub(super) fn ends_word(symbol: char) -> bool {
    symbol.is_whitespace() || "[]{}();$".contains(symbol)
}

/// An escaped or curly quote before a bracket ends a tag too, unless the line's next plain quote does.
fn closes_later(text: &str) -> bool {
    // The standard's limit on a string.
    const MAX_VALUE: usize = 255;
    let mut line = text.bytes().take(MAX_VALUE).take_while(|byte| !b"\r\n".contains(byte)).zip(0..);
    let quote = line.find(|&(byte, at)| byte == b'"' && !text[..at].ends_with('\\'));
    quote.is_some_and(|(_, at)| text[at + 1..].starts_with(']'))
}

/// Whether a comment begins with a move, or has a numbered one.
fn has_moves(comment: &str) -> bool {
    let mut may_be_move = true;
    comment.split_whitespace().any(|word| {
        let text = without_move_number(word);
        let is_move = (may_be_move || text != word) && looks_like_move(without_remarks(text));
        may_be_move = text.bytes().all(|symbol| symbol.is_ascii_digit());
        is_move
    })
}

/// What follows the result that `text` begins with. Any dash or a colon will do, spaced or not.
fn after_result(text: &str) -> Option<&str> {
    let is_dash = |symbol| symbol == ':' || DASHES.contains(symbol);
    let resigned = ["white resigns", "black resigns", "resigns"].into_iter().find_map(|words| {
        text.split_at_checked(words.len()).filter(|(start, _)| start.eq_ignore_ascii_case(words))
    });
    if let Some((_, rest)) = resigned {
        return Some(rest);
    }
    RESULTS.into_iter().find_map(|result| {
        let (white, black) = result.split_once('-').unzip();
        let mut rest = text.strip_prefix(white.unwrap_or(result))?;
        if let Some(black) = black {
            let score = rest.trim_start_matches(' ').strip_prefix(is_dash)?;
            rest = score.trim_start_matches(' ').strip_prefix(black)?;
        }
        (!rest.starts_with(|next: char| next.is_alphanumeric() || is_dash(next))).then_some(rest)
    })
}

/// The length of the `(Q)` in `rest`, if it follows a pawn's move to a last rank and so is no variation.
fn bracketed_promotion(word: &str, rest: &str) -> usize {
    let word = without_move_number(word);
    let may_promote = word.starts_with(char::is_lowercase) && word.ends_with(['1', '8', '=']);
    let piece = rest.trim_start_matches(' ').strip_prefix('(').filter(|_| may_promote);
    let is_piece = |symbol| "QRBNqrbn♕♖♗♘♛♜♝♞".contains(symbol);
    let after = piece.and_then(|piece| piece.strip_prefix(is_piece)?.strip_prefix(')'));
    after.map_or(0, |after| rest.len() - after.len())
}

/// `word` without the marks and remarks that follow a move, as in `Nf3!N+-`.
fn without_remarks(word: &str) -> &str {
    let is_mark = |symbol: char| !symbol.is_alphanumeric() && !('♔'..='♟').contains(&symbol);
    let word = word.trim_end_matches(is_mark);
    // After a last rank, N may be the knight that a pawn becomes.
    let is_no_promotion = |rest: &&str| !rest.ends_with(['1', '8', '=', '/', '-', '(']);
    let rest = REMARKS.iter().find_map(|remark| word.strip_suffix(remark)).filter(is_no_promotion);
    rest.map_or(word, |rest| rest.trim_end_matches(is_mark))
}
