//! Turns offsets in characters or UTF-16 units into bytes, without counting from the start.

#[derive(Debug, Clone, Copy)]
pub(super) enum Unit {
    Bytes,
    Characters,
    Utf16,
}

/// The offset after each character that is not ASCII, in each [`Unit`].
#[derive(Default)]
pub(super) struct Offsets {
    wide: Vec<[u32; 3]>,
    indexed: usize,
}

impl Offsets {
    /// The byte offset that lies `count` units after the byte offset `base`.
    pub fn after(&mut self, text: &str, base: usize, count: usize, unit: Unit) -> Option<usize> {
        let offset = match unit {
            Unit::Bytes => base.checked_add(count)?,
            _ => {
                self.index(text);
                let target = self.convert(base, Unit::Bytes, unit).checked_add(count)?;
                (target <= text.len()).then(|| self.convert(target, unit, Unit::Bytes))?
            }
        };
        (offset <= text.len()).then(|| text.ceil_char_boundary(offset))
    }

    fn convert(&self, offset: usize, from: Unit, to: Unit) -> usize {
        let before = self.wide.partition_point(|end| end[from as usize] as usize <= offset);
        let last = before.checked_sub(1).map_or([0; 3], |index| self.wide[index]);
        last[to as usize] as usize + offset - last[from as usize] as usize
    }

    fn index(&mut self, text: &str) {
        let start = std::mem::replace(&mut self.indexed, text.len());
        if text[start..].is_ascii() {
            return;
        }
        for (at, c) in text[start..].char_indices().filter(|(_, c)| !c.is_ascii()) {
            let [bytes, characters, units] = self.wide.last().copied().unwrap_or_default();
            let ascii = (start + at) as u32 - bytes;
            let (wide, pair) = (c.len_utf8() as u32, c.len_utf16() as u32);
            self.wide.push([bytes + ascii + wide, characters + ascii + 1, units + ascii + pair]);
        }
    }
}
