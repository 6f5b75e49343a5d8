//! A grid as a console prints it: with bars or spaces between cells, rules between rows, a frame, and
//! labels. Some of those marks can be cells too, so a picture may have several readings.

use serde_json::Value;

use super::cells::Mark;

/// More than a picture of the largest board needs.
const MAX_BYTES: usize = 32 << 10;
/// All of these part one cell from the next, as `|` does.
const BARS: &str = "│┃║¦,;\t";

type Rows = Vec<Vec<String>>;

pub(super) struct Picture {
    /// With `|` for every kind of bar.
    lines: Vec<String>,
    /// The lines of prose above and below it.
    pub captions: Vec<String>,
}

impl Picture {
    /// The picture in a string, or in an array of its lines.
    pub fn of(board: &Value) -> Option<Self> {
        let text = match board {
            Value::Array(lines) => {
                lines.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join("\n")
            }
            other => other.as_str()?.to_owned(),
        };
        let text = Some(text).filter(|text| text.len() <= MAX_BYTES)?.replace("\r\n", "\n");
        let text = text.replace("None", ".");
        let lines = text.trim_matches(['\n', '\u{feff}']).split(['\n', '\r', '/']);
        let (captions, lines): (Vec<_>, Vec<_>) = lines.partition(|line| is_caption(line));
        let mut lines: Vec<_> = lines.into_iter().map(with_plain_bars).collect();
        if let [line] = &lines[..]
            && line.split('|').any(|field| field.trim().chars().count() > 2)
        {
            lines = line.split('|').map(str::to_owned).collect();
        }
        Some(Self { lines, captions: captions.into_iter().map(str::to_owned).collect() })
    }

    /// Whether it has several lines, with bars in them.
    pub fn has_bars(&self) -> bool {
        self.lines.len() > 1 && self.lines.iter().any(|line| line.contains('|'))
    }

    /// Whether a space stands between all cells, and another mark for an empty one.
    pub fn is_spaced(&self) -> bool {
        let is_spaced = |line: &String| {
            let mut words = line.split_whitespace();
            words.clone().count() > 1 && words.all(|word| word.chars().count() == 1)
        };
        let is_empty_cell = |symbol: char| {
            !symbol.is_whitespace()
                && matches!(Mark::from_char(symbol, false), Some(Mark::Blank | Mark::Number(0)))
        };
        let lines: Vec<_> = self.lines.iter().filter(|line| !line.is_empty()).collect();
        let is_ruled = has_dashed_rules(&lines) && lines[1].contains("--");
        let mut lines = lines.into_iter().step_by(if is_ruled { 2 } else { 1 });
        lines.clone().all(is_spaced) && lines.any(|line| line.contains(is_empty_cell))
    }

    /// Each way to read it, as nested arrays of cells, or as a flat array if it is one line.
    pub fn readings(&self) -> Vec<Value> {
        let mut readings = Vec::new();
        for dashes_are_cells in [false, true] {
            let lines = self.without_rules(dashes_are_cells);
            let unlabelled = without_labels(&lines);
            if unlabelled != lines {
                readings.extend(
                    [0, 1].into_iter().filter_map(|margin| every_other_column(&unlabelled, margin)),
                );
            }
            for lines in [unlabelled, lines] {
                match inside_frame(&lines) {
                    Some(inside) => readings.extend(by_position(&inside)),
                    None => readings.extend(frames(&lines).iter().map(|&is_framed| {
                        lines.iter().map(|line| cells(line, is_framed)).collect::<Rows>()
                    })),
                }
            }
        }
        readings
            .extend(every_other_column(&Vec::from_iter(self.lines.iter().map(String::as_str)), 0));
        readings.retain(|rows| rows.first().is_some_and(|row| row.len() > 1));
        let as_json = |rows: Rows| match &rows[..] {
            [flat] if self.lines.len() == 1 => Value::from(flat.clone()),
            _ => rows.into(),
        };
        readings.into_iter().map(as_json).collect()
    }

    /// The lines that hold cells. `---` and `___|___` may be rules or empty rows.
    fn without_rules(&self, dashes_are_cells: bool) -> Vec<&str> {
        let lines: Vec<_> = self.lines.iter().filter(|line| !line.trim().is_empty()).collect();
        let alternates = has_dashed_rules(&lines);
        let is_rule = |line: &&String| {
            let is_heavy = |symbol| "+=:—".contains(symbol) || ('─'..='╿').contains(&symbol);
            let is_light = line.contains("--") || line.contains("__");
            line.chars().all(|symbol| is_heavy(symbol) || "-_| ".contains(symbol))
                && (line.contains(is_heavy)
                    || (line.contains("--") && line.contains('|'))
                    || (!dashes_are_cells && (is_light || (alternates && line.contains('-')))))
        };
        let bands: Vec<_> = lines.split(is_rule).filter(|band| !band.is_empty()).collect();
        // Where rules part all the rows, a row may be padded with lines of nothing but bars.
        let has_cells = |line: &&&String| line.contains(|symbol| !"| ".contains(symbol));
        if bands.len() > 2 && bands.iter().all(|band| band.iter().filter(has_cells).count() < 2) {
            let rows = bands.iter().map(|band| band.iter().find(has_cells).unwrap_or(&band[0]));
            return rows.map(|line| line.as_str()).collect();
        }
        bands.concat().into_iter().map(String::as_str).collect()
    }
}

