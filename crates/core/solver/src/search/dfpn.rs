//! Depth-first proof-number search, df-pn (Nagai), as one thread runs it.
//!
//! A node has two proof numbers: *phi* guesses the work to prove that its mover wins, and *delta*
//! that its mover loses. One winning move is enough, and a loss must refute them all, so phi is the
//! least over the moves and delta is their sum. The search always works below the *most-proving
//! child*, the move with the least phi. It does not go back to the root after each expansion: it
//! hands the child *thresholds*, and the child returns only when a number reaches one, which is when
//! the work would be better spent elsewhere. They are set a little past the second-best child, so
//! that the search does not swing between two. The transposition table holds the numbers meanwhile.
//!
//! Four things differ from the textbook.
//!
//! - A new node's numbers come from the network, not from counting leaves: see `tuning`. The
//!   [history](super::history) corrects it as the search goes.
//! - A solved node returns an [outline](hexproof_tactics::Outline), which says what the win needs.
//!   So one refutation removes every move outside its region from the mustplay, and the node is
//!   lost when that is empty. The outline goes to a store, where it settles other positions too.
//! - Beside its moves, a node that looks lost may try a [concession](hexproof_tactics::Concession).
//!   That settles one side of the board, and leaves the search the other.
//! - The part of an outline between a group and an edge is kept as a [lemma](hexproof_tactics::Lemma),
//!   which H-search builds on. So two fights cost the sum of their proofs, and not the product.
//!
//! The numbers only choose where to look. A verdict rests on outlines alone, so no bad guess,
//! eviction or race between threads can make it wrong.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use hexproof_board::Color;
use hexproof_tactics::Technique;
use parking_lot::MutexGuard;

use super::expand::{Finding, RuledOut};
use super::worker::{Ply, Worker};
use crate::journal::notes::Note;
use crate::node::{Key, Node, Offer, ProofNumbers, Selection, Verdict};
use crate::store::table::Entry;

/// A worker polls after this many steps. A step on a wide board can take a
/// millisecond, and whoever polls may be on a clock.
const fn steps_between_polls(words: usize) -> u32 {
    match words {
        ..=2 => 16,
        3 => 4,
        _ => 1,
    }
}

/// Told the worker's path every so often; a break ends the worker's search.
pub(crate) type Poll<'a, const W: usize> = dyn FnMut(&[Ply<W>]) -> ControlFlow<()> + 'a;

/// A position to search.
#[derive(Clone, Copy)]
struct Visit<const W: usize> {
    played: Key<W>,
    /// The same after fill-in.
    key: Key<W>,
    /// Who seems to be winning.
    favourite: Color,
    /// The search comes back once either of the mover's proof numbers reaches this.
    threshold: ProofNumbers,
    ruled_out: RuledOut<W>,
}

enum Outcome<const W: usize> {
    Solved(Verdict<W>),
    /// The proof numbers of the player to move there.
    Open(ProofNumbers),
}

