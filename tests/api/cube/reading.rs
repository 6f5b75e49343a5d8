//! Cubes and scores in requests, IDs and `.mat` files.

use minimaxd::{Position, Setup};
use proptest::prelude::*;

use super::*;
use crate::support::{assert_says, seeded};

const XGID: &str = "XGID=-b----E-C---eE---c-e---AA-";

fn open(request: Value) -> Position {
    let opened = Position::open(GAME, Setup::from_json(request.clone()).unwrap());
    opened.unwrap_or_else(|error| panic!("{request}: {error}"))
}

fn read(request: Value) -> Value {
    json!(open(request).snapshot())
}

fn xgid(fields: &str) -> Value {
    json!({"board": format!("{XGID}:{fields}"), "rules": money()})
}

#[test]
fn ids_are_read_and_written_as_gnu_backgammon_does() {
    for (fields, id, rules) in [
        ("1:1:1:00:2:1:0:7:10", "4HPwATDgc/ABKA:UQngABAAEAAE", match_at(7, [2, 1], false)),
        (
            "1:-1:-1:00:0:0:1:0:10",
            "4HPwASjgc/ABMA:AQEAAAAAAAAA",
            json!({"cube": true, "jacoby": true}),
        ),
        ("0:0:-1:52:6:3:1:7:10", "4HPwASjgc/ABMA:sIHqADAAMAAE", match_at(7, [6, 3], true)),
        (
            "2:-1:1:00:0:0:0:0:10",
            "4HPwATDgc/ABKA:QgkAAAAAAAAE",
            json!({"cube": true, "jacoby": false}),
        ),
    ] {
        let position = read(xgid(fields));
        assert_eq!((&position["rules"], &position["xgid"]), (&rules, &xgid(fields)["board"]));
        assert_eq!(position["match_id"], id[15..]);
        assert_eq!(read(json!({"board": id, "rules": money()})), position);
    }
    let doubled = open(xgid("1:1:1:D:2:1:0:7:10"));
    assert_eq!(doubled.snapshot().to_move, Some("black"));
    assert_eq!(doubled.legal_moves().unwrap(), ["take", "drop"]);
}

#[test]
fn automatic_doubles_leave_the_cube_in_the_centre() {
    let position = read(xgid("1:0:1:00:0:0:0:0:10"));
    let cube = &position["cube"];
    assert_eq!(json!([cube["value"], cube["owner"], cube["may_double"]]), json!([2, null, true]));
    assert_eq!(read(position.clone()), position);
    // They do not lift the Jacoby rule.
    for (owner, points) in [(json!(null), 2), (json!("white"), 4)] {
        let gammon = json!({
            "board": {"white": {"1": 1}, "black": {"6": 15}}, "to_move": "white", "moves": ["21: 1/off"],
            "rules": {"jacoby": true}, "cube": {"value": 2, "owner": owner},
        });
        assert_eq!(read(gammon)["status"]["points"], points);
    }
}

#[test]
fn without_the_rules_a_position_has_no_cube() {
    let position =
        read(json!({"board": format!("{XGID}:1:1:1:D:2:1:0:7:10"), "rules": {"cube": false}}));
    assert_eq!((&position["rules"], &position["to_move"]), (&json!({}), &json!("white")));
    assert!(["cube", "xgid", "match_id"].iter().all(|field| position.get(field).is_none()));
    assert_eq!(items(&position["warnings"]).len(), 2);
}

#[test]
fn rules_and_actions_are_read_as_people_write_them() {
    let clean = json!({"rules": match_at(7, [2, 4], false), "moves": ["31: 8/5 6/5", "double", "take", "42: 8/4 6/4"]});
    for written in [
        json!({"rules": {"cube": true, "match": {"length": "7", "score": [2, 4]}}}),
        json!({"moves": "31: 8/5 6/5 Doubles Takes 42: 8/4 6/4"}),
        json!({"moves": ["roll", "31: 8/5 6/5", "Doubles => 2", " Accept ", "roll", "42: 8/4 6/4"]}),
        json!({"cube": {"value": 1, "owner": "center"}}),
    ] {
        assert_eq!(read(with(clean.clone(), written)), read(clean.clone()));
    }
    assert_eq!(read(json!({"rules": {"match": 5}}))["rules"], match_at(5, [0, 0], false));
    let whitewash = read(json!({"rules": {"match": {"length": 5, "score": [4, 0]}}}));
    assert_eq!(
        (&whitewash["rules"], whitewash.get("warnings")),
        (&match_at(5, [4, 0], true), None)
    );
}

