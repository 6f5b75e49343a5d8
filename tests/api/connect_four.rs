use serde_json::json;

use crate::support::{Client, Random, assert_says, items, with};

const GAME: &str = "connect-four";

#[tokio::test]
async fn known_traps_get_the_right_move() {
    for (sequence, best, score) in
        [("445566", &[2, 6][..], 29999), ("443371717", &[6], -29996), ("4757473", &[6], 29999)]
    {
        let found = Client::new().best_move(GAME, json!({"sequence": sequence})).await;
        assert!(best.contains(&found["best_move"].as_u64().unwrap()), "{found}");
        assert_eq!((&found["score"], &found["exact"]), (&json!(score), &json!(true)));
    }
}

#[tokio::test]
async fn colours_and_sequences_read_as_stones() {
    let client = Client::new();
    let expected =
        client.position(GAME, json!({"rules": {"rows": 4, "columns": 4}, "sequence": "121"})).await;
    let words = json!([
        [null, null, null, null],
        [null, null, null, null],
        ["red", null, null, null],
        ["Red", "yellow", null, null]
    ]);
    for board in [json!(["....", "....", "R...", "ry.."]), words] {
        assert_eq!(
            client.position(GAME, json!({"board": board, "to_move": "yellow"})).await,
            expected
        );
    }
    assert_eq!(expected["legal_move_details"][0], json!({"row": 1, "column": 0}));
}

#[tokio::test]
async fn hanging_stones_and_full_columns_are_refused() {
    let client = Client::new();
    let upside_down = client
        .ask(GAME, "position", json!({"board": ["XO..", "X...", "....", "...."]}))
        .await
        .problem(422, "impossible_board");
    assert_eq!(upside_down["reason"], "hanging_stone");
    assert_says(&upside_down, "upside down");
    let full = client
        .ask(GAME, "position", json!({"sequence": "1111111"}))
        .await
        .problem(422, "illegal_move");
    assert_eq!(full["field"], "sequence");
    assert_says(&full, "move 7");
}

#[tokio::test]
async fn the_empty_board_is_a_win_in_41_by_the_middle_column_alone() {
    let client = Client::new();
    let found = client.best_move(GAME, json!({})).await;
    assert_eq!(
        (&found["best_move"], &found["score"], &found["stopped_by"]),
        (&json!(3), &json!(30000 - 41), &json!("book"))
    );
    let analysis = client.ask(GAME, "analysis", json!({})).await.ok();
    assert_eq!(analysis["stopped_by"], "book");
    assert_eq!(
        items(&analysis["moves"])
            .iter()
            .filter(|scored| scored["outcome"]["winner"] == "X")
            .count(),
        1
    );
    for without in [
        json!({"book": false, "time_ms": 10}),
        json!({"depth": 2}),
        json!({"max_nodes": 50}),
        json!({"level": 9, "time_ms": 10}),
    ] {
        assert_eq!(client.best_move(GAME, without).await["exact"], false);
    }
}

#[tokio::test]
async fn cheap_book_entries_are_what_the_solver_finds_without_the_book() {
    let (client, mut random, mut checked) = (Client::new(), Random(5), 0);
    while checked < 6 {
        // The first player follows the book for three moves, and the second plays at random.
        let mut moves = Vec::new();
        for _ in 0..3 {
            moves.extend([
                client.best_move(GAME, json!({"moves": moves})).await["best_move"].clone(),
                json!(random.below(7)),
            ]);
        }
        let request = json!({"moves": moves});
        let from_book = client.best_move(GAME, request.clone()).await;
        assert_eq!(from_book["stopped_by"], "book");
        if !(7..=25).contains(&from_book["outcome"]["plies"].as_u64().unwrap_or(0)) {
            continue;
        }
        let solved = client.best_move(GAME, with(request, json!({"max_nodes": 2_000_000}))).await;
        if solved["exact"] == true {
            assert_eq!(solved["score"], from_book["score"]);
            let after = client
                .best_move(
                    GAME,
                    with(from_book["next"].clone(), json!({"book": false, "time_ms": 30_000})),
                )
                .await;
            assert_eq!(
                after["outcome"]["plies"].as_u64().unwrap() + 1,
                from_book["outcome"]["plies"].as_u64().unwrap()
            );
            checked += 1;
        }
    }
}

#[tokio::test]
async fn an_opponent_does_not_solve_again_what_the_book_knows() {
    let body = json!({"moves": [5, 3, 2, 5, 6, 1], "level": 10});
    let found = Client::new().best_move("connect-four", body).await;
    assert!(found["stopped_by"] == "book" && found["nodes"].as_u64() < Some(200_000), "{found}");
}
