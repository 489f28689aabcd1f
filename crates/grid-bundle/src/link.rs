//! Joining a program and the libraries that it names into one crate.
//!
//! Each library becomes a module. The text of the code is kept, but for the paths that start at a crate's root.
//! A library is still known by its name, as every module gets a glob import of those that its crate uses. Like
//! Rust's own list of crates, such an import gives way to the module's own names.

use crate::inline::{Read, inline, parse};
use crate::source::{Edits, Source};
use crate::words::{ends_with, import_after, is_word, qualifier, starts_with, walk, words_of};
use crate::{cfg::Cfg, check::judges_crate, package::Project};
use anyhow::Result;
use grid_core::Tools;
use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use std::collections::{BTreeMap, HashSet};
use syn::{Attribute, Item, spanned::Spanned, visit::Visit};

/// After one of these, `::` starts a path and does not continue one.
const KEYWORDS_BEFORE_PATHS: &str = "as dyn for if impl in let match mut return use while";

pub(super) fn module_of(library: &str) -> String {
    format!("{library}_crate")
}

/// The program, followed by the libraries other than ours that it names, or that those name.
pub(super) fn link<P: Tools>(project: &Project, cfg: &Cfg, read: Read) -> Result<Source> {
    let ours = Vec::from_iter(P::SOURCES.iter().map(|sources| sources.0.to_string()));
    let mut seen: HashSet<String> = ours.iter().cloned().collect();
    let (mut pending, mut linked) = (vec![(None, &project.program)], Source::default());
    while let Some((module, own)) = pending.pop() {
        let features = own.features.iter().map(|feature| format!("feature = {feature:?}"));
        let source = inline(&own.root, &cfg.with(features), read)?;
        let code = cfg.apply(parse(&source)?);

        let mut libraries = BTreeMap::from_iter(ours.iter().cloned().zip(ours.clone()));
        libraries.extend(own.libraries.clone());
        let path_starts = path_starts(&code);
        libraries.retain(|name, _| path_starts.contains(name));
        let new = libraries.values().filter(|library| seen.insert(library.to_string()));
        pending.extend(new.map(|library| (Some(module_of(library)), &project.libraries[library])));

        let root = module.as_ref().map_or("crate".into(), |module| format!("crate::{module}"));
        // A glob cannot hide one of the judge's crates, so a library of the same name is imported by name.
        let namesakes = libraries.keys().filter(|name| judges_crate(&P::JUDGE, name).is_some());
        let names = namesakes.fold("*".into(), |names: String, name| names + ", " + name);
        let glob = format!("#[allow(unused)] pub(crate) use {root}::extern_crates::{{{names}}};\n");
        let glob = if libraries.is_empty() { String::new() } else { glob };
        let linker = Linker { module, root, libraries, glob, ..Linker::default() };
        linked = linked.then(linker.link(&source, &code));
    }
    Ok(linked)
}

/// The words that could be the name of a crate: those before `::`, and those in imports.
fn path_starts(code: &syn::File) -> HashSet<String> {
    let mut words = HashSet::new();
    walk(code.to_token_stream(), &mut |_, token, after| {
        words.extend(starts_with(after, "::").then(|| token.to_string()));
        words.extend(import_after(token, after));
    });
    words
}

/// The changes to one crate.
#[derive(Default)]
struct Linker {
    /// What the crate becomes unless it is the program, and the path to its root.
    module: Option<String>,
    root: String,
    /// For each library that the crate names, that name and the library's own.
    libraries: BTreeMap<String, String>,
    /// The import that each module gets, and the paths that it brings in.
    glob: String,
    extern_crates: Vec<String>,
    /// Items that work only at the top of the bundle.
    hoisted: String,
    edits: Edits,
}

impl Linker {
    fn link(mut self, source: &Source, code: &syn::File) -> Source {
        self.extern_crates =
            self.libraries.iter().map(|(name, library)| renaming(library, name)).collect();
        self.visit_file(code);
        walk(code.to_token_stream(), &mut |before, token, after| self.edit(before, token, after));
        let mut ending = self.glob.clone() + &exporting("extern_crates", &self.extern_crates);
        let Some(module) = self.module.clone() else {
            return source.edited(self.edits).then(if self.libraries.is_empty() {
                ""
            } else {
                &ending
            });
        };
        ending += &(self.export_macros(&code.items) + "pub(crate) use exported_macros::*;\n}\n");
        let opening = format!("\n{}#[allow(warnings)]\nmod {module} {{\n", self.hoisted);
        Source::from(opening).then(source.edited(self.edits)).then(ending)
    }

