//! A run's text, and the way back from a part of it to the input.

use std::ops::Range;

use crate::check::Raw;

/// Text that is scanned as one.
pub(super) enum Run<'a> {
    Whole(Raw<'a>),
    /// Lines that some syntax ties together, without their indentation and markers.
    Lines {
        input: &'a str,
        lines: &'a [Range<usize>],
        joined: &'a JoinedLines,
    },
}

#[derive(Debug, Default)]
pub(super) struct JoinedLines {
    text: String,
    /// Where each line starts in `text`.
    starts: Vec<usize>,
}

impl JoinedLines {
    /// One line is read in place, and is not copied.
    #[inline]
    pub fn fill(&mut self, input: &str, lines: &[Range<usize>]) {
        if lines.len() == 1 {
            return;
        }
        self.text.clear();
        self.starts.clear();
        for line in lines {
            self.starts.push(self.text.len());
            self.text.extend([&input[line.clone()], "\n"]);
        }
        self.text.pop();
    }

    fn slice<'a>(&'a self, input: &'a str, lines: &[Range<usize>], part: Range<usize>) -> Raw<'a> {
        let locate = |offset: usize| {
            let line = self.starts.partition_point(|start| *start <= offset) - 1;
            (line, lines[line].start + offset - self.starts[line])
        };
        let ((first, start), (last, end)) = (locate(part.start), locate(part.end));
        if first == last {
            Raw::of(input, start..end)
        } else {
            Raw::new(&self.text[part], start..end)
        }
    }
}

impl<'a> Run<'a> {
    /// `joined` must have been filled with these lines.
    #[inline]
    pub fn of_lines(input: &'a str, lines: &'a [Range<usize>], joined: &'a JoinedLines) -> Self {
        match lines {
            [line] => Self::Whole(Raw::of(input, line.clone())),
            _ => Self::Lines { input, lines, joined },
        }
    }

    pub fn text(&self) -> &'a str {
        match self {
            Self::Whole(raw) => raw.text,
            Self::Lines { joined, .. } => &joined.text,
        }
    }

    /// A part of the text, with its place in the input.
    #[inline(always)]
    pub fn slice(&self, part: Range<usize>) -> Raw<'a> {
        match self {
            Self::Whole(raw) => raw.slice(part),
            Self::Lines { input, lines, joined } => joined.slice(input, lines, part),
        }
    }
}
