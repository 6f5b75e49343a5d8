use super::*;

const START_XGID: &str = "-b----E-C---eE---c-e----B-";

fn signed_counts(board: &Board) -> Vec<i8> {
    let own = |side: Checkers, place| if place == 0 { 0 } else { side.on(place) as i8 };
    (0..=BAR).map(|place| own(board.mover, place) - own(board.opponent, BAR - place)).collect()
}

fn xgid_letters(from_white: &Board) -> String {
    let letter = |count: i8| match count {
        0 => '-',
        1.. => char::from(b'A' + count as u8 - 1),
        _ => char::from(b'a' + count.unsigned_abs() - 1),
    };
    signed_counts(from_white).into_iter().map(letter).collect()
}

/// The canonical text of the play that `text` names.
fn reread(position: &Position, text: &str) -> Result<Value, String> {
    position.read_move(&text.into()).map(|play| position.write_move(play))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_form_of_a_board_reads_back(board in any_board()) {
        let position = Position::new(board, Side::Second, Stakes::CUBELESS);
        let xgid = format!("XGID={}:0:0:-1:00:0:0:0:0:10", xgid_letters(&board.flipped()));
        for form in [position.board(), position.position_id().into(), signed_counts(&board).into(), xgid.into()] {
            prop_assert_eq!(read(form, Some("black")), Ok((position, Vec::new())));
        }
    }

    #[test]
    fn every_order_of_a_play_reads_back(board in any_board(), roll in any_roll()) {
        let position = rolled(board, &roll.to_string());
        for play in position.legal_moves().take(40) {
            prop_assert_eq!(position.read_move(&position.write_move(play)), Ok(play));
            for order in position.move_detail(play)["orders"].as_array().unwrap() {
                prop_assert_eq!(position.read_move(order), Ok(play));
            }
        }
    }

    #[test]
    fn any_text_is_a_legal_play_or_refused(
        board in any_board(),
        roll in any_roll(),
        text in r"\PC{0,20}|([0-7]{2}:)?( ?(bar|[12]?[0-9])(/(off|[12]?[0-9])\*?){1,2}(\([0-5]\))?){0,5}( Cannot Move| -)?",
    ) {
        let position = rolled(board, &roll.to_string());
        if let Ok(play) = position.read_move(&text.into()) {
            prop_assert!(position.legal_moves().any(|legal| legal == play));
        }
    }

    #[test]
    fn any_text_is_a_sound_board_or_refused(
        text in r"\PC{0,40}|[A-Za-z0-9+/]{14}(:[A-Za-z0-9+/]{12})?|[ABEIQgw/]{14}|(XGID=)?([-A-Za-z]|-{5}|[Aa]){10,26}(:-?[0-9]{1,2}){0,10}",
    ) {
        if let Ok((position, _)) = read(text, None) {
            let again = read(position.board(), Some(["white", "black"][position.side.index()]));
            prop_assert_eq!(again.unwrap().0.board, position.board);
        }
    }

    #[test]
    fn any_counts_are_a_sound_board_or_refused(counts in prop::collection::vec(prop_oneof![30 => Just(0), 20 => -3..4_i64, 1 => any::<i64>()], 25..28)) {
        if let Ok((position, _)) = read(counts.clone(), None) && position.final_value().is_none() {
            prop_assert_eq!(json!(signed_counts(&position.board)), json!(counts));
        }
    }
}

#[test]
fn a_position_id_holds_the_opponent_first() {
    assert_eq!(rolled(Board::start(), "").position_id().unwrap(), "4HPwATDgc/ABMA");
    let (position, _) = read("HC/wATDg8+AxAA", None).unwrap();
    assert_eq!(position.board()["white"], json!({"16": 2, "13": 4, "8": 4, "6": 5}));
}

#[test]
fn a_match_id_gives_the_dice_and_the_turn() {
    assert_eq!(
        read("4HPwATDgc/ABMA:cIkKAAAAAAAE", None),
        Ok((rolled(Board::start(), "52"), Vec::new()))
    );
    assert_eq!(read("4HPwATDgc/ABMA:MIEKAAAAAAAE", None).unwrap().0.side, Side::Second);
    assert_eq!(read("4HPwATDgc/ABMA:QYkqASAAIAAA", None).unwrap().1.len(), 2);
}

