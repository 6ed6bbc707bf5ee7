//! The restricted tree. Only the checker can build one, so whatever it holds has been checked.
//!
//! ```
//! use claimdown::tree::{Kind, Node};
//!
//! let answer = claimdown::Answer::from_markdown("# Tides", &Default::default(), &Default::default())?;
//! let Some(Node::Element(heading)) = answer.document().blocks().next() else { panic!() };
//! assert_eq!((heading.kind(), heading.text()), (&Kind::Heading { level: 1 }, "Tides"));
//! # Ok::<(), claimdown::Error>(())
//! ```
#![doc = include_str!("forgery.md")]

mod arena;
mod builder;
mod insertion;
mod kind;

use std::sync::Arc;

pub(crate) use self::arena::{Arena, Cursor, State};
pub use self::arena::{Children, Element, Node};
pub(crate) use self::builder::{Growing, Spine};
pub(crate) use self::insertion::Insertion;
pub(crate) use self::kind::NoticeKind;
pub use self::kind::{Alert, Align, Direction, Kind, Mark, Notice, RefusalReason, Stance, Support};
pub use crate::checked::{
    Citation, CitedSource, CodeInfo, Formula, Image, Link, LinkStatus, MathElement, MathFlag,
    MathNode, MathTag, OtherSource, Passage,
};
use crate::policy::{Labels, Policy};

/// A checked answer: its blocks, and the records that they cite.
#[derive(Clone)]
pub struct Document {
    pub(crate) arena: Arena,
    /// In order of first use.
    pub(crate) cited: Vec<Arc<CitedSource>>,
    policy: Policy,
}

impl Document {
    pub(crate) fn new(policy: &Policy) -> Self {
        Self { arena: Arena::default(), cited: Vec::new(), policy: policy.clone() }
    }

    /// The top-level nodes.
    pub fn blocks(&self) -> Children<'_> {
        self.arena.between(Cursor::default(), Cursor::OPEN)
    }

    /// The cited records, in the order of their labels.
    pub fn sources(&self) -> Vec<&CitedSource> {
        CitedSource::by_label(&self.cited)
    }

    /// The words to show beside the model's.
    pub fn labels(&self) -> &Labels {
        self.policy.labels()
    }

    /// About how many bytes it takes to write.
    pub(crate) fn size_hint(&self) -> usize {
        let size = self.arena.end();
        size.text as usize + 24 * size.slot as usize + 800 * self.cited.len()
    }

    /// Whether a surface may link this bare address by itself. The check of links decides.
    pub(crate) fn allows_address(&self, spelling: &str) -> bool {
        Link::is_allowed_bare(spelling, &self.policy)
    }

    pub(crate) fn policy(&self) -> &Policy {
        &self.policy
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.blocks().fmt(f)
    }
}
