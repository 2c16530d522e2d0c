//! Builds an [`Outline`] from tokens.
//!
//! Macro arguments and half-typed code have no syntax tree, so this walks token trees, and gives
//! syn the pieces that it must understand: imports, arguments, struct literals and strings.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;

use crate::bindings::looks_like_cuda;
use crate::outline::{
    FILE_SCOPE, Import, Item, Name, Next, Outline, PathUse, Scope, ScopeId, UseTail, UseTree,
};

/// Bounds the recursion of this walk.
const MAX_NESTING: usize = 200;
/// Bounds syn's recursion, which may take a frame for every token that is not in a list.
const MAX_PARSED_RUN: usize = 120;

#[derive(Debug)]
pub struct Malformed {
    pub range: Range<usize>,
    pub cause: String,
}

pub fn scan(bytes: &[u8]) -> Result<Outline, Malformed> {
    let text = str::from_utf8(bytes).map_err(|error| Malformed {
        range: error.valid_up_to()..error.valid_up_to() + 1,
        cause: "it is not UTF-8".into(),
    })?;
    let mut outline = Outline {
        scopes: vec![Scope::default()],
        ..Outline::default()
    };
    let scanned = match text.parse::<TokenStream>() {
        Ok(tokens) => outline.walk(tokens, FILE_SCOPE, Within::Code, 0),
        Err(error) => Err(Malformed {
            range: error.span().byte_range(),
            cause: "a bracket, string or comment is not closed".into(),
        }),
    };
    // proc-macro2 keeps every text that a thread has lexed, until it is told otherwise.
    proc_macro2::extra::invalidate_current_thread_spans();
    scanned.map(|()| outline)
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    ExternBlock,
    /// The body of an enum, which names the project's own variants.
    Enum,
}

fn name(ident: &Ident) -> Name {
    Name {
        text: ident.to_string(),
        range: ident.span().byte_range(),
    }
}

fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == wanted)
}

fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), TokenTree::Punct(second), ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && second.as_char() == ':')
}

fn delimited(token: Option<&TokenTree>, wanted: Delimiter) -> Option<&Group> {
    match token {
        Some(TokenTree::Group(group)) if group.delimiter() == wanted => Some(group),
        _ => None,
    }
}

fn back(tokens: &[TokenTree], steps: usize) -> Option<&TokenTree> {
    tokens.get(tokens.len().checked_sub(steps)?)
}

fn is_shallow(tokens: TokenStream, budget: usize) -> bool {
    let mut left = budget;
    tokens.into_iter().all(|token| {
        left = if is_punct(Some(&token), ',') { budget } else { left.saturating_sub(1) };
        left > 0 && !matches!(&token, TokenTree::Group(group) if !is_shallow(group.stream(), left.saturating_sub(4)))
    })
}

/// The tokens at the end of `before` that are the attributes and visibility of what comes next.
fn item_prefix(before: &[TokenTree]) -> &[TokenTree] {
    let mut rest = before;
    loop {
        let is_restricted = is_word(back(rest, 2), "pub")
            && delimited(back(rest, 1), Delimiter::Parenthesis).is_some();
        let is_attribute =
            is_punct(back(rest, 2), '#') && delimited(back(rest, 1), Delimiter::Bracket).is_some();
        rest = match rest {
            [.., _, _] if is_restricted || is_attribute => &rest[..rest.len() - 2],
            [earlier @ .., last] if is_word(Some(last), "pub") => earlier,
            _ => return &before[rest.len()..],
        };
    }
}

fn path_attribute(before: &[TokenTree]) -> Option<String> {
    item_prefix(before).iter().find_map(|token| {
        let tokens: Vec<_> = delimited(Some(token), Delimiter::Bracket)?
            .stream()
            .into_iter()
            .collect();
        let [key, _, value] = &tokens[..] else {
            return None;
        };
        let value = syn::parse2::<syn::LitStr>(value.clone().into()).ok()?;
        is_word(Some(key), "path").then(|| value.value())
    })
}

