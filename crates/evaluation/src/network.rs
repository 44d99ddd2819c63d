//! The forward pass, in integers, so that every set of instructions gives the same guess.

use std::array::from_fn;

use hexproof_board::{Bits, Color, PerPoint};
use hexproof_simd::{Bias, CHANNELS, Row, Simd, WEIGHT_SHIFT, dispatch};
use hexproof_tactics::{Survey, Tactics};

use crate::{Block, Dense, Input, InputCell, Network};

/// An activation of 1.0 is this integer. Activations run from 0 to 127.
const ACTIVATION_SCALE: f32 = 16.0;

/// What the network thinks of one move. Both scores are logits, to be compared among the moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveScore {
    /// The cell's index.
    pub cell: u16,
    /// If the mover wins: how likely this is the move that the solver will win with.
    pub winning: f32,
    /// If the mover loses: how much of the proof this move's refutation takes.
    pub stubborn: f32,
}

/// What the network thinks of a position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The logit of the mover's chance to win.
    pub value: f32,
    /// The natural logarithm of the proof's size, if the mover wins.
    pub size_if_won: f32,
    /// The same if the mover loses.
    pub size_if_lost: f32,
    /// The open moves, in board order.
    pub moves: Vec<MoveScore>,
}

impl Estimate {
    /// The mover's chance to win.
    pub fn chance(&self) -> f32 {
        chance_of(self.value)
    }

    /// The natural logarithm of the proof's size, whoever wins.
    pub fn size(&self) -> f32 {
        self.size_if_lost + self.chance() * (self.size_if_won - self.size_if_lost)
    }
}

