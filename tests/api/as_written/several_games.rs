use super::*;
use crate::support::{Client, items};

const MATCH: &str = r#"; [Player 1 "Ann"]
; [Crawford "On"]

3 point match

 Game 1
 Ann : 0                         Bob : 0
  1) 31: 8/5 6/5                 Doubles => 2
  2)  Drops                      Wins 1 point

 Game 2
 Ann : 0                         Bob : 1
  1)                             42: 8/4 6/4
  2)  Wins 2 points

 Game 3
 Ann : 2                         Bob : 1
  1) 61: 13/7 8/7
  2)  Losses 1 point             Wins 1 point

 Game 4
 Ann : 2                         Bob : 2
  1) 53: 8/3 6/3
  2)  Losses 1 point   Wins 1 point and the match
"#;

fn numbered(mat: &str, number: u8) -> Value {
    json!({"mat": mat, "game_number": number, "rules": {"cube": true}})
}

fn match_at(length: u8, score: [u8; 2], crawford: bool, moves: &str) -> Value {
    let rules = json!({"match": {"length": length, "score": score, "crawford": crawford}});
    json!({"rules": rules, "moves": moves})
}

#[test]
fn game_number_picks_a_game_and_the_count_is_told_without_it() {
    for (game, field, second, texts) in [
        (
            "chess",
            "pgn",
            "1. d4 d5",
            &[
                "1. e4 e5\n\n1. d4 d5\n\n1. c4",
                "1. e4 e5\r1.d4 d5\r1. c4",
                "1. e4\r\n\r\n1. d4 d5 * 1. c4 *",
                "[Event \"a\"] 1. e4 1. e5 1-0 [Event \"b\"] 1. d4 (1. e4) d5 [Event \"c\"]",
                "1. e4 {as in\n\n1. d4 d5}\n\u{feff}[White \"b\"]\n1. d4 1... d5 0-1\nAlas (so\n1. c4",
                "[Event \"a\"]\n1. e4 { oops\n[Event \"b\"]\n1. d4 d5\n\n[Event \"c\"]",
            ][..],
        ),
        (
            "go",
            "sgf",
            "(;SZ[5];B[cc])",
            &[
                "(;SZ[9])(;SZ[5];B[cc])(;SZ[7])",
                "(\n;SZ[9]C[) \\] (;]\n(;B[aa])\n(;B[bb]))\n(\n;SZ[5];B[cc])\n(;\nSZ[7])",
                "(;GM[1]SZ[9];B[a\n(;GM[1]SZ[5];B[cc]) and [then: (;)",
            ],
        ),
    ] {
        for text in texts {
            assert_same(game, json!({field: text, "game_number": 2}), &json!({field: second}));
            assert_refused(game, json!({field: text}), "its 3 games");
            assert_refused(game, json!({field: text, "game_number": 4}), "from 1 to 3");
        }
    }
    assert_refused("backgammon", json!({"mat": MATCH}), "its 4 games");
    assert_refused("chess", json!({"moves": "e4", "game_number": 1}), "picks a game");
}

#[test]
fn earlier_games_of_a_match_settle_the_crawford_game() {
    let longer = MATCH.replace("3 point match", "5 point match").replace("Ann : 2", "Ann : 4");
    let without_rule = MATCH.replace("\"On\"", "\"Off\"");
    let joined = format!("{without_rule}{}", MATCH.replace("[Crawford", "[Unrated"));
    for (mat, number, clean) in [
        (MATCH, 3, match_at(3, [2, 1], true, "61: 13/7 8/7")),
        (MATCH, 4, match_at(3, [2, 2], false, "53: 8/3 6/3")),
        (&longer, 4, match_at(5, [4, 2], false, "53: 8/3 6/3")),
        (&without_rule, 3, match_at(3, [2, 1], false, "61: 13/7 8/7")),
        (&joined, 7, match_at(3, [2, 1], true, "61: 13/7 8/7")),
    ] {
        assert_same("backgammon", numbered(mat, number), &clean);
    }
    let unbroken = MATCH.replace("6/3\n", "6/3");
    assert_same("backgammon", numbered(&unbroken, 4), &numbered(MATCH, 4));
    let money = MATCH.replace("3 point", "0 point").replace("[Crawford", "[Jacoby");
    for number in [1, 4] {
        let rules = &position("backgammon", &numbered(&money, number))["rules"];
        assert_eq!(*rules, json!({"cube": true, "jacoby": true}));
    }
}

#[test]
fn the_score_of_a_match_is_read_or_refused() {
    let clean = match_at(3, [2, 1], true, "61: 13/7 8/7");
    for name in ["\u{1}Ann\0 :\u{7f} 2\u{1f}", "Wins : 2", "[bot] : 2", "Game 7 : 2"] {
        assert_same("backgammon", numbered(&MATCH.replace("Ann : 2", name), 3), &clean);
    }
    for (from, to, number) in [("Ann : 2", "Ann", 3), ("Ann : 0", "Ann : ?", 1)] {
        assert_refused("backgammon", numbered(&MATCH.replace(from, to), number), "no score");
    }
}

#[tokio::test]
async fn a_session_and_an_annotation_are_of_the_game_picked() {
    let client = Client::new();
    let pgn = "[White \"Ann\"]\n1. e4 1-0\n\n[White \"Bob\"]\n1. d4 d5 0-1";
    let session = client.start(json!({"game": "chess", "pgn": pgn, "game_number": 2})).await;
    assert_eq!(items(&session["history"]).len(), 2);
    let request = json!({"pgn": pgn, "game_number": 2, "depth": 1});
    let annotated = client.ask("chess", "review/pgn", request).await.text;
    assert!(annotated.contains("[White \"Bob\"]") && annotated.contains("0-1"), "{annotated}");
}
