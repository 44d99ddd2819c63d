//! A short search that still improves on the network: sequential halving among moves drawn by the
//! Gumbel trick (Danihelka and others, 2022).

use fastrand::Rng;
use hexproof_board::Cell;
use hexproof_mcts::{LeafEvaluator, RootStats, Tree, gumbel};
use hexproof_network::sigmoid;

/// Win rates beyond this logit count as it.
const SURE: f32 = 5.0;

/// How large a search is, and how it rates a move.
#[derive(Clone, Copy)]
pub struct Halving {
    /// The moves of the first round: a power of two.
    pub candidates: usize,
    /// Shared evenly among the rounds, though each move that is left gets at least one a round.
    pub visits: usize,
    /// Below 1, a prior fades unless the search keeps bearing it out.
    pub prior_weight: f32,
    /// What one unit in the logit of a move's win rate adds to the logit of its prior.
    pub value_weight: f32,
}

impl Default for Halving {
    fn default() -> Self {
        Halving { candidates: 8, visits: 8, prior_weight: 0.9, value_weight: 8.0 }
    }
}

/// What the search makes of the root.
pub struct Improvement {
    /// Drawn from about the improved policy.
    pub choice: Cell,
    /// The mover's chance after it.
    pub chance_after: f32,
    /// Weights for the moves, in proportion to the improved policy.
    pub policy: Vec<(Cell, f32)>,
    /// The mover's chance under that policy.
    pub chance: f32,
}

/// Searches below a root that is open. `noise` is how much of the Gumbel noise counts after the
/// first round: with 1, the choice is a fair draw.
pub fn improve(
    tree: &mut Tree,
    evaluator: &mut LeafEvaluator,
    halving: Halving,
    noise: f32,
    rng: &mut Rng,
) -> Improvement {
    let Halving { candidates, visits, .. } = halving;
    let mut rated = rate(&tree.stats(), halving);
    // Each move that is left, as its place in `rated`, with its noise.
    let mut left: Vec<(usize, f32)> = (0..rated.len()).map(|at| (at, gumbel(rng))).collect();
    let mut keep_best = |rated: &[Rated], count: usize, noise: f32| {
        let total = |&(at, luck): &(usize, f32)| rated[at].score + noise * luck;
        left.sort_by(|a, b| total(b).total_cmp(&total(a)));
        left.truncate(count);
        left.clone()
    };
    let rounds = candidates.ilog2() as usize;
    for round in 0..rounds {
        let count = 1 << (rounds - round);
        // With few moves to begin with, the rounds are shorter.
        let left = keep_best(&rated, count, if round == 0 { 1.0 } else { noise });
        for _ in 0..((visits + count * rounds / 2) / (count * rounds)).max(1) {
            left.iter().for_each(|&(at, _)| tree.visit(evaluator, Some(rated[at].cell)));
        }
        rated = rate(&tree.stats(), halving);
    }
    let chosen = &rated[keep_best(&rated, 1, noise)[0].0];
    let top = rated.iter().fold(f32::MIN, |top, rated| top.max(rated.score));
    let policy: Vec<_> =
        rated.iter().map(|rated| (rated.cell, (rated.score - top).max(-30.0).exp())).collect();
    let total: f32 = policy.iter().map(|&(_, weight)| weight).sum();
    let wins: f32 =
        policy.iter().zip(&rated).map(|((_, weight), rated)| weight * rated.chance).sum();
    let chance = tree.is_won().map_or((wins / total).min(1.0), f32::from);
    Improvement { choice: chosen.cell, chance_after: chosen.chance, policy, chance }
}

struct Rated {
    cell: Cell,
    /// Its logit in the improved policy.
    score: f32,
    chance: f32,
}

/// In board order. A move that was tried little or not at all is taken to be like the ones that were.
fn rate(stats: &RootStats, Halving { prior_weight, value_weight, .. }: Halving) -> Vec<Rated> {
    let logit = |chance: f32| (chance / (1.0 - chance)).ln().clamp(-SURE, SURE);
    let (mut sum, mut weight) = (1e-6 * logit(stats.win_rate), 1e-6);
    for (prior, chance) in stats.moves.iter().filter_map(|m| Some((m.prior, m.win_rate?))) {
        (sum, weight) = (sum + prior * logit(chance), weight + prior);
    }
    let usual = sum / weight;
    let rated = stats.moves.iter().map(|m| {
        let value = match m.win_rate {
            None => usual,
            Some(decided @ (0.0 | 1.0)) => 1.2 * logit(decided),
            Some(chance) => (m.visits as f32 * logit(chance) + usual) / (m.visits + 1) as f32,
        };
        let score = prior_weight * m.prior.max(1e-12).ln() + value_weight * value;
        Rated { cell: m.cell, score, chance: m.win_rate.unwrap_or(sigmoid(usual)) }
    });
    let mut rated: Vec<Rated> = rated.collect();
    rated.sort_unstable_by_key(|rated| rated.cell);
    rated
}
