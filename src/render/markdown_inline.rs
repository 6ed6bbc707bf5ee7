//! A line as Markdown. Only what is written here as syntax can be read as syntax.

use unicode_width::UnicodeWidthChar;

use super::flat::margin::Margin;
use super::flat::{Look, SpanRole, StyledText, Styles, encoded_url, is_web_url};
use crate::bytes::{any_of, find};

const DELIMITERS: [(Styles, &str); 3] =
    [(Styles::STRUCK, "~~"), (Styles::STRONG, "**"), (Styles::EMPHASIS, "*")];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Flavor {
    CommonMark,
    /// It has no formulas, keeps line breaks, and lets a delimiter stand beside anything.
    Discord,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Enclosure {
    Paragraph,
    Heading,
    Cell,
}

pub(super) fn write_inline(
    line: &StyledText<'_>,
    flavor: Flavor,
    enclosure: Enclosure,
    margin: &mut Margin,
) {
    let line_start = margin.out.len();
    let mut writer = InlineWriter {
        margin,
        flavor,
        enclosure,
        line_start,
        open: Look::default(),
        words_start: None,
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

struct InlineWriter<'m, 'a> {
    margin: &'m mut Margin,
    flavor: Flavor,
    enclosure: Enclosure,
    line_start: usize,
    /// The link and the styles that are open.
    open: Look<'a>,
    /// Where the last span starts in the output, if a delimiter may move back into it.
    words_start: Option<usize>,
}

impl<'a> InlineWriter<'_, 'a> {
    fn span(&mut self, space: &str, mut body: &str, look: Look<'a>) {
        let is_new_link = !look.has_link_of(self.open)
            || look.role == SpanRole::Chip
            || self.open.role == SpanRole::Chip;
        let closers_start = self.margin.out.len();
        let kept = self.close(look, is_new_link);
        if !space.is_empty() && self.margin.out.len() > self.line_start {
            self.text(space);
        }
        let starts_link = is_new_link && look.url.is_some();
        if self.flavor == Flavor::CommonMark && space.is_empty() && !starts_link {
            match DELIMITERS[kept..].iter().filter(|(style, _)| look.style.has(*style)).count() {
                0 if look.is_words() && body.starts_with(is_letter) => {
                    self.free_closers(closers_start)
                }
                0 => {}
                openers => body = self.free_openers(body, look, kept == 0, openers),
            }
        }
        self.open(look, starts_link, kept);
        self.words_start = look.is_words().then_some(self.margin.out.len());
        match (look.role, self.flavor) {
            (SpanRole::Task, _) => self.margin.out.push_str(body),
            // Discord would show an escape in a label. Outside one, `(` could make the chip a label.
            (SpanRole::Chip, Flavor::Discord) if look.url.is_some() => {
                self.margin.out.push_str(body)
            }
            (SpanRole::SpelledUrl, _) if body.strip_prefix('<').is_some_and(is_web_url) => {
                self.margin.out.push_str(body)
            }
            (SpanRole::Math, Flavor::CommonMark) => self.code("$", body),
            (SpanRole::Code | SpanRole::Math, _) => self.code("", body),
            // Bare, it would become a link that the tree does not have.
            (SpanRole::Allowed, Flavor::CommonMark) if look.url.is_none() => self.code("", body),
            (SpanRole::Allowed, Flavor::Discord) if look.url.is_none() && body.contains("://") => {
                self.margin.out.extend(["<", body, ">"]);
            }
            _ => self.text(body),
        }
    }

    /// CommonMark does not close `**注意：**内容`, so the signs move out: `**注意**：内容`. Where
    /// they cannot, a space follows. A struck sign must stay struck.
    fn free_closers(&mut self, start: usize) {
        let out = &mut self.margin.out;
        let (before, closers) = out.split_at(start);
        let is_one_kind = !(closers.contains('*') && closers.contains('~'));
        if !closers.ends_with(['*', '~']) || before.ends_with(is_letter) && is_one_kind {
            return;
        }
        let words_start = self.words_start.filter(|_| !closers.contains('~'));
        let letters =
            words_start.map(|from| (from, before[from..].trim_end_matches(|c| !is_letter(c))));
        match letters.filter(|(_, letters)| !letters.is_empty()) {
            Some((from, letters)) => {
                let end = from + letters.len();
                let closers = out.split_off(start);
                out.insert_str(end, &closers);
            }
            None => out.push(' '),
        }
    }

    /// CommonMark does not open `是**“引用”**` either, so the sign is written before the delimiter.
    /// Returns what is left of `body`.
    fn free_openers<'t>(
        &mut self,
        body: &'t str,
        look: Look<'a>,
        is_outermost: bool,
        count: usize,
    ) -> &'t str {
        let strikes = is_outermost && look.style.has(Styles::STRUCK);
        let first_letter = body.find(is_letter).filter(|_| look.is_words());
        if !self.margin.out.ends_with(is_letter)
            || first_letter == Some(0) && !(strikes && count > 1)
        {
            return body;
        }
        let (signs, rest) = match first_letter.filter(|_| !strikes) {
            Some(at) => body.split_at(at),
            None => (" ", body),
        };
        self.text(signs);
        rest
    }

    /// Closes what `next` does not go on with, and returns how many kinds of delimiter stay.
    #[inline]
    fn close(&mut self, next: Look<'a>, ends_link: bool) -> usize {
        let (open, out) = (self.open, &mut self.margin.out);
        if open.url.is_none()
            && (open.style == next.style && !ends_link || open.style == Styles::default())
        {
            return if open.style == Styles::default() { 0 } else { DELIMITERS.len() };
        }
        let is_same = |(style, _): &&(Styles, &str)| {
            !ends_link && open.style.has(*style) == next.style.has(*style)
        };
        let kept = DELIMITERS.iter().take_while(is_same).count();
        out.extend(
            DELIMITERS[kept..].iter().rev().filter(|it| open.style.has(it.0)).map(|it| it.1),
        );
        if let Some(url) = open.url.filter(|_| ends_link) {
            let mut url = encoded_url(url);
            // A destination's entities are decoded.
            if self.flavor == Flavor::CommonMark && url.contains(';') {
                url = url.replace('&', "&amp;").into();
            }
            out.extend(["](<", &url, ">)"]);
        }
        kept
    }

    #[inline]
    fn open(&mut self, look: Look<'a>, starts_link: bool, kept: usize) {
        let out = &mut self.margin.out;
        if starts_link {
            // Or the link would be an image.
            if out.ends_with('!') {
                out.insert(out.len() - 1, '\\');
            }
            out.push('[');
        }
        out.extend(DELIMITERS[kept..].iter().filter(|it| look.style.has(it.0)).map(|it| it.1));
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
        let code =
            if self.enclosure == Enclosure::Cell { code.replace('|', "\\|").into() } else { code };
        out.extend([apart, sign, opener, &code, closer, sign]);
    }

    fn text(&mut self, mut text: &str) {
        while !text.is_empty() {
            if self.margin.out.len() == self.line_start && self.enclosure == Enclosure::Paragraph {
                text = self.line_opening(text.trim_start_matches([' ', '\t']));
            }
            let special = any_of!(
                b'[' | b'\\'
                    | b']'
                    | b'_'
                    | b'`'
                    | b'#'
                    | b'$'
                    | b'&'
                    | b'*'
                    | b'<'
                    | b'|'
                    | b'~'
                    | b'\n'
            );
            let Some(at) = find(text.as_bytes(), 0, special) else {
                return self.margin.out.push_str(text);
            };
            let (sign, rest) = (&text[at..=at], &text[at + 1..]);
            self.margin.out.push_str(&text[..at]);
            let is_harmless = match sign {
                "$" | "&" if self.flavor == Flavor::Discord => true,
                "#" if self.flavor == Flavor::Discord && self.open.url.is_some() => true,
                "&" => rest.starts_with(' '),
                "#" => self.enclosure != Enclosure::Heading,
                "_" => {
                    text[..at].ends_with(char::is_alphanumeric)
                        && rest.starts_with(char::is_alphanumeric)
                        && self.flavor == Flavor::CommonMark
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
        if self.enclosure != Enclosure::Paragraph {
            return self.margin.out.push(' ');
        }
        self.margin.out.push_str(if self.flavor == Flavor::CommonMark { "\\\n" } else { "\n" });
        self.margin.start_line();
        self.line_start = self.margin.out.len();
    }
}

/// Whether CommonMark takes it for neither punctuation nor space. An accent has no width.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c.width() == Some(0)
}
