//! Conditional compilation: dropping from a syntax tree what a judge does not compile.

use cargo_platform::CfgExpr;
use grid_core::tools::Judge;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta, Token, punctuated::Punctuated, visit_mut::VisitMut};

/// What every judge builds for, and the options that `rustc -O --print cfg` gives for it.
pub(super) const TARGET: &str = "x86_64-unknown-linux-gnu";
const TARGET_OPTIONS: &str = r#"unix panic="unwind" target_abi="" target_arch="x86_64"
    target_endian="little" target_env="gnu" target_family="unix" target_feature="fxsr"
    target_feature="sse" target_feature="sse2" target_has_atomic="8" target_has_atomic="16"
    target_has_atomic="32" target_has_atomic="64" target_has_atomic="ptr" target_os="linux"
    target_pointer_width="64" target_vendor="unknown""#;

/// The options that are set in a build.
#[derive(Clone)]
pub(super) struct Cfg(Vec<cargo_platform::Cfg>);

impl Cfg {
    pub fn of(judge: &Judge) -> Cfg {
        Cfg(Vec::new()).with(TARGET_OPTIONS.split_whitespace()).with(judge.cfg_options)
    }

    pub fn with(&self, options: impl IntoIterator<Item = impl AsRef<str>>) -> Cfg {
        let added = options.into_iter().filter_map(|option| option.as_ref().parse().ok());
        Cfg(self.0.iter().cloned().chain(added).collect())
    }

    pub fn includes(&self, platform: &cargo_platform::Platform) -> bool {
        platform.matches(TARGET, &self.0)
    }

    /// A malformed condition holds, which leaves it for the compiler to report.
    pub fn holds(&self, condition: &impl ToTokens) -> bool {
        let condition = format!("all({})", condition.to_token_stream()).parse::<CfgExpr>();
        condition.map_or(true, |condition| condition.matches(&self.0))
    }

    /// The code of `file` that this build compiles, without its conditions.
    pub fn apply(&self, mut file: syn::File) -> syn::File {
        self.clone().visit_file_mut(&mut file);
        file
    }

    /// The attribute itself, or for a `cfg_attr` those that it stands for.
    fn expand(&self, attribute: Attribute) -> Vec<Attribute> {
        if !attribute.path().is_ident("cfg_attr") {
            return vec![attribute];
        }
        let parts = attribute.parse_args_with(|input: ParseStream| {
            let condition = if input.peek(syn::LitBool) {
                input.parse::<syn::LitBool>()?.into_token_stream()
            } else {
                input.parse::<Meta>()?.into_token_stream()
            };
            input.parse::<Token![,]>()?;
            Ok((condition, Punctuated::<Meta, Token![,]>::parse_terminated(input)?))
        });
        let Ok((condition, metas)) = parts else { return vec![attribute] };
        let metas = metas.into_iter().filter(|_| self.holds(&condition));
        metas.flat_map(|meta| self.expand(Attribute { meta, ..attribute.clone() })).collect()
    }

    fn allows(&self, attributes: Vec<Attribute>) -> bool {
        let mut attributes = attributes.into_iter().flat_map(|attribute| self.expand(attribute));
        attributes.all(|attribute| match &attribute.meta {
            Meta::List(list) if list.path.is_ident("cfg") => self.holds(&list.tokens),
            other => !other.path().is_ident("test"),
        })
    }

    /// It reads the attributes from tokens, as the kinds of node have no common way to give them.
    fn keeps(&self, node: &impl ToTokens) -> bool {
        let leading_attributes = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        self.allows(leading_attributes.parse2(node.to_token_stream()).unwrap_or_default())
    }
}

/// For each kind of node, a visit that drops the members of its list that are not compiled.
macro_rules! filter_lists {
    ($members:ident: $($visit:ident($node:ident.$list:ident)),*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            let members = std::mem::take(&mut node.$list).$members();
            node.$list = members.filter(|member| self.keeps(member)).collect();
            syn::visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Cfg {
    filter_lists! { into_iter:
        visit_block_mut(Block.stmts), visit_expr_match_mut(ExprMatch.arms),
        visit_item_impl_mut(ItemImpl.items), visit_item_trait_mut(ItemTrait.items),
        visit_item_foreign_mod_mut(ItemForeignMod.items)
    }
    filter_lists! { into_pairs:
        visit_item_enum_mut(ItemEnum.variants), visit_fields_named_mut(FieldsNamed.named),
        visit_fields_unnamed_mut(FieldsUnnamed.unnamed), visit_generics_mut(Generics.params),
        visit_signature_mut(Signature.inputs), visit_type_bare_fn_mut(TypeBareFn.inputs),
        visit_expr_closure_mut(ExprClosure.inputs), visit_expr_call_mut(ExprCall.args),
        visit_expr_method_call_mut(ExprMethodCall.args), visit_expr_array_mut(ExprArray.elems),
        visit_expr_tuple_mut(ExprTuple.elems), visit_expr_struct_mut(ExprStruct.fields),
        visit_pat_struct_mut(PatStruct.fields)
    }

    // Files and modules can also have a condition inside, as `#![cfg(..)]`.
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        let is_compiled = self.allows(file.attrs.clone());
        file.items.retain(|item| is_compiled && self.keeps(item));
        syn::visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        let is_compiled = self.allows(module.attrs.clone());
        for (_, items) in &mut module.content.iter_mut() {
            items.retain(|item| is_compiled && self.keeps(item));
        }
        syn::visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let expanded = attributes.drain(..).flat_map(|attribute| self.expand(attribute));
        *attributes = expanded.filter(|attribute| !attribute.path().is_ident("cfg")).collect();
    }
}
