//! Chess as JSON and text.

use cozy_chess::{Board, Color, File, Move, Piece, Rank, Square};
use serde_json::{Value, json};

use super::fen::{SIDES, START, STARTS, Variant};
use super::moves::{letter, looks_like_uci};
use super::schemas::schemas;
use super::see::piece_value;
use super::{Position, pgn};
use crate::games::move_list::words;
use crate::games::notation::by_spelling;
use crate::games::{
    Notation, Opened, Pieces, Profile, Reason, ScoreUnit, Start, TextForm, erase, logistic,
};
use crate::input::form::{FLAG, TEXT};
use crate::input::{InputError, Or, plain_text, quoted, request, whole_number};

const PIECE_NAMES: [&str; Piece::NUM] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

request! {
    /// The kind of chess.
    pub(super) struct Options {
        /// Whether it is Chess960, where castling is written as the king taking its rook. Replies leave it out unless it is true.
        chess960: bool = Or(FLAG, false),
    }
    const EXAMPLE: &str = r#"{"chess960": true}"#;
}

pub(crate) const PROFILE: Profile = Profile {
    title: "Chess",
    side_aliases: [&["w"], &["b"]],
    score_unit: ScoreUnit::Centipawns,
    example: r#"{"board": "6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1"}"#,
    move_help: "a move such as e4, Nf3, O-O or e2e4",
    schemas,
    split_moves: Some(split_moves),
    text_form: Some(TextForm {
        field: "pgn",
        description: "Chess only, in place of `board` and `moves`: a game in PGN.",
        form: &TEXT,
        expand: pgn::expand,
        as_typed: Value::clone,
        collection: Some(pgn::COLLECTION),
        export: Some(("application/x-chess-pgn", pgn::write)),
    }),
    win_chance: Some(|centipawns| logistic(centipawns / 220.0)),
    trusted_depth: 6,
    name_move: |_, detail| plain_text(&detail["san"]),
    material: Some(material),
    ladder: [1.2, 2.2, 3.6, 4.6, 5.4, 6.2, 7.0, 7.9, 8.9],
    ratings: Some([850, 1250, 1600, 1900, 2000, 2250, 2350, 2500, 2750, 2850]),
    ..Profile::new("chess", SIDES)
};

pub(crate) fn open(start: &mut Start) -> Opened {
    let Options { chess960: is_chess960 } = start.rules()?;
    let fen = start.board().map_or(Ok(START.to_owned()), |board| fen_of(board, is_chess960))?;
    let to_move = start.to_move().map(|side| Color::index(side.index()));
    let (position, warning) =
        Position::read_fen(&fen, to_move, Variant { is_chess960, is_composed: false })?;
    warning.into_iter().for_each(|warning| start.warn(warning));
    Ok(erase(position))
}

/// The FEN that `board` gives, or that of the Chess960 start position with that number.
fn fen_of(board: &Value, is_chess960: bool) -> Result<String, InputError> {
    let number = whole_number(board).and_then(|number| u32::try_from(number).ok());
    match (number, board) {
        (Some(number @ ..STARTS), _) if is_chess960 => {
            Ok(Board::chess960_startpos(number).to_string())
        }
        (None, Value::String(fen)) => Ok(fen.clone()),
        _ => Err(InputError::invalid_board(format!(
            "board must be a FEN such as \"{START}\", or with chess960 in rules the number of a start \
             position from 0 to 959, not {}",
            quoted(board)
        ))),
    }
}

/// The pieces of a FEN, but for the kings.
fn material(fen: &Value) -> Vec<Pieces> {
    let placement = fen.as_str().and_then(|fen| fen.split(' ').next()).unwrap_or_default();
    let pieces = |&piece: &Piece| Pieces {
        name: PIECE_NAMES[piece as usize],
        worth: piece_value(piece).into(),
        counts: [letter(piece), piece.into()].map(|symbol| placement.matches(symbol).count() as u8),
    };
    Piece::ALL[..Piece::King as usize].iter().rev().map(pieces).collect()
}

