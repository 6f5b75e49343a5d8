//! Forsyth-Edwards Notation, and the looser forms of it that people send.

use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use super::Position;
use super::legality;
use crate::input::{InputError, quoted};

pub(super) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub(super) const SIDES: [&str; 2] = ["white", "black"];

pub(super) fn color_name(color: Color) -> &'static str {
    SIDES[color as usize]
}

fn unreadable(what: &str, found: &str, expected: &str) -> InputError {
    let found = quoted(&found.into());
    InputError::invalid_board(format!("the FEN's {what} is {found}; it must be {expected}"))
}

impl Position {
    /// Reads a FEN, an EPD record, a placement alone or `startpos`. `to_move` is the side that the
    /// caller named apart from the text.
    pub(crate) fn from_fen(text: &str, to_move: Option<Color>) -> Result<Self, InputError> {
        let is_start = text.trim().eq_ignore_ascii_case("startpos");
        let text = if is_start { START } else { text };
        let is_gap = |symbol: char| symbol.is_whitespace() || "_;".contains(symbol);
        let mut fields = text.split(is_gap).filter(|field| !field.is_empty());

        let mut setup = BoardBuilder::empty();
        read_placement(fields.next().unwrap_or_default(), &mut setup)?;
        let is_initial = setup.board == BoardBuilder::startpos().board;
        setup.side_to_move = read_turn(fields.next(), to_move, is_initial)?;
        match fields.next() {
            Some(rights) => read_castling(rights, &mut setup)?,
            None => assume_castling(&mut setup),
        }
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
        Ok(Self::new(legality::build(&setup)?, clock))
    }

    /// The six-field FEN, with an en passant square only where the capture is legal.
    pub(crate) fn fen(&self) -> String {
        let written = self.board.to_string();
        let men_and_rights = written.split(' ').take(3).collect::<Vec<_>>().join(" ");
        let en_passant = self.en_passant().map_or("-".to_owned(), |square| square.to_string());
        format!("{men_and_rights} {en_passant} {} {}", self.clock, self.board.fullmove_number())
    }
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
        let unknown = || InputError::turn_unknown("the FEN has no second field", SIDES);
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

fn read_castling(field: &str, setup: &mut BoardBuilder) -> Result<(), InputError> {
    for symbol in field.chars().filter(|&symbol| symbol != '-') {
        let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
        match symbol.to_ascii_lowercase() {
            'k' => setup.castle_rights_mut(color).short = Some(File::H),
            'q' => setup.castle_rights_mut(color).long = Some(File::A),
            _ => {
                let expected = "some of \"KQkq\", or \"-\" (Chess960 is not played)";
                return Err(unreadable("castling field", field, expected));
            }
        }
    }
    Ok(())
}

/// With no word on castling, a king and a rook on their first squares are taken not to have moved.
fn assume_castling(setup: &mut BoardBuilder) {
    for color in Color::ALL {
        let unmoved = |file| {
            let is_home = |piece, file| legality::is_home(setup, color, piece, file);
            (is_home(Piece::King, File::E) && is_home(Piece::Rook, file)).then_some(file)
        };
        let (short, long) = (unmoved(File::H), unmoved(File::A));
        *setup.castle_rights_mut(color) = cozy_chess::CastleRights { short, long };
    }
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
