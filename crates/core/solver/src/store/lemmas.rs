//! One player's lemmas. Each that fits a position costs its H-search time, and few are of use for
//! long. So the idle ones are forgotten, as a SAT solver forgets its clauses.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hexproof_board::Bits;
use hexproof_simd::Isa;
use hexproof_simd::floats::{ln, pow};
use hexproof_tactics::Lemma;

use super::bucket::Item;
use super::outlines::Store;
use crate::node::Source;

/// There is room for so many, and for more with this power of all that there have been. A cull
/// empties a third of it.
const LEAST_ROOM: usize = 1500;
const ROOM_POWER: f32 = 0.77;
/// Between two culls there are so many H-searches for each lemma. So those that come in a heap from
/// a checkpoint have time to show their use.
const SEARCHES_FOR_A_LEMMA: u32 = 2;
/// Lemmas whose serial numbers are this far apart share a record of their use. That can only cost
/// nodes, as can a race between threads for a record.
const MOST_RECORDS: usize = 1 << 16;

/// What is kept of a lemma beside its outline: the side, and the contacts.
type Anchor<const W: usize> = (u8, Bits<W>);

/// A stored lemma.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    /// How many had been added, with this one. It wraps.
    pub serial: u32,
    /// Its note in the journal.
    pub source: Source,
}

#[derive(Default)]
struct Usage {
    /// When it was added or last used, by the store's clock.
    last: AtomicU32,
    times: AtomicU32,
}

pub(crate) struct LemmaStore<const W: usize> {
    store: Store<W, Anchor<W>>,
    usage: Box<[Usage]>,
    /// Counts H-searches. It wraps.
    clock: AtomicU32,
    last_cull: AtomicU32,
}

impl<const W: usize> LemmaStore<W> {
    pub fn new(bytes: usize) -> Self {
        let records = (bytes / 16 / size_of::<Usage>()).clamp(1, MOST_RECORDS);
        LemmaStore {
            store: Store::new(bytes - bytes / 16),
            usage: (0..records).map(|_| Usage::default()).collect(),
            clock: AtomicU32::new(0),
            last_cull: AtomicU32::new(0),
        }
    }

    /// Adds a lemma whose proof took `size` positions.
    pub fn add(&self, lemma: Lemma<W>, size: u32, source: Source) {
        self.store.add(lemma.outline, (lemma.side as u8, lemma.contacts), size, source);
        let (added, now) = (self.store.added(), self.clock.load(Relaxed));
        let usage = self.usage(added as u32);
        usage.last.store(now, Relaxed);
        usage.times.store(0, Relaxed);

        let (count, last_cull) = (self.store.count(), self.last_cull.load(Relaxed));
        let most = LEAST_ROOM + pow(added as f32, ROOM_POWER) as usize;
        if count > most
            && (now.wrapping_sub(last_cull) / SEARCHES_FOR_A_LEMMA) as usize > count
            && self.last_cull.compare_exchange(last_cull, now, Relaxed, Relaxed).is_ok()
        {
            self.store.keep_best(most / 3 * 2, |item| self.promise(item));
        }
    }

    /// Shows lemmas as [`Store::find`] shows outlines.
    pub fn find(
        &self,
        isa: Isa,
        seen: &mut u64,
        lost: Bits<W>,
        free: Bits<W>,
        mut found: impl FnMut(Lemma<W>, Ticket),
    ) {
        self.store.find(
            isa,
            seen,
            lost,
            free,
            |&Item { outline, extra, serial, source, .. }| {
                let lemma = Lemma { side: extra.0.into(), outline, contacts: extra.1 };
                found(lemma, Ticket { serial, source });
            },
        );
    }

    /// Takes note of one H-search, and of the lemmas that it used.
    pub fn count_search(&self, used: impl Iterator<Item = Ticket>) {
        let now = self.clock.fetch_add(1, Relaxed);
        for usage in used.map(|ticket| self.usage(ticket.serial)) {
            usage.last.store(now, Relaxed);
            usage.times.store(usage.times.load(Relaxed).saturating_add(1), Relaxed);
        }
    }

    fn usage(&self, serial: u32) -> &Usage {
        &self.usage[serial as usize % self.usage.len()]
    }

    /// High for a lemma that was costly, and has been used often and lately.
    fn promise(&self, item: &Item<W, Anchor<W>>) -> f32 {
        let Usage { last, times } = self.usage(item.serial);
        let (last, times) = (last.load(Relaxed), times.load(Relaxed));
        let idle = self.clock.load(Relaxed).wrapping_sub(last);
        0.35 * f32::from(item.worth) + 0.4 * ln(1.0 + times as f32) - ln(120.0 + idle as f32)
    }
}

#[cfg(test)]
mod tests {
    use hexproof_tactics::Outline;

    use super::*;

    /// Adds a lemma that is told from the others by its cells, and by its note.
    fn add(store: &LemmaStore<1>, number: u64) {
        let outline = Outline { stones: Bits::EMPTY, cells: Bits([number]) };
        store.add(Lemma { side: 0, outline, contacts: outline.cells }, 1, Source(number));
    }

    fn all(store: &LemmaStore<1>) -> Vec<Ticket> {
        let mut all = Vec::new();
        store.find(Isa::best(), &mut 0, Bits::EMPTY, Bits::FULL, |lemma, ticket| {
            assert_eq!(lemma.contacts, Bits([ticket.source.0]));
            all.push(ticket);
        });
        all
    }

    #[test]
    fn idle_lemmas_are_forgotten_and_a_busy_one_is_not() {
        let store = LemmaStore::new(1 << 30);
        add(&store, 1);
        let busy = all(&store)[0];
        for number in 2..=20_000 {
            add(&store, number);
            (0..10)
                .for_each(|_| store.count_search((number % 100 == 0).then_some(busy).into_iter()));
        }
        let kept: Vec<u64> = all(&store).iter().map(|ticket| ticket.source.0).collect();
        assert!((LEAST_ROOM..4000).contains(&kept.len()), "{}", kept.len());
        assert!(kept.contains(&1) && kept.contains(&19_000) && !kept.contains(&2));
    }

    #[test]
    fn a_heap_of_lemmas_is_kept_until_it_has_had_its_chance() {
        let store = LemmaStore::new(1 << 30);
        (1..=8000).for_each(|number| add(&store, number));
        let old = all(&store).into_iter().find(|ticket| ticket.source.0 == 7).unwrap();
        assert_eq!(all(&store).len(), 8000);
        (0..20_000).for_each(|_| store.count_search([old].into_iter()));
        add(&store, 8001);
        let kept = all(&store);
        assert!(kept.len() < 2000 && kept.iter().any(|ticket| ticket.source == old.source));
    }
}
