//! Reports what a browser would act on, keeps as text what only looks like a tag, and passes the
//! rest to the parser under a few names. It limits nesting, in which the parser is quadratic.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use super::dom::{Builder, Content, Dom, Image, LEAF, Piece, WRAPPERS_PER_LEVEL};
use super::mathml::MathReader;
use super::names::{self, Role};
use super::numbering::Numbering;
use super::tokens::{Tag, Token, tokens};
use crate::check::{Checker, Raw, too_deep, within};
use crate::error::Result;
use crate::unicode::without_bom;

/// Counting the parser's open elements takes as long as a tag does, so it is done only this often.
const TOKENS_PER_COUNT: usize = 8;

pub(super) fn narrow(html: &str, is_unfinished: bool, out: &mut Checker) -> Result<Dom> {
    let limits = *out.policy().limits();
    let mut narrower = Narrower {
        html,
        out,
        builder: Builder::new(),
        text: String::new(),
        text_range: 0..0,
        inside: Inside::default(),
        math: None,
        closed_names: OnceCell::new(),
    };
    let mut end = 0;
    for (index, (token, range)) in tokens(html).enumerate() {
        end = range.end;
        narrower.token(token, range)?;
        within(narrower.builder.node_count(), limits.nodes, "nodes", "nodes")?;
        let open = if index % TOKENS_PER_COUNT == 0 { narrower.builder.open_count() } else { 0 };
        if open > WRAPPERS_PER_LEVEL * (limits.depth + 2) {
            return Err(too_deep(limits.depth));
        }
    }
    if !is_unfinished {
        narrower.end_math();
        // A browser drops a tag that never ends, and with it the rest of `x <y, as we saw`.
        narrower.as_typed(end..html.len());
    }
    narrower.flush();
    Ok(narrower.builder.finish())
}

struct Narrower<'a> {
    html: &'a str,
    out: &'a mut Checker,
    builder: Builder,
    /// Neighbouring text, which tags that are dropped do not part.
    text: String,
    text_range: Range<usize>,
    inside: Inside,
    math: Option<MathReader>,
    /// The names of all the end tags, once they are needed.
    closed_names: OnceCell<HashSet<String>>,
}

/// The open elements that change how later tokens are read.
#[derive(Default)]
struct Inside {
    /// For each table, whether it is only there for layout.
    tables: Vec<bool>,
    /// For each span, the element that it became.
    spans: Vec<Option<&'static str>>,
    /// A script or a style sheet.
    program: bool,
    drawing: bool,
    code: bool,
    /// Brackets for browsers without ruby, whose text gets brackets anyway.
    ruby_bracket: bool,
}

