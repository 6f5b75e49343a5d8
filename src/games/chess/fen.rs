//! Forsyth-Edwards Notation, and the looser forms of it that people send.

use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use super::moves::DASHES;
use super::{Position, castling, legality};
use crate::input::{InputError, quoted};

pub(super) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub(super) const SIDES: [&str; 2] = ["white", "black"];
/// Chess960 has this many start positions, numbered from 0.
pub(super) const STARTS: u32 = 960;
const CHESS960_ADVICE: &str = "for Chess960, set chess960 in rules, or UCI_Chess960 over UCI";

/// The positions that a FEN may describe.
#[derive(Clone, Copy, Default)]
pub(crate) struct Variant {
    pub is_chess960: bool,
    /// Whether it may have material or checks that no game leads to, as problems do.
    pub is_composed: bool,
}

pub(super) fn color_name(color: Color) -> &'static str {
    SIDES[color as usize]
}

fn unreadable(what: &str, found: &str, expected: &str) -> InputError {
    let found = quoted(&found.into());
    InputError::invalid_board(format!("the FEN's {what} is {found}; it must be {expected}"))
}

impl Position {
    /// [`Position::read_fen`] for ordinary chess, without the warning.
    #[cfg(test)]
    pub(crate) fn from_fen(text: &str, to_move: Option<Color>) -> Result<Self, InputError> {
        Self::read_fen(text, to_move, Variant::default()).map(|(position, _)| position)
    }

    /// Reads a FEN, an EPD record, a placement alone or `startpos`, with a warning if it had to be
    /// corrected. `to_move` is the side that the caller named apart from the text.
    pub(crate) fn read_fen(
        text: &str,
        to_move: Option<Color>,
        Variant { is_chess960, is_composed }: Variant,
    ) -> Result<(Self, Option<String>), InputError> {
        let text = &unwrapped(text).replace(|symbol| DASHES.contains(symbol), "-");
        let is_start = text.trim().eq_ignore_ascii_case("startpos");
        let text = if is_start { START } else { text };
        let is_gap = |symbol: char| symbol.is_whitespace() || "_;".contains(symbol);
        let mut fields = text.split(is_gap).filter(|field| !field.is_empty());

        let mut setup = BoardBuilder::empty();
        read_placement(fields.next().unwrap_or_default(), &mut setup)?;
        let is_start = |number| setup.board == BoardBuilder::chess960_startpos(number).board;
        let is_initial = setup.board == BoardBuilder::startpos().board
            || (is_chess960 && (0..STARTS).any(is_start));
        setup.side_to_move = read_turn(fields.next(), to_move, is_initial)?;
        let warning = match fields.next() {
            Some(field) => read_castling(field, is_chess960, &mut setup)?,
            None => {
                // With no word on castling, a king and a rook on their first squares are taken not to have moved.
                // Chess960's first squares are known only in a start position.
                castling::grant("KQkq", is_initial, &mut setup);
                None
            }
        };
        setup.en_passant = match fields.next().filter(|&field| field != "-") {
            None => None,
            Some(field) => Some(field.to_ascii_lowercase().parse().map_err(|_| {
                unreadable("en passant field", field, "a square such as \"e3\", or \"-\"")
            })?),
        };
        let (clock, move_number) = read_counters(&fields.collect::<Vec<_>>())?;
        // Some programs number the first move 0.
        setup.fullmove_number = move_number.max(1);
        setup.halfmove_clock = clock.min(100) as u8;
        Ok((Self::new(legality::build(&setup, is_composed)?, clock, is_chess960), warning))
    }

    /// The six-field FEN, with an en passant square only where the capture is legal.
    pub(crate) fn fen(&self) -> String {
        let written = self.board.to_string();
        let pieces_and_turn = written.split(' ').take(2).collect::<Vec<_>>().join(" ");
        let rights = castling::field(&self.board);
        let number = self.board.fullmove_number();
        let en_passant = self.en_passant().map_or("-".to_owned(), |square| square.to_string());
        format!("{pieces_and_turn} {rights} {en_passant} {} {number}", self.clock)
    }
}

