//! The styles of play that levels are made of, from the weakest to the strongest.

/// How one move is chosen. Its budget is in nodes, so it plays alike on any machine.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The solver runs only where the game must end within this. It takes nearly all the nodes, which a small
    /// budget cannot spare in the opening.
    pub depth: Option<u32>,
    pub nodes: u64,
    /// The depth that stands for its playouts, where those are the measure of work.
    pub playout_depth: u32,
    /// The plies within which it notices a forced win or loss.
    pub sight: u32,
    /// How many moves it chooses among.
    pub choices: usize,
    /// A move worse by this many of the game's mistakes is e times less likely.
    pub temperature: f64,
    /// The share of its moves that it judges by the board just after them, without the reply.
    pub haste: f64,
}

const ALL: u32 = u32::MAX;

/// Indexed by skill.
#[rustfmt::skip]
pub(super) const STYLES: [Style; 11] = [
    Style { depth: Some(1),  nodes: 3_000,     playout_depth: 1,  sight: 1,   choices: 12, temperature: 1.6,  haste: 0.0 },
    Style { depth: Some(1),  nodes: 3_000,     playout_depth: 1,  sight: 1,   choices: 8,  temperature: 0.35, haste: 1.0 },
    Style { depth: Some(2),  nodes: 4_000,     playout_depth: 2,  sight: 2,   choices: 6,  temperature: 0.3,  haste: 0.5 },
    Style { depth: Some(2),  nodes: 5_000,     playout_depth: 3,  sight: 3,   choices: 5,  temperature: 0.25, haste: 0.22 },
    Style { depth: Some(3),  nodes: 6_000,     playout_depth: 4,  sight: 4,   choices: 4,  temperature: 0.2,  haste: 0.1 },
    Style { depth: Some(4),  nodes: 10_000,    playout_depth: 6,  sight: 5,   choices: 4,  temperature: 0.15, haste: 0.04 },
    Style { depth: Some(5),  nodes: 16_000,    playout_depth: 8,  sight: 6,   choices: 3,  temperature: 0.1,  haste: 0.01 },
    Style { depth: Some(7),  nodes: 40_000,    playout_depth: 11, sight: 9,   choices: 3,  temperature: 0.06, haste: 0.0 },
    Style { depth: Some(12), nodes: 120_000,   playout_depth: 15, sight: ALL, choices: 2,  temperature: 0.04, haste: 0.0 },
    Style { depth: Some(26), nodes: 500_000,   playout_depth: 22, sight: ALL, choices: 2,  temperature: 0.02, haste: 0.0 },
    Style { depth: None,     nodes: 4_000_000, playout_depth: 35, sight: ALL, choices: 1,  temperature: 0.02, haste: 0.0 },
];

/// Even a beginner knows how to mate a bare king, and to drift there would look broken.
pub(super) const FINISHING: Style = Style { nodes: 12_000, choices: 1, ..STYLES[8] };
