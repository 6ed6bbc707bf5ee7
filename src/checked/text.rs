//! Removes hidden and control characters, and keeps those that scripts and emoji need.

use std::borrow::Cow;
use std::ops::Range;

use super::Raw;
use crate::bytes::{Hits, LANES, Lanes, any_of, find};
use crate::unicode::{has_no_width, is_cjk, is_hidden, is_southeast_asian, unix_lines};

/// More marks on one letter paint over the lines around it. Tibetan, which stacks most, needs nine.
const MAX_STACKED_MARKS: usize = 12;
/// A mark has two bytes or more, so a full stack has this many left after the block that it starts in.
const SUSPECT_MARKS: usize = MAX_STACKED_MARKS - LANES / 2;

/// England, Scotland and Wales. Any other tag sequence draws nothing and can carry a message.
const FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// Text with no hidden character, and no control character but tab and newline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Text<'a>(Cow<'a, str>);

impl<'a> Text<'a> {
    pub const NEWLINE: Self = Self(Cow::Borrowed("\n"));
    pub const SPACE: Self = Self(Cow::Borrowed(" "));

    /// Cleans `raw`, which follows the text `before`. Also gives the range from the first to the
    /// last character removed.
    pub fn clean(raw: &'a str, before: &str) -> (Self, Option<Range<usize>>) {
        let mut kept = String::new();
        let mut removed: Option<Range<usize>> = None;
        let mut at = 0;
        // A mark may join the stack before it.
        let next = |at: usize| match raw[at..].starts_with(has_no_width) {
            true => Some(at),
            false => find_suspect(raw, at),
        };
        while let Some(start) = next(at) {
            let rest = &raw[start..];
            let Some(c) = rest.chars().next() else { break };
            at = start + c.len_utf8();
            if c == '🏴' {
                let flag = FLAGS.iter().find(|flag| rest.starts_with(**flag));
                at = flag.map_or(at, |flag| start + flag.len());
            }
            if !is_hidden(c) && !has_no_width(c) {
                continue;
            }
            let pending = &raw[removed.as_ref().map_or(0, |range| range.end)..start];
            let behind = || [pending, &kept, before].into_iter().flat_map(|it| it.chars().rev());
            let stays = if is_hidden(c) {
                is_needed(
                    c,
                    behind().next().unwrap_or(' '),
                    raw[at..].chars().next().unwrap_or(' '),
                )
            } else {
                !starts_with_marks(behind(), MAX_STACKED_MARKS)
            };
            if !stays {
                kept.push_str(pending);
                // Removing a form feed or the like must not join two words.
                kept.extend(c.is_whitespace().then_some(' '));
                removed = Some(removed.map_or(start, |range| range.start)..at);
            }
        }
        match removed {
            Some(range) => (Self(Cow::Owned(kept + &raw[range.end..])), Some(range)),
            None => (Self(Cow::Borrowed(raw)), None),
        }
    }

    /// In an address, hidden characters would be percent-encoded, and travel to the host with the click.
    pub(super) fn is_visible(address: &str) -> bool {
        address.is_ascii() || Text::clean(address, "").1.is_none()
    }

    /// Cleans a record's text, where a removal is no finding: the model did not write it.
    pub fn of_record(raw: &str) -> Text<'static> {
        Text::clean(&unix_lines(raw), "").0.into_owned()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn into_owned(self) -> Text<'static> {
        Text(Cow::Owned(self.0.into_owned()))
    }
}

/// A stretch of the input that has nothing to remove. One long search costs far less than one for
/// each short piece.
#[derive(Debug, Default)]
pub(crate) struct CleanStretch(Range<usize>);

impl CleanStretch {
    /// `raw`, if it is a piece of the input with nothing to remove.
    #[inline(always)]
    pub fn pass<'a>(&mut self, raw: &Raw<'a>) -> Option<Text<'a>> {
        let (input, Range { start, end }) = (raw.input()?, raw.range.clone());
        if start < self.0.start || end > self.0.end {
            self.measure(input, start);
        }
        // A mark at its start joins the stack of whatever was written last.
        (end <= self.0.end && !raw.text.starts_with(has_no_width))
            .then_some(Text(Cow::Borrowed(raw.text)))
    }

    #[cold]
    fn measure(&mut self, input: &str, start: usize) {
        self.0 = start..find_suspect(input, start).unwrap_or(input.len());
    }
}

