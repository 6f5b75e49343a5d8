//! The tuned search on small games that are made to test it, through the public API.

mod cycles;
mod extra_turns;
mod extremes;
mod graph;
mod margins;
mod mcts;
mod root;
mod torn_entries;
