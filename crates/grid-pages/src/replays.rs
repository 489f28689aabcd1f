//! The replays of a page of many cases: as many as fit, the most wanted first.

use crate::{picture::Picture, replay};
use grid_core::Tools;
use grid_workbench::{CaseRecord, StoredCase, Verdict, printable};
use rayon::prelude::*;

/// The replays in the page of a run or a comparison take this many bytes at most, unless the first alone does.
pub const REPLAY_BYTES: usize = 20_000_000;
/// A replay shows this many lines from each end of the solver's stderr, and this many characters of each.
const STDERR_LINES: usize = 100;
const STDERR_LINE_CHARS: usize = 500;

/// One answer of a row.
pub(crate) struct Side<'a> {
    pub case: StoredCase<'a>,
    pub title: String,
    /// How a sentence names its run, such as "the old run".
    pub run: &'static str,
}

/// What a row of the table opens.
#[derive(Clone, Default)]
pub(crate) struct Opens {
    /// A replay for each side that has one.
    pub replays: Vec<String>,
    /// Why the other sides have none. The notice, the row and the opened case all show these words.
    pub absences: Vec<String>,
}

/// For each row, what it opens. The rows are packed in `order`, until the next would pass `limit`.
pub(crate) fn pack_rows<P: Tools>(rows: &[Vec<Side>], order: &[usize], limit: usize) -> Vec<Opens> {
    let no_room = format!("worse cases fill the page's {} MB", limit as f64 / 1e6);
    let mut opens = vec![Opens { absences: vec![no_room], ..Opens::default() }; rows.len()];
    let mut bytes = 0;
    for batch in order.chunks(rayon::current_num_threads()) {
        let packed: Vec<_> = batch.par_iter().map(|&row| pack_row::<P>(&rows[row])).collect();
        for (&row, packed) in batch.iter().zip(packed) {
            let more: usize = packed.replays.iter().map(String::len).sum();
            if bytes > 0 && more > 0 && bytes + more > limit {
                return opens;
            }
            (opens[row], bytes) = (packed, bytes + more);
        }
    }
    opens
}

fn pack_row<P: Tools>(sides: &[Side]) -> Opens {
    // The sides have the same input, so any copy serves.
    let input = sides.iter().find_map(|side| side.case.input::<P>().ok());
    let mut opens = Opens::default();
    for side in sides {
        match pack_side::<P>(side, input.as_ref()) {
            Ok(replay) => opens.replays.push(replay),
            Err(cause) => opens.absences.push(format!("{}{cause}", side.run)),
        }
    }
    opens
}

/// The replay, or what follows the name of the run in a sentence on why there is none.
fn pack_side<P: Tools>(side: &Side, input: Option<&P::Input>) -> Result<String, &'static str> {
    let Side { case, title, .. } = side;
    let CaseRecord { verdict, detail, .. } = case.record;
    if case.files().is_ok_and(|[_, answer, _]| !answer.with_file_name("").exists()) {
        return Err(" keeps no answers");
    }
    let input = input.ok_or("'s input is lost or changed")?;
    let answer = &case.answer_bytes::<P>(input).or(Err("'s answer is lost or changed"))?;
    let picture = match verdict {
        Verdict::Ok | Verdict::Illegal => Picture::<P>::new(title, input, Some(answer)),
        Verdict::Missing => Picture::new(title, input, None),
        Verdict::Late | Verdict::Crashed | Verdict::Memory => {
            Picture::of_stopped(title, input, answer)
        }
    };
    // The picture says by itself why an answer is illegal.
    let failure = detail.as_ref().filter(|_| *detail != picture.fault().map(ToString::to_string));
    let failure = failure.map(|detail| format!("Failed as {verdict}: {detail}"));
    Ok(replay::pack(&picture, failure.as_deref(), &ends_of(&case.stderr())))
}

/// Some runtimes name the cause of a crash first, and some last.
fn ends_of(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let mut lines = Vec::from_iter(text.lines());
    if lines.len() > 2 * STDERR_LINES {
        lines.splice(STDERR_LINES..lines.len() - STDERR_LINES, ["[...]"]);
    }
    let shown = |line: &str| {
        let start = String::from_iter(line.chars().take(STDERR_LINE_CHARS));
        let more = if start.len() < line.len() { " [...]" } else { "" };
        Vec::from_iter(start.split('\t').map(printable)).join("\t") + more
    };
    Vec::from_iter(lines.into_iter().map(shown)).join("\n")
}
