//! What is believed of the weights before any game: that they are small, and change smoothly.
//! A few thousand games say little about each weight alone, but much about a row's trend.

use minimaxd::internals::chess::terms::{MATERIAL, PLACEMENT, TERMS};

/// How hard each belief pulls, against the evidence of all the samples together.
const SMALL: f32 = 0.02;
const ALIKE_IN_BOTH_PHASES: f32 = 0.04;
const ALIKE_ALONG_A_ROW: f32 = 0.04;
const STRAIGHT_ALONG_A_ROW: f32 = 0.7;
const ALIKE_ON_THE_NEXT_FILE: f32 = 0.3;

/// The belief that a sum of weights, each times a factor, is near zero.
pub struct Prior {
    strength: f32,
    /// Twice a weight's index, plus one for its endgame value; and its factor.
    parts: Vec<(usize, f32)>,
}

impl Prior {
    /// Adds a batch's `share` of the pull to `gradient`.
    pub fn pull(&self, weights: &[f32], gradient: &mut [f32], share: f32) {
        let sum: f32 = self.parts.iter().map(|&(index, factor)| weights[index] * factor).sum();
        for &(index, factor) in &self.parts {
            gradient[index] += share * self.strength * sum * factor;
        }
    }
}

pub fn priors() -> Vec<Prior> {
    let mut priors = Vec::new();
    for term in TERMS.iter().filter(|term| term.start != MATERIAL.start) {
        for offset in 0..term.len {
            let middlegame = 2 * (term.start + offset);
            let parts = vec![(middlegame, 1.0), (middlegame + 1, -1.0)];
            priors.push(Prior { strength: ALIKE_IN_BOTH_PHASES, parts });

            let has_outer_file = term.start == PLACEMENT.start && offset / term.row % 4 > 0;
            // Each part is so many weights back from this one.
            let beliefs: [(bool, f32, &[_]); 4] = [
                (true, SMALL, &[(0, 1.0)]),
                (offset % term.row > 0, ALIKE_ALONG_A_ROW, &[(0, 1.0), (1, -1.0)]),
                (offset % term.row > 1, STRAIGHT_ALONG_A_ROW, &[(0, 1.0), (1, -2.0), (2, 1.0)]),
                (has_outer_file, ALIKE_ON_THE_NEXT_FILE, &[(0, 1.0), (term.row, -1.0)]),
            ];
            for (_, strength, parts) in beliefs.into_iter().filter(|&(applies, ..)| applies) {
                priors.extend([middlegame, middlegame + 1].map(|last| {
                    let parts = parts.iter().map(|&(back, factor)| (last - 2 * back, factor));
                    Prior { strength, parts: parts.collect() }
                }));
            }
        }
    }
    priors
}
