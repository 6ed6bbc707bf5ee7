//! What the scan finds. All that lies between two tokens is text, as it was typed.

use std::ops::Range;

use super::cell::CellTag;
use super::link::Destination;
use super::marker_entries::Entry;
use crate::bytes::push_snugly;
use crate::check::Layout;
use crate::tree::Kind;

/// A rule's answer to whether its syntax starts at some place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Match<T> {
    Whole(T),
    /// The text ends inside what could become it.
    Unfinished,
    None,
}

impl<T> Match<T> {
    pub fn if_possible(self) -> Option<Self> {
        (!matches!(self, Self::None)).then_some(self)
    }
}

#[derive(Debug, Default)]
pub(super) struct Tokens {
    /// A token is added once it is certain, so an opener comes late. The scan ends by sorting them.
    pub list: Vec<Token>,
    pub entries: Vec<Entry>,
    pub links: Vec<LinkSyntax>,
}

#[derive(Debug)]
pub(super) struct Token {
    pub range: Range<usize>,
    pub kind: TokenKind,
}

#[derive(Debug)]
pub(super) enum TokenKind {
    /// Syntax that shows nothing, such as the backslash of an escape.
    Hidden,
    /// Text that a provider's citation must not split.
    Unbroken,
    Entity,
    LineEnd,
    BreakTag,
    CellTag(CellTag),
    Code(Range<usize>),
    Formula {
        tex: Range<usize>,
        layout: Layout,
    },
    /// A citation marker, with its range of `entries`.
    Marker(Range<usize>),
    BareAddress,
    Autolink,
    Open(Style),
    /// With the start of the token that opened it.
    Close(usize),
    /// Each with its index in `links`.
    OpenLink(usize),
    OpenImage(usize),
    CloseLink(usize),
    /// These three are empty, and only note something about the text beside them.
    Html {
        end: usize,
    },
    ImageReference {
        label: Range<usize>,
    },
    Definition {
        label_end: usize,
        address_end: usize,
    },
}

/// A link or an image.
#[derive(Debug)]
pub(super) struct LinkSyntax {
    pub label: Range<usize>,
    pub destination: Destination,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Strong,
    Emphasis,
    Strikethrough,
    Underline,
    Subscript,
    Superscript,
    Keyboard,
}

impl Tokens {
    pub fn clear(&mut self) {
        self.list.clear();
        self.entries.clear();
        self.links.clear();
    }

    /// Returns the token's end, where the scan goes on.
    #[inline]
    pub fn add(&mut self, range: Range<usize>, kind: TokenKind) -> usize {
        let end = range.end;
        push_snugly(&mut self.list, Token { range, kind });
        end
    }

    pub fn sort(&mut self) {
        self.list.sort_unstable_by_key(|token| (token.range.start, token.range.end));
    }

    /// Where the latest token ends.
    pub fn end(&self) -> usize {
        self.list.last().map_or(0, |token| token.range.end)
    }
}

impl Style {
    pub fn kind(self) -> Kind {
        match self {
            Self::Strong => Kind::Strong,
            Self::Emphasis => Kind::Emphasis,
            Self::Strikethrough => Kind::Strikethrough,
            Self::Underline => Kind::Underline,
            Self::Subscript => Kind::Subscript,
            Self::Superscript => Kind::Superscript,
            Self::Keyboard => Kind::Keyboard,
        }
    }
}
