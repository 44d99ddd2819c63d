//! Lemmas in the search: cutting them from new outlines, and offering them to H-search.

use hexproof_board::{Color, Stones};
use hexproof_tactics::{Lemma, Technique};

use super::expand::Finding;
use super::worker::Worker;
use crate::journal::notes::Note;
use crate::node::{Node, Source, Verdict};

/// Up to so many, it is quicker to offer H-search all that fit than to sift them first.
const FEW_LEMMAS: u64 = 1000;

impl<const W: usize> Worker<'_, W> {
    /// Runs H-search for one player, with the lemmas that fit. Returns how many the store has had.
    pub(crate) fn analyse(&mut self, stones: Stones<W>, color: Color) -> u64 {
        let (tactics, offered) = (&self.shared.tactics, &mut self.offered[color]);
        let (mut seen, free) = (0, tactics.grid.free(stones));
        offered.lemmas.clear();
        offered.tickets.clear();
        offered.list = None;
        let (store, view) = (&self.shared.lemmas[color], &mut self.deductions[color]);
        view.compute_graph(tactics, stones);
        let is_sifted = store.added() > FEW_LEMMAS;
        if is_sifted {
            self.holders.find(tactics, &view.graph);
        }
        let may_be_held = |lemma| !is_sifted || self.holders.may_hold(lemma);
        store.find(tactics.isa, &mut seen, [stones[!color], free], may_be_held, |lemma, ticket| {
            offered.lemmas.push(lemma);
            offered.tickets.push(ticket);
        });
        view.compute_rest(tactics, stones, &offered.lemmas);
        store.count_search(view.connections.used_lemmas().iter().map(|&at| offered.tickets[at]));
        seen
    }

    /// The journal's list of the lemmas that a player's last H-search used.
    pub(crate) fn cite_lemmas(&mut self, color: Color) -> Source {
        let (used, offered) =
            (self.deductions[color].connections.used_lemmas(), &mut self.offered[color]);
        match &self.shared.journal {
            Some(journal) if !used.is_empty() => *offered.list.get_or_insert_with(|| {
                let notes: Vec<u64> = used.iter().map(|&at| offered.tickets[at].source.0).collect();
                self.shared.or_halt(journal.add_lemmas(&notes))
            }),
            _ => Source::NONE,
        }
    }

    /// Stores those of a new outline's lemmas that H-search could not already find.
    pub(crate) fn learn(&mut self, Verdict { winner, outline, size, source }: Verdict<W>) {
        let shared = self.shared;
        if !shared.uses(Technique::Lemmas) || !shared.uses(Technique::Connections) {
            return;
        }
        let mut lemmas = std::mem::take(&mut self.cut);
        Lemma::list(&shared.tactics.grid, outline, winner, &mut lemmas);
        for &lemma in &lemmas {
            // With the rest of the outline solid, only the lemma is left to win.
            let mut stones = [shared.tactics.grid.all() - outline.region(); 2];
            stones[winner] = outline.region() - lemma.outline.cells;
            self.analyse(stones, winner);
            let wins = self.deductions[winner].connections.wins();
            if wins.iter().all(|win| win.stones != stones[winner]) {
                let note = shared.note(Note::Lemma { premise: source, winner, lemma, size });
                shared.lemmas[winner].add(lemma, size, note);
            }
        }
        self.cut = lemmas;
    }

    /// Runs H-search again for the mover's opponent, if a lemma that holds at the node is new to it.
    /// The mover's own new lemmas show soon enough, after a move.
    pub(crate) fn probe_lemmas(&mut self, node: &mut Node<W>) -> Option<Finding<W>> {
        let (tactics, at) = (&self.shared.tactics, node.position);
        let (color, since) = (!at.mover, node.seen_lemmas as u32);
        let (lost, free) = (at.stones[at.mover], tactics.grid.free(at.stones));
        self.cut.clear();
        let store = &self.shared.lemmas[color];
        store.find(
            tactics.isa,
            &mut node.seen_lemmas,
            [lost, free],
            |_| true,
            |lemma, ticket| {
                self.cut.extend((ticket.serial > since).then_some(lemma));
            },
        );
        if self.cut.is_empty() {
            return None;
        }
        let view = &mut self.deductions[color];
        view.compute_graph(tactics, at.stones);
        if !self.cut.iter().any(|lemma| lemma.is_held(&view.graph)) {
            return None;
        }
        self.analyse(at.stones, color);
        let finding = self.use_connections(node, color);
        if finding.is_none() {
            self.add_offers(node);
        }
        finding
    }
}
