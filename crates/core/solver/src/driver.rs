//! From a position and a goal to a report: the positions to solve, and the threads that do it.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use hexproof_board::{Bits, Position, with_width};
use hexproof_tactics::Technique;

use crate::certify::certifier::Certifier;
use crate::certify::proofs::{Proofs, Solved};
use crate::forecast::Standing;
use crate::journal::notes::Journal;
use crate::library::Intake;
use crate::node::{Key, ProofNumbers, Selection, Verdict};
use crate::search::shared::{Shared, journal_share};
use crate::search::worker::{Ply, Worker};
use crate::{
    Advice, Checkpoint, Goal, Options, Report, ScratchSpace, SolveError, Way, check_size,
    useful_threads,
};

/// A search this short is over before more threads could help.
const NODES_BEFORE_THREADS: u64 = 200;

/// The observer hears of one poll in so many, which is every few milliseconds.
const fn polls_per_report(words: usize) -> u64 {
    if words == 1 { 8 } else { 2 }
}

/// Hears what a search knows so far, and may stop it.
pub type Observer<'a> = dyn FnMut(&Report) -> ControlFlow<()> + 'a;

/// Solves a position.
///
/// `observer` is called on this thread, many times a second, with what is known so far. If it
/// breaks, the search stops and that is what is returned.
pub fn solve(
    position: &Position,
    goal: Goal,
    options: &Options,
    mut observer: impl FnMut(&Report) -> ControlFlow<()>,
) -> Result<Report, SolveError> {
    solve_any_size(position, goal, options, Persistence::default(), &mut observer)
        .map(|(report, _)| report)
}

/// Solves a position as [`solve`] does, and can then write proofs of what was settled.
///
/// Whatever outgrows [`Options::memory`] goes to `space`: notes for the proofs, nodes that the
/// search may come back to, and at last the steps. If the disk fails, the observer's last report has
/// all that was found.
pub fn prove(
    position: &Position,
    goal: Goal,
    options: &Options,
    space: &ScratchSpace,
    mut observer: impl FnMut(&Report) -> ControlFlow<()>,
) -> Result<(Report, Proofs), SolveError> {
    let journal = Some(Journal::in_scratch(space, journal_share(options.memory)));
    let persistence = Persistence { journal, is_due: None, proves_each_move: true };
    let (report, proofs) = solve_any_size(position, goal, options, persistence, &mut observer)?;
    Ok((report, proofs.expect("a search with scratch space keeps a journal")))
}

/// Solves a position as [`prove`] does, going on from a checkpoint and saving to it.
///
/// The goal and the options may differ from run to run, apart from the techniques. In a lost
/// position, only `proves_each_move` makes [`Goal::EveryMove`] search the moves one by one.
pub fn resume(
    position: &Position,
    goal: Goal,
    options: &Options,
    Checkpoint { file, space, is_due }: Checkpoint,
    proves_each_move: bool,
    mut observer: impl FnMut(&Report) -> ControlFlow<()>,
) -> Result<(Report, Proofs), SolveError> {
    check_size(position.size())?;
    let journal = Some(Journal::in_checkpoint(file, &space, journal_share(options.memory))?);
    let persistence = Persistence { journal, is_due: Some(is_due), proves_each_move };
    let (report, proofs) = solve_any_size(position, goal, options, persistence, &mut observer)?;
    Ok((report, proofs.expect("a search with a checkpoint keeps a journal")))
}

/// What a search keeps beyond its tables.
#[derive(Default)]
struct Persistence<'a> {
    journal: Option<Journal>,
    /// When to save, if the journal is a checkpoint.
    is_due: Option<&'a mut dyn FnMut() -> bool>,
    proves_each_move: bool,
}

