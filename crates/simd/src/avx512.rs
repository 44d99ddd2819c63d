//! 512-bit vectors.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::avx2::register_methods;
use crate::{Avx2, Bias, CHANNELS, Matrix, Row, Simd, WEIGHT_SHIFT, Words};

/// Proof that the processor has AVX-512 with byte operations and vector bit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Avx512> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(Avx512)
    }
}

impl Words for Avx512 {
    type V = __m512i;
    const LANES: usize = 8;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and slicing checks that eight words are there.
        unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, a: __m512i, to: &mut [u64]) {
        // SAFETY: `self` proves AVX-512, and slicing checks the room.
        unsafe { _mm512_storeu_si512(to[..8].as_mut_ptr().cast(), a) }
    }

    #[inline(always)]
    fn store_packed(self, a: __m512i, mask: u32, to: &mut [u64]) {
        // SAFETY: `self` proves AVX-512, and slicing checks the room.
        unsafe {
            let packed = _mm512_maskz_compress_epi64(mask as u8, a);
            _mm512_storeu_si512(to[..8].as_mut_ptr().cast(), packed);
        }
    }

    register_methods! {
        fn splat(word: u64) -> __m512i { _mm512_set1_epi64(word as i64) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn and_not(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi64(a, b) }
        fn shift_byte(a: __m512i) -> __m512i { _mm512_slli_epi64::<8>(a) }
        fn min_low(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu32(a, b) }
        fn where_zero(a: __m512i) -> __m512i { _mm512_movm_epi64(_mm512_testn_epi64_mask(a, a)) }
        fn zero_mask(a: __m512i) -> u32 { u32::from(_mm512_testn_epi64_mask(a, a)) }
        fn count_both(a: __m512i, b: __m512i) -> __m512i {
            _mm512_add_epi64(_mm512_popcnt_epi64(a), _mm512_popcnt_epi64(b))
        }
        fn reduce_and(a: __m512i) -> u64 { _mm512_reduce_and_epi64(a) as u64 }
        fn reduce_min_low(a: __m512i) -> u32 { _mm512_mask_reduce_min_epu32(0x5555, a) }
    }
}

impl Simd for Avx512 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn max(self, a: Row, b: Row) -> Row {
        self.0.max(a, b)
    }

    #[inline(always)]
    fn saturating_add(self, a: Row, b: Row) -> Row {
        self.0.saturating_add(a, b)
    }

    #[inline(always)]
    fn project<const TAPS: usize>(
        self,
        matrices: &[Matrix; TAPS],
        bias: &Bias,
        rows: [[&Row; TAPS]; 2],
    ) -> [Row; 2] {
        // SAFETY: `self` proves AVX-512. The transmutes are between plain integers of equal size.
        unsafe {
            let mut sums = [[_mm512_setzero_si512(); 2]; 2];
            for (tap, matrix) in matrices.iter().enumerate() {
                for quad in 0..CHANNELS / 4 {
                    let weights = transmute::<[[i8; 4]; CHANNELS], [__m512i; 2]>(matrix.0[quad]);
                    for (sums, rows) in sums.iter_mut().zip(&rows) {
                        let inputs = _mm512_set1_epi32(rows[tap].quad(quad));
                        for (sum, weights) in sums.iter_mut().zip(weights) {
                            *sum = _mm512_adds_epi16(*sum, _mm512_maddubs_epi16(inputs, weights));
                        }
                    }
                }
            }
            let bias = transmute::<Bias, [__m512i; 2]>(*bias);
            let mut result = [Row::default(); 2];
            for (row, sums) in result.iter_mut().zip(sums) {
                let mut halves = [_mm_setzero_si128(); 2];
                for ((half, sum), bias) in halves.iter_mut().zip(sums).zip(bias) {
                    let total =
                        _mm512_add_epi32(_mm512_madd_epi16(sum, _mm512_set1_epi16(1)), bias);
                    *half = _mm512_cvtsepi32_epi8(_mm512_srai_epi32::<WEIGHT_SHIFT>(total));
                }
                *row = transmute::<[__m128i; 2], Row>(halves);
            }
            result
        }
    }
}
