mod chess960;
mod endgames;
mod evaluation;
mod notation;
mod pgn;
mod rules;
mod search;

use cozy_chess::Move;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Position;
use crate::search::Game;

/// Castling, en passant and promotion are all a move or two away.
const BUSY: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PROMOTIONS: &str = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1";

fn position(fen: &str) -> Position {
    Position::from_fen(fen, None).unwrap()
}

fn after(fen: &str, moves: &str) -> Position {
    moves
        .split_whitespace()
        .fold(position(fen), |now, text| now.play(now.parse_move(text).unwrap()))
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

#[derive(Clone, Debug)]
struct RandomGame {
    start: &'static str,
    moves: Vec<Move>,
}

impl RandomGame {
    fn end(&self) -> Position {
        self.moves.iter().fold(position(self.start), |now, &legal| now.play(legal))
    }
}

fn random_game() -> impl Strategy<Value = RandomGame> {
    let starts = prop::sample::select(vec!["startpos", BUSY, PROMOTIONS]);
    (starts, prop::collection::vec(any::<usize>(), 0..150)).prop_map(|(start, picks)| {
        let play = |now: &mut Position, pick: usize| {
            let legal: Vec<_> = now.legal_moves().collect();
            let chosen = legal[pick.checked_rem(legal.len())?];
            *now = now.play(chosen);
            Some(chosen)
        };
        RandomGame { start, moves: picks.into_iter().scan(position(start), play).collect() }
    })
}
