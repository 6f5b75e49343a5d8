//! Cycles, and the graph history interaction (GHI) that they bring.
//!
//! Only the side that needs more than a draw is hurt by a repetition, and its shortest way to a goal
//! never visits a position twice. So the current path cannot forbid a proof, and the TT holds for any
//! path. The game before the search can: a position that has stood twice is a draw at once. Those
//! positions are fixed for a search, and are part of the key that its proofs are stored under.

use crate::search::tt::Key;
use crate::search::{Score, Searchable, Side};

/// With `REPEATS`: the positions that have stood twice, the root's own occurrence included.
pub(in crate::search) struct Repeated {
    /// Each earlier position, and the root.
    seen: Vec<Key>,
    twice: Vec<Key>,
    /// A hash of `twice`.
    salt: Key,
}

impl Repeated {
    pub fn new<G: Searchable>(root: &G, earlier: &[Key]) -> Self {
        let seen =
            if G::REPEATS { [earlier, &[root.repetition_key()]].concat() } else { Vec::new() };
        let mut once = std::collections::HashSet::new();
        let twice: Vec<_> = seen.iter().copied().filter(|&key| !once.insert(key)).collect();
        let salt = twice.iter().fold(Key::new(0), |salt, &key| salt.mixed(key));
        Self { seen, twice, salt }
    }

    /// Whether reaching `position` draws by its third occurrence.
    #[inline(always)]
    pub fn draws<G: Searchable>(&self, position: &G) -> bool {
        G::REPEATS && !self.twice.is_empty() && self.twice.contains(&position.repetition_key())
    }

    /// How often a position stood before the search began.
    pub(super) fn occurrences(&self, identity: Identity) -> usize {
        self.seen.iter().filter(|&&key| key == identity.key).count()
    }

    /// Whether play from `root` may reach such a draw.
    pub fn is_in_reach<G: Searchable>(&self, root: &G) -> bool {
        let mut recent = self.seen.iter().rev().take(root.reversible_plies().saturating_add(1));
        recent.any(|key| self.twice.contains(key))
    }

    /// The key of a position's proofs. Once some positions draw, a mirror image or the same board with
    /// another margin banked may differ in value, so they no longer share an entry.
    #[inline(always)]
    pub(super) fn tt_key<G: Searchable>(&self, position: &G) -> Key {
        if !G::REPEATS || self.twice.is_empty() {
            return position.key();
        }
        let banked = Key::new(position.banked().cast_unsigned().into());
        self.salt.mixed(position.key()).mixed(position.repetition_key()).mixed(banked)
    }
}

/// Equal for two positions of a line if play has come full circle. A key may leave out the other two.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Identity {
    key: Key,
    side: Side,
    banked: Score,
}

impl Identity {
    /// The identity of `position`, whose key is `key`.
    #[inline(always)]
    pub fn of<G: Searchable>(position: &G, key: Key) -> Self {
        let key = if G::REPEATS { position.repetition_key() } else { key };
        Self { key, side: position.to_move(), banked: position.banked() }
    }
}

/// The positions from a move of the root down to the current node.
pub(super) struct Path {
    line: Vec<Identity>,
    /// A counting Bloom filter over `line`, which spares nearly all scans of it.
    filter: [u16; 1 << u8::BITS],
}

impl Path {
    pub fn new() -> Self {
        Self { line: Vec::new(), filter: [0; _] }
    }

    #[inline(always)]
    pub fn contains(&self, identity: Identity) -> bool {
        self.filter[usize::from(identity.key.byte())] > 0 && self.line.contains(&identity)
    }

    /// How often the position is on the path, whatever was banked at the time.
    pub fn occurrences(&self, identity: Identity) -> usize {
        self.line.iter().filter(|earlier| earlier.key == identity.key).count()
    }

    #[inline(always)]
    pub fn push(&mut self, identity: Identity) {
        self.filter[usize::from(identity.key.byte())] += 1;
        self.line.push(identity);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(identity) = self.line.pop() {
            self.filter[usize::from(identity.key.byte())] -= 1;
        }
    }

    pub fn clear(&mut self) {
        while !self.line.is_empty() {
            self.pop();
        }
    }
}
