//! Link definitions, which the parser leaves out of its events. One that no link uses would hide
//! its text, so it is shown.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{LinkType, Tag};

use crate::input::markdown::starts_with_marker;
use crate::sources::Sources;

/// A definition may come before its link, so only a whole reading tells which are unused. The first
/// reading shows none of them.
#[derive(Default)]
pub(super) struct Definitions {
    /// The end of each definition that a link or an image uses, by its start.
    used: BTreeMap<usize, usize>,
    /// The text that no block covered in the first reading.
    gaps: Vec<Range<usize>>,
    is_known: bool,
}

impl Definitions {
    pub fn note_use(&mut self, definition: &Range<usize>) {
        self.used.insert(definition.start, definition.end);
    }

    /// Ends the first reading, and gives whether any definition is unused.
    pub fn conclude(&mut self, text: &str) -> bool {
        self.is_known = true;
        std::mem::take(&mut self.gaps)
            .into_iter()
            .any(|gap| !self.lines_to_show(text, gap).is_empty())
    }

    /// The lines of unused definitions in `gap`, which is text that no block's content covers.
    pub fn lines_to_show(&mut self, text: &str, gap: Range<usize>) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        // Only the markers of lists and quotes can come before the first.
        let Some(mut start) = text[gap.clone()].find('[').map(|at| gap.start + at) else {
            return lines;
        };
        if !self.is_known {
            self.gaps.push(gap);
            return lines;
        }
        for line in text[start..gap.end].split_inclusive(['\n', '\r']) {
            let words = line.trim_start_matches([' ', '\t', '>']);
            let at = start + line.len() - words.len();
            let is_used = self.used.range(..=at).next_back().is_some_and(|(_, end)| at < *end);
            if !is_used && !words.trim_end().is_empty() {
                lines.push(at..at + words.trim_end().len());
            }
            start += line.len();
        }
        lines
    }
}

/// Whether `tag`, which is `typed` so, is a marker that a definition has made a link or an image.
pub(super) fn takes_over_citation(tag: &Tag<'_>, typed: &str, sources: &Sources) -> bool {
    let (Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) = tag else { return false };
    matches!(link_type, LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut)
        && starts_with_marker(typed.trim_start_matches('!'), sources)
}
