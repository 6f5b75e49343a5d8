//! How likely each end of the game is.

/// The points that each of the six ends is worth, in the order of [`Chances`].
pub const PAYOFFS: [f32; 6] = [3.0, 2.0, 1.0, -1.0, -2.0, -3.0];

/// The probabilities of winning a backgammon, a gammon or a single game, then of losing a single
/// game, a gammon or a backgammon. They sum to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances(pub [f32; 6]);

impl Chances {
    /// A game lost by 1, 2 or 3 points.
    pub fn lost(points: u8) -> Self {
        Self(PAYOFFS.map(|payoff| f32::from(payoff == -f32::from(points))))
    }

    /// The other side's chances.
    pub fn flipped(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The expected points per game.
    pub fn equity(&self) -> f32 {
        self.0.iter().zip(PAYOFFS).map(|(chance, payoff)| chance * payoff).sum()
    }
}
