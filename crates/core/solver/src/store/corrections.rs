//! What to add to the network's logits, by the contexts in which they were wrong.

use hashbrown::HashMap;

/// A context, hashed. Two that collide share a correction, which can only cost nodes.
pub(crate) type Context = u32;

/// More would miss the cache, and be too old to help.
const MOST_CONTEXTS: usize = 1 << 20;
/// A slot, the room that the map leaves, and the old map while it grows.
const BYTES_FOR_A_CONTEXT: usize = 48;
/// A smaller error is not worth a slot.
const LEAST_ERROR: f32 = 0.01;
/// How soon a context's steps shrink with its past errors, as in AdaGrad (Duchi and others).
const DAMPING: f32 = 0.3;

#[derive(Clone, Copy, Default)]
struct Correction {
    logit: f32,
    squared_errors: f32,
}

pub(crate) struct Corrections {
    map: HashMap<Context, Correction>,
    capacity: usize,
}

impl Corrections {
    pub fn new(bytes: usize) -> Self {
        let capacity = (bytes / BYTES_FOR_A_CONTEXT).min(MOST_CONTEXTS);
        Corrections { map: HashMap::new(), capacity }
    }

    /// The correction for something that is in all these contexts.
    pub fn sum(&self, contexts: &[Context]) -> f32 {
        contexts.iter().filter_map(|context| self.map.get(context)).map(|known| known.logit).sum()
    }

    /// Moves each context's correction with the `error`: what happened, less its guessed chance.
    pub fn step(&mut self, contexts: &[Context], rate: f32, error: f32) {
        if error.abs() < LEAST_ERROR {
            return;
        }
        for &context in contexts {
            if self.map.len() > self.capacity {
                self.forget_half();
            }
            let known = self.map.entry(context).or_default();
            known.squared_errors += error * error;
            known.logit += rate * error / (1.0 + DAMPING * known.squared_errors).sqrt();
        }
    }

    /// Keeps the larger corrections. Which they are does not depend on the map's order.
    fn forget_half(&mut self) {
        let mut sizes: Vec<f32> = self.map.values().map(|known| known.logit.abs()).collect();
        let (_, &mut median, _) = sizes.select_nth_unstable_by(self.map.len() / 2, f32::total_cmp);
        // `retain` would leave tombstones, for which the map grows.
        let kept: Vec<_> =
            self.map.drain().filter(|(_, known)| known.logit.abs() > median).collect();
        self.map.extend(kept);
    }
}

#[cfg(test)]
mod tests {
    use hexproof_network::sigmoid;

    use super::*;

    #[test]
    fn a_context_learns_its_own_odds() {
        let mut corrections = Corrections::new(1 << 20);
        for round in 0..400 {
            for (contexts, happens) in [([1, 2], round % 4 != 0), ([1, 3], round % 4 == 0)] {
                let error = f32::from(happens) - sigmoid(corrections.sum(&contexts));
                corrections.step(&contexts, 0.3, error);
            }
        }
        let chances = [[1, 2], [1, 3], [4, 5]].map(|contexts| sigmoid(corrections.sum(&contexts)));
        for (chance, expected) in chances.into_iter().zip([0.75, 0.25, 0.5]) {
            assert!((chance - expected).abs() < 0.05, "{chances:?}");
        }
    }

    #[test]
    fn a_full_table_stays_in_its_budget_and_keeps_the_large_correction() {
        let mut corrections = Corrections::new(100 * BYTES_FOR_A_CONTEXT);
        corrections.step(&[0], 1.0, -1.0);
        let large = corrections.sum(&[0]);
        for context in 1..5000 {
            corrections.step(&[context], 1.0, 0.02 + 0.001 * (context % 97) as f32);
            assert!(corrections.map.allocation_size() <= 100 * BYTES_FOR_A_CONTEXT * 2 / 3);
        }
        assert!(large < 0.0 && corrections.sum(&[0]) == large);
    }
}
