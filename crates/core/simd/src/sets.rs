//! Short lists of cell sets, stored word by word so that one vector tests several sets.

// The word index runs over several parallel arrays at once.
#![allow(clippy::needless_range_loop)]

use crate::Words;

/// The most lanes that any vector has.
const WIDEST: usize = 8;

/// For each lane from `at` on, a word that is zero if that set shares no cell with `set`.
#[inline(always)]
fn overlap<S: Words, const W: usize, const N: usize>(
    simd: S,
    sets: &[[u64; N]; W],
    at: usize,
    set: [u64; W],
) -> S::V {
    let mut any = simd.splat(0);
    for w in 0..W {
        any = simd.or(any, simd.and(simd.load(&sets[w][at..]), simd.splat(set[w])));
    }
    any
}

/// For each lane from `at` on, a word that is zero if that set holds all of `set`.
#[inline(always)]
fn shortfall<S: Words, const W: usize, const N: usize>(
    simd: S,
    sets: &[[u64; N]; W],
    at: usize,
    set: [u64; W],
) -> S::V {
    let mut any = simd.splat(0);
    for w in 0..W {
        any = simd.or(any, simd.and_not(simd.splat(set[w]), simd.load(&sets[w][at..])));
    }
    any
}

#[inline(always)]
fn read<const W: usize, const N: usize>(sets: &[[u64; N]; W], at: usize) -> [u64; W] {
    std::array::from_fn(|w| sets[w][at])
}

#[inline(always)]
fn write<const W: usize, const N: usize>(sets: &mut [[u64; N]; W], at: usize, set: [u64; W]) {
    for w in 0..W {
        sets[w][at] = set[w];
    }
}

const SLOTS: usize = 8;

/// Eight sets. A vacant lane holds every cell, so it overlaps and covers everything.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Octet<const W: usize>(pub [[u64; SLOTS]; W]);

impl<const W: usize> Octet<W> {
    /// Eight vacant lanes.
    pub const VACANT: Self = Octet([[!0; SLOTS]; W]);

    /// The set in one lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> [u64; W] {
        read(&self.0, lane % SLOTS)
    }

    /// Vacates the lanes that hold all of `set`, and then puts `set` in one lane.
    #[inline(always)]
    pub fn displace<S: Words>(&mut self, simd: S, set: [u64; W], lane: usize) {
        const LANE_MASKS: [u64; 15] = [0, 0, 0, 0, 0, 0, 0, !0, 0, 0, 0, 0, 0, 0, 0];
        for at in (0..SLOTS).step_by(S::LANES) {
            let vacated = simd.where_zero(shortfall(simd, &self.0, at, set));
            let chosen = simd.load(&LANE_MASKS[SLOTS - 1 - (lane % SLOTS) + at..]);
            for w in 0..W {
                let kept = simd.and_not(simd.or(simd.load(&self.0[w][at..]), vacated), chosen);
                simd.store(
                    simd.or(kept, simd.and(chosen, simd.splat(set[w]))),
                    &mut self.0[w][at..],
                );
            }
        }
    }

    /// One bit for each lane that shares no cell with `set`.
    #[inline(always)]
    pub fn avoiding<S: Words>(&self, simd: S, set: [u64; W]) -> u32 {
        let mut mask = 0;
        for at in (0..SLOTS).step_by(S::LANES) {
            mask |= simd.zero_mask(overlap(simd, &self.0, at, set)) << at;
        }
        mask
    }

    /// One bit for each lane that holds all of `set`.
    #[inline(always)]
    pub fn covering<S: Words>(&self, simd: S, set: [u64; W]) -> u32 {
        let mut mask = 0;
        for at in (0..SLOTS).step_by(S::LANES) {
            mask |= simd.zero_mask(shortfall(simd, &self.0, at, set)) << at;
        }
        mask
    }
}

const POOL_CAPACITY: usize = 128;

/// The candidates of one OR step. Sets beyond its capacity are left out.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Pool<const W: usize> {
    sets: [[u64; POOL_CAPACITY + 2 * WIDEST]; W],
    len: usize,
}

impl<const W: usize> Default for Pool<W> {
    fn default() -> Self {
        Pool { sets: [[!0; POOL_CAPACITY + 2 * WIDEST]; W], len: 0 }
    }
}

