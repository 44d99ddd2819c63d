//! The deductions made at one node: examining a new position, narrowing it, and settling it.

use arrayvec::ArrayVec;
use hexproof_board::{Bits, Color};
use hexproof_tactics::{Fill, Outline, Technique};

use super::spill::{OpenNode, Spilled};
use super::worker::Worker;
use crate::journal::notes::{Note, Threat};
use crate::node::{Child, Key, Node, Source, Verdict};
use crate::store::bucket::Item;

/// A verdict on a node's own position, and whether the store has yet to hear of it.
pub(crate) struct Finding<const W: usize> {
    pub verdict: Verdict<W>,
    pub is_new: bool,
}

impl<const W: usize> Finding<W> {
    pub fn new(winner: Color, outline: Outline<W>, size: u32, source: Source) -> Option<Self> {
        Some(Finding { verdict: Verdict { winner, outline, size, source }, is_new: true })
    }

    /// The verdict on a child, which settles its parent as it stands.
    pub fn inherited(child: Verdict<W>) -> Option<Self> {
        let verdict = Verdict { size: child.size.saturating_add(1), ..child };
        Some(Finding { verdict, is_new: false })
    }
}

/// The part of the mover's store that a node need not probe, because its parent has.
///
/// The parent probed the first `seen` outlines for threats. One that won here would have been among
/// those threats, with the move that leads here outside its region, so that move would never have
/// been searched. This holds only while the mover has no more than `stones`: fill-in can add some.
#[derive(Clone, Copy)]
pub(crate) struct RuledOut<const W: usize> {
    stones: Bits<W>,
    seen: u64,
}

impl<const W: usize> RuledOut<W> {
    pub const NOTHING: Self = RuledOut { stones: Bits::EMPTY, seen: 0 };

    pub fn by(parent: &Node<W>) -> Self {
        let next = !parent.position.mover;
        RuledOut { stones: parent.position.stones[next], seen: parent.seen[next] }
    }

    /// Marks them as seen by the node, if the argument holds there.
    pub fn spare(self, node: &mut Node<W>) {
        let mover = node.position.mover;
        if node.position.stones[mover].is_within(self.stones) {
            node.seen[mover] = node.seen[mover].max(self.seen);
        }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Examines a new position. If that does not solve it, the node has moves to search.
    ///
    /// The `favourite`'s connections come first, since they often make the other player's needless.
    pub(crate) fn expand(
        &mut self,
        key: Key<W>,
        favourite: Color,
        mut ruled_out: RuledOut<W>,
    ) -> (Node<W>, Option<Finding<W>>) {
        let tactics = &self.shared.tactics;
        let mut at = key;
        self.nodes += 1;
        self.log.clear();
        self.decompositions.clear();
        'position: loop {
            let mut node = Node::new(at, tactics.grid.free(at.stones));
            ruled_out.spare(&mut node);
            if let found @ Some(_) = self.probe_store(&mut node) {
                return (node, found);
            }
            ruled_out = RuledOut { stones: at.stones[at.mover], seen: node.seen[at.mover] };
            for color in [favourite, !favourite] {
                let seen = self.analyse(at.stones, color);
                if color != at.mover {
                    node.seen_lemmas = seen;
                }
                if let found @ Some(_) = self.use_connections(&mut node, color) {
                    return (node, found);
                }
                if self.decompose(&mut at, color) {
                    continue 'position;
                }
            }
            let spilled = match self.shared.spilled(&at) {
                Some(Spilled::Solved(verdict)) => {
                    self.shared.check("spilled verdict", at, verdict.winner, verdict.outline);
                    return (node, Some(Finding { verdict, is_new: true }));
                }
                Some(Spilled::Open(open)) => Some(open),
                None => None,
            };
            if let found @ Some(_) =
                spilled.as_ref().and_then(|r| self.recall_threats(&mut node, r))
            {
                return (node, found);
            }
            node.decompositions.clone_from(&self.decompositions);
            let moves = self.moves_to_try(&node);
            if moves.count() == 1 {
                // The position after it says as much as the network would.
                node.list(&moves.iter().map(Child::forced).collect::<ArrayVec<_, 1>>());
                return (node, None);
            }
            self.rank_moves(&mut node);
            self.list_offers(&mut node);
            if let Some(recorder) = &mut self.recorder {
                let lemmas = Color::BOTH.map(|color| {
                    let used = self.deductions[color].connections.used_lemmas().iter();
                    used.map(|&index| self.offered[color].lemmas[index].map(Bits::resized))
                        .collect()
                });
                recorder.open(&node, moves, lemmas, self.candidates.iter().map(|c| c.concession));
            }
            if let Some(spilled) = spilled {
                self.recall_numbers(&mut node, spilled);
            }
            return (node, None);
        }
    }

