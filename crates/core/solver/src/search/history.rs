//! The history: a search learns from its own solved nodes where the network is wrong.
//!
//! One fight comes up under many arrangements elsewhere, and the network makes the same mistake each
//! time. So a move or a position is known by several *contexts*, such as the stones round it and the
//! last move, and each context has a correction to the network's logit. A solved node is one step of
//! logistic regression on those. The idea is that of the history heuristic (Schaeffer) and of KataGo's
//! subtree value bias (Wu). Correcting the scores of concessions too spares no nodes.

use arrayvec::ArrayVec;
use hexproof_board::{Bits, Grid};
use hexproof_network::{Estimate, sigmoid};
use hexproof_simd::floats::{exp, pow};
use parking_lot::RwLock;

use crate::Tuning;
use crate::node::{Key, LISTED_MOVES, Node};
use crate::store::corrections::{Context, Corrections};
use crate::store::table::mix;

/// A node that took so much work teaches at the plain rate. Others teach by this power of theirs, up
/// to a limit.
const USUAL_WORK: f32 = 10.0;
const WORK_POWER: f32 = 0.3;
const MOST_WEIGHT: f32 = 3.0;
/// A move whose logit is this far below the best is beyond correction.
const HOPELESS: f32 = 6.0;

/// The last move and the one before it.
pub(crate) type LastMoves = [Option<u16>; 2];

/// What the network said of a node, kept until the search knows better.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guess {
    moves: ArrayVec<MoveGuess, LISTED_MOVES>,
    value: f32,
    last_moves: LastMoves,
    /// The mustplay as it was then, hashed.
    mustplay: u32,
    /// The node's work when its moves were last corrected.
    work: u32,
}

#[derive(Clone, Copy, Debug)]
struct MoveGuess {
    cell: u16,
    logit: f32,
    /// As it stands in the move's proof numbers.
    correction: f32,
}

pub(crate) struct History<const W: usize> {
    /// For each cell, those within one, two and three steps.
    near: Vec<[Bits<W>; 3]>,
    corrections: RwLock<Corrections>,
}

impl<const W: usize> History<W> {
    pub fn new(grid: &Grid<W>, bytes: usize) -> Self {
        let near = grid.all().iter().map(Bits::single).map(|mut cells| {
            [(); 3].map(|()| {
                cells = grid.grow(cells);
                cells
            })
        });
        History { near: near.collect(), corrections: RwLock::new(Corrections::new(bytes)) }
    }

    /// Corrects the network's estimate of a node, which keeps the guess as it was.
    pub fn correct(&self, node: &mut Node<W>, last_moves: LastMoves, estimate: &mut Estimate) {
        let (at, guess) = (node.position, &mut node.guess);
        let mustplay = hash_of(0, node.mustplay.open()) as u32;
        *guess = Guess { value: estimate.value, last_moves, mustplay, ..Guess::default() };
        estimate.moves.sort_by(|a, b| b.winning.total_cmp(&a.winning));
        let least = estimate.moves.first().map_or(0.0, |best| best.winning - HOPELESS);
        let corrections = self.corrections.read();
        for score in estimate.moves.iter_mut().take(LISTED_MOVES).filter(|m| m.winning > least) {
            let correction = corrections.sum(&self.move_contexts(at, guess, score.cell));
            guess.moves.push(MoveGuess { cell: score.cell, logit: score.winning, correction });
            score.winning += correction;
        }
        estimate.value += corrections.sum(&self.position_contexts(at, guess));
    }

    /// Brings the moves of an open node up to date, each time that its `work` has grown by half. The
    /// nodes near the root were guessed at before there was any history.
    pub fn reconsider(&self, node: &mut Node<W>, work: u32, tuning: &Tuning) {
        let Node { position, guess, children, .. } = node;
        if work < guess.work.saturating_add(guess.work / 2 + 4) {
            return;
        }
        guess.work = work;
        let corrections = self.corrections.read();
        let mut changes = ArrayVec::<f32, LISTED_MOVES>::new();
        let (mut old_top, mut new_top) = (f32::MIN, f32::MIN);
        for child in children.iter() {
            let Some(place) = guess.moves.iter().position(|known| known.cell == child.cell) else {
                changes.push(0.0);
                continue;
            };
            let new = corrections.sum(&self.move_contexts(*position, guess, child.cell));
            let MoveGuess { logit, correction, .. } = &mut guess.moves[place];
            (old_top, new_top) = (old_top.max(*logit + *correction), new_top.max(*logit + new));
            changes.push(new - std::mem::replace(correction, new));
        }
        for (child, change) in children.iter_mut().zip(changes) {
            child.doubt_more(exp(tuning.history_power * (new_top - old_top - change)));
        }
    }

