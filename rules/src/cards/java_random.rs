//! The generator that Java documents for `java.util.Random`, so that seeded deals match Java's.

use super::IndexSource;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
const STATE_MASK: u64 = (1 << 48) - 1;

/// One hand gives its 48 bits of state away, so it serves only an explicit seed.
#[derive(Clone, Debug)]
pub struct JavaRandom {
    state: u64,
}

impl JavaRandom {
    pub fn new(seed: i64) -> Self {
        Self { state: (seed.cast_unsigned() ^ MULTIPLIER) & STATE_MASK }
    }

    fn next_31_bits(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
        (self.state >> 17) as u32
    }
}

impl IndexSource for JavaRandom {
    /// Java's `nextInt(bound)`.
    fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.next_31_bits())) >> 31) as u32;
        }
        let whole_multiples = (1 << 31) / bound * bound;
        loop {
            let draw = self.next_31_bits();
            if draw < whole_multiples {
                return draw % bound;
            }
        }
    }
}
