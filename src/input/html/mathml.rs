//! A `math` element as TeX, which is then checked like any other formula. What has no known
//! meaning becomes a command that does not convert, so that it shows with all its parts.

use std::ops::Range;

use super::dom::Content;
use super::names;
use super::tokens::{Tag, Token};
use crate::check::too_deep;
use crate::error::Result;

pub(super) struct MathReader {
    /// The open elements inside `math`.
    open: Vec<Element>,
    tex: String,
    range: Range<usize>,
    is_display: bool,
    is_closed: bool,
    max_depth: usize,
}

struct Element {
    tag: Tag,
    /// The TeX of each child.
    parts: Vec<String>,
}

impl MathReader {
    pub fn new(math: &Tag, range: Range<usize>, max_depth: usize) -> Self {
        let is_display = math.attribute("display") == Some("block");
        Self {
            open: Vec::new(),
            tex: String::new(),
            range,
            is_display,
            is_closed: false,
            max_depth,
        }
    }

    /// Whether the token belongs to the formula. One of HTML's tags ends it.
    pub fn take(&mut self, token: &Token, end: usize) -> Result<bool> {
        match token {
            Token::End(name) if name == "math" => self.is_closed = true,
            Token::Start(Tag { name, .. }) | Token::End(name) if names::role(name).is_some() => {
                return Ok(false);
            }
            Token::Start(_) if self.open.len() == self.max_depth => {
                return Err(too_deep(self.max_depth));
            }
            Token::Start(tag) => {
                self.open.push(Element { tag: tag.clone(), parts: Vec::new() });
                self.close_to(self.open.len() - usize::from(tag.is_self_closing));
            }
            Token::End(name) => {
                let depth = self.open.iter().rposition(|element| element.tag.name == *name);
                self.close_to(depth.unwrap_or(self.open.len()));
            }
            Token::Text(text) => self.text(text),
            Token::Comment | Token::Doctype => {}
        }
        self.range.end = end;
        Ok(true)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn finish(mut self) -> Option<(Content, Range<usize>)> {
        self.close_to(0);
        let Self { tex, is_display, range, .. } = self;
        (!tex.is_empty()).then(|| (Content::Formula { tex: tex.into(), is_display }, range))
    }

    fn text(&mut self, text: &str) {
        match self.open.last().map(|element| &*element.tag.name) {
            Some("mtext" | "ms") => self.add(escape(text)),
            _ if text.trim_ascii().is_empty() => {}
            Some("mi" | "mn" | "mo") => self.add(escape_token(text.trim_ascii())),
            _ => self.add(format!("\\text{{{}}}", escape(text))),
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            // An annotation repeats the formula before it in another notation.
            let is_repeat = element.tag.name.starts_with("annotation")
                && self.open.last().is_some_and(|parent| !parent.parts.is_empty());
            if !is_repeat {
                self.add(element.to_tex());
            }
        }
    }

    fn add(&mut self, tex: String) {
        match self.open.last_mut() {
            Some(parent) => parent.parts.push(tex),
            None => self.tex.push_str(&tex),
        }
    }
}

impl Element {
    fn to_tex(&self) -> String {
        let attribute = |name| self.tag.attribute(name);
        let all = || self.parts.concat();
        // A bar's thickness has a digit other than 0, or is `thin`, `medium` or `thick`.
        let has_no_bar = attribute("linethickness")
            .is_some_and(|it| !it.contains(|c| matches!(c, '1'..='9' | 'h' | 'd')));
        let is_moved =
            ["voffset", "rowspan", "columnspan"].into_iter().any(|it| attribute(it).is_some());
        match (&*self.tag.name, &self.parts[..]) {
            _ if is_moved => self.unknown(),
            ("mi" | "mn" | "mo", _) => in_font(all(), attribute("mathvariant")),
            ("mtext", _) => format!("\\text{{{}}}", all()),
            ("ms", _) => format!("\\text{{\"{}\"}}", all()),
            ("mspace", _) if attribute("linebreak") == Some("newline") => format!("\\\\ {}", all()),
            ("mspace", _) => format!("\\;{}", all()),
            ("mrow" | "mstyle" | "mpadded" | "mtd" | "semantics" | "annotation", _) => all(),
            ("mfrac", [top, bottom]) if has_no_bar => format!("{{{top}\\atop {bottom}}}"),
            ("mfrac", [top, bottom]) => format!("\\frac{{{top}}}{{{bottom}}}"),
            ("msqrt", _) => format!("\\sqrt{{{}}}", all()),
            ("mroot", [base, index]) => format!("\\sqrt[{}]{{{base}}}", one(index)),
            ("msub", [base, sub]) => format!("{}_{{{sub}}}", one(base)),
            ("msup", [base, sup]) => format!("{}^{{{sup}}}", one(base)),
            ("msubsup", [base, sub, sup]) => format!("{}_{{{sub}}}^{{{sup}}}", one(base)),
            ("mover", [base, over]) => match accent(over) {
                Some(accent) => format!("\\{accent}{{{base}}}"),
                None => format!("\\overset{{{over}}}{{{base}}}"),
            },
            ("munder", [base, under]) => format!("\\underset{{{under}}}{{{base}}}"),
            ("munderover", [base, under, over]) => {
                format!("\\mathop{{{base}}}\\limits_{{{under}}}^{{{over}}}")
            }
            ("mtr", cells) => cells.join(" & "),
            ("mtable", rows) => {
                format!("\\begin{{matrix}} {} \\end{{matrix}}", rows.join(" \\\\ "))
            }
            ("mfenced", parts) if attribute("separators").is_none() => {
                let fence = |name, usual| escape_token(attribute(name).unwrap_or(usual));
                [fence("open", "("), parts.join(", "), fence("close", ")")].concat()
            }
            ("menclose", _) if attribute("notation") == Some("box") => {
                format!("\\boxed{{{}}}", all())
            }
            ("mphantom", _) => format!("\\phantom{{{}}}", all()),
            _ => self.unknown(),
        }
    }

