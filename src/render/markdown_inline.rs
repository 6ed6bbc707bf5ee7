//! A line as Markdown. Only what is written here as syntax can be read as syntax.

use std::fmt::Write;

use super::flat::margin::Margin;
use super::flat::{Line, Look, Role, Style, encoded_url};
use crate::bytes::{any_of, find};

const DELIMITERS: [(Style, &str); 3] =
    [(Style::STRUCK, "~~"), (Style::STRONG, "**"), (Style::EMPHASIS, "*")];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    CommonMark,
    /// It has no entities and no formulas, and keeps line breaks.
    Discord,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Place {
    Paragraph,
    Heading,
    Cell,
}

pub(super) fn write_inline(line: &Line<'_>, dialect: Dialect, place: Place, margin: &mut Margin) {
    let line_start = margin.out.len();
    let mut writer = Writer {
        margin,
        dialect,
        place,
        line_start,
        open: Look::default(),
        has_closed_on_sign: false,
    };
    // White space moves outside the delimiters, which would not count beside it.
    let mut space = 0..0;
    for (text, look) in line.spans() {
        let body = if look.is_code() { text } else { text.trim() };
        let end = space.end + text.len();
        if body.is_empty() {
            space.end = end;
            continue;
        }
        space.end += if look.is_code() { 0 } else { text.len() - text.trim_start().len() };
        writer.span(&line.text()[space.clone()], body, look);
        space = space.end + body.len()..end;
    }
    writer.close(Look::default(), true);
}

struct Writer<'m, 'a> {
    margin: &'m mut Margin,
    dialect: Dialect,
    place: Place,
    line_start: usize,
    /// The link and the styles that are open.
    open: Look<'a>,
    has_closed_on_sign: bool,
}

