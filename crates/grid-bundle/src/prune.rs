//! Dead code elimination: only what a program can reach stays.
//!
//! Names are resolved only roughly, on the safe side. Any use of a name keeps every item that has it. A method
//! stays with its type if its name stands where a method could, and then also keeps a trait that declares it.

use super::declarations::{Declarations, removable_name};
use super::words::{Mention, is_capitalised, mentions, words_of};
use std::collections::HashSet;
use syn::{ImplItem, Item, ItemImpl, TraitItem, UseTree, visit::Visit};

/// Removes from `file` what neither `roots` nor anything that they reach mentions.
pub(super) fn prune(file: &mut syn::File, roots: Vec<Mention>) {
    let items = without_modules(&file.items);
    let is_type = |item: &&Item| matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Trait(_));
    let mut reach = Reach {
        removable: items.iter().copied().filter_map(target).collect(),
        own_types: items.iter().copied().filter(is_type).filter_map(target).collect(),
        reached: roots.into_iter().collect(),
    };
    let mut waiting: Vec<Piece> = items.iter().flat_map(|item| reach.pieces(item)).collect();
    loop {
        let reached = Vec::from_iter(waiting.extract_if(.., |piece| reach.has_all(&piece.needs)));
        if reached.is_empty() {
            break;
        }
        reach.reached.extend(reached.into_iter().flat_map(|piece| piece.mentions));
    }
    reach.sweep(&mut file.items);

    while add_needed_imports(&file.items, &mut reach.reached) {}
    drop_idle_modules(&mut file.items, &reach.reached);
}

/// The items, with each module replaced by its own at any depth.
fn without_modules(items: &[Item]) -> Vec<&Item> {
    let contents = items.iter().flat_map(|item| match item {
        Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => without_modules(inner),
        _ => vec![item],
    });
    contents.collect()
}

/// An item or a method, which stays once all that it needs is reached.
struct Piece {
    needs: Vec<Mention>,
    mentions: Vec<Mention>,
}

impl Piece {
    fn new(needs: impl IntoIterator<Item = Mention>, code: &Item) -> Piece {
        let mut declared = Declarations::default();
        declared.visit_item(code);
        Piece { needs: needs.into_iter().collect(), mentions: mentions(code, &declared.variables) }
    }
}

struct Reach {
    /// The items that go unless they are mentioned.
    removable: HashSet<Mention>,
    /// The structs, enums and traits among those. Their `impl` blocks go with them.
    own_types: HashSet<Mention>,
    reached: HashSet<Mention>,
}

impl Reach {
    fn has_all<'a>(&self, needs: impl IntoIterator<Item = &'a Mention>) -> bool {
        needs.into_iter().all(|need| self.reached.contains(need))
    }

    fn pieces(&self, item: &Item) -> Vec<Piece> {
        match item {
            Item::Use(import) => {
                vec![Piece { needs: Vec::new(), mentions: needed_by_import(&import.tree) }]
            }
            Item::Enum(declared) => {
                // A variant's own name refers to nothing.
                let mut unnamed = declared.clone();
                unnamed
                    .variants
                    .iter_mut()
                    .for_each(|variant| variant.ident = declared.ident.clone());
                vec![Piece::new(target(item), &unnamed.into())]
            }
            Item::Trait(declared) => {
                let methods = declared.items.iter().filter_map(|member| match member {
                    TraitItem::Fn(method) => Some(Mention::Method(method.sig.ident.to_string())),
                    _ => None,
                });
                methods.chain(target(item)).map(|need| Piece::new([need], item)).collect()
            }
            Item::Impl(block) => {
                let (types, header) =
                    (self.types_in_header(block), ItemImpl { items: Vec::new(), ..block.clone() });
                let members = block.items.iter().map(|member| {
                    let needs = types.iter().cloned().chain(removable_method(block, member));
                    Piece::new(
                        needs,
                        &ItemImpl { items: vec![member.clone()], ..header.clone() }.into(),
                    )
                });
                members.chain([Piece::new(types.clone(), &header.clone().into())]).collect()
            }
            _ => vec![Piece::new(target(item), item)],
        }
    }

    /// The own types without which an `impl` block cannot apply.
    fn types_in_header(&self, block: &ItemImpl) -> Vec<Mention> {
        let mut words = words_of(&block.self_ty);
        words.extend(block.trait_.iter().flat_map(|(_, path, _)| words_of(path)));
        words.retain(|word| !block.generics.type_params().any(|param| param.ident == word));
        words.into_iter().map(Mention::Item).filter(|name| self.own_types.contains(name)).collect()
    }

    fn sweep(&self, items: &mut Vec<Item>) {
        items.retain_mut(|item| match item {
            Item::Mod(inner) => {
                inner.content.iter_mut().for_each(|(_, items)| self.sweep(items));
                true
            }
            Item::Use(import) => self.trim_import(&mut import.tree, ""),
            Item::Impl(block) => {
                let mut members = std::mem::take(&mut block.items);
                members.retain(|member| self.has_all(&removable_method(block, member)));
                block.items = members;
                let is_idle = block.trait_.is_none() && block.items.is_empty();
                !is_idle && self.has_all(&self.types_in_header(block))
            }
            _ => self.has_all(&target(item)),
        });
    }

    /// Takes the removed items out of an import from `parent`. Returns whether anything is left of it.
    fn trim_import(&self, tree: &mut UseTree, parent: &str) -> bool {
        match tree {
            UseTree::Path(path) => self.trim_import(&mut path.tree, &path.ident.to_string()),
            UseTree::Group(group) => {
                let trees = std::mem::take(&mut group.items).into_iter();
                let trimmed = |mut tree| self.trim_import(&mut tree, parent).then_some(tree);
                group.items = trees.filter_map(trimmed).collect();
                !group.items.is_empty()
            }
            // `crate::bound` is a function and also the module that has it, but `bound::bound` is the function.
            UseTree::Name(syn::UseName { ident }) => {
                self.has_all(self.removable.get(&Mention::Item(ident.to_string())))
                    || ident != parent && self.has_all([&Mention::Module(ident.to_string())])
            }
            UseTree::Rename(_) | UseTree::Glob(_) => true,
        }
    }
}

