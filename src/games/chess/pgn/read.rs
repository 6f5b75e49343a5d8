//! Takes the start and the main line out of one game of PGN.

use crate::games::Setup;
use crate::input::{InputCode, InputError, quoted};

/// A colon or an en dash may stand for the hyphen.
const RESULTS: [&str; 7] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "1/2", "*"];
/// They are passed on, to be refused as moves: skipping one would swap the sides.
const NULL_MOVES: [&str; 4] = ["--", "0000", "@@@@", "<>"];
/// En passant, and a novelty.
const REMARKS: [&str; 4] = ["e.p", "ep", "TN", "N"];
/// What sites call ordinary chess in the `Variant` tag.
const ORDINARY: [&str; 6] = ["standard", "from position", "chess", "normal", "?", ""];

#[derive(Debug, PartialEq)]
enum Token<'a> {
    Tag { name: &'a str, value: String },
    Move(&'a str),
    Result,
}

fn refusal(detail: impl AsRef<str>) -> InputError {
    InputError::invalid("pgn", format!("the PGN {}", detail.as_ref()))
}

/// Puts the moves of `pgn` into `setup`, and the position of its `FEN` tag if it has one.
pub(in crate::games::chess) fn expand(pgn: &str, setup: &mut Setup) -> Result<(), InputError> {
    let mut reader = Reader { unread: pgn.trim_start_matches('\u{feff}'), open_variations: 0 };
    let (mut moves, mut has_ended) = (Vec::new(), false);
    while let Some(token) = reader.next()? {
        match token {
            Token::Result => has_ended = true,
            Token::Tag { name, value } if moves.is_empty() && !has_ended => {
                read_tag(name, value, setup)?
            }
            Token::Move(text) if !has_ended => moves.push(text.into()),
            _ => return Err(refusal("holds more than one game; send one at a time")),
        }
        if moves.len() > Setup::MAX_MOVES {
            let detail =
                format!("the PGN has more than {} moves, which is the limit", Setup::MAX_MOVES);
            return Err(InputError::new(InputCode::TooLarge, "pgn", detail));
        }
    }
    setup.moves = moves;
    Ok(())
}

fn read_tag(name: &str, value: String, setup: &mut Setup) -> Result<(), InputError> {
    if name.eq_ignore_ascii_case("Variant") && !ORDINARY.contains(&value.to_lowercase().as_str()) {
        return Err(refusal(format!(
            "is of the variant {}; only standard chess is played",
            quoted(&value.into())
        )));
    }
    if name.eq_ignore_ascii_case("FEN") && !value.is_empty() {
        if setup.board.as_ref().is_some_and(|board| *board != value) {
            return Err(refusal("has a FEN tag, and another board was given; send only one"));
        }
        setup.board = Some(value.into());
    }
    Ok(())
}

struct Reader<'a> {
    unread: &'a str,
    open_variations: usize,
}

impl<'a> Reader<'a> {
    /// The next token of the main line.
    fn next(&mut self) -> Result<Option<Token<'a>>, InputError> {
        loop {
            self.unread = self.unread.trim_start();
            let mut symbols = self.unread.chars();
            let Some(first) = symbols.next() else { break };
            let rest = symbols.as_str();
            let token = match first {
                '[' => Some(self.tag(rest)?),
                '{' | ';' | '%' | '(' | ')' => self.skip_aside(first, rest).map(|()| None)?,
                '}' | ']' => {
                    return Err(refusal(format!(
                        "has a \"{first}\" that closes nothing; take it out"
                    )));
                }
                _ => self.word(first.len_utf8()),
            };
            if token.is_some() && self.open_variations == 0 {
                return Ok(token);
            }
        }
        match self.open_variations {
            0 => Ok(None),
            _ => Err(refusal("has a variation that never ends; close it with \")\"")),
        }
    }

    /// Passes over a comment, or into or out of a variation.
    fn skip_aside(&mut self, opener: char, rest: &'a str) -> Result<(), InputError> {
        self.unread = rest;
        match opener {
            '(' => self.open_variations += 1,
            ')' => {
                let unopened = || refusal("has a \")\" that closes nothing; take it out");
                self.open_variations = self.open_variations.checked_sub(1).ok_or_else(unopened)?;
            }
            '{' => {
                let endless = || refusal("has a comment that never ends; close it with \"}\"");
                self.unread = rest.split_once('}').ok_or_else(endless)?.1;
            }
            _ => self.unread = rest.split_once(['\n', '\r']).map_or("", |(_, later)| later),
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
        let (name, rest) =
            text.split_once('"').filter(|(name, _)| !name.contains(']')).ok_or_else(malformed)?;
        let after_quote =
            |(end, _)| Some((&rest[..end], rest[end + 1..].trim_start().strip_prefix(']')?));
        let is_unescaped =
            |&(end, _): &(usize, _)| !rest[..end].ends_with('\\') || rest[..end].ends_with("\\\\");
        let (value, unread) = rest
            .match_indices('"')
            .filter(is_unescaped)
            .find_map(after_quote)
            .ok_or_else(malformed)?;
        self.unread = unread;
        Ok(Token::Tag { name: name.trim(), value: value.trim().to_owned() })
    }

    /// Reads a word, which is no token if it is only a move's number or a judgement of it.
    fn word(&mut self, first_len: usize) -> Option<Token<'a>> {
        let ends_word = |symbol: char| symbol.is_whitespace() || "[]{}();$".contains(symbol);
        let len = self.unread[first_len..]
            .find(ends_word)
            .map_or(self.unread.len(), |end| first_len + end);
        let (word, unread) = self.unread.split_at(len);
        self.unread = unread;
        if RESULTS.contains(&word.replace([':', '–'], "-").as_str()) {
            return Some(Token::Result);
        }
        let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let is_bare_number = after_digits.is_empty() && !word.starts_with("00");
        let is_numbered = is_bare_number || after_digits.starts_with(['.', '…']);
        let text = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
        let text = if NULL_MOVES.contains(&text) { text } else { without_remarks(text) };
        (!text.is_empty() && !text.starts_with('$')).then_some(Token::Move(text))
    }
}

/// `word` without the marks and remarks that follow a move, as in `Nf3!N+-`.
fn without_remarks(word: &str) -> &str {
    let is_mark = |symbol: char| !symbol.is_alphanumeric() && !('♔'..='♟').contains(&symbol);
    let word = word.trim_end_matches(is_mark);
    // After a last rank, N may be the knight that a pawn becomes.
    let is_no_promotion = |rest: &&str| !rest.ends_with(['1', '8', '=', '/', '-']);
    let rest = REMARKS.iter().find_map(|remark| word.strip_suffix(remark)).filter(is_no_promotion);
    rest.map_or(word, |rest| rest.trim_end_matches(is_mark))
}
