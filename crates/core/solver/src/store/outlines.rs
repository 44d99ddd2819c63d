//! One player's proven outlines, looked up by the positions that they fit.
//!
//! They lie in buckets at the leaves of a tree. Each branch knows the stones and the region that
//! all outlines below it share, so a look-up skips a branch at once if those do not fit.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use hexproof_board::{Bits, WIDEST};
use hexproof_simd::{Isa, dispatch};
use hexproof_tactics::Outline;
use parking_lot::{RwLock, RwLockReadGuard};

use super::bucket::{Bucket, Item, Misfit, Query, Split};
use crate::node::Source;

enum Below<const W: usize, T> {
    Leaf(Box<Bucket<W, T>>),
    /// The branch for "no" is at `first`, and the one for "yes" follows it.
    Fork {
        split: Split,
        first: u32,
    },
}

struct Branch<const W: usize, T> {
    stones: Bits<W>,
    region: Bits<W>,
    /// The serial number of the latest outline below.
    newest: u64,
    below: Below<W, T>,
}

struct Tree<const W: usize, T> {
    branches: Vec<Branch<W, T>>,
    count: usize,
}

/// One thread's memory of a store: for each branch, why nothing in it fitted, and its newest outline
/// then. The next position mostly differs in other cells, so the branch is skipped again.
#[derive(Default)]
pub(crate) struct Misfits<const W: usize>(Vec<(u64, Misfit<W>)>);

pub(crate) struct Store<const W: usize, T = ()> {
    tree: RwLock<Tree<W, T>>,
    /// How many outlines have ever been added. It changes under the write lock.
    added: AtomicU64,
    most_bytes: usize,
}

impl<const W: usize, T: Copy> Store<W, T> {
    pub fn new(most_bytes: usize) -> Self {
        Store { tree: RwLock::new(Tree::new()), added: AtomicU64::new(0), most_bytes }
    }

    /// Adds an outline whose proof took `size` positions. Returns whether others had to make way.
    pub fn add(&self, outline: Outline<W>, extra: T, size: u32, source: Source) -> bool {
        let mut tree = self.tree.write();
        let serial = self.added.load(Relaxed) + 1;
        let is_full = tree.bytes() > self.most_bytes;
        if is_full {
            tree.thin(serial);
        }
        let worth = size.max(1).ilog2() as u8;
        tree.insert(0, Item { outline, extra, serial: serial as u32, source, worth }, serial);
        self.added.store(serial, Relaxed);
        is_full
    }

    /// How many outlines have ever been added.
    pub fn added(&self) -> u64 {
        self.added.load(Relaxed)
    }

    /// How many it holds.
    pub fn count(&self) -> usize {
        self.tree.read().count
    }

    /// Forgets all but so many outlines, that have the highest `rating`. [`Misfits`] do not notice.
    pub fn keep_best(&self, count: usize, mut rating: impl FnMut(&Item<W, T>) -> f32) {
        let mut tree = self.tree.write();
        let mut rated: Vec<_> = tree.items().map(|item| (rating(item), item)).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let kept = rated.into_iter().take(count).map(|(_, &item)| item).collect();
        tree.refill(kept, self.added());
    }

    /// Shows the `wanted` outlines that avoid `lost` and need at most one stone on `free`. It may
    /// leave out the first `seen` that were added, and then sets `seen` to the present count.
    pub fn find_wanted(
        &self,
        isa: Isa,
        seen: &mut u64,
        [lost, free]: [Bits<W>; 2],
        wanted: impl Fn(&Item<W, T>) -> bool,
        mut found: impl FnMut(&Item<W, T>),
    ) {
        let Some((tree, since)) = self.news(seen) else { return };
        let mut pending = Pending::from_iter([0]);
        dispatch!(isa, simd => {
            let query = Query::new(lost, free);
            while let Some(index) = pending.pop() {
                match &tree.branches[index as usize].below {
                    Below::Leaf(bucket) => _ = bucket.find(simd, &query, false, &wanted, &mut found),
                    &Below::Fork { first, .. } => {
                        for index in [first, first + 1] {
                            let Branch { stones, region, newest, .. } = tree.branches[index as usize];
                            let is_wanted = query.admits(stones, region) & (newest > since);
                            push_if(&mut pending, index, is_wanted);
                        }
                    }
                }
            }
        });
    }

