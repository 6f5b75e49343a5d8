//! Moves as text: UCI's pairs of squares, and Standard Algebraic Notation.

use cozy_chess::{File, Move, Piece, Rank, Square};

use super::Position;
use super::fen::color_name;
use crate::games::Reason;
use crate::games::move_list::without_move_number;
use crate::search::Game;

const FORMS: &str = "a move is written as in UCI (\"e2e4\", \"f7f8n\") or in SAN (\"Nf3\", \"O-O\"), \
                     with the English letters K, Q, R, B and N for the pieces";
/// The hyphen, and what word processors make of it.
pub(super) const DASHES: &str = "-‐‑‒–—―−";
/// The files whose capitals name pieces in other languages: alfil, cavalier, Dame, fou, goniec, hetman.
const FOREIGN_PIECES: [char; 6] = ['A', 'C', 'D', 'F', 'G', 'H'];
const FIGURINES: [(&str, char); 5] =
    [("♘♞", 'N'), ("♗♝", 'B'), ("♖♜", 'R'), ("♕♛", 'Q'), ("♔♚", 'K')];

pub(super) fn letter(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}

/// What a written move says. Whatever it leaves out may be anything.
#[derive(Clone, Copy)]
struct Pattern {
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    /// Reads the squares and the promotion of a move whose piece letter, if any, has been taken off.
    fn read(piece: Option<Piece>, text: &str) -> Option<Self> {
        let mut symbols: Vec<char> = text.to_ascii_lowercase().chars().collect();
        let promotion =
            symbols.pop_if(|last| last.is_alphabetic()).map(Piece::try_from).transpose().ok()?;
        let (to_rank, to_file) = (symbols.pop()?.try_into().ok()?, symbols.pop()?.try_into().ok()?);
        let rank = symbols.pop_if(|last| last.is_numeric()).map(Rank::try_from).transpose().ok()?;
        let file = symbols.pop().map(File::try_from).transpose().ok()?;
        let mut pattern = Self { piece, file, rank, to: Square::new(to_file, to_rank), promotion };
        if piece.is_none() && pattern.origin().is_none() {
            // In SAN a pawn has no letter, and names its file only to leave it.
            if file == Some(to_file) {
                return None;
            }
            (pattern.piece, pattern.file) = (Some(Piece::Pawn), file.or(Some(to_file)));
        }
        symbols.is_empty().then_some(pattern)
    }

