//! Modules travel inside scripts, packed to three quarters of what gzip would make of them.
//!
//! Operands are sorted by kind into streams, since like predicts like, and those are LZMA2.
//! Only the build's own output is ever unpacked, so a failure here is a broken package.

#[cfg(feature = "pack")]
mod pack;
#[cfg(feature = "unpack")]
mod unpack;

const OPCODES: usize = 0;
const LOCALS: usize = 1;
const LABELS: usize = 2;
const OFFSETS: usize = 3;
const CONSTANTS: usize = 4;
/// The last is the data section.
const STREAMS: usize = 6;

const WINDOW_BYTES: u32 = 1 << 20;

/// The stream of each number that follows `opcode`. A byte that is taken for an opcode and is none
/// costs a little size and nothing else, since unpacking makes the same mistake.
fn operands(opcode: u8) -> &'static [usize] {
    match opcode {
        0x0c | 0x0d => &[LABELS],
        0x10 | 0xfd => &[OPCODES],
        0x20..=0x22 => &[LOCALS],
        0x28..=0x3e => &[OPCODES, OFFSETS],
        0x41 | 0x42 => &[CONSTANTS],
        _ => &[],
    }
}

/// Walks the code in order. `step` moves the next byte of a stream, until the code ends.
fn interleave(mut step: impl FnMut(usize) -> Option<u8>) -> Option<()> {
    loop {
        for &stream in operands(step(OPCODES)?) {
            while step(stream)? >= 0x80 {}
        }
    }
}

/// Rust's tables of strings hold addresses and lengths, and a string mostly starts where the last,
/// or the one before that, ended. Such an address trades places with a constant, which is undone
/// by doing it again in the other order.
fn trade_addresses(data: &mut [u8], is_packing: bool) {
    const FIRST_ADDRESS: u32 = 1 << 20;
    let mut before = [0_u32; 4];
    for bytes in data.as_chunks_mut().0 {
        let given = u32::from_le_bytes(*bytes);
        let mut word = given;
        for entry in if is_packing { [0, 1] } else { [1, 0] } {
            let end = before[2 * entry].wrapping_add(before[2 * entry + 1]);
            let constant = FIRST_ADDRESS + entry as u32;
            if end / FIRST_ADDRESS == 1 && (word == end || word == constant) {
                word ^= end ^ constant;
            }
        }
        *bytes = word.to_le_bytes();
        before = [before[1], before[2], before[3], if is_packing { given } else { word }];
    }
}
