//! What each module of a crate defines and mentions, read off its syntax. Test-only code is left out.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, Meta, Token, Type, UseTree, Visibility};

/// The segments of a path, such as `["crate", "math", "unit"]`.
pub type Segments = Vec<String>;

/// Gives the text of a file by its path below `src`, if there is such a file.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Option<String>;

/// One leaf of a `use` tree.
pub struct Use {
    pub path: Segments,
    /// What it is called here; nothing for a glob.
    pub name: Option<String>,
    pub is_re_export: bool,
}

#[derive(Default)]
pub struct Module {
    /// Below `src`. An inline module has its parent's.
    pub file: String,
    /// The names of the types, functions, constants and macros that it defines.
    pub items: BTreeSet<String>,
    pub uses: Vec<Use>,
    /// Every path of several segments in its code, attributes and macros.
    pub paths: BTreeSet<Segments>,
    /// Paths that a macro's argument completes: `super` for `super::$file`.
    pub open_paths: BTreeSet<Segments>,
    /// Every word that it hands to a macro.
    pub macro_arguments: BTreeSet<String>,
    /// The methods that it calls with no arguments.
    pub bare_calls: BTreeSet<String>,
    /// The types that it has an `impl` for.
    pub implements: BTreeSet<String>,
    /// The types that it takes by `&mut`, which includes `&mut self`.
    pub borrows_mutably: BTreeSet<String>,
    /// Whether it holds more than `mod name;` and re-exports.
    pub has_code: bool,
}

#[derive(Default)]
pub struct Tree {
    /// By their path from the crate's root.
    pub modules: BTreeMap<Segments, Module>,
}

impl Tree {
    /// Follows the `mod` declarations from `lib.rs`, whatever features they need.
    pub fn parse(read: ReadFile) -> Self {
        let mut tree = Self::default();
        tree.add_file(Vec::new(), &["lib.rs".to_owned()], read);
        tree
    }

    fn add_file(&mut self, path: Segments, candidates: &[String], read: ReadFile) {
        for file in candidates {
            let Some(text) = read(file) else { continue };
            let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
            if !is_test_only(&syntax.attrs) {
                self.add_module(path, file, &syntax.items, read);
            }
            return;
        }
        panic!("none of {candidates:?} can be read");
    }

    fn add_module(&mut self, path: Segments, file: &str, items: &[Item], read: ReadFile) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            if is_test_only(attributes_of(item)) {
                continue;
            }
            module.has_code |= !only_declares(item);
            let Item::Mod(child) = item else {
                module.items.extend(names_defined_by(item));
                Reader { module: &mut module, self_type: None }.visit_item(item);
                continue;
            };
            let child_path = [path.clone(), vec![child.ident.to_string()]].concat();
            if let Some((_, items)) = &child.content {
                self.add_module(child_path, file, items, read);
            } else {
                let stem = child_path.join("/");
                self.add_file(child_path, &[format!("{stem}.rs"), format!("{stem}/mod.rs")], read);
            }
        }
        self.modules.insert(path, module);
    }
}

fn only_declares(item: &Item) -> bool {
    match item {
        Item::Mod(module) => module.content.is_none(),
        Item::Use(import) => !matches!(import.vis, Visibility::Inherited),
        _ => false,
    }
}

fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        // The rare kinds of item get no exemption.
        _ => &[],
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|cfg| needs_test(&cfg.parse_args().unwrap()))
}

/// `test` does, and so does `all(test, …)`; `any(test, …)` does not.
fn needs_test(condition: &Meta) -> bool {
    if let Meta::List(list) = condition
        && list.path.is_ident("all")
    {
        let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).unwrap();
        return parts.iter().any(needs_test);
    }
    condition.path().is_ident("test")
}

fn names_defined_by(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Macro(item) => {
            let mut names = types_declared_in(item.mac.tokens.clone());
            names.extend(item.ident.as_ref().map(ToString::to_string));
            return names;
        }
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}

/// As by `params! { pub struct Seek { … } }`.
fn types_declared_in(tokens: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    let mut previous = String::new();
    for token in tokens {
        match &token {
            TokenTree::Group(group) => names.extend(types_declared_in(group.stream())),
            TokenTree::Ident(name) if previous == "struct" || previous == "enum" => {
                names.push(name.to_string())
            }
            _ => {}
        }
        previous = token.to_string();
    }
    names
}

fn name_of_type(syntax: &Type) -> Option<String> {
    let Type::Path(path) = syntax else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}

/// Walks one item, and notes what it mentions. A `use` in a function counts for the whole module.
struct Reader<'a> {
    module: &'a mut Module,
    /// What `Self` stands for.
    self_type: Option<String>,
}

impl Reader<'_> {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree, is_re_export: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_re_export);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_use(path.clone(), branch, is_re_export);
                }
                return;
            }
            UseTree::Glob(_) => return self.module.uses.push(Use { path, name: None, is_re_export }),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = name.or(path.last().cloned());
        self.module.uses.push(Use { path, name, is_re_export });
    }

    /// A macro's body need not be Rust, so it is searched token by token.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let mut words = Vec::new();
        for token in tokens {
            if let TokenTree::Group(group) = &token {
                self.read_tokens(group.stream());
            }
            words.push(token.to_string());
        }
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            rest = match rest {
                [".", method, "()", after @ ..] => {
                    self.module.bare_calls.insert(method.to_string());
                    after
                }
                [first, ":", ":", ..] if is_name(first) => self.read_path(rest),
                _ => &rest[1..],
            };
        }
        self.module.macro_arguments.extend(words.into_iter().filter(|word| is_name(word)).map(String::from));
    }

    /// Notes the path that the words begin with, and gives those after it.
    fn read_path<'w>(&mut self, words: &'w [&'w str]) -> &'w [&'w str] {
        let mut path = vec![words[0].to_owned()];
        let mut rest = &words[1..];
        while let [":", ":", next, after @ ..] = rest
            && is_name(next)
        {
            path.push(next.to_string());
            rest = after;
        }
        if let [":", ":", "$", ..] = rest {
            self.module.open_paths.insert(path);
        } else {
            self.module.paths.insert(path);
        }
        rest
    }
}

fn is_name(word: &str) -> bool {
    word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.add_use(Vec::new(), &import.tree, !matches!(import.vis, Visibility::Inherited));
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        self.self_type = name_of_type(&block.self_ty);
        self.module.implements.extend(self.self_type.clone());
        visit::visit_item_impl(self, block);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test_only(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    /// `pub(in some::path)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.module.paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.read_tokens(attribute.tokens.clone());
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.args.is_empty() {
            self.module.bare_calls.insert(call.method.to_string());
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        if reference.mutability.is_some() {
            let name = name_of_type(&reference.elem);
            let name = if name.as_deref() == Some("Self") { self.self_type.clone() } else { name };
            self.module.borrows_mutably.extend(name);
        }
        visit::visit_type_reference(self, reference);
    }
}
