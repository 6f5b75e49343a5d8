//! A game that is any graph.

use minimaxd::search::score::WIN;
use minimaxd::search::*;

pub const PLAIN: u8 = 0;
pub const REPEATS: u8 = 1;
pub const PRUNING: u8 = 2;
pub const THREATS: u8 = 4;
pub const MARGIN: u8 = 8;
/// Margins for estimates ten times as large as centipawns.
pub const WIDE: u8 = 16;

#[derive(Clone, Debug)]
pub struct Node {
    pub side: Side,
    pub next: Vec<usize>,
    /// The result if there is no next node, and otherwise the estimate.
    pub value: Score,
}

#[derive(Debug)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub share: u64,
    /// Shared out among the moves.
    pub priorities: &'static [Priority],
}

pub fn seeded(seed: u64) -> impl FnMut(usize) -> usize {
    let mut state = seed;
    move |below| {
        state = (state ^ state >> 29).wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x9e37_79b9);
        (state >> 33) as usize % below
    }
}

impl Graph {
    pub fn new(nodes: Vec<Node>) -> Self {
        Self { nodes, share: 16, priorities: &[0] }
    }

    /// Sides are drawn at random, so about half of the moves give an extra turn. The last three nodes end the game.
    pub fn random(seed: u64, len: usize, cyclic: bool) -> Self {
        let mut random = seeded(seed);
        let node = |index: usize| {
            let side = Side::BOTH[random(2)];
            if index + 3 >= len {
                return Node { side, next: Vec::new(), value: [0, WIN, -WIN][index + 3 - len] };
            }
            let (first, span) =
                if cyclic { (0, len) } else { (index + 1, (len - index - 1).min(12)) };
            let next = (0..1 + random(3)).map(|_| first + random(span)).collect();
            Node { side, next, value: random(601) as Score - 300 }
        };
        Self::new((0..len).map(node).collect())
    }

    pub fn at<const FLAGS: u8>(&self, index: usize) -> At<'_, FLAGS> {
        At { graph: self, index }
    }
}

#[derive(Clone, Copy)]
pub struct At<'a, const FLAGS: u8> {
    graph: &'a Graph,
    index: usize,
}

impl<const FLAGS: u8> At<'_, FLAGS> {
    fn node(&self) -> &Node {
        &self.graph.nodes[self.index]
    }

    pub fn search(&self, limits: Limits) -> Report<usize> {
        auto(&mut Searcher::new(0), self, limits, Options::default())
    }
}

impl<const FLAGS: u8> Game for At<'_, FLAGS> {
    type Move = usize;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.node().side
    }

    fn legal_moves(&self) -> impl Iterator<Item = usize> {
        0..self.node().next.len()
    }

    fn play(&self, chosen: usize) -> Self {
        Self { index: self.node().next[chosen], ..*self }
    }

    fn final_value(&self) -> Option<Score> {
        self.node().next.is_empty().then_some(self.node().value)
    }

    fn estimate(&self) -> Score {
        self.node().value
    }
}

impl<const FLAGS: u8> Searchable for At<'_, FLAGS> {
    const MOVE_INDICES: usize = 3;
    const MARGIN: bool = FLAGS & MARGIN != 0;
    const REPEATS: bool = FLAGS & REPEATS != 0;
    const PRUNING: bool = FLAGS & PRUNING != 0;
    const REDUCTIONS: bool = Self::PRUNING;
    const THREATS: bool = FLAGS & THREATS != 0;
    const PRUNING_MARGINS: Margins = {
        let mut margins = Margins::CENTIPAWNS;
        if FLAGS & WIDE != 0 {
            margins.reverse_futility *= 10;
            margins.razoring *= 10;
            margins.futility *= 10;
        }
        margins
    };

    fn key(&self) -> Key {
        Key::new(self.index as u128)
    }

    fn move_index(chosen: usize) -> u16 {
        chosen as u16
    }

    fn candidates(&self) -> impl Iterator<Item = (usize, Priority)> {
        let all = self.graph.priorities;
        self.legal_moves().map(move |legal| (legal, all[(self.index + legal) % all.len()]))
    }

    fn solver_share(&self) -> u64 {
        self.graph.share
    }

    fn reversible_plies(&self) -> usize {
        usize::MAX
    }

    fn threats(&self, _kind: Threat) -> impl Iterator<Item = (usize, Priority)> {
        self.candidates()
    }

    fn is_threatened(&self, _kind: Threat) -> bool {
        true
    }
}

impl Graph {
    /// The value of a move from node `from`, given the `values` of all nodes.
    pub fn value_of_move(&self, values: &[Score], from: usize, chosen: usize) -> Score {
        let to = self.nodes[from].next[chosen];
        let same_side = self.nodes[from].side == self.nodes[to].side;
        if same_side { values[to] } else { -values[to] }.delayed(1)
    }

    /// Every node's value by retrograde analysis. Endless play is a draw, as is reaching a node in `drawn`.
    pub fn values(&self, drawn: &[usize]) -> Vec<Score> {
        let mut values = vec![0; self.nodes.len()];
        loop {
            let value = |(index, node): (usize, &Node)| {
                let moves =
                    (0..node.next.len()).map(|chosen| self.value_of_move(&values, index, chosen));
                if drawn.contains(&index) { 0 } else { moves.max().unwrap_or(node.value) }
            };
            let next: Vec<_> = self.nodes.iter().enumerate().map(value).collect();
            if next == values {
                return values;
            }
            values = next;
        }
    }

    /// Checks all that a search of node 0 claims to have proven.
    pub fn check(&self, values: &[Score], report: &Report<usize>) {
        for line in &report.lines {
            let value = self.value_of_move(values, 0, line.first);
            assert!(!line.exact || line.score == value, "{line:?} is worth {value} in {self:?}");
            if let Some(outcome) = line.outcome {
                let mover = self.nodes[0].side;
                let winner = (value != 0).then_some(if value > 0 { mover } else { !mover });
                assert_eq!(outcome.winner, winner, "{line:?} in {self:?}");
                assert!(outcome.plies >= value.plies_to_end(), "{line:?} in {self:?}");
            }
        }
        let best =
            (0..self.nodes[0].next.len()).map(|chosen| self.value_of_move(values, 0, chosen)).max();
        if report.lines.iter().all(|line| line.exact) {
            assert_eq!(Some(report.lines[0].score), best, "{self:?}");
        }
    }
}
