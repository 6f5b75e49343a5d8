//! GNU Backgammon's Position ID and Match ID: strings of bits, lowest first, in Base64.

use super::super::board::{BAR, Board, Checkers};
use super::super::roll::Roll;
use super::super::stakes::{Contest, Match};
use super::super::{Position, Stage};
use super::board::{Context, Written, too_many_checkers};
use super::cube::Claimed;
use super::rules::Recorded;
use crate::input::InputError;
use crate::search::{Game, Side};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const POSITION_LETTERS: usize = 14;
const MATCH_LETTERS: usize = 12;

/// A field of the Match ID: its first bit, and its width.
type Field = (u32, u32);
const CUBE_EXPONENT: Field = (0, 4);
const CUBE_OWNER: Field = (4, 2);
const ON_ROLL: Field = (6, 1);
const CRAWFORD: Field = (7, 1);
const GAME_STATE: Field = (8, 3);
const TO_MOVE: Field = (11, 1);
const DOUBLED: Field = (12, 1);
const DICE: [Field; 2] = [(15, 3), (18, 3)];
const LENGTH: Field = (21, 15);
/// White's, and then black's.
const SCORE: [Field; 2] = [(51, 15), (36, 15)];
const NO_JACOBY: Field = (66, 1);

/// The sides, by their numbers in a Match ID.
const PLAYERS: [Side; 2] = [Side::Second, Side::First];
const CENTRED: u8 = 3;
const PLAYING: u8 = 1;

/// For the opponent and then the mover, for each place: a 1 for each checker, then a 0.
pub fn position_id(board: &Board) -> String {
    let mut bits = 0_u128;
    let mut length = 0;
    for side in [board.opponent, board.mover] {
        for count in (1..=BAR).map(|place| side.on(place)) {
            bits |= ((1 << count) - 1) << length;
            length += count + 1;
        }
    }
    encode(bits, POSITION_LETTERS)
}

/// It marks the game as being played.
pub fn match_id(position: &Position) -> String {
    let player = |side| u8::from(side == PLAYERS[1]);
    let (cube, contest) = (position.stakes.cube, position.stakes.contest);
    let Match { length, score, crawford } = match contest {
        Contest::Match(score) => score,
        _ => Match { length: 0, score: [0; 2], crawford: false },
    };
    let fields = [
        (CUBE_EXPONENT, cube.value.ilog2() as u8),
        (CUBE_OWNER, cube.owner.map_or(CENTRED, player)),
        (ON_ROLL, player(position.side)),
        (CRAWFORD, crawford.into()),
        (GAME_STATE, PLAYING),
        (TO_MOVE, player(position.to_move())),
        (DOUBLED, (position.stage == Stage::Doubled).into()),
        (LENGTH, length),
        (NO_JACOBY, (contest != Contest::Money { jacoby: true }).into()),
    ];
    let dice = DICE.into_iter().zip(position.roll().map_or([0; 2], Roll::dice));
    let fields = fields.into_iter().chain(dice).chain(SCORE.into_iter().zip(score));
    encode(fields.map(|((first, _), value)| u128::from(value) << first).sum(), MATCH_LETTERS)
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
    let field = |(first, width): Field| (bits >> first) as i32 & ((1 << width) - 1);
    let player = |of: Field| PLAYERS.get(field(of) as usize).copied();
    let roll = match DICE.map(field) {
        [0, 0] => None,
        [first, second] => Some(Roll::new(first as u8, second as u8)?),
    };
    let to_move = player(ON_ROLL);
    let exponent = field(CUBE_EXPONENT);
    let length = field(LENGTH);
    let [is_doubled, crawford, no_jacoby] = [DOUBLED, CRAWFORD, NO_JACOBY].map(|it| field(it) == 1);
    Some(Context {
        to_move,
        roll,
        has_cube: exponent != 0 || is_doubled,
        has_score: length != 0,
        cube: Claimed::of_id(exponent, player(CUBE_OWNER), to_move.filter(|_| is_doubled)),
        is_beavered: false,
        contest: Recorded::of_id(length, SCORE.map(field), crawford, !no_jacoby),
    })
}

fn encode(bits: u128, letters: usize) -> String {
    let stream = bits.swap_bytes();
    (1..=letters)
        .map(|letter| char::from(BASE64[(stream >> (128 - 6 * letter)) as usize % 64]))
        .collect()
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
