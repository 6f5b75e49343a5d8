//! Runs plain loops with the widest vectors that the processor has.

/// Does some `work`, which must be inlined, as must all that it calls. Its results are the same with any vectors.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use fearless_simd::{Level, Simd};

        if let Some(simd) = Level::new().as_avx512() {
            return simd.vectorize(work);
        }
        if let Some(simd) = Level::new().as_avx2() {
            return simd.vectorize(work);
        }
    }
    work()
}
