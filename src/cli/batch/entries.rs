//! Cuts the input into requests or games, holding only one at a time.

use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::games::Profile;
use crate::http::MAX_BODY_BYTES;

pub(super) struct Entry {
    /// The line that it begins on, from 1.
    pub line: u64,
    /// The bytes of input read so far.
    pub end: u64,
    pub content: Content,
}

pub(super) enum Content {
    Request(String),
    /// A whole game, as the text of a request's `field`.
    Game {
        field: &'static str,
        text: String,
    },
    TooLarge,
}

/// A game's text form: its field, and whether a line begins a game after some text of the last.
type Form = (&'static str, fn(&str, &str) -> bool);

pub(super) struct Entries<R> {
    input: R,
    /// The form of the games, until the first line shows that there are requests instead.
    form: Option<Form>,
    is_form_settled: bool,
    lines_read: u64,
    bytes_read: u64,
    /// The first line of the next game.
    ahead: Option<String>,
}

impl<R: BufRead> Entries<R> {
    pub fn new(input: R, profile: &Profile, path: Option<&Path>) -> Self {
        let form = profile.text_form.map(|form| form.field).zip(profile.begins_game);
        let extension = path.and_then(Path::extension);
        let is_form_settled =
            form.zip(extension).is_some_and(|((field, _), it)| it.eq_ignore_ascii_case(field));
        Self { input, form, is_form_settled, lines_read: 0, bytes_read: 0, ahead: None }
    }

    /// The next line, cut off just past the limit.
    fn line(&mut self) -> io::Result<Option<String>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        let mut bytes = Vec::new();
        // With room for a byte-order mark, which is taken off below.
        let limit = MAX_BODY_BYTES + 4;
        let mut count = (&mut self.input).take(limit as u64).read_until(b'\n', &mut bytes)?;
        if count == limit && !bytes.ends_with(b"\n") {
            count += self.input.skip_until(b'\n')?;
        }
        if self.bytes_read == 0 && matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(io::Error::other("the input is in UTF-16; save it as UTF-8"));
        }
        (self.lines_read, self.bytes_read) = (self.lines_read + 1, self.bytes_read + count as u64);
        // Files that were joined may have a byte-order mark on any line.
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        Ok((count > 0).then_some(text))
    }

    fn entry(&mut self) -> io::Result<Option<Entry>> {
        let mut text = String::new();
        while text.trim().is_empty() {
            let Some(line) = self.line()? else { return Ok(None) };
            text = line;
        }
        if !std::mem::replace(&mut self.is_form_settled, true) {
            self.form = self.form.filter(|(_, begins_game)| begins_game("", &text));
        }
        let line = self.lines_read;
        while let Some((_, begins_game)) = self.form
            && let Some(next) = self.line()?
        {
            let is_full = text.len() > MAX_BODY_BYTES;
            // What is past the limit is dropped, so the next game is then known by its look alone.
            if begins_game(if is_full { "" } else { &text }, &next) {
                self.ahead = Some(next);
                break;
            }
            text += if is_full { "" } else { &next };
        }
        let content = match self.form {
            _ if text.len() > MAX_BODY_BYTES => Content::TooLarge,
            Some((field, _)) => Content::Game { field, text },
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
