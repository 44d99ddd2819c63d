//! Whether a checkpoint's record has the form that `docs/researchers/checkpoints.md` gives its
//! kind.
//!
//! That keeps the search on the board. Whether the record is true only a proof can show.

use hexproof_board::{Bits, Grid};
use hexproof_tactics::MOST_LEMMAS;

use super::log::Record;
use crate::node::{MOST_OFFERS, Source};

pub(crate) const LEMMA: u8 = 10;
pub(crate) const LEMMAS: u8 = 11;
// The kinds of record, beside the notes.
pub(crate) const SUBJECT: u8 = 16;
pub(crate) const STORED: u8 = 17;
pub(crate) const SETTLED: u8 = 18;
pub(crate) const OPEN: u8 = 19;
pub(crate) const NODES: u8 = 20;
pub(crate) const SOLVED: u8 = 21;

pub(crate) fn is_well_formed<const W: usize>(record: &Record, at: Source, grid: &Grid<W>) -> bool {
    let mut fields = Fields { rest: &record.words, at, grid };
    fields.of_kind(record.kind).is_some_and(|fields| fields.rest.is_empty())
}

/// Each method takes one field, or gives `None` if that is missing or out of range.
struct Fields<'a, const W: usize> {
    rest: &'a [u64],
    at: Source,
    grid: &'a Grid<W>,
}

impl<const W: usize> Fields<'_, W> {
    fn of_kind(&mut self, kind: u8) -> Option<&mut Self> {
        match kind {
            0 => self.stones()?.outline()?.notes(1),
            1 => self.note()?.outline(),
            2 | 3 => self.note()?.stones()?.set(),
            4 => self.note()?.stones()?.set()?.outline()?.notes(1),
            5 => self.note(),
            6 => self.note()?.stones()?.outline(),
            7 => self.note()?.note()?.set(),
            8 => self.outline(),
            9 => self.note()?.stones()?.set()?.set()?.outline()?.notes(1),
            LEMMA => self.note()?.below(2)?.below(2)?.outline()?.set(),
            LEMMAS => self.notes(MOST_LEMMAS),
            12 => self.note()?.note(),
            STORED => self.verdict(),
            SETTLED | SOLVED => self.position()?.verdict(),
            OPEN => self.position()?.note()?.word()?.choices(),
            NODES => self.below(1 << 63),
            _ => None,
        }
    }

    fn word(&mut self) -> Option<&mut Self> {
        self.rest.split_off_first().map(|_| self)
    }

    fn below(&mut self, limit: u64) -> Option<&mut Self> {
        (*self.rest.split_off_first()? < limit).then_some(self)
    }

    /// Notes cite only earlier ones, so no chain of them is endless.
    fn note(&mut self) -> Option<&mut Self> {
        self.below(self.at.0)
    }

    /// The notes that end a record, if it has any.
    fn notes(&mut self, most: usize) -> Option<&mut Self> {
        (0..most.min(self.rest.len())).try_fold(self, |fields, _| fields.note())
    }

    fn cells(&mut self) -> Option<Bits<W>> {
        let set = Bits(self.rest.split_off(..W)?.try_into().ok()?);
        set.is_within(self.grid.all()).then_some(set)
    }

    fn set(&mut self) -> Option<&mut Self> {
        self.cells().map(|_| self)
    }

    fn outline(&mut self) -> Option<&mut Self> {
        self.set()?.set()
    }

    fn stones(&mut self) -> Option<&mut Self> {
        (!self.cells()?.meets(self.cells()?)).then_some(self)
    }

    fn position(&mut self) -> Option<&mut Self> {
        self.below(2)?.stones()
    }

    fn verdict(&mut self) -> Option<&mut Self> {
        self.below(2)?.note()?.outline()
    }

    /// An open node's concessions, and the moves that were tried.
    fn choices(&mut self) -> Option<&mut Self> {
        let (concessions, area) = (*self.rest.first()?, self.grid.size().area() as u64);
        self.below(MOST_OFFERS as u64 + 1)?;
        for _ in 0..concessions {
            self.set()?.word()?;
        }
        while !self.rest.is_empty() {
            let cell = *self.rest.split_off_first()? as u32;
            (u64::from(cell) < area).then_some(&mut *self)?.word()?;
        }
        Some(self)
    }
}
