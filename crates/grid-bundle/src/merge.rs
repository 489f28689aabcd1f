//! Merging all modules into one, which spares their imports, paths and visibilities.

use super::declarations::{modules, removable_name};
use super::words::{ends_with, starts_with};
use anyhow::{Result, bail, ensure};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::collections::{BTreeMap, HashSet};
use syn::{Item, UseTree, Visibility, parse_quote};

/// The commonest types of the prelude, and aliases for them, which the renaming can then shorten.
const ALIASES: [(&str, &str, &str); 8] = [
    ("usize", "UsizeAlias", ""),
    ("u32", "U32Alias", ""),
    ("i64", "I64Alias", ""),
    ("f64", "F64Alias", ""),
    ("Result", "ResultAlias", "<T, E>"),
    ("bool", "BoolAlias", ""),
    ("Vec", "VecAlias", "<T>"),
    ("Option", "OptionAlias", "<T>"),
];

/// The modules of `crates` as one, which also answers to their names for a program with these words.
/// It fails if two of them declare or import the same name.
pub(super) fn merge(crates: &syn::File, words: &[String]) -> Result<syn::File> {
    let mut merged = Merged { words, ..Merged::default() };
    merged.modules.extend(["crate", "super"].map(String::from));
    merged.add(&crates.items)?;
    let (imports, items) = (merged.imports.values(), &merged.items);
    let items = merged.shorten_paths(quote!(#(#items)*));
    let aliases = ALIASES
        .map(|(name, alias, generics)| format!("type {alias}{generics} = {name}{generics};"));
    let aliases = syn::parse_file(&aliases.concat())?;

    let is_named = |module: &&syn::ItemMod| words.contains(&module.ident.to_string());
    let (mut outer, mut inner) = (Vec::new(), Vec::new());
    for module in modules(&crates.items) {
        outer.extend(Some(module).filter(is_named).map(|module| &module.ident));
        let public = module.content.iter().flat_map(|(_, items)| modules(items));
        let public = public.filter(|module| matches!(module.vis, Visibility::Public(_)));
        inner.extend(public.filter(is_named).map(|module| &module.ident));
    }
    Ok(parse_quote! {
        #(use merged_crates as #outer;)*
        #[allow(unused, private_interfaces)]
        mod merged_crates {
            #(pub(crate) use super::merged_crates as #inner;)*
            use std::{#(#imports),*}; #items #aliases
        }
    })
}

#[derive(Default)]
struct Merged<'a> {
    /// Those of the program.
    words: &'a [String],
    items: Vec<&'a Item>,
    names: HashSet<String>,
    modules: HashSet<String>,
    /// By the name that each brings in, the paths that are imported from `std`.
    imports: BTreeMap<String, TokenStream>,
}

impl<'a> Merged<'a> {
    fn add(&mut self, items: &'a [Item]) -> Result<()> {
        for item in items {
            match item {
                Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) => {
                    self.modules.insert(ident.to_string());
                    self.add(inner)?;
                }
                Item::Use(syn::ItemUse { tree: UseTree::Path(root), .. })
                    if root.ident == "std" =>
                {
                    self.import(&[], &root.tree)?;
                }
                Item::Use(_) => {}
                _ => {
                    removable_name(item).map_or(Ok(()), |name| self.claim(name))?;
                    self.items.push(item);
                }
            }
        }
        Ok(())
    }

    fn claim(&mut self, name: &syn::Ident) -> Result<()> {
        ensure!(
            self.names.insert(name.to_string()),
            "two modules have a `{name}`, so the modules cannot be merged"
        );
        Ok(())
    }

    fn import(&mut self, parents: &[&syn::Ident], tree: &UseTree) -> Result<()> {
        match tree {
            UseTree::Path(path) => self.import(&[parents, &[&path.ident]].concat(), &path.tree),
            UseTree::Group(group) => {
                group.items.iter().try_for_each(|tree| self.import(parents, tree))
            }
            UseTree::Name(syn::UseName { ident }) if ident != "self" => {
                let path = quote!(#(#parents::)* #ident);
                match self.imports.insert(ident.to_string(), path.clone()) {
                    Some(earlier) if earlier.to_string() == path.to_string() => Ok(()),
                    _ => self.claim(ident),
                }
            }
            _ => bail!(
                "a module imports `{}`, so the modules cannot be merged",
                tree.to_token_stream()
            ),
        }
    }

    /// Whether the declaration that starts with `tokens` has a name that the program uses. A type always
    /// counts, as a program can hold one without naming it.
    fn must_be_public(&self, tokens: &[TokenTree]) -> bool {
        let mut words = tokens.iter().map(TokenTree::to_string);
        let name = words.find(|word| !["const", "fn", "type"].contains(&word.as_str()));
        name.is_some_and(|name| {
            ["struct", "enum", "trait"].contains(&&*name) || self.words.contains(&name)
        })
    }

    /// Drops each needless `pub`, and our modules from the start of each path, and puts in the aliases.
    /// It works on tokens so as to reach inside macro calls.
    fn shorten_paths(&self, tokens: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut kept: Vec<TokenTree> = Vec::new();
        let mut rest = &tokens[..];
        while let [token, later @ ..] = rest {
            rest = later;
            let is_in_path = ends_with(&kept, "::");
            match token {
                TokenTree::Group(group) => kept
                    .push(Group::new(group.delimiter(), self.shorten_paths(group.stream())).into()),
                TokenTree::Ident(word) if word == "pub" && !self.must_be_public(later) => {}
                TokenTree::Ident(word)
                    if self.modules.contains(&word.to_string())
                        && starts_with(later, "::")
                        && matches!(later.get(2), Some(TokenTree::Ident(_)))
                        && !is_in_path =>
                {
                    rest = &later[2..];
                }
                TokenTree::Ident(word) => {
                    kept.push(
                        match ALIASES.iter().find(|(name, ..)| word == name && !is_in_path) {
                            Some((_, alias, _)) => format_ident!("{alias}").into(),
                            None => token.clone(),
                        },
                    );
                }
                _ => kept.push(token.clone()),
            }
        }
        kept.iter().map(ToTokens::to_token_stream).collect()
    }
}

#[cfg(test)]
mod tests {
    use quote::ToTokens;

    fn merged(code: &str) -> anyhow::Result<String> {
        let file = super::merge(&syn::parse_file(code)?, &["f".into()])?;
        Ok(file.to_token_stream().to_string().replace(' ', ""))
    }

    #[test]
    fn paths_into_our_modules_go_and_those_into_std_stay() {
        let code = "mod error { use std::{fmt, mem::swap}; pub struct E(pub u32); }
            mod app { use std::fmt; use crate::error::E; pub fn h() {} pub fn f(e: super::error::E) -> Box<dyn std::error::Error> { g!(crate::app::f); } }";
        let expected = "use std::{fmt, mem::swap}; pub struct E(U32Alias); fn h() {} pub fn f(e: E) -> Box<dyn std::error::Error> { g!(f); }";
        assert!(merged(code).unwrap().contains(&expected.replace(' ', "")));
    }

    #[test]
    fn modules_that_use_one_name_differently_are_not_merged_and_the_name_is_given() {
        for (code, name) in [
            ("mod a { fn f() {} } mod b { fn f() {} }", "`f`"),
            ("mod a { use std::fmt::Write; } mod b { use std::io::Write; }", "`Write`"),
            ("mod a { use std::cell::Cell; } mod b { struct Cell; }", "`Cell`"),
        ] {
            assert!(merged(code).unwrap_err().to_string().contains(name), "{code}");
        }
    }
}
