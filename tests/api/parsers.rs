//! No input makes a parser panic, and whatever is accepted is written in a form that reads back.

use minimaxd::search::Searcher;
use minimaxd::{Position, Query, Setup};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Client, seeded};

const GAMES: [&str; 7] =
    ["tic-tac-toe", "gomoku", "connect-four", "kalah", "chess", "backgammon", "go"];

/// JSON made of the words and numbers that the parsers look for, so that much of it gets deep into them.
fn json_like() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        (-2..15).prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        "[XO.]{0,4}|[XOry012._ /|\n-]{0,20}|[a-p][0-9]{1,2}|max|min|chance|1/[0-3]|\\PC{0,5}"
            .prop_map(Value::from),
    ];
    let key =
        "south|north|pits|store|row|column|value|children|kind|name|probability|white|black|bar|6";
    leaf.prop_recursive(4, 60, 10, move |inner| {
        let object = prop::collection::vec((key, inner.clone()), 0..4).prop_map(Value::from_iter);
        prop_oneof![3 => prop::collection::vec(inner, 0..10).prop_map(Value::from), 1 => object]
    })
}

fn near_board() -> impl Strategy<Value = Value> {
    let counts = (1..10_usize)
        .prop_flat_map(|pits| prop::collection::vec(prop_oneof![0..4, 0..200], 2 * pits + 2));
    prop_oneof![
        json_like(),
        "[XO..]{9}|[XO....]{16}|\\.{21}[XO]{21}".prop_map(Value::from),
        "([1-3a-c]?(\\|?[XO. ][|, │]){2,4}\n([-+_=|─]{0,5}\n)?){1,5}".prop_map(Value::from),
        counts.prop_map(Value::from)
    ]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn boards_and_moves(board in near_board(), to_move in "X|O|south|north|white", chosen in json_like()) {
        let (mut searcher, mut query) = (Searcher::new(0), Query::default());
        query.max_nodes = Some(50);
        for (game, board) in GAMES.into_iter().flat_map(|game| [(game, &board), (game, &Value::Null)]) {
            let open = |json| Position::open(game, Setup::from_json(json)?);
            let Ok(mut position) = open(json!({"board": board, "to_move": to_move})) else { continue };
            let before = position.clone();
            if let Ok(written) = position.play(&chosen) {
                prop_assert!(before.legal_moves().is_none_or(|legal| legal.contains(&written)));
            }
            let mut snapshot = position.snapshot();
            snapshot.warnings.clear();
            let written = json!(snapshot);
            prop_assert_eq!(&json!(open(written.clone()).unwrap().snapshot()), &written);
            if let (Some(legal), Ok(found)) = (position.legal_moves(), position.best_move(&mut searcher, &query)) {
                prop_assert!(found.best_move.is_none_or(|best| legal.contains(&best)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn games_as_text(
        text in "([ \n;,()é“]|[0-9]|1[.)]|31:|8/5|6/5|\\?|Wins|Takes|Game 1|e4|h8|1-0|XGID=|\\[FEN ){0,20}",
    ) {
        for (game, field) in GAMES.into_iter().flat_map(|game| ["moves", "board", "pgn", "mat"].map(|field| (game, field))) {
            if let Ok(read) = Setup::from_json(json!({field: text})).and_then(|setup| Position::open(game, setup)) {
                let again = Position::open(game, Setup::from_json(json!(read.snapshot())).unwrap());
                prop_assert_eq!(again.unwrap().snapshot().board, read.snapshot().board);
            }
        }
    }

    #[test]
    fn sgf(text in "\\(;(SZ\\[[1-5]\\])?(;|;[BW]\\[([a-c]{2})?\\]|(A[BWE]|HA|KM|PL)\\[([a-c]{2}|aa:bb|[2W])\\]|\\(;\\)|é){0,12}\\)") {
        if let Ok(read) = Setup::from_json(json!({"sgf": text})).and_then(|setup| Position::open("go", setup)) {
            let again = Position::open("go", Setup::from_json(json!(read.snapshot())).unwrap());
            prop_assert_eq!(again.unwrap().snapshot().board, read.snapshot().board);
        }
    }

    #[test]
    fn trees_tables_and_records(input in json_like()) {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let client = Client::new();
            let record = json!({"game": "kalah", "history": input, "engine": {"plays": "none"}});
            for (path, body) in [("/v1/trees/solve?format=svg", json!({"tree": input})), ("/v1/decisions/solve", json!({"payoffs": input})), ("/v1/sessions", record)] {
                let reply = client.post(path, body).await;
                assert!(matches!(reply.status, 200 | 201 | 422), "{}", reply.text);
            }
        });
    }
}
