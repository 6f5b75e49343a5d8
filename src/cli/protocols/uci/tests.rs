use std::io::{BufReader, Lines, PipeReader, PipeWriter, pipe};

use super::*;
use crate::search::Side;

/// The other end of the engine's pipes.
struct Gui {
    commands: PipeWriter,
    replies: Lines<BufReader<PipeReader>>,
    engine: JoinHandle<io::Result<()>>,
}

impl Gui {
    fn start() -> Self {
        let ((input, commands), (replies, output)) = (pipe().unwrap(), pipe().unwrap());
        let output = Output(Arc::new(Mutex::new(output)));
        let engine = std::thread::spawn(move || converse(BufReader::new(input), output));
        Self { commands, replies: BufReader::new(replies).lines(), engine }
    }

    /// Sends `script`, and gives the replies up to the one that begins with `last`.
    fn ask(&mut self, script: &str, last: &str) -> String {
        writeln!(self.commands, "{script}").unwrap();
        let mut heard = String::new();
        loop {
            let line = self.replies.next().unwrap().unwrap();
            heard += &format!("{line}\n");
            if line.starts_with(last) {
                return heard;
            }
        }
    }
}

fn answer(script: &str) -> String {
    Gui::start().ask(script, "bestmove")
}

/// All that is said to `script`, up to the engine's exit.
fn piped(script: &str) -> String {
    let said = Arc::new(Mutex::new(Vec::new()));
    converse(script.as_bytes(), Output(said.clone())).unwrap();
    String::from_utf8(said.lock().unwrap().clone()).unwrap()
}

fn budget(line: &str, mover: Side, settings: Settings) -> Duration {
    let (Ok(Command::Go(Ok(go))), now) = (Command::read(line, &settings), Instant::now()) else {
        panic!("{line}")
    };
    go.limits(now, mover, &settings).deadline.unwrap() - now
}

#[test]
fn it_names_itself_and_its_options() {
    let heard = Gui::start().ask("uci\r", "uciok");
    assert!(heard.starts_with("id name minimaxd"));
    assert!(heard.contains("option name Level type spin default 10 min 1 max 10\n"));
    assert!(heard.contains("option name Hash type spin"));
    assert!(heard.contains("option name Ponder type check default false\n"));
}

#[test]
fn mates_are_counted_in_moves_for_the_mover() {
    let position = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
    let heard = answer(&format!("{position}\ngo mate 2"));
    assert!(heard.contains("score mate 2 ") && heard.ends_with("bestmove a1a6\n"), "{heard}");
    assert!(answer(&format!("{position} moves a1a6\ngo depth 6")).contains("score mate -1 "));
}

#[test]
fn each_limit_ends_a_search() {
    assert!(answer("go depth 3").lines().rev().nth(1).unwrap().starts_with("info depth 3 "));
    assert!(answer("setoption name hash value 1\ngo nodes 5000").contains(" nodes 5000 "));
    for script in ["go movetime 5", "go wtime 100 btime 100 winc 1 binc 1", "go wtime -20 btime 5"]
    {
        assert!(!answer(script).contains("0000\n"), "{script}");
    }
}

#[test]
fn a_move_never_takes_the_whole_clock() {
    let budget = |line, mover| budget(line, mover, Settings::default());
    assert_eq!(budget("go movetime 100", Side::First), Duration::from_millis(90));
    assert!(budget("go wtime 60000 btime 1000", Side::First) > Duration::from_secs(1));
    assert_eq!(budget("go movetime 100.5", Side::First), Duration::from_millis(90));
    for line in ["go wtime 60000 btime 1000 binc 5000", "go wtime 60000 btime 1000 movestogo 1"] {
        assert!(budget(line, Side::Second) < Duration::from_millis(800), "{line}");
    }
}

#[test]
fn an_only_move_takes_no_share_of_the_clock() {
    let heard = answer("position startpos moves e2e4 f7f5 d1h5\ngo wtime 48000 btime 48000");
    assert!(heard.ends_with("bestmove g7g6\n") && !heard.contains("info depth 7 "), "{heard}");
}

