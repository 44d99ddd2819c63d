//! `batches`: examples as a network sees them, for the Python package to read from a pipe.
//!
//! A batch is one graph: the cells of all of its positions, then their groups by kind. Each of its
//! arrays is a length and then that many numbers, all of 32 bits and little-endian, in the order of
//! [`Batch::write`].

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;
use hexproof_board::{Grid, Position, Size, WIDEST};
use hexproof_evaluation::{Estimate, GROUP_KINDS, Input, Network};
use hexproof_tree::{Cells, Scout, Sight};

use crate::NetworkChoice;
use crate::examples::{self, Example};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files of examples
    #[arg(required = true)]
    examples: Vec<PathBuf>,
    /// A list of positions that must not be learned, in any orientation
    #[arg(long)]
    exclude: Option<PathBuf>,
    /// How many batches to draw
    #[arg(long)]
    count: usize,
    /// The examples in each
    #[arg(long, default_value_t = 32)]
    size: usize,
    /// The share of the solver's examples, where there are games too
    #[arg(long, default_value_t = 0.1)]
    solved_share: f32,
    /// Its guesses go with each batch, to be compared with those in floating point
    #[command(flatten)]
    network: NetworkChoice,
    /// Repeats a run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut rng, mut all) = (Rng::with_seed(arguments.seed), Vec::new());
    for path in &arguments.examples {
        all.append(&mut examples::read_all(path)?);
    }
    if let Some(path) = &arguments.exclude {
        let banned = taken_cells(&crate::read_positions(path)?);
        all.retain(|e| !banned.contains(&(e.size, e.stones[0] | e.stones[1])));
    }
    ensure!(!all.is_empty(), "there are no examples");
    let (solved, played): (Vec<_>, Vec<_>) = all.iter().partition(|example| example.proof_size > 0);
    let (network, mut scouts) = (arguments.network.options()?.network, HashMap::new());
    let mut out = std::io::stdout().lock();
    for _ in 0..arguments.count {
        let mut batch = Batch::default();
        for _ in 0..arguments.size {
            let is_solved = played.is_empty() || rng.f32() < arguments.solved_share;
            let pool = if is_solved && !solved.is_empty() { &solved } else { &played };
            let example = pool[rng.usize(..pool.len())];
            let example = if rng.bool() { example.turned() } else { example.clone() };
            let Example { size, stones, mover, open, .. } = example;
            let scout = scouts.entry(size).or_insert_with(|| Scout::new(size, network.clone()));
            let (estimate, input) = scout.guess(stones, mover, open);
            batch.add(&example, input, &estimate);
        }
        out.write_all(&batch.write())?;
    }
    Ok(out.flush()?)
}

/// The cells with a stone in each position after fill-in, turned and mirrored too.
fn taken_cells(positions: &[Position]) -> HashSet<(Size, Cells)> {
    let (mut banned, blank) = (HashSet::new(), Arc::new(Network::blank()));
    for position in positions.iter().filter(|position| position.size().area() <= 64 * WIDEST) {
        let (size, grid) = (position.size(), Grid::<WIDEST>::new(position.size()));
        let sight = Scout::new(size, blank.clone()).look(grid.stones(position), position.to_move());
        let Sight::Open { stones: [black, white], .. } = sight else { continue };
        let mirror = size.mirrored();
        for taken in [black | white, grid.turned(black | white)] {
            let mirrored = grid.cells(taken).into_iter().map(|c| mirror.index(c.mirrored()));
            banned.extend([(size, taken), (mirror, mirrored.collect())]);
        }
    }
    banned
}

/// A row of the graph: a cell, or a group among those of its kind.
#[derive(Clone, Copy)]
struct Place {
    kind: Option<usize>,
    number: usize,
}

#[derive(Default)]
struct Batch {
    features: Vec<u32>,
    taps: Vec<Place>,
    /// For each kind, the liberties of each group.
    groups: [Vec<Vec<u32>>; GROUP_KINDS],
    /// For each position, how many cells it has.
    cells: Vec<u32>,
    /// For each cell: whether it is open, its share of the label, and the network's score.
    moves: Vec<[f32; 3]>,
    /// For each position: its chance, the size of its proof, and the network's value.
    labels: Vec<[f32; 3]>,
}

impl Batch {
    fn add(&mut self, example: &Example, input: &Input, estimate: &Estimate) {
        let first = self.moves.len();
        let cells = first..first + input.cells.len();
        let mut places: Vec<_> = cells.map(|number| Place { kind: None, number }).collect();
        for group in &input.groups {
            let liberties = input.liberties[group.liberties.clone()].iter();
            places.push(Place { kind: Some(group.kind), number: self.groups[group.kind].len() });
            self.groups[group.kind]
                .push(liberties.map(|&row| first as u32 + u32::from(row)).collect());
        }
        let mut scores = estimate.moves.iter().map(|score| score.winning);
        for cell in &input.cells {
            self.features.extend(cell.features.iter().chain(&input.common).map(|&f| u32::from(f)));
            self.taps.extend(cell.taps.map(|row| places[usize::from(row)]));
            let label = example.moves.iter().find(|&&[index, _]| index == cell.index);
            let share = label.map_or(0.0, |&[_, share]| f32::from(share) / f32::from(u16::MAX));
            let score = cell.is_open.then(|| scores.next()).flatten().unwrap_or(0.0);
            self.moves.push([cell.is_open.into(), share, score]);
        }
        self.cells.push(input.cells.len() as u32);
        self.labels.push([example.chance, example.proof_size as f32, estimate.value]);
    }

    fn write(&self) -> Vec<u8> {
        let counts = self.groups.each_ref().map(|groups| groups.len() as u32);
        let row = |&Place { kind, number }: &Place| {
            let before = |kind| self.moves.len() as u32 + counts[..kind].iter().sum::<u32>();
            kind.map_or(0, before) + number as u32
        };
        let taps: Vec<u32> = self.taps.iter().map(row).collect();
        let groups = || self.groups.iter().flatten();
        let floats = |rows: &[[f32; 3]]| rows.as_flattened().iter().map(|x| x.to_bits()).collect();
        let arrays: [Vec<u32>; 8] = [
            self.features.clone(),
            taps,
            groups().flatten().copied().collect(),
            groups().map(|liberties| liberties.len() as u32).collect(),
            counts.to_vec(),
            self.cells.clone(),
            floats(&self.moves),
            floats(&self.labels),
        ];
        let numbers = arrays.into_iter().flat_map(|all| [all.len() as u32].into_iter().chain(all));
        numbers.flat_map(u32::to_le_bytes).collect()
    }
}
