//! The closed set of elements. None can hold an image, markup, a style or an attribute map.

use serde::{Deserialize, Serialize};

use crate::check::{Citation, CodeInfo, Formula, Link, LinkStatus};
use crate::policy::Labels;

/// What an [`Element`](super::Element) is.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A paragraph.
    Paragraph,
    /// A heading.
    Heading {
        /// From 1 to 6.
        level: u8,
    },
    /// A Markdown block quote: the model's words, checked against nothing.
    BlockQuote,
    /// A block quote that starts with `[!NOTE]` or the like.
    Alert(Alert),
    /// A list of [`Kind::Item`]s.
    List {
        /// The first number, or `None` for bullets.
        start: Option<u32>,
    },
    /// A list item, which holds blocks.
    Item {
        /// Its number, where that does not follow from the item before.
        number: Option<u32>,
        /// Whether a task is ticked; `None` if it is no task.
        checked: Option<bool>,
    },
    /// Inert code, which holds text.
    CodeBlock(Box<CodeInfo>),
    /// A table: a [`Kind::TableHead`], then a [`Kind::TableBody`] if it has rows.
    Table,
    /// The header row's section.
    TableHead,
    /// The other rows' section.
    TableBody,
    /// A row of [`Kind::Cell`]s.
    Row,
    /// A table cell.
    Cell {
        /// Whether it is in the header row.
        header: bool,
        /// Its column's alignment, if any.
        align: Option<Align>,
    },
    /// A horizontal rule.
    Rule,
    /// The model's leading `<think>` section, which holds blocks.
    Reasoning,
    /// A paragraph from claim JSON, followed inside by its citations and marks.
    Claim {
        /// How the model stands to it.
        stance: Stance,
        /// Whether it cites a record.
        support: Support,
    },
    /// A record's own words, followed inside by their citation.
    Quotation,
    /// What the evidence does not cover.
    Gap,
    /// A block of the application's wording, in place of the model's.
    Notice(Notice),
    /// Emphasis.
    Emphasis,
    /// Strong emphasis.
    Strong,
    /// Struck-out text.
    Strikethrough,
    /// Underlined text.
    Underline,
    /// A subscript.
    Subscript,
    /// A superscript.
    Superscript,
    /// A key on the keyboard.
    Keyboard,
    /// Inline code, which holds text.
    Code,
    /// A line break.
    Break,
    /// A formula.
    Math(Formula),
    /// A link that the model wrote, live or not, which holds its label.
    Link(Box<Link>),
    /// What is left of an image: its alt text.
    Image,
    /// A citation of one of the application's records.
    Citation(Citation),
    /// A citation that names no record. It holds the marker, if there was one in the text.
    Unverified,
    /// A word of claimdown's own about the claim or row that it ends, or about what was removed.
    Mark(Mark),
}

/// The direction of a block: right to left if its first letter outside code and formulas is, or
/// most of its first words are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Left to right.
    Ltr,
    /// Right to left.
    Rtl,
}

/// The alignment of a table column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// The five kinds of alert.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Alert {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
}

/// How the model stands to a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    /// The evidence says so.
    Stated,
    /// The model concluded it from the evidence.
    Inferred,
    /// The evidence disagrees about it.
    Disputed,
}

/// Whether a claim cites a record. That the record bears it out is never checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Support {
    /// At least one of its ids names a record.
    Cited,
    /// None of its ids names a record.
    Unsupported,
    /// In a stream: its evidence has not arrived yet.
    Pending,
}

/// Why the model declined to answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum RefusalReason {
    InsufficientEvidence,
    ConflictingEvidence,
    OutOfScope,
}

/// What a [`Kind::Notice`] stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// The model declined. No renderer shows the reason, which could reveal what evidence exists.
    Refusal(RefusalReason),
    /// A quotation was not in its record.
    QuoteMismatch,
    /// The answer was cut off.
    Incomplete,
    /// The provider reported a refusal, or that its filter stopped the answer.
    Declined,
    /// The reader may no longer see some of a stored answer's evidence.
    Withheld,
    /// The stream ended in an error.
    Failed,
}

