//! Traces a textbook search of a game's position.

use super::{Clock, Position, Query};
use crate::games::Profile;
use crate::input::InputError;
use crate::search::Searcher;
use crate::search::plan::Algorithm;
use crate::teaching::trace::{Trace, TraceOptions, TracePlan};

/// The most nodes, pruned ones included, in the trace of a game.
pub(crate) const MAX_TRACE_NODES: usize = 50_000;

impl Position {
    /// Records a textbook search, with the side to move as MAX. One of over 50,000 nodes is refused
    /// with a depth that would fit.
    ///
    /// ```
    /// use minimaxd::search::Searcher;
    /// use minimaxd::teaching::TraceOptions;
    /// use minimaxd::{Position, Setup};
    /// use serde_json::json;
    ///
    /// let setup = Setup::from_json(json!({"board": ["XOX", "O.X", "..O"], "to_move": "X"}))?;
    /// let position = Position::open("tic-tac-toe", setup)?;
    /// let trace = position.trace(&mut Searcher::new(0), TraceOptions::default())?;
    /// assert_eq!((trace.value, trace.tree().children().count()), (0.0, 3));
    /// # Ok::<(), minimaxd::InputError>(())
    /// ```
    pub fn trace(
        &self,
        searcher: &mut Searcher,
        options: TraceOptions,
    ) -> Result<Trace, InputError> {
        self.trace_within(searcher, options, MAX_TRACE_NODES, None, Clock::local(&Query::default()))
    }

    pub(crate) fn trace_within(
        &self,
        searcher: &mut Searcher,
        options: TraceOptions,
        max_nodes: usize,
        time_ms: Option<u64>,
        clock: Clock,
    ) -> Result<Trace, InputError> {
        let Profile { has_luck, has_payoffs, is_hidden, .. } = *self.game.profile;
        if is_hidden {
            return Err(InputError::invalid(
                "",
                "the textbook searches need the whole state, so a game with hidden information has no trace",
            ));
        }
        if (has_luck || has_payoffs) && options.is_classroom() {
            let detail =
                "a game with luck or payoffs is scored by its expected result; leave classroom out";
            return Err(InputError::invalid("classroom", detail));
        }
        let usual = match (has_payoffs, has_luck) {
            (true, _) => Algorithm::MaxN,
            (false, true) => Algorithm::Expectiminimax,
            (false, false) => Algorithm::AlphaBeta,
        };
        let algorithm = options.algorithm_or(usual);
        let query = Query { algorithm: Some(algorithm), time_ms, ..Query::default() };
        self.check_searchable(&query, clock)?;
        let limits = query.limits(clock, clock.max_time_ms);
        let plan = TracePlan { algorithm, options, max_nodes, limits };
        let trace =
            self.state.trace(searcher, plan).map(|trace| trace.with_warnings(&self.warnings));
        trace.map_err(|error| error.under(clock.if_spent(time_ms)))
    }
}
