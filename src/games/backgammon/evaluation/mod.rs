//! Judges a board before the roll: by a network for contact, another for races, and a table for the
//! bear-off. Janowski's model then weighs the cube, and the match equity table the score.

pub mod bear_off;
pub mod chances;
pub mod inputs;
pub mod janowski;
pub mod match_equity;
pub mod network;
pub mod shots;

use super::board::{Board, HOME};
use bear_off::BearOff;
use chances::Chances;
use inputs::{CONTACT_INPUTS, Inputs, RACE_INPUTS};
use network::Network;

/// Which part of the evaluator judges a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Checkers can still meet.
    Contact,
    /// The sides have passed each other.
    Race,
    /// Both sides are home.
    BearOff,
    /// The mover has lost this many points.
    Lost(u8),
}

impl Phase {
    /// The phase that a board is in.
    pub fn of(board: &Board) -> Self {
        match board.points_lost() {
            Some(points) => Self::Lost(points),
            None if board.has_contact() => Self::Contact,
            None if board.mover.rearmost().max(board.opponent.rearmost()) > HOME => Self::Race,
            None => Self::BearOff,
        }
    }
}

/// The two networks.
#[derive(Clone)]
pub struct Networks {
    /// For [`Phase::Contact`].
    pub contact: Network<384>,
    /// For [`Phase::Race`].
    pub race: Network<64>,
}

impl Networks {
    /// Networks whose weights are all zero.
    pub fn zeroed() -> Self {
        Self { contact: Network::zeroed(CONTACT_INPUTS), race: Network::zeroed(RACE_INPUTS) }
    }

    /// Every weight, in the order in which they are stored.
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.contact.rows_mut().chain(self.race.rows_mut()).flatten()
    }

    /// The networks in a file, if it holds them.
    pub fn read(file: &[u8]) -> Option<Self> {
        let mut networks = Self::zeroed();
        crate::learn::weights::read(file, networks.weights_mut()).then_some(networks)
    }
}

/// Judges boards.
pub struct Evaluator<'a> {
    /// For boards that the table does not hold.
    pub networks: Networks,
    /// For [`Phase::BearOff`].
    pub bear_off: BearOff<'a>,
}

impl Evaluator<'_> {
    /// The chances of the side that is about to roll.
    pub fn chances(&self, board: &Board) -> Chances {
        match Phase::of(board) {
            Phase::Contact => self.networks.contact.forward(&Inputs::contact(board)).chances,
            Phase::Race => self.networks.race.forward(&Inputs::race(board)).chances,
            Phase::BearOff => self.bear_off.chances(board),
            Phase::Lost(points) => Chances::lost(points),
        }
    }
}
