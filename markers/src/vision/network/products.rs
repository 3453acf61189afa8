//! The innermost step of a convolution, for each instruction set. All give the same sums.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{
    __m256i, __m512i, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16, _mm512_dpbusd_epi32,
};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

/// Adds to each lane the products of its four unsigned bytes of `inputs` and four signed bytes of `weights`.
/// No weight may be further from 0 than 63.
#[inline(always)]
pub(super) fn add_products<S: Simd>(
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))] simd: S,
    sums: i32x16<S>,
    inputs: i32x16<S>,
    weights: i32x16<S>,
) -> i32x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return with_avx512(avx512, sums.into(), inputs.into(), weights.into()).simd_into(simd);
    } else if let Some(avx2) = simd.level().as_avx2() {
        let (inputs, weights) = (inputs.split(), weights.split());
        let low: fearless_simd::i32x8<S> = with_avx2(avx2, inputs.0.into(), weights.0.into()).simd_into(simd);
        return sums + low.combine(with_avx2(avx2, inputs.1.into(), weights.1.into()));
    }
    let (inputs, weights): (i16x32<S>, i16x32<S>) = (inputs.bitcast(), weights.bitcast());
    let pairs = (inputs & 255) * ((weights << 8) >> 8) + ((inputs >> 8) & 255) * (weights >> 8);
    sums + pairs.pairwise_widening_add()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn with_avx512(avx512: Avx512, sums: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
        _mm512_dpbusd_epi32(sums, inputs, weights)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn with_avx2(avx2: Avx2, inputs: __m256i, weights: __m256i) -> __m256i {
        _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), _mm256_set1_epi16(1))
    }
);