/// The chance that a logit stands for.
pub fn chance_of(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The memory of the forward pass, reused from one position to the next.
#[derive(Clone, Debug)]
pub struct Evaluator {
    input: Input,
    /// Cells, then groups. Each block reads one of these and writes the other.
    rows: [PerPoint<Row>; 2],
    estimate: Estimate,
}

impl Default for Evaluator {
    fn default() -> Self {
        let rows = [(); 2].map(|()| PerPoint::new(Row::default()));
        Evaluator { input: Input::default(), rows, estimate: Estimate::default() }
    }
}

impl Evaluator {
    /// Evaluates a surveyed position in which `open` are the moves to consider.
    pub fn evaluate<const W: usize>(
        &mut self,
        network: &Network,
        tactics: &Tactics<W>,
        survey: &Survey<W>,
        mover: Color,
        open: Bits<W>,
    ) -> &Estimate {
        dispatch!(tactics.isa, _simd => self.input.describe(&tactics.grid, survey, mover, open));
        self.run(network, tactics.isa);
        &self.estimate
    }

    /// What the network was last shown.
    pub fn input(&self) -> &Input {
        &self.input
    }

    fn run(&mut self, network: &Network, isa: hexproof_simd::Isa) {
        dispatch!(isa, simd => {
            let [mut from, mut to] = self.rows.each_mut();
            let common = add_embeddings(network, [2; CHANNELS], self.input.common);
            for (row, cell) in self.input.cells.iter().enumerate() {
                from[row] = activate(add_embeddings(network, common, cell.features));
            }
            for block in &network.blocks {
                apply(simd, block, &self.input, from, to);
                (from, to) = (to, from);
            }
            read_heads(simd, network, &self.input.cells, from, &mut self.estimate);
        });
    }
}

#[inline(always)]
fn add_embeddings<const N: usize>(
    network: &Network,
    mut sums: [i16; CHANNELS],
    features: [u16; N],
) -> [i16; CHANNELS] {
    for feature in features {
        for (sum, weight) in sums.iter_mut().zip(network.embeddings[usize::from(feature)]) {
            *sum += i16::from(weight);
        }
    }
    sums
}

#[inline(always)]
fn activate(sums: [i16; CHANNELS]) -> Row {
    let mut row = Row::default();
    for (value, sum) in row.0.iter_mut().zip(sums) {
        *value = (sum >> 2).clamp(0, 127) as i8;
    }
    row
}

#[inline(always)]
fn apply<S: Simd>(
    simd: S,
    block: &Block,
    input: &Input,
    from: &mut PerPoint<Row>,
    to: &mut PerPoint<Row>,
) {
    let count = input.cells.len();
    for (index, group) in input.groups.iter().enumerate() {
        let mut most = Row::default();
        for &row in &input.liberties[group.liberties.clone()] {
            most = simd.max(most, from[row.into()]);
        }
        let row = project(simd, &block.groups[group.kind], [&most]);
        from[count + index] = simd.max(row, Row::default());
    }
    let board = project(simd, &block.board, [&maximum(simd, from, count)]);
    let bias = Bias(from_fn(|c| block.cells.bias.0[c] + (i32::from(board.0[c]) << WEIGHT_SHIFT)));
    for first in (0..count).step_by(2) {
        let rows = [first, (first + 1).min(count - 1)];
        let [a, b] = [&input.cells[rows[0]], &input.cells[rows[1]]];
        let taps = [from_fn(|t| &from[a.taps[t].into()]), from_fn(|t| &from[b.taps[t].into()])];
        for (row, change) in rows.into_iter().zip(simd.project(&block.cells.matrices, &bias, taps))
        {
            to[row] = simd.max(simd.saturating_add(from[row], change), Row::default());
        }
    }
}

#[inline(always)]
fn project<S: Simd, const N: usize>(simd: S, dense: &Dense<N>, rows: [&Row; N]) -> Row {
    simd.project(&dense.matrices, &dense.bias, [rows; 2])[0]
}

#[inline(always)]
fn maximum<S: Simd>(simd: S, rows: &PerPoint<Row>, count: usize) -> Row {
    let mut most = Row::default();
    for row in 0..count {
        most = simd.max(most, rows[row]);
    }
    most
}

#[inline(always)]
fn read_heads<S: Simd>(
    simd: S,
    network: &Network,
    cells: &[InputCell],
    rows: &PerPoint<Row>,
    estimate: &mut Estimate,
) {
    let (mut all, mut open) = ([0u16; CHANNELS], [0u16; CHANNELS]);
    estimate.moves.clear();
    for (row, cell) in cells.iter().enumerate() {
        let row = &rows[row];
        accumulate(&mut all, row);
        if cell.is_open {
            accumulate(&mut open, row);
            let (winning, stubborn) = (dot(&network.heads[0], row), dot(&network.heads[1], row));
            estimate.moves.push(MoveScore { cell: cell.index, winning, stubborn });
        }
    }
    let most = maximum(simd, rows, cells.len());
    let (all, open) = (mean(all, cells.len()), mean(open, estimate.moves.len()));
    let summary = simd.max(project(simd, &network.summary, [&most, &all, &open]), Row::default());
    estimate.value = dot(&network.heads[2], &summary);
    estimate.size_if_won = dot(&network.heads[3], &summary);
    estimate.size_if_lost = dot(&network.heads[4], &summary);
}

#[inline(always)]
fn accumulate(sums: &mut [u16; CHANNELS], row: &Row) {
    for (sum, value) in sums.iter_mut().zip(row.0) {
        *sum += u16::from(value as u8);
    }
}

#[inline(always)]
fn mean(sums: [u16; CHANNELS], count: usize) -> Row {
    let share = (1 << 16) / count.max(1) as u32;
    Row(from_fn(|c| ((u32::from(sums[c]) * share + (1 << 15)) >> 16) as i8))
}

#[inline(always)]
fn dot(weights: &[i16; CHANNELS], row: &Row) -> f32 {
    let mut sum = 0;
    for (&weight, value) in weights.iter().zip(row.0) {
        sum += i32::from(weight) * i32::from(value);
    }
    sum as f32 * (1.0 / (1024.0 * ACTIVATION_SCALE))
}
