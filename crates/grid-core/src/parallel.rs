//! The one place where solvers meet threads.

/// A thread pool that starts when it is first needed, and that all its clones share.
///
/// It is our own, so that the importer's global rayon pool stays as they configured it.
#[derive(Clone, Debug, Default)]
pub(crate) struct LazyPool {
    /// Holds `None` if the system refused to start the threads.
    #[cfg(feature = "threads")]
    pool: std::sync::Arc<std::sync::OnceLock<Option<rayon::ThreadPool>>>,
}

impl LazyPool {
    /// Maps `items` in order on up to `threads` threads, or on the caller's if none can be started.
    #[cfg(feature = "threads")]
    pub fn map<T: Send, R: Send>(
        &self,
        threads: usize,
        items: Vec<T>,
        task: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        use rayon::prelude::*;
        if threads > 1 && items.len() > 1 {
            let start = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
            if let Some(pool) = self.pool.get_or_init(start) {
                return pool.install(|| items.into_par_iter().with_max_len(1).map(&task).collect());
            }
        }
        items.into_iter().map(task).collect()
    }

    #[cfg(not(feature = "threads"))]
    pub fn map<T, R>(&self, _: usize, items: Vec<T>, task: impl Fn(T) -> R) -> Vec<R> {
        items.into_iter().map(task).collect()
    }
}
