//! Why work that must be done whole, a trace or a review, gave no answer.

use crate::games::InputError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineError {
    #[error(transparent)]
    Input(#[from] InputError),
    /// Part of the answer would mislead.
    #[error("there was no time to finish; try again shortly")]
    Interrupted,
}

impl EngineError {
    /// Where the caller set the time that ran out, more time is the mend.
    pub fn under(self, time_ms: Option<u64>) -> Self {
        match (self, time_ms) {
            (Self::Interrupted, Some(time_ms)) => {
                let detail = format!(
                    "{time_ms} ms, any wait for a worker included, was too little to finish; raise time_ms"
                );
                InputError::invalid("time_ms", detail).into()
            }
            (error, _) => error,
        }
    }
}