#[test]
fn an_infinite_search_answers_only_when_stopped() {
    let mut gui = Gui::start();
    let heard = gui.ask("position fen 6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1\ngo infinite", "info");
    assert!(!(heard + &gui.ask("isready", "readyok")).contains("bestmove"));
    assert!(gui.ask("stop", "bestmove").ends_with("bestmove f7f8n\n"));
    gui.ask("position startpos\ngo infinite\nquit", "bestmove");
    gui.engine.join().unwrap().unwrap();
}

#[test]
fn a_search_can_be_stopped_after_a_new_option_or_game() {
    let mut gui = Gui::start();
    let heard = gui.ask("go depth 99\nsetoption name Hash value 2\nucinewgame\nisready", "readyok");
    assert!(!heard.contains("bestmove"), "{heard}");
    assert!(!gui.ask("stop", "bestmove").ends_with("0000\n"));
}

#[test]
fn a_kept_mate_is_dropped_when_a_repetition_spoils_it() {
    let (mut gui, position) = (Gui::start(), "position fen 1r5k/6pp/8/6N1/2Q5/8/8/K7 w - - 0 1");
    assert!(gui.ask(&format!("{position}\ngo mate 4"), "bestmove").contains("score mate 4 "));
    // The position after Nf7+ Kg8 has now stood twice.
    let moves = "g5f7 h8g8 f7g5 g8h8 g5f7 h8g8 f7g5 g8h8";
    let heard = gui.ask(&format!("{position} moves {moves}\ngo depth 8"), "bestmove");
    assert!(!heard.contains("score mate 4 ") && !heard.ends_with("g5f7\n"), "{heard}");
}

#[test]
fn the_moves_before_count_for_repetition() {
    let position = "position fen 1q5k/8/8/8/8/5N2/8/7K b - - 0 1 moves";
    let heard = answer(&format!("{position} h8g8 f3g1 g8h8 g1f3 h8g8 f3g1 g8h8\ngo depth 4"));
    assert!(heard.contains("score cp 0 ") && heard.ends_with("bestmove g1f3\n"), "{heard}");
}

#[test]
fn a_game_may_go_on_past_an_unclaimed_draw() {
    for level in [9, 10] {
        let position = "position fen 6k1/8/8/8/8/8/7q/K2R4 b - - 120 90 moves h2d2";
        let heard = answer(&format!("setoption name Level value {level}\n{position}\ngo depth 2"));
        assert!(heard.ends_with("bestmove d1d2\n"), "{heard}");
    }
}