    /// Takes in the refutations that were found here before. The stores may have forgotten them.
    fn recall_threats(&self, node: &mut Node<W>, spilled: &OpenNode<W>) -> Option<Finding<W>> {
        (node.size, node.work) = (spilled.size, spilled.work);
        for Threat { premise, region, size } in
            self.shared.or_stop(self.shared.journal.as_ref()?.threats(spilled.threats))?.0
        {
            if node.mustplay.is_narrowed_by(region) {
                self.add_threat(node, region, premise, size);
            }
        }
        self.conclude_if_refuted(node)
    }

    /// Lists the moves that have just been ranked as they were left.
    fn recall_numbers(&mut self, node: &mut Node<W>, spilled: OpenNode<W>) {
        node.advised_at = spilled.advised_at;
        for child in &mut self.ranked {
            if let Some(&known) = spilled.moves.iter().find(|known| known.cell == child.cell) {
                let doubt = if spilled.advised_at > 0 { known.doubt } else { child.doubt };
                *child = Child { doubt, ..known };
            }
        }
        self.ranked.sort_by_key(|child| !child.is_tried);
        node.list(&self.ranked);
        for offer in &mut node.offers {
            let conceded = offer.concession.conceded;
            if let Some(&(_, known)) = spilled.offers.iter().find(|known| known.0 == conceded) {
                [offer.delta, offer.work] = known;
            }
        }
    }

    /// Fills a decomposition of a player who has just been analysed, and logs all that follows.
    fn decompose(&mut self, at: &mut Key<W>, color: Color) -> bool {
        let Some(step) = self.deductions[color].decomposition(&self.shared.tactics) else {
            return false;
        };
        let (before, start, lemmas) = (*at, self.log.len(), self.cite_lemmas(color));
        self.decompositions.push((step, lemmas));
        self.fill_region(at, step);
        self.shared.check_fill(before, &self.log[start..]);
        true
    }

    fn fill_region(&mut self, at: &mut Key<W>, step: Fill<W>) {
        self.log.push(step);
        at.stones[step.color] |= step.cells;
        at.stones = self.shared.tactics.fill(at.stones, step.color, |step| self.log.push(step));
    }

    /// Takes in the connections of a player who has just been analysed.
    pub(crate) fn use_connections(
        &mut self,
        node: &mut Node<W>,
        color: Color,
    ) -> Option<Finding<W>> {
        let shared = self.shared;
        let at = node.position;
        let view = &self.deductions[color];
        let (free, wins) = (view.graph.free(), view.connections.wins());
        if let Some(&win) = wins.iter().find(|win| color == at.mover || !win.stones.meets(free)) {
            shared.check("connection", at, color, win);
            let note = Note::Connection { stones: at.stones, win, lemmas: self.cite_lemmas(color) };
            return Finding::new(color, win, 1, shared.note(note));
        }
        // On a board that fill-in has completed, an empty mustplay is no loss: the mover has won.
        if color == at.mover || free.is_empty() {
            return None;
        }
        if shared.uses(Technique::Vulnerable) {
            node.mustplay.exclude_vulnerable(view.kills.victims(), free);
        }
        let open = node.mustplay.open();
        for &threat in wins {
            if node.mustplay.is_narrowed_by(threat.region()) {
                shared.check("connection", Key { mover: color, ..at }, color, threat);
                node.mustplay.add(self.shrink_threat(at, threat).region());
            }
        }
        if node.mustplay.open() != open
            && let lemmas @ Source(1..) = self.cite_lemmas(color)
        {
            node.threats = shared.note(Note::Connections { previous: node.threats, lemmas });
        }
        self.conclude_if_refuted(node)
    }

