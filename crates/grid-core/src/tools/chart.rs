//! A bar chart of where an answer's points go.

use crate::Pos;

/// A page draws it beside the replay. Its tallest bars are the "big losses".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// The name of each part of a bar. There are three at most.
    pub series: Vec<&'static str>,
    /// A sentence on the place that a bar leads to, unless that is plain.
    pub destination: &'static str,
    /// In order of x. Each has a height above 0.
    pub bars: Vec<Bar>,
}

impl Chart {
    /// A linear chart without bars, each of which will have one part and cover one value of x.
    pub fn new(
        title: String,
        x_label: &'static str,
        y_label: &'static str,
        range: [usize; 2],
    ) -> Chart {
        Chart {
            title,
            x_label,
            y_label,
            range,
            bar_width: 1,
            is_logarithmic: false,
            is_over_steps: false,
            series: vec![y_label],
            destination: "",
            bars: Vec::new(),
        }
    }
}

/// One bar of a [`Chart`], and the place in the replay that a click on it leads to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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

impl Bar {
    /// A bar with these fields.
    pub fn new(x: usize, values: Vec<f64>, steps: usize, cell: Pos) -> Bar {
        Bar { x, values, steps, cell }
    }
}
