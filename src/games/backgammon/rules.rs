//! The legal plays of a roll, as the boards that they lead to.

use super::board::{BAR, Board, HOME, OFF, POINTS, Places, descending, mirrored, up_to};
use super::roll::Roll;

impl Board {
    /// Replaces `results` with each different board that `roll` can lead to, the opponent on roll.
    /// A roll that cannot be played leads to one board: this one, flipped.
    pub fn plays(&self, roll: Roll, results: &mut Vec<Self>) {
        results.clear();
        let open = self.open_points();
        let [high, low] = roll.dice();
        if roll.is_double() {
            let _ = (1..=4).rev().any(|steps| {
                self.play_repeatedly(high, steps, open, up_to(BAR), results);
                !results.is_empty()
            });
        } else {
            self.play_in_order(high, low, open, results);
            self.play_in_order(low, high, open, results);
            for die in [high, low] {
                if results.is_empty() {
                    self.play_repeatedly(die, 1, open, up_to(BAR), results);
                }
            }
        }
        if results.is_empty() {
            results.push(self.flipped());
        }
    }

    /// The points that the mover may land on. No play changes them.
    pub(super) const fn open_points(&self) -> Places {
        POINTS & !mirrored(self.opponent.made())
    }

    /// The places from which a checker may move by `die`.
    pub(super) const fn sources(&self, die: u8, open: Places) -> Places {
        let rearmost = self.mover.rearmost();
        let can_land = open << die;
        let allowed = match rearmost {
            BAR => can_land & (1 << BAR),
            _ if rearmost > HOME => can_land,
            _ if rearmost > die => can_land | (1 << die),
            _ => 1 << rearmost,
        };
        self.mover.occupied() & allowed
    }

    /// The board after one legal step, with the same side on roll.
    pub(super) fn after_step(&self, from: u8, die: u8) -> Self {
        let to = from.saturating_sub(die);
        let mut next = *self;
        next.mover.shift(from, to);
        if to != OFF && next.opponent.blots() & (1 << (BAR - to)) != 0 {
            next.opponent.shift(BAR - to, BAR);
        }
        next
    }

    // Any play can be made rearmost checker first, so these two try no other order.

    fn play_in_order(&self, first: u8, second: u8, open: Places, results: &mut Vec<Self>) {
        for from in descending(self.sources(first, open)) {
            let halfway = self.after_step(from, first);
            for from in descending(halfway.sources(second, open) & up_to(from)) {
                let result = halfway.after_step(from, second).flipped();
                if !results.contains(&result) {
                    results.push(result);
                }
            }
        }
    }

    fn play_repeatedly(
        &self,
        die: u8,
        steps: u8,
        open: Places,
        allowed: Places,
        results: &mut Vec<Self>,
    ) {
        for from in descending(self.sources(die, open) & allowed) {
            let next = self.after_step(from, die);
            if steps == 1 {
                results.push(next.flipped());
            } else {
                next.play_repeatedly(die, steps - 1, open, up_to(from), results);
            }
        }
    }
}