#[inline]
fn starts_with_marks(characters: impl Iterator<Item = char>, count: usize) -> bool {
    characters.take(count).take_while(|&c| has_no_width(c)).count() == count
}

/// The next hidden character or flag, or a place in a stack of marks before it is full.
fn find_suspect(text: &str, mut from: usize) -> Option<usize> {
    // Controls, and the first bytes of all but Latin, Greek, Russian and most Chinese and Korean.
    let is_unusual = any_of!(
        0..=8 | 0x0b..=0x1f | 0x7f | 0xc2 | 0xcc..=0xcd | 0xd2..=0xe3 | 0xea | 0xed..=0xff
    );
    let is_printable = any_of!(b' '..=b'~' | b'\n');
    let may_be_suspect =
        |lanes| if is_printable(lanes).all() { 0 } else { is_unusual(lanes).bits() };
    loop {
        let at = find(text.as_bytes(), from, may_be_suspect)?;
        // A full stack is longer than a block, so one character of each block is enough to ask.
        if starts_with_marks(text[at..].chars(), SUSPECT_MARKS) {
            return Some(at);
        }
        let (rest, mut padded) = (&text.as_bytes()[at..], [b' '; LANES + 2]);
        let mut hits = may_be_hidden(rest.first_chunk().unwrap_or_else(|| {
            padded[..rest.len()].copy_from_slice(rest);
            &padded
        }));
        while hits != 0 {
            let hit = at + hits.trailing_zeros() as usize;
            if text[hit..].starts_with(|c| is_hidden(c) || c == '🏴') {
                return Some(hit);
            }
            hits &= hits - 1;
        }
        from = at + LANES;
    }
}

/// A bit for each character that may be hidden or start a flag, going by its first three bytes.
#[inline(always)]
fn may_be_hidden(block: &[u8; LANES + 2]) -> u32 {
    let lanes = |shift: usize| Lanes::new(block[shift..].first_chunk().expect("two spare bytes"));
    let (first, second, third) = (lanes(0), lanes(1), lanes(2));
    // Controls, U+0080 to U+00BF, U+0340 to U+037F, and all past U+FFFF.
    let by_first = any_of!(0..=8 | 0x0b..=0x1f | 0x7f | 0xc2 | 0xcd | 0xf0..=0xff)(first);
    // The Arabic letter mark, and U+F000 to U+FFFF but for the full-width forms.
    let by_second = first.is(0xd8) & second.is(0x9c) | first.is(0xef) & !second.is(0xbc);
    // U+200B to U+202E but for dashes and quotation marks, and two vowels of Khmer.
    let by_third = second.is(0x80) & any_of!(0x8b..=0x8f | 0xa8..=0xae)(third)
        | second.is(0x9e) & third.within(0xb4, 0xb5);
    // The blocks of U+2060, of the Hangul fillers and of Mongolian's selectors.
    let by_block = second.is(0x81) & !first.is(0xe3) | any_of!(0x85 | 0xa0)(second);
    (by_first | by_second | first.within(0xe1, 0xe3) & (by_third | by_block)).to_bitmask()
}

/// `text` without a tail of hidden characters that the next chunk of a stream may yet justify.
pub(crate) fn without_unfinished_sequence(text: &str) -> &str {
    let from_flag = |flag: &&str| {
        let mut prefixes = flag.char_indices().skip(2).map(|(end, _)| &flag[..end]);
        prefixes.find_map(|prefix| text.strip_suffix(prefix))
    };
    match text.chars().next_back() {
        Some('\u{200b}'..='\u{200d}') => &text[..text.len() - 3],
        Some('\u{e0020}'..='\u{e007e}') => FLAGS.iter().find_map(from_flag).unwrap_or(text),
        _ => text,
    }
}

