//! Turning crates into modules of one file, as they build without features, tests or debug
//! assertions.

use super::words::imported_names;
use grid_core::Sources;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Item, Meta, Stmt, Token};
use syn::{parse::ParseStream, punctuated::Punctuated, visit_mut::VisitMut};

/// Which code is left out, besides what needs a feature or a test build.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strip {
    /// For our solver's bundle: debug assertions, and what is marked `not(bundled)`.
    Solver,
    /// For the crates under a user's program: debug assertions.
    Library,
    /// For that program: nothing.
    Program,
}

pub(super) fn flatten(crates: &[Sources], strip: Strip) -> syn::Result<TokenStream> {
    let names: Vec<&str> = crates.iter().map(|sources| sources.0).collect();
    let modules = crates.iter().map(|&(name, files)| {
        // The root's own attributes, such as a README as its documentation, stay behind.
        let items = load(files, "", &["lib.rs".into()], strip)?.items;
        let (module, body) = (format_ident!("{name}"), reroot(quote!(#(#items)*), name, &names));
        Ok(quote!(mod #module { #body }))
    });
    modules.collect()
}

/// The names that a crate's root exports only with a feature.
pub(super) fn feature_exports(&(_, files): &Sources) -> syn::Result<Vec<String>> {
    let roots = files.iter().filter(|file| file.0 == "lib.rs");
    let mut names = Vec::new();
    for item in syn::parse_file(&String::from_iter(roots.map(|file| file.1)))?.items {
        match &item {
            Item::Use(import) if !Strip::Library.keeps(&item) => {
                names.extend(imported_names(&import.tree).iter().map(ToString::to_string));
            }
            _ => {}
        }
    }
    Ok(names)
}

/// Parses whichever of `paths` exists, and inlines the modules that it declares from `folder`.
fn load(
    files: &[(&str, &str)],
    folder: &str,
    paths: &[String],
    mut strip: Strip,
) -> syn::Result<syn::File> {
    let missing = || {
        syn::Error::new(
            Span::call_site(),
            format!("{} is not among the exported sources", paths[0]),
        )
    };
    let (_, text) =
        files.iter().find(|file| paths.iter().any(|path| path == file.0)).ok_or_else(missing)?;
    let mut file = syn::parse_file(text)?;
    strip.visit_file_mut(&mut file);
    for item in &mut file.items {
        if let Item::Mod(module @ syn::ItemMod { content: None, .. }) = item {
            let stem = format!("{folder}{}", module.ident);
            let inner = load(
                files,
                &format!("{stem}/"),
                &[format!("{stem}.rs"), format!("{stem}/mod.rs")],
                strip,
            )?;
            module.attrs.extend(inner.attrs);
            (module.content, module.semi) = (Some((Default::default(), inner.items)), None);
        }
    }
    Ok(file)
}

impl VisitMut for Strip {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        file.items.retain(|item| self.keeps(item));
        syn::visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        module.content.iter_mut().for_each(|(_, items)| items.retain(|item| self.keeps(item)));
        syn::visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(|member| self.keeps(member));
        syn::visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        let named = std::mem::take(&mut fields.named).into_iter();
        fields.named = named.filter(|field| self.keeps(field)).collect();
        syn::visit_mut::visit_fields_named_mut(self, fields);
    }

    fn visit_expr_struct_mut(&mut self, value: &mut syn::ExprStruct) {
        let fields = std::mem::take(&mut value.fields).into_pairs();
        value.fields = fields.filter(|field| self.keeps(field.value())).collect();
        syn::visit_mut::visit_expr_struct_mut(self, value);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        const DEBUG_ONLY: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];
        block.stmts.retain(|statement| match statement {
            Stmt::Macro(call) if DEBUG_ONLY.iter().any(|name| call.mac.path.is_ident(name)) => {
                *self == Strip::Program
            }
            other => self.keeps(other),
        });
        syn::visit_mut::visit_block_mut(self, block);
    }

    /// What is left has met these conditions, and cargo would warn of the unknown names in them.
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| {
            let is_unmet = attribute.path().is_ident("cfg_attr")
                && condition(attribute).is_some_and(|condition| self.rules_out(&condition));
            !is_unmet && !condition(attribute).is_some_and(|condition| is_not_bundled(&condition))
        });
    }
}

impl Strip {
    fn keeps(self, item: &impl ToTokens) -> bool {
        let attributes = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input)?;
            input.parse::<TokenStream>().map(|_| attributes)
        };
        let attributes =
            syn::parse::Parser::parse2(attributes, item.to_token_stream()).unwrap_or_default();
        let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        !conditions.filter_map(condition).any(|condition| self.rules_out(&condition))
    }

    /// Conditions other than these are left to the compiler.
    fn rules_out(self, condition: &Meta) -> bool {
        let needs_build_flag =
            ["feature", "test"].iter().any(|name| condition.path().is_ident(name));
        needs_build_flag || self == Strip::Solver && is_not_bundled(condition)
    }
}

