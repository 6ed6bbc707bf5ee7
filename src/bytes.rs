//! The inner loops: finding the next byte that needs a closer look, and growing a buffer.

const CHUNK: usize = 8;

pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(bytes: &[u8]) -> Self {
        let mut members = [false; 256];
        let mut index = 0;
        while index < bytes.len() {
            members[bytes[index] as usize] = true;
            index += 1;
        }
        Self(members)
    }

    #[inline]
    pub fn find(&self, bytes: &[u8], from: usize) -> Option<usize> {
        // A bit for each byte: members are rare, and a branch for each would cost more.
        let hits = |chunk: &[u8; CHUNK]| {
            (0..CHUNK).fold(0_u32, |hits, i| hits | u32::from(self.0[usize::from(chunk[i])]) << i)
        };
        let first = |at: usize, hits: u32| (hits != 0).then(|| at + hits.trailing_zeros() as usize);
        let mut at = from;
        while let Some(chunk) = bytes.get(at..)?.first_chunk() {
            if let Some(found) = first(at, hits(chunk)) {
                return Some(found);
            }
            at += CHUNK;
        }
        match bytes.last_chunk() {
            Some(last) => first(at, hits(last) >> (at + CHUNK - bytes.len())),
            None => (at..bytes.len()).find(|&at| self.0[usize::from(bytes[at])]),
        }
    }
}

/// How many times `byte` repeats at the start of `text`.
pub(crate) fn run_length(text: &str, byte: u8) -> usize {
    text.bytes().take_while(|&other| other == byte).count()
}

pub(crate) fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// What to `reserve_exact` before adding `more`. A stream's buffers grow by an eighth, since with
/// doubling their spare room would outweigh the answer.
#[inline]
pub(crate) fn room(length: usize, capacity: usize, more: usize) -> usize {
    if length + more <= capacity { 0 } else { more + (length + more) / 8 + 64 }
}

/// `slice::sort` would add its code to the browser's WASM for each type that it sorts.
pub(crate) fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    if items.is_sorted() {
        items
    } else {
        std::collections::BinaryHeap::from(items).into_sorted_vec()
    }
}
