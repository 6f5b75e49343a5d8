//! Answers one entry as its route would.

use serde::Serialize;
use serde_json::{Value, json};

use super::entries::Content;
use crate::engine::{Clock, GameKind, Query};
use crate::games::Export;
use crate::http::{
    AnalysisRequest, Code, MAX_BODY_BYTES, PositionWithMoves, Problem, SearchRequest,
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
        let is_game = matches!(content, Content::Game { .. }) || self.export.is_some();
        let route = self.route.unwrap_or(if is_game { Route::Review } else { Route::BestMove });
        let (game, body) = (&self.game, body(content)?);
        if route == Route::Analysis {
            let AnalysisRequest { setup, search } = self.read(body)?;
            let query = search.query.or(self.defaults);
            return line(&game.open(setup)?.analysis(searcher, &query, search.top)?);
        }
        let SearchRequest { setup, query } = self.read(body)?;
        let query = query.or(self.defaults);
        let clock = Clock::local(&query);
        match (route, self.export) {
            (_, Some(export)) => Ok(game.annotate(setup, searcher, &query, clock, export)?),
            (Route::Review, _) => line(&game.review(setup, searcher, &query, clock)?),
            (Route::Position, _) => line(&PositionWithMoves::of(&game.open(setup)?)),
            _ => line(&game.open(setup)?.best_move(searcher, &query)?),
        }
    }

    fn read<R: Request>(&self, body: Value) -> Result<R, InputError> {
        R::read_offering(Fields::new("", Some(body))?, &|field| self.game.profile.takes(field))
    }
}

fn body(content: Content) -> Result<Value, Problem> {
    match content {
        Content::Game { field, text } => Ok(json!({field: text})),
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
