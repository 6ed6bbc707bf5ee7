//! What the model calls the records: their ids, their handles, or a provider's numbering.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::ByRecord;
use super::shape::IdShapes;

/// Most ids are small numbers, which need no hashing.
const MAX_NUMBER_DIGITS: usize = 3;

/// What a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Record(usize),
    /// Records that cannot be told apart by it, or one that cannot be used.
    Unusable,
}

#[derive(Default)]
pub(crate) struct Names {
    numbers: ByRecord<Named>,
    others: HashMap<String, Named>,
    /// Built when an answer first has brackets that name no record.
    shapes: OnceLock<IdShapes>,
}

impl Names {
    /// Gives the name to this record, whatever it stood for before.
    pub fn insert(&mut self, name: &str, position: usize) {
        self.set(name, Named::Record(position));
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        match self.get(name)? {
            Named::Record(position) => Some(position),
            Named::Unusable => None,
        }
    }

    #[cfg(feature = "providers")]
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.others.is_empty()
    }

    pub(super) fn get(&self, name: &str) -> Option<Named> {
        match small_number(name) {
            Some(number) => self.numbers.get(number).copied(),
            None => self.others.get(name).copied(),
        }
    }

    pub(super) fn set(&mut self, name: &str, named: Named) {
        match small_number(name) {
            Some(number) => *self.numbers.entry(number) = Some(named),
            None => _ = self.others.insert(name.to_owned(), named),
        }
    }

    pub(super) fn shapes(&self) -> &IdShapes {
        self.shapes.get_or_init(|| IdShapes::new(self.others.keys().map(String::as_str)))
    }
}

/// Only as a number is usually written, since `01` is another id than `1`.
fn small_number(name: &str) -> Option<usize> {
    let is_usual = name.len() <= MAX_NUMBER_DIGITS && !name.starts_with('0') && is_number(name);
    is_usual.then(|| name.bytes().fold(0, |number, digit| 10 * number + usize::from(digit - b'0')))
}

pub(super) fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// The letters before an id's number or separator.
pub(super) fn stem(id: &str) -> Option<&str> {
    let (letters, rest) = id.split_at(id.bytes().take_while(u8::is_ascii_alphabetic).count());
    let goes_on = rest.starts_with(|c: char| c.is_ascii_digit() || "_-:#".contains(c));
    (goes_on && !letters.is_empty() && !rest.contains(' ')).then_some(letters)
}
