//! Flattening a solver and the crates that it needs into one file for a judge.

mod flatten;
mod merge;
mod minify;
mod prune;
mod rename;
mod words;

use crate::Error;
use grid_core::Bundle;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::time::Duration;

/// One Rust file that needs only `std`, reads stdin, and solves within `time_limit`.
/// It is laid out and documented if the judge's size limit allows, and minified otherwise.
pub fn bundle<P: Bundle>(time_limit: Duration) -> Result<String, Error> {
    let broken = |error: syn::Error| Error::Refused(format!("cannot bundle {}: {error}", P::NAME));
    let crates = flatten::flatten(P::SOURCES).map_err(broken)?;
    let main = main(P::SOURCES[0].0, time_limit);
    let mut file: syn::File =
        syn::parse2(quote!(#![allow(unused, private_interfaces)] #main #crates)).map_err(broken)?;
    prune::prune(&mut file);

    let header = format!(
        "// gridlab {}, {}: {}. MIT licence.\n",
        env!("CARGO_PKG_VERSION"),
        P::NAME,
        P::SUMMARY
    );
    let readable = header.clone() + &prettyplease::unparse(&file);
    if readable.len() <= P::SOURCE_LIMIT {
        return Ok(readable);
    }
    let small = header + &minify::minify(rename::rename(&merge::merge(&file).unwrap_or(file)));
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
