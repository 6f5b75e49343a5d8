//! The tuned search against plain negamax, on random late positions.

use minimaxd::search::Searcher;
use minimaxd::{Algorithm, Position, Query, ScoredMove, Setup};
use serde_json::{Value, json};

use crate::support::Random;

/// The nodes that negamax may spend on a position.
const PLAIN_NODES: u64 = 30_000;

fn query(algorithm: Algorithm, depth: Option<u32>, max_nodes: u64) -> Query {
    let mut query = Query::default();
    (query.algorithm, query.depth, query.max_nodes) = (Some(algorithm), depth, Some(max_nodes));
    query
}

/// The positions of a game whose moves are random, but put off its end while they can.
fn long_game(game: &str, rules: &Value, random: &mut Random) -> Vec<Position> {
    let mut positions =
        vec![Position::open(game, Setup::from_json(json!({"rules": rules})).unwrap()).unwrap()];
    loop {
        let position = positions.last().unwrap();
        let legal = position.legal_moves().unwrap();
        let mut tries = (0..8).map(|_| {
            let mut child = position.clone();
            child.play(&random.pick(&legal)).unwrap();
            child
        });
        match tries.find(|child| child.legal_moves() != Some(Vec::new())) {
            Some(child) => positions.push(child),
            None => return positions,
        }
    }
}

/// Whatever a search claims of a move must agree with its true value.
fn check_claims(claimed: (f64, bool, Option<minimaxd::Proven>), truth: &ScoredMove, context: &str) {
    let (score, exact, outcome) = claimed;
    assert!(!exact || score == truth.score, "exact {score}, but {}: {context}", truth.score);
    assert!(
        outcome.is_none_or(|outcome| outcome.winner == truth.outcome.unwrap().winner),
        "{outcome:?}: {context}"
    );
    assert!(
        score.abs() <= 20_000.0 || truth.score * score.signum() >= score.abs(),
        "{score}, but {}: {context}",
        truth.score
    );
}

/// Checks a position, unless negamax cannot solve it.
fn check(searcher: &mut Searcher, position: &Position, random: &mut Random) -> bool {
    let plain = position
        .analysis(searcher, &query(Algorithm::Negamax, None, PLAIN_NODES), None)
        .unwrap()
        .moves;
    if !plain.iter().all(|scored| scored.exact) {
        return false;
    }
    let context = json!(position.snapshot()).to_string();
    let truth = |chosen: &Value| plain.iter().find(|scored| scored.chosen == *chosen).unwrap();
    let unlimited = query(Algorithm::Auto, None, u64::MAX);
    let limited = [
        query(Algorithm::Auto, Some(1 + random.below(8) as u32), u64::MAX),
        query(Algorithm::Auto, None, 1 + random.below(200) as u64),
    ];
    for query in [unlimited, query(Algorithm::AlphaBeta, None, u64::MAX)].iter().chain(&limited) {
        let found = position.best_move(searcher, query).unwrap();
        assert!(found.exact || limited.contains(query), "{context}");
        for truth in [truth(found.best_move.as_ref().unwrap()), &plain[0]] {
            check_claims((found.score.unwrap(), found.exact, found.outcome), truth, &context);
        }
        let top = 1 + random.below(plain.len());
        for (scored, same_rank) in
            position.analysis(searcher, query, Some(top)).unwrap().moves.iter().zip(&plain)
        {
            assert!(
                limited.contains(query) || (scored.exact && scored.score == same_rank.score),
                "{context}"
            );
            check_claims(
                (scored.score, scored.exact, scored.outcome),
                truth(&scored.chosen),
                &context,
            );
        }
    }
    true
}

fn agrees(game: &str, all_rules: &[Value], games: usize) {
    let (mut searcher, mut random) = (Searcher::new(4 << 20), Random(1));
    for rules in all_rules {
        let mut checked = 0;
        for _ in 0..games {
            checked += long_game(game, rules, &mut random)
                .iter()
                .rev()
                .take_while(|position| check(&mut searcher, position, &mut random))
                .count();
        }
        assert!(checked >= games / 2, "only {checked} positions of {rules} were checked");
    }
}

#[test]
fn on_grids_of_every_size_class() {
    let sizes = [
        (1, 5, 2),
        (2, 2, 1),
        (2, 4, 3),
        (4, 3, 3),
        (4, 4, 3),
        (4, 4, 4),
        (5, 5, 4),
        (3, 9, 4),
        (7, 6, 5),
        (7, 7, 5),
    ];
    let rules = sizes.map(|(rows, columns, k)| [true, false].map(|overline| json!({"rows": rows, "columns": columns, "in_a_row": k, "overline_wins": overline})));
    agrees("tic-tac-toe", rules.as_flattened(), 12);
}

#[test]
fn in_connect_four() {
    let sizes = [(6, 7), (4, 4), (5, 4), (4, 5), (5, 5), (7, 6), (8, 8), (9, 10)];
    agrees(
        "connect-four",
        &sizes.map(|(rows, columns)| json!({"rows": rows, "columns": columns})),
        25,
    );
}

#[test]
fn in_kalah() {
    let sizes = [(1, 12), (2, 7), (3, 3), (6, 4), (8, 2), (8, 12)];
    let rules = sizes.map(|(pits, seeds)| {
        [true, false].map(|rule| json!({"pits": pits, "seeds": seeds, "empty_capture": rule}))
    });
    agrees("kalah", rules.as_flattened(), 8);
}