/// The cells, if spaces both part them and stand for the empty ones, after a `margin` of spaces.
fn every_other_column(lines: &[&str], margin: usize) -> Option<Rows> {
    let width =
        lines.iter().map(|line| line.chars().count()).max()?.saturating_sub(margin).div_ceil(2);
    let row = |line: &&str| {
        let cells = line.chars().skip(margin).step_by(2).chain(std::iter::repeat(' ')).take(width);
        let is_spaced = line.chars().skip(1 - margin).step_by(2).all(char::is_whitespace);
        is_spaced.then(|| cells.map(String::from).collect())
    };
    let is_small = width * lines.len() <= MAX_BYTES;
    is_small.then(|| lines.iter().map(row).collect())?
}

/// What stands between the bars, if each line has just one at either end. Were they inner bars, the
/// middle column would still come out in the middle.
fn inside_frame<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let inside = |line: &&'a str| line.trim().strip_prefix('|')?.strip_suffix('|');
    let is_row = |inside: &&str| !inside.contains('|') && inside.chars().count() > 2;
    lines.iter().map(|line| inside(line).filter(is_row)).collect()
}

/// The readings of lines with no bars, in which a space may be an empty cell.
fn by_position(lines: &[&str]) -> Vec<Rows> {
    let mut readings: Vec<_> =
        [0, 1].into_iter().filter_map(|margin| every_other_column(lines, margin)).collect();
    if lines.iter().any(|line| line.contains(['.', '_', '-', '·', '0'])) {
        readings.push(lines.iter().map(|line| cells(line, false)).collect());
    } else {
        readings.push(lines.iter().map(|line| line.chars().map(String::from).collect()).collect());
    }
    readings
}

/// Whether every other line is of dashes, as `-|-|-` is, and the rows between have none.
fn has_dashed_rules(lines: &[&String]) -> bool {
    let is_in_place = |(index, line): (usize, &&String)| {
        let is_rule = index % 2 == 1;
        line.contains('-') == is_rule && (!is_rule || line.trim_matches(['-', '|', ' ']).is_empty())
    };
    lines.len() >= 5 && lines.len() % 2 == 1 && lines.iter().enumerate().all(is_in_place)
}

/// Whether a line has a word in it, as "Current board:" does.
fn is_caption(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|&letter| Mark::from_char(letter, true).is_none()).count() > 1
            && !["red", "yellow"].iter().any(|colour| word.eq_ignore_ascii_case(colour))
    };
    line.split(|symbol: char| !symbol.is_alphabetic() && symbol != '`').any(is_word)
}

/// `[X][O][ ]`, `['X', 'O', ' '],` and NumPy's `['X' 'O' ' ']` are all `X|O| `.
fn with_plain_bars(line: &str) -> String {
    if line.contains("' '") && !line.contains(',') {
        return Vec::from_iter(line.split('\'').skip(1).step_by(2)).join("|");
    }
    let line = line.strip_suffix("],").unwrap_or(line).replace("][", "|").replace("] [", "|");
    let kept = line.chars().filter(|&symbol| !"[]'\"".contains(symbol));
    let plain = |symbol: char| if symbol.is_whitespace() { ' ' } else { symbol };
    kept.map(|symbol| if BARS.contains(symbol) { '|' } else { plain(symbol) }).collect()
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split([' ', '|']).filter(|word| !word.is_empty())
}

/// Whether `labels` count up or down by ones, in numbers or letters.
fn are_labels<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let place = |label: &str| {
        let label = label.trim_end_matches([':', '.', ')']);
        let letter = label.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        label.parse().ok().or(letter.map(|letter| (letter.to_ascii_lowercase() as u8) - b'a'))
    };
    let Some(mut places) = labels.map(place).collect::<Option<Vec<u8>>>() else { return false };
    if places.first() > places.last() {
        places.reverse();
    }
    // Go boards have no column I.
    let follows = |pair: &[u8]| pair[0].checked_add(1) == Some(pair[1]) || pair == [7, 9];
    places.len() > 2 && places[0] <= 1 && places.windows(2).all(follows)
}

fn without_labels<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_row = |&(index, line): &(usize, &str)| {
        (index > 0 && index + 1 < lines.len()) || !are_labels(words(line))
    };
    let mut rows: Vec<_> =
        lines.iter().copied().enumerate().filter(is_row).map(|(_, row)| row).collect();
    let first = |row: &'a str| words(row).next().unwrap_or_default();
    if are_labels(rows.iter().map(|&row| first(row))) {
        let is_repeated = rows.iter().all(|&row| words(row).next_back() == Some(first(row)));
        // What is left of a bar that stood after the labels would look like an empty column.
        let is_fenced = rows
            .iter()
            .all(|row| row.split_once('|').is_some_and(|(label, _)| words(label).count() < 2));
        for row in &mut rows {
            let label = first(row);
            *row = row.split_once(label).map_or(*row, |(_, rest)| rest);
            if is_repeated {
                *row = row.rsplit_once(label).map_or(*row, |(rest, _)| rest);
            }
            if is_fenced {
                *row = row.trim_start();
            }
        }
    }
    rows
}

/// Whether the outermost bars are a frame, or have empty cells outside them.
fn frames(lines: &[&str]) -> &'static [bool] {
    if !lines.iter().all(|line| line.trim_start().starts_with('|')) {
        &[false]
    } else if lines.iter().all(|line| line.starts_with('|') && line.matches('|').count() > 3) {
        &[true]
    } else {
        &[true, false]
    }
}

fn cells(line: &str, is_framed: bool) -> Vec<String> {
    let inside = line.trim_start().strip_prefix('|').filter(|_| is_framed);
    let line = inside.map_or(line, |inside| inside.trim_end().strip_suffix('|').unwrap_or(inside));
    if line.contains('|') {
        line.split('|').map(|cell| cell.trim_matches([' ', '_']).to_owned()).collect()
    } else if line.trim().contains(' ') {
        words(line).map(str::to_owned).collect()
    } else {
        line.trim().chars().map(String::from).collect()
    }
}