/// The FEN in `FEN: …`, in `[FEN "…"]` or in quotes.
fn unwrapped(text: &str) -> &str {
    let is_wrapping =
        |symbol: char| symbol.is_whitespace() || "[]:=\"'“”‘’`\u{feff}".contains(symbol);
    let text = text.trim_matches(is_wrapping);
    let labelled = text.split_at_checked(3).filter(|(label, _)| label.eq_ignore_ascii_case("fen"));
    labelled.map_or(text, |(_, fen)| fen.trim_start_matches(is_wrapping))
}

fn read_placement(placement: &str, setup: &mut BoardBuilder) -> Result<(), InputError> {
    let rows: Vec<_> = placement.split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(unreadable("placement", placement, "8 ranks split by \"/\", the eighth first"));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let refusal = |expected| unreadable(&format!("rank {rank}"), row, expected);
        let mut file = 0;
        for symbol in row.chars() {
            if let Some(gap @ 1..=8) = symbol.to_digit(10) {
                file += gap as usize;
                continue;
            }
            let piece = Piece::try_from(symbol.to_ascii_lowercase()).map_err(|_| {
                refusal("made of the letters PNBRQK and pnbrqk, and the digits 1 to 8")
            })?;
            let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
            if let Some(file) = File::try_index(file) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, color));
            }
            file += 1;
        }
        if file != File::NUM {
            return Err(refusal("8 squares long"));
        }
    }
    Ok(())
}

fn read_turn(
    field: Option<&str>,
    stated: Option<Color>,
    is_initial: bool,
) -> Result<Color, InputError> {
    let Some(field) = field else {
        let unknown = || InputError::turn_unknown("the FEN has no second field", &SIDES);
        return stated.or(is_initial.then_some(Color::White)).ok_or_else(unknown);
    };
    let written = field.to_ascii_lowercase().parse();
    let written = written.map_err(|_| unreadable("side to move", field, "\"w\" or \"b\""))?;
    if stated.is_some_and(|stated| stated != written) {
        let name = color_name(written);
        return Err(InputError::wrong_turn(&format!("the FEN has {name} to move"), name));
    }
    Ok(written)
}

/// Grants the rights that can be, and warns of the others. Board editors write `KQkq` whatever the position.
fn read_castling(
    field: &str,
    is_chess960: bool,
    setup: &mut BoardBuilder,
) -> Result<Option<String>, InputError> {
    let is_file = |symbol: char| File::try_from(symbol.to_ascii_lowercase()).is_ok();
    if !field.chars().all(|symbol| "KQkq-".contains(symbol) || (is_chess960 && is_file(symbol))) {
        let expected = if is_chess960 {
            "some of \"KQkq\" or the files of the rooks, as in \"HAha\", or \"-\""
        } else {
            &format!("some of \"KQkq\", or \"-\" ({CHESS960_ADVICE})")
        };
        return Err(unreadable("castling field", field, expected));
    }
    let impossible = castling::grant(field, is_chess960, setup);
    if impossible.is_empty() {
        return Ok(None);
    }
    let mut warning = format!(
        "the FEN was read without the castling rights {impossible}, as the king or the rook is not on \
         its first square"
    );
    if castling::grant(field, true, &mut setup.clone()).is_empty() {
        warning += &format!("; {CHESS960_ADVICE}");
    }
    Ok(Some(warning))
}

/// The halfmove clock and the move number, from a FEN's last fields or an EPD's operations.
fn read_counters(fields: &[&str]) -> Result<(u16, u16), InputError> {
    let is_opcode = |field: &&str| field.starts_with(|symbol: char| symbol.is_ascii_alphabetic());
    let (numbers, operations) =
        fields.split_at(fields.iter().position(is_opcode).unwrap_or(fields.len()));
    if let Some(extra) = numbers.get(2) {
        return Err(unreadable("seventh field", extra, "left out"));
    }
    if operations.first() == Some(&"moves") {
        return Err(InputError::invalid_board(
            "the FEN is followed by moves; send them in the field \"moves\"",
        ));
    }
    let counter = |place: usize, opcode, what| {
        let operand = operations.windows(2).find(|pair| pair[0] == opcode).map(|pair| &pair[1]);
        numbers.get(place).or(operand).map_or(Ok(0), |field| {
            field.parse().map_err(|_| unreadable(what, field, "a whole number from 0 to 65535"))
        })
    };
    Ok((counter(0, "hmvc", "halfmove clock")?, counter(1, "fmvn", "move number")?))
}
