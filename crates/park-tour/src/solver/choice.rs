//! The choice of a method for one component, by what has been measured on it.

use crate::search::first_matching::POOR_SHARE;

/// A matching that will be shattered may take this share of the time, for its bound.
const BOUND_SHARE: f64 = 0.2;
/// Where the dynamic programming may come to nothing, it is tried only if it can start within
/// this share of the time.
const BRIEF_START_SHARE: f64 = 0.25;
/// A matching whose route has less than this share of its bound is shattered.
const SHATTERED_SHARE: f64 = 0.97;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Match the whole component, which gives a bound and tells more than the trial did.
    MatchWhole,
    /// Price and repair that matching's flaws, and prove the result optimal.
    RepairMatching,
    /// Solve the component exactly if there is time, and otherwise window by window.
    DynamicProgramming,
    /// The same, but leave most of the time to another method.
    BriefDynamicProgramming,
    /// Match one tile at a time.
    Tiles,
}

/// What is known of a component. A method that has been tried takes infinitely long.
#[derive(Clone, Copy)]
pub struct Survey {
    /// How long it takes to match the whole.
    pub matching_seconds: f64,
    /// How long the dynamic programming takes to gain anything.
    pub dynamic_seconds: f64,
    /// The same, if it must leave the matching in memory.
    pub brief_seconds: f64,
    /// The length of the route that a matching gives, as a share of its bound.
    pub route_share: f64,
    /// Whether a finished matching of the whole is at hand.
    pub is_matched: bool,
    /// Whether the passages are so narrow that the dynamic programming has few nodes.
    pub is_narrow: bool,
    pub has_several_tiles: bool,
}

impl Survey {
    /// Whether the matching's pieces cost so much to join that the quick answer is about as good.
    pub fn is_shattered(&self) -> bool {
        self.route_share < SHATTERED_SHARE
    }
}

/// What to do next, with so many seconds left.
pub fn choose_method(survey: &Survey, seconds: f64) -> Method {
    let is_poor = survey.route_share < POOR_SHARE;
    let suits_dynamic = survey.is_narrow && is_poor && survey.dynamic_seconds < seconds;
    let matching_share = if survey.is_shattered() { BOUND_SHARE } else { 1.0 };
    if survey.matching_seconds < matching_share * seconds {
        Method::MatchWhole
    } else if suits_dynamic {
        Method::DynamicProgramming
    } else if (survey.is_narrow || is_poor) && survey.brief_seconds < BRIEF_START_SHARE * seconds {
        Method::BriefDynamicProgramming
    } else if survey.is_matched && !(survey.is_shattered() && survey.has_several_tiles) {
        Method::RepairMatching
    } else {
        Method::Tiles
    }
}

#[cfg(test)]
mod tests {
    use super::{Method::*, *};

    #[test]
    fn narrow_passages_get_the_dynamic_programming_only_if_the_matching_does_poorly() {
        let choose = |route_share, is_matched: bool, seconds| {
            let survey = Survey {
                matching_seconds: if is_matched { f64::INFINITY } else { 1.0 },
                brief_seconds: 1.5,
                dynamic_seconds: 1.5,
                route_share,
                is_matched,
                is_narrow: true,
                has_several_tiles: true,
            };
            choose_method(&survey, seconds)
        };
        assert_eq!([0.5, 2.0].map(|seconds| choose(0.98, false, seconds)), [Tiles, MatchWhole]);
        assert_eq!(
            [2.0, 9.0].map(|seconds| choose(0.995, true, seconds)),
            [RepairMatching, BriefDynamicProgramming]
        );
        assert_eq!(
            [1.2, 2.0, 9.0].map(|seconds| choose(0.9, false, seconds)),
            [Tiles, DynamicProgramming, MatchWhole]
        );
        assert_eq!(
            [1.2, 9.0].map(|seconds| choose(0.9, true, seconds)),
            [Tiles, DynamicProgramming]
        );
    }
}
