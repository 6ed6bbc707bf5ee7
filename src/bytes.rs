//! The inner loop of every scan: find the next byte that needs a closer look.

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

    pub const fn and_range(mut self, mut first: u8, last: u8) -> Self {
        while first <= last {
            self.0[first as usize] = true;
            first += 1;
        }
        self
    }

    #[inline]
    pub fn find(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let has = |byte: &u8| self.0[usize::from(*byte)];
        let mut at = from;
        // One branch for eight bytes: members are rare in prose.
        while let Some(chunk) = bytes.get(at..at + 8) {
            if chunk.iter().fold(false, |any, byte| any | has(byte)) {
                break;
            }
            at += 8;
        }
        bytes.get(at..)?.iter().position(has).map(|offset| at + offset)
    }
}

/// How many times `byte` repeats at the start of `text`.
pub(crate) fn run_length(text: &str, byte: u8) -> usize {
    text.bytes().take_while(|&other| other == byte).count()
}