    fn origin(self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The ways to read `text`, likeliest first. The letter b is both a file and a bishop: `b1c3` and
    /// `B1C3` are squares, `B1c3` is a bishop's move, and `bc4` is one only if no pawn can make it.
    fn readings(text: &str) -> Vec<Self> {
        let mut symbols = text.chars();
        let first = symbols.next().unwrap_or_default();
        let piece = Piece::try_from(first.to_ascii_lowercase()).ok();
        let with_piece = piece.and_then(|piece| Self::read(Some(piece), symbols.as_str()));
        let is_bishop = first == 'B' && text.contains(char::is_lowercase);
        match Self::read(None, text).filter(|_| !is_bishop) {
            Some(squares) if squares.origin().is_some() => vec![squares],
            pawn => pawn.into_iter().chain(with_piece).collect(),
        }
    }
}

/// `text` without what only decorates a move.
fn bare(text: &str) -> String {
    let text = without_move_number(text.trim());
    let text = text.trim_end_matches(|mark| "+#!?†‡‼⁇⁈⁉".contains(mark)).trim_end_matches("e.p.");
    let is_decoration = |symbol: char| {
        symbol.is_whitespace()
            || DASHES.contains(symbol)
            || "xX×:=/()♙♟\u{fe0e}\u{fe0f}".contains(symbol)
    };
    let plain = |symbol| {
        FIGURINES.iter().find(|(pair, _)| pair.contains(symbol)).map_or(symbol, |pair| pair.1)
    };
    text.chars().filter(|&symbol| !is_decoration(symbol)).map(plain).collect()
}

/// Whether `text` could be a move in some position.
pub(super) fn looks_like_move(text: &str) -> bool {
    let text = bare(text);
    castles_long(&text).is_some() || !Pattern::readings(&text).is_empty()
}

/// Whether `text` is two squares, as in UCI.
pub(super) fn looks_like_uci(text: &str) -> bool {
    matches!(bare(text).as_bytes(), [_, b'0'..=b'9', _, b'0'..=b'9', ..])
}

/// Refuses `Dxe5`, which would otherwise be read as the pawn's `dxe5`. In `DXE5` the capital says nothing.
fn check_language(written: &str, bare: &str) -> Result<(), String> {
    let square =
        bare.strip_prefix(FOREIGN_PIECES).filter(|rest| rest.starts_with(char::is_alphabetic));
    if square.is_none() || !written.contains(char::is_lowercase) {
        return Ok(());
    }
    let letter = &bare[..1];
    Err(format!(
        "{letter} could be a piece in another language, or the pawn on the {} file; write pieces with \
         the English letters K, Q, R, B and N, and files in lower case",
        letter.to_lowercase()
    ))
}

impl Position {
    /// The legal move that `text` names, or why there is none.
    pub(crate) fn parse_move(&self, written: &str) -> Result<Move, String> {
        let text = bare(written);
        check_language(written, &text)?;
        if let Some(is_long) = castles_long(&text) {
            let castles =
                |&legal: &Move| self.is_castling(legal) && (legal.to < legal.from) == is_long;
            let mover = color_name(self.board.side_to_move());
            return self
                .legal_moves()
                .find(castles)
                .ok_or_else(|| format!("{mover} cannot castle on that side now"));
        }
        let mut refusal = None;
        for pattern in Pattern::readings(&text) {
            match self.only_match(pattern) {
                Ok(legal) => return Ok(legal),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        Err(refusal.unwrap_or_else(|| FORMS.to_owned()))
    }

    fn only_match(&self, pattern: Pattern) -> Result<Move, String> {
        let names_origin = pattern.origin().is_some();
        let fits = |&legal: &Move| {
            (legal.to == pattern.to && names_origin || self.destination(legal) == pattern.to)
                && pattern.piece.is_none_or(|piece| piece == self.piece_on(legal.from))
                && pattern.file.is_none_or(|file| file == legal.from.file())
                && pattern.rank.is_none_or(|rank| rank == legal.from.rank())
                && pattern.promotion.is_none_or(|piece| Some(piece) == legal.promotion)
        };
        let mut matches: Vec<_> = self.legal_moves().filter(fits).collect();
        if matches.len() > 1 {
            // In Chess960 a king may step to the square that it would castle to. The step is meant.
            matches.retain(|&legal| legal.to == pattern.to);
        }
        match matches[..] {
            [legal] => Ok(legal),
            [] => Err(self.why_illegal(pattern)),
            ref several => {
                let names: Vec<_> = several.iter().map(|&legal| self.san(legal)).collect();
                Err(format!("it could be {}; say which", names.join(" or ")))
            }
        }
    }

    fn why_illegal(&self, pattern: Pattern) -> String {
        let color = self.board.side_to_move();
        let mover = color_name(color);
        let to = pattern.to;
        match pattern.origin() {
            Some(from) if !self.board.colors(color).has(from) => {
                format!("{mover} has no piece on {from}")
            }
            _ if self.in_check() => format!("{mover} is in check, and that is no way out"),
            Some(from) => format!("the piece on {from} has no such move to {to}"),
            None => format!("{mover} has no such move to {to}"),
        }
    }

    /// Where the moving piece lands, which for a castling king is not where cozy-chess says.
    pub(super) fn destination(&self, legal: Move) -> Square {
        let file = if legal.to < legal.from { File::C } else { File::G };
        if self.is_castling(legal) { Square::new(file, legal.to.rank()) } else { legal.to }
    }

    /// A move's second square as it is written. In Chess960 a castling king may move one square or
    /// none, so the rook's square stands for it.
    pub(super) fn target(&self, legal: Move) -> Square {
        if self.is_chess960 { legal.to } else { self.destination(legal) }
    }

    /// Where the rook goes from and to, if a legal move castles.
    pub(super) fn rook_move(&self, legal: Move) -> Option<(Square, Square)> {
        let file = if legal.to < legal.from { File::D } else { File::F };
        self.is_castling(legal).then(|| (legal.to, Square::new(file, legal.to.rank())))
    }

    /// A legal move as UCI writes it.
    pub(crate) fn uci(&self, legal: Move) -> String {
        Move { to: self.target(legal), ..legal }.to_string()
    }

    /// A legal move in Standard Algebraic Notation.
    pub(super) fn san(&self, legal: Move) -> String {
        let capture = if self.victim(legal).is_some() { "x" } else { "" };
        let mut text = match self.piece_on(legal.from) {
            _ if self.is_castling(legal) => {
                (if legal.to < legal.from { "O-O-O" } else { "O-O" }).to_owned()
            }
            Piece::Pawn if capture.is_empty() => legal.to.to_string(),
            Piece::Pawn => format!("{}x{}", legal.from.file(), legal.to),
            piece => format!("{}{}{capture}{}", letter(piece), self.distinction(legal), legal.to),
        };
        if let Some(piece) = legal.promotion {
            text.extend(['=', letter(piece)]);
        }
        let next = self.play(legal);
        if next.in_check() {
            text.push(if next.end() == Some(Reason::Checkmate) { '#' } else { '+' });
        }
        text
    }

    /// As much of a piece's square as tells it from others of its kind that have the same move.
    fn distinction(&self, legal: Move) -> String {
        let kin = self.board.colored_pieces(self.board.side_to_move(), self.piece_on(legal.from));
        let is_rival =
            |&from: &Square| from != legal.from && self.board.is_legal(Move { from, ..legal });
        let rivals: Vec<_> = kin.iter().filter(is_rival).collect();
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|rival| rival.file() != legal.from.file()) {
            legal.from.file().to_string()
        } else if rivals.iter().all(|rival| rival.rank() != legal.from.rank()) {
            legal.from.rank().to_string()
        } else {
            legal.from.to_string()
        }
    }
}

/// If `bare` is castling in letters or zeros, whether it is towards the a file.
fn castles_long(bare: &str) -> Option<bool> {
    let is_castling = matches!(bare.len(), 2 | 3) && bare.chars().all(|it| "Oo0".contains(it));
    is_castling.then_some(bare.len() == 3)
}
