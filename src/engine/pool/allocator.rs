//! Makes glibc give freed memory back. It would keep each thread's for that thread, and the process
//! would grow towards the sum of all its threads' peaks. docs/performance.md gives the gain.

/// Maps every large buffer on its own, and trims each heap as it empties. Left alone, glibc raises
/// both thresholds to suit the largest buffer that it has seen freed.
pub(crate) fn fix_thresholds() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these only set two numbers, and are called before the process has a second thread.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// Frees the pages in the middle of the heaps too.
pub(super) fn return_freed_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, locks each heap, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}
