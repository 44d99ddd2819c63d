//! 256-bit vectors.

use std::arch::asm;
use std::arch::x86_64::*;
use std::convert::identity;
use std::mem::transmute;

use crate::traits::register_methods;
use crate::{CHANNELS, Matrix, QUADS, Row, Simd, Sums, Words};

/// Proof that the processor has AVX2, FMA and the bit-manipulation instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2 {
    /// Set only where the processor has it.
    dot: Dot,
}

/// The instruction that multiplies bytes. VNNI comes in two encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dot {
    Pairs,
    AvxVnni,
    Avx512Vnni,
}

impl Avx2 {
    pub(crate) fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2 { dot: Dot::Pairs })
    }

    /// The same with VNNI for the networks, if the processor has that too.
    pub(crate) fn with_vnni(self) -> Option<Avx2> {
        if is_x86_feature_detected!("avxvnni") {
            return Some(Avx2 { dot: Dot::AvxVnni });
        }
        let present =
            is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512vl");
        present.then_some(Avx2 { dot: Dot::Avx512Vnni })
    }

    pub(crate) fn name(self) -> &'static str {
        if self.dot == Dot::Pairs { "avx2" } else { "avx2-vnni" }
    }
}

/// For each mask of four lanes, the 32-bit permutation that moves those lanes to the front.
static PACKING: [[i32; 8]; 16] = {
    let mut table = [[0; 8]; 16];
    let mut mask = 0;
    while mask < 16 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 4 {
            table[mask][2 * packed] = 2 * lane;
            table[mask][2 * packed + 1] = 2 * lane + 1;
            packed += mask >> lane & 1;
            lane += 1;
        }
        mask += 1;
    }
    table
};

impl Words for Avx2 {
    type V = __m256i;
    const LANES: usize = 4;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m256i {
        // SAFETY: `self` proves AVX2, and slicing checks that four words are there.
        unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, a: __m256i, to: &mut [u64]) {
        // SAFETY: `self` proves AVX2, and slicing checks the room.
        unsafe { _mm256_storeu_si256(to[..4].as_mut_ptr().cast(), a) }
    }

    #[inline(always)]
    fn store_packed(self, a: __m256i, mask: u32, to: &mut [u64]) {
        // SAFETY: `self` proves AVX2, a table row has 32 bytes, and slicing checks the room.
        unsafe {
            let order = _mm256_loadu_si256(PACKING[mask as usize & 15].as_ptr().cast());
            _mm256_storeu_si256(to[..4].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(a, order));
        }
    }

