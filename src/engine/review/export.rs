//! A review as notes to a game in its own text form.

use super::{Grade, Review, SideSummary, review};
use crate::engine::{Clock, GameKind, Position, Query, ReplayBudget};
use crate::games::{Export, Note, Setup, Transcript};
use crate::input::InputError;
use crate::search::Searcher;

impl Review {
    /// `game`, which is the one reviewed, with a note to each move and a preface that sums them up.
    pub(crate) fn annotating<'a>(&'a self, game: Transcript<'a>) -> Transcript<'a> {
        let notes = self.moves.iter().map(|graded| {
            let mark = match graded.grade {
                Grade::Best | Grade::Good | Grade::Unclear => "",
                Grade::Inaccuracy => "?!",
                Grade::Mistake => "?",
                Grade::Blunder => "??",
            };
            Note {
                mark,
                score: graded.score,
                comment: graded.reason.map_or("", |_| &graded.explanation),
                better_line: graded.reason.map_or(&[], |_| &graded.best_line),
            }
        });
        let accuracy = |own: &SideSummary| match own.accuracy {
            Some(accuracy) => format!("{} {accuracy:.0}", own.side),
            None => format!("{} not graded", own.side),
        };
        let accuracies: Vec<_> = self.summary.iter().map(accuracy).collect();
        let warnings = self.warnings.iter().map(|warning| format!(" Warning: {warning}."));
        let preface =
            format!("Accuracy: {}.{}", accuracies.join(", "), warnings.collect::<String>());
        Transcript { notes: notes.collect(), preface: Some(preface), ..game }
    }
}

impl GameKind {
    /// The review of `setup`, as `export` writes it.
    pub fn annotate(
        &self,
        setup: Setup,
        searcher: &mut Searcher,
        query: &Query,
        clock: Clock,
        (_, write): Export,
    ) -> Result<String, InputError> {
        let source = self.source(&setup);
        let mut turns = Vec::new();
        let budget = &mut ReplayBudget::new(searcher, query.time_ms, clock);
        let last = Position::replay(self, setup, Some(&mut turns), budget)?;
        let review = review(searcher, &last, &turns, query, clock)?;
        let start = turns.first().map_or(&last, |turn| &turn.before).snapshot();
        let moves = turns.iter().map(|turn| &turn.played).collect();
        let game =
            Transcript::new((&start.board, start.to_move, &start.rules), moves, last.ending());
        let extras = start.extras.clone().into_iter().chain(last.last_fields()).collect();
        Ok(write(&review.annotating(Transcript { source: source.as_deref(), extras, ..game })))
    }
}
