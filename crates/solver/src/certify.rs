//! From the journal to steps: the deductions that a verdict rests on are made again, with proof.

use std::io;

use hashbrown::HashMap;
use hexproof_board::{Bits, Color, Stones};
use hexproof_proof::{Id, Proof};
use hexproof_tactics::{Fill, Outline, Prover, Tactics};

use crate::journal::{self, Journal, Note};
use crate::node::Verdict;
use crate::pages::Source;

pub(crate) struct Certifier<const W: usize> {
    tactics: Tactics<W>,
    journal: Journal,
    provers: [Prover<W>; 2],
    proved: HashMap<Source, Id>,
    pub most_steps: usize,
}

/// A note that waits for its premises. Chains of notes are too long for the call stack.
struct Pending<const W: usize> {
    source: Source,
    note: Note<W>,
    premises: Vec<Source>,
    /// For a union, the claims of the connections that it uses.
    connections: Vec<Id>,
}

/// A threat that a union may use.
#[derive(Clone, Copy)]
enum Threat<const W: usize> {
    Noted(Source),
    Connection(Outline<W>),
}

impl<const W: usize> Certifier<W> {
    pub fn new(tactics: Tactics<W>, journal: Journal) -> Self {
        let provers = Color::BOTH.map(|color| Prover::new(tactics.clone(), color));
        Certifier { tactics, journal, provers, proved: HashMap::default(), most_steps: usize::MAX }
    }

    pub fn proof(&self, winner: Color) -> &Proof<W> {
        self.provers[winner].proof()
    }

    /// A claim that implies the verdict's outline, or its half-turn.
    pub fn certify(&mut self, verdict: Verdict<W>, is_turned: bool) -> io::Result<Id> {
        let Verdict { winner, outline, source, .. } = verdict;
        let (mut stack, mut wanted) = (Vec::<Pending<W>>::new(), Some(source));
        loop {
            if let Some(source) = wanted.filter(|source| !self.proved.contains_key(source)) {
                stack.push(self.open(source, winner)?);
            }
            let Some(pending) = stack.last() else { break };
            wanted = pending.premises.iter().copied().find(|p| !self.proved.contains_key(p));
            if let Some(pending) = stack.pop_if(|_| wanted.is_none()) {
                let (source, id) = (pending.source, self.close(pending, winner));
                self.proved.insert(source, id);
                if id.index() > self.most_steps {
                    return Err(io::ErrorKind::OutOfMemory.into());
                }
            }
        }
        let (prover, id) = (&mut self.provers[winner], self.proved[&source]);
        assert!(prover.implies(id, outline), "a proof shows what the search found");
        Ok(if is_turned { prover.turn(id) } else { id })
    }

    fn open(&mut self, source: Source, winner: Color) -> io::Result<Pending<W>> {
        let note = self.journal.read(source)?;
        let mut pending = Pending { source, note, premises: Vec::new(), connections: Vec::new() };
        match note {
            Note::Connection { .. } => {}
            Note::Shrink { premise, .. }
            | Note::Unfill { premise, .. }
            | Note::Turn { premise }
            | Note::Threat { premise, .. } => pending.premises.push(premise),
            Note::Union { threats, stones, outline } => {
                for threat in self.choose_threats(threats, stones, outline, winner)? {
                    let prover = &mut self.provers[winner];
                    match threat {
                        Threat::Noted(premise) => pending.premises.push(premise),
                        Threat::Connection(win) => {
                            let id = prover.connect(stones, win);
                            pending.connections.push(prover.shrink(id, win));
                        }
                    }
                }
            }
        }
        Ok(pending)
    }

    fn close(&mut self, pending: Pending<W>, color: Color) -> Id {
        let (prover, claim) = (&mut self.provers[color], |source: &Source| self.proved[source]);
        match pending.note {
            Note::Connection { stones, win } => prover.connect(stones, win),
            Note::Shrink { premise, outline } => prover.shrink(claim(&premise), outline),
            Note::Unfill { premise, before, cells, reason } => {
                prover.unfill(claim(&premise), before, Fill { color, cells, reason })
            }
            Note::Turn { premise } => prover.turn(claim(&premise)),
            Note::Threat { premise, .. } => claim(&premise),
            Note::Union { outline, .. } => {
                let mut threats = pending.connections;
                threats.extend(pending.premises.iter().map(claim));
                let id = prover.unite(&threats, outline);
                debug_assert!(prover.implies(id, outline));
                id
            }
        }
    }

    /// Enough of the threats inside an outline to refute every move, sparing the costly ones.
    fn choose_threats(
        &mut self,
        list: Source,
        stones: Stones<W>,
        outline: Outline<W>,
        winner: Color,
    ) -> io::Result<Vec<Threat<W>>> {
        let mut offers = Vec::new();
        for journal::Threat { premise, region, size } in self.journal.threats(list)? {
            let cost = if self.proved.contains_key(&premise) { 0 } else { size.saturating_add(1) };
            offers.push((cost, region, Threat::Noted(premise)));
        }
        offers.retain(|(_, region, _)| region.is_within(outline.region()));
        let prover = &mut self.provers[winner];
        let to_refute = outline.cells - prover.killable(outline);
        for &win in prover.wins(stones) {
            let region = self.tactics.shrink(win, winner).region();
            if region.is_within(outline.region()) {
                offers.push((1, region, Threat::Connection(win)));
            }
        }
        offers.sort_by_key(|&(cost, region, _)| (cost, region.count()));
        for index in (0..offers.len()).rev() {
            let spare = offers.remove(index);
            let left = offers.iter().fold(to_refute, |left: Bits<W>, offer| left & offer.1);
            if offers.is_empty() || left.any() {
                offers.insert(index, spare);
            }
        }
        Ok(offers.into_iter().map(|(_, _, threat)| threat).collect())
    }
}
