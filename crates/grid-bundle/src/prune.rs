//! Dead code elimination: only what a program can reach stays.
//!
//! Names are resolved only roughly, on the safe side. Any use of a type's or a constant's name keeps
//! it. A method stays with its type if its name stands where a method could, and a free function by the
//! rules in `functions`. Traits always stay, as calling their methods does not mention them.

use super::functions::{Function, Functions, Scope};
use super::words::{Mentions, is_capitalised, words_of};
use std::collections::HashSet;
use syn::{Ident, ImplItem, Item, ItemImpl, UseTree};

/// Removes from `file` what neither `roots` nor anything that they reach mentions.
pub(super) fn prune(file: &mut syn::File, roots: Mentions) {
    let scopes = Scope::all(String::new(), &file.items);
    let mut reach = Reach { functions: Functions::of(&scopes), ..Reach::default() };
    for item in scopes.iter().flat_map(|scope| scope.items) {
        let name = removable_name(item).map(Ident::to_string);
        match item {
            Item::Fn(_) => continue,
            Item::Struct(_) | Item::Enum(_) => reach.own_types.extend(name.clone()),
            _ => {}
        }
        reach.removable.extend(name);
    }

    reach.mark(roots, &scopes[0]);
    let mut waiting: Vec<Piece> = scopes.iter().flat_map(|scope| reach.pieces(scope)).collect();
    loop {
        let is_reached = |piece: &mut Piece| piece.needs.iter().all(|need| reach.has(need));
        let reached: Vec<Piece> = waiting.extract_if(.., is_reached).collect();
        if reached.is_empty() {
            break;
        }
        reached.into_iter().for_each(|piece| reach.mark(piece.mentions, piece.scope));
    }
    reach.sweep(&mut file.items, "");

    while add_needed_imports(&file.items, &mut reach.reached) {}
    drop_idle_modules(&mut file.items, &reach.reached);
}

/// What a mention can keep.
#[derive(PartialEq, Eq, Hash)]
enum Target {
    /// A type, a constant or a module.
    Name(String),
    Method(String),
    Function(Function),
}

/// An item or a method, which stays once all that it needs is reached.
struct Piece<'a> {
    needs: Vec<Target>,
    mentions: Mentions,
    scope: &'a Scope<'a>,
}

#[derive(Default)]
struct Reach {
    functions: Functions,
    /// The names of the other items that go unless they are mentioned.
    removable: HashSet<String>,
    /// The structs and enums among those. Their `impl` blocks go with them.
    own_types: HashSet<String>,
    reached: HashSet<Target>,
}

impl Reach {
    fn has(&self, target: &Target) -> bool {
        self.reached.contains(target)
    }

    fn mark(&mut self, mentions: Mentions, scope: &Scope) {
        let functions = self.functions.mentioned(&mentions, scope);
        self.reached.extend(functions.into_iter().map(Target::Function));
        self.reached.extend(mentions.items.into_iter().map(|(_, name)| Target::Name(name)));
        self.reached.extend(mentions.methods.into_iter().map(Target::Method));
    }

    fn pieces<'a>(&self, scope: &'a Scope) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        let mut add = |needs, mentions| pieces.push(Piece { needs, mentions, scope });
        for item in scope.items {
            match item {
                Item::Mod(syn::ItemMod { content: Some(_), .. }) => {}
                Item::Use(import) => {
                    add(Vec::new(), Mentions::anywhere(needed_by_import(&import.tree)))
                }
                Item::Enum(declared) => {
                    // A variant's own name refers to nothing.
                    let mut unnamed = declared.clone();
                    for variant in &mut unnamed.variants {
                        variant.ident = declared.ident.clone();
                    }
                    add(Vec::from_iter(target(item, &scope.module)), Mentions::of(&unnamed));
                }
                Item::Impl(block) => {
                    let header = ItemImpl { items: Vec::new(), ..block.clone() };
                    add(self.types_in_header(block), Mentions::of(&header));
                    for member in &block.items {
                        let mut needs = self.types_in_header(block);
                        needs.extend(removable_method(block, member));
                        add(needs, Mentions::of(member));
                    }
                }
                _ => add(Vec::from_iter(target(item, &scope.module)), Mentions::of(item)),
            }
        }
        pieces
    }

    /// The own types without which an `impl` block cannot apply.
    fn types_in_header(&self, block: &ItemImpl) -> Vec<Target> {
        let mut words = words_of(&block.self_ty);
        words.extend(block.trait_.iter().flat_map(|(_, path, _)| words_of(path)));
        let is_parameter = |word| block.generics.type_params().any(|param| param.ident == word);
        words.retain(|word| self.own_types.contains(word) && !is_parameter(word.clone()));
        words.into_iter().map(Target::Name).collect()
    }

    fn sweep(&self, items: &mut Vec<Item>, module: &str) {
        items.retain_mut(|item| match item {
            Item::Mod(inner) => {
                let name = inner.ident.to_string();
                inner.content.iter_mut().for_each(|(_, items)| self.sweep(items, &name));
                true
            }
            Item::Use(import) => self.trim_import(&mut import.tree, ""),
            Item::Impl(block) => {
                let mut members = std::mem::take(&mut block.items);
                members.retain(|member| {
                    removable_method(block, member).is_none_or(|method| self.has(&method))
                });
                block.items = members;
                let is_idle = block.trait_.is_none() && block.items.is_empty();
                !is_idle && self.types_in_header(block).iter().all(|own_type| self.has(own_type))
            }
            _ => target(item, module).is_none_or(|target| self.has(&target)),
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
            UseTree::Name(name) => {
                let name = name.ident.to_string();
                // Code that uses the import has kept every function that it could mean.
                let mut functions = self.functions.at_path(parent, &name).into_iter();
                functions.all(|function| self.has(&Target::Function(function)))
                    && (!self.removable.contains(&name) || self.has(&Target::Name(name)))
            }
            UseTree::Rename(_) | UseTree::Glob(_) => true,
        }
    }
}