#[test]
fn an_xgid_is_read_as_gnu_backgammon_reads_it() {
    for (turn, id) in [(1, "4HNwABTsGXwAFA:cIkKAAAAAAAE"), (-1, "sGfwAVDgc3AAFA:MIEKAAAAAAAE")] {
        let xgid = format!("XGID=aa---BD-B---cE---c-e----AA:0:0:{turn}:52:0:0:0:0:10");
        assert_eq!(read(xgid, None).unwrap(), read(id, None).unwrap());
    }
}

#[test]
fn an_xgid_warns_of_a_cube_and_of_a_match() {
    let warnings =
        |fields: &str| read(format!("XGID={START_XGID}:{fields}"), None).unwrap().1.concat();
    assert_eq!(warnings("0:0:1:31:0:0:3:0:10"), "");
    assert!(warnings("1:-1:1:31:0:0:0:0:10").contains("cube"));
    assert!(warnings("0:0:1:D:0:0:0:0:10").contains("cube"));
    assert!(warnings("0:0:1:31:0:0:0:7:10").contains("match score"));
}

#[test]
fn each_impossible_board_has_its_reason() {
    let closed = json!({"bar": 1, "6": 2, "5": 2, "4": 2, "3": 2, "2": 2, "1": 2});
    for (board, reason) in [
        (json!({"white": {"6": 16}, "black": {"6": 1}}), "too_many_checkers"),
        (json!("//////////////"), "too_many_checkers"),
        (json!({"white": {"6": 2}, "black": {"19": 1}}), "shared_point"),
        (json!({"white": {}, "black": {}}), "two_winners"),
        (json!({"white": {"6": 2, "off": 3}, "black": {"6": 1}}), "wrong_count_off"),
        (json!({"white": closed, "black": closed}), "both_shut_out"),
        (json!(format!("{START_XGID}:0:0:-1:31")), "wrong_turn"),
    ] {
        assert_eq!(read(board, Some("white")).unwrap_err().reason, Some(reason));
    }
}

#[test]
fn plays_are_read_as_players_write_them() {
    let start = |roll| rolled(Board::start(), roll);
    for (roll, text, canonical) in [
        ("31", "6/5 8/5", "8/5 6/5"),
        ("31", " 13: 8-5, 6-5 ", "8/5 6/5"),
        ("65", "24/13", "24/18 18/13"),
        ("65", "24/18/13", "24/18 18/13"),
        ("22", "6/4(2) 13/11 (2)", "13/11 13/11 6/4 6/4"),
        ("22", "24/20(2)", "24/22 24/22 22/20 22/20"),
    ] {
        assert_eq!(reread(&start(roll), text), Ok(canonical.into()));
    }
    for text in
        ["8/5", "pass", "8/5 6/5 6/5", "5/8 5/6", "42: 8/4 6/4", "8/5* 6/5", "", "8/5 6/5 6/6"]
    {
        assert!(reread(&start("31"), text).is_err(), "{text}");
    }
}

#[test]
fn a_long_move_is_refused_only_where_both_its_routes_hit() {
    let position = rolled(board(&[(24, 1)], &[(7, 1), (6, 1), (2, 2)]), "65");
    assert!(
        reread(&position, "24/13").unwrap_err().ends_with(r#""24/18* 18/13" or "24/19* 19/13""#)
    );
    let Ok(Move::Play(hit)) = position.read_move(&"24/18*/13".into()) else {
        panic!("a legal play")
    };
    assert_eq!(hit.mover.on(BAR), 1);

    let one_route = rolled(board(&[(24, 1)], &[(7, 1), (6, 2)]), "65");
    assert_eq!(reread(&one_route, "24/13"), Ok("24/18 18/13".into()));
}

#[test]
fn the_drawing_is_numbered_for_the_side_on_roll() {
    let board = board(&[(BAR, 1), (13, 7), (1, 2)], &[(1, 1), (13, 3)]);
    let expected = "  13 14 15 16 17 18       19 20 21 22 23 24
+-------------------+---+-------------------+  O white: 40 pips, 11 off
|  X  .  .  .  .  . |   |  .  .  .  .  .  O |
|  X                |   |                   |
|  X                |   |                   |
|  X                |   |                   |
|  7                |   |                   |
|                   |bar|                   |  black rolled 62
|                   |   |                   |
|                   |   |                   |
|  O                |   |                   |
|  O                |   |                 X |
|  O  .  .  .  .  . |   |  .  .  .  .  .  X |
+-------------------+---+-------------------+  X black: 118 pips, 1 on the bar, 5 off
  12 11 10  9  8  7        6  5  4  3  2  1";
    assert_eq!(Position { side: Side::Second, ..rolled(board, "26") }.drawing(), expected);
}
