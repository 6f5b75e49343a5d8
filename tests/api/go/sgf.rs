//! SGF, as servers and editors save it.

use serde_json::{Value, json};

use crate::support::{Client, assert_says, path_of, with};

async fn read(client: &Client, sgf: &str) -> (Value, String) {
    let mut position = client.position("go", json!({"sgf": sgf})).await;
    let warnings = position.as_object_mut().unwrap().shift_remove("warnings");
    (position, warnings.map(|it| it.to_string()).unwrap_or_default())
}

#[tokio::test]
async fn the_main_line_is_read_however_it_was_saved() {
    let client = Client::new();
    let clean = client.position("go", json!({"moves": "C6 pass G3"})).await;
    for (sgf, warning) in [
        ("(;FF[4]GM[1]SZ[9]KM[7.5];B[cd];W[];B[gg])", ""),
        (
            "\u{feff}From: a friend (2 dan)\r\n\r\n( ;SZ[9]HA[0]KM[]\r\n;B[cd]\r\n;W[tt]\r\n;B[gg])\r\n-- \r\nsent",
            "",
        ),
        ("(;GaMe[1]SiZe[9];Black[cd];White[pass];Black[gg])", ""),
        (
            "(;SZ[9:9]KM[7,5]PB[李]C[a \\] and (;B[aa\\])](;B[cd]BL[9.5](;W[](;B[gg]TR[aa:bb])(;B[aa]))(;W[bb])))",
            "",
        ),
        ("(;SZ[9]KM[375]RU[Chinese]AP[foxwq]\\r\\n;B[cd];W[];B[gg])", "read as 7.5"),
        ("(;SZ[9]KM[3.75];B[cd];W[];B[gg])", "read as 7.5"),
        ("(;SZ[9]KM[750];B[cd];W[];B[gg])", "read as 7.5"),
        ("(SZ[9];B[cd];W[];B[gg])", ""),
        (";SZ[9];B[cd];W[];B[gg]", ""),
        ("(;SZ[9];B[c\r\nd];W[];B[\ngg]) Thanks :) (really)", ""),
        ("(;SZ[9]RE[B+3];B[cd];W[];B[gg])", "cannot give"),
        ("(;SZ[9]KM[7.5]HA[4];B[cd];W[];B[gg])", "not used"),
        ("(;SZ[9];B[cd];W[];B[];W[];B[gg])", "after two passes"),
        ("(;SZ[9];B[cd];B[gg])", ""),
        ("(;SZ[9]AB[cd][gg]PL[W])", ""),
        ("(;SZ[9];B[cd];W[aa];AE[aa]AB[gg]PL[W])", "starts from the last change"),
    ] {
        let (position, warnings) = read(&client, sgf).await;
        assert_eq!(position, clean, "{sgf}");
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{sgf}: {warnings}"
        );
    }
    assert_eq!(read(&client, "(;)").await.0["rules"]["size"], 19);
    assert_eq!(read(&client, "(;SZ[9];B[cd];W[];B[];W[])").await.0["status"]["margin"], 73.5);
    let request = json!({"sgf": "(;SZ[5]KM[6.5])", "rules": {"komi": 0}});
    assert_eq!(client.position("go", request).await["rules"]["komi"], 0);
}

#[tokio::test]
async fn the_rules_follow_the_file_and_its_server() {
    let client = Client::new();
    for (root, scoring, komi, handicap, warning) in [
        ("RU[Japanese]KM[6.5]", "territory", 6.5, 0, ""),
        ("HA[2]", "area", 0.5, 2, ""),
        ("AP[foxwq]KM[0]HA[0]RE[W+2.5]", "territory", 6.5, 0, "read as 6.5"),
        ("AP[GNU Go:3.8]AP[foxwq]RU[Chinese]KM[50]", "area", 0.5, 0, "read as 0.5"),
        ("HA[10]KM[0.5]AB[aa:ja]", "area", 10.5, 0, "added to the komi"),
    ] {
        let (position, warnings) = read(&client, &format!("(;{root})")).await;
        let rules = &position["rules"];
        assert_eq!(
            [&rules["scoring"], &rules["komi"], &rules["handicap"]],
            [&json!(scoring), &json!(komi), &json!(handicap)]
        );
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{root}: {warnings}"
        );
    }
    let given = json!({"sgf": "(;KM[6.5]RE[W+2.5])", "rules": {"komi": 7}});
    assert!(
        client.position("go", given).await["warnings"].to_string().contains("komi of 7 cannot")
    );
}

#[tokio::test]
async fn a_repetition_is_taken_as_played() {
    let client = Client::new();
    for rules in ["Japanese", "Chinese"] {
        let sgf = format!("(;SZ[5]RU[{rules}]AB[ad][ab][bc]AW[be][bd];B[ae];W[ac];B[ad])");
        let session =
            client.start(json!({"game": "go", "sgf": sgf, "engine": {"plays": "none"}})).await;
        assert_eq!(client.get(&path_of(&session)).await.ok()["position"]["rules"]["ko"], "simple");
    }
    let ko = "(;SZ[5];B[ad];W[bd];B[be];W[ce];B[ea];W[ae];B[];W[];B[be])";
    assert_eq!(read(&client, ko).await.0["ko"], "A1");
}

