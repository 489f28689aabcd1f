//! What the contests accept as a submission.

/// A contest site's limits on a Rust program.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    /// The most bytes of source.
    pub source_limit: usize,
    /// The editions of Rust that it may have, the likeliest first.
    pub editions: &'static [&'static str],
    /// What it passes to the compiler with `--cfg`.
    pub cfg_options: &'static [&'static str],
    /// The crates that it has besides `std`, as the lines of a manifest's `[dependencies]`.
    pub dependencies: &'static str,
}

impl Judge {
    /// As of its update of October 2025.
    pub const ATCODER: Judge = Judge {
        source_limit: 512 << 10,
        editions: &["2024"],
        cfg_options: &["atcoder"],
        dependencies: include_str!("atcoder.toml"),
    };

    /// Neither its compiler nor any crate of it is known.
    pub const CODECHEF: Judge = Judge {
        source_limit: 50_000,
        editions: &["2024", "2021"],
        cfg_options: &[],
        dependencies: "",
    };
}
