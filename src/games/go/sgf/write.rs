//! Writes a game in SGF's fourth version.

use serde_json::Value;
use sgf_parse::SgfProp;
use sgf_parse::go::{Move, Point as Place, Prop};

use super::header::{KO_RULE, PRISONERS, free_stones, scoring_named};
use super::main_line;
use crate::games::go::PROFILE;
use crate::games::go::points::{LARGE, Points};
use crate::games::go::position::Position;
use crate::games::go::rules::{Options, Rules, Scoring};
use crate::games::go::stones::Stones;
use crate::games::go::vertex::Vertex;
use crate::games::{Ending, Note, Reason, Transcript};
use crate::input::Request;
use crate::search::{Game, Side};

const MOVES_PER_LINE: usize = 12;
/// The properties that identify a game, which an annotated copy keeps.
const GAME_INFO: [&str; 21] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PB", "PC", "PW", "RE", "RO", "RU",
    "SO", "TM", "US", "WR", "WT",
];

pub(in crate::games::go) fn write(game: &Transcript) -> String {
    let rows = game.board.as_array().into_iter().flatten().filter_map(Value::as_str);
    let size = rows.clone().count();
    let points = rows.collect::<String>();
    let mut sgf = root(game, size);

    for (property, mark) in [("\nAB", 'X'), ("\nAW", 'O')] {
        let letter = |line: usize| char::from(b'a' + line as u8);
        let value = |(at, _)| format!("[{}{}]", letter(at % size), letter(at / size));
        sgf.extend(points.contains(mark).then_some(property));
        sgf.extend(points.match_indices(mark).map(value));
    }
    // The passes that led to the first position are written as moves.
    let passes = game.extras.get("passes").and_then(Value::as_u64).unwrap_or(0) as usize;
    let white_moves = game.to_move == Some(PROFILE.side_name(Side::Second));
    let white_begins = white_moves != (passes == 1);
    sgf.extend(white_begins.then_some("PL[W]"));

    let vertices = game.moves.iter().map(|text| Vertex::read(text, size).ok().flatten());
    let moves: Vec<_> = std::iter::repeat_n(None, passes).chain(vertices).collect();
    for (index, vertex) in moves.iter().enumerate() {
        let played = vertex.map_or(Move::Pass, |it| Move::Move(place(it)));
        let property = if index.is_multiple_of(2) == white_begins { Prop::W } else { Prop::B };
        sgf.extend(index.is_multiple_of(MOVES_PER_LINE).then_some('\n'));
        sgf += &format!(";{}", property(played));
        sgf.extend(index.checked_sub(passes).and_then(|nth| fault(game.notes.get(nth)?)));
    }
    if let Some(Value::Array(dead)) = game.extras.get("dead") {
        let start =
            Position::new(stones_of(&points, size), 0.0, Side::BOTH[usize::from(white_begins)]);
        let last =
            moves.iter().fold(start, |it, &vertex| it.play(Position::<LARGE>::point(vertex)));
        sgf += &territories(last, dead);
    }
    sgf + ")\n"
}

/// The first node, but for its stones.
fn root(game: &Transcript, size: usize) -> String {
    let rules = Options::read("", Some(game.rules.clone())).and_then(|options| options.rules());
    let Rules { komi, scoring, ko, handicap } = rules.unwrap_or(Rules::tromp_taylor(0.0));
    let mut kept =
        game.source.and_then(|text| main_line::properties(text).ok()).unwrap_or_default();
    kept.retain(|property| match property {
        Prop::RU(rules) => scoring_named(&rules.text) == scoring,
        other => GAME_INFO.contains(&other.identifier().as_str()),
    });
    let rules_name = match scoring {
        Scoring::Area => "Chinese",
        Scoring::Territory => "Japanese",
        Scoring::TrompTaylor => "Tromp-Taylor",
    };
    let [black, white] = game.players;
    let own = [
        Some(Prop::RU(rules_name.into())),
        (handicap > 0).then_some(Prop::HA(handicap.into())),
        black.map(|name| Prop::PB(name.into())),
        white.map(|name| Prop::PW(name.into())),
        game.ending.as_ref().map(|ending| Prop::RE(result(ending).as_str().into())),
    ];
    // Reading the file takes these off the komi again.
    let allowed =
        |property: &Prop| if let Prop::RU(rules) = property { free_stones(&rules.text) } else { 0 };
    let komi = komi + kept.iter().map(allowed).max().unwrap_or(0).min(handicap.into()) as f64;
    let version = env!("CARGO_PKG_VERSION");
    let mut sgf = format!("(;FF[4]GM[1]CA[UTF-8]AP[minimaxd:{version}]SZ[{size}]KM[{komi}]");
    let mut written = std::collections::HashSet::new();
    for property in kept.into_iter().chain(own.into_iter().flatten()) {
        if written.insert(property.identifier()) {
            sgf += &property.to_string();
        }
    }
    if ko != scoring.usual_ko() {
        sgf += &format!("{KO_RULE}[{}]", game.rules["ko"].as_str().unwrap_or_default());
    }
    if let Some(taken) =
        game.extras.get("prisoners").filter(|it| it["black"] != 0 || it["white"] != 0)
    {
        sgf += &format!("{PRISONERS}[{}:{}]", taken["black"], taken["white"]);
    }
    sgf.extend(game.preface.as_deref().map(comment));
    sgf
}

fn place(Vertex { row, column }: Vertex) -> Place {
    Place { x: column as u8, y: row as u8 }
}

fn stones_of(marks: &str, size: usize) -> Stones<LARGE> {
    let stones = |mark| {
        marks.match_indices(mark).map(|(at, _)| Points::<LARGE>::at(at / size, at % size)).collect()
    };
    Stones { sides: ['X', 'O'].map(stones), ..Stones::none(size) }
}

/// Marks each side's territory, which also tells which stones are `dead`.
fn territories(last: Position<LARGE>, dead: &[Value]) -> String {
    let vertices = dead.iter().flat_map(|text| Vertex::read(text, last.size));
    let dead: Points<LARGE> = vertices.map(Position::<LARGE>::point).collect();
    let living = last.with_dead(dead).living_stones();
    let marks = |(name, side): (&str, Side)| {
        let points =
            (living.areas()[side.index()] - living.of(side) - (dead & last.stones.of(side)))
                | (dead & last.stones.of(!side));
        let letter = |line: u8| char::from(b'a' + line);
        let places = points.iter().flat_map(Position::<LARGE>::vertex).map(place);
        let values: String =
            places.map(|Place { x, y }| format!("[{}{}]", letter(x), letter(y))).collect();
        format!("\n{name}{}", if values.is_empty() { "[]" } else { &values })
    };
    [("TB", Side::First), ("TW", Side::Second)].map(marks).concat()
}

fn comment(text: &str) -> String {
    Prop::C(text.into()).to_string()
}

/// A faulty move's mark and comment.
fn fault(note: &Note) -> Option<String> {
    let mark = match note.mark {
        "?!" => "DO[]",
        "?" => "BM[1]",
        "??" => "BM[2]",
        _ => return None,
    };
    Some(format!("{mark}{}", comment(note.comment)))
}

fn result(ending: &Ending) -> String {
    if ending.reason == Reason::Repetition {
        return "Void".to_owned();
    }
    let margin = ending.extras.get("margin").and_then(serde_json::Value::as_f64);
    let by = margin
        .map_or(if ending.reason == Reason::Timeout { "T" } else { "R" }.to_owned(), |margin| {
            margin.abs().to_string()
        });
    ending.winner().map_or("0".to_owned(), |winner| format!("{}+{by}", ["B", "W"][winner]))
}
