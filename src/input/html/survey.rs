//! The first pass. It reports what a browser would act on, which ammonia would drop unseen, and
//! bounds the nesting, on which ammonia's parser is quadratic. It writes the tokens that it counted
//! again, so that the parser cannot see others.

use std::fmt::Write;
use std::ops::Range;

use super::tokens::{Tag, Token, tokens};
use crate::check::{Checker, FindingCode, too_deep, within};
use crate::error::Result;

pub(super) const FORMATS: &[&str] = &["a", "b", "i", "s", "u", "sub", "sup", "kbd", "code"];
pub(super) const CONTAINERS: &[&str] =
    &["div", "blockquote", "pre", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6"];
/// These have no end tag, or end by themselves, and so cannot pile up.
pub(super) const SHALLOW: &[&str] = &["p", "li", "tr", "td", "br", "hr", "img", "span"];
/// What a reader would have seen or used. Each leaves a mark.
const EMBEDS: &[&str] = &[
    "script", "iframe", "frame", "object", "embed", "applet", "video", "audio", "svg", "canvas",
    "input", "select", "textarea",
];
const ACTIVE: &[&str] = &["style", "link", "base", "form", "button", "template"];
/// Wrappers add no depth to the tree, so they may go this many times deeper.
const WRAPPERS_PER_LEVEL: usize = 4;

/// What an element's `id` stands for.
pub(super) struct Found {
    pub range: Range<usize>,
    pub kind: Content,
}

pub(super) enum Content {
    Text,
    /// With its label, if that is one piece of text.
    Link {
        url: String,
        label: String,
    },
    Image {
        url: String,
        alt: String,
    },
    Code {
        language: String,
    },
    List {
        start: u32,
    },
    Removed,
}

#[derive(Default)]
pub(super) struct Survey {
    pub html: String,
    pub found: Vec<Found>,
    open: Vec<&'static str>,
    /// For each open table, whether it is only there for layout.
    tables: Vec<bool>,
    nodes: usize,
    is_in_code: bool,
    /// Neighbouring text, which tags that are dropped do not part.
    text: String,
    text_range: Range<usize>,
}

impl Survey {
    pub fn of(html: &str, out: &mut Checker) -> Result<Self> {
        let mut survey = Self::default();
        for (token, range) in tokens(html) {
            match token {
                Token::Text(_) if survey.is_in_code => {}
                Token::Text(text) => {
                    let start =
                        if survey.text.is_empty() { range.start } else { survey.text_range.start };
                    survey.text.push_str(if range.start == 0 {
                        crate::unicode::without_bom(&text)
                    } else {
                        &text
                    });
                    survey.text_range = start..range.end;
                }
                Token::Comment => out.report(FindingCode::RawHtml, range)?,
                Token::Start(tag) => survey.start(&tag, range, out)?,
                Token::End(name) => survey.end(&name),
            }
            let limits = out.policy().limits();
            within(survey.nodes, limits.nodes, "nodes", "nodes")?;
            if survey.open.len() > WRAPPERS_PER_LEVEL * limits.depth {
                return Err(too_deep(limits.depth));
            }
        }
        survey.flush();
        Ok(survey)
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>, out: &mut Checker) -> Result {
        let is_embed = EMBEDS.contains(&tag.name.as_str());
        if is_embed || is_active(tag) {
            out.report(FindingCode::RawHtml, range.clone())?;
        }
        self.is_in_code = matches!(tag.name.as_str(), "script" | "style");
        if is_embed {
            self.flush();
            self.write("img", Some(Found { range, kind: Content::Removed }));
            return Ok(());
        }
        if tag.name == "table" {
            self.tables.push(matches!(tag.attribute("role"), Some("presentation" | "none")));
        }
        let Some(name) = self.name_for(&tag.name) else { return Ok(()) };
        let value = |name| tag.attribute(name).map(str::to_owned);
        let language = tag
            .attribute("class")
            .and_then(|class| class.split(' ').find_map(|it| it.strip_prefix("language-")));
        let kind = match name {
            "a" => value("href").map(|url| Content::Link { url, label: "…".into() }),
            "img" => Some(Content::Image {
                url: value("src").unwrap_or_default(),
                alt: value("alt").unwrap_or_default(),
            }),
            "ol" => tag
                .attribute("start")
                .and_then(|start| start.parse().ok())
                .map(|start| Content::List { start }),
            "pre" | "code" => language.map(|language| Content::Code { language: language.into() }),
            _ => None,
        };
        // Each format that is left open is copied into every later block.
        if name != "a"
            && FORMATS.contains(&name)
            && self.open.iter().filter(|open| **open == name).count() > 2
        {
            return Ok(());
        }
        self.flush();
        self.write(name, kind.map(|kind| Found { range, kind }));
        if !SHALLOW.contains(&name) {
            self.open.push(name);
        }
        Ok(())
    }

    fn end(&mut self, typed: &str) {
        self.is_in_code = false;
        if let Some(name) = self.name_for(typed) {
            if name == "a"
                && let Some(Found { kind: Content::Link { label, .. }, .. }) = self.found.last_mut()
                && !self.text.trim().is_empty()
            {
                label.clone_from(&self.text);
            }
            self.flush();
            self.html.extend(["</", name, ">"]);
            self.nodes += 1;
            // An end tag out of turn may end nothing, so it is not counted on to.
            self.open.pop_if(|open| *open == name);
        }
        if typed == "table" {
            self.tables.pop();
        }
    }

    fn name_for(&self, typed: &str) -> Option<&'static str> {
        let is_layout = self.tables.last() == Some(&true);
        let name = match typed {
            "span" => return None,
            "table" if is_layout => "div",
            "tr" | "td" | "th" if is_layout => "p",
            "th" => "td",
            "strong" => "b",
            "em" | "cite" | "var" => "i",
            "del" | "strike" => "s",
            "ins" => "u",
            "tt" | "samp" => "code",
            "image" => "img",
            "dt" | "dd" | "caption" | "figcaption" | "summary" | "legend" | "title" | "option" => {
                "p"
            }
            "section" | "article" | "header" | "footer" | "main" | "nav" | "aside" | "address"
            | "center" | "figure" | "details" | "dl" | "form" | "fieldset" => "div",
            other => other,
        };
        [FORMATS, CONTAINERS, SHALLOW].into_iter().flatten().find(|known| **known == name).copied()
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        if text.trim_ascii().is_empty() {
            return self.html.push_str(&text);
        }
        self.write("span", Some(Found { range: self.text_range.clone(), kind: Content::Text }));
        html_escape::encode_text_to_string(text.replace('\0', "\u{1}"), &mut self.html);
        self.html.push_str("</span>");
    }

    fn write(&mut self, name: &str, found: Option<Found>) {
        self.nodes += 1 + self.open.iter().rev().take_while(|open| FORMATS.contains(open)).count();
        self.html.extend(["<", name]);
        if let Some(found) = found {
            let _ = write!(self.html, " id={}", self.found.len());
            self.found.push(found);
        }
        self.html.push('>');
    }
}

fn is_active(tag: &Tag) -> bool {
    ACTIVE.contains(&tag.name.as_str())
        || tag.attributes.iter().any(|(name, value)| match name.as_str() {
            "background" | "ping" => true,
            "http-equiv" => value.eq_ignore_ascii_case("refresh"),
            // A backslash can spell either name.
            "style" => ["url(", "image-set(", "\\"]
                .iter()
                .any(|it| value.to_ascii_lowercase().contains(it)),
            name => name.starts_with("on"),
        })
}
