//! A game of a network against itself, kept as examples.
//!
//! It has three parts. The opening is drawn, so that games differ. Of the moves after it, those
//! that are searched are the examples. The end is played on the network's first guess, only to
//! see the winning chain.

use std::sync::Arc;

use fastrand::Rng;
use hexproof_board::{Cell, Color, Grid, Position, Size, WIDEST};
use hexproof_mcts::{Cells, Evaluation, LeafEvaluator, Puct, RootStats, Tree, gumbel};
use hexproof_network::{Estimate, Network};
use hexproof_tactics::{Deductions, Tactics};

use crate::examples::{Example, shares};
use crate::halving::{Halving, improve};

/// People blunder, and the search looks at blunders, so the games have some.
const BLUNDERS: f32 = 0.01;
/// After each move that leaves a game this close to a sure result, the search may be given up.
const LOPSIDED: f32 = 0.03;
const RESIGNATIONS: f32 = 0.15;
/// If every move is searched, this share of the games stop early. They give more openings for the
/// same work.
const SHORT_GAMES: f32 = 0.5;
/// Otherwise a lopsided game is searched less often than an even one, down to this share.
const LEAST_INTEREST: f32 = 0.3;
/// A first guess that loses this much of the chance is searched after all.
const LETDOWN: f32 = 0.04;
/// How the search goes on below the root. It stays as it is when the player's own is tuned.
const PUCT: Puct = Puct {
    c_puct: 0.8,
    fpu_reduction: 0.12,
    temperature: 1.0,
    root_exploration: 1.0,
    value_weight: 0.0,
};
/// A fair first stone is the fairest of so many.
const FIRST_STONES: usize = 8;

struct Game<'a> {
    grid: Grid<WIDEST>,
    position: Position,
    moves: Vec<Cell>,
    evaluator: LeafEvaluator,
    rng: &'a mut Rng,
}

/// How games are played and labelled.
#[derive(Clone, Copy)]
pub struct Manner {
    pub halving: Halving,
    /// The share of the moves that are searched in an even game. The others are the network's first
    /// guess, and are no examples: KataGo's playout cap randomisation.
    pub searched: f32,
    /// How much luck has a part in the choice among the moves that a search tries.
    pub noise: f32,
    /// From 0 to 1, the weight of later moves against the search itself in a position's label.
    pub hindsight: f32,
}

impl Default for Manner {
    fn default() -> Self {
        Manner { halving: Halving::default(), searched: 1.0, noise: 1.0, hindsight: 0.0 }
    }
}

/// A move of the middle part.
struct Turn {
    /// Its position, if that was searched.
    example: Option<Example>,
    /// The mover's.
    chance: f32,
    /// The moves before it.
    number: usize,
    /// What was expected of the move that was played, unless it was a blunder.
    expected: Option<f32>,
}

pub fn play(size: Size, network: &Arc<Network>, manner: Manner, rng: &mut Rng) -> Vec<Example> {
    let (grid, evaluator) = (Grid::new(size), LeafEvaluator::new(size, network.clone()));
    let mut game =
        Game { grid, position: Position::empty(size), moves: Vec::new(), evaluator, rng };
    game.open();
    let mut turns = game.contest(manner);
    let (winner, chain) = game.finish();
    look_back(&mut turns, manner.hindsight);
    let complete = |Turn { example, chance, number, .. }| {
        example.map(|example| Example {
            chance,
            is_won: winner == example.mover,
            length: (game.moves.len() - number) as u32,
            chain,
            reply: game.moves.get(number + 1).map(|&cell| size.index(cell) as u16),
            ..example
        })
    };
    turns.into_iter().rev().filter_map(complete).collect()
}

/// TD(lambda) on the surprise alone, so that a move drawn for variety does not mar a chance.
fn look_back(turns: &mut [Turn], hindsight: f32) {
    // The chance of the next position, for its own mover.
    let mut later: Option<f32> = None;
    for turn in turns.iter_mut().rev() {
        if let Some((later, expected)) = later.zip(turn.expected) {
            let surprise = 1.0 - later - expected;
            turn.chance = (turn.chance + hindsight * surprise).clamp(0.0, 1.0);
        }
        later = Some(turn.chance);
    }
}

