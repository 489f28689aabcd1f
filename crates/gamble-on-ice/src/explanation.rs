//! An answer turn by turn.

use crate::bound::{bound, by_pockets, pockets, weights};
use crate::{Input, Output, Rule, State};
use grid_core::{Grid, Pos, Violation};
use std::fmt;

/// How many turns are listed as the costliest.
const COSTLIEST_TURNS: usize = 10;
/// A turn that adds less to the gap is not among them, as it would print as 0.
const LEAST_COSTLY_POINTS: f64 = 0.005;
/// The table of survival has this many rows at most.
const STRETCHES: usize = 10;
/// A pocket with less probability cannot cost a point.
const LEAST_HELD: f64 = 1e-6;

/// Where an answer's points go. It prints as a summary, the survival and the costliest turns.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// The points earned. For a finished answer, that is 1,000,000 less what all turns lose, rounded.
    pub score: i64,
    /// The ten turns that add most to the gap, the worst first.
    pub costliest: Vec<Turn>,
    /// Every turn, in order.
    pub turns: Vec<Turn>,
    /// At the start of each tenth of the turns, how many separate pockets hold a millionth of the
    /// probability or more. Only one pocket can be filled last, so the others lose points.
    pub pockets: Vec<usize>,
    #[cfg_attr(feature = "serde", serde(skip))]
    input: Input,
}

/// One slide of the robot, and the rock that then falls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Turn {
    /// Counted from 1.
    pub turn: usize,
    /// Where the rock falls.
    pub rock: Pos,
    /// The probability that it crushes the robot.
    pub crushed: f64,
    /// The probability that the robot is alive afterwards.
    pub survival: f64,
    /// What the crushed probability would have earned until the last turn, which crushes all.
    pub points_lost: f64,
    /// The part of that which the bound does not show to be unavoidable. These parts add up to the gap.
    pub gap: f64,
}

/// The answer's turns, or the first rule that it breaks. It may be unfinished. Takes about as long as
/// scoring.
///
/// ```
/// let explanation = gamble_on_ice::explain(&"2 2\n..\n##".parse()?, &"0 0  0 1".parse()?)?;
/// assert_eq!((explanation.turns[0].crushed, explanation.score), (0.5, 500_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
    let (rocks, free, weights) = (output.cells(), input.free_count(), weights(input));
    let points_per_turn = 1e6 / (free - 1) as f64;
    let (mut state, mut turns, mut held_pockets) = (State::new(input), Vec::new(), Vec::new());
    // On a tiny rink, the search shows that these further points are unavoidable, but not in which turns.
    let mut excused = (by_pockets(input) - bound(input)) as f64;
    for (step, &rock) in rocks.iter().enumerate() {
        if step.is_multiple_of(stretch_length(rocks.len())) {
            let held =
                |pocket: &Vec<Pos>| pocket.iter().map(|&pos| state.probability(pos)).sum::<f64>();
            held_pockets
                .push(pockets(state.rocks()).iter().filter(|all| held(all) >= LEAST_HELD).count());
        }
        let (turn, crushed, alive_before) = (step + 1, state.probability(rock), state.survival());
        state.apply(rock).map_err(|rule| Violation::new(step, rule))?;
        let (survival, points_lost) =
            (state.survival(), crushed * (free - turn) as f64 * points_per_turn);
        let unavoidable =
            loss_by_bound(&weights, free, alive_before) - loss_by_bound(&weights, free, survival);
        let beyond_weights = (points_lost - unavoidable * points_per_turn).max(0.0);
        let gap = (beyond_weights - excused).max(0.0);
        excused -= beyond_weights - gap;
        turns.push(Turn { turn, rock, crushed, survival, points_lost, gap });
    }
    let mut costliest = turns.clone();
    costliest.retain(|turn| turn.gap >= LEAST_COSTLY_POINTS);
    costliest.sort_by(|a, b| b.gap.total_cmp(&a.gap));
    costliest.truncate(COSTLIEST_TURNS);
    let input = input.clone();
    Ok(Explanation { score: state.score(), costliest, turns, pockets: held_pockets, input })
}

fn stretch_length(turns: usize) -> usize {
    turns.div_ceil(STRETCHES).max(1)
}

/// The earnings that so much probability must lose by the bound: it fills the `weights` in order, and what
/// lies in the kth of them loses k turns.
fn loss_by_bound(weights: &[f64], free: usize, mut probability: f64) -> f64 {
    let loss = |(turns_lost, weight): (usize, &f64)| {
        let part = probability.min(weight / free as f64);
        probability -= part;
        turns_lost as f64 * part
    };
    weights.iter().enumerate().map(loss).sum()
}

impl Explanation {
    /// The probability that the robot is alive on each cell after `turn`, where 0 is the start. It is
    /// `None` beyond the last turn. Each call replays the game up to there.
    pub fn distribution(&self, turn: usize) -> Option<Grid<f64>> {
        let rocks = Vec::from_iter(self.turns.get(..turn)?.iter().map(|turn| turn.rock));
        Some(distribution(&self.input, &rocks))
    }
}

/// The probability on each cell just after the last of these legal `rocks` has fallen.
pub(crate) fn distribution(input: &Input, rocks: &[Pos]) -> Grid<f64> {
    let (size, start) = (input.rocks().rows(), 1.0 / input.free_count() as f64);
    let Some((&last, earlier)) = rocks.split_last() else {
        return Grid::from_fn(size, size, |pos| if input.is_free(pos) { start } else { 0.0 });
    };
    let mut state = State::new(input);
    earlier.iter().for_each(|&rock| state.apply(rock).expect("the rocks are legal"));
    Grid::from_fn(size, size, |pos| if pos == last { 0.0 } else { state.probability(pos) })
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The crushed probability, the points lost, and how many of those are in the gap.
        let totals = |turns: &[Turn]| {
            let add = |[a, b, c]: [f64; 3], turn: &Turn| {
                [a + turn.crushed, b + turn.points_lost, c + turn.gap]
            };
            turns.iter().fold([0.0; 3], add)
        };
        let ([_, lost, gap], turns) = (totals(&self.turns), self.turns.len());
        writeln!(f, "Score: {}", self.score)?;
        writeln!(
            f,
            "Lost:  {lost:.2} points in {turns} turns, of which no answer can avoid {:.2}",
            lost - gap
        )?;

        writeln!(
            f,
            "\n      turns  pockets       crushed      survival  points lost   in the gap"
        )?;
        for (stretch, pockets) in self.turns.chunks(stretch_length(turns)).zip(&self.pockets) {
            let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
            let span = format!("{}-{}", first.turn, last.turn);
            let ([crushed, lost, gap], survival) = (totals(stretch), last.survival);
            writeln!(
                f,
                "{span:>11} {pockets:>8} {crushed:>13.9} {survival:>13.9} {lost:>12.2} {gap:>12.2}"
            )?;
        }

        if !self.costliest.is_empty() {
            writeln!(f, "\nThe turns that add most to the gap:")?;
            writeln!(
                f,
                "       turn     rock       crushed      survival  points lost   in the gap"
            )?;
        }
        for &Turn { turn, rock, crushed, survival, points_lost: lost, gap } in &self.costliest {
            let rock = format!("{} {}", rock.row(), rock.col());
            writeln!(
                f,
                "{turn:>11} {rock:>8} {crushed:>13.9} {survival:>13.9} {lost:>12.2} {gap:>12.2}"
            )?;
        }
        Ok(())
    }
}
