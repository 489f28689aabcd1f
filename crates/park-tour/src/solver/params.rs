//! The solver's tuning constants. None of them affects whether a route is legal, or the bound.

/// The side of the windows that tile a component too large to match whole. Smaller tiles are
/// quicker, but fix more of the route on their borders.
pub const TILE: usize = 40;
/// Branches searched in each tile on the first pass. Every later pass adds as many again.
pub const BRANCHES_PER_TILE: usize = 6;
/// Keeps the whole matching's memory under about 700 MiB.
pub const MAX_WHOLE_SQUARES: usize = 2_000_000;
/// A whole matching that overruns this share of the time is finished greedily.
pub const WHOLE_SHARE: f64 = 0.85;
/// A stray piece wider than this would need too large a window, so it gets a few small ones.
pub const MAX_ENCLOSED: usize = 32;
/// How many small windows such a piece gets in a round.
pub const WINDOWS_PER_LARGE_STRAY: usize = 8;
/// Windows round a flaw grow from the first margin to the last, as the cheapest repair can be a
/// long way round.
pub const FIRST_MARGIN: usize = 6;
pub const LAST_MARGIN: usize = 40;
/// Branches searched in each window in the first round. The number grows with the windows.
pub const FIRST_BRANCHES: usize = 30;
/// With more flaws than this, branching on the whole component cannot hope to finish.
pub const MAX_PROVABLE_FLAWS: usize = 16;
/// Windows per extra thread that are solved against one state of the route. A larger batch keeps
/// threads busier, but more of its results are out of date.
pub const BATCH_PER_THREAD: usize = 24;
