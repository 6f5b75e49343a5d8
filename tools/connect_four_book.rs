//! Builds the Connect Four opening book with the engine's own solver.
//!
//! It solves every position of one ply, and backs the values up from there to the empty board. The
//! book file is its own checkpoint: it is valid at every stage, and a new run carries on from it.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use minimaxd::internals::connect_four_book::{Entry, FORMAT, MAX_STONES, Opening, start};
use minimaxd::search::score::win_in;
use minimaxd::search::{Game, Limits, Options, Score, Searcher, Value, auto};

const SAVE_EVERY: Duration = Duration::from_secs(30);
/// Neighbours share most of their search, so a thread takes a run of them.
const BATCH: usize = 64;

#[derive(Parser)]
#[command(about = "Builds the Connect Four opening book; run it again to carry on")]
struct Args {
    /// The book to extend.
    #[arg(long, default_value = "src/games/connect_four/book.bin")]
    book: PathBuf,
    /// Solve the positions with this many stones.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_STONES)))]
    ply: u32,
    /// Solve instead, from the empty board down to that ply, the positions that the first player meets by following the book.
    #[arg(long)]
    first_player: bool,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// The table memory, split between the threads. Each keeps its part from one position to the next.
    #[arg(long, default_value_t = 2048)]
    table_mb: usize,
}

struct Book {
    entries: BTreeMap<u64, Entry>,
    saved: Instant,
}

impl Book {
    fn load(path: &Path) -> io::Result<Self> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => vec![FORMAT],
            bytes => bytes?,
        };
        let Some((&FORMAT, (entries, []))) =
            bytes.split_first().map(|(format, rest)| (format, rest.as_chunks()))
        else {
            return Err(io::Error::other(format!(
                "{} is not a book of format {FORMAT}",
                path.display()
            )));
        };
        Ok(Self {
            entries: entries.iter().map(|&bytes| (Entry(bytes).code(), Entry(bytes))).collect(),
            saved: Instant::now(),
        })
    }

    /// Writes beside the file and renames, so that a kill never leaves half a book.
    fn save(&mut self, path: &Path) -> io::Result<()> {
        let bytes: Vec<u8> =
            [FORMAT].into_iter().chain(self.entries.values().flat_map(|entry| entry.0)).collect();
        fs::write(path.with_extension("part"), bytes)?;
        self.saved = Instant::now();
        fs::rename(path.with_extension("part"), path)
    }

    fn get(&self, position: &Opening) -> Option<Entry> {
        self.entries.get(&Entry::code_of(position)).copied()
    }

    fn insert(&mut self, entry: Entry) {
        self.entries.insert(entry.code(), entry);
    }

    /// Adds `position` if all its children are known. Among equal moves the most central is best.
    fn back_up(&mut self, position: &Opening) -> Option<()> {
        let value = |column: u8| {
            let child = position.play(column);
            let score: Score = child.final_value().or_else(|| Some(self.get(&child)?.score()))?;
            Some(((-score).delayed(1), -i32::from(column.abs_diff(3)), column))
        };
        let values: Vec<_> = position.legal_moves().map(value).collect();
        let &(score, _, best) = values.iter().flatten().max()?;
        (score == win_in(1) || values.iter().all(Option::is_some))
            .then(|| self.insert(Entry::new(position, best, score)))
    }
}

/// The unfinished positions of each ply up to the last, without mirror images, neighbours together.
fn positions_by_ply(last_ply: u32, first_player: bool, book: &Book) -> Vec<Vec<Opening>> {
    let mut plies = vec![vec![start()]];
    for ply in 0..last_ply as usize {
        let mut seen = HashSet::new();
        let children = plies[ply].iter().flat_map(|parent| {
            let follows_book = first_player && ply % 2 == 0;
            let wanted = move |&column: &u8| {
                !follows_book || book.get(parent).is_some_and(|entry| entry.best(parent) == column)
            };
            parent.legal_moves().filter(wanted).map(|column| parent.play(column))
        });
        let next = children
            .filter(|child| child.final_value().is_none() && seen.insert(Entry::code_of(child)))
            .collect();
        plies.push(next);
    }
    plies
}

fn solve(searcher: &mut Searcher, position: &Opening) -> Entry {
    let mut options = Options::default();
    options.book = false;
    let best = &auto(searcher, position, Limits::default(), options).lines[0];
    assert!(best.exact, "a search without limits ends only when it has solved the position");
    Entry::new(position, best.first, best.score)
}

fn solve_all(
    positions: &[Opening],
    searchers: &mut [Searcher],
    book: &mut Book,
    path: &Path,
) -> io::Result<()> {
    let unsolved: Vec<_> =
        positions.iter().filter(|position| book.get(position).is_none()).collect();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} positions, {eta} left")
        .map_err(io::Error::other)?;
    let done = (positions.len() - unsolved.len()) as u64;
    let progress = ProgressBar::new(positions.len() as u64).with_style(style).with_position(done);
    let (batches, (sender, entries)) = (&Mutex::new(unsolved.chunks(BATCH)), mpsc::channel());
    thread::scope(|scope| {
        for (searcher, sender) in searchers.iter_mut().zip(std::iter::repeat(sender)) {
            let positions = std::iter::from_fn(|| batches.lock().ok()?.next()).flatten();
            scope.spawn(move || {
                positions
                    .into_iter()
                    .try_for_each(|position| sender.send(solve(searcher, position)))
            });
        }
        for entry in entries {
            progress.inc(1);
            book.insert(entry);
            if book.saved.elapsed() > SAVE_EVERY {
                book.save(path)?;
            }
        }
        book.save(path)
    })
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    let mut book = Book::load(&args.book)?;
    let table_bytes = (args.table_mb << 20) / usize::from(args.threads);
    let mut searchers: Vec<_> =
        (0..args.threads).map(|_| Searcher::new(table_bytes).keeping_table()).collect();
    let first_ply = if args.first_player { 0 } else { args.ply };
    for ply in (first_ply..=args.ply).step_by(2) {
        let mut plies = positions_by_ply(ply, args.first_player, &book);
        solve_all(&plies.pop().unwrap_or_default(), &mut searchers, &mut book, &args.book)?;
        for position in plies.iter().rev().flatten() {
            if book.get(position).is_none() {
                book.back_up(position);
            }
        }
        println!("ply {ply} is done, and the book has {} positions", book.entries.len());
    }
    book.save(&args.book)
}
