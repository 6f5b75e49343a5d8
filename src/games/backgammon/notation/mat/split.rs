//! Finds the games of a match, and tells each what the lines before it have settled.

use super::line::{Header, Line};
use crate::games::collection::{Collection, Splitter};

pub(in crate::games::backgammon::notation) const COLLECTION: Collection = Collection {
    splitter: || Box::<Match>::default(),
    piece_end: b'\n',
    first_bytes: b";#[+Gg0123456789",
    // A match without the cube is another game.
    rules: || serde_json::json!({"cube": true}),
};

#[derive(Default)]
struct Match {
    header: Header,
    /// What was said after the last row, which is the header of any match that follows.
    next_header: Header,
    has_game: bool,
}

impl Splitter for Match {
    fn next_start(&mut self, line: &str) -> Option<usize> {
        let line = Line::read(line);
        match line {
            Line::Title(_) if std::mem::take(&mut self.has_game) => return Some(0),
            Line::Title(_) | Line::Row(_) => {
                self.has_game = true;
                self.next_header = Header::default();
            }
            Line::Length(_) => self.header = self.next_header,
            _ => {}
        }
        self.header.read(&line);
        self.next_header.read(&line);
        None
    }

    fn preamble(&self) -> String {
        let Header { length, score, jacoby, crawford, is_variant } = self.header;
        // `score` is still that of the game before.
        let was_before_match_point =
            length.zip(score).map(|(length, score)| !score.contains(&length.saturating_sub(1)));
        let crawford = crawford.or(was_before_match_point);
        let switch = |is_on| if is_on { "On" } else { "Off" };
        let lines = [
            length.map(|length| format!("{length} point match\n")),
            Some(format!("; [Jacoby \"{}\"]\n", switch(jacoby))),
            crawford.map(|is_on| format!("; [CrawfordGame \"{}\"]\n", switch(is_on))),
            is_variant.then(|| "; [Variation \"Other\"]\n".to_owned()),
        ];
        lines.into_iter().flatten().collect()
    }
}
