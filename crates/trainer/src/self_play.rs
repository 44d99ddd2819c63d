//! `self-play`: games of a network against itself, kept as examples.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;
use hexproof_board::{Cell, Position, Size};
use hexproof_evaluation::Network;
use hexproof_solver::{Options, check_size};
use hexproof_tree::{Opinion, Scout, Tree, gumbel};

use crate::examples::{self, Example, shares};
use crate::halving::{Halving, improve};
use crate::measure::solve_within;

/// People blunder, and the search looks at blunders, so the games have some.
const BLUNDERS: f32 = 0.015;
/// A game this close to a sure result is put to the solver, and may be given up.
const LOPSIDED: f32 = 0.05;
const SOLVER_NODES: u64 = 100;
const RESIGNATIONS: f32 = 0.35;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the examples go
    out: PathBuf,
    /// The weights file that plays
    #[arg(long)]
    network: PathBuf,
    /// The boards, taken in turn
    #[arg(long, value_delimiter = ',', required = true)]
    sizes: Vec<Size>,
    /// How many games to play
    #[arg(long)]
    games: usize,
    #[command(flatten)]
    halving: Halving,
    /// From 0 to 1: the weight of later moves, against the search itself, in a position's label
    #[arg(long, default_value_t = 0.87)]
    hindsight: f32,
    /// The examples are the same on any number
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Repeats a run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { out, sizes, games, threads, seed, .. } = arguments;
    sizes.iter().copied().try_for_each(check_size)?;
    ensure!((0.0..=1.0).contains(&arguments.hindsight), "--hindsight must be from 0 to 1");
    let network = crate::read_network(&arguments.network)?;
    let games = crate::in_parallel(*games, *threads, |number| {
        let mut rng = Rng::with_seed(Rng::with_seed(*seed).u64(..) ^ number as u64);
        play(sizes[number % sizes.len()], &network, arguments, &mut rng)
    });
    let games = games.into_iter().collect::<Result<Vec<_>>>()?;
    println!("{} examples from {} games", games.iter().flatten().count(), games.len());
    examples::write_all(out, games.iter().flatten())
}

fn play(
    size: Size,
    network: &Arc<Network>,
    style: &Arguments,
    rng: &mut Rng,
) -> Result<Vec<Example>> {
    let mut position = Position::empty(size);
    let (mut tree, mut scout) = (Tree::new(&position), Scout::new(size, network.clone()));
    let (opening, solver) = (Opening::draw(size, rng), Options::default());
    // Each example, and whether the game went on with the search's choice.
    let (mut examples, mut lopsided_moves) = (Vec::new(), 0);
    let mut result = None;
    for count in 0.. {
        tree.move_to(&position);
        tree.visit(&mut scout, None);
        let opinion = tree.opinion();
        if opinion.moves.is_empty() {
            result = Some(opinion.win_rate);
            break;
        }
        if let Some(cell) = opening.unsearched_move(count, &position, &opinion, rng) {
            position.play(cell)?;
            continue;
        }
        let found = improve(&mut tree, &mut scout, &style.halving, rng);
        let is_lopsided = (found.chance - 0.5).abs() > 0.5 - LOPSIDED;
        let blunder = (rng.f32() < BLUNDERS).then(|| any_cell(&position, rng));
        let example = Example {
            size,
            stones: opinion.stones,
            mover: position.to_move(),
            open: opinion.moves.iter().map(|m| size.index(m.cell)).collect(),
            chance: found.chance,
            proof_size: 0,
            moves: shares(found.policy.iter().map(|&(cell, w)| (size.index(cell), w)).collect()),
        };
        examples.push((example, blunder.is_none() && tree.is_won().is_none()));
        position.play(blunder.unwrap_or(found.choice))?;
        lopsided_moves = if is_lopsided { lopsided_moves + 1 } else { 0 };
        if lopsided_moves % 3 == 2 {
            let winner = solve_within(&position, &solver, SOLVER_NODES)?.winner;
            result = winner.map(|winner| f32::from(winner == position.to_move()));
            if result.is_some() || rng.f32() < RESIGNATIONS {
                break;
            }
        }
    }
    Ok(with_hindsight(examples, result, style.hindsight))
}

/// Mixes each position's chance with those that followed: TD(lambda). `result` is the last mover's rival's.
fn with_hindsight(
    mut examples: Vec<(Example, bool)>,
    mut result: Option<f32>,
    weight: f32,
) -> Vec<Example> {
    for (example, was_followed) in examples.iter_mut().rev() {
        if let Some(later) = result.filter(|_| *was_followed) {
            example.chance += weight * (1.0 - later - example.chance);
        }
        result = Some(example.chance);
    }
    examples.into_iter().map(|(example, _)| example).collect()
}

/// The moves before the search starts, which make games differ.
struct Opening {
    /// So many are anywhere. Most games have one, so that every first stone gets a value.
    random: usize,
    /// So many more are drawn from the network's priors.
    quick: usize,
}

impl Opening {
    fn draw(size: Size, rng: &mut Rng) -> Opening {
        let random = match rng.u8(..100) {
            ..2 => 0,
            2..72 => 1,
            _ => rng.usize(2..=6),
        };
        let is_quick = random > 0 && rng.f32() < 0.4;
        Opening { random, quick: if is_quick { rng.usize(..=size.area() / 6) } else { 0 } }
    }

    fn unsearched_move(
        &self,
        count: usize,
        position: &Position,
        opinion: &Opinion,
        rng: &mut Rng,
    ) -> Option<Cell> {
        // A player who is far ahead wastes a move, since a close game teaches more.
        let is_careless = count < self.random && (count == 0 || opinion.win_rate > 0.35)
            || opinion.win_rate > 0.95;
        let draws = opinion.moves.iter().map(|m| (m.prior.ln() + gumbel(rng), m.cell));
        let (_, drawn) = draws.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (count < self.random + self.quick)
            .then(|| if is_careless { any_cell(position, rng) } else { drawn })
    }
}

fn any_cell(position: &Position, rng: &mut Rng) -> Cell {
    let cells: Vec<Cell> = position.cells_of(None).collect();
    cells[rng.usize(..cells.len())]
}
