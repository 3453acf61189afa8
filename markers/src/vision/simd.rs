//! Loops compiled for each instruction set, one of which is chosen at run time.
//!
//! Integer arithmetic in them is written as wrapping: it cannot overflow, and a debug build's checks would stop it
//! from being vectorised.

/// Runs an expression with the widest vectors that this processor has. What it calls must be `#[inline(always)]`.
macro_rules! widest {
    ($work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $work)
    };
}
pub(super) use widest;

#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    const LANES: usize = 32;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let eight: [f32; 8] = std::array::from_fn(|k| (sums[k] + sums[k + 8]) + (sums[k + 16] + sums[k + 24]));
    eight.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[inline(always)]
pub(super) fn dot_i16(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a).wrapping_mul(b.into())))
}
