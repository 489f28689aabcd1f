//! The words of a piece of code. They are read from tokens, so as to reach inside macro calls.

use proc_macro2::{Delimiter, Group, Literal, TokenTree};
use quote::ToTokens;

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

/// The words between braces in a literal, which may be a format string that captures them.
pub(super) fn captured_names(literal: &Literal) -> Vec<String> {
    let text = literal.to_string();
    let holes = text.split('{').skip(1).filter_map(|hole| hole.split('}').next());
    let words = holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(String::from).collect()
}

/// Whether this is the `[doc = "..."]` that a doc comment turns into.
pub(super) fn is_documentation(group: &Group) -> bool {
    group.delimiter() == Delimiter::Bracket
        && group.stream().into_iter().take(2).map(|token| token.to_string()).eq(["doc", "="])
}
