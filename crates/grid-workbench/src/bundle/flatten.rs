//! Turning crates into modules of one file, as they build without features, tests or debug
//! assertions.

use grid_core::Sources;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Item, Meta, Stmt, parse::ParseStream, visit_mut::VisitMut};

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
    Uncompiled.visit_file_mut(&mut file);
    for item in &mut file.items {
        if let Item::Mod(module @ syn::ItemMod { content: None, .. }) = item {
            let stem = format!("{folder}{}", module.ident);
            let inner = load(
                files,
                &format!("{stem}/"),
                &[format!("{stem}.rs"), format!("{stem}/mod.rs")],
            )?;
            module.attrs.extend(inner.attrs);
            (module.content, module.semi) = (Some((Default::default(), inner.items)), None);
        }
    }
    Ok(file)
}

/// Removes what a judge would not compile.
struct Uncompiled;

impl VisitMut for Uncompiled {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        file.items.retain(is_compiled);
        syn::visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(is_compiled);
        syn::visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        fields.named = std::mem::take(&mut fields.named).into_iter().filter(is_compiled).collect();
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        const DEBUG_ONLY: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];
        block.stmts.retain(|statement| match statement {
            Stmt::Macro(call) => !DEBUG_ONLY.iter().any(|name| call.mac.path.is_ident(name)),
            other => is_compiled(other),
        });
        syn::visit_mut::visit_block_mut(self, block);
    }
}

/// False for what needs a feature or a test build, and for what is marked `not(bundled)`. Other
/// conditions are left to the compiler.
fn is_compiled(item: &impl ToTokens) -> bool {
    let attributes = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes =
        syn::parse::Parser::parse2(attributes, item.to_token_stream()).unwrap_or_default();
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    let is_unmet = |condition: Meta| match condition.require_list() {
        Ok(list) => list.path.is_ident("not") && list.tokens.to_string() == "bundled",
        Err(_) => condition.path().is_ident("feature") || condition.path().is_ident("test"),
    };
    !conditions.filter_map(|attribute| attribute.parse_args::<Meta>().ok()).any(is_unmet)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(code: &str) -> String {
        syn::parse_file(code).unwrap().to_token_stream().to_string()
    }

    #[test]
    fn files_become_modules_and_paths_start_at_the_new_root() {
        const APP: Sources = (
            "app",
            &[
                ("lib.rs", "mod outer; pub(crate) fn top() { assert!(base::ok()) }"),
                ("outer/mod.rs", "mod inner;"),
                ("outer/inner.rs", "use crate::top;"),
            ],
        );
        let flat = flatten(&[APP, ("base", &[("lib.rs", "pub fn ok() {}")])]).unwrap();
        let expected = "mod app { mod outer { mod inner { use crate::app::top; } }
            pub fn top() { assert!(crate::base::ok()) } } mod base { pub fn ok() {} }";
        assert_eq!(tokens(&flat.to_string()).replace(' ', ""), tokens(expected).replace(' ', ""));
    }

    #[test]
    fn what_needs_a_feature_a_test_or_a_debug_build_is_left_out() {
        const CODE: &str = r#"#[cfg(test)] mod tests; #[cfg(feature = "a")] mod a;
            struct S { #[cfg(feature = "a")] x: u8 }
            impl S { #[cfg(feature = "a")] fn f() {} #[cfg(unix)] fn g() { debug_assert!(no); } }"#;
        let flat = flatten(&[("app", &[("lib.rs", CODE)])]).unwrap();
        let expected = "mod app { struct S {} impl S { #[cfg(unix)] fn g() {} } }";
        assert_eq!(tokens(&flat.to_string()), tokens(expected));
    }

    #[test]
    fn what_is_marked_as_not_bundled_is_left_out() {
        const CODE: &str = "#[cfg(not(bundled))] mod proof;
            fn f() { #[cfg(not(bundled))] let a = 1; #[cfg(not(bundled))] g(a); #[cfg(not(unix))] h(); }";
        let flat = flatten(&[("app", &[("lib.rs", CODE)])]).unwrap();
        assert_eq!(
            tokens(&flat.to_string()),
            tokens("mod app { fn f() { #[cfg(not(unix))] h(); } }")
        );
    }

    #[test]
    fn a_file_that_is_not_listed_is_named() {
        let error = flatten(&[("app", &[("lib.rs", "mod lost;")])]).unwrap_err();
        assert_eq!(error.to_string(), "lost.rs is not among the exported sources");
    }
}