#[tokio::test]
async fn an_annotated_game_keeps_what_identifies_it() {
    let info = ["RU[Korean]", "HA[2]", "PB[North]", "PW[South]", "DT[2024-05-06]", "RE[W+R]"];
    let sgf = format!("(;SZ[9]{};W[ee])", info.concat());
    let written = Client::new().ask("go", "review/sgf", json!({"sgf": sgf, "depth": 2})).await.text;
    assert!(info.iter().all(|property| written.matches(property).count() == 1), "{written}");
}

#[tokio::test]
async fn any_start_reads_back() {
    let client = Client::new();
    for start in [
        json!({"passes": 1, "to_move": "white"}),
        json!({"rules": {"komi": 275}}),
        json!({"rules": {"scoring": "territory", "ko": "superko", "handicap": 2}, "prisoners": {"white": 4}}),
    ] {
        let session =
            client.start(with(start, json!({"game": "go", "engine": {"plays": "none"}}))).await;
        let sgf = client.get(&format!("{}/record/sgf", path_of(&session))).await.text;
        assert_eq!(
            client.start(json!({"game": "go", "sgf": sgf})).await["position"],
            session["position"],
            "{sgf}"
        );
    }
}

#[tokio::test]
async fn a_handicap_may_be_set_up_played_or_only_announced() {
    let client = Client::new();
    let (clean, _) = read(&client, "(;SZ[9]HA[2]AB[cg][gc];W[ee])").await;
    assert_eq!((&clean["board"][2], &clean["to_move"]), (&json!("......X.."), &json!("black")));
    for sgf in
        ["(;SZ[9]HA[2];AB[gc][cg];W[ee])", "(;SZ[9]HA[2];B[cg];B[gc];W[ee])", "(;SZ[9]HA[2];W[ee])"]
    {
        assert_eq!(read(&client, sgf).await, (clean.clone(), String::new()), "{sgf}");
    }
    assert_eq!(read(&client, "(;SZ[9]HA[2]AB[cg][gc])").await.0["to_move"], "white");
}

#[tokio::test]
async fn a_fault_is_named_and_a_huge_file_is_refused() {
    let client = Client::new();
    for (sgf, code, why) in [
        ("E5 C3", "invalid_value", "no game"),
        ("(;SZ[9];B[cd];W[e", "invalid_value", "whole"),
        ("(;SZ[9];B[cd])(;SZ[9])", "invalid_value", "more than one game"),
        ("(;GM[4]SZ[15];B[hh])", "invalid_value", "not of Go"),
        ("(;SZ[9:13])", "invalid_value", "9×13"),
        ("(;SZ[9];B[pd])", "invalid_value", "off its 9×9 board"),
        ("(;SZ[9];B[E5])", "invalid_value", "value for B"),
        ("(;SZ[9]KM[1,000])", "invalid_value", "value for KM"),
        ("(;HA[12];W[dd])", "invalid_value", "handicap of 12"),
        ("(;HA[6];W[dd])", "invalid_value", "plays D16 where"),
        ("(;SZ[9];B[aa]);W[bb])", "invalid_value", "cannot be read"),
        ("(;SZ[9]KM[6.3])", "invalid_value", "komi of 6.3"),
        ("(;SZ[9];B[ee];W[ee])", "illegal_move", "move 2 of sgf"),
        (&format!("({})", ";".repeat(30_000)), "too_large", "nodes"),
        (&format!("({})", ";CR[aa:ZZ]".repeat(2000)), "too_large", "rectangles"),
        (&format!("({})", ";TR[aa:Z\\Z]".repeat(19_000)), "too_large", "rectangles"),
        (&format!("({})", ";B[aa];W[bb]".repeat(3000)), "too_large", "moves"),
        (&format!("({}(()))", ";".repeat(19_999)), "invalid_value", "cannot be read"),
    ] {
        assert_says(
            &client.ask("go", "position", json!({"sgf": sgf})).await.problem(422, code),
            why,
        );
    }
    read(&client, &format!("(;(;)({}))", ";".repeat(19_990))).await;
}

#[tokio::test]
async fn a_session_is_written_as_sgf_that_reads_back() {
    let client = Client::new();
    let start = json!({"board": ["X..", "...", ".O."], "to_move": "white", "rules": {"komi": 0.5, "scoring": "tromp_taylor"}});
    let request =
        json!({"game": "go", "moves": "B2 pass pass", "engine": {"plays": "black", "level": 3}});
    let session = client.start(with(start, request)).await;
    let reply = client.get(&format!("{}/record?format=sgf", path_of(&session))).await;
    assert!(reply.header("content-type").starts_with("application/x-go-sgf"));
    let rest = "SZ[3]KM[0.5]RU[Tromp-Taylor]PB[minimaxd level 3]RE[W+1.5]\nAB[aa]\nAW[bc]PL[W]\n;W[bb];B[];W[]";
    assert!(reply.text.starts_with("(;FF[4]GM[1]") && reply.text.contains(rest), "{}", reply.text);
    let resumed = client.start(json!({"game": "go", "sgf": reply.text})).await;
    assert_eq!(
        (&resumed["position"], &resumed["history"]),
        (&session["position"], &session["history"])
    );
}
