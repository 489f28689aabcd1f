//! From how a solver ended, and what it printed, to the verdict.

use super::process::{Ending, Finished, Limits};
use crate::files::answer_text;
use crate::{Verdict, judge};
use grid_core::{Problem, Score};
use std::path::Path;

/// How our solvers' note starts, when they have too little time to work on the whole input.
pub const TOO_SHORT: &str = "the time limit is too short for this size";
/// A detail quotes this many lines from the end of stderr, and at most this many characters of each.
const QUOTED_LINES: usize = 3;
const QUOTED_CHARS: usize = 200;

pub(super) struct Outcome {
    pub verdict: Verdict,
    pub detail: Option<String>,
    /// The answer's score, if it is legal and the verdict is ok or late.
    pub score: Option<Score>,
}

/// `log` is where the solver's stderr is kept.
pub(super) fn outcome<P: Problem>(
    input: &P::Input,
    finished: &Finished,
    limits: &Limits,
    log: &Path,
) -> Outcome {
    let judged = || judge::<P>(input, &answer_text::<P>(input, &finished.stdout)?);
    let failed = |verdict, detail| Outcome { verdict, detail: Some(detail), score: None };
    let late = |how: &str| {
        let score = judged().ok();
        let remark = score.map(|score| format!("; it would have scored {}", score.points()));
        let detail = format!("{how} after the time limit{}", remark.unwrap_or_default());
        Outcome { score, ..failed(Verdict::Late, detail) }
    };
    match &finished.ending {
        Ending::Succeeded if finished.time > limits.time => late("finished"),
        Ending::Succeeded | Ending::Flooded => match judged() {
            Ok(score) => Outcome { verdict: Verdict::Ok, detail: None, score: Some(score) },
            Err(fault) => failed(Verdict::Illegal, fault.to_string()),
        },
        Ending::TimedOut => late("killed"),
        Ending::OverMemory => {
            failed(Verdict::Memory, format!("held more than {} MiB", limits.memory_bytes >> 20))
        }
        Ending::Failed(cause) => {
            failed(Verdict::Crashed, format!("{cause}; {}", quote(&finished.stderr, log)))
        }
        Ending::Missing => failed(Verdict::Missing, "no answer has this case's name".into()),
    }
}

/// Indented lines are passed over, as they are the frames of a trace.
fn quote(stderr: &[u8], log: &Path) -> String {
    let text = String::from_utf8_lossy(stderr);
    let is_quoted = |line: &&str| line.starts_with(|c: char| !c.is_whitespace());
    let lines = text.rsplit(['\n', '\r']).filter(is_quoted).take(QUOTED_LINES);
    let lines = lines.map(|line| format!("{line:.QUOTED_CHARS$}"));
    match lines.reduce(|later, line| format!("{line} | {later}")) {
        Some(end) => format!("{} ends with: {end}", log.display()),
        None => format!("{} has no message", log.display()),
    }
}

/// What does not fail a case, but would on a judge, or explains a poor score.
pub(super) fn warning(Finished { stdout, stderr, .. }: &Finished) -> Option<String> {
    if encoding_rs::Encoding::for_bom(stdout).is_some() {
        let warning =
            "the answer starts with a byte-order mark, which AtCoder's scorer would refuse";
        return Some(warning.into());
    }
    let stderr = String::from_utf8_lossy(stderr);
    let mut notes = stderr.lines().filter_map(|line| line.strip_prefix("note: "));
    notes.find(|note| note.starts_with(TOO_SHORT)).map(String::from)
}

/// Whether a solver says what ours do when their answer is proven.
pub(super) fn claims_proof(stderr: &[u8]) -> bool {
    String::from_utf8_lossy(stderr).lines().any(|line| line == "Proven optimal")
}
