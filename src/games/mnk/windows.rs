//! Line patterns, kept up to date stone by stone.
//!
//! A window is k cells in a row. It is live for a side while that side could still win by filling
//! it, and then all that matters is how many stones are missing: one is a four, in gomoku's terms,
//! and two a three.

use crate::games::grid::DIRECTIONS;

pub(super) const MAX_SIDE: usize = 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rules {
    pub rows: u8,
    pub columns: u8,
    pub in_a_row: u8,
    pub overline_wins: bool,
}

/// A window, by its first cell.
#[derive(Clone, Copy)]
pub(super) struct Window {
    start: usize,
    direction: usize,
    step: usize,
}

impl Rules {
    pub const TIC_TAC_TOE: Self = Self { rows: 3, columns: 3, in_a_row: 3, overline_wins: true };

    pub fn cells(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    pub fn centre(self) -> usize {
        usize::from(self.rows / 2) * usize::from(self.columns) + usize::from(self.columns / 2)
    }

    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        let columns = u32::from(self.columns);
        ((cell as u32 / columns) as usize, (cell as u32 % columns) as usize)
    }

    /// The line through `cell` in each direction.
    #[inline(always)]
    pub fn lines(self, cell: usize) -> [Line; 4] {
        let (up, left) = self.row_and_column(cell);
        let (down, right) = (usize::from(self.rows) - 1 - up, usize::from(self.columns) - 1 - left);
        let room = [
            (left, right),
            (up, down),
            (up.min(left), down.min(right)),
            (up.min(right), down.min(left)),
        ];
        std::array::from_fn(|direction| {
            let ((rows, columns), (behind, ahead)) = (DIRECTIONS[direction], room[direction]);
            let step = (rows * isize::from(self.columns) + columns) as usize;
            Line { cell, direction, step, behind, ahead, length: self.in_a_row.into() }
        })
    }
}

/// The cells on either side of `cell` in one direction.
#[derive(Clone, Copy)]
pub(super) struct Line {
    cell: usize,
    direction: usize,
    step: usize,
    behind: usize,
    ahead: usize,
    length: usize,
}

impl Line {
    #[inline(always)]
    fn window(self, start: usize) -> Window {
        Window { start, direction: self.direction, step: self.step }
    }

    /// The windows that hold the cell.
    #[inline(always)]
    pub fn windows(self) -> impl Iterator<Item = Window> {
        let offsets =
            (self.length - 1).saturating_sub(self.ahead)..self.length.min(self.behind + 1);
        offsets.map(move |offset| self.window(self.cell - offset * self.step))
    }

    /// The windows that end next to the cell.
    pub fn neighbours(self) -> impl Iterator<Item = Window> {
        let before =
            (self.behind >= self.length).then(|| self.window(self.cell - self.length * self.step));
        before
            .into_iter()
            .chain((self.ahead >= self.length).then(|| self.window(self.cell + self.step)))
    }

    /// The window that starts at the cell.
    fn onwards(self) -> Option<Window> {
        (self.ahead + 1 >= self.length).then(|| self.window(self.cell))
    }
}

impl Window {
    #[inline(always)]
    pub fn cells(self, rules: Rules) -> impl Iterator<Item = usize> {
        (0..usize::from(rules.in_a_row)).map(move |offset| self.start + offset * self.step)
    }
}

/// A tally of one side's live windows through a cell, packed so that an update is one addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Promise(u32);

impl Promise {
    const FIELD: u32 = 0x7f;

    /// At most 76 windows cross a cell: seven bits each for those missing 1, 2 and 3, and 11 for the rest.
    #[inline(always)]
    fn of_window(missing: u8) -> u32 {
        const BY_MISSING: [u32; 6] = [0, 1 << 25, 1 << 18, 1 << 11, 4, 1];
        BY_MISSING[usize::from(missing).min(5)]
    }

    /// The windows that miss `missing` stones, from 1 to 3.
    #[inline(always)]
    pub fn windows_missing(self, missing: u32) -> u32 {
        self.0 >> (32 - 7 * missing) & Self::FIELD
    }

    /// How much a stone here would do: four times as much for each stone that a window already has.
    #[inline(always)]
    pub fn weight(self) -> u32 {
        (self.0 & 0x7ff)
            + 16 * self.windows_missing(3)
            + 64 * self.windows_missing(2)
            + 256 * self.windows_missing(1)
    }
}

/// One side's windows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Windows<const CELLS: usize> {
    /// The stones missing, by first cell and direction; 0 once a window is dead or full.
    missing: [[u8; 4]; CELLS],
    /// For taken cells too, where it means nothing.
    pub promise: [Promise; CELLS],
    /// How many live windows miss each number of stones.
    pub live: [u16; MAX_SIDE + 1],
}

impl<const CELLS: usize> Windows<CELLS> {
    pub fn new(rules: Rules) -> Self {
        let mut windows = Self {
            missing: [[0; 4]; CELLS],
            promise: [Promise(0); CELLS],
            live: [0; MAX_SIDE + 1],
        };
        for window in
            (0..rules.cells()).flat_map(|cell| rules.lines(cell)).filter_map(Line::onwards)
        {
            windows.set(rules, window, rules.in_a_row);
        }
        windows
    }

    #[inline(always)]
    pub fn missing(&self, window: Window) -> u8 {
        self.missing[window.start][window.direction]
    }

    /// Counts an own stone in `window`, and tells whether it fills it.
    #[inline(always)]
    pub fn advance(&mut self, rules: Rules, window: Window) -> bool {
        let missing = self.missing(window);
        if missing > 0 {
            self.set(rules, window, missing - 1);
        }
        missing == 1
    }

    #[inline(always)]
    pub fn kill(&mut self, rules: Rules, window: Window) {
        if self.missing(window) > 0 {
            self.set(rules, window, 0);
        }
    }

    #[inline(always)]
    fn set(&mut self, rules: Rules, window: Window, missing: u8) {
        let before = std::mem::replace(&mut self.missing[window.start][window.direction], missing);
        self.live[usize::from(before)] -= u16::from(before > 0);
        self.live[usize::from(missing)] += u16::from(missing > 0);
        let change = Promise::of_window(missing).wrapping_sub(Promise::of_window(before));
        for cell in window.cells(rules) {
            self.promise[cell].0 = self.promise[cell].0.wrapping_add(change);
        }
    }
}
