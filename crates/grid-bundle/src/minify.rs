//! Printing tokens in as few bytes as keep their meaning.

use crate::words::{ends_with, is_word};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Lines are broken after about this many bytes, as some judges' editors choke on one long line.
const LINE: usize = 400;
/// Neighbouring marks that the lexer would take for one token or a comment.
const FUSING: &[&str] = &[
    "&&", "<<", "<-", "->", "=>", "==", "<=", ">=", "!=", "+=", "-=", "*=", "/=", "%=", "^=", "&=",
    "|=", "::", "..", ".=", "//", "/*",
];

/// The tokens without documentation or needless blanks.
pub(super) fn minify(tokens: TokenStream) -> String {
    let mut printer = Printer { text: String::new(), line_start: 0, is_joined: false };
    printer.print(tokens);
    printer.text + "\n"
}

struct Printer {
    text: String,
    line_start: usize,
    /// Whether the latest mark is part of one token with the next.
    is_joined: bool,
}

impl Printer {
    fn print(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, later @ ..] = rest {
            if let Some(after) = after_needless_attribute(rest) {
                rest = after;
                continue;
            }
            let before = &tokens[..tokens.len() - rest.len()];
            rest = later;
            if let Some(text) = text_given_to_macro(before, token) {
                self.push(&text);
                continue;
            }
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::None => (" ", " "),
                    };
                    self.push(open);
                    self.print(group.stream());
                    // Only in parentheses can a last comma matter: `(a,)` is a tuple.
                    if close != ")" && self.text.ends_with(',') {
                        self.text.pop();
                    }
                    self.push(close);
                    if self.text.len() - self.line_start > LINE {
                        self.text.push('\n');
                        self.line_start = self.text.len();
                    }
                }
                TokenTree::Punct(mark) => {
                    self.push(&mark.to_string());
                    self.is_joined = mark.spacing() == Spacing::Joint;
                }
                // `1.as` would be a field of 1.
                TokenTree::Literal(number) if number.to_string().ends_with('.') => {
                    self.push(&format!("{number} "))
                }
                word => self.push(&word.to_string()),
            }
        }
    }

    fn push(&mut self, token: &str) {
        let is_wordy = |c: char| c.is_alphanumeric() || matches!(c, '_' | '"' | '\'');
        if let (Some(last), Some(next)) = (self.text.chars().last(), token.chars().next()) {
            let would_fuse = is_wordy(last) && (is_wordy(next) || next == '#')
                || FUSING.contains(&String::from_iter([last, next]).as_str());
            if would_fuse && !self.is_joined {
                self.text.push(' ');
            }
        }
        self.text += token;
        self.is_joined = false;
    }
}

/// The text of a group that a user wrote as a macro's input or definition. A macro can see every comma, attribute
/// and blank. Our own code has no text by now, and calls only macros of `std`.
fn text_given_to_macro(before: &[TokenTree], token: &TokenTree) -> Option<String> {
    let is_for_macro = match before {
        [.., TokenTree::Ident(_), _] if ends_with(before, "!") => true,
        [.., keyword, _, _] => is_word(keyword, "macro_rules"),
        _ => false,
    };
    (is_for_macro && matches!(token, TokenTree::Group(_))).then(|| token.span().source_text())?
}

/// If `tokens` start with an attribute that matters only to readers and importers, the rest of them.
fn after_needless_attribute(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (body, rest) = match tokens {
        [TokenTree::Punct(hash), TokenTree::Group(body), rest @ ..]
        | [TokenTree::Punct(hash), TokenTree::Punct(_), TokenTree::Group(body), rest @ ..]
            if hash.as_char() == '#' =>
        {
            (body, rest)
        }
        _ => return None,
    };
    let name = body.stream().into_iter().next()?.to_string();
    matches!(name.as_str(), "doc" | "inline" | "must_use" | "non_exhaustive").then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::minify;

    #[test]
    fn blanks_stay_only_where_tokens_would_fuse() {
        let code = "/// Gone.\nfn f<'a>(x: &'a u8) { let v: V<u8> = [a < -1, b & &c, d / *e, (g,), \"a  b\",]; }";
        let small = "fn f<'a>(x:&'a u8){let v:V<u8> =[a< -1,b& &c,d/ *e,(g,),\"a  b\"];}\n";
        assert_eq!(minify(code.parse().unwrap()), small);
    }
}
