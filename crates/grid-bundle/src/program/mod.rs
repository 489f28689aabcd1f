//! A user's program: whether a judge can build it, and what it uses of our crates.
//!
//! Its text is kept, comments and all. Only the paths that start at one of our crates
//! change: they get `crate::` in front, as the crates become modules.

mod scan;
#[cfg(test)]
mod tests;

use super::flatten::Strip;
use super::prune::removable_name;
use super::words::{Mentions, imported_names, is_capitalised, words_of};
use grid_core::ParseError;
use proc_macro2::{Ident, LineColumn};
use scan::Scan;
use std::collections::{BTreeSet, HashSet};
use syn::{Item, Visibility, visit_mut::VisitMut};

/// What can start a path without naming a crate that a judge lacks: keywords, the compiler's own crates
/// and tools, primitive types, and the modules that a glob from `std` or from our crates brings in.
const KNOWN_ROOTS: &str = "crate self super std core alloc clippy diagnostic rustfmt \
    bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    any arch array ascii backtrace borrow boxed cell clone cmp collections convert default env error \
    ffi fmt fs future hash hint io iter marker mem net num ops option os panic path pin prelude \
    primitive process ptr rc result slice string sync task thread time vec \
    atomic binary_heap btree_map btree_set consts hash_map hash_set linked_list mpsc vec_deque \
    x86 x86_64 aarch64 explanation text";

pub(super) struct Program {
    /// The text for the bundle.
    pub text: String,
    /// Every word of the code that a judge compiles.
    pub words: Vec<String>,
    mentions: Mentions,
    scan: Scan,
}

impl Program {
    /// Reads a program that may use `std`, the `judges_crates`, and our `crates` but for their `gated` names.
    pub fn new(
        text: &str,
        crates: &[&str],
        gated: &[String],
        judges_crates: &str,
    ) -> Result<Program, ParseError> {
        let mut file = syn::parse_file(text).map_err(|error| {
            ParseError::new(error.span().start().line.max(1), format!("this is not Rust: {error}"))
        })?;
        Strip::Nothing.visit_file_mut(&mut file);
        let scan = Scan::of(&file);
        if let Some(fault) = first_fault(&scan, crates, gated, judges_crates) {
            return Err(fault);
        }
        if !scan.top_items.contains("main") && !scan.own_roots.contains("main") {
            return Err(ParseError::new(1, "the program has no `fn main`"));
        }

        let ours = scan.roots.iter().filter(|root| crates.iter().any(|name| root.name == name));
        let insertions = ours.map(|root| match root.leading_colons {
            Some(place) => (place, "crate"),
            None => (root.name.span().start(), "crate::"),
        });
        let text = insert(text, insertions.collect());
        Ok(Program { text, words: words_of(&file), mentions: Mentions::of(&file), scan })
    }

    /// What the program can refer to in `crates`. Its own names keep nothing of the same name there.
    pub fn roots(&self, crates: &syn::File) -> Mentions {
        let Scan { qualified, top_items, has_glob, has_inner_glob, .. } = &self.scan;
        let may_be_imported = |word: &&String| {
            // The program's own items hide what a glob beside them brings in.
            let is_by_glob = *has_inner_glob || *has_glob && !top_items.contains(*word);
            is_by_glob || qualified.contains(*word)
        };
        let mut exported = HashSet::new();
        crates.items.iter().for_each(|module| add_exports(module, &mut exported));
        let names = self.mentions.items.iter().map(|(_, name)| name).filter(may_be_imported);
        let items = Mentions::anywhere(names.filter(|name| exported.contains(*name)).cloned());
        Mentions { methods: self.mentions.methods.clone(), ..items }
    }
}

/// The first thing in the program that would keep its bundle from building.
fn first_fault(
    scan: &Scan,
    crates: &[&str],
    gated: &[String],
    judges_crates: &str,
) -> Option<ParseError> {
    let is_ours = |word: &Ident| crates.iter().any(|name| word == name);
    let is_judges = |word: &Ident| judges_crates.split(' ').any(|name| word == name);
    // A glob from one of the judge's crates may bring in any module.
    let has_unknown_modules = scan.glob_roots.iter().any(is_judges);
    let is_known = |word: &Ident| {
        is_ours(word)
            || is_judges(word)
            || is_capitalised(word)
            || KNOWN_ROOTS.split(' ').any(|known| word == known)
            || scan.own_roots.contains(&word.to_string())
    };
    let mut faults = Vec::new();
    let mut refuse =
        |word: &Ident, cause| faults.push(ParseError::new(word.span().start().line, cause));
    let lacking = scan.roots.iter().map(|root| &root.name).filter(|word| !is_known(word));
    let lacking = Vec::from_iter(
        lacking.filter(|word| !has_unknown_modules || scan.imported_roots.contains(word)),
    );
    if let Some(first) = lacking.iter().min_by_key(|word| word.span().start()) {
        let names = BTreeSet::from_iter(lacking.iter().map(|word| format!("`{word}`")));
        refuse(
            first,
            format!("the judge may lack these crates: {}", Vec::from_iter(names).join(", ")),
        );
    }
    for word in scan.whole_crates.iter().filter(|word| is_ours(word)) {
        refuse(word, format!("`{word}` becomes a module of the bundle, so leave this line out"));
    }
    for word in &scan.other_files {
        refuse(
            word,
            format!(
                "`{word}` needs another file, but a bundle can inline only those of `mod` items"
            ),
        );
    }
    for (word, root) in &scan.names {
        let name = word.to_string();
        let may_be_imported = !root.as_ref().is_some_and(is_judges)
            && (scan.has_glob || scan.qualified.contains(&name));
        let is_from_us =
            root.as_ref().is_some_and(is_ours) || may_be_imported && !scan.declared.contains(&name);
        if is_from_us && gated.contains(&name) {
            refuse(word, format!("`{word}` needs a feature of its crate, and a bundle has none"));
        }
    }
    faults.into_iter().min_by_key(|fault| fault.line)
}

/// Adds the name of a module or other item, and all that a module makes public.
fn add_exports(item: &Item, names: &mut HashSet<String>) {
    let is_public = |item: &&Item| match item {
        Item::Mod(syn::ItemMod { vis, .. }) | Item::Use(syn::ItemUse { vis, .. }) => {
            matches!(vis, Visibility::Public(_))
        }
        _ => true,
    };
    match item {
        Item::Mod(module) => {
            names.insert(module.ident.to_string());
            let inner = module.content.iter().flat_map(|(_, items)| items);
            inner.filter(is_public).for_each(|item| add_exports(item, names));
        }
        Item::Use(import) => {
            names.extend(imported_names(&import.tree).iter().map(ToString::to_string))
        }
        other => names.extend(removable_name(other).map(Ident::to_string)),
    }
}

/// `text` with each insertion made at its place.
fn insert(text: &str, mut insertions: Vec<(LineColumn, &str)>) -> String {
    insertions.sort_unstable();
    insertions.dedup();
    let mut pending = insertions.into_iter().peekable();
    let mut result = String::new();
    for (line, characters) in (1..).zip(text.split_inclusive('\n')) {
        for (column, character) in characters.chars().enumerate() {
            let here = pending.next_if(|(place, _)| *place == LineColumn { line, column });
            result.extend(here.map(|(_, insertion)| insertion));
            result.push(character);
        }
    }
    result
}
