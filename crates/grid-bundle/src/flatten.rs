//! Turning our own crates into modules of one file, as they build without features.

use crate::inline::{Read, inline, parse};
use crate::{cfg::Cfg, link::module_of, package::Project};
use anyhow::Result;
use grid_core::tools::Sources;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::path::Path;
use syn::{Stmt, visit_mut::VisitMut};

/// The crates with their conditions still in them. One that the project has on disk is read from there, as
/// it may differ from our copy.
pub(super) fn flatten(
    crates: &[Sources],
    project: &Project,
    cfg: &Cfg,
    read: Read,
) -> Result<syn::File> {
    let names: Vec<&str> = crates.iter().map(|sources| sources.0).collect();
    let mut modules = TokenStream::new();
    for (name, files) in crates {
        let embedded = |path: &Path| {
            Ok(files.get_file(path).and_then(|file| Some(file.contents_utf8()?.into())))
        };
        let source = match project.libraries.get(*name) {
            Some(library) => inline(&library.root, cfg, read)?,
            None => inline("lib.rs".as_ref(), cfg, &embedded)?,
        };
        // The root's own attributes, such as its documentation, stay behind.
        let items = parse(&source)?.items;
        let module = format_ident!("{}", module_of(name));
        let body = reroot(quote!(#(#items)*), name, &names);
        modules.extend(quote!(pub mod #module { #body }));
    }
    Ok(syn::parse2(modules)?)
}

/// The crates without their debug assertions, and without what is marked `not(bundled)`.
pub(super) fn without_optional_code(crates: syn::File, cfg: &Cfg) -> syn::File {
    let mut crates = cfg.with(["bundled"]).apply(crates);
    DropDebugAssertions.visit_file_mut(&mut crates);
    crates
}

struct DropDebugAssertions;

impl VisitMut for DropDebugAssertions {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        const DEBUG_ONLY: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];
        let is_debug_only =
            |call: &syn::Macro| DEBUG_ONLY.iter().any(|name| call.path.is_ident(name));
        block.stmts.retain(
            |statement| !matches!(statement, Stmt::Macro(call) if is_debug_only(&call.mac)),
        );
        syn::visit_mut::visit_block_mut(self, block);
    }
}

/// Redirects paths that start at `crate` or at one of `crates` to the modules that replace them.
/// It works on tokens so as to reach inside macro calls.
fn reroot(tokens: TokenStream, own: &str, crates: &[&str]) -> TokenStream {
    let mut tokens = tokens.into_iter().peekable();
    let mut rerooted = TokenStream::new();
    while let Some(token) = tokens.next() {
        let starts_path =
            matches!(tokens.peek(), Some(TokenTree::Punct(next)) if next.as_char() == ':');
        rerooted.extend(match token {
            // In one file, how far an item is visible no longer matters.
            TokenTree::Ident(word) if word == "pub" => {
                tokens.next_if(|scope| matches!(scope.to_string().as_str(), "(crate)" | "(super)"));
                quote!(pub)
            }
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), reroot(group.stream(), own, crates))
                    .into_token_stream()
            }
            TokenTree::Ident(word)
                if starts_path && (word == "crate" || crates.iter().any(|name| word == name)) =>
            {
                let name = if word == "crate" { own.into() } else { word.to_string() };
                let module = format_ident!("{}", module_of(&name));
                quote!(crate::#module)
            }
            other => other.into(),
        });
    }
    rerooted
}
