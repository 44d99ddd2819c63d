//! The twin that runs anywhere, and defines what the vector versions must compute.

use crate::{Bias, CHANNELS, Matrix, Row, Simd, WEIGHT_SHIFT, Words};

/// The token that needs no special instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain;

impl Words for Plain {
    type V = u64;
    const LANES: usize = 1;

    #[inline(always)]
    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }
    #[inline(always)]
    fn store(self, a: u64, to: &mut [u64]) {
        to[0] = a;
    }
    #[inline(always)]
    fn store_packed(self, a: u64, _mask: u32, to: &mut [u64]) {
        to[0] = a;
    }
    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }
    #[inline(always)]
    fn and(self, a: u64, b: u64) -> u64 {
        a & b
    }
    #[inline(always)]
    fn or(self, a: u64, b: u64) -> u64 {
        a | b
    }
    #[inline(always)]
    fn and_not(self, a: u64, b: u64) -> u64 {
        a & !b
    }
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        a.wrapping_add(b)
    }
    #[inline(always)]
    fn shift_byte(self, a: u64) -> u64 {
        a << 8
    }
    #[inline(always)]
    fn count_both(self, a: u64, b: u64) -> u64 {
        u64::from(a.count_ones() + b.count_ones())
    }
    #[inline(always)]
    fn where_zero(self, a: u64) -> u64 {
        if a == 0 { !0 } else { 0 }
    }
    #[inline(always)]
    fn zero_mask(self, a: u64) -> u32 {
        u32::from(a == 0)
    }
    #[inline(always)]
    fn min_low(self, a: u64, b: u64) -> u64 {
        u64::from((a as u32).min(b as u32))
    }
    #[inline(always)]
    fn reduce_and(self, a: u64) -> u64 {
        a
    }
    #[inline(always)]
    fn reduce_min_low(self, a: u64) -> u32 {
        a as u32
    }
}

impl Simd for Plain {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn max(self, a: Row, b: Row) -> Row {
        Row(std::array::from_fn(|c| a.0[c].max(b.0[c])))
    }

    #[inline(always)]
    fn saturating_add(self, a: Row, b: Row) -> Row {
        Row(std::array::from_fn(|c| a.0[c].saturating_add(b.0[c])))
    }

    fn project<const TAPS: usize>(
        self,
        matrices: &[Matrix; TAPS],
        bias: &Bias,
        rows: [[&Row; TAPS]; 2],
    ) -> [Row; 2] {
        rows.map(|rows| {
            let mut sums = [[0i16; CHANNELS]; 2];
            for (matrix, row) in matrices.iter().zip(rows) {
                for (weights, inputs) in matrix.0.iter().zip(row.0.as_chunks::<4>().0) {
                    accumulate(&mut sums, weights, *inputs);
                }
            }
            Row(std::array::from_fn(|output| {
                let total = i32::from(sums[0][output]) + i32::from(sums[1][output]);
                (total.wrapping_add(bias.0[output]) >> WEIGHT_SHIFT).clamp(-128, 127) as i8
            }))
        })
    }
}

/// Kept apart, and reading whole words, so that the compiler vectorises it.
#[inline(never)]
fn accumulate(sums: &mut [[i16; CHANNELS]; 2], weights: &[[i8; 4]; CHANNELS], inputs: [i8; 4]) {
    for (half, sums) in sums.iter_mut().enumerate() {
        let (even, odd) = (i16::from(inputs[2 * half]), i16::from(inputs[2 * half + 1]));
        for (sum, quad) in sums.iter_mut().zip(weights) {
            let bytes = [quad[0] as u8, quad[1] as u8, quad[2] as u8, quad[3] as u8];
            let pair = (u32::from_le_bytes(bytes) >> (16 * half)) as i16;
            *sum = sum.saturating_add(even * (pair << 8 >> 8) + odd * (pair >> 8));
        }
    }
}
