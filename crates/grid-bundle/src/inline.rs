//! A crate's files as one text that builds without them, and without the crate's features.
//!
//! Each `mod name;` becomes `mod name { ... }`, each `include_str!` a literal, and each enabled feature in a
//! condition `all()`, which always holds. What a judge does not compile stays as it is.

use crate::source::{Edits, Source};
use crate::words::{ends_with, is_word, starts_with, walk};
use crate::{cfg::Cfg, declarations::modules};
use anyhow::{Context, Result, anyhow, bail, ensure};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::path::{Path, PathBuf};
use syn::{Expr, Item, ItemMod, Lit, ext::IdentExt, spanned::Spanned};

/// Files that are nested deeper than this include each other.
const MAX_DEPTH: usize = 32;
const INCLUDING_MACROS: [&str; 3] = ["include", "include_bytes", "include_str"];

/// Gives the text of a file, if there is such a file.
pub(super) type Read<'a> = &'a dyn Fn(&Path) -> Result<Option<String>>;

/// The crate whose top module is in the file at `root`.
pub(super) fn inline(root: &Path, cfg: &Cfg, read: Read) -> Result<Source> {
    let text = read(root)?.with_context(|| format!("{}: the file is missing", root.display()))?;
    Inliner { cfg, read }.file(root, &text, &root.with_file_name(""), 0)
}

pub(super) fn parse(source: &Source) -> Result<syn::File> {
    let place = |error: &syn::Error| source.locate(error.span().start().line);
    syn::parse_file(&source.text)
        .map_err(|error| anyhow!("{}: this is not Rust: {error}", place(&error)))
}

struct Inliner<'a> {
    cfg: &'a Cfg,
    read: Read<'a>,
}

/// A `mod name;`.
struct Declaration {
    semicolon: Span,
    /// The file that it names, and the folder of that file's own modules.
    file: PathBuf,
    folder: PathBuf,
}

impl Inliner<'_> {
    /// The file at `path`, whose own modules are in `folder`.
    fn file(&self, path: &Path, text: &str, folder: &Path, depth: usize) -> Result<Source> {
        ensure!(depth <= MAX_DEPTH, "{}: this module includes itself", path.display());
        // A shebang may stand only at the start of a whole file, so it becomes a comment.
        let comment = if text.starts_with("#!/") { "//" } else { "" };
        let source = Source::of_file(path, &format!("{comment}{text}"));
        let place = |span: Span| source.locate(span.start().line);
        let (file, mut edits) = (parse(&source)?, Edits::default());
        self.settle_features(file.to_token_stream(), &mut edits);

        let (code, beside) = (self.cfg.apply(file), path.with_file_name(""));
        let mut outcome = Ok(());
        walk(code.to_token_stream(), &mut |before, token, _| {
            if let Err(error) = self.include(before, token, &beside, &mut edits) {
                outcome = Err(error.context(place(token.span())));
            }
        });
        outcome?;
        for module in self.declarations(&code.items, folder, &beside) {
            let missing = || {
                format!(
                    "{}: the module's file is missing: {}",
                    place(module.semicolon),
                    module.file.display()
                )
            };
            let text = (self.read)(&module.file)?.with_context(missing)?;
            let content = self.file(&module.file, &text, &module.folder, depth + 1)?;
            edits.replace(module.semicolon, Source::from(" {\n").then(content).then("}"));
        }
        Ok(source.edited(edits))
    }

    fn settle_features(&self, tokens: TokenStream, edits: &mut Edits) {
        walk(tokens, &mut |_, token, after| {
            let is_conditional = is_word(token, "cfg") || is_word(token, "cfg_attr");
            let arguments = after.get(usize::from(starts_with(after, "!")));
            let Some(TokenTree::Group(arguments)) = arguments.filter(|_| is_conditional) else {
                return;
            };
            walk(arguments.stream(), &mut |before, value, _| match (before, value) {
                ([.., TokenTree::Ident(key), _], TokenTree::Literal(_))
                    if key == "feature" && self.cfg.holds(&quote!(#key = #value)) =>
                {
                    edits.replace(quote!(#key #value).span(), "all()")
                }
                _ => {}
            });
        });
    }

    /// Inlines a file if `token` is the argument of a macro that reads one.
    fn include(
        &self,
        before: &[TokenTree],
        token: &TokenTree,
        folder: &Path,
        edits: &mut Edits,
    ) -> Result<()> {
        let ([.., name, _], TokenTree::Group(argument)) = (before, token) else { return Ok(()) };
        if !ends_with(before, "!") || !INCLUDING_MACROS.iter().any(|known| is_word(name, known)) {
            return Ok(());
        }
        let text = match syn::parse2::<syn::LitStr>(argument.stream()) {
            _ if is_word(&before[0], "doc") && starts_with(&before[1..], "=") => String::new(),
            // The caller must hear of the file, but it is not decoded, as its bytes must stay.
            Ok(file) if is_word(name, "include_str") => {
                let file = folder.join(file.value());
                (self.read)(&file)?;
                std::fs::read_to_string(&file).context(file.display().to_string())?
            }
            _ => bail!("a bundle cannot inline this `{name}!`, but only `include_str!(\"PATH\")`"),
        };
        // It stays a macro, as a path such as `std::` may come before it.
        edits.replace(quote!(#name #token).span(), format!("concat!({text:?})"));
        Ok(())
    }

    /// The modules among `items` that have a file. By Rust's rules it is in `folder`, unless a `#[path]` names it
    /// relative to `path_base`.
    fn declarations(&self, items: &[Item], folder: &Path, path_base: &Path) -> Vec<Declaration> {
        let declared = modules(items).flat_map(|module| {
            let named = path_attribute(module).map(|path| path_base.join(path));
            let inner = folder.join(module.ident.unraw().to_string());
            let (file, folder) = match (named, &module.content) {
                (named, Some((_, items))) => {
                    let inner = named.unwrap_or(inner);
                    return self.declarations(items, &inner, &inner);
                }
                (Some(file), _) => (file.clone(), file.with_file_name("")),
                _ if !matches!((self.read)(&inner.join("mod.rs")), Ok(None)) => {
                    (inner.join("mod.rs"), inner)
                }
                _ => (inner.with_extension("rs"), inner),
            };
            Vec::from_iter(module.semi.map(|semi| Declaration {
                semicolon: semi.span,
                file,
                folder,
            }))
        });
        declared.collect()
    }
}

fn path_attribute(module: &ItemMod) -> Option<String> {
    let attribute = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
