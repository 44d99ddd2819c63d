//! What all threads of one search have in common.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use hexproof_board::{Color, Grid, Size};
use hexproof_network::Network;
use hexproof_tactics::{Fill, Outline, Tactics, Technique};

use super::audit::Audit;
use super::history::History;
use crate::journal::notes::{Journal, Note};
use crate::node::{Key, Source, Verdict};
use crate::store::lemmas::LemmaStore;
use crate::store::outlines::Store;
use crate::store::table::TranspositionTable;
use crate::{Options, Tuning, useful_threads};

/// What earlier runs found, apart from the stored outlines.
#[derive(Default)]
pub(crate) struct Past<const W: usize> {
    /// The verdicts on the root and on its moves.
    pub settled: HashMap<Key<W>, Verdict<W>>,
    pub nodes: u64,
}

pub(crate) struct Shared<const W: usize> {
    pub tactics: Tactics<W>,
    pub network: Arc<Network>,
    pub tuning: Tuning,
    pub table: TranspositionTable<W>,
    /// Each colour's wins.
    pub stores: [Store<W>; 2],
    /// Each colour's lemmas.
    pub lemmas: [LemmaStore<W>; 2],
    pub history: Option<History<W>>,
    /// The most that one thread's tree search may take.
    pub advice_bytes: usize,
    pub audit: Option<Audit>,
    pub journal: Option<Journal>,
    /// Whether the journal is also a checkpoint.
    pub is_checkpointed: bool,
    pub past: Past<W>,
    /// Whether anything has left memory, so that the journal is worth asking.
    pub has_forgotten: AtomicBool,
    pub spill_failure: OnceLock<String>,
    pub nodes: AtomicU64,
    pub is_stopped: AtomicBool,
}

impl<const W: usize> Shared<W> {
    pub fn new(size: Size, options: &Options, journal: Option<Journal>) -> Self {
        let &Options { isa, techniques, tuning, mut memory, .. } = options;
        memory -= journal.as_ref().map_or(0, |_| journal_share(memory));
        let is_guided = techniques.has(Technique::Network);
        let grid = Grid::new(size);
        Shared {
            history: techniques.has(Technique::History).then(|| History::new(&grid, memory / 16)),
            tactics: Tactics { grid, isa, techniques },
            network: if is_guided { options.network.clone() } else { Arc::new(Network::blank()) },
            tuning,
            advice_bytes: memory / 32 / useful_threads(options.threads).get(),
            table: TranspositionTable::new(memory / 16 * 6),
            stores: [Store::new(memory / 4), Store::new(memory / 4)],
            lemmas: [LemmaStore::new(memory / 32), LemmaStore::new(memory / 32)],
            journal,
            is_checkpointed: false,
            past: Past::default(),
            has_forgotten: AtomicBool::new(false),
            spill_failure: OnceLock::new(),
            audit: options.audit.then(Audit::default),
            nodes: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        }
    }

    /// Adds to the journal, if there is one. The search stops if that fails.
    #[inline]
    pub fn note(&self, note: Note<W>) -> Source {
        let Some(journal) = &self.journal else { return Source::NONE };
        self.or_halt(journal.add(note))
    }

    /// The place of a record, or if the disk has failed, an end to the search.
    #[inline]
    pub fn or_halt(&self, source: Option<Source>) -> Source {
        source.unwrap_or_else(|| {
            self.is_stopped.store(true, Relaxed);
            Source::NONE
        })
    }

    /// The key of a position that has just been played.
    #[inline]
    pub fn filled(&self, played: Key<W>) -> Key<W> {
        Key { stones: self.tactics.fill(played.stones, !played.mover, |_| ()), ..played }
    }

    /// Audits an outline, if there is an audit. The search stops if it is false.
    #[inline]
    pub fn check(&self, step: &'static str, at: Key<W>, winner: Color, outline: Outline<W>) {
        let grid = &self.tactics.grid;
        if self.audit.as_ref().is_some_and(|audit| !audit.check(grid, step, at, winner, outline)) {
            self.is_stopped.store(true, Relaxed);
        }
    }

    /// The same for some steps of fill-in.
    pub fn check_fill(&self, at: Key<W>, log: &[Fill<W>]) {
        if self.audit.as_ref().is_some_and(|audit| !audit.check_fill(&self.tactics.grid, at, log)) {
            self.is_stopped.store(true, Relaxed);
        }
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.tactics.techniques.has(technique)
    }
}

pub(crate) fn journal_share(memory: usize) -> usize {
    memory / 8
}

#[cfg(test)]
mod tests {
    use hexproof_board::Bits;
    use hexproof_tactics::Reason;

    use super::*;

    fn cells(names: &str) -> Bits<1> {
        let size: hexproof_board::Size = "3".parse().unwrap();
        names.split_whitespace().map(|name| size.index(name.parse().unwrap())).collect()
    }

    /// An audited search of 3x3, and the position after b2.
    fn audited() -> (Shared<1>, Key<1>) {
        let options = Options { audit: true, ..Options::default() };
        let at = Key { stones: [cells("b2"), Bits::EMPTY], mover: Color::White };
        (Shared::new("3".parse().unwrap(), &options, None), at)
    }

    fn result(shared: &Shared<1>) -> Result<u64, &'static str> {
        let result = shared.audit.as_ref().unwrap().result();
        assert_eq!(shared.is_stopped.load(Relaxed), result.is_err());
        result.map(|counts| counts.confirmed).map_err(|fault| fault.step)
    }

    #[test]
    fn the_first_false_outline_is_the_one_reported() {
        let (shared, at) = audited();
        let outline = |carrier| Outline { stones: cells("b2"), cells: cells(carrier) };
        shared.check("two bridges", at, Color::Black, outline("b1 c1 a3 b3"));
        assert_eq!(result(&shared), Ok(1));
        shared.check("half a bridge", at, Color::Black, outline("b1 c1 a3"));
        shared.check("nothing", at, Color::Black, outline(""));
        assert_eq!(result(&shared), Err("half a bridge"));
    }

    #[test]
    fn a_true_outline_of_another_position_is_caught() {
        let (shared, at) = audited();
        let outline = Outline { stones: cells("a1 a2 a3"), cells: Bits::EMPTY };
        shared.check("misfit", at, Color::Black, outline);
        assert_eq!(result(&shared), Err("misfit"));
    }

    #[test]
    fn fill_in_that_changes_the_winner_is_caught() {
        let (shared, at) = audited();
        let fill = |color| Fill { color, cells: cells("b1 c1"), reason: Reason::Captured };
        shared.check_fill(at, &[fill(Color::Black)]);
        assert_eq!(result(&shared), Ok(1));
        shared.check_fill(at, &[fill(Color::White)]);
        assert_eq!(result(&shared), Err("captured-cell fill-in"));
    }
}
