//! Plays as text: `8/5 6/5`, `bar/22*`, `13/11(2)`, `24/13`, `6/off`, `pass`.

use super::super::board::{BAR, Board, OFF, Places, mirrored};
use super::super::roll::Roll;
use super::super::steps::{Progress, Step, first_order};

pub const PASS: &str = "pass";
/// What programs and players write for dice that cannot be played, without spaces or punctuation.
const NO_PLAY: [&str; 22] = [
    PASS,
    "passed",
    "cannotmove",
    "cantmove",
    "couldnotmove",
    "unabletomove",
    "cannotplay",
    "cantplay",
    "cannotenter",
    "nomove",
    "noplay",
    "noentry",
    "nolegalmove",
    "nolegalplay",
    "nopossiblemove",
    "nomovepossible",
    "none",
    "dance",
    "danced",
    "fan",
    "fanned",
    "blocked",
];

/// Why a text names no single legal play.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error(
        "write each checker's move as from/to, as in \"8/5 6/5\", \"bar/22\" or \"6/off\", or \"pass\""
    )]
    Unreadable,
    #[error("it is not a whole legal play of the roll")]
    Illegal,
    #[error("it is marked with * but hits nothing")]
    NoHit,
    #[error("its routes hit differently, so name the point on the way: {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
}

/// A stretch that one checker travels, by one die or several.
#[derive(Clone, Copy)]
struct Leg {
    from: u8,
    to: u8,
}

/// The canonical text: single steps, unmarked.
pub fn write(steps: &[Step]) -> String {
    write_steps(steps, "")
}

/// Single steps with their hits marked.
pub fn write_marked(steps: &[Step]) -> String {
    write_steps(steps, "*")
}

fn write_steps(steps: &[Step], hit_mark: &str) -> String {
    let mut text = String::with_capacity(8 * steps.len());
    for &Step { from, to, hits, .. } in steps {
        text.extend([place_name(from), "/", place_name(to), if hits { hit_mark } else { "" }, " "]);
    }
    if text.pop().is_some() { text } else { PASS.to_owned() }
}

/// A point's number, `bar` or `off`.
pub fn place_name(place: u8) -> &'static str {
    const NAMES: [&str; BAR as usize + 1] = [
        "off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
        "16", "17", "18", "19", "20", "21", "22", "23", "24", "bar",
    ];
    NAMES[usize::from(place)]
}

/// Reads a place, in either letter case. The bar is also `b` or 25, and off is `o` or 0.
pub fn read_place(text: &str) -> Option<u8> {
    match text.to_ascii_lowercase().as_str() {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        number => number.parse().ok().filter(|&place| place <= BAR),
    }
}

/// The legal play that `text` names.
pub fn read(board: &Board, roll: Roll, text: &str) -> Result<Board, PlayError> {
    let mut legs = read_legs(text).ok_or(PlayError::Unreadable)?;
    let (mut legal, mut named) = (Vec::new(), Vec::new());
    board.plays(roll, &mut legal);
    follow(&Progress::new(*board, roll), &mut legs, &mut named);
    legal.retain(|play| named.contains(play));
    if legal.len() > 1 {
        keep_marked_routes(board, &legs, text.matches('*').count(), &mut legal);
    }
    match legal[..] {
        [] => Err(PlayError::Illegal),
        [play] if text.contains('*') && play.mover == board.opponent => Err(PlayError::NoHit),
        [play] => Ok(play),
        _ => {
            let routes = legal
                .iter()
                .map(|play| format!("\"{}\"", write_marked(&first_order(board, roll, play))));
            Err(PlayError::Ambiguous(routes.collect()))
        }
    }
}

/// A long move hits nothing on its way, unless it has a star that no point that it names accounts for.
fn keep_marked_routes(board: &Board, legs: &[Leg], stars: usize, plays: &mut Vec<Board>) {
    let landings = legs.iter().fold(0, |places: Places, leg| places | 1 << leg.to);
    let named_hits = (landings & mirrored(board.opponent.blots())).count_ones() as usize;
    let hits = |play: &Board| usize::from(play.mover.on(BAR) - board.opponent.on(BAR));
    let is_meant = |play: &Board| (hits(play) > named_hits) == (stars > named_hits);
    if plays.iter().any(is_meant) {
        plays.retain(is_meant);
    }
}

/// Collects the result of each way to travel all the legs with the dice.
fn follow(progress: &Progress, legs: &mut [Leg], results: &mut Vec<Board>) {
    let starts: Places =
        legs.iter().filter(|leg| leg.from != leg.to).fold(0, |places, leg| places | 1 << leg.from);
    if starts == 0 {
        return results.push(progress.board.flipped());
    }
    for (step, next) in progress.onward(starts) {
        for index in 0..legs.len() {
            if legs[index].from == step.from && legs[index].to <= step.to {
                legs[index].from = step.to;
                follow(&next, legs, results);
                legs[index].from = step.from;
            }
        }
    }
}

fn read_legs(text: &str) -> Option<Vec<Leg>> {
    // More than any play has, and few enough that trying their orders costs nothing.
    const MAX_LEGS: usize = 8;
    let text = text.replace('*', "").replace(['–', '—', '−'], "-");
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    let mut words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    // Such words may follow a step too, when the other die cannot be played.
    let no_play =
        (words.len().saturating_sub(4)..words.len()).find(|&at| says_no_play(&words[at..]));
    words.truncate(no_play.unwrap_or(words.len()));
    let text = words.join(" ").replace(" (", "(").replace(" /", "/").replace("/ ", "/");
    let mut legs = Vec::new();
    for word in text.trim_end_matches(['.', '!', '?']).split_whitespace() {
        let (route, times) = match word.strip_suffix(')').and_then(|word| word.split_once('(')) {
            Some((route, times)) => {
                (route, times.parse().ok().filter(|times| (1..=4).contains(times))?)
            }
            None => (word, 1),
        };
        let places: Vec<u8> = route.split(['/', '-']).map(read_place).collect::<Option<_>>()?;
        if places.len() < 2 || places.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        for _ in 0..times {
            legs.extend(places.windows(2).map(|pair| Leg { from: pair[0], to: pair[1] }));
        }
        if legs.len() > MAX_LEGS {
            return None;
        }
    }
    (!legs.is_empty() || no_play.is_some()).then_some(legs)
}

fn says_no_play(words: &[&str]) -> bool {
    let written = words.concat().to_lowercase();
    let phrase = written.replace(|symbol: char| !symbol.is_alphanumeric(), "");
    let is_phrase = |known: &&str| matches!(phrase.strip_prefix(known), Some("" | "s"));
    NO_PLAY.iter().any(is_phrase) || written.bytes().all(|symbol| symbol == b'-')
}
