// A position as a request takes it.

/** What replies and records hold besides a position itself. */
const DERIVED = new Set([
  ...[
    "status",
    "view",
    "diagram",
    "warnings",
    "position_id",
    "match_id",
    "xgid",
    "legal_moves",
    "legal_move_details",
  ],
  ...["format", "game", "history", "engine", "seats", "hints", "clock", "resigned", "retired"],
]);

/** @param {object} source a position, or a record for its start */
export const setupOf = (source) =>
  Object.fromEntries(Object.entries(source).filter(([field]) => !DERIVED.has(field)));
