//! The words of a piece of code. They are read from tokens, so as to reach inside macro calls.

use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;

/// Every identifier and keyword, and the names that format strings capture, outside documentation.
pub(super) fn words_of(code: &dyn ToTokens) -> Vec<String> {
    let words = code.to_token_stream().into_iter().flat_map(|token| match token {
        TokenTree::Group(group) if is_documentation(&group) => Vec::new(),
        TokenTree::Group(group) => words_of(&group.stream()),
        TokenTree::Ident(word) => vec![word.to_string()],
        TokenTree::Literal(text) => captured_names(&text),
        TokenTree::Punct(_) => Vec::new(),
    });
    words.collect()
}

/// What a word could refer to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Mention {
    /// A type, a constant or a free function.
    Item(String),
    Module(String),
    /// A method or an associated function.
    Method(String),
}

/// What the words of `code` could refer to. One of its `variables` means an item only where it is called.
pub(super) fn mentions(code: &dyn ToTokens, variables: &HashSet<String>) -> Vec<Mention> {
    let mut found = Vec::new();
    walk(code.to_token_stream(), &mut |before, token, after| match (before, token) {
        ([key, _], TokenTree::Literal(_)) if is_word(key, "doc") => {}
        (_, TokenTree::Literal(text)) => {
            let names = captured_names(text).into_iter().filter(|name| !variables.contains(name));
            found.extend(names.map(Mention::Item))
        }
        ([.., keyword], _) if is_word(keyword, "fn") => {}
        (_, TokenTree::Ident(word)) => {
            let is_member = ends_with(before, ".") && !ends_with(before, "..");
            let is_qualified = ends_with(before, "::");
            let is_called =
                starts_with(after, "::<") || after.first().is_some_and(is_parenthesised);
            let is_variable = variables.contains(&word.to_string()) && !is_qualified && !is_called;
            let is_field = starts_with(after, ":") && !starts_with(after, "::");
            let is_in_type = qualifier(before).is_some_and(is_capitalised);
            let is_method = is_member && is_called || is_qualified;
            found.extend(is_method.then(|| Mention::Method(word.to_string())));
            if starts_with(after, "::") && !is_called && !is_capitalised(word) {
                found.push(Mention::Module(word.to_string()));
            } else if !(is_member || is_variable || is_field || is_in_type) {
                found.push(Mention::Item(word.to_string()));
            }
        }
        _ => {}
    });
    found
}

/// Visits each token at any depth, with those before it and after it in its group.
pub(super) fn walk(
    tokens: TokenStream,
    visit: &mut impl FnMut(&[TokenTree], &TokenTree, &[TokenTree]),
) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        visit(&tokens[..at], token, &tokens[at + 1..]);
        if let TokenTree::Group(group) = token {
            walk(group.stream(), visit);
        }
    }
}

/// The words and marks of the import that `token` starts, which are none if it starts no import.
pub(super) fn import_after(token: &TokenTree, after: &[TokenTree]) -> Vec<String> {
    let is_import = is_word(token, "use") && !starts_with(after, "<")
        || is_word(token, "extern") && after.first().is_some_and(|next| is_word(next, "crate"));
    let import = after.iter().take_while(|token| is_import && token.to_string() != ";");
    let mut parts = Vec::new();
    walk(import.cloned().collect(), &mut |_, token, _| parts.push(token.to_string()));
    parts
}

fn is_parenthesised(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis)
}

pub(super) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(own) if own == word)
}

/// Whether the first of `tokens` are these marks.
pub(super) fn starts_with(tokens: &[TokenTree], marks: &str) -> bool {
    let is_mark =
        |(token, mark): (&_, _)| matches!(token, TokenTree::Punct(own) if own.as_char() == mark);
    tokens.len() >= marks.len() && tokens.iter().zip(marks.chars()).all(is_mark)
}

/// Whether the last of `tokens` are these marks.
pub(super) fn ends_with(tokens: &[TokenTree], marks: &str) -> bool {
    starts_with(&tokens[tokens.len().saturating_sub(marks.len())..], marks)
}

/// The `a` of a path `a::b`, given the tokens before `b`.
pub(super) fn qualifier(before: &[TokenTree]) -> Option<&Ident> {
    match before {
        [.., TokenTree::Ident(word), _, _] if ends_with(before, "::") => Some(word),
        _ => None,
    }
}

pub(super) fn is_capitalised(word: &Ident) -> bool {
    word.to_string().starts_with(char::is_uppercase)
}

/// The words between braces in a literal, which may be a format string that captures them.
pub(super) fn captured_names(literal: &Literal) -> Vec<String> {
    let text = literal.to_string();
    let holes = text.split('{').skip(1).filter_map(|hole| hole.split('}').next());
    let words = holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(String::from).collect()
}

/// Whether this is the `[doc = "..."]` that a doc comment turns into.
fn is_documentation(group: &Group) -> bool {
    group.delimiter() == Delimiter::Bracket
        && group.stream().into_iter().take(2).map(|token| token.to_string()).eq(["doc", "="])
}
