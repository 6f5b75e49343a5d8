//! `minimaxd train`: makes a game's engine stronger by self-play.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, games, interrupt, matches};
use crate::engine::train::{MAX_TIME, News, Training, Verdict, is_by_payoff};
use crate::engine::{Catalogue, MatchReport};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The script, such as my-game.js, or the name of a game that this program adds
    #[arg(value_name = "FILE")]
    game: String,
    /// How long to take, with the last match
    #[arg(long, value_name = "N", value_parser = read_minutes)]
    minutes: Duration,
    /// The game's options. The network is used under these alone
    #[arg(long, value_name = "JSON")]
    rules: Option<String>,
    /// Picks the first weights and the games. A run that is carried on keeps its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn read_minutes(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.trim().parse().ok().and_then(|it: f64| Duration::try_from_secs_f64(60.0 * it).ok());
    let time = time.filter(|time| !time.is_zero() && *time <= MAX_TIME);
    time.ok_or("give a number over 0 and up to 10080, such as 20 or 0.5")
}

pub(super) fn run(catalogue: &Catalogue, args: &Args) -> Outcome {
    let game = games::untrained(catalogue, &args.game)?;
    let file = PathBuf::from(&args.game).with_extension("net");
    let style = ProgressStyle::with_template("{wide_bar} {msg}")?;
    let bar = ProgressBar::new(args.minutes.as_secs()).with_style(style);
    // A closed pipe is no reason to lose the run.
    let say = |line: String| bar.suspend(|| drop(writeln!(io::stdout(), "{line}")));
    let tell = |news: News| match news {
        News::Unusable(path, why) => say(format!("{} is passed over, as {why}.", path.display())),
        News::OtherRules { rules, previous } => say(format!(
            "{} is for the rules {rules}. If the new network wins, that one moves to {}.",
            file.display(),
            previous.display()
        )),
        News::Moved { from, to } => {
            say(format!("{} is moved to {}.", from.display(), to.display()))
        }
        News::Started { inputs, threads, from, has_rival_network } => {
            let origin = from.map_or("nothing".into(), Path::to_string_lossy);
            let rival = if has_rival_network {
                file.to_string_lossy()
            } else {
                "the untrained engine".into()
            };
            let cores = if threads == 1 { "1 core".to_owned() } else { format!("{threads} cores") };
            say(format!("Training a network of {inputs} inputs on {cores}, from {origin}."));
            say(format!("Scores are against {rival}."));
        }
        News::Round { elapsed, positions } => {
            bar.set_position(elapsed.as_secs());
            bar.set_message(progress(elapsed, positions));
        }
        News::Trial { elapsed, positions, report } if report.games > 0 => {
            say(format!(
                "{}: {} in {} quick games",
                progress(elapsed, positions),
                score(report),
                report.games
            ));
        }
        News::Trial { elapsed, positions, .. } => say(progress(elapsed, positions)),
        News::LastMatch => say("Playing the last match.".to_owned()),
    };
    let training = Training {
        game: &game,
        rules: args.rules.as_deref().map(matches::read_rules).transpose()?,
        file: &file,
        time: args.minutes,
        seed: args.seed,
        interrupt: interrupt::watch()?,
        tell: &tell,
    };
    let verdict = training.run();
    bar.finish_and_clear();
    let Verdict { report, move_ms, is_kept, candidate } = verdict
        .map_err(|error| error.to_string())?
        .ok_or("training was interrupted; the same command carries it on")?;
    say(format!("It scored {} in {} games, at {move_ms} ms a move.", score(&report), report.games));
    say(if is_kept {
        format!("It is stronger, and is now {}.", file.display())
    } else {
        format!(
            "It is not shown to be stronger, so it stays in {}. The same command trains it further.",
            candidate.display()
        )
    });
    Ok(())
}

fn progress(elapsed: Duration, positions: u64) -> String {
    let (minutes, seconds) = (elapsed.as_secs() / 60, elapsed.as_secs() % 60);
    format!("{minutes:2}:{seconds:02}, {:5.1} million positions", positions as f64 / 1e6)
}

fn score(report: &MatchReport) -> String {
    let [new, old] = &report.players[..] else { return String::new() };
    let share = format!("{:.0} ± {:.0}%", 100.0 * new.score, 100.0 * new.error);
    match report.sides.len() {
        _ if is_by_payoff(report) => {
            format!("a mean payoff of {:.2} against {:.2}", new.mean_payoff, old.mean_payoff)
        }
        2 => share,
        _ => format!("{share} (an even share is {:.0}%)", 100.0 * report.par()),
    }
}
