//! Flattening a program and the crates that it needs into one file for a judge.
//!
//! | Module | Job |
//! |---|---|
//! | `package`, `cfg` | What Cargo would build, and what of it a judge compiles |
//! | `source`, `inline` | A crate's files as one text |
//! | `link`, `flatten` | Turning the user's crates into modules, and ours |
//! | `words`, `declarations` | The names that code uses, and those that it declares |
//! | `usage`, `prune` | Dropping what is not used of our crates |
//! | `merge`, `rename`, `minify` | Saving bytes, if the judge's limit calls for it |
//! | `check` | Asking the compiler whether the result builds |

mod cfg;
mod check;
mod declarations;
mod flatten;
mod inline;
mod link;
mod merge;
mod minify;
mod package;
mod prune;
mod rename;
mod source;
#[cfg(test)]
mod tests;
mod usage;
mod words;

use anyhow::{Result, ensure};
use flatten::{flatten, without_optional_code};
use grid_core::Tools;
use quote::ToTokens;
use std::{path::Path, time::Duration};
use {cfg::Cfg, inline::Read, minify::minify, package::Project, source::Source};

/// A user's program as one file.
pub struct Bundle {
    /// The file.
    pub text: String,
    /// Why the compiler could not check it, if it could not.
    pub unchecked: Option<String>,
}

/// The bundle of a program that reads stdin, and runs our solver for `time_limit`.
pub fn bundle_solver<P: Tools>(time_limit: Duration) -> Result<String> {
    let (solver, millis) = (link::module_of(P::SOURCES[0].0), time_limit.as_millis());
    let program = format!(
        r#"use std::{{error::Error, io::{{self, Write}}, time::{{Duration, Instant}}}};

fn main() -> Result<(), Box<dyn Error>> {{
    let due = Instant::now() + Duration::from_millis({millis});
    let input = io::read_to_string(io::stdin())?.parse()?;
    let settings = {solver}::Options::default().time_limit(due - Instant::now());
    Ok(write!(io::stdout(), "{{}}", {solver}::solve_with(&input, &settings))?)
}}
"#
    );
    let (program, ours) = fit::<P>(&program.into(), &Project::default(), &|_| Ok(None))?;
    Ok(program + &ours)
}

/// The program whose `main` is in the file at `main`, followed by the libraries that it names, and by what it
/// uses of our crates. `read` gives a file's text. A bundle that does not compile is an error.
pub fn bundle<P: Tools>(main: &Path, read: &dyn Fn(&Path) -> Result<String>) -> Result<Bundle> {
    let (cfg, read) =
        (&Cfg::of(&P::JUDGE), &|path: &Path| path.exists().then(|| read(path)).transpose());
    let project = Project::find(main, cfg)?;
    let source = link::link::<P>(&project, cfg, read)?;
    let (program, ours) = fit::<P>(&source, &project, read)?;

    // Only before it is minified does the program have lines for an error to name.
    let (is_minified, text) = (program != source.text, program + &ours);
    let mut unchecked = check::check(&source.then(ours), &P::JUDGE)?;
    if is_minified {
        unchecked = check::check(&(&text).into(), &P::JUDGE)?;
    }
    Ok(Bundle { text, unchecked })
}

/// The text of a program, and that of what it uses of our crates. As far as the judge's size limit calls for
/// it, the crates are minified, then they lose their optional code, and last the program is minified.
fn fit<P: Tools>(program: &Source, project: &Project, read: Read) -> Result<(String, String)> {
    let (cfg, limit) = (Cfg::of(&P::JUDGE), P::JUDGE.source_limit);
    let code = cfg.apply(inline::parse(program)?);
    let words = words::words_of(&code);
    let is_named = P::SOURCES.iter().any(|(name, _)| words.contains(&link::module_of(name)));
    let crates = flatten(if is_named { P::SOURCES } else { &[] }, project, &cfg, read)?;
    let version = env!("CARGO_PKG_VERSION");
    let notice = format!("\n// gridlab {version}, {}: {}. MIT licence.\n", P::NAME, P::SUMMARY);

    let append = |text: String, crates: &syn::File| {
        let mut used = crates.clone();
        prune::prune(&mut used, usage::roots(&code, crates));
        let (mut ours, mut obstacle) = (String::new(), String::new());
        for item in &mut used.items {
            let syn::Item::Mod(module) = item else { continue };
            module.attrs.insert(0, syn::parse_quote!(#[allow(unused, private_interfaces)]));
        }
        if !used.items.is_empty() {
            ours = notice.clone() + &prettyplease::unparse(&used);
            if text.len() + ours.len() > limit {
                let merged = merge::merge(&used, &words)
                    .inspect_err(|error| obstacle = format!("; {error}"));
                ours = notice.clone() + &minify(rename::rename(&merged.unwrap_or(used), &words));
            }
        }
        let bytes = text.len() + ours.len();
        ensure!(
            bytes <= limit,
            "the bundle has {bytes} bytes, but the judge takes {limit}{obstacle}"
        );
        Ok((text, ours))
    };
    append(program.text.clone(), &cfg.apply(crates.clone())).or_else(|_| {
        let crates = &without_optional_code(crates, &cfg);
        append(program.text.clone(), crates)
            .or_else(|_| append(minify(code.to_token_stream()), crates))
    })
}
