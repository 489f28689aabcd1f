//! A bar chart of where an answer's points go.

use crate::Pos;

/// A page draws it beside the replay. Some of what it shows may be unavoidable.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub struct Chart {
    /// What it shows, in a few words.
    pub title: String,
    /// What x counts, such as "turn".
    pub x_label: &'static str,
    /// What a bar's height is, such as "points lost".
    pub y_label: &'static str,
    /// The first and the last value of x.
    pub range: [usize; 2],
    /// How many values of x each bar covers, from its own on.
    pub bar_width: usize,
    /// Whether heights are drawn by their logarithm, so that small losses show beside large ones.
    pub is_logarithmic: bool,
    /// Whether x counts the answer's cells, so that the chart can follow the replay.
    pub is_over_steps: bool,
    /// The name of each part of a bar, if it has two or three.
    pub series: Vec<&'static str>,
    /// A sentence on the place that a bar leads to, unless that is plain.
    pub destination: &'static str,
    /// In order of x. Each has a height above 0.
    pub bars: Vec<Bar>,
}

/// One bar of a [`Chart`], and the place in the replay that a click on it leads to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bar {
    /// Where it stands.
    pub x: usize,
    /// The height of each of its parts.
    pub values: Vec<f64>,
    /// How many of the answer's cells are played at that place.
    pub steps: usize,
    /// The cell to look at.
    pub cell: Pos,
}
