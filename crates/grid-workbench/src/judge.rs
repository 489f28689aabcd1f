//! Judging an answer's text. An illegal answer is known by its earliest fault, of whatever kind.

use grid_core::{ParseError, Pos, Problem, Score, Violation, text::Words};

/// The score of an answer given as text, or its first fault.
pub fn judge<P: Problem>(input: &P::Input, answer: &str) -> Result<Score, ParseError> {
    judge_with::<P, _>(input, answer, |output| P::score(input, &output))
}

/// Parses an answer and hands it to `work`. If that finds a broken rule, this finds its line.
pub fn judge_with<P: Problem, T>(
    input: &P::Input,
    answer: &str,
    work: impl FnOnce(P::Output) -> Result<T, Violation<P::Rule>>,
) -> Result<T, ParseError> {
    let output = answer.parse().map_err(|flaw| earliest_fault::<P>(input, answer, flaw))?;
    work(output).map_err(|violation| {
        // An answer that ends too soon is faulted at its last word.
        let word = Words::new(answer).take(P::HEADER_WORDS + 2 * violation.step + 1).last();
        ParseError::new(word.map_or(1, |word| word.number), violation.rule)
    })
}

/// `flaw`, which makes an answer unreadable, unless a rule is broken before it.
pub(crate) fn earliest_fault<P: Problem>(
    input: &P::Input,
    answer: &str,
    flaw: ParseError,
) -> ParseError {
    let (cells, lines) = readable_cells::<P>(answer);
    let broken = broken_rule::<P>(input, &cells);
    let fault = broken.map(|broken| ParseError::new(lines[broken.step] as usize, broken.rule));
    // A flaw in the count makes nonsense of the cells that share its line.
    let count_line = Words::new(answer).take(P::HEADER_WORDS).last().map(|word| word.number);
    fault.filter(|fault| fault.line <= flaw.line && count_line != Some(flaw.line)).unwrap_or(flaw)
}

/// The cells of an illegal answer, if its only fault is that it stops too soon.
pub fn unfinished_cells<P: Problem>(input: &P::Input, answer: &str) -> Option<Vec<Pos>> {
    let (cells, _) = readable_cells::<P>(answer);
    let is_all_read = Words::new(answer).count() == P::HEADER_WORDS + 2 * cells.len();
    let mut counts = Words::new(answer).take(P::HEADER_WORDS);
    let is_count_enough =
        counts.all(|word| word.text.parse().is_ok_and(|count: usize| count >= cells.len()));
    (is_all_read && is_count_enough && broken_rule::<P>(input, &cells).is_none()).then_some(cells)
}

/// The cells up to the first that cannot be read, and the line on which each starts.
pub fn readable_cells<P: Problem>(answer: &str) -> (Vec<Pos>, Vec<u32>) {
    let mut words = Words::new(answer);
    words.by_ref().take(P::HEADER_WORDS).for_each(drop);
    let cell = || {
        let line = words.clone().next()?.number as u32;
        Some((words.cell(P::ORIGIN)?.ok()?, line))
    };
    std::iter::from_fn(cell).unzip()
}

/// The first rule that these cells break, whatever may follow them.
pub fn broken_rule<P: Problem>(input: &P::Input, cells: &[Pos]) -> Option<Violation<P::Rule>> {
    // A cell outside every board stands for the rest, so that the answer does not end here.
    let open_ended = [cells, &[Pos::new(usize::MAX, usize::MAX)]].concat();
    P::score(input, &open_ended.into()).err().filter(|violation| violation.step < cells.len())
}