impl Game<'_> {
    fn play(&mut self, cell: Cell) {
        self.position.play(cell).expect("only empty cells are drawn");
        self.moves.push(cell);
    }

    /// `None` once connections decide the game.
    fn guess(&mut self, position: &Position) -> Option<Estimate> {
        match self.evaluator.evaluate(self.grid.stones(position), position.to_move()) {
            Evaluation::Open { estimate, .. } => Some(estimate),
            Evaluation::Terminal { .. } => None,
        }
    }

    /// An empty cell with at least so many others between it and each edge, if there is one.
    fn any_cell(&mut self, margin: u8) -> Cell {
        let size = self.position.size();
        let depth = |cell: Cell| {
            let turned = size.turned(cell);
            cell.row.min(cell.column).min(turned.row).min(turned.column).min(margin)
        };
        let cells =
            self.position.cells_of(None).map(|cell| ((depth(cell), self.rng.u32(..)), cell));
        cells.max().expect("the game is open").1
    }

    fn draw_move(&mut self, estimate: &Estimate, temperature: f32) -> Cell {
        let draws =
            estimate.moves.iter().map(|m| (m.winning + temperature * gumbel(self.rng), m.cell));
        let (_, index) = draws.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a move is open");
        self.position.size().cell(index.into())
    }

    /// People open with stones that are nearly fair, but every first stone needs a value.
    fn open(&mut self) {
        let first = match self.rng.u8(..100) {
            ..2 => return,
            2..40 => self.any_cell(0),
            _ => self.fair_stone(),
        };
        self.play(first);
        let area = self.position.size().area();
        let (count, carelessness) = match self.rng.u8(..100) {
            ..40 => (0, 0.0),
            40..60 => (self.rng.usize(1..=6), 0.5),
            60..80 => (self.rng.usize(1..=12), 0.0),
            _ => (self.rng.usize(1..=area / 5), 0.02),
        };
        for _ in 0..count {
            let Some(estimate) = self.guess(&self.position.clone()) else { return };
            // A player who is far ahead wastes a move, since a close game teaches more.
            let cell = match estimate.chance() {
                0.93.. => self.any_cell(0),
                0.35.. if self.rng.f32() < carelessness => self.any_cell(2),
                _ => self.draw_move(&estimate, 1.2),
            };
            self.play(cell);
        }
    }

    fn fair_stone(&mut self) -> Cell {
        let mut try_one = |_| {
            let (cell, mut next) = (self.any_cell(0), self.position.clone());
            next.play(cell).expect("the cell is empty");
            (self.guess(&next).map_or(f32::MAX, |estimate| estimate.value.abs()), cell)
        };
        let tries = (0..FIRST_STONES).map(&mut try_one);
        tries.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some are tried").1
    }

    fn contest(&mut self, manner: Manner) -> Vec<Turn> {
        let (size, mut tree) = (self.position.size(), Tree::new(&self.position));
        tree.puct = PUCT;
        let is_all_searched = manner.searched >= 1.0;
        let is_short = is_all_searched && self.rng.f32() < SHORT_GAMES;
        let most = if is_short { self.rng.usize(8..=2 * size.rows().max(4)) } else { usize::MAX };
        let mut turns = Vec::new();
        while turns.len() < most {
            tree.move_to(&self.position);
            tree.visit(&mut self.evaluator, None);
            let stats = tree.stats();
            if stats.moves.is_empty() {
                break;
            }
            let number = self.moves.len();
            let interest = (4.0 * stats.win_rate * (1.0 - stats.win_rate)).max(LEAST_INTEREST);
            if !is_all_searched
                && self.rng.f32() > manner.searched * interest
                && let Some((cell, chance)) = self.first_guess(&mut tree, &stats)
            {
                let expected = tree.is_won().is_none().then_some(chance);
                turns.push(Turn { example: None, chance, number, expected });
                self.play(cell);
                continue;
            }
            let noise = manner.noise * if number < size.rows() { 1.0 } else { 0.5 };
            let found = improve(&mut tree, &mut self.evaluator, manner.halving, noise, self.rng);
            let blunder = (self.rng.f32() < BLUNDERS).then(|| self.any_cell(0));
            let policy = found.policy.iter().map(|&(cell, weight)| (size.index(cell), weight));
            let example = Example {
                size,
                stones: stats.stones,
                mover: self.position.to_move(),
                open: stats.moves.iter().map(|m| size.index(m.cell)).collect(),
                moves: shares(policy.collect()),
                chance: found.chance,
                is_won: false,
                length: 1,
                chain: Cells::EMPTY,
                reply: None,
                local: Default::default(),
            };
            let is_followed = blunder.is_none() && tree.is_won().is_none();
            let expected = is_followed.then_some(found.chance_after);
            turns.push(Turn { example: Some(example), chance: found.chance, number, expected });
            self.play(blunder.unwrap_or(found.choice));
            if (found.chance - 0.5).abs() > 0.5 - LOPSIDED && self.rng.f32() < RESIGNATIONS {
                break;
            }
        }
        turns
    }

    /// The likeliest move and the mover's chance after it, unless that is a letdown.
    fn first_guess(&mut self, tree: &mut Tree, stats: &RootStats) -> Option<(Cell, f32)> {
        let likeliest = stats.moves.iter().max_by(|a, b| a.prior.total_cmp(&b.prior))?;
        if likeliest.visits == 0 {
            tree.visit(&mut self.evaluator, Some(likeliest.cell));
        }
        let chance = tree.stats().moves.iter().find(|m| m.cell == likeliest.cell)?.win_rate?;
        (chance > (stats.win_rate - LETDOWN).max(0.0)).then_some((likeliest.cell, chance))
    }

    /// Returns the winner, and the stones and carriers that join that player's edges.
    fn finish(&mut self) -> (Color, Cells) {
        let is_won = loop {
            match self.evaluator.evaluate(self.grid.stones(&self.position), self.position.to_move())
            {
                Evaluation::Terminal { is_won } => break is_won,
                Evaluation::Open { estimate, .. } => {
                    let cell = self.draw_move(&estimate, 0.0);
                    self.play(cell);
                }
            }
        };
        let mover = self.position.to_move();
        let winner = if is_won { mover } else { !mover };
        let (tactics, mut deductions) = (Tactics::new(self.position.size()), Deductions::default());
        let stones = deductions.reduce(&tactics, self.grid.stones(&self.position), !mover);
        let ways = deductions[winner].connections.wins().iter().take(2);
        let held = ways.fold(stones[winner], |held, way| held | way.region());
        let [first, second] = self.grid.edges(winner).map(|edge| self.grid.flood(edge, held));
        (winner, if first.meets(second) { first & second } else { first | second })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surprise_goes_back_as_far_as_a_blunder_and_fades() {
        let turn = |chance, expected| Turn { example: None, chance, number: 0, expected };
        let mut turns =
            [turn(0.5, None), turn(0.5, Some(0.5)), turn(0.5, Some(0.25)), turn(0.25, None)];
        look_back(&mut turns, 0.5);
        assert_eq!(turns.map(|turn| turn.chance), [0.5, 0.375, 0.75, 0.25]);
    }

    #[test]
    fn with_no_share_of_searches_only_letdowns_are_examples() {
        let network = hexproof_player::Player::default().network;
        let examples = |searched| {
            let manner = Manner { searched, ..Manner::default() };
            let game =
                |seed| play("8".parse().unwrap(), &network, manner, &mut Rng::with_seed(seed));
            (0..30).flat_map(game).count()
        };
        let [none, most] = [0.0, 0.99].map(examples);
        assert!(0 < none && 3 * none < 2 * most, "{none}, {most}");
    }
}
