//! An answer's text as far as it can be played, and the fault at which that ends.

use grid_core::{ParseError, Pos, Score, Tools, text::Words};
use grid_workbench::{answer_start, answer_text};
use grid_workbench::{broken_rule, judge, readable_cells, unfinished_cells};

/// How many cells from the faulty one on are kept. How a route passes a square depends on the next.
const CELLS_PAST_FAULT: usize = 2;

/// An input, with an answer as far as it is legal.
pub struct Picture<'a, P: Tools> {
    pub(crate) title: String,
    pub(crate) input: &'a P::Input,
    pub(crate) reading: Reading,
}

impl<'a, P: Tools> Picture<'a, P> {
    /// `answer`, if there is one, is what [`grid_workbench::read_answer_bytes`] gave.
    pub fn new(title: &str, input: &'a P::Input, answer: Option<&[u8]>) -> Self {
        let reading = answer.map(|answer| Reading::new::<P>(input, answer)).unwrap_or_default();
        Picture { title: format!("{}: {title}", P::NAME), input, reading }
    }

    /// The output of a solver that did not come to its end. If that merely stops too soon, perhaps in the
    /// middle of a line, no step is at fault.
    pub(crate) fn of_stopped(title: &str, input: &'a P::Input, answer: &[u8]) -> Self {
        let text = answer_text::<P>(input, answer).ok();
        match text.and_then(|text| Reading::cut_short::<P>(input, &text)) {
            Some(reading) => Picture { reading, ..Picture::new(title, input, None) },
            None => Picture::new(title, input, Some(answer)),
        }
    }

    /// Why the answer is illegal, if it is.
    pub fn fault(&self) -> Option<&ParseError> {
        if let Outcome::Illegal(fault) = &self.reading.outcome { Some(fault) } else { None }
    }
}

#[derive(Default)]
pub(crate) enum Outcome {
    #[default]
    NoAnswer,
    Legal(Score),
    Illegal(ParseError),
    CutShort,
}

#[derive(Default)]
pub(crate) struct Reading {
    /// The cells up to the first that is illegal or cannot be read.
    pub cells: Vec<Pos>,
    /// That cell and the next, as far as they are on the board.
    pub rest: Vec<Pos>,
    /// The line of each of `cells` and then of `rest`.
    pub lines: Vec<u32>,
    pub outcome: Outcome,
    /// The broken rule at which the cells end, if the answer has an earlier fault in its count.
    pub later_fault: Option<ParseError>,
    pub mark: Option<Mark>,
}

/// A cell that is ringed, and what the ring says.
pub(crate) struct Mark {
    pub pos: Pos,
    pub label: String,
}

impl Reading {
    fn new<P: Tools>(input: &P::Input, answer: &[u8]) -> Reading {
        let (judged, text) = match answer_text::<P>(input, answer) {
            Ok(text) => (judge::<P>(input, &text), text),
            Err(fault) => (Err(fault), answer_start::<P>(input, answer)),
        };
        let (mut cells, mut lines) = readable_cells::<P>(&text);
        let fault = match judged {
            Ok(score) => {
                return Reading {
                    cells,
                    lines,
                    outcome: Outcome::Legal(score),
                    ..Reading::default()
                };
            }
            Err(fault) => fault,
        };

        let count_line = Words::new(&text).take(P::HEADER_WORDS).last().map(|word| word.number);
        let first_cell_line = lines.first().map(|&line| line as usize);
        let violation = match text.parse() {
            Ok(output) => P::score(input, &output).err(),
            // A flaw in the count makes nonsense of the cells, if the first shares its line.
            Err(flaw) if count_line == Some(flaw.line) && first_cell_line == count_line => {
                return Reading { outcome: Outcome::Illegal(fault), ..Reading::default() };
            }
            Err(_) => broken_rule::<P>(input, &cells),
        };
        let legal = violation.as_ref().map_or(cells.len(), |violation| violation.step);
        let position = violation.as_ref().and_then(|violation| P::fault_position(&violation.rule));
        // A wrong count is an earlier fault than any broken rule, but the drawing still ends at that.
        let later = violation.filter(|violation| violation.rule.to_string() != fault.cause);
        let later_fault = later
            .and_then(|later| Some(ParseError::new(*lines.get(later.step)? as usize, later.rule)));
        let fault_line = later_fault.as_ref().unwrap_or(&fault).line;

        let (rows, cols) = P::extent(input);
        let is_on_board = |pos: &Pos| pos.row() < rows && pos.col() < cols;
        let rest: Vec<Pos> =
            cells.drain(legal..).take(CELLS_PAST_FAULT).take_while(is_on_board).collect();
        lines.truncate(legal + rest.len());
        let mark = match (position, cells.last().zip(lines[..legal].last())) {
            _ if text.trim().is_empty() => None,
            (Some(pos), _) if is_on_board(&pos) => {
                Some(Mark { pos, label: format!("Fault, line {fault_line}") })
            }
            (_, Some((&pos, &line))) => {
                Some(Mark { pos, label: format!("Last legal step, line {line}") })
            }
            _ => None,
        };
        Reading { cells, rest, lines, outcome: Outcome::Illegal(fault), later_fault, mark }
    }

    /// The whole lines of `text`, if they are the start of a legal answer.
    fn cut_short<P: Tools>(input: &P::Input, text: &str) -> Option<Reading> {
        let whole_lines = &text[..text.rfind(['\n', '\r']).map_or(0, |end| end + 1)];
        let has_all_it_counts = P::HEADER_WORDS > 0 && whole_lines.parse::<P::Output>().is_ok();
        if judge::<P>(input, text).is_ok() || has_all_it_counts {
            return None;
        }
        let cells = if whole_lines.trim().is_empty() {
            Vec::new()
        } else {
            unfinished_cells::<P>(input, whole_lines)?
        };
        let (_, lines) = readable_cells::<P>(whole_lines);
        Some(Reading { cells, lines, outcome: Outcome::CutShort, ..Reading::default() })
    }

    pub fn verdict(&self) -> String {
        match (&self.outcome, &self.later_fault, self.lines.last()) {
            (Outcome::NoAnswer, ..) => "No answer".into(),
            (Outcome::Legal(score), ..) => format!("Score = {}", score.points()),
            (Outcome::Illegal(fault), None, _) => format!("Illegal at {fault}"),
            (Outcome::Illegal(fault), Some(later), _) => {
                format!("Illegal at {fault}. The drawing stops at {later}")
            }
            (Outcome::CutShort, _, Some(line)) => {
                format!("The answer is cut short after line {line}")
            }
            (Outcome::CutShort, _, None) => {
                "The answer is empty, or cut short before its first step".into()
            }
        }
    }
}
