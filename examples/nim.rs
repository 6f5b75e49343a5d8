//! Nim on the library's searches. docs/adding-a-game.md walks through it.

use minimaxd::search::score::WIN;
use minimaxd::search::textbook::{self, Algorithm};
use minimaxd::search::{Game, Key, Limits, Options, Score, Searchable, Searcher, Side, auto};

/// Take any number of sticks from one heap. Whoever takes the last stick wins.
#[derive(Clone, Copy)]
struct Nim {
    heaps: [u8; 3],
    to_move: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Take {
    heap: usize,
    sticks: u8,
}

impl Game for Nim {
    type Move = Take;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn legal_moves(&self) -> impl Iterator<Item = Take> {
        (0..3).flat_map(|heap| (1..=self.heaps[heap]).map(move |sticks| Take { heap, sticks }))
    }

    fn play(&self, take: Take) -> Self {
        let mut heaps = self.heaps;
        heaps[take.heap] -= take.sticks;
        Self { heaps, to_move: !self.to_move }
    }

    fn final_value(&self) -> Option<Score> {
        (self.heaps == [0; 3]).then_some(-WIN)
    }

    fn estimate(&self) -> Score {
        0
    }
}

impl Searchable for Nim {
    const MOVE_INDICES: usize = 3 * 256;

    fn key(&self) -> Key {
        let mut heaps = self.heaps;
        heaps.sort_unstable();
        Key::new(u32::from_le_bytes([heaps[0], heaps[1], heaps[2], 0]).into())
    }

    fn move_index(take: Take) -> u16 {
        take.heap as u16 * 256 + u16::from(take.sticks)
    }

    fn solver_share(&self) -> u64 {
        16
    }
}

fn main() {
    let start = Nim { heaps: [3, 4, 5], to_move: Side::First };
    let mut searcher = Searcher::new(16 << 20);
    let plain = textbook::search(&mut searcher, &start, Algorithm::Minimax, Limits::default());
    let tuned = auto(&mut searcher, &start, Limits::default(), Options::default());
    for (name, report) in [("minimax", &plain), ("auto", &tuned)] {
        let best = &report.lines[0];
        println!("{name}: {:?} scores {} after {} nodes", best.first, best.score, report.nodes);
        // Nim's theory: the winning move leaves heaps whose exclusive or is zero.
        assert_eq!(start.play(best.first).heaps.into_iter().reduce(|a, b| a ^ b), Some(0));
    }
    assert_eq!(plain.lines[0].score, tuned.lines[0].score);
}
