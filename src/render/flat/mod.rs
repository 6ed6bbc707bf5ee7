//! What the surfaces without a DOM share. [`walk`] gives each a row of flat blocks, whose text is
//! joined as a reader will see it and then disarmed, so that no surface can forget to.

mod address;
mod disarm;
pub(super) mod grid;
mod inline;
mod line;
pub(super) mod margin;
pub(super) mod pages;
mod table;
mod walk;

pub(super) use self::address::Reach;
pub(super) use self::inline::encoded_url;
pub(super) use self::line::{Line, Look, Role, Style};
pub(super) use self::table::Table;
pub(super) use self::walk::{Container, Prose, Surface, Walk};
use crate::tree::Document;

/// What a surface can show, and what it would link by itself.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// Whether code, struck text and the like must be set off by signs, for want of styles.
    pub is_plain: bool,
    /// Whether a link's URL is written after its label.
    pub spells_urls: bool,
    /// Whether it is shown on the application's own site, where a route leads somewhere.
    pub links_routes: bool,
    /// Whether it has subscripts and superscripts.
    pub has_scripts: bool,
    pub has_mentions: bool,
    /// A longer URL would not fit in a message, and is shown as text.
    pub max_url_bytes: usize,
    pub in_prose: Reach,
    pub in_code: Reach,
}

impl Rules {
    pub const TEXT: Self = Self {
        is_plain: true,
        spells_urls: true,
        links_routes: false,
        has_scripts: false,
        has_mentions: false,
        max_url_bytes: usize::MAX,
        in_prose: Reach::Names,
        in_code: Reach::Names,
    };

    /// Slack and Discord parse nothing in code, so there `user.name` can stay as it is.
    pub const CHAT: Self = Self {
        is_plain: false,
        spells_urls: false,
        has_mentions: true,
        max_url_bytes: 1000,
        in_code: Reach::Addresses,
        ..Self::TEXT
    };
}

/// A document, and the rules of the surface that it is being written for.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub document: &'a Document,
    pub rules: Rules,
}
