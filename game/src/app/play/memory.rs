//! Handing freed memory back to the system.

/// Reading a level frees tens of megabytes in small pieces, which glibc would keep for good.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and may be called at any time from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}
