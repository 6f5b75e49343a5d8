//! What is wrong with a caller's input.

/// The kind of fault in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputCode {
    /// No game has that name.
    UnknownGame,
    /// No field has that name.
    UnknownField,
    /// A field that is needed was left out.
    MissingField,
    /// A value has the wrong type, is out of range, or does not go with another.
    InvalidValue,
    /// The board is in none of the game's forms.
    InvalidBoard,
    /// No game could have reached the board.
    ImpossibleBoard,
    /// The board, or whose turn it is, can be read in two ways.
    AmbiguousBoard,
    /// A move is unreadable or against the rules.
    IllegalMove,
    /// The work asked for is past a stated limit.
    TooLarge,
    /// A trace or a review was stopped part way, and part of one would mislead. The input may be fine.
    Interrupted,
    /// A game's script threw, ran too long or returned the wrong shape.
    ScriptFailed,
}

/// A refused input: the cause, the remedy, and where to look.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct InputError {
    /// The kind of fault.
    pub code: InputCode,
    /// The path to the value at fault, such as `moves[3]`; empty for the input as a whole.
    pub field: String,
    /// The cause and the remedy, in words.
    pub detail: String,
    /// For an impossible board, a stable name for why it is.
    pub reason: Option<&'static str>,
}

impl InputError {
    pub(crate) fn new(
        code: InputCode,
        field: impl Into<String>,
        detail: impl Into<String>,
    ) -> Self {
        Self { code, field: field.into(), detail: detail.into(), reason: None }
    }

    /// Refuses the value of `field`, such as `rules.size`.
    pub fn invalid(field: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(InputCode::InvalidValue, field, detail)
    }

    /// Refuses a board.
    pub fn invalid_board(detail: impl Into<String>) -> Self {
        Self::new(InputCode::InvalidBoard, "board", detail)
    }

    pub(crate) fn impossible(reason: &'static str, detail: impl Into<String>) -> Self {
        Self { reason: Some(reason), ..Self::new(InputCode::ImpossibleBoard, "board", detail) }
    }

    /// The board leaves open whose turn it is.
    pub(crate) fn turn_unknown(why: &str, sides: &[&str]) -> Self {
        let sides = sides.join("\" or \"");
        let detail = format!("{why}, so whose turn it is is ambiguous; set to_move to \"{sides}\"");
        Self::new(InputCode::AmbiguousBoard, "to_move", detail)
    }

    /// `to_move` says one side, and the board the other.
    pub(crate) fn wrong_turn(why: &str, actual: &str) -> Self {
        let detail =
            format!("to_move contradicts the board: {why}; set it to \"{actual}\" or leave it out");
        Self::impossible("wrong_turn", detail).at("to_move")
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(InputCode::Interrupted, "", "there was no time to finish; try again shortly")
    }

    /// Blames an interruption on a time that the caller set, and that has run out.
    pub(crate) fn under(self, time_ms: Option<u64>) -> Self {
        time_ms.filter(|_| self.code == InputCode::Interrupted).map_or(self, |time_ms| {
            let detail = format!(
                "{time_ms} ms, any wait for a worker included, was too little to finish; raise time_ms"
            );
            Self::invalid("time_ms", detail)
        })
    }

    /// Blames this fault on `field`.
    pub(crate) fn at(self, field: impl Into<String>) -> Self {
        Self { field: field.into(), ..self }
    }
}