fn solve_any_size(
    position: &Position,
    goal: Goal,
    options: &Options,
    Persistence { journal, mut is_due, proves_each_move }: Persistence,
    observer: &mut Observer,
) -> Result<(Report, Option<Proofs>), SolveError> {
    check_size(position.size())?;
    let library = options.library.as_deref();
    let wants_proofs = journal.is_some();
    let journal = journal
        .or_else(|| Some(Journal::in_scratch(&library?.space(), journal_share(options.memory))));
    let resuming = Report { is_resuming: true, ..Report::default() };
    let claims = library.map(|library| library.claims(position, &mut || observer(&resuming)));
    with_width!(position.size(), W => {
        let mut shared = Shared::<W>::new(position.size(), options, journal);
        let root = Key { stones: shared.tactics.grid.stones(position), mover: position.to_move() };
        let is_stopped = is_due.is_some() && shared.resume(root, &mut || observer(&resuming))?.is_break();
        let run = Run::new(position, root, goal, proves_each_move, shared);
        if is_stopped {
            let proofs = run.into_proofs(position, &resuming, options)?;
            return Ok((resuming, proofs));
        }
        // Where there are no locks, an early save tells any older search that it has lost the file.
        let mut is_first = true;
        let result = run.finish(options, Intake::new(claims), &mut |report| {
            if is_due.as_mut().is_some_and(|is_due| is_due() | std::mem::take(&mut is_first)) {
                run.shared.save();
            }
            observer(report)
        });
        let mut report = result?;
        run.shared.save();
        if position.winner().is_some() {
            // A finished game has no moves.
            report = Report { is_complete: true, winner: report.winner, ..Report::default() };
        }
        // Each verdict that is looked up takes one node.
        let work = (report.earlier_nodes + report.nodes).saturating_sub(run.tasks.len() as u64);
        let mut proofs = match run.into_proofs(position, &report, options) {
            Err(_) if report.is_complete && !wants_proofs => None,
            proofs => proofs.inspect_err(|_| _ = observer(&report))?,
        };
        if let Some((library, proofs)) = library.zip(proofs.as_mut()).filter(|_| report.winner.is_some()) {
            library.add(position, work, proofs);
        }
        Ok((report, proofs))
    })
}

/// Finds the winner with tables that keep no journal, and hands them back.
pub(crate) fn solve_in<const W: usize>(
    shared: Shared<W>,
    position: &Position,
    options: &Options,
    observer: &mut Observer,
) -> Result<(Report, Shared<W>), SolveError> {
    let root = Key { stones: shared.tactics.grid.stones(position), mover: position.to_move() };
    let run = Run::new(position, root, Goal::Winner, false, shared);
    Ok((run.finish(options, Intake::new(None), observer)?, run.shared))
}

/// One position to solve: the root, or the position after a move.
struct Task<const W: usize> {
    position: Key<W>,
    /// The move that leads to it, and any that symmetry makes the same.
    moves: Bits<W>,
    workers: AtomicUsize,
    /// The nodes of this run when it was first taken up.
    start: AtomicU64,
    verdict: OnceLock<Verdict<W>>,
}

struct Run<const W: usize> {
    shared: Shared<W>,
    goal: Goal,
    proves_each_move: bool,
    /// The root comes first.
    tasks: Vec<Task<W>>,
}

impl<const W: usize> Run<W> {
    fn new(
        position: &Position,
        root: Key<W>,
        goal: Goal,
        proves_each_move: bool,
        shared: Shared<W>,
    ) -> Self {
        let grid = &shared.tactics.grid;
        let task = |position, moves| {
            let verdict =
                shared.past.settled.get(&position).map_or(OnceLock::new(), |&known| known.into());
            Task { position, moves, workers: 0.into(), start: 0.into(), verdict }
        };
        let mut tasks = vec![task(root, Bits::EMPTY)];
        if goal == Goal::EveryMove && position.winner().is_none() {
            let is_symmetric = shared.uses(Technique::Symmetry) && grid.is_symmetric(root.stones);
            // Central moves tend to be the quickest, and their proofs serve the others.
            let mut cells: Vec<usize> = grid.free(root.stones).iter().collect();
            cells.sort_by_key(|&cell| {
                grid.margins(cell).map(|[a, b]| a.abs_diff(b)).iter().sum::<u8>()
            });
            for cell in cells {
                let moves =
                    Bits::single(cell) | grid.turned(Bits::single(cell)).only_if(is_symmetric);
                if moves.first() == Some(cell) {
                    tasks.push(task(root.after(cell), moves));
                }
            }
        }
        Run { shared, goal, proves_each_move, tasks }
    }