    /// It works on tokens so as to reach inside macros.
    fn edit(&mut self, before: &[TokenTree], token: &TokenTree, after: &[TokenTree]) {
        match (before, token) {
            ([.., keyword, _], TokenTree::Group(body)) if is_word(keyword, "mod") => {
                self.edits.insert(body.span_close().byte_range().start, &self.glob)
            }
            ([.., colon, _], _) if ends_with(before, "::") && !continues_path(before) => {
                let Some(library) = self.libraries.get(&token.to_string()) else { return };
                self.edits
                    .replace(quote!(#colon #token).span(), format!("crate::{}", module_of(library)))
            }
            _ if self.module.is_none() => {}
            // Exported macros are now visible only within the bundle, and no import may show them further.
            ([.., public], _) if is_word(public, "pub") && is_word(token, "use") => {
                self.edits.replace(public.span(), "pub(crate)")
            }
            _ if is_word(token, "crate")
                && (starts_with(after, "::")
                    || after.first().is_some_and(|next| is_word(next, "as"))) =>
            {
                self.edits.replace(token.span(), &self.root)
            }
            _ => {}
        }
    }

    /// `#[macro_export]` would put a macro at the top of the bundle, among the program's own names. Instead each
    /// module that has any passes them up in a module `exported_macros`, which this returns.
    fn export_macros(&mut self, items: &[Item]) -> String {
        let mut paths = Vec::new();
        for item in items.iter().filter(|item| words_of(item).contains(&"macro_export".into())) {
            match item {
                Item::Macro(item) if self.remove(&item.attrs, "macro_export") => {
                    paths.push(item.ident.to_token_stream().to_string())
                }
                Item::Mod(syn::ItemMod { ident, content: Some((braces, inner)), .. }) => {
                    let exports = self.export_macros(inner);
                    self.edits.insert(braces.span.close().byte_range().start, exports);
                    paths.push(format!("super::{ident}::exported_macros::*"));
                }
                _ => {}
            }
        }
        exporting("exported_macros", &paths)
    }

    /// Returns whether there was such an attribute. A harmless one replaces it, as it may be in a `cfg_attr`.
    fn remove(&mut self, attributes: &[Attribute], name: &str) -> bool {
        let found = attributes.iter().find(|attribute| attribute.path().is_ident(name));
        found.inspect(|found| self.edits.replace(found.meta.span(), "allow(unused)")).is_some()
    }
}

impl Visit<'_> for Linker {
    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        let name = &item.ident;
        let Some(library) = &self.libraries.get(&name.to_string()).cloned() else {
            if self.module.is_some() && self.remove(&item.attrs, "macro_use") {
                self.hoisted += &format!("#[macro_use]\nextern crate {name} as _;\n");
            }
            return;
        };
        if self.remove(&item.attrs, "macro_use") {
            self.extern_crates.push(format!("crate::{}::exported_macros::*", module_of(library)));
        }
        let alias = item.rename.as_ref().map_or(name, |(_, alias)| alias);
        let path = renaming(library, &alias.to_string());
        self.edits.replace(item.span(), format!("#[allow(unused)] pub(crate) use {path};"));
        self.extern_crates.extend((alias != name).then_some(path));
    }

    /// This leaves alone a `pub(crate)` in a macro, which may be meant for the caller's crate.
    fn visit_vis_restricted(&mut self, scope: &syn::VisRestricted) {
        if scope.path.is_ident("crate") && self.module.is_some() {
            self.edits.replace(scope.span(), format!("pub(in {})", self.root));
        }
    }
}

fn renaming(library: &str, name: &str) -> String {
    format!("crate::{} as {name}", module_of(library))
}

/// A module that only passes on what is at `paths`.
fn exporting(module: &str, paths: &[String]) -> String {
    format!(
        "#[allow(unused)] pub(crate) mod {module} {{ pub(crate) use {{{}}}; }}\n",
        paths.join(", ")
    )
}

/// Whether a word after these tokens is a later part of a path.
fn continues_path(before: &[TokenTree]) -> bool {
    let is_keyword = |word| KEYWORDS_BEFORE_PATHS.split(' ').any(|keyword| word == keyword);
    let follows_generics =
        ends_with(before, ">::") && !ends_with(before, "->::") && !ends_with(before, "=>::");
    follows_generics || qualifier(before).is_some_and(|word| !is_keyword(word))
}
