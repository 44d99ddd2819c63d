//! A short search that still improves on the network: sequential halving among moves drawn by the
//! Gumbel trick (Danihelka and others, 2022).

use fastrand::Rng;
use hexproof_board::Cell;
use hexproof_evaluation::chance_of;
use hexproof_tree::{Opinion, Scout, Tree, gumbel};

/// How many moves are left in each round.
const ROUNDS: [usize; 4] = [12, 6, 3, 2];
/// Win rates beyond this logit count as it.
const SURE: f32 = 5.0;

/// How to search, and how far to trust what is found.
#[derive(clap::Args)]
pub struct Halving {
    /// About how many positions to search for each move
    #[arg(long, default_value_t = 36)]
    visits: usize,
    /// How much of the Gumbel noise counts after the first round. With 1, a move is a fair draw
    #[arg(long, default_value_t = 0.5)]
    noise: f32,
    /// What one unit in the logit of a move's win rate adds to the logit of its prior
    #[arg(long, default_value_t = 8.0)]
    value_weight: f32,
    /// Below 1, a prior fades unless the search keeps bearing it out
    #[arg(long, default_value_t = 0.9)]
    prior_weight: f32,
}

/// What the search makes of the root.
pub struct Improvement {
    /// Drawn from about the improved policy.
    pub choice: Cell,
    /// Weights for the moves, in proportion to the improved policy.
    pub policy: Vec<(Cell, f32)>,
    /// The mover's chance under that policy.
    pub chance: f32,
}

/// Searches below a root that is open.
pub fn improve(tree: &mut Tree, scout: &mut Scout, how: &Halving, rng: &mut Rng) -> Improvement {
    let mut left: Vec<_> = tree.opinion().moves.iter().map(|m| (m.cell, gumbel(rng))).collect();
    let mut keep_best = |tree: &Tree, count: usize| {
        let scores = rate(&tree.opinion(), how);
        let noise = if count == ROUNDS[0] { 1.0 } else { how.noise };
        let total = |&(cell, luck): &(Cell, f32)| {
            scores.iter().find(|rated| rated.cell == cell).map_or(0.0, |rated| rated.score)
                + noise * luck
        };
        left.sort_by_cached_key(|entry| (-1000.0 * total(entry)) as i32);
        left.truncate(count);
        left.clone()
    };
    for count in ROUNDS {
        let left = keep_best(tree, count);
        // With few moves to begin with, the rounds are shorter.
        for _ in 0..(how.visits / ROUNDS.len()).div_ceil(count) {
            left.iter().for_each(|&(cell, _)| tree.visit(scout, Some(cell)));
        }
    }
    let (choice, rated) = (keep_best(tree, 1)[0].0, rate(&tree.opinion(), how));
    let top = rated.iter().fold(f32::MIN, |top, rated| top.max(rated.score));
    let policy: Vec<_> =
        rated.iter().map(|rated| (rated.cell, (rated.score - top).exp())).collect();
    let total: f32 = policy.iter().map(|&(_, weight)| weight).sum();
    let wins: f32 =
        policy.iter().zip(&rated).map(|((_, weight), rated)| weight * rated.chance).sum();
    Improvement { choice, policy, chance: tree.is_won().map_or((wins / total).min(1.0), f32::from) }
}

struct Rated {
    cell: Cell,
    /// Its logit in the improved policy.
    score: f32,
    chance: f32,
}

/// A move that was tried little or not at all is taken to be like the ones that were.
fn rate(opinion: &Opinion, how: &Halving) -> Vec<Rated> {
    let logit = |chance: f32| (chance / (1.0 - chance)).ln().clamp(-SURE, SURE);
    let (mut sum, mut weight) = (1e-6 * logit(opinion.win_rate), 1e-6);
    for (prior, chance) in opinion.moves.iter().filter_map(|m| Some((m.prior, m.win_rate?))) {
        (sum, weight) = (sum + prior * logit(chance), weight + prior);
    }
    let usual = sum / weight;
    let rated = opinion.moves.iter().map(|m| {
        let value = match m.win_rate {
            None => usual,
            Some(decided @ (0.0 | 1.0)) => 1.2 * logit(decided),
            Some(chance) => (m.visits as f32 * logit(chance) + usual) / (m.visits + 1) as f32,
        };
        let score = how.prior_weight * m.prior.max(1e-12).ln() + how.value_weight * value;
        Rated { cell: m.cell, score, chance: m.win_rate.unwrap_or(chance_of(usual)) }
    });
    rated.collect()
}
