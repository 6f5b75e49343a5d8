//! Writes a game in SGF's fourth version.

use serde_json::Value;
use sgf_parse::go::{Move, Point as Place, Prop};

use crate::games::go::PROFILE;
use crate::games::go::vertex::Vertex;
use crate::games::{Ending, Note, Transcript};
use crate::search::Side;

const MOVES_PER_LINE: usize = 12;

pub(in crate::games::go) fn write(game: &Transcript) -> String {
    let rows = game.board.as_array().into_iter().flatten().filter_map(Value::as_str);
    let size = rows.clone().count();
    let points = rows.collect::<String>();
    let version = env!("CARGO_PKG_VERSION");
    let komi = &game.rules["komi"];
    let mut sgf =
        format!("(;FF[4]GM[1]CA[UTF-8]AP[minimaxd:{version}]RU[Chinese]SZ[{size}]KM[{komi}]");
    let [black, white] = game.players;
    let players =
        [black.map(|name| Prop::PB(name.into())), white.map(|name| Prop::PW(name.into()))];
    sgf.extend(players.iter().flatten().map(Prop::to_string));
    sgf.extend(game.ending.as_ref().map(|ending| format!("RE[{}]", result(ending))));
    sgf.extend(game.preface.as_deref().map(comment));

    for (property, mark) in [("\nAB", 'X'), ("\nAW", 'O')] {
        let letter = |line: usize| char::from(b'a' + line as u8);
        let value = |(at, _)| format!("[{}{}]", letter(at % size), letter(at / size));
        sgf.extend(points.contains(mark).then_some(property));
        sgf.extend(points.match_indices(mark).map(value));
    }
    let white_begins = game.to_move == Some(PROFILE.side_name(Side::Second));
    sgf.extend(white_begins.then_some("PL[W]"));

    for (index, text) in game.moves.iter().enumerate() {
        let place = |Vertex { row, column }| Move::Move(Place { x: column as u8, y: row as u8 });
        let played = Vertex::read(text, size).ok().flatten().map_or(Move::Pass, place);
        let property = if index.is_multiple_of(2) == white_begins { Prop::W } else { Prop::B };
        sgf.extend(index.is_multiple_of(MOVES_PER_LINE).then_some('\n'));
        sgf += &format!(";{}", property(played));
        sgf.extend(game.notes.get(index).and_then(fault));
    }
    sgf + ")\n"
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
    let margin = ending.extras.get("margin").and_then(serde_json::Value::as_f64);
    let by = margin.map_or("R".to_owned(), |margin| margin.abs().to_string());
    ending.winner.map_or("0".to_owned(), |winner| format!("{}+{by}", ["B", "W"][winner.index()]))
}
