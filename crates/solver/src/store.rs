//! One player's proven outlines, looked up by the positions that they fit.
//!
//! They lie on shelves at the leaves of a tree. Each branch knows the stones and the region that
//! all outlines below it share, so a look-up skips a branch at once if those do not fit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use hexproof_board::Bits;
use hexproof_simd::{Isa, Shelf, dispatch};
use hexproof_tactics::Outline;
use parking_lot::RwLock;

use crate::pages::Source;

const SHELF: usize = Shelf::<1>::CAPACITY;

/// A stored outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item<const W: usize> {
    pub outline: Outline<W>,
    pub source: Source,
    /// The logarithm of what it cost, less its age.
    pub worth: u8,
}

#[derive(Clone)]
struct Leaf<const W: usize> {
    shelf: Shelf<W>,
    worth: [u8; SHELF],
    sources: [Source; SHELF],
}

/// What a fork sorts outlines by.
#[derive(Clone, Copy)]
struct Question {
    cell: u16,
    /// Whether the cell must be one of the stones, or only in the region.
    is_stone: bool,
}

enum Below<const W: usize> {
    Leaf {
        leaf: Box<Leaf<W>>,
        count: u8,
    },
    /// The branch for "no" is at `first`, and the one for "yes" follows it.
    Fork {
        question: Question,
        first: u32,
    },
}

struct Branch<const W: usize> {
    stones: Bits<W>,
    region: Bits<W>,
    /// The serial number of the latest outline below.
    newest: u64,
    below: Below<W>,
}

struct Tree<const W: usize> {
    branches: Vec<Branch<W>>,
    spare: Vec<Box<Leaf<W>>>,
}

pub(crate) struct Store<const W: usize> {
    tree: RwLock<Tree<W>>,
    /// How many outlines have ever been added. It changes under the write lock.
    added: AtomicU64,
    most_branches: usize,
}

impl<const W: usize> Store<W> {
    pub fn new(bytes: usize) -> Self {
        // Each leaf also pays for its branches, its alignment, and the copy that thinning makes.
        let per_leaf = size_of::<Leaf<W>>()
            + 3 * size_of::<Branch<W>>()
            + 128
            + SHELF / 2 * size_of::<Item<W>>();
        let mut tree = Tree { branches: Vec::new(), spare: Vec::new() };
        tree.push_leaf();
        let most_branches = 2 * (bytes / per_leaf).clamp(1, 1 << 30);
        Store { tree: RwLock::new(tree), added: AtomicU64::new(0), most_branches }
    }

    /// Adds an outline whose proof took `size` positions. Returns whether others had to make way.
    pub fn add(&self, outline: Outline<W>, size: u32, source: Source) -> bool {
        let mut tree = self.tree.write();
        let serial = self.added.load(Relaxed) + 1;
        let is_full = tree.branches.len() > self.most_branches;
        if is_full {
            tree.thin(serial);
        }
        tree.insert(0, Item { outline, source, worth: size.max(1).ilog2() as u8 }, serial);
        self.added.store(serial, Relaxed);
        is_full
    }

    /// Appends the outlines that avoid `lost` and need at most one stone on `free`. It may leave
    /// out the first `seen` that were added, and then sets `seen` to the present count.
    pub fn find(
        &self,
        isa: Isa,
        seen: &mut u64,
        lost: Bits<W>,
        free: Bits<W>,
        found: &mut Vec<Item<W>>,
    ) {
        if self.added.load(Relaxed) == *seen {
            return;
        }
        let branches = &self.tree.read().branches;
        let since = std::mem::replace(seen, self.added.load(Relaxed));
        // No question is asked twice on a path, and there are two for each cell.
        let mut pending = ArrayVec::<u32, { 2 * 64 * 6 + 2 }>::new();
        pending.push(0);
        dispatch!(isa, simd => while let Some(index) = pending.pop() {
            match &branches[index as usize].below {
                Below::Leaf { leaf, count } => {
                    let places = u64::from(leaf.shelf.matching(simd, lost.0, free.0));
                    for at in Bits([places & ((1 << count) - 1)]).iter() {
                        found.push(leaf.item(at));
                    }
                }
                &Below::Fork { first, .. } => {
                    for index in [first, first + 1] {
                        let branch = &branches[index as usize];
                        let fault = branch.region & lost | (branch.stones & free).rest();
                        let depth = pending.len();
                        pending.push(index);
                        pending.truncate(depth + usize::from(fault.is_empty() & (branch.newest > since)));
                    }
                }
            }
        });
    }
}

