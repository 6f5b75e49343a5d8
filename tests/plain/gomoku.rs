//! A slow, plain model of gomoku on 15×15, which shares nothing with the engine. The tests and the
//! benchmarks both judge the engine by it.

const SIDE: isize = 15;
const CELLS: usize = 225;

#[derive(Clone)]
pub struct Board {
    cells: [u8; CELLS],
    pub mover: u8,
}

impl Board {
    /// Stones scattered about the centre, in turn, such that nobody has four in a window of five.
    pub fn scattered(stones: usize, mut below: impl FnMut(usize) -> usize) -> Self {
        let mut board = Self { cells: [b'.'; CELLS], mover: b'X' };
        while board.cells.iter().filter(|&&cell| cell != b'.').count() < stones {
            let cell = (2 + below(11)) * 15 + 2 + below(11);
            if board.cells[cell] == b'.'
                && board.after(cell).fives_through(cell, board.mover).is_empty()
            {
                board = board.after(cell);
            }
        }
        board
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.cells).into_owned()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| self.cells[cell] == b'.')
    }

    pub fn after(&self, cell: usize) -> Self {
        let mut next = self.passed();
        next.cells[cell] = self.mover;
        next
    }

    pub fn passed(&self) -> Self {
        Self { cells: self.cells, mover: b'X' + b'O' - self.mover }
    }

    /// The cells that would complete a five of `side`'s that includes `cell`.
    fn fives_through(&self, cell: usize, side: u8) -> Vec<usize> {
        let mut found = Vec::new();
        for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            for first in -4..=0 {
                let window = (first..first + 5).map(|step| {
                    (cell as isize / SIDE + step * down, cell as isize % SIDE + step * across)
                });
                let window = window
                    .filter(|(row, column)| (0..SIDE).contains(row) && (0..SIDE).contains(column))
                    .map(|(row, column)| (row * SIDE + column) as usize);
                if window.clone().filter(|&at| self.cells[at] == side).count() == 4 {
                    found.extend(window.filter(|&at| self.cells[at] == b'.'));
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The plies of the shortest win by continuous fours, if it takes at most `limit`.
    pub fn shortest_win(&self, limit: u32) -> Option<u32> {
        self.wins_by_fours(limit, &[])
            .then(|| (3..=limit).step_by(2).find(|&plies| self.wins_by_fours(plies, &[])))?
    }

    /// `must_block` holds the cells where the other side would make five.
    fn wins_by_fours(&self, plies: u32, must_block: &[usize]) -> bool {
        let allowed = |&cell: &usize| must_block.iter().all(|&block| block == cell);
        self.empty_cells().filter(allowed).any(|cell| {
            let next = self.after(cell);
            match next.fives_through(cell, self.mover)[..] {
                [] => false,
                [block] => {
                    plies >= 5
                        && next.after(block).wins_by_fours(
                            plies - 2,
                            &next.after(block).fives_through(block, next.mover),
                        )
                }
                _ => true,
            }
        })
    }
}
