//! The player, and its two searches.

use std::ops::ControlFlow;
use std::sync::Arc;

use hexproof_board::{Cell, Grid, Position, Size, WIDEST};
use hexproof_mcts::{Evaluation, LeafEvaluator, Tree, calibrated};
use hexproof_network::Network;
use hexproof_simd::floats::exp;
use hexproof_solver::{Goal, Options, Report, SolveError, solve};
use parking_lot::Mutex;

use crate::clock::Clock;
use crate::game_solver::GameSolver;
use crate::verdicts::{self, with_book};

/// The most of its time that the player gives the solver, and the least, in which it learns how
/// fast the solver is.
const SOLVER_SHARE: f32 = 0.5;
const TRIAL_SHARE: f32 = 0.02;
/// A visit of the tree search takes about as long as this many of the solver's nodes.
const NODES_PER_VISIT: u64 = 3;

/// Plays and appraises. Each method takes boards up to the solver's limit.
#[derive(Clone, Debug)]
pub struct Player {
    /// How the solver runs. The tree search takes the same threads. Each has half of the memory,
    /// since the tree is kept while the solver runs.
    pub options: Options,
    /// A search stops after this many visits, or the solver after as much work, even with time left.
    pub most_visits: u32,
    /// The network that guides the tree search.
    pub network: Arc<Network>,
    /// What the last search found, for the next.
    pub kept: KeptTree,
}

/// A place for a tree between searches, and for what the solver found in the last review. Clones
/// share it.
#[derive(Clone, Default)]
pub struct KeptTree(Arc<Mutex<Option<Tree>>>, pub(crate) Arc<Mutex<Option<GameSolver>>>);

impl KeptTree {
    pub(crate) fn reaches(&self, position: &Position) -> bool {
        self.0.lock().as_ref().is_some_and(|tree| tree.reaches(position))
    }

    /// About how much memory the tree holds.
    pub fn bytes(&self) -> usize {
        self.0.lock().as_ref().map_or(0, Tree::bytes)
    }
}

impl std::fmt::Debug for KeptTree {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("KeptTree")
    }
}

impl Default for Player {
    fn default() -> Self {
        let (options, kept) = Default::default();
        Player { options, most_visits: u32::MAX, network: Network::of_player(), kept }
    }
}

impl Player {
    /// Lends out the tree for a position, with what was kept of it, and keeps it again.
    pub(crate) fn with_tree<T>(&self, position: &Position, work: impl FnOnce(&mut Tree) -> T) -> T {
        let mut tree = self.kept.0.lock().take().unwrap_or_else(|| Tree::new(position));
        tree.move_to(position);
        self.grow(&mut tree, 0, &mut |_| false);
        let result = work(&mut tree);
        *self.kept.0.lock() = Some(tree);
        result
    }

    /// Searches until the root has so many visits, memory is full, or `go_on` says no.
    pub(crate) fn grow(&self, tree: &mut Tree, visits: u32, go_on: &mut dyn FnMut(&Tree) -> bool) {
        tree.use_instructions(self.options.isa);
        tree.grow(&self.network, self.options.threads, &mut |tree| {
            self.has_room(tree, visits) && go_on(tree)
        });
    }

    pub(crate) fn has_room(&self, tree: &Tree, visits: u32) -> bool {
        tree.visits() < visits.min(self.most_visits) && tree.bytes() < self.options.memory / 2
    }

    pub(crate) fn most_nodes(&self) -> u64 {
        NODES_PER_VISIT * u64::from(self.most_visits)
    }

    pub(crate) fn solve(
        &self,
        position: &Position,
        goal: Goal,
        clock: &mut Clock,
    ) -> Result<Report, SolveError> {
        self.solve_while(position, goal, &mut |_| clock() < 1.0)
    }

    fn solve_while(
        &self,
        position: &Position,
        goal: Goal,
        go_on: &mut dyn FnMut(&Report) -> bool,
    ) -> Result<Report, SolveError> {
        let book = verdicts::report(position);
        if let Some(book) = book
            .as_ref()
            .filter(|book| book.is_complete || goal == Goal::Winner && book.winner.is_some())
        {
            return Ok(Report { is_complete: true, ..book.clone() });
        }
        let found = solve(position, goal, &self.options.halved(), |report| {
            let known = book.as_ref().map(|book| with_book(report.clone(), Some(book)));
            match go_on(known.as_ref().unwrap_or(report)) && report.nodes < self.most_nodes() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        Ok(with_book(found, book.as_ref()))
    }

    pub(crate) fn evaluator(&self, size: Size) -> LeafEvaluator {
        LeafEvaluator::using(size, self.network.clone(), self.options.isa)
    }

    /// Runs the solver for part of the time, or only for a moment if it has no hope of finishing.
    pub(crate) fn try_solving(
        &self,
        position: &Position,
        goal: Goal,
        clock: &mut Clock,
        watch: &mut dyn FnMut(&Report),
    ) -> Result<Report, SolveError> {
        let (needed, start) = (self.expected_nodes(position), clock());
        self.solve_while(position, goal, &mut |report| {
            watch(report);
            let (now, nodes) = (clock(), report.nodes);
            let used = (now - start) / (1.0 - start);
            let has_hope = used < TRIAL_SHARE || needed * used < nodes as f32 * SOLVER_SHARE;
            has_hope && needed < self.most_nodes() as f32 && now < 1.0 && used < SOLVER_SHARE
        })
    }

    /// The fewest nodes in which the solver has a fair chance to find the winner.
    fn expected_nodes(&self, position: &Position) -> f32 {
        let grid = Grid::<WIDEST>::new(position.size());
        let mut evaluator =
            LeafEvaluator::using(position.size(), self.options.network.clone(), self.options.isa);
        let Evaluation::Open { stones, estimate } =
            evaluator.evaluate(grid.stones(position), position.to_move())
        else {
            return 0.0;
        };
        // The solver's network saw only proofs that were found, so it makes light of open boards.
        exp(estimate.size() + grid.free(stones).count().saturating_sub(50) as f32 / 30.0)
    }
}

/// One of the search's chances, as it is shown. Only a proof may say 0 or 1.
pub fn as_estimate(chance: f32) -> f32 {
    calibrated(chance).clamp(0.01, 0.99)
}

pub(crate) fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).expect("only empty cells are tried");
    next
}
