//! The proofs, against published results and a search that remembers nothing.

use super::{empty, random_move};
use crate::games::go::points::SMALL;
use crate::games::go::position::Position;
use crate::games::go::strategy::Stages;
use crate::search::plan::{Algorithm, Plan};
use crate::search::random::Random;
use crate::search::{Game, Limits, Line, Searcher, Side};

type Small = Position<SMALL>;

fn best(searcher: &mut Searcher, position: &Small, nodes: u64) -> Line<u16, f64> {
    let (algorithm, limits) = (Algorithm::Auto, Limits::default().nodes(nodes));
    let plan = Plan { algorithm, limits, ..Plan::of(1) };
    Stages::begin(searcher, position, plan).choose(None).lines.remove(0)
}

/// Whether `side` wins, with every legal move tried on every path. `None` if that takes too many `nodes`.
fn plainly_wins(position: &Small, side: Side, nodes: &mut u32) -> Option<bool> {
    *nodes = nodes.checked_sub(1)?;
    let is_mover = position.mover == side;
    if let Some(value) = position.final_value() {
        return Some(if is_mover { value > 0 } else { value < 0 });
    }
    // The pass comes last, and settles most positions.
    for legal in position.legal_moves().collect::<Vec<_>>().into_iter().rev() {
        if plainly_wins(&position.play(legal), side, nodes)? == is_mover {
            return Some(is_mover);
        }
    }
    Some(!is_mover)
}

/// An unfinished position with a past of up to `plies`.
fn after_random_moves(mut position: Small, plies: u64, random: &mut Random) -> Small {
    for _ in 0..plies {
        let next = position.play(random_move(&position, random));
        if next.final_value().is_none() {
            position = next;
        }
    }
    position
}

#[test]
fn black_wins_the_smallest_boards_by_the_published_margins() {
    let mut searcher = Searcher::new(64 << 20);
    for (size, margin) in [(2, 1.0), (3, 9.0), (4, 2.0)] {
        for (more, winner) in [(-0.5, Some(Side::First)), (0.0, None), (0.5, Some(Side::Second))] {
            if size < 4 || winner.is_some() {
                let line = best(&mut searcher, &empty(size, margin + more), 10_000_000);
                assert_eq!(line.outcome.map(|it| it.winner), Some(winner), "{size}, {more}");
            }
        }
    }
}

/// On 2×2 nearly every result turns on which boards have stood before.
#[test]
fn no_past_makes_a_proof_false() {
    let (mut searcher, mut random, mut compared) = (Searcher::new(0), Random::new(1), 0);
    for round in 0..400 {
        let komi = f64::from(round % 16 - 8) / 2.0;
        let position = after_random_moves(empty(2, komi), random.bits() % 40, &mut random);
        // So few nodes leave MCTS little chance to prove it first.
        let line = best(&mut searcher, &position, if round % 3 == 0 { 50_000 } else { 1500 });
        let plain_winner = |position: &Small| {
            let [black, white] = Side::BOTH.map(|side| plainly_wins(position, side, &mut 20_000));
            Some(black?.then_some(Side::First).or(white?.then_some(Side::Second)))
        };
        if let Some((outcome, winner)) = line.outcome.zip(plain_winner(&position)) {
            assert_eq!(outcome.winner, winner, "round {round}");
            assert_eq!(plain_winner(&position.play(line.first)).unwrap_or(winner), winner);
            compared += 1;
        }
    }
    assert!(compared > 200, "only {compared} were compared");
}

#[test]
fn a_proven_winner_stays_so_and_wins_against_any_play() {
    let (mut searcher, mut random) = (Searcher::new(16 << 20), Random::new(2));
    for round in 0..24 {
        let komi = f64::from(round % 6) * 3.0 - 8.5;
        let mut position = after_random_moves(empty(3, komi), random.bits() % 30, &mut random);
        let winner = best(&mut searcher, &position, 2_000_000).outcome.unwrap().winner;
        while position.final_value().is_none() {
            let line = best(&mut searcher, &position, 200_000);
            assert!(line.outcome.is_none_or(|it| it.winner == winner), "round {round}");
            let plays_well = Some(position.mover) == winner || round % 2 == 0;
            let chosen = if plays_well { line.first } else { random_move(&position, &mut random) };
            position = position.play(chosen);
        }
        assert_eq!(position.result_now() > 0, Some(position.mover) == winner);
    }
}