impl<'a> Writer<'_, 'a> {
    fn span(&mut self, space: &str, mut body: &str, look: Look<'a>) {
        let is_new_link =
            !look.has_link_of(self.open) || look.role == Role::Chip || self.open.role == Role::Chip;
        let kept = self.close(look, is_new_link);
        if self.margin.out.len() > self.line_start {
            self.text(space);
        }
        let is_prose = matches!(look.role, Role::Prose | Role::Mark);
        let first = body.chars().next().filter(|c| is_prose && c.is_alphanumeric());
        let before = self.margin.out.len();
        self.open(look, is_new_link, kept, first.is_some());
        // `**注意：**内容` does not close, but it does before an entity.
        if std::mem::take(&mut self.has_closed_on_sign)
            && space.is_empty()
            && before == self.margin.out.len()
            && let Some(first) = first
        {
            entity(first, &mut self.margin.out);
            body = &body[first.len_utf8()..];
        }
        match (look.role, self.dialect) {
            (Role::Task, _) | (Role::Chip, Dialect::Discord) => self.margin.out.push_str(body),
            (Role::Math, Dialect::CommonMark) => self.code("$", body),
            (Role::Code | Role::Math, _) => self.code("", body),
            // Bare, it would become a link that the tree does not have.
            (Role::Allowed, Dialect::CommonMark) if look.url.is_none() => self.code("", body),
            (Role::Allowed, Dialect::Discord) if look.url.is_none() && body.contains("://") => {
                self.margin.out.extend(["<", body, ">"]);
            }
            _ => self.text(body),
        }
    }

    /// Closes what `next` does not go on with, and returns how many kinds of delimiter stay.
    #[inline]
    fn close(&mut self, next: Look<'a>, ends_link: bool) -> usize {
        let (open, out) = (self.open, &mut self.margin.out);
        if open.url.is_none()
            && (open.style == next.style && !ends_link || open.style == Style::default())
        {
            return if open.style == Style::default() { 0 } else { DELIMITERS.len() };
        }
        let is_same = |(style, _): &&(Style, &str)| {
            !ends_link && open.style.has(*style) == next.style.has(*style)
        };
        let kept = DELIMITERS.iter().take_while(is_same).count();
        let (is_after_sign, before) = (!out.ends_with(char::is_alphanumeric), out.len());
        out.extend(
            DELIMITERS[kept..].iter().rev().filter(|it| open.style.has(it.0)).map(|it| it.1),
        );
        self.has_closed_on_sign =
            is_after_sign && out.len() > before && self.dialect == Dialect::CommonMark;
        if let Some(url) = open.url.filter(|_| ends_link) {
            let mut url = encoded_url(url);
            // A destination's entities are decoded.
            if self.dialect == Dialect::CommonMark && url.contains(';') {
                url = url.replace('&', "&amp;").into();
            }
            out.extend(["](<", &url, ">)"]);
            self.has_closed_on_sign = false;
        }
        kept
    }

    #[inline]
    fn open(&mut self, look: Look<'a>, starts_link: bool, kept: usize, starts_with_letter: bool) {
        let out = &mut self.margin.out;
        if starts_link && look.url.is_some() {
            // Or the link would be an image.
            if out.ends_with('!') {
                out.insert(out.len() - 1, '\\');
            }
            out.push('[');
        }
        for (_, delimiter) in DELIMITERS[kept..].iter().filter(|(style, _)| look.style.has(*style))
        {
            let is_stuck = !starts_with_letter && self.dialect == Dialect::CommonMark;
            if let Some(last) =
                out.chars().next_back().filter(|last| is_stuck && last.is_alphanumeric())
            {
                out.pop();
                entity(last, out);
            }
            out.push_str(delimiter);
        }
        self.open = look;
    }

    /// `code` has no two backticks in a row, and no backslash before a pipe.
    fn code(&mut self, sign: &str, code: &str) {
        let out = &mut self.margin.out;
        let apart = if out.ends_with('`') && sign.is_empty() { " " } else { "" };
        let is_padded = code.contains('`') || code.starts_with(' ') && !code.trim().is_empty();
        let (opener, closer) = match (code.contains('`'), is_padded) {
            (true, _) => ("`` ", " ``"),
            (_, true) => ("` ", " `"),
            _ => ("`", "`"),
        };
        // Neighbouring spans of code are joined in a line, and may then break that rule.
        let code = match code.contains(['`', '|']) {
            true => code.replace("``", "` `").replace("``", "` `").replace("\\|", "\\ |").into(),
            false => std::borrow::Cow::from(code),
        };
        let code = if self.place == Place::Cell { code.replace('|', "\\|").into() } else { code };
        out.extend([apart, sign, opener, &code, closer, sign]);
    }

    fn text(&mut self, mut text: &str) {
        while !text.is_empty() {
            if self.margin.out.len() == self.line_start && self.place == Place::Paragraph {
                text = self.line_opening(text.trim_start_matches([' ', '\t']));
            }
            let special = any_of!(b'['..=b']' | b'_'..=b'`' | b'#'..=b'$' | b'&' | b'*' | b'<' | b'|' | b'~' | b'\n');
            let Some(at) = find(text.as_bytes(), 0, special) else {
                return self.margin.out.push_str(text);
            };
            let (sign, rest) = (&text[at..=at], &text[at + 1..]);
            self.margin.out.push_str(&text[..at]);
            let is_harmless = match sign {
                "&" => rest.starts_with(' '),
                "#" => self.place != Place::Heading,
                "_" => {
                    text[..at].ends_with(char::is_alphanumeric)
                        && rest.starts_with(char::is_alphanumeric)
                        && self.dialect == Dialect::CommonMark
                        && rest.chars().nth(1).is_some()
                }
                _ => false,
            };
            match sign {
                "\n" => self.line_break(),
                _ => self.margin.out.extend([if is_harmless { "" } else { "\\" }, sign]),
            }
            text = rest;
        }
    }

    /// Escapes what would start a block, and returns the rest.
    fn line_opening<'t>(&mut self, text: &'t str) -> &'t str {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let is_marker = match digits {
            "" => rest.starts_with(['#', '>', '-', '+', '=', ':']),
            _ => rest.starts_with(['.', ')']),
        };
        if !is_marker {
            return text;
        }
        self.margin.out.extend([digits, "\\", &rest[..1]]);
        &rest[1..]
    }

    fn line_break(&mut self) {
        if self.place != Place::Paragraph {
            return self.margin.out.push(' ');
        }
        self.margin.out.push_str(if self.dialect == Dialect::CommonMark { "\\\n" } else { "\n" });
        self.margin.start_line();
        self.line_start = self.margin.out.len();
    }
}

fn entity(c: char, out: &mut String) {
    let _ = write!(out, "&#{};", u32::from(c));
}
