//! Checks the fast code against plain code, on boards that are far stranger than real games'.

mod cube;
mod evaluation;
mod notation;
mod rules;
mod search;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::board::{BAR, Board, Checkers};
use super::roll::Roll;
use super::stakes::Stakes;
use super::{Move, PROFILE, Position};
use crate::games::{Ending, Notation, Setup, Start};
use crate::input::InputError;
use crate::search::{Game, Side};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_roll() -> impl Strategy<Value = Roll> {
    (0..36_u8).prop_map(Roll::nth)
}

/// Unfinished boards of every phase, since a side's checkers all stand below a random limit.
fn any_board() -> impl Strategy<Value = Board> {
    let side = || {
        let stacks = |limit| prop::collection::vec((1..=limit, 1..=3_u8), 1..12);
        prop_oneof![Just(BAR), 1..=8_u8, 1..=BAR].prop_flat_map(stacks)
    };
    let fitting = |mut stacks: Vec<(u8, u8)>| loop {
        match Checkers::new(stacks.clone()) {
            Some(checkers) => return checkers,
            None => stacks.pop(),
        };
    };
    (side(), side()).prop_filter_map("the game is over", move |(mover, mut opponent)| {
        let mover = fitting(mover);
        opponent.retain(|&(place, _)| place == BAR || mover.on(BAR - place) == 0);
        Some(Board { mover, opponent: fitting(opponent) })
            .filter(|board| board.points_lost().is_none())
    })
}

fn board(mover: &[(u8, u8)], opponent: &[(u8, u8)]) -> Board {
    let [mover, opponent] =
        [mover, opponent].map(|stacks| Checkers::new(stacks.iter().copied()).unwrap());
    Board { mover, opponent }
}

fn rolled(board: Board, roll: &str) -> Position {
    let position = Position::new(board, Side::First, Stakes::CUBELESS);
    Roll::read(roll).map_or(position, |roll| position.play(Move::Roll(roll)))
}

fn read(
    board: impl Into<Value>,
    to_move: Option<&str>,
) -> Result<(Position, Vec<String>), InputError> {
    let setup = Setup::from_json(json!({"board": board.into(), "to_move": to_move}))?;
    let mut start = Start::new(&PROFILE, &setup)?;
    Ok((Position::read(&mut start)?, start.finish()?))
}

fn legal_texts(position: &Position) -> Vec<Value> {
    position.legal_moves().map(|play| position.write_move(play)).collect()
}
