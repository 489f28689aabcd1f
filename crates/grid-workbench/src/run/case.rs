//! One case of a batch, from its input to its line in the record.

use super::process::{Ending, Finished, Limits};
use super::{batch::Batch, figures::figures, program::Program, verdict};
use crate::files::{answer_limit, read_bytes, sha256};
use crate::record::{case_files, now};
use crate::writing::write_synced;
use crate::{Answers, Case, CaseRecord, InFile, StoredCase, Verdict};
use anyhow::{Result, ensure};
use grid_core::{Score, Tools};
use std::{fs, path::PathBuf, sync::atomic::AtomicBool};

/// The solver of a batch, ready for use.
pub(super) enum Source<'a> {
    Program(Program<'a>),
    Answers(&'a Answers),
}

/// What the cases of a running batch share.
pub(super) struct CaseRunner<'a> {
    pub batch: &'a Batch,
    pub dir: PathBuf,
    pub source: Source<'a>,
    pub template: CaseRecord,
    pub stop: &'a AtomicBool,
}

impl CaseRunner<'_> {
    /// Writes the files of `case` and returns its record, or `None` if it was interrupted.
    pub fn run<P: Tools>(&self, case: &Case, input_sha256: &str) -> Result<Option<CaseRecord>> {
        let [input_path, answer_path, log_path] = case_files(&self.dir, &case.file_name);
        let input = self.store_input::<P>(case, input_sha256)?;
        let limits = Limits {
            time: self.batch.time_limit,
            memory_bytes: self.batch.memory_limit_mib.saturating_mul(1 << 20),
            stdout_bytes: answer_limit::<P>(&input),
        };
        let mut record = CaseRecord { started: Some(now()), ..self.template.clone() };
        let finished = match &self.source {
            Source::Program(program) => {
                let Some(finished) = program.solve(&input_path, &limits, self.stop)? else {
                    return Ok(None);
                };
                program.files.check()?;
                fs::write(&log_path, &finished.stderr).in_file(&log_path)?;
                record.figures = figures(&finished.stderr);
                record.seconds = Some(finished.time.as_secs_f64());
                finished
            }
            Source::Answers(answers) => match answers.of_case.get(&case.file_name) {
                Some(path) => Finished::without_process(
                    Ending::Succeeded,
                    read_bytes(path, limits.stdout_bytes)?,
                ),
                None => Finished::without_process(Ending::Missing, Vec::new()),
            },
        };
        write_synced(&answer_path, &finished.stdout)?;

        let outcome = verdict::outcome::<P>(&input, &finished, &limits, &log_path);
        let (score, late_score, failure_score) = match outcome.verdict {
            Verdict::Ok => (outcome.score, None, None),
            _ => (None, outcome.score.map(Score::points), P::failure_score(&input)),
        };
        let is_claimed = || score.is_some() && verdict::claims_proof(&finished.stderr);
        Ok(Some(CaseRecord {
            case: case.file_name.clone(),
            input_sha256: input_sha256.into(),
            parameter: P::parameter(&input),
            verdict: outcome.verdict,
            score: score.map_or(0, Score::points),
            detail: outcome.detail,
            seed: case.seed(),
            optimal: self.batch.trusts_proofs.then(is_claimed),
            late_score,
            failure_score,
            warning: verdict::warning(&finished),
            cpu_seconds: finished.usage.cpu_seconds.map(|seconds| (seconds * 1e6).round() / 1e6),
            peak_memory_mib: finished.usage.peak_bytes.map(mib),
            answer_sha256: Some(sha256(&finished.stdout)),
            ..record
        }))
    }

    /// Whether the answer of a finished case is still the one that was judged.
    pub fn has_answer<P: Tools>(&self, case: &Case, record: &CaseRecord) -> Result<bool> {
        let input = self.store_input::<P>(case, &record.input_sha256)?;
        Ok(StoredCase { record, folder: &self.dir }.answer::<P>(&input).is_ok())
    }

    /// Gives a finished case its bound, if that is asked for and it has none.
    pub fn add_bound<P: Tools>(&self, record: &mut CaseRecord) -> Result<()> {
        self.batch.bounds.add_to::<P>(record, &self.dir, self.stop)
    }

    /// Loads the input, and sees to it that the run's folder has it in clean form.
    fn store_input<P: Tools>(&self, case: &Case, input_sha256: &str) -> Result<P::Input> {
        let [path, ..] = case_files(&self.dir, &case.file_name);
        let input = case.load::<P>()?;
        let text = input.to_string();
        let name = &case.file_name;
        ensure!(sha256(&text) == input_sha256, "the input {name} has changed, so the run stops");
        if !fs::read(&path).is_ok_and(|stored| stored == text.as_bytes()) {
            fs::write(&path, &text).in_file(&path)?;
        }
        Ok(input)
    }
}

/// Rounded up to a tenth, so that a size over a limit never shows as the limit.
fn mib(bytes: u64) -> f64 {
    (10.0 * bytes as f64 / f64::from(1 << 20)).ceil() / 10.0
}
