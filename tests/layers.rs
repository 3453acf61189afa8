//! Holds the layers of docs/architecture.md. A layer may use those below it, and its tests may use any.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

#[test]
fn the_engine_is_layered() {
    let order = ["vocabulary", "state", "procedure", "chapters", "game", "case", "selfplay"];
    assert_layered("engine/src", &order);
}

#[test]
fn the_host_is_layered() {
    let order = [
        "store",
        "session",
        "faces",
        "watch",
        "audit",
        "card_game",
        "mirror",
        "assist",
        "demo",
        "deed",
        "play",
        "view",
        "host",
    ];
    assert_layered("app/host/src", &order);
}

#[test]
fn the_phones_are_layered() {
    let order = ["network", "invitation", "camera", "scene", "screens", "taps", "server", "phones"];
    assert_layered("app/phones/src", &order);
}

#[test]
fn the_window_is_layered() {
    let order = [
        "look",
        "describe",
        "map",
        "client",
        "reference",
        "timeline",
        "edit",
        "dominion",
        "checks",
        "sheets",
        "camera",
        "card_game",
        "start",
        "play",
        "history",
        "shell",
    ];
    assert_layered("app/src/window", &order);
}

/// The folders and files directly under `root` use each other only in this order, the lowest first.
/// The root's own file is above them all, so nothing is imported through it. No file re-exports a glob.
fn assert_layered(root: &str, order: &[&str]) {
    let prefix: Vec<&str> = root.split('/').skip_while(|&it| it != "src").skip(1).collect();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(root);
    let sources: Vec<Source> = files(&folder)
        .iter()
        .map(|path| {
            let name = path.strip_prefix(&folder).unwrap().with_extension("");
            let parts = name.iter().map(|part| part.to_str().unwrap());
            let parts = parts.filter(|part| !["mod", "lib", "main"].contains(part));
            Source::read(prefix.iter().copied().chain(parts), &std::fs::read_to_string(path).unwrap())
        })
        .collect();
    let faults = faults(&sources, &prefix, order);
    assert!(faults.is_empty(), "{root}:\n{}", Vec::from_iter(faults).join("\n"));
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let code = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    let all = code.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn faults(sources: &[Source], prefix: &[&str], order: &[&str]) -> BTreeSet<String> {
    let rank = |path: &[String]| {
        let layer = path.get(prefix.len()).and_then(|name| order.iter().position(|it| it == name));
        layer.unwrap_or(order.len())
    };
    let up_to = |top: usize| sources.iter().filter(move |it| rank(&it.module) <= top);
    let empty = (0..order.len()).filter(|&layer| sources.iter().all(|it| rank(&it.module) != layer));
    let mut faults: BTreeSet<String> = empty.map(|layer| format!("there is no {}", order[layer])).collect();
    for source in sources {
        let (name, own) = (source.module.join("::"), rank(&source.module));
        if own == order.len() && source.module.len() > prefix.len() {
            faults.insert(format!("{name} is in no layer"));
        }
        if source.has_glob_export {
            faults.insert(format!("{name} re-exports a glob"));
        }
        let inside = source.paths.iter().filter(|path| path.iter().take(prefix.len()).eq(prefix));
        for path in inside.filter(|path| path.len() > prefix.len() && rank(path) > own) {
            faults.insert(format!("{name} imports {}", path.join("::")));
        }
        // A method that a layer adds to a lower layer's type needs no import. Without types, it is found by name.
        for (owner, method) in &source.methods {
            for caller in sources.iter().filter(|it| rank(&it.module) < own && it.calls.contains(method)) {
                let below = || up_to(rank(&caller.module));
                if below().any(|it| it.types.contains(owner))
                    && !below().any(|it| it.functions.contains(method))
                {
                    faults.insert(format!("{} calls {owner}::{method} of {name}", caller.module.join("::")));
                }
            }
        }
    }
    faults
}

/// What one file defines and uses, outside its tests.
#[derive(Default)]
struct Source {
    module: Vec<String>,
    /// From the crate's root.
    paths: Vec<Vec<String>>,
    has_glob_export: bool,
    types: BTreeSet<String>,
    functions: BTreeSet<String>,
    /// Each method that is not private, after its type.
    methods: Vec<(String, String)>,
    calls: BTreeSet<String>,
}

impl Source {
    fn read<'a>(module: impl IntoIterator<Item = &'a str>, text: &str) -> Self {
        let mut source = Self { module: module.into_iter().map(str::to_owned).collect(), ..Self::default() };
        source.visit_file(&syn::parse_file(text).unwrap());
        source
    }

    fn add_path(&mut self, written: &[String]) {
        let ups = written.iter().take_while(|it| *it == "super").count();
        match written {
            [first, rest @ ..] if first == "crate" => self.paths.push(rest.to_vec()),
            _ if ups > 0 => {
                self.paths.push([&self.module[..self.module.len() - ups], &written[ups..]].concat())
            }
            [.., _, last] => _ = self.calls.insert(last.clone()),
            _ => {}
        }
    }

    fn add_use(&mut self, before: &[String], tree: &syn::UseTree, is_export: bool) {
        let then = |name: &dyn ToString| [before, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(it) => self.add_use(&then(&it.ident), &it.tree, is_export),
            syn::UseTree::Group(it) => it.items.iter().for_each(|it| self.add_use(before, it, is_export)),
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.add_path(&then(ident));
            }
            syn::UseTree::Glob(_) => {
                self.has_glob_export |= is_export;
                self.add_path(&then(&"*"));
            }
        }
    }

    /// A macro's arguments follow no grammar, so its paths and calls are picked out of the tokens.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut before): (Vec<String>, String) = Default::default();
        for token in tokens {
            match &token {
                TokenTree::Punct(it) if it.as_char() == ':' => {}
                TokenTree::Ident(name)
                    if before == ":" && !["crate", "super"].iter().any(|it| name == it) =>
                {
                    path.push(name.to_string());
                }
                TokenTree::Ident(name) if name == "super" && path.last().is_some_and(|it| it == "super") => {
                    path.push(name.to_string());
                }
                TokenTree::Ident(name) => {
                    let start = (before == ".").then(|| before.clone()).into_iter().chain([name.to_string()]);
                    let ended = std::mem::replace(&mut path, start.collect());
                    self.add_path(&ended);
                }
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
            before = token.to_string();
        }
        self.add_path(&path);
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.types.insert(item.ident.to_string());
        visit::visit_item_struct(self, item);
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        self.types.insert(item.ident.to_string());
        visit::visit_item_enum(self, item);
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        for member in &item.items {
            if let (syn::Type::Path(owner), syn::ImplItem::Fn(method)) = (&*item.self_ty, member)
                && !matches!(method.vis, syn::Visibility::Inherited)
            {
                let owner = &owner.path.segments.last().unwrap().ident;
                self.methods.push((owner.to_string(), method.sig.ident.to_string()));
            }
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.functions.insert(signature.ident.to_string());
        visit::visit_signature(self, signature);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_path(&Vec::from_iter(path.segments.iter().map(|it| it.ident.to_string())));
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.calls.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.tokens.clone());
    }
}

#[test]
fn each_way_of_calling_up_is_caught() {
    let high = "use crate::low::State; impl State { pub fn odds(&self) {} }";
    let found = |low: &str| {
        let sources =
            [Source::read(["low"], &format!("pub struct State; {low}")), Source::read(["high"], high)];
        Vec::from_iter(faults(&sources, &[], &["low", "high"])).join("; ")
    };
    for (low, fault) in [
        ("mod tests { use crate::high::Game; }", ""),
        ("use crate::{low::State, high::Game};", "low imports high::Game"),
        ("use super::high::*;", "low imports high::*"),
        ("use crate::Game;", "low imports Game"),
        ("fn f(_: Vec<super::high::Game>) {}", "low imports high::Game"),
        ("fn f() { vec![crate::high::play()]; }", "low imports high::play"),
        ("fn f(it: State) { it.odds() }", "low calls State::odds of high"),
        ("fn f(it: State) { assert!(it.odds()) }", "low calls State::odds of high"),
        ("pub(crate) use inner::*;", "low re-exports a glob"),
    ] {
        assert_eq!(found(low), fault, "{low}");
    }
}
