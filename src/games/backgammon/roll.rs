//! A throw of two dice.

use std::fmt;

/// Two dice, the larger first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    high: u8,
    low: u8,
}

impl Roll {
    /// The 21 different rolls.
    pub const ALL: [Self; 21] = {
        let mut rolls = [Self { high: 1, low: 1 }; 21];
        let mut index = 1;
        while index < rolls.len() {
            let Self { high, low } = rolls[index - 1];
            rolls[index] = if low < high {
                Self { high, low: low + 1 }
            } else {
                Self { high: high + 1, low: 1 }
            };
            index += 1;
        }
        rolls
    };

    /// The roll of two dice in either order, if both show 1 to 6.
    pub fn new(first: u8, second: u8) -> Option<Self> {
        let (high, low) = (first.max(second), first.min(second));
        (low >= 1 && high <= 6).then_some(Self { high, low })
    }

    /// Reads `31`, `3-1`, `3,1` or `3 1`.
    pub fn read(text: &str) -> Option<Self> {
        match *text.trim().as_bytes() {
            [first, second] | [first, b'-' | b',' | b' ', second] => {
                Self::new(first.wrapping_sub(b'0'), second.wrapping_sub(b'0'))
            }
            _ => None,
        }
    }

    /// One of the 36 equally likely throws, by its number modulo 36.
    #[cfg(any(test, feature = "tools"))]
    pub fn nth(throw: u8) -> Self {
        let (first, second) = (throw / 6 % 6 + 1, throw % 6 + 1);
        Self { high: first.max(second), low: first.min(second) }
    }

    /// The larger die, then the smaller.
    pub const fn dice(self) -> [u8; 2] {
        [self.high, self.low]
    }

    /// Whether the dice are equal, and so are played twice each.
    pub const fn is_double(self) -> bool {
        self.high == self.low
    }

    /// How many of the 36 throws give this roll.
    pub const fn ways(self) -> u8 {
        if self.is_double() { 1 } else { 2 }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.high, self.low)
    }
}