    fn finish(
        &self,
        options: &Options,
        mut intake: Intake,
        observer: &mut Observer,
    ) -> Result<Report, SolveError> {
        let (mut last, mut borrowed) = (Report::default(), 0);
        intake.catch_up(&self.shared);
        std::thread::scope(|scope| {
            let (mut helpers, mut polls) = (useful_threads(options.threads).get() - 1, 0);
            self.work(&mut |task, path| {
                polls += 1;
                intake.catch_up(&self.shared);
                if self.shared.nodes.load(Relaxed) >= NODES_BEFORE_THREADS {
                    let one_less = |spare: usize| spare.checked_sub(1);
                    if options.spare_threads.fetch_update(Relaxed, Relaxed, one_less).is_ok() {
                        (helpers, borrowed) = (helpers + 1, borrowed + 1);
                    }
                    for _ in 0..std::mem::take(&mut helpers) {
                        // If the system has no more threads to give, those there are will do.
                        let help = || self.work(&mut |_, _| ());
                        std::thread::Builder::new().spawn_scoped(scope, help).ok();
                    }
                }
                let is_settled = task.verdict.get().is_some();
                if polls % polls_per_report(W) == 0 || is_settled || self.shared.audit.is_some() {
                    last = self.report(Some((task, path)));
                    if observer(&last).is_break() {
                        self.shared.is_stopped.store(true, Relaxed);
                    }
                }
            });
        });
        options.spare_threads.fetch_add(borrowed, Relaxed);
        let mut report = self.report(None);
        if !report.is_complete {
            (report.line, report.advice) = (last.line, self.advice());
            report.nodes_left = last.nodes_left;
            report.losing_moves.extend(last.losing_moves);
            report.losing_moves.sort_unstable();
            report.losing_moves.dedup();
        }
        let audit = self.shared.audit.as_ref().map(|audit| audit.result()).transpose();
        let audit = audit.map_err(SolveError::Unsound)?;
        if let Some(counts) = audit {
            let mut total = options.audited.lock();
            total.confirmed += counts.confirmed;
            total.too_large += counts.too_large;
        }
        Ok(Report { audit, ..report })
    }

    fn into_proofs(
        self,
        position: &Position,
        report: &Report,
        options: &Options,
    ) -> Result<Option<Proofs>, SolveError> {
        let Some(journal) = self.shared.journal else { return Ok(None) };
        if let Some(failure) = journal.lock().take_failure() {
            return Err(match self.shared.is_checkpointed {
                true => SolveError::Checkpoint(failure.into()),
                false => SolveError::Scratch(failure.to_string()),
            });
        }
        journal.free_index();
        // No verdict rests on what was spilled, so that matters only if it cut the search short.
        if let Some(failure) = self.shared.spill_failure.get().filter(|_| !report.is_complete) {
            return Err(SolveError::Scratch(failure.clone()));
        }
        let solved = |task: &Task<W>| Some((task.moves, *task.verdict.get()?));
        let mut certifier = Certifier::new(self.shared.tactics, journal, options.memory / 2);
        if let Some(library) = &options.library {
            certifier.importer = library.importer();
        }
        Ok(Some(Proofs::new(Solved {
            certifier,
            position: position.clone(),
            root: self.tasks[0].verdict.get().copied(),
            moves: self.tasks[1..].iter().filter_map(solved).collect(),
        })))
    }

    /// Solves tasks until none is left, and tells `watch` of the search now and then, and of each
    /// move that it settles.
    fn work(&self, watch: &mut dyn FnMut(&Task<W>, &[Ply<W>])) {
        // A panic is passed on only once every thread has ended, so the others must not search on.
        scopeguard::defer!(if std::thread::panicking() {
            self.shared.is_stopped.store(true, Relaxed);
        });
        let mut worker = Worker::new(&self.shared);
        while let Some(task) = self.next_task() {
            if task.workers.fetch_add(1, Relaxed) == 0 {
                task.start.store(self.shared.nodes.load(Relaxed), Relaxed);
            }
            let verdict = worker.solve(task.position, &mut |path| {
                watch(task, path);
                match task.verdict.get() {
                    Some(_) => ControlFlow::Break(()),
                    None => ControlFlow::Continue(()),
                }
            });
            if let Some(verdict) = verdict.filter(|&verdict| task.verdict.set(verdict).is_ok()) {
                self.shared.keep_settled(task.position, verdict);
                if task.moves.any() {
                    watch(task, &[]);
                }
            }
        }
    }

    /// The root, until it is solved; then, if it is won, the move with the fewest workers on it.
    fn next_task(&self) -> Option<&Task<W>> {
        let (root, moves) = self.tasks.split_first()?;
        match root.verdict.get() {
            _ if self.shared.is_stopped.load(Relaxed) => None,
            None => Some(root),
            // In a lost position every move loses, but a proof of each needs a search of each.
            Some(verdict) if verdict.winner != root.position.mover && !self.proves_each_move => {
                None
            }
            Some(_) => {
                let unsolved = moves.iter().filter(|task| task.verdict.get().is_none());
                unsolved.min_by_key(|task| task.workers.load(Relaxed))
            }
        }
    }

