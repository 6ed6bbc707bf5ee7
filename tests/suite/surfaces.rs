//! The surfaces other than the web.

use claimdown::tree::Document;

/// Every output but the tree.
pub fn all(document: &Document) -> Vec<String> {
    vec![document.to_html(), document.to_page()]
}