impl Outline {
    fn walk(
        &mut self,
        stream: TokenStream,
        scope: ScopeId,
        within: Within,
        depth: usize,
    ) -> Result<(), Malformed> {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut next_body = Within::Code;
        let mut is_main = false;
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            at += 1;
            match &rest[0] {
                TokenTree::Group(group) if depth >= MAX_NESTING => {
                    return Err(Malformed {
                        range: group.span_open().byte_range(),
                        cause: format!("its brackets nest more than {MAX_NESTING} deep"),
                    });
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    if std::mem::take(&mut is_main) {
                        self.main_body = Some(group.span_open().byte_range().end);
                    }
                    let (inner, within) = self.enter(before, scope, next_body);
                    next_body = Within::Code;
                    self.walk(group.stream(), inner, within, depth + 1)?;
                }
                // Doc comments arrive as attributes.
                TokenTree::Group(group)
                    if is_word(group.stream().into_iter().next().as_ref(), "doc")
                        && group.delimiter() == Delimiter::Bracket => {}
                TokenTree::Group(group) => {
                    self.walk(group.stream(), scope, Within::Code, depth + 1)?
                }
                TokenTree::Literal(literal) => self.string(literal),
                TokenTree::Punct(_) => {}
                TokenTree::Ident(_) if within == Within::Enum => {}
                TokenTree::Ident(ident) => {
                    if let Some(length) = self.import(before, rest, scope) {
                        at += length - 1;
                    } else if self.definition(before, rest, scope, within) {
                        is_main |= depth == 0 && ident == "fn" && is_word(rest.get(1), "main");
                        next_body = if ident == "enum" {
                            Within::Enum
                        } else {
                            Within::Code
                        };
                        at += 1;
                    } else {
                        at += self.path(before, rest, scope) - 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// The scope of the braces that follow `before`.
    fn enter(&mut self, before: &[TokenTree], outer: ScopeId, within: Within) -> (ScopeId, Within) {
        let has_abi = matches!(back(before, 1), Some(TokenTree::Literal(_)));
        if is_word(back(before, 1 + usize::from(has_abi)), "extern") {
            return (outer, Within::ExternBlock);
        }
        let inner = self.scopes.len();
        let module = before
            .last()
            .filter(|_| is_word(back(before, 2), "mod"))
            .map(ToString::to_string);
        if let Some(module) = &module {
            self.bind(outer, module.clone(), Item::InlineModule(inner));
        }
        self.scopes.push(Scope {
            parent: Some(outer),
            module,
            ..Scope::default()
        });
        (inner, within)
    }

    fn bind(&mut self, scope: ScopeId, name: String, item: Item) {
        self.scopes[scope].items.entry(name).or_default().push(item);
    }

    fn string(&mut self, literal: &proc_macro2::Literal) {
        let text = match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => text.value(),
            syn::Lit::CStr(text) => text.value().to_string_lossy().into_owned(),
            syn::Lit::ByteStr(text) => String::from_utf8_lossy(&text.value()).into_owned(),
            _ => return,
        };
        self.strings.push(Name {
            text,
            range: literal.span().byte_range(),
        });
    }

    /// Records `keyword name`, if that is what `rest` starts with.
    fn definition(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        scope: ScopeId,
        within: Within,
    ) -> bool {
        let [
            TokenTree::Ident(keyword),
            TokenTree::Ident(defined),
            after @ ..,
        ] = rest
        else {
            return false;
        };
        // `const` and `static` also stand in `*const T`, `&'static T` and `const fn`.
        let has_type = is_punct(after.first(), ':') && !is_separator(after);
        let item = match keyword.to_string().as_str() {
            "mod" if is_punct(after.first(), ';') => Item::FileModule(path_attribute(before)),
            "fn" if within == Within::ExternBlock => Item::Declared,
            "type" => Item::TypeAlias,
            "fn" | "struct" | "enum" | "union" | "trait" => Item::Defined,
            "const" | "static" if has_type => Item::Defined,
            "mut" if has_type && is_word(before.last(), "static") => Item::Defined,
            _ => return false,
        };
        self.bind(scope, defined.to_string(), item);
        true
    }

    /// Records the import that `rest` starts with, and returns its length in tokens.
    fn import(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        scope: ScopeId,
    ) -> Option<usize> {
        let is_extern_crate = is_word(rest.first(), "extern") && is_word(rest.get(1), "crate");
        if !is_extern_crate && !is_word(rest.first(), "use") {
            return None;
        }
        let end = rest
            .iter()
            .take(MAX_PARSED_RUN)
            .position(|token| is_punct(Some(token), ';'))?;
        let keywords = 1 + usize::from(is_extern_crate);
        let mut tokens = &rest[keywords..end];
        if is_separator(tokens) {
            tokens = &tokens[2..];
        } else if is_punct(tokens.first(), '$') && is_word(tokens.get(1), "crate") {
            tokens = &tokens[1..];
        }
        let tokens = quote!(#(#tokens)*);
        let tree =
            is_shallow(tokens.clone(), MAX_PARSED_RUN).then(|| syn::parse2(tokens).ok())??;
        let tree = use_tree(&tree);
        for leaf in tree.leaves() {
            let path: Vec<_> = leaf.path.iter().map(|name| name.text.clone()).collect();
            let Some(last) = path.last().cloned() else {
                continue;
            };
            let bound = match &leaf.tree.tail {
                UseTail::Glob => {
                    self.scopes[scope].globs.push(path);
                    continue;
                }
                UseTail::Renamed(alias) => alias.clone(),
                _ => last.clone(),
            };
            self.bind(
                scope,
                bound,
                if is_extern_crate {
                    Item::ExternCrate(last)
                } else {
                    Item::Import(path)
                },
            );
        }
        let span = |token: &TokenTree| token.span().byte_range();
        let first = item_prefix(before).first().unwrap_or(&rest[0]);
        self.imports.push(Import {
            scope,
            range: span(first).start..span(&rest[end]).end,
            keyword: span(&rest[0]).start..span(&rest[keywords - 1]).end,
            is_extern_crate,
            tree,
        });
        Some(end + 1)
    }

    /// Records the path that `rest` starts with, and returns its length in tokens.
    fn path(&mut self, before: &[TokenTree], rest: &[TokenTree], scope: ScopeId) -> usize {
        let mut segments = Vec::new();
        let mut length = 0;
        while let Some(TokenTree::Ident(ident)) = rest.get(length) {
            segments.push(ident);
            let continues = is_separator(&rest[length + 1..])
                && matches!(rest.get(length + 3), Some(TokenTree::Ident(_)));
            length += if continues { 3 } else { 1 };
            if !continues {
                break;
            }
        }
        let after = &rest[length..];
        let first = segments[0];
        if is_punct(before.last(), '.') && !is_punct(back(before, 2), '.') {
            if delimited(after.first(), Delimiter::Parenthesis).is_some() || is_separator(after) {
                self.methods.extend(segments.pop().map(name));
            }
            return length;
        }
        let is_metavariable = is_punct(before.last(), '$') && first != "crate";
        let is_label = length == 1 && is_punct(after.first(), ':') && !is_separator(after);
        if is_label || (is_metavariable && length == 1) {
            return length;
        }
        if is_metavariable {
            segments.remove(0);
        }
        let next = next(&segments[segments.len() - 1].to_string(), after);
        let first = &segments[0].to_string();
        self.scopes[scope].includes_code |=
            first == "include" && matches!(next, Next::Macro { .. });
        let is_variable = length == 1
            && !matches!(next, Next::Call { .. } | Next::Macro { .. })
            && first.starts_with(char::is_lowercase)
            && !looks_like_cuda(first);
        if !is_variable {
            // Finding a span's bytes is the dearest part of the scan, so variables are spared it.
            let segments = segments.into_iter().map(name).collect();
            self.paths.push(PathUse {
                scope,
                segments,
                next,
            });
        }
        length
    }
}

fn next(last: &str, after: &[TokenTree]) -> Next {
    let parses =
        |group: &Group| looks_like_cuda(last) && is_shallow(group.stream(), MAX_PARSED_RUN);
    match after {
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis => {
            let list = Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
            let list = parses(group)
                .then(|| list.parse2(group.stream()).ok())
                .flatten();
            Next::Call {
                arguments: group.span().byte_range(),
                count: list.map(|list| list.len()),
            }
        }
        [TokenTree::Group(group), rest @ ..]
            if group.delimiter() == Delimiter::Brace && parses(group) =>
        {
            fields(group, rest).unwrap_or(Next::Other)
        }
        [bang, TokenTree::Group(group), ..] if is_punct(Some(bang), '!') => Next::Macro {
            arguments: group.span().byte_range(),
        },
        [dot, TokenTree::Literal(index), ..]
            if is_punct(Some(dot), '.') && index.to_string() == "0" =>
        {
            Next::FirstField(index.span().byte_range().end)
        }
        _ => Next::Other,
    }
}

fn fields(body: &Group, after: &[TokenTree]) -> Option<Next> {
    let binds = is_punct(after.first(), '=') && !is_punct(after.get(1), '=');
    let is_pattern = binds
        || [':', '|'].iter().any(|&mark| is_punct(after.first(), mark))
        || ["if", "in"].iter().any(|word| is_word(after.first(), word));
    let literal: syn::ExprStruct = syn::parse2(quote!(Any #body)).ok()?;
    let names = literal.fields.iter().map(|field| {
        let member = &field.member;
        quote!(#member).to_string()
    });
    let end = body.stream().into_iter().last()?.span().byte_range().end;
    literal.dot2_token.is_none().then(|| Next::Fields {
        names: names.collect(),
        end,
        trailing_comma: literal.fields.trailing_punct(),
        is_pattern,
    })
}

fn use_tree(tree: &syn::UseTree) -> UseTree {
    let mut segments = Vec::new();
    let mut rest = tree;
    let tail = loop {
        match rest {
            syn::UseTree::Path(path) => {
                segments.push(name(&path.ident));
                rest = &path.tree;
            }
            syn::UseTree::Name(leaf) => {
                segments.push(name(&leaf.ident));
                break UseTail::Plain;
            }
            syn::UseTree::Rename(leaf) => {
                segments.push(name(&leaf.ident));
                break UseTail::Renamed(leaf.rename.to_string());
            }
            syn::UseTree::Glob(_) => break UseTail::Glob,
            syn::UseTree::Group(group) => {
                let branches = group.items.pairs().map(|pair| {
                    let mut branch = use_tree(pair.value());
                    if let Some(comma) = pair.punct() {
                        branch.range.end = comma.span().byte_range().end;
                    }
                    branch
                });
                break UseTail::Group(branches.collect());
            }
        }
    };
    UseTree {
        segments,
        tail,
        range: tree.span().byte_range(),
    }
}
