//! Names for the JSON whose form depends on the game. A reply's field refers to one of these, and the
//! OpenAPI document fills it in from the games that are served.

use utoipa::ToSchema;

/// A game's options. Each game takes only its own.
#[derive(ToSchema)]
pub(crate) struct Rules;

/// A board. Replies hold the game's canonical form.
#[derive(ToSchema)]
pub(crate) struct Board;

/// A move. Replies hold the game's canonical form.
#[derive(ToSchema)]
pub(crate) struct Move;

/// What a client needs to offer and animate a move.
#[derive(ToSchema)]
pub(crate) struct MoveDetail;
