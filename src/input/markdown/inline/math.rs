//! Finds formulas in every spelling.

use std::borrow::Cow;
use std::ops::Range;

use super::looks::{has_command, has_operator, has_words, is_dollar_formula, is_prose, is_word};
use super::scan::Scan;
use super::shadow::{AtomKind, PUNCTUATION};
use crate::bytes::{self, any_of};
use crate::check::{Layout, MAX_FORMULA_BYTES};
use crate::unicode::is_cjk;

const ENVIRONMENTS: &[&str] = &[
    "equation",
    "align",
    "aligned",
    "alignat",
    "alignedat",
    "flalign",
    "gather",
    "gathered",
    "multline",
    "split",
    "eqnarray",
    "displaymath",
    "cases",
    "dcases",
    "rcases",
    "array",
    "matrix",
    "pmatrix",
    "bmatrix",
    "Bmatrix",
    "vmatrix",
    "Vmatrix",
    "smallmatrix",
];

/// How long a preview waits for the closing `$` of something with no TeX in it.
const MAX_HELD_PLAIN_BYTES: usize = 40;

pub(super) enum Found {
    Formula { tex: Range<usize>, end: usize, is_display: bool },
    Unclosed(Unclosed),
}

pub(super) struct Unclosed {
    tex_start: usize,
    closer: Cow<'static, str>,
    /// Whether it is displayed and placed like a formula, so that it takes in the next lines.
    spans_lines: bool,
}

impl Unclosed {
    /// Whether what has arrived looks more like the start of a formula than like prose.
    pub fn is_likely(&self, text: &str) -> bool {
        let so_far = &text[self.tex_start..];
        let is_price_or_variable = self.closer == "$"
            && (so_far.trim_start().starts_with(|c: char| c.is_ascii_digit())
                || so_far.bytes().take_while(u8::is_ascii_uppercase).count() > 2
                || so_far.starts_with([')', ',', '.']));
        so_far.len() <= MAX_FORMULA_BYTES
            && (self.spans_lines
                || so_far.contains(['\\', '^'])
                || (!is_price_or_variable
                    && !is_prose(so_far)
                    && (so_far.len() <= MAX_HELD_PLAIN_BYTES || self.closer != "$")))
    }
}

impl Scan<'_> {
    /// Takes the formula that starts with the `$` or backslash at `at`.
    pub fn formula(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        if self.is_growing() && begins_command(rest) {
            return Some(self.hold_from(at));
        }
        let open = match find(self.text, at)? {
            Found::Formula { tex, end, is_display } => {
                let layout = if is_display { Layout::Display } else { Layout::Inline };
                return Some(self.atom(at..end, AtomKind::Formula { tex, layout }, PUNCTUATION));
            }
            Found::Unclosed(open) => open,
        };
        let may_close_later = open.closer != "$";
        self.result.is_open |= may_close_later;
        let may_close = self.is_growing() || (may_close_later && self.result.context.is_unfinished);
        if may_close && open.is_likely(self.text) {
            return Some(self.hold_from(at));
        } else if !open.spans_lines {
            return None;
        }
        self.result.formula_closer = Some(open.closer.into_owned());
        let tex = open.tex_start..self.text.len();
        let so_far = &self.text[tex.clone()];
        // With no closer it may have run on into prose, whose spaces MathML would drop.
        let has_prose = has_words(so_far, 3) || so_far.contains(is_cjk);
        let layout = if has_prose { Layout::Unconverted } else { Layout::Display };
        let formula = AtomKind::Formula { tex, layout };
        has_operator(so_far).then(|| self.atom(at..self.text.len(), formula, PUNCTUATION))
    }
}

/// Whether `rest` is all of the text, and could become `\begin{..}` or `\boxed{`.
fn begins_command(rest: &str) -> bool {
    let is_unfinished_name = |name: &str| name.len() < 16 && !name.contains('}');
    "\\boxed".starts_with(rest)
        || "\\begin".starts_with(rest)
        || rest.strip_prefix("\\begin{").is_some_and(is_unfinished_name)
}

pub(super) fn find(text: &str, at: usize) -> Option<Found> {
    match &text.as_bytes()[at..] {
        [b'$', b'$', b'$', ..] => None,
        [b'$', b'$', ..] => delimited(text, at, "$$", "$$"),
        [b'$', ..] => dollars(text, at),
        [b'\\', b'(', ..] => delimited(text, at, "\\(", "\\)"),
        [b'\\', b'[', ..] => delimited(text, at, "\\[", "\\]"),
        [b'\\', b'b', b'e', ..] => environment(text, at),
        [b'\\', b'b', b'o', ..] => boxed(text, at),
        _ => None,
    }
}

