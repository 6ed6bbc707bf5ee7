//! Renderers. Each sees only a [`Document`](crate::tree::Document), and matches every kind of node.

pub(crate) mod html;
mod markup;
mod page;
pub(crate) mod tree;

/// The plain CSS that the HTML is written for. The npm package has it as `claimdown/style.css`.
pub const STYLESHEET: &str = include_str!("style.css");