    /// Applies the stored outlines that the node has not yet seen.
    pub(crate) fn probe_store(&mut self, node: &mut Node<W>) -> Option<Finding<W>> {
        let (shared, at) = (self.shared, node.position);
        let free = shared.tactics.grid.free(at.stones);
        for color in [at.mover, !at.mover] {
            self.found.clear();
            let cells = [at.stones[!color], free];
            let (seen, misfits) = (&mut node.seen[color], &mut self.misfits[color]);
            shared.stores[color]
                .find(shared.tactics.isa, seen, cells, misfits, |&item| self.found.push(item));
            let wins = self
                .found
                .iter()
                .filter(|item| color == at.mover || !item.outline.stones.meets(free));
            let smallest = wins.min_by_key(|item| (item.outline.region() & free).count());
            if let Some(&Item { outline, source, .. }) = smallest {
                shared.check("stored outline", at, color, outline);
                let verdict = Verdict { winner: color, outline, size: 1, source };
                return Some(Finding { verdict, is_new: false });
            }
        }
        if shared.uses(Technique::Carriers) {
            for &Item { outline, mut source, worth, .. } in &self.found {
                if node.mustplay.is_narrowed_by(outline.region()) {
                    let outline = outline.holding(at.stones[!at.mover]);
                    let shrunk = self.shrink_threat(at, outline);
                    if shrunk != outline {
                        source = shared.note(Note::Shrink { premise: source, outline });
                    }
                    self.add_threat(node, shrunk.region(), source, 1 << worth);
                }
            }
        }
        if self.found.is_empty() { None } else { self.conclude_if_refuted(node) }
    }

    fn add_threat(&self, node: &mut Node<W>, region: Bits<W>, premise: Source, size: u32) {
        node.mustplay.add(region);
        node.threats =
            self.shared.note(Note::Threat { previous: node.threats, premise, region, size });
    }

    /// One of the opponent's threats, made as small as it can be.
    fn shrink_threat(&self, at: Key<W>, threat: Outline<W>) -> Outline<W> {
        let opponent = !at.mover;
        let threat = self.shared.tactics.shrink(threat, opponent);
        self.shared.check("shrinking", Key { mover: opponent, ..at }, opponent, threat);
        threat
    }

    /// Takes in the verdict on the position after one move.
    pub(crate) fn back_up_verdict(
        &mut self,
        node: &mut Node<W>,
        cell: usize,
        child: Verdict<W>,
    ) -> Option<Finding<W>> {
        let grid = &self.shared.tactics.grid;
        let at = node.position;
        if let Some(recorder) = &mut self.recorder {
            recorder.add_move(at, cell, child);
        }
        if child.winner == at.mover {
            return Finding::inherited(child);
        }
        node.size = node.size.saturating_add(child.size);
        let region = if self.shared.uses(Technique::Carriers) {
            child.outline.region()
        } else {
            grid.all() - at.stones[at.mover] - Bits::single(cell)
        };
        assert!(!region.has(cell), "a refutation avoids the move that it refutes");
        self.add_threat(node, region, child.source, child.size);
        if self.shared.uses(Technique::Symmetry) && grid.is_symmetric(at.stones) {
            let turned = self.shared.note(Note::Turn { premise: child.source });
            self.add_threat(node, grid.turned(region), turned, child.size);
        }
        self.conclude_if_refuted(node)
    }