impl<const W: usize> Worker<'_, W> {
    /// Searches until the position is solved, `poll` breaks or the whole search is stopped.
    pub fn solve(&mut self, position: Key<W>, poll: &mut Poll<W>) -> Option<Verdict<W>> {
        self.unwind = None;
        let outcome =
            self.search(self.visit(position, position.mover, ProofNumbers::INFINITE), poll);
        self.report_nodes();
        match outcome {
            Outcome::Solved(verdict) => Some(verdict),
            Outcome::Open(_) => None,
        }
    }

    fn visit(&self, played: Key<W>, favourite: Color, threshold: ProofNumbers) -> Visit<W> {
        let key = self.shared.filled(played);
        Visit { played, key, favourite, threshold, ruled_out: RuledOut::NOTHING }
    }

    fn search(&mut self, visit: Visit<W>, poll: &mut Poll<W>) -> Outcome<W> {
        let shared = self.shared;
        let key = visit.key;
        let nodes_before = self.nodes;
        // Step 1. Find the node in the transposition table, or expand it. That may solve it.
        let entry = match shared.table.find(&key) {
            Some(entry) => entry,
            None => match self.expand(key, visit.favourite, visit.ruled_out) {
                (node, None) => shared.table.insert(key, node, &|old| shared.spill_evicted(old)),
                (node, Some(Finding { verdict, is_new })) => {
                    let verdict = self.unfill(key, node.position, verdict);
                    return self.publish(visit, verdict, is_new);
                }
            },
        };
        let mut node = entry.node.lock();
        visit.ruled_out.spare(&mut node);
        let Finding { verdict, is_new } = loop {
            // Step 2. Take in what was proved meanwhile, below this node or by another thread.
            if let Some(verdict) = node.verdict {
                drop(node);
                return self.publish(visit, verdict, false);
            }
            if let Some(finding) =
                self.probe_store(&mut node).or_else(|| self.probe_lemmas(&mut node))
            {
                break finding;
            }
            // Step 3. Select a child or a concession, unless a threshold has been reached.
            self.refresh_children(&mut node);
            let work = node.work.saturating_add(self.work_since(nodes_before));
            if !self.is_unwinding() && self.seek_advice(&entry, &mut node, work, poll) {
                // Another thread may have solved the node meanwhile.
                continue;
            }
            if let Some(history) = &shared.history {
                history.reconsider(&mut node, work, &shared.tuning);
            }
            let threshold = if self.is_unwinding() { ProofNumbers::ZERO } else { visit.threshold };
            let selection = node.select(threshold, shared.tuning.slack);
            // A save can fall while the search is below this node, and again once it is back.
            node.has_changed |= !matches!(selection, Selection::Return(_));
            // Step 4. Search it, and back up its proof numbers or its verdict.
            let (found, cell) = match selection {
                Selection::Move { index, threshold } => {
                    let cell = node.children[index].cell;
                    (self.try_move(&entry, &mut node, index, threshold, poll), Some(cell))
                }
                Selection::Concede { index, threshold } => {
                    (self.try_concession(&entry, &mut node, index, threshold, poll), None)
                }
                Selection::Return(numbers) => {
                    let work = self.work_since(nodes_before);
                    entry.work.store(entry.work.load(Relaxed).saturating_add(work), Relaxed);
                    node.work = node.work.saturating_add(work);
                    return Outcome::Open(numbers);
                }
            };
            node.has_changed = true;
            if let Some(finding) = found.filter(|_| node.verdict.is_none()) {
                if let Some(history) = &shared.history {
                    let winning_move = cell.filter(|_| finding.verdict.winner == key.mover);
                    let work = node.work.saturating_add(self.work_since(nodes_before));
                    history.learn(&node, winning_move, work, &shared.tuning);
                }
                break finding;
            }
        };
        // Step 5. Restate the verdict for the position before its decompositions.
        if let Some(recorder) = &mut self.recorder {
            recorder.close(node.position, verdict);
        }
        shared.spill_solved(node.position, verdict);
        self.replay_decompositions(key, &node);
        let verdict = self.unfill(key, node.position, verdict);
        node.verdict = Some(verdict);
        drop(node);
        // Step 6. Undo the fill-in too, and store the outline and its lemmas in the node's place.
        let outcome = self.publish(visit, verdict, is_new);
        if shared.uses(Technique::Store) {
            shared.table.remove(&key);
        }
        outcome
    }

    fn try_move(
        &mut self,
        entry: &Arc<Entry<W>>,
        node: &mut MutexGuard<Node<W>>,
        index: usize,
        threshold: ProofNumbers,
        poll: &mut Poll<W>,
    ) -> Option<Finding<W>> {
        let at = node.position;
        let child = &mut node.children[index];
        let cell = child.cell;
        let was_tried = std::mem::replace(&mut child.is_tried, true);
        child.threads = child.threads.saturating_add(1);
        let threshold = child.child_threshold(threshold);
        let numbers = node.move_numbers();
        let favourite = if numbers.phi < numbers.delta { at.mover } else { !at.mover };
        let mut visit = self.visit(at.after(cell.into()), favourite, threshold);
        if self.shared.uses(Technique::Carriers) {
            visit.ruled_out = RuledOut::by(node);
        }
        if !was_tried && self.shared.uses(Technique::Domination) {
            // This move is at least as good as any that it gets for nothing.
            let gained = visit.key.stones[at.mover];
            node.children.retain(|other| other.is_tried || !gained.has(other.cell.into()));
        }
        let ply = Ply { entry: entry.clone(), cell: Some(cell.into()) };
        let outcome = MutexGuard::unlocked(node, || self.descend(ply, visit, poll));

        if let Some(child) = node.children.iter_mut().find(|c| c.cell == cell) {
            child.threads = child.threads.saturating_sub(1);
            if let Outcome::Open(numbers) = outcome {
                child.back_up(numbers);
            }
        }
        match outcome {
            Outcome::Solved(verdict) => self.back_up_verdict(node, cell.into(), verdict),
            Outcome::Open(_) => None,
        }
    }

    fn try_concession(
        &mut self,
        entry: &Arc<Entry<W>>,
        node: &mut MutexGuard<Node<W>>,
        index: usize,
        threshold: f32,
        poll: &mut Poll<W>,
    ) -> Option<Finding<W>> {
        let (shared, nodes_before, before) = (self.shared, self.nodes, node.position);
        let (tuning, winner) = (&shared.tuning, !before.mover);
        let Offer { concession, vc, lemmas, doubt, .. } = node.offers[index];
        let mut at = before;
        at.stones[at.mover] |= concession.conceded;
        at.stones[winner] |= concession.path;
        let delta = 1.001 * threshold / (tuning.concession_bias * doubt);
        let threshold = ProofNumbers { delta, ..ProofNumbers::INFINITE };
        let ply = Ply { entry: entry.clone(), cell: None };
        let visit = self.visit(at, winner, threshold);
        let outcome = MutexGuard::unlocked(node, || self.descend(ply, visit, poll));

        // Offers are only ever added, so this is still its place.
        let offer = &mut node.offers[index];
        offer.work += (self.nodes - nodes_before) as f32;
        match outcome {
            Outcome::Solved(verdict) if verdict.winner == winner => {
                if let Some(recorder) = &mut self.recorder {
                    recorder.concede(before, &concession);
                }
                let undone = concession.undo(verdict.outline);
                shared.check("concession", before, winner, undone.unwrap_or(verdict.outline));
                let Some(outline) = undone else { return Finding::inherited(verdict) };
                let note = Note::Concession {
                    premise: verdict.source,
                    before: before.stones,
                    concession,
                    vc,
                    lemmas,
                };
                return Finding::new(
                    winner,
                    outline,
                    verdict.size.saturating_add(1),
                    shared.note(note),
                );
            }
            Outcome::Open(ProofNumbers { phi, delta }) if delta < phi => {
                offer.delta = (tuning.concession_bias * doubt * delta)
                    .max(tuning.concession_fatigue * offer.work);
            }
            // It gave away the game, or seems to have.
            _ => offer.delta = f32::INFINITY,
        }
        None
    }

    fn descend(&mut self, ply: Ply<W>, visit: Visit<W>, poll: &mut Poll<W>) -> Outcome<W> {
        self.below(ply, |worker| {
            worker.maybe_poll(poll);
            worker.search(visit, poll)
        })
    }

    /// Works with one more ply on the path.
    pub(crate) fn below<T>(&mut self, ply: Ply<W>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(ply);
        let outcome = work(self);
        self.path.pop();
        self.unwind = self.unwind.filter(|&depth| depth <= self.path.len());
        outcome
    }

    /// Drops the refuted moves from the list, and lists more when none is left.
    fn refresh_children(&mut self, node: &mut Node<W>) {
        let open = node.mustplay.open();
        node.children.retain(|child| open.has(child.cell.into()));
        if node.children.is_empty() {
            Color::BOTH.into_iter().for_each(|color| _ = self.analyse(node.position.stones, color));
            self.rank_moves(node);
        } else if open.count() as usize == node.children.len() {
            node.unlisted = 0.0;
        }
    }

    /// Restates a verdict on the key for the position as it was played, and stores it if it is new.
    fn publish(&mut self, visit: Visit<W>, verdict: Verdict<W>, is_new: bool) -> Outcome<W> {
        let verdict = self.undo_fill(visit.played, visit.key, verdict);
        if is_new && self.shared.uses(Technique::Store) {
            if self.shared.stores[verdict.winner].add(
                verdict.outline,
                (),
                verdict.size,
                verdict.source,
            ) {
                self.shared.has_forgotten.store(true, Relaxed);
            }
            self.shared.keep_stored(verdict);
        }
        if is_new {
            self.learn(verdict);
        }
        Outcome::Solved(verdict)
    }

    fn work_since(&self, nodes_before: u64) -> u32 {
        u32::try_from(self.nodes - nodes_before).unwrap_or(u32::MAX)
    }

    pub(crate) fn is_unwinding(&self) -> bool {
        self.unwind.is_some_and(|depth| depth <= self.path.len())
    }

    /// Every so often: polls, and leaves a line that another thread has made pointless.
    pub(crate) fn maybe_poll(&mut self, poll: &mut Poll<W>) {
        self.steps += 1;
        if self.steps < steps_between_polls(W) && self.shared.audit.is_none() {
            return;
        }
        self.steps = 0;
        self.report_nodes();
        if self.shared.is_stopped.load(Relaxed) || poll(&self.path).is_break() {
            self.unwind = Some(0);
            return;
        }
        let is_pointless = |Ply { entry, cell }: &Ply<W>| {
            let node = entry.node.try_lock();
            node.is_some_and(|node| {
                node.verdict.is_some() || cell.is_some_and(|cell| !node.mustplay.open().has(cell))
            })
        };
        self.unwind = self.path.iter().position(is_pointless).map(|depth| depth + 1);
    }

    fn report_nodes(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.reported_nodes, Relaxed);
        self.reported_nodes = self.nodes;
    }
}
