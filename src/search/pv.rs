//! The triangular PV table: the principal variation from each ply of the current path.

pub(super) struct PvTable<M> {
    /// Each line is kept last move first, so that putting a move before it is a push.
    reversed: Vec<Vec<M>>,
}

impl<M: Copy> PvTable<M> {
    pub fn new() -> Self {
        Self { reversed: Vec::new() }
    }

    /// Starts a node at `ply`, with no line yet.
    #[inline]
    pub fn clear(&mut self, ply: usize) {
        if self.reversed.len() < ply + 2 {
            self.reversed.resize_with(ply + 2, Vec::new);
        }
        self.reversed[ply].clear();
    }

    /// The line at `ply` becomes `best`, followed by the line just found below it.
    #[inline]
    pub fn improve(&mut self, ply: usize, best: M) {
        self.reversed.swap(ply, ply + 1);
        self.reversed[ply].push(best);
    }

    pub fn line(&self, ply: usize) -> Vec<M> {
        self.reversed.get(ply).into_iter().flatten().rev().copied().collect()
    }
}
