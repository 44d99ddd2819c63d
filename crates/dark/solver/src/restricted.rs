//! The restricted game in sequence form: a sparse matrix of Black's wins.

use hexproof_board::Color;
use parking_lot::Mutex;

use crate::board::Board;
use crate::fallback::Fallback;
use crate::games::Games;
use crate::threads::share;
use crate::tree::{Sequences, Tree};

/// Black's and White's sequences, and what Black gains when both are played.
pub type Entry = ([u32; 2], i32);

fn order(&([black, white], _): &Entry) -> u64 {
    u64::from(black) << 32 | u64::from(white)
}

pub struct Restricted {
    pub players: [Sequences; 2],
    /// Sorted, and without zeros.
    pub entries: Vec<Entry>,
    /// The gain that stands for a certain win.
    pub unit: f64,
}

impl Restricted {
    /// With `tosses_coin`, each player turns the board half round with probability 1/2. There is a pair
    /// of `fallbacks` for each thread that may be used.
    pub fn new(
        board: Board,
        trees: &mut [Tree; 2],
        fallbacks: Vec<[&mut Fallback; 2]>,
        tosses_coin: bool,
    ) -> Restricted {
        let players = trees.each_mut().map(Tree::number);
        let turns = &[false, true][..=usize::from(tosses_coin)];
        let waiting = Mutex::new(turns.iter());
        let entries = share(fallbacks.into_iter().take(turns.len()), |fallbacks| {
            let (mut games, mut entries) = (Games::new(board, trees, fallbacks), Vec::new());
            while let Some(&is_turned) = { waiting.lock().next() } {
                games.record(is_turned, &mut entries);
            }
            entries.sort_unstable_by_key(order);
            entries
        });
        let mut game = Restricted { players, entries: entries.concat(), unit: turns.len() as f64 };
        game.tidy();
        game
    }

    /// Adds `1 / denominator` of a win, for Black, to each game in which both sequences are played.
    pub fn add_prize(&mut self, sequences: [u32; 2], denominator: i32) {
        self.entries.iter_mut().for_each(|(_, gain)| *gain *= denominator.abs());
        self.entries.push((sequences, self.unit as i32 * denominator.signum()));
        self.unit *= f64::from(denominator.abs());
        self.tidy();
    }

    fn tidy(&mut self) {
        // This sort is quick on runs that are sorted already.
        self.entries.sort_by_key(order);
        self.entries.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.entries.retain(|&(_, gain)| gain != 0);
    }

    /// What each of a player's sequences gains against a plan. White's gains are Black's losses.
    pub fn gains(&self, player: Color, against: &[f64], gains: &mut [f64]) {
        gains.fill(0.0);
        for &(pair, gain) in &self.entries {
            gains[pair[player] as usize] += f64::from(gain) * against[pair[!player] as usize];
        }
        let scale = [1.0, -1.0][player] / self.unit;
        gains.iter_mut().for_each(|gain| *gain *= scale);
    }

    /// The plan that makes each choice by these weights.
    pub fn plan(&self, player: Color, weights: &[f64]) -> Vec<f64> {
        let mut plan = vec![0.0; weights.len()];
        self.players[player].realize(weights, &mut plan);
        plan
    }

    /// The player's chance of winning with the best restricted response to a plan.
    pub fn response(&self, player: Color, against: &[f64]) -> f64 {
        let mut gains = vec![0.0; self.players[player].count];
        self.gains(player, against, &mut gains);
        [0.0, 1.0][player] + self.players[player].best_total(gains)
    }
}
