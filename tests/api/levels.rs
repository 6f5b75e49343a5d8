//! How the levels below full strength play.

use serde_json::{Value, json};

use crate::support::{Client, items};

#[tokio::test]
async fn every_game_describes_its_levels_and_chess_rates_them() {
    for game in items(&Client::new().get("/v1/games").await.ok()["games"]) {
        let levels = items(&game["levels"]);
        assert!(levels.iter().map(|it| it["level"].as_u64().unwrap()).eq(1..=10));
        assert!(levels.iter().all(|level| level["description"].as_str().unwrap().ends_with('.')));
        let ratings: Vec<_> = levels.iter().filter_map(|level| level["elo"].as_u64()).collect();
        assert_eq!(ratings.len(), if game["name"] == "chess" { 10 } else { 0 });
        assert!(ratings.is_sorted_by(|lower, higher| lower < higher));
    }
}

#[tokio::test]
async fn a_beginner_grabs_material_and_misses_the_reply() {
    let client = Client::new();
    // The rook on d5 is guarded by a pawn.
    let board = "4k3/pp3ppp/4p3/3r4/8/8/PP3PPP/3QK3 w";
    for (level, expected) in [(1, 15..=20), (8, 0..=0)] {
        let mut grabs = 0;
        for seed in 0..20 {
            let request = json!({"board": board, "level": level, "seed": seed, "max_nodes": 5000});
            grabs += usize::from(client.best_move("chess", request).await["best_move"] == "d1d5");
        }
        assert!(expected.contains(&grabs), "level {level} took it {grabs} times");
    }
}

#[tokio::test]
async fn level_1_mates_a_bare_king() {
    let client = Client::new();
    for board in ["8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w"] {
        let mut moves: Vec<Value> = Vec::new();
        let status = loop {
            let level = if moves.len().is_multiple_of(2) { 1 } else { 10 };
            let request = json!({"board": board, "moves": moves, "level": level, "seed": 1, "max_nodes": 20_000});
            let found = client.best_move("chess", request).await;
            if found["best_move"].is_null() {
                break found["position"]["status"].clone();
            }
            moves.push(found["best_move"].clone());
        };
        assert_eq!(status["reason"], "checkmate", "{board}: {moves:?}");
    }
}