    /// Learns from a node that took so much `work`, and was won by a move or else lost.
    pub fn learn(&self, node: &Node<W>, winning_move: Option<u16>, work: u32, tuning: &Tuning) {
        let (at, guess) = (node.position, &node.guess);
        if guess.moves.is_empty() {
            return;
        }
        let position = self.position_contexts(at, guess);
        let is_listed = guess.moves.iter().any(|known| Some(known.cell) == winning_move);
        let choices = if is_listed { &guess.moves[..] } else { &[] };
        let contexts: ArrayVec<_, LISTED_MOVES> =
            choices.iter().map(|known| self.move_contexts(at, guess, known.cell)).collect();

        let corrections = self.corrections.read();
        let chance = sigmoid(guess.value + corrections.sum(&position));
        let corrected =
            choices.iter().zip(&contexts).map(|(m, own)| m.logit + corrections.sum(own));
        let logits: ArrayVec<f32, LISTED_MOVES> = corrected.collect();
        drop(corrections);

        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds: ArrayVec<f32, LISTED_MOVES> =
            logits.iter().map(|logit| exp(logit - top)).collect();
        let total: f32 = odds.iter().sum();
        let weight = pow(work as f32 / USUAL_WORK, WORK_POWER).min(MOST_WEIGHT);
        let mut corrections = self.corrections.write();
        corrections.step(&position, tuning.value_rate, f32::from(winning_move.is_some()) - chance);
        for ((known, contexts), odds) in choices.iter().zip(&contexts).zip(odds) {
            let error = f32::from(Some(known.cell) == winning_move) - odds / total;
            corrections.step(contexts, tuning.move_rate, weight * error);
        }
    }

    /// The stones within one, two and three steps of a cell, hashed.
    fn patterns(&self, at: Key<W>, cell: u16) -> [u64; 3] {
        self.near[usize::from(cell)].map(|near| {
            at.stones.iter().fold(cell.into(), |hash, &stones| hash_of(hash, stones & near))
        })
    }

    fn move_contexts(&self, at: Key<W>, guess: &Guess, cell: u16) -> [Context; 9] {
        let ([ring, near, far], [last, both]) = (self.patterns(at, cell), guess.lines());
        let round_last = guess.last_moves[0].map_or(0, |last| self.patterns(at, last)[1]);
        let with_cell = |hash| mix(hash, cell.into());
        let hashes = [
            cell.into(),
            ring,
            near,
            far,
            with_cell(last),
            with_cell(both),
            mix(ring, last),
            with_cell(round_last),
            with_cell(mix(0, guess.mustplay.into())),
        ];
        contexts(Subject::Move, at, hashes)
    }

    fn position_contexts(&self, at: Key<W>, guess: &Guess) -> [Context; 4] {
        let [ring, near, far] = guess.last_moves[0].map_or([0; 3], |last| self.patterns(at, last));
        let [_, both] = guess.lines();
        contexts(Subject::Position, at, [both, mix(ring, both), near, far])
    }
}

impl Guess {
    /// The last move, and the last two, hashed.
    fn lines(&self) -> [u64; 2] {
        let [last, before] = self.last_moves.map(|cell| cell.map_or(u64::MAX, u64::from));
        [mix(1, last), mix(mix(1, last), before)]
    }
}

#[derive(Clone, Copy)]
enum Subject {
    Move,
    Position,
}

/// Keeps the kinds of context apart, and the two players.
fn contexts<const W: usize, const N: usize>(
    subject: Subject,
    at: Key<W>,
    hashes: [u64; N],
) -> [Context; N] {
    let kind =
        |place: usize| ((place << 3 | (subject as usize) << 1 | at.mover as usize) as u64) << 32;
    std::array::from_fn(|place| mix(hashes[place], kind(place)) as Context)
}

fn hash_of<const W: usize>(start: u64, cells: Bits<W>) -> u64 {
    cells.0.into_iter().fold(mix(start, 0), mix)
}
