//! What the model calls the records: their ids, their handles, or a provider's numbering.

use std::collections::HashMap;

use super::ByRecord;

/// Most ids are small numbers, which need no hashing.
const MAX_NUMBER_DIGITS: usize = 3;

#[derive(Default)]
pub(crate) struct Names {
    numbered: ByRecord<usize>,
    positions: HashMap<String, usize>,
    /// The letters that names start with, such as `doc`. A set would add its code to the WASM.
    stems: HashMap<String, usize>,
}

impl Names {
    /// Returns the position that had this name before.
    pub fn insert(&mut self, name: &str, position: usize) -> Option<usize> {
        if let Some(number) = small_number(name) {
            return self.numbered.entry(number).replace(position);
        }
        if let Some(stem) = stem(name) {
            self.stems.insert(stem.to_ascii_lowercase(), position);
        }
        self.positions.insert(name.to_owned(), position)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        match small_number(name) {
            Some(number) => self.numbered.get(number).copied(),
            None => self.positions.get(name).copied(),
        }
    }

    #[cfg(feature = "providers")]
    pub fn is_empty(&self) -> bool {
        self.numbered.is_empty() && self.positions.is_empty()
    }

    pub fn has_stem(&self, stem: &str) -> bool {
        self.stems.contains_key(stem)
    }
}

/// Only as a number is usually written, since `01` is another id than `1`.
fn small_number(name: &str) -> Option<usize> {
    let digit =
        |number, byte: u8| byte.is_ascii_digit().then(|| number * 10 + usize::from(byte - b'0'));
    let is_usual = (1..=MAX_NUMBER_DIGITS).contains(&name.len()) && !name.starts_with('0');
    is_usual.then(|| name.bytes().try_fold(0, digit))?
}

/// The letters before an id's number or separator.
pub(crate) fn stem(id: &str) -> Option<&str> {
    let (letters, rest) = id.split_at(id.bytes().take_while(u8::is_ascii_alphabetic).count());
    let goes_on = rest.starts_with(|c: char| c.is_ascii_digit() || "_-:#".contains(c));
    (goes_on && !letters.is_empty() && !rest.contains(' ')).then_some(letters)
}
