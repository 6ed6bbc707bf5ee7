//! Records, and the ways to find one.

use std::sync::OnceLock;

use std::collections::HashMap;

use super::{MAX_ID_BYTES, Names, Source};
use crate::policy::Address;

#[derive(Default)]
pub(super) struct Set {
    pub records: Vec<Source>,
    pub ids: Names,
    pub handles: Option<Names>,
    pub has_named_ids: bool,
    /// Built when an answer first has a link, since most have none.
    by_url: OnceLock<HashMap<String, usize>>,
}

impl Set {
    pub fn add(&mut self, record: Source) -> Result<(), String> {
        let position = self.records.len();
        name(&mut self.ids, &record.id.0, "id", position)?;
        if position > 0 && record.handle.is_some() != self.handles.is_some() {
            return Err(format!("record {}: give every record a handle, or none", position + 1));
        }
        if let Some(handle) = &record.handle {
            name(self.handles.get_or_insert_default(), handle, "handle", position)?;
        }
        self.has_named_ids |= !record.id.0.bytes().all(|byte| byte.is_ascii_digit());
        self.records.push(record);
        Ok(())
    }

    pub fn position_by_url(&self, address: &Address) -> Option<usize> {
        let by_url = self.by_url.get_or_init(|| {
            // In reverse, so that the first of two records with one URL wins.
            let records = self.records.iter().enumerate().rev();
            records.filter_map(|(at, record)| Some((record.address()?.identity(), at))).collect()
        });
        by_url.get(&address.identity()).copied()
    }
}

fn name(names: &mut Names, name: &str, field: &str, position: usize) -> Result<(), String> {
    let number = position + 1;
    if name.trim().is_empty() || name.len() > MAX_ID_BYTES || name.contains(char::is_control) {
        let rule = "bytes, with no control characters";
        return Err(format!("record {number}: its {field} must have 1 to {MAX_ID_BYTES} {rule}"));
    }
    names.insert(name, position).map_or(Ok(()), |first| {
        Err(format!("record {number} has a duplicate {field}: that of record {}", first + 1))
    })
}
