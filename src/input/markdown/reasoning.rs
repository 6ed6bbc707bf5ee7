//! The leading `<think>` section.

use std::ops::Range;

use super::Reading;
use super::block::Blocks;
use crate::check::Checker;
use crate::error::Result;
use crate::tree::Kind;

const TAGS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Reasoning {
    /// Only blank lines so far.
    #[default]
    Undecided,
    /// The element waits for its first words: some models open and close an empty section.
    Inside {
        closer: &'static str,
        has_element: bool,
    },
    Over,
}

impl Reasoning {
    /// Reads the part of `line` that is reasoning, and returns any part that is the answer.
    pub fn take(
        &mut self,
        mut line: Range<usize>,
        is_partial: bool,
        blocks: &mut Blocks,
        reading: &mut Reading<'_>,
    ) -> Result<Option<Range<usize>>> {
        let input = reading.input;
        let from = |rest: &str| line.end - rest.trim_start().len()..line.end;
        if let Self::Undecided = self {
            let text = input[line.clone()].trim_start();
            let mut openings =
                TAGS.iter().map(|(opener, closer)| (text.strip_prefix(opener), closer));
            match openings.find(|(rest, _)| rest.is_some()) {
                Some((Some(rest), closer)) => {
                    *self = Self::Inside { closer, has_element: false };
                    line.start = from(rest).start;
                }
                _ if text.is_empty() => return Ok(None),
                _ => *self = Self::Over,
            }
        }
        let Self::Inside { closer, has_element } = self else { return Ok(Some(line)) };
        let text = &input[line.clone()];
        let mut closers = text.match_indices(*closer).map(|(at, _)| at);
        let end = closers.find(|&at| !text[..at].ends_with('`'));
        let thought = &text[..end.unwrap_or(text.len())];
        if !*has_element && !thought.trim().is_empty() {
            *has_element = true;
            reading.out.open_block(Kind::Reasoning)?;
        }
        let thought = line.start..line.start + thought.len();
        let Some(end) = end else {
            return blocks.line(thought, is_partial, reading).map(|()| None);
        };
        if !thought.is_empty() {
            blocks.line(thought, false, reading)?;
        }
        blocks.close_all(reading)?;
        if *has_element {
            reading.out.close();
        }
        let answer = text[end + closer.len()..].trim_start();
        *self = Self::Over;
        let is_held = is_partial && blocks.holds_back(answer);
        Ok((!is_held).then_some(line.end - answer.len()..line.end))
    }

    /// An unclosed section may hold the whole answer, so it stays expanded.
    pub fn abandon(self, out: &mut Checker) {
        if let Self::Inside { has_element: true, .. } = self {
            out.close_unfinished();
        }
    }

    pub fn without_unfinished_tag(self, line: &str) -> &str {
        let begins_tag = |rest: &str| match self {
            Self::Undecided => {
                TAGS.iter().any(|tag| tag.0.starts_with(rest) || tag.1.starts_with(rest))
            }
            Self::Inside { closer, .. } => closer.starts_with(rest),
            Self::Over => false,
        };
        match self {
            Self::Over => line,
            _ => {
                line.rfind('<').filter(|&at| begins_tag(&line[at..])).map_or(line, |at| &line[..at])
            }
        }
    }
}
