//! Loops compiled for each instruction set, one of which is chosen at run time.
//!
//! Integer arithmetic in them is written as wrapping: it cannot overflow, and a debug build's checks would
//! stop it from being vectorised.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i16x16, i32x8};

/// Runs an expression with the widest vectors that this processor has. What it calls must be inlined.
macro_rules! widest {
    ($work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $work)
    };
}
pub(super) use widest;

/// The eight values from an index on.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[at..at + 8])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: f32x8<S>, values: &mut [f32], at: usize) {
    vector.store_slice(&mut values[at..at + 8]);
}

/// Where a vector starts, of those that cover `count` values. The last overlaps the one before it.
#[inline(always)]
pub(super) fn vector_start(index: usize, count: usize) -> usize {
    (8 * index).min(count - 8)
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<32>(), b.as_chunks::<32>());
    let rest: f32 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    dispatch!(Level::new(), simd => {
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for (a, b) in a.iter().zip(b) {
            for (k, sum) in sums.iter_mut().enumerate() {
                *sum = load(simd, a, 8 * k).mul_add(load(simd, b, 8 * k), *sum);
            }
        }
        ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum() + rest
    })
}

/// For lengths that are multiples of 16.
#[inline(always)]
pub(super) fn dot_i16<S: Simd>(simd: S, a: &[i16], b: &[i16]) -> i32 {
    let mut sum = i32x8::splat(simd, 0);
    for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sum += simd.pairwise_dot_product_i16x16(i16x16::load_array(simd, a), i16x16::load_array(simd, b));
    }
    sum.reduce_sum()
}
