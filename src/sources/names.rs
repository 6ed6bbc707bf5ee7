//! What the model calls the records: their ids, their handles, or a provider's numbering.

use foldhash::{HashMap, HashSet};

#[derive(Default)]
pub(crate) struct Names {
    positions: HashMap<String, usize>,
    /// The letters that names start with, such as `doc`.
    stems: HashSet<String>,
}

impl Names {
    /// Returns the position that had this name before.
    pub fn insert(&mut self, name: &str, position: usize) -> Option<usize> {
        self.stems.extend(stem(name).map(str::to_ascii_lowercase));
        self.positions.insert(name.to_owned(), position)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    #[cfg(feature = "providers")]
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub fn has_stem(&self, stem: &str) -> bool {
        self.stems.contains(stem)
    }
}

/// The letters before an id's number or separator.
pub(crate) fn stem(id: &str) -> Option<&str> {
    let (letters, rest) = id.split_at(id.bytes().take_while(u8::is_ascii_alphabetic).count());
    let goes_on = rest.starts_with(|c: char| c.is_ascii_digit() || "_-:#".contains(c));
    (goes_on && !letters.is_empty() && !rest.contains(' ')).then_some(letters)
}