fn delimited(text: &str, at: usize, opener: &str, closer: &'static str) -> Option<Found> {
    let (tex_start, is_display) = (at + opener.len(), closer != "\\)");
    let starts_line = text[..at].is_empty() || text[..at].ends_with('\n');
    let Some(tex_end) = closing(text, tex_start, opener, closer)? else {
        let first_line = text[tex_start..].lines().next().unwrap_or_default();
        let is_placed = match first_line.trim() {
            "" => starts_line || closer != "$$" || text[..at].trim_end().ends_with([':', '：']),
            tex if starts_line => has_operator(tex) && !is_prose(tex),
            tex => has_command(tex) && !tex.contains(']') || (tex.contains('=') && !is_prose(tex)),
        };
        let spans_lines = is_display && is_placed;
        return Some(Found::Unclosed(Unclosed { tex_start, closer: closer.into(), spans_lines }));
    };
    let (tex, end) = (&text[tex_start..tex_end], tex_end + closer.len());
    let stands_alone = tex.starts_with('\n') && tex.ends_with('\n');
    let is_formula = tex.contains(|c: char| c.is_alphanumeric() || c == '\\' || !c.is_ascii())
        && (stands_alone || !is_prose(tex))
        && match closer {
            // `\[1\]`, `\[x\]` and `\[file_name\]` are escaped brackets.
            "\\]" => {
                let is_placeholder = tex.split(['/', '_']).all(|word| is_word(word, 2));
                (has_operator(tex) && !is_placeholder) || tex.starts_with(char::is_whitespace)
            }
            "$$" => !tex.contains('`') && (stands_alone || !text[end..].starts_with('$')),
            _ => true,
        };
    is_formula.then_some(Found::Formula { tex: tex_start..tex_end, end, is_display })
}

/// Where `closer` next stands. Another `opener` before it gives `None`, which keeps this linear.
fn closing(text: &str, mut from: usize, opener: &str, closer: &str) -> Option<Option<usize>> {
    let bytes = text.as_bytes();
    while let Some(at) = next_sign(text, from) {
        if text[at..].starts_with(closer) {
            return Some(Some(at));
        } else if text[at..].starts_with(opener) {
            return None;
        }
        from = at + 1 + usize::from(bytes[at] == b'\\');
    }
    Some(None)
}

/// The next dollar or backslash.
pub(super) fn next_sign(text: &str, from: usize) -> Option<usize> {
    bytes::find(text.as_bytes(), from, any_of!(b'\\' | b'$'))
}

fn dollars(text: &str, at: usize) -> Option<Found> {
    let tex_start = at + 1;
    // `US$5` and `5$` are prices; `H$_2$O` is not.
    let is_glued = text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    if is_glued && !text[tex_start..].starts_with(['_', '^', '\\']) {
        return None;
    }
    let Some(tex_end) = closing(text, tex_start, "$", "$")? else {
        let is_on_last_line = !text[tex_start..].contains('\n');
        let open = Unclosed { tex_start, closer: "$".into(), spans_lines: false };
        return is_on_last_line.then_some(Found::Unclosed(open));
    };
    let (tex, after) = (&text[tex_start..tex_end], &text[tex_end + 1..]);
    is_dollar_formula(tex, after).then_some(Found::Formula {
        tex: tex_start..tex_end,
        end: tex_end + 1,
        is_display: false,
    })
}

fn environment(text: &str, at: usize) -> Option<Found> {
    let rest = text[at..].strip_prefix("\\begin{")?;
    let name = &rest[..rest.bytes().take(16).position(|byte| byte == b'}')?];
    if !ENVIRONMENTS.contains(&name.strip_suffix('*').unwrap_or(name)) {
        return None;
    }
    let (opener, closer) = (format!("\\begin{{{name}}}"), format!("\\end{{{name}}}"));
    Some(match closing(text, at + opener.len(), &opener, &closer)? {
        Some(last) => {
            let end = last + closer.len();
            Found::Formula { tex: at..end, end, is_display: true }
        }
        None => {
            let is_mentioned =
                is_prose(text[at + opener.len()..].lines().next().unwrap_or_default());
            Found::Unclosed(Unclosed {
                tex_start: at,
                closer: closer.into(),
                spans_lines: !is_mentioned,
            })
        }
    })
}

/// Reasoning models write their final `\boxed{42}` with no delimiters around it.
fn boxed(text: &str, at: usize) -> Option<Found> {
    const OPENER: &str = "\\boxed{";
    let inside = text[at..].strip_prefix(OPENER)?;
    let mut depth = 1_usize;
    for (offset, byte) in inside.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth > 1 => depth -= 1,
            b'}' => {
                let end = at + OPENER.len() + offset + 1;
                return Some(Found::Formula { tex: at..end, end, is_display: false });
            }
            b'\\' if inside[offset..].starts_with(OPENER) => return None,
            _ => {}
        }
    }
    Some(Found::Unclosed(Unclosed { tex_start: at, closer: "}".into(), spans_lines: false }))
}