#[test]
fn a_new_game_forgets_the_searches_before_it() {
    let mut gui = Gui::start();
    let mut nodes = |script| {
        let heard = gui.ask(script, "bestmove");
        heard.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let fresh = nodes("go depth 8");
    nodes("go nodes 200000");
    assert!(nodes("go depth 8") < fresh);
    assert_eq!(nodes("ucinewgame\ngo depth 8"), fresh);
}

#[test]
fn a_low_level_looks_less_far_and_varies() {
    let mut gui = Gui::start();
    let heard: Vec<_> =
        (0..30).map(|_| gui.ask("setoption name Level value 1\ngo depth 9", "bestmove")).collect();
    assert!(heard.iter().all(|one| one.starts_with("info depth") && !one.contains("depth 3 ")));
    assert!(heard.iter().any(|one| one.lines().last() != heard[0].lines().last()));
}

#[test]
fn several_lines_or_only_some_moves_can_be_asked_for() {
    assert!(answer("setoption name MultiPV value 3\ngo depth 2").contains("depth 2 multipv 3 "));
    assert!(answer("go searchmoves h2h4 depth 2").ends_with("bestmove h2h4\n"));
    let heard = answer("position fen 4k3/8/8/8/8/8/8/4KN2 w - -\ngo depth 2 searchmoves e2e5 f1g3");
    assert!(heard.contains("illegal move e2e5") && heard.ends_with("bestmove f1g3\n"), "{heard}");
    assert!(Gui::start().ask("go perft 3", "Nodes").ends_with("Nodes searched: 8902\n"));
}

#[test]
fn bad_input_is_explained_and_gets_no_move_for_another_position() {
    let heard =
        answer("hello\nsetoption name Hash value 0\nposition startpos moves e2e5\ngo depth 1");
    for expected in ["unknown command", "from 1 to 16384", "illegal move e2e5", "bestmove 0000"] {
        assert!(heard.contains(expected), "{heard}");
    }
}

#[test]
fn a_limit_that_is_no_number_starts_no_endless_search() {
    for script in ["go depth x", "go movetime", "go wtime NaN btime 5"] {
        let heard = answer(script);
        assert!(
            heard.contains("must be a number") && heard.ends_with("bestmove 0000\n"),
            "{heard}"
        );
    }
}

#[test]
fn several_threads_find_the_same_mate() {
    let position = "position fen r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1";
    let heard = answer(&format!("setoption name Threads value 3\n{position}\ngo depth 12"));
    assert!(heard.contains("score mate 3") && heard.ends_with("bestmove f8c5\n"), "{heard}");
}

#[test]
fn pondering_outlasts_its_time_and_answers_after_ponderhit() {
    let mut gui = Gui::start();
    let heard = gui.ask("setoption name Ponder value true\ngo ponder movetime 1", "info depth 9 ");
    assert!(!(heard + &gui.ask("isready", "readyok")).contains("bestmove"));
    assert!(gui.ask("ponderhit", "bestmove").contains("bestmove "));

    // A search that has ended waits too, and a wrong guess is stopped.
    for last in ["ponderhit", "stop"] {
        let position = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -";
        let heard = gui.ask(&format!("{position}\ngo ponder wtime 600000 btime 600000"), "info");
        assert!(!(heard + &gui.ask("isready", "readyok")).contains("bestmove"));
        assert!(gui.ask(last, "bestmove").contains("bestmove "));
    }
}

#[test]
fn ponderhit_leaves_the_search_its_limits() {
    let heard = answer("setoption name Ponder value true\ngo ponder depth 9\nponderhit");
    let mut lines = heard.lines().rev();
    let (last, info) = (lines.next().unwrap(), lines.next().unwrap());
    let pv: Vec<_> = info.split(" pv ").nth(1).unwrap().split(' ').collect();
    assert!(info.starts_with("info depth 9 "), "{heard}");
    assert_eq!(last, format!("bestmove {} ponder {}", pv[0], pv[1]));
}

#[test]
fn the_ponder_option_spends_more_of_the_clock() {
    let budget = |ponder| {
        let settings = Settings { ponder, overhead_ms: 0, ..Settings::default() };
        budget("go wtime 24000 btime 24000", Side::First, settings).as_millis()
    };
    assert_eq!([budget(0), budget(1)], [4000, 5000]);
}

#[test]
fn only_full_strength_may_pass_its_share_and_never_half_of_the_clock() {
    let budget = |line, level| {
        let settings = Settings { level, overhead_ms: 0, ..Settings::default() };
        budget(line, Side::First, settings).as_millis()
    };
    assert_eq!([9, 10].map(|level| budget("go wtime 24000", level)), [1000, 4000]);
    assert_eq!([9, 10].map(|level| budget("go wtime 24000 movestogo 4", level)), [6000, 12_000]);
    assert_eq!(budget("go wtime 24000 movetime 2000", 10), 2000);
}

#[test]
fn a_steady_move_gets_less_time_and_a_change_or_a_falling_score_more() {
    let share = Duration::from_secs(1);
    let after_steady_depths = |best: &str, score| {
        let mut pace = pace::Pace::new(share);
        for _ in 0..10 {
            pace.allowance(&"e2e4".into(), 30.0);
        }
        pace.allowance(&best.into(), score)
    };
    let steady = after_steady_depths("e2e4", 30.0);
    assert!(steady < share && share < after_steady_depths("d2d4", 30.0));
    assert!(steady < after_steady_depths("e2e4", -20.0));
    assert!(after_steady_depths("d2d4", -30_000.0) < 3 * share);
}

#[test]
fn a_search_that_has_had_its_time_stops_unless_it_ponders() {
    let signals = Signals::default();
    signals.begin(true);
    signals.set_due(true);
    assert!(!signals.should_stop());
    signals.release(None);
    assert!(signals.should_stop());
}

#[test]
fn chances_are_shown_on_request() {
    let chances = |fen: &str| {
        let heard =
            answer(&format!("setoption name UCI_ShowWDL value True\nposition {fen}\ngo depth 5"));
        let words = heard.rsplit(" wdl ").next().unwrap().split_whitespace();
        words.take(3).map(|word| word.parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(chances("fen kbK5/pp6/1P6/8/8/8/8/R7 w - -"), [1000, 0, 0]);
    assert_eq!(chances("fen 7k/8/8/8/8/8/R7/K7 w - - 99 80"), [0, 1000, 0]);
    // The wrong bishop, a drawn pawn ending, and checkmate.
    assert_eq!(chances("fen 7k/8/7P/6K1/8/3B4/8/8 w - -"), [0, 1000, 0]);
    assert_eq!(chances("fen 8/8/8/4k3/8/8/4P3/4K3 b - -"), [0, 1000, 0]);
    assert_eq!(chances("startpos moves f2f3 e7e5 g2g4 d8h4"), [0, 0, 1000]);
    assert!(chances("fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -")[2] > 950);
    let start = chances("startpos");
    assert!(
        start.iter().sum::<u32>() == 1000 && start[0] > start[2] && start[1] > 100,
        "{start:?}"
    );
    assert!(!answer("go depth 1").contains("wdl"));
    assert!(answer("setoption name Ponder value 2\ngo depth 1").contains("true or false"));
}

#[test]
fn a_finished_game_says_why() {
    for (position, why, has_move) in [
        ("startpos moves f2f3 e7e5 g2g4 d8h4", "checkmate\ninfo depth 0 score mate 0\n", false),
        ("fen 7k/5Q2/8/8/8/8/8/K7 b - -", "stalemate\ninfo depth 0 score cp 0\n", false),
        ("fen 7k/8/8/8/8/8/8/KN6 w - -", "insufficient material", true),
        ("fen 7k/8/8/8/8/8/R7/K7 w - - 100 80", "fifty-move", true),
        ("startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", "repetition", true),
    ] {
        let heard = answer(&format!("position {position}\ngo depth 2"));
        assert!(heard.contains(why) && heard.ends_with(" 0000\n") != has_move, "{heard}");
    }
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let mut gui = Gui::start();
    assert_eq!(gui.ask("\u{feff}isready", "readyok"), "readyok\n");
    assert_eq!(gui.ask("joho debug on\njoho isready now", "readyok"), "readyok\n");
    let heard = gui.ask("a b position startpos moves f2f3 e7e5 g2g4\nc go depth 1", "bestmove");
    assert!(heard.ends_with("bestmove d8h4\n"), "{heard}");
}

#[test]
fn a_composed_position_is_searched_at_any_level() {
    for level in [3, 10] {
        let answer = |fen| {
            answer(&format!("setoption name Level value {level}\nposition fen {fen}\ngo depth 6"))
        };
        // Three knights beside eight pawns. The level shows in how far it looks.
        let heard = answer("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNNQKBNR w KQkq -");
        assert!(!heard.ends_with("0000\n"), "{heard}");
        assert_eq!(heard.contains("info depth 6 "), level == 10, "{heard}");
        let queens = answer("1QQQQQ2/Q6Q/Q6Q/Q6Q/7Q/2Q4Q/pp5Q/kb2K3 w - -");
        assert!(queens.contains("score mate "), "{queens}");
        assert!(!answer("4k3/8/3N1N2/8/8/8/8/4K2R b - -").ends_with("0000\n"));
        assert!(answer("4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w - -").contains("at most 16"));
    }
}

#[test]
fn in_chess960_the_king_castles_by_taking_its_rook() {
    // Castling mates, and the king's plain step to g1 does not.
    let position = "position fen 4rkr1/4p1p1/8/8/8/8/8/5K1R w H - 0 1";
    for level in [5, 10] {
        let options =
            format!("setoption name UCI_Chess960 value true\nsetoption name Level value {level}");
        let heard = answer(&format!("{options}\n{position}\ngo depth 3"));
        assert!(heard.ends_with("bestmove f1h1\n"), "{heard}");
    }
    assert!(answer(&format!("{position}\ngo depth 3")).contains("UCI_Chess960"));
}

#[test]
fn a_search_that_ended_while_pondering_gives_its_score_again_after_ponderhit() {
    let mut gui = Gui::start();
    // Below full strength, the only `info` is that of the search's end.
    gui.ask("setoption name Level value 2\ngo ponder depth 2", "info depth");
    let heard = gui.ask("ponderhit", "bestmove");
    assert!(heard.starts_with("info depth") && heard.contains(" score cp "), "{heard}");
}

#[test]
fn uci_elo_picks_the_nearest_level_only_with_uci_limit_strength() {
    let heard = Gui::start().ask("uci", "uciok");
    assert!(heard.contains("option name UCI_Elo type spin default 1600 min 850 max 2850\n"));
    assert!(heard.contains("option name UCI_LimitStrength type check default false\n"));
    let level = |elo| Settings { limit_strength: 1, elo, ..Settings::default() }.playing_level();
    assert_eq!([850, 1200, 1700, 2500, 2850].map(level), [1, 2, 3, 8, 10]);
    for is_limited in [false, true] {
        let heard = answer(&format!(
            "setoption name UCI_Elo value 850\nsetoption name UCI_LimitStrength value {is_limited}\ngo depth 4"
        ));
        assert_eq!(heard.contains("info depth 4 "), !is_limited, "{heard}");
    }
}

#[test]
fn a_search_for_a_short_mate_ends_by_itself_and_misses_none() {
    assert!(!answer("go mate 1").ends_with("0000\n"));
    assert_eq!(piped("go mate 1").matches("bestmove").count(), 1);
    assert_eq!(piped("go mate 1\ngo mate 3\nquit").matches("bestmove").count(), 2);
    let position = "position fen r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1";
    let heard = piped(&format!("{position}\ngo mate 3"));
    assert!(heard.contains("score mate 3") && heard.ends_with("bestmove f8c5\n"), "{heard}");
}

#[test]
fn no_go_keeps_the_engine_from_exiting() {
    let heard = piped("go mate 9\ngo infinite\ngo ponder depth 99");
    assert_eq!(heard.matches("bestmove").count(), 3, "{heard}");
    assert_eq!(heard.matches("cut short").count(), 1, "{heard}");
    let patience = |line| match Command::read(line, &Settings::default()) {
        Ok(Command::Go(Ok(go))) => go.patience().as_secs(),
        _ => panic!("{line}"),
    };
    let lines = ["go depth 99", "go nodes 1e15", "go movetime 60000", "go movetime 1e30"];
    assert_eq!(lines.map(patience), [300, 300, 360, 3900]);
}

#[test]
fn a_clock_of_days_gives_a_move_five_minutes() {
    let settings = Settings { overhead_ms: 0, ..Settings::default() };
    for line in ["go wtime 86400000 btime 1", "go wtime 1e30 winc 1e30 movestogo 1"] {
        assert_eq!(budget(line, Side::First, settings), Duration::from_secs(300), "{line}");
    }
}

#[test]
fn a_perft_that_runs_out_of_time_gives_no_total() {
    assert!(piped("go perft 5").ends_with("Nodes searched: 4865609\n"));
    let said = Arc::new(Mutex::new(Vec::new()));
    Engine::new(Output(said.clone())).perft(12, Duration::from_millis(1)).unwrap();
    assert_eq!(*said.lock().unwrap(), b"info string perft gave up after 1ms\n");
}
