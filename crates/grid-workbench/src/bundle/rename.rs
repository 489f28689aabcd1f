//! Giving short names to what the bundle itself declares.
//!
//! Each word is replaced by one new word everywhere, so scopes and shadowing stay as they were.
//! Words that `std` might also mean are left alone: methods, associated functions, and whatever
//! stands in a path or import from `std`.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::visit::{self, Visit};

/// The entry point, fields of ranges, and names from the prelude that a pattern, variant or type could repeat.
const RESERVED: &[&str] = &[
    "main", "start", "end", "drop", "None", "Some", "Ok", "Err", "Item", "Output", "Error",
    "Result", "Option", "Vec", "Box", "String", "Default",
];
const KEYWORDS: &[&str] = &["as", "do", "fn", "if", "in"];

pub(super) fn rename(file: &syn::File) -> TokenStream {
    let mut names = Names::default();
    names.visit_file(file);
    let tokens = file.to_token_stream();
    names.count(tokens.clone());

    let mut ours: Vec<_> = names.uses.iter().filter(|(name, _)| names.is_ours(name)).collect();
    ours.sort_by_key(|(_, uses)| std::cmp::Reverse(**uses));
    let is_free =
        |name: &String| !names.uses.contains_key(name) && !KEYWORDS.contains(&name.as_str());
    // A capital stays a capital, or the compiler would warn of it.
    let mut fresh = [b'a', b'A']
        .map(|first| (0..).map(move |number| short_name(first, number)).filter(is_free));
    let new_names = ours.into_iter().filter_map(|(name, _)| {
        Some((name.clone(), fresh[usize::from(name.starts_with(char::is_uppercase))].next()?))
    });
    let new_names = new_names.collect();
    names.modules.extend(["crate", "super", "self"].map(String::from));
    Renamer { new_names, modules: names.modules }.replace(tokens, false)
}

fn short_name(first: u8, number: usize) -> String {
    let letter = char::from(first + (number % 26) as u8);
    if number < 26 {
        letter.into()
    } else {
        format!("{}{letter}", short_name(first, number / 26 - 1))
    }
}

#[derive(Default)]
struct Names {
    declared: HashSet<String>,
    kept: HashSet<String>,
    modules: HashSet<String>,
    /// Every word of the file, and how often it stands there.
    uses: BTreeMap<String, usize>,
}

impl Names {
    fn is_ours(&self, name: &str) -> bool {
        self.declared.contains(name) && !self.kept.contains(name) && !RESERVED.contains(&name)
    }

    fn keep_words(&mut self, text: &str) {
        self.kept.extend(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from));
    }

    fn count(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.count(group.stream()),
                TokenTree::Ident(word) => *self.uses.entry(word.to_string()).or_default() += 1,
                // A format string may capture variables by name.
                TokenTree::Literal(text) => {
                    let text = text.to_string();
                    text.split('{')
                        .skip(1)
                        .for_each(|hole| self.keep_words(hole.split('}').next().unwrap_or("")));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

impl<'a> Visit<'a> for Names {
    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        self.declared.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field(&mut self, field: &'a syn::Field) {
        self.declared.extend(field.ident.as_ref().map(Ident::to_string));
        visit::visit_field(self, field);
    }

    fn visit_item(&mut self, item: &'a syn::Item) {
        use syn::Item::*;
        match item {
            Const(syn::ItemConst { ident, .. })
            | Enum(syn::ItemEnum { ident, .. })
            | Struct(syn::ItemStruct { ident, .. })
            | Type(syn::ItemType { ident, .. }) => drop(self.declared.insert(ident.to_string())),
            Fn(function) => drop(self.declared.insert(function.sig.ident.to_string())),
            Mod(module) => {
                self.declared.insert(module.ident.to_string());
                self.modules.insert(module.ident.to_string());
            }
            Use(import) => {
                let path = import.tree.to_token_stream().to_string();
                if path.starts_with("std ") {
                    self.keep_words(&path);
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        if path.segments[0].ident == "std" {
            self.kept.extend(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .filter(|word| word.starts_with(char::is_uppercase)),
            );
        }
        visit::visit_path(self, path);
    }

    fn visit_attribute(&mut self, attribute: &'a syn::Attribute) {
        if !attribute.path().is_ident("doc") {
            self.keep_words(&attribute.to_token_stream().to_string());
        }
    }
}

struct Renamer {
    new_names: HashMap<String, String>,
    modules: HashSet<String>,
}

impl Renamer {
    /// Works on tokens, so as to reach inside macro calls. In an `impl` or `trait` body, `fn`
    /// declares a method.
    fn replace(&self, tokens: TokenStream, declares_methods: bool) -> TokenStream {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let text = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(group)) => group_mark(group.delimiter()).into(),
            Some(token) => token.to_string(),
            None => String::new(),
        };
        let replaced = tokens.iter().enumerate().map(|(at, token)| match token {
            TokenTree::Group(group) => {
                let head: Vec<String> =
                    (0..at).rev().map(text).take_while(|word| word != "{" && word != ";").collect();
                let has = |keyword: &str| head.iter().any(|word| word == keyword);
                let is_body = (has("impl") || has("trait")) && !has("fn");
                Group::new(group.delimiter(), self.replace(group.stream(), is_body)).into()
            }
            TokenTree::Ident(word) => {
                let [owner, earlier, before] = [3, 2, 1].map(|back| text(at.wrapping_sub(back)));
                let [after, later] = [1, 2].map(|ahead| text(at + ahead));
                let word_text = word.to_string();
                // A variable may share its name with a method, an associated function or a macro.
                let is_method = before == "fn" && declares_methods
                    || before == "."
                        && earlier != "."
                        && (after == "(" || after == ":" && later == ":");
                let is_associated = before == ":"
                    && earlier == ":"
                    && word_text.starts_with(char::is_lowercase)
                    && !self.modules.contains(&owner);
                let is_macro = after == "!" && later != "=";
                match self.new_names.get(&word_text) {
                    Some(name) if !(is_method || is_associated || is_macro) => {
                        Ident::new(name, word.span()).into()
                    }
                    _ => token.clone(),
                }
            }
            other => other.clone(),
        });
        replaced.collect()
    }
}

fn group_mark(delimiter: Delimiter) -> &'static str {
    match delimiter {
        Delimiter::Parenthesis => "(",
        Delimiter::Brace => "{",
        _ => "[",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_our_own_words_are_shortened() {
        let code = r#"struct Pair { len: u8 } fn make(len: u8, shown: u8) -> Pair { format!("{shown}").len(); Pair { len } }"#;
        let short = r#"struct A { a: u8 } fn b(a: u8, shown: u8) -> A { format!("{shown}").len(); A { a } }"#;
        let renamed = super::rename(&syn::parse_file(code).unwrap());
        assert_eq!(
            renamed.to_string(),
            short.parse::<proc_macro2::TokenStream>().unwrap().to_string()
        );
    }
}
