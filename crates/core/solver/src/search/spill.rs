//! Nodes that have left memory, by way of a full table, a full store or the end of a run.
//!
//! They are records of the journal, found by their position. A node that the search comes back to is
//! examined afresh, and then reminded of its verdict, or of its refuted moves and its proof numbers.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use hexproof_board::Bits;

use super::shared::Shared;
use crate::journal::format::{OPEN, SOLVED};
use crate::journal::log::Record;
use crate::journal::notes::{Words, halves, key_words, pair, verdict_words};
use crate::node::{Child, Key, Node, Offer, ProofNumbers, Source, Verdict};
use crate::store::table::{Entry, hash};

/// A node that took fewer positions than this is cheaper to search again than to keep.
const LEAST_WORK: u32 = 4;

/// What was known of a node when it left memory.
pub(crate) enum Spilled<const W: usize> {
    Solved(Verdict<W>),
    Open(OpenNode<W>),
}

pub(crate) struct OpenNode<const W: usize> {
    pub threats: Source,
    pub size: u32,
    pub work: u32,
    pub advised_at: u32,
    /// The moves that were tried. After advice it is all that were listed, and they have their doubts.
    pub moves: Vec<Child>,
    /// The conceded cells of each offer, with its delta and its work.
    pub offers: Vec<(Bits<W>, [f32; 2])>,
}

impl<const W: usize> Shared<W> {
    /// Keeps a costly verdict on a node's own position, for when the store has forgotten it.
    pub fn spill_solved(&self, position: Key<W>, verdict: Verdict<W>) {
        if self.journal.is_some() && verdict.size >= LEAST_WORK {
            let words = [key_words(position), verdict_words(verdict)].concat();
            self.spill(SOLVED, position, verdict.size, &words);
        }
    }

    /// Keeps a costly node that the table is about to forget.
    pub fn spill_evicted(&self, entry: &Entry<W>) {
        self.has_forgotten.store(true, Relaxed);
        let work = entry.node.lock().work;
        if work >= LEAST_WORK {
            self.spill_open(entry);
        }
    }

    /// Keeps a node, if it is open and has changed.
    pub fn spill_open(&self, entry: &Entry<W>) {
        let node = &mut *entry.node.lock();
        if self.journal.is_some() && std::mem::take(&mut node.has_changed) && node.verdict.is_none()
        {
            self.spill(OPEN, node.position, node.work, &open_words(node));
        }
    }

    fn spill(&self, kind: u8, position: Key<W>, number: u32, words: &[u64]) {
        let Some(journal) = &self.journal else { return };
        let source = journal.lock().add(kind, number, &[words]);
        match source {
            Some(source) => drop(self.or_stop(journal.list(hash(&position), source))),
            None => self.is_stopped.store(true, Relaxed),
        }
    }

    /// Stops the search at a failure of the disk, and keeps the first.
    pub fn or_stop<T>(&self, result: io::Result<T>) -> Option<T> {
        let stop = |error: io::Error| {
            self.spill_failure.set(error.to_string()).ok();
            self.is_stopped.store(true, Relaxed);
        };
        result.map_err(stop).ok()
    }

    /// What was known of a node.
    pub fn spilled(&self, position: &Key<W>) -> Option<Spilled<W>> {
        let journal = self.journal.as_ref().filter(|_| self.has_forgotten.load(Relaxed))?;
        let record = self.or_stop(journal.look_up(hash(position)))??;
        // Another position can have the same hash.
        (Words::of(&record).key() == *position).then(|| read(&record))
    }
}

fn open_words<const W: usize>(node: &Node<W>) -> Vec<u64> {
    let mut words = key_words(node.position);
    words.extend([node.threats.0, halves(node.size, node.advised_at), node.offers.len() as u64]);
    for Offer { concession, delta, work, .. } in &node.offers {
        words.extend(concession.conceded.0.into_iter().chain([pair(*delta, *work)]));
    }
    let is_advised = node.advised_at > 0;
    for child in node.children.iter().filter(|child| child.is_tried || is_advised) {
        let doubt = if is_advised { child.doubt.to_bits() } else { 0 };
        words.extend([
            halves(child.cell.into(), doubt),
            pair(child.numbers.phi, child.numbers.delta),
        ]);
    }
    words
}

fn read<const W: usize>(record: &Record) -> Spilled<W> {
    let mut words = Words::of(record);
    words.key::<W>();
    if record.kind == SOLVED {
        return Spilled::Solved(words.verdict(record.number));
    }
    let (threats, [size, advised_at], count) = (words.source(), words.halves(), words.word());
    let offers = (0..count).map(|_| (words.set(), words.pair())).collect();
    let mut moves = Vec::new();
    while !words.is_empty() {
        let ([cell, doubt], [phi, delta]) = (words.halves(), words.pair());
        let (numbers, doubt) = (ProofNumbers { phi, delta }, f32::from_bits(doubt));
        moves.push(Child { numbers, doubt, cell: cell as u16, threads: 0, is_tried: true });
    }
    Spilled::Open(OpenNode { threats, size, work: record.number, advised_at, moves, offers })
}
