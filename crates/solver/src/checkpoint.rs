//! What a checkpoint holds beyond the journal's notes, and how a search takes it up again.
//!
//! The table is not restored. A node that the search comes back to is examined afresh, and then
//! reminded of its refuted moves and its efforts. `docs/checkpoints.md` gives the layout.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use hashbrown::HashMap;
use hexproof_board::{Bits, Color, Size};
use hexproof_tactics::{Outline, Technique};

use crate::journal::{Journal, Words};
use crate::node::{Concession, Effort, Key, Node, Verdict};
use crate::pages::{Durable, Record, Source};
use crate::shared::Shared;

// The kinds of record. Those of the notes are below these.
const SUBJECT: u8 = 16;
const STORED: u8 = 17;
const SETTLED: u8 = 18;
const OPEN: u8 = 19;
const NODES: u8 = 20;

/// Where a search is saved, and when.
pub struct Checkpoint<'a> {
    /// Empty, or written by a search of the same position.
    pub file: Box<dyn Durable>,
    /// Asked many times a second. The search is also saved when it ends or is stopped.
    pub is_due: &'a mut dyn FnMut() -> bool,
}

/// Why a checkpoint cannot be used. It is left as it was last saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckpointError {
    /// It does not start as one does.
    #[error("this is not the checkpoint of a solve")]
    Foreign,
    /// Its version is beyond this one.
    #[error("it needs a later version of hexproof")]
    Newer,
    /// It is cut short, or fails its checksum.
    #[error("it is damaged")]
    Damaged,
    /// It is of a position on this board.
    #[error("it belongs to another position, on {0}")]
    OtherPosition(Size),
    /// Its deductions could not be made again.
    #[error("it was made with other techniques switched off")]
    OtherTechniques,
    /// The system's words.
    #[error("{0}; what was saved before still holds")]
    Disk(String),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        CheckpointError::Disk(error.to_string())
    }
}

/// What earlier runs found, apart from the stored outlines.
#[derive(Default)]
pub(crate) struct Past<const W: usize> {
    /// The verdicts on the root and on its moves.
    pub settled: HashMap<Key<W>, Verdict<W>>,
    /// The last record of each open node, with the work below it.
    open: HashMap<Key<W>, (Source, u32)>,
    pub nodes: u64,
}

/// An open node, as it was last saved.
pub(crate) struct Reminder<const W: usize> {
    pub threats: Source,
    pub size: u32,
    pub tried: Vec<(u16, Effort)>,
    pub concessions: ArrayVec<Concession<W>, 2>,
}

