use proptest::prelude::*;

use super::*;
use crate::support::seeded;

const GAME: &str = "tic-tac-toe";

fn on(board: impl Into<Value>) -> Value {
    json!({"board": board.into(), "to_move": "X"})
}

#[test]
fn a_board_is_read_as_a_console_prints_it() {
    let clean = on(["XX.", "OO.", "..."]);
    for text in [
        "X X .\nO O .\n. . .",
        "X X -/O O -/- - -",
        " X  X  _ \r\n O  O  _ \r\n _  _  _ \r\n",
        "1 1 0\n2 2 0\n0 0 0",
        "X X 3\nO O 6\n7 8 9",
        "X X .\n-----\nO O .\n-----\n. . .",
        "X X . O O . . . .",
        "X|X| \nO|O| \n | | ",
        "X|X|\nO|O|\n||",
        "X|X|-\nO|O|-\n-|-|-",
        "X|X|.|O|O|.|.|.|.",
        "X X .|O O .|. . .",
        "X|X| \n-+-+-\nO|O| \n-+-+-\n | | ",
        "X|X| \n-|-|-\nO|O| \n-|-|-\n | | ",
        "X|X| \n-----\nO|O| \n-----\n | | ",
        "X|X| \nO|O| \n---",
        "\n X | X |\n---+---+---\n O | O |\n---+---+---\n   |   |\n    ",
        "X | X |  \n---------\nO | O |  \n---------\n  |   |  \n---------\n",
        "   |   |\n X | X |\n___|___|___\n   |   |\n O | O |\n___|___|___\n   |   |\n   |   |\n   |   |",
        "_X_|_X_|___\n_O_|_O_|___\n   |   |   ",
        "+---+---+---+\n| X | X |   |\n+---+---+---+\n| O | O |   |\n+---+---+---+\n|   |   |   |\n+---+---+---+",
        "  ┌─┬─┬─┐\n  │X│X│ │\n  ├─┼─┼─┤\n  │O│O│ │\n  ├─┼─┼─┤\n  │ │ │ │\n  └─┴─┴─┘",
        "---------\n| X X _ |\n| O O _ |\n| _ _ _ |\n---------",
        "| X | X | |\n|:-:|:-:|:-:|\n| O | O | |\n| | | |",
        "  a b c\n3 X X .\n2 O O .\n1 . . .",
        "    1   2   3\nA | X | X |   |\nB | O | O |   |\nC |   |   |   |",
        "   0   1   2\n0  X | X |  \n  ---+---+---\n1  O | O |  \n  ---+---+---\n2    |   |  ",
        "[X][X][ ]\n[O][O][ ]\n[ ][ ][ ]",
        "[['X', 'X', ' '],\n ['O', 'O', ' '],\n [' ', ' ', ' ']]",
        "[[ 1  1  0]\n [-1 -1  0]\n [ 0  0  0]]",
        "[['X' 'X' ' ']\n ['O' 'O' ' ']\n [' ' ' ' ' ']]",
        "['X', 'X', None]\n['O', 'O', None]\n[None, None, None]",
        "---------\n| X X   |\n| O O   |\n|       |\n---------",
        "|XX |\n|OO |\n|   |",
        "  0 1 2\n0 X X  \n1 O O  \n2      ",
        "X,X,\nO,O,\n,,",
        "X\tX\t\nO\tO\t\n\t\t",
        "XX.,OO.,...",
    ] {
        assert_same(GAME, on(text), &clean);
        if text.contains('\n') {
            assert_same(GAME, on(Value::from_iter(text.lines())), &clean);
        }
    }
    for framed in [
        "| X     |\n|   O   |\n|       |",
        "|X  |\n| O |\n|   |",
        "| X _ _ |\n| _ O _ |\n| _ _ _ |",
    ] {
        assert_same(GAME, on(framed), &on(["X..", ".O.", "..."]));
    }
    assert_warns(GAME, on("Board:\nX X .\nO O .\n. . ."), &clean, "Board:");
}

#[test]
fn spaces_and_dashes_are_still_cells_unless_the_rules_say_otherwise() {
    assert_same(GAME, on(["X  ", "---", "  O"]), &on(["X..", "...", "..O"]));
    assert_same(GAME, on(["X O ", "    ", "    "]), &on(["X.O.", "....", "...."]));
    let spaced = ["X   O", "     ", "     "];
    assert_warns(GAME, on(spaced), &on(["X...O", ".....", "....."]), "3×3");
    for (board, columns, clean) in [
        (spaced, 3, ["X.O", "...", "..."]),
        (spaced, 5, ["X...O", ".....", "....."]),
        (["X . O", ". . .", ". . ."], 5, ["X...O", ".....", "....."]),
    ] {
        let request = json!({"board": board, "to_move": "X", "rules": {"columns": columns}});
        assert_same(GAME, request, &on(clean));
    }
    assert_refused(GAME, on("X|X| \nO|O\n | | "), "row 1");
    assert_refused(GAME, on("X|O| | \n----\n | | | "), "2×4 or as 3×4");
}

#[test]
fn gomoku_takes_a_size_and_names_for_cells() {
    let clean = json!({"moves": [112, 98, 126]});
    for moves in [
        json!(["h8", "i9", "g7"]),
        json!(["H8", "I 9", "7g"]),
        json!("1. h8 i9 2. g7"),
        json!("7,7 6,8 8,6"),
        json!("(7, 7), (6, 8), (8, 6)"),
        json!("7 7; 6 8; 8 6"),
        json!("[7, 7] [6, 8] [8, 6]"),
    ] {
        assert_same("gomoku", json!({"moves": moves}), &clean);
    }
    let large = json!({"rules": {"rows": 19, "columns": 19}, "moves": [18]});
    for rules in
        [json!({"size": 19}), json!({"boardSize": "19x19"}), json!({"width": 19, "height": 19})]
    {
        assert_same("gomoku", json!({"rules": rules, "moves": ["s19"]}), &large);
    }
    assert_refused("gomoku", json!({"rules": {"size": 19, "rows": 15}}), "contradicts");
    assert_refused("gomoku", json!({"rules": {"size": "19x15"}}), "rules.rows");
    assert_refused("gomoku", json!({"moves": ["p8"]}), "a1 to o15");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_position_reads_back_from_a_picture(
        (game, rules) in prop::sample::select(vec![
            (GAME, json!({})),
            (GAME, json!({"rows": 4, "columns": 5})),
            ("gomoku", json!({})),
            ("connect-four", json!({})),
        ]),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 0..12),
    ) {
        let mut played = open(game, &json!({"rules": rules})).unwrap();
        for choice in choices {
            let legal = played.legal_moves().unwrap();
            if !legal.is_empty() {
                played.play(choice.get(&legal)).unwrap();
            }
        }
        let clean = played.snapshot();
        let rows: Vec<String> = serde_json::from_value(clean.board.clone()).unwrap();
        let drawn = |gap: &str, empty: &str, rule: &str| {
            let row = |row: &String| Vec::from_iter(row.chars().map(String::from)).join(gap).replace('.', empty);
            Vec::from_iter(rows.iter().map(row)).join(rule)
        };
        let pictures =
            [played.drawing(), drawn(" ", ".", "\n"), drawn("|", "_", "\n"), drawn(" | ", " ", "\n--+--\n")];
        for picture in pictures.into_iter().filter(|_| rows.concat().contains('.')) {
            let read = position(game, &json!({"board": picture, "to_move": clean.to_move, "rules": rules}));
            prop_assert_eq!(read, json!(clean), "{}", picture);
        }
    }
}