#[test]
fn what_is_guessed_or_overruled_gets_a_warning() {
    let id = xgid("1:1:1:00:2:1:0:7:10");
    for (request, words) in [
        (json!({"rules": {"match": {"length": 5, "score": [4, 2]}}}), "after the Crawford game"),
        (with(id.clone(), json!({"rules": {"match": 9}})), "in place of the match"),
        (with(id, json!({"cube": {"value": 4, "owner": "black"}})), "in place of the cube"),
    ] {
        let warnings = read(request)["warnings"].to_string();
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[tokio::test]
async fn an_impossible_cube_or_score_is_refused_with_its_cause() {
    let client = Client::new();
    let cube = |rules, cube| with(last_roll(rules), json!({"cube": cube}));
    let crawford = || match_at(5, [1, 4], true);
    for (request, reason, field) in [
        (cube(crawford(), json!({"value": 2, "owner": "white"})), "cube_in_crawford", "cube"),
        (xgid("1:1:1:00:6:1:1:7:10"), "cube_in_crawford", "board"),
        (cube(money(), json!({"value": 3, "owner": "white"})), "wrong_cube_value", "cube"),
        (xgid("99:1:1:00:0:0:0:0:10"), "wrong_cube_value", "board"),
        (cube(money(), json!({"value": 2})), "wrong_cube_owner", "cube"),
        (cube(money(), json!({"owner": "white"})), "wrong_cube_owner", "cube"),
        (
            with(cube(crawford(), json!({"offered_by": "white"})), json!({"to_move": null})),
            "may_not_double",
            "cube",
        ),
        (xgid("1:-1:1:D:0:0:0:0:10"), "may_not_double", "board"),
        (cube(money(), json!({"offered_by": "white"})), "wrong_turn", "to_move"),
        (last_roll(match_at(5, [5, 0], false)), "match_over", "rules.match"),
        (xgid("0:0:1:00:-1:0:0:7:10"), "match_over", "board"),
        (last_roll(match_at(5, [2, 3], true)), "not_crawford", "rules.match"),
        (last_roll(match_at(5, [4, 4], true)), "not_crawford", "rules.match"),
    ] {
        let problem = client.ask(GAME, "position", request).await.problem(422, "impossible_board");
        assert_eq!((&problem["reason"], &problem["field"]), (&json!(reason), &json!(field)));
    }
    let moves = |rules, moves| with(last_roll(rules), json!({"moves": moves}));
    for (request, words) in [
        (cube(json!({}), json!({"value": 1})), "without rules.cube"),
        (json!({"cube": true}), "set rules.cube"),
        (json!({"rules": {"match": 26}}), "from 1 to 25"),
        (xgid("0:0:1:00:0:0:0:64:10"), "the most is 25"),
        (xgid("1:1:1:B:0:0:0:0:10"), "beavers"),
        (json!({"rules": {"match": 5, "jacoby": true}}), "for money play"),
        (json!({"rules": {"match": 5, "cube": false}}), "played with the cube"),
        (with(moves(money(), "double"), json!({"dice": [2, 1]})), "taken or dropped"),
        (moves(money(), "double 65: 5/off 2/off"), "taken or dropped"),
        (moves(money(), "take"), "nobody has doubled"),
        (moves(money(), "double take double"), "black owns the cube"),
        (moves(crawford(), "double"), "Crawford"),
        (moves(match_at(5, [4, 1], false), "double"), "dead"),
        (moves(json!({}), "double"), "without rules.cube"),
        (json!({"rules": money(), "moves": ["double"]}), "dice come next"),
    ] {
        assert_says(&client.ask(GAME, "position", request).await.json(), words);
    }
}

const MAT: &str = " 7 point match

 Game 2
 left : 1                        right : 2
  1)                             41: 13/9 24/23
  2) 31: 8/5 6/5                  Doubles => 2
  3)  Takes                      21: 6/4 9/8
  4)  Doubles => 4                Drops
      Wins 2 points
";

#[tokio::test]
async fn a_mat_file_is_reviewed_with_its_cube_actions() {
    let request = json!({"mat": MAT, "rules": money()});
    let end = read(request.clone());
    assert_eq!(
        (&end["status"]["next_rules"], end.get("warnings")),
        (&match_at(7, [3, 2], false), None)
    );

    let review = Client::new().ask(GAME, "review", with(request, json!({"depth": 1}))).await.ok();
    let moves: Vec<_> = items(&review["moves"]).iter().map(|it| it["move"].clone()).collect();
    assert_eq!(
        moves,
        ["24/23 13/9", "roll", "8/5 6/5", "double", "take", "9/8 6/4", "double", "drop"]
    );
    assert_eq!(
        (&review["moves"][3]["grade"], &review["moves"][4]["grade"]),
        (&json!("blunder"), &json!("best"))
    );
}

#[test]
fn a_mat_game_at_match_point_is_the_crawford_game_unless_somebody_doubles() {
    let mat = MAT.replace("left : 1", "left : 6");
    for (last_row, crawford) in [("  4)", false), ("   Doubles => 2", true)] {
        let position = read(json!({"mat": mat.split(last_row).next(), "rules": money()}));
        assert_eq!(position["rules"], match_at(7, [6, 2], crawford));
        assert_eq!(position.get("warnings").is_some(), crawford);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_position_of_a_game_posts_back_whole_and_by_its_ids(
        length in 0..=25_u8,
        score: [u8; 2],
        flag: bool,
        choices in prop::collection::vec((1..=6, 1..=6, 0..1000_usize), 1..40),
    ) {
        let score = score.map(|points| points % length.max(1));
        let crawford = flag && (score[0] + 1 == length) != (score[1] + 1 == length);
        let rules = if length == 0 { json!({"cube": true, "jacoby": flag}) } else { match_at(length, score, crawford) };
        let mut position = open(json!({"rules": rules}));
        for (high, low, choice) in choices {
            if position.legal_moves().is_none() {
                position = open(with(json!(position.snapshot()), json!({"dice": [high, low]})));
            }
            let (written, legal) = (json!(position.snapshot()), position.legal_moves().unwrap());
            prop_assert_eq!(&read(written.clone()), &written);
            if legal.is_empty() {
                break;
            }
            let ids = ["position_id", "match_id"].map(|id| written[id].as_str().unwrap()).join(":");
            for id in [ids.into(), written["xgid"].clone()] {
                prop_assert_eq!(&read(json!({"board": id, "rules": money()})), &written);
            }
            // A drop comes last, and so is rare.
            let choice = if legal[0] == "take" { usize::from(choice < 200) } else { choice % legal.len() };
            position.play(&legal[choice]).unwrap();
        }
    }
}
