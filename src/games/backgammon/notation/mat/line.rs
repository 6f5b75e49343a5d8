//! The kinds of line in a `.mat` file.

use crate::games::backgammon::notation::dice::split_roll;
use crate::games::move_list::without_move_number;

const CUBE_WORDS: [&str; 9] = [
    "doubles",
    "redoubles",
    "takes",
    "accepts",
    "drops",
    "passes",
    "rejects",
    "beavers",
    "raccoons",
];
const RESULT_WORDS: [&str; 6] = ["wins", "loses", "losses", "resign", "resigns", "resigned"];
/// A cell that begins further into its line than this is in the right column.
const MARGIN: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Play,
    Cube,
    Result,
}

pub struct Cell {
    pub kind: Kind,
    pub text: String,
    pub is_indented: bool,
}

pub enum Line {
    /// A tag or a comment, in lower case and with no spaces.
    Tag(String),
    /// `7 point match`, or 0 for money play.
    Length(i32),
    /// `Game 2`
    Title(u32),
    /// `left : 0    right : 2`
    Score([i32; 2]),
    Row(Vec<Cell>),
    Blank,
    Other,
}

impl Line {
    pub fn read(line: &str) -> Self {
        // A terminal's colour code must not be taken for the start of a tag.
        let line = line.replace("\u{1b}[", " ");
        let line = line.replace(|symbol: char| symbol.is_control() && symbol != '\t', " ");
        let text = line.trim().to_lowercase();
        let row = read_row(&line);
        let has_play = row.iter().flatten().any(|cell| cell.kind == Kind::Play);
        let length = || text.split_once("point match")?.0.trim_end_matches([' ', '-']).parse().ok();
        let title = || {
            let number = text.strip_prefix("game")?.trim_start();
            number.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
        };
        // A player's name may begin as any other line does.
        if let Some(score) = read_score(&text).filter(|_| !has_play && !text.starts_with(';')) {
            Self::Score(score)
        } else if text.starts_with([';', '#', '[']) {
            Self::Tag(text.split_whitespace().collect())
        } else if let Some(row) = row {
            if row.is_empty() { Self::Blank } else { Self::Row(row) }
        } else {
            length().map(Self::Length).or_else(|| title().map(Self::Title)).unwrap_or(Self::Other)
        }
    }
}

/// What the lines above a game's rows say of it.
#[derive(Clone, Copy, Default)]
pub struct Header {
    pub length: Option<i32>,
    pub score: Option<[i32; 2]>,
    pub jacoby: bool,
    /// Whether it is the Crawford game if its score allows.
    pub crawford: Option<bool>,
    /// Whether it begins from another position than backgammon's.
    pub is_variant: bool,
}

impl Header {
    pub fn read(&mut self, line: &Line) {
        match line {
            &Line::Length(length) => self.length = Some(length),
            &Line::Score(score) => self.score = Some(score),
            Line::Title(_) => self.score = None,
            Line::Tag(tag) => {
                let mut parts = tag.split(['[', '"']).skip(1);
                let (Some(name), Some(value)) = (parts.next(), parts.next()) else { return };
                match name {
                    "jacoby" => self.jacoby = value == "on",
                    "crawford" => self.crawford = (value == "off").then_some(false),
                    "crawfordgame" => self.crawford = Some(value == "on"),
                    "variation" => {
                        self.is_variant = !["backgammon", "standard", ""].contains(&value)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

fn read_score(line: &str) -> Option<[i32; 2]> {
    let number = |after_colon: &str| after_colon.split_whitespace().next()?.parse().ok();
    line.split(':').skip(1).filter_map(number).collect::<Vec<_>>().try_into().ok()
}

/// The cells of a line, unless it begins with other text.
fn read_row(line: &str) -> Option<Vec<Cell>> {
    let mut cells = Vec::<Cell>::new();
    let mut place = 0;
    let mut pieces = line.split_inclusive(char::is_whitespace);
    while let Some(piece) = pieces.next() {
        let word = piece.trim_end();
        // Some sites write the result's row, number and all, on the line of the row before.
        let next_word = || pieces.clone().map(str::trim_end).find(|next| !next.is_empty());
        let numbers_result =
            word.ends_with(')') && next_word().and_then(kind_begun_by) == Some(Kind::Result);
        let word =
            if cells.is_empty() || numbers_result { without_move_number(word) } else { word };
        match kind_begun_by(word) {
            Some(kind) => {
                cells.push(Cell { kind, text: word.to_owned(), is_indented: place > MARGIN });
            }
            None if word.is_empty() => {}
            None => cells.last_mut()?.text.extend([" ", word]),
        }
        place += piece.len() + if piece.ends_with('\t') { 7 } else { 0 };
    }
    Some(cells)
}

fn kind_begun_by(word: &str) -> Option<Kind> {
    let is_among = |known: &[&str]| {
        let letters = word.trim_end_matches(|symbol: char| !symbol.is_alphabetic());
        known.iter().any(|known| letters.eq_ignore_ascii_case(known))
    };
    if word.contains(':') && split_roll(word).is_some() {
        Some(Kind::Play)
    } else if is_among(&CUBE_WORDS) {
        Some(Kind::Cube)
    } else {
        is_among(&RESULT_WORDS).then_some(Kind::Result)
    }
}
