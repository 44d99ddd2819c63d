//! The journal: how each outline came about, noted as the search goes, so that it can be proved later.
//!
//! It only grows, and owes nothing to the table or the store, which may forget what they like.

use std::io;

use hexproof_board::{Bits, Color, Stones};
use hexproof_proof::ScratchSpace;
use hexproof_tactics::{Concession, Fill, Lemma, Outline, Reason};
use parking_lot::{Mutex, MutexGuard};

use super::format::{LEMMA, LEMMAS};
use super::index::Index;
use super::log::{Durable, Log, Record};
use crate::CheckpointError;
use crate::node::{Key, Source, Verdict};

/// One deduction, with just enough to make it again. Its winner is that of the note that cites it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note<const W: usize> {
    /// H-search found `win` in a position, with the lemmas of a [list](Journal::add_lemmas).
    Connection { stones: Stones<W>, win: Outline<W>, lemmas: Source },
    /// The premise's outline, restated as `outline`, was shrunk.
    Shrink { premise: Source, outline: Outline<W> },
    /// A step of fill-in was undone. Only a decomposition can have lemmas.
    Unfill { premise: Source, before: Stones<W>, cells: Bits<W>, reason: Reason<W>, lemmas: Source },
    /// A concession was undone. `vc` is the place of its connection among those that H-search found.
    Concession {
        premise: Source,
        before: Stones<W>,
        concession: Concession<W>,
        vc: u32,
        lemmas: Source,
    },
    /// A lemma was cut from the premise's outline, which cost `size`.
    Lemma { premise: Source, winner: Color, lemma: Lemma<W>, size: u32 },
    /// A link in one node's list of threats, for all the connections that it has with some lemmas.
    Connections { previous: Source, lemmas: Source },
    /// A half-turn.
    Turn { premise: Source },
    /// A link in one node's list of threats. `size` is the cost of its proof.
    Threat { previous: Source, premise: Source, region: Bits<W>, size: u32 },
    /// Some of the listed threats, and of the position's own connections, refute every move.
    Union { threats: Source, stones: Stones<W>, outline: Outline<W> },
    /// A plan or a library gave this claim, whose proof is elsewhere.
    Fact { number: u32, outline: Outline<W> },
}

impl<const W: usize> Note<W> {
    pub fn unfill(premise: Source, before: Stones<W>, fill: Fill<W>, lemmas: Source) -> Self {
        Note::Unfill { premise, before, cells: fill.cells, reason: fill.reason, lemmas }
    }

    fn write(self, log: &mut Log) -> Option<Source> {
        match self {
            Note::Connection { stones: [b, w], win, lemmas } => {
                log.add(0, 0, &[&b.0, &w.0, &win.stones.0, &win.cells.0, lemmas.if_any()])
            }
            Note::Concession { premise, before: [b, w], concession, vc, lemmas } => {
                let Concession { path, conceded, needs } = concession;
                let sets = [b, w, path, conceded, needs.stones, needs.cells].map(|set| set.0);
                log.add(9, vc, &[&[premise.0], sets.as_flattened(), lemmas.if_any()])
            }
            Note::Lemma { premise, winner, lemma: Lemma { side, outline, contacts }, size } => {
                let head = [premise.0, winner as u64, side as u64];
                log.add(LEMMA, size, &[&head, &outline.stones.0, &outline.cells.0, &contacts.0])
            }
            Note::Connections { previous, lemmas } => log.add(12, 0, &[&[previous.0, lemmas.0]]),
            Note::Shrink { premise, outline } => {
                log.add(1, 0, &[&[premise.0], &outline.stones.0, &outline.cells.0])
            }
            Note::Unfill { premise, before: [b, w], cells, reason, lemmas } => {
                let (kind, needs): (_, [&[u64]; 2]) = match &reason {
                    Reason::Dead => (2, [&[], &[]]),
                    Reason::Captured => (3, [&[], &[]]),
                    Reason::Decomposed(needs) => (4, [&needs.stones.0, &needs.cells.0]),
                };
                log.add(
                    kind,
                    0,
                    &[&[premise.0], &b.0, &w.0, &cells.0, needs[0], needs[1], lemmas.if_any()],
                )
            }
            Note::Turn { premise } => log.add(5, 0, &[&[premise.0]]),
            Note::Union { threats, stones: [b, w], outline } => {
                log.add(6, 0, &[&[threats.0], &b.0, &w.0, &outline.stones.0, &outline.cells.0])
            }
            Note::Threat { previous, premise, region, size } => {
                log.add(7, size, &[&[previous.0, premise.0], &region.0])
            }
            Note::Fact { number, outline } => {
                log.add(8, number, &[&outline.stones.0, &outline.cells.0])
            }
        }
    }

