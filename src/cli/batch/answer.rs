//! Answers one entry as its route would.

use serde::Serialize;
use serde_json::Value;

use crate::cli::entries::Content;
use crate::engine::{Clock, GameKind, Position, Query, ReplayBudget};
use crate::games::{Export, Setup};
use crate::http::{
    AnalysisRequest, Code, MAX_BODY_BYTES, PositionWithMoves, Problem, ReviewRequest, Search,
    SearchRequest,
};
use crate::input::{self, Fields, InputError, Request};
use crate::search::Searcher;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Route {
    BestMove,
    Analysis,
    Review,
    Position,
}

pub(super) struct Answerer {
    pub game: GameKind,
    pub route: Option<Route>,
    /// How to write a review, if not as JSON.
    pub export: Option<Export>,
    pub defaults: Query,
}

impl Answerer {
    /// The reply, with its line end.
    pub fn answer(&self, searcher: &mut Searcher, content: Content) -> Result<String, Problem> {
        let is_game = matches!(content, Content::Game(_)) || self.export.is_some();
        let route = self.route.unwrap_or(if is_game { Route::Review } else { Route::BestMove });
        let game = &self.game;
        let body = body(content)?;
        match route {
            Route::Position => {
                let SearchRequest { setup, search } = self.read(body)?;
                line(&PositionWithMoves::of(&self.open(
                    searcher,
                    setup,
                    &Search { only: None, ..search },
                )?))
            }
            Route::BestMove => {
                let SearchRequest { setup, search } = self.read(body)?;
                let position = self.open(searcher, setup, &search)?;
                line(&position.best_move(searcher, &search.query.or(self.defaults))?)
            }
            Route::Analysis => {
                let AnalysisRequest { setup, analysis } = self.read(body)?;
                let position = self.open(searcher, setup, &analysis.search)?;
                let query = analysis.search.query.or(self.defaults);
                line(&position.analysis(searcher, &query, analysis.top)?)
            }
            Route::Review => {
                let ReviewRequest { setup, query } = self.read(body)?;
                let query = query.or(self.defaults);
                let clock = Clock::local(&query);
                match self.export {
                    Some(export) => Ok(game.annotate(setup, searcher, &query, clock, export)?),
                    None => line(&game.review(setup, searcher, &query, clock)?),
                }
            }
        }
    }

    fn open(
        &self,
        searcher: &mut Searcher,
        setup: Setup,
        search: &Search,
    ) -> Result<Position, InputError> {
        let query = search.query.or(self.defaults);
        let clock = Clock::local(&query);
        let budget = &mut ReplayBudget::new(searcher, query.time_ms, clock);
        search.restrict(self.game.open_within(setup, budget)?, searcher, clock)
    }

    fn read<R: Request>(&self, body: Value) -> Result<R, InputError> {
        R::read_offering(Fields::new("", Some(body))?, &|field| self.game.profile.takes(field))
    }
}

fn body(content: Content) -> Result<Value, Problem> {
    match content {
        Content::Game(request) => Ok(request),
        Content::Request(text) => input::json::parse(text.as_bytes()).map_err(|error| {
            let detail = format!("the line is not JSON: {error}; write one whole request a line");
            Problem::new(Code::InvalidJson, detail.replace("at line 1 column", "at column"))
        }),
        Content::TooLarge => {
            let detail = format!("the entry is over the limit of {MAX_BODY_BYTES} bytes");
            Err(Problem::new(Code::BodyTooLarge, detail))
        }
    }
}

fn line(reply: &impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(reply).map(|text| text + "\n").map_err(Problem::internal)
}