    /// The same for all such outlines. It is quicker where few fit, and one look-up is like the last.
    pub fn find(
        &self,
        isa: Isa,
        seen: &mut u64,
        [lost, free]: [Bits<W>; 2],
        Misfits(misfits): &mut Misfits<W>,
        mut found: impl FnMut(&Item<W, T>),
    ) {
        let Some((tree, since)) = self.news(seen) else { return };
        misfits.resize(tree.branches.len(), (u64::MAX, Misfit::default()));
        let mut pending = Pending::from_iter([0]);
        dispatch!(isa, simd => {
            let query = Query::new(lost, free);
            while let Some(index) = pending.pop() {
                let branch = &tree.branches[index as usize];
                let misfit = match &branch.below {
                    Below::Leaf(bucket) => bucket.find(simd, &query, true, &|_| true, &mut found),
                    &Below::Fork { first, .. } => {
                        let (mut both, mut are_out) = (Misfit::default(), true);
                        for index in [first, first + 1] {
                            let Branch { stones, region, newest, .. } = tree.branches[index as usize];
                            let (known_at, known) = misfits[index as usize];
                            let is_known = (known_at == newest) & query.shares(known);
                            let is_out = is_known | !query.admits(stones, region);
                            let why = select_unpredictable(is_known, known, query.misfit(stones, region));
                            both.lost |= why.lost;
                            both.lacking |= why.lacking;
                            are_out &= is_out;
                            push_if(&mut pending, index, !is_out & (newest > since));
                        }
                        are_out.then_some(both)
                    }
                };
                if let Some(misfit) = misfit {
                    misfits[index as usize] = (branch.newest, misfit);
                }
            }
        });
    }

    /// The tree, unless nothing was added after the first `seen`. It brings that count up to date,
    /// and returns the old one.
    #[inline(always)]
    fn news(&self, seen: &mut u64) -> Option<(RwLockReadGuard<'_, Tree<W, T>>, u64)> {
        let tree = (self.added() != *seen).then(|| self.tree.read())?;
        Some((tree, std::mem::replace(seen, self.added())))
    }
}

/// Branches to visit. No question is asked twice on a path, and there are two for each cell.
type Pending = ArrayVec<u32, { 2 * 64 * WIDEST + 2 }>;

#[inline(always)]
fn push_if(pending: &mut Pending, index: u32, condition: bool) {
    let depth = pending.len();
    pending.push(index);
    pending.truncate(depth + usize::from(condition));
}

impl<const W: usize, T: Copy> Branch<W, T> {
    fn new() -> Self {
        Branch {
            stones: Bits::FULL,
            region: Bits::FULL,
            newest: 0,
            below: Below::Leaf(Bucket::new()),
        }
    }
}

impl<const W: usize, T: Copy> Tree<W, T> {
    fn new() -> Self {
        Tree { branches: vec![Branch::new()], count: 0 }
    }

    /// Leaves out the first bucket, which the smallest store needs too.
    fn bytes(&self) -> usize {
        // An item also pays for the slack of its vector, and for the copy that thinning makes.
        self.branches.len() / 2 * (size_of::<Bucket<W, T>>() + 4 * size_of::<Branch<W, T>>())
            + self.count * size_of::<Item<W, T>>() * 5 / 2
    }

    fn insert(&mut self, mut index: usize, item: Item<W, T>, serial: u64) {
        loop {
            let next = self.branches.len() as u32;
            let branch = &mut self.branches[index];
            branch.stones &= item.outline.stones;
            branch.region &= item.outline.region();
            branch.newest = serial;
            match &mut branch.below {
                Below::Fork { split, first } => {
                    index = *first as usize + usize::from(split.answer(item.outline));
                }
                Below::Leaf(bucket) if !bucket.is_full() => {
                    self.count += 1;
                    return bucket.push(item);
                }
                Below::Leaf(bucket) => {
                    let mut items = bucket.items().to_vec();
                    self.count -= items.len();
                    if let Some(split) = bucket.split() {
                        branch.below = Below::Fork { split, first: next };
                        self.branches.extend([Branch::new(), Branch::new()]);
                    } else {
                        *bucket = Bucket::new();
                        items.truncate(1);
                    }
                    items.into_iter().for_each(|item| self.insert(index, item, serial));
                }
            }
        }
    }

    fn items(&self) -> impl Iterator<Item = &Item<W, T>> {
        self.branches.iter().flat_map(|branch| match &branch.below {
            Below::Leaf(bucket) => bucket.items(),
            Below::Fork { .. } => &[],
        })
    }

    /// Builds the tree again from the costlier half of the outlines. They age as they stay.
    fn thin(&mut self, serial: u64) {
        let mut room = [0usize; 32];
        self.items().for_each(|item| room[usize::from(item.worth)] += 1);
        let mut left = self.count / 2;
        let mut kept = Vec::with_capacity(left);
        for places in room.iter_mut().rev() {
            *places = left.min(*places);
            left -= *places;
        }
        for &item @ Item { worth, .. } in self.items() {
            if let Some(places) = room[usize::from(worth)].checked_sub(1) {
                room[usize::from(worth)] = places;
                kept.push(Item { worth: worth.saturating_sub(1), ..item });
            }
        }
        self.refill(kept, serial);
    }

