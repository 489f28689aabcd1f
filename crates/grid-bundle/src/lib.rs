//! Flattening a program and the crates that it needs into one file for a judge.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | A program's files as one text |
//! | `program` | Whether a judge can build the program, and what it uses |
//! | `flatten` | Turning crates into modules |
//! | `words`, `declarations` | The names that code uses, and those that it declares |
//! | `prune`, `functions` | Dropping what is not used |
//! | `merge`, `rename`, `minify` | Saving bytes, if the judge's limit calls for it |

mod declarations;
mod flatten;
mod functions;
mod merge;
mod minify;
mod program;
mod prune;
mod rename;
mod source;
#[cfg(test)]
mod tests;
mod words;

pub use source::Source;

use anyhow::{Result, ensure};
use flatten::{Strip, feature_exports, flatten};
use grid_core::Tools;
use program::Program;
use quote::ToTokens;
use std::time::Duration;

/// The bundle of a program that reads stdin, and runs our solver for `time_limit`.
pub fn bundle_solver<P: Tools>(time_limit: Duration) -> Result<String> {
    let (solver, millis) = (P::SOURCES[0].0, time_limit.as_millis());
    let program = format!(
        r#"use std::{{error::Error, io::{{self, Write}}, time::{{Duration, Instant}}}};

fn main() -> Result<(), Box<dyn Error>> {{
    let due = Instant::now() + Duration::from_millis({millis});
    let input = io::read_to_string(io::stdin())?.parse()?;
    let settings = {solver}::Options::default().time_limit(due - Instant::now());
    Ok(write!(io::stdout(), "{{}}", {solver}::solve_with(&input, &settings))?)
}}"#
    );
    bundle::<P>(&Source::load("main.rs".as_ref(), &|_| Ok(program.clone()))?)
}

/// A program, followed by what it uses of the problem's crates. A program that needs more than those crates
/// without their features, and what the judge has, is refused.
///
/// As far as the judge's size limit calls for it, the crates are minified, then they lose what is marked
/// `not(bundled)`, and last the program is minified. Until then it keeps its lines.
pub fn bundle<P: Tools>(source: &Source) -> Result<String> {
    let crate_names: Vec<&str> = P::SOURCES.iter().map(|sources| sources.0).collect();
    let gated: Vec<_> = P::SOURCES.iter().map(feature_exports).collect::<Result<_>>()?;
    let program = Program::new(&source.text, &crate_names, &gated.concat(), P::JUDGE.crates)
        .map_err(|error| source.locate(error))?;
    let whole = flatten(P::SOURCES, Strip::Nothing)?;
    append::<P>(&program, &program.text, &whole).or_else(|_| {
        let crates = &flatten(P::SOURCES, Strip::Optional)?;
        append::<P>(&program, &program.text, crates).or_else(|_| {
            let tokens = syn::parse_file(&program.text)?.into_token_stream();
            append::<P>(&program, &minify::minify(tokens), crates)
        })
    })
}

/// `text`, which is a form of `program`, and then what that uses of `crates`. Those are laid out if that
/// fits, and otherwise minified.
fn append<P: Tools>(program: &Program, text: &str, crates: &syn::File) -> Result<String> {
    let (text, version, limit) =
        (text.trim_end(), env!("CARGO_PKG_VERSION"), P::JUDGE.source_limit);
    let opening =
        format!("{text}\n\n// gridlab {version}, {}: {}. MIT licence.\n", P::NAME, P::SUMMARY);
    let mut used = crates.clone();
    prune::prune(&mut used, program.roots(crates));
    let modules = used.items;
    let used = syn::parse_quote!(#(#[allow(unused, private_interfaces)] #modules)*);
    let readable = opening.clone() + &prettyplease::unparse(&used);
    if readable.len() <= limit {
        return Ok(readable);
    }
    let merged = merge::merge(&used, &program.words);
    let renamed = rename::rename(merged.as_ref().unwrap_or(&used), &program.words);
    let small = opening + &minify::minify(renamed);
    let obstacle = merged.err().map_or(String::new(), |obstacle| format!("; {obstacle}"));
    ensure!(
        small.len() <= limit,
        "the bundle has {} bytes, but the judge takes {limit}{obstacle}",
        small.len()
    );
    Ok(small)
}
