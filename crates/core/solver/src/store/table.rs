//! The transposition table: the unsolved nodes, shared by all threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hashbrown::HashTable;
use parking_lot::Mutex;

use crate::node::{Key, Node, Offer};

const SHARDS: usize = 64;

/// A node with its key. It cannot be evicted while a thread holds it.
#[derive(Debug)]
pub(crate) struct Entry<const W: usize> {
    pub key: Key<W>,
    /// Roughly how many nodes would have to be searched again if this one were forgotten.
    pub work: AtomicU32,
    pub node: Mutex<Node<W>>,
}

#[derive(Default)]
#[repr(align(64))]
struct Shard<const W: usize> {
    entries: HashTable<(u64, Arc<Entry<W>>)>,
    /// Entries are reused and never freed, so the allocator cannot fragment past the budget.
    spare: Vec<Arc<Entry<W>>>,
}

pub(crate) struct TranspositionTable<const W: usize> {
    shards: Vec<Mutex<Shard<W>>>,
    shard_capacity: usize,
}

impl<const W: usize> TranspositionTable<W> {
    pub fn new(bytes: usize) -> Self {
        // Beside the entry: reference counts, the allocator's header, an index that doubles, and on
        // average less than one offer.
        let entries = bytes / (size_of::<Entry<W>>() + 128 + size_of::<Offer<W>>());
        let shards = (entries / 256).clamp(1, SHARDS);
        TranspositionTable {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            shard_capacity: (entries / shards).max(2),
        }
    }

    pub fn find(&self, key: &Key<W>) -> Option<Arc<Entry<W>>> {
        let hash = hash(key);
        self.shard(hash).lock().find(hash, key)
    }

    /// Adds a node, unless another thread has just added the same one. `evict` is shown each entry
    /// that makes way.
    pub fn insert(&self, key: Key<W>, node: Node<W>, evict: &dyn Fn(&Entry<W>)) -> Arc<Entry<W>> {
        let hash = hash(&key);
        let mut shard = self.shard(hash).lock();
        if let Some(entry) = shard.find(hash, &key) {
            return entry;
        }
        if shard.entries.len() >= self.shard_capacity {
            shard.evict_half(evict);
        }
        let work = AtomicU32::new(node.work.max(1));
        let entry = shard.allocate(Entry { key, work, node: Mutex::new(node) });
        shard.entries.insert_unique(hash, (hash, entry.clone()), |(hash, _)| *hash);
        entry
    }

    /// Forgets a node. Threads that hold it keep it.
    pub fn remove(&self, key: &Key<W>) {
        let hash = hash(key);
        let shard = &mut *self.shard(hash).lock();
        if let Ok(found) = shard.entries.find_entry(hash, |(_, entry)| entry.key == *key) {
            shard.spare.push(found.remove().0.1);
        }
    }

    /// How many nodes it holds.
    pub fn count(&self) -> usize {
        self.shards.iter().map(|shard| shard.lock().entries.len()).sum()
    }

    /// Every entry, in no useful order.
    pub fn entries(&self) -> Vec<Arc<Entry<W>>> {
        let mut all = Vec::new();
        for shard in &self.shards {
            all.extend(shard.lock().entries.iter().map(|(_, entry)| entry.clone()));
        }
        all
    }

    /// Shows each entry. Unlike a list, this delays no eviction.
    pub fn visit(&self, mut visit: impl FnMut(&Entry<W>)) {
        for shard in &self.shards {
            shard.lock().entries.iter().for_each(|(_, entry)| visit(entry));
        }
    }

    fn shard(&self, hash: u64) -> &Mutex<Shard<W>> {
        // The index inside a shard uses the lowest and the highest bits.
        &self.shards[((hash >> 32) as u16 as usize * self.shards.len()) >> 16]
    }
}

impl<const W: usize> Shard<W> {
    fn find(&self, hash: u64, key: &Key<W>) -> Option<Arc<Entry<W>>> {
        let found = self.entries.find(hash, |(known, entry)| *known == hash && entry.key == *key);
        found.map(|(_, entry)| entry.clone())
    }

    fn allocate(&mut self, entry: Entry<W>) -> Arc<Entry<W>> {
        while let Some(mut spare) = self.spare.pop() {
            if let Some(place) = Arc::get_mut(&mut spare) {
                *place = entry;
                return spare;
            }
        }
        Arc::new(entry)
    }

    /// Forgets the half that cost the least. The others age, so that dead branches go in time.
    fn evict_half(&mut self, evict: &dyn Fn(&Entry<W>)) {
        let mut all: Vec<_> = self.entries.drain().collect();
        let half = all.len() / 2;
        all.sort_by_cached_key(|(hash, entry)| (entry.work.load(Relaxed), *hash));
        for (rank, (hash, entry)) in all.into_iter().enumerate() {
            if rank < half && Arc::strong_count(&entry) == 1 {
                evict(&entry);
                self.spare.push(entry);
            } else {
                entry.work.store(entry.work.load(Relaxed) / 2, Relaxed);
                self.entries.insert_unique(hash, (hash, entry), |(hash, _)| *hash);
            }
        }
    }
}

pub(crate) fn hash<const W: usize>(key: &Key<W>) -> u64 {
    key.stones.iter().flat_map(|set| set.0).fold(key.mover as u64, mix)
}

/// A hash with one more word in it. It is the same on every machine.
#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use hexproof_board::{Bits, Color};

    use super::*;

    fn key(black: u64, white: u64, mover: Color) -> Key<1> {
        Key { stones: [Bits([black]), Bits([white])], mover }
    }

    fn insert(table: &TranspositionTable<1>, key: Key<1>) -> Arc<Entry<1>> {
        table.insert(key, Node::new(key, Bits::FULL), &|_| ())
    }

    #[test]
    fn positions_with_the_same_hash_are_not_confused() {
        let [first, second] = [key(2, 4, Color::Black), key(3, 4, Color::White)];
        assert_eq!(hash(&first), hash(&second), "the test needs a collision");
        let table = TranspositionTable::new(1 << 20);
        let entry = insert(&table, first);
        assert!(table.find(&second).is_none());
        assert_eq!(insert(&table, second).key, second);
        table.remove(&second);
        assert!(table.find(&second).is_none());
        assert!(Arc::ptr_eq(&insert(&table, first), &entry));
    }

    #[test]
    fn a_full_table_stays_in_its_budget_and_keeps_what_is_held_or_costly() {
        const BYTES: usize = 64 << 10;
        let table = TranspositionTable::new(BYTES);
        let [held, removed, costly] = [1, 2, 3].map(|white| key(0, white, Color::Black));
        let entries = [held, removed].map(|key| insert(&table, key));
        table.remove(&removed);
        insert(&table, costly).work.store(u32::MAX, Relaxed);
        for black in 1..1000 {
            insert(&table, key(black, 0, Color::Black));
            assert!(table.entries().len() * size_of::<Entry<1>>() <= BYTES);
        }
        assert!(table.find(&held).is_some() && table.find(&costly).is_some());
        assert_eq!(entries.map(|entry| entry.key), [held, removed]);
    }
}