/// What must be reached for an item of `module` to stay, unless it always does.
fn target(item: &Item, module: &str) -> Option<Target> {
    let name = removable_name(item)?.to_string();
    Some(match item {
        Item::Fn(_) => Target::Function(Function { module: module.into(), name }),
        _ => Target::Name(name),
    })
}

/// Whether this is a module that has nothing but imports, at any depth, and that nothing names.
fn is_idle(item: &Item, named: &HashSet<Target>) -> bool {
    let Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) = item else {
        return false;
    };
    let is_needless = |item| matches!(item, &Item::Use(_)) || is_idle(item, named);
    !named.contains(&Target::Name(ident.to_string())) && inner.iter().all(is_needless)
}

/// Adds to `named` the words in the imports of modules that are not idle. Returns whether any was new.
fn add_needed_imports(items: &[Item], named: &mut HashSet<Target>) -> bool {
    let count_before = named.len();
    for item in items {
        match item {
            Item::Use(import) => named.extend(words_of(&import.tree).into_iter().map(Target::Name)),
            Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) if !is_idle(item, named) => {
                add_needed_imports(inner, named);
            }
            _ => {}
        }
    }
    named.len() > count_before
}

fn drop_idle_modules(items: &mut Vec<Item>, named: &HashSet<Target>) {
    items.retain(|item| !is_idle(item, named));
    for item in items {
        if let Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) = item {
            drop_idle_modules(inner, named);
        }
    }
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
fn removable_method(block: &ItemImpl, member: &ImplItem) -> Option<Target> {
    match member {
        ImplItem::Fn(method) if block.trait_.is_none() => {
            Some(Target::Method(method.sig.ident.to_string()))
        }
        _ => None,
    }
}

/// What an import keeps by itself: an enum whose variants it takes, and whatever it renames.
fn needed_by_import(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => {
            let name = is_capitalised(&path.ident).then(|| path.ident.to_string());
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
        super::prune(&mut file, super::Mentions::of(&quote::quote!(main)));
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
    fn functions_of_one_name_are_told_apart_by_their_modules() {
        check(
            "use a::f; fn main() { f(); b::g(); let h = 1; } mod a { fn f() { k() } fn g() {} fn k() {} }
             mod b { use super::a::g as z; fn f() {} fn g() {} fn h() {} fn k() {} }",
            "use a::f; fn main() { f(); b::g(); let h = 1; } mod a { fn f() { k() } fn g() {} fn k() {} }
             mod b { use super::a::g as z; fn g() {} }",
        );
    }

    #[test]
    fn a_function_stays_whichever_way_it_is_imported() {
        let code = "use m::by_export; fn main() { use m::inner::{local}; local(); by_export(); n::f(); }
            macro_rules! call { () => { by_macro() } } mod n { use crate::m::inner::*; fn f() { by_glob() } }
            mod m { use inner::by_export; mod inner { fn local() {} fn by_export() {} fn by_glob() {} fn by_macro() {} } }";
        check(code, code);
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
            mod m { fn first() {} enum Colour { Red } trait Shout {} impl Shout for u8 {} }"#;
        check(code, code);
    }
}
