//! The inner loops: finding the next byte that needs a closer look, and growing a buffer.

use std::ops::Range;

use wide::u8x16;

pub(crate) const LANES: usize = 16;

/// Some bytes, tested all at once. A test sets the lanes that pass it.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u8x16);

impl Lanes {
    #[inline(always)]
    pub fn new(bytes: &[u8; LANES]) -> Self {
        Self(u8x16::from_array(*bytes))
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> u8x16 {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub fn within(self, first: u8, last: u8) -> u8x16 {
        let offset = self.0 - u8x16::splat(first);
        offset.min(u8x16::splat(last - first)).simd_eq(offset)
    }

    /// Each `byte` that has another after it, or may have in the next block.
    #[inline(always)]
    pub fn doubled(self, byte: u8) -> u32 {
        let found = self.is(byte).bits();
        found & (found >> 1 | 1 << (LANES - 1))
    }
}

/// A test of [`Lanes`] for any of these bytes and inclusive ranges.
macro_rules! any_of {
    ($($first:literal $(..= $last:literal)?)|+) => {
        |lanes: $crate::bytes::Lanes| $($crate::bytes::any_of!(@ lanes $first $($last)?))|+
    };
    (@ $lanes:ident $byte:literal) => { $lanes.is($byte) };
    (@ $lanes:ident $first:literal $last:literal) => { $lanes.within($first, $last) };
}
pub(crate) use any_of;

/// What a test gives: the lanes that pass it.
pub(crate) trait Hits {
    /// A bit for each lane, from the lowest.
    fn bits(self) -> u32;
}

impl Hits for u8x16 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bitmask()
    }
}

impl Hits for u32 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self
    }
}

/// The first byte at or after `from` that passes `test`. Unlike memchr it is inlined, and takes any
/// set of bytes: most searches here end within a line, where a call costs more than the search.
#[inline(always)]
pub(crate) fn find<H: Hits>(bytes: &[u8], from: usize, test: impl Fn(Lanes) -> H) -> Option<usize> {
    let mut at = from;
    if let Some(last) = bytes.len().checked_sub(LANES) {
        let hits = |at: usize| test(Lanes::new(bytes[at..].first_chunk().expect("a block"))).bits();
        while at < last {
            match hits(at) {
                0 => at += LANES,
                hits => return Some(at + hits.trailing_zeros() as usize),
            }
        }
        // The last block overlaps the one before it.
        let hits = hits(last).unbounded_shr((at - last).min(LANES) as u32);
        return (hits != 0).then(|| at + hits.trailing_zeros() as usize);
    }
    let hits = test(Lanes::new(&padded(bytes))).bits().unbounded_shr(at.min(LANES) as u32);
    Some(at + hits.trailing_zeros() as usize).filter(|found| *found < bytes.len())
}

/// Fewer bytes than there are lanes, read as two overlapping words, which is faster than a copy.
#[inline]
fn padded(bytes: &[u8]) -> [u8; LANES] {
    let length = bytes.len();
    let (mut low, mut high) = (0, 0);
    if let Some((first, last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        low = u64::from_le_bytes(*first);
        high = u64::from_le_bytes(*last).unbounded_shr(8 * (LANES - length) as u32);
    } else if let Some((first, last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        low = u64::from(u32::from_le_bytes(*first))
            | u64::from(u32::from_le_bytes(*last)) << (8 * (length - 4));
    } else {
        bytes.iter().rev().for_each(|byte| low = low << 8 | u64::from(*byte));
    }
    (u128::from(high) << 64 | u128::from(low)).to_le_bytes()
}

/// How many times `byte` repeats at the start of `text`.
pub(crate) fn run_length(text: &str, byte: u8) -> usize {
    text.bytes().take_while(|&other| other == byte).count()
}

/// Where `part`, which must be a slice of `text`, stands in it.
pub(crate) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub(crate) fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// How much to add to a buffer that has no room for `more`. A stream's buffers grow by an eighth,
/// since with doubling their spare room would outweigh the answer.
fn growth(length: usize, more: usize) -> usize {
    more + (length + more) / 8 + 64
}

/// As `push`, with little room to spare.
#[inline(always)]
pub(crate) fn push_snugly<T>(list: &mut Vec<T>, item: T) {
    #[cold]
    fn grow<T>(list: &mut Vec<T>, item: T) {
        list.reserve_exact(growth(list.len(), 1));
        list.push(item);
    }
    if list.len() == list.capacity() { grow(list, item) } else { list.push(item) }
}

/// As `push_str`, with little room to spare.
#[inline(always)]
pub(crate) fn append_snugly(buffer: &mut String, text: &str) {
    if text.len() > buffer.capacity() - buffer.len() {
        buffer.reserve_exact(growth(buffer.len(), text.len()));
    }
    buffer.push_str(text);
}

#[test]
fn the_search_agrees_with_a_loop_at_every_length_and_place() {
    for (length, place, from) in
        (0..40).flat_map(|a| (0..=a).flat_map(move |b| (0..a + 2).map(move |c| (a, b, c))))
    {
        let bytes: Vec<u8> = (0..length).map(|at| if at == place { 0xff } else { b'a' }).collect();
        // Zero is in the set, so that padding would be found if it counted.
        let found = find(&bytes, from, any_of!(0 | 0xf0..=0xff));
        assert_eq!(found, (from..length).find(|at| *at == place), "{length} {place} {from}");
    }
}
