use proptest::prelude::*;

use super::*;
use crate::support::{Client, items, seeded};

const GAME: &str = "backgammon";
const XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";

fn playing(white: &Value, black: &Value, play: &str) -> Value {
    json!({"board": {"white": white, "black": black}, "to_move": "white", "moves": [play]})
}

#[test]
fn dice_that_cannot_be_played_have_many_words() {
    let (white, black) = (json!({"bar": 2, "6": 13}), json!({"6": 15}));
    let with = |play: &str| playing(&white, &black, play);
    for words in
        ["Cannot Move", "can't move.", "Can’t move", "(no play)", "No legal moves", "dances", "-"]
    {
        assert_same(GAME, with(&format!("66: {words}")), &with("66: pass"));
        assert_same(GAME, with(&format!("61: Bar/24 {words}")), &with("61: bar/24"));
        assert_refused(GAME, with(&format!("21: bar/24 {words}")), "not a whole legal play");
        assert_refused(GAME, with(&format!("21: {words}")), "not a whole legal play");
    }
    assert_same(GAME, with("21 25 / 24, Bar–23"), &with("21: bar/23 bar/24"));
}

#[test]
fn a_long_move_hits_on_its_way_only_with_a_star() {
    let white = json!({"8": 1, "6": 14});
    let (on_the_way, at_the_end_too) =
        (json!({"21": 1, "6": 14}), json!({"21": 1, "23": 1, "6": 13}));
    for (black, written, clean) in [
        (&on_the_way, "42: 8/2", "42: 8/6 6/2"),
        (&on_the_way, "42: 8/2*", "42: 8/4 4/2"),
        (&on_the_way, "42: 8/4*/2", "42: 8/4 4/2"),
        (&at_the_end_too, "42: 8/2*", "42: 8/6 6/2"),
        (&at_the_end_too, "42: 8/2", "42: 8/6 6/2"),
    ] {
        assert_same(GAME, playing(&white, black, written), &playing(&white, black, clean));
    }
}

#[test]
fn an_id_is_found_in_the_text_that_is_copied_with_it() {
    let diagram = "X:Player 1   O:Player 2\nScore is X:0 O:0. Unlimited Game\n +13-14-15-16-17-18-+\nX to play 31";
    for board in [
        format!("{XGID}\r\n\r\n{diagram}"),
        format!("{} {diagram}", &XGID[5..]),
        format!("{diagram}\n{XGID}"),
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n     Match ID   : cIkFAAAAAAAE\n +13-14-+  O: gnubg".into(),
    ] {
        assert_same(GAME, json!({"board": board}), &json!({"board": XGID}));
    }
    assert_refused(
        GAME,
        json!({"board": format!("{XGID}\n{}", XGID.replace("31", "42"))}),
        "several",
    );
}

const MAT: &str = r#"; [Player 1 "left"]
; [Variation "Backgammon"]

 7 point match

 Game 2
 left : 0                        right : 2
  1)                             41: 13/9 24/23
  2) 31: 8/5 6/5                 21: 6/4 9/8
  3) 63: 24/21* 24/18             Doubles => 2
  4)  Takes                      55: Cannot Move
  5) 21: ???
                                  Wins 2 points
"#;

#[tokio::test]
async fn a_game_of_a_mat_file_is_read_and_reviewed() {
    let moves = "41: 13/9 24/23; 31: 8/5 6/5; 21: 6/4 9/8; 63: 24/21 24/18; 55: pass";
    let clean = json!({"to_move": "black", "moves": moves, "dice": [2, 1]});
    let squeezed = Vec::from_iter(MAT.split(' ').filter(|word| !word.is_empty())).join(" ");
    for mat in [
        MAT.into(),
        MAT.replace('\n', "\r\n"),
        MAT.replace("???", ""),
        MAT.replace("Cannot Move", ""),
        squeezed,
    ] {
        assert_warns(GAME, json!({"mat": mat}), &clean, "doubling cube");
    }
    for (mat, fault) in [
        (MAT.repeat(2), "more than one game"),
        (MAT.replace("\"Backgammon", "\"Nackgammon"), "usual position"),
        (MAT.replace("21: 6/4 9/8", ""), "out of turn"),
        (MAT.replace("9/8", "9/7"), "move 3 of mat"),
        (MAT.replace("31: 8/5", "8/5"), "no row of moves"),
        (MAT.replace("  4)", "\u{1b}[1m  4)"), "no row of moves"),
        ("1. e4 e5".into(), "no row"),
    ] {
        assert_refused(GAME, json!({"mat": mat}), fault);
    }
    let client = Client::new();
    let review = client.ask(GAME, "review", json!({"mat": MAT, "depth": 1})).await.ok();
    assert_eq!((items(&review["moves"]).len(), &review["moves"][0]["side"]), (5, &json!("black")));
    assert_eq!(items(&review["warnings"]).len(), 2);
    let session = client.start(json!({"game": GAME, "mat": MAT})).await;
    assert_eq!(session["position"]["board"], position(GAME, &clean)["board"]);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_game_reads_back_from_a_mat_file(
        black_begins: bool,
        turns in prop::collection::vec((1..=6, 1..=6, any::<prop::sample::Index>()), 1..150),
    ) {
        let first = if black_begins { "black" } else { "white" };
        let mut played = open(GAME, &json!({"to_move": first})).unwrap();
        let mut cells = vec![String::new(); black_begins.into()];
        for (high, low, choice) in turns {
            let mut rolled = json!(played.snapshot());
            rolled["dice"] = json!([high, low]);
            let legal = open(GAME, &rolled).unwrap().legal_moves().unwrap();
            if !legal.is_empty() {
                let play = format!("{high}{low}: {}", choice.get(&legal).as_str().unwrap());
                played.play(&play.as_str().into()).unwrap();
                cells.push(play.replace("pass", "").replace("bar", "25").replace("off", "0"));
            }
        }
        let row = |(row, number): (&[String], u8)| format!("{number:3}) {:27} {}\n", row[0], row[1..].concat());
        let mat = String::from_iter(cells.chunks(2).zip(1..).map(row));
        prop_assert_eq!(position(GAME, &json!({"mat": mat})), json!(played.snapshot()));
    }
}
