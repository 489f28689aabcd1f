//! What a solver knows about its answer.

/// A legal answer with its score. Each problem crate has an alias of this name for its own types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solution<Output, Score> {
    /// The answer.
    pub output: Output,
    /// Its score, by the scorer.
    pub score: Score,
    /// No answer scores more. This is the best limit that the solve proved on its way, and the crate's
    /// `bound` may find a lower one.
    pub bound: Score,
    /// Whether the score meets that limit. If not, the answer may still be optimal.
    pub optimal: bool,
    /// Whether there was no time to work on the bound, so that it is true but says nothing of the answer.
    pub is_bound_trivial: bool,
}

impl<Output, Score> Solution<Output, Score> {
    /// A solution with these fields.
    ///
    /// # Panics
    ///
    /// If the score is above the bound, which shows that the bound is false.
    pub fn new(output: Output, score: Score, bound: Score) -> Self
    where
        Score: PartialOrd,
    {
        assert!(score <= bound, "the score is above the bound, so that bound is false");
        Solution { optimal: score == bound, output, score, bound, is_bound_trivial: false }
    }

    /// The same solution with its score and its bound in another form.
    pub fn map_score<T>(self, convert: impl Fn(Score) -> T) -> Solution<Output, T> {
        let Solution { output, score, bound, optimal, is_bound_trivial } = self;
        Solution { output, score: convert(score), bound: convert(bound), optimal, is_bound_trivial }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[should_panic = "that bound is false"]
    fn a_score_above_the_bound_is_no_proof() {
        super::Solution::new((), 99_998, 99_997);
    }
}
