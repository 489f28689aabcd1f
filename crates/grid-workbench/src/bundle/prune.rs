//! Dropping functions that nothing mentions.
//!
//! Names are not resolved: any other use of the same word keeps a function, which errs safely.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use syn::{ImplItem, Item, UseTree, visit_mut::VisitMut};

pub(super) fn prune(file: &mut syn::File) {
    loop {
        let mut pruner = Pruner { mentioned: HashSet::from(["main".into()]), changed: false };
        pruner.note(file.to_token_stream());
        pruner.visit_file_mut(file);
        if !pruner.changed {
            return;
        }
    }
}

struct Pruner {
    mentioned: HashSet<String>,
    changed: bool,
}

impl Pruner {
    /// Notes every word but the names that `fn` and `mod` declare and those in imports.
    fn note(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Group(group) => self.note(group.stream()),
                TokenTree::Ident(word) if word == "fn" || word == "mod" => {
                    tokens.next_if(|name| matches!(name, TokenTree::Ident(_)));
                }
                // `use<...>` lists captured generics, and is no import.
                TokenTree::Ident(word)
                    if word == "use" && matches!(tokens.peek(), Some(TokenTree::Ident(_))) =>
                {
                    let is_end =
                        |end: &_| matches!(end, TokenTree::Punct(end) if end.as_char() == ';');
                    let import: TokenStream =
                        tokens.by_ref().take_while(|token| !is_end(token)).collect();
                    // A renamed function is mentioned under another name.
                    if import.to_string().contains(" as ") {
                        self.note(import);
                    }
                }
                TokenTree::Ident(word) => drop(self.mentioned.insert(word.to_string())),
                _ => {}
            }
        }
    }

    fn keeps(&mut self, name: &syn::Ident) -> bool {
        let is_mentioned = self.mentioned.contains(&name.to_string());
        self.changed |= !is_mentioned;
        is_mentioned
    }

    /// Trims an import to the functions that stay. Types and traits, in capitals, always do.
    fn keeps_import(&mut self, tree: &mut UseTree) -> bool {
        match tree {
            UseTree::Path(path) => self.keeps_import(&mut path.tree),
            UseTree::Group(group) => {
                let trees = std::mem::take(&mut group.items).into_iter();
                group.items = trees
                    .filter_map(|mut tree| self.keeps_import(&mut tree).then_some(tree))
                    .collect();
                !group.items.is_empty()
            }
            UseTree::Name(name) => {
                name.ident.to_string().starts_with(char::is_uppercase) || self.keeps(&name.ident)
            }
            UseTree::Rename(_) | UseTree::Glob(_) => true,
        }
    }
}

impl VisitMut for Pruner {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.retain_mut(|item| match item {
                Item::Fn(function) => self.keeps(&function.sig.ident),
                Item::Use(import) => self.keeps_import(&mut import.tree),
                _ => true,
            });
        }
        syn::visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        if block.trait_.is_none() {
            block.items.retain(|item| match item {
                ImplItem::Fn(method) => self.keeps(&method.sig.ident),
                _ => true,
            });
        }
    }
}