/// A list may end with its result, and have `e.p.` after a move.
fn split_moves(text: &str, _: &mut Vec<String>) -> Vec<Value> {
    let mut moves: Vec<_> = words(text).filter(|&word| word != "e.p.").collect();
    moves.pop_if(|last| ["1-0", "0-1", "1/2-1/2", "½-½", "*"].contains(last));
    moves.into_iter().map(Value::from).collect()
}

/// The text of a move given as `{from, to, promotion}`, or as `{san}`.
fn spell(fields: &Value) -> Option<String> {
    let text = |name| fields.get(name).and_then(Value::as_str).map(str::trim);
    let Some((from, to)) = text("from").zip(text("to")) else {
        return text("san").map(str::to_owned);
    };
    let promotion = text("promotion").unwrap_or_default();
    let named = PIECE_NAMES.iter().position(|name| name.eq_ignore_ascii_case(promotion));
    let promotion = named.map_or(promotion.to_owned(), |index| Piece::index(index).to_string());
    // Boards in browsers commonly send a queen with every move, in case it promotes.
    let promotion = if to.ends_with(['1', '8']) { promotion.as_str() } else { "" };
    Some(format!("{from}{to}{promotion}").to_ascii_lowercase())
}

impl Notation for Position {
    fn board(&self) -> Value {
        self.fen().into()
    }

    /// `chess960` is left out unless it is true.
    fn rules(&self) -> Value {
        if self.is_chess960 { json!({"chess960": true}) } else { json!({}) }
    }

    fn unclaimed(&self) -> Self {
        self.playing_on()
    }

    fn reason(&self) -> Reason {
        self.end().unwrap_or(Reason::Rules)
    }

    fn read_move(&self, text: &Value) -> Result<Move, String> {
        if let Some(text) = text.as_str() {
            return self.parse_move(text);
        }
        let text = spell(text).unwrap_or_default();
        self.parse_move(&text).or_else(|why| {
            text.strip_suffix('q').and_then(|plain| self.parse_move(plain).ok()).ok_or(why)
        })
    }

    fn write_move(&self, legal: Move) -> Value {
        self.uci(legal).into()
    }

    fn suggestion(&self, legal: Move, typed: &Value) -> (String, usize) {
        let typed = typed.as_str().map(str::to_owned).or_else(|| spell(typed));
        let is_uci = typed.as_deref().is_none_or(looks_like_uci);
        by_spelling(if is_uci { self.uci(legal) } else { self.san(legal) }, &typed.into())
    }

    fn move_detail(&self, legal: Move) -> Value {
        let mut detail = json!({
            "san": self.san(legal),
            "from": legal.from.to_string(),
            "to": self.target(legal).to_string(),
            "promotion": legal.promotion.map(|piece| piece.to_string()),
        });
        let path =
            |from: Square, to: Square| json!({"from": from.to_string(), "to": to.to_string()});
        if let Some((from, to)) = self.rook_move(legal) {
            detail["rook"] = path(from, to);
            if self.is_chess960 {
                detail["king"] = path(legal.from, self.destination(legal));
            }
        }
        if let Some(square) = self.victim_square(legal) {
            detail["captures"] = square.to_string().into();
        }
        detail
    }

    fn drawing(&self) -> String {
        let spaced = |row: &str| row.chars().flat_map(|symbol| [' ', symbol]).collect::<String>();
        let rows = self.sketch().into_iter().zip((1..=8).rev());
        let rows: String = rows.map(|(row, rank)| format!("{rank} {}\n", spaced(&row))).collect();
        format!("{rows}  {}\n", spaced("abcdefgh"))
    }

    fn sketch(&self) -> Vec<String> {
        let symbol = |square| match self.board.piece_on(square).zip(self.board.color_on(square)) {
            Some((piece, Color::White)) => letter(piece),
            Some((piece, Color::Black)) => piece.into(),
            None => '.',
        };
        let row =
            |rank| File::ALL.into_iter().map(|file| symbol(Square::new(file, rank))).collect();
        Rank::ALL.into_iter().rev().map(row).collect()
    }
}
