//! What every set of instructions must offer.

use crate::{Matrix, Row, Sums};

/// Operations on a vector of 64-bit lanes.
pub trait Words: Copy {
    /// The vector.
    type V: Copy;
    /// How many lanes it has: 1, 2, 4 or 8.
    const LANES: usize;

    /// The first [`Self::LANES`] words of a slice.
    fn load(self, words: &[u64]) -> Self::V;
    /// The inverse of [`Self::load`].
    fn store(self, a: Self::V, to: &mut [u64]);
    /// Writes the lanes named by `mask` to the front of `to`, and may clobber the rest of a vector.
    fn store_packed(self, a: Self::V, mask: u32, to: &mut [u64]);
    /// The same word in every lane.
    fn splat(self, word: u64) -> Self::V;
    /// `a & b`.
    fn and(self, a: Self::V, b: Self::V) -> Self::V;
    /// `a | b`.
    fn or(self, a: Self::V, b: Self::V) -> Self::V;
    /// `a & !b`.
    fn and_not(self, a: Self::V, b: Self::V) -> Self::V;
    /// Wrapping `a + b`.
    fn add(self, a: Self::V, b: Self::V) -> Self::V;
    /// `a << 8`.
    fn shift_byte(self, a: Self::V) -> Self::V;
    /// The number of bits set in `a` and in `b` together.
    fn count_both(self, a: Self::V, b: Self::V) -> Self::V;
    /// All ones in the lanes that are zero, and zero in the others.
    fn where_zero(self, a: Self::V) -> Self::V;
    /// One bit for each lane that is zero.
    fn zero_mask(self, a: Self::V) -> u32;
    /// The smaller low half of each pair of lanes; the high halves are unspecified.
    fn min_low(self, a: Self::V, b: Self::V) -> Self::V;
    /// The AND of all lanes.
    fn reduce_and(self, a: Self::V) -> u64;
    /// The smallest low half of any lane.
    fn reduce_min_low(self, a: Self::V) -> u32;
}

/// One set of instructions.
pub trait Simd: Words {
    /// Runs `work` with these instructions enabled. Only code inlined into it benefits.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The larger value in each channel.
    fn max(self, a: Row, b: Row) -> Row;

    /// Adds the exact product of `matrix` and one row to each of `sums`. `inputs(n, quad)` is a
    /// [quad](Row::quad) of the row for `sums[n]`.
    fn multiply<const N: usize>(
        self,
        sums: &mut [Sums; N],
        matrix: &Matrix,
        inputs: impl Fn(usize, usize) -> u32,
    );

    /// The same for inputs that lie in rows.
    #[inline(always)]
    fn multiply_rows<const N: usize>(self, sums: &mut [Sums; N], matrix: &Matrix, rows: [&Row; N]) {
        self.multiply(
            sums,
            matrix,
            #[inline(always)]
            |n, quad| rows[n].quad(quad),
        );
    }

    /// Whether [`Self::multiply_bounded`] is faster than multiplying several rows at once.
    #[inline(always)]
    fn prefers_single_rows(self) -> bool {
        false
    }

    /// `sums` plus the product of one row and a matrix that must be [bounded](Matrix::is_bounded).
    #[inline(always)]
    fn multiply_bounded(self, sums: Sums, matrix: &Matrix, row: &Row) -> Sums {
        let mut sums = [sums];
        self.multiply_rows(&mut sums, matrix, [row]);
        sums[0]
    }

    /// `(sums >> shift) + skipped`, held between 0 and [`CEILING`](crate::CEILING).
    fn activate(self, sums: Sums, shift: u32, skipped: Row) -> Row;
}

/// Defines methods that only use their token's instructions, on registers.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! register_methods {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` exists only where the instructions do, and no memory is touched.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(crate) use register_methods;
