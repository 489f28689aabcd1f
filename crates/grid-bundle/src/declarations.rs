//! The names that a file declares, at any depth.

use std::collections::HashSet;
use syn::visit::{self, Visit};
use syn::{Ident, Item};

#[derive(Default)]
pub(super) struct Declarations {
    /// Items, variants, fields and type parameters.
    pub items: HashSet<String>,
    pub methods: HashSet<String>,
    pub variables: HashSet<String>,
    /// These are among the items too.
    pub modules: HashSet<String>,
}

impl Declarations {
    pub fn of(file: &syn::File) -> Declarations {
        let mut declarations = Declarations::default();
        declarations.visit_file(file);
        declarations
    }
}

impl Visit<'_> for Declarations {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(module) => {
                self.modules.insert(module.ident.to_string());
                Some(&module.ident)
            }
            _ => removable_name(item),
        };
        self.items.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.items.insert(variant.ident.to_string());
        visit::visit_variant(self, variant);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.items.extend(field.ident.as_ref().map(ToString::to_string));
    }

    fn visit_generic_param(&mut self, parameter: &syn::GenericParam) {
        if let syn::GenericParam::Type(syn::TypeParam { ident, .. })
        | syn::GenericParam::Const(syn::ConstParam { ident, .. }) = parameter
        {
            self.items.insert(ident.to_string());
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.methods.insert(method.sig.ident.to_string());
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        // A capital is a constant or a variant that the pattern matches.
        let is_variable = !name.starts_with(char::is_uppercase);
        if is_variable { &mut self.variables } else { &mut self.items }.insert(name);
        visit::visit_pat_ident(self, pattern);
    }
}

/// The modules among `items`, without those nested in them.
pub(super) fn modules(items: &[Item]) -> impl Iterator<Item = &syn::ItemMod> {
    items.iter().filter_map(|item| if let Item::Mod(module) = item { Some(module) } else { None })
}

pub(super) fn removable_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(constant) if constant.ident != "_" => Some(&constant.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}
