//! `gridlab verify`: a bound from the checker alone, and whether an answer meets it.

use super::{
    Standing, judgement_fields, read_answer, read_input, report_illegal, score_fields, score_lines,
};
use crate::console::{Status, print, print_json};
use anyhow::{Result, bail};
use clap::Args;
use grid_core::Tools;
use grid_workbench::{InFile, check_certificate, judge};
use serde_json::json;
use std::{io, path::PathBuf};

#[derive(Args)]
pub struct VerifyArgs {
    /// The input file
    input: PathBuf,
    /// The file that `gridlab bound --certificate` wrote; ice needs none
    certificate: Option<PathBuf>,
    /// Also score this answer, and say whether it is proven optimal
    #[arg(long, value_name = "ANSWER")]
    answer: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run<P: Tools>(args: &VerifyArgs) -> Result<Status> {
    let (name, input) = (P::NAME, read_input::<P>(&args.input)?);
    let bound = match (&args.certificate, P::NEEDS_CERTIFICATE) {
        (Some(path), true) => check_certificate::<P>(&input, path)?,
        (None, false) => P::verify(&input, &mut io::empty()).in_file(&args.input)?,
        (None, true) => bail!(
            "{name} needs a certificate, which `gridlab bound {name} INPUT --certificate FILE` writes"
        ),
        (Some(_), false) => bail!("{name} needs no certificate; give an answer after --answer"),
    };
    let (mut lines, mut fields) = (score_lines("Bound", bound), score_fields("bound", bound));
    let mut status = Status::Done;
    if let Some(path) = &args.answer {
        let answer = read_answer::<P>(&input, path)?;
        let judged = answer.clone().and_then(|answer| judge::<P>(&input, &answer));
        let mut standing = None;
        match &judged {
            Ok(score) => {
                let standing =
                    standing.insert(Standing::new::<P>(&input, &answer?, *score, bound)?);
                lines.push(standing.to_string());
                lines.extend(score_lines("Score", *score));
            }
            Err(fault) => {
                lines.push("Score = 0".into());
                status = report_illegal(path, fault);
            }
        }
        fields.extend(judgement_fields(&judged));
        fields.insert("gap".into(), json!(standing.map(|standing| standing.gap)));
        fields.insert("optimal".into(), json!(standing.is_some_and(|standing| standing.is_proven)));
    }
    match args.json {
        true => print_json(serde_json::to_string(&fields))?,
        false => print(lines.join("\n") + "\n")?,
    };
    Ok(status)
}
