//! Modules travel inside scripts, packed to three quarters of what gzip would make of them.
//!
//! Operands are sorted by kind into streams, since like predicts like, and each stream is LZMA.
//! Only the build's own output is ever unpacked, so a failure here is a broken package.

use wasm_bindgen::prelude::wasm_bindgen;

const OPCODES: usize = 0;
const LOCALS: usize = 1;
const LABELS: usize = 2;
const OFFSETS: usize = 3;
const CONSTANTS: usize = 4;
/// The data section, which is the module's last.
const DATA: usize = 5;
const STREAMS: usize = 6;

/// How many bits of a byte predict the next.
const CONTEXT_BITS: u32 = 2;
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

/// Data has tables of aligned words, and code has no alignment.
fn position_bits(stream: usize) -> u32 {
    if stream == DATA { 2 } else { 0 }
}

/// For each stream: its length, its packed length, and raw LZMA.
#[cfg(feature = "pack")]
#[wasm_bindgen]
pub fn pack(module: &[u8]) -> Vec<u8> {
    use lzma_rust2::{LzmaOptions, LzmaWriter, Write};

    let (code, data) = module.split_at(last_section(module));
    let (mut streams, mut code) = ([const { Vec::new() }; STREAMS], code.iter().copied());
    interleave(|stream| code.next().inspect(|byte| streams[stream].push(*byte)));
    streams[DATA] = data.to_vec();

    let mut packed = Vec::new();
    for (index, stream) in streams.iter().enumerate() {
        let options = LzmaOptions {
            dict_size: WINDOW_BYTES,
            lc: CONTEXT_BITS,
            pb: position_bits(index),
            nice_len: LzmaOptions::NICE_LEN_MAX,
            ..LzmaOptions::with_preset(9)
        };
        let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false).expect("valid options");
        let lzma = writer.write_all(stream).and_then(|()| writer.finish()).expect("room in memory");
        packed.extend([stream.len(), lzma.len()].map(|length| (length as u32).to_le_bytes()).as_flattened());
        packed.extend(lzma);
    }
    packed
}

/// After an 8-byte header, each section has an id and a length of seven bits a byte.
#[cfg(feature = "pack")]
fn last_section(module: &[u8]) -> usize {
    let next = |&start: &usize| {
        let width = 1 + module[start + 1..].iter().take_while(|byte| **byte >= 0x80).count();
        let digits = module[start + 1..][..width].iter();
        let length = digits.rfold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        Some(start + 1 + width + length).filter(|end| *end < module.len())
    };
    std::iter::successors(Some(8), next).last().unwrap_or_default()
}

#[cfg(feature = "unpack")]
#[wasm_bindgen]
pub fn unpack(mut packed: &[u8]) -> Vec<u8> {
    use lzma_rust2::{LzmaReader, Read};

    let (mut streams, mut places) = (Vec::new(), [const { 0..0 }; STREAMS]);
    for (index, place) in places.iter_mut().enumerate() {
        let mut length = || {
            let (length, rest) = packed.split_first_chunk().expect("a length");
            packed = rest;
            u32::from_le_bytes(*length) as usize
        };
        let (length, packed_length) = (length(), length());
        let lzma = packed.split_off(..packed_length).expect("a stream");
        *place = streams.len()..streams.len() + length;
        streams.resize(place.end, 0);
        LzmaReader::new(lzma, length as u64, CONTEXT_BITS, 0, position_bits(index), WINDOW_BYTES, None)
            .and_then(|mut reader| reader.read_exact(&mut streams[place.start..]))
            .expect("what `pack` wrote");
    }

    // The data is in its place already.
    let mut module = streams.clone();
    let mut code = module.iter_mut();
    interleave(|stream| {
        let byte = streams[places[stream].next()?];
        code.next().map(|slot| *slot = byte).and(Some(byte))
    });
    module
}