impl<const W: usize> Leaf<W> {
    #[inline(always)]
    fn item(&self, at: usize) -> Item<W> {
        let (stones, region) = self.shelf.get(at);
        let outline = Outline { stones: Bits(stones), cells: Bits(region) - Bits(stones) };
        Item { outline, source: self.sources[at], worth: self.worth[at] }
    }
}

impl Question {
    fn answer<const W: usize>(self, outline: Outline<W>) -> bool {
        if self.is_stone { outline.stones } else { outline.region() }.has(self.cell.into())
    }

    /// The question that divides the items most evenly, unless they are all the same.
    fn dividing<const W: usize>(items: &[Item<W>]) -> Option<Question> {
        let mut best = (0, None);
        for is_stone in [false, true] {
            let sets = items
                .iter()
                .map(|Item { outline: o, .. }| if is_stone { o.stones } else { o.region() });
            let shared = sets.clone().fold(Bits::FULL, |all, set| all & set);
            let mut counts = [[0u8; 64]; W];
            sets.flat_map(|set| (set - shared).iter()).for_each(|c| counts[c / 64][c % 64] += 1);
            for (cell, &yes) in counts.as_flattened().iter().enumerate() {
                let balance = yes.min(items.len() as u8 - yes);
                if balance > 0 && balance >= best.0 {
                    best = (balance, Some(Question { cell: cell as u16, is_stone }));
                }
            }
        }
        best.1
    }
}

impl<const W: usize> Tree<W> {
    fn push_leaf(&mut self) {
        let blank = || {
            Box::new(Leaf {
                shelf: Shelf::BLANK,
                worth: [0; SHELF],
                sources: [Source::NONE; SHELF],
            })
        };
        let below = Below::Leaf { leaf: self.spare.pop().unwrap_or_else(blank), count: 0 };
        self.branches.push(Branch { stones: Bits::FULL, region: Bits::FULL, newest: 0, below });
    }

    fn insert(&mut self, mut index: usize, Item { outline, source, worth }: Item<W>, serial: u64) {
        loop {
            let branch = &mut self.branches[index];
            branch.stones &= outline.stones;
            branch.region &= outline.region();
            branch.newest = serial;
            match &mut branch.below {
                Below::Fork { question, first } => {
                    index = *first as usize + usize::from(question.answer(outline));
                }
                Below::Leaf { leaf, count } if usize::from(*count) < SHELF => {
                    leaf.shelf.set(usize::from(*count), outline.stones.0, outline.region().0);
                    leaf.worth[usize::from(*count)] = worth;
                    leaf.sources[usize::from(*count)] = source;
                    *count += 1;
                    return;
                }
                Below::Leaf { leaf, count } => {
                    let items: [Item<W>; SHELF] = std::array::from_fn(|at| leaf.item(at));
                    match Question::dividing(&items) {
                        Some(question) => self.fork(index, question, &items, serial),
                        None => *count = 1,
                    }
                }
            }
        }
    }

    fn fork(&mut self, index: usize, question: Question, items: &[Item<W>], serial: u64) {
        let fork = Below::Fork { question, first: self.branches.len() as u32 };
        if let Below::Leaf { leaf, .. } = std::mem::replace(&mut self.branches[index].below, fork) {
            self.spare.push(leaf);
        }
        self.push_leaf();
        self.push_leaf();
        for &item in items {
            self.insert(index, item, serial);
        }
    }

    fn items(&self) -> impl Iterator<Item = Item<W>> {
        let leaves = self.branches.iter().filter_map(|branch| match &branch.below {
            Below::Leaf { leaf, count } => Some((leaf, usize::from(*count))),
            Below::Fork { .. } => None,
        });
        leaves.flat_map(|(leaf, count)| (0..count).map(|at| leaf.item(at)))
    }

