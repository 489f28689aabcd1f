//! What a user's code can refer to in our crates. Its own names keep nothing of the same name there.

use crate::declarations::{Declarations, modules};
use crate::words::{Mention, import_after, is_word, mentions, qualifier, walk, words_of};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::HashSet;
use syn::{Item, Visibility};

const DECLARING_KEYWORDS: [&str; 6] = ["const", "enum", "fn", "static", "struct", "type"];

/// What `code` could use of `crates`.
pub(super) fn roots(code: &syn::File, crates: &syn::File) -> Vec<Mention> {
    let (words, all_modules) = (words_of(code), Declarations::of(crates).modules);
    let crate_names = modules(&crates.items).map(|module| module.ident.to_string());
    let mut our_modules: HashSet<String> = crate_names.collect();
    let (mut used, mut module_count) = (HashSet::new(), 0);
    // Each round may find new names for our modules, which the next one follows.
    while module_count < our_modules.len() {
        module_count = our_modules.len();
        walk(code.to_token_stream(), &mut |before, token, after| {
            if qualifier(before).is_some_and(|module| our_modules.contains(&module.to_string())) {
                used.insert(token.to_string());
            }
            let import = import_after(token, after);
            if import.iter().any(|word| our_modules.contains(word)) {
                let aliases = import.windows(2).filter(|pair| pair[0] == "as");
                our_modules.extend(aliases.map(|pair| pair[1].clone()));
                if import.iter().any(|word| word == "*") {
                    // The items beside a glob hide what it brings in.
                    let hidden = [declared_names(before), declared_names(after)].concat();
                    used.extend(words.iter().filter(|word| !hidden.contains(word)).cloned());
                }
                used.extend(import);
            }
        });
        our_modules.extend(used.intersection(&all_modules).cloned());
    }
    let exported = HashSet::<String>::from_iter(crates.items.iter().flat_map(exports));
    let mut roots = mentions(code, &HashSet::new());
    roots.retain(|root| matches!(root, Mention::Method(_)));
    roots.extend(used.intersection(&exported).cloned().map(Mention::Item));
    roots.extend(words.into_iter().filter(|word| our_modules.contains(word)).map(Mention::Module));
    roots
}

fn declared_names(tokens: &[TokenTree]) -> Vec<String> {
    let declares = |token| DECLARING_KEYWORDS.iter().any(|word| is_word(token, word));
    tokens.windows(2).filter(|pair| declares(&pair[0])).map(|pair| pair[1].to_string()).collect()
}

/// The name of an item, and for a module also those of all that it makes public.
fn exports(item: &Item) -> Vec<String> {
    match item {
        Item::Mod(syn::ItemMod {
            vis: Visibility::Public(_),
            ident,
            content: Some((_, items)),
            ..
        }) => items.iter().flat_map(exports).chain([ident.to_string()]).collect(),
        Item::Use(syn::ItemUse { vis: Visibility::Public(_), tree, .. }) => words_of(tree),
        other => {
            Vec::from_iter(crate::declarations::removable_name(other).map(ToString::to_string))
        }
    }
}