/// What a [`Kind::Mark`] says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Mark {
    Inferred,
    Disputed,
    Unsupported,
    /// In HTML input: a script, a frame, a video or the like stood here.
    Removed,
}

impl Kind {
    /// The word that claimdown shows with this element, if any.
    pub fn label<'a>(&self, labels: &'a Labels) -> Option<&'a str> {
        let label = match self {
            Self::Alert(Alert::Note) => &labels.note,
            Self::Alert(Alert::Tip) => &labels.tip,
            Self::Alert(Alert::Important) => &labels.important,
            Self::Alert(Alert::Warning) => &labels.warning,
            Self::Alert(Alert::Caution) => &labels.caution,
            Self::Item { checked: Some(true), .. } => &labels.task_done,
            Self::Item { checked: Some(false), .. } => &labels.task_open,
            Self::Reasoning => &labels.reasoning,
            Self::Gap => &labels.gap,
            Self::Notice(Notice::Refusal(reason)) => {
                let specific = match reason {
                    RefusalReason::InsufficientEvidence => &labels.refusal_insufficient_evidence,
                    RefusalReason::ConflictingEvidence => &labels.refusal_conflicting_evidence,
                    RefusalReason::OutOfScope => &labels.refusal_out_of_scope,
                };
                if specific.is_empty() { &labels.refusal } else { specific }
            }
            Self::Notice(Notice::QuoteMismatch) => &labels.quote_mismatch,
            Self::Notice(Notice::Incomplete) => &labels.incomplete,
            Self::Notice(Notice::Declined) => &labels.declined,
            Self::Notice(Notice::Withheld) => &labels.withheld,
            Self::Notice(Notice::Failed) => &labels.failed,
            Self::Link(link) => return link.label(labels),
            Self::Image => &labels.image,
            Self::Unverified => &labels.unverified,
            Self::Mark(Mark::Inferred) => &labels.inferred,
            Self::Mark(Mark::Disputed) => &labels.disputed,
            Self::Mark(Mark::Unsupported) => &labels.unsupported,
            Self::Mark(Mark::Removed) => &labels.removed,
            _ => return None,
        };
        Some(label)
    }

    pub(super) fn has_direction(&self) -> bool {
        matches!(
            self,
            Self::Paragraph
                | Self::Heading { .. }
                | Self::BlockQuote
                | Self::Alert(_)
                | Self::List { .. }
                | Self::Table
                | Self::Cell { .. }
                | Self::Claim { .. }
                | Self::Quotation
                | Self::Gap
        )
    }
}

/// Gives each variant its spelling in JSON and HTML.
macro_rules! spell {
    ($($name:ident { $($variant:pat => $word:literal),* })*) => {$(
        impl $name {
            pub(crate) fn as_str(self) -> &'static str {
                match self { $($variant => $word,)* }
            }
        }
    )*};
}

spell! {
    Direction { Self::Ltr => "ltr", Self::Rtl => "rtl" }
    Align { Self::Left => "left", Self::Center => "center", Self::Right => "right" }
    LinkStatus { Self::Allowed => "allowed", Self::Review => "review", Self::Refused => "refused" }
    Alert {
        Self::Note => "note", Self::Tip => "tip", Self::Important => "important",
        Self::Warning => "warning", Self::Caution => "caution"
    }
    Stance { Self::Stated => "stated", Self::Inferred => "inferred", Self::Disputed => "disputed" }
    Support { Self::Cited => "cited", Self::Unsupported => "unsupported", Self::Pending => "pending" }
    Mark {
        Self::Inferred => "inferred", Self::Disputed => "disputed",
        Self::Unsupported => "unsupported", Self::Removed => "removed"
    }
    Notice {
        Self::Refusal(_) => "refusal", Self::QuoteMismatch => "quote_mismatch",
        Self::Incomplete => "incomplete", Self::Declined => "declined",
        Self::Withheld => "withheld", Self::Failed => "failed"
    }
}