    fn conclude_if_refuted(&self, node: &Node<W>) -> Option<Finding<W>> {
        if node.mustplay.open().any() {
            return None;
        }
        let (at, winner) = (node.position, !node.position.mover);
        let outline = node.mustplay.conclude(&self.shared.tactics.grid, at.stones, winner);
        self.shared.check("empty mustplay", at, winner, outline);
        let source =
            self.shared.note(Note::Union { threats: node.threats, stones: at.stones, outline });
        Finding::new(winner, outline, node.size.saturating_add(1), source)
    }

    /// The open moves of a position that has just been analysed, less those that are dominated.
    ///
    /// Such a move is only left off the list, never out of the mustplay: the refutation of its
    /// better avoids it. So domination cannot cause a wrong verdict.
    fn moves_to_try(&self, node: &Node<W>) -> Bits<W> {
        let (open, kills) = (node.mustplay.open(), &self.deductions[node.position.mover].kills);
        match self.shared.uses(Technique::Domination) {
            true => kills.undominated(&self.shared.tactics.grid, open),
            false => open,
        }
    }

    /// Lists those moves, best first.
    pub(crate) fn rank_moves(&mut self, node: &mut Node<W>) {
        let (shared, mover, moves) = (self.shared, node.position.mover, self.moves_to_try(node));
        let (network, tactics) = (&shared.network, &shared.tactics);
        let mut estimate =
            self.evaluator.evaluate(network, tactics, &self.deductions, mover, moves).clone();
        if let Some(history) = &shared.history {
            let mut line = self.path.iter().rev().filter_map(|ply| Some(ply.cell? as u16));
            history.correct(node, [line.next(), line.next()], &mut estimate);
        }
        shared.tuning.rank(&estimate, &mut self.ranked);
        node.list(&self.ranked);
    }

    /// Logs again the steps that led from `key` to a node.
    pub(crate) fn replay_decompositions(&mut self, mut key: Key<W>, node: &Node<W>) {
        self.log.clear();
        self.decompositions.clone_from(&node.decompositions);
        node.decompositions.iter().for_each(|&(step, _)| self.fill_region(&mut key, step));
        assert_eq!(key, node.position, "fill-in repeats exactly");
    }

    /// Restates a verdict on the `filled` position for `played`, and makes it as general as it can.
    pub(crate) fn undo_fill(
        &mut self,
        played: Key<W>,
        filled: Key<W>,
        verdict: Verdict<W>,
    ) -> Verdict<W> {
        let tactics = &self.shared.tactics;
        self.log.clear();
        if played != filled {
            tactics.fill(played.stones, !played.mover, |step| self.log.push(step));
            self.shared.check_fill(played, &self.log);
        }
        self.shrink(played, self.unfill(played, filled, verdict))
    }

    /// Takes back the steps in `self.log`. Shrinking first leaves fewer stones to account for.
    pub(crate) fn unfill(
        &self,
        before: Key<W>,
        after: Key<W>,
        mut verdict: Verdict<W>,
    ) -> Verdict<W> {
        let shared = self.shared;
        let winner = verdict.winner;
        verdict.outline = verdict.outline.holding(after.stones[winner]);
        if verdict.outline.stones.meets(after.stones[winner] - before.stones[winner]) {
            verdict = self.shrink(after, verdict);
            let Verdict { outline, source, .. } = &mut verdict;
            let note = |stones, step| {
                let region = self.decompositions.iter().find(|(region, _)| *region == step);
                let lemmas = region.map_or(Source::NONE, |&(_, lemmas)| lemmas);
                *source = shared.note(Note::unfill(*source, stones, step, lemmas));
            };
            *outline = shared.tactics.unfill(*outline, winner, after.stones, &self.log, note);
            shared.check("undoing of fill-in", before, winner, *outline);
        }
        verdict
    }

    fn shrink(&self, at: Key<W>, verdict: Verdict<W>) -> Verdict<W> {
        let outline = self.shared.tactics.shrink(verdict.outline, verdict.winner);
        self.shared.check("shrinking", at, verdict.winner, outline);
        if outline == verdict.outline {
            return verdict;
        }
        let source =
            self.shared.note(Note::Shrink { premise: verdict.source, outline: verdict.outline });
        Verdict { outline, source, ..verdict }
    }
}
