use super::*;
use crate::support::{Client, path_of};

#[tokio::test]
async fn a_field_in_the_query_string_is_warned_of() {
    let (client, game) = (Client::new(), "/v1/games/tic-tac-toe");
    let session = path_of(&client.start(json!({"game": "tic-tac-toe"})).await);
    let (search, tree, table) =
        (json!({"depth": 2}), json!({"tree": [1]}), json!({"payoffs": [[1]]}));
    for (path, body, place) in [
        (format!("{game}/best-move?depth=1"), &search, "/position/warnings/0"),
        (format!("{game}/position?depth=1"), &search, "/warnings/0"),
        (format!("{game}/review?depth=1"), &search, "/warnings/0"),
        (format!("{game}/trace?format=json&depth=1"), &search, "/warnings/0"),
        (format!("{session}/hint?depth=1"), &search, "/position/warnings/0"),
        (format!("{session}/engine-move?depth=1"), &search, "/position/warnings/0"),
        ("/v1/trees/solve?depth=1".to_owned(), &tree, "/warnings/0"),
        ("/v1/decisions/solve?depth=1".to_owned(), &table, "/warnings/0"),
    ] {
        let reply = client.post(&path, body.clone()).await.ok();
        let expected = r#""depth" in the query string was not used; it belongs in the JSON body"#;
        assert_eq!(reply.pointer(place), Some(&json!(expected)), "{path}");
    }
}

#[tokio::test]
async fn an_unknown_field_is_offered_only_what_is_near_and_what_the_game_takes() {
    for (path, body, said, unsaid) in [
        ("/v1/games/chess/best-move", json!({"elo": 1500}), "pgn", "did you mean"),
        ("/v1/games/chess/best-move", json!({"max_depth": 3}), "mean \"depth\"", "dice"),
        ("/v1/games/kalah/analysis", json!({"png": ""}), "moves", "pgn"),
        ("/v1/sessions", json!({"game": "chess", "dise": 1}), "engine", "dice"),
    ] {
        let problem = Client::new().post(path, body).await.problem(422, "unknown_field");
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.contains(said) && !detail.contains(unsaid), "{detail}");
    }
}

#[test]
fn moves_may_be_one_string() {
    for (game, clean, forms) in [
        (
            "chess",
            json!(["e2e4", "e7e5", "g1f3"]),
            ["e2e4 e7e5 g1f3", "e4, e5, Nf3", "1.e4 e5; 2. Nf3 *"],
        ),
        ("tic-tac-toe", json!([4, 0, 8]), ["4 0 8", "4,0,8", "[4, 0, 8]"]),
        ("connect-four", json!([3, 3, 2]), ["3 3 2", "d d c", "3\n3\n2\n"]),
        ("kalah", json!([]), ["", " ", "[]"]),
        (
            "backgammon",
            json!(["31: 8/5 6/5", "65: 24/13"]),
            ["31: 8/5 6/5 65: 24/13", "31: 8/5, 6/5, 65: 24/13", "1) 3-1:8/5 6/5\n2) 6-5: 24/13"],
        ),
    ] {
        for form in forms {
            assert_same(game, json!({"moves": form}), &json!({"moves": clean}));
        }
    }
    assert_refused("tic-tac-toe", json!({"moves": "0 ".repeat(4097)}), "limit");
}

#[test]
fn an_illegal_move_is_answered_with_a_few_near_it_in_its_notation() {
    for (game, moves, listed) in [
        ("chess", json!(["Nf4"]), "are f4, Nf3,"),
        ("chess", json!(["e2e5"]), "are e2e3, e2e4,"),
        ("gomoku", json!(["h8", "h8"]), "are h9, g8, i8, h7, g9 and 219 more"),
        ("gomoku", json!([112, 112]), "are 97, 111, 113, 127, 96 and 219 more"),
        ("gomoku", json!([[15, 0]]), "are [14,0], [14,1],"),
        ("backgammon", json!(["31: 8/5 6/4"]), "are 31: 8/5 "),
    ] {
        assert_refused(game, json!({"moves": moves}), listed);
    }
    let full = "column 4 is full; the legal moves are 1, 2, 3, 5, 6, 7";
    assert_refused("connect-four", json!({"sequence": "4444444"}), full);
}

