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

    /// Why outlines that share these stones and this region are not admitted, if they are not.
    #[inline(always)]
    pub fn misfit(&self, stones: Bits<W>, region: Bits<W>) -> Misfit<W> {
        let (lost, lacking) = ((region & self.lost).lowest(), stones & self.free);
        Misfit { lost, lacking: (lacking - lacking.rest().rest()).only_if(lost.is_empty()) }
    }

    /// Whether that reason holds here too.
    #[inline(always)]
    pub fn shares(&self, misfit: Misfit<W>) -> bool {
        ((misfit.lost - self.lost) | (misfit.lacking - self.lost - self.free)).is_empty()
    }
}

/// Why some outlines do not fit: each has a `lost` cell, or two `lacking` stones.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Misfit<const W: usize> {
    pub lost: Bits<W>,
    pub lacking: Bits<W>,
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

    /// Shows the outlines that fit and are `wanted`. If none fits, and `explains`, it says why.
    #[inline(always)]
    pub fn find<S: Words>(
        &self,
        simd: S,
        query: &Query<W>,
        explains: bool,
        wanted: &impl Fn(&Item<W, T>) -> bool,
        found: &mut impl FnMut(&Item<W, T>),
    ) -> Option<Misfit<W>> {
        let (lost, free) = query.cells.split_at(query.lost.count() as usize);
        let (mut sieve, mut misfit) = (Sieve::new(simd, &self.vacant.0), Misfit::default());
        for cell in lost.iter().map(|&cell| usize::from(cell)) {
            let places = &self.regions.as_flattened()[cell].0;
            misfit.lost |= Bits::single(cell).only_if(explains && sieve.holds_any(places));
            sieve.strike_out(places);
        }
        // Asking after each cell would cost more than it saves.
        for cells in free.chunks(16) {
            if sieve.is_empty() {
                break;
            }
            for cell in cells.iter().map(|&cell| usize::from(cell)) {
                let places = &self.stones.as_flattened()[cell].0;
                misfit.lacking |= Bits::single(cell).only_if(explains && sieve.holds_any(places));
                sieve.strike_once(places);
            }
        }
        if sieve.is_empty() {
            return explains.then_some(misfit);
        }
        // The items are read in a loop without branches, so that their cache misses overlap.
        let mut places = ArrayVec::<u16, CAPACITY>::new();
        for (word, left) in sieve.left().into_iter().enumerate() {
            Bits([left]).iter().for_each(|place| places.push((64 * word + place) as u16));
        }
        let (places, mut kept) = (&mut places[..], 0);
        for next in 0..places.len() {
            places[kept] = places[next];
            kept += usize::from(wanted(&self.items[usize::from(places[next])]));
        }
        for &place in &places[..kept] {
            let item @ Item { outline, .. } = &self.items[usize::from(place)];
            assert!(query.admits(outline.stones, outline.region()), "the index is true");
            found(item);
        }
        None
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
