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

/// The length of each stream, then all of them as LZMA2.
#[cfg(feature = "pack")]
#[wasm_bindgen]
pub fn pack(module: &[u8]) -> Vec<u8> {
    // The data's words may start at any of these.
    let with_data_from = |start: usize| {
        let mut data = module[start..].to_vec();
        trade_addresses(&mut data, true);
        (start, data)
    };
    let starts = (0..4).map(|offset| with_data_from(last_section(module) + offset));
    let (start, data) =
        starts.min_by_key(|(_, data)| chunks(data, ALIGNED).len()).unwrap_or_default();
    let code = &module[..start];
    let (mut streams, mut code) = ([const { Vec::new() }; STREAMS], code.iter().copied());
    interleave(|stream| code.next().inspect(|byte| streams[stream].push(*byte)));
    streams[STREAMS - 1] = data;

    let lengths = streams.iter().flat_map(|stream| (stream.len() as u32).to_le_bytes());
    let chunks = streams.iter().flat_map(|stream| {
        let tries = MODELS.iter().map(|model| chunks(stream, *model));
        tries.min_by_key(Vec::len).unwrap_or_default()
    });
    lengths.chain(chunks).chain([0]).collect()
}

/// How many bits of the last byte, and of the position, predict the next byte.
#[cfg(feature = "pack")]
const MODELS: [(u32, u32); 4] = [(0, 0), (1, 0), (2, 0), ALIGNED];
#[cfg(feature = "pack")]
const ALIGNED: (u32, u32) = (1, 2);

/// LZMA2 without the zero that ends it, so that more can follow.
#[cfg(feature = "pack")]
fn chunks(stream: &[u8], (lc, pb): (u32, u32)) -> Vec<u8> {
    use lzma_rust2::{Lzma2Options, Lzma2Writer, LzmaOptions, Write};

    let mut options = Lzma2Options::with_preset(9);
    let (dict_size, nice_len) = (WINDOW_BYTES, LzmaOptions::NICE_LEN_MAX);
    options.lzma_options = LzmaOptions { dict_size, nice_len, lc, pb, ..options.lzma_options };
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    let mut packed =
        writer.write_all(stream).and_then(|()| writer.finish()).expect("room in memory");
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
    Lzma2Reader::new(chunks, WINDOW_BYTES, None)
        .read_exact(&mut streams)
        .expect("what `pack` wrote");

    // The data is in its place already.
    trade_addresses(&mut streams[places[STREAMS - 1].clone()], false);
    let mut module = streams.clone();
    let mut code = module.iter_mut();
    interleave(|stream| {
        let byte = streams[places[stream].next()?];
        code.next().map(|slot| *slot = byte).and(Some(byte))
    });
    module
}
