//! Giving short names to what the bundle itself declares.
//!
//! Each word is replaced by one new word everywhere, so scopes and shadowing stay as they were. A word
//! that only ever names local variables gets its new word function by function, so that it is shorter.
//! Words that `std` might also mean are left alone: whatever stands in a path or import from `std`,
//! and the methods in `SHARED_WITH_STD`. Without types, a call to ours cannot be told from a call to theirs.

use super::declarations::Declarations;
use super::words::{captured_names, words_of};
use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;

/// The entry point, fields of ranges, and names from the prelude that a pattern, variant or type could repeat.
const RESERVED: &[&str] = &[
    "main", "start", "end", "drop", "None", "Some", "Ok", "Err", "Item", "Output", "Error",
    "Result", "Option", "Vec", "Box", "String", "Default",
];
/// Methods that our crates declare, and also call or implement as methods of `std`. If one is missing
/// here, a test fails to build the renamed crates.
const SHARED_WITH_STD: &str = "add all as_slice bitxor clear contains count elapsed extend find finish \
    floor fmt from from_fn from_iter from_str get get_mut index index_mut insert into_iter is_empty is_some \
    iter join load map mul new next pop position push push_front range reduce remove reserve split sub \
    with_capacity";
/// Keywords, and methods that `std`'s traits give to our types.
const TAKEN_SHORT_NAMES: &[&str] =
    &["as", "do", "fn", "if", "in", "eq", "ge", "gt", "le", "lt", "ne"];
/// `let a=self;` takes as many bytes as this many uses of `self` give back.
const USES_THAT_PAY_FOR_AN_ALIAS: usize = 4;

/// The words of `outside`, which is other code that uses the file, neither go nor serve as new names.
pub(super) fn rename(file: &syn::File, outside: &[String]) -> TokenStream {
    let mut file = file.clone();
    SelfAliases.visit_file_mut(&mut file);
    let mut ours = Declarations::of(&file);
    let is_shared = |name: &String| SHARED_WITH_STD.split(' ').any(|shared| shared == name);
    ours.methods.retain(|name| !is_shared(name));
    ours.items.extend(ours.methods.clone());
    ours.modules.extend(["crate", "super", "self"].map(String::from));
    let mut kept = Kept(RESERVED.iter().map(|&word| word.into()).collect());
    kept.visit_file(&file);
    ours.variables.retain(|name| !kept.0.contains(name) && !ours.items.contains(name));
    ours.items.retain(|name| !kept.0.contains(name) && !outside.contains(name) && !is_shared(name));

    let words = [&words_of(&file), outside].concat();
    let renamer = Renamer { new_names: short_names(&ours.items, &words), ours: &ours };
    let renamed = renamer.replace(file.into_token_stream());
    let mut file: syn::File = syn::parse2(renamed).expect("renaming keeps the syntax");
    LocalRenamer(&ours).visit_file_mut(&mut file);
    file.into_token_stream()
}

/// A new name for each of `names` that is among `words`. The commonest gets the shortest, and none gets one
/// of those words.
fn short_names(names: &HashSet<String>, words: &[String]) -> HashMap<String, String> {
    let mut uses = BTreeMap::<&String, usize>::new();
    words.iter().for_each(|word| *uses.entry(word).or_default() += 1);
    let mut renamed = Vec::from_iter(uses.keys().filter(|word| names.contains(**word)));
    renamed.sort_by_key(|name| std::cmp::Reverse(uses[*name]));
    let is_free = |name: &String| !uses.contains_key(name) && !TAKEN_SHORT_NAMES.contains(&&**name);
    // A capital stays a capital, or the compiler would warn of it.
    let mut fresh = [b'a', b'A']
        .map(|first| (0..).map(move |number| short_name(first, number)).filter(is_free));
    let with_new_name = |name: &&String| {
        Some((name.to_string(), fresh[usize::from(name.starts_with(char::is_uppercase))].next()?))
    };
    renamed.into_iter().filter_map(with_new_name).collect()
}

/// Binds `self` to a variable in each method that uses it often, as a variable can be renamed.
struct SelfAliases;

impl VisitMut for SelfAliases {
    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        let uses = words_of(&method.block).iter().filter(|word| *word == "self").count();
        if uses >= USES_THAT_PAY_FOR_AN_ALIAS {
            let new_names = [("self".into(), "self_alias".into())].into();
            let statements = method.block.stmts.iter().map(ToTokens::to_token_stream).collect();
            let body = Renamer { new_names, ours: &Declarations::default() }.replace(statements);
            let owned = method.sig.receiver().filter(|receiver| receiver.reference.is_none());
            let mutability = owned.and_then(|receiver| receiver.mutability);
            method.block = syn::parse_quote!({ let #mutability self_alias = self; #body });
        }
    }
}

/// Renames the variables, in one function at a time.
struct LocalRenamer<'a>(&'a Declarations);

impl LocalRenamer<'_> {
    fn rename<T: ToTokens + syn::parse::Parse>(&self, function: &mut T) {
        let new_names = short_names(&self.0.variables, &words_of(function));
        let renamed = Renamer { new_names, ours: self.0 }.replace(function.to_token_stream());
        *function = syn::parse2(renamed).expect("renaming keeps the syntax");
    }
}

