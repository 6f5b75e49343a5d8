//! The node counts of `minimaxd bench`, which pin what the searches do.

#[test]
fn the_bench_visits_the_pinned_nodes() {
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_minimaxd")).arg("bench").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let counts: Vec<_> =
        text.lines().map(|line| line.split_whitespace().take(2).collect::<Vec<_>>()).collect();
    // A change to a search changes these. A move or a rename must not.
    let pinned = [
        ["tic-tac-toe", "378"],
        ["gomoku", "874976"],
        ["connect-four", "790539"],
        ["kalah", "692843"],
        ["chess", "857244"],
        ["backgammon", "3229973"],
        ["go", "45779"],
    ];
    assert_eq!(counts, pinned);
}