/// Each needs a visible neighbour of the right kind, so none can be stacked into a message.
fn is_needed(c: char, before: char, after: char) -> bool {
    if c == '\u{200d}' && (is_emoji(before) || before == '\u{fe0f}') {
        return is_emoji(after);
    }
    !is_hidden(before)
        && match c {
            '\u{200e}' | '\u{200f}' | '\u{61c}' => true,
            '\u{200c}' | '\u{200d}' => joins(before) || (joins(after) && !before.is_alphabetic()),
            '\u{200b}' => is_southeast_asian(before) && is_southeast_asian(after),
            '\u{fe0e}' | '\u{fe0f}' => {
                is_emoji(before) || after == '\u{20e3}' && !before.is_whitespace()
            }
            '\u{fe00}'..='\u{fe02}' => is_cjk(before) || ('∀'..='⋿').contains(&before),
            '\u{e0100}'..='\u{e011f}' => is_cjk(before),
            '\u{180b}'..='\u{180f}' => ('\u{1820}'..='\u{18af}').contains(&before),
            _ => false,
        }
}

fn is_emoji(c: char) -> bool {
    matches!(c, '©' | '®' | '‼' | '⁉' | '™' | 'ℹ' | '\u{2190}'..='\u{2bff}' | '〰' | '〽' | '㊗' | '㊙'
        | '\u{1f000}'..='\u{1faff}')
}

/// Arabic and its neighbours, the scripts of India and Southeast Asia, and Mongolian.
fn joins(c: char) -> bool {
    matches!(c, '\u{600}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb50}'..='\u{fdff}'
        | '\u{fe70}'..='\u{fefc}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_stretch_vouches_for_nothing_before_its_start() {
        let (input, mut stretch) = ("a\u{200b}bc", CleanStretch::default());
        assert!(stretch.pass(&Raw::of(input, 4..6)).is_some());
        assert!(stretch.pass(&Raw::of(input, 0..5)).is_none());
    }

    /// Each puts what follows it at another place in a block.
    fn fillers() -> impl Iterator<Item = String> {
        let lengths = |filler: &'static str| (0..=LANES + 1).map(move |count| filler.repeat(count));
        ["a", "é", "潮"].into_iter().flat_map(lengths).flat_map(|it| [format!("é{it}"), it])
    }

    #[test]
    fn the_search_skips_no_hidden_character() {
        for c in ('\0'..=char::MAX).filter(|&c| is_hidden(c)) {
            for filler in fillers() {
                let text = format!("{filler}{c}{filler}");
                assert_eq!(find_suspect(&text, 0), Some(filler.len()), "{text:?}");
            }
        }
    }

    #[test]
    fn the_search_skips_no_kind_of_mark() {
        for c in ('\0'..=char::MAX).filter(|&c| has_no_width(c)) {
            assert_eq!(find_suspect(&c.to_string().repeat(SUSPECT_MARKS), 0), Some(0), "{c:?}");
        }
    }

    #[test]
    fn a_stack_is_cut_wherever_it_starts_and_whatever_parts_it() {
        for (mark, filler) in ["\u{301}", "\u{94d}", "\u{1e944}"]
            .iter()
            .flat_map(|mark| fillers().map(move |it| (mark, it)))
        {
            let full = format!("{filler}a{}", mark.repeat(MAX_STACKED_MARKS));
            assert_eq!(Text::clean(&full, "").1, None);
            assert_eq!(Text::clean(mark, &full).0.as_str(), "");
            for before in 0..=MAX_STACKED_MARKS + 1 {
                let [first, rest] =
                    [before, MAX_STACKED_MARKS + 1 - before].map(|it| mark.repeat(it));
                let text = format!("{filler}a{first}\u{ad}{rest}");
                assert_eq!(Text::clean(&text, "").0.as_str(), full, "{text:?}");
            }
            let input = format!("{full}{mark}");
            assert!(CleanStretch::default().pass(&Raw::of(&input, 0..input.len())).is_none());
        }
    }
}
