//! GNU Backgammon's Position ID and Match ID: strings of bits, lowest first, in Base64.

use super::super::board::{BAR, Board, Checkers};
use super::super::roll::Roll;
use super::board::{Context, Written, too_many_checkers};
use crate::input::InputError;
use crate::search::Side;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const POSITION_LETTERS: usize = 14;
const MATCH_LETTERS: usize = 12;

/// For the opponent and then the mover, for each place: a 1 for each checker, then a 0.
pub fn position_id(board: &Board) -> String {
    let (mut bits, mut length) = (0_u128, 0);
    for side in [board.opponent, board.mover] {
        for count in (1..=BAR).map(|place| side.on(place)) {
            bits |= ((1 << count) - 1) << length;
            length += count + 1;
        }
    }
    let stream = bits.swap_bytes();
    (1..=POSITION_LETTERS)
        .map(|letter| char::from(BASE64[(stream >> (128 - 6 * letter)) as usize % 64]))
        .collect()
}

/// Reads a Position ID, which a colon and a Match ID may follow.
pub fn read(text: &str) -> Result<Written, InputError> {
    let (position, context) =
        text.split_once(':').map_or((text, None), |(position, rest)| (position, Some(rest)));
    let mut bits = decode(position, POSITION_LETTERS).ok_or_else(|| {
 InputError::invalid_board("a board in text must be an XGID, or a Position ID of 14 Base64 characters such as \"4HPwATDgc/ABMA\"")})?;
    let mut read_side = || {
        let stacks: [_; BAR as usize] = std::array::from_fn(|index| {
            let count = bits.trailing_ones();
            bits >>= count + 1;
            (index as u8 + 1, count as u8)
        });
        Checkers::new(stacks).ok_or_else(|| too_many_checkers("a side"))
    };
    let (opponent, mover) = (read_side()?, read_side()?);
    if bits != 0 {
        return Err(InputError::invalid_board(
            "the Position ID has bits set past its last checker; copy it again",
        ));
    }
    let refusal = || {
        InputError::invalid_board(
            "what follows the colon is not a Match ID; send the Position ID alone",
        )
    };
    let context =
        context.map(|id| read_match_id(id).ok_or_else(refusal)).transpose()?.unwrap_or_default();
    Ok(Written::FromMover(Board { mover, opponent }, context))
}

fn read_match_id(text: &str) -> Option<Context> {
    let bits = decode(text, MATCH_LETTERS)?;
    let field = |first: u32, width: u32| (bits >> first) as u16 & ((1 << width) - 1);
    let roll = match (field(15, 3), field(18, 3)) {
        (0, 0) => None,
        (first, second) => Some(Roll::new(first as u8, second as u8)?),
    };
    Some(Context {
        to_move: Some(if field(6, 1) == 1 { Side::First } else { Side::Second }),
        roll,
        has_cube: field(0, 4) != 0 || field(12, 1) != 0,
        has_score: field(21, 15) != 0,
    })
}

fn decode(text: &str, letters: usize) -> Option<u128> {
    let text = text.trim().trim_end_matches('=');
    if text.len() != letters {
        return None;
    }
    let mut stream = 0_u128;
    for (letter, byte) in (1..).zip(text.bytes()) {
        stream |= (BASE64.iter().position(|&known| known == byte)? as u128) << (128 - 6 * letter);
    }
    Some(stream.swap_bytes())
}
