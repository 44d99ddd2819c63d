//! A few hundred outlines, indexed by cell so that one vector operation tests them all.

use arrayvec::ArrayVec;
use hexproof_board::{Bits, WIDEST};
use hexproof_simd::{Sieve, Words};
use hexproof_tactics::Outline;

use crate::node::Source;

/// A bit for each place in a bucket. It fills a cache line.
type Places = Bits<8>;

const CAPACITY: usize = 8 * size_of::<Places>();

/// A stored outline, and whatever else its store keeps with each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item<const W: usize, T = ()> {
    pub extra: T,
    /// How many had been added to the store, with this one. It wraps.
    pub serial: u32,
    pub outline: Outline<W>,
    pub source: Source,
    /// The logarithm of what it cost, less its age.
    pub worth: u8,
}

/// Asks for the outlines that avoid `lost` and need at most one stone on `free`.
pub(crate) struct Query<const W: usize> {
    lost: Bits<W>,
    free: Bits<W>,
    /// The cells of `lost`, and then those of `free`.
    cells: ArrayVec<u16, { 64 * WIDEST }>,
}

impl<const W: usize> Query<W> {
    #[inline(always)]
    pub fn new(lost: Bits<W>, free: Bits<W>) -> Self {
        let mut cells = ArrayVec::new();
        for set in [lost, free] {
            set.iter().for_each(|cell| cells.push(cell as u16));
        }
        Query { lost, free, cells }
    }

    #[inline(always)]
    pub fn admits(&self, stones: Bits<W>, region: Bits<W>) -> bool {
        (region & self.lost | (stones & self.free).rest()).is_empty()
    }
}

/// What sorts outlines into two buckets.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    cell: u16,
    /// Whether the cell must be one of the stones, or only in the region.
    is_stone: bool,
}

impl Split {
    pub fn answer<const W: usize>(self, outline: Outline<W>) -> bool {
        if self.is_stone { outline.stones } else { outline.region() }.has(self.cell.into())
    }
}

#[repr(align(64))]
pub(crate) struct Bucket<const W: usize, T> {
    /// For each cell, the outlines that have it in their region.
    regions: [[Places; 64]; W],
    /// For each cell, the outlines that have a stone there.
    stones: [[Places; 64]; W],
    vacant: Places,
    items: Vec<Item<W, T>>,
}

impl<const W: usize, T: Copy> Bucket<W, T> {
    pub fn new() -> Box<Self> {
        let none = [[Places::EMPTY; 64]; W];
        Box::new(Bucket { regions: none, stones: none, vacant: Places::FULL, items: Vec::new() })
    }

    pub fn items(&self) -> &[Item<W, T>] {
        &self.items
    }

    pub fn is_full(&self) -> bool {
        self.items.len() == CAPACITY
    }

    pub fn push(&mut self, item: Item<W, T>) {
        let place = Places::single(self.items.len());
        for (index, cells) in
            [(&mut self.regions, item.outline.region()), (&mut self.stones, item.outline.stones)]
        {
            cells.iter().for_each(|cell| index.as_flattened_mut()[cell] |= place);
        }
        self.vacant -= place;
        self.items.push(item);
    }

    #[inline(always)]
    pub fn find<S: Words>(&self, simd: S, query: &Query<W>, found: &mut impl FnMut(&Item<W, T>)) {
        let (lost, free) = query.cells.split_at(query.lost.count() as usize);
        let mut sieve = Sieve::new(simd, &self.vacant.0);
        for &cell in lost {
            sieve.strike_out(&self.regions.as_flattened()[usize::from(cell)].0);
        }
        // Asking after each cell would cost more than it saves.
        for cells in free.chunks(16) {
            if sieve.is_empty() {
                return;
            }
            for &cell in cells {
                sieve.strike_once(&self.stones.as_flattened()[usize::from(cell)].0);
            }
        }
        // Word by word, since each step through a set of eight words handles all eight.
        let left = sieve.left();
        let words = left.iter().rev().fold(0, |words, &word| words << 1 | u64::from(word != 0));
        for word in Bits([words]).iter() {
            for place in Bits([left[word]]).iter() {
                let item @ Item { outline, .. } = &self.items[64 * word + place];
                assert!(query.admits(outline.stones, outline.region()), "the index is true");
                found(item);
            }
        }
    }

    /// The question that divides the items best, unless they are all the same.
    pub fn split(&self) -> Option<Split> {
        // Most cells are free, so a shared stone rules a bucket out more often than a shared cell.
        let kinds = [(false, &self.regions, 1), (true, &self.stones, 4)];
        let rated = kinds.into_iter().flat_map(|(is_stone, index, weight)| {
            index.as_flattened().iter().zip(0..).map(move |(places, cell)| {
                let yes = places.count() as usize;
                (weight * yes.min(self.items.len() - yes), Split { cell, is_stone })
            })
        });
        let (rating, split) = rated.max_by_key(|&(rating, _)| rating)?;
        (rating > 0).then_some(split)
    }
}
