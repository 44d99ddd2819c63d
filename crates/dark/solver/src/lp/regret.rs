//! Predictive regret matching (PCFR+): rough answers whose cost grows only with the matrix.

use hexproof_board::Color;
use hexproof_simd::{Isa, dispatch};

use super::Plans;
use super::learner::{Layout, Learner};
use crate::restricted::Restricted;
use crate::tree::Choice;
use crate::{Stop, Stopped};

/// At first. A check takes as long as several iterations, so they grow rarer.
const CHECKED_EVERY: u32 = 25;
/// Regrets that are made up are so many times what is at stake.
const INERTIA: f64 = 3.0;

/// Shares out each choice's regrets so that play starts by the `habits`, which are weights by sequence.
pub fn follow_habits(game: &Restricted, habits: &Plans, regrets: &mut [Vec<f64>; 2]) {
    for player in Color::BOTH {
        let (against, habits) = (game.plan(!player, &habits[!player]), &habits[player]);
        let mut stakes = vec![0.0; habits.len()];
        for &(pair, gain) in &game.entries {
            let stake = f64::from(gain.abs()) / game.unit * against[pair[!player] as usize];
            stakes[pair[player] as usize] += stake;
        }
        for Choice { parent, sequences } in game.players[player].choices.iter().rev() {
            let sum = |numbers: &[f64]| numbers[sequences.clone()].iter().sum::<f64>();
            let stake = sum(&stakes) / sequences.len() as f64;
            stakes[*parent] += stake;
            let (old, weight) = (sum(&regrets[player]), sum(habits));
            if weight > 0.0 {
                let total = if old > 0.0 { old } else { INERTIA * stake };
                sequences.clone().for_each(|s| regrets[player][s] = total * habits[s] / weight);
            }
        }
    }
}

/// Iterates until the two restricted responses are within `gap`, or for a count. It starts from
/// each sequence's `regrets`, and leaves them for the next round.
pub fn minimize_regret(
    game: &Restricted,
    regrets: &mut [Vec<f64>; 2],
    gap: f64,
    most_iterations: u32,
    stop: Stop,
) -> Result<Plans, Stopped> {
    let layouts = game.players.each_ref().map(Layout::new);
    let mut learners = Color::BOTH.map(|p| Learner::new(game, p, &layouts, &regrets[p]));
    let mut next_check = CHECKED_EVERY;
    for iteration in 1..=most_iterations {
        let ([black, white], emphasis) = (&mut learners, f64::from(iteration).powi(2));
        dispatch!(Isa::best(), _simd => {
            black.learn(white, emphasis);
            white.learn(black, emphasis);
        });
        if iteration % CHECKED_EVERY == 0 {
            Stopped::check(stop)?;
        }
        if iteration == next_check {
            next_check += CHECKED_EVERY.max(iteration / 6);
            let responses =
                Color::BOTH.map(|p| game.response(p, &game.plan(!p, &learners[!p].sum())));
            if responses[0] + responses[1] - 1.0 < gap {
                break;
            }
        }
    }
    *regrets = learners.each_ref().map(Learner::regrets);
    Ok(Color::BOTH.map(|p| rounded(game, p, &learners[p].sum(), gap.min(1e-2))))
}

/// The plan of these weights, without the probes whose chance is below `least`.
fn rounded(game: &Restricted, player: Color, weights: &[f64], least: f64) -> Vec<f64> {
    let mut kept = weights.to_vec();
    for Choice { parent, sequences } in &game.players[player].choices {
        let rare = sequences.clone().filter(|&s| weights[s] < least * weights[*parent]);
        rare.for_each(|sequence| kept[sequence] = 0.0);
    }
    game.plan(player, &kept)
}