impl Narrower<'_> {
    fn token(&mut self, token: Token, range: Range<usize>) -> Result {
        let is_active = match &token {
            Token::Start(tag) => names::is_active(tag),
            token => matches!(token, Token::Comment),
        };
        if is_active {
            self.report(&range)?;
        }
        if let Some(math) = &mut self.math {
            let is_taken = math.take(&token, range.end)?;
            if !is_taken || math.is_closed() {
                self.end_math();
            }
            if is_taken {
                return Ok(());
            }
        }
        match token {
            Token::Text(_) if self.inside.program => {}
            Token::Text(text) if self.inside.ruby_bracket && "(（)）".contains(text.trim()) => {}
            Token::Text(text) if range.start == 0 => self.text(without_bom(&text), range),
            Token::Text(text) => self.text(&text, range),
            Token::Start(tag) if !is_active && self.is_prose(&tag, &range) => self.as_typed(range),
            Token::Start(tag) => self.start(&tag, range, is_active)?,
            Token::End(name) => self.end(&name, range),
            Token::Comment | Token::Doctype => {}
        }
        Ok(())
    }

    /// Whether a tag with one of HTML's names is a comparison, or a type as in `List<Object>`.
    fn is_prose(&self, tag: &Tag, range: &Range<usize>) -> bool {
        let typed = &self.html[range.clone()];
        let is_type = || {
            let name = &typed.as_bytes()[1..typed.len() - 1];
            let is_capitalized = matches!(name, [b'A'..=b'Z'] | [b'A'..=b'Z', b'a'..=b'z', ..]);
            let follows_word =
                self.html[..range.start].ends_with(|c: char| c.is_ascii_alphanumeric());
            is_capitalized && follows_word && tag.attributes.is_empty() && tag.name != "br"
        };
        // The tokenizer reads what follows these as their text, whatever is decided here.
        !matches!(&*tag.name, "script" | "style")
            && (names::has_only_words(tag, typed) || is_type() && !self.is_closed(&tag.name))
    }

    fn is_closed(&self, name: &str) -> bool {
        let end_name = |rest: &str| {
            let name = rest.split(|c: char| c == '>' || c.is_ascii_whitespace()).next();
            name.unwrap_or_default().to_ascii_lowercase()
        };
        let all = || self.html.split("</").skip(1).map(end_name).collect();
        self.closed_names.get_or_init(all).contains(name)
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>, is_reported: bool) -> Result {
        self.inside.program = matches!(&*tag.name, "script" | "style");
        self.inside.ruby_bracket = tag.name == "rp";
        self.inside.drawing |= tag.name == "svg" && !tag.is_self_closing;
        match names::role(&tag.name) {
            None if is_reported => {}
            None => self.unknown(&tag.name, tag.is_self_closing, range),
            Some(Role::Embed) => {
                if !is_reported {
                    self.report(&range)?;
                }
                self.element(LEAF, Some(Content::Removed), range);
            }
            Some(Role::Between(start, _)) => self.text(start, range),
            Some(Role::Span) => {
                let name = names::styled_as(tag);
                self.inside.spans.push(name);
                name.into_iter().for_each(|name| self.element(name, None, range.clone()));
            }
            Some(Role::Math) => {
                let depth = self.out.policy().limits().depth;
                self.math = (!tag.is_self_closing).then(|| MathReader::new(tag, range, depth));
            }
            Some(Role::Element(name)) => {
                if name == "table" {
                    let is_layout = matches!(tag.attribute("role"), Some("presentation" | "none"));
                    self.inside.tables.push(is_layout);
                }
                self.inside.code |= matches!(name, "pre" | "code");
                let passed = if name == "img" { LEAF } else { self.in_table(name) };
                self.element(passed, content(name, tag), range);
            }
        }
        Ok(())
    }

    fn end(&mut self, typed: &str, range: Range<usize>) {
        (self.inside.program, self.inside.ruby_bracket) = (false, false);
        self.inside.drawing &= typed != "svg";
        let name = match names::role(typed) {
            None => return self.unknown(typed, false, range),
            Some(Role::Between(_, end)) => return self.text(end, range),
            Some(Role::Embed | Role::Math) => None,
            Some(Role::Span) => self.inside.spans.pop().flatten(),
            Some(Role::Element(name)) => Some(self.in_table(name)),
        };
        let Some(name) = name else { return };
        self.inside.code &= !matches!(name, "pre" | "code");
        self.inside.tables.pop_if(|_| typed == "table");
        self.flush();
        self.builder.end(name);
    }

    /// A tag that HTML does not have is text, unless it is part of a drawing or a custom element.
    fn unknown(&mut self, name: &str, is_self_closing: bool, range: Range<usize>) {
        let is_name = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-:".contains(&it));
        let is_custom = is_name && name.contains(['-', ':']) && !self.inside.code;
        if self.inside.drawing {
            self.text(" ", range);
        } else if !(is_custom && (is_self_closing || self.is_closed(name))) {
            self.as_typed(range);
        }
    }

    /// Outside a table of data, the parser would ignore a table's parts and join their text.
    fn in_table<'n>(&self, name: &'n str) -> &'n str {
        match name {
            _ if self.inside.tables.last() == Some(&false) => name,
            "table" => "div",
            "caption" | "thead" | "tbody" | "tfoot" | "tr" | "td" => "p",
            _ => name,
        }
    }

    fn end_math(&mut self) {
        if let Some((content, range)) = self.math.take().and_then(MathReader::finish) {
            self.element(LEAF, Some(content), range);
        }
    }

    fn as_typed(&mut self, range: Range<usize>) {
        let html = self.html;
        self.text(&html_escape::decode_html_entities(&html[range.clone()]), range);
    }

    fn text(&mut self, text: &str, range: Range<usize>) {
        if !text.is_empty() {
            let start = if self.text.is_empty() { range.start } else { self.text_range.start };
            self.text.push_str(text);
            self.text_range = start..range.end;
        }
    }

    fn element(&mut self, name: &str, content: Option<Content>, range: Range<usize>) {
        self.flush();
        self.builder.start(name, content.map(|content| Piece { range, content }));
    }

    fn flush(&mut self) {
        if !self.text.is_empty() {
            let content = Content::Text(self.text.as_str().into());
            self.builder.start(LEAF, Some(Piece { range: self.text_range.clone(), content }));
            self.text.clear();
        }
    }

    fn report(&mut self, range: &Range<usize>) -> Result {
        self.out.raw_html(&Raw::new(&self.html[range.clone()], range.clone()))
    }
}

/// What the attributes of an element add to it.
fn content(name: &str, tag: &Tag) -> Option<Content> {
    // The largest spans that HTML allows.
    const MAX_COLUMNS: i32 = 1000;
    const MAX_ROWS: u16 = 65534;
    let value = |name| tag.attribute(name).unwrap_or_default().to_owned();
    Some(match name {
        "a" => Content::Link { url: tag.attribute("href")?.into() },
        "img" => Content::Image(Box::new(Image { url: value("src"), alt: value("alt") })),
        "ol" => Content::List(Numbering::of(tag)),
        "li" => Content::Item { value: tag.integer("value")? },
        "td" if tag.attribute("colspan").or(tag.attribute("rowspan")).is_some() => Content::Cell {
            columns: tag.integer("colspan").map_or(1, |it| it.clamp(1, MAX_COLUMNS) as u16),
            rows: match tag.integer("rowspan") {
                None | Some(..0) => 1,
                // It spans the rest of its section.
                Some(0) => MAX_ROWS,
                Some(rows) => rows.try_into().unwrap_or(MAX_ROWS),
            },
        },
        "pre" | "code" => {
            let mut classes = tag.attribute("class")?.split(' ');
            Content::Code { language: classes.find_map(|it| it.strip_prefix("language-"))?.into() }
        }
        _ => return None,
    })
}
