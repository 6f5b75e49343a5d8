//! The example games, against published counts and theory.

use minimaxd::search::Searcher;
use minimaxd::{Algorithm, Catalogue, Position, Query, Setup};
use serde_json::{Value, json};

use super::EXAMPLES;
use crate::support::Random;

fn open(game: &str, setup: Value) -> Position {
    let mut games = Catalogue::default();
    games.add_scripts(EXAMPLES).unwrap();
    games.open(game, Setup::from_json(setup).unwrap()).unwrap()
}

fn with_nodes(max_nodes: u64) -> Query {
    let mut query = Query::default();
    query.max_nodes = Some(max_nodes);
    query
}

#[test]
fn the_trees_have_their_published_sizes() {
    let counts: [(_, &[u64]); 3] = [
        ("checkers", &[7, 49, 302, 1469, 7361, 36_768]),
        ("reversi", &[4, 12, 56, 244, 1396, 8200]),
        ("ultimate-tic-tac-toe", &[81, 720, 6336]),
    ];
    for (game, leaves) in counts {
        let mut query = Query::default();
        (query.algorithm, query.depth) = (Some(Algorithm::Minimax), Some(leaves.len() as u32));
        let found = open(game, json!({})).best_move(&mut Searcher::new(0), &query).unwrap();
        assert_eq!(found.nodes, 1 + leaves.iter().sum::<u64>(), "{game}");
    }
}

#[test]
fn a_king_may_jump_round_a_ring_and_a_man_that_is_crowned_stops() {
    let legal = |pieces: &[(usize, i32)]| {
        let mut board = [0; 32];
        pieces.iter().for_each(|&(square, piece)| board[square - 1] = piece);
        let state = json!({"board": board, "turn": 0, "quiet": 0, "patience": 80});
        json!(open("checkers", json!({"board": state})).legal_moves())
    };
    let ring = legal(&[(10, 2), (14, -1), (15, -1), (22, -1), (23, -1)]);
    assert_eq!(ring, json!([[10, 17, 26, 19, 10], [10, 19, 26, 17, 10]]));
    assert_eq!(legal(&[(22, 1), (26, -1), (27, -1)]), json!([[22, 31]]));
}

#[test]
fn nim_is_won_as_boutons_theorem_says() {
    let mut random = Random(1);
    for _ in 0..20 {
        let heaps = [2 + random.below(4), random.below(5), random.below(5)];
        for misere in [false, true] {
            let position = open("nim", json!({"rules": {"heaps": heaps, "misere": misere}}));
            let found = position.best_move(&mut Searcher::new(0), &with_nodes(200_000)).unwrap();
            let winner = if heaps[0] ^ heaps[1] ^ heaps[2] == 0 { "second" } else { "first" };
            assert_eq!(
                (found.exact, found.outcome.unwrap().winner),
                (true, Some(winner)),
                "{heaps:?}"
            );
        }
    }
}

#[test]
fn pig_to_two_points_is_worth_what_its_series_sums_to() {
    // Any roll but a 1 wins, so v = 5/6 − v/6.
    let mut query = Query::default();
    query.depth = Some(30);
    let found = open("pig", json!({"rules": {"goal": 2}}))
        .best_move(&mut Searcher::new(0), &query)
        .unwrap();
    assert!((found.score.unwrap() - 5.0 / 7.0).abs() < 1e-7 && !found.exact, "{found:?}");
}

#[test]
fn pig_rolls_on_a_small_pot_and_holds_a_large_one() {
    for (pot, expected) in [(8, "roll"), (30, "hold")] {
        let state = json!({"scores": [0, 0], "pot": pot, "turn": 0, "rolling": false, "goal": 100});
        let position = open("pig", json!({"board": state}));
        let found = position.best_move(&mut Searcher::new(0), &with_nodes(5_000)).unwrap();
        assert_eq!(found.best_move.unwrap(), expected);
    }
}

#[test]
fn playouts_beat_random_moves() {
    let (mut random, mut searcher) = (Random(3), Searcher::new(0));
    for side in ["X", "O"] {
        let mut position = open("ultimate-tic-tac-toe", json!({}));
        while let Some(mover) = position.snapshot().to_move {
            let chosen = if mover == side {
                position.best_move(&mut searcher, &with_nodes(6_000)).unwrap().best_move.unwrap()
            } else {
                random.pick(&position.legal_moves().unwrap())
            };
            position.play(&chosen).unwrap();
        }
        assert_eq!(position.snapshot().status.winner, Some(side));
    }
}

#[tokio::test]
async fn mcts_takes_an_estimate_in_place_of_a_playout_unless_the_script_has_its_own() {
    let nodes_a_playout = async |more| {
        let body = json!({"rules": {"sticks": 200}, "algorithm": "mcts", "depth": 4});
        let found = super::serving(&super::sticks(more)).best_move("mine", body).await;
        found["nodes"].as_u64().unwrap() / found["playouts"].as_u64().unwrap()
    };
    assert!(nodes_a_playout("evaluate: () => 0").await < 20);
    assert!(nodes_a_playout("").await > 60);
    assert!(nodes_a_playout("evaluate: () => 0, playout: () => 1").await > 60);
}

#[tokio::test]
async fn scripts_search_on_several_threads() {
    let client = crate::support::Client::with(&["--games", super::EXAMPLES, "--workers", "3"]);
    for (game, body) in [
        ("nim", json!({"rules": {"heaps": [3, 5, 6, 7]}, "time_ms": 30_000})),
        ("pig", json!({"depth": 9})),
        ("reversi", json!({"depth": 5})),
        ("ultimate-tic-tac-toe", json!({"algorithm": "mcts", "depth": 4})),
    ] {
        let alone = client.best_move(game, body.clone()).await;
        let helped =
            client.best_move(game, crate::support::with(body, json!({"threads": 3}))).await;
        assert_eq!((&helped["threads"], &helped["exact"]), (&json!(3), &alone["exact"]), "{game}");
        assert!(alone["exact"] == false || helped["score"] == alone["score"], "{game}");
    }
}
