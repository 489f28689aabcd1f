//! An answer turn by turn.

use crate::score::{Game, play, points};
use crate::{Input, Output, Rule};
use grid_core::{Grid, Pos, Violation};
use std::fmt;

/// How many turns are listed as the costliest.
const COSTLIEST_TURNS: usize = 10;
/// The table of survival has this many rows at most.
const STRETCHES: usize = 10;

/// Where an answer's points go. It prints as a summary, the survival and the costliest turns.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// 1,000,000 less the points that all turns lose, rounded.
    pub score: i64,
    /// The ten turns that lose most, the worst first. A turn that loses nothing is not among them.
    pub costliest: Vec<Turn>,
    /// Every turn, in order.
    pub turns: Vec<Turn>,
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
}

/// The answer's turns, or the first rule that it breaks. Takes as long as scoring.
///
/// ```
/// let explanation = gamble_on_ice::explain(&"2 2\n..\n##".parse()?, &"0 0  0 1".parse()?)?;
/// assert_eq!((explanation.turns[0].crushed, explanation.score), (0.5, 500_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
    let (rocks, free) = (output.cells(), input.free_count());
    let mut turns = Vec::new();
    let earnings = play(input, output, |crushed, alive| {
        let (rock, turn) = (rocks[turns.len()], turns.len() + 1);
        let points_lost = crushed * (free - turn) as f64 / (free - 1) as f64 * 1e6;
        // The scorer's rounding errors can take the last turn's figure just below 0.
        turns.push(Turn { turn, rock, crushed, survival: alive.max(0.0), points_lost });
    })?;
    let mut costliest = turns.clone();
    costliest.retain(|turn| turn.points_lost > 0.0);
    costliest.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    costliest.truncate(COSTLIEST_TURNS);
    Ok(Explanation { score: points(earnings, free), costliest, turns, input: input.clone() })
}

impl Explanation {
    /// The probability that the robot is alive on each cell after `turn`, where 0 is the start. It is
    /// `None` beyond the last turn. Each call replays the game up to there.
    pub fn distribution(&self, turn: usize) -> Option<Grid<f64>> {
        let mut game = Game::new(&self.input);
        for played in self.turns.get(..turn)? {
            game.slide();
            game.drop_rock(played.rock);
        }
        let size = self.input.rocks().rows();
        Some(Grid::from_fn(size, size, |pos| game.probability(pos)))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let crushed_in = |turns: &[Turn]| turns.iter().map(|turn| turn.crushed).sum::<f64>();
        let lost_in = |turns: &[Turn]| turns.iter().map(|turn| turn.points_lost).sum::<f64>();
        writeln!(f, "Score: {}", self.score)?;
        writeln!(f, "Lost:  {:.2} points in {} turns", lost_in(&self.turns), self.turns.len())?;

        writeln!(f, "\n      turns       crushed      survival  points lost")?;
        for stretch in self.turns.chunks(self.turns.len().div_ceil(STRETCHES)) {
            let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
            let span = format!("{}-{}", first.turn, last.turn);
            let (crushed, lost) = (crushed_in(stretch), lost_in(stretch));
            writeln!(f, "{span:>11} {crushed:>13.9} {:>13.9} {lost:>12.2}", last.survival)?;
        }

        writeln!(f, "\nThe turns that cost most:")?;
        writeln!(f, "       turn       crushed      survival  points lost  rock")?;
        for &Turn { turn, rock, crushed, survival, points_lost } in &self.costliest {
            let figures = format!("{crushed:>13.9} {survival:>13.9} {points_lost:>12.2}");
            writeln!(f, "{turn:>11} {figures}  {} {}", rock.row(), rock.col())?;
        }
        Ok(())
    }
}
