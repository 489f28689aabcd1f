//! The one place where solvers meet threads.

#[cfg(feature = "threads")]
type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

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
        let mut results = Vec::from_iter(items.iter().map(|_| None));
        let jobs = items.into_iter().zip(&mut results);
        let jobs = jobs.map(|(item, result)| Box::new(|| *result = Some(task(item))) as Job);
        self.run(threads, jobs.collect());
        results.into_iter().flatten().collect()
    }

    /// It is not generic, because compiling rayon's code for each caller would take seconds.
    #[cfg(feature = "threads")]
    fn run(&self, threads: usize, jobs: Vec<Job>) {
        use rayon::prelude::*;
        let start = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match (threads > 1 && jobs.len() > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => {
                pool.install(|| jobs.into_par_iter().with_max_len(1).for_each(|job| job()))
            }
            _ => jobs.into_iter().for_each(|job| job()),
        }
    }

    #[cfg(not(feature = "threads"))]
    pub fn map<T, R>(&self, _: usize, items: Vec<T>, task: impl Fn(T) -> R) -> Vec<R> {
        items.into_iter().map(task).collect()
    }
}
