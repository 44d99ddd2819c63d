//! From the network's guesses to first proof numbers.

use hexproof_network::{Estimate, sigmoid};
use hexproof_simd::floats::{exp, ln, pow};

use crate::node::{Child, ProofNumbers};

/// The constants of the search. `hexproof-train tune` fits them to a network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// A child is left once its phi passes its best sibling's by this fraction: the 1 + epsilon trick.
    pub slack: f32,
    /// Scales the phi of a move that has not been tried.
    pub caution: f32,
    /// Both numbers grow with this power of the guessed size of the proof.
    pub size_power: f32,
    /// Phi falls with this power of the chance to win.
    pub win_power: f32,
    /// Delta falls with this power of the chance to lose.
    pub loss_power: f32,
    /// A move's phi falls with this power of its prior.
    pub prior_power: f32,
    /// The same once the move has been tried, for its prior against the highest.
    pub doubt_power: f32,
    /// The least share of delta that a move is given.
    pub least_share: f32,
    /// How far stubbornness, and not the chance to win, orders the moves of a likely loser.
    pub stubbornness: f32,
    /// How many concessions a node lists at a time.
    pub concessions: usize,
    /// It lists none if its delta is more than this many times its phi.
    pub concession_hope: f32,
    /// A concession's delta falls with this power of its prior, against the highest.
    pub concession_prior_power: f32,
    /// The same once it has been tried.
    pub concession_doubt_power: f32,
    /// An untried concession is guessed to need this share of the delta of all moves...
    pub concession_share: f32,
    /// ...and this much more.
    pub concession_cost: f32,
    /// Scales the delta found behind a concession.
    pub concession_bias: f32,
    /// A concession is taken to need at least this share of the nodes already spent on it.
    pub concession_fatigue: f32,
    /// How fast the history learns which moves win.
    pub move_rate: f32,
    /// The same for who wins.
    pub value_rate: f32,
    /// A listed move's phi falls with this power of what the history has since added to its prior.
    pub history_power: f32,
    /// The work at which a node first asks the player's tree search for advice.
    pub advice_work: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            slack: 0.1,
            caution: 0.23,
            size_power: 0.87,
            win_power: 1.05,
            loss_power: 0.6,
            prior_power: 0.87,
            doubt_power: 0.28,
            least_share: 0.045,
            stubbornness: 0.07,
            concessions: 2,
            concession_hope: 4.0,
            concession_prior_power: 0.76,
            concession_doubt_power: 0.37,
            concession_share: 0.28,
            concession_cost: 1.15,
            concession_bias: 0.44,
            concession_fatigue: 0.24,
            move_rate: 0.25,
            value_rate: 0.4,
            history_power: 0.35,
            advice_work: 16_384,
        }
    }
}

impl Tuning {
    /// Replaces `children` with the estimate's moves, best first.
    pub(crate) fn rank(&self, estimate: &Estimate, children: &mut Vec<Child>) {
        let chance = sigmoid(estimate.value.clamp(-9.0, 9.0));
        let size = |log: f32| self.size_power * log.clamp(0.0, 25.0);
        let phi = self.caution * exp(size(estimate.size_if_won) - self.win_power * ln(chance));
        let delta = exp(size(estimate.size_if_lost) - self.loss_power * ln(1.0 - chance));

        let moves = estimate.moves.iter();
        let top =
            moves.clone().fold([f32::MIN; 2], |[a, b], m| [a.max(m.winning), b.max(m.stubborn)]);
        children.clear();
        children.extend(moves.map(|m| {
            let weights =
                ProofNumbers { phi: exp(m.winning - top[0]), delta: exp(m.stubborn - top[1]) };
            Child { cell: m.cell, numbers: weights, doubt: 1.0, threads: 0, is_tried: false }
        }));
        let totals =
            children.iter().fold([0.0; 2], |[a, b], c| [a + c.numbers.phi, b + c.numbers.delta]);
        let blend = (self.stubbornness * (1.0 - chance)).min(1.0);
        for Child { numbers, doubt, .. } in children.iter_mut() {
            let (winning, share) = (numbers.phi / totals[0], numbers.delta / totals[1]);
            let prior = (1.0 - blend) * winning + blend * share + 1e-5;
            *doubt = pow((prior * totals[0]).min(1.0), -self.doubt_power);
            *numbers = ProofNumbers {
                phi: phi * pow(prior, -self.prior_power),
                delta: delta * (share + self.least_share),
            };
        }
        children.sort_by(|a, b| a.numbers.phi.total_cmp(&b.numbers.phi));
    }
}