    fn advice(&self) -> Option<Advice> {
        let (tactics, key) = (&self.shared.tactics, self.shared.filled(self.tasks[0].position));
        let entry = self.shared.table.find(&key)?;
        let node = entry.node.lock();
        let ProofNumbers { phi, delta } = node.verdict.is_none().then(|| node.move_numbers())?;
        let way = match node.select(ProofNumbers::INFINITE, 0.0) {
            Selection::Move { index, .. } if phi < delta => {
                Some(Way::Move(tactics.grid.size().cell(node.children[index].cell.into())))
            }
            Selection::Concede { index, .. } => {
                // A task is only given cells. With all these, the connection is a decomposition.
                let (grid, needs) = (&tactics.grid, node.offers[index].concession.needs);
                let [first, second] = grid.edges(!key.mover);
                let near = grid.grow(needs.cells) & grid.free(node.position.stones);
                let fence = near - needs.cells - grid.grow(needs.stones) - first - second;
                fence.any().then(|| Way::Concession(grid.cells(fence)))
            }
            _ => None,
        };
        Some(Advice { nodes: phi.min(delta) as u64, way })
    }

    /// For the task in hand, and as much as that is to take for each other one that is open.
    fn nodes_left(&self, task: &Task<W>, path: &[Ply<W>]) -> Option<u64> {
        let (efforts, favourite) = path.iter().find_map(|ply| {
            let node = ply.entry.node.lock();
            let (ProofNumbers { phi, delta }, effort) = (node.move_numbers(), node.effort());
            let mover = node.position.mover;
            // A forced move has no numbers of its own.
            (effort > 0.1)
                .then(|| ([effort, phi.max(delta)], if effort < phi { !mover } else { mover }))
        })?;
        let nodes = self.shared.past.nodes + self.shared.nodes.load(Relaxed);
        let spent = nodes - task.start.load(Relaxed);
        // A node that has left memory passes for solved, which can only lower the forecast. The first
        // nodes of any search are all unsolved, so each kind starts with a hundred.
        let solved = nodes.saturating_sub(self.shared.table.count() as u64);
        let settled = (solved + 100) as f64 / (nodes + 200) as f64;
        let free = self.shared.tactics.grid.free(task.position.stones).count();
        let left = Standing { nodes: spent, efforts, free, settled }.nodes_left();
        // The proof that the root is lost has the refutation of every move.
        if task.moves == Bits::EMPTY && favourite != task.position.mover {
            return Some(left);
        }
        let open = self.tasks.iter().filter(|other| other.verdict.get().is_none()).count();
        let others = open.saturating_sub(1) as u64;
        Some(left.saturating_add(left.saturating_add(spent).saturating_mul(others)))
    }

    fn report(&self, in_hand: Option<(&Task<W>, &[Ply<W>])>) -> Report {
        let (grid, root) = (&self.shared.tactics.grid, &self.tasks[0]);
        let (mover, free) = (root.position.mover, grid.free(root.position.stones));
        let (mut best, mut losing) = (None, Bits::EMPTY);
        match root.verdict.get() {
            Some(verdict) if verdict.winner == mover => best = verdict.best_move(mover, free),
            Some(_) => losing = free,
            None => {
                if let Some((_, [first, ..])) = in_hand {
                    let node = first.entry.node.lock();
                    losing = grid.free(node.position.stones) - node.mustplay.unrefuted();
                }
            }
        }
        let mut winning: Bits<W> = best.into_iter().collect();
        for task in &self.tasks[1..] {
            if let Some(verdict) = task.verdict.get() {
                *if verdict.winner == mover { &mut winning } else { &mut losing } |= task.moves;
            }
        }
        let line = in_hand.iter().flat_map(|(task, path)| {
            task.moves.first().into_iter().chain(path.iter().filter_map(|ply| ply.cell))
        });
        Report {
            is_complete: match self.goal {
                Goal::Winner => root.verdict.get().is_some(),
                Goal::EveryMove if self.proves_each_move => {
                    self.tasks.iter().all(|task| task.verdict.get().is_some())
                }
                Goal::EveryMove => root.verdict.get().is_some() && winning | losing == free,
            },
            winner: root.verdict.get().map(|verdict| verdict.winner),
            best_move: best.map(|cell| grid.size().cell(cell)),
            winning_moves: grid.cells(winning),
            losing_moves: grid.cells(losing),
            line: line.map(|cell| grid.size().cell(cell)).collect(),
            advice: None,
            nodes_left: in_hand.and_then(|(task, path)| self.nodes_left(task, path)),
            nodes: self.shared.nodes.load(Relaxed),
            earlier_nodes: self.shared.past.nodes,
            is_resuming: false,
            audit: None,
        }
    }
}
