//! Why a session could not be read or changed. Unless the store could not confirm a change, it is left as it was.

use super::store::StoreError;
use crate::engine::pool::PoolError;
use crate::input::InputError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SessionError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("there is no such session; it may have expired or been deleted")]
    Unknown,
    #[error("the session has changed since that version; read it again")]
    StaleVersion,
    #[error("the game is over; undo, or start a new session")]
    GameOver,
    #[error("it is the engine's turn; post to engine-move first")]
    EngineToMove,
    #[error("there is no move of yours to take back")]
    NothingToUndo,
    #[error("the game was lost on time, and undo gives no time back")]
    OutOfTime,
    #[error("it is another side's turn; follow the session's events, or read it again")]
    NotYourTurn,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("that would show what is hidden, so it waits until the game is over")]
    HiddenUntilOver,
    #[error("this seat has a search running; wait for its answer")]
    AlreadyAsking,
    #[error("the server is shutting down")]
    Stopping,
    #[error("the stored session cannot be read: {0}")]
    Unreadable(String),
    #[error("the system gave no random numbers: {0}")]
    NoEntropy(getrandom::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Pool(#[from] PoolError),
}

/// Bytes from the system's secure generator.
pub(super) fn secret<const N: usize>() -> Result<[u8; N], SessionError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(SessionError::NoEntropy)
}