    register_methods! {
        fn splat(word: u64) -> __m256i { _mm256_set1_epi64x(word as i64) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn and_not(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi64(a, b) }
        fn shift_byte(a: __m256i) -> __m256i { _mm256_slli_epi64::<8>(a) }
        fn min_low(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu32(a, b) }
        fn where_zero(a: __m256i) -> __m256i { _mm256_cmpeq_epi64(a, _mm256_setzero_si256()) }
        fn zero_mask(a: __m256i) -> u32 {
            let zero = _mm256_cmpeq_epi64(a, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(zero)) as u32
        }
        fn count_both(a: __m256i, b: __m256i) -> __m256i {
            // Each nibble looks up its own bit count.
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (counts, nibble) = (_mm256_broadcastsi128_si256(counts), _mm256_set1_epi8(15));
            let mut total = _mm256_setzero_si256();
            for part in [a, _mm256_srli_epi16::<4>(a), b, _mm256_srli_epi16::<4>(b)] {
                let count = _mm256_shuffle_epi8(counts, _mm256_and_si256(part, nibble));
                total = _mm256_add_epi8(total, count);
            }
            _mm256_sad_epu8(total, _mm256_setzero_si256())
        }
        fn reduce_and(a: __m256i) -> u64 {
            let two = _mm_and_si128(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_cvtsi128_si64(_mm_and_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
        fn reduce_min_low(a: __m256i) -> u32 {
            let two = _mm_min_epu32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_unpackhi_epi64(two, two))) as u32
        }
    }
}

impl Simd for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(work) }
    }

    register_methods! {
        fn max(a: Row, b: Row) -> Row {
            let [a, b] = transmute::<[Row; 2], [__m256i; 2]>([a, b]);
            transmute::<__m256i, Row>(_mm256_max_epi8(a, b))
        }
        fn activate(sums: Sums, shift: u32, skipped: Row) -> Row {
            let mut sums = transmute::<Sums, [__m256i; 4]>(sums);
            for sum in &mut sums {
                *sum = _mm256_srav_epi32(*sum, _mm256_set1_epi32(shift as i32));
            }
            let [a, b, c, d] = sums;
            let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            // Packing works within 128-bit halves, and leaves the channels interleaved.
            let bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            let total = _mm256_adds_epi8(bytes, transmute::<Row, __m256i>(skipped));
            transmute::<__m256i, Row>(_mm256_max_epi8(total, _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn multiply<const N: usize>(
        self,
        sums: &mut [Sums; N],
        matrix: &Matrix,
        inputs: impl Fn(usize, usize) -> u32,
    ) {
        // SAFETY: `self` proves AVX2, and `self.dot` the rest.
        unsafe {
            match self.dot {
                Dot::AvxVnni => multiply_by_avx_vnni(sums, matrix, &inputs),
                Dot::Avx512Vnni => multiply_by_avx512_vnni(sums, matrix, &inputs),
                Dot::Pairs if matrix.is_bounded() => multiply_in_halves(sums, matrix, &inputs),
                Dot::Pairs => multiply_by_pairs(sums, matrix, &inputs),
            }
        }
    }

    /// One row's halves and sums stay in registers from tile to tile. VNNI's latency needs more rows.
    #[inline(always)]
    fn prefers_single_rows(self) -> bool {
        self.dot == Dot::Pairs
    }

    #[inline(always)]
    fn multiply_bounded(self, sums: Sums, matrix: &Matrix, row: &Row) -> Sums {
        debug_assert!(matrix.is_bounded());
        // SAFETY: `self` proves AVX2.
        unsafe { multiply_one_in_halves(sums, matrix, row) }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn multiply_one_in_halves(sums: Sums, matrix: &Matrix, row: &Row) -> Sums {
    let mut totals = [_mm256_setzero_si256(); 4];
    for quad in 0..QUADS {
        // SAFETY: both are plain integers of equal size.
        let weights = unsafe { transmute::<[u32; CHANNELS], [__m256i; 4]>(matrix.quads[quad]) };
        let inputs = _mm256_set1_epi32(row.quad(quad) as i32);
        for (total, weights) in totals.iter_mut().zip(weights) {
            *total = _mm256_add_epi16(*total, _mm256_maddubs_epi16(inputs, weights));
            // SAFETY: it is no instruction. Left to reorder the additions, the compiler spills them.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) * total, options(nomem, nostack, preserves_flags))
            };
        }
    }
    // SAFETY: both are plain integers of equal size.
    let mut sums = unsafe { transmute::<Sums, [__m256i; 4]>(sums) };
    for (sum, total) in sums.iter_mut().zip(totals) {
        *sum = _mm256_add_epi32(*sum, add_halves(total));
    }
    // SAFETY: the same, the other way.
    unsafe { transmute::<[__m256i; 4], Sums>(sums) }
}

/// Defines a kernel for [`Simd::multiply`]. It takes two rows at a time, which fills the registers.
/// Their totals start at zero, grow by `$step` for each quad, and go through `$widen` into the sums.
macro_rules! multiplier {
    ($name:ident, $features:literal, $step:expr, $widen:expr) => {
        #[target_feature(enable = $features)]
        #[inline]
        fn $name<const N: usize>(
            sums: &mut [Sums; N],
            matrix: &Matrix,
            inputs: &impl Fn(usize, usize) -> u32,
        ) {
            for (pair, sums) in sums.chunks_mut(2).enumerate() {
                let mut totals = [[_mm256_setzero_si256(); 4]; 2];
                for quad in 0..QUADS {
                    let words = matrix.quads[quad];
                    // SAFETY: both are plain integers of equal size.
                    let weights = unsafe { transmute::<[u32; CHANNELS], [__m256i; 4]>(words) };
                    for (n, totals) in totals.iter_mut().take(sums.len()).enumerate() {
                        let inputs = _mm256_set1_epi32(inputs(2 * pair + n, quad) as i32);
                        for (total, weights) in totals.iter_mut().zip(weights) {
                            *total = $step(*total, inputs, weights);
                        }
                    }
                }
                for (sums, totals) in sums.iter_mut().zip(totals) {
                    // SAFETY: both are plain integers, and `Sums` has the stricter alignment.
                    let sums = unsafe { transmute::<&mut Sums, &mut [__m256i; 4]>(sums) };
                    for (sum, total) in sums.iter_mut().zip(totals) {
                        *sum = _mm256_add_epi32(*sum, $widen(total));
                    }
                }
            }
        }
    };
}

multiplier!(multiply_by_avx_vnni, "avxvnni", _mm256_dpbusd_avx_epi32, identity);
multiplier!(multiply_by_avx512_vnni, "avx512vnni,avx512vl", _mm256_dpbusd_epi32, identity);
multiplier!(
    multiply_in_halves,
    "avx2",
    |total, inputs, weights| _mm256_add_epi16(total, _mm256_maddubs_epi16(inputs, weights)),
    add_halves
);
multiplier!(
    multiply_by_pairs,
    "avx2",
    |total, inputs, weights| {
        _mm256_add_epi32(total, add_halves(_mm256_maddubs_epi16(inputs, weights)))
    },
    identity
);

#[target_feature(enable = "avx2")]
#[inline]
fn add_halves(halves: __m256i) -> __m256i {
    _mm256_madd_epi16(halves, _mm256_set1_epi16(1))
}
