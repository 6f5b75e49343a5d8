//! Cuts a file of several games into games, for a request or as a stream.

/// How a game's files hold several games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collection {
    pub splitter: fn() -> Box<dyn Splitter>,
    /// The splitter is given pieces that end with this. No encoding has it within a character.
    pub piece_end: u8,
    /// What such a file may begin with, which tells it from JSON requests.
    pub first_bytes: &'static [u8],
    /// The rules to read a file under, since it comes with no request.
    pub rules: fn() -> serde_json::Value,
}

/// Finds where games begin, in one pass.
pub(crate) trait Splitter: Send {
    /// Reads `piece` up to the start of another game, and gives that offset. It is then given the rest.
    fn next_start(&mut self, piece: &str) -> Option<usize>;

    /// A few lines that tell the game which has just begun what it needs of the text before it.
    fn preamble(&self) -> String {
        String::new()
    }
}

pub(crate) struct GameText {
    /// The line of the file that it begins on.
    pub line: u64,
    pub text: String,
}

pub(crate) struct Games {
    splitter: Box<dyn Splitter>,
    /// A game's text is cut off soon after this.
    max_bytes: usize,
    line: u64,
    /// The game being read.
    pub current: GameText,
}

impl Games {
    pub fn new(collection: Collection, line: u64, max_bytes: usize) -> Self {
        let current = GameText { line, text: String::new() };
        Self { splitter: (collection.splitter)(), max_bytes, line, current }
    }

    /// Reads the next piece, whose line ends are LF, and hands over each game that it completes.
    pub fn read(&mut self, mut piece: &str, mut completed: impl FnMut(GameText)) {
        loop {
            let start = self.splitter.next_start(piece);
            let (own, rest) = piece.split_at(start.unwrap_or(piece.len()));
            self.line += own.matches('\n').count() as u64;
            if self.current.text.len() <= self.max_bytes {
                self.current.text += own;
            }
            if start.is_none() {
                return;
            }
            let next = GameText { line: self.line, text: self.splitter.preamble() };
            completed(std::mem::replace(&mut self.current, next));
            piece = rest;
        }
    }
}

impl Collection {
    /// The game of `text` with this number from 1, and how many games there are.
    pub fn pick(self, text: &str, number: u32) -> (Option<String>, u32) {
        let mut games = Games::new(self, 1, usize::MAX);
        let mut picked = None;
        let mut count = 0;
        let mut completed = |game: GameText| {
            count += 1;
            if count == number {
                picked = Some(game.text);
            }
        };
        for piece in with_lf(text).split_inclusive(char::from(self.piece_end)) {
            games.read(piece, &mut completed);
        }
        completed(games.current);
        (picked, count)
    }
}

/// `text` with LF for each line end, and without the byte-order marks of files that were joined.
pub(crate) fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}