    pub fn read(record: &Record) -> Option<Self> {
        let mut words = Words::of(record);
        Some(match record.kind {
            0 => Note::Connection {
                stones: words.stones(),
                win: words.outline(),
                lemmas: words.source(),
            },
            1 => Note::Shrink { premise: words.source(), outline: words.outline() },
            kind @ 2..=4 => Note::Unfill {
                premise: words.source(),
                before: words.stones(),
                cells: words.set(),
                reason: [Reason::Dead, Reason::Captured, Reason::Decomposed(words.outline())]
                    [usize::from(kind) - 2],
                lemmas: words.source(),
            },
            5 => Note::Turn { premise: words.source() },
            6 => Note::Union {
                threats: words.source(),
                stones: words.stones(),
                outline: words.outline(),
            },
            7 => Note::Threat {
                previous: words.source(),
                premise: words.source(),
                region: words.set(),
                size: record.number,
            },
            8 => Note::Fact { number: record.number, outline: words.outline() },
            9 => Note::Concession {
                premise: words.source(),
                before: words.stones(),
                concession: Concession {
                    path: words.set(),
                    conceded: words.set(),
                    needs: words.outline(),
                },
                vc: record.number,
                lemmas: words.source(),
            },
            LEMMA => Note::Lemma {
                premise: words.source(),
                winner: words.color(),
                lemma: Lemma {
                    side: words.word() as usize,
                    outline: words.outline(),
                    contacts: words.set(),
                },
                size: record.number,
            },
            12 => Note::Connections { previous: words.source(), lemmas: words.source() },
            _ => return None,
        })
    }
}

/// What is left to read of a record. Past its end there are zeros.
pub(crate) struct Words<'a>(std::slice::Iter<'a, u64>);

impl Words<'_> {
    pub fn of(record: &Record) -> Words<'_> {
        Words(record.words.iter())
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_slice().is_empty()
    }

    pub fn word(&mut self) -> u64 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn source(&mut self) -> Source {
        Source(self.word())
    }

    pub fn set<const W: usize>(&mut self) -> Bits<W> {
        Bits(std::array::from_fn(|_| self.word()))
    }

    pub fn stones<const W: usize>(&mut self) -> Stones<W> {
        [self.set(), self.set()]
    }

    pub fn outline<const W: usize>(&mut self) -> Outline<W> {
        Outline { stones: self.set(), cells: self.set() }
    }

    fn color(&mut self) -> Color {
        Color::BOTH[(self.word() & 1) as usize]
    }

    pub fn halves(&mut self) -> [u32; 2] {
        let word = self.word();
        [word as u32, (word >> 32) as u32]
    }

    pub fn pair(&mut self) -> [f32; 2] {
        self.halves().map(f32::from_bits)
    }

    pub fn key<const W: usize>(&mut self) -> Key<W> {
        Key { mover: self.color(), stones: self.stones() }
    }

    pub fn verdict<const W: usize>(&mut self, size: u32) -> Verdict<W> {
        let (winner, source, outline) = (self.color(), self.source(), self.outline());
        Verdict { winner, outline, size, source }
    }
}

