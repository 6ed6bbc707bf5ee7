//! Fenced code, and `math` fences.

use std::ops::Range;

use super::line::LineCursor;
use super::list::{CODE_INDENT, Item, ListMarker};
use super::{Above, Reading};
use crate::bytes::run_length;
use crate::check::{Layout, MAX_FORMULA_BYTES, Raw};
use crate::error::Result;
use crate::tree::Kind;

#[derive(Debug, Clone)]
pub(super) struct Fence {
    mark: u8,
    length: usize,
    indent: usize,
    /// The indent of the content of the container that it is in.
    base: usize,
    /// How much each body line loses: the fence's indent, or less if the body starts left of it.
    body_indent: Option<usize>,
    holds: Holds,
    /// Whether a fence is open inside this one.
    has_inner: bool,
    /// A bare fence that opens an inner block if text follows, and closes this one if not.
    doubtful: Option<(usize, Range<usize>)>,
    /// In a `math` fence, the TeX so far and where it stands.
    formula: Option<(String, Range<usize>)>,
    code: CodeLines,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Holds {
    Code,
    /// Inner fences that name a language.
    Text,
    /// Bare inner fences too.
    Markdown,
}

/// What a line was to the open fence.
pub(super) enum Taken {
    Inside,
    Closer,
    ClosedBefore,
}

/// The lines of a code block, with a newline between each two.
#[derive(Debug, Clone, Default)]
pub(super) struct CodeLines {
    pub owed_newlines: usize,
}

/// The length of the fence that `text` opens with, and the words after it.
#[inline]
pub(super) fn opener(text: &str) -> Option<(usize, &str)> {
    let mark = text.bytes().next().filter(|mark| matches!(mark, b'`' | b'~'))?;
    let length = run_length(text, mark);
    let info = &text[length..];
    (length >= 3 && (mark == b'~' || !info.contains('`'))).then_some((length, info.trim_ascii()))
}

/// Where a fence with a language opens at the end of a sentence, on the same line.
pub(super) fn trailing_opener(text: &str) -> Option<usize> {
    let language = text.bytes().rev().take_while(u8::is_ascii_alphanumeric).count();
    let sentence = text[..text.len() - language].strip_suffix("```")?;
    (language > 0 && !sentence.contains('`')).then_some(sentence.len())
}

impl Fence {
    pub fn open(line: &LineCursor<'_>, base: usize, reading: &mut Reading<'_>) -> Result<Self> {
        let (length, info) = opener(line.rest).unwrap_or_default();
        let end = line.range().end;
        let language = info.split([' ', ':']).next().unwrap_or_default();
        let is_among =
            |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(language));
        let holds = if is_among(&["markdown", "md", "mdx"]) {
            Holds::Markdown
        } else if is_among(&["", "text", "txt", "plaintext"]) {
            Holds::Text
        } else {
            Holds::Code
        };
        let formula = info.eq_ignore_ascii_case("math").then(|| (String::new(), end..end));
        if formula.is_none() {
            reading.out.open_code_block(&Raw::new(info, end - info.len()..end))?;
        }
        Ok(Self {
            mark: line.rest.as_bytes()[0],
            length,
            indent: line.indent(),
            base,
            body_indent: None,
            holds,
            has_inner: false,
            doubtful: None,
            formula,
            code: CodeLines::default(),
        })
    }

    /// Whether the model forgot to close this fence before the next item of `item`'s list.
    pub fn is_cut_by(&self, line: &LineCursor<'_>, item: &Item) -> bool {
        line.indent() <= item.marker_indent
            && self.body_indent.is_some_and(|indent| indent > item.marker_indent)
            && ListMarker::parse(line.rest).is_some_and(|marker| item.precedes(&marker))
    }

    /// Whether an unfinished line may yet be the closing fence.
    pub fn may_close_with(&self, line: &str) -> bool {
        line.trim_start_matches([' ', '\t', '>']).bytes().all(|byte| byte == self.mark)
            && line.len() <= self.length + self.indent + 80
    }

    /// Takes the next line. `above` is what came before it.
    pub fn take(
        &mut self,
        line: &LineCursor<'_>,
        above: &Above<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<Taken> {
        if let Some((spaces, range)) = self.doubtful.take() {
            if line.is_blank() {
                return Ok(Taken::ClosedBefore);
            }
            self.has_inner = true;
            self.code.push((spaces, range), reading)?;
        }
        let is_like = |(length, _): &(usize, &str)| {
            line.rest.as_bytes()[0] == self.mark && *length >= self.length
        };
        if let Some((_, info)) = opener(line.rest).filter(is_like) {
            let is_shallow =
                line.indent() < self.base + CODE_INDENT || line.indent() <= self.indent;
            // A longer fence was chosen so that only its like closes it.
            let nests = self.mark == b'`' && self.length == 3 && self.holds != Holds::Code;
            let is_introduced =
                above.is_blank || above.ends_with_colon() || above.text.starts_with('#');
            if !info.is_empty() {
                self.has_inner = nests;
            } else if !std::mem::take(&mut self.has_inner) && is_shallow {
                if !(nests && self.holds == Holds::Markdown && is_introduced) {
                    return Ok(Taken::Closer);
                }
                self.doubtful = Some(self.body(line));
                return Ok(Taken::Inside);
            }
        }
        self.push(line, reading).map(|()| Taken::Inside)
    }

    fn body(&self, line: &LineCursor<'_>) -> (usize, Range<usize>) {
        line.code(self.body_indent.unwrap_or(self.indent))
    }

    fn push(&mut self, line: &LineCursor<'_>, reading: &mut Reading<'_>) -> Result {
        if !line.is_blank() {
            self.body_indent.get_or_insert(line.indent().min(self.indent));
        }
        let Some((tex, range)) = &mut self.formula else {
            return self.code.push(self.body(line), reading);
        };
        tex.extend([line.rest, "\n"]);
        range.end = line.end;
        if tex.len() > MAX_FORMULA_BYTES {
            // Too long to convert, so it need not be held back any longer.
            reading.out.open_code_block(&Raw::new("math", range.clone()))?;
            reading.out.code_text(&Raw::new(&tex[..tex.len() - 1], range.clone()))?;
            (self.formula, self.code.owed_newlines) = (None, 1);
        }
        Ok(())
    }

    pub fn close(self, reading: &mut Reading<'_>) -> Result {
        if let Some((tex, range)) = self.formula {
            reading.out.open_block(Kind::Paragraph)?;
            reading.out.formula(&Raw::new(&tex, range), Layout::Display)?;
        }
        reading.out.close();
        Ok(())
    }
}

impl CodeLines {
    /// Takes what [`LineCursor::code`] gives.
    pub fn push(
        &mut self,
        (spaces, range): (usize, Range<usize>),
        reading: &mut Reading<'_>,
    ) -> Result {
        reading.out.code_space(std::mem::replace(&mut self.owed_newlines, 1), spaces)?;
        reading.out.code_text(&Raw::of(reading.input, range))
    }
}
