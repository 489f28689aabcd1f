//! What a solver knows about its answer.

/// A legal answer with its score. Each problem crate has an alias of this name for its own types.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<Output, Score> {
    /// The answer.
    pub output: Output,
    /// Its score, by the scorer.
    pub score: Score,
    /// Whether it is proven that no answer scores more. If false, that may still be so.
    pub optimal: bool,
}

impl<Output, Score> Solution<Output, Score> {
    /// A solution with these fields.
    pub fn new(output: Output, score: Score, optimal: bool) -> Self {
        Solution { output, score, optimal }
    }

    /// The same solution with its score in another form.
    pub fn map_score<T>(self, convert: impl FnOnce(Score) -> T) -> Solution<Output, T> {
        Solution::new(self.output, convert(self.score), self.optimal)
    }
}
