//! Why text cannot be read, a board cannot be an input, or an answer is illegal.

use std::{error::Error, fmt};

/// What is wrong with a text, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl ParseError {
    /// An error at `line`.
    pub fn new(line: usize, cause: impl ToString) -> Self {
        ParseError { line, cause: cause.to_string() }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl Error for ParseError {}

/// A board that a problem does not take. Each kind carries its explanation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputError {
    /// A size or value is outside the accepted range.
    OutOfRange(String),
    /// The board has no answer that can be scored.
    NoAnswer(String),
}

impl InputError {
    /// Refuses a `value` outside `1..=max`; `what` names it.
    pub fn check_size(what: &str, value: usize, max: usize) -> Result<(), InputError> {
        if (1..=max).contains(&value) {
            return Ok(());
        }
        Err(InputError::OutOfRange(format!("{what} is {value}, but must be from 1 to {max}")))
    }

    /// Refuses a board that is not a square with a side of `1..=max`.
    pub fn check_square(rows: usize, cols: usize, max: usize) -> Result<(), InputError> {
        if rows != cols {
            return Err(InputError::OutOfRange(format!("{rows} x {cols} is not a square")));
        }
        InputError::check_size("the size", rows, max)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (InputError::OutOfRange(cause) | InputError::NoAnswer(cause)) = self;
        f.write_str(cause)
    }
}

impl Error for InputError {}

/// The first rule that an answer breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Violation<Rule> {
    /// The index of the offending cell in the answer, or its length if it ends too soon.
    pub step: usize,
    /// The broken rule.
    pub rule: Rule,
}

impl<Rule> Violation<Rule> {
    /// A breach of `rule` at `step`.
    pub fn new(step: usize, rule: Rule) -> Self {
        Violation { step, rule }
    }
}

impl<Rule: fmt::Display> fmt::Display for Violation<Rule> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step {}: {}", self.step + 1, self.rule)
    }
}

impl<Rule: fmt::Display + fmt::Debug> Error for Violation<Rule> {}
