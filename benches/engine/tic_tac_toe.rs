//! The empty board, against the `minimax` crate.

use std::hint::black_box;
use std::time::{Duration, Instant};

use minimax::{Evaluation, Evaluator, Negamax, Strategy, Winner};
use minimaxd::search::Searcher;
use minimaxd::{Position, Query, Setup};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The game for the peer, on bitboards, so that it is not slowed by ours.
struct Peer;

impl minimax::Game for Peer {
    /// The mover's stones, and the other side's.
    type S = (u16, u16);
    type M = u16;

    fn generate_moves(&(mine, theirs): &Self::S, moves: &mut Vec<u16>) -> Option<Winner> {
        let winner = Self::get_winner(&(mine, theirs));
        if winner.is_none() {
            moves.extend((0..9).map(|cell| 1 << cell).filter(|stone| (mine | theirs) & stone == 0));
        }
        winner
    }

    fn apply(&mut (mine, theirs): &mut Self::S, stone: u16) -> Option<Self::S> {
        Some((theirs, mine | stone))
    }

    fn get_winner(&(mine, theirs): &Self::S) -> Option<Winner> {
        if LINES.iter().any(|line| !theirs & line == 0) {
            Some(Winner::PlayerJustMoved)
        } else {
            (mine | theirs == 0o777).then_some(Winner::Draw)
        }
    }
}

impl Evaluator for Peer {
    type G = Self;

    fn evaluate(&self, _: &(u16, u16)) -> Evaluation {
        0
    }
}

pub fn run(searcher: &mut Searcher) {
    let (position, mut peer) =
        (Position::open("tic-tac-toe", Setup::default()).unwrap(), Negamax::new(Peer, 9));
    let (mut ours, mut theirs, mut nodes) = (Vec::new(), Vec::new(), 0);
    for _ in 0..50 {
        theirs.push(mean_time(10, || assert!(peer.choose_move(black_box(&(0, 0))).is_some())));
        ours.push(mean_time(300, || {
            let found = black_box(&position).best_move(searcher, &Query::default()).unwrap();
            assert!(found.exact && found.score == Some(0.0));
            nodes = found.nodes;
        }));
    }
    let [ours, theirs] = [ours, theirs].map(|mut times| *times.select_nth_unstable(25).1);
    println!(
        "minimaxd {ours:.1?} ({nodes} nodes), minimax {theirs:.1?}: {:.1}× faster",
        theirs.div_duration_f64(ours)
    );
}

fn mean_time(runs: u32, mut solve: impl FnMut()) -> Duration {
    let started = Instant::now();
    (0..runs).for_each(|_| solve());
    started.elapsed() / runs
}
