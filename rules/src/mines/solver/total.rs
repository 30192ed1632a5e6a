//! Ties the regions together through the mine total.
//!
//! A large field has far more arrangements than an `f64` holds, so weights here are natural
//! logarithms. None at all is exactly negative infinity, and nothing else ever rounds to it.

use super::{Budget, CountError};

const NONE: f64 = f64::NEG_INFINITY;

/// The logarithm of a weight for each number of mines from `least` up.
#[derive(Clone)]
pub struct Weights {
    least: usize,
    logs: Vec<f64>,
}

impl Weights {
    /// From pairs of mines and logarithm, in ascending order of mines.
    pub fn of(pairs: impl Iterator<Item = (usize, f64)>) -> Self {
        let mut pairs = pairs.peekable();
        let least = pairs.peek().map_or(0, |&(mines, _)| mines);
        let mut logs = Vec::with_capacity(pairs.size_hint().0);
        for (mines, log) in pairs {
            logs.resize(mines - least, NONE);
            logs.push(log);
        }
        Self { least, logs }
    }

    pub fn at(&self, mines: usize) -> f64 {
        self.logs.get(mines.wrapping_sub(self.least)).copied().unwrap_or(NONE)
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        (self.least..).zip(self.logs.iter().copied())
    }

    /// The arrangements of two independent parts together.
    fn join(&self, other: &Self) -> Self {
        let (short, long) =
            if self.logs.len() < other.logs.len() { (self, other) } else { (other, self) };
        let least = self.least + other.least;
        Self::of((least..least + self.logs.len() + other.logs.len() - 1).map(|both| {
            (
                both,
                ln_sum(short.pairs().map(|(mines, log)| log + long.at(both.wrapping_sub(mines)))),
            )
        }))
    }

    /// Given what an arrangement of two parts together weighs, what one of `part` weighs.
    fn share(&self, part: &Self, sibling: &Self) -> Self {
        Self::of(part.pairs().map(|(own, _)| {
            (own, ln_sum(sibling.pairs().map(|(mines, log)| log + self.at(own + mines))))
        }))
    }
}

/// What the mine total makes of the regions.
pub struct Shares {
    /// For each region, the probability of any one arrangement with so many mines.
    pub regions: Vec<Weights>,
    /// The chance of a mine in a cell that touches no number.
    pub interior_risk: f64,
    pub ln_arrangements: f64,
}

/// Shares `mines` among `regions` and the `interior` cells that touch no number.
///
/// Regions join in pairs, pairs of pairs and so on, and the weights come back down the same tree,
/// so memory stays near the sum of their sizes however many there are.
pub fn share_out(
    mut regions: Vec<Weights>,
    interior: usize,
    mines: usize,
    budget: &mut Budget,
) -> Result<Shares, CountError> {
    let mut levels = Vec::new();
    while regions.len() > 1 {
        let mut joined = Vec::with_capacity(regions.len().div_ceil(2));
        for pair in regions.chunks(2) {
            budget.spend(pair.iter().map(|part| part.logs.len()).product::<usize>() / 4)?;
            joined.push(if let [left, right] = pair { left.join(right) } else { pair[0].clone() });
        }
        levels.push(std::mem::replace(&mut regions, joined));
    }
    let all = regions.pop().unwrap_or(Weights { least: 0, logs: vec![0.0] });

    let (ln_scale, rest) = interior_ways(&all, interior, mines);
    let joint = all.pairs().map(|(used, log)| (used, log + rest.at(used)));
    let ln_all = ln_sum(joint.clone().map(|(_, log)| log));
    if ln_all == NONE {
        return Err(CountError::Impossible);
    }
    let mut mined = 0.0;
    let mut clear = 0.0;
    for (used, log) in joint.filter(|&(_, log)| log != NONE) {
        let chance = positive_exp(log - ln_all);
        mined += chance * (mines - used) as f64;
        clear += chance * (interior - (mines - used)) as f64;
    }

    let mut shares = vec![Weights::of(rest.pairs().map(|(used, log)| (used, log - ln_all)))];
    for level in levels.iter().rev() {
        let mut below = Vec::with_capacity(level.len());
        for (above, pair) in shares.into_iter().zip(level.chunks(2)) {
            match pair {
                [left, right] => below.extend([above.share(left, right), above.share(right, left)]),
                _ => below.push(above),
            }
        }
        shares = below;
    }
    let interior_risk = if interior == 0 { 1.0 } else { mined / (mined + clear) };
    Ok(Shares { regions: shares, interior_risk, ln_arrangements: ln_scale + ln_all })
}

/// The ways to put the other mines in the interior, by the mines that the regions use. They come as
/// a common factor and what is left, since small logarithms are more precise.
fn interior_ways(regions: &Weights, interior: usize, mines: usize) -> (f64, Weights) {
    let first = regions.least.max(mines.saturating_sub(interior));
    let last = mines.min(regions.least + regions.logs.len() - 1);
    let mut log = 0.0;
    let ways = Weights::of((first..=last).map(|used| {
        let inside = mines - used;
        let fewer = log + (inside as f64 / (interior - inside + 1) as f64).ln();
        (used, std::mem::replace(&mut log, fewer))
    }));
    (ln_choose(interior, mines.saturating_sub(first)), ways)
}

fn ln_choose(n: usize, k: usize) -> f64 {
    let mut log = 0.0;
    let mut product = 1.0f64;
    for taken in 0..k.min(n - k) {
        product *= (n - taken) as f64 / (taken + 1) as f64;
        if product > 1e300 {
            log += std::mem::replace(&mut product, 1.0).ln();
        }
    }
    log + product.ln()
}

/// The logarithm of a sum, from the logarithms of its terms.
fn ln_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let top = logs.clone().fold(NONE, f64::max);
    if top == NONE {
        return NONE;
    }
    // A term forty below the largest is beyond the last bit of the sum.
    top + logs.filter(|&log| log > top - 40.0).map(|log| (log - top).exp()).sum::<f64>().ln()
}

/// `exp`, except that something possible never rounds to zero, which would pass for a proof.
pub fn positive_exp(log: f64) -> f64 {
    if log == NONE { 0.0 } else { log.exp().max(1e-300) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_too_small_for_a_float_does_not_become_a_proof() {
        // Only the region's far rarer total leaves a mine for the interior.
        let region = Weights::of([(0, 0.0), (1, 5000.0)].into_iter());
        let shares = share_out(vec![region], 1, 1, &mut Budget::position()).unwrap();
        assert!(shares.interior_risk > 0.0 && shares.interior_risk < 1e-200);
    }
}
