//! One player's lemmas. Each that fits a position costs its H-search time, and few are of use for
//! long. So the idle ones are forgotten, as a SAT solver forgets its clauses.

use hexproof_board::Bits;
use hexproof_simd::Isa;
use hexproof_simd::floats::{ln, pow};
use hexproof_tactics::Lemma;
use parking_lot::Mutex;

use super::bucket::Item;
use super::outlines::Store;
use crate::node::Source;

/// There is room for so many, and for more with this power of all that there have been. A cull
/// empties a third of it.
const LEAST_ROOM: usize = 1500;
const ROOM_POWER: f32 = 0.77;
/// Between two culls there are so many H-searches for each lemma. So those that come in a heap from
/// a library have time to show their use.
const SEARCHES_FOR_A_LEMMA: u32 = 2;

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

#[derive(Clone, Copy, Default)]
struct Usage {
    /// When it was added or last used, by the ledger's clock.
    last: u32,
    times: u32,
}

/// How much each lemma has been used.
#[derive(Default)]
struct Ledger {
    /// By serial number. Past the most, lemmas share them, which can only cost nodes.
    records: Vec<Usage>,
    most_records: usize,
    /// Counts H-searches. It wraps.
    clock: u32,
    last_cull: u32,
}

pub(crate) struct LemmaStore<const W: usize> {
    store: Store<W, Anchor<W>>,
    ledger: Mutex<Ledger>,
}

impl<const W: usize> LemmaStore<W> {
    pub fn new(bytes: usize) -> Self {
        let most_records = 1 << (bytes / 16 / size_of::<Usage>()).max(1).ilog2();
        let ledger = Mutex::new(Ledger { most_records, ..Ledger::default() });
        LemmaStore { store: Store::new(bytes - bytes / 16), ledger }
    }

    /// Adds a lemma whose proof took `size` positions.
    pub fn add(&self, lemma: Lemma<W>, size: u32, source: Source) -> Ticket {
        let mut ledger = self.ledger.lock();
        self.store.add(lemma.outline, (lemma.side as u8, lemma.contacts), size, source);
        let (added, count, now) = (self.store.added(), self.store.count(), ledger.clock);
        *ledger.usage(added as u32) = Usage { last: now, times: 0 };

        let most = LEAST_ROOM + pow(added as f32, ROOM_POWER) as usize;
        let searches = now.wrapping_sub(ledger.last_cull);
        if count > most && (searches / SEARCHES_FOR_A_LEMMA) as usize > count {
            ledger.last_cull = now;
            self.store.keep_best(most / 3 * 2, |item| ledger.promise(item.serial, item.worth));
        }
        Ticket { serial: added as u32, source }
    }

    /// How many have ever been added.
    pub fn added(&self) -> u64 {
        self.store.added()
    }

    /// Shows lemmas as [`Store::find_wanted`] shows outlines.
    pub fn find(
        &self,
        isa: Isa,
        seen: &mut u64,
        cells: [Bits<W>; 2],
        wanted: impl Fn(Lemma<W>) -> bool,
        mut found: impl FnMut(Lemma<W>, Ticket),
    ) {
        let lemma = |&Item { outline, extra: (side, contacts), .. }: &Item<W, Anchor<W>>| Lemma {
            side: side.into(),
            outline,
            contacts,
        };
        self.store.find_wanted(
            isa,
            seen,
            cells,
            #[inline(always)]
            |item| wanted(lemma(item)),
            |item| found(lemma(item), Ticket { serial: item.serial, source: item.source }),
        );
    }

    /// Takes note of one H-search, and of the lemmas that it used.
    pub fn count_search(&self, used: impl Iterator<Item = Ticket>) {
        let mut ledger = self.ledger.lock();
        let now = ledger.clock;
        ledger.clock = now.wrapping_add(1);
        for ticket in used {
            let usage = ledger.usage(ticket.serial);
            *usage = Usage { last: now, times: usage.times.saturating_add(1) };
        }
    }
}

impl Ledger {
    fn usage(&mut self, serial: u32) -> &mut Usage {
        let place = serial as usize & (self.most_records - 1);
        if place >= self.records.len() {
            self.records.resize(place + 1, Usage::default());
        }
        &mut self.records[place]
    }

    /// High for a lemma that was costly, and has been used often and lately.
    fn promise(&mut self, serial: u32, worth: u8) -> f32 {
        let Usage { last, times } = *self.usage(serial);
        let idle = self.clock.wrapping_sub(last);
        0.35 * f32::from(worth) + 0.4 * ln(1.0 + times as f32) - ln(120.0 + idle as f32)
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
        store.find(
            Isa::best(),
            &mut 0,
            [Bits::EMPTY, Bits::FULL],
            |_| true,
            |lemma, ticket| {
                assert_eq!(lemma.contacts, Bits([ticket.source.0]));
                all.push(ticket);
            },
        );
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
