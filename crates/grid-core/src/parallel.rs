//! The one place where solvers meet threads.

/// Maps `items` in order on up to `threads` threads, or on the caller's if none can be started.
#[cfg(feature = "threads")]
pub(crate) fn parallel_map<T: Send, R: Send>(
    threads: usize,
    items: Vec<T>,
    task: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    use rayon::prelude::*;
    let threads = threads.min(items.len());
    if threads > 1 {
        // A pool of our own leaves the importer's global pool as they configured it.
        if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            return pool.install(|| items.into_par_iter().with_max_len(1).map(&task).collect());
        }
    }
    items.into_iter().map(task).collect()
}

#[cfg(not(feature = "threads"))]
pub(crate) fn parallel_map<T, R>(_: usize, items: Vec<T>, task: impl Fn(T) -> R) -> Vec<R> {
    items.into_iter().map(task).collect()
}
