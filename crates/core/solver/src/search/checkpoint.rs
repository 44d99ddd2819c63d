//! What a checkpoint holds beyond the journal's notes, and how a search takes it up again.
//!
//! The table is not restored: its nodes are [spilled](super::spill).
//! `docs/researchers/checkpoints.md` gives the layout.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use hexproof_board::{Grid, Position, Size, with_width};
use hexproof_proof::ScratchSpace;
use hexproof_tactics::Technique;

use super::shared::{Past, Shared};
use crate::error::CheckpointError;
use crate::journal::format::{
    LEMMA, LEMMAS, NODES, OPEN, SETTLED, SOLVED, STORED, SUBJECT, is_well_formed,
};
use crate::journal::log::{Durable, Log};
use crate::journal::notes::{Journal, Note, Words, key_words, verdict_words};
use crate::node::{Key, Verdict};
use crate::store::lemmas::Ticket;
use crate::store::table::hash;

/// Where a search is saved, and when.
pub struct Checkpoint<'a> {
    /// Empty, or written by a search of the same position.
    pub file: Box<dyn Durable>,
    /// For what outgrows memory, and need not be saved.
    pub space: ScratchSpace,
    /// Asked many times a second. The search is also saved when it ends or is stopped.
    pub is_due: &'a mut dyn FnMut() -> bool,
}

