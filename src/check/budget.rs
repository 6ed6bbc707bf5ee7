//! The one budget, charged before anything is added to the tree.

use crate::error::{Error, ErrorCode, Result};
use crate::policy::Limits;

/// About what an element's tags take in HTML.
const BYTES_PER_NODE: usize = 24;

/// What the answer has used so far.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Budget {
    nodes: usize,
    table_cells: usize,
    claims: usize,
    output_bytes: usize,
    quote_search_bytes: usize,
}

impl Budget {
    pub fn nodes(&mut self, count: usize, limits: &Limits) -> Result {
        charge(&mut self.nodes, count, limits.nodes, "nodes", "nodes")?;
        self.output(count * BYTES_PER_NODE, limits)
    }

    pub fn cell(&mut self, limits: &Limits) -> Result {
        charge(&mut self.table_cells, 1, limits.table_cells, "table cells", "table_cells")
    }

    pub fn claim(&mut self, limits: &Limits) -> Result {
        charge(&mut self.claims, 1, limits.claims, "claims", "claims")
    }

    pub fn output(&mut self, bytes: usize, limits: &Limits) -> Result {
        charge(
            &mut self.output_bytes,
            bytes,
            limits.output_bytes,
            "bytes of output",
            "output_bytes",
        )
    }

    pub fn quote_search(&mut self, bytes: usize, limits: &Limits) -> Result {
        let (what, setting) = ("bytes of source to search for quotations", "quote_search_bytes");
        charge(&mut self.quote_search_bytes, bytes, limits.quote_search_bytes, what, setting)
    }
}

#[inline]
fn charge(used: &mut usize, amount: usize, limit: usize, what: &str, setting: &str) -> Result {
    *used = used.saturating_add(amount);
    within(*used, limit, what, setting)
}

#[inline]
pub(crate) fn within(amount: usize, limit: usize, what: &str, setting: &str) -> Result {
    if amount > limit { Err(Error::over_limit(what, limit, setting)) } else { Ok(()) }
}

pub(crate) fn check_input_size(bytes: usize, limits: &Limits) -> Result {
    within(bytes, limits.input_bytes, "bytes", "input_bytes")
}

#[cold]
pub(crate) fn too_deep(limit: usize) -> Error {
    Error::new(ErrorCode::TooDeep, format!("the answer nests deeper than {limit} (limits.depth)"))
        .with_retry("Answer again with fewer levels of lists, quotes and formatting.")
}