    fn unknown(&self) -> String {
        format!("\\mathml{{{}}}{{{}}}", escape(&self.tag.name), self.parts.join("}{"))
    }
}

/// As one thing that a script can follow.
fn one(tex: &str) -> String {
    if tex.chars().count() == 1 && tex != "]" { tex.into() } else { format!("{{{tex}}}") }
}

fn accent(mark: &str) -> Option<&'static str> {
    Some(match mark {
        "\\text{\\textasciicircum{}}" | "ˆ" => "hat",
        "\\sim " | "˜" => "tilde",
        "¯" | "‾" | "ˉ" => "overline",
        "→" | "\u{20d7}" => "vec",
        "˙" => "dot",
        "¨" => "ddot",
        _ => return None,
    })
}

fn in_font(token: String, variant: Option<&str>) -> String {
    let is_word = token.len() > 1 && token.bytes().all(|byte| byte.is_ascii_alphabetic());
    let font = match variant {
        Some("bold") => "mathbf",
        Some("bold-italic") => "boldsymbol",
        Some("double-struck") => "mathbb",
        Some("script") => "mathcal",
        Some("fraktur") => "mathfrak",
        _ if is_word => "operatorname",
        Some("normal") => "mathrm",
        _ => return token,
    };
    format!("\\{font}{{{token}}}")
}

fn escape_token(text: &str) -> String {
    match text {
        "~" => "\\sim ".into(),
        "'" => "′".into(),
        _ if text.contains(['\\', '^', '~', ' ']) => format!("\\text{{{}}}", escape(text)),
        _ => escape(text),
    }
}

fn escape(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            '\\' => tex.push_str("\\textbackslash{}"),
            '^' => tex.push_str("\\textasciicircum{}"),
            '~' => tex.push_str("\\textasciitilde{}"),
            '{' | '}' | '$' | '%' | '&' | '#' | '_' => tex.extend(['\\', c]),
            // MathML's invisible operators, which mark a product or a function's argument.
            '\u{2061}'..='\u{2064}' => {}
            _ => tex.push(c),
        }
    }
    tex
}
