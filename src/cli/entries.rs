//! Cuts the input into requests or games, holding only one at a time.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::path::Path;

use serde_json::{Value, json};

use crate::games::Profile;
use crate::games::collection::{Collection, GameText, Games, with_lf};
use crate::http::MAX_BODY_BYTES;
use crate::input::encoding::Decoder;

pub(super) struct Entry {
    /// The line that it begins on, from 1.
    pub line: u64,
    /// The bytes of input read so far.
    pub end: u64,
    pub content: Content,
}

pub(super) enum Content {
    Request(String),
    /// A whole game, as a request with its text.
    Game(Value),
    TooLarge,
}

pub(super) struct Entries<R> {
    input: R,
    decoder: Decoder,
    /// The field and the form of the games, unless the input is of requests.
    form: Option<(&'static str, Collection)>,
    /// `None` with requests, and once the last game has been read.
    games: Option<Games>,
    completed: VecDeque<GameText>,
    lines_read: u64,
    bytes_read: u64,
    /// Whether the last byte was a CR, so that an LF would end the same line.
    is_after_cr: bool,
}

impl<R: BufRead> Entries<R> {
    pub fn new(input: R, profile: &Profile, path: Option<&Path>) -> io::Result<Self> {
        let mut entries = Self {
            input,
            decoder: Decoder::default(),
            form: None,
            games: None,
            completed: VecDeque::new(),
            lines_read: 0,
            bytes_read: 0,
            is_after_cr: false,
        };
        while entries.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            entries.byte()?;
        }
        let Some(first) = entries.peek()? else { return Ok(entries) };
        let extension = path.and_then(Path::extension).unwrap_or_default();
        let form = profile.text_form.and_then(|form| Some((form.field, form.collection?)));
        entries.form = form.filter(|(field, collection)| {
            // A list of boards may begin with a digit, as a list of moves does.
            let is_of_boards = ["epd", "fen"].iter().any(|it| extension.eq_ignore_ascii_case(it));
            extension.eq_ignore_ascii_case(field)
                || (collection.first_bytes.contains(&first) && !is_of_boards)
        });
        let line = entries.lines_read + 1;
        entries.games = entries.form.map(|(_, it)| Games::new(it, line, MAX_BODY_BYTES));
        Ok(entries)
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    /// The next byte, with one LF for any line end.
    fn byte(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.peek()? else { return Ok(None) };
        self.input.consume(1);
        self.bytes_read += 1;
        if std::mem::replace(&mut self.is_after_cr, byte == b'\r') && byte == b'\n' {
            return self.byte();
        }
        let is_line_end = b"\r\n".contains(&byte);
        self.lines_read += u64::from(is_line_end);
        Ok(Some(if is_line_end { b'\n' } else { byte }))
    }

    /// The text up to and with `end`, cut off just past the limit.
    fn piece(&mut self, end: u8) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.byte()? {
            // With room for a byte-order mark, which is taken off below.
            if bytes.len() < MAX_BODY_BYTES + 4 || byte == end {
                bytes.push(byte);
            }
            if byte == end {
                break;
            }
        }
        Ok((!bytes.is_empty()).then(|| with_lf(&self.decoder.decode(bytes))))
    }

    fn request(&mut self) -> io::Result<Option<(u64, String)>> {
        loop {
            let line = self.lines_read + 1;
            match self.piece(b'\n')? {
                Some(text) if text.len() <= MAX_BODY_BYTES && text.trim().is_empty() => {}
                text => return Ok(text.map(|text| (line, text))),
            }
        }
    }

    fn game(&mut self, piece_end: u8) -> io::Result<Option<(u64, String)>> {
        while self.completed.is_empty()
            && let Some(mut games) = self.games.take()
        {
            let Some(piece) = self.piece(piece_end)? else {
                self.completed.push_back(games.current);
                break;
            };
            games.read(&piece, |game| self.completed.push_back(game));
            self.games = Some(games);
        }
        Ok(self.completed.pop_front().map(|game| (game.line, game.text)))
    }

    fn entry(&mut self) -> io::Result<Option<Entry>> {
        let next = match self.form {
            Some((_, collection)) => self.game(collection.piece_end)?,
            None => self.request()?,
        };
        let Some((line, text)) = next else { return Ok(None) };
        let content = match self.form {
            _ if text.len() > MAX_BODY_BYTES => Content::TooLarge,
            Some((field, it)) => Content::Game(json!({field: text, "rules": (it.rules)()})),
            None => Content::Request(text.trim_end().to_owned()),
        };
        Ok(Some(Entry { line, end: self.bytes_read, content }))
    }
}

impl<R: BufRead> Iterator for Entries<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entry().transpose()
    }
}