impl<const W: usize> Pool<W> {
    /// Removes every set.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// How many sets it holds.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.len.min(POOL_CAPACITY)
    }

    /// Adds one set.
    #[inline(always)]
    pub fn push(&mut self, set: [u64; W]) {
        let at = self.count();
        write(&mut self.sets, at, set);
        self.len = at + 1;
    }

    /// Starts adding sets an [`Octet`] at a time.
    #[inline(always)]
    pub fn filler<S: Words>(&mut self, simd: S) -> Filler<'_, S, W> {
        Filler { len: self.count(), pool: self, simd, common: [simd.splat(!0); W] }
    }

    /// Pads the last vector with sets that hold every cell. Call it between adding and asking.
    #[inline(always)]
    pub fn seal(&mut self) {
        let at = self.count();
        for w in 0..W {
            self.sets[w][at..at + WIDEST].fill(!0);
        }
    }

    /// The cells common to all sets that avoid `avoid`: every cell, if there is no such set.
    #[inline(always)]
    pub fn common<S: Words>(&self, simd: S, avoid: [u64; W]) -> [u64; W] {
        let ones = simd.splat(!0);
        let mut common = [ones; W];
        let mut at = 0;
        while at < self.count() {
            let unfit = simd.and_not(ones, simd.where_zero(overlap(simd, &self.sets, at, avoid)));
            for w in 0..W {
                let sets = simd.or(simd.load(&self.sets[w][at..]), unfit);
                common[w] = simd.and(common[w], sets);
            }
            at += S::LANES;
        }
        let mut result = [0; W];
        for w in 0..W {
            result[w] = simd.reduce_and(common[w]);
        }
        result
    }

    /// Among the sets that avoid `avoid` and miss a cell of `common`, the first of those with the
    /// fewest `costly` cells. There must be such a set.
    #[inline(always)]
    pub fn cheapest<S: Words>(
        &self,
        simd: S,
        avoid: [u64; W],
        common: [u64; W],
        costly: [u64; W],
    ) -> [u64; W] {
        let ones = simd.splat(!0);
        let (mut best, mut index) = (ones, simd.load(&[0, 1, 2, 3, 4, 5, 6, 7]));
        let mut at = 0;
        while at < self.count() {
            let mut cost = simd.splat(0);
            for pair in (0..W).step_by(2) {
                let mut counted = [simd.splat(0); 2];
                for w in pair..W.min(pair + 2) {
                    let sets = simd.load(&self.sets[w][at..]);
                    counted[w - pair] = simd.and(sets, simd.splat(costly[w]));
                }
                cost = simd.add(cost, simd.count_both(counted[0], counted[1]));
            }
            let avoids = simd.where_zero(overlap(simd, &self.sets, at, avoid));
            let useless = simd.where_zero(shortfall(simd, &self.sets, at, common));
            let unfit = simd.or(simd.and_not(ones, avoids), useless);
            best = simd.min_low(best, simd.or(simd.or(simd.shift_byte(cost), index), unfit));
            index = simd.add(index, simd.splat(S::LANES as u64));
            at += S::LANES;
        }
        read(&self.sets, simd.reduce_min_low(best) as usize % POOL_CAPACITY)
    }
}

/// Adds sets to a [`Pool`], keeping its count and what they have in common in registers.
pub struct Filler<'a, S: Words, const W: usize> {
    pool: &'a mut Pool<W>,
    simd: S,
    len: usize,
    common: [S::V; W],
}

impl<S: Words, const W: usize> Filler<'_, S, W> {
    /// Adds `extra` united with each set of `octet` that avoids `avoid`, unless that union holds all
    /// of `enough`. `avoid` must not be empty, so that vacant lanes are passed over; `used` has a
    /// bit for each lane that is not vacant.
    #[inline(always)]
    pub fn add(
        &mut self,
        octet: &Octet<W>,
        used: u8,
        avoid: [u64; W],
        extra: [u64; W],
        enough: [u64; W],
    ) {
        let simd = self.simd;
        for from in (0..SLOTS).step_by(S::LANES) {
            if from > 0 && used >> from == 0 {
                break;
            }
            let (mut sets, mut lacking) = ([simd.splat(0); W], simd.splat(0));
            for w in 0..W {
                sets[w] = simd.or(simd.load(&octet.0[w][from..]), simd.splat(extra[w]));
                lacking = simd.or(lacking, simd.and_not(simd.splat(enough[w]), sets[w]));
            }
            let fault = simd.or(overlap(simd, &octet.0, from, avoid), simd.where_zero(lacking));
            let (mask, unfit) =
                (simd.zero_mask(fault), simd.and_not(simd.splat(!0), simd.where_zero(fault)));
            let at = self.len.min(POOL_CAPACITY);
            for w in 0..W {
                self.common[w] = simd.and(self.common[w], simd.or(sets[w], unfit));
                simd.store_packed(sets[w], mask, &mut self.pool.sets[w][at..]);
            }
            self.len += mask.count_ones() as usize;
        }
    }

    /// Seals the pool, and returns the cells common to all sets that were added. If some found no
    /// room, it returns those common to all that the pool holds.
    #[inline(always)]
    pub fn finish(self) -> [u64; W] {
        self.pool.len = self.len;
        self.pool.seal();
        if self.len > POOL_CAPACITY {
            return self.pool.common(self.simd, [0; W]);
        }
        let mut common = [0; W];
        for w in 0..W {
            common[w] = self.simd.reduce_and(self.common[w]);
        }
        common
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Plain;

    #[test]
    fn a_set_that_finds_no_room_does_not_narrow_what_is_common() {
        let (mut octet, mut pool) = (Octet::VACANT, Pool::default());
        octet.displace(Plain, [0], 0);
        let mut filler = pool.filler(Plain);
        for set in [0b01; POOL_CAPACITY].into_iter().chain([0b10]) {
            filler.add(&octet, 1, [0b100], [set], [!0]);
        }
        assert_eq!(filler.finish(), [0b01]);
    }
}