/// Starts a checkpoint of a position in an empty `file`, with all that a search of another position
/// on the same board has found. What is proved of a position holds however that is reached. If `poll`
/// breaks, nothing is saved.
pub fn inherit(
    from: Box<dyn Durable>,
    file: Box<dyn Durable>,
    position: &Position,
    poll: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<ControlFlow<()>, CheckpointError> {
    let subject = with_width!(position.size(), W => {
        let stones = Grid::<W>::new(position.size()).stones(position);
        subject_words(position.size(), Key { stones, mover: position.to_move() })
    });
    let (mut old, mut new) = (Log::in_checkpoint(from, 0)?, Log::in_checkpoint(file, usize::MAX)?);
    let flow = old.replay(poll, &mut |_, record| {
        // Notes cite each other by their places, so every record keeps its length.
        let words = match record.kind {
            SUBJECT if record.words.len() == subject.len() && record.words[..2] == subject[..2] => {
                &subject
            }
            SUBJECT => return Err(CheckpointError::Damaged),
            NODES => &[0][..],
            _ => &record.words,
        };
        new.add(record.kind, record.number, &[words]);
        Ok(())
    })?;
    if flow.is_continue() {
        new.save();
    }
    new.take_failure().map_or(Ok(flow), |failure| Err(failure.into()))
}

fn subject_words<const W: usize>(size: Size, root: Key<W>) -> Vec<u64> {
    [&[size.columns() as u64, size.rows() as u64], &key_words(root)[..]].concat()
}

impl<const W: usize> Shared<W> {
    /// Takes up what the journal's file holds, which must be a search of `root` or nothing. If
    /// `poll` breaks, the file is left as it is, and the search must not begin.
    pub fn resume(
        &mut self,
        root: Key<W>,
        poll: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, CheckpointError> {
        let (size, techniques) = (self.tactics.grid.size(), self.tactics.techniques);
        let unused = Technique::ALL.iter().enumerate().filter(|&(_, &t)| !techniques.has(t));
        let unused = unused.map(|(place, _)| 1 << place).sum();
        let subject = subject_words(size, root);
        let (mut past, stores, mut is_new) = (Past::default(), &self.stores, true);
        let mut tickets: [Vec<Ticket>; 2] = Default::default();
        let journal = self.journal.as_ref().expect("a checkpoint is a journal");
        let mut log = journal.lock();
        let flow = log.replay(poll, &mut |source, record| {
            let (mut words, number) = (Words::of(record), record.number);
            let is_first = std::mem::take(&mut is_new);
            match record.kind {
                kind if is_first != (kind == SUBJECT) => return Err(CheckpointError::Damaged),
                SUBJECT if record.words[..] != subject => {
                    let size = Size::new(words.word() as usize, words.word() as usize);
                    return Err(
                        size.map_or(CheckpointError::Damaged, CheckpointError::OtherPosition)
                    );
                }
                SUBJECT if number != unused => return Err(CheckpointError::OtherTechniques),
                SUBJECT => {}
                _ if !is_well_formed(record, source, &self.tactics.grid) => {
                    return Err(CheckpointError::Damaged);
                }
                STORED => {
                    let Verdict { winner, outline, size, source } = words.verdict(number);
                    // An inherited checkpoint has many that no line from here can use.
                    if !outline.region().meets(root.stones[!winner]) {
                        stores[winner].add(outline, (), size, source);
                    }
                }
                LEMMA => {
                    if let Some(Note::Lemma { winner, lemma, size, .. }) = Note::read(record) {
                        tickets[winner].push(self.lemmas[winner].add(lemma, size, source));
                    }
                }
                // The lists show which lemmas were in use, so the idle ones are forgotten again.
                LEMMAS => {
                    for (store, tickets) in self.lemmas.iter().zip(&tickets) {
                        let find = |note| tickets.binary_search_by_key(note, |t| t.source.0).ok();
                        let mut used = record.words.iter().map_while(find).peekable();
                        if used.peek().is_some() {
                            store.count_search(used.map(|place| tickets[place]));
                        }
                    }
                }
                SETTLED => drop(past.settled.insert(words.key(), words.verdict(number))),
                OPEN | SOLVED => drop(self.or_stop(journal.list(hash(&words.key::<W>()), source))),
                NODES => past.nodes = words.word(),
                _ => {}
            }
            Ok(())
        })?;
        if flow.is_break() {
            return Ok(flow);
        }
        if is_new {
            log.add(SUBJECT, unused, &[&subject]);
        }
        (self.past, self.is_checkpointed, self.has_forgotten) = (past, true, (!is_new).into());
        Ok(flow)
    }

    /// Notes an outline that went into a store.
    pub fn keep_stored(&self, verdict: Verdict<W>) {
        self.keep(STORED, &[], verdict);
    }

    /// Notes the verdict on the root, or on one of its moves.
    pub fn keep_settled(&self, position: Key<W>, verdict: Verdict<W>) {
        self.keep(SETTLED, &key_words(position), verdict);
    }

    fn checkpoint(&self) -> Option<&Journal> {
        self.journal.as_ref().filter(|_| self.is_checkpointed)
    }

    fn keep(&self, kind: u8, start: &[u64], verdict: Verdict<W>) {
        if let Some(journal) = self.checkpoint() {
            journal.lock().add(kind, verdict.size, &[start, &verdict_words(verdict)]);
        }
    }

    /// Notes the open nodes that have changed, and saves. The search stops if that fails.
    pub fn save(&self) {
        let Some(journal) = self.checkpoint() else { return };
        if self.nodes.load(Relaxed) == 0 && journal.lock().is_saved() {
            return;
        }
        self.table.visit(|entry| self.spill_open(entry));
        let mut log = journal.lock();
        log.add(NODES, 0, &[&[self.past.nodes + self.nodes.load(Relaxed)]]);
        if !log.save() {
            self.is_stopped.store(true, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use hexproof_board::{Bits, Color};
    use hexproof_tactics::{Lemma, Outline};

    use super::*;
    use crate::Options;
    use crate::node::Source;

    #[test]
    fn a_search_goes_on_with_the_lemmas_that_were_in_use() {
        let file = tempfile::tempfile().unwrap();
        let open = || {
            let (file, space) = (Box::new(file.try_clone().unwrap()), ScratchSpace::in_memory());
            let journal = Journal::in_checkpoint(file, &space, 1 << 20).unwrap();
            let mut shared = Shared::new("8".parse().unwrap(), &Options::default(), Some(journal));
            let root = Key { stones: [Bits::<1>::EMPTY; 2], mover: Color::Black };
            assert!(shared.resume(root, &mut || ControlFlow::Continue(())).unwrap().is_continue());
            shared
        };
        let (first, mut notes) = (open(), Vec::new());
        for number in 1..=10_000 {
            let outline = Outline { stones: Bits::EMPTY, cells: Bits([number]) };
            let lemma = Lemma { side: 0, outline, contacts: outline.cells };
            let (premise, winner) = (Source::NONE, Color::White);
            notes.push(first.note(Note::Lemma { premise, winner, lemma, size: 1 }).0);
            (0..10).for_each(|_| _ = first.journal.as_ref().unwrap().add_lemmas(&notes[..1]));
        }
        first.save();

        let (second, mut kept) = (open(), Vec::new());
        let (store, anywhere) = (&second.lemmas[Color::White], [Bits::EMPTY, Bits::FULL]);
        store.find(second.tactics.isa, &mut 0, anywhere, |_| true, |_, t| kept.push(t.source.0));
        assert!(kept.len() < 3000, "{}", kept.len());
        assert!(kept.contains(&notes[0]) && !kept.contains(&notes[1]));
    }
}
