//! Flattening a program and the crates that it needs into one file for a judge.

mod flatten;
mod functions;
mod merge;
mod minify;
mod program;
mod prune;
mod rename;
mod words;

use crate::{Error, files::read_text};
use flatten::{Strip, feature_exports, flatten};
use grid_core::Bundle;
use proc_macro2::TokenStream;
use program::Program;
use quote::{ToTokens, format_ident, quote};
use std::{path::Path, time::Duration};
use words::Mentions;

/// One Rust file that needs only `std`, reads stdin, and solves within `time_limit`.
/// It is laid out and documented if the judge's size limit allows, and minified otherwise.
pub fn bundle<P: Bundle>(time_limit: Duration) -> Result<String, Error> {
    let crates = flatten(P::SOURCES, Strip::Solver).map_err(broken::<P>)?;
    let main = main(P::SOURCES[0].0, time_limit);
    let mut file: syn::File =
        syn::parse2(quote!(#![allow(unused, private_interfaces)] #main #crates))
            .map_err(broken::<P>)?;
    prune::prune(&mut file, Mentions::of(&quote!(main)));
    fit::<P>(&header::<P>(), file, |file| rename::rename(&merge::merge(&file).unwrap_or(file), &[]))
}

/// The one-file program at `path`, followed by what it uses of the problem's crates. A program that
/// needs more than `std` and those crates without their features is refused.
///
/// As far as the judge's size limit calls for it, the crates are minified, then they lose what our
/// solver's bundle lacks too, and last the program is minified. Until then it keeps its lines.
pub fn bundle_program<P: Bundle>(path: &Path) -> Result<String, Error> {
    let crate_names: Vec<&str> = P::SOURCES.iter().map(|sources| sources.0).collect();
    let gated: syn::Result<Vec<_>> = P::SOURCES.iter().map(feature_exports).collect();
    let gated = gated.map_err(broken::<P>)?.concat();
    let program =
        Program::new(&read_text(path)?, &crate_names, &gated).map_err(Error::parse(path))?;

    let load = |strip| flatten(P::SOURCES, strip).and_then(syn::parse2).map_err(broken::<P>);
    let whole: syn::File = load(Strip::Library)?;
    append::<P>(&program, &program.text, &whole).or_else(|_| {
        let part = load(Strip::Solver)?;
        let crates = if program.can_do_with(&part, &whole) { &part } else { &whole };
        append::<P>(&program, &program.text, crates).or_else(|_| {
            let tokens = syn::parse_file(&program.text).map_err(broken::<P>)?.into_token_stream();
            append::<P>(&program, &minify::minify(tokens), crates)
        })
    })
}

/// `text`, which is a form of `program`, and then what that uses of `crates`.
fn append<P: Bundle>(program: &Program, text: &str, crates: &syn::File) -> Result<String, Error> {
    let mut used = crates.clone();
    prune::prune(&mut used, program.roots(crates));
    let modules = used.items;
    let used = syn::parse_quote!(#(#[allow(unused, private_interfaces)] #modules)*);
    fit::<P>(&format!("{}\n\n{}", text.trim_end(), header::<P>()), used, |used| {
        let merged = merge::merge_for_program(&used, &program.words);
        rename::rename(&merged.unwrap_or(used), &program.words)
    })
}

fn broken<P: Bundle>(error: syn::Error) -> Error {
    Error::Refused(format!("cannot bundle {}: {error}", P::NAME))
}

fn header<P: Bundle>() -> String {
    format!("// gridlab {}, {}: {}. MIT licence.\n", env!("CARGO_PKG_VERSION"), P::NAME, P::SUMMARY)
}

/// `opening` and then `code`, which is laid out if that fits, and otherwise shortened and minified.
fn fit<P: Bundle>(
    opening: &str,
    code: syn::File,
    shorten: impl FnOnce(syn::File) -> TokenStream,
) -> Result<String, Error> {
    let readable = opening.to_owned() + &prettyplease::unparse(&code);
    if readable.len() <= P::SOURCE_LIMIT {
        return Ok(readable);
    }
    let small = opening.to_owned() + &minify::minify(shorten(code));
    if small.len() > P::SOURCE_LIMIT {
        return Err(Error::Refused(format!(
            "the bundle has {} bytes, but the judge takes {}",
            small.len(),
            P::SOURCE_LIMIT
        )));
    }
    Ok(small)
}

fn main(problem_crate: &str, time_limit: Duration) -> TokenStream {
    let solver = format_ident!("{problem_crate}");
    let millis = proc_macro2::Literal::u128_unsuffixed(time_limit.as_millis());
    quote! {
        fn main() -> Result<(), Box<dyn std::error::Error>> {
            /// Counted from here until the answer is ready to print.
            const TIME_LIMIT: std::time::Duration = std::time::Duration::from_millis(#millis);
            use std::io::Write;
            let started = std::time::Instant::now();
            let input: #solver::Input = std::io::read_to_string(std::io::stdin())?.parse()?;
            let left = TIME_LIMIT.saturating_sub(started.elapsed());
            let output = #solver::solve_with(&input, &#solver::Options::default().time_limit(left));
            Ok(write!(std::io::stdout(), "{output}")?)
        }
    }
}