/// The condition of a `cfg` or a `cfg_attr`.
fn condition(attribute: &Attribute) -> Option<Meta> {
    let is_conditional = ["cfg", "cfg_attr"].iter().any(|name| attribute.path().is_ident(name));
    let parts = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    parts.into_iter().next().filter(|_| is_conditional)
}

fn is_not_bundled(condition: &Meta) -> bool {
    matches!(condition, Meta::List(list) if list.path.is_ident("not") && list.tokens.to_string() == "bundled")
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
        let flat =
            flatten(&[APP, ("base", &[("lib.rs", "pub fn ok() {}")])], Strip::Solver).unwrap();
        let expected = "mod app { mod outer { mod inner { use crate::app::top; } }
            pub fn top() { assert!(crate::base::ok()) } } mod base { pub fn ok() {} }";
        assert_eq!(tokens(&flat.to_string()).replace(' ', ""), tokens(expected).replace(' ', ""));
    }

    #[test]
    fn what_needs_a_feature_a_test_or_a_debug_build_is_left_out() {
        const CODE: &str = r#"#[cfg(test)] mod tests; #[cfg(feature = "a")] mod a;
            #[cfg_attr(feature = "a", derive(A))] struct S { #[cfg(feature = "a")] x: u8 }
            impl S { #[cfg(feature = "a")] fn f() {} #[cfg(unix)] fn g() { debug_assert!(no); } }"#;
        let flat = flatten(&[("app", &[("lib.rs", CODE)])], Strip::Solver).unwrap();
        let expected = "mod app { struct S {} impl S { #[cfg(unix)] fn g() {} } }";
        assert_eq!(tokens(&flat.to_string()), tokens(expected));
    }

    #[test]
    fn what_is_marked_as_not_bundled_stays_only_for_a_users_program() {
        const CODE: &str = "#[cfg(not(bundled))] mod proof;
            fn f() { #[cfg(not(bundled))] let a = 1; #[cfg(not(bundled))] g(a); #[cfg(not(unix))] h(); }";
        let flat = flatten(&[("app", &[("lib.rs", CODE)])], Strip::Solver).unwrap();
        assert_eq!(
            tokens(&flat.to_string()),
            tokens("mod app { fn f() { #[cfg(not(unix))] h(); } }")
        );
        let sources = ("app", &[("lib.rs", CODE), ("proof.rs", "")][..]);
        assert_eq!(
            tokens(&flatten(&[sources], Strip::Library).unwrap().to_string()),
            tokens("mod app { mod proof {} fn f() { let a = 1; g(a); #[cfg(not(unix))] h(); } }")
        );
    }

    #[test]
    fn a_file_that_is_not_listed_is_named() {
        let error = flatten(&[("app", &[("lib.rs", "mod lost;")])], Strip::Solver).unwrap_err();
        assert_eq!(error.to_string(), "lost.rs is not among the exported sources");
    }
}
