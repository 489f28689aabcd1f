//! Turning crates into modules of one file, as they build without features or tests.

use grid_core::Sources;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Item, Meta, parse::ParseStream};

pub(super) fn flatten(crates: &[Sources]) -> syn::Result<TokenStream> {
    let names: Vec<&str> = crates.iter().map(|sources| sources.0).collect();
    let modules = crates.iter().map(|&(name, files)| {
        // The root's own attributes, such as a README as its documentation, stay behind.
        let items = load(files, "", &["lib.rs".into()])?.items;
        let (module, body) = (format_ident!("{name}"), reroot(quote!(#(#items)*), name, &names));
        Ok(quote!(mod #module { #body }))
    });
    modules.collect()
}

/// Parses whichever of `paths` exists, and inlines the modules that it declares from `folder`.
fn load(files: &[(&str, &str)], folder: &str, paths: &[String]) -> syn::Result<syn::File> {
    let missing = || {
        syn::Error::new(
            Span::call_site(),
            format!("{} is not among the exported sources", paths[0]),
        )
    };
    let (_, text) =
        files.iter().find(|file| paths.iter().any(|path| path == file.0)).ok_or_else(missing)?;
    let mut file = syn::parse_file(text)?;
    file.items.retain(is_compiled);
    for item in &mut file.items {
        match item {
            Item::Mod(module) if module.content.is_none() => {
                let stem = format!("{folder}{}", module.ident);
                let inner = load(
                    files,
                    &format!("{stem}/"),
                    &[format!("{stem}.rs"), format!("{stem}/mod.rs")],
                )?;
                module.attrs.extend(inner.attrs);
                (module.content, module.semi) = (Some((Default::default(), inner.items)), None);
            }
            Item::Impl(block) => block.items.retain(is_compiled),
            _ => {}
        }
    }
    Ok(file)
}

/// False for what needs a feature or a test build. Other conditions are left to the compiler.
fn is_compiled(item: &impl ToTokens) -> bool {
    let attributes = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes =
        syn::parse::Parser::parse2(attributes, item.to_token_stream()).unwrap_or_default();
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    !conditions
        .filter_map(|attribute| attribute.parse_args::<Meta>().ok())
        .any(|condition| condition.path().is_ident("feature") || condition.path().is_ident("test"))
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
            TokenTree::Ident(word) if starts_path && word == "crate" => {
                let own = format_ident!("{own}");
                quote!(crate::#own)
            }
            TokenTree::Ident(word) if starts_path && crates.iter().any(|name| word == name) => {
                quote!(crate::#word)
            }
            other => other.into(),
        });
    }
    rerooted
}
