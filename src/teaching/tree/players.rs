//! Trees with a value for each of several players.

use super::Node;
use super::reading::{TreeObject, fault};
use crate::input::{InputCode, InputError};
use crate::search::Side;
use crate::search::textbook::Multiplayer;

pub(super) const MAX_PLAYERS: u8 = 16;
/// Fewer than a plain tree may have, since the reply gives each node every player's value.
const MAX_NODES: usize = 100_000;

/// What the nodes read so far say about who plays. Each fact comes with the path to its node.
#[derive(Default)]
pub(super) struct Players {
    /// The first node with a value, and for how many players it has one; `None` for a plain number.
    first_valued: Option<(String, Option<usize>)>,
    highest_named: Option<(String, u8)>,
    first_with_kind: Option<String>,
}

impl Players {
    /// Checks the node at `path` against those before it.
    pub fn note(&mut self, path: &str, node: &TreeObject) -> Result<(), InputError> {
        let count = node.values.as_ref().map(Vec::len);
        if count.is_some() && node.value.is_some() {
            return Err(fault(path, "has both value and values; give it one or the other"));
        }
        if count.is_some_and(|count| count < 2) {
            return Err(fault(path, "has too few values; give one for each player"));
        }
        if count.is_some() || node.value.is_some() {
            let (first, expected) = self.first_valued.get_or_insert_with(|| (path.into(), count));
            if count != *expected {
                let [found, expected] = [count, *expected]
                    .map(|count| count.map_or("one plain value".into(), |n| format!("{n} values")));
                let what = format!(
                    "has {found} but {first} has {expected}; give every leaf one for each player"
                );
                return Err(fault(path, &what));
            }
        }
        if node.player > self.highest_named.as_ref().map(|&(_, player)| player) {
            self.highest_named = node.player.map(|player| (format!("{path}.player"), player));
        }
        if node.kind.is_some() {
            self.first_with_kind.get_or_insert_with(|| path.into());
        }
        Ok(())
    }

    /// Checks a tree of `nodes` as a whole, and if it has players, gives each node its own.
    pub fn settle(self, root: &mut Node, nodes: usize) -> Result<(), InputError> {
        let Some((_, Some(count))) = self.first_valued else {
            return self.highest_named.map_or(Ok(()), |(path, _)| {
                Err(fault(&path, "needs leaves with values, one for each player; or use kind"))
            });
        };
        if let Some((path, player)) = self.highest_named
            && usize::from(player) >= count
        {
            let what = format!("is {player}, but the {count} players are 0 to {}", count - 1);
            return Err(fault(&path, &what));
        }
        if let Some(path) = self.first_with_kind {
            let what = "has a kind, which a tree with values cannot; name its player instead";
            return Err(fault(&path, what));
        }
        if nodes > MAX_NODES {
            let detail = format!("a tree with values may have {MAX_NODES} nodes, not {nodes}");
            return Err(InputError::new(InputCode::TooLarge, "tree", detail));
        }
        root.seat_players(0, root.player.unwrap_or(0), count as u8);
        Ok(())
    }
}

impl Node {
    /// Gives this node to the player `in_turn` unless it names another, and so on down.
    fn seat_players(&mut self, in_turn: u8, root_player: u8, count: u8) {
        let player = *self.player.get_or_insert(in_turn);
        self.chooser = if player == root_player { Side::First } else { Side::Second };
        self.value = self.values.as_ref().map(|values| values[usize::from(root_player)]);
        for child in &mut self.children {
            child.seat_players((player + 1) % count, root_player, count);
        }
    }
}

impl<'a> Multiplayer for &'a Node {
    type Payoffs = &'a [f64];

    fn player(&self) -> usize {
        self.player.unwrap_or_default().into()
    }

    fn payoffs(&self) -> &'a [f64] {
        // Reading checked that every node at which the search can stop has them.
        self.values.as_deref().unwrap_or_default()
    }
}
