//! Dead code elimination: only what `main` can reach stays.
//!
//! Names are not resolved. Any use of the same word in code that stays keeps an item, which errs on
//! the safe side. Traits always stay, as calling their methods does not mention them.

use super::words::words_of;
use quote::ToTokens;
use std::collections::HashSet;
use syn::{Ident, ImplItem, Item, ItemImpl, UseTree};

pub(super) fn prune(file: &mut syn::File) {
    let mut reach = Reach::default();
    let items = all_items(&file.items);
    for item in &items {
        if let Some(name) = removable_name(item) {
            reach.removable.insert(name.to_string());
        }
        if let Item::Struct(_) | Item::Enum(_) = item {
            reach.own_types.extend(removable_name(item).map(Ident::to_string));
        }
    }

    let mut waiting: Vec<Piece> = items.into_iter().flat_map(|item| reach.pieces(item)).collect();
    reach.mentioned.insert("main".into());
    loop {
        let is_reached = |piece: &mut Piece| reach.has_all(&piece.kept_by);
        let reached: Vec<Piece> = waiting.extract_if(.., is_reached).collect();
        if reached.is_empty() {
            break;
        }
        reach.mentioned.extend(reached.into_iter().flat_map(|piece| piece.mentions));
    }
    reach.sweep(&mut file.items);
}

/// An item or a method, which stays once all the words in `kept_by` are mentioned.
struct Piece {
    kept_by: Vec<String>,
    mentions: Vec<String>,
}

#[derive(Default)]
struct Reach {
    /// The names of the items that go unless they are mentioned.
    removable: HashSet<String>,
    /// The structs and enums among those. Their `impl` blocks go with them.
    own_types: HashSet<String>,
    mentioned: HashSet<String>,
}

impl Reach {
    fn has_all(&self, words: &[String]) -> bool {
        words.iter().all(|word| self.mentioned.contains(word))
    }

    fn pieces(&self, item: &Item) -> Vec<Piece> {
        let piece = |kept_by, code: &dyn ToTokens| Piece { kept_by, mentions: words_of(code) };
        match item {
            Item::Use(import) => {
                vec![Piece { kept_by: Vec::new(), mentions: needed_by_import(&import.tree) }]
            }
            Item::Impl(block) => {
                let types = self.types_in_header(block);
                let header = ItemImpl { items: Vec::new(), ..block.clone() };
                let members = block.items.iter().map(|member| {
                    let name = removable_method(block, member).map(Ident::to_string);
                    piece(types.iter().cloned().chain(name).collect(), member)
                });
                members.chain([piece(types.clone(), &header)]).collect()
            }
            _ => vec![piece(Vec::from_iter(removable_name(item).map(Ident::to_string)), item)],
        }
    }

    /// The own types without which an `impl` block cannot apply.
    fn types_in_header(&self, block: &ItemImpl) -> Vec<String> {
        let mut words = words_of(&block.self_ty);
        words.extend(block.trait_.iter().flat_map(|(_, path, _)| words_of(path)));
        let is_parameter = |word| block.generics.type_params().any(|param| param.ident == word);
        words.retain(|word| self.own_types.contains(word) && !is_parameter(word.clone()));
        words
    }

    fn is_mentioned(&self, name: &Ident) -> bool {
        self.mentioned.contains(&name.to_string())
    }

    fn sweep(&self, items: &mut Vec<Item>) {
        items.retain_mut(|item| match item {
            Item::Mod(module) => {
                module.content.iter_mut().for_each(|(_, items)| self.sweep(items));
                true
            }
            Item::Use(import) => self.trim_import(&mut import.tree),
            Item::Impl(block) => {
                let mut members = std::mem::take(&mut block.items);
                members.retain(|member| {
                    removable_method(block, member).is_none_or(|name| self.is_mentioned(name))
                });
                block.items = members;
                self.has_all(&self.types_in_header(block))
            }
            _ => removable_name(item).is_none_or(|name| self.is_mentioned(name)),
        });
    }

    /// Takes the removed items out of an import. Returns whether anything is left of it.
    fn trim_import(&self, tree: &mut UseTree) -> bool {
        match tree {
            UseTree::Path(path) => self.trim_import(&mut path.tree),
            UseTree::Group(group) => {
                let trees = std::mem::take(&mut group.items).into_iter();
                let trimmed = |mut tree| self.trim_import(&mut tree).then_some(tree);
                group.items = trees.filter_map(trimmed).collect();
                !group.items.is_empty()
            }
            UseTree::Name(name) => {
                self.is_mentioned(&name.ident) || !self.removable.contains(&name.ident.to_string())
            }
            UseTree::Rename(_) | UseTree::Glob(_) => true,
        }
    }
}

/// The items of all modules, at any depth.
fn all_items(items: &[Item]) -> Vec<&Item> {
    let opened = items.iter().flat_map(|item| match item {
        Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => all_items(inner),
        _ => vec![item],
    });
    opened.collect()
}

pub(super) fn removable_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(constant) if constant.ident != "_" => Some(&constant.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

/// A trait's methods must all stay, but an inherent one need not.
fn removable_method<'a>(block: &ItemImpl, member: &'a ImplItem) -> Option<&'a Ident> {
    match member {
        ImplItem::Fn(method) if block.trait_.is_none() => Some(&method.sig.ident),
        _ => None,
    }
}

/// What an import keeps by itself: an enum whose variants it takes, and whatever it renames.
fn needed_by_import(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => {
            let name =
                Some(path.ident.to_string()).filter(|name| name.starts_with(char::is_uppercase));
            name.into_iter().chain(needed_by_import(&path.tree)).collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(needed_by_import).collect(),
        UseTree::Rename(renamed) => vec![renamed.ident.to_string()],
        UseTree::Name(_) | UseTree::Glob(_) => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    fn check(code: &str, expected: &str) {
        let mut file = syn::parse_file(code).unwrap();
        super::prune(&mut file);
        let expected = syn::parse_file(expected).unwrap();
        assert_eq!(prettyplease::unparse(&file), prettyplease::unparse(&expected));
    }

    #[test]
    fn functions_that_only_call_each_other_go_with_their_imports() {
        check(
            "use m::{used, ping}; fn main() { used() }
             mod m { fn used() { deep() } fn deep() {} fn ping() { pong() } fn pong() { ping() } }",
            "use m::{used}; fn main() { used() } mod m { fn used() { deep() } fn deep() {} }",
        );
    }

    #[test]
    fn an_unused_type_takes_its_impl_blocks_along() {
        check(
            "fn main() { Used::new() } struct Used; struct Unused;
             impl Used { fn new() {} fn spare() {} } impl Unused { fn new() { helper() } }
             impl From<Unused> for Used {} impl Drop for Used { fn drop() {} } fn helper() {}",
            "fn main() { Used::new() } struct Used;
             impl Used { fn new() {} } impl Drop for Used { fn drop() {} }",
        );
    }

    #[test]
    fn what_is_used_without_its_plain_name_stays() {
        let code = r#"use std::io::Write; use m::{first as second, Colour::*, Shout};
            fn main() { second(Red); 1.shout(); println!("{LIMIT:WIDTH$}"); }
            const LIMIT: u8 = 1; const WIDTH: usize = 2;
            mod m { fn first() {} enum Colour { Red } trait Shout {} impl Shout for u8 {} }"#;
        check(code, code);
    }
}