/// What must be reached for an item to stay, unless it always does.
fn target(item: &Item) -> Option<Mention> {
    removable_name(item).map(|name| Mention::Item(name.to_string()))
}

/// Whether this is a module that has nothing but imports, at any depth, and that nothing names.
fn is_idle(item: &Item, named: &HashSet<Mention>) -> bool {
    let Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) = item else {
        return false;
    };
    let is_needless = |item| matches!(item, &Item::Use(_)) || is_idle(item, named);
    !named.contains(&Mention::Module(ident.to_string())) && inner.iter().all(is_needless)
}

/// Adds to `named` the words in the imports of modules that are not idle. Returns whether any was new.
fn add_needed_imports(items: &[Item], named: &mut HashSet<Mention>) -> bool {
    let count_before = named.len();
    for item in items {
        match item {
            Item::Use(import) => {
                named.extend(words_of(&import.tree).into_iter().map(Mention::Module))
            }
            Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) if !is_idle(item, named) => {
                add_needed_imports(inner, named);
            }
            _ => {}
        }
    }
    named.len() > count_before
}

fn drop_idle_modules(items: &mut Vec<Item>, named: &HashSet<Mention>) {
    items.retain(|item| !is_idle(item, named));
    for item in items {
        if let Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) = item {
            drop_idle_modules(inner, named);
        }
    }
}

/// A trait's methods must all stay, but an inherent one need not.
fn removable_method(block: &ItemImpl, member: &ImplItem) -> Option<Mention> {
    match member {
        ImplItem::Fn(method) if block.trait_.is_none() => {
            Some(Mention::Method(method.sig.ident.to_string()))
        }
        _ => None,
    }
}

/// What an import keeps by itself: an enum whose variants it takes, and whatever it renames.
fn needed_by_import(tree: &UseTree) -> Vec<Mention> {
    match tree {
        UseTree::Path(path) => {
            let name = is_capitalised(&path.ident).then(|| Mention::Item(path.ident.to_string()));
            name.into_iter().chain(needed_by_import(&path.tree)).collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(needed_by_import).collect(),
        UseTree::Rename(renamed) => vec![Mention::Item(renamed.ident.to_string())],
        UseTree::Name(_) | UseTree::Glob(_) => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    fn check(code: &str, expected: &str) {
        let mut file = syn::parse_file(code).unwrap();
        super::prune(&mut file, vec![super::Mention::Item("main".into())]);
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
    fn a_method_and_a_function_of_one_name_do_not_keep_each_other() {
        check(
            "fn main() { S.solve(); S::score(); 0..bound() } fn solve() {} fn score() {} fn bound() {}
             struct S; impl S { fn solve() {} fn score() {} fn bound() {} }",
            "fn main() { S.solve(); S::score(); 0..bound() } fn bound() {}
             struct S; impl S { fn solve() {} fn score() {} }",
        );
    }

    #[test]
    fn a_variable_or_a_field_does_not_keep_a_function_of_its_name() {
        let used = "fn main() { let (a, b) = (S { c: 1 }, b()); a.map(d) } fn b() {} fn d() {}";
        check(&format!("{used} fn a() {{}} fn c() {{}}"), used);
    }

    #[test]
    fn an_emptied_module_goes_unless_one_that_stays_imports_from_it() {
        check(
            "use a::*; fn main() {} mod a { use super::b; } mod b {} mod c { use super::d; fn f() {} } mod d {}",
            "use a::*; fn main() {} mod a { use super::b; } mod b {}",
        );
    }

    #[test]
    fn what_is_used_without_its_plain_name_stays() {
        let code = r#"use std::io::Write; use m::{first as second, Colour::*, Shout};
            fn main() { second(Red); 1.shout(); println!("{LIMIT:WIDTH$}"); }
            const LIMIT: u8 = 1; const WIDTH: usize = 2;
            mod m { fn first() {} enum Colour { Red } trait Shout { fn shout() {} } impl Shout for u8 {} }"#;
        check(code, code);
    }
}
