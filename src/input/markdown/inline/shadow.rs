//! The copy of a run that the parser sees, and the side table of what was masked in it.

use std::ops::Range;

use super::emphasis::Opener;
use super::marker::Part;
use super::tags::Format;
use crate::bytes::room;
use crate::check::Layout;

/// Makes the shadow a paragraph whatever it starts with: no block, definition or HTML.
pub(super) const PREFIX: &str = "q ";
/// Reads as a letter.
pub(super) const LETTER: u8 = b'q';
/// Reads as punctuation, and means nothing.
pub(super) const PUNCTUATION: u8 = b'%';

/// Longer than nearly any line, so that one allocation serves an answer.
const USUAL_BYTES: usize = 800;

#[derive(Debug, Default)]
pub(super) struct Shadow {
    /// [`PREFIX`], then one byte for each of the original's, then any closers added for a preview.
    bytes: Vec<u8>,
    /// In order, and never overlapping.
    pub atoms: Vec<Atom>,
    pub marker_parts: Vec<Part>,
    /// The parts of what may yet prove to be no marker.
    pub unproven_parts: Vec<Part>,
    pub openers: Vec<Opener>,
}

/// A range that the scan has read, and that the parser must take for plain text.
#[derive(Debug, Clone)]
pub(super) struct Atom {
    pub range: Range<usize>,
    pub kind: AtomKind,
}

#[derive(Debug, Clone)]
pub(super) enum AtomKind {
    Code(Range<usize>),
    Formula {
        tex: Range<usize>,
        layout: Layout,
    },
    /// A citation marker, with its entries in `marker_parts`.
    Marker(Range<usize>),
    Url,
    LineEnd,
    BreakTag,
    Tag(Format, Side),
    /// The start of a tag that a browser would act on, which ends at the offset given.
    Html(usize),
    Text,
    /// Emphasis marks, which are left unmasked: they are atoms only if the parser is not needed.
    Delimiter(Option<(Format, Side)>),
    /// A plain link's bracket, with the range of its `](address)`. Unmasked, like emphasis marks.
    LinkStart(Range<usize>),
    LinkEnd,
    /// Syntax that a preview does not show.
    Hidden,
}

impl AtomKind {
    /// Whether the parser sees it, and so reads it itself.
    pub fn is_unmasked(&self) -> bool {
        matches!(self, Self::Delimiter(_) | Self::LinkStart(_) | Self::LinkEnd)
    }

    pub fn closes(&self) -> bool {
        matches!(
            self,
            Self::LinkEnd | Self::Tag(_, Side::Closing) | Self::Delimiter(Some((_, Side::Closing)))
        )
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Side {
    Opening,
    Closing,
}

impl Shadow {
    pub fn reset(&mut self, text: &str) {
        self.bytes.clear();
        self.bytes.reserve_exact(room(
            0,
            self.bytes.capacity(),
            USUAL_BYTES.max(PREFIX.len() + text.len()),
        ));
        self.bytes.extend_from_slice(PREFIX.as_bytes());
        self.bytes.extend_from_slice(text.as_bytes());
        self.atoms.clear();
        self.openers.clear();
        self.marker_parts.clear();
    }

    pub fn add(&mut self, range: Range<usize>, kind: AtomKind) {
        self.atoms.reserve_exact(room(self.atoms.len(), self.atoms.capacity(), 1));
        self.atoms.push(Atom { range, kind });
    }

    /// `range` must hold whole characters.
    pub fn mask(&mut self, range: Range<usize>, filler: u8) {
        self.bytes[PREFIX.len() + range.start..PREFIX.len() + range.end].fill(filler);
    }

    /// What the byte at `at` reads as.
    pub fn byte(&self, at: usize) -> Option<u8> {
        self.bytes.get(PREFIX.len() + at).copied()
    }

    pub fn truncate(&mut self, length: usize) {
        self.bytes.truncate(PREFIX.len() + length);
    }

    pub fn append(&mut self, byte: u8, count: usize) {
        self.bytes.extend(std::iter::repeat_n(byte, count));
    }

    pub fn as_str(&self) -> Option<&str> {
        std::str::from_utf8(&self.bytes).ok()
    }
}
