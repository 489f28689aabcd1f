//! The rules of a route, one square at a time. `State` and the scorer both run on this. It keeps no list of
//! the squares, which would take the scorer longer than all the checks.

use crate::{Input, Rule, rules::length};
use grid_core::{Dir, Grid, Pos};

/// A square holds a bit for each side that the route uses, or this if it has a tree.
const BLOCKED: u8 = 1 << 4;

/// The first or the last square of a route, and the direction of the step there, once there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End {
    pub pos: Pos,
    pub heading: Option<Dir>,
}

/// The sides that a route uses, and its two ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Track {
    pub squares: Grid<u8>,
    /// The first and the last, unless the route is empty.
    pub ends: Option<[End; 2]>,
    /// The steps from square to square, and how many of them go straight on from the one before.
    steps: usize,
    straights: usize,
    free_count: usize,
}

impl Track {
    pub fn new(input: &Input) -> Track {
        let trees = input.trees();
        let squares = trees.cells().iter().map(|&is_tree| BLOCKED * u8::from(is_tree)).collect();
        let squares = Grid::from_vec(trees.rows(), trees.cols(), squares);
        Track { squares, ends: None, steps: 0, straights: 0, free_count: input.free_count() }
    }

    /// The direction of a step to `pos` unless it is the first square, or the rule that it would break.
    #[inline]
    pub fn check(&self, pos: Pos) -> Result<Option<Dir>, Rule> {
        if *self.squares.get(pos).ok_or(Rule::Outside(pos))? == BLOCKED {
            return Err(Rule::Tree(pos));
        }
        let Some([_, last]) = self.ends else { return Ok(None) };
        let exit = last.pos.direction_to(pos).ok_or(Rule::Jump(pos))?;
        self.check_exit(last, exit).map(|()| Some(exit))
    }

    /// Adds a last square. An illegal one changes nothing.
    #[inline]
    pub fn push(&mut self, pos: Pos) -> Result<(), Rule> {
        let heading = self.check(pos)?;
        let end = End { pos, heading };
        let [first, last] = self.ends.get_or_insert([end; 2]);
        if let Some(exit) = heading {
            self.squares[last.pos] |= side(exit);
            self.squares[pos] |= side(exit.opposite());
            self.steps += 1;
            self.straights += usize::from(last.heading == heading);
            (first.heading, *last) = (first.heading.or(heading), end);
        }
        Ok(())
    }

    /// Takes the last square off. `earlier_heading` is that of the step before the last.
    #[inline]
    pub fn pop(&mut self, earlier_heading: Option<Dir>) {
        let Some([first, End { pos, heading: Some(heading) }]) = self.ends else {
            return self.ends = None;
        };
        let last = End { pos: pos.step(heading.opposite()), heading: earlier_heading };
        self.squares[last.pos] ^= side(heading);
        self.squares[pos] ^= side(heading.opposite());
        self.steps -= 1;
        self.straights -= usize::from(earlier_heading == Some(heading));
        self.ends = Some([if self.steps == 0 { last } else { first }, last]);
    }

    /// Puts a square before the first, which a step with this heading leads to. That must be legal.
    pub fn push_front(&mut self, pos: Pos, heading: Dir) {
        let [first, _] = self.ends.as_mut().expect("the route has a first square");
        self.squares[pos] |= side(heading);
        self.squares[first.pos] |= side(heading.opposite());
        self.steps += 1;
        self.straights += usize::from(first.heading == Some(heading));
        *first = End { pos, heading: Some(heading) };
    }

    /// The direction from the last square to the first, or the rule that this step would break.
    ///
    /// The first square needs no check. If it is passed again, that is by a turn, which leaves a turn.
    pub fn closing_direction(&self) -> Result<Dir, Rule> {
        let [first, last] = self.ends.ok_or(Rule::Empty)?;
        let exit = last.pos.direction_to(first.pos).ok_or(Rule::NotClosed(last.pos))?;
        self.check_exit(last, exit).map(|()| exit)
    }

    /// The two ends count only if the route can be closed.
    pub fn straights_and_turns(&self) -> (usize, usize) {
        let (mut straights, mut passes) = (self.straights, self.steps.saturating_sub(1));
        if let (Ok(closing), Some(ends)) = (self.closing_direction(), self.ends) {
            straights += ends.iter().filter(|end| end.heading == Some(closing)).count();
            passes += 2;
        }
        (straights, passes - straights)
    }

    pub fn length(&self) -> f64 {
        let (straights, turns) = self.straights_and_turns();
        length(straights, turns)
    }

    pub fn score(&self) -> f64 {
        self.length() / self.free_count as f64
    }

    #[inline]
    fn check_exit(&self, End { pos, heading }: End, exit: Dir) -> Result<(), Rule> {
        let used = self.squares[pos];
        if used & side(exit) != 0 {
            return Err(if heading == Some(exit.opposite()) {
                Rule::UTurn(pos)
            } else {
                Rule::Touch(pos)
            });
        }
        // This is hard to predict, and `&` does not branch.
        let crosses = (heading == Some(exit)) & (used != side(exit.opposite()));
        if crosses { Err(Rule::Cross(pos)) } else { Ok(()) }
    }
}

#[inline]
fn side(dir: Dir) -> u8 {
    1 << dir as u8
}