impl VisitMut for LocalRenamer<'_> {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.rename(function);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        let name = method.sig.ident.clone();
        self.rename(method);
        // A local variable may share its word with a method that must keep its name.
        method.sig.ident = name;
    }
}

fn short_name(first: u8, number: usize) -> String {
    let letter = char::from(first + (number % 26) as u8);
    if number < 26 {
        letter.into()
    } else {
        format!("{}{letter}", short_name(first, number / 26 - 1))
    }
}

/// The words that mean something to `std`, or to the compiler.
struct Kept(HashSet<String>);

impl Visit<'_> for Kept {
    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        let path = words_of(&import.tree);
        if path[0] == "std" {
            self.0.extend(path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments[0].ident == "std" {
            let words = path.segments.iter().map(|segment| segment.ident.to_string());
            self.0.extend(words.filter(|word| word.starts_with(char::is_uppercase)));
        }
        visit::visit_path(self, path);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.0.extend(words_of(attribute));
    }
}

struct Renamer<'a> {
    new_names: HashMap<String, String>,
    ours: &'a Declarations,
}

impl Renamer<'_> {
    /// Works on tokens, so as to reach inside macro calls.
    fn replace(&self, tokens: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let spelled: Vec<String> = tokens.iter().map(spelling).collect();
        let replaced = tokens.iter().enumerate().map(|(at, token)| {
            let (before, after) = (&spelled[..at], &spelled[at + 1..]);
            match token {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.replace(group.stream())).into()
                }
                TokenTree::Ident(word) => match self.new_names.get(&spelled[at]) {
                    Some(name) if self.is_ours(&spelled[at], before, after) => {
                        Ident::new(name, word.span()).into()
                    }
                    _ => token.clone(),
                },
                TokenTree::Literal(text) => self.replace_captures(text).into(),
                TokenTree::Punct(_) => token.clone(),
            }
        });
        replaced.collect()
    }

    /// Renames what a format string captures.
    fn replace_captures(&self, literal: &Literal) -> Literal {
        let mut text = literal.to_string();
        for (old, new) in
            captured_names(literal).iter().filter_map(|name| self.new_names.get_key_value(name))
        {
            for end in ['}', ':'] {
                text = text.replace(&format!("{{{old}{end}"), &format!("{{{new}{end}"));
            }
        }
        text.parse().expect("renaming keeps the syntax")
    }

    /// Whether a word that we declare means ours here, and not a lifetime or something of `std`.
    fn is_ours(&self, word: &str, before: &[String], after: &[String]) -> bool {
        let back = |count: usize| before.iter().nth_back(count - 1).map_or("", String::as_str);
        let ahead = |count: usize| after.get(count - 1).map_or("", String::as_str);
        let is_called = ahead(1) == "(" || [ahead(1), ahead(2)] == [":", ":"];
        let is_method = back(1) == "." && back(2) != "." && is_called;
        let is_associated = [back(2), back(1)] == [":", ":"]
            && word.starts_with(char::is_lowercase)
            && !self.ours.modules.contains(back(3));
        let is_macro = ahead(1) == "!" && ahead(2) != "=";
        if is_method {
            self.ours.methods.contains(word)
        } else if is_associated {
            // In a path such as `mem::size_of`, the owner is a module of `std` and not a type.
            self.ours.methods.contains(word) && !back(3).starts_with(char::is_lowercase)
        } else {
            let is_lifetime = back(1) == "'";
            !is_macro && !is_lifetime
        }
    }
}

/// A token's text, with a whole group as its opening bracket.
fn spelling(token: &TokenTree) -> String {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => "(".into(),
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => "{".into(),
        TokenTree::Group(_) => "[".into(),
        _ => token.to_string(),
    }
}

#[cfg(test)]
mod tests {
    fn check(code: &str, short: &str) {
        let renamed = super::rename(&syn::parse_file(code).unwrap(), &[]);
        let expected: proc_macro2::TokenStream = short.parse().unwrap();
        assert_eq!(renamed.to_string().replace(' ', ""), expected.to_string().replace(' ', ""));
    }

    #[test]
    fn only_our_own_words_are_shortened() {
        check(
            r#"struct Pair { len: u8 } fn make(len: u8, shown: u8) -> Pair { format!("{shown}").len(); Pair { len } }"#,
            r#"struct A { a: u8 } fn b(a: u8, c: u8) -> A { format!("{c}").len(); A { a } }"#,
        );
    }

    #[test]
    fn each_function_reuses_the_shortest_words_for_its_variables() {
        check(
            "fn one(xx: u8) { xx } fn two(yy: u8) { one(yy.yy()) }",
            "fn a(b: u8) { b } fn b(c: u8) { a(c.yy()) }",
        );
    }

    #[test]
    fn a_method_is_shortened_unless_it_is_shared_with_std() {
        check(
            "impl Tree { fn graft() { Tree::graft(); x.graft().push(); std::mem::graft() } fn push() {} }",
            "impl Tree { fn a() { Tree::a(); x.a().push(); std::mem::graft() } fn push() {} }",
        );
    }

    #[test]
    fn self_gets_a_short_name_where_that_pays() {
        check(
            "impl T { fn new(mut self) { self; self; self; self } fn get(&self) { self; self; self } }",
            "impl T { fn new(mut self) { let mut a = self; a; a; a; a } fn get(&self) { self; self; self } }",
        );
    }
}