    /// Builds the tree again from the costlier half of the outlines. They age as they stay.
    fn thin(&mut self, serial: u64) {
        let mut room = [0usize; 32];
        self.items().for_each(|item| room[usize::from(item.worth)] += 1);
        let half = room.iter().sum::<usize>() / 2;
        let mut left = half;
        for places in room.iter_mut().rev() {
            *places = left.min(*places);
            left -= *places;
        }
        let mut kept = Vec::with_capacity(half);
        for item @ Item { worth, .. } in self.items() {
            if let Some(places) = room[usize::from(worth)].checked_sub(1) {
                room[usize::from(worth)] = places;
                kept.push(Item { worth: worth.saturating_sub(1), ..item });
            }
        }
        for branch in self.branches.drain(..) {
            if let Below::Leaf { leaf, .. } = branch.below {
                self.spare.push(leaf);
            }
        }
        self.push_leaf();
        for item in kept {
            self.insert(0, item, serial);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fastrand::Rng;
    use hexproof_testing::assert_exercised;

    use super::*;

    /// A few cells, from a small choice that is spread over every word.
    fn random_set<const W: usize>(rng: &mut Rng, most: usize) -> Bits<W> {
        (0..rng.usize(..=most)).map(|_| rng.usize(..32) * 2 * W + 1).collect()
    }

    fn random_outline<const W: usize>(rng: &mut Rng) -> Outline<W> {
        let stones = random_set(rng, 5);
        Outline { stones, cells: random_set(rng, 8) - stones }
    }

    fn find<const W: usize>(
        store: &Store<W>,
        isa: Isa,
        mut seen: u64,
        [lost, free]: [Bits<W>; 2],
    ) -> HashSet<[Bits<W>; 2]> {
        let mut found = Vec::new();
        store.find(isa, &mut seen, lost, free, &mut found);
        assert_eq!(seen, store.added.load(Relaxed));
        found.iter().map(|Item { outline, .. }| [outline.stones, outline.cells]).collect()
    }

    fn finds_what_a_scan_finds<const W: usize>() {
        let (mut rng, store, mut all) = (Rng::with_seed(1), Store::<W>::new(1 << 30), Vec::new());
        let mut matches = 0;
        for _ in 0..500 {
            all.push(random_outline(&mut rng));
            store.add(all[all.len() - 1], 1, Source::NONE);
            let lost = random_set(&mut rng, 12);
            let (free, seen) = (random_set(&mut rng, 30) - lost, rng.usize(..=all.len()));
            let scan = |outlines: &[Outline<W>]| -> HashSet<_> {
                let fits =
                    |o: &&Outline<W>| !o.region().meets(lost) && (o.stones & free).count() <= 1;
                outlines.iter().filter(fits).map(|o| [o.stones, o.cells]).collect()
            };
            for isa in Isa::available() {
                assert_eq!(find(&store, isa, 0, [lost, free]), scan(&all), "{}", isa.name());
                let newer = find(&store, isa, seen as u64, [lost, free]);
                assert!(newer.is_superset(&scan(&all[seen..])) && newer.is_subset(&scan(&all)));
            }
            matches += scan(&all).len();
        }
        assert_exercised("matches", matches, 5000);
    }

    #[test]
    fn a_look_up_finds_exactly_what_a_scan_finds() {
        finds_what_a_scan_finds::<1>();
        finds_what_a_scan_finds::<2>();
        finds_what_a_scan_finds::<6>();
    }

    #[test]
    fn a_full_store_stays_in_its_budget_and_keeps_the_costly_outline() {
        const BYTES: usize = 32 << 10;
        let (mut rng, store, mut added) =
            (Rng::with_seed(2), Store::<1>::new(BYTES), HashSet::new());
        let costly = Outline { stones: Bits::single(0), cells: Bits::single(2) };
        store.add(costly, u32::MAX, Source::NONE);
        for _ in 0..4000 {
            let outline = random_outline(&mut rng);
            added.insert([outline.stones, outline.cells]);
            store.add(outline, 1, Source::NONE);
            assert!(store.tree.read().branches.len() / 2 * size_of::<Leaf<1>>() <= BYTES);
        }
        let mut kept = find(&store, Isa::best(), 0, [Bits::EMPTY; 2]);
        assert!(kept.remove(&[costly.stones, costly.cells]));
        assert!(kept.is_subset(&added) && (100..added.len() / 2).contains(&kept.len()));
    }

    #[test]
    fn copies_of_one_outline_cannot_overflow_a_shelf() {
        let (store, outline) =
            (Store::<1>::new(0), Outline { stones: Bits([1]), cells: Bits([6]) });
        for _ in 0..10 * SHELF {
            store.add(outline, 1, Source::NONE);
        }
        assert_eq!(find(&store, Isa::best(), 0, [Bits::EMPTY; 2]), [[Bits([1]), Bits([6])]].into());
    }
}
