//! Appends checked values to an arena, and takes back a stream's open tail.

use super::arena::{Arena, Cursor, Slot, State};
use super::kind::{Direction, Kind};
use crate::bytes::{append_snugly, push_snugly};
use crate::checked::{Citation, Text};
use crate::unicode::{is_letter, is_right_to_left};

/// How much of a block can still turn its direction.
const OPENING_BYTES: usize = 120;

/// The chain of elements that are still growing, from the root inwards.
#[derive(Debug, Clone, Default)]
pub(crate) struct Spine {
    pub root: Growing,
    pub elements: Vec<Growing>,
    /// How many of `elements`, from the outermost, are past looking for a direction.
    directed: usize,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Growing {
    pub slot: u32,
    /// Its children so far, apart from any text after `text_from`.
    pub children: u32,
    /// The end of its last child element.
    pub text_from: u32,
}

impl Spine {
    pub fn innermost(&self) -> &Growing {
        self.elements.last().unwrap_or(&self.root)
    }

    fn innermost_mut(&mut self) -> &mut Growing {
        self.elements.last_mut().unwrap_or(&mut self.root)
    }

    #[inline(always)]
    pub fn open(&mut self, arena: &mut Arena, kind: Kind) {
        let Cursor { slot, text } = arena.end();
        let parent = self.innermost_mut();
        parent.children += 1 + u32::from(parent.text_from < text);
        let is_open = matches!(kind, Kind::CodeBlock(_) | Kind::Reasoning);
        let state = State { end: Cursor::OPEN, direction: None, is_open };
        push_snugly(&mut arena.slots, Slot { kind, text_start: text, state });
        self.elements.push(Growing { slot, children: 0, text_from: text });
    }

    pub fn close(&mut self, arena: &mut Arena, stays_open: bool) {
        let Some(closed) = self.elements.pop() else { return };
        let end = arena.end();
        let state = &mut arena.slots[closed.slot as usize].state;
        (state.end, state.is_open) = (end, stays_open);
        self.innermost_mut().text_from = end.text;
        self.directed = self.directed.min(self.elements.len());
    }

    /// Gives the direction of the first letter of `prose` to each block that has none yet.
    pub fn direct(&mut self, arena: &mut Arena, prose: &str) {
        if self.directed == self.elements.len() {
            return;
        }
        let Some(letter) = prose.chars().find(|&c| is_letter(c)) else { return };
        let direction = if is_right_to_left(letter) { Direction::Rtl } else { Direction::Ltr };
        for element in &self.elements[self.directed..] {
            let slot = &mut arena.slots[element.slot as usize];
            slot.state.direction = slot.kind.has_direction().then_some(direction);
        }
        self.directed = self.elements.len();
    }

    /// Turns a block that starts with a name, as in "React هي مكتبة", once most of its first words
    /// are right-to-left. Call it after adding such words.
    pub fn redirect(&self, arena: &mut Arena) {
        for element in self.elements.iter().rev() {
            let slot = &mut arena.slots[element.slot as usize];
            if slot.state.direction != Some(Direction::Ltr) {
                continue;
            }
            let text = &arena.text[slot.text_start as usize..];
            let words = text[..text.floor_char_boundary(OPENING_BYTES)].split_whitespace();
            let letters = words.filter_map(|word| word.chars().find(|&c| is_letter(c)));
            let lead: isize = letters.map(|c| if is_right_to_left(c) { 1 } else { -1 }).sum();
            if lead > 0 {
                slot.state.direction = Some(Direction::Rtl);
            }
        }
    }

    /// The changeable state of each element, as it stands in `arena`.
    pub fn states<'a>(&'a self, arena: &'a Arena) -> impl Iterator<Item = State> + 'a {
        self.elements.iter().map(|element| arena.element(element.slot).state())
    }

    /// As `clone_from`, keeping the allocation: a stream does this twice for each chunk.
    pub fn copy_from(&mut self, other: &Self) {
        self.elements.clone_from(&other.elements);
        (self.root, self.directed) = (other.root, other.directed);
    }
}

impl Arena {
    pub fn reserve(&mut self, input_bytes: usize) {
        self.text.reserve(input_bytes);
        self.slots.reserve(input_bytes / 24);
    }

    #[inline(always)]
    pub fn push_text(&mut self, text: &Text<'_>) {
        append_snugly(&mut self.text, text.as_str());
    }

    pub fn text_from(&self, offset: u32) -> &str {
        &self.text[offset as usize..]
    }

    /// No element may start after `offset`.
    pub fn truncate_text(&mut self, offset: u32) {
        self.text.truncate(offset as usize);
    }

    /// A closed element's kind, to change, and the text inside it.
    pub fn kind_and_text(&mut self, slot: u32) -> (&mut Kind, &str) {
        let Slot { kind, text_start, state } = &mut self.slots[slot as usize];
        (kind, &self.text[*text_start as usize..state.end.text as usize])
    }

    pub fn set_citation(&mut self, slot: u32, citation: Citation) {
        self.slots[slot as usize].kind = Kind::Citation(citation);
    }

    pub fn set_state(&mut self, slot: u32, state: State) {
        self.slots[slot as usize].state = state;
    }

    /// Moves everything after `at` into `tail`.
    pub fn split_off(&mut self, at: Cursor, tail: &mut Self) {
        tail.base = at;
        tail.slots.clear();
        tail.slots.reserve_exact(self.slots.len() - at.slot as usize);
        tail.slots.extend(self.slots.drain(at.slot as usize..));
        tail.text.clear();
        tail.text.reserve_exact(self.text.len() - at.text as usize);
        tail.text.push_str(self.text_from(at.text));
        self.text.truncate(at.text as usize);
    }
}
