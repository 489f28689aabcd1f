//! A route that a solver can lay, take back and rotate.

use crate::{Input, Output, Rule, track::Track};
use grid_core::Pos;
use std::collections::VecDeque;

/// A route that is being laid. It is finished whenever its last square can be joined to its first, and it
/// may go on from there.
///
/// ```
/// use park_tour::{Pos, State};
/// let mut state = State::new(&"2\n..\n..".parse()?);
/// state.apply(Pos::new(0, 0))?;
/// while !state.is_finished() {
///     let next = state.legal_steps().next().unwrap();
///     state.apply(next)?;
/// }
/// assert_eq!(state.length(), std::f64::consts::PI);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    track: Track,
    route: VecDeque<Pos>,
}

impl State {
    /// A route without squares.
    pub fn new(input: &Input) -> State {
        State { track: Track::new(input), route: VecDeque::new() }
    }

    /// The squares that may come next: any free one at first, and then some neighbours of the last. A step
    /// can be legal and still lead where the route can never be closed.
    pub fn legal_steps(&self) -> impl Iterator<Item = Pos> + use<'_> {
        let anywhere = self.route.is_empty().then(|| self.track.squares.positions());
        let onward = self.route.back().map(|&last| self.track.squares.neighbours(last));
        let candidates = anywhere.into_iter().flatten().chain(onward.into_iter().flatten());
        candidates.filter(|&pos| self.track.check(pos).is_ok())
    }

    /// Adds a square, in constant time. An illegal step changes nothing.
    #[inline]
    pub fn apply(&mut self, pos: Pos) -> Result<(), Rule> {
        self.track.push(pos)?;
        self.route.push_back(pos);
        Ok(())
    }

    /// Takes back the last square in constant time, and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<Pos> {
        let pos = self.route.pop_back()?;
        let [last, before] = [1, 2].map(|back| self.route.get(self.route.len().wrapping_sub(back)));
        self.track.pop(before.zip(last).and_then(|(before, &last)| before.direction_to(last)));
        Some(pos)
    }

    /// Makes the last square of a finished route its first, in constant time. The route stays the same, so
    /// this lets a local search bring any part of it to the end. An unfinished route is refused.
    pub fn rotate(&mut self) -> Result<(), Rule> {
        let closing = self.track.closing_direction()?;
        let last = self.undo().expect("a finished route has squares");
        self.track.push_front(last, closing);
        self.route.push_front(last);
        Ok(())
    }

    /// The squares so far.
    pub fn route(&self) -> &VecDeque<Pos> {
        &self.route
    }

    /// The length so far. The first and the last square count only while the route is finished.
    pub fn length(&self) -> f64 {
        self.track.length()
    }

    /// The length divided by the number of free squares, which is the contest's score for a finished route.
    pub fn score(&self) -> f64 {
        self.track.score()
    }

    /// Whether the route is a legal answer as it stands.
    pub fn is_finished(&self) -> bool {
        self.track.closing_direction().is_ok()
    }

    /// The squares so far, as an answer.
    pub fn output(&self) -> Output {
        Vec::from(self.route.clone()).into()
    }
}