#[test]
fn a_kalah_board_in_another_layout_is_warned_of() {
    let on = |board: Value| json!({"board": board, "to_move": "south"});
    let sides = |south: &[u8], north: &[u8]| {
        let half = |half: &[u8]| json!({"pits": half[..half.len() - 1], "store": half.last()});
        on(json!({"south": half(south), "north": half(north)}))
    };
    for [south, north] in [
        [&[0, 4, 4, 4, 4, 4, 4][..], &[0, 4, 4, 4, 4, 4, 4]],
        [&[1, 4, 4, 0, 5, 5, 5], &[0, 4, 4, 4, 4, 4, 4]],
        [&[4, 4, 4, 4, 4, 4, 4], &[4, 4, 4, 4, 4, 0, 0]],
        [&[4; 6], &[4; 6]],
        [&[3; 7], &[3; 7]],
        [&[4, 4, 0, 5, 5, 5], &[4; 6]],
    ] {
        for board in [json!([south, north]), json!([south, north].concat())] {
            assert_warns("kalah", on(board), &sides(south, north), "comes last");
        }
    }
    for [south, north] in
        [[[4, 4, 4, 4, 4, 4, 0]; 2], [[0, 5, 0, 6, 6, 5, 1], [0, 5, 5, 5, 5, 4, 1]]]
    {
        assert_same("kalah", on(json!([south, north])), &sides(&south, &north));
    }
}

#[test]
fn each_game_splits_a_string_of_moves_in_its_own_way() {
    for (game, written, clean) in [
        ("connect-four", "4.00", json!([4])),
        ("connect-four", "3 3\n4 4", json!([3, 3, 4, 4])),
        ("connect-four", "[3. 3. 4.]", json!([3, 3, 4])),
        ("connect-four", "1. 3 3\n2. 4 4", json!([3, 3, 4, 4])),
        ("kalah", "0 1\n1 2", json!([0, 1, 1, 2])),
        ("gomoku", "h8i9g7", json!(["h8", "i9", "g7"])),
        ("gomoku", "112 113\n97 98", json!([112, 113, 97, 98])),
        ("gomoku", "0,1\n2,3", json!([[0, 1], [2, 3]])),
        ("go", "E5C3", json!(["E5", "C3"])),
        ("go", "4 4\n6 2", json!(["E5", "C3"])),
    ] {
        assert_same(game, json!({"moves": written}), &json!({"moves": clean}));
    }
    let cells = json!({"moves": [[0, 1], [2, 3]]});
    assert_warns("gomoku", json!({"moves": "0 1\n2 3"}), &cells, "a row and a column");
}

#[cfg(feature = "scripts")]
#[test]
fn a_script_keeps_its_own_moves_and_may_leave_out_a_forced_pass() {
    let played = |legal: &str, moves: &str| {
        let script = format!(
            "export default {{ sides: ['a', 'b'], start: () => [], toMove: (s) => s.length % 2,
               moves: (s) => {legal}, play: (s, move) => [...s, move],
               result: (s) => (s.length > 8 ? 0 : null) }};"
        );
        let mut games = minimaxd::Catalogue::default();
        games.add_script("list", &script).unwrap();
        let setup = Setup::from_json(json!({"moves": moves})).unwrap();
        games.open("list", setup).map(|position| position.snapshot().board)
    };
    assert_eq!(played("['0-2', '2-1', '1-0']", "0-2 2-1 1-0"), Ok(json!(["0-2", "2-1", "1-0"])));
    assert_eq!(played("[[0, 1], [2, 30]]", "0,1 2,30"), Ok(json!([[0, 1], [2, 30]])));
    assert_eq!(played("[1, 2]", "1 2\n2 1"), Ok(json!([1, 2, 2, 1])));
    for moves in ["1 2", "1 pass 2"] {
        assert_eq!(played("s.length == 1 ? ['pass'] : [1, 2]", moves), Ok(json!([1, "pass", 2])));
    }
    assert!(played("s.length == 1 ? ['pass', 3] : [1, 2]", "1 2").is_err());
}
