use minimaxd::search::Searcher;
use minimaxd::{Position, Setup};
use serde_json::{Value, json};

use crate::support::{Client, Random, items};

const GAME: &str = "kalah";

fn flat(position: &Value) -> Vec<u64> {
    let half = |side: &str| {
        items(&position["board"][side]["pits"])
            .iter()
            .chain([&position["board"][side]["store"]])
            .map(|seeds| seeds.as_u64().unwrap())
    };
    half("south").chain(half("north")).collect()
}

/// The rules a seed at a time, for south. It tells whether south moves again.
fn sow(board: &mut [u64], pit: usize, empty_capture: bool) -> bool {
    let (pits, mut at) = (board.len() / 2 - 1, pit);
    for _ in 0..std::mem::take(&mut board[pit]) {
        at = (at + 1) % (2 * pits + 1);
        board[at] += 1;
    }
    if at < pits && board[at] == 1 && (empty_capture || board[2 * pits - at] > 0) {
        board[pits] += std::mem::take(&mut board[at]) + std::mem::take(&mut board[2 * pits - at]);
    }
    if board.chunks(pits + 1).any(|half| half[..pits].iter().all(|&seeds| seeds == 0)) {
        for half in board.chunks_mut(pits + 1) {
            half[pits] += half[..pits].iter_mut().map(std::mem::take).sum::<u64>();
        }
    }
    at == pits
}

#[tokio::test]
async fn sowing_agrees_with_a_plain_model_for_every_size() {
    let (client, mut random) = (Client::new(), Random(2));
    for (pits, seeds) in (1..=8).flat_map(|pits| [1, 4, 7, 12].map(|seeds| (pits, seeds))) {
        let empty_capture = random.below(2) == 0;
        let mut position = client
            .position(
                GAME,
                json!({"rules": {"pits": pits, "seeds": seeds, "empty_capture": empty_capture}}),
            )
            .await;
        while let Some(mover) = position["to_move"].as_str().map(str::to_owned) {
            let (pit, mut board) = (random.pick(items(&position["legal_moves"])), flat(&position));
            let turned = if mover == "north" { pits + 1 } else { 0 };
            board.rotate_left(turned);
            let again = sow(&mut board, pit.as_u64().unwrap() as usize, empty_capture);
            board.rotate_left(turned);
            position["moves"] = json!([pit]);
            position = client.position(GAME, position).await;
            assert_eq!(flat(&position), board);
            assert!(position["to_move"].is_null() || (position["to_move"] == mover) == again);
        }
    }
}

#[tokio::test]
async fn known_traps_are_sown_right() {
    let after = async |board: Value, pit: u8, empty_capture: bool| {
        Client::new().position("mancala", json!({"board": board, "to_move": "south", "moves": [pit], "rules": {"empty_capture": empty_capture}})).await
    };
    let extra_turn = after(Value::Null, 2, false).await;
    assert_eq!(
        (flat(&extra_turn), &extra_turn["to_move"]),
        (vec![4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0], &json!("south"))
    );
    let swept = after(json!([0, 0, 0, 0, 0, 1, 22, 0, 0, 0, 0, 2, 3, 20]), 5, false).await;
    assert_eq!(
        (flat(&swept)[6], flat(&swept)[13], &swept["status"]["winner"]),
        (23, 25, &json!("north"))
    );
    for (empty_capture, store) in [(false, 20), (true, 21)] {
        assert_eq!(
            flat(
                &after(json!([[1, 0, 0, 0, 0, 2, 20], [2, 0, 3, 0, 0, 0, 20]]), 0, empty_capture)
                    .await
            )[6],
            store
        );
    }
    assert_eq!(
        flat(&after(json!([13, 0, 0, 0, 0, 0, 10, 1, 1, 1, 1, 1, 1, 19]), 0, false).await),
        [0, 1, 1, 1, 1, 1, 14, 2, 2, 2, 2, 2, 0, 19]
    );
}

#[tokio::test]
async fn the_small_solved_games_have_their_published_margins() {
    for (pits, empty_capture, margins) in [
        (4, true, &[2, 6, 8, 2][..]),
        (4, false, &[2, 6, 6, 2]),
        (5, true, &[0, 0, 8]),
        (5, false, &[0, 2, 6]),
        (6, true, &[2, 10, 2]),
        (6, false, &[2, 6, 2]),
    ] {
        for (seeds, margin) in (1..).zip(margins) {
            let rules = json!({"pits": pits, "seeds": seeds, "empty_capture": empty_capture});
            let found =
                Client::new().best_move(GAME, json!({"rules": rules, "time_ms": 30_000})).await;
            assert_eq!(
                (&found["score"], &found["exact"]),
                (&json!(margin), &json!(true)),
                "{rules}"
            );
        }
    }
}

#[test]
fn a_kept_endgame_database_changes_no_answer() {
    const TABLE_BYTES: usize = 2 << 20;
    let answer = |searcher: &mut Searcher, game, rules: &Value, algorithm| {
        let position = Position::open(game, Setup::from_json(json!({"rules": rules})).unwrap());
        let query = json!({"max_nodes": 300_000, "time_ms": 30_000, "algorithm": algorithm});
        let query = serde_json::from_value(query).unwrap();
        let found = position.unwrap().analysis(searcher, &query, Some(1)).unwrap();
        (found.moves[0].chosen.clone(), found.moves[0].score, found.nodes)
    };
    let rules = json!({"pits": 4, "seeds": 5});
    let first = answer(&mut Searcher::new(TABLE_BYTES), GAME, &rules, "auto");
    let searcher = &mut Searcher::new(TABLE_BYTES);
    // The first leaves the database. The others leave another, or put its memory to another use.
    for (game, other_rules, algorithm) in [
        (GAME, rules.clone(), "auto"),
        (GAME, json!({"pits": 4, "seeds": 5, "empty_capture": true}), "auto"),
        (GAME, json!({"pits": 5, "seeds": 4}), "auto"),
        ("tic-tac-toe", json!({"rows": 6, "columns": 6, "in_a_row": 4}), "auto"),
        ("tic-tac-toe", json!({"rows": 9, "columns": 9, "in_a_row": 4}), "mcts"),
    ] {
        answer(searcher, game, &other_rules, algorithm);
        assert_eq!(answer(searcher, GAME, &rules, "auto"), first, "after {game} {other_rules}");
    }
}

#[tokio::test]
async fn doubtful_requests_are_refused() {
    let (client, board) = (Client::new(), json!([1, 2, 0, 3, 2, 0]));
    client.ask(GAME, "position", json!({"board": board})).await.problem(422, "ambiguous_board");
    client
        .ask(GAME, "position", json!({"board": board, "to_move": "north", "rules": {"seeds": 4}}))
        .await
        .problem(422, "impossible_board");
    client
        .ask(GAME, "position", json!({"board": [1, 2, 0, 3, 2]}))
        .await
        .problem(422, "invalid_board");
    assert_eq!(
        client
            .ask(GAME, "best-move", json!({"algorithm": "first_win"}))
            .await
            .problem(422, "invalid_value")["field"],
        "algorithm"
    );
}