    fn refill(&mut self, items: Vec<Item<W, T>>, serial: u64) {
        *self = Tree::new();
        for item in items {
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
        cells: [Bits<W>; 2],
    ) -> HashSet<[Bits<W>; 2]> {
        let mut found = Vec::new();
        store.find_wanted(isa, &mut seen, cells, |_| true, |&item| found.push(item));
        assert_eq!(seen, store.added.load(Relaxed));
        found.iter().map(|Item { outline, .. }| [outline.stones, outline.cells]).collect()
    }

    fn finds_what_a_scan_finds<const W: usize>() {
        let (mut rng, store, mut all) = (Rng::with_seed(1), Store::<W>::new(1 << 30), Vec::new());
        let mut matches = 0;
        for _ in 0..200 {
            for _ in 0..rng.usize(1..40) {
                all.push(random_outline(&mut rng));
                store.add(all[all.len() - 1], (), 1, Source::NONE);
            }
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
        assert_exercised("branches", store.tree.read().branches.len(), 15);
    }

    #[test]
    fn a_look_up_finds_exactly_what_a_scan_finds() {
        finds_what_a_scan_finds::<1>();
        finds_what_a_scan_finds::<2>();
        finds_what_a_scan_finds::<6>();
    }

    /// Each position differs from the last in a cell or two, while outlines come and go.
    fn misfits_hide_nothing<const W: usize>(isa: Isa) {
        let (mut rng, store) = (Rng::with_seed(3), Store::<W>::new((400 * W) << 10));
        let (mut misfits, mut cells) = (Misfits::default(), [Bits::EMPTY; 2]);
        let (mut matches, mut skips, mut thinnings) = (0, 0, 0);
        for _ in 0..4000 {
            for _ in 0..rng.usize(..8) {
                let stones = random_set(&mut rng, 9) | random_set(&mut rng, 9) | Bits::single(1);
                let outline = Outline { stones, cells: random_set(&mut rng, 60) - stones };
                thinnings += usize::from(store.add(outline, (), 1, Source::NONE));
            }
            let changed = random_set(&mut rng, 2);
            cells = cells.map(|set| set - changed);
            if let Some(set) = cells.get_mut(rng.usize(..4).min(2)) {
                *set |= changed;
            }
            let (query, tree) = (Query::new(cells[0], cells[1]), store.tree.read());
            let known = misfits.0.iter().zip(&tree.branches);
            skips += known.filter(|((at, why), b)| *at == b.newest && query.shares(*why)).count();
            drop(tree);

            let (mut found, mut seen) = (HashSet::new(), 0);
            store.find(isa, &mut seen, cells, &mut misfits, |Item { outline, .. }| {
                found.insert([outline.stones, outline.cells]);
            });
            assert_eq!(found, find(&store, isa, 0, cells), "{}", isa.name());
            matches += found.len();
        }
        assert_exercised("matches", matches, 5000);
        assert_exercised("skips", skips, 1000);
        assert_exercised("thinnings", thinnings, 2);
    }

    #[test]
    fn a_remembered_misfit_hides_no_outline() {
        for isa in Isa::available() {
            misfits_hide_nothing::<1>(isa);
            misfits_hide_nothing::<2>(isa);
        }
    }

    #[test]
    fn a_full_store_stays_in_its_budget_and_keeps_the_costly_outline() {
        const BYTES: usize = 128 << 10;
        let (mut rng, store, mut added) =
            (Rng::with_seed(2), Store::<1>::new(BYTES), HashSet::new());
        let costly = Outline { stones: Bits::single(0), cells: Bits::single(2) };
        store.add(costly, (), u32::MAX, Source::NONE);
        for _ in 0..12_000 {
            let outline = random_outline(&mut rng);
            added.insert([outline.stones, outline.cells]);
            store.add(outline, (), 1, Source::NONE);
            assert!(store.tree.read().bytes() <= BYTES + 2 * size_of::<Bucket<1, ()>>());
        }
        let mut kept = find(&store, Isa::best(), 0, [Bits::EMPTY; 2]);
        assert!(kept.remove(&[costly.stones, costly.cells]));
        assert!(kept.is_subset(&added) && (100..added.len() / 2).contains(&kept.len()));
    }

    #[test]
    fn copies_of_one_outline_cannot_overflow_a_bucket() {
        let (store, outline) =
            (Store::<1>::new(1 << 30), Outline { stones: Bits([1]), cells: Bits([6]) });
        for _ in 0..2000 {
            store.add(outline, (), 1, Source::NONE);
        }
        assert_eq!(find(&store, Isa::best(), 0, [Bits::EMPTY; 2]), [[Bits([1]), Bits([6])]].into());
    }
}
