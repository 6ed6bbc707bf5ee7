//! Modules travel inside scripts, packed to three quarters of what gzip would make of them.
//!
//! Operands are sorted by kind into streams, since like predicts like, and the streams are compressed.
//! Only the build's own output is ever unpacked, so a failure here is a broken package.

use wasm_bindgen::prelude::wasm_bindgen;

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

/// The length of each stream, then all of them as LZMA2.
#[cfg(feature = "pack")]
#[wasm_bindgen]
pub fn pack(module: &[u8]) -> Vec<u8> {
    let (code, data) = module.split_at(last_section(module));
    let (mut streams, mut code) = ([const { Vec::new() }; STREAMS], code.iter().copied());
    interleave(|stream| code.next().inspect(|byte| streams[stream].push(*byte)));
    streams[STREAMS - 1] = data.to_vec();

    let lengths = streams.iter().flat_map(|stream| (stream.len() as u32).to_le_bytes());
    let chunks = streams.iter().flat_map(|stream| {
        let tries = MODELS.iter().map(|model| chunks(stream, *model));
        tries.min_by_key(Vec::len).unwrap_or_default()
    });
    lengths.chain(chunks).chain([0]).collect()
}

/// How many bits of the last byte, and of the position, predict the next byte.
#[cfg(feature = "pack")]
const MODELS: [(u32, u32); 4] = [(0, 0), (1, 0), (2, 0), (1, 2)];

/// LZMA2 without the zero that ends it, so that more can follow.
#[cfg(feature = "pack")]
fn chunks(stream: &[u8], (lc, pb): (u32, u32)) -> Vec<u8> {
    use lzma_rust2::{Lzma2Options, Lzma2Writer, LzmaOptions, Write};

    let mut options = Lzma2Options::with_preset(9);
    let (dict_size, nice_len) = (WINDOW_BYTES, LzmaOptions::NICE_LEN_MAX);
    options.lzma_options = LzmaOptions { dict_size, nice_len, lc, pb, ..options.lzma_options };
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    let mut packed = writer.write_all(stream).and_then(|()| writer.finish()).expect("room in memory");
    packed.pop();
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
pub fn unpack(packed: &[u8]) -> Vec<u8> {
    use lzma_rust2::{Lzma2Reader, Read};

    let (lengths, chunks) = packed.split_at(4 * STREAMS);
    let (mut places, mut end) = ([const { 0..0 }; STREAMS], 0);
    for (place, length) in places.iter_mut().zip(lengths.as_chunks().0) {
        *place = end..end + u32::from_le_bytes(*length) as usize;
        end = place.end;
    }
    let mut streams = vec![0; end];
    Lzma2Reader::new(chunks, WINDOW_BYTES, None).read_exact(&mut streams).expect("what `pack` wrote");

    // The data is in its place already.
    let mut module = streams.clone();
    let mut code = module.iter_mut();
    interleave(|stream| {
        let byte = streams[places[stream].next()?];
        code.next().map(|slot| *slot = byte).and(Some(byte))
    });
    module
}
