//! `minimaxd batch`: answers a file of requests or of games as the service would, in order.

mod answer;
mod workers;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use self::answer::{Answerer, Route};
use super::entries::{Entries, Entry};
use super::{Outcome, cpus, games};
use crate::engine::{Catalogue, Query};
use crate::games::openapi::export_choices;
use crate::input::encoding::without_bom;
use crate::input::plain_text;
use crate::search::Searcher;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game, such as chess, or a script, such as ./my-game.js
    #[arg(env = "MINIMAXD_GAME")]
    game: String,
    /// One JSON request a line, or a file of games in their own notation [default: standard input]
    #[arg(env = "MINIMAXD_FILE")]
    file: Option<PathBuf>,
    /// What to ask of each [default: review for games, and otherwise best-move]
    #[arg(long, env = "MINIMAXD_ROUTE")]
    route: Option<Route>,
    /// json, or the game's own format, to annotate games
    #[arg(long, env = "MINIMAXD_FORMAT", default_value = "json")]
    format: String,
    /// The time for each request that sets no limit of its own
    #[arg(long, env = "MINIMAXD_TIME_MS", value_parser = value_parser!(u64).range(1..=86_400_000))]
    time_ms: Option<u64>,
    /// The depth for each request that sets no limit of its own
    #[arg(long, env = "MINIMAXD_DEPTH", value_parser = value_parser!(u32).range(1..=128))]
    depth: Option<u32>,
    /// The nodes for each request that sets no limit of its own
    #[arg(long, env = "MINIMAXD_MAX_NODES", value_parser = value_parser!(u64).range(1..))]
    max_nodes: Option<u64>,
    /// How many requests to answer at once [default: the number of CPUs]
    #[arg(long, env = "MINIMAXD_WORKERS", value_parser = value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    /// The most that each worker's table may take
    #[arg(long, env = "MINIMAXD_TABLE_MB", default_value_t = 128, value_parser = value_parser!(u32).range(1..=65_536))]
    table_mb: u32,
}

pub(super) fn run(catalogue: &Catalogue, args: &Args) -> Outcome {
    let game = games::named(catalogue, &args.game)?;
    let format = args.format.to_lowercase();
    let export = game.profile.export(&format);
    if format != "json" && (export.is_none() || args.route.is_some_and(|it| it != Route::Review)) {
        return Err(format!("--format must be json, or in a review {}", export_choices()).into());
    }
    let path = args.file.as_deref().filter(|path| *path != "-");
    let (input, progress) = open(path)?;
    let entries = Entries::new(BufReader::new(without_bom(input)), &game.profile, path)?;
    let defaults = Query {
        time_ms: args.time_ms,
        depth: args.depth,
        max_nodes: args.max_nodes,
        ..Query::default()
    };
    let answerer = Answerer { game, route: args.route, export, defaults };

    let table_bytes = (args.table_mb as usize).saturating_mul(1 << 20);
    let searchers = (0..args.workers.unwrap_or_else(cpus)).map(|_| Searcher::new(table_bytes));
    let answers = workers::map_in_order(entries, searchers, move |searcher, entry| {
        entry.map(|Entry { line, end, content }| (line, end, answerer.answer(searcher, content)))
    })?;
    let (mut count, mut failed) = (0_u64, 0_u64);
    for answered in answers {
        let (line, end, answer) = answered.map_err(|_| "a search failed")??;
        (count, failed) = (count + 1, failed + u64::from(answer.is_err()));
        let written = progress.suspend(|| match answer.map_err(|problem| json!(problem)) {
            Ok(text) => io::stdout().write_all(text.as_bytes()),
            // A problem among the games would spoil the file.
            Err(problem) if export.is_some() => {
                writeln!(io::stderr(), "line {line}: {}", plain_text(&problem["detail"]))
            }
            Err(mut problem) => {
                problem["line"] = line.into();
                writeln!(io::stdout(), "{problem}")
            }
        });
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
        progress.set_position(end);
        progress.set_message(count.to_string());
    }
    progress.finish_and_clear();
    if failed > 0 {
        Err(format!("{failed} of {count} could not be answered").into())
    } else {
        Ok(())
    }
}

/// The file or standard input, and a bar for its bytes that is drawn only on a terminal.
fn open(path: Option<&Path>) -> Result<(Box<dyn Read + Send>, ProgressBar), Box<dyn Error>> {
    let (input, length): (Box<dyn Read + Send>, _) = match path {
        None => (Box::new(io::stdin()), 0),
        Some(path) => {
            let unreadable = |error| format!("{} cannot be read: {error}", path.display());
            let file = File::open(path).map_err(unreadable)?;
            let length = file.metadata().map_err(unreadable)?.len();
            (Box::new(file), length)
        }
    };
    let template = match length {
        0 => "{spinner} {msg} done in {elapsed}",
        _ => "{wide_bar} {msg} done, {eta} left",
    };
    let style = ProgressStyle::with_template(template)?;
    let progress = ProgressBar::new(length).with_style(style).with_message("0");
    progress.tick();
    Ok((input, progress))
}