pub(crate) fn halves(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

pub(crate) fn pair(low: f32, high: f32) -> u64 {
    halves(low.to_bits(), high.to_bits())
}

pub(crate) fn key_words<const W: usize>(Key { stones: [black, white], mover }: Key<W>) -> Vec<u64> {
    [&[mover as u64][..], &black.0, &white.0].concat()
}

pub(crate) fn verdict_words<const W: usize>(
    Verdict { winner, outline, source, .. }: Verdict<W>,
) -> Vec<u64> {
    [&[winner as u64, source.0][..], &outline.stones.0, &outline.cells.0].concat()
}

/// A link of a node's list of threats.
pub(crate) struct Threat<const W: usize> {
    pub premise: Source,
    pub region: Bits<W>,
    pub size: u32,
}

/// A lemma of a list, with the note and the cost of the outline that it was cut from.
#[derive(Clone, Copy)]
pub(crate) struct Cited<const W: usize> {
    pub premise: Source,
    pub lemma: Lemma<W>,
    pub size: u32,
}

pub(crate) struct Journal {
    log: Mutex<Log>,
    /// The last record of each node that has been spilled, by its hash. A failure voids it.
    index: Mutex<Option<Index>>,
    pub space: ScratchSpace,
}

impl Journal {
    /// Half of the `memory` is for the latest records, and half for the index.
    pub fn in_scratch(space: &ScratchSpace, memory: usize) -> Journal {
        Journal::new(Log::in_scratch(space.file(), memory / 2), space, memory)
    }

    pub fn in_checkpoint(
        file: Box<dyn Durable>,
        space: &ScratchSpace,
        memory: usize,
    ) -> Result<Journal, CheckpointError> {
        Ok(Journal::new(Log::in_checkpoint(file, memory / 2)?, space, memory))
    }

    fn new(log: Log, space: &ScratchSpace, memory: usize) -> Journal {
        let index = Mutex::new(Some(Index::new(1, memory / 2, space)));
        Journal { log: Mutex::new(log), index, space: space.clone() }
    }

    pub fn lock(&self) -> MutexGuard<'_, Log> {
        self.log.lock()
    }

    /// Lists a record under a hash.
    pub fn list(&self, hash: u64, source: Source) -> io::Result<()> {
        let index = &mut *self.index.lock();
        let result = index.as_mut().map_or(Ok(()), |index| index.insert(hash, &[source.0]));
        result.inspect_err(|_| *index = None)
    }

    /// The last record that was listed under a hash.
    pub fn look_up(&self, hash: u64) -> io::Result<Option<Record>> {
        let source = match &mut *self.index.lock() {
            Some(index) => index.get(hash)?.map(|words| Source(words[0])),
            None => None,
        };
        source.map(|source| self.lock().read(source)).transpose()
    }

    pub fn free_index(&self) {
        *self.index.lock() = None;
    }

    /// Adds a note, unless the disk has failed.
    pub fn add<const W: usize>(&self, note: Note<W>) -> Option<Source> {
        note.write(&mut self.lock())
    }

    pub fn read<const W: usize>(&self, source: Source) -> io::Result<Note<W>> {
        Note::read(&self.lock().read(source)?).ok_or_else(changed)
    }

    /// Adds a list of the notes of some lemmas, unless the disk has failed.
    pub fn add_lemmas(&self, notes: &[u64]) -> Option<Source> {
        self.lock().add(LEMMAS, 0, &[notes])
    }

    /// The lemmas of a list.
    pub fn lemmas<const W: usize>(&self, list: Source) -> io::Result<Vec<Cited<W>>> {
        if list == Source::NONE {
            return Ok(Vec::new());
        }
        let record = Some(self.lock().read(list)?).filter(|record| record.kind == LEMMAS);
        let cited = |&note: &u64| match self.read(Source(note))? {
            Note::Lemma { premise, lemma, size, .. } => Ok(Cited { premise, lemma, size }),
            _ => Err(changed()),
        };
        record.ok_or_else(changed)?.words.iter().map(cited).collect()
    }

    /// A list of threats, the latest first, and the lists of lemmas that its connections had.
    pub fn threats<const W: usize>(
        &self,
        mut list: Source,
    ) -> io::Result<(Vec<Threat<W>>, Vec<Source>)> {
        let (mut threats, mut lists) = (Vec::new(), Vec::new());
        while list != Source::NONE {
            list = match self.read(list)? {
                Note::Threat { previous, premise, region, size } => {
                    threats.push(Threat { premise, region, size });
                    previous
                }
                Note::Connections { previous, lemmas } => {
                    lists.push(lemmas);
                    previous
                }
                _ => return Err(changed()),
            };
        }
        Ok((threats, lists))
    }
}

pub(crate) fn changed() -> io::Error {
    io::Error::other("the journal was changed while it was in use")
}