impl<const W: usize> Shared<W> {
    /// Takes up what the journal's file holds, which must be a search of `root` or nothing.
    pub fn resume(&mut self, root: Key<W>, memory: usize) -> Result<(), CheckpointError> {
        let (size, techniques) = (self.tactics.grid.size(), self.tactics.techniques);
        let unused = Technique::ALL.iter().enumerate().filter(|&(_, &t)| !techniques.has(t));
        let unused = unused.map(|(place, _)| 1 << place).sum();
        let subject = [&[size.columns() as u64, size.rows() as u64], &key_words(root)[..]].concat();
        // A map doubles as it grows, and holds both copies while it does.
        let most_open = memory / (4 * size_of::<(Key<W>, (Source, u32))>());
        let (past, stores, mut is_new) = (&mut self.past, &self.stores, true);
        let mut pages = self.journal.as_ref().expect("a checkpoint is a journal").lock();
        pages.replay(&mut |source, record| {
            let (mut words, number) = (Words::of(record), record.number);
            is_new = false;
            match record.kind {
                SUBJECT if record.words[..] != subject => {
                    let size = Size::new(words.word() as usize, words.word() as usize);
                    return Err(
                        size.map_or(CheckpointError::Damaged, CheckpointError::OtherPosition)
                    );
                }
                SUBJECT if number != unused => return Err(CheckpointError::OtherTechniques),
                STORED => {
                    let Verdict { winner, outline, size, source } = words.verdict(number);
                    stores[winner].add(outline, size, source);
                }
                SETTLED => drop(past.settled.insert(words.key(), words.verdict(number))),
                OPEN => past.note_open(words.key(), source, number, most_open),
                NODES => past.nodes = words.word(),
                _ => {}
            }
            Ok(())
        })?;
        if is_new {
            pages.add(SUBJECT, unused, &[&subject]);
        }
        self.is_checkpointed = true;
        Ok(())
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

    fn keep(&self, kind: u8, start: &[u64], Verdict { winner, outline, size, source }: Verdict<W>) {
        if let Some(journal) = self.checkpoint() {
            let parts = [start, &[winner as u64, source.0], &outline.stones.0, &outline.cells.0];
            journal.lock().add(kind, size, &parts);
        }
    }

    /// Notes the open nodes that have changed, and saves. The search stops if that fails.
    pub fn save(&self) {
        let Some(journal) = self.checkpoint() else { return };
        if self.nodes.load(Relaxed) == 0 && journal.lock().is_saved() {
            return;
        }
        self.table.visit(|entry, is_held| {
            let node = &mut *entry.node.lock();
            if std::mem::take(&mut node.has_changed) && node.verdict.is_none() {
                // The work below a node is counted only when the search leaves it.
                let work = if is_held { u32::MAX } else { entry.work.load(Relaxed) };
                let earlier = self.past.open.get(&node.position).map_or(0, |&(_, work)| work);
                journal.lock().add(OPEN, work.saturating_add(earlier), &[&open_words(node)]);
            }
        });
        let mut pages = journal.lock();
        pages.add(NODES, 0, &[&[self.past.nodes + self.nodes.load(Relaxed)]]);
        if !pages.save() {
            self.is_stopped.store(true, Relaxed);
        }
    }

    /// What an earlier run knew of a node. If it cannot be read, the search finds it out again.
    pub fn reminder(&self, position: &Key<W>) -> Option<Reminder<W>> {
        let &(source, _) = self.past.open.get(position)?;
        let record = self.journal.as_ref()?.lock().read(source).ok()?;
        Some(read_open(&record))
    }
}

impl<const W: usize> Past<W> {
    /// When there is no room, the half that cost the least is forgotten, and the others age.
    fn note_open(&mut self, position: Key<W>, source: Source, work: u32, most: usize) {
        if self.open.len() > most.max(64) {
            let mut ranks: Vec<_> =
                self.open.values().map(|&(source, work)| (work, source.0)).collect();
            let middle = *ranks.select_nth_unstable(self.open.len() / 2).1;
            self.open.retain(|_, (source, work)| {
                (std::mem::replace(work, *work / 2), source.0) >= middle
            });
        }
        self.open.insert(position, (source, work));
    }
}

fn key_words<const W: usize>(Key { stones: [black, white], mover }: Key<W>) -> Vec<u64> {
    [&[mover as u64][..], &black.0, &white.0].concat()
}

fn pair(low: f32, high: f32) -> u64 {
    u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32
}

fn open_words<const W: usize>(node: &Node<W>) -> Vec<u64> {
    let mut words = key_words(node.position);
    words.extend([node.threats.0, node.size.into(), node.concessions.len() as u64]);
    for Concession { cells, effort, work } in &node.concessions {
        words.extend(cells.0.into_iter().chain([pair(*effort, *work)]));
    }
    for candidate in node.candidates.iter().filter(|candidate| candidate.is_tried) {
        words.extend([candidate.cell.into(), pair(candidate.effort.win, candidate.effort.lose)]);
    }
    words
}

fn read_open<const W: usize>(record: &Record) -> Reminder<W> {
    let mut words = Words::of(record);
    let (_, threats, size) = (words.key::<W>(), words.source(), words.word() as u32);
    let count = words.word().min(2);
    let concession = |_| {
        let (cells, [effort, work]): (Bits<W>, _) = (words.set(), words.pair());
        Concession { cells, effort, work }
    };
    let concessions = (0..count).map(concession).collect();
    let mut tried = Vec::new();
    while !words.is_empty() {
        let (cell, [win, lose]) = (words.word() as u16, words.pair());
        tried.push((cell, Effort { win, lose }));
    }
    Reminder { threats, size, tried, concessions }
}

impl Words<'_> {
    fn color(&mut self) -> Color {
        Color::BOTH[(self.word() & 1) as usize]
    }

    fn pair(&mut self) -> [f32; 2] {
        let word = self.word();
        [word as u32, (word >> 32) as u32].map(f32::from_bits)
    }

    fn key<const W: usize>(&mut self) -> Key<W> {
        Key { mover: self.color(), stones: self.stones() }
    }

    fn verdict<const W: usize>(&mut self, size: u32) -> Verdict<W> {
        let (winner, source, outline): (_, _, Outline<W>) =
            (self.color(), self.source(), self.outline());
        Verdict { winner, outline, size, source }
    }
}
