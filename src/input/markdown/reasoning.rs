//! Reasoning sections, such as `<think>`, and the tokens that some models leave around them.

use std::ops::Range;

use super::block::Blocks;
use super::{Reading, find_tag};
use crate::bytes::{Hits, Lanes, any_of, starts_with_ignoring_case};
use crate::check::Checker;
use crate::error::Result;
use crate::tree::Kind;

const SECTIONS: [(&str, &str); 11] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("◁think▷", "◁/think▷"),
    ("[THINK]", "[/THINK]"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|channel|>analysis<|message|>", "<|end|>"),
    ("<|channel>thought", "<channel|>"),
];

/// These start and end the answer itself.
const ANSWER_TOKENS: [&str; 8] = [
    "<|start|>assistant",
    "<|channel|>final<|message|>",
    "<|channel|>commentary<|message|>",
    "<|return|>",
    "<|begin_of_solution|>",
    "<|end_of_solution|>",
    "<|START_RESPONSE|>",
    "<|END_RESPONSE|>",
];
const FIRST_CHARACTERS: [char; 3] = ['<', '[', '◁'];

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Reasoning {
    /// Only blank lines since the start or the last section.
    #[default]
    Expected,
    /// The element waits for its first words: some models open and close an empty section.
    Inside {
        closer: &'static str,
        has_element: bool,
    },
    Outside,
}

/// The first bytes of [`FIRST_CHARACTERS`].
pub(super) fn may_start_tag(lanes: Lanes) -> impl Hits {
    any_of!(b'<' | b'[' | 0xe2)(lanes)
}

/// Every tag, so that a preview can hold back the start of one.
pub(super) fn tags() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().map(|(opener, _)| *opener).chain(separators())
}

/// Outside a section these show nothing. A template may have written the opener for the model.
fn separators() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().map(|(_, closer)| *closer).chain(ANSWER_TOKENS)
}

impl Reasoning {
    /// Gives `blocks` the text of `line`, and opens and closes sections at its tags.
    #[inline]
    pub fn line(
        &mut self,
        line: Range<usize>,
        is_partial: bool,
        blocks: &mut Blocks,
        reading: &mut Reading<'_>,
    ) -> Result {
        match self {
            Self::Outside
                if blocks.is_in_fence()
                    || !may_have_tag(&reading.input.as_bytes()[line.clone()]) =>
            {
                blocks.line(line, is_partial, reading)
            }
            _ => self.split_at_tags(line, is_partial, blocks, reading),
        }
    }

    fn split_at_tags(
        &mut self,
        mut line: Range<usize>,
        is_partial: bool,
        blocks: &mut Blocks,
        reading: &mut Reading<'_>,
    ) -> Result {
        loop {
            let text = &reading.input[line.clone()];
            let rest = if let Self::Inside { closer, .. } = *self {
                let Some(end) = find_tag(text, closer) else {
                    return self.thought(line, is_partial, blocks, reading);
                };
                if end > 0 {
                    self.thought(line.start..line.start + end, false, blocks, reading)?;
                }
                blocks.close_all(reading)?;
                if let Self::Inside { has_element: true, .. } = std::mem::take(self) {
                    reading.out.close();
                }
                &text[end + closer.len()..]
            } else if let Some(rest) = self.take_leading_tag(text) {
                blocks.close_all(reading)?;
                rest
            } else {
                if !text.trim_start().is_empty() {
                    *self = Self::Outside;
                }
                let answer = line.start..line.start + without_trailing_tag(text).len();
                return blocks.line(answer, is_partial, reading);
            };
            line.start = line.end - rest.trim_start().len();
        }
    }

    pub fn is_inside(self) -> bool {
        matches!(self, Self::Inside { .. })
    }

    /// An unclosed section may hold the whole answer, so it stays expanded.
    pub fn abandon(self, out: &mut Checker) {
        if let Self::Inside { has_element: true, .. } = self {
            out.close_unfinished();
        }
    }

    fn thought(
        &mut self,
        line: Range<usize>,
        is_partial: bool,
        blocks: &mut Blocks,
        reading: &mut Reading<'_>,
    ) -> Result {
        if let Self::Inside { has_element: has_element @ false, .. } = self
            && !reading.input[line.clone()].trim().is_empty()
        {
            *has_element = true;
            reading.out.open_block(Kind::Reasoning)?;
        }
        blocks.line(line, is_partial, reading)
    }

    /// Reads an opener or a separator off the start of `line`, and gives the rest.
    fn take_leading_tag<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let is_expected = matches!(self, Self::Expected);
        let text = if is_expected { line.trim_start() } else { line };
        if !may_have_tag(text.as_bytes()) {
            return None;
        }
        // `[think]` is a stage direction.
        let after = |tag: &str| {
            let is_there = if tag.starts_with('[') {
                text.starts_with(tag)
            } else {
                starts_with_ignoring_case(text, tag)
            };
            is_there.then(|| &text[tag.len()..])
        };
        let Some((rest, closer)) =
            SECTIONS.iter().find_map(|(opener, closer)| Some((after(opener)?, *closer)))
        else {
            return separators().find_map(after).filter(|rest| !continues_sentence(rest));
        };
        (is_expected || !continues_sentence(rest) || rest.trim_end().ends_with(closer)).then(|| {
            *self = Self::Inside { closer, has_element: false };
            rest
        })
    }
}

/// Nearly every line is ruled out by its first or last bytes.
#[inline]
fn may_have_tag(line: &[u8]) -> bool {
    matches!(line, [b'<', ..] | [b'[', b'T' | b'/', ..] | [.., b'>'])
        || line.starts_with("◁".as_bytes())
}

/// Whether the tag before `rest` is the subject of a sentence, as in "<think> opens a section".
fn continues_sentence(rest: &str) -> bool {
    rest.starts_with([',', '.', ':', '('])
        || rest.strip_prefix(' ').is_some_and(|it| it.starts_with(char::is_lowercase))
}

/// A separator that is glued to the end of a sentence, or the token that ends an answer.
fn without_trailing_tag(line: &str) -> &str {
    let is_glued = |tag: &str, before: &str| match tag.starts_with("<|") {
        true => !before.ends_with([' ', '`']),
        false => {
            before.ends_with(['.', '!', '?', '。', '！', '？'])
                && !before.contains(FIRST_CHARACTERS)
        }
    };
    if !line.ends_with('>') {
        return line;
    }
    separators()
        .find_map(|tag| line.strip_suffix(tag).filter(|before| is_glued(tag, before)))
        .unwrap_or(line)
}
