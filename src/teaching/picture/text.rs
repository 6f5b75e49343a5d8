//! Words and numbers, made fit for a picture.

/// A font, and how a text sits on its point.
#[derive(Clone, Copy)]
pub(in crate::teaching) struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub is_bold: bool,
    pub is_monospace: bool,
    /// Whether the text begins at its point, and is not centred on it.
    pub is_left: bool,
}

impl Font {
    pub const fn of(size: f64) -> Self {
        Self { size, colour: super::INK, is_bold: false, is_monospace: false, is_left: false }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn left(self) -> Self {
        Self { is_left: true, ..self }
    }

    pub const fn coloured(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    /// A generous guess, since the viewer picks the font.
    pub fn width(self, text: &str) -> f64 {
        let ems = |symbol: char| match symbol {
            '\u{2e80}'.. => 1.25,
            _ if self.is_monospace => 0.61,
            ' ' | '.' | ',' | ':' | ';' | '(' | ')' | '/' | 'f' | 'i' | 'j' | 'l' | 't' => 0.34,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
            '0'..='9' | 'a'..='z' | '−' | '+' | '=' | '≤' | '≥' | 'α' | 'β' | '↑' => 0.6,
            '!'..='~' | '∞' => 0.78,
            _ => 1.0,
        };
        text.chars().map(ems).sum::<f64>() * self.size
    }

    /// Breaks `text` between words, into lines that fit in `width`.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(word) < width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

/// `text` with nothing that a picture's format could not hold.
pub(in crate::teaching) fn printable(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// The first `most` characters of `name`, with a mark if there were more.
pub(in crate::teaching) fn shortened(name: &str, most: usize) -> String {
    name.char_indices().nth(most).map_or(name.to_owned(), |(end, _)| format!("{}…", &name[..end]))
}

/// To three decimals, or to three digits where that would show nothing or too much.
pub(in crate::teaching) fn short_number(value: f64) -> String {
    let text = match value.abs() {
        0.0 => "0".to_owned(),
        0.001..1e9 => format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        _ => format!("{value:.2e}"),
    };
    text.replace('-', "−")
}
