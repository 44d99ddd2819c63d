//! The store's kernel: 512 candidates, a bit each, which are struck out in bulk.

use crate::Words;

const WORDS: usize = 8;

/// Its state stays in registers. Of each array, only the vectors that fill eight words are used.
pub struct Sieve<S: Words> {
    simd: S,
    out: [S::V; WORDS],
    struck_once: [S::V; WORDS],
}

impl<S: Words> Sieve<S> {
    const VECTORS: usize = WORDS / S::LANES;

    /// Holds all candidates but these.
    #[inline(always)]
    pub fn new(simd: S, absent: &[u64; WORDS]) -> Self {
        let none = [simd.splat(0); WORDS];
        let mut sieve = Sieve { simd, out: none, struck_once: none };
        sieve.strike_out(absent);
        sieve
    }

    /// Whether any of these is left.
    #[inline(always)]
    pub fn holds_any(&self, candidates: &[u64; WORDS]) -> bool {
        let (simd, mut held) = (self.simd, self.simd.splat(0));
        for at in 0..Self::VECTORS {
            let some = simd.load(&candidates[at * S::LANES..]);
            held = simd.or(held, simd.and_not(some, self.out[at]));
        }
        simd.zero_mask(held) != (1 << S::LANES) - 1
    }

    /// Removes these.
    #[inline(always)]
    pub fn strike_out(&mut self, candidates: &[u64; WORDS]) {
        let simd = self.simd;
        for at in 0..Self::VECTORS {
            self.out[at] = simd.or(self.out[at], simd.load(&candidates[at * S::LANES..]));
        }
    }

    /// Removes those of these that have been struck once before.
    #[inline(always)]
    pub fn strike_once(&mut self, candidates: &[u64; WORDS]) {
        let simd = self.simd;
        for at in 0..Self::VECTORS {
            let struck = simd.load(&candidates[at * S::LANES..]);
            self.out[at] = simd.or(self.out[at], simd.and(self.struck_once[at], struck));
            self.struck_once[at] = simd.or(self.struck_once[at], struck);
        }
    }

    /// Whether none is left.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut all = self.out[0];
        for at in 1..Self::VECTORS {
            all = self.simd.and(all, self.out[at]);
        }
        self.simd.reduce_and(all) == !0
    }

    /// Those that are left.
    #[inline(always)]
    pub fn left(&self) -> [u64; WORDS] {
        let (simd, mut left) = (self.simd, [0; WORDS]);
        for at in 0..Self::VECTORS {
            simd.store(simd.and_not(simd.splat(!0), self.out[at]), &mut left[at * S::LANES..]);
        }
        left
    }
}
